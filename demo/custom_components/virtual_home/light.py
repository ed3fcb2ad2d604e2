"""Virtual lights."""

from dataclasses import replace
from typing import Any, ClassVar

from homeassistant.components.light import LightEntity
from homeassistant.components.light.const import ColorMode, LightEntityFeature
from homeassistant.helpers import config_validation as cv
from homeassistant.util.color import color_temperature_to_hs

from .const import PERCENT, Readings
from .device import Change, VirtualToggle, async_setup_platform

__all__ = ["VirtualLight", "async_setup_platform"]

DIMMEST = 100 / 255


class VirtualLight(VirtualToggle, LightEntity):
    """On or off; dimmable if given a `brightness` (percent), tunable if a `color_temp` (kelvin).

    With `tone_as_hue` it is a colour strip that takes a white tone and reports a hue.
    """

    READINGS: ClassVar[dict[str, Any]] = {
        "state": cv.boolean,
        "brightness": PERCENT,
        "color_temp": cv.positive_int,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {"tone_as_hue": cv.boolean}
    DEFAULTS: ClassVar[dict[str, Any]] = {
        "state": False,
        "tone_as_hue": False,
        "report_interval": 1,
    }
    LEVEL = "brightness"

    _attr_min_color_temp_kelvin = 2000
    _attr_max_color_temp_kelvin = 6500

    def _configure(self) -> None:
        self._level_range = (DIMMEST, 100)
        if self.settings["tone_as_hue"]:
            self._default("color_temp", 2700)
            self.readings["hue"] = None
            self._attr_color_mode = ColorMode.HS
        elif "color_temp" in self.readings:
            self._attr_color_mode = ColorMode.COLOR_TEMP
        elif "brightness" in self.readings:
            self._attr_color_mode = ColorMode.BRIGHTNESS
        else:
            self._attr_color_mode = ColorMode.ONOFF
        self._attr_supported_color_modes = {self._attr_color_mode}
        if "color_temp" in self.readings:
            self._attr_supported_color_modes.add(ColorMode.COLOR_TEMP)
        if self._attr_color_mode is not ColorMode.ONOFF:
            self._default("brightness", 100)
            self._attr_supported_features = LightEntityFeature.TRANSITION

    def _show(self, readings: Readings) -> None:
        self._attr_is_on = readings["state"]
        if "brightness" in readings:
            self._attr_brightness = max(1, round(readings["brightness"] * 255 / 100))
        if self.settings["tone_as_hue"]:
            tone = color_temperature_to_hs(readings["color_temp"])
            self._attr_hs_color = readings["hue"] or tone
        else:
            self._attr_color_temp_kelvin = readings.get("color_temp")

    def _carry_out(self, change: Change) -> None:
        target = dict(change.readings)
        if target.get("brightness") == 0:
            del target["brightness"]
            target["state"] = False
        elif "brightness" in target:
            target.setdefault("state", True)
        if "color_temp" in target and "hue" in self.readings:
            target["hue"] = None

        was_on = self.readings["state"]
        can_fade = "brightness" in self.readings and "state" in target
        if not (change.transition and can_fade and (was_on or target["state"])):
            self._arrive(replace(change, readings=target))
            return
        # A light that fades out comes back at the brightness it had.
        target.setdefault("brightness", self.readings["brightness"])
        if not was_on:
            self._update({"state": True, "brightness": DIMMEST})
        end = target["brightness"] if target["state"] else DIMMEST
        self._glide_to(end, change.transition, then=replace(change, readings=target))

    async def async_turn_on(self, **kwargs: Any) -> None:
        dims = "brightness" in kwargs and "brightness" in self.readings
        self._command(
            "turn_on",
            kwargs,
            state=True,
            brightness=kwargs["brightness"] * 100 / 255 if dims else None,
            color_temp=kwargs.get("color_temp_kelvin"),
            hue=kwargs.get("hs_color"),
        )
