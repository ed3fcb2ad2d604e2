"""Asking "Which would you rather?", and taking the answer."""

import time
from functools import partial

import probatio

from ..actions.base import MAPPING, RELATION, outcome_of
from ..core.learning.comparisons.facts import SUN_UP, fact_test
from ..core.learning.comparisons.past import CLOCK, Past
from ..core.learning.history import History
from ..core.learning.lessons import Brief
from ..core.learning.questions import Question, next_question
from ..core.nets.relation import Relation
from ..core.room import requests
from ..core.room.conditions import SUN, Test, as_value
from ..core.room.errors import UnknownEntityError
from ..errors import refusal
from ..runtime import Runtime
from .base import Message, room_command

_MOST_SKIPPED = 1000


def _ask(skip: list[str], brief: Brief, history: History) -> tuple[Question, list[Test]] | None:
    """Return a question, and the tests under which its answer will hold."""
    if (question := next_question(brief, history, skip)) is None:
        return None
    past = Past(brief, history)
    tests = (fact_test(past, one, value) for one, value in question.context.items() if one != SUN)
    return question, list(filter(None, tests))


@room_command(
    "question",
    {
        probatio.Optional("skip", default=list): probatio.All(
            [str], probatio.Length(max=_MOST_SKIPPED)
        )
    },
)
async def get_question(runtime: Runtime, msg: Message) -> Message:
    """Return the question that would settle most, if any is worth asking."""
    asked = await runtime.tutor.async_study(partial(_ask, msg["skip"]))
    if asked is None:
        return {"question": None}
    question, tests = asked
    sun = question.context.get(SUN)
    return {
        "question": {
            "id": question.id,
            "a": question.a,
            "b": question.b,
            "context": question.context,
            "phrases": list(map(runtime.sentences.test, tests)),
            # Nobody thinks of daylight as the sun's height, so the panel has its own words.
            "daylight": None if sun is None else sun == SUN_UP,
        }
    }


@room_command(
    "answer",
    {
        probatio.Required("a"): MAPPING,
        probatio.Required("b"): MAPPING,
        probatio.Required("context"): MAPPING,
        probatio.Required("relation"): RELATION,
    },
)
async def answer(runtime: Runtime, msg: Message) -> Message:
    """Log an answer. Unlike `record_preference`, it holds in the question's context alone."""
    state = runtime.room.state
    a, b = outcome_of(msg, "a"), outcome_of(msg, "b")
    if not a and not b:
        raise refusal("nothing_compared")
    context = {source: as_value(raw) for source, raw in msg["context"].items()}
    for source in context.keys() - {SUN, CLOCK, *state.setup.context, *state.controls}:
        raise UnknownEntityError(entity=source)
    logged = requests.record_answer(
        runtime.room, time.time(), a, b, Relation(msg["relation"]), context
    )
    # The next question reads the answers themselves, so it need not wait for the habits.
    runtime.tutor.async_learn_soon()
    return {"id": str(logged.id)}
