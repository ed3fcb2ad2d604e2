import doctest
import re
from importlib import import_module
from math import comb
from pathlib import Path
from pkgutil import walk_packages
from random import Random

import pytest

from benchmarks.nets.tables import lengths
from druthers import CPNet, DruthersError, StrictCycleWarning, nets, random_cpnet

from .brute import distances, key, outcomes, small_net
from .examples import BLINDS


def rows(net):
    return [table.row(key(net, outcome)) for outcome in outcomes(net) for table in net.net.tables]


@pytest.mark.parametrize("seed", range(30))
def test_a_written_net_reads_back_and_needs_every_rule(seed):
    net = small_net(Random(seed), variables=3, values=4)
    document = net.to_dict()
    assert rows(CPNet.from_dict(document)) == rows(net)
    rules = document["preferences"]
    for number in range(len(rules)):
        fewer = {"preferences": [*rules[:number], *rules[number + 1 :]]}
        assert rows(CPNet.from_dict(document | fewer)) != rows(net)


def test_writing_merges_rows_and_drops_idle_parents():
    variables = {"x": [0, 1], "y": [0, 1, 2], "z": [0, 1]}
    spelled_out = [x(when={"y": y, "z": z}, order=[1, 0]) for y in (0, 2) for z in (0, 1)]
    net = CPNet.from_dict({"variables": variables, "preferences": spelled_out})
    assert net.to_dict()["preferences"] == [x(when={"y": [0, 2]}, order=[1, 0])]


@pytest.mark.parametrize("seed", range(80))
def test_strict_cycles_agree_with_brute_force(seed):
    net = small_net(Random(seed))
    below = {key(net, outcome): distances(net, outcome) for outcome in outcomes(net)}
    expected = any(below[b].get(a, 0) > 1 for a in below for b, n in below[a].items() if n == 1)
    assert (net.strict_cycle() is not None) == expected


def test_a_strict_cycle_is_warned_of():
    with pytest.warns(StrictCycleWarning, match="closed beats open when weather=fair, time=night"):
        CPNet.from_dict(BLINDS)


def x(**body):
    return {"variable": "x", **body}


@pytest.mark.parametrize(
    ("preferences", "message"),
    [
        (
            [x(order=[1, 2]), x(order=[3]), x(order=[2, 3]), x(when={"y": 2}, at_least=[3, 1])],
            r"preferences\[0\] and preferences\[2\] and preferences\[3\], about x .*when: y=2",
        ),
        ([x(order=[1, 2, 3]), x(incomparable=[3, 1])], "Contradiction in"),
        ([x(order=[[1, 2]]), x(not_at_least=[2, 1])], "Contradiction in"),
        ([x(when={"x": 1}, order=[1, 2])], "in a circle: x > x"),
        ([x(order=[1, 4])], r"preferences\[0\].order.x: 4 is not one of 1, 2, 3"),
        ([x(order=[1, [[2]]])], r"\[2\] is not one of"),
        ([x(order=[1, 1])], "each named once"),
        ([x(order="12")], "expected a list"),
        ([x(at_least=[1])], "expected two values"),
        ([x()], "just one of order"),
        ([x(order=[1], wen={})], "'wen' is not one of"),
        ([x(order=[1], when={"z": 1})], r"when: 'z' is not one of 'x', 'y'"),
        ([x(order=[1], when={"y": []})], "at least one value"),
        ([None], r"preferences\[0\]: expected a mapping, found nothing"),
    ],
)
def test_a_bad_rule_is_named(preferences, message):
    with pytest.raises(DruthersError, match=message):
        CPNet.from_dict({"variables": {"x": [1, 2, 3], "y": [1, 2]}, "preferences": preferences})


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ({}, "at least one variable"),
        ({"x": [1, 1]}, "different values"),
        ({"x": [None]}, "text or a number"),
        ({"x": list(range(129))}, "more than 128 values"),
        ({f"x{i}": [1] for i in range(1001)}, "more than 1,000 variables"),
    ],
)
def test_bad_variables_are_named(variables, message):
    with pytest.raises(DruthersError, match=message):
        CPNet.from_dict({"variables": variables})


def test_too_many_long_rows_are_refused():
    values = list(range(128))
    preferences = [x(when={name: own}, order=values) for name in "yz" for own in values]
    with pytest.raises(DruthersError, match="more than 20,000,000 pairs"):
        CPNet.from_dict({"variables": dict.fromkeys("xyz", values), "preferences": preferences})


def test_an_exponential_table_is_refused():
    variables = {f"c{i}": [0, 1] for i in range(60)}
    preferences = [x(when={name: 1}, order=[0, 1]) for name in variables]
    with pytest.raises(DruthersError, match="about x: more than 65,536 combinations"):
        CPNet.from_dict({"variables": variables | {"x": [0, 1]}, "preferences": preferences})


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        ({"x": 1}, "a: no value for y"),
        ({"x": 1, "z": 1}, "a: 'z' is not one of"),
        ({"x": 1, "y": [1]}, r"a.y: \[1\] is not one of"),
        ([1, 1], "a: expected a mapping"),
    ],
)
def test_a_bad_outcome_is_named(outcome, message):
    with pytest.raises(DruthersError, match=message):
        CPNet.from_dict({"variables": {"x": [1], "y": [1]}}).compare(outcome, {"x": 1, "y": 1})


@pytest.mark.parametrize("density", [0, 0.3, 0.7, 1])
def test_a_random_net_has_the_densities_asked_for(density):
    net = random_cpnet({name: [0, 1, 2] for name in "abcde"}, density, density, Random(0))
    assert sum(map(len, net.parents.values())) == round(density * comb(5, 2))
    counts = [sum(map(int.bit_count, row)) - 3 for table in net.net.tables for row in table.rows]
    assert min(counts) >= density * 6
    assert (min(counts) == 6) == (density >= 0.7)


def test_a_fully_tied_net_has_the_lengths_in_table_ii():
    net = random_cpnet({name: [0, 1, 2, 3] for name in "abcd"}, 0.5, 0.9, Random(0))
    assert lengths(net.net) == {"mean": 768 / 255, "longest": 4}


def test_the_examples_in_docstrings_run():
    names = [module.name for module in walk_packages(nets.__path__, "druthers.nets.")]
    results = [doctest.testmod(import_module(name)) for name in names]
    assert any(result.attempted for result in results)
    assert not any(result.failed for result in results)


def test_the_examples_on_the_library_page_run():
    page = Path(__file__).parents[3] / "docs" / "library.md"
    examples = re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        exec(example, {})
