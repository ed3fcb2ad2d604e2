"""Virtual thermostats."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.climate import ClimateEntity
from homeassistant.components.climate.const import ClimateEntityFeature, HVACMode
from homeassistant.const import UnitOfTemperature
from homeassistant.helpers import config_validation as cv

from .const import NUMBER, Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualClimate", "async_setup_platform"]

# Home Assistant 2026.12 deprecates the temperatures' old names, and 2026.10 lacks the new ones.
_PREFIX = "_attr_native_" if hasattr(ClimateEntity, "native_temperature_unit") else "_attr_"


class VirtualClimate(VirtualDevice, ClimateEntity):
    """A mode (its `state`) and a `temperature`, or a range from `low` to `high`, in its `unit`.

    Given both, it shows the range in `heat_cool` and the setpoint in its other modes.
    """

    READINGS: ClassVar[dict[str, Any]] = {
        "state": probatio.Coerce(HVACMode),
        "temperature": NUMBER,
        "low": NUMBER,
        "high": NUMBER,
        "preset": cv.string,
        "current_temperature": NUMBER,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {
        "modes": [probatio.Coerce(HVACMode)],
        "presets": [cv.string],
        "unit": probatio.Coerce(UnitOfTemperature),
        "step": NUMBER,
        "min": NUMBER,
        "max": NUMBER,
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"unit": UnitOfTemperature.CELSIUS, "step": 0.5}
    LEVEL = "temperature"

    def _configure(self) -> None:
        settings = self.settings
        self._set_native(temperature_unit=settings["unit"])
        self._attr_target_temperature_step = settings["step"]
        self._attr_min_temp = settings.get("min", self.min_temp)
        self._attr_max_temp = settings.get("max", self.max_temp)
        self._level_range = (self._attr_min_temp, self._attr_max_temp)

        features = ClimateEntityFeature.TURN_ON | ClimateEntityFeature.TURN_OFF
        if "low" in settings:
            features |= ClimateEntityFeature.TARGET_TEMPERATURE_RANGE
            self._default("high", self._attr_max_temp)
            self._default("state", HVACMode.HEAT_COOL)
        else:
            self._default("temperature", 20 if settings["unit"] == "°C" else 68)
            self._default("state", HVACMode.HEAT)
        if "temperature" in settings:
            features |= ClimateEntityFeature.TARGET_TEMPERATURE
        if "presets" in settings:
            features |= ClimateEntityFeature.PRESET_MODE
            self._attr_preset_modes = settings["presets"]
            self._default("preset", settings["presets"][0])
        self._attr_supported_features = features
        running = HVACMode.HEAT_COOL if "low" in settings else HVACMode.HEAT
        usual_modes = dict.fromkeys([HVACMode.OFF, running, settings["state"]])
        self._attr_hvac_modes = settings.get("modes", list(usual_modes))

    def _show(self, readings: Readings) -> None:
        self._attr_hvac_mode = HVACMode(readings["state"])
        ranged = "low" in readings and (
            "temperature" not in readings or self._attr_hvac_mode is HVACMode.HEAT_COOL
        )
        self._attr_preset_mode = readings.get("preset")
        self._set_native(
            target_temperature=None if ranged else readings["temperature"],
            target_temperature_low=readings["low"] if ranged else None,
            target_temperature_high=readings["high"] if ranged else None,
            current_temperature=readings.get("current_temperature"),
        )

    def _set_native(self, **values: Any) -> None:
        for name, value in values.items():
            setattr(self, _PREFIX + name, value)

    def _on_step(self, temperature: float | None) -> float | None:
        step: float = self.settings["step"]
        return None if temperature is None else round(temperature / step) * step

    async def async_set_temperature(self, **kwargs: Any) -> None:
        kwargs.pop("entity_id", None)
        self._command(
            "set_temperature",
            kwargs,
            state=kwargs.get("hvac_mode"),
            temperature=self._on_step(kwargs.get("temperature")),
            low=self._on_step(kwargs.get("target_temp_low")),
            high=self._on_step(kwargs.get("target_temp_high")),
        )

    async def async_set_hvac_mode(self, hvac_mode: HVACMode) -> None:
        self._command("set_hvac_mode", {"hvac_mode": hvac_mode}, state=hvac_mode)

    async def async_set_preset_mode(self, preset_mode: str) -> None:
        self._command("set_preset_mode", {"preset_mode": preset_mode}, preset=preset_mode)
