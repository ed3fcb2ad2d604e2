"""Adding and changing preferences and limits by clicking."""

import pytest
import yaml
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from .forms import add_rule, condition, exported, open_rule
from .rooms import add_room

BLINDS, TILT, LAMP, HEAT = "cover.blinds", "cover.blinds:tilt", "light.lamp", "climate.home"
HALL, WEATHER, MOTION, LUX = "light.hall", "weather.home", "binary_sensor.motion", "sensor.lux"


@pytest.fixture
async def room(home):
    await home.add(
        {
            BLINDS: {"position": 100, "tilt": 50},
            LAMP: {"brightness": 50},
            HALL: {},
            HEAT: {"state": "heat", "temperature": 20},
            WEATHER: {"state": "rainy"},
            MOTION: {},
            LUX: {"state": 100, "device_class": "illuminance", "unit": "lx"},
        }
    )
    return await add_room(home, [BLINDS, TILT, LAMP, HALL, HEAT], [WEATHER])


async def test_a_preference_is_said_back_and_then_applies(home, room):
    dialog = await open_rule(room, "preference")
    await dialog.go({"control": BLINDS}, {"levels": ["closed"]}, *condition(WEATHER, "rainy"))
    assert "Blinds: closed when Home is rainy." in dialog.text
    assert not room.entry.subentries
    await dialog.click("save")
    assert (await room.choose())[BLINDS]["to"] == "closed"


EVERYTHING = yaml.safe_load("""
name: Evenings
control: light.lamp
when:
  - {entity_id: weather.home, attribute: temperature, above: 0, below: 12, hysteresis: 1.5,
     for: "00:10:00", within: "01:00:00", stale_after: "48:00:00"}
  - not: {entity_id: "cover.blinds:tilt", state: [closed, "10"]}
  - {after: "18:00", before: "01:30", weekday: [sat, sun]}
  - not: {weekday: [mon]}
order: [[35, 60], {at_least: 70, at_most: 90}, "off"]
importance: 0.8
""")


async def test_every_part_of_a_preference_can_be_clicked_together(room):
    fine_points = {
        "for": {"minutes": 10},
        "within": {"hours": 1},
        "stale_after": {"hours": 48},
        "hysteresis": 1.5,
    }
    temperature = {"source": f"{WEATHER}[temperature]", "above": 0, "below": 12}
    await add_rule(
        room,
        "preference",
        {"control": LAMP},
        {"levels": ["35%", "60"], "more": True},
        {"at_least": 70, "at_most": 90, "more": True},
        {"levels": ["off"], "more": True},
        {},
        *condition(WEATHER, **temperature, fine_points=fine_points),
        *condition(BLINDS, "closed", "10", source=TILT, negate=True),
        "add_time_test",
        {"after": "18:00:00", "before": "01:30:00", "weekday": ["sat", "sun"]},
        "add_time_test",
        {"weekday": ["mon"], "negate": True},
        "details",
        {"name": "Evenings", "importance": 80},
    )
    assert await exported(room, "preferences") == [EVERYTHING]


async def test_passing_through_every_form_changes_nothing(room):
    two_ranges = EVERYTHING | {"order": [[{"at_most": 10}, {"at_least": 90}], 55]}
    await room.state({"preferences": [two_ranges]})
    dialog = await open_rule(room, "preference", "Evenings")
    for item in "0123":
        await dialog.go("pick_test", {"item": item}, {})
    await dialog.go("order", {}, {}, "details", {}, "save")
    (saved,) = await exported(room, "preferences")
    saved["order"][0].reverse()
    assert saved == two_ranges


async def test_tests_and_levels_can_be_changed_and_removed(room):
    await room.state({"preferences": [EVERYTHING]})
    dialog = await open_rule(room, "preference", "Evenings")
    await dialog.go(*("pick_test", {"item": "0", "remove": True}) * 3)
    await dialog.go("pick_test", {}, {"negate": False}, "order", {"levels": ["5"], "more": False})
    await dialog.go("details", {"name": None}, "save")
    assert [one.title for one in room.entry.subentries.values()] == ["Lamp: 5% when it is Monday."]


@pytest.mark.parametrize(
    ("steps", "answers", "errors"),
    [
        (["order"], {"levels": None}, {"levels": "no_levels"}),
        (["order"], {"levels": ["bright"]}, {"levels": "unknown_level"}),
        (["order"], {"levels": None, "at_least": 300}, {"at_least": "unknown_level"}),
        (["order"], {"at_least": 60, "at_most": 20}, {"at_most": "empty_range"}),
        (["order", {"more": True}], {"levels": ["80"]}, {"levels": "contradictory_order"}),
        (condition(LUX)[:2], {}, {"state": "state_or_number"}),
        (condition(LUX)[:2], {"state": ["5"], "above": 1}, {"state": "state_or_number"}),
        (condition(LUX)[:2], {"above": 9, "below": 3}, {"below": "empty_range"}),
        (condition("sensor.nowhere")[:2], {"above": 9}, {"base": "unknown_entity"}),
        (condition(BLINDS)[:2], {"state": ["closed"]}, {"base": "cycle"}),
        (["add_time_test"], {}, {"after": "no_time"}),
        (["add_time_test"], {"after": "08:00", "before": "08:00"}, {"before": "empty_window"}),
        (["details"], {"name": "x" * 300}, {"name": "too_many"}),
    ],
)
async def test_a_mistake_in_a_preference_is_refused_where_it_is_made(room, steps, answers, errors):
    await room.state("""
        preferences: [{control: cover.blinds, when: [{entity_id: light.lamp, state: on}], order: [0]}]
    """)
    dialog = await open_rule(room, "preference")
    await dialog.go({"control": LAMP}, {"levels": ["80"]}, *steps)
    assert (await dialog.submit(**answers)).errors == errors


async def test_an_exception_goes_ahead_of_the_rule_and_priority_touches_one_subentry(room):
    await add_rule(room, "preference", {"control": BLINDS}, {"levels": ["open"]})
    (always,) = room.entry.subentries.values()
    stored = dict(always.data)
    rain = ({"control": BLINDS}, {"levels": ["closed"]}, *condition(WEATHER, "rainy"))
    await add_rule(room, "preference", *rain)
    assert (await room.choose(apply=False))[BLINDS]["to"] == "closed"
    dialog = await (await open_rule(room, "preference", "Blinds: closed when Home is rainy.")).go(
        "details"
    )
    await dialog.submit(place=dialog.offered("place")["After “Blinds: always open.”"])
    assert "gives way to “Blinds: always open.”" in dialog.text
    await dialog.click("save")
    assert (await room.choose(apply=False))[BLINDS]["to"] == "open"
    assert always.data == stored


async def test_every_part_of_a_limit_can_be_clicked_together(room):
    await add_rule(
        room,
        "limit",
        "custom",
        {"name": "All of it"},
        {"controls": [LAMP]},
        {"at_least": 30},
        "add_requirement",
        {"controls": [HALL], "instead_of": "0"},
        {"levels": ["on"]},
        "add_requirement",
        {"controls": [BLINDS, TILT]},
        {"still": True},
        *condition(MOTION, "on"),
        "details",
        {"correct": False, "restore": False, "enforce_if_unknown": True},
    )
    limits = yaml.safe_load("""
      - name: All of it
        when: [{entity_id: binary_sensor.motion, state: "on"}]
        require:
          - any: [{control: light.lamp, at_least: 30}, {control: light.hall, one_of: ["on"]}]
          - {control: [cover.blinds, "cover.blinds:tilt"], still: true}
        correct: false
        restore: false
        if_unknown: enforce
    """)
    assert await exported(room, "limits") == limits
    dialog = await open_rule(room, "limit", "All of it")
    for item in "012":
        await dialog.go("pick_requirement", {"item": item}, {}, {})
    await dialog.go("details", {}, "save")
    assert await exported(room, "limits") == limits


async def test_removing_the_last_requirement_asks_for_another(room):
    await add_rule(room, "limit", "temperature", {})
    dialog = await open_rule(room, "limit", "Comfortable temperature")
    await dialog.go(
        "pick_requirement", {"remove": True}, {"controls": [HEAT]}, {"at_most": 22.5}, "save"
    )
    assert (await exported(room, "limits"))[0]["require"] == [{"control": HEAT, "at_most": 22.5}]


CUSTOM = ["custom", {"name": "New"}, {"controls": [LAMP]}]


@pytest.mark.parametrize(
    ("steps", "answers", "errors"),
    [
        (["custom"], {"name": "quiet HOURS"}, {"name": "duplicate_limit"}),
        (["custom"], {"name": " "}, {"name": "no_name"}),
        (CUSTOM[:2], {}, {"controls": "no_controls"}),
        (CUSTOM, {}, {"levels": "levels_or_still"}),
        (CUSTOM, {"at_least": 5, "still": True}, {"levels": "levels_or_still"}),
        (CUSTOM, {"at_least": 150}, {"at_least": "impossible_limit"}),
        (
            [*CUSTOM, {"still": True}, "details"],
            {"name": "Quiet hours"},
            {"name": "duplicate_limit"},
        ),
        (["temperature"], {"at_least": 26}, {"at_most": "empty_range"}),
        (["temperature"], {"at_least": 64, "at_most": 77}, {"at_least": "impossible_limit"}),
        (["dark"], {"motion": MOTION}, {"controls": "no_controls"}),
        (["wind"], {"wind": LUX}, {"wind": "no_wind_speed"}),
        (["door"], {"door": "binary_sensor.nowhere"}, {"door": "unknown_entity"}),
    ],
)
async def test_a_mistake_in_a_limit_is_refused_where_it_is_made(room, steps, answers, errors):
    await add_rule(room, "limit", "quiet", {"controls": [BLINDS]})
    dialog = await (await open_rule(room, "limit")).go(*steps)
    assert (await dialog.submit(**answers)).errors == errors


@pytest.mark.parametrize("darkness", [None, LUX, "binary_sensor.daylight"])
async def test_the_night_light_works_with_any_way_of_telling_darkness(home, room, darkness):
    await home.add({"binary_sensor.daylight": {"state": True, "device_class": "light"}})
    answers = {"controls": [LAMP, HALL], "motion": MOTION, "darkness": darkness}
    await add_rule(room, "limit", "dark", answers)
    await home.set(MOTION, state="on")
    assert home.state(HALL) == "off"
    await home.set(MOTION, state="off")
    await home.advance(10 * 3600)
    await home.set(LUX, state=2)
    await home.set("binary_sensor.daylight", state=False)
    await home.set(MOTION, state="on")
    assert (home.state(HALL), round(home.device(LAMP).readings["brightness"])) == ("on", 30)
    assert (await exported(room, "limits"))[0]["if_unknown"] == "enforce"


async def test_the_wind_limit_is_kept_in_its_sensors_unit(home, room):
    await home.add({"sensor.wind": {"state": 1, "unit": "m/s"}})
    await add_rule(room, "limit", "wind", {"wind": "sensor.wind"})
    await add_rule(room, "limit", "wind", {"name": "Forecast", "wind": WEATHER})
    tests = [limit["when"][0] for limit in await exported(room, "limits")]
    assert [(one.get("attribute"), one["above"]) for one in tests] == [
        (None, 9.7),
        ("wind_speed", 35),
    ]


@pytest.mark.parametrize(
    ("kind", "field", "number"), [("temperature", "at_least", 64), ("wind", "above", 22)]
)
async def test_ready_made_numbers_are_in_the_homes_units(home, room, kind, field, number):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    dialog = await (await open_rule(room, "limit")).click(kind)
    assert dialog.filled_in()[field] == number


async def test_only_fitting_ready_made_limits_are_offered(home):
    await home.add({LAMP: {}})
    dialog = await open_rule(await add_room(home, [LAMP]), "limit")
    assert dialog.screen["menu_options"] == ["dark", "quiet", "custom"]


async def test_a_name_stays_text_in_markdown(room):
    dialog = await open_rule(room, "limit")
    await dialog.go("temperature", {"name": "[Warm](x) <b> *{ok}*"})
    assert r"\[Warm\](x) \<b\> \*{ok}\*: Home" in dialog.text


async def test_a_draft_that_has_become_impossible_is_not_saved(room):
    dialog = await (await open_rule(room, "limit")).go("temperature", {})
    await add_rule(room, "limit", "temperature", {})
    await dialog.click("save")
    assert "There is already a limit named “Comfortable temperature”" in dialog.text
    await dialog.go("details", {"name": "Second"}, "save")
    assert len(await exported(room, "limits")) == 2


async def test_deleting_a_subentry_ends_its_limit(home, room):
    await add_rule(room, "limit", "temperature", {})
    home.hass.config_entries.async_remove_subentry(room.entry, *room.entry.subentries)
    await home.set(HEAT, temperature=15)
    await home.advance(300)
    assert home.state(HEAT, "temperature") == 15


async def test_a_number_for_a_lamp_that_is_only_on_or_off_is_refused(home):
    await home.add({LAMP: {"brightness": 50}, HALL: {"brightness": 50}})
    room = await add_room(home, [f"{LAMP}:power", HALL])
    dialog = await open_rule(room, "limit")
    await dialog.go("custom", {"name": "Lit"}, {"controls": [f"{LAMP}:power", HALL]})
    assert (await dialog.submit(at_least=30)).errors == {"at_least": "on_or_off_only"}


@pytest.mark.parametrize("last", ["limit", "preference"])
async def test_the_review_says_when_a_limit_keeps_a_preset_from_changing(home, last):
    await home.add({HEAT: {"temperature": 20, "presets": ["comfort", "eco"]}})
    room = await add_room(home, [HEAT, f"{HEAT}:preset"])
    steps = {
        "limit": ("temperature", {}),
        "preference": ({"control": f"{HEAT}:preset"}, {"levels": ["eco"]}),
    }
    (first,) = steps.keys() - {last}
    dialog = await (await open_rule(room, first)).go(*steps[first])
    assert "will not change" not in dialog.text
    await dialog.click("save")
    dialog = await (await open_rule(room, last)).go(*steps[last])
    assert "will not change Home preset while the limit “Comfortable temperature”" in dialog.text
