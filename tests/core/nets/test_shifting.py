from itertools import product
from math import inf, prod
from random import Random

import pytest

from druthers import GaveUpError
from druthers.nets.budget import Deadline
from druthers.nets.possibilistic import shifting
from druthers.nets.possibilistic.shifting import Factor, shifted


def totals(factors, domains, clauses):
    """Map each feasible outcome to its cost."""
    tables = [
        (scope, dict(zip(product(*(domains[v] for v in scope)), costs, strict=True)))
        for scope, costs in factors
    ]
    costs = {
        outcome: sum(table[tuple(outcome[v] for v in scope)] for scope, table in tables)
        for outcome in product(*domains)
        if all(any(mask >> outcome[v] & 1 for v, mask in clause) for clause in clauses)
    }
    return {outcome: cost for outcome, cost in costs.items() if cost < inf}


@pytest.mark.parametrize("seed", range(150))
def test_every_feasible_outcome_gets_cheaper_by_the_same_amount(seed, monkeypatch):
    monkeypatch.setattr(shifting, "_MAX_CLAUSE_ENTRIES", 4 if seed % 3 else 128)
    rng = Random(seed)
    domains = [sorted(rng.sample(range(4), rng.randint(1, 4))) for _ in range(5)]
    scopes = [rng.sample(range(5), rng.randint(1, 3)) for _ in range(6)]
    pool = [0, 0, 0, inf, *(rng.randrange(1 << 60) for _ in range(8))]
    factors = [Factor(s, rng.choices(pool, k=prod(len(domains[v]) for v in s))) for s in scopes]
    clauses = [
        [(v, rng.randrange(-8, 16)) for v in rng.choices(range(5), k=rng.randint(1, 3))]
        for _ in range(rng.randint(0, 4))
    ]
    moved, wide = shifted(factors, domains, clauses, Deadline(9))
    before, after = totals(factors, domains, clauses), totals(moved, domains, wide)
    assert before.keys() == after.keys()
    assert len({before[outcome] - after[outcome] for outcome in before}) <= 1
    assert all(cost >= 0 for factor in moved for cost in factor.costs)


def test_a_cost_that_no_single_table_forces_comes_off():
    """Either value of the middle variable forces one of its neighbours to pay."""
    domains = [[0, 1]] * 3
    factors = [Factor([0], [0, 5]), Factor([2], [0, 7])]
    clauses = [[(1, 0b10), (0, 0b10)], [(1, 0b01), (2, 0b10)]]
    moved, wide = shifted(factors, domains, clauses, Deadline(9))
    assert min(totals(factors, domains, clauses).values()) == 5
    assert min(totals(moved, domains, wide).values()) == 0


def test_shifting_gives_up_at_its_deadline():
    with pytest.raises(GaveUpError):
        shifted([Factor([0], [0, 1])], [[0, 1]], [], Deadline(0))
