"""The one timer that wakes a room."""

import math
import time
from collections.abc import Callable

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later


class Alarm:
    """Rings at the earliest time that it has been asked for."""

    def __init__(self, hass: HomeAssistant, ring: Callable[[], None]) -> None:
        self._hass, self._ring = hass, ring
        self._job = HassJob(self._async_ring, cancel_on_shutdown=True)
        self._at = math.inf
        self._cancel: CALLBACK_TYPE | None = None

    @callback
    def async_ring_by(self, when: float) -> None:
        if when < self._at:
            self.async_cancel()
            delay = max(when - time.time(), 0) + 0.001
            self._at, self._cancel = when, async_call_later(self._hass, delay, self._job)

    @callback
    def async_cancel(self) -> None:
        if self._cancel:
            self._cancel()
        self._at, self._cancel = math.inf, None

    @callback
    def _async_ring(self, _: object) -> None:
        self._at, self._cancel = math.inf, None
        self._ring()
