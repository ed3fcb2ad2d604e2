"""Any document gives a net that answers and reads back the same, or a DruthersError."""

import pytest
from hypothesis import given

from druthers import CPNet, PossibilisticNet
from druthers.errors import DruthersError

from .fuzzing import damaged, each_awkward, fuzz

VARIABLES = {"sky": ["fair", "rain", "snow"], "lamp": [0, 50, 100]}
CP_NET = {
    "variables": VARIABLES,
    "preferences": [
        {"variable": "sky", "order": [["fair", "snow"], "rain"]},
        {"variable": "lamp", "when": {"sky": ["rain", "snow"]}, "at_least": [100, 50]},
        {"variable": "lamp", "when": {"sky": "rain"}, "not_at_least": [0, 50]},
        {"variable": "lamp", "when": {"sky": "fair"}, "incomparable": [0, 100]},
    ],
}
POSSIBILISTIC_NET = {
    "variables": VARIABLES,
    "preferences": [
        {"variable": "sky", "weights": {"rain": "wet", "snow": "cold"}},
        {"variable": "lamp", "when": {"sky": ["rain"]}, "weights": {0: "dark", 50: 0.5}},
    ],
    "weight_orders": [["wet", ["cold", "dark"]]],
    "combine": "product",
}
NETS = {CPNet: CP_NET, PossibilisticNet: POSSIBILISTIC_NET}

pytestmark = pytest.mark.filterwarnings("ignore::druthers.StrictCycleWarning")


def check(kind, document):
    try:
        net = kind.from_dict(document)
    except DruthersError:
        return
    assert net.best().keys() == document["variables"].keys()
    assert kind.from_dict(net.to_dict()).to_dict() == net.to_dict()


@pytest.mark.parametrize("kind", NETS)
def test_the_undamaged_documents_are_nets(kind):
    assert kind.from_dict(NETS[kind]).best()["sky"] != "rain"


@fuzz(200)
@given(damaged(CP_NET))
def test_a_cp_net(document):
    check(CPNet, document)


@fuzz(200)
@given(damaged(POSSIBILISTIC_NET))
def test_a_possibilistic_net(document):
    check(PossibilisticNet, document)


@pytest.mark.parametrize("kind", NETS)
def test_an_awkward_value_anywhere(kind):
    for document in each_awkward(NETS[kind]):
        check(kind, document)
