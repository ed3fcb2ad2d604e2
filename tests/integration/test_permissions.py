"""What someone who is not an admin can and cannot do."""

import pytest
from homeassistant.core import Context
from homeassistant.exceptions import Unauthorized
from pytest_homeassistant_custom_component.common import MockUser

from .rooms import add_room

LAMP, HEATER = "light.lamp", "switch.heater"


@pytest.fixture
async def room(home):
    await home.add({LAMP: {}, HEATER: {}})
    model = {"preferences": [{"control": one, "order": ["on"]} for one in (LAMP, HEATER)]}
    return await add_room(home, [LAMP, HEATER], model=model)


@pytest.fixture
def child(hass):
    """The context of someone who sees everything, and may switch all but the heater."""
    user = MockUser().add_to_hass(hass)
    allowed = {"light": True, "select": True, "button": True}
    user.mock_policy({"entities": {"domains": allowed, "all": {"read": True}}})
    return Context(user_id=user.id)


@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("get_journal", {}),
        ("export_model", {}),
        ("import_model", {"model": {"limits": []}}),
        ("import_history", {}),
        ("suspend_limit", {"limit": "Any"}),
        ("learn", {}),
        ("forget", {"everything": True}),
        ("pin", {"habit": "any"}),
        ("relabel", {"who": "Resident", "as": "machine"}),
    ],
)
async def test_these_are_for_admins(home, room, action, data):
    with pytest.raises(Unauthorized):
        await room.call(action, Context(user_id=home.resident.id), **data)


async def test_an_ordinary_user_may_choose(home, room):
    await room.call("choose_preferred_state", Context(user_id=home.resident.id))
    assert (home.state(LAMP), home.state(HEATER)) == ("on", "on")


@pytest.mark.parametrize(
    ("action", "data"),
    [
        ("choose_preferred_state", {}),
        ("release_hold", {}),
        ("record_preference", {"a": {HEATER: "on"}, "b": {HEATER: "off"}}),
    ],
)
async def test_nobody_moves_through_us_what_they_may_not_control(home, room, child, action, data):
    with pytest.raises(Unauthorized):
        await room.call(action, child, **data)
    assert not home.commands(HEATER)
    assert not home.commands(LAMP)


async def test_they_may_still_ask_and_move_the_rest(home, room, child):
    await room.call("choose_preferred_state", child, apply=False)
    await room.call("choose_preferred_state", child, controls=[LAMP])
    assert (home.state(LAMP), home.state(HEATER)) == ("on", "off")


async def test_nor_by_the_mode_a_suggestion_or_an_undo(home, room, child):
    with pytest.raises(Unauthorized):
        await home.call(
            "select.select_option", room.entity("select", "mode"), context=child, option="act"
        )
    await room.set_mode("suggest")
    suggestion = room.entry.runtime_data.room.state.suggestions.open[HEATER].id
    with pytest.raises(Unauthorized):
        await room.call("answer_suggestion", child, suggestion=suggestion, accept=True)
    await room.choose(controls=[HEATER])
    with pytest.raises(Unauthorized):
        await room.call("undo", child)
    assert len(home.commands(HEATER)) == 1
