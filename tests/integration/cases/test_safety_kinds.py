"""The cases about limits, on other devices and at other moments."""

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from ..rooms import add_room
from .names import (
    BLINDS,
    DAY,
    DIMMABLE,
    HEAT,
    HOUR,
    LAMP,
    MINUTE,
    by_an_automation,
    is_on,
    limit,
    limited,
    prefer,
    show,
    wanting,
)

MOTION, SMOKE, OTHER = "binary_sensor.motion", "binary_sensor.smoke", "light.other"
STAIRS = "light.stairs"
WARM = limit("Warm", HEAT, at_least=18)


async def test_08_a_level_that_the_valve_chose_is_never_put_back(home):
    await home.add({HEAT: {"temperature": 21}})
    await add_room(
        home, [HEAT], model=limited(limit("Warm", HEAT, {"before": "22:00"}, at_least=18))
    )
    await home.set(HEAT, temperature=7)
    await home.advance(15 * MINUTE)
    await home.set(HEAT, temperature=21)
    await home.advance(11 * HOUR)
    assert home.state(HEAT, "temperature") == 21


async def test_11_an_awning_that_is_stopped_just_short_in_a_storm_goes_on(home):
    await home.add({BLINDS: {"position": 100, "travel_time": 100, "report_interval": 1}})
    await add_room(home, [BLINDS], model=limited(limit("Storm", BLINDS, one_of=["closed"])))
    await home.advance(95)
    await home.set(BLINDS, state="stop")
    await home.advance(MINUTE)
    assert home.state(BLINDS, "current_position") == 0


@pytest.fixture
async def half_lit_group(hass, home):
    """`light.all`, which shows 100% while one member is off, and an unlit `light.stairs`."""
    await home.add(
        {
            LAMP: {"brightness": 100, "state": True},
            OTHER: {"brightness": 50, "state": False},
            STAIRS: {"brightness": 50, "state": False},
            SMOKE: {},
        }
    )
    options = {
        "group_type": "light",
        "name": "All",
        "entities": [LAMP, OTHER],
        "hide_members": False,
        "all": False,
    }
    group = MockConfigEntry(domain="group", title="All", options=options)
    group.add_to_hass(hass)
    await hass.config_entries.async_setup(group.entry_id)


@pytest.mark.usefixtures("half_lit_group")
async def test_16_a_limit_on_a_group_holds_for_each_member(home):
    await add_room(
        home, ["light.all"], model=limited(limit("Smoke", "light.all", is_on(SMOKE), one_of=[100]))
    )
    await home.set(SMOKE, state=True)
    assert home.state(OTHER) == "on"
    await home.advance(MINUTE)
    await home.set(LAMP, state=False)
    await home.advance(MINUTE)
    assert home.state(LAMP) == "on"
    assert len(home.commands(LAMP)) == 2


EITHER = {
    "name": "Lit",
    "require": [{"any": [{"control": one, "at_least": 30} for one in ("light.all", STAIRS)]}],
}


@pytest.mark.usefixtures("half_lit_group")
@pytest.mark.parametrize(("correct", "alert"), [(True, "corrected"), (False, "breach")])
async def test_16_a_half_lit_group_does_not_meet_one_of_several_requirements(home, correct, alert):
    room = await add_room(home, ["light.all", STAIRS], model=limited(EITHER | {"correct": correct}))
    await home.advance(MINUTE)
    assert room.alerts() == [alert]
    assert (home.state(OTHER) == "on") is correct


@pytest.mark.usefixtures("half_lit_group")
async def test_16_nothing_relies_on_a_half_lit_group(home):
    await home.set(STAIRS, state=True)
    model = limited(EITHER) | wanting(prefer(STAIRS, "off"))
    room = await add_room(home, ["light.all", STAIRS], model=model, mode="act")
    assert (await room.choose())[STAIRS]["limits"] == ["Lit"]
    assert (home.state(STAIRS), home.commands(OTHER)) == ("on", [])
    await home.set(STAIRS, state=False)
    await home.advance(MINUTE)
    assert (home.state(STAIRS), home.state(OTHER)) == ("off", "on")


async def test_17_a_breach_in_the_middle_of_an_automations_fade_is_corrected(hass, home):
    calls = async_mock_service(hass, "light", "turn_on")
    await show(home, LAMP, "on", **DIMMABLE, brightness=204)
    await add_room(home, [LAMP], model=limited(limit("Lit", LAMP, at_least=30)))
    await home.call(
        "light.turn_on", LAMP, context=by_an_automation(), brightness_pct=40, transition=1800
    )
    for brightness in (198, 8):
        await home.advance(MINUTE)
        await show(home, LAMP, "on", **DIMMABLE, brightness=brightness)
    assert calls[-1].data["brightness_pct"] == 30


async def test_19_a_long_dropout_does_not_end_a_limit_that_needs_time(home):
    await home.add({BLINDS: {"position": 100}, MOTION: {"state": True}})
    model = limited(limit("Door", BLINDS, is_on(MOTION) | {"for": 30}, one_of=["open"]))
    room = await add_room(home, [BLINDS], model=model | wanting(prefer(BLINDS, "closed")))
    await home.advance(MINUTE)
    await room.set_mode("act")
    await home.set(MOTION, unavailable_for=20 * MINUTE)
    await home.advance(HOUR)
    assert not home.commands(BLINDS)


async def test_19_a_held_lamp_is_not_dragged_on_for_anothers_comfort(home):
    await home.add({one: {"brightness": 60, "state": True} for one in (LAMP, OTHER)} | {MOTION: {}})
    either = {
        "name": "Either",
        "require": {"any": [{"control": one, "at_least": 30} for one in (LAMP, OTHER)]},
    }
    wishes = wanting(
        prefer(OTHER, "off", **is_on(MOTION)), prefer(LAMP, 60, after="11:00"), prefer(LAMP, "off")
    )
    await add_room(home, [LAMP, OTHER], model=limited(either) | wishes, mode="act")
    await home.set(LAMP, state=False)
    await home.advance(10 * MINUTE)
    await home.set(MOTION, state=True)
    assert (home.state(LAMP), home.state(OTHER)) == ("off", "on")


@pytest.mark.parametrize(
    ("mode", "resumes"), [("heat", "heat"), ("cool", "cool"), ("fan_only", "heat")]
)
async def test_20_a_thermostat_comes_back_on_at_its_own_setpoint(home, mode, resumes):
    await home.add(
        {HEAT: {"state": mode, "temperature": 24, "modes": ["off", "heat", "cool", "fan_only"]}}
    )
    await add_room(home, [HEAT], model=limited(WARM))
    await home.set(HEAT, state="off")
    assert (home.state(HEAT), home.state(HEAT, "temperature")) == (resumes, 24)


async def test_20_smoke_does_not_wait_for_a_lamp_that_failed_earlier(home):
    await home.add({LAMP: {"brightness": 50, "state": False, "ignore": 1}, SMOKE: {}})
    await add_room(
        home,
        [LAMP],
        model=limited(
            limit("Smoke", LAMP, is_on(SMOKE), one_of=[100]), limit("Lit", LAMP, at_least=30)
        ),
    )
    await home.advance(4700)
    await home.set(LAMP, ignore=0)
    await home.set(SMOKE, state=True)
    assert home.state(LAMP, "brightness") == 255


async def test_20_an_awning_that_never_reports_is_still_sent_in(hass, home):
    calls = async_mock_service(hass, "cover", "close_cover")
    await show(home, BLINDS, "unknown", supported_features=11, assumed_state=True)
    await home.add({SMOKE: {}})
    model = limited(limit("Storm", BLINDS, is_on(SMOKE), one_of=["closed"])) | wanting(
        prefer(BLINDS, "closed")
    )
    await add_room(home, [BLINDS], model=model, mode="act")
    assert not calls
    await home.set(SMOKE, state=True)
    await home.advance(10 * MINUTE)
    assert len(calls) == 3


async def test_20_a_limit_on_brightness_leaves_the_colour_free(home):
    await home.add({LAMP: {"brightness": 50, "color_temp": 5000, "state": True}})
    room = await add_room(home, [LAMP, f"{LAMP}:color_temp"])
    saved = await room.state(
        limited(limit("Lit", LAMP, at_least=30), limit("Warm", f"{LAMP}:color_temp", at_most=3000))
    )
    assert saved["clashes"] == []
    assert home.state(LAMP, "color_temp_kelvin") == 3000


async def test_20_a_preset_cannot_move_a_fan_that_is_to_be_still(hass, home):
    calls = async_mock_service(hass, "fan", "set_preset_mode")
    await show(
        home,
        "fan.a",
        "on",
        supported_features=9,
        percentage=20,
        preset_modes=["sleep", "turbo"],
        preset_mode="sleep",
    )
    model = limited(limit("Quiet", "fan.a", still=True)) | wanting(prefer("fan.a:preset", "turbo"))
    await add_room(home, ["fan.a", "fan.a:preset"], model=model, mode="act")
    assert not calls


async def test_21_a_dial_just_below_the_floor_right_after_a_correction(home):
    await home.add({HEAT: {"temperature": 20}})
    await add_room(home, [HEAT], model=limited(WARM))
    for degrees in (15, 17.5):
        await home.set(HEAT, temperature=degrees)
        await home.advance(8)
    assert home.state(HEAT, "temperature") == 18


@pytest.mark.parametrize(("after", "ends_at"), [(HOUR, 15), (3 * DAY, 18)])
async def test_21_a_suspension_grants_a_fresh_wish_but_not_an_old_one(home, after, ends_at):
    await home.add({HEAT: {"temperature": 21}})
    room = await add_room(home, [HEAT], model=limited(WARM))
    await home.set(HEAT, temperature=15)
    await home.advance(after)
    await room.call("suspend_limit", limit="Warm")
    assert home.state(HEAT, "temperature") == ends_at


@pytest.mark.parametrize(
    ("control", "test", "by_hand"),
    [
        ("switch.heater", {"entity_id": "switch.heater", "state": "on", "for": 1800}, True),
        (f"{LAMP}:power", is_on(LAMP), True),
        (HEAT, {"entity_id": HEAT, "state": "heat"}, "heat"),
    ],
)
async def test_22_a_limit_that_its_own_correction_ends_puts_nothing_back(
    home, control, test, by_hand
):
    entity_id = test["entity_id"]
    await home.add({entity_id: {"state": "off", "report_delay": 1}})
    await add_room(home, [control], model=limited(limit("Off", control, test, one_of=["off"])))
    await home.set(entity_id, state=by_hand)
    await home.advance(4 * HOUR)
    assert home.state(entity_id) == "off"
    assert len(home.commands(entity_id)) == 1


async def test_22_one_that_ends_through_a_sensor_is_slowed_to_one_try_an_hour(home):
    await home.add({"switch.heater": {"state": True}, "binary_sensor.overload": {}})
    room = await add_room(
        home,
        ["switch.heater"],
        model=limited(
            limit("Off", "switch.heater", is_on("binary_sensor.overload"), one_of=["off"])
        ),
    )

    async def commands_in(seconds):
        earlier = len(home.commands("switch.heater"))
        for _ in range(seconds // 10):
            await home.set("binary_sensor.overload", state=home.state("switch.heater") == "on")
            await home.advance(10)
        return len(home.commands("switch.heater")) - earlier

    assert await commands_in(20 * MINUTE) < 50
    assert await commands_in(2 * HOUR) == 4
    assert home.state("switch.heater") == "off"
    assert "tired" in room.repairs()
    await home.advance(HOUR)
    assert home.state("switch.heater") == "on"
    assert not room.repairs()


LUX = {"device_class": "illuminance", "unit_of_measurement": "lx"}


@pytest.mark.parametrize(
    ("lamp", "test", "dark", "bright"),
    [
        (
            LAMP,
            {"state": "off"},
            ("off", {"device_class": "light"}),
            ("on", {"device_class": "light"}),
        ),
        (
            LAMP,
            {"attribute": "illuminance", "below": 20},
            ("on", {"illuminance": 2}),
            ("on", {"illuminance": 80}),
        ),
        ("switch.plug", {"below": 20}, (2, LUX), (80, LUX)),
    ],
)
async def test_22_no_kind_of_night_light_puts_itself_out(hass, home, lamp, test, dark, bright):
    await home.add({lamp: {}, MOTION: {}})
    await show(home, "sensor.eye", dark[0], **dark[1])
    room = await add_room(
        home,
        [lamp],
        model=limited(
            limit("Lit", lamp, is_on(MOTION), {"entity_id": "sensor.eye", **test}, one_of=["on"])
        ),
    )
    # The sensor appears only after the room has started.
    hass.states.async_remove("sensor.eye")
    await room.reload()
    await show(home, "sensor.eye", dark[0], **dark[1])
    await home.set(MOTION, state=True)
    await show(home, "sensor.eye", bright[0], **bright[1])
    await home.advance(MINUTE)
    assert home.state(lamp) == "on"
