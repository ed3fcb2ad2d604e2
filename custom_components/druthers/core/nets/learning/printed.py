"""The learner of section IV of "CP-nets with Indifference", with its clauses as printed."""

from itertools import combinations

from ..budget import Deadline
from ..document import MAX_ROWS
from ..maxsat import MaxSat
from ..sat import Solver
from ..table import Grid, Net, Table
from .data import Data
from .tables import TableRules, need_of


def search(data: Data, deadline: Deadline) -> Net | None:
    """Add variables one at a time, each with the fewest parents among those already added."""
    tables = [Table.empty(size) for size in data.variables.sizes]
    waiting = list(data.learned)
    added = [variable for variable in range(len(tables)) if variable not in waiting]
    refused: set[tuple[int, ...]] = set()
    count = 0
    while waiting and count <= min(data.max_parents, len(added)):
        trials = ((v, *parents) for v in waiting for parents in combinations(added, count))
        for trial in trials:
            variable, *parents = trial
            if trial in refused or (grid := data.grid(parents)).count > MAX_ROWS:
                continue
            if table := _fit(data, variable, grid, deadline):
                tables[variable] = table
                waiting.remove(variable)
                added.append(variable)
                count = 0
                break
            refused.add(trial)
        else:
            count += 1
    return None if waiting else Net(tables)


def _fit(data: Data, variable: int, grid: Grid, deadline: Deadline) -> Table | None:
    """Find a table with the fewest rules that satisfies every clause."""
    deadline.check()
    needs = {(need_of(claim, variable, grid), claim.holds) for claim in data.claims[variable]}
    supports = [need for need, holds in needs if holds]
    with Solver() as solver:
        rules = TableRules(solver, grid, data.variables.sizes[variable], supports, deadline)
        solver.add(map(rules.either, supports))
        solver.add([-z] for need, holds in needs if not holds for z in rules.either(need))
        fewest = MaxSat(solver, deadline, {-z: 1 for z in rules.literals.values()})
        model = fewest.minimise()
        return None if model is None else rules.table(model)
