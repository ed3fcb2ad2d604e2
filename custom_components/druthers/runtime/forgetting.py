"""Forgets a span of time: in the journal, and in all that the room keeps beside it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..core.journal import Journal
from ..core.learning.lessons import Lessons
from ..core.learning.replay import FEWEST_DAYS
from ..core.room import Habit, requests
from ..core.room.conditions import DAY
from .runtime import Runtime


async def async_forget_span(
    runtime: Runtime, start: float, end: float, *, everything: bool
) -> None:
    """Leave no trace of the span, except in the habits, which the next lesson revises."""
    keeper, context = runtime.keeper, runtime.room.state.setup.context

    def cut(journal: Journal) -> None:
        journal.forget_span(start, end, context)
        if everything:
            journal.delete_set_aside()

    def inside(when: float) -> bool:
        return start <= when <= end

    # An import that is under way would bring the span back.
    async with keeper.importing:
        await keeper.async_edit(cut)
    requests.forget(runtime.room, time.time(), inside)
    moves = runtime.herald.last_moves
    runtime.herald.last_moves = {one: move for one, move in moves.items() if not inside(move.time)}
    if everything:
        keeper.async_remember(forgotten=(), dormant=(), has_told=False)
        runtime.issues.async_withdraw("ready_to_act", {})
        lessons = Lessons()
    else:
        keeper.async_remember(dormant=tuple(_still_founded(keeper.memory.dormant, inside)))
        lessons = runtime.tutor.lessons
        others = (day for day in lessons.scores if not start - DAY < day.start < end)
        lessons = replace(lessons, scores=tuple(others))
    runtime.tutor.async_adopt(lessons)


def _still_founded(habits: tuple[Habit, ...], inside: Callable[[float], bool]) -> Iterator[Habit]:
    """No lesson revises the habits of a control that has left the room."""
    for habit in habits:
        # The id of an override is its time in milliseconds.
        left = tuple(one for one in habit.record.evidence if not inside(one / 1000))
        days = len({one // (DAY * 1000) for one in left})
        if left == habit.record.evidence:
            yield habit
        elif days >= FEWEST_DAYS:
            record = replace(habit.record, overrides=len(left), days=days, evidence=left)
            yield replace(habit, record=record)
