"""Habits as the panel lists them, the evidence behind one, and editing one."""

import probatio

from ..actions.evidence import describe_change
from ..actions.model import async_state_habit, describe_habit, habit_named
from ..core.journal import Journal
from ..core.room import Habit, Preference
from ..core.room.document import Node, read_preference
from ..runtime import Runtime
from .base import Message, room_command

_HABIT = {probatio.Required("habit"): str}


def _describe(runtime: Runtime, habit: Habit) -> Message:
    described = describe_habit(runtime, habit)
    described["record"]["evidence"] = len(habit.record.evidence)
    return described | {
        "when": described.get("when", []),
        "phrases": list(map(runtime.sentences.test, habit.when)),
        "suspended": habit.id in runtime.room.state.standing.suspended,
    }


def describe_lessons(runtime: Runtime) -> Message:
    """Spell the habits, and the hunches that may become habits."""
    lessons = runtime.tutor.lessons
    return {
        "habits": [_describe(runtime, habit) for habit in lessons.habits],
        "hunches": [
            _describe(runtime, one.habit) | {"seen": {"days": one.days, "out_of": one.out_of}}
            for one in lessons.hunches
        ],
    }


@room_command("evidence", _HABIT)
async def get_evidence(runtime: Runtime, msg: Message) -> Message:
    """Return the overrides behind a habit, newest first."""
    ids = habit_named(runtime, msg["habit"]).record.evidence

    def read(journal: Journal) -> Message:
        overrides = [
            describe_change(one) | {"override": str(one.burst)}
            for one in reversed(journal.changes_with(ids))
            if one.is_override
        ]
        return {"overrides": overrides}

    return await runtime.keeper.async_read(read)


@room_command("edit_habit", {**_HABIT, probatio.Required("preference"): dict})
async def edit(runtime: Runtime, msg: Message) -> Message:
    """Replace a habit with a stated preference."""
    edited = read_preference(Node(msg["preference"], "preference"))
    habit, keeper = habit_named(runtime, msg["habit"]), runtime.keeper
    await async_state_habit(runtime, habit, edited)
    if edited.id != habit.id:
        # Or it would be learned again, and fill in whatever the edit took out.
        original = Preference(habit.control, habit.when, habit.order)
        keeper.async_remember(forgotten=(*keeper.memory.forgotten, original))
    return {}
