"""Possibilistic logic: a net as weighted clauses."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..budget import DEFAULT_TIMEOUT, Deadline
from ..encoding import Clause, Encoding
from ..maxsat import MaxSat, least_worst
from ..sat import Solver
from ..shapes import at_most, malformed
from ..variables import Assignment, Condition, Outcome, Variables
from .degree import Combine, Degree, Weight
from .optimum import cost_of
from .symbols import SymbolOrder
from .tables import read_weight

MAX_FORMULAS = 20_000


@dataclass(frozen=True, slots=True)
class Formula:
    """The clause "not all of `against`", with necessity `1 - weight`."""

    against: Outcome
    weight: Degree

    def __str__(self) -> str:
        clause = " or ".join(f"{name}!={value}" for name, value in self.against.items())
        necessity = f"1 - {self.weight}" if self.weight.symbols else f"{1 - float(self.weight):g}"
        return f"({clause}, {necessity})"


@dataclass(frozen=True, slots=True)
class LogicBase:
    """Formulas that give an outcome the product, or the minimum, of the weights it violates."""

    variables: Variables
    formulas: Sequence[Formula]
    combine: Combine
    order: SymbolOrder

    def degree(self, outcome: Assignment) -> Degree:
        self.variables.encode(outcome, "outcome")
        violated = [f.weight for f in self.formulas if f.against.items() <= outcome.items()]
        if self.combine is Combine.MIN and any(len(degree.weights) > 1 for degree in violated):
            # A base made by `ordinary`, where the least weight is the product of all the others.
            return max(violated, key=self._cost)
        return Degree.of((w for degree in violated for w in degree.weights), self.combine)

    def with_formula(self, against: Assignment, weight: Weight | float) -> LogicBase:
        """Add a formula, such as a new wish whose consistency with the net is to be checked."""
        self.variables.evidence(against, "against")
        if any(len(formula.weight.weights) > 1 for formula in self.formulas):
            # The minimum of a symbolic product and a new weight has no `Degree`.
            raise malformed("with_formula", "a base from to_logic", "products of symbols")
        degree = Degree.of([read_weight(weight, "weight")], self.combine)
        return replace(self, formulas=[*self.formulas, Formula(dict(against), degree)])

    def ordinary(self, *, timeout: float = DEFAULT_TIMEOUT) -> LogicBase:
        """Return a min-based base with the same degrees. It can be exponentially larger."""
        if self.combine is Combine.MIN:
            return self
        deadline = Deadline(timeout)
        formulas: list[Formula] = []
        for formula in self.formulas:
            deadline.check()
            formulas += [formula, *_joined(formula, formulas)]
            at_most(len(formulas), MAX_FORMULAS, "ordinary base", "formulas")
        return replace(self, formulas=formulas, combine=Combine.MIN)

    def height(
        self,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> Degree | None:
        """Find a degree that no feasible outcome beats, or None if none is feasible.

        The base's degree of inconsistency is 1 less this.
        """
        deadline = Deadline(timeout)
        with Solver() as solver:
            encoding = Encoding(solver, self.variables.sizes)
            allowed = self.variables.allowed(self.variables.evidence(given))
            solver.add([literal] for literal in encoding.confine(allowed))
            encoding.require(self.variables.clauses(forbidden))
            costs = self._soften(encoding, self.variables.clauses(f.against for f in self.formulas))
            if self.combine is Combine.PRODUCT:
                model = MaxSat(solver, deadline, costs).minimise_once()
            else:
                model = None if least_worst(solver, costs, deadline) is None else solver.model()
        return (
            None if model is None else self.degree(self.variables.decode(encoding.outcome(model)))
        )

    def is_consistent(
        self,
        given: Assignment | None = None,
        forbidden: Iterable[Condition] | None = None,
        *,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> bool:
        """Say whether some feasible outcome violates no formula."""
        height = self.height(given, forbidden, timeout=timeout)
        return height is not None and not height.weights

    def _cost(self, degree: Degree) -> int:
        return sum(cost_of(weight, self.order) for weight in degree.weights)

    def _soften(self, encoding: Encoding, clauses: Sequence[Clause]) -> dict[int, int]:
        """Add each formula's clause behind a literal, and map the literals to their costs."""
        costs = {}
        for formula, clause in zip(self.formulas, clauses, strict=True):
            obeyed = encoding.solver.fresh()
            encoding.solver.add([[-obeyed, *(encoding[pair] for pair in clause)]])
            costs[obeyed] = self._cost(formula.weight)
        return costs


def _joined(formula: Formula, others: Iterable[Formula]) -> Iterator[Formula]:
    """Yield the disjunction with each other formula, unless it is a tautology."""
    for other in others:
        against = other.against | formula.against
        if other.against.items() <= against.items():
            weights = (*other.weight.weights, *formula.weight.weights)
            yield Formula(against, Degree.of(weights, Combine.PRODUCT))
