"""Virtual weather."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.weather import WeatherEntity
from homeassistant.const import UnitOfSpeed, UnitOfTemperature
from homeassistant.helpers import config_validation as cv

from .const import NUMBER, PERCENT, Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualWeather", "async_setup_platform"]


class VirtualWeather(VirtualDevice, WeatherEntity):
    """A condition (its `state`), a `temperature` in °C, a `wind_speed` in km/h and `humidity`."""

    READINGS: ClassVar[dict[str, Any]] = {
        "state": probatio.Any(None, cv.string),
        "temperature": NUMBER,
        "wind_speed": NUMBER,
        "humidity": PERCENT,
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {
        "state": "sunny",
        "temperature": 15,
        "wind_speed": 5,
        "humidity": 60,
    }

    _attr_native_temperature_unit = UnitOfTemperature.CELSIUS
    _attr_native_wind_speed_unit = UnitOfSpeed.KILOMETERS_PER_HOUR

    def _show(self, readings: Readings) -> None:
        self._attr_condition = readings["state"]
        self._attr_native_temperature = readings["temperature"]
        self._attr_native_wind_speed = readings["wind_speed"]
        self._attr_humidity = readings["humidity"]
