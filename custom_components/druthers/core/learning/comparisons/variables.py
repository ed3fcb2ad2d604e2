"""Turns context into the few discrete variables that bear on a control."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, combinations
from math import sumprod
from operator import add, sub

from ...nets.budget import Deadline
from ...room.conditions import DAY, SUN_HEIGHT, ClockTest, StateTest, Test, Value
from .facts import HORIZON
from .past import CLOCK, Past, rounded
from .seen import Seen

MAX_PARENTS = 3
_MOST_WORDS, _MOST_THRESHOLDS = 12, 24
_CLOCK_EDGES = range(1800, DAY, 1800)
_SUN_EDGES = (-12, -9, -6, -3, HORIZON, 1, 3, 6, 10, 15, 20, 30, 40, 50)
# What a variable must explain to be worth having, as a share of all the weight. A threshold can be
# slid until it fits, so it pays more, and an entity that says "night" beats a clock that nearly does.
_WORD_COST, _THRESHOLD_COST, _CLOCK_COST = 0.015, 0.03, 0.04
_CELL_COST = 0.15


@dataclass(frozen=True, slots=True)
class Variable:
    """A source, cut into values by tests that exclude each other. One more value is for the rest."""

    source: str
    tests: tuple[Test, ...]

    def values(self, past: Past, readings: Sequence[Value]) -> list[int]:
        values = {reading: self._value(past, reading) for reading in set(readings)}
        return [values[reading] for reading in readings]

    def _value(self, past: Past, reading: Value) -> int:
        passing = (place for place, test in enumerate(self.tests) if past.passes(test, reading, 0))
        return next(passing, len(self.tests))

    def test(self, values: Sequence[int]) -> Test | None:
        """Return the test for some of the values, or None if that takes no test."""
        tests = [self.tests[value] for value in values]
        if len(tests) == len(self.tests) > 1:
            return None
        states = [state for test in tests if isinstance(test, StateTest) for state in test.states]
        return StateTest(self.source, tuple(states)) if states else tests[0]


def word_variable(source: str, readings: Iterable[Value]) -> Variable:
    """Return the variable of a source's most frequent words."""
    words = Counter(reading for reading in readings if isinstance(reading, str))
    common = sorted(word for word, _ in words.most_common(_MOST_WORDS))
    return Variable(source, tuple(StateTest(source, (word,)) for word in common))


type _Cells = Sequence[Hashable]


@dataclass(frozen=True, slots=True)
class _Pick:
    loss: float
    cost: float
    variable: Variable


class Discretiser:
    """Picks variables, and their thresholds, by how well they part the levels that won."""

    def __init__(self, past: Past, control: str, seen: Iterable[Seen]) -> None:
        self._past = past
        won = [one for one in seen if one.winner.get(control) is not None]
        levels = [past.among(control, past.levels[control], one.winner[control]) for one in won]
        places = {level: place for place, level in enumerate(dict.fromkeys(levels))}
        self._labels, self._label_count = [places[level] for level in levels], len(places)
        self._weights = [one.weight for one in won]
        setup = past.brief.setup
        sources = [*setup.context, *past.controls, *([SUN_HEIGHT] if setup.place else []), CLOCK]
        self._columns: dict[str, list[Value]] = {}
        self._words: dict[str, tuple[Variable, _Cells]] = {}
        # The thresholds to try, and how many of them each reading reaches. No reading is -1.
        self._numbers: dict[str, tuple[Sequence[float], list[int]]] = {}
        for source in dict.fromkeys(sources):
            past.brief.pause()
            column = [one.reading(past, source) for one in won]
            if source in past.controls:
                names = {
                    one: str(past.among(source, past.levels[source], one)) for one in {*column}
                }
                column = [names[one] for one in column]
            if source != control and len(set(column)) > 1:
                self._add(source, column)

    def _add(self, source: str, column: list[Value]) -> None:
        self._columns[source] = column
        numbers = sorted(one for one in column if isinstance(one, float | int))
        if 2 * len(numbers) < len(column) - column.count(None):
            variable = word_variable(source, column)
            self._words[source] = variable, self._values(variable)
        else:
            edges = _edges(source, numbers)
            bins = [
                bisect_right(edges, one) if isinstance(one, float | int) else -1 for one in column
            ]
            self._numbers[source] = edges, bins

    def choose(self, deadline: Deadline) -> list[Variable]:
        """Return the variables of context. Controls compete for a place, but are variables already."""
        chosen: list[_Pick] = []
        loss = self._loss([0] * len(self._labels))
        while len(chosen) < MAX_PARENTS and deadline.seconds_left > 0:
            best = self._best_beside(chosen)
            if best is None or (chosen and best.loss + best.cost >= loss):
                break
            # What came first was fitted blind to the rest: a clock can stand in for a sun.
            chosen.append(best)
            for _ in chosen[:-1]:
                rest = chosen[1:]
                chosen = [*rest, self._best_beside(rest) or chosen[0]]
            loss = chosen[-1].loss
        return [one.variable for one in chosen if one.variable.source not in self._past.controls]

    def _values(self, variable: Variable) -> _Cells:
        column = self._columns[variable.source]
        if variable.source in self._past.controls:
            return column
        return variable.values(self._past, column)

    def _best_beside(self, chosen: Sequence[_Pick]) -> _Pick | None:
        columns = [self._values(one.variable) for one in chosen]
        cells = list(zip(*columns, strict=True)) or [()] * len(self._labels)
        taken = {one.variable.source for one in chosen}
        picks = (self._pick(source, cells) for source in self._columns if source not in taken)
        return min(filter(None, picks), key=lambda one: one.loss + one.cost, default=None)

    def _pick(self, source: str, cells: _Cells) -> _Pick | None:
        self._past.brief.pause()
        total = sum(self._weights)
        if source in self._words:
            variable, values = self._words[source]
            return _Pick(self._loss(zip(cells, values, strict=True)), total * _WORD_COST, variable)
        cost = total * (_CLOCK_COST if source == CLOCK else _THRESHOLD_COST)
        best = min(self._cuts(source, cells), default=None)
        return best and _Pick(best[0], cost, _cut_variable(source, best[1], best[2]))

    def _loss(self, cells: Iterable[Hashable]) -> float:
        tallies: dict[Hashable, list[float]] = defaultdict(lambda: [0] * self._label_count)
        for cell, label, weight in zip(cells, self._labels, self._weights, strict=True):
            tallies[cell][label] += weight
        return self._impurity([weight for tally in tallies.values() for weight in tally])

    def _impurity(self, tally: Sequence[float]) -> float:
        """Return the Gini impurity of cells whose weights, level by level, lie end to end."""
        impurity = 0.0
        for start in range(0, len(tally), self._label_count):
            cell = tally[start : start + self._label_count]
            if (total := sum(cell)) > 1e-9:
                impurity += _CELL_COST + total - sumprod(cell, cell) / total
        return impurity

    def _cuts(self, source: str, cells: _Cells) -> Iterator[tuple[float, float, float]]:
        """Yield the loss and the ends of each window of the clock, or each threshold twice."""
        edges, bins = self._numbers[source]
        places = {
            cell: place * self._label_count for place, cell in enumerate(dict.fromkeys(cells))
        }
        tallies = [[0.0] * len(places) * self._label_count for _ in range(len(edges) + 2)]
        for bin_, cell, label, weight in zip(bins, cells, self._labels, self._weights, strict=True):
            tallies[bin_][places[cell] + label] += weight
        unread = tallies.pop()
        *below, total = accumulate(tallies, partial(_each, add))
        sums = dict(zip(edges, below, strict=True))
        insides = {(edge, edge): inside for edge, inside in sums.items()}
        if source == CLOCK:
            pairs = combinations(edges, 2)
            insides |= {(low, high): _each(sub, sums[high], sums[low]) for low, high in pairs}
        for ends, inside in insides.items():
            yield self._impurity([*inside, *_each(sub, total, inside), *unread]), *ends


def _each(
    operation: Callable[[float, float], float], first: list[float], second: list[float]
) -> list[float]:
    return list(map(operation, first, second, strict=True))


def _edges(source: str, numbers: Sequence[float]) -> Sequence[float]:
    """Return the thresholds worth trying on some sorted readings."""
    if source in (CLOCK, SUN_HEIGHT):
        return _CLOCK_EDGES if source == CLOCK else _SUN_EDGES
    distinct = list(dict.fromkeys(numbers))
    places = range(1, len(distinct), len(distinct) // _MOST_THRESHOLDS + 1)
    return sorted({rounded((distinct[place - 1] + distinct[place]) / 2) for place in places})


def _cut_variable(source: str, low: float, high: float) -> Variable:
    if source != CLOCK:
        return Variable(source, (StateTest(source, below=low), StateTest(source, above=low)))
    start, end = 0 if low == high else int(low), int(high)
    return Variable(source, (ClockTest(start, end), ClockTest(end, start or DAY)))
