"""Which stretches of the past can speak for the resident."""

from collections import Counter
from functools import cached_property
from itertools import pairwise
from statistics import median

from ..room import Origin
from ..room.conditions import DAY, SUN_HEIGHT, ClockTest, StateTest
from .bits import Bits, from_minutes, from_spans, prolong, span, without
from .grid import MINUTES_A_DAY
from .schedule import day_start
from .signals import Signals

_PEOPLE = ("person.", "device_tracker.")
_LEAVING = 20  # minutes after the last person left in which a move still answers their leaving
_HOLIDAY = 30 * 60  # minutes
_LIVELY = 2  # changes a day, from which the silence of doors and motion sensors means something
_RHYTHM = 8 * MINUTES_A_DAY  # a silence that comes again this soon is part of the resident's week
_ALIKE = 2 / 3  # of its length
_WEEKEND = ClockTest(weekdays=(5, 6))
_OUTAGE = 3  # sensors: fewer may well fail together
_USUAL_DAYS = 7
_PARTY = 10  # overrides in a day, beyond twice the usual


class Presence:
    """Leaves out empty homes, outages and parties."""

    def __init__(self, signals: Signals) -> None:
        self.signals, self._grid = signals, signals.grid
        self._overrides = [one.time for one in signals.overrides if self._grid.counts(one.time)]

    @cached_property
    def attended(self) -> Bits:
        """The minutes in which someone was home or had just left, as far as we can tell."""
        return self._grid.everything if self._sensed is None else self._sensed

    @cached_property
    def witnessed(self) -> Bits:
        """The minutes in which something shows that someone was about.

        With no sensor to tell, they lie between two uses of the room that are not far apart.
        """
        if self._sensed is not None:
            return self._sensed
        return without(
            span(0, max(self._uses, default=-1) + 1), from_spans(self._silences, self._grid.size)
        )

    @cached_property
    def _sensed(self) -> Bits | None:
        """When people or busy sensors show someone at home, if the room has any."""
        signals, everything = self.signals, self._grid.everything
        people = [one for one in self._sources(_PEOPLE) if signals.trace(one).words]
        if not people:
            signs = self._signs_of_life()
            return everything ^ self._long(everything ^ signs) if signs else None
        empty = signals.all_hold(StateTest(person, ("home",), negated=True) for person in people)
        return prolong(everything ^ empty, _LEAVING) & everything

    def _sources(self, domains: tuple[str, ...]) -> list[str]:
        context = self.signals.setup.context
        return [source for source in context if source.startswith(domains) and "[" not in source]

    def _signs_of_life(self) -> Bits:
        grid = self._grid
        traces = map(self.signals.trace, self._sources(("binary_sensor.",)))
        minutes = [minute for trace in traces for minute in trace.minutes]
        if len(minutes) < _LIVELY * grid.size / MINUTES_A_DAY:
            return 0
        return from_minutes(minutes, grid.size)

    @cached_property
    def _uses(self) -> list[int]:
        """The minutes of overrides, and of our own moves, which leave nothing to do by hand."""
        grid = self._grid
        changes = (change for own in self.signals.changes.values() for change in own)
        ours = (one.time for one in changes if one.actor.origin is Origin.OURS)
        return sorted(map(grid.minute, (*self._overrides, *filter(grid.counts, ours))))

    @cached_property
    def _silences(self) -> list[tuple[int, int]]:
        """The spans as long as a holiday in which the room was not used."""
        edges = pairwise((-1, *self._uses, self._grid.size))
        return [(last + 1, end) for last, end in edges if end - last > _HOLIDAY]

    def _unusual_silences(self) -> Bits:
        """Return the silences that are better explained by an empty home than by a routine."""
        grid = self._grid
        unusual = (
            (first, end)
            for first, end in self._silences
            if not any(
                0 < abs(other - first) <= _RHYTHM and until - other >= _ALIKE * (end - first)
                for other, until in self._silences
            )
        )
        bits, weekends = from_spans(unusual, grid.size), grid.clock(_WEEKEND)
        # A room that has only been used on working days need not wait for a second weekend.
        if self._uses and not from_minutes(self._uses, grid.size) & weekends:
            brief = ((first, end) for first, end in self._silences if end - first <= _RHYTHM)
            return without(bits, weekends & from_spans(brief, grid.size))
        return bits

    def _long(self, empty: Bits) -> Bits:
        """Keep only the runs that last as long as a holiday, with no override to belie them."""
        grid = self._grid
        by_hand = from_minutes(map(grid.minute, self._overrides), grid.size)
        broken = (grid.everything ^ empty) | by_hand | 1
        return prolong(without(grid.everything, prolong(broken, _HOLIDAY)), _HOLIDAY) >> _HOLIDAY

    @cached_property
    def watched(self) -> Bits:
        """The minutes in which a wrong level would have been put right sooner or later."""
        if self._sensed is None:
            holidays = self._unusual_silences()
        else:
            holidays = self._long(self._grid.everything ^ self._sensed)
        return without(self._grid.watched, holidays | self._outages())

    def _outages(self) -> Bits:
        """Return when every sensor had dropped out, so the hub cannot have been listening."""
        lost, sensors = self._grid.everything, 0
        for source in self.signals.setup.context:
            if lost and source != SUN_HEIGHT and (trace := self.signals.trace(source)).values:
                lost &= trace.where(lambda value: value is None)[0]
                sensors += 1
        return lost if sensors >= _OUTAGE else 0

    @cached_property
    def telling(self) -> Bits:
        """The watched minutes, less the days with far more overrides than the week before.

        Those are parties and visits, and would shake habits that are right on all other days.
        """
        grid, bits = self._grid, self.watched
        counts = Counter(day_start(grid.zone, time) for time in self._overrides)
        days = sorted(counts)
        for at in range(_USUAL_DAYS, len(days)):
            usual = median(counts[day] for day in days[at - _USUAL_DAYS : at])
            if counts[days[at]] >= 2 * usual + _PARTY:
                bits = without(bits, span(grid.minute(days[at]), grid.minute(days[at] + DAY)))
        return bits
