"""The virtual devices and the clock behave as the other tests assume."""

from datetime import timedelta

import probatio
import pytest
from homeassistant.const import EVENT_CALL_SERVICE
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.virtual_home.hub import KINDS

RANGE = {"target_temp_low": 19, "target_temp_high": 23}


@pytest.mark.parametrize(
    ("description", "action", "data", "attribute", "expected"),
    [
        ({}, "light.turn_on", {}, None, "on"),
        ({"brightness": 10}, "light.turn_on", {"brightness": 77}, "brightness", 77),
        (
            {"color_temp": 2700},
            "light.turn_on",
            {"color_temp_kelvin": 4000},
            "color_temp_kelvin",
            4000,
        ),
        ({"tone_as_hue": True}, "light.turn_on", {"color_temp_kelvin": 4000}, "color_mode", "hs"),
        ({}, "cover.close_cover", {}, None, "closed"),
        ({"tilt": 0}, "cover.open_cover_tilt", {}, "current_tilt_position", 100),
        ({}, "climate.set_temperature", {"temperature": 21.3}, "temperature", 21.5),
        ({"low": 18, "high": 25}, "climate.set_temperature", RANGE, "target_temp_high", 23),
        ({}, "climate.set_hvac_mode", {"hvac_mode": "off"}, None, "off"),
        (
            {"presets": ["home", "eco"]},
            "climate.set_preset_mode",
            {"preset_mode": "eco"},
            "preset_mode",
            "eco",
        ),
        (
            {"percentage": 0, "speeds": 3},
            "fan.set_percentage",
            {"percentage": 50},
            "percentage",
            66,
        ),
        ({}, "fan.turn_on", {}, None, "on"),
        ({}, "humidifier.set_humidity", {"humidity": 45}, "humidity", 45),
        ({}, "switch.turn_on", {}, None, "on"),
        ({"options": ["a", "b"]}, "select.select_option", {"option": "b"}, None, "b"),
        ({"max": 10}, "number.set_value", {"value": 7}, None, "7.0"),
        (
            {"state": "on", "volume": 10},
            "media_player.volume_set",
            {"volume_level": 0.3},
            "volume_level",
            0.3,
        ),
        (
            {"state": "on", "sources": ["TV", "Radio"]},
            "media_player.select_source",
            {"source": "Radio"},
            "source",
            "Radio",
        ),
    ],
)
async def test_devices_obey_and_record(home, description, action, data, attribute, expected):
    domain, service = action.split(".")
    entity_id = f"{domain}.device"
    await home.add({entity_id: description})
    assert home.state(entity_id, attribute) != expected

    await home.ui(action, entity_id, **data)

    assert home.state(entity_id, attribute) == expected
    assert home.commands(entity_id) == [(service, data)]
    assert home.device(entity_id).commands[0].context.user_id == home.resident.id


@pytest.mark.parametrize(
    ("entity_id", "description", "state", "shown"),
    [
        ("sensor.lux", {"device_class": "illuminance", "unit": "lx"}, 120, "120"),
        ("binary_sensor.door", {"device_class": "door"}, "on", "on"),
        ("binary_sensor.door", {}, None, "unknown"),
        ("weather.home", None, "snowy", "snowy"),
    ],
)
async def test_sensors_can_be_set(home, entity_id, description, state, shown):
    await home.add({entity_id: description})
    await home.set(entity_id, state=state)
    assert home.state(entity_id) == shown


async def test_no_kind_of_device_uses_anything_deprecated(home, caplog):
    await home.add({f"{domain}.device": {} for domain in KINDS})
    assert "deprecated" not in caplog.text


async def test_thermostat_keeps_its_own_unit(home):
    await home.add({"climate.den": {"unit": "°F", "step": 1}})
    await home.ui("climate.set_temperature", "climate.den", temperature=21)
    assert home.device("climate.den").readings["temperature"] == 70
    assert home.state("climate.den", "temperature") == 21.1


async def test_silent_cover_reports_late_and_loses_the_context(home):
    quirks = {"travel_time": 80, "report_interval": 32, "reports_motion": False}
    await home.add({"cover.blinds": {"position": 100} | quirks})
    states, began = home.watch("cover.blinds"), dt_util.utcnow()

    await home.ui("cover.close_cover", "cover.blinds")
    await home.advance(100)

    assert [
        ((s.last_updated - began).total_seconds(), s.state, s.attributes["current_position"])
        for s in states
    ] == [(32, "open", 60), (64, "open", 20), (80, "closed", 0)]
    assert {s.context.user_id for s in states} == {None}


async def test_wall_button_reverses_and_stops_a_cover(home):
    await home.add({"cover.blinds": {"position": 0, "travel_time": 20}})
    states = home.watch("cover.blinds")

    await home.ui("cover.open_cover", "cover.blinds")
    await home.advance(10)
    await home.set("cover.blinds", state="closed")
    await home.advance(4)
    await home.set("cover.blinds", state="stop")
    await home.advance(60)

    shown = [(s.state, s.attributes["current_position"]) for s in states]
    assert shown == [("opening", 0), ("closing", 50), ("open", 30)]
    assert home.commands("cover.blinds") == [("open_cover", {})]


async def test_second_report_is_offset(home):
    await home.add({"cover.blinds": {"position": 100, "offset": -2}})
    states = home.watch("cover.blinds")
    await home.ui("cover.set_cover_position", "cover.blinds", position=35)
    await home.advance(10)
    assert [s.attributes["current_position"] for s in states] == [35, 33]


async def test_light_fades_out_and_comes_back_as_bright(home):
    await home.add({"light.lamp": {"state": "on", "brightness": 80, "report_interval": 30}})
    states = home.watch("light.lamp")
    await home.set("light.lamp", state="off", transition=90)
    await home.advance(90)
    await home.set("light.lamp", state="on")
    assert [s.attributes["brightness"] for s in states] == [136, 69, None, 204]


async def test_delayed_report_with_a_fresh_context(home):
    await home.add({"switch.fire": {"report_delay": 2, "fresh_context": True}})
    await home.ui("switch.turn_on", "switch.fire")
    await home.advance(1.9)
    assert home.state("switch.fire") == "off"
    await home.advance(0.1)
    assert home.state("switch.fire") == "on"
    assert home.hass.states.get("switch.fire").context.user_id is None


@pytest.mark.parametrize(("seconds", "inherits"), [(3, True), (6, False)])
async def test_wall_switch_inherits_only_a_recent_context(home, seconds, inherits):
    await home.add({"light.lamp": {}})
    states = home.watch("light.lamp")
    await home.ui("light.turn_on", "light.lamp")
    await home.advance(seconds)
    calls = async_capture_events(home.hass, EVENT_CALL_SERVICE)

    await home.ui("virtual_home.set", device="light.lamp", to={"state": "off"})

    on, off = states
    assert (off.context.id == on.context.id) is inherits
    assert off.context.user_id == (home.resident.id if inherits else None)
    assert [call.data["domain"] for call in calls] == ["virtual_home"]


async def test_commands_get_lost(home):
    await home.add({"number.deaf": {"ignore": True}, "number.lossy": {"ignore": 0.5, "seed": 1}})
    states = home.watch("number.lossy")
    for value in range(1, 41):
        await home.ui("number.set_value", ["number.deaf", "number.lossy"], value=value)

    assert home.state("number.deaf") == "0.0"
    assert len(home.commands("number.deaf")) == 40
    obeyed = [c.data["value"] for c in home.device("number.lossy").commands if c.obeyed]
    assert [float(s.state) for s in states] == obeyed
    assert 10 < len(obeyed) < 30


async def test_device_drops_out_and_returns_elsewhere(home):
    await home.add({"cover.blinds": {"position": 25}})
    states = home.watch("cover.blinds")
    await home.set("cover.blinds", unavailable_for=60, position=70)
    await home.advance(60)
    shown = [(s.state, s.attributes.get("current_position")) for s in states]
    assert shown == [("unavailable", None), ("open", 70)]


async def test_device_has_an_area_and_survives_a_rename(home):
    await home.add({"light.lamp": {"area": "Lounge"}})
    er.async_get(home.hass).async_update_entity("light.lamp", new_entity_id="light.reading")
    await home.settle()
    await home.ui("light.turn_on", area_id="lounge")
    assert home.state("light.reading") == "on"
    assert home.commands("light.reading") == [("turn_on", {})]


async def test_mistakes_are_named(home):
    with pytest.raises(probatio.Invalid, match="travel_tiem"):
        await home.add({"cover.blinds": {"travel_tiem": 5}})
    await home.add({"light.plain": {}})
    with pytest.raises(ServiceValidationError, match="brightness"):
        await home.call("virtual_home.set", device="light.plain", to={"brightness": 5})
    with pytest.raises(ServiceValidationError, match=r"light\.other"):
        await home.set("light.other", state="on")


async def test_a_week_of_automations_runs_on_time(home):
    await home.add({"light.porch": {}})
    toggle = {"action": "light.toggle", "target": {"entity_id": "light.porch"}}
    automation = {
        "triggers": {"trigger": "time", "at": "18:00:00"},
        "actions": [toggle, {"delay": "01:00:00"}, toggle],
    }
    assert await async_setup_component(home.hass, "automation", {"automation": automation})
    began = dt_util.utcnow()

    await home.advance(7 * 86400)

    times = [dt_util.as_local(c.time) for c in home.device("light.porch").commands]
    assert [f"{time:%H:%M:%S}" for time in times] == ["18:00:00", "19:00:00"] * 7
    assert dt_util.utcnow() - began == timedelta(days=7)


@pytest.mark.freeze_time("2027-03-14 09:00:00+00:00")
async def test_home_takes_a_start_time_and_a_recorder(home, recorder_mock):
    await home.advance(3600)
    assert dt_util.now().isoformat() == "2027-03-14T03:00:00-07:00"
    assert "recorder" in home.hass.config.components
