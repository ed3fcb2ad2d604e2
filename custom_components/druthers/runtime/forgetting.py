"""Forgets a span of time: in the journal, and in all that the room keeps beside it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from ..core.journal import Journal
from ..core.learning.lessons import Lessons
from ..core.learning.replay import FEWEST_DAYS
from ..core.room import Habit, Room, requests
from ..core.room.conditions import DAY
from .runtime import Runtime

type Span = Callable[[float], bool]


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
    _forget_in_room(runtime.room, inside)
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


def _forget_in_room(room: Room, inside: Span) -> None:
    state, now = room.state, time.time()
    held = [control for control, hold in state.holds.latest.items() if inside(hold.since)]
    requests.release_holds(room, now, held)
    if state.last_move and inside(state.last_move.time):
        state.last_move = None
    if state.scribe.downtime and all(map(inside, state.scribe.downtime)):
        state.scribe.downtime = None
    suspended, undone, last, opposed = state.standing.snapshot()
    last = {control: move for control, move in last.items() if not inside(move.time)}
    opposed = {one: [at for at in times if not inside(at)] for one, times in opposed.items()}
    suspended = {habit: at for habit, at in suspended.items() if not inside(at)}
    state.standing.restore([suspended, undone, last, opposed])
    state.ledger.new_id(now)  # the last id is the time of the last change


def _still_founded(habits: tuple[Habit, ...], inside: Span) -> Iterator[Habit]:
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
