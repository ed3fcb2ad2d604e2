"""Virtual humidifiers."""

from typing import Any, ClassVar

from homeassistant.components.humidifier import HumidifierEntity
from homeassistant.components.humidifier.const import DEVICE_CLASSES_SCHEMA, HumidifierEntityFeature
from homeassistant.helpers import config_validation as cv

from .const import PERCENT, Readings
from .device import VirtualToggle, async_setup_platform

__all__ = ["VirtualHumidifier", "async_setup_platform"]


class VirtualHumidifier(VirtualToggle, HumidifierEntity):
    """On or off, with a target `humidity`, and a `mode` if given `modes`."""

    READINGS: ClassVar[dict[str, Any]] = {
        "state": cv.boolean,
        "humidity": PERCENT,
        "mode": cv.string,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {
        "device_class": DEVICE_CLASSES_SCHEMA,
        "modes": [cv.string],
        "min": PERCENT,
        "max": PERCENT,
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": False, "humidity": 50, "min": 0, "max": 100}
    LEVEL = "humidity"

    def _configure(self) -> None:
        self._level_range = (self.settings["min"], self.settings["max"])
        self._attr_min_humidity, self._attr_max_humidity = self._level_range
        if "modes" in self.settings:
            self._attr_supported_features = HumidifierEntityFeature.MODES
            self._attr_available_modes = self.settings["modes"]
            self._default("mode", self.settings["modes"][0])

    def _show(self, readings: Readings) -> None:
        self._attr_is_on = readings["state"]
        self._attr_target_humidity = round(readings["humidity"])
        self._attr_mode = readings.get("mode")

    async def async_set_humidity(self, humidity: int) -> None:
        self._command("set_humidity", {"humidity": humidity}, humidity=humidity)

    async def async_set_mode(self, mode: str) -> None:
        self._command("set_mode", {"mode": mode}, mode=mode)
