"""The soft clauses about one variable, and a quick estimate of how well some parents meet them."""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from ..table import Grid, Table
from .data import Data
from .tables import Need, need_of, table_of

UNIT = 20
"""The cost of going against one comparison."""

RULE_COST = 3
"""Small enough for one comparison to make a rule, and enough to drop the rules none needs."""

_LANE = array("I").itemsize

type _Rule = int
"""`x ≿ y` in one row, as the number `(row * size + x) * size + y`."""

type _Overlaps = dict[_Rule, list[tuple[_Rule, float]]]
"""For a rule, each other rule that would meet one of the same claims, with that claim's vote."""


class Estimate(NamedTuple):
    """Some rules, and the weight of the clauses that they fail."""

    rules: list[_Rule]
    misfit: float

    @property
    def cost(self) -> float:
        return self.misfit + RULE_COST * len(self.rules)


class _Column(NamedTuple):
    """One variable's values in the two outcomes of each claim, and the claims where they differ."""

    upper: int
    lower: int
    differing: list[int]


class Evidence:
    """The claims about one variable, in columns, so that any parents can be tried quickly.

    A column is one long integer with a lane for each claim. One multiplication then takes a parent
    into account in them all.
    """

    def __init__(self, data: Data, variable: int, votes: Sequence[float]) -> None:
        self._variable = variable
        self._size = size = data.variables.sizes[variable]
        claims = data.claims[variable]
        weighted = [UNIT * c.example.weight * v for c, v in zip(claims, votes, strict=True)]
        self._weighted_claims = list(zip(claims, weighted, strict=True))
        squares = sum(weight * vote for weight, vote in zip(weighted, votes, strict=True))
        self.typical_vote = UNIT * squares / (sum(map(abs, weighted)) or 1)
        self._support = sum(vote for vote in weighted if vote > 0)

        # No parents can make a rule of a pair of values that nothing speaks for.
        pairs = [claim.upper[variable] * size + claim.lower[variable] for claim in claims]
        supported = {pair for pair, vote in zip(pairs, weighted, strict=True) if vote > 0}
        kept = [pair in supported for pair in pairs]
        self._votes = list(compress(weighted, kept))
        self._pairs = _pack(compress(pairs, kept))
        self._claims = list(compress(claims, kept))
        self._columns: dict[int, _Column] = {}

    def supports(self, grid: Grid) -> list[Need]:
        """List the positive clauses that some claim speaks for."""
        backed = (claim for claim, vote in self._weighted_claims if vote > 0)
        return list(dict.fromkeys(need_of(claim, self._variable, grid) for claim in backed))

    def gains(self, grid: Grid) -> dict[Need, float]:
        """Sum the votes for and against each positive clause."""
        gains: dict[Need, float] = defaultdict(float)
        for claim, vote in self._weighted_claims:
            gains[need_of(claim, self._variable, grid)] += vote
        return gains

    def estimate(self, grid: Grid) -> Estimate:
        """Choose the rules that pay. Without transitivity each pair of values stands alone."""
        gains, overlaps = self._tally(grid)
        rules = [rule for rule, gain in gains.items() if gain > RULE_COST and rule not in overlaps]
        gained = sum(map(gains.__getitem__, rules))
        if overlaps:
            chosen, more = _choose_among(overlaps, gains)
            rules += chosen
            gained += more
        return Estimate(rules, max(self._support - gained, 0))

    def table(self, grid: Grid) -> Table:
        size = self._size
        rules = (divmod(rule, size * size) for rule in self.estimate(grid).rules)
        return table_of(grid, size, ((row, *divmod(pair, size)) for row, pair in rules))

    def _column(self, parent: int) -> _Column:
        if parent not in self._columns:
            upper = [claim.upper[parent] for claim in self._claims]
            lower = [claim.lower[parent] for claim in self._claims]
            differing = list(compress(count(), map(ne, upper, lower, strict=True)))
            self._columns[parent] = _Column(_pack(upper), _pack(lower), differing)
        return self._columns[parent]

    def _tally(self, grid: Grid) -> tuple[dict[_Rule, float], _Overlaps]:
        """Sum the votes that each rule would win alone, and those that two rules would share."""
        upper = lower = self._pairs
        in_two_rows: set[int] = set()
        for parent, stride in grid.axes:
            column, step = self._column(parent), stride * self._size**2
            upper += column.upper * step
            lower += column.lower * step
            in_two_rows.update(column.differing)
        uppers, lowers = _unpack(upper, len(self._votes)), _unpack(lower, len(self._votes))
        gains: dict[_Rule, float] = defaultdict(float)
        for rule, vote in zip(uppers, self._votes, strict=True):
            gains[rule] += vote
        overlaps: _Overlaps = defaultdict(list)
        for claim in in_two_rows:
            first, second, vote = uppers[claim], lowers[claim], self._votes[claim]
            gains[second] += vote
            overlaps[first].append((second, vote))
            overlaps[second].append((first, vote))
        return gains, overlaps


def _choose_among(overlaps: _Overlaps, gains: dict[_Rule, float]) -> tuple[set[_Rule], float]:
    """Choose by local search among rules that share votes. Return them, and the votes they win."""
    # What each rule gains, less its cost, beyond the other rules that are chosen.
    beyond = {rule: gains[rule] - RULE_COST for rule in overlaps}
    chosen: set[_Rule] = set()
    profit = 0.0
    improving = True
    while improving:
        improving = False
        for rule in sorted(beyond, key=lambda rule: -abs(beyond[rule])):
            sign = -1 if rule in chosen else 1
            if sign * beyond[rule] > 1e-6:
                improving = True
                chosen ^= {rule}
                profit += sign * beyond[rule]
                for other, vote in overlaps[rule]:
                    beyond[other] -= sign * vote
    return chosen, profit + RULE_COST * len(chosen)


def _pack(numbers: Iterable[int]) -> int:
    return int.from_bytes(array("I", numbers), sys.byteorder)


def _unpack(packed: int, lanes: int) -> Sequence[int]:
    return array("I", packed.to_bytes(lanes * _LANE, sys.byteorder))
