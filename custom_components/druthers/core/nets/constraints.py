"""Hard constraints on outcomes."""

from collections.abc import Iterable, Sequence
from typing import Self

from .budget import Deadline
from .encoding import Clause, Encoding
from .preorder import members
from .sat import Solver

_CONFLICT_BUDGET = 2_000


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
        self._clauses = list(clauses)
        self._clauses_on: list[list[Clause]] = [[] for _ in sizes]
        self._encoding: Encoding | None = None
        self._masks: list[int] = []
        self._model = [0] * len(sizes)
        for clause in self._clauses:
            for variable, _ in clause:
                self._clauses_on[variable].append(clause)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._encoding is not None:
            self._encoding.solver.close()
            self._encoding = None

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
        for clause in broken:
            for variable, mask in clause:
                if masks[variable] & mask:
                    break
            else:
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
        conflicts = _CONFLICT_BUDGET if self.deadline is None else None
        assumptions = encoding.confine(self._masks)
        if not encoding.solver.solve(assumptions, deadline=self.deadline, conflicts=conflicts):
            return False
        self._model = encoding.outcome(encoding.solver.model())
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
