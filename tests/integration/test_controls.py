"""Every usual control is set as its device expects, and read back when a person moves it."""

import pytest
from homeassistant.setup import async_setup_component

from .rooms import add_room

LIT = {"state": True, "brightness": 40, "color_temp": 2700}
VALVE = {"temperature": 20, "modes": ["off", "heat", "cool"], "presets": ["comfort", "eco"]}
RANGE = {"low": 18, "high": 24}
PLAYER = {"state": "on", "volume": 20, "sources": ["TV", "Radio"]}
MIST = {"state": True, "humidity": 40, "modes": ["normal", "sleep"]}


@pytest.mark.parametrize(
    ("control", "device", "wanted", "lands_on", "by_hand", "logged"),
    [
        ("light.a", {}, "on", "on", {"state": False}, "off"),
        ("light.a", LIT, 75, 75, {"brightness": 10}, 10),
        ("light.a", LIT, "off", "off", {"state": True}, 40),
        ("light.a:power", LIT, "off", "off", {"brightness": 90}, "on"),
        ("light.a:color_temp", LIT, 4000, 4000, {"color_temp": 2200}, 2200),
        ("cover.a", {"state": "open"}, "closed", "closed", {"state": "open"}, "open"),
        ("cover.a", {"position": 100}, 35, 35, {"position": 0}, "closed"),
        ("cover.a:tilt", {"position": 0, "tilt": 0}, 50, 50, {"tilt": 100}, "open"),
        ("cover.a:tilt", {"position": 0, "tilt": 50}, "closed", "closed", {"tilt": 20}, 20),
        ("climate.a", VALVE, 21.3, 21.5, {"state": "off"}, "off"),
        ("climate.a", VALVE, "off", "off", {"state": "heat"}, 20),
        ("climate.a", {**VALVE, "state": "off"}, 22, 22, {"temperature": 19}, 19),
        ("climate.a:low", RANGE, 20, 20, {"low": 17}, 17),
        ("climate.a:high", RANGE, 26, 26, {"high": 23}, 23),
        ("climate.a:mode", VALVE, "Cool", "cool", {"state": "heat"}, "heat"),
        ("climate.a:preset", VALVE, "eco", "eco", {"preset": "comfort"}, "comfort"),
        (
            "fan.a",
            {"percentage": 33, "speeds": 3, "state": False},
            70,
            66,
            {"percentage": 100},
            100,
        ),
        ("fan.a", {}, "on", "on", {"state": False}, "off"),
        ("humidifier.a", {**MIST, "state": False}, 55, 55, {"humidity": 45}, 45),
        ("humidifier.a:mode", MIST, "sleep", "sleep", {"mode": "normal"}, "normal"),
        ("switch.a", {}, True, "on", {"state": False}, "off"),
        ("select.a", {"options": ["Day", "Night"]}, "night", "Night", {"state": "Day"}, "Day"),
        ("number.a", {"min": 1, "max": 9, "step": 2, "state": 1}, 5.4, 5, {"state": 9}, 9),
        ("media_player.a", PLAYER, "off", "off", {"state": "playing"}, "on"),
        ("media_player.a:volume", PLAYER, 35, 35, {"volume": 50}, 50),
        ("media_player.a:source", PLAYER, "Radio", "Radio", {"source": "TV"}, "TV"),
    ],
)
async def test_a_control_is_set_once_and_then_overridden(
    home, control, device, wanted, lands_on, by_hand, logged
):
    entity_id = control.partition(":")[0]
    await home.add({entity_id: {**device, "report_delay": 6}})
    model = {"preferences": [{"control": control, "order": [wanted]}]}
    room = await add_room(home, [control], model=model, mode="act")
    await home.advance(600)
    sent = len(home.commands(entity_id))
    assert sent == (
        2 if device.get("state") in ("off", False) and entity_id[:2] in ("cl", "hu") else 1
    )
    choice = (await room.choose())[control]
    assert (choice["from"], choice["status"]) == (lands_on, "already")
    await home.set(entity_id, **by_hand)
    await home.advance(600)
    assert await room.overrides() == [[(control, lands_on, logged)]]
    assert len(home.commands(entity_id)) == sent


@pytest.mark.parametrize(
    ("domain", "config", "wanted", "action", "data", "logged"),
    [
        ("input_boolean", {}, "on", "toggle", {}, "off"),
        ("input_select", {"options": ["Day", "Night", "Away"]}, "Night", "select_next", {}, "Away"),
        ("input_number", {"min": 0, "max": 10, "step": 0.5}, 2.5, "increment", {}, 3),
    ],
)
async def test_a_helper_is_a_control(hass, home, domain, config, wanted, action, data, logged):
    assert await async_setup_component(hass, domain, {domain: {"a": config}})
    control = f"{domain}.a"
    room = await add_room(
        home,
        [control],
        model={"preferences": [{"control": control, "order": [wanted]}]},
        mode="act",
    )
    await home.advance(60)
    await home.ui(f"{domain}.{action}", control, **data)
    assert await room.overrides() == [[(control, wanted, logged)]]


async def test_both_ends_of_a_range_move_in_one_choice(home):
    await home.add({"climate.a": {**RANGE, "report_delay": 5}})
    controls = ["climate.a:low", "climate.a:high"]
    model = {
        "preferences": [
            {"control": one, "order": [level]}
            for one, level in zip(controls, (20, 27), strict=True)
        ]
    }
    room = await add_room(home, controls, model=model)
    await room.choose()
    await home.advance(60)
    assert [home.device("climate.a").readings[end] for end in ("low", "high")] == [20, 27]
    assert await room.overrides() == []


async def test_a_lamp_that_goes_off_is_not_lit_again_to_set_its_colour(home):
    await home.add({"light.a": {**LIT, "report_delay": 2}})
    model = {
        "preferences": [
            {"control": "light.a:color_temp", "order": [4000]},
            {"control": "light.a", "order": ["off"]},
        ]
    }
    await add_room(home, ["light.a:color_temp", "light.a"], model=model, mode="act")
    await home.advance(3600)
    assert home.commands("light.a") == [("turn_off", {})]


@pytest.mark.parametrize(
    ("control", "wanted"), [("climate.a:mode", "off"), ("climate.a:preset", "eco")]
)
async def test_the_guard_checks_every_facet_that_a_call_would_change(home, control, wanted):
    await home.add({"climate.a": VALVE})
    model = {
        "preferences": [{"control": control, "order": [wanted]}],
        "limits": [{"name": "Warm", "require": [{"control": "climate.a", "at_least": 18}]}],
    }
    room = await add_room(home, ["climate.a", control], model=model, mode="act")
    choice = (await room.choose())[control]
    assert (choice["status"], choice["limits"]) == ("limited", ["Warm"])
    assert not home.commands("climate.a")


async def test_a_call_that_raises_is_a_failed_command(hass, home, monkeypatch):
    await home.add({"switch.a": {}})

    async def broken(**_):
        raise OSError("no route")

    monkeypatch.setattr(home.device("switch.a"), "async_turn_on", broken)
    room = await add_room(
        home,
        ["switch.a"],
        model={"preferences": [{"control": "switch.a", "order": ["on"]}]},
        mode="act",
    )
    await home.advance(600)
    assert "failed" in room.repairs()
