"""Changes that are a person's, however they look."""

import pytest
from homeassistant.core import Context
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import label_registry as lr
from homeassistant.setup import async_setup_component

from ..rooms import add_room
from .names import BLINDS, HOUR, LAMP, MINUTE, assert_nothing, prefer, wanting

GROUP, OTHER = "light.both", "light.other"


@pytest.mark.parametrize(("button", "ends_at"), [("closed", "closed"), ("stop", 25)])
@pytest.mark.parametrize("reports_motion", [True, False])
async def test_11_a_wall_button_reverses_or_stops_our_move(home, button, ends_at, reports_motion):
    blinds = {
        "position": 0,
        "travel_time": 40,
        "report_interval": 2,
        "reports_motion": reports_motion,
    }
    await home.add({BLINDS: blinds})
    room = await add_room(home, [BLINDS], model=wanting(prefer(BLINDS, "open")), mode="act")
    await home.advance(10)
    await home.set(BLINDS, state=button)
    await home.advance(HOUR)
    assert await room.overrides() == [[(BLINDS, "open", ends_at)]]
    assert len(home.commands(BLINDS)) == 1


async def test_11_a_blind_with_no_position_is_reversed(home):
    await home.add({BLINDS: {"state": "closed", "travel_time": 40}})
    room = await add_room(home, [BLINDS], model=wanting(prefer(BLINDS, "open")), mode="act")
    await home.advance(10)
    await home.set(BLINDS, state="closed")
    await home.advance(HOUR)
    assert await room.overrides() == [[(BLINDS, "open", "closed")]]
    assert len(home.commands(BLINDS)) == 1


@pytest.mark.parametrize("level", ["on", 60])
async def test_13_the_wall_switch_undoes_us_under_our_own_context(hass, home, level):
    await home.add({LAMP: {"brightness": 60, "state": False}})
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, level)), mode="act")
    ours = hass.states.get(LAMP).context
    await home.advance(3)
    await home.set(LAMP, state=False)
    assert hass.states.get(LAMP).context.id == ours.id
    await home.advance(HOUR)
    assert await room.overrides() == [[(LAMP, 60, "off")]]
    assert home.state(LAMP) == "off"


@pytest.mark.parametrize("speaker", ["homekit", "satellite", "nobody"])
async def test_14_a_call_with_no_user_is_a_persons_only_if_something_explains_it(
    hass, home, speaker
):
    await home.add({LAMP: {"brightness": 80, "state": True}})
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, 80)), mode="act")
    context = Context()
    if speaker == "homekit":
        hass.bus.async_fire("homekit_state_change", {"entity_id": LAMP}, context=context)
    elif speaker == "satellite":
        hass.states.async_set("assist_satellite.kitchen", "processing", context=context)
    await home.call("light.turn_on", LAMP, context=context, brightness_pct=20)
    await home.advance(HOUR)
    assert await room.overrides() == ([] if speaker == "nobody" else [[(LAMP, 80, 20)]])
    assert await room.held() == {LAMP}


async def test_15_a_remotes_automation_can_be_marked_as_a_persons(hass, home, automate):
    await home.add(
        {LAMP: {"brightness": 80, "state": True}, BLINDS: {"position": 100, "travel_time": 30}}
    )
    room = await add_room(home, [LAMP, BLINDS])
    film = {
        LAMP: {"state": "on", "brightness": 26},
        BLINDS: {"state": "closed", "current_position": 0},
    }
    assert await async_setup_component(
        hass, "scene", {"scene": [{"name": "Film", "entities": film}]}
    )
    press = {"trigger": "event", "event_type": "zha_event"}
    await automate({"alias": "Remote", "triggers": press, "actions": {"scene": "scene.film"}})
    hass.bus.async_fire("zha_event")
    await home.advance(5 * MINUTE)
    assert await room.overrides() == []
    assert room.repairs()["remote_automation"]["automation"] == "Remote"

    await room.call("relabel", who="automation.remote", **{"as": "person"})
    assert not room.repairs()
    await home.set(LAMP, brightness=80)
    await home.set(BLINDS, position=100)
    await home.advance(5 * MINUTE)
    hass.bus.async_fire("zha_event")
    await home.advance(5 * MINUTE)
    earlier, _, later = await room.overrides()
    assert set(earlier) == set(later) == {(LAMP, 80, 10), (BLINDS, "open", "closed")}


async def test_15_an_account_can_be_marked_as_a_machines(home):
    await home.add({LAMP: {}})
    room = await add_room(home, [LAMP])
    await home.ui("light.turn_on", LAMP)
    await home.advance(MINUTE)
    assert len(await room.overrides()) == 1
    await room.call("relabel", who="Resident", **{"as": "machine"})
    await home.ui("light.turn_off", LAMP)
    await home.advance(MINUTE)
    assert await room.overrides() == []


@pytest.fixture
async def group(hass, home):
    await home.add({one: {"brightness": 40, "state": False} for one in (LAMP, OTHER)})
    both = {"name": "Both", "entities": [LAMP, OTHER], "hide_members": False}
    flow = await hass.config_entries.flow.async_init("group", context={"source": "user"})
    await hass.config_entries.flow.async_configure(flow["flow_id"], {"next_step_id": "light"})
    await hass.config_entries.flow.async_configure(flow["flow_id"], both)
    await home.settle()


@pytest.mark.parametrize("how", ["wall", "app"])
async def test_16_one_member_of_our_group_is_dimmed(home, group, how):
    await home.set(OTHER, report_delay=3)
    room = await add_room(home, [GROUP], model=wanting(prefer(GROUP, 80)), mode="act")
    await home.advance(MINUTE)
    if how == "wall":
        await home.set(LAMP, brightness=20)
    else:
        await home.ui("light.turn_on", LAMP, brightness_pct=20)
    await home.advance(HOUR)
    assert await room.overrides() == [[(GROUP, 80, 50)]]
    assert round(home.device(LAMP).readings["brightness"]) == 20


async def test_16_a_members_dropout_or_automation_is_not_a_person(home, group, automate):
    await home.set(LAMP, brightness=20)
    await home.set(OTHER, brightness=80)
    room = await add_room(home, [GROUP])
    await home.set(OTHER, unavailable_for=MINUTE)
    await home.advance(5 * MINUTE)
    await assert_nothing(room)
    await home.set(LAMP, report_delay=7)
    dim = {"action": "light.turn_on", "entity_id": LAMP, "data": {"brightness_pct": 60}}
    await automate({"triggers": {"trigger": "time", "at": "12:10"}, "actions": dim})
    await home.advance(HOUR)
    assert await room.overrides() == []


@pytest.mark.parametrize(("first", "second"), [(GROUP, LAMP), (LAMP, GROUP), (LAMP, LAMP)])
async def test_16_two_rooms_cannot_own_one_device(hass, home, group, first, second):
    await add_room(home, [first])
    flow = await hass.config_entries.flow.async_init("druthers", context={"source": "user"})
    flow = await hass.config_entries.flow.async_configure(
        flow["flow_id"], {"name": "Hall", "controls": [second]}
    )
    assert flow["errors"] == {"controls": "already_controlled"}


@pytest.mark.parametrize("target", ["entity_id", "all", "group", "area_id", "label_id"])
async def test_a_call_is_known_however_it_is_aimed(hass, home, group, automate, target):
    area, label = ar.async_get(hass).async_create("Den"), lr.async_get(hass).async_create("Cosy")
    er.async_get(hass).async_update_entity(LAMP, area_id=area.id, labels={label.label_id})
    await home.set(LAMP, report_delay=8, fresh_context=True)
    room = await add_room(home, [LAMP])
    aimed = {
        "entity_id": {"entity_id": LAMP},
        "all": {"entity_id": "all"},
        "group": {"entity_id": GROUP},
        "area_id": {"area_id": area.id},
        "label_id": {"label_id": label.label_id},
    }[target]
    await automate(
        {
            "triggers": {"trigger": "time", "at": "12:01"},
            "actions": {"action": "light.turn_on", "target": aimed},
        }
    )
    await home.advance(5 * MINUTE)
    assert home.state(LAMP) == "on"
    assert await room.overrides() == []


async def fade(home):
    await home.ui("light.turn_on", LAMP, brightness_pct=10, transition=90)


async def fade_at_the_wall(home):
    await home.set(LAMP, brightness=10, transition=90)


async def drag(home):
    for percent in (70, 55, 30, 5, 10):
        await home.ui("light.turn_on", LAMP, brightness_pct=percent)
        await home.advance(0.5)


async def press_ten_times(home):
    for press in range(10):
        await home.set(LAMP, state=bool(press % 2))
        await home.advance(2)


@pytest.mark.parametrize("gesture", [fade, fade_at_the_wall, drag, press_ten_times])
async def test_17_one_gesture_is_one_override_or_none(home, gesture):
    await home.add({LAMP: {"brightness": 80, "state": True}})
    room = await add_room(home, [LAMP], model=wanting(prefer(LAMP, 80)), mode="act")
    await gesture(home)
    await home.advance(HOUR)
    assert all(command.context.user_id for command in home.device(LAMP).commands)
    if gesture is press_ten_times:
        await assert_nothing(room)
    else:
        assert await room.overrides() == [[(LAMP, 80, 10)]]


async def test_18_a_hold_outlasts_a_restart_and_ends_with_its_situation(hass, home):
    await home.add({BLINDS: {"position": 100}, "binary_sensor.day": {"state": True}})
    model = wanting(prefer(BLINDS, "open", entity_id="binary_sensor.day", state="on"))
    room = await add_room(home, [BLINDS], model=model, mode="act")
    await home.set(BLINDS, position=0)
    await home.advance(20 * MINUTE)
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    await home.set("binary_sensor.day", unavailable_for=2 * MINUTE)
    await home.advance(MINUTE)
    assert await hass.config_entries.async_setup(room.entry.entry_id)
    await home.advance(3 * HOUR)
    assert (await room.choose())[BLINDS]["status"] == "held"
    assert not home.commands(BLINDS)
    for state in (False, True):
        await home.set("binary_sensor.day", state=state)
    assert home.state(BLINDS) == "open"
