"""Virtual sensors."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.sensor import SensorEntity
from homeassistant.components.sensor.const import DEVICE_CLASSES_SCHEMA
from homeassistant.helpers import config_validation as cv

from .const import Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualSensor", "async_setup_platform"]


class VirtualSensor(VirtualDevice, SensorEntity):
    """Reads a number or a word, or `None` for unknown, with any `attributes`."""

    READINGS: ClassVar[dict[str, Any]] = {
        "state": probatio.Any(None, int, float, str),
        "attributes": dict,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {"device_class": DEVICE_CLASSES_SCHEMA, "unit": cv.string}
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": None, "attributes": {}}

    def _configure(self) -> None:
        self._attr_native_unit_of_measurement = self.settings.get("unit")

    def _show(self, readings: Readings) -> None:
        self._attr_native_value = readings["state"]
        self._attr_extra_state_attributes = readings["attributes"]
