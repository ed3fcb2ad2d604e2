"""Ranking the feasible outcomes of a possibilistic net, as MaxSAT on costs of -log(weight)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import log2

from ..budget import Deadline
from ..constraints import Clause, Encoding
from ..maxsat import MaxSat, least_worst
from ..preorder import members
from ..sat import Solver
from ..table import Grid
from .degree import Weight
from .symbols import SymbolOrder

_HALVING = 1 << 44
"""The cost of a weight of ½. Whole numbers keep the search exact to about 13 digits."""


def cost_of(weight: Weight, order: SymbolOrder) -> int:
    """Turn a weight into a cost. A symbol gets the cost of one admissible number."""
    if isinstance(weight, str):
        return order.depth(weight) * _HALVING
    numerator, denominator = weight.as_integer_ratio()
    if numerator == denominator:
        return 0
    return max(1, round((log2(denominator) - log2(numerator)) * _HALVING))


@dataclass(frozen=True, slots=True)
class CostTable:
    """For each assignment to the parents, the cost of each value."""

    grid: Grid
    rows: Sequence[Sequence[int]]


def by_total(
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    deadline: Deadline,
    ceiling: int | None = None,
) -> Iterator[list[int]]:
    """Yield the feasible outcomes, least total cost first, with no one cost above `ceiling`."""
    with Solver() as solver:
        encoding, ladders = _encode(solver, tables, allowed, clauses, deadline)
        maxsat = MaxSat(solver, deadline)
        for ladder in ladders:
            for below, cost in pairwise([0, *ladder]):
                maxsat.want(-ladder[cost], cost - below)
                if ceiling is not None and cost > ceiling:
                    solver.add([[-ladder[cost]]])
        while maxsat.minimise():
            outcome = encoding.outcome()
            yield outcome
            deadline.check()
            encoding.require([_other_than(outcome)])


def by_worst(
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    deadline: Deadline,
) -> Iterator[list[int]]:
    """Yield the feasible outcomes, least worst cost first, and among those least total first."""
    remaining = list(clauses)
    while (ceiling := _lowest_ceiling(tables, allowed, remaining, deadline)) is not None:
        for outcome in by_total(tables, allowed, remaining.copy(), deadline, ceiling):
            yield outcome
            remaining.append(_other_than(outcome))


def _lowest_ceiling(
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    deadline: Deadline,
) -> int | None:
    with Solver() as solver:
        _, ladders = _encode(solver, tables, allowed, clauses, deadline)
        costs = {-rung: cost for ladder in ladders for cost, rung in ladder.items()}
        return least_worst(solver, costs, deadline)


def _other_than(outcome: Sequence[int]) -> Clause:
    return [(variable, ~(1 << value)) for variable, value in enumerate(outcome)]


def _encode(
    solver: Solver,
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    deadline: Deadline,
) -> tuple[Encoding, list[dict[int, int]]]:
    """Give each variable a ladder: for each of its costs, a literal for "at least so much"."""
    encoding = Encoding(solver, [len(table.rows[0]) for table in tables])
    solver.add([literal] for literal in encoding.confine(allowed))
    encoding.require(clauses)
    values = [members(mask) for mask in allowed]
    is_not = [[encoding.is_not(v, x) for x in own] for v, own in enumerate(values)]
    ladders = []
    for variable, table in enumerate(tables):
        deadline.check()
        parents = table.grid.parents
        indices = table.grid.indices([allowed[parent] for parent in parents])
        elsewhere = product(*(is_not[parent] for parent in parents))
        own = list(zip(values[variable], is_not[variable], strict=True))
        ladder = defaultdict[int, int](solver.fresh)
        solver.add(
            [
                (*condition, literal, ladder[cost])
                for index, condition in zip(indices, elsewhere, strict=True)
                for value, literal in own
                if (cost := table.rows[index][value])
            ]
        )
        ladders.append(dict(sorted(ladder.items())))
        solver.add((lower, -upper) for lower, upper in pairwise(ladders[-1].values()))
    return encoding, ladders
