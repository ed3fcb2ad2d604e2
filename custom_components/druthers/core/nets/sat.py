"""The one module that touches PySAT."""

from collections.abc import Iterable, Sequence
from typing import Self

from pysat.card import ITotalizer
from pysat.solvers import Minisat22, pysolvers

from .budget import Deadline
from .errors import GaveUpError

type Cnf = Iterable[Sequence[int]]

# Getting the interpreter lock back from a busy thread takes 5 ms, far longer than an easy solve.
# So a first try of about a millisecond keeps the lock, and only the slices after it let go.
_FIRST_PROPAGATIONS = 10_000
_SLICE_PROPAGATIONS = 200_000


class Solver:
    """An incremental SAT solver whose every search is bounded.

    The calls that are made thousands of times go straight to PySAT's extension module: its Python
    wrappers cost more than the solving, and swap the SIGINT handler around each search.
    """

    def __init__(self) -> None:
        self._minisat = Minisat22()
        self._handle = self._minisat.minisat
        self._variables = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._handle = None
        self._minisat.delete()

    @property
    def conflicts(self) -> int:
        """How many there have been, in all searches."""
        return int(self._minisat.accum_stats()["conflicts"])

    def fresh(self, count: int = 1) -> int:
        """Reserve `count` consecutive variables and return the first."""
        self._variables += count
        return self._variables - count + 1

    def reserve_up_to(self, variable: int) -> None:
        self._variables = max(self._variables, variable)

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
        return model + [0] * (self._variables + 1 - len(model))

    def core(self) -> list[int]:
        """After a no: assumptions that cannot all hold."""
        return pysolvers.minisat22_core(self._open_handle()) or []

    def _search(self, assumptions: Sequence[int], propagations: int, unlock: bool) -> bool | None:
        handle = self._open_handle()
        pysolvers.minisat22_pbudget(handle, propagations)
        verdict: bool | None = pysolvers.minisat22_solve_lim(handle, assumptions, 0, int(unlock))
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
        self._tree = ITotalizer(list(literals), ubound=1, top_id=solver.fresh(0) - 1)
        self._take(self._tree.cnf.clauses)

    def more_than(self, count: int) -> int:
        """Return a literal that is true whenever more than `count` of them are."""
        tree = self._tree
        if count >= len(tree.rhs):
            known = len(tree.cnf.clauses)
            tree.increase(ubound=count, top_id=self._solver.fresh(0) - 1)
            self._take(tree.cnf.clauses[known:])
        return int(tree.rhs[count])

    def _take(self, clauses: Cnf) -> None:
        self._solver.reserve_up_to(self._tree.top_id)
        self._solver.add(clauses)
