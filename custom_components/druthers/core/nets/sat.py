"""The one module that touches PySAT.

It goes straight to PySAT's extension modules, whose version is pinned. Their Python wrappers are
slow to import, cost more than most solves, and swap the SIGINT handler around each search.
"""

from collections.abc import Iterable, Sequence
from typing import Self
from weakref import finalize

import pycard  # type: ignore[import-not-found]
import pysolvers  # type: ignore[import-not-found]

from .budget import Deadline
from .errors import GaveUpError

type Cnf = Iterable[Sequence[int]]

# Getting the interpreter lock back from a busy thread takes 5 ms, far longer than an easy solve.
# So a first try of about a millisecond keeps the lock, and only the slices after it let go.
_FIRST_PROPAGATIONS = 10_000
_SLICE_PROPAGATIONS = 200_000
_LEAVE_SIGINT = 0  # the extensions' flag for being off the main thread


class Solver:
    """An incremental SAT solver whose every search is bounded."""

    def __init__(self) -> None:
        self._handle = pysolvers.minisat22_new()
        self._free = finalize(self, pysolvers.minisat22_del, self._handle)
        self._free.atexit = False  # a daemon thread may still be searching then
        self.last = 0
        """The highest variable reserved so far."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle = None
        self._free()

    @property
    def conflicts(self) -> int:
        """How many there have been, in all searches."""
        return int(pysolvers.minisat22_acc_stats(self._open_handle())["conflicts"])

    def fresh(self, count: int = 1) -> int:
        """Reserve `count` consecutive variables and return the first."""
        self.last += count
        return self.last - count + 1

    def add(self, clauses: Cnf) -> None:
        add_clause, handle = pysolvers.minisat22_add_cl, self._open_handle()
        for clause in clauses:
            add_clause(handle, clause)

    def solve(
        self,
        assumptions: Sequence[int] = (),
        *,
        deadline: Deadline | None = None,
        conflicts: int | None = None,
    ) -> bool:
        """Say whether there is a model, or raise `GaveUpError` once either bound is passed."""
        verdict = self._search(assumptions, _FIRST_PROPAGATIONS, unlock=False)
        if verdict is not None:
            return verdict
        before = self.conflicts
        while verdict is None:
            if deadline is not None:
                deadline.check()
            if conflicts is not None and self.conflicts - before >= conflicts:
                raise GaveUpError
            verdict = self._search(assumptions, _SLICE_PROPAGATIONS, unlock=True)
        return verdict

    def refutes(self, assumptions: Sequence[int], propagations: int) -> bool:
        """Say whether a very short search shows that the assumptions cannot hold."""
        return self._search(assumptions, propagations, unlock=False) is False

    def model(self) -> list[int]:
        """After a yes: a list whose item `v` is positive if variable `v` is true."""
        model = [0, *(pysolvers.minisat22_model(self._open_handle()) or ())]
        return model + [0] * (self.last + 1 - len(model))

    def core(self) -> list[int]:
        """After a no: assumptions that cannot all hold."""
        return pysolvers.minisat22_core(self._open_handle()) or []

    def _search(self, assumptions: Sequence[int], propagations: int, unlock: bool) -> bool | None:
        handle = self._open_handle()
        pysolvers.minisat22_pbudget(handle, propagations)
        verdict: bool | None = pysolvers.minisat22_solve_lim(
            handle, assumptions, _LEAVE_SIGINT, int(unlock)
        )
        return verdict

    def _open_handle(self) -> object:
        # The extension module would crash the process on a freed solver.
        if self._handle is None:
            raise ValueError("The solver is closed")
        return self._handle


class Tally:
    """Counts true literals in unary, only as far as it is asked to."""

    def __init__(self, solver: Solver, literals: Sequence[int]) -> None:
        self.size = len(literals)
        self._solver = solver
        self._tree, *encoding = pycard.itot_new(list(literals), 1, solver.last, _LEAVE_SIGINT)
        finalize(self, pycard.itot_del, self._tree).atexit = False
        self._take(*encoding)

    def more_than(self, count: int) -> int:
        """For a `count` below `size`, return a literal that is true whenever more of them are."""
        if count >= len(self._outputs):
            self._take(*pycard.itot_inc(self._tree, count, self._solver.last, _LEAVE_SIGINT))
        return self._outputs[count]

    def _take(self, clauses: Cnf, outputs: list[int], last: int) -> None:
        self._outputs = outputs
        self._solver.fresh(last - self._solver.last)
        self._solver.add(clauses)
