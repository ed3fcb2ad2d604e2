"""Which few sources decide a control, as far as clear and unclear answers have shown."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from math import log2, prod, sumprod
from typing import NamedTuple

type Topics = frozenset[str]

_SIZE_ODDS = (0.05, 0.3, 0.4, 0.25)  # that a control turns on none, one, two or three sources
_NO_OPINION = 0.02  # the odds that nothing asked about it will get a clear answer
# The chance of a clear answer if a question gives all the facts that matter, some, or none.
_GIVEN_ALL, _GIVEN_SOME, _GIVEN_NONE = 0.98, 0.3, 0.05
_LIKELIEST = 12


class Lead(NamedTuple):
    """Sources to give, the chance of a clear answer, and the bits it tells of which ones matter."""

    topics: Topics
    chance: float
    bits: float


def _entropy(chance: float) -> float:
    return -chance * log2(chance) - (1 - chance) * log2(1 - chance)


_ENTROPIES = {chance: _entropy(chance) for chance in (_GIVEN_ALL, _GIVEN_SOME, _GIVEN_NONE)}


class Relevance:
    """A belief over sets of sources. Each reply is the sources given, and whether it was clear."""

    def __init__(
        self, weights: Mapping[str, float], replies: Iterable[tuple[Topics, bool]]
    ) -> None:
        self._sets: list[Topics] = []
        self._odds: list[float] = []
        for size, size_odds in enumerate(_SIZE_ODDS):
            sets = list(combinations(weights, size))
            odds = [prod(weights[source] for source in one) for one in sets]
            total = sum(odds)
            self._sets += map(frozenset, sets)
            self._odds += [size_odds * one / total for one in odds]
        self._odds.append(_NO_OPINION)
        self._scale([1] * len(self._odds))
        for given, clear in replies:
            self._scale([chance if clear else 1 - chance for chance in self._chances(given)])

    def _scale(self, factors: list[float]) -> None:
        total = sumprod(self._odds, factors)
        self._odds = [one * factor / total for one, factor in zip(self._odds, factors, strict=True)]

    def _chances(self, given: Topics) -> list[float]:
        chances = [
            _GIVEN_ALL if one <= given else _GIVEN_NONE if one.isdisjoint(given) else _GIVEN_SOME
            for one in self._sets
        ]
        return [*chances, _GIVEN_NONE]

    def _lead(self, given: Topics) -> Lead:
        chances = self._chances(given)
        chance = sumprod(self._odds, chances)
        noise = sumprod(self._odds, map(_ENTROPIES.__getitem__, chances))
        return Lead(given, chance, _entropy(chance) - noise)

    def leads(self) -> list[Lead]:
        """Return each single source, the likeliest sets, and the set that would tell most."""
        ranked = sorted(zip(self._sets, self._odds, strict=False), key=lambda pair: -pair[1])
        singles = [one for one in self._sets if len(one) == 1]
        sets = [*singles, *(one for one, _ in ranked[:_LIKELIEST] if len(one) > 1)]
        leads = {one: self._lead(one) for one in sets}
        telling: Topics = frozenset()
        for _ in singles[: len(_SIZE_ODDS) - 1]:
            wider = (self._lead(telling | one) for one in singles if not one <= telling)
            lead = max(wider, key=lambda one: one.bits)
            leads[telling := lead.topics] = lead
        return list(leads.values())
