"""From overrides to habits, through Home Assistant."""

import re
import sqlite3
import time
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.util import dt as dt_util

from custom_components.druthers.core.journal import Journal, Memory
from custom_components.druthers.core.learning import Hunch, Lessons
from custom_components.druthers.core.room import Habit, Model
from custom_components.druthers.core.room.gauges import sun_height
from custom_components.druthers.runtime.keeper import journal_of
from custom_components.druthers.runtime.opening import open_journal
from custom_components.druthers.settings import async_set_options

from .rooms import add_room

BLINDS, WEATHER, SUN, LAMP = "cover.blinds", "weather.home", "sun.sun", "light.lamp"
SIX_CASES = {
    ("sunny", "above_horizon"): "open",
    ("sunny", "below_horizon"): "closed",
    ("snowy", "above_horizon"): "open",
    ("snowy", "below_horizon"): "open",
    ("rainy", "above_horizon"): "closed",
    ("rainy", "below_horizon"): "closed",
}


async def live_like_the_paper(hass, home, days, seed=1):
    """A resident works the blinds by hand, a few minutes after the weather or the light changes."""
    rng, weather = Random(seed), "sunny"
    place = (hass.config.latitude, hass.config.longitude)
    for _ in range(days * 48):
        if rng.random() < 0.12:
            weather = rng.choice(["sunny", "sunny", "rainy", "snowy"])
            await home.set(WEATHER, state=weather)
        sun = (
            "above_horizon"
            if sun_height(place, dt_util.utcnow().timestamp()) > 0
            else "below_horizon"
        )
        hass.states.async_set(SUN, sun)
        wait = 0 if home.state(BLINDS) == SIX_CASES[weather, sun] else rng.uniform(10, 300)
        if wait:
            await home.advance(wait)
            await home.set(BLINDS, state=SIX_CASES[weather, sun])
        await home.advance(1800 - wait)


async def assert_all_six_cases(home, room):
    for start in ("open", "closed"):
        await home.set(BLINDS, state=start)
        for (weather, sun), wanted in SIX_CASES.items():
            choice = (await room.choose(assume={WEATHER: weather, SUN: sun}))[BLINDS]
            assert choice["to"] == wanted, (weather, sun, choice)


@pytest.fixture
async def room(hass, home):
    await home.add(
        {
            BLINDS: {"position": 100},
            LAMP: {"brightness": 50, "state": False},
            WEATHER: {"state": "sunny"},
        }
    )
    hass.states.async_set(SUN, "above_horizon")
    return await add_room(home, [BLINDS, LAMP], [WEATHER, SUN])


async def test_the_papers_blinds_are_learned_from_overrides_alone(hass, home, room):
    await live_like_the_paper(hass, home, days=21)
    habits = (await room.call("learn"))["habits"]
    assert all(habit["record"]["overrides"] > 1 for habit in habits)
    assert "ready_to_act" in room.repairs()
    await room.reload()
    await home.call("switch.turn_off", room.entity("switch", "learning"))
    await assert_all_six_cases(home, room)

    # The paper's own learner finds the same, and only reports it.
    model = (await room.call("learn", method="sat"))["model"]
    assert (await room.call("export_model"))["model"]["preferences"] == []
    await room.state(model | {"habits": []})
    await assert_all_six_cases(home, room)


async def light_the_lamp_each_evening(home, days):
    for _ in range(days):
        await home.advance(7 * 3600)
        await home.set(LAMP, brightness=60)
        await home.advance(3 * 3600)
        await home.set(LAMP, state=False)
        await home.advance(14 * 3600)


async def habit_for(room, level):
    habits = (await room.call("export_model"))["model"]["habits"]
    return next((habit for habit in habits if habit["order"] == [level]), None)


async def test_a_habit_is_learned_overnight_and_can_be_pinned_or_forgotten(home, room):
    await light_the_lamp_each_evening(home, days=6)
    lit, out = await habit_for(room, 60), await habit_for(room, "off")
    await room.call("forget", habit=out["id"])
    await room.call("pin", habit=lit["id"])
    await room.reload()
    await light_the_lamp_each_evening(home, days=3)
    model = (await room.call("export_model"))["model"]
    assert model["habits"] == []
    assert [one["when"] for one in model["preferences"]] == [lit["when"]]


async def test_forgetting_everything_leaves_no_habit_and_no_override(home, room):
    await light_the_lamp_each_evening(home, days=6)
    await room.call("forget", everything=True)
    await home.advance(2 * 86400)
    assert await room.overrides() == []
    assert (await room.call("export_model"))["model"]["habits"] == []


async def test_one_override_can_be_forgotten_or_relabelled(home, room):
    await light_the_lamp_each_evening(home, days=1)
    journal = await room.call("get_journal", everyone=True)
    await room.call("forget", override=journal["overrides"][0]["id"])
    assert await room.overrides() == [[(LAMP, 60, "off")]]
    await room.call("relabel", change=journal["changes"][-1]["id"], **{"as": "machine"})
    assert await room.overrides() == []


async def test_habits_keep_to_the_levels_that_the_user_chose(hass, home, room):
    async_set_options(hass, room.entry, levels={LAMP: [25, 75]})
    await light_the_lamp_each_evening(home, days=6)
    assert await habit_for(room, 75)


async def test_a_recorded_preference_is_acted_on_in_its_own_context(room):
    await room.call(
        "record_preference", a={BLINDS: 40}, b={BLINDS: "open"}, assume={WEATHER: "rainy"}
    )
    assert (await room.choose(assume={WEATHER: "rainy"}))[BLINDS]["to"] == 40
    assert (await room.choose())[BLINDS]["status"] == "no_evidence"


async def test_history_is_imported_once(recorder_mock, hass, home):
    await home.add({LAMP: {}})
    for _ in range(6):
        for state, hours in ((True, 3), (False, 21)):
            await home.advance(1)
            await home.set(LAMP, state=state)
            await home.advance(hours * 3600)
    await recorder_mock.async_block_till_done()
    room = await add_room(home, [LAMP])
    await home.set(LAMP, state=True)
    assert (await room.call("import_history"))["overrides"] == 12
    assert (await room.call("import_history"))["overrides"] == 0
    assert len(await room.overrides()) == 13
    assert await habit_for(room, "on")


async def test_history_is_imported_for_what_joins_later_but_not_from_forgotten_time(
    recorder_mock, hass, home
):
    other = "light.other"
    await home.add({LAMP: {}, other: {}, WEATHER: {"state": "sunny"}})
    await home.advance(600)
    room, times = await add_room(home, [LAMP]), []
    for turn, sky in enumerate(("rainy", "fog", "hail", "snowy", "sunny")):
        await home.advance(3600)
        times.append(dt_util.now())
        # All at one instant, so that the imported changes want ids that are taken.
        for lamp in (LAMP, other):
            await home.set(lamp, state=turn % 2 == 0)
        await home.set(WEATHER, state=sky)
    await home.advance(3600)
    await room.call("forget", start=times[1], end=times[3] + timedelta(minutes=30))
    async_set_options(hass, room.entry, controls=[LAMP, other], context=[WEATHER])
    await home.advance(60)
    assert (await room.call("import_history"))["overrides"] == 2
    assert (await room.call("import_history"))["overrides"] == 0
    assert await room.overrides() == [[(LAMP, "off", "on"), (other, "off", "on")]] * 2
    history = await room.entry.runtime_data.keeper.async_use(lambda journal: journal.history())
    assert history.timelines[WEATHER].values == ["sunny", "rainy", "snowy", "sunny", "sunny"]
    levels = [one.after for one in history.changes_by_control(time.time())[other]]
    assert levels == ["off", "on", "off", "on", "on"]


async def test_a_habit_outlasts_the_overrides_that_taught_it(home, room):
    await light_the_lamp_each_evening(home, days=6)
    taught = {level: (await habit_for(room, level))["record"] for level in (60, "off")}
    await room.set_mode("act")
    for day in range(70):
        await home.set(WEATHER, state=("sunny", "fog")[day % 2])
        await home.advance(86400)
    assert await room.overrides() == []
    for level, record in taught.items():
        assert (await habit_for(room, level))["record"]["evidence"] == record["evidence"]


def times_on_disk(path):
    """Return each time, in seconds or milliseconds, in any table or document of a journal."""
    with closing(sqlite3.connect(path)) as connection:
        numbers = map(float, re.findall(r"\b\d{10,13}(?:\.\d+)?", "".join(connection.iterdump())))
        return {one / 1000 if one > 1e12 else one for one in numbers}


@pytest.mark.parametrize("everything", [True, False])
async def test_nothing_is_left_of_forgotten_time(hass, home, room, everything):
    await home.advance(17 * 3600)
    start = dt_util.now()
    await home.advance(7 * 3600)
    await room.state({"preferences": [{"control": BLINDS, "order": ["closed"]}]})
    await light_the_lamp_each_evening(home, days=6)
    assert await habit_for(room, 60)
    await home.set(WEATHER, state="hail")
    await home.advance(600)
    async_set_options(hass, room.entry, controls=[BLINDS], context=[])
    await home.advance(600)
    await room.choose()
    await home.advance(600)
    await home.set(BLINDS, position=30)
    await home.advance(600)
    assert await room.held() == {BLINDS}
    await room.call("release_hold")
    await room.choose()
    await home.advance(600)
    journal = journal_of(hass, room.entry)
    path = journal.path
    aside = path.with_name(f"{path.name}.damaged-1")
    aside.touch()

    await room.call("forget", **({"everything": True} if everything else {"start": start}))

    assert not {one for one in times_on_disk(path) if start.timestamp() < one < time.time() - 1}
    assert b"hail" not in path.read_bytes()
    assert (WEATHER in journal.first_readings(), aside.exists()) == (not everything,) * 2
    with pytest.raises(ServiceValidationError):
        await room.call("undo")


async def test_forgetting_a_change_by_hand_ends_its_hold_and_no_other(home, room):
    await room.state({"preferences": [{"control": one, "order": [80]} for one in (LAMP, BLINDS)]})
    await home.set(LAMP, brightness=20)
    await home.advance(600)
    start = dt_util.now()
    await home.set(BLINDS, position=30)
    await home.advance(600)
    await room.call("forget", start=start)
    assert await room.held() == {LAMP}


async def test_history_is_imported_for_context_that_becomes_a_control(recorder_mock, hass, home):
    await home.add({LAMP: {"brightness": 50, "state": False}, BLINDS: {"position": 100}})
    room = await add_room(home, [BLINDS], [LAMP])
    await light_the_lamp_each_evening(home, days=1)
    async_set_options(hass, room.entry, controls=[BLINDS, LAMP], context=[])
    await home.advance(60)
    assert (await room.call("import_history"))["overrides"] == 2


async def test_a_longer_import_adds_the_earlier_days(recorder_mock, home):
    await home.add({LAMP: {"brightness": 50, "state": False}})
    await light_the_lamp_each_evening(home, days=4)
    room = await add_room(home, [LAMP])
    assert (await room.call("import_history", days=1))["overrides"] == 2
    assert (await room.call("import_history", days=9))["overrides"] == 6
    assert await room.overrides() == [[(LAMP, "off", "on")], [(LAMP, "on", "off")]] * 4


def test_a_suspended_habit_is_still_one_after_a_rename(tmp_path):
    journal, habit = Journal(tmp_path / "room.db"), Habit(LAMP, (), (("off",),))
    notes = {LAMP: {"benched": {habit.id: 0}}}
    lessons = Lessons(hunches=(Hunch(habit, 3, 5),), memory=notes)
    journal.write([], {"memory": Memory(lessons).to_document()})
    memory, _ = open_journal(journal, Model(), [(LAMP, "light.new")], {})
    (hunch,) = memory.lessons.hunches
    assert memory.lessons.memory == {"light.new": {"benched": {hunch.habit.id: 0}}}
