"""The flows that fix repairs."""

import time
from dataclasses import replace
from pathlib import Path

import pytest
from homeassistant.config_entries import ConfigEntryDisabler
from homeassistant.helpers import entity_registry as er
from homeassistant.setup import async_setup_component

from custom_components.druthers.core.learning.lessons import DayScore
from custom_components.druthers.runtime import tutor

from .forms import exported, open_repair
from .rooms import add_room

LAMP, BLINDS, WEATHER, MOTION = "light.lamp", "cover.blinds", "weather.home", "binary_sensor.motion"
RAIN = "preferences: [{control: cover.blinds, when: {entity_id: weather.home, state: rainy}, order: 40}]"


@pytest.fixture
async def room(home):
    await home.add({LAMP: {}, BLINDS: {"position": 100}, WEATHER: {"state": "rainy"}, MOTION: {}})
    return await add_room(home, [LAMP, BLINDS], [WEATHER, MOTION], model=RAIN)


async def lose(room, entity_id):
    er.async_get(room.home.hass).async_remove(entity_id)
    await room.home.settle()
    return await open_repair(room, "entity_missing")


async def test_a_replacement_takes_over_rules_and_evidence(home, room):
    spares = {
        "cover.new": {"position": 100},
        "cover.plain": {},
        "cover.gate": {"device_class": "gate"},
    }
    await home.add(spares)
    await home.set(BLINDS, position=70)
    await home.advance(300)
    dialog = await lose(room, BLINDS)
    for replacement, error in (
        (None, "control_in_use"),
        ("cover.gate", "unsafe_control"),
        ("cover.plain", "unknown_level"),
        ("cover.nowhere", "unknown_entity"),
    ):
        assert (await dialog.submit(replacement=replacement)).errors == {"replacement": error}
    await dialog.submit(replacement="cover.new")
    assert not room.repairs()
    assert await room.overrides() == [[("cover.new", "open", 70)]]
    assert (await exported(room, "preferences"))[0]["control"] == "cover.new"


async def test_another_control_of_the_room_is_no_replacement(home):
    await home.add({LAMP: {}, "light.hall": {}})
    dialog = await lose(await add_room(home, [LAMP, "light.hall"]), LAMP)
    await dialog.submit(replacement="light.hall")
    assert dialog.errors == {"replacement": "already_controlled"}


@pytest.mark.parametrize("entity_id", [LAMP, MOTION])
async def test_a_room_can_do_without_what_no_rule_needs(room, entity_id):
    await (await lose(room, entity_id)).submit()
    assert entity_id not in room.entry.options["controls"] + room.entry.options["context"]
    assert not room.repairs()


async def test_it_cannot_do_without_what_a_rule_reads(room):
    dialog = await (await lose(room, WEATHER)).submit()
    assert dialog.errors == {"replacement": "still_needed"}


@pytest.mark.parametrize(("answer", "overrides"), [("person", 2), ("machine", 0)])
async def test_a_button_is_asked_about_once(home, room, answer, overrides):
    automation = {
        "alias": "*Remote*",
        "triggers": {"trigger": "event", "event_type": "zha_event"},
        "actions": {"action": "light.toggle", "entity_id": LAMP},
    }
    assert await async_setup_component(home.hass, "automation", {"automation": automation})
    home.hass.bus.async_fire("zha_event")
    await home.advance(300)
    dialog = await open_repair(room, "remote_automation")
    assert r"\*Remote\*" in dialog.text
    await dialog.click(answer)
    home.hass.bus.async_fire("zha_event")
    await home.advance(300)
    assert len(await room.overrides()) == overrides
    assert not room.repairs()


@pytest.fixture
async def ready(room, monkeypatch):
    scores = tuple(DayScore(time.time() - day * 86400, 5, 2, 3, 0) for day in range(7, 0, -1))
    monkeypatch.setattr(tutor, "learn", lambda brief, _: replace(brief.earlier, scores=scores))
    await room.call("learn")


async def test_a_disabled_room_asks_nothing_until_it_is_back(hass, room, ready):
    await hass.config_entries.async_set_disabled_by(room.entry.entry_id, ConfigEntryDisabler.USER)
    assert not room.repairs()
    await hass.config_entries.async_set_disabled_by(room.entry.entry_id, None)
    await room.call("learn")
    assert "ready_to_act" in room.repairs()


@pytest.mark.parametrize("mode", ["act", "suggest", "watch"])
async def test_a_room_that_is_ready_can_be_let_act(home, room, ready, mode):
    dialog = await open_repair(room, "ready_to_act")
    assert "21 of the 35" in dialog.text
    await dialog.click(mode)
    assert home.state(room.entity("select", "mode")) == mode
    assert not room.repairs()


@pytest.fixture
async def damaged(home, room):
    path = room.entry.runtime_data.keeper.journal.path
    await home.hass.config_entries.async_unload(room.entry.entry_id)
    path.write_bytes(b"not a database" * 100)
    await room.reload()
    return path


async def test_a_damaged_journal_is_set_aside(room, damaged):
    await (await open_repair(room, "journal_damaged")).submit()
    (kept,) = damaged.parent.glob("*.damaged-*")
    assert kept.read_bytes().startswith(b"not a database")
    assert await room.overrides() == []
    assert not room.repairs()


async def test_a_journal_that_cannot_be_moved_stays_a_repair(room, damaged, monkeypatch):
    def refuse(*_):
        raise OSError("Read-only file system")

    dialog = await open_repair(room, "journal_damaged")
    monkeypatch.setattr(Path, "rename", refuse)
    assert (await dialog.submit()).screen["reason"] == "not_moved"
    assert "journal_damaged" in room.repairs()


async def test_an_overridden_preference_can_be_removed(home, room):
    await room.state(RAIN.removesuffix("]") + ", {control: light.lamp, order: off}]")
    await room.set_mode("act")
    for _ in range(3):
        await home.advance(86400 - 300)
        await home.set(BLINDS, position=100)
        await home.advance(300)
    dialog = await open_repair(room, "overridden")
    assert "Blinds: 40% when Home is rainy" in dialog.text
    await dialog.submit()
    assert [one["control"] for one in await exported(room, "preferences")] == [LAMP]
    assert not room.repairs()
