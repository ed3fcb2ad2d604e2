"""Replaying and shortening flipping sequences."""

from collections.abc import Sequence

from ..budget import Deadline
from ..preorder import members
from ..table import Net
from .query import Flip


def replay(start: Sequence[int], flips: Sequence[Flip]) -> list[list[int]]:
    """List the outcomes along a sequence, both ends included."""
    outcomes = [list(start)]
    for variable, value in flips:
        outcomes.append(outcomes[-1].copy())
        outcomes[-1][variable] = value
    return outcomes


def reverse(start: Sequence[int], flips: Sequence[Flip]) -> list[Flip]:
    """List the flips that lead from the end of a sequence back to its start."""
    steps = zip(replay(start, flips), flips, strict=False)
    return [(variable, before[variable]) for before, (variable, _) in steps][::-1]


def shorten(net: Net, start: Sequence[int], flips: list[Flip], deadline: Deadline) -> list[Flip]:
    """Drop flips until no variable alone can do with fewer, or until the deadline."""
    before = len(flips) + 1
    while len(flips) < before:
        before = len(flips)
        for variable in reversed(net.order):
            own = [value for flipped, value in flips if flipped == variable]
            if len(own) > 1 and deadline.seconds_left > 0:
                flips = _replan(net, start, flips, variable, own[-1])
    return flips


def _replan(
    net: Net, start: Sequence[int], flips: list[Flip], variable: int, goal: int
) -> list[Flip]:
    """Give one variable the fewest flips that leave every other variable's flips allowed."""
    others = [flip for flip in flips if flip[0] != variable]
    table, children = net.tables[variable], set(net.children[variable])
    outcome = list(start)
    # For each value it can have by now, the fewest flips to it, as (position, value) pairs.
    plans: dict[int, list[tuple[int, int]]] = {start[variable]: []}

    def flip_here(position: int) -> None:
        row = table.row(outcome)
        for value, plan in list(plans.items()):
            for lower in members(row[value]):
                if lower not in plans or len(plan) + 1 < len(plans[lower]):
                    plans[lower] = [*plan, (position, lower)]

    flip_here(0)
    for position, (flipped, value) in enumerate(others, 1):
        if flipped in children:
            for own in list(plans):
                outcome[variable] = own
                if not net.tables[flipped].row(outcome)[outcome[flipped]] >> value & 1:
                    del plans[own]
        outcome[flipped] = value
        if flipped in children or flipped in table.grid.parents:
            flip_here(position)
    for position, value in reversed(plans[goal]):
        others.insert(position, (variable, value))
    return others
