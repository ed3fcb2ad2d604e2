"""Each blueprint is loaded and run."""

import json
import shutil
from pathlib import Path
from urllib.parse import quote

import pytest
from homeassistant.helpers import device_registry as dr
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml
from pytest_homeassistant_custom_component.common import MockConfigEntry, async_mock_service

from .forms import SOURCE
from .rooms import add_room

ROOT = SOURCE.parents[1]
LAMP, HEAT, GUESTS = "light.lamp", "climate.home", "binary_sensor.guests"
LIMIT = "{{ 1 + 1 }} | warm"
MODEL = {
    "preferences": [{"control": LAMP, "order": ["on"]}, {"control": HEAT, "order": [21]}],
    "limits": [{"name": LIMIT, "require": [{"control": HEAT, "at_least": 18}]}],
}


@pytest.fixture
async def room(home, hass_config_dir):
    shutil.copytree(ROOT / "blueprints", Path(hass_config_dir) / "blueprints")
    await home.add({LAMP: {}, HEAT: {"state": "heat", "temperature": 21}, GUESTS: {}})
    return await add_room(home, [LAMP, HEAT], model=MODEL)


@pytest.fixture
async def phone(home):
    """Return the id of a phone with the app, and the notifications that it gets."""
    hass = home.hass
    registration = {
        **dict.fromkeys(("app_id", "app_name", "app_version", "manufacturer", "model"), "test"),
        **dict.fromkeys(("os_name", "os_version", "device_id", "webhook_id"), "test"),
        "app_data": {"push_websocket_channel": True},
        "device_name": "Phone",
        "supports_encryption": False,
        "user_id": home.resident.id,
    }
    entry = MockConfigEntry(domain="mobile_app", data=registration)
    entry.add_to_hass(hass)
    assert await async_setup_component(hass, "mobile_app", {})
    await home.settle()
    (device,) = dr.async_entries_for_config_entry(dr.async_get(hass), entry.entry_id)
    return device.id, async_mock_service(hass, "notify", "mobile_app_phone")


async def use(home, name, **inputs):
    automation = {
        "alias": name,
        "use_blueprint": {"path": f"druthers/{name}.yaml", "input": inputs},
    }
    assert await async_setup_component(home.hass, "automation", {"automation": automation})
    assert home.state(f"automation.{name}") == "on"


async def tap(home, action):
    home.hass.bus.async_fire("mobile_app_notification_action", {"action": action})
    await home.advance(300)


@pytest.mark.parametrize(("inputs", "lamp"), [({}, "on"), ({"controls": [HEAT]}, "off")])
async def test_apply_the_preferred_state_on_a_trigger(home, room, inputs, lamp):
    await room.state({"preferences": [MODEL["preferences"][0], {"control": HEAT, "order": [23]}]})
    when = [{"trigger": "state", "entity_id": GUESTS, "to": "on"}]
    await use(home, "apply_preferred_state", room=room.entry.entry_id, when=when, **inputs)
    await home.set(GUESTS, state="on")
    assert (home.state(LAMP), home.state(HEAT, "temperature")) == (lamp, 23)


@pytest.mark.parametrize(("button", "lamp"), [(0, "on"), (1, "off")])
async def test_ask_on_the_phone_first(home, room, phone, button, lamp):
    device_id, notifications = phone
    await use(home, "ask_first", room=room.entry.entry_id, phone=device_id)
    await room.set_mode("suggest")
    (asked,) = notifications
    assert asked.data["title"] == "Living room"
    assert "Lamp" in asked.data["message"]
    await tap(home, "SOMETHING_ELSE")
    assert home.state(LAMP) == "off"
    await tap(home, asked.data["data"]["actions"][button]["action"])
    assert home.state(LAMP) == lamp
    history = await room.entry.runtime_data.keeper.async_use(lambda journal: journal.history())
    assert (len(await room.overrides()), len(history.answers)) == (1 - button, button)


@pytest.mark.parametrize("may_suspend", [True, False])
async def test_alert_a_relative(home, room, phone, may_suspend):
    device_id, notifications = phone
    inputs = {"room": room.entry.entry_id, "phone": device_id, "may_suspend": may_suspend}
    await use(home, "alert_a_relative", **inputs)
    for _ in range(3):
        await home.set(HEAT, temperature=15)
        await home.advance(300)
    (alert,) = notifications
    assert LIMIT in alert.data["message"]
    action = f"automation.alert_a_relative|{LIMIT}"
    assert [one["action"] for one in alert.data["data"]["actions"]] == [action] * may_suspend
    await tap(home, action)
    await home.set(HEAT, temperature=15)
    await home.advance(1800)
    assert home.state(HEAT, "temperature") == (15 if may_suspend else 18)
    await home.advance(1800)
    assert home.state(HEAT, "temperature") == 18


async def test_pause_for_guests(home, room):
    learning = room.entity("switch", "learning")
    await use(home, "pause_for_guests", guests=GUESTS, learning=[learning])
    await home.set(GUESTS, state="on")
    assert home.state(learning) == "off"
    await home.set(GUESTS, state="off")
    assert home.state(learning) == "on"
    await home.ui("switch.turn_off", learning)
    for state in ("on", "off"):
        await home.set(GUESTS, state=state)
        assert home.state(learning) == "off"


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("blueprints/**/*.yaml")), ids=lambda one: one.stem
)
def test_each_has_an_import_link(path):
    repository = json.loads((SOURCE / "manifest.json").read_text())["documentation"]
    url = f"{repository}/blob/main/{path.relative_to(ROOT)}"
    assert load_yaml(path)["blueprint"]["source_url"] == url
    assert quote(url, safe="") in (ROOT / "docs" / "use.md").read_text(encoding="utf-8")
