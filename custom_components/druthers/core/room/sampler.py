"""Thins the context for the journal, so that a chatty sensor cannot fill it."""

from dataclasses import dataclass

from .conditions import Value
from .records import Record, Sample

# Each source earns one sample per so many seconds, and can save up a few for a busy moment.
_NUMBER_PACE, _NUMBER_SAVINGS = 300, 4
_WORD_PACE, _WORD_SAVINGS = 60, 60


@dataclass(slots=True)
class _Allowance:
    spent_until: float
    recorded: Value | tuple[()] = ()
    waiting: Sample | None = None


class Sampler:
    """Passes readings on at a bounded rate. One that stands for long is never lost."""

    def __init__(self, records: list[Record]) -> None:
        self._records = records
        self._sources: dict[str, _Allowance] = {}

    def offer(self, sample: Sample) -> None:
        when, source, value = sample
        allowance = self._sources.get(source)
        if allowance is None:
            allowance = self._sources[source] = _Allowance(float("-inf"))
        if allowance.waiting:
            if allowance.waiting.value == value:
                return
            if self._afford(allowance, allowance.waiting.value, when):
                self._record(allowance, allowance.waiting)
        if value == allowance.recorded:
            allowance.waiting = None
        elif self._afford(allowance, value, when):
            self._record(allowance, sample)
        else:
            allowance.waiting = sample

    @staticmethod
    def _afford(allowance: _Allowance, value: Value, now: float) -> bool:
        number = isinstance(value, float)
        pace, savings = (_NUMBER_PACE, _NUMBER_SAVINGS) if number else (_WORD_PACE, _WORD_SAVINGS)
        spent_until = max(allowance.spent_until, now - pace * savings) + pace
        if spent_until > now:
            return False
        allowance.spent_until = spent_until
        return True

    def _record(self, allowance: _Allowance, sample: Sample) -> None:
        allowance.recorded, allowance.waiting = sample.value, None
        self._records.append(sample)

    def flush(self) -> None:
        """Record every reading that is waiting, because this moment's context matters."""
        for allowance in self._sources.values():
            if allowance.waiting:
                self._record(allowance, allowance.waiting)

    def reset(self) -> None:
        """Start afresh, because the clock has jumped or the journal has a hole."""
        self._sources.clear()
