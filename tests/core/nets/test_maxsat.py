from itertools import product
from random import Random

import pytest

from druthers.nets import maxsat
from druthers.nets.budget import Deadline
from druthers.nets.maxsat import MaxSat
from druthers.nets.sat import Solver

SIZE = 10


@pytest.mark.parametrize("hasty", [False, True])
@pytest.mark.parametrize("method", [MaxSat.minimise, MaxSat.minimise_once])
@pytest.mark.parametrize("seed", range(40))
def test_the_optimum_agrees_with_brute_force(seed, method, hasty, monkeypatch):
    monkeypatch.setattr(maxsat, "_SMALL_CORE", seed % 4)
    rng = Random(seed)
    variables = range(1, SIZE + 1)
    clauses = [
        [v if rng.random() < 0.8 else -v for v in rng.sample(variables, rng.randint(2, 4))]
        for _ in range(rng.randint(10, 70))
    ]
    wanted = {-v: rng.randint(1, rng.choice([1, 5, 10**6])) for v in variables}

    def cost(true):
        if all(not true.isdisjoint(clause) for clause in clauses):
            return sum(weight for literal, weight in wanted.items() if literal not in true)
        return None

    costs = {cost(set(literals)) for literals in product(*((v, -v) for v in variables))}
    with Solver() as solver:
        solver.fresh(SIZE)
        solver.add(clauses)
        model = method(MaxSat(solver, Deadline(9), wanted, hasty=hasty))
    assert (model and cost(set(model))) == min(costs - {None}, default=None)


def test_a_closed_solver_refuses_work():
    with Solver() as solver:
        pass
    with pytest.raises(ValueError, match="closed"):
        solver.solve()
