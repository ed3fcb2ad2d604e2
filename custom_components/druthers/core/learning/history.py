"""A room's past, as the learner reads it."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from operator import attrgetter

from ..room.conditions import DAY, Value
from ..room.records import Answer, Change, Gap, Record, Sample
from .bits import merged
from .lessons import MEMORY_DAYS


@dataclass(slots=True)
class Timeline:
    """One source's readings, in order of time."""

    times: list[float] = field(default_factory=list)
    values: list[Value] = field(default_factory=list)


@dataclass(slots=True)
class History:
    """Changes and answers by id, and the end of each gap by its start."""

    timelines: dict[str, Timeline] = field(default_factory=dict)
    changes: dict[int, Change] = field(default_factory=dict)
    answers: dict[int, Answer] = field(default_factory=dict)
    gaps: dict[float, float] = field(default_factory=dict)

    def extend(self, records: Iterable[Record]) -> None:
        """Take in records, as a room hands them over."""
        for record in records:
            match record:
                case Sample(time, source, value):
                    timeline = self.timelines.get(source) or self.timelines.setdefault(
                        source, Timeline()
                    )
                    timeline.times.append(time)
                    timeline.values.append(value)
                case Change(void=True):
                    self.changes.pop(record.id, None)
                case Change():
                    self.changes[record.id] = record
                case Answer():
                    self.answers[record.id] = record
                case Gap(start, end):
                    self.gaps[start] = end

    def trim(self, before: float) -> None:
        """Drop what is older than a time, except how things stood then."""
        for timeline in self.timelines.values():
            dropped = max(bisect(timeline.times, before) - 1, 0)
            del timeline.times[:dropped], timeline.values[:dropped]
        for changes in self.changes_by_control(before).values():
            for change in changes[:-1]:
                del self.changes[change.id]

    def changes_by_control(self, until: float) -> dict[str, list[Change]]:
        """Return each control's changes, whoever made them, in order. Any other name has none."""
        changes: dict[str, list[Change]] = defaultdict(list)
        for change in sorted(self.changes.values(), key=attrgetter("time", "id")):
            if change.time <= until:
                changes[change.control].append(change)
        return changes


class Recall:
    """The time that a lesson may learn from: the last weeks, less the gaps."""

    def __init__(self, history: History, now: float) -> None:
        self.horizon, self.now = now - MEMORY_DAYS * DAY, now
        self._gap_edges = merged(history.gaps.items())

    def in_gap(self, time: float) -> bool:
        return bisect(self._gap_edges, time) % 2 == 1

    def after_gap(self, time: float) -> float:
        """Return the end of the gap that a time lies in, or else the time itself."""
        edge = bisect(self._gap_edges, time)
        return self._gap_edges[edge] if edge % 2 else time

    def counts(self, time: float) -> bool:
        """Tell whether a record of this time may teach anything."""
        return self.horizon <= time <= self.now and not self.in_gap(time)
