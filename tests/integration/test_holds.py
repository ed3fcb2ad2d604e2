"""Holds, suggestions and undoing: the resident wins."""

import pytest
from homeassistant.exceptions import ServiceValidationError
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.druthers.settings import async_set_options

from .rooms import add_room

LAMP, FAN, MOTION = "light.lamp", "switch.fan", "binary_sensor.motion"
MODEL = """
preferences:
  - {control: light.lamp, when: [{entity_id: binary_sensor.motion, state: off}], order: [off]}
  - {control: light.lamp, when: [{entity_id: binary_sensor.motion, state: on}], order: [20]}
"""


@pytest.fixture
async def room(home):
    await home.add({LAMP: {"brightness": 20, "state": False}, FAN: {}, MOTION: {"state": False}})
    room = await add_room(home, [LAMP, FAN], [MOTION], model=MODEL)
    await home.set(MOTION, state=True)
    return room


async def test_a_lamp_set_by_hand_stays_and_still_goes_off_when_the_room_empties(home, room):
    await room.set_mode("act")
    await home.advance(60)
    await home.set(LAMP, brightness=90)
    await home.advance(3 * 3600)
    assert home.device(LAMP).readings["brightness"] == 90
    await home.set(MOTION, state=False)
    assert home.state(LAMP) == "off"


async def test_a_hold_ends_after_twelve_hours_or_when_it_is_released(home, room):
    await home.set(LAMP, brightness=90)
    await home.advance(60)
    assert (await room.choose())[LAMP]["held_until"] == "2027-01-05T00:00:00-08:00"
    await home.advance(12 * 3600)
    assert (await room.choose())[LAMP]["status"] == "moved"
    await home.advance(60)
    await home.set(LAMP, brightness=90)
    await room.call("release_hold", controls=[LAMP])
    assert (await room.choose())[LAMP]["status"] == "moved"


async def test_a_habit_that_is_learned_later_does_not_undo_a_change(home, room):
    await room.set_mode("act")
    await home.set(FAN, state=True)
    await home.advance(3600)
    await room.state({"habits": [{"control": FAN, "order": ["off"]}]})
    await home.advance(3600)
    assert home.state(FAN) == "on"


async def test_a_habit_that_is_undone_twice_running_is_suspended(home, room):
    await room.state(
        {
            "habits": [
                {"control": FAN, "when": [{"entity_id": MOTION, "state": "on"}], "order": ["on"]}
            ]
        }
    )
    await room.set_mode("act")
    for _ in range(4):
        await home.advance(60)
        await home.set(FAN, state=False)
        await home.advance(600)
        for state in (False, True):
            await home.set(MOTION, state=state)
    assert len(home.commands(FAN)) == 2


async def test_a_stated_preference_that_is_overridden_daily_raises_a_repair(home, room):
    for day in range(3):
        assert "overridden" not in room.repairs()
        await home.set(LAMP, brightness=90 - day * 10)
        await home.advance(86400)
    assert "20%" in room.repairs()["overridden"]["preference"]


@pytest.mark.parametrize("accept", [True, False])
async def test_a_suggestion_moves_nothing_until_it_is_answered(hass, home, room, accept):
    events = async_capture_events(hass, "druthers_suggestion")
    await room.set_mode("suggest")
    await home.advance(600)
    (event,) = events
    assert not home.commands(LAMP)
    await room.call("answer_suggestion", suggestion=event.data["suggestion"], accept=accept)
    await home.advance(600)
    assert len(events) == 1
    assert await room.overrides() == ([[(LAMP, "off", 20)]] if accept else [])
    history = await room.entry.runtime_data.keeper.async_use(lambda journal: journal.history())
    assert [(one.a, one.b) for one in history.answers.values()] == (
        [] if accept else [({LAMP: "off"}, {LAMP: 20})]
    )
    with pytest.raises(ServiceValidationError, match="no longer open"):
        await room.call("answer_suggestion", suggestion=event.data["suggestion"], accept=True)


async def test_a_control_can_stay_behind_the_rooms_mode(hass, home, room):
    async_set_options(hass, room.entry, ceilings={LAMP: "watch"})
    await room.state(MODEL + "  - {control: switch.fan, order: [on]}")
    await room.set_mode("act")
    assert (home.state(LAMP), home.state(FAN)) == ("off", "on")


async def test_undo_puts_back_our_last_move_and_counts_as_an_override(home, room):
    await room.set_mode("act")
    await home.advance(60)
    await room.call("undo")
    await home.advance(3600)
    assert home.state(LAMP) == "off"
    assert await room.overrides() == [[(LAMP, 20, "off")]]
    with pytest.raises(ServiceValidationError, match="nothing to undo"):
        await room.call("undo")


async def test_undo_cannot_break_a_limit(home, room):
    await room.state({"limits": [{"name": "Air", "require": [{"control": FAN, "one_of": ["on"]}]}]})
    with pytest.raises(ServiceValidationError, match="Air"):
        await room.call("undo")
    assert home.state(FAN) == "on"


async def test_our_next_move_does_not_wake_the_preference_that_a_hold_silenced(home, room):
    await room.state("""
        preferences:
          - {control: light.lamp, order: [60]}
          - {control: light.lamp, when: [{after: "12:30"}], order: [off]}
    """)
    await room.set_mode("act")
    await home.advance(60)
    await home.set(LAMP, brightness=30)
    await home.advance(3600)
    assert [action for action, _ in home.commands(LAMP)] == ["turn_on", "turn_off"]
    assert (await room.choose())[LAMP]["status"] == "already"


async def test_our_last_move_and_its_reason_outlast_a_restart(home, room):
    await room.set_mode("act")
    await home.advance(60)

    def told():
        runtime = room.entry.runtime_data
        time, choice = runtime.room.state.last_move
        return time, runtime.sentences.deed(choice)

    earlier = told()
    await room.reload()
    assert told() == earlier
    await room.call("undo")
    assert home.state(LAMP) == "off"
    await room.reload()
    with pytest.raises(ServiceValidationError, match="nothing to undo"):
        await room.call("undo")


@pytest.mark.parametrize("away", ["hub", "lamp"])
async def test_a_move_that_was_replaced_unseen_cannot_be_undone(hass, home, room, away):
    await room.choose()
    await home.advance(60)
    if away == "hub":
        assert await hass.config_entries.async_unload(room.entry.entry_id)
    await home.set(LAMP, available=False)
    await home.set(LAMP, brightness=90)
    await home.set(LAMP, available=True)
    await room.reload()
    with pytest.raises(ServiceValidationError, match="nothing to undo"):
        await room.call("undo")
