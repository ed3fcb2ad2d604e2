"""Moves frozen time from one timer to the next."""

import asyncio
import math
from datetime import timedelta

from homeassistant.util import dt as dt_util
from homeassistant.util.async_ import get_scheduled_timer_handles

TICK = timedelta(microseconds=1)


class Clock:
    """Runs an event loop through frozen time, so that each timer sees the time it asked for.

    `hass.async_block_till_done` would hang on a task that sleeps, such as an automation with a
    delay. This waits only for what can finish without time passing, executor jobs included.
    """

    def __init__(self, loop, freezer, monkeypatch):
        self._loop = loop
        self._freezer = freezer
        self._jobs = set()
        run_in_executor = loop.run_in_executor

        def run_and_track(*args):
            job = run_in_executor(*args)
            self._jobs.add(job)
            job.add_done_callback(self._jobs.discard)
            return job

        monkeypatch.setattr(loop, "run_in_executor", run_and_track)
        # Each jump would be logged as a slow callback.
        loop.slow_callback_duration = math.inf

    async def advance(self, seconds):
        end = dt_util.utcnow() + timedelta(seconds=seconds)
        await self._run_until_idle()
        while (timer := self._next_timer()) and (due := self._due(timer)) <= end:
            self._freezer.tick(due - dt_util.utcnow())
            timer._run()  # noqa: SLF001
            timer.cancel()
            await self._run_until_idle()
        self._freezer.tick(end - dt_util.utcnow())

    def _next_timer(self):
        timers = get_scheduled_timer_handles(self._loop)
        return min((timer for timer in timers if not timer.cancelled()), default=None)

    def _due(self, timer):
        wait = timer.when() - self._loop.time()
        # At least one tick, or a timer that finds itself early would be set again for ever.
        return dt_util.utcnow() + (max(TICK, timedelta(seconds=wait)) if wait > 0 else timedelta())

    async def _run_until_idle(self):
        await asyncio.sleep(0)
        while self._loop._ready or self._jobs:  # noqa: SLF001
            await (asyncio.wait(self._jobs) if self._jobs else asyncio.sleep(0))
