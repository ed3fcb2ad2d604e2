"""The journal and what is learned from it: reading, adding, relabelling, forgetting."""

import math
import time
from dataclasses import asdict
from datetime import timedelta
from functools import partial
from typing import Any

import probatio
from homeassistant.core import Context, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.journal import Journal
from ..core.learning import summarise
from ..core.learning.comparisons import sat_preferences
from ..core.learning.comparisons.facts import ANY_TIME, favoured
from ..core.learning.comparisons.past import CLOCK
from ..core.learning.lessons import MEMORY_DAYS, Lessons
from ..core.nets.relation import Relation
from ..core.room import Actor, Change, Origin, Preference, requests
from ..core.room.conditions import as_value
from ..core.room.document import write_preference
from ..errors import refusal
from ..permissions import async_require
from ..recorded import async_read_history
from ..runtime import Runtime
from ..runtime.herald import describe_move, describe_override, timestamp
from ..settings import async_set_options
from ..surroundings import exists
from .base import MAPPING, Action, Fields, outcome_of, record_id, seconds_of
from .choosing import WHAT_IF, assumptions_of, moment_of
from .model import describe_habit, drop_habit, habit_named

_SPAN = {probatio.Optional("start"): cv.datetime, probatio.Optional("end"): cv.datetime}
_RELATIONS = [relation.value for relation in Relation if relation is not Relation.UNKNOWN]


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


async def async_learn(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Learn now. The paper's learner only reports what it finds."""
    if fields.get("method") == "sat":
        preferences = await runtime.tutor.async_study(sat_preferences)
        return {"model": {"preferences": list(map(write_preference, preferences))}}
    await runtime.tutor.async_learn(thorough=True)
    lessons = runtime.tutor.lessons
    habits = [describe_habit(runtime, habit) for habit in lessons.habits]
    return {"habits": habits, "last_week": asdict(summarise(lessons, time.time()))}


async def async_record_preference(
    runtime: Runtime, fields: Fields, context: Context
) -> dict[str, Any]:
    """Log a comparison, and learn from it."""
    a, b = outcome_of(fields, "a"), outcome_of(fields, "b")
    await async_require(runtime.hass, context, {*a, *b})
    if not a and not b:
        raise refusal("nothing_compared")
    assumed = {source: as_value(raw) for source, raw in assumptions_of(runtime, fields).items()}
    # What is assumed is all that matters: "in the rain" is not about today's temperature or hour.
    anytime = {} if "at" in fields else {CLOCK: ANY_TIME}
    readings = assumed | anytime if assumed else requests.readings(runtime.room.state)
    relation = Relation(fields["relation"])
    answer = requests.record_answer(
        runtime.room, time.time(), a, b, relation, readings, moment_of(fields)
    )
    wanted, memory = favoured(answer), runtime.keeper.memory
    vetoes = (one for one in memory.forgotten if one.order[0][0] not in wanted.get(one.control, ()))
    runtime.keeper.async_remember(forgotten=tuple(vetoes))
    await runtime.tutor.async_learn()
    return {"id": str(answer.id)}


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
        if not await keeper.async_use(lambda journal: journal.forget_override(burst)):
            raise refusal("unknown_record", record=burst)
    else:
        start, end = _span_of(fields)
        if start >= now:
            raise refusal("empty_span")
        await keeper.async_use(lambda journal: journal.forget_span(max(start, 0), min(end, now)))
    if fields["everything"]:
        keeper.async_remember(forgotten=(), dormant=(), has_told=False)
        runtime.tutor.async_adopt(Lessons())
    await runtime.tutor.async_learn()


async def async_relabel(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Say that an automation, an account or one change is a person's or a machine's."""
    hass, origin = runtime.hass, Origin.PERSON if fields["as"] == "person" else Origin.AUTOMATION
    if ("who" in fields) == ("change" in fields):
        raise refusal("relabel_what")
    if "change" in fields:
        change = record_id(fields["change"])
        count = await runtime.keeper.async_use(
            lambda journal: journal.relabel(origin, change=change)
        )
        if not count:
            raise refusal("unknown_record", record=change)
    else:
        who = await _async_actor_id(runtime, fields["who"])
        async_set_options(hass, runtime.entry, labels=runtime.options.labels | {who: origin.value})
        count = await runtime.keeper.async_use(lambda journal: journal.relabel(origin, actor=who))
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
    """Start from the recorder. Only what lies before the journal is read, so nothing counts twice."""
    hass, keeper, state = runtime.hass, runtime.keeper, runtime.room.state
    if "recorder" not in hass.config.components:
        raise refusal("no_recorder")
    overrides: dict[int, Change] = {}
    async with runtime.tutor.importing:
        if (end := keeper.memory.importing_until) is None:
            end = min(await keeper.async_use(Journal.begins), time.time())
        else:
            await keeper.async_use(partial(Journal.delete_before, time=end))
        keeper.async_remember(importing_until=end)
        start = time.time() - timedelta(days=fields["days"]).total_seconds()

        def actor_of(origin: Origin, actor_id: str | None) -> Actor:
            return runtime.senses.labelled(Actor(origin, actor_id))

        if start < end:
            async for records in async_read_history(hass, state.setup, start, end, actor_of):
                await keeper.async_use(partial(Journal.write, records=records, documents={}))
                overrides |= {one.id: one for one in records if isinstance(one, Change)}
        keeper.async_remember(importing_until=None)
    await runtime.tutor.async_learn(thorough=True)
    bursts = {one.burst for one in overrides.values() if one.is_override and not one.void}
    return {"overrides": len(bursts), "habits": len(runtime.tutor.lessons.habits)}


ACTIONS = [
    Action(
        "get_journal",
        async_get_journal,
        {**_SPAN, probatio.Optional("everyone", default=False): cv.boolean},
        SupportsResponse.ONLY,
        admin=True,
    ),
    Action(
        "learn",
        async_learn,
        {probatio.Optional("method"): probatio.In(["replay", "sat"])},
        SupportsResponse.OPTIONAL,
        admin=True,
    ),
    Action(
        "record_preference",
        async_record_preference,
        {
            probatio.Required("a"): MAPPING,
            probatio.Required("b"): MAPPING,
            probatio.Optional("relation", default=Relation.BETTER.value): probatio.In(_RELATIONS),
            **WHAT_IF,
        },
        SupportsResponse.OPTIONAL,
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
