"""Nets shaped like a home, with evidence and constraints."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from druthers import CPNet, PossibilisticNet
from druthers.nets.possibilistic.degree import ONE, Combine
from druthers.nets.possibilistic.symbols import SymbolOrder
from druthers.nets.possibilistic.tables import WeightTable
from druthers.nets.preorder import close

from .common import build, random_outcome, ranking

type Partial = dict[int, int]

# From a value's place in its row to its weight.
WEIGHTS: dict[str, Callable[[int, Random], Fraction]] = {
    "halving": lambda place, _: Fraction(1, 2**place),
    "tenths": lambda place, rng: Fraction(rng.randint(1, 9), 10) if place else ONE,
    "any": lambda place, rng: Fraction(rng.randint(1, 999), 1000) if place else ONE,
}


@dataclass
class Problem:
    """A net with evidence and forbidden assignments."""

    net: CPNet
    given: Partial
    forbidden: list[Partial]

    def named(self) -> tuple[dict, list[dict]]:
        describe = self.net.variables.describe
        return describe(self.given.items()), [describe(bad.items()) for bad in self.forbidden]


def home(count: int, constraints: int, rng: Random) -> Problem:
    """Draw a home: a fifth is evidence, and a quarter of the constraints hit the free optimum."""
    sizes = [rng.randint(2, 5) for _ in range(count)]
    roots = count // 5
    parents = [rng.sample(range(v), min(v, rng.randint(1, 3))) for v in range(roots, count)]
    net = build(
        sizes,
        [[]] * roots + parents,
        lambda v: close(sizes[v], ()) if v < roots else ranking(sizes[v], rng),
    )
    planted = random_outcome(net.net, rng)
    problem = Problem(net, dict(enumerate(planted[:roots])), [])
    free = list(net.best(*problem.named()).values())
    while len(problem.forbidden) < constraints:
        target = free if rng.random() < 0.25 else random_outcome(net.net, rng)
        bad = {v: target[v] for v in rng.sample(range(count), rng.randint(2, 3))}
        if any(planted[v] != x for v, x in bad.items()):
            problem.forbidden.append(bad)
    return problem


def weighted(problem: Problem, weights: str, rng: Random) -> PossibilisticNet:
    """Give the values of each row weights of one kind."""
    tables = [
        WeightTable(
            table.grid,
            [
                tuple(WEIGHTS[weights](len(row) - below.bit_count(), rng) for below in row)
                if v not in problem.given
                else (ONE,) * len(row)
                for row in table.rows
            ],
        )
        for v, table in enumerate(problem.net.net.tables)
    ]
    return PossibilisticNet(problem.net.variables, tables, Combine.PRODUCT, SymbolOrder())
