"""Ranking the feasible outcomes of a possibilistic net, as MaxSAT on costs of -log(weight)."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import log2

from ..budget import Deadline
from ..encoding import Clause, Encoding
from ..maxsat import MaxSat, least_worst
from ..preorder import members
from ..sat import Solver
from ..table import Grid
from .degree import Weight
from .symbols import SymbolOrder

_SMALL_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31)
_HALVING = 1 << 44
"""The cost of a weight of ½. Whole numbers keep the search exact to about 13 digits."""


def cost_of(weight: Weight, order: SymbolOrder) -> int:
    """Turn a weight into a cost. A symbol gets the cost of one admissible number."""
    if isinstance(weight, str):
        return order.depth(weight) * _HALVING
    numerator, denominator = weight.as_integer_ratio()
    return 0 if numerator == denominator else max(1, _log(denominator) - _log(numerator))


@lru_cache(maxsize=4096)
def _log(number: int) -> int:
    """Round factor by factor, so that 0.2 × 0.3 costs just what 0.6 × 0.1 does."""
    total = 0
    for prime in _SMALL_PRIMES:
        while number % prime == 0:
            number //= prime
            total += round(log2(prime) * _HALVING)
    return total + round(log2(number) * _HALVING)


@dataclass(frozen=True, slots=True)
class CostTable:
    """For each assignment to the parents, the cost of each value."""

    grid: Grid
    rows: Sequence[Sequence[int]]


def ranked(
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    worst_first: bool,
    deadline: Deadline,
) -> Iterator[list[int]]:
    """Yield the feasible outcomes by total cost, or by their worst cost and then the total."""
    remaining = list(clauses)
    while True:
        with Solver() as solver:
            encoding, families = _encode(solver, tables, allowed, remaining, deadline)
            if worst_first:
                costs = {literal: cost for own in families for literal, cost in own.items()}
                ceiling = least_worst(solver, costs, deadline) or 0
                solver.add([literal] for literal, cost in costs.items() if cost > ceiling)
            maxsat = MaxSat(solver, deadline)
            for family in families:
                maxsat.want_family(family)
            if (model := maxsat.minimise_once()) is None:
                return
        outcome = encoding.outcome(model)
        yield outcome
        remaining.append([(variable, ~(1 << value)) for variable, value in enumerate(outcome)])


def _encode(
    solver: Solver,
    tables: Sequence[CostTable],
    allowed: Sequence[int],
    clauses: Sequence[Clause],
    deadline: Deadline,
) -> tuple[Encoding, list[dict[int, int]]]:
    """Give each variable a soft literal for each of its costs, which is false when it is paid."""
    encoding = Encoding(solver, [len(table.rows[0]) for table in tables])
    solver.add([literal] for literal in encoding.confine(allowed))
    encoding.require(clauses)
    values = [members(mask) for mask in allowed]
    is_not = [[encoding.is_not(v, x) for x in own] for v, own in enumerate(values)]
    families = []
    for variable, table in enumerate(tables):
        deadline.check()
        parents = table.grid.parents
        indices = table.grid.indices([allowed[parent] for parent in parents])
        elsewhere = product(*(is_not[parent] for parent in parents))
        own = list(zip(values[variable], is_not[variable], strict=True))
        paid = defaultdict[int, int](solver.fresh)
        solver.add(
            [
                (*condition, literal, paid[cost])
                for index, condition in zip(indices, elsewhere, strict=True)
                for value, literal in own
                if (cost := table.rows[index][value])
            ]
        )
        families.append({-literal: cost for cost, literal in paid.items()})
    return encoding, families
