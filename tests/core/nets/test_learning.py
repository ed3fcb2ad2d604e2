from itertools import combinations
from random import Random
from time import monotonic

import pytest

from benchmarks.nets.learning import agreement, draw, hidden_net, nearby, spoil
from druthers import Comparison, CPNet, DruthersError, NoNetError, learn_exact, learn_tolerant
from druthers.nets.budget import Deadline
from druthers.nets.dominance.sequences import replay
from druthers.nets.learning.data import Data
from druthers.nets.learning.mistakes import mistakes

from .brute import distances, key, outcomes, small_net
from .examples import BLINDS, BLINDS_VARIABLES

CONTEXT = ["weather", "time"]


def overrides(rng, count, noise, distractions=0):
    """Comparisons on the blinds alone, among context that has nothing to do with them."""
    extra = {f"c{i}": list(range(rng.randint(2, 4))) for i in range(distractions)}
    variables = extra | BLINDS_VARIABLES
    truth = CPNet.from_dict(BLINDS)
    comparisons = []
    for _ in range(count):
        now = {name: rng.choice(values) for name, values in variables.items()}
        wanted = truth.best({name: now[name] for name in CONTEXT})["blinds"]
        right = (wanted == "open") != (rng.random() < noise)
        a, b = now | {"blinds": "open"}, now | {"blinds": "closed"}
        comparisons.append(Comparison(a, b, "better" if right else "worse"))
    return variables, comparisons, [*extra, *CONTEXT]


def blinds_rules(net):
    return [rule for rule in net.to_dict()["preferences"] if rule["variable"] == "blinds"]


def all_comparisons(net):
    return [Comparison(a, b, net.compare(a, b).relation) for a, b in combinations(outcomes(net), 2)]


def agrees(net, comparisons):
    return all(net.compare(a, b).relation == relation for a, b, relation, _ in comparisons)


@pytest.mark.parametrize(
    ("count", "noise", "distractions"), [(40, 0, 0), (120, 0.1, 5), (1500, 0.2, 38)]
)
def test_the_blinds_are_recovered_from_noisy_overrides(count, noise, distractions):
    variables, comparisons, context = overrides(Random(count), count, noise, distractions)
    net = learn_tolerant(variables, comparisons, context=context)
    assert net.to_dict()["preferences"] == blinds_rules(CPNet.from_dict(BLINDS))


@pytest.mark.parametrize("as_printed", [True, False])
def test_the_exact_learner_needs_clean_overrides(as_printed):
    variables, comparisons, context = overrides(Random(0), 60, 0, 3)
    net = learn_exact(variables, comparisons, context=context, as_printed=as_printed)
    assert blinds_rules(net) == blinds_rules(CPNet.from_dict(BLINDS))
    comparisons.append(comparisons[0]._replace(relation="indifferent"))
    with pytest.raises(NoNetError, match="No net found"):
        learn_exact(variables, comparisons, context=context, as_printed=as_printed)


def test_no_net_makes_an_outcome_better_than_itself():
    same = Comparison({"x": 0}, {"x": 0}, "indifferent")
    assert learn_exact({"x": [0, 1]}, [same]).to_dict()["preferences"] == []
    with pytest.raises(NoNetError):
        learn_exact({"x": [0, 1]}, [same._replace(relation="better")])


@pytest.mark.parametrize("seed", range(40))
def test_the_mistakes_of_a_net_agree_with_brute_force(seed):
    net = small_net(Random(seed), variables=3)
    pairs = list(combinations(outcomes(net), 2))
    denials = [Comparison(a, b, "incomparable") for a, b in pairs]
    data = Data.read(net.variables.to_dict(), denials, (), 0)
    found = {
        (one.start, tuple(replay(one.start, one.flips)[-1]))
        for one in mistakes(net.net, data, Deadline(9))
    }
    assert found == {
        (key(net, a), b) for a in outcomes(net) for b, n in distances(net, a).items() if n
    }


def test_chance_makes_no_parent():
    variables, comparisons, context = overrides(Random(3), 400, 0.5, 20)
    assert learn_tolerant(variables, comparisons, context=context).parents["blinds"] == []


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ({"better": 1}, "better"),
        ({"better": 1, "worse": 1}, "incomparable"),
        ({"better": 1, "worse": 2.5}, "worse"),
        ({"better": 1, "indifferent": 3}, "indifferent"),
        ({"better": 1, "incomparable": 3}, "incomparable"),
    ],
)
def test_weights_decide_between_the_four_kinds(votes, expected):
    a, b = {"x": 0}, {"x": 1}
    comparisons = [Comparison(a, b, kind, weight) for kind, weight in votes.items()]
    assert learn_tolerant({"x": [0, 1]}, comparisons).compare(a, b).relation == expected


def test_the_repair_learns_what_the_printed_clauses_refuse():
    variables = {"a": [1, 2], "b": [1, 2]}
    preferences = [{"variable": name, "order": [1, 2]} for name in variables]
    truth = CPNet.from_dict({"variables": variables, "preferences": preferences})
    with pytest.raises(NoNetError):
        learn_exact(variables, all_comparisons(truth), as_printed=True)
    assert learn_exact(variables, all_comparisons(truth)).to_dict() == truth.to_dict()


@pytest.mark.parametrize("seed", range(25))
def test_a_small_net_is_learned_from_all_its_comparisons(seed):
    rng = Random(seed)
    while (truth := small_net(rng, variables=3)).strict_cycle():
        pass
    comparisons = all_comparisons(truth)
    assert agrees(learn_exact(truth.variables.to_dict(), comparisons), comparisons)


def test_a_hidden_net_is_learned_through_noise():
    rng = Random(11)
    hidden = hidden_net(rng)
    domains, pairs = hidden.variables.to_dict(), draw(hidden, nearby, 800, rng)
    seen, unseen = pairs[:500], pairs[500:]
    assert agreement(learn_tolerant(domains, []), unseen) < 50
    assert agreement(learn_tolerant(domains, seen), unseen) > 92
    assert agreement(learn_tolerant(domains, spoil(seen, rng)), unseen) > 87


def test_a_denied_sequence_costs_its_weakest_rule():
    """No single flip is denied here: only checking by dominance shows the conflict."""

    def outcome(text):
        return dict(zip("pq", text, strict=True))

    seen = [("0a", "1a", "better", 9), ("1a", "1b", "better", 2), ("0a", "1b", "incomparable", 4)]
    comparisons = [Comparison(outcome(a), outcome(b), *rest) for a, b, *rest in seen]
    net = learn_tolerant({"p": ["0", "1"], "q": ["a", "b"]}, comparisons)
    assert net.to_dict()["preferences"] == [{"variable": "p", "order": ["0", "1"]}]


def test_the_tolerant_learner_answers_by_its_timeout():
    variables, comparisons, context = overrides(Random(0), 1000, 0.2, 60)
    began = monotonic()
    net = learn_tolerant(variables, comparisons, context=context, max_parents=30, timeout=0.3)
    assert monotonic() - began < 3
    assert net.variables.to_dict() == variables


@pytest.mark.parametrize(
    ("comparison", "message"),
    [
        (Comparison({"x": 0}, {"x": 1, "c": 0}), r"comparisons\[0\].a: no value for c"),
        (Comparison({"x": 0, "c": 1}, {"x": 1, "c": 0}), "the same c in both"),
        (Comparison({"x": 0, "c": 0}, {"x": 1, "c": 0}, "unknown"), "relation: 'unknown'"),
        (Comparison({"x": 0, "c": 0}, {"x": 1, "c": 0}, weight=-1), "weight: expected"),
        ("better", "expected a Comparison"),
    ],
)
def test_a_bad_comparison_is_named(comparison, message):
    with pytest.raises(DruthersError, match=message):
        learn_tolerant({"x": [0, 1], "c": [0, 1]}, [comparison], context=["c"])
