"""A room's past, as the learner reads it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..room.conditions import Value
from ..room.records import Answer, Change, Gap, Record, Sample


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
