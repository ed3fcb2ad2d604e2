"""A history, asked what stood at single moments."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from functools import cached_property
from statistics import quantiles
from zoneinfo import ZoneInfo

from ...room import Answer, Change, Level
from ...room.conditions import DAY, SUN_HEIGHT, ClockTest, Test, Value
from ...room.gauges import sun_height
from ...room.levels import tidy
from ..history import History, Recall, Timeline
from ..lessons import Brief
from ..palette import Palette

CLOCK = "time"
"""Stands among the sources for the time of day."""

_MOST_LEVELS = 6
_FEWEST_READINGS = 12  # to tell low, middling and high apart


def rounded(number: float) -> float:
    """Keep the digits that a person would say."""
    return tidy(float(f"{number:.{2 if abs(number) < 10 or abs(number) >= 100 else 3}g}"))


def given_at(answer: Answer) -> float:
    """Return when an answer was given. Its id tells, if it is about another hour of that week."""
    by_id = answer.id / 1000
    return by_id if abs(by_id - answer.time) < 7 * DAY else answer.time


class Past(Recall):
    """What a history can still teach: nothing from a gap, and only answers from long ago."""

    def __init__(self, brief: Brief, history: History) -> None:
        super().__init__(history, brief.now)
        self.brief, self.history = brief, history
        self.controls = {control.id: control for control in brief.setup.controls}
        self._zone = ZoneInfo(brief.setup.time_zone)
        self._band_edges: dict[str, list[float]] = {}

    @cached_property
    def changes(self) -> dict[str, list[Change]]:
        return self.history.changes_by_control(self.now)

    @cached_property
    def timelines(self) -> dict[str, Timeline]:
        """Each source's readings, and each control's levels."""
        changes = {control: self.changes[control] for control in self.controls}
        return self.history.timelines | {
            control: Timeline([one.time for one in own], [one.after for one in own])
            for control, own in changes.items()
        }

    @cached_property
    def bursts(self) -> list[list[Change]]:
        """The overrides, grouped as they were made."""
        bursts = defaultdict(list)
        for change in self.history.changes.values():
            counts = change.is_override and change.control in self.controls
            if counts and None not in (change.before, change.after) and self.counts(change.time):
                bursts[change.burst].append(change)
        return list(bursts.values())

    @cached_property
    def scenes(self) -> list[list[Change]]:
        """The bursts over several controls."""
        return [burst for burst in self.bursts if len(burst) > 1]

    @cached_property
    def answers(self) -> list[Answer]:
        """The answers about controls that the room still has, oldest first."""
        return [
            answer
            for answer in sorted(self.history.answers.values(), key=given_at)
            if answer.a.keys() == answer.b.keys() <= self.controls.keys()
        ]

    @cached_property
    def _used(self) -> dict[str, list[Level]]:
        used: dict[str, list[Level]] = {control: [] for control in self.controls}
        for change in (change for burst in self.bursts for change in burst):
            if change.after is not None:
                used[change.control].append(change.after)
        return used

    @cached_property
    def _palettes(self) -> dict[str, Palette]:
        return {one: Palette(self.controls[one], used, ()) for one, used in self._used.items()}

    @cached_property
    def levels(self) -> dict[str, list[Level]]:
        """The levels of each control that overrides and answers name, the most used first."""
        counts = {
            control: Counter(map(self._palettes[control].level_of, used))
            for control, used in self._used.items()
        }
        for change in (change for burst in self.bursts for change in burst):
            # A level that people only ever leave is still one to compare with.
            if change.before is not None:
                counts[change.control][self._palettes[change.control].level_of(change.before)] += 0
        for answer in self.answers:
            for control, level in (*answer.a.items(), *answer.b.items()):
                counts[control][level] += 1
        return {
            control: [
                level
                for level, _ in own.most_common(_MOST_LEVELS)
                if self.controls[control].settable(level) is not None
            ]
            for control, own in counts.items()
        }

    def among(self, control: str, levels: Sequence[Level], reading: Level | None) -> Level | None:
        """Return the one of some levels that a control's reading counts as, if any."""
        if reading is None or reading in levels:
            return reading
        level = self._palettes[control].level_of(reading)
        return next((one for one in levels if self.controls[control].same(one, level)), None)

    def override_count(self, control: str) -> int:
        return len(self._used[control])

    def band_edges(self, source: str) -> list[float]:
        """Return the numbers that part a source's readings into low, middling and high."""
        if source not in self._band_edges:
            values = self.history.timelines.get(source, Timeline()).values
            numbers = [one for one in values if isinstance(one, float | int)]
            edges = quantiles(numbers, n=3) if len(numbers) >= _FEWEST_READINGS else ()
            self._band_edges[source] = sorted(set(map(rounded, edges)))
        return self._band_edges[source]

    def local(self, when: float) -> datetime:
        return datetime.fromtimestamp(when, self._zone)

    def days(self, changes: Iterable[Change]) -> set[date]:
        return {self.local(change.time).date() for change in changes}

    def reading(self, source: str, when: float) -> Value:
        """Return a source's reading, a control's level, or the second of the day."""
        if source == CLOCK:
            local = self.local(when)
            return local.hour * 3600 + local.minute * 60 + local.second
        if source == SUN_HEIGHT and self.brief.setup.place:
            return sun_height(self.brief.setup.place, when)
        timeline = self.timelines.get(source)
        count = bisect_right(timeline.times, when) if timeline else 0
        return timeline.values[count - 1] if timeline and count else None

    def passes(self, test: Test, value: Value, when: float) -> bool:
        """Judge a reading, as if it had long stood. No reading passes nothing."""
        if value is None:
            return False
        if isinstance(test, ClockTest):
            weekday = self.local(when).weekday() if test.weekdays else 0
            return test.passes(float(value), weekday) != test.negated
        control = self.controls.get(test.source)
        verdict = test.passes_level(control, value) if control else test.passes(value)
        return verdict is not None and verdict != test.negated

    def holds(self, tests: Iterable[Test], when: float) -> bool:
        return all(self.passes(test, self.reading(read_by(test), when), when) for test in tests)


def read_by(test: Test) -> str:
    """Return the source that a test reads."""
    return CLOCK if isinstance(test, ClockTest) else test.source
