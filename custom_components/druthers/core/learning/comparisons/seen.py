"""Overrides, answers and levels left alone, each as a comparison in its context."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ...room import Answer, Change, Level, Origin
from ...room.conditions import DAY, Value, as_value
from .facts import HOUR, time_tests
from .past import CLOCK, Past

ANSWER_WEIGHT = 3
"""An answer is deliberate, so it counts for this many overrides."""

_STANDING_WEIGHT = 2  # all the time that levels stood, against all the overrides
_MOST_SAMPLES, _FEWEST_SAMPLES = 2400, 300
_REACTION = 900  # before an override, the level may already have been unwanted for this long


@dataclass(frozen=True, slots=True)
class Seen:
    """How `a` stands to `b` at a time. `stated` readings replace the history's."""

    time: float
    a: Mapping[str, Level | None]
    b: Mapping[str, Level | None]
    relation: str = "better"
    weight: float = 1
    stated: Mapping[str, Value] = field(default_factory=dict)

    @property
    def winner(self) -> Mapping[str, Level | None]:
        """The better outcome, which is empty if there is none."""
        return {"better": self.a, "worse": self.b}.get(self.relation, {})

    def reading(self, past: Past, source: str) -> Value:
        if source in self.a:
            return (self.winner or self.a)[source]
        return self.stated[source] if source in self.stated else past.reading(source, self.time)


def from_burst(burst: Sequence[Change], weight: float = 1) -> Seen:
    """Read a burst of overrides as one comparison: after is better than before."""
    after = {change.control: change.after for change in burst}
    before = {change.control: change.before for change in burst}
    return Seen(min(change.time for change in burst), after, before, weight=weight)


def from_answer(past: Past, answer: Answer) -> list[Seen]:
    """Read an answer at its own time, or spread over the times of day that it names."""
    stated = {source: as_value(raw) for source, raw in answer.context.items() if source != CLOCK}
    tests = [test for test in time_tests(past, answer) if getattr(test, "source", 0) not in stated]
    earlier = (answer.time - hours * HOUR for hours in range(0, 48, 3))
    times = [when for when in earlier if past.holds(tests, when)] or [answer.time]
    times = times if CLOCK in answer.context else times[:1]
    weight = ANSWER_WEIGHT / len(times)
    return [Seen(when, answer.a, answer.b, answer.relation, weight, stated) for when in times]


def _stretches(past: Past, control: str) -> Iterator[tuple[float, float, Level]]:
    """Yield the times through which a level that was chosen here stood unopposed."""
    limits = {limit.name for limit in past.brief.model.limits}
    changes = past.changes[control]
    # Nothing says that the last level has been put up with for longer than any before it.
    longest = max((later.time - one.time for one, later in pairwise(changes)), default=0)
    chosen: tuple[Level | None, float] = (None, -math.inf)
    for change, later in zip(changes, [*changes[1:], None], strict=False):
        if change.is_override or (
            change.actor.origin is Origin.OURS and change.actor.id not in limits
        ):
            chosen = (change.after, change.time + DAY)
        elif change.actor.origin is not Origin.DEVICE:
            chosen = (None, -math.inf)
        end = later.time if later else min(past.brief.now, change.time + longest)
        if later and later.is_override:
            end -= min(_REACTION, (end - change.time) / 4)
        start, end = max(change.time, past.horizon), min(end, chosen[1])
        if change.after is not None and change.after == chosen[0] and start < end:
            yield start, end, change.after


def from_standing(past: Past, control: str) -> Iterator[Seen]:
    """Sample the time in which a control was left alone, as weak comparisons.

    Overrides show only the cases in which it had to move. A blind that is open when the snow begins
    draws none, yet staying open says which is better.
    """
    overrides = past.override_count(control)
    stretches, levels = list(_stretches(past, control)), past.levels[control]
    if not overrides or not stretches or len(levels) < 2:
        return
    count = max(_FEWEST_SAMPLES, _MOST_SAMPLES // len(past.controls) // (len(levels) - 1))
    step = sum(end - start for start, end, _ in stretches) / count
    weight = _STANDING_WEIGHT * overrides / count
    ahead = step / 2
    for start, end, raw in stretches:
        level = past.among(control, levels, raw)
        when = start + ahead
        while when < end:
            if level is not None and past.counts(when):
                others = (other for other in levels if other != level)
                yield from (
                    Seen(when, {control: level}, {control: other}, weight=weight)
                    for other in others
                )
            when += step
        ahead = when - end
