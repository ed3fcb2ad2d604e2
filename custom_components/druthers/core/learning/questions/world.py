"""The situations that a room meets, as a sample, and the facts that a question can give of them."""

import random
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import compress
from statistics import median_low

from ...room.conditions import DAY, SUN, SUN_HEIGHT, ClockTest, Test, Value
from ..bits import from_minutes
from ..comparisons.facts import PARTS_OF_DAY, SUN_DOWN, SUN_UP, fact_test
from ..comparisons.past import CLOCK, Past, read_by, rounded

MOMENTS = 600
_FEWEST_DAYS, _MOST_DAYS = 2, 28
_MOST_WORDS = 6
_UNSEEN_SHARE = 0.05  # of moments, for each word that a source can take but has not yet
_ON_OFF = ("on", "off")
_LIKELY_WORDS = {
    "weather": ("sunny", "cloudy", "rainy"),
    "cover": ("open", "closed"),
    **dict.fromkeys(("person", "device_tracker"), ("home", "not_home")),
    **dict.fromkeys(("binary_sensor", "switch", "input_boolean", "light", "schedule"), _ON_OFF),
    "media_player": ("off", "playing"),
}
"""What a source will come to say, so that there is something to ask on the first day."""


def topic_of(test: Test) -> str:
    """Return the source under which a question would give the fact that a test reads."""
    return SUN if read_by(test) == SUN_HEIGHT else read_by(test)


class World:
    """A sample of recent moments. A set of them is an integer, with one bit for each."""

    everything = (1 << MOMENTS) - 1

    def __init__(self, past: Past) -> None:
        self.past = past
        now, rng = past.brief.now, random.Random(0)
        firsts = (one.times[0] for one in past.history.timelines.values() if one.times)
        days = min(max((now - min(firsts, default=now)) // DAY, _FEWEST_DAYS), _MOST_DAYS)
        self._times = [now - (n + rng.random()) * days * DAY / MOMENTS for n in range(MOMENTS)]
        self._known = [not past.in_gap(when) for when in self._times]
        self._columns: dict[str, list[Value]] = {}
        self._moments: dict[Test, int] = {}

    def _column(self, source: str) -> list[Value]:
        if source not in self._columns:
            self.past.brief.pause()
            column = [self.past.reading(source, when) for when in self._times]
            computed = source == CLOCK or (source == SUN_HEIGHT and self.past.brief.setup.place)
            self._columns[source] = column if computed else self._filled(source, column)
        return self._columns[source]

    def _filled(self, source: str, column: list[Value]) -> list[Value]:
        """Make up the readings that the history lacks, like those that it has."""
        if source == SUN and self.past.brief.setup.place:
            up = self.when([test] if (test := fact_test(self.past, SUN_HEIGHT, 90)) else [])
            return [SUN_UP if up >> place & 1 else SUN_DOWN for place in range(MOMENTS)]
        rng = random.Random(source)
        column = [one if known else None for one, known in zip(column, self._known, strict=True)]
        seen = [one for one in column if one is not None]
        likely = (
            (SUN_UP, SUN_DOWN) if source == SUN else _LIKELY_WORDS.get(source.partition(".")[0], ())
        )
        whole = "[" not in source and source not in self.past.controls
        unseen = [word for word in likely if word not in seen] if whole else []
        pool: list[Value] = [*seen, *unseen * max(len(seen), 1)]
        doubt = _UNSEEN_SHARE * len(unseen)
        return [
            rng.choice(pool) if pool and (one is None or rng.random() < doubt) else one
            for one in column
        ]

    def when(self, tests: Iterable[Test]) -> int:
        """Return the moments at which all of some tests hold."""
        moments = self.everything
        for test in tests:
            if test not in self._moments:
                self._moments[test] = self._judge(test)
            moments &= self._moments[test]
        return moments

    def _judge(self, test: Test) -> int:
        column, passes = self._column(read_by(test)), self.past.passes
        verdicts: Iterable[bool]
        if isinstance(test, ClockTest):
            verdicts = map(passes, [test] * MOMENTS, column, self._times, strict=True)
        else:
            verdicts = map(
                {one for one in set(column) if passes(test, one, 0)}.__contains__, column
            )
        return from_minutes(compress(range(MOMENTS), verdicts), MOMENTS)

    def _readings(self, source: str) -> Iterable[Value]:
        """Return one reading to stand for each situation that a source tells apart."""
        if source in (CLOCK, SUN):
            return PARTS_OF_DAY if source == CLOCK else (SUN_UP, SUN_DOWN)
        if source in self.past.controls:
            return self.past.levels[source]
        column = self._column(source)
        if edges := self.past.band_edges(source):
            bands: dict[int, list[float]] = {}
            for number in (rounded(one) for one in column if isinstance(one, float | int)):
                if number not in edges:
                    bands.setdefault(sum(number > edge for edge in edges), []).append(number)
            return [median_low(bands[band]) for band in sorted(bands)]
        words = Counter(one for one in column if isinstance(one, str))
        return [word for word, _ in words.most_common(_MOST_WORDS)]

    @cached_property
    def facts(self) -> dict[str, dict[Value, int]]:
        """By source, each reading that a question can give, and the moments that it speaks of."""
        setup = self.past.brief.setup
        sources = [*([SUN] if setup.place else []), CLOCK, *setup.context, *self.past.controls]
        facts = {}
        for source in dict.fromkeys(one for one in sources if one != SUN_HEIGHT):
            tests = {one: fact_test(self.past, source, one) for one in self._readings(source)}
            own = {
                one: moments
                for one, test in tests.items()
                if test and (moments := self.when([test]))
            }
            if len(own) > 1:
                facts[source] = own
        return facts
