"""Possibilistic preference networks, by name."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice
from typing import Any, Self

from ..budget import DEFAULT_TIMEOUT, Deadline
from ..cpnet import CPNet
from ..relation import Relation, Verdict
from ..shapes import choice, malformed, mapping
from ..variables import Assignment, Condition, Outcome, Variables
from .degree import Combine, Degree, Weight, compare_degrees
from .logic import Formula, LogicBase
from .optimum import CostTable, cost_of, ranked
from .symbols import SymbolOrder
from .tables import WeightTable, convert, read_chains, read_tables, write_tables


class PossibilisticNet:
    """A net that gives each outcome a degree: the product, or the least, of its weights.

    Unlike in a CP-net, an important child can outweigh its parent.

    >>> net = PossibilisticNet.from_dict({
    ...     "variables": {"blinds": ["open", "closed"], "lamp": ["off", "on"]},
    ...     "preferences": [
    ...         {"variable": "blinds", "weights": {"closed": 0.9}},
    ...         {"variable": "lamp", "when": {"blinds": "open"}, "weights": {"on": 0.2}},
    ...     ],
    ... })
    >>> net.best(forbidden=[{"lamp": "off"}])
    {'blinds': 'closed', 'lamp': 'on'}
    """

    def __init__(
        self,
        variables: Variables,
        tables: Sequence[WeightTable],
        combine: Combine,
        order: SymbolOrder,
    ) -> None:
        self.variables = variables
        self.tables = tables
        self.combine = combine
        self.order = order

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> Self:
        """Read a document. A weight that it does not state is 1."""
        keys = ("variables", "preferences", "combine", "weight_orders")
        sections = mapping(document, "net", keys)
        variables = Variables(sections.get("variables"))
        combine = choice(Combine, sections.get("combine", Combine.PRODUCT), "combine")
        tables = read_tables(variables, sections.get("preferences", ()))
        chains = read_chains(sections.get("weight_orders", ()), tables)
        return cls(variables, tables, combine, SymbolOrder(chains))

    @classmethod
    def from_cpnet(
        cls, net: CPNet, *, per_variable: bool = False, combine: Combine | str = Combine.PRODUCT
    ) -> Self:
        """Give every value that is beaten in its row a symbolic weight. Tied values share one.

        With `per_variable`, a variable's rows share one symbol for each step down from the top.
        """
        tables, chains = convert(net.variables, net.net, per_variable)
        return cls(net.variables, tables, choice(Combine, combine, "combine"), SymbolOrder(chains))

    def to_dict(self) -> dict[str, Any]:
        chains = [[list(g) if len(g) > 1 else g[0] for g in chain] for chain in self.order.chains]
        return {
            "variables": self.variables.to_dict(),
            "preferences": write_tables(self.variables, self.tables),
            "combine": str(self.combine),
            **({"weight_orders": chains} if chains else {}),
        }

    def degree(self, outcome: Assignment) -> Degree:
        return Degree.of(self._weights(outcome, "outcome"), self.combine)

    def violated(self, outcome: Assignment) -> dict[str, Weight]:
        """Map each variable that does not have a preferred value to the weight that it has."""
        weights = zip(self.variables.names, self._weights(outcome, "outcome"), strict=True)
        return {name: weight for name, weight in weights if weight != 1}

    def compare(self, a: Assignment, b: Assignment) -> Verdict:
        """Say how `a` stands to `b` under every choice of numbers that the symbols admit."""
        first = Degree.of(self._weights(a, "a"), self.combine)
        second = Degree.of(self._weights(b, "b"), self.combine)
        return Verdict(compare_degrees(first, second, self.order))

    def compare_by_inclusion(self, a: Assignment, b: Assignment) -> Verdict:
        """Ignore the weights: an outcome is better if it violates just some of the other's."""
        first, second = self.violated(a).keys(), self.violated(b).keys()
        return Verdict(Relation.of(first <= second, second <= first))

    def best(
        self,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Outcome | None:
        """Find a feasible outcome that no feasible outcome beats."""
        return next(iter(self.top(1, given, forbidden, timeout=timeout)), None)

    def top(
        self,
        k: int,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> list[Outcome]:
        """List up to `k` feasible outcomes, so that none is beaten by a later or an omitted one.

        A min-based net breaks its many ties by the product.
        """
        if k < 0:
            raise malformed("k", "a count", k)
        allowed = self.variables.allowed(self.variables.evidence(given))
        clauses, worst_first = self.variables.clauses(forbidden), self.combine is Combine.MIN
        deadline = Deadline(timeout)
        outcomes = ranked(self._costs, allowed, clauses, worst_first, deadline, only_first=k == 1)
        with closing(outcomes):
            return list(map(self.variables.decode, islice(outcomes, k)))

    def to_logic(self) -> LogicBase:
        """Translate each weight below 1 into a clause against its entry."""
        formulas = [
            Formula(
                self.variables.describe([*table.grid.assignment(index), (variable, value)]),
                Degree.of([weight], self.combine),
            )
            for variable, table in enumerate(self.tables)
            for index, row in enumerate(table.rows)
            for value, weight in enumerate(row)
            if weight != 1
        ]
        return LogicBase(self.variables, formulas, self.combine, self.order)

    def _weights(self, outcome: Assignment, place: str) -> list[Weight]:
        values = self.variables.encode(outcome, place)
        return [t.rows[t.grid.index(values)][x] for t, x in zip(self.tables, values, strict=True)]

    @cached_property
    def _costs(self) -> list[CostTable]:
        return [
            CostTable(table.grid, [[cost_of(w, self.order) for w in row] for row in table.rows])
            for table in self.tables
        ]
