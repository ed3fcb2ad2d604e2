"""Errors carry their facts wherever they go."""

import pickle

import pytest

from druthers import CPNet
from druthers.errors import DruthersError


def test_an_error_can_come_back_from_another_process():
    with pytest.raises(DruthersError) as caught:
        CPNet.from_dict({"variables": {"lamp": []}})
    error = caught.value
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), str(copy), copy.facts) == (type(error), str(error), error.facts)
