"""Units, clocks, renames and the recorder."""

import threading

import pytest
from homeassistant.helpers import entity_registry as er
from homeassistant.util import dt as dt_util
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.druthers.core.journal import Journal
from custom_components.druthers.renames import async_replace_entity
from custom_components.druthers.runtime import tutor

from ..rooms import add_room
from .names import BLINDS, DAY, HEAT, HOUR, LAMP, MINUTE, WEATHER, prefer, wanting


@pytest.mark.parametrize(
    ("step", "floor", "lands_on"), [(0.5, 18.2, 18.5), (1, 18.2, 19), (0.5, 18, 18)]
)
async def test_24_a_level_is_rounded_into_the_allowed_range(home, step, floor, lands_on):
    await home.add({HEAT: {"temperature": 15, "step": step}})
    await add_room(
        home,
        [HEAT],
        model={"limits": [{"name": "Warm", "require": [{"control": HEAT, "at_least": floor}]}]},
    )
    await home.advance(HOUR)
    assert home.commands(HEAT) == [("set_temperature", {"temperature": lands_on})]


async def test_24_a_celsius_valve_in_a_fahrenheit_home(hass, home):
    hass.config.units = US_CUSTOMARY_SYSTEM
    await home.add({HEAT: {"temperature": 15}})
    room = await add_room(home, [HEAT], model=wanting(prefer(HEAT, 69)), mode="act")
    await home.advance(HOUR)
    assert home.device(HEAT).readings["temperature"] == 20.5
    assert len(home.commands(HEAT)) == 1
    assert await room.overrides() == []


async def test_24_a_change_of_unit_converts_everything_once(hass, home):
    await home.add({HEAT: {"temperature": 22}})
    model = wanting(prefer(HEAT, 22)) | {
        "limits": [{"name": "Warm", "require": [{"control": HEAT, "at_least": 18}]}]
    }
    room = await add_room(home, [HEAT], model=model, mode="act")
    await home.set(HEAT, temperature=20)
    await home.advance(10 * MINUTE)
    await hass.config.async_update(unit_system="us_customary")
    await home.advance(10 * MINUTE)
    await room.reload()
    exported = (await room.call("export_model"))["model"]
    assert exported["limits"][0]["require"][0]["at_least"] == 64.4
    assert await room.overrides() == [[(HEAT, 71.6, 68)]]
    assert await room.held() == {HEAT}
    assert not home.commands(HEAT)
    await home.set(HEAT, temperature=10)
    assert home.state(HEAT, "temperature") == 65


@pytest.mark.freeze_time("2027-03-13 20:00:00-08:00")
async def test_25_a_window_follows_local_time_across_midnight_and_a_change_of_clocks(home):
    await home.add({LAMP: {}})
    model = wanting(prefer(LAMP, "on", after="22:00", before="07:00"), prefer(LAMP, "off"))
    await add_room(home, [LAMP], model=model, mode="act")
    await home.advance(DAY)
    times = [
        dt_util.as_local(command.time).strftime("%H:%M") for command in home.device(LAMP).commands
    ]
    assert times == ["22:00", "07:00"]


@pytest.mark.parametrize(
    "wrong", ["2020-01-01 00:00:00", "2027-01-04 17:00:00", "2036-01-01 00:00:00"]
)
async def test_25_a_boot_with_the_wrong_time_does_not_damage_the_journal(
    hass, home, freezer, wrong
):
    await home.add({BLINDS: {"position": 100}})
    room = await add_room(home, [BLINDS], model=wanting(prefer(BLINDS, "open")))
    await home.set(BLINDS, position=0)
    await home.advance(10 * MINUTE)
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    right = dt_util.utcnow()
    freezer.move_to(wrong)
    assert await hass.config_entries.async_setup(room.entry.entry_id)
    await room.call("learn")
    room.entry.runtime_data.tutor.async_learn_soon()
    await home.settle()
    freezer.move_to(right)
    freezer.tick(MINUTE)
    # A clock that runs ahead cannot be told from a long power cut, which does end a hold.
    assert await room.held() == (set() if wrong > "2028" else {BLINDS})
    await home.set(BLINDS, position=50)
    gaps = await room.entry.runtime_data.keeper.async_use(Journal.gaps)
    assert all(gap.end <= dt_util.utcnow().timestamp() for gap in gaps)
    assert await room.overrides() == [[(BLINDS, "open", "closed")], [(BLINDS, "closed", 50)]]


async def test_26_evidence_rules_and_holds_follow_a_rename(hass, home):
    await home.add({BLINDS: {"position": 100}, WEATHER: {"state": "sunny"}})
    model = wanting(prefer(BLINDS, "open", entity_id=WEATHER, state="sunny"))
    room = await add_room(home, [BLINDS], [WEATHER], model=model, mode="act")
    await home.set(BLINDS, position=0)
    await home.advance(10 * MINUTE)
    for old, new in ((BLINDS, "cover.window"), (WEATHER, "weather.garden")):
        er.async_get(hass).async_update_entity(old, new_entity_id=new)
    await home.advance(10 * MINUTE)
    assert await room.overrides() == [[("cover.window", "open", "closed")]]
    (preference,) = (await room.call("export_model"))["model"]["preferences"]
    assert preference == prefer("cover.window", "open", entity_id="weather.garden", state="sunny")
    assert await room.held() == {"cover.window"}
    assert not room.repairs()


async def test_26_a_removed_entity_raises_a_repair_and_can_be_replaced(hass, home):
    await home.add({BLINDS: {"position": 100}, "cover.new": {"position": 100}, LAMP: {}})
    room = await add_room(home, [BLINDS, LAMP], model=wanting(prefer(BLINDS, 40)))
    await home.set(BLINDS, position=0)
    er.async_get(hass).async_remove(BLINDS)
    await home.advance(HOUR)
    assert room.repairs()["entity_missing"]["entity"] == BLINDS
    await room.reload()
    await room.state(wanting(prefer(BLINDS, 40), prefer(LAMP, "on")))
    async_replace_entity(hass, room.entry, BLINDS, "cover.new")
    await home.advance(13 * HOUR)
    assert not room.repairs()
    assert await room.overrides() == [[("cover.new", "open", "closed")]]
    assert (await room.choose())["cover.new"]["to"] == 40


async def test_27_our_states_change_only_when_something_happens(hass, home):
    await home.add({LAMP: {}, "sensor.lux": {"state": 500}})
    model = wanting(prefer(LAMP, "off", entity_id="sensor.lux", above=100))
    await add_room(home, [LAMP], ["sensor.lux"], model=model, mode="act")
    await home.advance(DAY)
    events = async_capture_events(hass, "state_changed")
    for lux in range(200, 400):
        await home.set("sensor.lux", state=lux)
        await home.advance(10 * MINUTE)
    assert {event.data["entity_id"] for event in events} == {"sensor.lux"}


async def test_27_limits_work_while_learning_stalls(hass, home, monkeypatch):
    await home.add({HEAT: {"temperature": 20}})
    room = await add_room(
        home,
        [HEAT],
        model={"limits": [{"name": "Warm", "require": [{"control": HEAT, "at_least": 18}]}]},
    )
    started, finish, learn = threading.Event(), threading.Event(), tutor.learn

    def stalling(brief, history):
        started.set()
        finish.wait(30)
        return learn(brief, history)

    monkeypatch.setattr(tutor, "learn", stalling)
    learning = hass.async_create_background_task(
        room.entry.runtime_data.tutor.async_learn(), "learning"
    )
    await hass.async_add_executor_job(started.wait)
    home.device(HEAT).async_set(temperature=12)
    await hass.async_block_till_done()
    assert home.state(HEAT, "temperature") == 18
    assert not learning.done()
    finish.set()
    await learning
