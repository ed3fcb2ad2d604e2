"""The commands behind the panel and the card."""

import time

import pytest
from homeassistant.auth.models import Group
from homeassistant.components.frontend import DATA_EXTRA_MODULE_URL, DATA_PANELS
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.helpers.json import json_bytes
from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from homeassistant.util.json import json_loads
from pytest_homeassistant_custom_component.common import MockUser

from custom_components.druthers.const import LOGGER
from custom_components.druthers.panel import BUNDLE
from custom_components.druthers.websocket import COMMANDS, card

from .rooms import add_room

BLINDS, LAMP, WEATHER, LUX = "cover.blinds", "light.lamp", "weather.home", "sensor.lux"
RAINY = [{"entity_id": WEATHER, "state": "rainy"}]
RAIN = {"control": BLINDS, "when": RAINY, "order": ["closed"]}
EVENING = {"control": LAMP, "when": [{"after": "18:00"}], "order": [[40, 60]]}
LIT = {"name": "Lit", "when": RAINY, "require": [{"control": LAMP, "at_least": 30}]}


class Socket:
    """Home Assistant's own connection with no network under it, so that time can stand still."""

    def __init__(self, room, user):
        self._room, self._received = room, []
        self._connection = ActiveConnection(LOGGER, room.home.hass, self._take, user, None, None)

    def _take(self, message):
        is_encoded = isinstance(message, bytes | str)
        self._received.append(json_loads(message if is_encoded else json_bytes(message)))

    async def send(self, name, /, **fields):
        message_id = self._connection.last_id + 1
        about = {"id": message_id, "config_entry_id": self._room.entry.entry_id}
        self._connection.async_handle({"type": f"druthers/{name}", **about, **fields})
        await self._room.home.hass.async_block_till_done(wait_background_tasks=True)
        return next(one for one in self._received if one["id"] == message_id)

    async def ask(self, name, /, **fields):
        reply = await self.send(name, **fields)
        assert reply["success"], reply
        return reply["result"]

    async def events(self):
        await self._room.home.advance(1)
        return [one["event"] for one in self._received if one["type"] == "event"]

    async def latest(self):
        return (await self.events())[-1]

    def close(self):
        self._connection.async_handle_close()


@pytest.fixture
async def room(home):
    await home.add(
        {
            BLINDS: {"position": 100},
            LAMP: {"state": "off", "brightness": 50},
            WEATHER: {"state": "rainy"},
            LUX: {"state": 120, "unit": "lx"},
        }
    )
    return await add_room(home, [BLINDS, LAMP], [WEATHER, LUX])


@pytest.fixture
async def connect(room):
    sockets = []

    def connect_as(user):
        sockets.append(Socket(room, user))
        return sockets[-1]

    yield connect_as
    for socket in sockets:
        socket.close()


@pytest.fixture
def admin(connect, hass_admin_user):
    return connect(hass_admin_user)


async def habit_of(room, said, **record):
    await room.state({"habits": [said | {"record": record}]})
    return (await room.call("export_model"))["model"]["habits"][0]["id"]


async def test_only_the_card_answers_a_resident(home, connect):
    needed = {
        "evidence": {"habit": "x"},
        "edit_habit": {"habit": "x", "preference": RAIN},
        "answer": {"a": {}, "b": {}, "context": {}, "relation": "better"},
    }
    resident = connect(home.resident)
    for command in set(COMMANDS) - {card.subscribe}:
        name = command._ws_command.removeprefix("druthers/")  # noqa: SLF001
        reply = await resident.send(name, **needed.get(name, {}))
        assert reply["error"]["code"] == "unauthorized", name


async def test_an_unknown_room_is_refused_or_shown_as_stopped(admin):
    reply = await admin.send("net", config_entry_id="attic")
    assert reply["error"]["translation_key"] == "service_config_entry_not_found"
    await admin.ask("subscribe", config_entry_id="attic")
    overview = await admin.latest()
    assert [one["name"] for one in overview["rooms"]] == ["Living room"]
    assert overview["room"] is None


async def test_the_overview_follows_the_room(home, room, admin):
    await admin.ask("subscribe")
    await room.state({"preferences": [RAIN], "limits": [LIT]})
    await room.set_mode("suggest")
    await home.advance(60)
    seen = (await admin.latest())["room"]
    assert seen["mode_entity"] == "select.living_room_mode"
    assert {one["control"]: one["to"] for one in seen["choices"]} == {BLINDS: "closed", LAMP: 30}
    assert [(one["name"], one["in_force"]) for one in seen["limits"]] == [("Lit", True)]
    assert [one["control"] for one in seen["suggestions"]] == [BLINDS]

    await room.reload()
    await home.set(BLINDS, position=50)
    assert "held_until" in (await admin.latest())["room"]["choices"][0]


async def test_updates_are_gathered_and_end_with_the_connection(home, room, admin):
    await admin.ask("subscribe")
    for brightness in (10, 20, 30):
        await home.set(LAMP, state="on", brightness=brightness)
    assert len(await admin.events()) == 2
    await home.set(LUX, state=500)
    assert len(await admin.events()) == 2
    admin.close()
    await home.set(LAMP, state="off")
    assert len(await admin.events()) == 2


async def test_a_habit_comes_with_the_overrides_behind_it(home, room, admin):
    for position in (0, 100):
        await home.set(BLINDS, position=position)
        await home.advance(600)
    first = (await room.call("get_journal"))["overrides"][0]["id"]
    habit = await habit_of(room, RAIN, overrides=1, evidence=[int(first)])
    await admin.ask("subscribe")
    (listed,) = (await admin.latest())["room"]["habits"]
    assert listed["phrases"] == ["Home is rainy"]
    (behind,) = (await admin.ask("evidence", habit=habit))["overrides"]
    assert (behind["override"], behind["to"]) == (first, "closed")


async def test_an_edited_habit_is_stated_and_a_bad_edit_changes_nothing(room, admin):
    habit = await habit_of(room, RAIN)
    before = await room.call("export_model")
    reply = await admin.send("edit_habit", habit=habit, preference=RAIN | {"order": ["ajar"]})
    assert "ajar" in reply["error"]["message"]
    assert await room.call("export_model") == before

    await admin.ask("edit_habit", habit=habit, preference=RAIN | {"order": [30]})
    model = (await room.call("export_model"))["model"]
    assert (model["preferences"], model["habits"]) == ([RAIN | {"order": [30]}], [])
    assert [one.id for one in room.entry.runtime_data.keeper.memory.forgotten] == [habit]


async def test_the_timeline_says_who_did_what_and_starts_from_the_level_before(home, room, admin):
    await home.advance(60)
    await home.set(LAMP, state="on", brightness=70)
    await room.state({"preferences": [RAIN]})
    await room.choose()
    await home.advance(7 * 86400)
    start = dt_util.now()
    await home.advance(600)
    await room.call("forget", start=start, end=dt_util.now())
    await home.set(LAMP, state="off")

    week = await admin.ask("timeline")
    assert len(week["midnights"]) == 8
    assert week["has_earlier"]
    assert week["gaps"] == [pytest.approx([start.timestamp(), time.time()], abs=1)]
    assert [(one["to"], one["height"]) for one in week["tracks"][LAMP]] == [(70, 70), ("off", 0)]
    earlier = await admin.ask("timeline", weeks_ago=1)
    assert not earlier["has_earlier"]
    assert [track[-1]["origin"] for track in earlier["tracks"].values()] == ["druthers", "person"]


async def test_named_levels_are_drawn_in_their_order(home, admin):
    await home.add({"select.scene": {"options": ["calm", "party"], "state": "calm"}})
    den = await add_room(home, ["select.scene"], name="Den")
    for change in ({"state": "party"}, {"available": False}):
        await home.set("select.scene", **change)
        await home.advance(600)
    week = await admin.ask("timeline", config_entry_id=den.entry.entry_id)
    assert [one["height"] for one in week["tracks"]["select.scene"]] == [0, 1, None]


async def test_a_limits_correction_is_no_evidence_for_the_preference_it_overrules(home, room):
    await room.set_mode("act")
    await room.state({"preferences": [{"control": LAMP, "order": ["off"]}], "limits": [LIT]})
    await home.advance(60)
    change = (await room.call("get_journal", everyone=True))["changes"][-1]
    assert (change["to"], change["by"]) == (30, "Lit")


async def test_a_table_tells_better_from_equal_from_unknown(room, admin):
    await room.state({"preferences": [RAIN], "habits": [EVENING], "limits": [LIT]})
    net = await admin.ask("net")
    assert net["names"] == {WEATHER: "Home"}
    (rain,), (evening,) = (table["rows"] for table in net["tables"])
    assert (rain["reads"], rain["stated"], rain["decides"]) == ([WEATHER], True, True)
    assert evening == {
        "when": "it is after 18:00",
        "reads": ["time"],
        "tiers": [["40%", "60%"]],
        "unranked": ["off", "30%", "100%"],
        "stated": False,
        "decides": False,
    }


async def test_what_if_offers_the_context_and_whatever_a_test_reads(home, room, admin):
    await home.add({"sensor.mood": {"state": "calm"}})
    when = [{"entity_id": "sensor.mood", "state": "grumpy"}, {"entity_id": LAMP, "state": "on"}]
    await room.state({"preferences": [RAIN | {"when": when}]})
    sources = {one["source"]: one for one in (await admin.ask("sources"))["sources"]}
    assert sources.keys() == {WEATHER, f"{WEATHER}[temperature]", LUX, "sensor.mood"}
    assert (sources[LUX]["options"], sources[LUX]["now"]) == ([], "120 lx")
    assert [one["value"] for one in sources["sensor.mood"]["options"]] == ["grumpy", "calm"]
    assert "snowy" in [one["value"] for one in sources[WEATHER]["options"]]


async def test_an_answer_teaches_a_habit_and_is_not_asked_for_again(room, admin):
    question = (await admin.ask("question"))["question"]
    assert (await admin.ask("question", skip=[question["id"]]))["question"]["id"] != question["id"]
    asked = {key: question[key] for key in ("a", "b", "context")}
    await admin.ask("answer", **asked, relation="worse")
    (habit,) = (await room.call("export_model"))["model"]["habits"]
    assert {habit["control"]: habit["order"][0]} == question["b"]
    assert (await admin.ask("question"))["question"]["id"] != question["id"]


async def test_a_room_with_nothing_in_doubt_has_no_question(room, admin):
    always = [{"control": BLINDS, "order": ["open"]}, {"control": LAMP, "order": ["off"]}]
    await room.state({"preferences": always})
    assert await admin.ask("question") == {"question": None}


@pytest.mark.parametrize(
    ("wrong", "key"),
    [
        ({"a": {}, "b": {}}, "nothing_compared"),
        ({"context": {"sensor.elsewhere": 1}}, "unknown_entity"),
        ({"a": {BLINDS: "ajar"}}, "unknown_level"),
    ],
)
async def test_a_mistaken_answer_is_refused(admin, wrong, key):
    answer = {"a": {BLINDS: "open"}, "b": {BLINDS: "closed"}, "context": {}, "relation": "better"}
    assert (await admin.send("answer", **answer | wrong))["error"]["translation_key"] == key


async def test_the_card_shows_a_resident_the_last_move(home, room, connect):
    resident = connect(home.resident)
    await resident.ask("subscribe_last_move")
    assert await resident.latest() == {"running": True, "move": None}
    await room.state({"preferences": [RAIN]})
    await room.choose()
    move = (await resident.latest())["move"]
    assert (move["deed"], move["may_undo"]) == ("closed Blinds because Home is rainy", True)
    await home.ui("druthers.undo", config_entry_id=room.entry.entry_id)
    assert (await resident.latest())["move"] is None
    await home.hass.config_entries.async_unload(room.entry.entry_id)
    assert await resident.latest() == {"running": False, "move": None}


@pytest.mark.parametrize(
    ("model", "control"), [({"preferences": [RAIN]}, BLINDS), ({"limits": [LIT]}, LAMP)]
)
async def test_the_card_keeps_back_what_a_user_may_not_read(home, room, connect, model, control):
    async def seen_by_a_reader_of(*entities):
        policy = {"entities": {"entity_ids": {one: {"read": True} for one in entities}}}
        socket = connect(MockUser(groups=[Group(name="Few", policy=policy)]).add_to_hass(home.hass))
        await socket.ask("subscribe_last_move")
        return (await socket.latest())["move"]

    await room.state(model)
    await room.choose()
    assert await seen_by_a_reader_of(WEATHER) is None
    move = await seen_by_a_reader_of(control)
    assert (move["deed"], move["may_undo"]) == (None, False)
    assert "because" in (await seen_by_a_reader_of(control, WEATHER))["deed"]


async def test_the_panel_is_for_admins_and_its_bundle_is_served(hass, hass_client_no_auth):
    assert await async_setup_component(hass, "frontend", {})
    assert await async_setup_component(hass, "druthers", {})
    panel = hass.data[DATA_PANELS]["druthers"]
    url = panel.config["_panel_custom"]["module_url"]
    assert panel.require_admin
    assert url in hass.data[DATA_EXTRA_MODULE_URL].urls
    response = await (await hass_client_no_auth()).get(url)
    assert await response.read() == await hass.async_add_executor_job(BUNDLE.read_bytes)
