"""A SAT encoding in which any number of variables flip in one step."""

from itertools import combinations, product
from math import prod

from ..budget import Deadline
from ..preorder import members
from ..sat import Solver
from .packing import Slot
from .query import Node, Query, Trail


def clauses_per_step(node: Node) -> int:
    """Bound the size of one step from above."""
    return sum(
        prod(len(own.values(node.kept)) for own in (slot, *slot.parents)) for slot in node.remaining
    )


class ParallelSteps:
    """Looks for a way on from a node in so many steps. Not finding one proves nothing.

    Each step has one Boolean per packed bit. Only the remaining variables and their kept values
    appear in clauses, and every step has the same clauses, shifted.
    """

    def __init__(self, query: Query, node: Node, solver: Solver, deadline: Deadline) -> None:
        self._query, self._node, self._solver, self._deadline = query, node, solver, deadline
        self._alive = sum(slot.bits for slot in node.remaining)
        self._bits = [s.shift + x for s in node.remaining for x in s.values(node.kept)]
        self._number = {bit: number for number, bit in enumerate(self._bits, 1)}
        self._width = len(self._bits)
        self._steps = 0
        one_value = [clause for slot in node.remaining for clause in self._one_value(slot, 0)]
        solver.fresh(self._width)
        solver.add(one_value)
        solver.add([literal] for literal in self._within(node.state, 0))
        self._step = [clause for slot in node.remaining for clause in self._transition(slot)]

    def solve(self, steps: int, conflicts: int) -> Trail | None:
        """Continue the node's trail to the goal. Raises `GaveUpError` past either budget."""
        while self._steps < steps:
            self._deadline.check()
            shift = self._solver.fresh(self._width) - 1 - self._width
            self._solver.add(
                [[x + shift if x > 0 else x - shift for x in clause] for clause in self._step]
            )
            self._steps += 1
        finish = self._within(self._query.finishable, steps)
        if not self._solver.solve(finish, deadline=self._deadline, conflicts=conflicts):
            return None
        model, trail = self._solver.model(), self._node.trail
        for step in range(1, steps + 1):
            shift = step * self._width
            chosen = sum(1 << bit for bit, n in self._number.items() if model[n + shift] > 0)
            trail = (self._node.state & ~self._alive | chosen, trail)
        return trail

    def _within(self, packed: int, step: int) -> list[int]:
        shift = step * self._width
        return [-n - shift for bit, n in self._number.items() if not packed >> bit & 1]

    def _literals(self, slot: Slot, packed: int, step: int) -> list[int]:
        values = slot.values(packed & self._node.kept)
        return [self._number[slot.shift + value] + step * self._width for value in values]

    def _one_value(self, slot: Slot, step: int) -> list[list[int]]:
        literals = self._literals(slot, slot.bits, step)
        return [literals, *([-x, -y] for x, y in combinations(literals, 2))]

    def _transition(self, slot: Slot) -> list[list[int]]:
        self._deadline.check()
        kept, number = self._node.kept, self._number
        moving = [parent for parent in slot.parents if parent.bits & self._alive]
        fixed = kept & slot.parent_bits & ~self._alive
        own = kept >> slot.shift & slot.full
        clauses = self._one_value(slot, 1)
        for bits in product(*([p.shift + x for x in p.values(kept)] for p in moving)):
            reach = slot.rows[fixed | sum(1 << bit for bit in bits)]
            elsewhere = [-number[bit] for bit in bits]
            for value in members(own):
                if own & ~(onward := reach[1 << value]):
                    following = self._literals(slot, onward << slot.shift, 1)
                    clauses.append([*elsewhere, -number[slot.shift + value], *following])
        return clauses
