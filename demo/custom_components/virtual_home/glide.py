"""A number that takes time to reach its target: a fade, or a motor's travel."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later


@callback
def async_after(hass: HomeAssistant, seconds: float, action: Callable[[], None]) -> CALLBACK_TYPE:
    """Run `action` later, unless Home Assistant stops first. Return a function that cancels it."""

    @callback
    def run(_now: datetime) -> None:
        action()

    return async_call_later(hass, seconds, HassJob(run, cancel_on_shutdown=True))


@dataclass
class Glide:
    """Moves evenly from `start` to `end`, calling `on_step` every `interval` seconds (0: never)."""

    hass: HomeAssistant
    start: float
    end: float
    seconds: float
    interval: float
    on_step: Callable[[float], None]
    on_end: Callable[[], None]

    def __post_init__(self) -> None:
        """Set off."""
        self._began = self.hass.loop.time()
        self._wait(elapsed=0)

    def stop(self) -> float:
        """Stop, and return the value reached."""
        self._cancel()
        return self._value()

    def _value(self) -> float:
        progress = min(1, (self.hass.loop.time() - self._began) / self.seconds)
        return self.start + (self.end - self.start) * progress

    def _wait(self, elapsed: float) -> None:
        def step() -> None:
            self._wait(elapsed + self.interval)
            self.on_step(self._value())

        remaining = self.seconds - elapsed
        if 0 < self.interval < remaining:
            self._cancel = async_after(self.hass, self.interval, step)
        else:
            self._cancel = async_after(self.hass, remaining, self.on_end)
