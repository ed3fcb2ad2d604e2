from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod
from random import Random

import pytest

from benchmarks.nets.homes import WEIGHTS, home, weighted
from druthers import CPNet, Degree, DruthersError, GaveUpError, PossibilisticNet, Relation
from druthers.nets.possibilistic import optimum
from druthers.nets.possibilistic.degree import Combine, compare_degrees
from druthers.nets.possibilistic.symbols import SymbolOrder

from .brute import outcomes, random_question, small_net
from .examples import BLINDS, DRESSING, DRESSING_CPNET


@pytest.fixture(params=[0, 3, 1_000], ids=["shifted", "shifted midway", "hasty"])
def _each_search(request, monkeypatch):
    """Small nets are easy, so the searches for hard ones have to be brought on."""
    monkeypatch.setattr(optimum, "_EASY_CONFLICTS", request.param)


def census(compare, net):
    counts = Counter(compare(a, b).relation for a, b in combinations(outcomes(net), 2))
    return counts["better"] + counts["worse"], counts["indifferent"], counts["incomparable"]


def random_weighted(rng, weights, **sections):
    shape = small_net(rng)
    domains = shape.variables.to_dict()
    preferences = [
        {
            "variable": name,
            "when": dict(zip(parents, values, strict=True)),
            "weights": {x: rng.choice(weights) for x in rng.sample(domains[name], size - 1)},
        }
        for name, parents in shape.parents.items()
        for values in product(*(domains[parent] for parent in parents))
        if (size := len(domains[name])) and rng.random() < 0.9
    ]
    return PossibilisticNet.from_dict({"variables": domains, "preferences": preferences} | sections)


def test_night_dressing_degrees():
    net = PossibilisticNet.from_dict(DRESSING)
    assert " ".join(str(net.degree(outcome)) for outcome in outcomes(net)) == (
        "1 ε1 β*δ2 β*δ2*ε1 δ1*ε2 δ1 β*ε2 β α α*ε1 α*β*δ4 α*β*δ4*ε1 α*δ3*ε2 α*δ3 α*β*ε2 α*β"
    )


@pytest.mark.parametrize(
    ("orders", "expected"),
    [
        ([], (41, 0, 79)),
        ([["δ1", "α"]], (51, 0, 69)),
        ([["δ1", ["δ2", "δ3", "δ4"]], ["ε1", "ε2"]], (59, 0, 61)),
        ([[["δ1", "δ2", "δ3", "δ4"]], [["ε1", "ε2"]]], (65, 0, 55)),
        ([["ε2", "ε1", ["δ2", "δ3", "δ4"], "δ1", ["α", "β"]]], (113, 2, 5)),
    ],
)
def test_night_dressing_orders(orders, expected):
    net = PossibilisticNet.from_dict(DRESSING | {"weight_orders": orders})
    assert census(net.compare, net) == expected
    assert PossibilisticNet.from_dict(net.to_dict()).to_dict() == net.to_dict()


def test_night_dressing_from_its_cpnet():
    cpnet = CPNet.from_dict(DRESSING_CPNET)
    by_row = PossibilisticNet.from_cpnet(cpnet)
    by_variable = PossibilisticNet.from_cpnet(cpnet, per_variable=True)
    assert census(cpnet.compare, cpnet) == (89, 0, 31)
    assert census(by_row.compare, cpnet) == (41, 0, 79)
    assert census(by_row.compare_by_inclusion, cpnet) == (65, 0, 55)
    for a, b in combinations(outcomes(cpnet), 2):
        included = by_row.compare_by_inclusion(a, b)
        assert by_variable.compare(a, b) == included
        assert included.relation in ("incomparable", cpnet.compare(a, b).relation)


def test_conversion_keeps_ties_and_steps():
    order = ["a", ["b", "c"], "d"]
    cpnet = CPNet.from_dict(
        {"variables": {"x": list("abcd")}, "preferences": [{"variable": "x", "order": order}]}
    )
    net = PossibilisticNet.from_dict(PossibilisticNet.from_cpnet(cpnet).to_dict())
    for a, b in product(outcomes(net), repeat=2):
        assert net.compare(a, b).relation == cpnet.compare(a, b).relation


def test_example_3_is_an_order_that_the_cpnet_reverses():
    net = PossibilisticNet.from_dict(
        {
            "variables": {"a": [1, 0], "b": [1, 0]},
            "preferences": [
                {"variable": "a", "weights": {0: "α"}},
                {"variable": "b", "when": {"a": 1}, "weights": {0: "β"}},
                {"variable": "b", "when": {"a": 0}, "weights": {1: "γ"}},
            ],
            "weight_orders": [["α", ["β", "γ"]]],
        }
    )
    ranked = net.top(9)
    assert [(o["a"], o["b"]) for o in ranked] == [(1, 1), (0, 0), (1, 0), (0, 1)]
    assert all(net.compare(a, b).relation == "better" for a, b in combinations(ranked, 2))


@pytest.mark.parametrize("combine", list(Combine))
def test_symbolic_comparison_is_what_all_numbers_agree_on(combine):
    rng = Random(1)
    scale = [base * (1 - Fraction(e, 999)) for base in (Fraction(1, 10**6), 1) for e in (1, 2, 3)]
    for _ in range(120):
        pairs = [pair for pair in combinations("pqr", 2) if rng.random() < 0.4]
        choices = [dict(zip("pqr", own, strict=True)) for own in product(scale, repeat=3)]
        admissible = [own for own in choices if all(own[x] > own[y] for x, y in pairs)]
        pool = [*"pqrpqr", Fraction(1, 2), Fraction(1, 3)]
        a, b = (rng.choices(pool, k=rng.randint(0, 3)) for _ in range(2))
        join = prod if combine == "product" else min
        seen = set()
        for numbers in admissible:
            x, y = (join([1, *(numbers.get(w, w) for w in side)]) for side in (a, b))
            seen.add(Relation.of(x >= y, y >= x))
        order = SymbolOrder([[[x], [y]] for x, y in pairs])
        found = compare_degrees(Degree.of(a, combine), Degree.of(b, combine), order)
        assert found == (seen.pop() if len(seen) == 1 else "incomparable"), (a, b, pairs)


def test_a_degree_too_small_for_a_float_is_not_written_as_zero():
    assert str(Degree.of([Fraction(1, 10)] * 5000, Combine.PRODUCT)) == "1e-5000"
    assert str(Degree(Fraction(2, 3))) == "0.666667"


def test_matching_undoes_a_greedy_choice():
    order = SymbolOrder([[["a"], ["x"]], [["a"], ["y"]], [["b"], ["x"]]])
    assert (
        compare_degrees(Degree(symbols=("a", "b")), Degree(symbols=("x", "y")), order) == "better"
    )


@pytest.mark.usefixtures("_each_search")
@pytest.mark.parametrize("combine", ["product", "min"])
@pytest.mark.parametrize("seed", range(40))
def test_top_and_logic_agree_with_brute_force(seed, combine):
    rng = Random(seed)
    net = random_weighted(rng, [0.06, 0.2, 0.3, 0.5, 0.9, 1, 1 - rng.random()], combine=combine)
    given, forbidden, feasible = random_question(net, rng)
    degrees = sorted((net.degree(outcome).number for outcome in feasible), reverse=True)
    found = net.top(12, given, forbidden)
    assert [net.degree(outcome).number for outcome in found] == degrees[:12]
    assert all(feasible.count(outcome) == found.count(outcome) for outcome in found)
    assert [net.degree(best).number for best in net.top(1, given, forbidden)] == degrees[:1]
    base = net.to_logic()
    assert all(base.degree(outcome) == net.degree(outcome) for outcome in feasible)
    height = base.height(given, forbidden)
    assert (height and height.number) == next(iter(degrees), None)
    assert base.is_consistent(given, forbidden) == (1 in degrees)


@pytest.mark.usefixtures("_each_search")
def test_the_optimum_of_a_larger_net_matches_that_of_its_logic_base():
    """Too large to enumerate. The base has its own encoding, in which no weights are grouped."""
    for seed in range(150):
        rng = Random(seed)
        problem = home(30, 90, rng)
        net = weighted(problem, rng.choice(list(WEIGHTS)), rng)
        assert net.degree(net.best(*problem.named())) == net.to_logic().height(*problem.named())


@pytest.mark.parametrize("combine", ["product", "min"])
@pytest.mark.parametrize("seed", range(10))
def test_symbolic_top_never_lists_an_outcome_before_a_better_one(seed, combine):
    rng = Random(seed)
    net = PossibilisticNet.from_cpnet(small_net(rng), combine=combine)
    given, forbidden, feasible = random_question(net, rng)
    found = net.top(100, given, forbidden)
    assert len(found) == len(feasible)
    assert all(net.compare(a, b).relation != "worse" for a, b in combinations(found, 2))


def test_the_ordinary_base_gives_the_same_degrees():
    net = PossibilisticNet.from_dict(DRESSING)
    base = net.to_logic()
    ordinary = base.ordinary()
    assert (len(base.formulas), len(ordinary.formulas), ordinary.combine) == (8, 29, "min")
    assert str(base.formulas[0]) == "(trousers!=red, 1 - α)"
    assert all(str(ordinary.degree(o)) == str(net.degree(o)) for o in outcomes(net))
    with pytest.raises(DruthersError, match="products of symbols"):
        ordinary.with_formula({"shirt": "red"}, 0.5)


def test_a_new_wish_can_make_the_base_inconsistent():
    base = PossibilisticNet.from_dict(DRESSING).to_logic()
    assert base.with_formula({"shirt": "red"}, 0.1).is_consistent()
    assert str(base.with_formula({"shirt": "black"}, 0.1).height()) == "β"


@pytest.mark.usefixtures("_each_search")
def test_top_gives_up_at_its_timeout():
    with pytest.raises(GaveUpError):
        PossibilisticNet.from_cpnet(CPNet.from_dict(BLINDS)).top(3, timeout=0)


@pytest.mark.parametrize(
    ("weights", "sections", "message"),
    [
        ([{"a": 0}], {}, r"preferences\[0\].weights.a: expected a number above 0"),
        ([{"a": "0,5"}], {}, r"weights.a: expected a number"),
        ([{"a": 0.5, "b": 0.5}], {}, "a preferred value, with weight 1"),
        ([{"a": 0.5}, {"a": 0.4}], {}, r"preferences\[0\] and preferences\[1\], about x a"),
        ([{"a": "p"}], {"weight_orders": [["p", "q"]]}, r"weight_orders\[0\].*'q'"),
        ([{"a": "p"}], {"weight_orders": [["p", "p"]]}, "no numbers can have p < p"),
        ([], {"combine": "sum"}, "combine: 'sum' is not one of 'product', 'min'"),
    ],
)
def test_a_bad_document_is_refused(weights, sections, message):
    preferences = [{"variable": "x", "weights": own} for own in weights]
    document = {"variables": {"x": ["a", "b"]}, "preferences": preferences} | sections
    with pytest.raises(DruthersError, match=message):
        PossibilisticNet.from_dict(document)
