from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from druthers.nets.errors import CycleError
from druthers.nets.graph import parents_first
from druthers.nets.preorder import close, members, tie_classes

pair_lists = st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=8)


@given(pair_lists)
def test_closure_is_reachability(pairs):
    for value, below in enumerate(close(5, pairs)):
        reached = {value}
        for _ in range(5):
            reached |= {y for x, y in pairs if x in reached}
        assert set(members(below)) == reached


@given(pair_lists)
def test_tie_classes_partition_the_values_best_first(pairs):
    row = close(5, pairs)
    classes = tie_classes(row)
    assert sorted(value for tied in classes for value in members(tied)) == list(range(5))
    assert all(row[value] & tied == tied for tied in classes for value in members(tied))
    for earlier, later in combinations(classes, 2):
        assert not row[members(later)[0]] & earlier


def test_a_cycle_is_named():
    with pytest.raises(CycleError) as caught:
        parents_first({"a": ["b"], "b": ["a"], "c": []})
    assert caught.value.facts == {"path": "a > b > a"}
