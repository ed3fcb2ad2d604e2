"""Assist's tools."""

import pytest
from homeassistant.components.homeassistant.exposed_entities import async_expose_entity
from homeassistant.core import Context
from homeassistant.exceptions import Unauthorized
from homeassistant.helpers import llm
from homeassistant.setup import async_setup_component

from .rooms import add_room

BLINDS, LAMP, WEATHER = "cover.blinds", "light.lamp", "weather.home"
EXPLAIN, PREFER = "druthers__explain", "druthers__prefer_present_state"
RAIN = "preferences: [{control: cover.blinds, when: {entity_id: weather.home, state: rainy}, order: 0}]"


@pytest.fixture
async def room(home):
    assert await async_setup_component(home.hass, "llm", {})
    await home.add({BLINDS: {"position": 100}, LAMP: {}, WEATHER: {"state": "rainy"}})
    expose(home, {BLINDS: True, LAMP: False, WEATHER: True})
    return await add_room(home, [BLINDS, LAMP], model=RAIN)


def expose(home, exposure):
    for entity_id, exposed in exposure.items():
        async_expose_entity(home.hass, "conversation", entity_id, exposed)


async def assist(home, user=None):
    context = llm.LLMContext("test", Context(user_id=user and user.id), "en", "conversation", None)
    return await llm.async_get_api(home.hass, llm.LLM_API_ASSIST, context)


async def ask(home, tool, name, user=None):
    result = await (await assist(home, user)).async_call_tool(llm.ToolInput(tool, {"name": name}))
    await home.settle()
    return result.data


async def answers_of(room):
    history = await room.entry.runtime_data.keeper.async_use(lambda journal: journal.history())
    return [(one.a, one.relation, one.b) for one in history.answers.values()]


async def test_it_says_why_the_blinds_closed_until_someone_else_moves_them(home, room):
    await room.set_mode("act")
    await home.advance(300)
    (blinds,) = (await ask(home, EXPLAIN, "Blinds"))["devices"]
    assert blinds["last_action"] == "Druthers closed Blinds because Home is rainy"
    await home.set(BLINDS, position=60)
    await home.advance(300)
    (blinds,) = (await ask(home, EXPLAIN, "Blinds"))["devices"]
    assert "last_action" not in blinds
    assert "someone chose that" in blinds["would_choose"]


async def test_nothing_that_is_not_exposed_is_told(home, room):
    await room.set_mode("act")
    expose(home, {WEATHER: False})
    told = await ask(home, EXPLAIN, "Living room")
    assert [device["name"] for device in told["devices"]] == ["Blinds"]
    assert "rainy" not in str(told)
    assert "error" in await ask(home, PREFER, "Lamp")
    expose(home, {BLINDS: False})
    assert not {EXPLAIN, PREFER} & {tool.name for tool in (await assist(home)).tools}


async def test_like_this_is_evidence_against_our_choice_and_is_not_undone(home, room):
    await ask(home, PREFER, "Blinds")
    await room.set_mode("act")
    await home.advance(3600)
    assert home.state(BLINDS) == "open"
    assert await answers_of(room) == [({BLINDS: "open"}, "better", {BLINDS: "closed"})]


async def test_like_this_confirms_our_move_and_prefers_the_rest_to_their_opposite(home, room):
    expose(home, {LAMP: True})
    await home.set(BLINDS, position=70)
    await home.advance(300)
    await room.call("release_hold")
    await room.set_mode("act")
    await home.advance(300)
    await ask(home, PREFER, "Living room")
    assert await answers_of(room) == [
        ({BLINDS: "closed"}, "better", {BLINDS: 70}),
        ({LAMP: "off"}, "better", {LAMP: "on"}),
    ]


async def test_nothing_is_recorded_in_a_pause_without_a_reading_or_without_permission(
    home, room, hass_read_only_user
):
    with pytest.raises(Unauthorized):
        await ask(home, PREFER, "Blinds", hass_read_only_user)
    await home.call("switch.turn_off", room.entity("switch", "learning"))
    assert (await ask(home, PREFER, "Blinds"))["devices"][0]["recorded"] is False
    await home.set(BLINDS, available=False)
    assert "error" in (await ask(home, PREFER, "Blinds"))["devices"][0]
    assert await answers_of(room) == []


async def test_an_action_in_forgotten_time_is_not_told(home, room):
    await room.set_mode("act")
    await home.advance(300)
    assert "last_action" in (await ask(home, EXPLAIN, "Blinds"))["devices"][0]
    await room.call("forget", everything=True)
    assert "last_action" not in (await ask(home, EXPLAIN, "Blinds"))["devices"][0]
