"""Habits are shown to people as reasons, so each must be true as it reads."""

import pytest

from demo.living_room import BLINDS, HEATING, LAMP, WEATHER
from demo.past import simulate
from druthers.learning import Brief
from druthers.learning.signals import Signals

WINTER = 1_798_905_000
STATES = {
    BLINDS: {"state": "open", "attributes": {"supported_features": 15, "current_position": 100}},
    LAMP: {"state": "off", "attributes": {"supported_color_modes": ["brightness"]}},
    HEATING: {"state": "heat", "attributes": {"supported_features": 1, "temperature": 21}},
}


@pytest.fixture(scope="module")
def room():
    return simulate(STATES, WINTER)


def test_no_habit_shuts_the_blinds_for_weather_in_which_they_stand_open(room):
    shutting = [one for one in room.lessons.habits if one.order[0][0] == "closed"]
    tests = (test for habit in shutting for test in habit.when if not test.negated)
    named = {test.states for test in tests if getattr(test, "source", None) == WEATHER}
    assert named == {("rainy",)}


def test_the_evidence_for_a_habit_lies_where_it_applied(room):
    signals = Signals(Brief(WINTER, room.room.state.setup), room.history)
    for habit in room.lessons.habits:
        held = signals.all_hold(habit.when)
        assert habit.record.evidence
        for override in map(room.history.changes.get, habit.record.evidence):
            within_half_an_hour = held >> signals.grid.minute(override.time) - 30 & 2**60 - 1
            assert within_half_an_hour, habit
