"""Virtual televisions and speakers."""

from typing import Any, ClassVar

import probatio
from homeassistant.components.media_player import MediaPlayerEntity
from homeassistant.components.media_player.const import (
    DEVICE_CLASSES_SCHEMA,
    MediaPlayerEntityFeature,
    MediaPlayerState,
)
from homeassistant.helpers import config_validation as cv

from .const import PERCENT, Readings
from .device import VirtualDevice, async_setup_platform

__all__ = ["VirtualMediaPlayer", "async_setup_platform"]


class VirtualMediaPlayer(VirtualDevice, MediaPlayerEntity):
    """Has power, a `volume` (percent) if given one, and a `source` if given `sources`."""

    READINGS: ClassVar[dict[str, Any]] = {
        "state": probatio.Coerce(MediaPlayerState),
        "volume": PERCENT,
        "source": cv.string,
    }
    OPTIONS: ClassVar[dict[str, Any]] = {
        "device_class": DEVICE_CLASSES_SCHEMA,
        "sources": [cv.string],
    }
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": MediaPlayerState.OFF}
    LEVEL = "volume"

    def _configure(self) -> None:
        features = MediaPlayerEntityFeature.TURN_ON | MediaPlayerEntityFeature.TURN_OFF
        if "volume" in self.readings:
            features |= MediaPlayerEntityFeature.VOLUME_SET
        if "sources" in self.settings:
            features |= MediaPlayerEntityFeature.SELECT_SOURCE
            self._attr_source_list = self.settings["sources"]
            self._default("source", self.settings["sources"][0])
        self._attr_supported_features = features

    def _show(self, readings: Readings) -> None:
        self._attr_state = MediaPlayerState(readings["state"])
        self._attr_source = readings.get("source")
        if "volume" in readings:
            self._attr_volume_level = round(readings["volume"] / 100, 4)

    async def async_turn_on(self) -> None:
        self._command("turn_on", {}, state=MediaPlayerState.ON)

    async def async_turn_off(self) -> None:
        self._command("turn_off", {}, state=MediaPlayerState.OFF)

    async def async_set_volume_level(self, volume: float) -> None:
        self._command("volume_set", {"volume_level": volume}, volume=volume * 100)

    async def async_select_source(self, source: str) -> None:
        self._command("select_source", {"source": source}, source=source)
