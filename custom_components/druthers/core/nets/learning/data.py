"""Comparisons, and what each asks of the table of one variable."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from ..relation import Relation
from ..shapes import Value, at_most, malformed, unknown_name
from ..table import Grid
from ..variables import Assignment, Variables

MAX_COMPARISONS = 100_000
MAX_WEIGHT = 1_000_000
KINDS = tuple(relation for relation in Relation if relation is not Relation.UNKNOWN)


class Comparison(NamedTuple):
    """How `a` stands to `b`. A `weight` of 3 counts as the same thing seen three times."""

    a: Assignment
    b: Assignment
    relation: Relation | str = Relation.BETTER
    weight: float = 1.0


@dataclass(frozen=True, slots=True)
class Example:
    """A comparison in numbers, with the better outcome first if there is one."""

    a: tuple[int, ...]
    b: tuple[int, ...]
    relation: Relation
    weight: float
    differing: tuple[int, ...]


class Claim(NamedTuple):
    """Half an example: that `upper ≿ lower` holds, or does not."""

    upper: tuple[int, ...]
    lower: tuple[int, ...]
    holds: bool
    example: Example


@dataclass(frozen=True)
class Data:
    """A learning problem. Only the `learned` variables get a table."""

    variables: Variables
    examples: Sequence[Example]
    learned: Sequence[int]
    max_parents: int

    @classmethod
    def read(
        cls,
        domains: Mapping[str, Sequence[Value]],
        comparisons: Iterable[Comparison],
        context: Iterable[str],
        max_parents: int,
    ) -> Data:
        variables = Variables(domains)
        clamped = {variables.number(name, "context") for name in context}
        if max_parents < 0:
            raise malformed("max_parents", "a count", max_parents)
        weights: dict[Example, float] = defaultdict(float)
        for number, comparison in enumerate(comparisons):
            at_most(number + 1, MAX_COMPARISONS, "comparisons", "comparisons")
            example = read_example(variables, clamped, comparison, f"comparisons[{number}]")
            trivial = not example.differing and example.relation is Relation.INDIFFERENT
            if example.weight and not trivial:
                weights[replace(example, weight=0)] += example.weight
        examples = [replace(example, weight=weight) for example, weight in weights.items()]
        learned = [v for v in range(len(variables.names)) if v not in clamped]
        return cls(variables, examples, learned, max_parents)

    @cached_property
    def all_claims(self) -> list[Claim]:
        claims = []
        for example in self.examples:
            forward, backward = example.relation.directions
            claims.append(Claim(example.a, example.b, forward, example))
            claims.append(Claim(example.b, example.a, backward, example))
        return claims

    @cached_property
    def claims(self) -> dict[int, list[Claim]]:
        """List, for each learned variable, the claims in which it differs."""
        claims: dict[int, list[Claim]] = {variable: [] for variable in self.learned}
        for claim in self.all_claims:
            for variable in claim.example.differing:
                claims[variable].append(claim)
        return claims

    @cached_property
    def candidates(self) -> dict[int, list[int]]:
        """List, for each learned variable, the others that could tell its claims apart."""
        candidates = {}
        for variable, claims in self.claims.items():
            columns = enumerate(zip(*(claim.upper for claim in claims), strict=True))
            candidates[variable] = [v for v, own in columns if v != variable and len(set(own)) > 1]
        return candidates

    def grid(self, parents: Iterable[int]) -> Grid:
        return Grid(sorted(parents), self.variables.sizes)


def read_example(
    variables: Variables, clamped: set[int], comparison: Comparison, place: str
) -> Example:
    """Check one comparison and number it."""
    if not isinstance(comparison, tuple | list) or not 2 <= len(comparison) <= 4:
        raise malformed(place, "a Comparison", comparison)
    first, second, relation, weight = Comparison(*comparison)
    if relation not in KINDS:
        raise unknown_name(f"{place}.relation", relation, map(str, KINDS))
    if not isinstance(weight, int | float) or not 0 <= weight <= MAX_WEIGHT:
        raise malformed(f"{place}.weight", f"a number from 0 to {MAX_WEIGHT:,}", weight)
    a = tuple(variables.encode(first, f"{place}.a"))
    b = tuple(variables.encode(second, f"{place}.b"))
    differing = tuple(v for v, value in enumerate(a) if value != b[v])
    for variable in clamped.intersection(differing):
        name = variables.names[variable]
        raise malformed(
            place, f"the same {name} in both, as it is context", [first[name], second[name]]
        )
    if relation == Relation.WORSE:
        return Example(b, a, Relation.BETTER, weight, differing)
    return Example(a, b, Relation(relation), weight, differing)
