"""Limits hold, whatever else goes wrong."""

from datetime import timedelta

import pytest
from homeassistant.util import dt as dt_util

from custom_components.druthers.settings import async_set_options

from ..rooms import add_room
from .names import BLINDS, HEAT, HOUR, LAMP, MINUTE, prefer, wanting

DOOR, LUX, MOTION, OUTSIDE = (
    "binary_sensor.door",
    "sensor.lux",
    "binary_sensor.motion",
    "sensor.outside",
)
WARM = {"name": "Warm", "require": [{"control": HEAT, "at_least": 18, "at_most": 25}]}
NIGHT_LIGHT = {
    "name": "Night light",
    "when": [
        {"entity_id": MOTION, "state": "on", "within": "00:05:00"},
        {"entity_id": LUX, "below": 20},
    ],
    "require": [{"control": LAMP, "at_least": 30}],
}


@pytest.mark.parametrize("door", [{"state": True}, {"available": False}])
@pytest.mark.parametrize("moment", ["hold ends", "retry is due"])
async def test_19_the_shutter_stays_up_while_the_door_is_open_or_unknown(home, door, moment):
    await home.add(
        {BLINDS: {"position": 0 if moment == "hold ends" else 100}, DOOR: {"state": False}}
    )
    await home.set(BLINDS, ignore=moment == "retry is due")
    limit = {
        "name": "Terrace",
        "when": [{"entity_id": DOOR, "state": "on"}],
        "require": [{"control": BLINDS, "one_of": ["open"]}],
    }
    await add_room(
        home, [BLINDS], model=wanting(prefer(BLINDS, "closed")) | {"limits": [limit]}, mode="act"
    )
    await home.set(BLINDS, position=100, ignore=0)
    sent = len(home.commands(BLINDS))
    await home.set(DOOR, **door)
    await home.advance(13 * HOUR)
    assert home.state(BLINDS, "current_position") == 100
    assert "close_cover" not in [action for action, _ in home.commands(BLINDS)[sent:]]


@pytest.mark.parametrize("death", ["unavailable", "silent"])
async def test_20_the_heating_does_not_drop_when_a_limits_sensor_dies(home, death):
    await home.add({HEAT: {"temperature": 15}, OUTSIDE: {"state": 2}})
    frost = {**WARM, "when": [{"entity_id": OUTSIDE, "below": 10}]}
    room = await add_room(
        home, [HEAT], model=wanting(prefer(HEAT, 15)) | {"limits": [frost]}, mode="act"
    )
    await home.advance(20 * HOUR)
    await home.set(OUTSIDE, state=2)
    await home.advance(20 * HOUR)
    assert not room.repairs()
    if death == "unavailable":
        await home.set(OUTSIDE, available=False)
    await home.advance(6 * HOUR)
    await room.reload()
    assert home.state(HEAT, "temperature") == 18
    assert room.repairs()["unknown_input"]["subjects"] == "Outside"
    assert "unknown_input" in room.alerts()


async def test_20_a_thermostat_that_is_switched_off_comes_back_on(home):
    await home.add({HEAT: {"temperature": 21}})
    room = await add_room(home, [HEAT], model={"limits": [WARM]})
    await home.set(HEAT, state="off")
    assert home.state(HEAT) == "heat"
    assert home.state(HEAT, "temperature") >= 18
    assert room.alerts() == ["corrected"]


async def test_20_a_needed_bulb_loses_power(home):
    await home.add(
        {LAMP: {"brightness": 50, "state": False}, MOTION: {"state": False}, LUX: {"state": 1}}
    )
    room = await add_room(home, [LAMP], model={"limits": [NIGHT_LIGHT]})
    await home.set(LAMP, available=False)
    await home.advance(10 * MINUTE)
    assert room.repairs()["unavailable"]["limit"] == "Night light"
    assert room.alerts() == ["unavailable"]
    await home.set(MOTION, state=True)
    await home.set(LAMP, available=True)
    assert home.state(LAMP) == "on"
    assert not room.repairs()


async def test_21_the_resident_dials_against_a_limit_again_and_again(home):
    await home.add({HEAT: {"temperature": 20}})
    room = await add_room(
        home, [HEAT], model=wanting(prefer(HEAT, 20)) | {"limits": [WARM]}, mode="act"
    )
    for _ in range(10):
        await home.set(HEAT, temperature=15)
        await home.advance(MINUTE)
        assert home.state(HEAT, "temperature") == 18
    assert [changes[0][2] for changes in await room.overrides()] == [15] * 10
    assert room.alerts().count("corrected") == 10
    assert room.alerts().count("repeated") == 1
    assert all("Warm" in event.data["message"] for event in room.limit_events)
    assert "repeated" in room.repairs()


async def test_21_corrections_are_sent_at_a_bounded_rate(home):
    await home.add({HEAT: {"temperature": 20}})
    await add_room(home, [HEAT], model={"limits": [WARM]})
    for _ in range(600):
        await home.set(HEAT, temperature=15)
        await home.advance(1)
    assert 15 < len(home.commands(HEAT)) < 30
    await home.advance(30)
    assert home.state(HEAT, "temperature") == 18


async def test_22_passing_clouds_use_up_the_budget_of_moves(home):
    await home.add({BLINDS: {"position": 100}, OUTSIDE: {"state": 100}})
    model = wanting(prefer(BLINDS, 30, entity_id=OUTSIDE, above=500), prefer(BLINDS, "open"))
    room = await add_room(home, [BLINDS], model=model, mode="act")
    for minute in range(50):
        await home.set(OUTSIDE, state=100 if minute % 2 else 900)
        await home.advance(MINUTE)
    assert len(home.commands(BLINDS)) == 6
    assert "tired" in room.repairs()
    await home.set(OUTSIDE, state=900)
    await home.advance(HOUR)
    assert home.state(BLINDS, "current_position") == 30
    assert not room.repairs()


@pytest.mark.parametrize("rule", ["limit", "preference"])
async def test_22_a_night_light_never_puts_itself_out(home, rule):
    lux = {"state": 2, "device_class": "illuminance", "unit": "lx"}
    await home.add({LAMP: {"brightness": 50, "state": False}, MOTION: {"state": False}, LUX: lux})
    lit = {"control": LAMP, "when": NIGHT_LIGHT["when"], "order": [30]}
    model = {"limits": [NIGHT_LIGHT]} if rule == "limit" else wanting(lit, prefer(LAMP, "off"))
    await add_room(home, [LAMP], model=model, mode="act")
    await home.set(MOTION, state=True)
    await home.set(LUX, state=180)
    await home.advance(MINUTE)
    await home.set(MOTION, state=False)
    await home.advance(4 * MINUTE)
    assert home.state(LAMP) == "on"
    await home.advance(2 * MINUTE)
    assert [action for action, _ in home.commands(LAMP)] == ["turn_on", "turn_off"]


async def test_22_another_integration_undoes_us(home):
    await home.add({LAMP: {"brightness": 50, "state": True}})
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, 90)), mode="act")
    for _ in range(40):
        await home.advance(90)
        await home.call("light.turn_on", LAMP, brightness_pct=50)
    assert len(home.commands(LAMP)) == 41
    assert await room.overrides() == []


@pytest.mark.parametrize("pause", ["switch", "entity", "forgotten later"])
async def test_23_a_party_teaches_nothing_and_limits_stay(hass, home, pause):
    await home.add({HEAT: {"temperature": 20}, "switch.guests": {}})
    room = await add_room(home, [HEAT], model={"limits": [WARM]})
    async_set_options(hass, room.entry, pause_when=["switch.guests"])
    await home.advance(MINUTE)
    began = dt_util.now()

    async def party(*, on):
        if pause == "switch":
            await home.call(
                f"switch.turn_{'off' if on else 'on'}", room.entity("switch", "learning")
            )
        elif pause == "entity":
            await home.set("switch.guests", state=on)

    await party(on=True)
    await home.set(HEAT, temperature=30)
    await home.advance(HOUR)
    assert home.state(HEAT, "temperature") == 25
    await party(on=False)
    await home.advance(HOUR)
    await home.set(HEAT, temperature=21)
    if pause == "forgotten later":
        await room.call("forget", start=began, end=began + timedelta(hours=1))
    assert await room.overrides() == [[(HEAT, 25, 21)]]
