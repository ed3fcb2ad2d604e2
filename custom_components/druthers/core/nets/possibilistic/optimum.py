"""Ranking the feasible outcomes of a possibilistic net, as MaxSAT on costs of -log(weight)."""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from math import inf, log2

from ..budget import Deadline
from ..encoding import Clause, Encoding
from ..errors import GaveUpError
from ..maxsat import MaxSat, least_worst
from ..preorder import members
from ..sat import Solver
from ..table import Grid
from .degree import Weight
from .shifting import Factor, shifted
from .symbols import SymbolOrder

type Family = dict[int, int]
"""The soft literals of one factor, with their costs."""

# Most problems are solved within this. The rest repay a fresh start from shifted costs.
_EASY_CONFLICTS = 1_000
# Old cores speed up the next few outcomes, and then begin to slow them down.
_OUTCOMES_PER_SOLVER = 6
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
    *,
    only_first: bool = False,
) -> Generator[list[int]]:
    """Yield the feasible outcomes by total cost, or by their worst cost and then the total.

    With `only_first` there is at most one, which is quicker to find.
    """
    ranking = _Ranking(tables, allowed, clauses, worst_first, deadline)
    try:
        yield from ranking.hastily(only_first)
    except GaveUpError:
        deadline.check()
        yield from islice(ranking.after_shifting(), 1 if only_first else None)


class _Ranking:
    """Two ways to list the outcomes. Each carries on from those already listed."""

    def __init__(
        self,
        tables: Sequence[CostTable],
        allowed: Sequence[int],
        clauses: Sequence[Clause],
        worst_first: bool,
        deadline: Deadline,
    ) -> None:
        self._sizes = [len(table.rows[0]) for table in tables]
        self._allowed = allowed
        self._domains = [members(mask) for mask in allowed]
        self._clauses = list(clauses)
        self._worst_first = worst_first
        self._deadline = deadline
        self._factors = [self._factor(variable, table) for variable, table in enumerate(tables)]

    def hastily(self, only_first: bool) -> Iterator[list[int]]:
        """Keep the cores from one outcome to the next. Raises `GaveUpError` at a hard one."""
        while True:
            with Solver() as solver:
                encoding, families = self._encode(solver, self._factors, self._clauses)
                if self._worst_first and self._lower_ceiling(solver, families) is None:
                    return
                maxsat = self._maxsat(solver, families, hasty=True)
                minimise = maxsat.minimise_once if only_first else maxsat.minimise
                for _ in range(_OUTCOMES_PER_SOLVER):
                    if (model := minimise()) is None:
                        break
                    yield (outcome := encoding.outcome(model))
                    if only_first:
                        return
                    encoding.require([self._exclude(outcome)])
            if model is None and not self._worst_first:
                return

    def after_shifting(self) -> Iterator[list[int]]:
        """Start afresh for each outcome, which lets the search rule out all the worse ones."""
        while (factors := self._under_ceiling()) is not None:
            problem = shifted(factors, self._domains, self._clauses, self._deadline)
            with Solver() as solver:
                encoding, families = self._encode(solver, *problem)
                if (model := self._maxsat(solver, families).minimise_once()) is None:
                    return
            yield (outcome := encoding.outcome(model))
            self._exclude(outcome)

    def _factor(self, variable: int, table: CostTable) -> Factor:
        self._deadline.check()
        parents, values = table.grid.parents, self._domains[variable]
        indices = table.grid.indices([self._allowed[parent] for parent in parents])
        return Factor((*parents, variable), [table.rows[i][x] for i in indices for x in values])

    def _exclude(self, outcome: Sequence[int]) -> Clause:
        self._clauses.append([(variable, ~(1 << value)) for variable, value in enumerate(outcome)])
        return self._clauses[-1]

    def _lower_ceiling(self, solver: Solver, families: Sequence[Family]) -> int | None:
        """Find the least worst cost, if there is an outcome, and forbid every cost above it."""
        costs = {literal: cost for family in families for literal, cost in family.items()}
        if (ceiling := least_worst(solver, costs, self._deadline)) is not None:
            solver.add([literal] for literal, cost in costs.items() if cost > ceiling)
        return ceiling

    def _under_ceiling(self) -> list[Factor] | None:
        """Settle the worst cost first, since shifting keeps only the total."""
        if not self._worst_first:
            return self._factors
        with Solver() as solver:
            _, families = self._encode(solver, self._factors, self._clauses)
            if (ceiling := self._lower_ceiling(solver, families)) is None:
                return None
        return [
            Factor(scope, [cost if cost <= ceiling else inf for cost in costs])
            for scope, costs in self._factors
        ]

    def _maxsat(self, solver: Solver, families: Sequence[Family], hasty: bool = False) -> MaxSat:
        max_conflicts = solver.conflicts + _EASY_CONFLICTS if hasty else None
        maxsat = MaxSat(solver, self._deadline, max_conflicts=max_conflicts, hasty=hasty)
        for family in families:
            maxsat.want_family(family)
        return maxsat

    def _encode(
        self, solver: Solver, factors: Sequence[Factor], clauses: Sequence[Clause]
    ) -> tuple[Encoding, list[Family]]:
        """Give each factor a soft literal for each of its costs, which is false when it is paid."""
        encoding = Encoding(solver, self._sizes)
        never = solver.fresh()
        solver.add([literal] for literal in (-never, *encoding.confine(self._allowed)))
        encoding.require(clauses)
        is_not = [[encoding.is_not(v, x) for x in own] for v, own in enumerate(self._domains)]
        families = []
        for scope, costs in factors:
            self._deadline.check()
            paid = defaultdict[float, int](solver.fresh, {inf: never})
            entries = zip(product(*map(is_not.__getitem__, scope)), costs, strict=True)
            solver.add([(*elsewhere, paid[cost]) for elsewhere, cost in entries if cost])
            del paid[inf]
            families.append({-literal: int(cost) for cost, literal in paid.items()})
        return encoding, families
