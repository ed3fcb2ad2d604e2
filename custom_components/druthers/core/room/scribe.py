"""Collects what goes to the journal."""

import math

from .conditions import Value
from .records import Change, Gap, Origin, Record, Sample
from .sampler import Sampler


class Scribe:
    """While learning is paused, nothing that people do is written down."""

    def __init__(self, context: tuple[str, ...]) -> None:
        self.context = frozenset(context)
        self.paused_since: float | None = None
        self.downtime: Gap | None = None
        self.muted_until = -math.inf  # while the clock is wrong, records would land in the past
        self.has_changes = False  # whether anything but samples has happened
        self._records: list[Record] = []
        self._sampler = Sampler(self._records)

    @property
    def has_records(self) -> bool:
        return bool(self._records)

    def sample(self, when: float, source: str, value: Value) -> None:
        if source in self.context and when >= self.muted_until:
            self._sampler.offer(Sample(when, source, value))

    def change(self, change: Change) -> None:
        self.has_changes = True
        private = self.paused_since is not None and change.actor.origin is not Origin.OURS
        if private or change.time < self.muted_until:
            return
        if change.is_override:
            self._sampler.flush()
        self.write(change)

    def write(self, record: Record) -> None:
        self.has_changes = True
        self._records.append(record)

    def pause(self, when: float) -> None:
        self.paused_since = when
        self.write(Gap(when, math.inf))

    def resume(self, when: float) -> None:
        if self.paused_since is not None:
            self.write(Gap(self.paused_since, max(when, self.paused_since)))
        self.paused_since = None

    def note_downtime(self, gap: Gap) -> None:
        self.downtime = gap
        self.write(gap)

    def rewind(self, when: float) -> None:
        """Follow a clock that has been set back. If it ran ahead, the last downtime is too long."""
        if self.downtime and self.downtime.start <= when < self.downtime.end:
            self.note_downtime(Gap(self.downtime.start, when))

    def mute(self, until: float) -> None:
        self.muted_until = until
        self._sampler.reset()

    def take(self, *, everything: bool = False) -> list[Record]:
        """Hand over the records so far. `everything` includes readings that thinning held back."""
        if everything:
            self._sampler.flush()
        records = self._records.copy()
        self._records.clear()
        self.has_changes = False
        return records
