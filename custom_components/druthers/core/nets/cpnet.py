"""CP-nets with indifference, by name."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from math import prod
from typing import Any, Self

from . import optimise
from .budget import DEFAULT_TIMEOUT, Deadline
from .cycles import find_strict_cycle
from .dominance.hybrid import first_proof
from .dominance.packing import PackedNet
from .dominance.query import Flip, Query
from .dominance.sat_flip import find_flipping_sequence, sat_flip
from .dominance.search import shortest
from .dominance.sequences import replay, shorten
from .errors import GaveUpError, StrictCycleWarning
from .relation import Relation, Verdict
from .rules import read_net, write_net
from .shapes import Value, choice, mapping
from .table import Net
from .variables import Assignment, Condition, Outcome, Variables, spell

_WARNING_TIMEOUT = 0.1

type _Proof = tuple[Sequence[int], list[Flip]]
"""The outcome that a sequence starts from, and its flips."""


class Method(StrEnum):
    """How to look for flips. `sat_flip` is the paper's way, and bounds their number."""

    HYBRID = "hybrid"
    SAT_FLIP = "sat_flip"


@dataclass(frozen=True, slots=True)
class StrictCycle:
    """A strict preference that ties elsewhere in the net turn into indifference."""

    variable: str
    when: Outcome
    better: Value
    worse: Value

    def __str__(self) -> str:
        return (
            f"{self.variable}: {self.better} beats {self.worse} when {spell(self.when)}, "
            "but ties among the conditions lead back, so the two count as indifferent"
        )


class CPNet:
    """An acyclic net of conditional preferences, from "CP-nets with Indifference".

    Every search takes a `timeout` in seconds. Past it `compare` answers unknown, and the others
    raise `GaveUpError`.

    >>> net = CPNet.from_dict({
    ...     "variables": {"weather": ["fair", "rain"], "blinds": ["open", "closed"]},
    ...     "preferences": [
    ...         {"variable": "blinds", "when": {"weather": "rain"}, "order": ["closed", "open"]}
    ...     ],
    ... })
    >>> net.best(given={"weather": "rain"})
    {'weather': 'rain', 'blinds': 'closed'}
    """

    def __init__(self, variables: Variables, net: Net) -> None:
        self.variables = variables
        self.net = net

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> Self:
        """Read a document. Warns with `StrictCycleWarning` if a short search finds such a cycle."""
        sections = mapping(document, "net", ("variables", "preferences"))
        variables = Variables(sections.get("variables"))
        made = cls(variables, read_net(variables, sections.get("preferences", ())))
        with suppress(GaveUpError):
            if cycle := made.strict_cycle(timeout=_WARNING_TIMEOUT):
                warnings.warn(str(cycle), StrictCycleWarning, stacklevel=2)
        return made

    def to_dict(self) -> dict[str, Any]:
        """Write a document for the same net, with no rule or parent that could be left out."""
        preferences = write_net(self.variables, self.net)
        return {"variables": self.variables.to_dict(), "preferences": preferences}

    @property
    def parents(self) -> dict[str, list[str]]:
        names = self.variables.names
        return {
            name: [names[parent] for parent in table.grid.parents]
            for name, table in zip(names, self.net.tables, strict=True)
        }

    def clamp(self, names: Iterable[str]) -> CPNet:
        """Return the net in which these variables never flip, as befits the weather."""
        clamped = [self.variables.number(name, "clamp") for name in names]
        return CPNet(self.variables, self.net.clamp(clamped))

    def strict_cycle(self, *, timeout: float = DEFAULT_TIMEOUT) -> StrictCycle | None:
        """Find a strict preference that lies on a cycle of flips, if there is one."""
        lost = find_strict_cycle(self.net, Deadline(timeout))
        if lost is None:
            return None
        values = self.variables.values[lost.variable]
        when = self.variables.describe(self.net.tables[lost.variable].grid.assignment(lost.index))
        name = self.variables.names[lost.variable]
        return StrictCycle(name, when, values[lost.better], values[lost.worse])

    def dominates(self, a: Assignment, b: Assignment, *, timeout: float = DEFAULT_TIMEOUT) -> bool:
        """Say whether `a` is at least as good as `b`."""
        query = Query(self._packed, *self._encode(a, b))
        return first_proof([query], Deadline(timeout)) is not None

    def compare(
        self,
        a: Assignment,
        b: Assignment,
        *,
        method: Method | str = Method.HYBRID,
        max_flips: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Verdict:
        """Say how `a` stands to `b`, with flips that prove it.

        `sat_flip` tries up to `max_flips` flips, by default twice the number of variables. Finding
        none proves nothing, so it then answers unknown unless no sequence could be longer.
        """
        first, second = self._encode(a, b)
        deadline = Deadline(timeout)
        bound = self._bound(method, max_flips)
        if self.net.indifferent(first, second):
            ways: list[list[Outcome] | None] = [None, None]
            with suppress(GaveUpError):
                for way, pair in enumerate([(first, second), (second, first)]):
                    ways[way] = self._outcomes(self._prove([pair], bound, deadline))
            return Verdict(Relation.INDIFFERENT, *ways)
        try:
            proof = self._prove([(first, second), (second, first)], bound, deadline)
        except GaveUpError:
            return Verdict(Relation.UNKNOWN)
        if proof is not None:
            relation = Relation.BETTER if proof[0] is first else Relation.WORSE
            return Verdict(relation, self._outcomes(proof))
        exhaustive = bound is None or bound >= prod(self.net.sizes) - 1
        return Verdict(Relation.INCOMPARABLE if exhaustive else Relation.UNKNOWN)

    def shortest_flips(
        self,
        a: Assignment,
        b: Assignment,
        *,
        method: Method | str = Method.HYBRID,
        max_flips: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> list[Outcome] | None:
        """List the outcomes on a shortest worsening way from `a` to `b`, or None if there is none.

        With `sat_flip`, None means only that there is none within `max_flips`.
        """
        start, goal = self._encode(a, b)
        deadline = Deadline(timeout)
        if (bound := self._bound(method, max_flips)) is not None:
            flips = find_flipping_sequence(self.net, start, goal, bound, deadline)
        elif proof := self._prove([(start, goal)], None, deadline):
            flips = shortest(Query(self._packed, start, goal, shortest=True), proof[1], deadline)
        else:
            return None
        return None if flips is None else self._outcomes((start, flips))

    def is_flipping_sequence(self, outcomes: Iterable[Assignment]) -> bool:
        """Check a proof: each outcome must follow from the one before by one worsening flip."""
        numbered = [self.variables.encode(outcome, "flips") for outcome in outcomes]
        for before, after in pairwise(numbered):
            flipped = [v for v, value in enumerate(after) if value != before[v]]
            if len(flipped) != 1:
                return False
            [variable] = flipped
            if not self.net.tables[variable].row(before)[before[variable]] >> after[variable] & 1:
                return False
        return bool(numbered)

    def best(
        self,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Outcome | None:
        """Find a feasible outcome that no feasible outcome beats. Given variables never flip."""
        allowed = self.variables.allowed(self.variables.evidence(given))
        clauses = self.variables.clauses(forbidden)
        outcome = optimise.best(self.net, allowed, clauses, Deadline(timeout))
        return None if outcome is None else self.variables.decode(outcome)

    def undominated(
        self,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Iterator[Outcome]:
        """Yield, lazily, all the outcomes that `best` could return. Each has its own `timeout`."""
        evidence = self.variables.evidence(given)
        allowed, clauses = self.variables.allowed(evidence), self.variables.clauses(forbidden)
        deadline = Deadline(timeout)
        outcomes = optimise.undominated(self.net.clamp(evidence), allowed, clauses, deadline)
        return map(self.variables.decode, deadline.for_each(outcomes))

    @cached_property
    def _packed(self) -> PackedNet:
        return PackedNet(self.net)

    def _encode(self, a: Assignment, b: Assignment) -> tuple[list[int], list[int]]:
        return self.variables.encode(a, "a"), self.variables.encode(b, "b")

    def _bound(self, method: Method | str, max_flips: int | None) -> int | None:
        """Return the most flips that SAT-FLIP is to try, or None for the hybrid."""
        if choice(Method, method, "method") is Method.HYBRID:
            return None
        wanted = 2 * len(self.net.sizes) if max_flips is None else max(max_flips, 0)
        return min(wanted, prod(self.net.sizes) - 1)

    def _prove(
        self, pairs: Sequence[tuple[list[int], list[int]]], bound: int | None, deadline: Deadline
    ) -> _Proof | None:
        """Find flips from the first outcome to the second in any one of the pairs."""
        if bound is not None:
            for start, goal in pairs:
                if (flips := sat_flip(self.net, start, goal, bound, deadline)) is not None:
                    return start, shorten(self.net, start, flips, deadline)
            return None
        found = first_proof([Query(self._packed, *pair) for pair in pairs], deadline)
        return None if found is None else (found.query.start, found.flips(deadline))

    def _outcomes(self, proof: _Proof | None) -> list[Outcome] | None:
        return None if proof is None else list(map(self.variables.decode, replay(*proof)))
