"""What an import of history may add to a journal: the time before each source came into it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..learning.history import History, Recall
from ..room import Change, Gap, Record, Sample, Setup
from ..room.witness import BY_DEVICE
from .journal import Journal


class Prologue:
    """Gathers records of the past. What falls in a gap, such as forgotten time, stays out.

    Only how things stood at the end of a gap is kept, since later changes start from there.
    """

    def __init__(self, journal: Journal, now: float) -> None:
        self._first_readings = defaultdict(lambda: now, journal.first_readings())
        self._first_changes = defaultdict(lambda: now, journal.first_changes())
        self._recall = Recall(History(gaps=dict(journal.gaps())), now)
        self._history = History()

    def lacking(self, setup: Setup, start: float) -> tuple[Setup, float]:
        """Return the part of a room that came into the journal after a time, and when it all had."""
        readings, changes = self._first_readings, self._first_changes
        controls = tuple(one for one in setup.controls if changes[one.id] > start)
        context = tuple(one for one in setup.context if readings[one] > start)
        end = max(
            [start, *(readings[one] for one in context), *(changes[one.id] for one in controls)]
        )
        return replace(setup, controls=controls, context=context), end

    def extend(self, records: Iterable[Record]) -> None:
        self._history.extend(records)

    @property
    def sources(self) -> Iterable[str]:
        return self._history.timelines.keys()

    def write_readings(self, source: str, journal: Journal) -> None:
        """Write one source's, all or none, so that the next import picks up where a crash left off."""
        journal.write(self._samples(source), {})

    def write_changes(self, journal: Journal) -> int:
        """Write the changes and the gaps. Return how many overrides that was."""
        changes = [one for one in self._changes() if one.time < self._first_changes[one.control]]
        journal.write_earlier([*self._new_gaps(), *changes])
        return len({one.burst for one in changes if one.is_override})

    def _new_gaps(self) -> list[Gap]:
        return [Gap(*gap) for gap in self._history.gaps.items() if not self._recall.in_gap(gap[0])]

    def _samples(self, source: str) -> Iterator[Sample]:
        timeline = self._history.timelines[source]
        for time, value in zip(
            map(self._recall.after_gap, timeline.times), timeline.values, strict=True
        ):
            if time < self._first_readings[source]:
                yield Sample(time, source, value)

    def _changes(self) -> Iterator[Change]:
        last_in_gap: dict[tuple[float, str], Change] = {}
        for change in self._history.changes.values():
            if (time := self._recall.after_gap(change.time)) == change.time:
                yield change
            else:
                last_in_gap[time, change.control] = change
        for (time, control), change in last_in_gap.items():
            if time < self._recall.now:
                new_id = int(time * 1000)
                yield Change(new_id, time, control, None, change.after, BY_DEVICE, new_id)
