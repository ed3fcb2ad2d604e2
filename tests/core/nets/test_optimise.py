from itertools import islice
from random import Random
from time import sleep

import pytest

from druthers import CPNet

from .brute import distances, key, random_question, small_net


@pytest.mark.parametrize("seed", range(120))
def test_best_and_undominated_agree_with_brute_force(seed):
    rng = Random(seed)
    net = small_net(rng)
    given, forbidden, feasible = random_question(net, rng)
    below = {key(net, outcome): distances(net.clamp(given), outcome) for outcome in feasible}
    expected = [b for b in below if not any(b in below[a] and a not in below[b] for a in below)]
    assert sorted(key(net, own) for own in net.undominated(given, forbidden)) == expected
    best = net.best(given, forbidden)
    assert (best and key(net, best)) in (expected or [None])


def test_a_tie_is_left_open_until_the_children_have_chosen():
    preferences = [{"variable": "a", "order": [[1, 2]]}, {"variable": "b", "order": [1, 2]}]
    net = CPNet.from_dict({"variables": {"a": [1, 2], "b": [1, 2]}, "preferences": preferences})
    assert net.best(forbidden=[{"a": 1, "b": 1}]) == {"a": 2, "b": 1}
    assert net.best(forbidden=[{"a": [1, 2], "b": 1}])["b"] == 2


def test_undominated_is_lazy_and_its_caller_may_pause():
    net = CPNet.from_dict({"variables": {f"x{i}": [0, 1] for i in range(80)}})
    found = net.undominated(timeout=0.2)
    next(found)
    sleep(0.25)
    assert len(list(islice(found, 3))) == 3


def test_a_long_chain_has_one_optimum_and_needs_no_enumeration():
    preferences = [{"variable": "x0", "order": [1, 0]}] + [
        {"variable": f"x{i}", "when": {f"x{i - 1}": x}, "order": [x, 1 - x]}
        for i in range(1, 1000)
        for x in (0, 1)
    ]
    variables = {f"x{i}": [0, 1] for i in range(1000)}
    net = CPNet.from_dict({"variables": variables, "preferences": preferences})
    assert list(net.undominated()) == [dict.fromkeys(variables, 1)]
