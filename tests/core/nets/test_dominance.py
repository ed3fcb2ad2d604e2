from collections import Counter
from itertools import combinations
from random import Random
from threading import Thread
from time import monotonic, sleep

import pytest

from benchmarks.nets.common import build, random_outcome, ranking, walk
from druthers import CPNet, GaveUpError, Relation, random_cpnet
from druthers.nets.budget import Deadline
from druthers.nets.dominance import hybrid, search
from druthers.nets.dominance.packing import PackedNet
from druthers.nets.dominance.query import Query
from druthers.nets.dominance.sequences import replay
from druthers.nets.dominance.steps import ParallelSteps
from druthers.nets.sat import Solver

from .brute import distances, key, outcomes, small_net
from .examples import BLINDS
from .test_constraints import pigeonholes

CLOSED = {"weather": "fair", "time": "night", "blinds": "closed"}
OPEN = CLOSED | {"blinds": "open"}


def pairs(net, rng, count=12):
    """Outcomes with the fewest flips from the first to the second: half of them have some."""
    everything = outcomes(net)
    for number in range(count):
        reached = distances(net, a := rng.choice(everything))
        b = (
            net.variables.decode(rng.choice(list(reached)))
            if number % 2
            else rng.choice(everything)
        )
        yield a, b, reached.get(key(net, b))


def assert_proves(net, flips, start, goal):
    assert (flips[0], flips[-1]) == (start, goal)
    assert net.is_flipping_sequence(flips)


def test_figure_1():
    net = CPNet.from_dict(BLINDS)
    relations = Counter(net.compare(a, b).relation for a, b in combinations(outcomes(net), 2))
    assert relations["better"] + relations["worse"] == 22
    assert (relations["indifferent"], relations["incomparable"]) == (8, 36)
    assert sum(net.is_flipping_sequence([a, b]) for a in outcomes(net) for b in outcomes(net)) == 22
    assert len({tuple(net.net.box(key(net, outcome))) for outcome in outcomes(net)}) == 7
    assert len(list(net.undominated())) == 6


def test_clamping_the_weather_restores_the_stated_preference():
    net = CPNet.from_dict(BLINDS)
    assert net.compare(CLOSED, OPEN).relation == "indifferent"
    assert len(net.shortest_flips(OPEN, CLOSED)) == 4
    assert net.clamp(["weather"]).compare(CLOSED, OPEN).relation == "better"


def test_a_length_bound_never_makes_a_wrong_answer():
    net = CPNet.from_dict(BLINDS)
    assert net.compare(CLOSED, OPEN, method="sat_flip", max_flips=2).relation == "indifferent"
    by_day = OPEN | {"time": "day"}
    assert net.compare(by_day, OPEN, method="sat_flip", max_flips=2).relation == "unknown"
    assert net.compare(by_day, OPEN, method="sat_flip", max_flips=11).relation == "incomparable"


@pytest.mark.parametrize("first_nodes", [1, 40], ids=["all stages", "default"])
@pytest.mark.parametrize("seed", range(60))
def test_compare_and_shortest_agree_with_brute_force(seed, first_nodes, monkeypatch):
    monkeypatch.setattr(hybrid, "_FIRST_NODES", first_nodes)
    rng = Random(seed)
    net = small_net(rng, variables=6, values=4)
    for a, b, length in pairs(net, rng):
        verdict = net.compare(a, b)
        assert verdict.relation == Relation.of(length is not None, key(net, a) in distances(net, b))
        if verdict.relation != "incomparable":
            assert_proves(net, verdict.flips, *((b, a) if verdict.relation == "worse" else (a, b)))
        if verdict.relation == "indifferent":
            assert_proves(net, verdict.flips_back, b, a)
        shortest = net.shortest_flips(a, b)
        assert (shortest and len(shortest) - 1) == length
        if shortest:
            assert_proves(net, shortest, a, b)


@pytest.mark.parametrize("seed", range(15))
def test_sat_flip_finds_shortest_sequences_within_its_bound(seed):
    rng = Random(seed)
    net = small_net(rng)
    for a, b, length in pairs(net, rng, 6):
        flips = net.shortest_flips(a, b, method="sat_flip", max_flips=3)
        assert (flips and len(flips) - 1) == (
            length if length is not None and length <= 3 else None
        )
        if flips:
            assert_proves(net, flips, a, b)


@pytest.mark.parametrize("seed", range(30))
def test_parallel_steps_alone_agree_with_brute_force(seed):
    rng = Random(seed)
    net = small_net(rng, variables=6)
    for a, b, length in pairs(net, rng):
        query = Query(PackedNet(net.net), key(net, a), key(net, b))
        if (root := query.root()) and root.remaining:
            with Solver() as solver:
                trail = ParallelSteps(query, root, solver, Deadline(9)).solve(length or 9, 10**6)
            assert (trail is None) == (length is None)
            if trail:
                flips = replay(query.start, query.flips(trail))
                assert_proves(net, list(map(net.variables.decode, flips)), a, b)


def test_no_time_means_unknown():
    rng = Random(0)
    net = random_cpnet({f"x{i}": [0, 1, 2] for i in range(6)}, 0.8, 0.4, rng)
    hurried = [(a, b, net.compare(a, b, timeout=0).relation) for a, b, _ in pairs(net, rng, 60)]
    assert all(relation in ("unknown", net.compare(a, b).relation) for a, b, relation in hurried)
    a, b, _ = next(own for own in hurried if own[2] == "unknown")
    with pytest.raises(GaveUpError):
        net.dominates(a, b, timeout=0) or net.dominates(b, a, timeout=0)


def test_other_threads_run_during_a_hard_solve():
    sizes, clauses = pigeonholes(12)
    net = CPNet.from_dict({"variables": {str(v): list(range(n)) for v, n in enumerate(sizes)}})
    forbidden = [{str(v): (~mask & 0xFFF).bit_length() - 1 for v, mask in own} for own in clauses]
    gave_up = []

    def solve():
        with pytest.raises(GaveUpError):
            net.best(forbidden=forbidden, timeout=1)
        gave_up.append(True)

    thread = Thread(target=solve)
    began, turns = monotonic(), 0
    thread.start()
    while thread.is_alive():
        sleep(0.001)
        turns += 1
    assert gave_up
    assert turns > 150
    assert monotonic() - began < 3


def test_a_false_proof_is_refused():
    net = CPNet.from_dict(BLINDS)
    assert net.is_flipping_sequence([CLOSED, OPEN])
    assert not net.is_flipping_sequence([OPEN, CLOSED])
    assert not net.is_flipping_sequence([CLOSED, OPEN | {"weather": "rain"}])
    assert not net.is_flipping_sequence([])


def test_the_bound_on_detours_never_hides_a_shorter_sequence(monkeypatch):
    """Too large to enumerate, so A* on the Hamming distance alone is the reference."""
    for seed in range(300):
        rng = Random(seed)
        parents = [rng.sample(range(v), min(v, rng.randint(1, 3))) for v in range(14)]
        net = build([3] * 14, parents, lambda _, rng=rng: ranking(3, rng, ties=0.1))
        start = random_outcome(net.net, rng)
        a, b = map(net.variables.decode, (start, walk(net.net, start, 30, rng)))
        found = net.shortest_flips(a, b)
        assert net.is_flipping_sequence(found)
        with monkeypatch.context() as patch:
            patch.setattr(search, "_detour_ahead", lambda *_: 0)
            assert len(found) == len(net.shortest_flips(a, b))
