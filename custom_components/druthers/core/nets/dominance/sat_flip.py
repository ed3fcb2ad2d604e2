"""SAT-FLIP and its length search: Figs. 3 and 4 of "CP-nets with Indifference", corrected."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, permutations

from ..budget import Deadline
from ..sat import Solver
from ..shapes import at_most
from ..table import Net
from .query import Flip

MAX_CLAUSES = 10_000_000


def sat_flip(
    net: Net, start: Sequence[int], goal: Sequence[int], max_flips: int, deadline: Deadline
) -> list[Flip] | None:
    """Find a sequence of at most `max_flips` flips. The paper's `L` is `max_flips + 1`."""
    with Solver() as solver:
        formula = _Formula(net, max_flips, solver)
        for clauses in formula.clauses(start, goal):
            deadline.check()
            solver.add(clauses)
        return formula.flips(solver.model()) if solver.solve(deadline=deadline) else None


def find_flipping_sequence(
    net: Net, start: Sequence[int], goal: Sequence[int], max_flips: int, deadline: Deadline
) -> list[Flip] | None:
    """Find a shortest sequence of at most `max_flips` flips, by bisection on its length."""
    fewest = sum(x != y for x, y in zip(start, goal, strict=True))
    best = None
    while fewest <= max_flips:
        length = (fewest + max_flips) // 2
        flips = sat_flip(net, start, goal, length, deadline)
        if flips is None:
            fewest = length + 1
        else:
            best, max_flips = flips, len(flips) - 1
    return best


def _just_one(literals: Sequence[int]) -> list[Sequence[int]]:
    return [literals, *((-x, -y) for x, y in combinations(literals, 2))]


class _Formula:
    """The Booleans and clauses of Fig. 3. Comments give its line numbers."""

    def __init__(self, net: Net, steps: int, solver: Solver) -> None:
        self._net, self._steps = net, steps
        *self._offsets, self._width = accumulate(net.sizes, initial=0)
        count = sum(size * (size - 1) for size in net.sizes)
        rules = sum(len(t.rows) * len(t.rows[0]) ** 2 for t in net.tables)
        estimate = (steps + 1) * (count * (count // 2 + 2 * self._width) + rules)
        at_most(estimate, MAX_CLAUSES, "SAT-FLIP", "clauses")
        self._actions = [
            (i, j, k) for i, size in enumerate(net.sizes) for j, k in permutations(range(size), 2)
        ]
        self._states = [solver.fresh(self._width) for _ in range(steps + 1)]
        self._null = [solver.fresh(1 + count) for _ in range(steps)]

    def clauses(self, start: Sequence[int], goal: Sequence[int]) -> Iterator[list[Sequence[int]]]:
        """Yield the formula in batches."""
        z = self._z
        for t in range(self._steps + 1):
            for i, size in enumerate(self._net.sizes):
                yield _just_one([z(t, i, p) for p in range(size)])  # 3
        for t, null in enumerate(self._null):
            for action, (i, j, k) in enumerate(self._actions, null + 1):
                yield [(-action, z(t, i, j)), (-action, z(t + 1, i, k))]  # 9
                yield self._frame(t, action, i)  # 12 and 13
                table = self._net.tables[i]
                yield [  # 22
                    [-action, *(-z(t, *pair) for pair in table.grid.assignment(index))]
                    for index, row in enumerate(table.rows)
                    if not row[j] >> k & 1
                ]
            yield self._frame(t, null, None)  # 17 and 18
            yield _just_one(range(null, null + 1 + len(self._actions)))  # 20
        yield [(-self._null[t], self._null[t + 1]) for t in range(self._steps - 1)]  # 25
        yield [(z(0, i, p),) for i, p in enumerate(start)]  # 26
        yield [(z(self._steps, i, p),) for i, p in enumerate(goal)]

    def flips(self, model: Sequence[int]) -> list[Flip]:
        return [
            (i, k)
            for null in self._null
            for action, (i, _, k) in enumerate(self._actions, null + 1)
            if model[action] > 0
        ]

    def _z(self, t: int, variable: int, value: int) -> int:
        return self._states[t] + self._offsets[variable] + value

    def _frame(self, t: int, action: int, flipped: int | None) -> list[Sequence[int]]:
        clauses: list[Sequence[int]] = []
        for h, size in enumerate(self._net.sizes):
            if h != flipped:
                first = self._z(t, h, 0)
                for now in range(first, first + size):
                    then = now + self._width
                    clauses += (-action, -now, then), (-action, now, -then)
        return clauses
