"""Many-valued variables in a SAT solver."""

from collections.abc import Iterable, Sequence

from .preorder import members
from .sat import Solver

type Clause = Sequence[tuple[int, int]]
"""Pairs of a variable and a mask of values. It holds if any variable is inside its mask."""


class Encoding(dict[tuple[int, int], int]):
    """Maps a variable and a mask to a literal that, when true, keeps the one inside the other.

    There is one Boolean per value. Clauses only ever rule values out, so no at-most-one clauses are
    needed: where a model has several values of a variable, each of them will do.
    """

    def __init__(self, solver: Solver, sizes: Sequence[int]) -> None:
        self.solver = solver
        self._full = [(1 << size) - 1 for size in sizes]
        self._first = [solver.fresh(size) for size in sizes]
        solver.add(
            range(first, first + size) for first, size in zip(self._first, sizes, strict=True)
        )

    def __missing__(self, key: tuple[int, int]) -> int:
        variable, mask = key
        outside = members(self._full[variable] & ~mask)
        if len(outside) == 1:
            literal = self.is_not(variable, outside[0])
        else:
            literal = -self.solver.fresh()
            self.solver.add([(-literal, self.is_not(variable, value)) for value in outside])
        self[key] = literal
        return literal

    def is_not(self, variable: int, value: int) -> int:
        return -self._first[variable] - value

    def require(self, clauses: Iterable[Clause]) -> None:
        self.solver.add([[self[pair] for pair in clause] for clause in clauses])

    def confine(self, masks: Sequence[int]) -> list[int]:
        """Return the literals that keep every variable inside its mask."""
        full = self._full
        return [self[v, mask] for v, mask in enumerate(masks) if mask != full[v]]

    def outcome(self, model: Sequence[int]) -> list[int]:
        outcome = []
        for first in self._first:
            literal = first
            while model[literal] <= 0:
                literal += 1
            outcome.append(literal - first)
        return outcome
