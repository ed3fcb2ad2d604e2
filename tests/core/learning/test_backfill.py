"""States from the past are attributed and thinned as live ones are."""

from dataclasses import replace

from druthers.learning.backfill import Backfill
from druthers.learning.history import History
from druthers.room import Actor, Control, Origin, Setup
from druthers.room.levels import Scale

START = 1_800_000_000
BLINDS, LAMP, LUX = "cover.blinds", "light.lamp", "sensor.lux"
SETUP = Setup(
    (
        Control(BLINDS, ("closed", "open"), Scale(0, 100, 1, 3, "%"), ordered=True, travel=120),
        Control(LAMP, ("off", "on"), Scale(1, 100, 1, 2, "%"), ordered=True),
    ),
    (LUX, "weather.home[temperature]"),
)
SUNSET = Actor(Origin.AUTOMATION, "automation.sunset")


def journal(*states, call=None):
    backfill, history = Backfill(SETUP), History()
    for second, entity_id, *rest in states:
        if call and call[0] <= second:
            history.extend(backfill.call(BLINDS, START + call[0], call[1], {}, SUNSET))
            call = None
        history.extend(backfill.state(entity_id, START + second, *rest))
    history.extend(backfill.flush(START + 86400))
    return history


def moves(history):
    changes = history.changes.values()
    return [(one.before, one.after, one.actor.origin) for one in changes if one.before is not None]


def blinds(second, position, actor=None):
    state = "open" if position else "closed"
    return second, BLINDS, state, {"current_position": position}, actor


def test_a_slow_cover_is_one_override_with_an_id_from_its_time():
    history = journal(blinds(0, 100), blinds(600, 80), blinds(630, 40), blinds(660, 0))
    assert moves(history) == [("open", "closed", Origin.PERSON)]
    assert (START + 600) * 1000 in history.changes


def test_a_cover_keeps_its_tolerance_although_its_features_were_not_recorded():
    assert moves(journal(blinds(0, 35), blinds(600, 33))) == []


def test_an_actor_covers_the_whole_of_a_slow_move():
    history = journal(blinds(0, 100), blinds(600, 80, SUNSET), blinds(630, 40), blinds(660, 0))
    assert {origin for *_, origin in moves(history)} == {Origin.AUTOMATION}


def test_a_call_explains_a_late_report_but_not_a_later_one():
    history = journal(blinds(0, 100), blinds(680, 0), blinds(9000, 100), call=(600, "close_cover"))
    assert moves(history) == [
        ("open", "closed", Origin.AUTOMATION),
        ("closed", "open", Origin.PERSON),
    ]


def test_a_dropout_is_nobodys_override():
    history = journal((0, LAMP, "off", {}), (600, LAMP, "unavailable", {}), (900, LAMP, "on", {}))
    assert not any(change.is_override for change in history.changes.values())


def test_a_lamp_with_no_recorded_brightness_reads_on():
    history = journal((0, LAMP, "off", {}), (600, LAMP, "on", {}), (4000, LAMP, "off", {}))
    assert moves(history) == [("off", "on", Origin.PERSON), ("on", "off", Origin.PERSON)]


def test_a_chatty_sensor_is_thinned_and_keeps_its_last_reading():
    readings = [(second, LUX, str(second), {}) for second in range(3600)]
    history = journal(*readings, (3600, "weather.home", "rainy", {"temperature": 7}))
    assert len(history.timelines[LUX].values) < 30
    assert history.timelines[LUX].values[-1] == 3599
    assert history.timelines["weather.home[temperature]"].values == [7]


def test_no_states_give_no_records():
    assert Backfill(SETUP).flush(START) == []


def test_slats_keep_their_open_tilt_although_it_was_not_recorded():
    slats = replace(SETUP.controls[0], id=f"{BLINDS}:tilt", open_at=50)
    backfill, history = Backfill(Setup((slats,))), History()
    for turn, tilt in enumerate((0, 50, 100)):
        attributes = {"current_tilt_position": tilt}
        history.extend(backfill.state(BLINDS, START + 3600 * turn, "open", attributes))
    assert [move[1] for move in moves(history)] == ["open", 100]
