"""What is known about the relative size of symbolic weights."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from ..errors import CycleError, WeightCycleError
from ..graph import parents_first
from ..shapes import at_most

type Chain = Sequence[Sequence[str]]
"""Groups of equal symbols, the largest first."""

MAX_ORDERED_SYMBOLS = 50_000


class SymbolOrder:
    """The closure of some chains. A smaller weight marks a more important preference."""

    def __init__(self, chains: Iterable[Chain] = ()) -> None:
        self.chains = list(chains)
        count = len({symbol for chain in self.chains for group in chain for symbol in group})
        at_most(count, MAX_ORDERED_SYMBOLS, "weight_orders", "symbols")
        self._leader = _leaders(group for chain in self.chains for group in chain)
        smaller: dict[str, list[str]] = {leader: [] for leader in self._leader.values()}
        for chain in self.chains:
            for upper, lower in pairwise(self._leader[group[0]] for group in chain):
                smaller[upper].append(lower)
        try:
            ascending = parents_first(smaller)
        except CycleError as error:
            raise WeightCycleError(path=error.facts["path"].replace(" > ", " < ")) from None
        self._position = {leader: position for position, leader in enumerate(ascending)}
        self._below: dict[str, int] = {}
        for leader in ascending:
            self._below[leader] = 1 << self._position[leader]
            for lower in smaller[leader]:
                self._below[leader] |= self._below[lower]
        self._depth = dict.fromkeys(ascending, 1)
        for leader in reversed(ascending):
            for lower in smaller[leader]:
                self._depth[lower] = max(self._depth[lower], self._depth[leader] + 1)

    def at_least(self, p: str, q: str) -> bool:
        """Say whether `p ≥ q` is known."""
        if p not in self._leader or q not in self._leader:
            return p == q
        return bool(self._below[self._leader[p]] >> self._position[self._leader[q]] & 1)

    def depth(self, symbol: str) -> int:
        """Count the symbols on the longest chain down to this one. `½ ** depth` is admissible."""
        return self._depth[self._leader[symbol]] if symbol in self._leader else 1


def _leaders(groups: Iterable[Sequence[str]]) -> dict[str, str]:
    """Map each symbol to one that stands for all those equal to it."""
    equal: dict[str, list[str]] = {}
    for group in groups:
        for symbol in group:
            classes = equal.setdefault(group[0], [group[0]]), equal.setdefault(symbol, [symbol])
            if classes[0] is not classes[1]:
                small, large = sorted(classes, key=len)
                large += small
                equal.update(dict.fromkeys(small, large))
    return {symbol: members[0] for symbol, members in equal.items()}
