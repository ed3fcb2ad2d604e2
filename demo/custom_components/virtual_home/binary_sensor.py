"""Virtual binary sensors."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.components.binary_sensor.const import DEVICE_CLASSES_SCHEMA
from homeassistant.helpers import config_validation as cv

from .const import Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualBinarySensor", "async_setup_platform"]


class VirtualBinarySensor(VirtualDevice, BinarySensorEntity):
    """Reads on or off, or `None` for unknown."""

    READINGS: ClassVar[dict[str, Any]] = {"state": probatio.Any(None, cv.boolean)}
    OPTIONS: ClassVar[dict[str, Any]] = {"device_class": DEVICE_CLASSES_SCHEMA}
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": False}

    def _show(self, readings: Readings) -> None:
        self._attr_is_on = readings["state"]
