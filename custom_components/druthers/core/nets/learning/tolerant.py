"""The repaired learner: soft clauses, minimal models, and negative examples checked for real."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from math import inf
from typing import NamedTuple

from ..budget import Deadline
from ..dominance.sequences import replay
from ..errors import GaveUpError
from ..maxsat import MaxSat
from ..sat import Solver
from ..table import Grid, Net, Table
from .data import Data, Example
from .evidence import RULE_COST, UNIT, Evidence
from .mistakes import Mistake, mistakes
from .structure import ParentSearch
from .tables import TableRules
from .votes import votes

_ESTIMATES = 5
_ESTIMATE_SHARE = 0.6
_REPAIRS = 30
_MAX_CONFLICTS = 5_000


class Fit(NamedTuple):
    """A net, and the weight of the examples it goes against: infinite if time ran out first."""

    net: Net
    wrong: float


def search(data: Data, caution: float, deadline: Deadline) -> Fit:
    """Find the net that goes against the least weight of examples."""
    evidence, estimated = _estimate(
        data, caution, Deadline(deadline.seconds_left * _ESTIMATE_SHARE)
    )
    best, least = _net(data, estimated), inf
    with Solver() as solver, suppress(GaveUpError):
        least = _weight(list(mistakes(best, data, deadline)))
        grids = {variable: table.grid for variable, table in estimated.items()}
        maxsat = MaxSat(solver, deadline, max_conflicts=_MAX_CONFLICTS)
        tables = _JointTables(data, evidence, grids, maxsat, deadline)
        for _ in range(_REPAIRS):
            net = tables.solve()
            found = list(mistakes(net, data, deadline))
            if _weight(found) <= least:
                best, least = net, _weight(found)
            if not sum(map(tables.discourage, found)):
                break
    return Fit(best, least)


def _estimate(
    data: Data, caution: float, deadline: Deadline
) -> tuple[dict[int, Evidence], dict[int, Table]]:
    """Choose parents and rough tables, then weigh the claims by those tables and choose again."""
    cast, parent_search = votes(data, None), ParentSearch(data, caution)
    tables: dict[int, Table] = {}
    for _ in range(_ESTIMATES):
        evidence = {variable: Evidence(data, variable, cast[variable]) for variable in data.learned}
        chosen = parent_search.choose(evidence, deadline)
        late = deadline.seconds_left <= 0
        if not (late and tables):
            tables = {v: evidence[v].table(data.grid(parents)) for v, parents in chosen.items()}
        if late or (fresh := votes(data, tables)) == cast:
            break
        # All variables move at once, so half steps keep them from chasing each other.
        for variable, own in fresh.items():
            cast[variable] = [(old + new) / 2 for old, new in zip(cast[variable], own, strict=True)]
    return evidence, tables


def _weight(found: Iterable[Mistake]) -> float:
    return sum(example.weight for example in {mistake.example for mistake in found})


def _net(data: Data, tables: Mapping[int, Table]) -> Net:
    return Net([tables.get(v) or Table.empty(size) for v, size in enumerate(data.variables.sizes)])


class _JointTables:
    """All the tables in one MaxSAT problem, since a wrong proof uses rules from several."""

    def __init__(
        self,
        data: Data,
        evidence: Mapping[int, Evidence],
        grids: Mapping[int, Grid],
        maxsat: MaxSat,
        deadline: Deadline,
    ) -> None:
        self._data, self._maxsat = data, maxsat
        self._rules: dict[int, TableRules] = {}
        self._respected: dict[tuple[Example, tuple[int, ...]], int] = {}
        self._blocked: set[tuple[int, frozenset[int]]] = set()
        for variable, grid in grids.items():
            own, size = evidence[variable], data.variables.sizes[variable]
            rules = TableRules(maxsat.solver, grid, size, own.supports(grid), deadline)
            rules.weigh(maxsat, own.gains(grid), RULE_COST)
            self._rules[variable] = rules

    def solve(self) -> Net:
        model = self._maxsat.minimise()
        assert model is not None, "With no rules at all, every hard clause holds"
        return _net(self._data, {v: rules.table(model) for v, rules in self._rules.items()})

    def discourage(self, mistake: Mistake) -> bool:
        """Charge an example's weight for keeping all the rules of a proof that it denies."""
        # A denial of one flip already has its full weight against that flip's rule.
        if mistake.flips is None or len(mistake.flips) == 1:
            return False
        used = set()
        outcomes = replay(mistake.start, mistake.flips)
        for outcome, (variable, value) in zip(outcomes, mistake.flips, strict=False):
            rules = self._rules[variable]
            used.add(rules.literals[rules.grid.index(outcome), outcome[variable], value])
        key = mistake.example, mistake.start
        if key not in self._respected:
            self._respected[key] = self._maxsat.solver.fresh()
            self._maxsat.want(self._respected[key], round(mistake.example.weight * UNIT))
        block = self._respected[key], frozenset(used)
        if block in self._blocked:
            return False
        self._blocked.add(block)
        self._maxsat.solver.add([[-self._respected[key], *(-literal for literal in used)]])
        return True
