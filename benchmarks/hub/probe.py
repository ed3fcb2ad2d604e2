"""Stopwatches inside Home Assistant's event loop. The benchmark installs this as an integration."""

import asyncio
import gc
from itertools import batched
from time import perf_counter
from typing import Any

from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.core import Event, HomeAssistant, ServiceCall, SupportsResponse, callback
from homeassistant.helpers import config_validation as cv

DOMAIN = "probe"
CONFIG_SCHEMA = cv.empty_config_schema(DOMAIN)
_TICK = 0.002


async def react(call: ServiceCall) -> dict[str, Any]:
    """Time each of some sensors, in turn, from its change to the next call on a light."""
    hass, seconds = call.hass, {sensor: [] for sensor in call.data["sensors"]}
    called: asyncio.Queue[float] = asyncio.Queue()

    @callback
    def note(event: Event) -> None:
        if event.data["domain"] == "light":
            called.put_nowait(perf_counter())

    stop = hass.bus.async_listen(EVENT_CALL_SERVICE, note)
    for turn in range(call.data["turns"]):
        for sensor, times in seconds.items():
            started = perf_counter()
            hass.states.async_set(sensor, "off" if turn % 2 else "on")
            times.append(await asyncio.wait_for(called.get(), 10) - started)
            await asyncio.sleep(0.02)
    stop()
    return seconds


async def time_calls(call: ServiceCall) -> dict[str, Any]:
    """Time each of some actions, in turn."""
    services, seconds = call.hass.services, {name: [] for name in call.data["calls"]}
    for _ in range(call.data["turns"]):
        for name, (action, data) in call.data["calls"].items():
            domain, service = action.split(".")
            responds = services.supports_response(domain, service) is not SupportsResponse.NONE
            started = perf_counter()
            await services.async_call(domain, service, dict(data), True, return_response=responds)
            seconds[name].append(perf_counter() - started)
            await asyncio.sleep(0)
    return seconds


async def lag(call: ServiceCall) -> dict[str, Any]:
    """Return how late the loop's timers are at worst, while some rooms learn or for a time."""
    services = call.hass.services
    lessons = (
        services.async_call("druthers", "learn", {"config_entry_id": room}, True)
        for room in call.data["rooms"]
    )
    work = asyncio.gather(*lessons, asyncio.sleep(call.data["seconds"]))
    collections: list[float] = []

    def time_collection(_phase: str, _info: object) -> None:
        collections.append(perf_counter())

    gc.callbacks.append(time_collection)
    began, lags = perf_counter(), []
    while not work.done():
        started = perf_counter()
        await asyncio.sleep(_TICK)
        lags.append(perf_counter() - started - _TICK)
    gc.callbacks.remove(time_collection)
    await work
    pauses = [stop - start for start, stop in batched(collections, 2, strict=True)]
    return {
        "worst": sorted(lags)[-3:],
        "collections": sorted(pauses)[-3:],
        "seconds": perf_counter() - began,
    }


async def collect(call: ServiceCall) -> dict[str, Any]:
    """Collect garbage, so that memory can be compared."""
    return {"objects": gc.collect()}


async def async_setup(hass: HomeAssistant, config: dict[str, Any]) -> bool:
    """Register the stopwatches."""
    for action in (react, time_calls, lag, collect):
        hass.services.async_register(DOMAIN, action.__name__, action, None, SupportsResponse.ONLY)
    return True
