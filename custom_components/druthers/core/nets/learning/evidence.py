"""The soft clauses about one variable, and a quick estimate of how well some parents meet them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..table import Grid, Table
from .data import Data
from .tables import Need, table_of

UNIT = 20
"""The cost of going against one comparison."""

RULE_COST = 3
"""Small enough for one comparison to make a rule, and enough to drop the rules none needs."""


@dataclass(frozen=True, slots=True)
class Estimate:
    """Rules, each a row with two values, and the weight of the clauses that they fail."""

    rules: list[tuple[int, int, int]]
    misfit: float

    @property
    def cost(self) -> float:
        return self.misfit + RULE_COST * len(self.rules)


class Evidence:
    """The claims about one variable, in columns, so that any parents can be tried quickly."""

    def __init__(self, data: Data, variable: int, votes: Sequence[float]) -> None:
        self._sizes = data.variables.sizes
        self._size = size = self._sizes[variable]
        self._claims = data.claims[variable]
        self._votes = [
            UNIT * c.example.weight * v for c, v in zip(self._claims, votes, strict=True)
        ]
        squares = sum(weighted * vote for weighted, vote in zip(self._votes, votes, strict=True))
        self.typical_vote = UNIT * squares / (sum(map(abs, self._votes)) or 1)
        self._pairs = [c.upper[variable] * size + c.lower[variable] for c in self._claims]
        self._support = sum(vote for vote in self._votes if vote > 0)
        self._columns: dict[int, tuple[list[int], list[int]]] = {}
        self.candidates = [
            other
            for other in range(len(self._sizes))
            if other != variable and len(set().union(*self._column(other))) > 1
        ]
        """The variables that could tell these claims apart."""

    def supports(self, grid: Grid) -> list[Need]:
        """List the rules that some claim speaks for."""
        return list(self._tally(grid, (max(vote, 0) for vote in self._votes)))

    def gains(self, grid: Grid) -> dict[Need, float]:
        """Sum the votes for and against each positive clause."""
        return self._tally(grid, self._votes)

    def estimate(self, grid: Grid) -> Estimate:
        """Choose rules by local search. Without transitivity each pair of values stands alone."""
        alone: dict[tuple[int, int, int], float] = defaultdict(lambda: -RULE_COST)
        shared = defaultdict(list)
        gains = self.gains(grid)
        for (first, second, x, y), gain in gains.items():
            alone[first, x, y] += gain
            if first != second:
                alone[second, x, y] += gain
                shared[first, x, y].append(((second, x, y), gain))
                shared[second, x, y].append(((first, x, y), gain))
        # From here on, `alone` is what a rule gains beyond the other rules that are chosen.
        chosen = {rule for rule, gain in alone.items() if gain > 0 and rule not in shared}
        total = sum(alone[rule] for rule in chosen)
        improving = True
        while improving:
            improving = False
            for rule in sorted(shared, key=lambda rule: -abs(alone[rule])):
                sign = -1 if rule in chosen else 1
                if sign * alone[rule] > 1e-6:
                    improving = True
                    chosen ^= {rule}
                    total += sign * alone[rule]
                    for other, gain in shared[rule]:
                        alone[other] -= sign * gain
        misfit = self._support - total - RULE_COST * len(chosen)
        return Estimate(sorted(chosen), max(misfit, 0))

    def table(self, grid: Grid) -> Table:
        return table_of(grid, self._size, self.estimate(grid).rules)

    def _column(self, other: int) -> tuple[list[int], list[int]]:
        if other not in self._columns:
            claims = self._claims
            self._columns[other] = (
                [c.upper[other] for c in claims],
                [c.lower[other] for c in claims],
            )
        return self._columns[other]

    def _tally(self, grid: Grid, votes: Iterable[float]) -> dict[Need, float]:
        # Each claim's need as one number, which is summed column by column.
        codes = self._pairs
        pairs = self._size**2
        for parent, stride in grid.axes:
            step, leap = stride * pairs, stride * pairs * grid.count
            upper, lower = self._column(parent)
            codes = [c + u * leap + v * step for c, u, v in zip(codes, upper, lower, strict=True)]
        sums: dict[int, float] = defaultdict(float)
        for code, vote in zip(codes, votes, strict=True):
            sums[code] += vote
        tally: dict[Need, float] = defaultdict(float)
        for code, total in sums.items():
            if total:
                rows, pair = divmod(code, pairs)
                first, second = sorted(divmod(rows, grid.count))
                tally[first, second, *divmod(pair, self._size)] += total
        return tally
