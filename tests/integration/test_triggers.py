"""The triggers for an override, a suggestion and a limit event."""

import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_mock_service

from .rooms import add_room

LAMP, HEAT, PLUG = "light.lamp", "climate.home", "switch.plug"


@pytest.fixture
async def room(home):
    await home.add({LAMP: {}, HEAT: {"state": "heat", "temperature": 20}, PLUG: {}})
    model = "limits: [{name: Warm, require: [{control: climate.home, at_least: 18}]}]"
    return await add_room(home, [LAMP, HEAT], model=model)


async def runs_of(home, kind, template, **options):
    """Return the calls of an automation that reports a template whenever it is triggered."""
    automation = {
        "triggers": {"trigger": f"druthers.{kind}", "id": "mine", "options": options},
        "actions": {"action": "test.report", "data": {"value": template}},
    }
    assert await async_setup_component(home.hass, "automation", {"automation": automation})
    return async_mock_service(home.hass, "test", "report")


async def test_an_override_triggers_for_its_own_room_only(home, room):
    await add_room(home, [PLUG], name="Other")
    template = "{{ [trigger.id, trigger.override, trigger.room, trigger.changes] }}"
    runs = await runs_of(home, "override", template, config_entry_id=room.entry.entry_id)
    await home.set(PLUG, state="on")
    await home.set(LAMP, state="on")
    await home.advance(300)
    (override,) = (await room.call("get_journal"))["overrides"]
    expected = ["mine", override["id"], "Living room", override["changes"]]
    assert [run.data["value"] for run in runs] == [expected]


async def test_a_suggestion_triggers_with_what_answers_it(home, room):
    runs = await runs_of(home, "suggestion", "{{ trigger.suggestion }}")
    await room.state("preferences: [{control: light.lamp, order: [on]}]")
    await room.set_mode("suggest")
    (run,) = runs
    await room.call("answer_suggestion", suggestion=run.data["value"], accept=True)
    assert home.state(LAMP) == "on"


@pytest.mark.parametrize(
    ("options", "types"),
    [
        ({}, ["corrected", "unavailable"]),
        ({"type": "unavailable", "limit": "warm"}, ["unavailable"]),
        ({"limit": "Another"}, []),
    ],
)
async def test_limit_events_can_be_narrowed(home, room, options, types):
    runs = await runs_of(home, "limit", "{{ trigger.type }}", **options)
    await home.set(HEAT, temperature=15)
    await home.advance(300)
    await home.set(HEAT, available=False)
    assert [run.data["value"] for run in runs] == types
