"""Every usual control is set as its device expects, and read back when a person moves it."""

import pytest
from homeassistant.exceptions import ServiceValidationError
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import async_capture_events, async_mock_service

from .cases.names import limit, limited, prefer, show, wanting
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
    needs_waking = entity_id in ("climate.a", "humidifier.a") and device.get("state") in (
        "off",
        False,
    )
    assert sent == (2 if needs_waking else 1)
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


@pytest.mark.parametrize("degrees", [20, 15])
async def test_a_preset_stays_under_a_limit_on_its_setpoint_and_says_why(home, degrees):
    await home.add({"climate.a": {**VALVE, "temperature": degrees, "presets": ["none", "eco"]}})
    warm = limit("Warm", "climate.a", at_least=18) | {"correct": False}
    model = limited(warm) | wanting(prefer("climate.a:preset", "eco"))
    room = await add_room(home, ["climate.a", "climate.a:preset"], model=model, mode="act")
    assert (await room.choose())["climate.a:preset"]["reason"] == (
        "A preset stays none because there is no telling what a change would set A to,"
        " and that could break the limit “Warm”."
    )
    assert not home.commands("climate.a")


@pytest.mark.parametrize(("resumes_at", "state"), [(22, "heat"), (28, "off")])
async def test_a_mode_does_not_wake_a_thermostat_at_a_forbidden_setpoint(home, resumes_at, state):
    await home.add({"climate.a": {**VALVE, "state": "off", "temperature": resumes_at}})
    model = limited(limit("Thrifty", "climate.a", at_most=25))
    model |= wanting(prefer("climate.a:mode", "heat"))
    room = await add_room(home, ["climate.a", "climate.a:mode"], model=model, mode="act")
    assert home.state("climate.a") == state
    assert not room.alerts()


@pytest.mark.parametrize(("bound", "lit_at"), [({"at_most": 40}, 40), ({"at_least": 30}, 30)])
async def test_a_lamp_that_is_wanted_on_takes_its_limits_level_not_its_dimmest(home, bound, lit_at):
    await home.add({"light.a": {**LIT, "state": False}})
    room = await add_room(home, ["light.a"])
    wish = {"name": "Bound", "require": [{"control": "light.a", **bound}], "correct": False}
    await room.state(limited(wish) | wanting(prefer("light.a", "on")))
    assert (await room.choose())["light.a"]["to"] == lit_at


@pytest.mark.parametrize("ask", ["undo", "decline"])
async def test_a_colour_that_cannot_be_set_is_never_asked_for(hass, home, ask):
    calls = async_mock_service(hass, "light", "turn_on")
    suggestions = async_capture_events(hass, "druthers_suggestion")
    lamp = {"supported_color_modes": ["hs", "color_temp"], "brightness": 100}
    await show(home, "light.a", "on", **lamp, hs_color=(0, 100))
    model = wanting(prefer("light.a:color_temp", 3000))
    room = await add_room(home, ["light.a:color_temp"], model=model, mode="suggest")
    if ask == "undo":
        await room.choose()
        await show(home, "light.a", "on", **lamp, color_temp_kelvin=3000)
        with pytest.raises(ServiceValidationError, match="nothing to undo"):
            await room.call("undo")
        assert len(calls) == 1
    else:
        suggestion = suggestions[0].data["suggestion"]
        await room.call("answer_suggestion", suggestion=suggestion, accept=False)
        assert await room.held() == {"light.a:color_temp"}


@pytest.mark.parametrize(
    ("control", "device"), [("light.a:power", LIT), ("media_player.a", PLAYER)]
)
async def test_a_limit_cannot_ask_a_number_of_what_is_only_on_or_off(home, control, device):
    await home.add({control.partition(":")[0]: device})
    room = await add_room(home, [control])
    with pytest.raises(ServiceValidationError, match="on and off only"):
        await room.state(limited(limit("Loud", control, at_least=30)))
    await room.state(limited(limit("Loud", control, at_least=1)))
    assert not room.repairs()


async def test_such_a_limit_that_is_stored_already_lights_the_lamp_and_raises_a_repair(hass, home):
    await home.add({"light.a": {**LIT, "state": False}})
    room = await add_room(
        home, ["light.a:power"], model=limited(limit("Lit", "light.a:power", still=True))
    )
    (subentry,) = room.entry.subentries.values()
    data = {**subentry.data, "rule": limit("Lit", "light.a:power", at_least=30)}
    hass.config_entries.async_update_subentry(room.entry, subentry, data=data)
    await room.reload()
    assert home.state("light.a") == "on"
    assert room.repairs()["unknown_input"]["subjects"] == "A brightness"
    await room.state(wanting(prefer("light.a:power", "on")))
    await room.state(limited(limit("Lit", "light.a:power", one_of=["on"])))
    assert not room.repairs()


@pytest.mark.parametrize(
    ("closed_tilts", "wanted", "sent", "tilt", "by_hand", "logged"),
    [
        ([0, 100], "open", ("open_cover_tilt", None), 50, 100, 100),
        ([0, 100], 100, ("set_cover_tilt_position", 100), 100, 50, "open"),
        ([0, 100], "closed", ("set_cover_tilt_position", 0), 0, 50, "open"),
        ([100], "closed", ("close_cover_tilt", None), 100, 0, 0),
    ],
)
async def test_slats_are_open_and_closed_where_the_cover_says(
    hass, home, closed_tilts, wanted, sent, tilt, by_hand, logged
):
    slats = "cover.a:tilt"
    abilities = {
        "supported_features": 255,
        "open_tilt_position": 50,
        "closed_tilt_positions": closed_tilts,
    }

    async def tilt_to(position):
        hass.states.async_set("cover.a", "open", {**abilities, "current_tilt_position": position})
        await home.settle()

    await tilt_to(20)
    room = await add_room(home, [slats], model=wanting(prefer(slats, wanted)))
    calls = async_mock_service(hass, "cover", sent[0])
    await room.choose()
    await tilt_to(tilt)
    await home.advance(600)
    assert [call.data.get("tilt_position") for call in calls] == [sent[1]]
    assert (await room.choose())[slats]["status"] == "already"
    await tilt_to(by_hand)
    await home.advance(600)
    assert await room.overrides() == [[(slats, wanted, logged)]]
