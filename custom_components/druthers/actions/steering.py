"""Answering a suggestion, undoing a move, and lifting a hold or a limit."""

import time
from datetime import timedelta

import probatio
from homeassistant.core import Context
from homeassistant.helpers import config_validation as cv

from ..core.room import requests
from ..permissions import async_caller, async_require
from ..runtime import Runtime
from .base import CONTROLS, Action, Fields, person_of

LONGEST_SUSPENSION = timedelta(days=7)


def _duration(value: object) -> timedelta:
    try:
        duration: timedelta = cv.positive_time_period(value)
    except OverflowError as error:
        raise probatio.Invalid("value is too large") from error
    return duration


async def async_answer_suggestion(runtime: Runtime, fields: Fields, context: Context) -> None:
    """Accept or decline a suggestion. Either is evidence."""
    caller = await async_caller(runtime.hass, context)
    suggestions = runtime.room.state.suggestions.open
    caller.require(
        control for control, one in suggestions.items() if one.id == fields["suggestion"]
    )
    person = person_of(context)
    requests.answer_suggestion(
        runtime.room, time.time(), fields["suggestion"], person, accept=fields["accept"]
    )
    await runtime.async_carry_out(context)


async def async_undo(runtime: Runtime, fields: Fields, context: Context) -> None:
    """Put back our last move, as an override."""
    caller = await async_caller(runtime.hass, context)
    if last_move := runtime.room.state.last_move:
        caller.require([last_move.choice.control])
    requests.undo(runtime.room, time.time(), person_of(context))
    await runtime.async_carry_out(context)


async def async_release_hold(runtime: Runtime, fields: Fields, context: Context) -> None:
    """End the holds on some controls, or on all."""
    controls = requests.named(runtime.room.state, fields.get("controls"))
    await async_require(runtime.hass, context, controls)
    requests.release_holds(runtime.room, time.time(), controls)
    await runtime.async_carry_out(context)


async def async_suspend_limit(runtime: Runtime, fields: Fields, context: Context) -> None:
    """Lift a limit for a time."""
    requests.suspend_limit(
        runtime.room, time.time(), fields["limit"], fields["duration"].total_seconds()
    )
    await runtime.async_carry_out(context)


ACTIONS = [
    Action(
        "answer_suggestion",
        async_answer_suggestion,
        {probatio.Required("suggestion"): cv.string, probatio.Required("accept"): cv.boolean},
    ),
    Action("undo", async_undo, {}),
    Action("release_hold", async_release_hold, {probatio.Optional("controls"): CONTROLS}),
    Action(
        "suspend_limit",
        async_suspend_limit,
        {
            probatio.Required("limit"): cv.string,
            probatio.Optional("duration", default={"hours": 1}): probatio.All(
                _duration, probatio.Range(max=LONGEST_SUSPENSION)
            ),
        },
        admin=True,
    ),
]
