"""Searches over the reduced nodes of a query."""

from heapq import heappop, heappush

from ..budget import Deadline
from .query import Flip, Node, Query, Trail


class DepthFirst:
    """An exhaustive search that can be continued, a number of nodes at a time."""

    def __init__(self, query: Query, root: Node) -> None:
        self._query = query
        self._seen = {root.key}
        self._stack = [(root, query.moves(root))]
        self.found: Trail | None = None if root.remaining else root.trail

    def run(self, nodes: int, deadline: Deadline) -> bool | None:
        """Search on. Say whether the goal can be reached, or None if that is still open."""
        if self.found:
            return True
        query, seen, stack = self._query, self._seen, self._stack
        while stack:
            if nodes <= 0:
                return None
            deadline.check()
            node, moves = stack[-1]
            for slot, bit in moves:
                # Many orders of the same moves meet here, so look before reducing as well as after.
                moved = node.key & ~slot.bits | bit
                if moved in seen:
                    continue
                nodes -= 1
                child = query.after(node, slot, bit)
                fresh = child is not None and child.key not in seen
                seen.add(moved)
                if child is None or not fresh:
                    continue
                if not child.remaining:
                    self.found = child.trail
                    return True
                seen.add(child.key)
                stack.append((child, query.moves(child)))
                break
            else:
                stack.pop()
        return False


def shortest(query: Query, known: list[Flip], deadline: Deadline) -> list[Flip]:
    """Find a shortest sequence by A*, given one that is `known`.

    A node's cost is its detour: the flips so far and the distance left, less the first distance.
    """
    distance = sum(x != y for x, y in zip(query.start, query.goal, strict=True))
    known_detour = len(known) - distance
    root = query.root()
    if root is None or known_detour <= _detour_ahead(query, root):
        return known
    least = {root.key: 0}
    queue = [(0, 0, 0, root.key, root)]
    while queue:
        deadline.check()
        _, _, detour, key, node = heappop(queue)
        if not node.remaining:
            return query.flips(node.trail)
        if detour > least[key]:
            continue
        for slot, bit in query.moves(node):
            leaves_goal = bool(node.state & slot.bits & query.goal_bits)
            cost = detour + leaves_goal + (not bit & query.goal_bits)
            child = query.after(node, slot, bit) if cost < known_detour else None
            if child is not None and cost < least.get(child.key, known_detour):
                least[child.key] = cost
                if (bound := cost + _detour_ahead(query, child)) < known_detour:
                    heappush(queue, (bound, len(child.remaining), cost, child.key, child))
    return known


def _detour_ahead(query: Query, node: Node) -> int:
    """Bound from below the flips that are still needed beyond the Hamming distance.

    If a variable cannot reach its goal while its parents keep to their present and goal values,
    one of them must take a third. They are then let off, so that no flip is counted twice.
    """
    state, kept, goal = node.state, node.kept, query.goal
    direct = kept & (state | query.goal_bits)
    detour = 0
    for slot in node.remaining:
        reach = slot.rows[direct & slot.parent_bits]
        if not reach[state >> slot.shift & slot.full] >> goal[slot.variable] & 1:
            others = kept & ~direct & slot.parent_bits
            # A parent that is at its goal has to come back as well.
            astray = state & ~query.goal_bits
            detour += 1 if any(p.bits & others and p.bits & astray for p in slot.parents) else 2
            direct |= others
    return detour
