"""The journal: reading it, importing into it, relabelling and forgetting."""

import math
import time
from datetime import timedelta
from functools import partial
from typing import Any

import probatio
from homeassistant.core import Context, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.journal import Journal, Prologue
from ..core.learning.lessons import MEMORY_DAYS
from ..core.room import Actor, Change, Origin, Preference
from ..errors import refusal
from ..recorded import async_read_history
from ..runtime import Runtime
from ..runtime.forgetting import async_forget_span
from ..runtime.herald import describe_move, describe_override, timestamp
from ..settings import async_set_options
from ..surroundings import exists
from .base import Action, Fields, record_id, seconds_of
from .model import drop_habit, habit_named

_SPAN = {probatio.Optional("start"): cv.datetime, probatio.Optional("end"): cv.datetime}


def _span_of(fields: Fields) -> tuple[float, float]:
    start = seconds_of(fields["start"]) if "start" in fields else -math.inf
    end = seconds_of(fields["end"]) if "end" in fields else math.inf
    if start >= end:
        raise refusal("empty_span")
    return start, end


def describe_change(change: Change) -> dict[str, Any]:
    """Spell one change, with who made it."""
    who = {"origin": change.actor.origin.value, "by": change.actor.id}
    return {"id": str(change.id), "time": timestamp(change.time), **describe_move(change), **who}


async def async_get_journal(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Return the overrides, and on request every change, oldest first."""
    start, end = _span_of(fields)

    def read(journal: Journal) -> dict[str, Any]:
        changes = journal.changes(start, end)
        bursts: dict[int, list[Change]] = {}
        for change in (one for one in changes if one.is_override):
            bursts.setdefault(change.burst, []).append(change)
        everyone = {"changes": list(map(describe_change, changes))} if fields["everyone"] else {}
        return {"overrides": list(map(describe_override, bursts.values())), **everyone}

    return await runtime.keeper.async_read(read)


async def async_forget(runtime: Runtime, fields: Fields, context: Context) -> None:
    """Forget a habit, an override, a span of time or everything."""
    keeper, now = runtime.keeper, time.time()
    asked = [
        "habit" in fields,
        "override" in fields,
        "start" in fields or "end" in fields,
        fields["everything"],
    ]
    if sum(asked) != 1:
        raise refusal("forget_what")
    if "habit" in fields:
        habit = habit_named(runtime, fields["habit"])
        said = Preference(habit.control, habit.when, habit.order)
        keeper.async_remember(forgotten=(*keeper.memory.forgotten, said))
        drop_habit(runtime, habit)
        await keeper.async_save()
        return
    if "override" in fields:
        burst = record_id(fields["override"])
        if not await keeper.async_edit(lambda journal: journal.forget_override(burst)):
            raise refusal("unknown_record", record=burst)
    else:
        start, end = _span_of(fields)
        if start >= now:
            raise refusal("empty_span")
        everything = fields["everything"]
        await async_forget_span(runtime, max(start, 0), min(end, now), everything=everything)
    await runtime.tutor.async_learn()


async def async_relabel(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Say that an automation, an account or one change is a person's or a machine's."""
    hass, origin = runtime.hass, Origin.PERSON if fields["as"] == "person" else Origin.AUTOMATION
    if ("who" in fields) == ("change" in fields):
        raise refusal("relabel_what")
    if "change" in fields:
        change = record_id(fields["change"])
        count = await runtime.keeper.async_edit(
            lambda journal: journal.relabel(origin, change=change)
        )
        if not count:
            raise refusal("unknown_record", record=change)
    else:
        who = await _async_actor_id(runtime, fields["who"])
        async_set_options(hass, runtime.entry, labels=runtime.options.labels | {who: origin.value})
        count = await runtime.keeper.async_edit(lambda journal: journal.relabel(origin, actor=who))
    if count:
        await runtime.tutor.async_learn()
    return {"changes": count}


async def _async_actor_id(runtime: Runtime, who: str) -> str:
    """Return the journal's name for an automation, or for an account given by its name or its id."""
    if who.startswith("automation.") and exists(runtime.hass, who):
        return who
    for user in await runtime.hass.auth.async_get_users():
        if who.removeprefix("user:").casefold() in (
            user.id.casefold(),
            (user.name or "").casefold(),
        ):
            return f"user:{user.id}"
    raise refusal("unknown_actor", actor=who)


async def async_import_history(
    runtime: Runtime, fields: Fields, context: Context
) -> dict[str, Any]:
    """Start from the recorder. Only what lies before a source's own records is added to them."""
    hass, keeper = runtime.hass, runtime.keeper
    if "recorder" not in hass.config.components:
        raise refusal("no_recorder")

    def actor_of(origin: Origin, actor_id: str | None) -> Actor:
        return runtime.senses.labelled(Actor(origin, actor_id))

    async with keeper.importing:
        prologue = await keeper.async_use(partial(Prologue, now=time.time()))
        start = time.time() - timedelta(days=fields["days"]).total_seconds()
        setup, end = prologue.lacking(runtime.room.state.setup, start)
        async for records in async_read_history(hass, setup, start, end, actor_of):
            keeper.check_open()
            prologue.extend(records)
        # One at a time, so that a change by hand can be saved between them.
        for source in prologue.sources:
            await keeper.async_edit(partial(prologue.write_readings, source))
        overrides = await keeper.async_edit(prologue.write_changes)
    await runtime.tutor.async_learn(thorough=True)
    return {"overrides": overrides, "habits": len(runtime.tutor.lessons.habits)}


ACTIONS = [
    Action(
        "get_journal",
        async_get_journal,
        {**_SPAN, probatio.Optional("everyone", default=False): cv.boolean},
        SupportsResponse.ONLY,
        admin=True,
    ),
    Action(
        "forget",
        async_forget,
        {
            probatio.Optional("habit"): cv.string,
            probatio.Optional("override"): cv.string,
            probatio.Optional("everything", default=False): cv.boolean,
            **_SPAN,
        },
        admin=True,
    ),
    Action(
        "relabel",
        async_relabel,
        {
            probatio.Optional("who"): cv.string,
            probatio.Optional("change"): cv.string,
            probatio.Required("as"): probatio.In(["person", "machine"]),
        },
        SupportsResponse.OPTIONAL,
        admin=True,
    ),
    Action(
        "import_history",
        async_import_history,
        {
            probatio.Optional("days", default=MEMORY_DAYS): probatio.All(
                probatio.Coerce(int), probatio.Range(1, MEMORY_DAYS)
            )
        },
        SupportsResponse.OPTIONAL,
        admin=True,
    ),
]
