"""The cases about who did it, on other devices and at other moments."""

import pytest
from homeassistant.core import Context
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from custom_components.druthers.settings import async_set_options

from ..rooms import add_room
from .names import (
    BLINDS,
    DIMMABLE,
    HEAT,
    LAMP,
    MINUTE,
    assert_nothing,
    by_an_automation,
    prefer,
    show,
    wanting,
)


async def test_02_one_click_of_a_dial_just_after_our_move_is_an_override(home):
    await home.add({HEAT: {"temperature": 19}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 21)), mode="act")
    await home.advance(10)
    await home.set(HEAT, temperature=21.5)
    assert await room.overrides() == [[(HEAT, 21, 21.5)]]


async def test_03_a_dial_turned_past_a_command_that_was_lost_is_an_override(home):
    await home.add({HEAT: {"temperature": 15, "ignore": 1}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 20)), mode="act")
    await home.advance(20)
    await home.set(HEAT, temperature=24)
    assert await room.overrides() == [[(HEAT, 15, 24)]]


@pytest.mark.parametrize(
    ("entity_id", "state", "features", "number"),
    [
        (LAMP, "on", DIMMABLE, {"brightness": 128}),
        (BLINDS, "open", {"supported_features": 15}, {"current_position": 25}),
        ("fan.desk", "on", {"supported_features": 1}, {"percentage": 40}),
    ],
)
async def test_04_a_device_returns_with_its_state_first(home, entity_id, state, features, number):
    await show(home, entity_id, state, **features, **number)
    room = await add_room(home, [entity_id])
    for shown, attributes in (("unavailable", {}), (state, {}), (state, number)):
        await show(home, entity_id, shown, **features, **attributes)
        await home.advance(1)
    await assert_nothing(room)


async def test_06_an_automation_that_changes_nothing_hides_nobody(home):
    await home.add({HEAT: {"temperature": 20}})
    room = await add_room(home, [HEAT])
    await home.call("climate.set_hvac_mode", HEAT, context=by_an_automation(), hvac_mode="heat")
    await home.advance(45)
    await home.set(HEAT, temperature=23)
    assert await room.overrides() == [[(HEAT, 20, 23)]]


async def test_07_an_automation_works_the_relay_behind_our_light(hass, home):
    await home.add({"switch.relay": {}})
    options = {"entity_id": "switch.relay", "target_domain": "light", "invert": False}
    helper = MockConfigEntry(domain="switch_as_x", options=options, minor_version=2)
    helper.add_to_hass(hass)
    await hass.config_entries.async_setup(helper.entry_id)
    (lamp,) = hass.states.async_entity_ids("light")
    room = await add_room(home, [lamp])
    await home.call("switch.turn_on", "switch.relay", context=by_an_automation())
    assert home.state(lamp) == "on"
    assert await room.overrides() == []


async def test_08_a_valve_returns_after_a_reload(home):
    await home.add({HEAT: {"temperature": 21}})
    room = await add_room(home, [HEAT])
    await home.set(HEAT, temperature=7)
    await home.advance(5 * MINUTE)
    await room.reload()
    await home.set(HEAT, temperature=21)
    await assert_nothing(room)


async def test_09_our_tilt_nudges_the_position(hass, home):
    async_mock_service(hass, "cover", "set_cover_tilt_position")
    await show(
        home, BLINDS, "closed", supported_features=255, current_position=0, current_tilt_position=0
    )
    room = await add_room(
        home, [BLINDS, f"{BLINDS}:tilt"], model=wanting(prefer(f"{BLINDS}:tilt", 80)), mode="act"
    )
    await home.advance(2)
    await show(
        home, BLINDS, "open", supported_features=255, current_position=4, current_tilt_position=80
    )
    await assert_nothing(room)


@pytest.mark.parametrize("asking", [{"apply": False}, {"at": "20:00"}])
async def test_10_a_program_with_a_token_applies_our_answer(home, asking):
    await home.add({LAMP: {"brightness": 20}})
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, 80)))
    choice = (await room.choose(context=Context(user_id=home.resident.id), **asking))[LAMP]
    await home.ui(choice["action"], **choice["data"])
    assert home.state(LAMP) == "on"
    assert await room.overrides() == []


async def test_12_a_reload_does_not_split_one_movement_in_two(home):
    blinds = {"position": 100, "travel_time": 60, "report_interval": 5, "reports_motion": False}
    await home.add({BLINDS: blinds})
    room = await add_room(home, [BLINDS])
    await home.set(BLINDS, position=0)
    await home.advance(22)
    await room.reload()
    await home.advance(5 * MINUTE)
    assert await room.overrides() == [[(BLINDS, "open", "closed")]]


async def test_17_a_choice_does_not_overtake_a_command_that_has_yet_to_show(home):
    await home.add({HEAT: {"temperature": 19, "report_delay": 22}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 20)))
    await home.ui("climate.set_temperature", HEAT, temperature=23)
    await home.advance(5)
    assert (await room.choose())[HEAT]["status"] == "held"
    await home.advance(5 * MINUTE)
    assert await room.overrides() == [[(HEAT, 19, 23)]]


async def test_18_a_hold_waits_for_a_device_that_is_late_after_a_restart(hass, home):
    calls = async_mock_service(hass, "light", "turn_on")
    await show(home, LAMP, "on", **DIMMABLE, brightness=204)
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, 80)), mode="act")
    await show(home, LAMP, "on", **DIMMABLE, brightness=51)
    await home.advance(20 * MINUTE)
    hass.states.async_remove(LAMP)
    await room.reload()
    await show(home, LAMP, "on", **DIMMABLE, brightness=51)
    assert not calls


async def test_23_learning_stays_paused_while_its_entity_is_away(hass, home):
    await home.add({LAMP: {}, "switch.guests": {"state": True}})
    room = await add_room(home, [LAMP])
    async_set_options(hass, room.entry, pause_when=["switch.guests"])
    await home.set("switch.guests", available=False)
    await room.reload()
    await home.set(LAMP, state=True)
    assert await room.overrides() == []


async def test_26_a_room_loads_though_a_preferred_level_is_gone(hass, home):
    async_mock_service(hass, "select", "select_option")
    await show(home, "select.scene", "a", options=["a", "b", "c"])
    room = await add_room(home, ["select.scene"], model=wanting(prefer("select.scene", "a")))
    for option in "bcb":
        await show(home, "select.scene", option, options=["a", "b", "c"])
        await home.advance(86400)
    await show(home, "select.scene", "b", options=["b", "c"])
    await room.reload()
    assert "overridden" in room.repairs()
