"""Setting a room up, and changing its controls and options."""

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from .forms import open_options, open_setup
from .rooms import TestRoom, add_room

BLINDS, LAMP, HEAT, WEATHER = "cover.blinds", "light.lamp", "climate.home", "weather.home"
PLUG, GARAGE, MOTION = "switch.plug", "cover.garage", "binary_sensor.motion"


@pytest.fixture(autouse=True)
async def devices(prepare_hass, home):
    here = {"area": "Lounge"}
    await home.add(
        {
            BLINDS: {"position": 100, "tilt": 50, **here},
            LAMP: {"brightness": 50, **here},
            HEAT: {"state": "heat_cool", "low": 19, "high": 24, **here},
            PLUG: here,
            GARAGE: {"device_class": "garage", **here},
            MOTION: {"device_class": "motion", **here},
            "sensor.battery": {"device_class": "battery", "unit": "%", **here},
            "light.attic": {"area": "Attic"},
            WEATHER: {},
        }
    )
    home.hass.states.async_set("person.resident", "home")
    for entity_id in ("lock.door", "alarm_control_panel.home", "siren.hall", "valve.water"):
        home.hass.states.async_set(entity_id, "on")


async def test_an_area_proposes_safe_controls_and_telling_context(home):
    dialog = await open_setup(home)
    assert dialog.filled_in() == {"context": [WEATHER, "person.resident"]}
    await dialog.send({"name": "Lounge", "area": "lounge"})
    context = [MOTION, WEATHER, "person.resident"]
    assert dialog.filled_in() == {"controls": [HEAT, BLINDS, LAMP], "context": context}
    await dialog.send({})
    await dialog.send({})
    controls = [f"{HEAT}:low", f"{HEAT}:high", BLINDS, LAMP]
    assert dialog.screen["result"].options == {"controls": controls, "context": context}
    assert home.state("select.lounge_mode") == "watch"


async def test_a_proposal_prefers_a_group_and_skips_what_another_room_has(home):
    registry = er.async_get(home.hass)
    entry = registry.async_get_or_create("light", "group", "all", suggested_object_id="all")
    registry.async_update_entity(entry.entity_id, area_id="lounge")
    home.hass.states.async_set("light.all", "off", {"entity_id": [LAMP]})
    await add_room(home, [BLINDS, "light.attic"], name="Other")
    dialog = await (await open_setup(home)).submit(name="Lounge", area="attic")
    assert dialog.errors == {"area": "empty_area"}
    await dialog.submit(area="lounge")
    assert dialog.filled_in()["controls"] == [HEAT, "light.all"]


@pytest.mark.parametrize(
    ("answers", "errors"),
    [
        ({"controls": ["lock.door"]}, {"controls": "unsafe_control"}),
        ({"controls": ["alarm_control_panel.home"]}, {"controls": "unsafe_control"}),
        ({"controls": ["siren.hall"]}, {"controls": "unsafe_control"}),
        ({"controls": ["valve.water"]}, {"controls": "unsafe_control"}),
        ({"controls": [LAMP, GARAGE]}, {"controls": "unsafe_control"}),
        ({"controls": [MOTION]}, {"controls": "unsupported_control"}),
        ({"controls": ["light.nowhere"]}, {"controls": "unknown_entity"}),
        ({"controls": [PLUG]}, {"controls": "already_controlled"}),
        ({"controls": []}, {"controls": "no_controls"}),
        ({"context": ["sensor.nowhere"]}, {"context": "unknown_entity"}),
        ({"name": " other! "}, {"name": "duplicate_room"}),
        ({"name": " "}, {"name": "no_name"}),
    ],
)
async def test_a_mistake_shows_on_its_field_and_can_be_mended(home, answers, errors):
    await add_room(home, [PLUG], name="Other")
    good = {"name": "Lounge", "controls": ["light.attic"], "context": []}
    dialog = await (await open_setup(home)).submit(**good | answers)
    assert dialog.errors == errors
    await dialog.submit(**good)
    while dialog.step:
        await dialog.send({})
    assert dialog.screen["result"].options == {"controls": ["light.attic"], "context": []}


async def test_facets_are_picked_in_plain_words(home):
    dialog = await (await open_setup(home)).submit(name="Lounge", controls=[BLINDS, LAMP])
    offered = dialog.offered("facets")
    assert list(offered) == [
        "Blinds: how far open",
        "Blinds: tilt of the slats",
        "Lamp: on, off and brightness",
        "Lamp: on and off only",
    ]
    await dialog.submit(facets=list(offered.values()))
    assert dialog.errors == {"facets": "power_and_brightness"}
    await dialog.submit(facets=[f"{BLINDS}:tilt", f"{LAMP}:power"])
    assert dialog.screen["result"].options["controls"] == [f"{BLINDS}:tilt", f"{LAMP}:power"]


async def test_two_windows_cannot_take_the_same_name(home):
    dialog = await (await open_setup(home)).submit(name="Lounge", controls=[LAMP])
    await add_room(home, [PLUG], name="Lounge")
    await dialog.submit()
    assert (dialog.step, dialog.errors) == ("user", {"name": "duplicate_room"})


@pytest.mark.parametrize(("wanted", "overrides"), [(True, [[(PLUG, "off", "on")]]), (False, [])])
async def test_a_room_can_start_from_recorded_history(recorder_mock, home, wanted, overrides):
    await home.advance(600)
    await home.ui("switch.turn_on", PLUG)
    await home.advance(600)
    await async_wait_recording_done(home.hass)
    dialog = await (await open_setup(home)).submit(name="Lounge", controls=[PLUG])
    assert dialog.filled_in() == {"import_history": True}
    await dialog.submit(import_history=wanted)
    await home.hass.async_block_till_done(wait_background_tasks=True)
    assert await TestRoom(home, dialog.screen["result"]).overrides() == overrides


async def test_reconfiguring_keeps_evidence_and_facets_and_drops_entities(home):
    room = await add_room(home, [f"{BLINDS}:tilt", LAMP, PLUG], [WEATHER])
    await home.set(LAMP, state="on")
    await home.advance(300)
    await (await open_options(room, "pick_control")).go({"control": PLUG}, {"ceiling": "watch"})
    dialog = await open_setup(home, room.entry)
    await dialog.go({"controls": [BLINDS, LAMP], "context": [MOTION]}, {})
    assert dialog.screen["reason"] == "reconfigure_successful"
    assert room.entry.options["controls"] == [f"{BLINDS}:tilt", LAMP]
    assert (room.entry.options["context"], room.entry.options["ceilings"]) == ([MOTION], {})
    assert await room.overrides() == [[(LAMP, "off", 50)]]
    assert not er.async_get(home.hass).async_get("sensor.living_room_preferred_plug")
    assert home.state("sensor.living_room_preferred_plug") is None


@pytest.mark.parametrize(
    "model",
    [
        "limits: [{name: Lit, require: [{control: light.lamp, at_most: 80}]}]",
        "preferences: [{control: light.lamp, order: [80]}]",
    ],
)
async def test_a_control_that_a_rule_names_cannot_be_dropped(home, model):
    room = await add_room(home, [LAMP, PLUG], model=model)
    dialog = await (await open_options(room, "entities")).submit(controls=[PLUG])
    assert dialog.errors == {"controls": "control_in_use"}
    await dialog.submit(controls=[LAMP])
    await dialog.submit(facets=[f"{LAMP}:power"])
    assert dialog.errors == {"facets": "control_in_use"}
    await dialog.submit(facets=[LAMP])
    assert room.entry.options["controls"] == [LAMP]


async def test_the_form_still_saves_when_an_entity_has_gone(home):
    room = await add_room(home, [f"{BLINDS}:tilt", LAMP], [MOTION])
    for entity_id in (BLINDS, MOTION):
        er.async_get(home.hass).async_remove(entity_id)
    await home.settle()
    await (await open_options(room, "entities")).go({"context": [MOTION, WEATHER]}, {})
    assert room.entry.options["controls"] == [f"{BLINDS}:tilt", LAMP]
    assert room.entry.options["context"] == [MOTION, WEATHER]


async def test_a_control_stays_behind_its_rooms_mode(home):
    model = "preferences: [{control: light.lamp, order: [80]}, {control: switch.plug, order: [on]}]"
    room = await add_room(home, [LAMP, PLUG], model=model)
    await (await open_options(room, "pick_control")).go({"control": LAMP}, {"ceiling": "watch"})
    await room.set_mode("act")
    assert (home.state(LAMP), home.state(PLUG)) == ("off", "on")
    await (await open_options(room, "pick_control")).go({"control": LAMP}, {"ceiling": "act"})
    assert home.state(LAMP) == "on"


async def test_levels_are_checked_kept_and_cleared(home):
    room = await add_room(home, [LAMP])
    dialog = await (await open_options(room, "pick_control")).submit(control=LAMP)
    await dialog.submit(levels=["20", "250"])
    assert dialog.errors == {"levels": "unknown_level"}
    await dialog.submit(levels=["20", "65 %"])
    assert room.entry.options["levels"] == {LAMP: [20, 65]}
    dialog = await (await open_options(room, "pick_control")).submit(control=LAMP)
    assert dialog.filled_in()["levels"] == ["20", "65"]
    await dialog.submit(levels=None)
    assert room.entry.options["levels"] == {}


async def test_learning_pauses_while_an_entity_is_on(home):
    room = await add_room(home, [LAMP])
    await (await open_options(room, "pause")).submit(pause_when=[MOTION])
    await home.set(MOTION, state="on")
    await home.set(LAMP, state="on")
    await home.advance(300)
    assert await room.overrides() == []


async def test_labels_apply_to_the_past_and_can_be_taken_back(home):
    button = {
        "alias": "Button",
        "triggers": [],
        "actions": {"action": "switch.toggle", "entity_id": PLUG},
    }
    assert await async_setup_component(home.hass, "automation", {"automation": button})
    room = await add_room(home, [LAMP, PLUG])
    await home.ui("light.turn_on", LAMP)
    await home.advance(300)
    await home.call("automation.trigger", "automation.button")
    await home.advance(300)
    dialog = await open_options(room, "labels")
    account = dialog.offered("machines")["Resident"]
    await dialog.submit(buttons=["automation.button"], machines=[account])
    assert await room.overrides() == [[(PLUG, "off", "on")]]
    dialog = await open_options(room, "labels")
    assert dialog.filled_in() == {"buttons": ["automation.button"], "machines": [account]}
    await dialog.submit(buttons=None, machines=None)
    assert await room.overrides() == [[(LAMP, "off", 50)]]


async def test_a_label_is_kept_even_if_the_past_cannot_be_relabelled(home, caplog):
    room = await add_room(home, [LAMP])
    await (await open_options(room, "labels")).submit(buttons=["automation.deleted"])
    assert room.entry.options["labels"] == {"automation.deleted": "person"}
    assert "neither an automation nor an account" in caplog.text


async def test_options_save_for_a_room_that_is_not_running(home):
    room = await add_room(home, [LAMP])
    await home.hass.config_entries.async_unload(room.entry.entry_id)
    await (await open_options(room, "labels")).submit(buttons=["automation.button"])
    assert room.entry.options["labels"] == {"automation.button": "person"}
