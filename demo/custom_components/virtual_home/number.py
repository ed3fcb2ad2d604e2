"""Virtual numbers."""

from typing import Any, ClassVar

from homeassistant.components.number import NumberEntity
from homeassistant.helpers import config_validation as cv

from .const import NUMBER, Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualNumber", "async_setup_platform"]


class VirtualNumber(VirtualDevice, NumberEntity):
    """A number from `min` to `max`."""

    READINGS: ClassVar[dict[str, Any]] = {"state": NUMBER}
    OPTIONS: ClassVar[dict[str, Any]] = {
        "min": NUMBER,
        "max": NUMBER,
        "step": NUMBER,
        "unit": cv.string,
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"min": 0, "max": 100, "step": 1}
    LEVEL = "state"

    def _configure(self) -> None:
        self._level_range = (self.settings["min"], self.settings["max"])
        self._attr_native_min_value, self._attr_native_max_value = self._level_range
        self._attr_native_step = self.settings["step"]
        self._attr_native_unit_of_measurement = self.settings.get("unit")
        self._default("state", float(self.settings["min"]))

    def _show(self, readings: Readings) -> None:
        self._attr_native_value = readings["state"]

    async def async_set_native_value(self, value: float) -> None:
        self._command("set_value", {"value": value}, state=value)
