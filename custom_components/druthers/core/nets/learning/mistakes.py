"""Checking a net against examples, by dominance."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..budget import Deadline
from ..dominance.hybrid import first_proof
from ..dominance.packing import PackedNet
from ..dominance.query import Flip, Query
from ..table import Net
from .data import Data, Example


@dataclass(frozen=True, slots=True)
class Mistake:
    """A net is wrong about flips from `start`: it allows `flips`, or with None it allows none."""

    example: Example
    start: tuple[int, ...]
    flips: list[Flip] | None


def mistakes(net: Net, data: Data, deadline: Deadline) -> Iterator[Mistake]:
    """Check both directions of every example."""
    packed, below_a_tie = PackedNet(net), _below_a_tie(net)
    for upper, lower, holds, example in data.all_claims:
        deadline.check()
        if len(example.differing) == 1:
            [variable] = example.differing
            direct = bool(net.tables[variable].row(upper)[upper[variable]] >> lower[variable] & 1)
            # Any longer way takes a parent to another value and back, which only a tie allows.
            if direct or variable not in below_a_tie:
                if direct != holds:
                    yield Mistake(example, upper, [(variable, lower[variable])] if direct else None)
                continue
        proof = first_proof([Query(packed, upper, lower)], deadline)
        if holds != (proof is not None):
            yield Mistake(example, upper, proof.flips(deadline) if proof else None)


def _below_a_tie(net: Net) -> set[int]:
    """Find the variables that have an ancestor with two values tied in some row."""
    below: set[int] = set()
    for variable in net.order:
        if variable in below or any(len(set(row)) < len(row) for row in net.tables[variable].rows):
            below.update(net.children[variable])
    return below
