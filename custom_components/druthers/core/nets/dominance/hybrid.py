"""The default dominance test: pruned search, searches on parts of the net, and SAT, in turn."""

from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress

from ..budget import Deadline
from ..errors import GaveUpError
from ..sat import Solver
from .query import Node, Query, Trail
from .search import DepthFirst
from .steps import ParallelSteps, clauses_per_step

_FIRST_NODES = 40
_MAX_STEPS = 32
_MAX_CLAUSES = 400_000


def first_proof(queries: Sequence[Query], deadline: Deadline) -> tuple[Query, Trail] | None:
    """Work on the queries in turn until one holds, or return None once all are refuted."""
    attempts = {query: _rounds(query, deadline) for query in queries}
    try:
        while attempts:
            for query, rounds in list(attempts.items()):
                try:
                    next(rounds)
                except StopIteration as end:
                    if end.value is not None:
                        return query, end.value
                    del attempts[query]
    finally:
        for rounds in attempts.values():
            rounds.close()
    return None


def _rounds(query: Query, deadline: Deadline) -> Generator[None, None, Trail | None]:
    """Decide one query, pausing after each round. Every round has twice the effort of the last."""
    root = query.root()
    if root is None:
        return None
    whole = DepthFirst(query, root)
    if whole.run(_FIRST_NODES, deadline) is not None:
        return whole.found
    cones = _Cones(query, root)
    size = clauses_per_step(query, root)
    nodes, steps = _FIRST_NODES, 2
    with ExitStack() as stack:
        encoding = None
        while True:
            yield
            if cones.refute(nodes, deadline):
                return None
            if whole.run(nodes, deadline) is not None:
                return whole.found
            nodes *= 2
            if steps <= _MAX_STEPS and size * steps <= min(_MAX_CLAUSES, 20 * nodes):
                if encoding is None:
                    solver = stack.enter_context(Solver())
                    encoding = ParallelSteps(query, root, solver, deadline)
                # Running out of conflicts only postpones these steps.
                with suppress(GaveUpError):
                    if trail := encoding.solve(steps, conflicts=nodes):
                        return trail
                    steps *= 2


class _Cones:
    """Refutes a query on the variables that cause dead ends, and their ancestors."""

    def __init__(self, query: Query, root: Node) -> None:
        self._query, self._root = query, root
        self._searches: dict[int, DepthFirst] = {}

    def refute(self, nodes: int, deadline: Deadline) -> bool:
        """Add the most troublesome variable each time that the part so far proves solvable."""
        bits = 0
        for slot, _ in self._query.dead_ends.most_common():
            bits |= slot.bits
            part = self._query.restrict(self._root, bits)
            if part.key == self._root.key:
                break
            if part.key not in self._searches:
                self._searches[part.key] = DepthFirst(self._query, part)
            solvable = self._searches[part.key].run(nodes, deadline)
            if not solvable:
                return solvable is False
        return False
