"""A room's own entities."""

import time
from dataclasses import replace

import pytest
from homeassistant.const import EVENT_HOMEASSISTANT_STARTED
from homeassistant.core import CoreState
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import entity_registry as er

from custom_components.druthers import outlook
from custom_components.druthers.core.learning.lessons import DayScore

from .rooms import add_room

BLINDS, LAMP, WEATHER = "cover.blinds", "light.lamp", "weather.home"
PREFERRED, LIMITS = "sensor.living_room_preferred_blinds", "binary_sensor.living_room_limits"
UNDO, SAVED = "button.living_room_undo", "sensor.living_room_changes_saved"
MODEL = """
preferences: [{control: cover.blinds, when: [{entity_id: weather.home, state: rainy}], order: [closed]}]
limits: [{name: Not too bright, correct: false, require: [{control: light.lamp, at_most: 80}]}]
"""


@pytest.fixture
async def room(home):
    await home.add({BLINDS: {"position": 100}, LAMP: {"brightness": 50}, WEATHER: {}})
    return await add_room(home, [BLINDS, LAMP], [WEATHER], model=MODEL)


def entities_of(room):
    return er.async_entries_for_config_entry(er.async_get(room.home.hass), room.entry.entry_id)


async def test_they_share_one_device_and_have_plain_names(home, room):
    assert len({one.device_id for one in entities_of(room)}) == 1
    assert {one.entity_id: one.original_name for one in entities_of(room)} == {
        "select.living_room_mode": "Mode",
        "switch.living_room_learning": "Learning",
        PREFERRED: "Preferred for Blinds",
        "sensor.living_room_preferred_lamp": "Preferred for Lamp",
        LIMITS: "Limits",
        SAVED: "Changes saved in 7 days",
        UNDO: "Undo last action",
    }


async def test_the_preferred_level_and_its_reason_show_while_only_watching(home, room):
    assert (home.state(PREFERRED), home.state(PREFERRED, "status")) == ("unknown", "no_evidence")
    await home.set(WEATHER, state="rainy")
    assert home.state(PREFERRED) == "closed"
    assert "because Home is rainy" in home.state(PREFERRED, "reason")
    assert not home.commands(BLINDS)
    await home.set(BLINDS, position=40)
    await home.advance(300)
    assert (home.state(PREFERRED), home.state(PREFERRED, "status")) == ("40", "held")
    await home.set(BLINDS, available=False)
    assert home.state(PREFERRED) == "unavailable"


async def test_reasons_are_in_the_homes_language(home, room):
    await home.hass.config.async_update(language="de")
    await home.settle()
    assert home.state(PREFERRED, "reason") == "Zurzeit gilt keine Vorliebe."
    await home.set(WEATHER, state="rainy")
    assert "weil" in home.state(PREFERRED, "reason")


async def test_the_choice_is_worked_out_once_and_after_the_command(home, room, monkeypatch):
    await room.set_mode("act")
    commands_by_then, choose = [], outlook.choose

    def spy(*args):
        commands_by_then.append(len(home.commands(BLINDS)))
        return choose(*args)

    monkeypatch.setattr(outlook, "choose", spy)
    await home.set(BLINDS, report_delay=20)
    await home.set(WEATHER, state="rainy")
    assert commands_by_then == [1]


async def test_nothing_is_written_while_nothing_happens(home, room):
    await home.set(WEATHER, state="rainy")
    states = [home.hass.states.get(one.entity_id) for one in entities_of(room)]
    written = [state.last_reported for state in states]
    for temperature in range(12):
        await home.set(WEATHER, temperature=temperature)
        await home.advance(7200)
    assert [home.hass.states.get(state.entity_id).last_reported for state in states] == written


async def test_the_problem_sensor_names_the_limit(home, room):
    assert home.state(LIMITS) == "off"
    await home.set(LAMP, state="on", brightness=100)
    await home.advance(60)
    assert (home.state(LIMITS), home.state(LIMITS, "limits")) == ("on", ["Not too bright"])
    assert "Lamp" in home.state(LIMITS, "problems")[0]
    await home.set(LAMP, state="off")
    assert home.state(LIMITS) == "off"


async def test_undo_counts_as_the_pressers_override(home, room):
    with pytest.raises(ServiceValidationError, match="nothing to undo"):
        await home.ui("button.press", UNDO)
    await room.set_mode("act")
    await home.set(WEATHER, state="rainy")
    await home.advance(60)
    await home.ui("button.press", UNDO)
    await home.advance(3600)
    assert home.state(BLINDS) == "open"
    (override,) = (await room.call("get_journal"))["overrides"]
    assert override["by"] == f"user:{home.resident.id}"


async def test_changes_saved_follows_the_lessons(home, room):
    assert (home.state(SAVED), home.state(SAVED, "state_class")) == ("0", "measurement")
    tutor, now = room.entry.runtime_data.tutor, time.time()
    scores = tuple(DayScore(now - day * 86400, 5, 2, 3, 0) for day in range(10, 0, -1))
    tutor.async_adopt(replace(tutor.lessons, time=now, scores=scores))
    await home.settle()
    assert home.state(SAVED) == "21"


async def test_the_learning_switch_pauses_the_journal(home, room):
    await home.ui("switch.turn_off", "switch.living_room_learning")
    await home.set(LAMP, state="on")
    await home.advance(300)
    await home.ui("switch.turn_on", "switch.living_room_learning")
    await home.set(LAMP, state="off")
    await home.advance(300)
    assert await room.overrides() == [[(LAMP, 50, "off")]]


async def test_a_sensor_follows_its_renamed_control(home, room):
    er.async_get(home.hass).async_update_entity(BLINDS, new_entity_id="cover.shade")
    await home.settle()
    assert home.state(PREFERRED, "control") == "cover.shade"


async def test_a_sensor_keeps_its_name_and_waits_while_home_assistant_starts(home, room):
    hass = home.hass
    await home.set(WEATHER, state="rainy")
    await hass.config_entries.async_unload(room.entry.entry_id)
    er.async_get(hass).async_update_entity(BLINDS, name="South window")
    hass.states.async_remove(BLINDS)
    hass.set_state(CoreState.starting)
    await room.reload()
    await home.set(BLINDS, position=90)
    assert home.state(PREFERRED) in ("unknown", "unavailable")
    hass.set_state(CoreState.running)
    hass.bus.async_fire(EVENT_HOMEASSISTANT_STARTED)
    await home.settle()
    assert home.state(PREFERRED) == "closed"
    assert home.state(PREFERRED, "friendly_name") == "Living room Preferred for South window"


async def test_unloading_and_removing_leave_nothing_behind(home, room):
    await home.hass.config_entries.async_unload(room.entry.entry_id)
    await home.set(WEATHER, state="rainy")
    assert home.state(PREFERRED) == "unavailable"
    await home.hass.config_entries.async_remove(room.entry.entry_id)
    assert home.state(PREFERRED) is None
    assert not entities_of(room)
