"""Choosing parents from noisy evidence, with no cycle."""

from collections.abc import Mapping, Sequence
from itertools import chain, combinations, islice
from math import comb, log, sqrt

from ..budget import Deadline
from ..document import MAX_ROWS
from ..table import Grid
from .data import Data
from .evidence import UNIT, Evidence

type Parents = frozenset[int]
type Scores = dict[Parents, float]
type Ranking = list[tuple[float, Parents]]
"""The sets of parents worth having, best first. The empty set is the last."""

_MAX_SETS = 1_000
_BEAM = 5
_FEWEST_CANDIDATES = 12
_PARENT_COST = 0.25 * UNIT


class ParentSearch:
    """Chooses parents round after round, each time among the better half of the candidates."""

    def __init__(self, data: Data, caution: float) -> None:
        self._data, self._caution = data, caution
        self._candidates = data.candidates

    def choose(self, evidence: Mapping[int, Evidence], deadline: Deadline) -> dict[int, Parents]:
        """Give each learned variable parents. At the deadline, the best so far are returned."""
        scores = self._scores(evidence, deadline)
        self._candidates = {v: _better_half(self._candidates[v], own) for v, own in scores.items()}
        rankings = {variable: _ranking(own) for variable, own in scores.items()}
        order = _best_order(rankings, deadline)
        return {v: _best_without(rankings[v], set(order[i:]))[1] for i, v in enumerate(order)}

    def _scores(self, evidence: Mapping[int, Evidence], deadline: Deadline) -> dict[int, Scores]:
        data = self._data
        scores: dict[int, Scores] = {variable: {} for variable in data.learned}
        # Size by size, so that running out of time costs every variable its largest sets only.
        for size in range(min(data.max_parents, len(data.variables.names)) + 1):
            for variable, own in scores.items():
                rivals = len(data.candidates[variable])
                for parents in _sets_to_try(self._candidates[variable], size, own):
                    if size and deadline.seconds_left <= 0:
                        return scores
                    if (grid := data.grid(parents)).count <= MAX_ROWS:
                        own[parents] = _score(evidence[variable], grid, rivals, self._caution)
        return scores


def _score(evidence: Evidence, grid: Grid, rivals: int, caution: float) -> float:
    """Add to a table's cost `caution` times what its parents would explain by chance alone.

    Chance grows with the noise that is left, with the rows, and with the number of `rivals`
    among which the parents were chosen.
    """
    estimate = evidence.estimate(grid)
    count = len(grid.parents)
    choice = count * log(1 + rivals)
    spread = sqrt(estimate.misfit * evidence.typical_vote)
    chance = spread * (sqrt(grid.count - 1) + sqrt(choice))
    return estimate.cost + count * _PARENT_COST + caution * chance


def _sets_to_try(candidates: Sequence[int], size: int, scores: Scores) -> list[Parents]:
    """List the best smaller sets grown by one, and then all the others if they are few."""
    smaller = sorted((own for own in scores if len(own) == size - 1), key=scores.__getitem__)
    grown = [own | {extra} for own in smaller[:_BEAM] for extra in candidates if extra not in own]
    if comb(len(candidates), size) <= _MAX_SETS:
        grown += map(frozenset, combinations(candidates, size))
    return list(dict.fromkeys(grown))


def _better_half(candidates: Sequence[int], scores: Scores) -> list[int]:
    """Keep the candidates that are in the best sets."""
    best_first = sorted(scores, key=scores.__getitem__)
    in_turn = dict.fromkeys(chain(*best_first, candidates))
    return sorted(islice(in_turn, max(len(candidates) // 2, _FEWEST_CANDIDATES)))


def _ranking(scores: Scores) -> Ranking:
    ranking: Ranking = []
    for parents in sorted(scores, key=scores.__getitem__):
        if not any(better <= parents for _, better in ranking):
            ranking.append((scores[parents], parents))
        if not parents:
            break
    return ranking


def _best_without(ranking: Ranking, later: set[int]) -> tuple[float, Parents]:
    return next(entry for entry in ranking if later.isdisjoint(entry[1]))


def _total(rankings: Mapping[int, Ranking], order: Sequence[int]) -> float:
    later: set[int] = set()
    total = 0.0
    for variable in reversed(order):
        total += _best_without(rankings[variable], later)[0]
        later.add(variable)
    return total


def _best_order(rankings: Mapping[int, Ranking], deadline: Deadline) -> list[int]:
    """Order the variables greedily, then move one at a time for as long as that helps."""
    order: list[int] = []
    waiting = set(rankings)
    while waiting:
        order.append(
            min(waiting, key=lambda v: _best_without(rankings[v], waiting)[0] - rankings[v][0][0])
        )
        waiting.remove(order[-1])
    ideal = sum(ranking[0][0] for ranking in rankings.values())
    total, before = _total(rankings, order), float("inf")
    while ideal + 1e-6 < total < before:
        before = total
        for variable in rankings:
            rest = [other for other in order if other != variable]
            for position in range(len(order)):
                if deadline.seconds_left <= 0:
                    return order
                moved = [*rest[:position], variable, *rest[position:]]
                if (score := _total(rankings, moved)) < total:
                    order, total = moved, score
    return order
