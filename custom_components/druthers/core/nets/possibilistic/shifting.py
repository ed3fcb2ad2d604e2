"""Soft arc consistency: moving costs between tables without changing how outcomes rank.

What every outcome must pay comes off before MaxSAT starts, which leaves fewer and smaller cores.
The moves are those of existential arc consistency.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import inf, prod
from operator import add
from typing import NamedTuple

from ..budget import Deadline
from ..encoding import Clause

_MAX_CLAUSE_ENTRIES = 128
# Tables that share two variables can pass a cost back and forth for ever.
_MAX_SWEEPS = 4


class Factor(NamedTuple):
    """A cost for each assignment to some variables, the last of which counts fastest.

    Only the values in a variable's domain have entries. A cost is a whole number, or `inf` for an
    assignment that is ruled out.
    """

    scope: Sequence[int]
    costs: Sequence[float]


def shifted(
    factors: Sequence[Factor],
    domains: Sequence[Sequence[int]],
    clauses: Sequence[Clause],
    deadline: Deadline,
) -> tuple[list[Factor], list[Clause]]:
    """Return factors and clauses that allow the same outcomes, each cheaper by the same amount.

    >>> shifted([Factor([0, 1], [5, 7, 6, 8])], [[0, 1], [0, 1]], [], Deadline(9))[0]
    [Factor(scope=[0], costs=[0, 1]), Factor(scope=[1], costs=[0, 2])]
    """
    network = _Network(domains)
    for factor in factors:
        deadline.check()
        network.include(factor)
    wide = []
    for clause in clauses:
        deadline.check()
        masks = dict(clause)
        if len(masks) < len(clause) or prod(len(domains[v]) for v in masks) > _MAX_CLAUSE_ENTRIES:
            wide.append(clause)
            continue
        holds = [[mask >> value & 1 for value in domains[v]] for v, mask in clause]
        if not any(map(all, holds)):
            network.include(Factor(list(masks), [0 if 1 in x else inf for x in product(*holds)]))
    for _ in range(_MAX_SWEEPS):
        if not network.sweep(deadline):
            break
    return network.factors(), wide


class _Axis(NamedTuple):
    """Where the values of one variable lie among the entries of a table."""

    stride: int
    value_at: list[int]
    entries_of: list[list[int]]


@lru_cache(maxsize=512)
def _axes(sizes: tuple[int, ...]) -> list[_Axis]:
    axes = []
    entries = range(prod(sizes))
    for place, size in enumerate(sizes):
        stride = prod(sizes[place + 1 :])
        axis = _Axis(stride, [e // stride % size for e in entries], [[] for _ in range(size)])
        for entry, value in enumerate(axis.value_at):
            axis.entries_of[value].append(entry)
        axes.append(axis)
    return axes


class _Table:
    """A factor whose costs change."""

    def __init__(self, axes: dict[int, _Axis], costs: Sequence[float]) -> None:
        self.axes = axes
        self.costs = costs

    def plus(self, variable: int, amounts: Sequence[float]) -> _Table:
        """Add to each entry the amount for its value of a variable."""
        spread = map(amounts.__getitem__, self.axes[variable].value_at)
        return _Table(self.axes, list(map(add, self.costs, spread, strict=True)))

    def least(self, variable: int) -> list[float]:
        """List the least cost of each value of a variable."""
        cost_at = self.costs.__getitem__
        return [min(map(cost_at, entries)) for entries in self.axes[variable].entries_of]


class _Network:
    """Tables, and a cost for each single value. Every variable has a value that is free."""

    def __init__(self, domains: Sequence[Sequence[int]]) -> None:
        self._unary: list[list[float]] = [[0] * len(domain) for domain in domains]
        self._free = [list(range(len(domain))) for domain in domains]
        self._tables: list[_Table] = []
        self._tables_on: list[list[_Table]] = [[] for _ in domains]

    def include(self, factor: Factor) -> None:
        scope = [v for v in factor.scope if len(self._unary[v]) > 1]
        axes = _axes(tuple(len(self._unary[v]) for v in scope))
        table = _Table(dict(zip(scope, axes, strict=True)), factor.costs)
        self._tables.append(table)
        for variable in scope:
            self._project(table, variable)
            self._tables_on[variable].append(table)

    def factors(self) -> list[Factor]:
        tables = [Factor(list(table.axes), table.costs) for table in self._tables]
        singles = [Factor([v], costs) for v, costs in enumerate(self._unary)]
        return [factor for factor in (*tables, *singles) if any(factor.costs)]

    def sweep(self, deadline: Deadline) -> bool:
        """Gather costs on each variable that must pay something, and say if there was one."""
        gained = False
        for variable in reversed(range(len(self._unary))):
            deadline.check()
            tables = self._tables_on[variable]
            if not any(
                all(self._supports(table, variable, value) for table in tables)
                for value in self._free[variable]
            ):
                self._gather(variable)
                gained = True
        return gained

    def _supports(self, table: _Table, variable: int, value: int) -> bool:
        """Say whether a value has a free entry in which the other values are free too."""
        entries = [value * table.axes[variable].stride]
        for other, axis in table.axes.items():
            if other != variable:
                entries = [e + x * axis.stride for e in entries for x in self._free[other]]
        return not all(map(table.costs.__getitem__, entries))

    def _gather(self, variable: int) -> None:
        """Move the neighbours' costs through the tables on to a variable, and the rest back."""
        values = range(len(self._unary[variable]))
        for table in self._tables_on[variable]:
            if all(self._supports(table, variable, value) for value in values):
                continue
            others = [other for other in table.axes if other != variable]
            for other in others:
                table.costs = table.plus(other, self._unary[other]).costs
                self._set(other, [cost if cost == inf else 0 for cost in self._unary[other]])
            for target in (variable, *others):
                self._project(table, target)

    def _project(self, table: _Table, variable: int) -> None:
        """Move to each value of a variable what all its entries in a table cost."""
        if any(least := table.least(variable)):
            table.costs = table.plus(variable, [0 if x == inf else -x for x in least]).costs
            self._set(variable, list(map(add, self._unary[variable], least, strict=True)))

    def _set(self, variable: int, costs: list[float]) -> None:
        if 0 < (unavoidable := min(costs)) < inf:
            costs = [cost - unavoidable for cost in costs]
        self._unary[variable] = costs
        self._free[variable] = [value for value, cost in enumerate(costs) if not cost]
