"""Weighted MaxSAT by unsatisfiable cores (the OLL algorithm), under a deadline.

PySAT's RC2 is the same algorithm, but some of its inner solves can neither be stopped nor share
the interpreter with other threads.
"""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import suppress

from .budget import Deadline
from .errors import GaveUpError
from .sat import Solver, Tally

_SHRINK_CONFLICTS = 1


def least_worst(solver: Solver, wanted: Mapping[int, int], deadline: Deadline) -> int | None:
    """Minimise the weight of the heaviest false literal, and leave such a model in the solver."""

    def possible(ceiling: int) -> bool:
        return solver.solve([x for x, w in wanted.items() if w > ceiling], deadline=deadline)

    ceilings = sorted({0, *wanted.values()})
    lowest = ceilings[bisect_left(ceilings, True, hi=len(ceilings) - 1, key=possible)]
    return lowest if possible(lowest) else None


class MaxSat:
    """Minimises the weight of the false soft literals over the models of a solver.

    Clauses and soft literals may be added between calls, and earlier work still counts.
    """

    def __init__(
        self, solver: Solver, deadline: Deadline, wanted: Mapping[int, int] | None = None
    ) -> None:
        self.solver = solver
        self.cost = 0
        """A lower bound, which `minimise` makes exact."""
        self._deadline = deadline
        self._weights = {literal: weight for literal, weight in (wanted or {}).items() if weight}
        self._bounds: dict[int, tuple[Tally, int]] = {}
        self._cores: list[tuple[list[int], int]] = []

    def want(self, literal: int, weight: int) -> None:
        """Charge `weight` if `literal` is false."""
        if weight:
            self._weights[literal] = self._weights.get(literal, 0) + weight

    def minimise(self) -> bool:
        """Leave an optimal model in the solver, or return False if there is no model at all."""
        weights = self._weights
        # Heavy literals go first, so that early cores raise the bound by much.
        floor = max(weights.values(), default=0) // 2
        while True:
            assumed = [literal for literal, weight in weights.items() if weight > floor]
            while not self.solver.solve(assumed, deadline=self._deadline):
                self._deadline.check()
                core = self._shrink(self.solver.core())
                if not core:
                    return False
                self._pay(core)
                for literal in core:
                    if weights.get(literal, 0) <= floor:
                        assumed.remove(literal)
            if self._cores:
                self._relax()
                continue
            model = self.solver.model()
            broken = [w for x, w in weights.items() if (model[abs(x)] > 0) != (x > 0)]
            if not broken:
                return True
            floor = max(broken) // 2

    def _shrink(self, core: list[int]) -> list[int]:
        """Drop literals that a core can do without, lightest first."""
        if len(core) <= 2:
            return core
        needed = sorted(core, key=self._weights.__getitem__)
        for literal in needed.copy():
            if literal in needed and len(needed) > 1:
                self._deadline.check()
                rest = [other for other in needed if other != literal]
                with suppress(GaveUpError):
                    if not self.solver.solve(rest, conflicts=_SHRINK_CONFLICTS):
                        smaller = set(self.solver.core())
                        needed = [other for other in rest if other in smaller]
        return needed

    def _pay(self, core: list[int]) -> None:
        """Charge for the one literal of a core that must be false."""
        weight = min(map(self._weights.__getitem__, core))
        self.cost += weight
        for literal in core:
            self._weights[literal] -= weight
            if not self._weights[literal]:
                del self._weights[literal]
        self._cores.append((core, weight))

    def _relax(self) -> None:
        """Charge for each further false literal. Waiting to do so keeps the cores small."""
        for core, weight in self._cores:
            for literal in core:
                if literal in self._bounds:
                    tally, count = self._bounds[literal]
                    self._bound(tally, count + 1, weight)
            if len(core) == 1:
                self.solver.add([[-core[0]]])
            else:
                self._bound(Tally(self.solver, [-literal for literal in core]), 1, weight)
        self._cores.clear()

    def _bound(self, tally: Tally, count: int, weight: int) -> None:
        if count < tally.size:
            literal = -tally.more_than(count)
            self._bounds[literal] = tally, count
            self.want(literal, weight)
