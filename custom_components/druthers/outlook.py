"""What a room would choose if it were asked now, whatever its mode."""

import asyncio

from homeassistant.core import callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.util.signal_type import SignalTypeFormat

from .core.room import requests
from .core.room.plan import Choice
from .core.room.ranking import choose
from .runtime import SIGNAL_UPDATED, Runtime

SIGNAL_OUTLOOK: SignalTypeFormat[()] = SignalTypeFormat("druthers_outlook_{}")


def choices_now(runtime: Runtime) -> dict[str, Choice]:
    """Return each control's choice as of the room's last event. It has none before it starts."""
    room, state = runtime.room, runtime.room.state
    if not room.plan.choices:
        return {}
    return choose(state.book, state.devices, requests.present(room, state.now)).choices


class Outlook:
    """Works the choices out once for all of a room's sensors, after its commands have gone out."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._pending: asyncio.Handle | None = None
        self.choices = choices_now(runtime)
        entry = runtime.entry
        signal = SIGNAL_UPDATED.format(entry.entry_id)
        entry.async_on_unload(async_dispatcher_connect(runtime.hass, signal, self._async_schedule))
        entry.async_on_unload(self._async_cancel)

    @callback
    def _async_schedule(self) -> None:
        if self._pending is None:
            self._pending = self._runtime.hass.loop.call_soon(self._async_refresh)

    @callback
    def _async_cancel(self) -> None:
        if self._pending:
            self._pending.cancel()

    @callback
    def _async_refresh(self) -> None:
        runtime, self._pending = self._runtime, None
        self.choices = choices_now(runtime)
        async_dispatcher_send(runtime.hass, SIGNAL_OUTLOOK.format(runtime.entry.entry_id))
