"""Runs the noise-tolerant learner on a room's comparisons, and reads its net as preferences."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from ...nets.learning.data import Comparison
from ...nets.learning.learners import learn_tolerant
from ...nets.preorder import Row, members, tie_classes
from ...nets.table import Table
from ...room import Level, Preference
from ...room.conditions import Test, Value
from .facts import level_test
from .past import Past
from .seen import Seen
from .variables import Variable

type _Order = tuple[tuple[int, ...], ...]
type _Cube = tuple[tuple[int, ...], ...]
"""For each parent, the values that a rule covers."""


def _order(row: Row) -> _Order:
    """Sort a row's values into tiers. One that nothing was said of is in none."""
    ranked = [
        tied for tied in tie_classes(row) if any(one & tied and one.bit_count() > 1 for one in row)
    ]
    left, tiers = sum(ranked), []
    while left:
        beaten = 0
        for tied in ranked:
            beaten |= row[members(tied)[0]] & ~tied if tied & left else 0
        tiers.append(members(left & ~beaten))
        left &= beaten
    return tuple(tiers)


def _cubes(
    orders: Mapping[tuple[int, ...], _Order], sizes: Sequence[int]
) -> Iterator[tuple[_Cube, _Order]]:
    """Cover the rows with few rules, each of which has the same best tier throughout."""
    covered: set[tuple[int, ...]] = set()

    def around(row: tuple[int, ...], first_axis: int) -> _Cube:
        cube: list[tuple[int, ...]] = [(value,) for value in row]
        axes = [*range(first_axis, len(row)), *range(first_axis)]
        # First over rows that agree. Then a test goes if no row speaks for keeping it.
        for axis, value in ((one, own) for one in axes for own in range(sizes[one])):
            beside = product(*cube[:axis], (value,), *cube[axis + 1 :])
            if all(other in orders and orders[other][0] == orders[row][0] for other in beside):
                cube[axis] = tuple(sorted({*cube[axis], value}))
        for axis in axes:
            wider = [*cube[:axis], tuple(range(sizes[axis])), *cube[axis + 1 :]]
            if all(
                orders.get(other, orders[row])[0] == orders[row][0] for other in product(*wider)
            ):
                cube = wider
        return tuple(cube)

    def news(cube: _Cube) -> set[tuple[int, ...]]:
        return (orders.keys() & product(*cube)) - covered

    cubes = list(
        dict.fromkeys(around(row, axis) for row in orders for axis in range(len(row) or 1))
    )
    while rows := news(cube := max(cubes, key=lambda one: len(news(one)), default=((),))):
        covered |= rows
        order, *others = {orders[row] for row in orders.keys() & product(*cube)}
        yield cube, order[:1] if others else order


class RoomNet:
    """A net over some controls, with `levels` as their values, and some variables of context."""

    def __init__(
        self, past: Past, levels: Mapping[str, list[Level]], context: Sequence[Variable] = ()
    ) -> None:
        self._past = past
        self._levels = {control: own for control, own in levels.items() if own}
        self._context = {f"{one.source} {place}": one for place, one in enumerate(context)}
        self._sizes = {control: len(own) for control, own in self._levels.items()}
        self._sizes |= {name: len(one.tests) for name, one in self._context.items()}

    def learn(self, seen: Sequence[Seen], max_parents: int, timeout: float) -> list[Preference]:
        """Return the preferences of the net that goes against the least weight of comparisons."""
        comparisons = [one for one in self._comparisons(seen) if one.a != one.b]
        if not comparisons:
            return []
        learned = learn_tolerant(
            # Each variable has one more value, for no reading.
            {name: list(range(size + 1)) for name, size in self._sizes.items()},
            comparisons,
            context=self._context,
            max_parents=max_parents,
            timeout=timeout,
        )
        tables = dict(zip(learned.variables.names, learned.net.tables, strict=True))
        return [
            preference
            for control in self._levels
            for preference in self._read(control, tables[control], learned.parents[control])
        ]

    def _place(self, control: str, level: Value) -> int:
        levels = self._levels[control]
        near = self._past.among(control, levels, level)
        return len(levels) if near is None else levels.index(near)

    def _column(self, name: str, seen: Sequence[Seen]) -> list[int]:
        """Return a variable's value at each comparison."""
        past, variable = self._past, self._context.get(name)
        past.brief.pause()
        readings = [one.reading(past, variable.source if variable else name) for one in seen]
        if variable:
            return variable.values(past, readings)
        places = {level: self._place(name, level) for level in set(readings)}
        return [places[level] for level in readings]

    def _comparisons(self, seen: Sequence[Seen]) -> Iterator[Comparison]:
        columns = [self._column(name, seen) for name in self._sizes]
        for one, *values in zip(seen, *columns, strict=True):
            self._past.brief.pause()
            a = dict(zip(self._sizes, values, strict=True))
            b = dict(a)
            for control in self._levels.keys() & one.a.keys():
                ends = self._place(control, one.a[control]), self._place(control, one.b[control])
                if self._sizes[control] not in ends:
                    a[control], b[control] = ends
            yield Comparison(a, b, one.relation, one.weight)

    def _read(self, control: str, table: Table, parents: Sequence[str]) -> Iterator[Preference]:
        sizes = [self._sizes[parent] for parent in parents]
        orders = {}
        for index, row in enumerate(table.rows):
            values = tuple(value for _, value in table.grid.assignment(index))
            if all(map(int.__lt__, values, sizes, strict=True)) and (order := _order(row)):
                orders[values] = order
        levels = self._levels[control]
        for cube, order in _cubes(orders, sizes):
            tests = map(self._test, parents, cube, strict=True)
            tiers = tuple(tuple(levels[place] for place in tier) for tier in order)
            yield Preference(control, tuple(filter(None, tests)), tiers)

    def _test(self, parent: str, values: Sequence[int]) -> Test | None:
        if parent in self._context:
            return self._context[parent].test(values)
        control, levels = self._past.controls[parent], self._levels[parent]
        others = [level for place, level in enumerate(levels) if place not in values]
        if len(others) == 1 < len(values) and isinstance(others[0], str):
            return replace(level_test(control, others), negated=True)
        return level_test(control, [levels[place] for place in values]) if others else None
