"""The recorder's rows, read back as a journal."""

from datetime import timedelta

import pytest
from homeassistant.components.recorder.db_schema import RecorderRuns
from homeassistant.core import Context
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from custom_components.druthers import recorded
from custom_components.druthers.core.learning.history import History
from custom_components.druthers.core.room import Actor, Origin, Setup
from custom_components.druthers.core.room.facets import Device, describe

pytestmark = pytest.mark.usefixtures("recorder_mock")

LAMP, BLINDS, HEATING, LUX = "light.lamp", "cover.blinds", "climate.room", "sensor.lux"
BY_HAND = Actor(Origin.PERSON)


def now():
    return dt_util.utcnow().timestamp()


@pytest.fixture
async def read(hass, home):
    """Furnish the home, and return a function that reads all that has happened since."""
    await home.add(
        {
            LAMP: {"brightness": 50, "color_temp": 2700},
            BLINDS: {"position": 100, "travel_time": 40, "report_interval": 8},
            HEATING: {"temperature": 20, "report_delay": 22},
        }
    )
    hass.states.async_set(LUX, "5")
    await home.advance(600)
    began = now()
    states = {
        one: hass.states.get(one.partition(":")[0])
        for one in (LAMP, f"{LAMP}:color_temp", BLINDS, HEATING)
    }
    controls = (
        describe(one, Device(state.state, state.attributes)) for one, state in states.items()
    )
    setup = Setup(tuple(controls), (LUX,))

    async def read(actor_of=Actor, start=began, end=None):
        await home.advance(600)
        await async_wait_recording_done(hass)
        history = History()
        async for records in recorded.async_read_history(
            hass, setup, start, end or now(), actor_of
        ):
            history.extend(records)
        return history

    return read


def moves(history):
    changes = history.changes.values()
    return [(one.control, one.after, one.actor) for one in changes if one.before is not None]


async def automate(hass, home, action):
    """Run an action from a time trigger, which leaves neither a user nor a parent."""
    at = (dt_util.now() + timedelta(minutes=5)).strftime("%H:%M:%S")
    automation = {"alias": "timer", "triggers": {"trigger": "time", "at": at}, "actions": action}
    assert await async_setup_component(hass, "automation", {"automation": automation})
    await home.advance(400)


async def test_a_wall_switch_and_a_user_are_people(home, read):
    await home.set(LAMP, state=True)
    await home.advance(600)
    await home.ui("cover.set_cover_position", BLINDS, position=30)
    user = Actor(Origin.PERSON, f"user:{home.resident.id}")
    assert moves(await read()) == [(LAMP, "on", BY_HAND), (BLINDS, 30, user)]


async def test_a_timed_automation_is_told_from_a_wall_switch_and_can_be_relabelled(
    hass, home, read
):
    action = {"action": "climate.set_temperature", "target": {"entity_id": HEATING}}
    await automate(hass, home, action | {"data": {"temperature": 17}})
    assert moves(await read()) == [(HEATING, 17, Actor(Origin.AUTOMATION, "automation.timer"))]
    history = await read(lambda origin, actor_id: Actor(Origin.PERSON, actor_id))
    assert moves(history) == [(HEATING, 17, Actor(Origin.PERSON, "automation.timer"))]


@pytest.mark.parametrize("recorder_config", [{"exclude": {"event_types": ["call_service"]}}])
async def test_an_automation_is_known_even_if_calls_are_not_recorded(hass, home, read):
    await automate(hass, home, {"action": "cover.close_cover", "target": {"entity_id": BLINDS}})
    found = moves(await read())
    assert {actor.id for *_, actor in found} == {"automation.timer"}
    assert found[-1][1] == "closed"


async def test_our_command_is_ours_and_a_quick_contradiction_is_not(hass, home, read):
    context = Context()
    hass.bus.async_fire("druthers_command", context=context)
    await home.call("light.turn_on", LAMP, context=context, brightness_pct=30)
    await home.advance(3)
    await home.set(LAMP, state=False)
    assert moves(await read()) == [(LAMP, "on", Actor(Origin.OURS)), (LAMP, "off", BY_HAND)]


async def test_an_anonymous_call_is_unknown_unless_a_voice_explains_it(hass, home, read):
    await home.call("light.turn_on", LAMP)
    await home.advance(600)
    context = Context()
    hass.states.async_set("assist_satellite.hall", "processing", context=context)
    await home.advance(1)
    await home.call("light.turn_off", LAMP, context=context)
    assert moves(await read()) == [(LAMP, "on", Actor(Origin.UNKNOWN)), (LAMP, "off", BY_HAND)]


async def test_only_the_span_is_read_and_small_batches_lose_nothing(hass, home, read, monkeypatch):
    times = []
    for turn in range(6):
        times.append(now())
        await home.set(LAMP, state=turn % 2 == 0)
        hass.states.async_set(LUX, str(turn))
        await home.advance(4 * 3600)
    whole = await read(start=0)
    assert len(moves(whole)) == 6
    monkeypatch.setattr(recorded, "BATCH_ROWS", 1)
    assert (await read(start=0)).changes == whole.changes
    part = await read(start=times[2] - 1, end=times[4])
    assert [one.time for one in part.changes.values() if one.is_override] == times[2:4]
    assert part.timelines[LUX].values == [1, 2, 3]


async def test_the_time_between_two_runs_is_a_gap(hass, home, read):
    stopped = dt_util.utcnow() + timedelta(minutes=1)
    started = stopped + timedelta(minutes=7)

    def restart():
        with session_scope(hass=hass) as session:
            session.add(RecorderRuns(start=stopped - timedelta(seconds=1), end=stopped))
            session.add(RecorderRuns(start=started))

    await get_instance(hass).async_add_executor_job(restart)
    assert (await read()).gaps == {stopped.timestamp(): started.timestamp()}
