"""Learning now, and teaching by a comparison."""

import time
from dataclasses import asdict
from typing import Any

import probatio
from homeassistant.core import Context, SupportsResponse

from ..core.learning import summarise
from ..core.learning.comparisons import sat_preferences
from ..core.learning.comparisons.facts import ANY_TIME, favoured
from ..core.learning.comparisons.past import CLOCK
from ..core.nets.relation import Relation
from ..core.room import requests
from ..core.room.conditions import as_value
from ..core.room.document import write_preference
from ..errors import refusal
from ..permissions import async_require
from ..runtime import Runtime
from .base import MAPPING, RELATION, Action, Fields, outcome_of
from .choosing import WHAT_IF, assumptions_of, moment_of
from .model import describe_habit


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


ACTIONS = [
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
            probatio.Optional("relation", default=Relation.BETTER.value): RELATION,
            **WHAT_IF,
        },
        SupportsResponse.OPTIONAL,
    ),
]
