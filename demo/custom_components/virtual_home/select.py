"""Virtual selects."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.select import SelectEntity
from homeassistant.helpers import config_validation as cv

from .const import Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualSelect", "async_setup_platform"]


class VirtualSelect(VirtualDevice, SelectEntity):
    """One of its `options`, at first the first."""

    READINGS: ClassVar[dict[str, Any]] = {"state": cv.string}
    OPTIONS: ClassVar[dict[str, Any]] = {
        "options": probatio.All([cv.string], probatio.Length(min=1))
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"options": ["low", "medium", "high"]}

    def _configure(self) -> None:
        self._attr_options = self.settings["options"]
        self._default("state", self._attr_options[0])

    def _show(self, readings: Readings) -> None:
        self._attr_current_option = readings["state"]

    async def async_select_option(self, option: str) -> None:
        self._command("select_option", {"option": option}, state=option)
