"""Hard constraints on outcomes."""

from collections.abc import Iterable, Sequence
from typing import Self

from .budget import Deadline
from .preorder import members
from .sat import Solver

type Clause = Sequence[tuple[int, int]]
"""Pairs of a variable and a mask of values. It holds if any variable is inside its mask."""

CONFLICT_BUDGET = 2_000


class Constraints:
    """Finds outcomes that satisfy a fixed set of clauses.

    Each question starts from the last answer and mends it, so the solver is built and asked only
    when that fails. A solve raises `GaveUpError` at the `deadline`, or without one after a fixed
    number of conflicts.

    >>> with Constraints([2, 3], [[(0, 0b10), (1, 0b100)]]) as constraints:
    ...     constraints.satisfy([0b01, 0b111]), constraints.satisfy([0b01, 0b011])
    ([0, 2], None)
    """

    def __init__(
        self, sizes: Sequence[int], clauses: Iterable[Clause], deadline: Deadline | None = None
    ) -> None:
        self.deadline = deadline
        self._sizes = sizes
        self._clauses: list[Clause] = []
        self._clauses_on: list[list[Clause]] = [[] for _ in sizes]
        self._encoding: Encoding | None = None
        self._masks: list[int] = []
        self._model = [0] * len(sizes)
        for clause in clauses:
            self.add(clause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._encoding is not None:
            self._encoding.solver.close()
            self._encoding = None

    def add(self, clause: Clause) -> None:
        """Require one more clause, from the next `satisfy` on."""
        self._clauses.append(clause)
        for variable, _ in clause:
            self._clauses_on[variable].append(clause)
        if self._encoding is not None:
            self._encoding.require([clause])

    def satisfy(self, masks: Sequence[int]) -> list[int] | None:
        """Find one value per variable, inside `masks`, that meets every clause."""
        self._masks = [
            mask & (1 << size) - 1 for mask, size in zip(masks, self._sizes, strict=True)
        ]
        if not all(self._masks):
            return None
        guess = [
            value if mask >> value & 1 else members(mask)[0]
            for value, mask in zip(self._model, self._masks, strict=True)
        ]
        return list(self._model) if self._settle(guess, self._clauses) else None

    def narrow(self, variable: int, mask: int) -> bool:
        """After a `satisfy` that succeeded, confine one variable further, if a model remains.

        This is `satisfy` with one mask changed, at a cost that does not grow with the net.
        """
        before = self._masks[variable]
        mask &= before
        if not mask:
            return False
        self._masks[variable] = mask
        if mask >> self._model[variable] & 1:
            return True
        guess = self._model.copy()
        guess[variable] = members(mask)[0]
        if self._settle(guess, self._clauses_on[variable]):
            return True
        self._masks[variable] = before
        return False

    @property
    def model(self) -> list[int]:
        """The last outcome found."""
        return list(self._model)

    def _settle(self, guess: list[int], suspects: Sequence[Clause]) -> bool:
        """Turn a guess that can break only `suspects` into the model."""
        broken = _broken(suspects, guess)
        masks = self._masks
        if any(not any(masks[v] & mask for v, mask in clause) for clause in broken):
            return False
        if all(self._mend(clause, guess) for clause in broken):
            self._model = guess
            return True
        return self._solve()

    def _mend(self, clause: Clause, guess: list[int]) -> bool:
        """Satisfy a clause by changing one variable, without breaking another."""
        if not _broken([clause], guess):
            return True
        for variable, mask in clause:
            before = guess[variable]
            for value in members(mask & self._masks[variable]):
                guess[variable] = value
                if not _broken(self._clauses_on[variable], guess):
                    return True
            guess[variable] = before
        return False

    def _solve(self) -> bool:
        if self._encoding is None:
            self._encoding = Encoding(Solver(), self._sizes)
            self._encoding.require(self._clauses)
        encoding = self._encoding
        conflicts = CONFLICT_BUDGET if self.deadline is None else None
        assumptions = encoding.confine(self._masks)
        if not encoding.solver.solve(assumptions, deadline=self.deadline, conflicts=conflicts):
            return False
        self._model = encoding.outcome()
        return True


def _broken(clauses: Iterable[Clause], outcome: Sequence[int]) -> list[Clause]:
    broken = []
    for clause in clauses:
        for variable, mask in clause:
            if mask >> outcome[variable] & 1:
                break
        else:
            broken.append(clause)
    return broken


class Encoding:
    """Many-valued variables in a SAT solver, with one Boolean per value.

    Clauses only ever rule values out, so no at-most-one clauses are needed: where a model has
    several values of a variable, each of them will do.
    """

    def __init__(self, solver: Solver, sizes: Sequence[int]) -> None:
        self.solver = solver
        self._full = [(1 << size) - 1 for size in sizes]
        self._first = [solver.fresh(size) for size in sizes]
        self._inside: dict[tuple[int, int], int] = {}
        solver.add(
            range(first, first + size) for first, size in zip(self._first, sizes, strict=True)
        )

    def is_not(self, variable: int, value: int) -> int:
        return -self._first[variable] - value

    def inside(self, variable: int, mask: int) -> int:
        """Return a literal that, when true, keeps a variable inside a mask."""
        literal = self._inside.get((variable, mask))
        if literal is None:
            first = self._first[variable]
            outside = members(self._full[variable] & ~mask)
            if len(outside) == 1:
                literal = -first - outside[0]
            else:
                literal = -self.solver.fresh()
                self.solver.add([(-literal, -first - value) for value in outside])
            self._inside[variable, mask] = literal
        return literal

    def require(self, clauses: Iterable[Clause]) -> None:
        inside = self.inside
        self.solver.add([[inside(v, mask) for v, mask in clause] for clause in clauses])

    def confine(self, masks: Sequence[int]) -> list[int]:
        """Return the literals that keep every variable inside its mask."""
        full, inside = self._full, self.inside
        return [inside(v, mask) for v, mask in enumerate(masks) if mask != full[v]]

    def outcome(self) -> list[int]:
        """Read the outcome off the solver's model."""
        model = self.solver.model()
        outcome = []
        for first in self._first:
            literal = first
            while model[literal] <= 0:
                literal += 1
            outcome.append(literal - first)
        return outcome
