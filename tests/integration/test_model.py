"""Importing and exporting a model, and what a mistake in one is told."""

import pytest
from homeassistant.exceptions import ServiceValidationError

from .rooms import add_room

BLINDS, LAMP, HEAT, WEATHER, MOTION = (
    "cover.blinds",
    "light.lamp",
    "climate.home",
    "weather.home",
    "binary_sensor.motion",
)
EVERY_FORM = """
preferences:
  - name: Rain
    control: cover.blinds
    when: [{entity_id: weather.home, state: [rainy, pouring], for: {minutes: 5}}]
    order: [closed, [50, open]]
    importance: 0.8
  - control: light.lamp
    when:
      - {after: 22:00, before: 7:00, weekday: [Saturday, sun]}
      - not: {entity_id: binary_sensor.motion, state: on, within: "00:05:00"}
      - {entity_id: weather.home, attribute: temperature, below: 5, hysteresis: 1}
    order: [off, {at_least: 1}]
limits:
  - name: Lit
    when: [{condition: state, entity_id: binary_sensor.motion, state: "on", stale_after: 3600}]
    require:
      - any: [{control: light.lamp, at_least: 30}, {control: cover.blinds, one_of: [open]}]
    if_unknown: enforce
    restore: false
  - {name: Comfortable, require: [{control: climate.home, at_least: 18, at_most: 25}], correct: false}
  - {name: Quiet, when: [{after: "22:00"}], require: [{control: [cover.blinds, light.lamp], still: true}]}
"""


@pytest.fixture
async def room(home):
    devices = {
        BLINDS: {"position": 100},
        LAMP: {"brightness": 50},
        HEAT: {},
        MOTION: {"state": False},
    }
    await home.add(devices | {WEATHER: {"state": "sunny", "temperature": 10}})
    return await add_room(home, [BLINDS, LAMP, HEAT], [WEATHER], model=EVERY_FORM)


async def exported(room):
    return (await room.call("export_model"))["model"]


async def test_an_export_says_what_was_meant_and_imports_unchanged(room):
    model = await exported(room)
    assert model["preferences"][1]["when"][:2] == [
        {"after": "22:00", "before": "07:00", "weekday": ["sat", "sun"]},
        {"not": {"entity_id": MOTION, "state": "on", "within": "00:05:00"}},
    ]
    assert model["preferences"][1]["order"] == ["off", {"at_least": 1}]
    assert model["room"]["controls"] == [BLINDS, LAMP, HEAT]
    await room.state({"preferences": [], "limits": []})
    await room.state(model)
    await room.reload()
    assert await exported(room) == model


async def test_an_import_replaces_only_its_own_sections_with_no_reload(room):
    before, runtime = await exported(room), room.entry.runtime_data
    await room.state({"preferences": []})
    assert await exported(room) == before | {"preferences": []}
    assert room.entry.runtime_data is runtime


def preference(**fields):
    return {"preferences": [{"control": BLINDS, "order": ["open"], **fields}]}


def limit(*require, name="Odd"):
    return {"limits": [{"name": name, "require": list(require)}]}


def follows(child, parent, state):
    return {"control": child, "when": [{"entity_id": parent, "state": state}], "order": [50]}


@pytest.mark.parametrize(
    ("model", "key", "named"),
    [
        (preference(control="cover.attic"), "unknown_control", "cover.attic"),
        (
            preference(when=[{"entity_id": "sensor.none", "above": 1}]),
            "unknown_entity",
            "sensor.none",
        ),
        (preference(order=["ajar"]), "unknown_level", "ajar"),
        (preference(order=[140]), "unknown_level", "140"),
        (preference(order=[{"at_least": 140}]), "unknown_level", "140"),
        (preference(order=["open", "closed", 100]), "contradictory_order", "100"),
        (preference(order=[{"at_least": 10}, 50]), "contradictory_order", "50"),
        (
            {"preferences": [follows(BLINDS, LAMP, "on"), follows(LAMP, BLINDS, "closed")]},
            "cycle",
            LAMP,
        ),
        (preference(oder=["open"]), "unknown_key", "oder"),
        (preference(order=[]), "invalid_value", "order"),
        (preference(order=[[["open"]]]), "invalid_value", "order[0][0]"),
        (preference(importance=7), "invalid_value", "importance"),
        (preference(when=[{"after": "25:00"}]), "invalid_value", "25:00"),
        (preference(when=[{"entity_id": MOTION}]), "missing_key", "state"),
        (
            preference(when=[{"entity_id": MOTION, "state": "on", "after": "10:00"}]),
            "conflicting_keys",
            "after",
        ),
        ({"preferences": [{"control": BLINDS, "order": ["open"]}] * 1001}, "too_many", "1000"),
        (limit({"control": HEAT, "at_least": 25, "at_most": 18}), "impossible_limit", "Odd"),
        (
            limit({"control": HEAT, "at_least": 25}, {"control": HEAT, "at_most": 18}),
            "impossible_limit",
            "Odd",
        ),
        (limit({"control": LAMP, "one_of": ["purple"]}), "unknown_level", "purple"),
        (
            {"limits": limit({"control": LAMP, "still": True})["limits"] * 2},
            "duplicate_limit",
            "Odd",
        ),
        (
            {"preferences": [], **limit({"control": "light.none", "still": True})},
            "unknown_control",
            "light.none",
        ),
        ({"preferences": [], "habits": [{"control": LAMP, "order": ["x"]}]}, "unknown_level", "x"),
        (["a list"], "invalid_value", "model"),
    ],
)
async def test_a_mistake_is_named_and_leaves_the_room_as_it_was(room, model, key, named):
    before = await exported(room)
    with pytest.raises(ServiceValidationError) as caught:
        await room.state(model)
    assert caught.value.translation_key == key
    assert named in str(caught.value)
    assert await exported(room) == before


@pytest.mark.parametrize(
    ("action", "data", "named"),
    [
        ("choose_preferred_state", {"controls": ["light.none"]}, "light.none"),
        ("choose_preferred_state", {"assume": {"sensor.none": 1}}, "sensor.none"),
        ("choose_preferred_state", {"assume": {BLINDS: "ajar"}}, "ajar"),
        ("compare_outcomes", {"a": {LAMP: "purple"}, "b": {}}, "purple"),
        ("record_preference", {"a": {"light.none": "on"}, "b": {}}, "light.none"),
        ("record_preference", {"a": {}, "b": {}}, "at least one"),
        ("suspend_limit", {"limit": "Nope"}, "Nope"),
        ("pin", {"habit": "nope"}, "nope"),
        ("forget", {}, "what to forget"),
        ("forget", {"override": "12"}, "12"),
        ("forget", {"override": "twelve"}, "twelve"),
        ("forget", {"start": "2030-01-01 00:00"}, "past"),
        ("get_journal", {"start": "2026-02-01 00:00", "end": "2026-01-01 00:00"}, "empty"),
        ("relabel", {"who": "Nobody", "as": "person"}, "Nobody"),
        ("relabel", {"change": "12", "as": "person"}, "12"),
        ("relabel", {"as": "person"}, "either"),
        ("import_history", {}, "recorder"),
    ],
)
async def test_a_bad_request_is_named(room, action, data, named):
    with pytest.raises(ServiceValidationError, match=named):
        await room.call(action, **data)


async def test_an_unknown_room_is_named(home, room):
    with pytest.raises(ServiceValidationError, match="attic") as caught:
        await home.call("druthers.choose_preferred_state", config_entry_id="attic")
    assert caught.value.translation_key


async def test_a_name_with_braces_stays_text(home, room):
    await room.state(limit({"control": HEAT, "at_least": 22}, name="{name} {{ 1 + 1 }}"))
    assert "{name} {{ 1 + 1 }}" in room.limit_events[0].data["message"]
