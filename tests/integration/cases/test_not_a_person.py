"""Changes that look like a person's, and are not."""

import pytest
from homeassistant.setup import async_setup_component

from ..rooms import add_room
from .names import BLINDS, DAY, HEAT, HOUR, LAMP, MINUTE, WEATHER, assert_nothing, prefer, wanting


async def test_01_a_slow_blind_that_never_says_closing(home):
    await home.add({BLINDS: {"position": 100, "ignore": 1, "fresh_context": True}})
    room = await add_room(home, [BLINDS], model=wanting(prefer(BLINDS, "closed")), mode="act")
    for seconds, position in ((8, 100), (22, 60), (50, 0)):
        await home.advance(seconds)
        await home.set(BLINDS, position=position)
    await home.advance(HOUR)
    await assert_nothing(room)
    assert len(home.commands(BLINDS)) == 1


@pytest.mark.parametrize(
    ("control", "device"),
    [
        (BLINDS, {"position": 100}),
        (LAMP, {"brightness": 80, "state": True}),
        ("media_player.radio:volume", {"volume": 80, "state": "on"}),
    ],
)
@pytest.mark.parametrize("bounded", [False, True])
async def test_02_a_device_that_settles_just_off_the_mark(home, control, device, bounded):
    entity_id = control.partition(":")[0]
    await home.add({entity_id: {**device, "offset": -2, "offset_delay": 8}})
    model = wanting(prefer(control, 35))
    if bounded:
        model["limits"] = [{"name": "Floor", "require": [{"control": control, "at_least": 35}]}]
    room = await add_room(home, [control], model=model, mode="act")
    await home.advance(HOUR)
    await assert_nothing(room)
    assert len(home.commands(entity_id)) == 1


@pytest.mark.parametrize("mode", ["act", "watch"])
async def test_03_a_valve_that_ignores_us(home, mode):
    await home.add({HEAT: {"temperature": 18, "ignore": 1}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 21)), mode=mode)
    if mode == "watch":
        await room.choose()
    await home.advance(6 * HOUR)
    assert len(home.commands(HEAT)) == 3
    assert room.repairs()["failed"]["subjects"] == "Valve"
    await assert_nothing(room)
    await home.set(HEAT, temperature=19)
    assert "failed" not in room.repairs()


@pytest.mark.parametrize("returns_at", [25, 80])
async def test_04_and_12_a_dropout_is_nothing_and_a_remote_is_an_override(home, returns_at):
    await home.add({BLINDS: {"position": 25, "travel_time": 40, "report_interval": 3}})
    room = await add_room(home, [BLINDS])
    await home.set(BLINDS, available=False)
    await home.set(BLINDS, position=returns_at, transition=0)
    await home.advance(MINUTE)
    await home.set(BLINDS, available=True)
    await home.advance(5 * MINUTE)
    await assert_nothing(room)
    await home.set(BLINDS, position=10)
    await home.advance(2 * MINUTE)
    assert await room.overrides() == [[(BLINDS, returns_at, 10)]]


@pytest.mark.parametrize("reports_motion", [True, False])
async def test_05_our_choice_changes_while_the_blind_travels(home, reports_motion):
    blinds = {"position": 0, "travel_time": 60, "reports_motion": reports_motion}
    await home.add({BLINDS: blinds, WEATHER: {"state": "sunny"}})
    model = wanting(
        prefer(BLINDS, "closed", entity_id=WEATHER, state="rainy"), prefer(BLINDS, "open")
    )
    room = await add_room(home, [BLINDS], model=model, mode="act")
    await home.advance(20)
    await home.set(WEATHER, state="rainy")
    await home.advance(10 * MINUTE)
    await assert_nothing(room)
    assert [action for action, _ in home.commands(BLINDS)] == ["open_cover", "close_cover"]


async def test_06_an_automations_thermostat_reports_late(home, automate):
    await home.add({HEAT: {"temperature": 20, "report_delay": 22, "fresh_context": True}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 20)), mode="act")
    setback = {"action": "climate.set_temperature", "entity_id": HEAT, "data": {"temperature": 17}}
    await automate({"triggers": {"trigger": "time", "at": "12:10"}, "actions": setback})
    await home.advance(2 * HOUR)
    assert await room.overrides() == []
    assert home.state(HEAT, "temperature") == 17
    changes = (await room.call("get_journal", everyone=True))["changes"]
    assert (changes[-1]["origin"], changes[-1]["by"]) == ("automation", "automation.automation_0")
    # An automation holds back act mode, but not an explicit call.
    assert (await room.choose())[HEAT]["status"] == "moved"


async def test_07_a_month_of_sunset_automation_is_no_evidence(home, automate):
    await home.add({LAMP: {"report_delay": 6}})
    room = await add_room(home, [LAMP])
    await automate(
        {
            "triggers": {"trigger": "time", "at": "17:00"},
            "actions": {"action": "light.turn_on", "entity_id": LAMP},
        },
        {
            "triggers": {"trigger": "time", "at": "23:00"},
            "actions": {"action": "light.turn_off", "entity_id": LAMP},
        },
    )
    await home.advance(30 * DAY)
    assert len(home.commands(LAMP)) == 60
    assert await room.overrides() == []
    assert (await room.call("learn"))["habits"] == []


@pytest.mark.parametrize("bounded", [False, True])
async def test_08_a_valve_senses_an_open_window(home, bounded):
    await home.add({HEAT: {"temperature": 21}})
    model = wanting(prefer(HEAT, 21))
    if bounded:
        model["limits"] = [{"name": "Warm", "require": [{"control": HEAT, "at_least": 16}]}]
    room = await add_room(home, [HEAT], model=model, mode=None if bounded else "act")
    await home.set(HEAT, temperature=7)
    await home.advance(20 * MINUTE)
    assert home.state(HEAT, "temperature") == (16 if bounded else 7)
    await home.set(HEAT, temperature=21)
    await home.advance(5 * MINUTE)
    await assert_nothing(room)


@pytest.mark.parametrize("controls", [[LAMP], [LAMP, f"{LAMP}:color_temp"]])
async def test_09_a_strip_reports_a_white_tone_as_a_hue(home, controls):
    await home.add({LAMP: {"tone_as_hue": True, "state": False, "report_delay": 6}})
    model = wanting(
        *(prefer(control, level) for control, level in zip(controls, (60, 4000), strict=False))
    )
    room = await add_room(home, controls, model=model, mode="act")
    await home.advance(HOUR)
    await assert_nothing(room)
    assert len(home.commands(LAMP)) == len(controls)
    assert not room.repairs()


@pytest.mark.parametrize("caller", ["automation", "script run by a person"])
async def test_10_our_answer_applied_by_someone_else_is_no_evidence(hass, home, automate, caller):
    await home.add({BLINDS: {"position": 100, "travel_time": 30}})
    room = await add_room(home, [BLINDS], model=wanting(prefer(BLINDS, 40)))
    steps = [
        {
            "action": "druthers.choose_preferred_state",
            "data": {"config_entry_id": room.entry.entry_id, "apply": False},
            "response_variable": "answer",
        },
        {"action": "{{ answer.choices[0].action }}", "data": "{{ answer.choices[0].data }}"},
    ]
    if caller == "automation":
        await automate({"triggers": {"trigger": "time", "at": "12:01"}, "actions": steps})
    else:
        assert await async_setup_component(
            hass, "script", {"script": {"obey": {"sequence": steps}}}
        )
        await home.ui("script.obey")
    await home.advance(10 * MINUTE)
    assert home.state(BLINDS, "current_position") == 40
    assert await room.overrides() == []
