"""Virtual fans."""

from dataclasses import replace
from math import ceil
from typing import Any, ClassVar

import probatio
from homeassistant.components.fan import FanEntity
from homeassistant.components.fan.const import FanEntityFeature
from homeassistant.helpers import config_validation as cv

from .const import PERCENT, Readings
from .device import Change, VirtualToggle, async_setup_platform

__all__ = ["VirtualFan", "async_setup_platform"]


class VirtualFan(VirtualToggle, FanEntity):
    """On or off; if given a `percentage`, it runs at the next of its `speeds` at or above it."""

    READINGS: ClassVar[dict[str, Any]] = {"state": cv.boolean, "percentage": PERCENT}
    OPTIONS: ClassVar[dict[str, Any]] = {
        "speeds": probatio.All(int, probatio.Range(min=1, max=100))
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": False, "speeds": 100}
    LEVEL = "percentage"

    def _configure(self) -> None:
        self._attr_speed_count = self.settings["speeds"]
        self._attr_supported_features = FanEntityFeature.TURN_ON | FanEntityFeature.TURN_OFF
        if "percentage" in self.readings:
            self._attr_supported_features |= FanEntityFeature.SET_SPEED
            # Off, it remembers a speed to come back at.
            self.readings["percentage"] = self.readings["percentage"] or 100
        self._level_range = (1, 100)

    def _show(self, readings: Readings) -> None:
        speeds = self._attr_speed_count
        speed = ceil(readings.get("percentage", 100) * speeds / 100)
        self._attr_percentage = speed * 100 // speeds if readings["state"] else 0

    def _carry_out(self, change: Change) -> None:
        if change.readings.get("percentage") == 0:
            self._update({"state": False})
        else:
            self._arrive(replace(change, readings={"state": True} | change.readings))

    async def async_turn_on(
        self, percentage: int | None = None, preset_mode: str | None = None, **kwargs: Any
    ) -> None:
        data = {} if percentage is None else {"percentage": percentage}
        self._command("turn_on", data, state=True, percentage=percentage)

    async def async_set_percentage(self, percentage: int) -> None:
        self._command("set_percentage", {"percentage": percentage}, percentage=percentage)
