"""The peers RC2 and toulbar2. Each builds its model from ready tables of numbers."""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise

import pytoulbar2
from pysat.examples.rc2 import RC2, RC2Stratified
from pysat.formula import WCNF

from druthers.nets.possibilistic.optimum import CostTable
from druthers.nets.table import Net

from .homes import Partial


def rc2_best(
    net: Net, given: Partial, forbidden: Sequence[Partial], stratified: bool = False
) -> list[int]:
    """Minimise each variable's place in its row, with weights that put parents first."""
    *first, top = accumulate(net.sizes, initial=1)
    hard = [[first[v] + x] for v, x in given.items()]
    hard += [[-first[v] - x for v, x in bad.items()] for bad in forbidden]
    formula, weight = WCNF(), 1
    for v in reversed(net.order):
        size, table = net.sizes[v], net.tables[v]
        own = range(first[v], first[v] + size)
        hard += [list(own), *([-x, -y] for x, y in combinations(own, 2))]
        if v in given:
            continue
        rungs = range(top, top := top + size - 1)
        hard += [[lower, -upper] for lower, upper in pairwise(rungs)]
        for index, row in enumerate(table.rows):
            elsewhere = [-first[p] - x for p, x in table.grid.assignment(index)]
            places = ((z, size - below.bit_count()) for z, below in zip(own, row, strict=True))
            hard += [[*elsewhere, -z, rungs[place - 1]] for z, place in places if place]
        for rung in rungs:
            formula.append([-rung], weight=weight)
        weight *= size
    formula.hard, formula.nv = hard, top - 1
    with (RC2Stratified if stratified else RC2)(formula, solver="m22") as solver:
        true = set(solver.compute())
    return [next(x for x in range(d) if first[v] + x in true) for v, d in enumerate(net.sizes)]


def toulbar2_best(
    tables: Sequence[CostTable], given: Partial, forbidden: Sequence[Partial], seconds: int
) -> list[int] | None:
    """Minimise the sum of the costs, or return None if that is not proved in time."""
    top = 1 + sum(max(map(max, table.rows)) for table in tables)
    problem = pytoulbar2.CFN(top)
    for v, table in enumerate(tables):
        problem.AddVariable(f"x{v}", range(len(table.rows[0])))
    for v, table in enumerate(tables):
        if v not in given:
            problem.AddFunction([*table.grid.parents, v], [c for row in table.rows for c in row])
    for bad in forbidden:
        problem.AddCompactFunction(list(bad), 0, [list(bad.values())], [top])
    for v, x in given.items():
        problem.Assign(v, x)
    solution = problem.Solve(timeLimit=seconds)
    return solution[0] if solution and problem.Limit is None else None
