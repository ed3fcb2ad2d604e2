"""The default dominance test: pruned search from both ends, on parts of the net, and SAT."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..budget import Deadline
from ..errors import GaveUpError
from ..sat import Solver
from .query import Flip, Node, Query, Trail
from .search import DepthFirst
from .sequences import reverse, shorten
from .steps import ParallelSteps, clauses_per_step

_FIRST_NODES = 40
_CLAUSES_PER_NODE = 20
_MAX_STEPS = 32
_MAX_CLAUSES = 400_000


class Proof(NamedTuple):
    """A query that holds. Its trail may be that of the same question asked `backward`."""

    query: Query
    trail: Trail
    backward: Query | None = None

    def flips(self, deadline: Deadline) -> list[Flip]:
        """Work out the flips from the query's start to its goal, and shorten them."""
        query = self.query
        if self.backward is None:
            flips = query.flips(self.trail)
        else:
            flips = reverse(query.goal, self.backward.flips(self.trail))
        return shorten(query.packed.net, query.start, flips, deadline)


def first_proof(queries: Sequence[Query], deadline: Deadline) -> Proof | None:
    """Work on the queries in turn until one holds, or return None once all are refuted."""
    attempts = []
    for query in queries:
        if (root := query.root()) is None:
            continue
        if not root.remaining:
            return Proof(query, root.trail)
        attempts.append(_rounds(query, root, deadline))
    try:
        while attempts:
            for rounds in attempts.copy():
                try:
                    next(rounds)
                except StopIteration as end:
                    if isinstance(end.value, Proof):
                        return end.value
                    attempts.remove(rounds)
    finally:
        for rounds in attempts:
            rounds.close()
    return None


def _rounds(query: Query, root: Node, deadline: Deadline) -> Generator[None, None, Proof | None]:
    """Decide one query, pausing after each round. Every round has twice the effort of the last."""
    forward = _Searches(query, root)
    if forward.whole.run(_FIRST_NODES, deadline) is not None:
        return forward.proof_of(query)
    yield
    # A question that is hard from one end is often easy from the other.
    mirrored = Query(query.packed.mirror, query.goal, query.start)
    if (mirrored_root := mirrored.root()) is None:
        return None
    backward = _Searches(mirrored, mirrored_root)
    size = clauses_per_step(root)
    nodes, steps = _FIRST_NODES, 2
    with Solver() as solver:
        encoding = None
        while True:
            for searches in backward, forward:
                if searches.decide(nodes, deadline):
                    return searches.proof_of(query)
            nodes *= 2
            if steps <= _MAX_STEPS and size * steps <= min(_MAX_CLAUSES, _CLAUSES_PER_NODE * nodes):
                encoding = encoding or ParallelSteps(query, root, solver, deadline)
                # Running out of conflicts only postpones these steps.
                with suppress(GaveUpError):
                    if trail := encoding.solve(steps, conflicts=nodes):
                        return Proof(query, trail)
                    steps *= 2
            yield


class _Searches:
    """The search of a whole query, and of parts of the net on which it might fail sooner."""

    def __init__(self, query: Query, root: Node) -> None:
        self.whole = DepthFirst(query, root)
        self._query, self._root = query, root
        self._parts: dict[int, DepthFirst] = {}

    def decide(self, nodes: int, deadline: Deadline) -> bool:
        """Search on, and say whether the query is settled."""
        return self._refute(nodes, deadline) or self.whole.run(nodes, deadline) is not None

    def proof_of(self, query: Query) -> Proof | None:
        """Once settled, return the proof, if any, of this query or of the one that it mirrors."""
        if self.whole.found is None:
            return None
        return Proof(query, self.whole.found, None if query is self._query else self._query)

    def _refute(self, nodes: int, deadline: Deadline) -> bool:
        """Grow a part from the variables that cause most dead ends, for as long as it holds."""
        bits, dead_ends = 0, self._query.dead_ends
        for slot in sorted(dead_ends, key=dead_ends.__getitem__, reverse=True):
            bits |= slot.bits
            part = self._query.restrict(self._root, bits)
            if part.key == self._root.key:
                break
            if part.key not in self._parts:
                self._parts[part.key] = DepthFirst(self._query, part)
            holds = self._parts[part.key].run(nodes, deadline)
            if not holds:
                return holds is False
        return False
