"""Conditional preference tables, and the net of numbers that the algorithms work on."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Self

from .graph import parents_first
from .preorder import Row, close, members


class Grid:
    """Numbers the assignments to a variable's parents. The last parent counts fastest."""

    __slots__ = ("axes", "count", "parents", "sizes")

    def __init__(self, parents: Iterable[int], sizes: Sequence[int]) -> None:
        self.parents = tuple(parents)
        self.sizes = tuple(sizes[parent] for parent in self.parents)
        self.count = 1
        axes = []
        for parent in reversed(self.parents):
            axes.append((parent, self.count))
            self.count *= sizes[parent]
        self.axes = tuple(reversed(axes))
        """Each parent with its stride."""

    def index(self, outcome: Sequence[int]) -> int:
        index = 0
        for parent, stride in self.axes:
            index += outcome[parent] * stride
        return index

    def indices(self, masks: Iterable[int]) -> list[int]:
        """List the rows in which each parent is inside its mask. There is one mask a parent."""
        indices = [0]
        for (_, stride), mask in zip(self.axes, masks, strict=True):
            indices = [index + value * stride for index in indices for value in members(mask)]
        return indices

    def assignment(self, index: int) -> list[tuple[int, int]]:
        """List each parent with its value in one row."""
        return [
            (parent, index // stride % size)
            for (parent, stride), size in zip(self.axes, self.sizes, strict=True)
        ]


class Table:
    """One row for each assignment to the parents."""

    def __init__(self, grid: Grid, rows: Sequence[Row]) -> None:
        self.grid = grid
        self.rows = rows

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(Grid((), ()), [close(size, ())])

    def row(self, outcome: Sequence[int]) -> Row:
        return self.rows[self.grid.index(outcome)]

    def merged(self, box: Sequence[int] | dict[int, int]) -> Row:
        """Close the union of the rows in which each parent `p` is inside the mask `box[p]`."""
        index = 0
        for parent, stride in self.grid.axes:
            mask = box[parent]
            if mask & mask - 1:
                break
            index += (mask.bit_length() - 1) * stride
        else:
            return self.rows[index]
        indices = self.grid.indices([box[parent] for parent in self.grid.parents])
        return _merge(frozenset(map(self.rows.__getitem__, indices)))


@lru_cache(maxsize=4096)
def _merge(rows: frozenset[Row]) -> Row:
    size = len(next(iter(rows)))
    pairs = {(x, y) for row in rows for x in range(size) for y in members(row[x])}
    return close(size, pairs)


class Net:
    """An acyclic CP-net whose variables and values are numbers."""

    def __init__(self, tables: Sequence[Table], order: Sequence[int] | None = None) -> None:
        self.tables = tables
        self.sizes = [len(table.rows[0]) for table in tables]
        self.order = order or parents_first({v: t.grid.parents for v, t in enumerate(tables)})

    @cached_property
    def children(self) -> list[list[int]]:
        children: list[list[int]] = [[] for _ in self.tables]
        for child, table in enumerate(self.tables):
            for parent in table.grid.parents:
                children[parent].append(child)
        return children

    def clamp(self, variables: Iterable[int]) -> Net:
        """Return the net in which these variables never flip."""
        tables = list(self.tables)
        for variable in variables:
            tables[variable] = Table.empty(self.sizes[variable])
        return Net(tables, self.order)

    def box(self, outcome: Sequence[int]) -> list[int]:
        """Find the masks whose product is the set of outcomes indifferent to this one."""
        box = [0] * len(outcome)
        for variable in self.order:
            row = self.tables[variable].merged(box)
            below = row[outcome[variable]]
            box[variable] = sum(1 << value for value in members(below) if row[value] == below)
        return box

    def indifferent(self, a: Sequence[int], b: Sequence[int]) -> bool:
        """Say, with no search, whether flips lead from each outcome to the other."""
        return all(mask >> value & 1 for mask, value in zip(self.box(a), b, strict=True))
