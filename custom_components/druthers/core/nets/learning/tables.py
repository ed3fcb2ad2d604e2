"""The encoding that all the learners share: one Boolean for each rule `u: x ≿ y` of a table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import permutations

from ..budget import Deadline
from ..maxsat import MaxSat
from ..preorder import Row, close, members
from ..sat import Solver
from ..table import Grid, Table
from .data import Claim

type Need = tuple[int, int, int, int]
"""Two rows and two values: `x ≿ y` is to hold in one of the rows, or in neither."""


def need_of(claim: Claim, variable: int, grid: Grid) -> Need:
    """Find the rules that the paper's clauses for a claim speak of."""
    rows = grid.index(claim.upper), grid.index(claim.lower)
    return min(rows), max(rows), claim.upper[variable], claim.lower[variable]


class TableRules:
    """The rules that one table may have, with each row kept transitive (Fig. 2).

    A rule outside the closure of what some example `supports` is false in every minimal model, so
    it gets no Boolean.
    """

    def __init__(
        self, solver: Solver, grid: Grid, size: int, supports: Iterable[Need], deadline: Deadline
    ) -> None:
        self.grid = grid
        self.literals: dict[tuple[int, int, int], int] = {}
        self._size = size
        pairs = defaultdict(list)
        for first, second, x, y in supports:
            pairs[first].append((x, y))
            pairs[second].append((x, y))
        for index, own in pairs.items():
            self._add_row(solver, index, close(size, own), deadline)

    def _add_row(self, solver: Solver, index: int, widest: Row, deadline: Deadline) -> None:
        z = self.literals
        possible = [(x, y) for x, y in permutations(range(self._size), 2) if widest[x] >> y & 1]
        for x, y in possible:
            z[index, x, y] = solver.fresh()
        for x, y in possible:
            deadline.check()
            solver.add(
                (-z[index, x, y], -z[index, y, last], z[index, x, last])
                for last in members(widest[y] & ~(1 << x | 1 << y))
            )

    def either(self, need: Need) -> list[int]:
        """Return the paper's positive clause. Its negative one denies each of these literals."""
        first, second, x, y = need
        rules = dict.fromkeys([(first, x, y), (second, x, y)])
        return [self.literals[rule] for rule in rules if rule in self.literals]

    def weigh(self, maxsat: MaxSat, gains: Mapping[Need, float], rule_cost: int) -> None:
        """Make the clauses soft, and charge for each rule so that models are minimal."""
        solver = maxsat.solver
        for literal in self.literals.values():
            maxsat.want(-literal, rule_cost)
        for need, exact_gain in gains.items():
            literals, gain = self.either(need), round(exact_gain)
            if len(literals) > 1 and gain:
                met = solver.fresh()
                solver.add([[-met, *literals]] if gain > 0 else [(met, -z) for z in literals])
                literals = [met]
            if literals:
                maxsat.want(literals[0] if gain > 0 else -literals[0], abs(gain))

    def table(self, model: list[int]) -> Table:
        chosen = (rule for rule, literal in self.literals.items() if model[literal] > 0)
        return table_of(self.grid, self._size, chosen)


def table_of(grid: Grid, size: int, rules: Iterable[tuple[int, int, int]]) -> Table:
    """Close some rules, each a row with two values, into a table."""
    pairs = defaultdict(list)
    for index, x, y in rules:
        pairs[index].append((x, y))
    rows = [close(size, ())] * grid.count
    for index, own in pairs.items():
        rows[index] = close(size, own)
    return Table(grid, rows)
