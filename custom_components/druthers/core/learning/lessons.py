"""What learning is given, and what it returns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..room import Habit, Model, Preference, Setup

MEMORY_DAYS = 56
KEPT_DAYS = MEMORY_DAYS + 4


@dataclass(frozen=True, slots=True)
class DayScore:
    """One day, judged by habits that were learned before it began.

    Of the `changes` that the resident would make with no help, we `saved` some, or would have.
    `wrong` counts our moves that were undone, or would have been. `by_hand` is what was left.
    """

    start: float
    changes: int
    by_hand: int
    saved: int
    wrong: int


@dataclass(frozen=True, slots=True)
class Hunch:
    """A habit in the making: it fits `days` of the `out_of` days on which it could have."""

    habit: Habit
    days: int
    out_of: int


@dataclass(frozen=True, slots=True)
class Lessons:
    """The habits, highest priority first. `memory` is JSON data that the learner keeps for itself."""

    time: float = 0
    habits: tuple[Habit, ...] = ()
    hunches: tuple[Hunch, ...] = ()
    scores: tuple[DayScore, ...] = ()
    memory: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Brief:
    """All that learning needs beside the history.

    `forgotten` habits must not come back, in any wording. `suspended` gives the time at which each
    habit was undone twice running. `pause` is called often, and raises to stop the work.
    A `thorough` lesson searches every control, whether or not its evidence has grown.
    """

    now: float
    setup: Setup
    model: Model = field(default_factory=Model)
    earlier: Lessons = field(default_factory=Lessons)
    forgotten: tuple[Preference, ...] = ()
    suspended: Mapping[str, float] = field(default_factory=dict)
    pause: Callable[[], None] = lambda: None
    thorough: bool = False
