"""One dominance question, and the reductions that every search for its answer applies.

A variable is *finishable* when its row under the goal's parent values can take it to its goal
value. Once all are, flipping them parents first ends the sequence. The reductions are:

- Forward pruning keeps only the values on a path to the goal in the merged row.
- A variable left with one value never moves again, so it asks nothing of its parents.
- A *leaf*, which no remaining variable depends on, is dropped once it is finishable.
- Until then a leaf is not branched on: it holds the set of all values it could have by now.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..preorder import members
from .packing import PackedNet, Slot

type Flip = tuple[int, int]
"""A variable and its new value."""

type Trail = tuple[int, Trail | None]
"""The packed states so far, latest first. Between two of them, children flip before parents."""


class Node(NamedTuple):
    """A point in the search. Nodes with the same `key` have the same future.

    `state` packs the values that the variables have, and `kept` those that pruning has left them.
    The `remaining` variables still matter, and the search branches on the `movers` among them.
    """

    key: int
    state: int
    kept: int
    remaining: list[Slot]
    movers: list[Slot]
    trail: Trail


class Query:
    """Do worsening flips lead from `start` to `goal`?

    With `shortest`, a leaf takes a free move only straight to its goal, and is branched on
    otherwise, so that every flip beyond the unavoidable ones is counted.
    """

    def __init__(
        self, packed: PackedNet, start: Sequence[int], goal: Sequence[int], shortest: bool = False
    ) -> None:
        self.packed = packed
        self.start, self.goal = start, goal
        self.goal_bits = goal_bits = packed.pack(goal)
        self.dead_ends: dict[Slot, int] = defaultdict(int)
        """How often forward pruning has failed at each variable."""
        self.finishable = 0
        """The packed values from which their variables are finishable."""
        for slot in packed.slots:
            above = slot.rows[goal_bits & slot.parent_bits].above
            self.finishable |= above[goal[slot.variable]] << slot.shift
        self._shortest = shortest

    def root(self) -> Node | None:
        """Reduce the question itself. None means no, and a node with nothing remaining yes."""
        state = self.packed.pack(self.start)
        node = self._drop_leaves(state, self.packed.everything, self.packed.slots, (state, None))
        return self._reduce(node, node.trail)

    def restrict(self, node: Node, bits: int) -> Node:
        """Ask only about the variables in `bits` and their ancestors. A no holds for them all."""
        slots = []
        for slot in reversed(node.remaining):
            if slot.bits & bits:
                bits |= slot.parent_bits
                slots.append(slot)
        return self._drop_leaves(node.state, node.kept, slots[::-1], node.trail)

    def moves(self, node: Node) -> Iterator[tuple[Slot, int]]:
        """Yield each variable with the bit of a value it can take: deepest and mildest first."""
        state, kept = node.state, node.kept
        for slot in node.movers:
            reach = slot.rows[state & slot.parent_bits]
            now = state >> slot.shift & slot.full
            options = reach[now] & ~now & kept >> slot.shift
            if options & options - 1:
                for value in sorted(members(options), key=lambda v: reach.above[v].bit_count()):
                    yield slot, 1 << slot.shift + value
            elif options:
                yield slot, options << slot.shift

    def after(self, node: Node, slot: Slot, bit: int) -> Node | None:
        """Make a move and reduce what is left, or return None at a dead end."""
        state = node.state & ~slot.bits | bit
        return self._reduce(node, (state, node.trail), slot)

    def _reduce(self, node: Node, trail: Trail, moved: Slot | None = None) -> Node | None:
        """Prune forward from the variable that `moved`, or from them all, then drop leaves."""
        state, kept, goal = trail[0], node.kept, self.goal
        changed = 0
        for slot in node.remaining:
            if changed & slot.parent_bits or slot is moved or moved is None:
                reach = slot.rows[kept & slot.parent_bits]
                useful = reach[state >> slot.shift & slot.full] & reach.above[goal[slot.variable]]
                if not useful:
                    self.dead_ends[slot] += 1
                    return None
                lost = kept & slot.bits ^ useful << slot.shift
                kept ^= lost
                changed |= lost
        return self._drop_leaves(state, kept, node.remaining, trail)

    def _drop_leaves(self, state: int, kept: int, slots: list[Slot], trail: Trail) -> Node:
        """Go children first, so that `needed` holds the parents of all that remain."""
        finishable = self.finishable
        free = self.goal_bits if self._shortest else kept
        undecided = kept & ~self.goal_bits
        needed = alive = 0
        remaining, movers = [], []
        for slot in reversed(slots):
            bits = slot.bits
            if needed & bits:
                if not undecided & bits:
                    continue
                movers.append(slot)
            else:  # a leaf, which gains every value that its row allows now
                if state & bits & finishable:
                    continue
                reached = slot.rows[state & slot.parent_bits][state >> slot.shift & slot.full]
                state |= reached << slot.shift & free
                if state & bits & finishable:
                    continue
                if self._shortest:
                    movers.append(slot)
            needed |= slot.parent_bits
            alive |= bits
            remaining.append(slot)
        remaining.reverse()
        if state != trail[0]:
            trail = (state, trail)
        return Node(state & kept & alive, state, kept, remaining, movers, trail)

    def flips(self, trail: Trail) -> list[Flip]:
        """Turn a trail that ends with every variable finishable into single flips."""
        outcome = list(self.goal)
        undone: list[Flip] = []

        def undo(slot: Slot, earlier: int) -> None:
            value = outcome[slot.variable]
            if not earlier >> slot.shift + value & 1:
                row = self.packed.net.tables[slot.variable].row(outcome)
                undone.append((slot.variable, value))
                outcome[slot.variable] = next(
                    x for x in slot.values(earlier) if row[x] >> value & 1
                )

        later, rest = trail
        for slot in reversed(self.packed.slots):
            undo(slot, later)
        while rest is not None:
            earlier, rest = rest
            gained = later & ~earlier
            for slot in self.packed.slots:
                if gained & slot.bits:
                    undo(slot, earlier)
            later = earlier
        return undone[::-1]
