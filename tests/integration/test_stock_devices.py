"""A room on devices that we did not write: Home Assistant's demo platforms and its helpers."""

from itertools import starmap

import pytest
from homeassistant.setup import async_setup_component
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant_custom_component.common import async_capture_events

from .cases.names import assert_nothing, by_an_automation, limit, limited, prefer, wanting
from .forms import open_setup
from .rooms import add_room
from .stock import add_entry, furnish

FAN, GENERIC = "fan.living_room_fan", "climate.generic"
SETTLES = 300


@pytest.fixture
def expected_lingering_timers():
    """The demo platforms poll until Home Assistant stops."""
    return True


@pytest.fixture
async def stock(request, hass, home, monkeypatch):
    if getattr(request, "param", "°C") == "°F":
        hass.config.units = US_CUSTOMARY_SYSTEM
    await furnish(home, monkeypatch)
    return home


# A control, a level that we choose, and another that a person then sets.
MOVES = {
    "light.bed_light": (40, "off"),
    "light.ceiling_lights:color_temp": (4000, 2500),
    "light.template": (30, 90),
    "light.as_light": ("on", "off"),
    "cover.kitchen_window": ("open", "closed"),
    "cover.both": (34, 80),
    "cover.pergola_roof:tilt": ("open", 20),
    "cover.template": (60, "closed"),
    "cover.as_cover": ("open", "closed"),
    "climate.hvac:mode": ("dry", "heat"),
    "fan.both": (66, 33),
    "fan.percentage_full_fan": (100, "off"),
    "fan.template": (50, 83),
    "humidifier.generic": (60, "off"),
    "humidifier.hygrostat:mode": ("eco", "home"),
    "media_player.bedroom:volume": (35, 60),
    "media_player.lounge_room:source": ("youtube", "dvd"),
    "media_player.living_room": ("off", "on"),
    "number.pwm_1": (0.07, 0.5),
    "number.template": (15, 40),
    "select.speed": ("light_speed", "ludicrous_speed"),
    "switch.both": ("off", "on"),
    "switch.template": ("on", "off"),
    "input_select.scene": ("Film night", "2"),
}


def thermostats(cool, warm):
    return {
        GENERIC: (warm, cool),
        "climate.heatpump": ("off", warm),
        "climate.hvac": (cool, "off"),
        "climate.ecobee:low": (cool, warm),
        "number.temperature_setting": (cool, warm),
    }


@pytest.mark.parametrize(
    ("stock", "moves"),
    [
        *(("°C", dict(list(MOVES.items())[part::3])) for part in range(3)),
        ("°C", thermostats(18, 23)),
        ("°F", thermostats(65, 73)),
    ],
    indirect=["stock"],
)
async def test_each_is_chosen_overridden_corrected_and_put_back(stock, moves):
    ours, theirs = ({control: both[side] for control, both in moves.items()} for side in (0, 1))
    room = await add_room(stock, list(moves))

    async def state(model, **fields):
        await room.state(model)
        choices = await room.choose(**fields)
        await stock.advance(SETTLES)
        return choices

    async def levels():
        return {one: choice["from"] for one, choice in (await room.choose(apply=False)).items()}

    await state(wanting(*starmap(prefer, ours.items())))
    assert await levels() == ours
    await assert_nothing(room)

    answer = await state(wanting(*starmap(prefer, theirs.items())), apply=False)
    await room.state(wanting())
    for choice in answer.values():
        await stock.ui(choice["action"], **choice["data"])
    await stock.advance(SETTLES)
    logged = {change for override in await room.overrides() for change in override}
    assert logged == {(control, *both) for control, both in moves.items()}

    await state(limited(*(limit(one, one, one_of=[level]) for one, level in ours.items())))
    assert await levels() == ours
    assert room.alerts() == ["corrected"] * len(moves)
    await state(limited())
    covers = {one: level for one, level in ours.items() if one.startswith("cover.")}
    assert await levels() == theirs | covers
    assert not room.repairs()


@pytest.mark.parametrize(
    ("entity_id", "controls"),
    [
        ("cover.pergola_roof", ["cover.pergola_roof:tilt"]),
        ("media_player.browse", None),
        ("water_heater.any", None),
    ],
)
async def test_set_up_offers_only_what_a_device_takes(stock, entity_id, controls):
    stock.hass.states.async_set("water_heater.any", "eco")
    dialog = await (await open_setup(stock)).submit(name="Den", controls=[entity_id])
    assert dialog.screen.get("options", {}).get("controls") == controls
    assert dialog.errors == ({} if controls else {"controls": "unsupported_control"})


async def test_a_fan_with_no_preset_takes_one_and_a_speed_does_not_end_it(stock):
    await stock.call("fan.turn_on", FAN, percentage=33)
    model = wanting(prefer(f"{FAN}:preset", "auto"), prefer(FAN, 33))
    room = await add_room(stock, [FAN, f"{FAN}:preset"], model=model, mode="act")
    await stock.advance(SETTLES)
    assert stock.state(FAN, "preset_mode") == "auto"
    assert not room.repairs()
    await room.state(wanting(prefer(FAN, 33)))
    assert stock.state(FAN, "percentage") == 33


async def test_a_setpoint_that_was_seen_to_end_a_preset_does_not_again(stock):
    await stock.call("climate.set_preset_mode", GENERIC, preset_mode="away")
    calls = async_capture_events(stock.hass, "call_service")
    model = limited(limit("Away", f"{GENERIC}:preset", one_of=["away"]))
    model |= wanting(prefer(GENERIC, 21))
    room = await add_room(stock, [GENERIC, f"{GENERIC}:preset"], model=model, mode="act")
    await stock.advance(SETTLES)
    await room.reload()
    await stock.advance(SETTLES)
    sent = [call.data["service"] for call in calls if call.data["domain"] == "climate"]
    assert sent == ["set_temperature", "set_preset_mode"]
    assert (await room.choose())[GENERIC]["limits"] == ["Away"]


async def test_one_setpoint_does_not_wake_what_another_switched_off(stock):
    low = "climate.hvac:low"
    model = wanting(prefer(low, "off"), prefer("climate.hvac", 24))
    await stock.call("climate.set_hvac_mode", "climate.hvac", hvac_mode="heat")
    room = await add_room(stock, ["climate.hvac", low], model=model, mode="act")
    await stock.advance(SETTLES)
    assert (stock.state("climate.hvac"), room.repairs()) == ("off", {})


async def test_a_limit_reaches_the_members_of_a_group_that_shows_no_volume(stock):
    volume = "media_player.both:volume"
    await add_room(stock, [volume], model=limited(limit("Quiet", volume, at_most=30)))
    assert stock.state("media_player.kitchen", "volume_level") == 0.3


@pytest.mark.parametrize(("start", "travel_time"), [(0, 20), (100, 60)])
async def test_a_group_whose_members_travel_apart_gets_one_correction(stock, start, travel_time):
    slow = {"position": start, "travel_time": travel_time, "report_interval": 1}
    await stock.add({"cover.slow": slow})
    await stock.call("cover.set_cover_position", "cover.hall_window", position=90)
    members = {"entities": ["cover.slow", "cover.hall_window"], "hide_members": False}
    await add_entry(stock.hass, "group", "Pair", name="Pair", group_type="cover", **members)
    await stock.advance(SETTLES)
    model = limited(limit("Low", "cover.pair", one_of=[30]))
    room = await add_room(stock, ["cover.pair"], model=model)
    await stock.advance(SETTLES)
    assert (stock.state("cover.slow", "current_position"), len(stock.commands("cover.slow"))) == (
        30,
        1,
    )
    await assert_nothing(room)


@pytest.mark.parametrize("fan", ["fan.both", "fan.template"])
async def test_an_automations_percentage_between_two_speeds_is_no_override(stock, fan):
    room = await add_room(stock, [fan])
    for percentage in (20, 66, 55):
        await stock.call("fan.turn_on", fan, context=by_an_automation(), percentage=percentage)
        await stock.advance(SETTLES)
    assert await room.overrides() == []


async def test_a_scene_from_a_users_script_is_one_override_without_the_colour_it_wakes_at(stock):
    hass = stock.hass
    scene = {"name": "Evening", "entities": {"light.both": "on", "switch.ac": "on"}}
    steps = [{"delay": 20}, {"scene": "scene.evening"}]
    config = {"scene": [scene], "script": {"evening": {"sequence": steps}}}
    for domain in config:
        assert await async_setup_component(hass, domain, config)
    await stock.call("light.turn_off", "light.both")
    room = await add_room(stock, ["light.both", "light.both:color_temp", "switch.ac"])
    await stock.ui("script.turn_on", "script.evening")
    await stock.advance(SETTLES)
    (override,) = await room.overrides()
    assert set(override) == {("light.both", "off", 71), ("switch.ac", "off", "on")}


async def test_a_reason_for_on_or_off_reads_as_speech(stock):
    room = await add_room(stock, ["switch.ac"], model=wanting(prefer("switch.ac", "on")))
    choice = (await room.choose())["switch.ac"]
    assert choice["reason"] == "AC goes on because that is always preferred."
