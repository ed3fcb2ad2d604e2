"""`choose_preferred_state` and `compare_outcomes`, from stated preferences and limits."""

import pytest

from .rooms import add_room

BLINDS, LAMP, HEAT, WEATHER = "cover.blinds", "light.lamp", "climate.home", "weather.home"
RAIN = """
preferences:
  - control: cover.blinds
    when: [{entity_id: weather.home, state: [rainy, pouring]}]
    order: [closed, open]
"""


@pytest.fixture
async def room(home):
    await home.add(
        {
            BLINDS: {"position": 100},
            LAMP: {"state": "off", "brightness": 50},
            HEAT: {"state": "heat", "temperature": 20, "step": 0.5},
            WEATHER: {"state": "rainy"},
        }
    )
    return await add_room(home, [BLINDS, LAMP, HEAT], [WEATHER])


async def test_a_room_with_no_evidence_changes_nothing(home, room):
    await room.set_mode("act")
    choices = await room.choose()
    await home.advance(3600)
    assert {choice["status"] for choice in choices.values()} == {"no_evidence"}
    assert not any(home.commands(entity_id) for entity_id in (BLINDS, LAMP, HEAT))


async def test_it_applies_the_preferred_level_and_says_why(home, room):
    await room.state(RAIN)
    assert not home.commands(BLINDS)
    assert (await room.choose())[BLINDS] == {
        "control": BLINDS,
        "from": "open",
        "to": "closed",
        "status": "moved",
        "reason": "Blinds goes to closed because Home is rainy or pouring.",
        "action": "cover.close_cover",
        "data": {"entity_id": BLINDS},
    }
    await home.advance(300)
    assert home.state(BLINDS) == "closed"
    assert (await room.choose())[BLINDS]["status"] == "already"
    assert await room.overrides() == []


@pytest.mark.parametrize("request_", [{"apply": False}, {"assume": {WEATHER: "pouring"}}])
async def test_a_question_moves_nothing(home, room, request_):
    await room.state(RAIN)
    assert (await room.choose(**request_))[BLINDS]["to"] == "closed"
    await home.advance(60)
    assert not home.commands(BLINDS)


async def test_assumptions_replace_the_weather_and_the_time(room):
    night = {"control": LAMP, "when": [{"after": "22:00", "before": "07:00"}], "order": [20]}
    await room.state({"preferences": [night]})
    assert (await room.choose(at="23:00"))[LAMP]["to"] == 20
    assert (await room.choose(assume={"sun.sun": "below_horizon"}))[LAMP]["to"] == 20
    assert (await room.choose(at="07:00"))[LAMP]["status"] == "no_evidence"


async def test_controls_narrows_the_choice(home, room):
    await room.state(RAIN + "  - {control: light.lamp, order: [on]}")
    assert list(await room.choose(controls=[LAMP])) == [LAMP]
    assert home.state(LAMP) == "on"
    assert not home.commands(BLINDS)


async def test_a_forbidden_favourite_gives_the_nearest_allowed_level(home, room):
    await room.state("""
        preferences: [{control: climate.home, order: [15, 22]}]
        limits: [{name: Comfortable, require: [{control: climate.home, at_least: 18, at_most: 25}]}]
    """)
    choice = (await room.choose())[HEAT]
    assert (choice["to"], choice["status"]) == (18, "limited")
    assert "Comfortable" in choice["reason"]
    assert home.state(HEAT, "temperature") == 18


async def test_limits_that_cannot_all_hold_are_named(home, room):
    saved = await room.state("""
        limits:
          - {name: Bright, require: [{control: light.lamp, at_least: 60}]}
          - {name: Dim, require: [{control: light.lamp, at_most: 15}]}
    """)
    clashes = [{"limit": "Dim", "gives_way_to": ["Bright"]}]
    assert saved["clashes"] == clashes
    assert (await room.call("choose_preferred_state"))["clashes"] == clashes
    assert home.device(LAMP).readings["brightness"] == 60
    assert room.repairs()["clash"]["limit"] == "Dim"


async def test_a_child_follows_its_parent_in_one_choice(home, room):
    child = (
        "  - {control: light.lamp, when: [{entity_id: cover.blinds, state: closed}], order: [80]}"
    )
    await room.state(RAIN + child)
    choices = await room.choose()
    assert (choices[BLINDS]["to"], choices[LAMP]["to"]) == ("closed", 80)
    assert home.state(LAMP) == "on"


async def test_either_of_two_tied_levels_is_left_alone(home, room):
    await room.state({"preferences": [{"control": BLINDS, "order": [[50, "open"], "closed"]}]})
    assert (await room.choose())[BLINDS]["status"] == "already"


async def test_an_unknown_preference_keeps_a_lesser_one_waiting_for_a_while(home, room):
    await room.state(RAIN + "  - {control: cover.blinds, order: [open]}")
    await room.set_mode("act")
    await home.advance(300)
    await home.set(WEATHER, available=False)
    await home.advance(3600)
    assert home.state(BLINDS) == "closed"
    assert "Home" in (await room.choose(apply=False))[BLINDS]["reason"]
    await home.advance(2 * 3600)
    assert home.state(BLINDS) == "open"


# The resident slightly prefers the blinds shut, and then badly wants a light that is not allowed.
MIGRAINE = """
preferences:
  - {control: cover.blinds, order: [closed, open], importance: 0.1}
  - control: light.lamp
    when: [{entity_id: cover.blinds, state: closed}]
    order: [100]
    importance: 0.9
limits:
  - {name: Lamp off, require: [{control: light.lamp, one_of: [off]}]}
"""


async def test_an_important_child_outweighs_its_parent_only_in_the_possibilistic_ranking(room):
    await room.state(MIGRAINE)
    assert (await room.choose(apply=False))[BLINDS]["to"] == "closed"
    choice = (await room.choose(ranking="possibilistic"))[BLINDS]
    assert choice["to"] == "open"
    assert "more important" in choice["reason"]


async def test_alternatives_are_allowed_outcomes_best_first(room):
    await room.state(MIGRAINE)
    response = await room.call("choose_preferred_state", apply=False, alternatives=3)
    assert [one["outcome"] for one in response["alternatives"]] == [
        {BLINDS: "open", LAMP: "off", HEAT: 20}
    ]


async def test_importances_pick_among_undominated_outcomes(home, room):
    await room.state("""
        preferences:
          - {control: light.lamp, order: [on], importance: 0.6}
          - {control: cover.blinds, order: [closed], importance: 0.5}
          - {control: climate.home, order: [23], importance: 0.5}
        limits:
          - name: Peak price
            require:
              - any: [{control: light.lamp, one_of: [off]}, {control: cover.blinds, one_of: [open]}]
              - any: [{control: light.lamp, one_of: [off]}, {control: climate.home, at_most: 20}]
    """)
    choices = await room.choose()
    assert [choices[control]["to"] for control in (LAMP, BLINDS, HEAT)] == ["off", "closed", 23]
    assert choices[LAMP]["status"] == "limited"


@pytest.mark.parametrize(
    ("a", "b", "relation"),
    [
        ({BLINDS: "closed"}, {BLINDS: "open"}, "better"),
        ({BLINDS: 50, LAMP: "off"}, {BLINDS: "closed", LAMP: 80}, "worse"),
        ({BLINDS: 50}, {BLINDS: "open"}, "indifferent"),
        ({HEAT: 18}, {HEAT: 22}, "incomparable"),
    ],
)
async def test_outcomes_compare_four_ways(room, a, b, relation):
    await room.state("""
        preferences:
          - {control: cover.blinds, order: [closed, [50, open]]}
          - {control: light.lamp, when: [{entity_id: cover.blinds, state: closed}], order: [80]}
    """)
    response = await room.call("compare_outcomes", a=a, b=b)
    assert response["relation"] == relation
    if relation != "incomparable":
        first, last = (b, a) if relation == "worse" else (a, b)
        assert response["flips"][0].items() >= first.items()
        assert response["flips"][-1].items() >= last.items()
