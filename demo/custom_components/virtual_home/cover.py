"""Virtual blinds, shutters and awnings."""

from dataclasses import replace
from typing import Any, ClassVar

import probatio
from homeassistant.components.cover import DEVICE_CLASSES_SCHEMA, CoverEntity, CoverEntityFeature
from homeassistant.helpers import config_validation as cv

from .const import PERCENT, SECONDS, Readings
from .device import Change, VirtualDevice, async_setup_platform

__all__ = ["VirtualCover", "async_setup_platform"]

ENDS = {"open": 100, "closed": 0}


class VirtualCover(VirtualDevice, CoverEntity):
    """Opens, closes and stops; goes to a `position` or a `tilt` if given one.

    A full run takes `travel_time` seconds. Without `reports_motion` it never says `opening` or
    `closing`.
    """

    READINGS: ClassVar[dict[str, Any]] = {
        "state": probatio.In([*ENDS, "stop"]),
        "position": PERCENT,
        "tilt": PERCENT,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {
        "device_class": DEVICE_CLASSES_SCHEMA,
        "travel_time": SECONDS,
        "reports_motion": cv.boolean,
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {
        "state": "open",
        "travel_time": 0,
        "reports_motion": True,
    }
    LEVEL = "position"

    def _configure(self) -> None:
        # Every cover is somewhere, even one that cannot say where.
        self.readings.setdefault("position", ENDS.get(self.readings.pop("state"), 100))
        features = CoverEntityFeature.OPEN | CoverEntityFeature.CLOSE | CoverEntityFeature.STOP
        if "position" in self.settings:
            features |= CoverEntityFeature.SET_POSITION
        if "tilt" in self.settings:
            features |= (
                CoverEntityFeature.OPEN_TILT
                | CoverEntityFeature.CLOSE_TILT
                | CoverEntityFeature.SET_TILT_POSITION
            )
        self._attr_supported_features = features

    def _show(self, readings: Readings) -> None:
        position = round(readings["position"])
        self._attr_is_closed = position == 0
        self._attr_is_opening = readings.get("motion") == "opening"
        self._attr_is_closing = readings.get("motion") == "closing"
        if "position" in self.settings:
            self._attr_current_cover_position = position
        if "tilt" in readings:
            self._attr_current_cover_tilt_position = round(readings["tilt"])

    def _carry_out(self, change: Change) -> None:
        if "tilt" in change.readings:
            self._update({"tilt": change.readings["tilt"]})
        if change.readings.get("state") == "stop":
            self._update({"motion": None})
        elif "position" in change.readings:
            self._travel(change.readings["position"], change)
        elif "state" in change.readings:
            self._travel(ENDS[change.readings["state"]], change)

    def _travel(self, end: float, change: Change) -> None:
        distance = end - self.readings["position"]
        seconds = change.transition
        if seconds is None:
            seconds = self.settings["travel_time"] * abs(distance) / 100
        arrival = replace(change, readings={"position": end, "motion": None})
        if not (seconds and distance):
            self._arrive(arrival)
            return
        self._glide_to(end, seconds, then=arrival)
        if self.settings["reports_motion"]:
            self._update({"motion": "opening" if distance > 0 else "closing"})

    async def async_open_cover(self, **kwargs: Any) -> None:
        self._command("open_cover", kwargs, state="open")

    async def async_close_cover(self, **kwargs: Any) -> None:
        self._command("close_cover", kwargs, state="closed")

    async def async_stop_cover(self, **kwargs: Any) -> None:
        self._command("stop_cover", kwargs, state="stop")

    async def async_set_cover_position(self, **kwargs: Any) -> None:
        self._command("set_cover_position", kwargs, position=kwargs["position"])

    async def async_open_cover_tilt(self, **kwargs: Any) -> None:
        self._command("open_cover_tilt", kwargs, tilt=100)

    async def async_close_cover_tilt(self, **kwargs: Any) -> None:
        self._command("close_cover_tilt", kwargs, tilt=0)

    async def async_set_cover_tilt_position(self, **kwargs: Any) -> None:
        self._command("set_cover_tilt_position", kwargs, tilt=kwargs["tilt_position"])
