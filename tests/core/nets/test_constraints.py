from itertools import combinations, product
from random import Random

import pytest

from druthers.nets.budget import Deadline
from druthers.nets.constraints import Constraints
from druthers.nets.errors import GaveUpError


def pigeonholes(holes):
    full = (1 << holes) - 1
    clauses = [
        [(a, full ^ 1 << hole), (b, full ^ 1 << hole)]
        for a, b in combinations(range(holes + 1), 2)
        for hole in range(holes)
    ]
    return [holes] * (holes + 1), clauses


@pytest.mark.parametrize("seed", range(150))
def test_satisfy_and_narrow_agree_with_brute_force(seed):
    rng = Random(seed)
    sizes = [rng.randint(1, 4) for _ in range(5)]
    clauses = [
        [(v, rng.randrange(1 << sizes[v])) for v in rng.choices(range(5), k=rng.randint(2, 3))]
        for _ in range(rng.randint(0, 12))
    ]

    def models(masks):
        return [
            list(outcome)
            for outcome in product(*map(range, sizes))
            if all(mask >> value & 1 for mask, value in zip(masks, outcome, strict=True))
            and all(any(mask >> outcome[v] & 1 for v, mask in clause) for clause in clauses)
        ]

    with Constraints(sizes, clauses) as constraints:
        for _ in range(6):
            masks = [rng.randrange(1, 1 << size) | rng.randrange(1 << size) for size in sizes]
            found = constraints.satisfy(masks)
            assert found in (models(masks) or [None])
            for variable in range(5 if found else 0):
                narrower = masks.copy()
                narrower[variable] &= (mask := rng.randrange(1, 1 << sizes[variable]))
                assert constraints.narrow(variable, mask) == bool(models(narrower))
                masks = narrower if models(narrower) else masks
                assert constraints.model in models(masks)


def test_an_empty_clause_or_mask_cannot_be_met():
    assert Constraints([2], [[]]).satisfy([0b11]) is None
    assert Constraints([2], []).satisfy([0]) is None


@pytest.mark.parametrize("seconds", [None, 0.05])
def test_a_hard_problem_gives_up(seconds):
    sizes, clauses = pigeonholes(12)
    deadline = seconds and Deadline(seconds)
    with Constraints(sizes, clauses, deadline) as constraints, pytest.raises(GaveUpError):
        constraints.satisfy([-1] * len(sizes))
