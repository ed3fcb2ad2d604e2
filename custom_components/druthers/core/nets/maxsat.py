"""Weighted MaxSAT by unsatisfiable cores (the OLL algorithm), under a deadline.

PySAT's RC2 is the same algorithm, but some of its inner solves can neither be stopped nor share
the interpreter with other threads.
"""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping

from .budget import Deadline
from .errors import GaveUpError
from .sat import Solver, Tally

# Large cores hurt later searches, but shrinking a small one costs more than it saves.
_SMALL_CORE = 14
_SHRINK_PROPAGATIONS = 5_000
_TRIM_PROPAGATIONS = 20_000


def least_worst(solver: Solver, wanted: Mapping[int, int], deadline: Deadline) -> int | None:
    """Minimise the weight of the heaviest false literal, and leave such a model in the solver."""

    def possible(ceiling: int) -> bool:
        return solver.solve([x for x, w in wanted.items() if w > ceiling], deadline=deadline)

    ceilings = sorted({0, *wanted.values()})
    lowest = ceilings[bisect_left(ceilings, True, hi=len(ceilings) - 1, key=possible)]
    return lowest if possible(lowest) else None


class MaxSat:
    """Minimises the weight of the false soft literals over the models of a solver.

    A `hasty` search spends little on making cores small. That wins unless the problem is hard.
    """

    def __init__(
        self,
        solver: Solver,
        deadline: Deadline,
        wanted: Mapping[int, int] | None = None,
        max_conflicts: int | None = None,
        *,
        hasty: bool = False,
    ) -> None:
        self.solver = solver
        self._lower_bound = 0
        self._deadline = deadline
        self._max_conflicts = max_conflicts
        self._hasty = hasty
        self._weights = {literal: weight for literal, weight in (wanted or {}).items() if weight}
        self._counts: dict[int, tuple[Tally, int]] = {}
        self._family: dict[int, int] = {}
        self._cores: list[tuple[list[int], int]] = []

    def want(self, literal: int, weight: int) -> None:
        """Charge `weight` if `literal` is false."""
        if weight:
            self._weights[literal] = self._weights.get(literal, 0) + weight

    def want_family(self, wanted: Mapping[int, int]) -> None:
        """Add new soft literals of which no two ever need to be false together."""
        self._weights.update(wanted)
        self._family.update(dict.fromkeys(wanted, next(iter(wanted), 0)))

    def minimise(self) -> list[int] | None:
        """Return an optimal model, if there is any.

        Clauses and soft literals may be added afterwards, and the work so far still counts.
        """
        return next(iter(deque(self._models(), maxlen=1)), None)

    def minimise_once(self) -> list[int] | None:
        """Return an optimal model, and leave the solver of no further use.

        With many different weights, cores close the last of the gap in ever smaller steps. Ruling
        out whatever cannot beat the best model so far cuts that short.
        """
        wanted = self._weights.copy()
        best, least = None, sum(wanted.values()) + 1
        for model in self._models():
            broken = _broken(wanted, model)
            # A model may break several literals of a family, but never needs to.
            cost = sum(max(map(wanted.__getitem__, own)) for own in self._families(broken))
            if cost < least:
                best, least = model, cost
            gap = least - self._lower_bound
            if gap <= 0:
                break
            self.solver.add([broken])
            for literal in [literal for literal, w in self._weights.items() if w >= gap]:
                self.solver.add([[literal]])
                del self._weights[literal]
        return best

    def _models(self) -> Iterator[list[int]]:
        """Yield the models met on the way to an optimal one, which comes last."""
        weights = self._weights
        # Heavy literals go first, so that early cores raise the bound by much.
        floor = max(weights.values(), default=0) // 3
        while self._satisfy([literal for literal, w in weights.items() if w > floor], floor):
            model = self.solver.model()
            if self._cores:
                self._relax()
            elif broken := _broken(weights, model):
                floor = max(map(weights.__getitem__, broken)) // 3
            else:
                yield model
                return
            yield model

    def _satisfy(self, assumed: list[int], floor: int) -> bool:
        """Pay for cores, and give up their light literals, until the rest can hold together."""
        assumed.sort(key=self._weights.__getitem__, reverse=True)
        while not self.solver.solve(
            assumed, deadline=self._deadline, conflicts=self._conflicts_left()
        ):
            core = (self._trim if self._hasty else self._shrink)(self.solver.core())
            if not core:
                return False
            self._pay(core)
            light = {literal for literal in core if self._weights.get(literal, 0) <= floor}
            assumed = [literal for literal in assumed if literal not in light]
        return True

    def _conflicts_left(self) -> int | None:
        """Raise `GaveUpError` past either budget."""
        self._deadline.check()
        if self._max_conflicts is None:
            return None
        if (left := self._max_conflicts - self.solver.conflicts) <= 0:
            raise GaveUpError
        return left

    def _families(self, core: Iterable[int]) -> list[list[int]]:
        families = defaultdict(list)
        for literal in core:
            families[self._family.get(literal, literal)].append(literal)
        return list(families.values())

    def _trim(self, core: list[int]) -> list[int]:
        """Refute a core again, heavy literals first and then last, and keep what was used."""
        for heavy_first in (True, False):
            if len(self._families(core)) <= _SMALL_CORE:
                break
            core.sort(key=self._weights.__getitem__, reverse=heavy_first)
            if self.solver.refutes(core, _TRIM_PROPAGATIONS):
                core = self.solver.core()
        return core

    def _shrink(self, core: list[int]) -> list[int]:
        """Drop the families that a short search shows a core can do without."""
        families = self._families(core)
        if len(families) <= _SMALL_CORE:
            return core
        needed = set(core)
        for family in sorted(families, key=lambda own: min(map(self._weights.__getitem__, own))):
            if not needed.isdisjoint(family):
                self._deadline.check()
                if self.solver.refutes(list(needed.difference(family)), _SHRINK_PROPAGATIONS):
                    needed = set(self.solver.core())
        return list(needed)

    def _pay(self, core: list[int]) -> None:
        """Charge for the one literal of a core that must be false."""
        weight = min(map(self._weights.__getitem__, core))
        self._lower_bound += weight
        for literal in core:
            self._weights[literal] -= weight
            if not self._weights[literal]:
                del self._weights[literal]
        self._cores.append((core, weight))

    def _relax(self) -> None:
        """Charge for each further false literal. Waiting to do so keeps the cores small."""
        for core, weight in self._cores:
            for literal in core:
                if literal in self._counts:
                    tally, count = self._counts[literal]
                    self._want_at_most(tally, count + 1, weight)
            self.solver.add([[-literal for literal in core]])
            if len(families := self._families(core)) > 1:
                tally = Tally(self.solver, list(map(self._any_false, families)))
                self._want_at_most(tally, 1, weight)
        self._cores.clear()

    def _any_false(self, literals: list[int]) -> int:
        if len(literals) == 1:
            return -literals[0]
        any_false = self.solver.fresh()
        self.solver.add((literal, any_false) for literal in literals)
        return any_false

    def _want_at_most(self, tally: Tally, count: int, weight: int) -> None:
        if count < tally.size:
            literal = -tally.more_than(count)
            self._counts[literal] = tally, count
            self.want(literal, weight)


def _broken(literals: Iterable[int], model: list[int]) -> list[int]:
    return [literal for literal in literals if (model[abs(literal)] > 0) != (literal > 0)]
