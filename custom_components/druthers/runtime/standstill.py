"""The time in which no journal is written to, because a backup is copying it."""

import asyncio

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN

_LONGEST = 3600  # a backup that fails may never say that it has ended


class Standstill:
    """All rooms share one, so that it also binds a room that is loaded meanwhile."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self.over = asyncio.Event()
        self.over.set()
        self._cancel_end: CALLBACK_TYPE | None = None

    @callback
    def async_begin(self) -> None:
        if self._cancel_end:
            self._cancel_end()
        self.over.clear()
        job = HassJob(self.async_end, cancel_on_shutdown=True)
        self._cancel_end = async_call_later(self._hass, _LONGEST, job)

    @callback
    def async_end(self, _: object = None) -> None:
        if self._cancel_end:
            self._cancel_end()
        self._cancel_end = None
        self.over.set()
        for entry in self._hass.config_entries.async_loaded_entries(DOMAIN):
            entry.runtime_data.keeper.async_save_soon()


@callback
@singleton(f"{DOMAIN}_standstill")
def async_get_standstill(hass: HomeAssistant) -> Standstill:
    """Return the one instance."""
    return Standstill(hass)
