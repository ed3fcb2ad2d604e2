"""Degrees of possibility, numeric or symbolic, and how two of them compare."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Context
from enum import StrEnum
from fractions import Fraction
from math import prod

from ..relation import Relation
from .symbols import SymbolOrder

type Weight = Fraction | str
"""A number in (0, 1], or a symbol that stands for one in (0, 1)."""

ONE = Fraction(1)


class Combine(StrEnum):
    """How the weights of an outcome make its degree."""

    PRODUCT = "product"
    MIN = "min"


@dataclass(frozen=True, slots=True)
class Degree:
    """A number, combined with any symbols. The number is exact, so equal products tie."""

    number: Fraction = ONE
    symbols: tuple[str, ...] = ()
    combine: Combine = Combine.PRODUCT

    @classmethod
    def of(cls, weights: Iterable[Weight], combine: Combine) -> Degree:
        numbers: list[Fraction] = []
        symbols: list[str] = []
        for weight in weights:
            if isinstance(weight, str):
                symbols.append(weight)
            elif weight != 1:
                numbers.append(weight)
        if combine is Combine.MIN:
            return cls(min(numbers, default=ONE), tuple(sorted(set(symbols))), combine)
        return cls(prod(numbers, start=ONE), tuple(sorted(symbols)), combine)

    @property
    def weights(self) -> tuple[Weight, ...]:
        """The factors other than 1."""
        return self.symbols if self.number == 1 else (self.number, *self.symbols)

    def __float__(self) -> float:
        if self.symbols:
            raise TypeError(f"{self} is symbolic")
        return float(self.number)

    def __str__(self) -> str:
        parts = [w if isinstance(w, str) else _rounded(w) for w in self.weights] or ["1"]
        if self.combine is Combine.MIN and len(parts) > 1:
            return f"min({', '.join(parts)})"
        return "*".join(parts)


def _rounded(number: Fraction) -> str:
    """Write six digits. A product of many weights can be too small for a float."""
    return f"{Context(prec=6).divide(number.numerator, number.denominator).normalize():g}"


def compare_degrees(a: Degree, b: Degree, order: SymbolOrder) -> Relation:
    """Find the relation that holds whatever admissible numbers the symbols stand for."""
    if a.combine is Combine.PRODUCT:
        return Relation.of(_product_at_least(a, b, order), _product_at_least(b, a, order))
    if _min_above(a, b, order, strictly=False) and _min_above(b, a, order, strictly=False):
        return Relation.INDIFFERENT
    return Relation.of(_min_above(a, b, order, True), _min_above(b, a, order, True))


def _min_above(a: Degree, b: Degree, order: SymbolOrder, strictly: bool) -> bool:
    """Every weight of `a` needs some weight of `b` below it."""
    # Every symbol is below 1, but a symbol and any other number may lie either way round.
    number_covered = (
        a.number > b.number
        or (a.number == b.number and not strictly)
        or (a.number == 1 and bool(b.symbols))
    )
    return number_covered and all(
        any(order.at_least(p, q) and not (strictly and order.at_least(q, p)) for q in b.symbols)
        for p in a.symbols
    )


def _product_at_least(a: Degree, b: Degree, order: SymbolOrder) -> bool:
    """Every symbol of `a` needs one of its own in `b` that is no larger.

    The numbers are judged apart, since all the symbols could be as close to 1 as one likes.
    """
    if a.number < b.number or len(a.symbols) > len(b.symbols):
        return False
    own, other = Counter(a.symbols), Counter(b.symbols)
    lower = list((other - own).elements())
    options = [
        [j for j, q in enumerate(lower) if order.at_least(p, q)] for p in (own - other).elements()
    ]
    return _all_matched(options)


def _all_matched(options: Sequence[Sequence[int]]) -> bool:
    """Say whether each item can have one of its options to itself, by augmenting paths."""
    owner: dict[int, int] = {}
    held: dict[int, int] = {}
    for newcomer in range(len(options)):
        asked_by: dict[int, int] = {}
        queue = [newcomer]
        free = None
        while queue and free is None:
            item = queue.pop()
            reached = [option for option in options[item] if option not in asked_by]
            asked_by.update(dict.fromkeys(reached, item))
            free = next((option for option in reached if option not in owner), None)
            queue += [owner[option] for option in reached if option in owner]
        if free is None:
            return False
        while free is not None:
            item = owner[free] = asked_by[free]
            given_up = held.get(item)
            held[item], free = free, given_up
    return True
