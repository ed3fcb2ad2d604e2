"""Every form of limit, and what happens when one begins, ends, or cannot be read."""

import pytest

from .rooms import add_room

HALL, STAIRS, AWNING = "light.hall", "light.stairs", "cover.awning"
MOTION, SMOKE, WIND = "binary_sensor.motion", "binary_sensor.smoke", "sensor.wind"
MOVING = [{"entity_id": MOTION, "state": "on"}]
LIT = {"name": "Lit", "when": MOVING, "require": [{"control": HALL, "at_least": 30}]}
EITHER = {**LIT, "require": [{"any": [{"control": one, "at_least": 30} for one in (HALL, STAIRS)]}]}
STORM = {
    "name": "Storm",
    "when": [{"entity_id": WIND, "above": 35, "within": "00:20:00"}],
    "require": [{"control": AWNING, "one_of": ["closed"]}],
}


@pytest.fixture
async def room(home):
    lamps = {lamp: {"brightness": 50, "state": False} for lamp in (HALL, STAIRS)}
    sensors = {MOTION: {"state": False}, SMOKE: {"state": False}, WIND: {"state": 5}}
    await home.add({**lamps, AWNING: {"position": 100}, **sensors})
    return await add_room(home, [HALL, STAIRS, AWNING])


def brightness(home, lamp):
    return round((home.state(lamp, "brightness") or 0) / 2.55)


@pytest.mark.parametrize("mode", ["watch", "suggest", "act"])
async def test_a_limit_is_kept_in_every_mode_and_gives_back_what_it_took(home, room, mode):
    await room.state(
        {"limits": [{**LIT, "require": [{"control": [HALL, STAIRS], "at_least": 30}]}]}
    )
    await room.set_mode(mode)
    await home.set(MOTION, state=True)
    assert (brightness(home, HALL), brightness(home, STAIRS)) == (30, 30)
    await home.advance(60)
    await home.set(STAIRS, brightness=80)
    await room.reload()
    await home.set(MOTION, state=False)
    assert (brightness(home, HALL), brightness(home, STAIRS)) == (0, 80)


async def test_restore_false_leaves_the_light_on(home, room):
    await room.state({"limits": [{**LIT, "restore": False}]})
    for state in (True, False):
        await home.set(MOTION, state=state)
    assert brightness(home, HALL) == 30


async def test_when_a_limit_ends_a_preference_chooses_afresh(home, room):
    await room.set_mode("act")
    evening = {"control": HALL, "when": [{"after": "12:05"}], "order": [10]}
    await room.state({"limits": [LIT], "preferences": [evening]})
    await home.set(MOTION, state=True)
    await home.advance(600)
    await home.set(MOTION, state=False)
    await home.advance(600)
    assert [data["brightness"] for _, data in home.commands(HALL)] == [76, 26]


@pytest.mark.parametrize("fault", [None, {"available": False}, {"ignore": 1}])
async def test_any_needs_one_device_and_takes_the_other_if_the_first_fails(home, room, fault):
    await room.state({"limits": [EITHER]})
    await home.set(HALL, **fault or {})
    await home.set(MOTION, state=True)
    await home.advance(60)
    assert (brightness(home, HALL), brightness(home, STAIRS)) == ((0, 30) if fault else (30, 0))


async def test_any_does_not_fight_the_person_who_put_one_lamp_out(home, room):
    await room.state({"limits": [EITHER]})
    await home.set(MOTION, state=True)
    await home.advance(30)
    await home.set(HALL, state=False)
    assert (brightness(home, HALL), brightness(home, STAIRS)) == (0, 30)


async def test_swapping_lamps_never_passes_through_darkness(home, room):
    await home.set(HALL, brightness=60)
    await home.set(STAIRS, report_delay=6)
    await home.set(MOTION, state=True)
    await room.call("release_hold")
    await room.state({"limits": [EITHER], "preferences": [{"control": HALL, "order": ["off"]}]})
    await room.choose()
    await home.advance(5)
    assert brightness(home, HALL) == 60
    await home.advance(2)
    assert (brightness(home, HALL), brightness(home, STAIRS)) == (0, 30)


async def test_an_awning_stays_in_until_calm_and_does_not_go_back_by_itself(home, room):
    twin = {**STORM, "name": "Storm lamp", "require": [{"control": HALL, "at_least": 30}]}
    await room.state(
        {"limits": [STORM, twin], "preferences": [{"control": AWNING, "order": ["open"]}]}
    )
    for speed in (50, 10):
        await home.set(WIND, state=speed)
    await home.advance(600)
    await room.reload()
    assert (await room.choose())[AWNING]["status"] == "limited"
    await home.advance(700)
    assert home.state(AWNING) == "closed"
    assert (await room.choose())[AWNING]["status"] == "moved"


@pytest.mark.parametrize(("if_unknown", "state"), [("block", "open"), ("enforce", "closed")])
async def test_an_unknown_input_forces_only_if_asked_to(home, room, if_unknown, state):
    await room.state({"limits": [{**STORM, "if_unknown": if_unknown}]})
    await home.set(WIND, available=False)
    assert home.state(AWNING) == state
    assert room.repairs()["unknown_input"]["limit"] == "Storm"
    await home.set(WIND, available=True)
    assert not room.repairs()


async def test_still_stops_us_but_neither_a_person_nor_a_higher_limit(home, room):
    quiet = {"name": "Quiet", "require": [{"control": AWNING, "still": True}]}
    saved = await room.state(
        {"limits": [STORM, quiet], "preferences": [{"control": AWNING, "order": [50]}]}
    )
    assert saved["clashes"] == [{"limit": "Quiet", "gives_way_to": ["Storm"]}]
    assert "Quiet" in (await room.choose())[AWNING]["reason"]
    await home.set(AWNING, position=70)
    await home.advance(600)
    assert not home.commands(AWNING)
    await home.set(WIND, state=60)
    assert home.state(AWNING) == "closed"
    assert (
        "Quiet"
        in next(one for one in room.limit_events if one.data["type"] == "corrected").data["message"]
    )


async def test_an_alert_only_limit_tells_and_bars_us_but_corrects_nothing(home, room):
    dim = {"name": "Dim", "require": [{"control": HALL, "at_most": 40}], "correct": False}
    await room.state({"limits": [dim], "preferences": [{"control": HALL, "order": [100]}]})
    assert (await room.choose())[HALL]["to"] == 40
    await home.advance(60)
    await home.set(HALL, brightness=90)
    await home.advance(600)
    assert brightness(home, HALL) == 90
    assert room.alerts() == ["breach"]
    assert room.repairs()["breach"]["subjects"] == "Hall"


async def test_the_higher_limit_wins_and_the_lower_returns_after_it(home, room):
    smoke = {
        "name": "Smoke",
        "when": [{"entity_id": SMOKE, "state": "on"}],
        "require": [{"control": HALL, "one_of": [100]}],
    }
    await room.state(
        {"limits": [smoke, {"name": "Dim", "require": [{"control": HALL, "at_most": 15}]}]}
    )
    assert room.repairs().keys() == {"clash_foreseen"}
    await home.set(SMOKE, state=True)
    assert brightness(home, HALL) == 100
    assert "clash" in room.alerts()
    await home.set(SMOKE, state=False)
    assert brightness(home, HALL) == 0


async def test_limits_that_never_apply_together_do_not_clash(room):
    def limit(name, after, before, level):
        return {
            "name": name,
            "when": [{"after": after, "before": before}],
            "require": [{"control": HALL, "one_of": [level]}],
        }

    saved = await room.state(
        {"limits": [limit("Day", "07:00", "22:00", "on"), limit("Night", "22:00", "07:00", "off")]}
    )
    assert saved["clashes"] == []


async def test_our_own_move_cannot_bring_a_limit_into_force_unmet(home, room):
    shut = {**LIT, "when": [{"entity_id": AWNING, "state": "closed"}]}
    await room.state({"limits": [shut], "preferences": [{"control": AWNING, "order": ["closed"]}]})
    await home.set(HALL, report_delay=3)
    await room.choose()
    assert home.state(AWNING) == "open"
    await home.advance(4)
    assert (brightness(home, HALL), home.state(AWNING)) == (30, "closed")


async def test_a_limit_can_be_suspended_for_a_time_through_a_reload(home, room):
    await room.state({"limits": [{**LIT, "when": []}]})
    await room.call("suspend_limit", limit="lit", duration="01:00:00")
    await room.reload()
    await home.advance(3590)
    assert brightness(home, HALL) == 0
    await home.advance(20)
    assert brightness(home, HALL) == 30


async def test_a_failure_to_correct_is_told_and_tried_again_at_longer_intervals(home, room):
    await home.set(HALL, ignore=1)
    await room.state({"limits": [{**LIT, "when": []}]})
    await home.advance(3 * 3600)
    assert room.alerts() == ["corrected", "failed"]
    assert room.repairs()["failed_limit"]["limit"] == "Lit"
    assert 5 < len(home.commands(HALL)) < 12
    await home.set(HALL, ignore=0)
    await home.advance(3700)
    assert brightness(home, HALL) == 30
    assert not room.repairs()


async def pass_by(home, times, gap):
    for _ in range(times):
        await home.advance(gap)
        await home.set(MOTION, state=True)
        assert brightness(home, HALL) == 30
        await home.advance(10)
        await home.set(MOTION, state=False)


@pytest.mark.parametrize("gap", [5, 45, 150])
@pytest.mark.parametrize("preferences", [[], [{"control": HALL, "order": ["off"]}]])
async def test_a_night_light_on_a_busy_hall_still_goes_out(home, room, preferences, gap):
    await room.state({"limits": [LIT], "preferences": preferences})
    await room.set_mode("act")
    await pass_by(home, 20, gap)
    assert brightness(home, HALL) == 0
    await pass_by(home, 15, gap)
    await home.advance(181)
    assert brightness(home, HALL) == 0
    assert not room.repairs()


async def test_going_back_and_moves_for_comfort_do_not_use_up_each_other(home, room):
    bright = {"control": HALL, "when": [{"entity_id": WIND, "above": 35}], "order": [80]}
    await room.state(
        {"limits": [LIT], "preferences": [bright, {"control": HALL, "order": ["off"]}]}
    )
    await room.set_mode("act")
    await pass_by(home, 15, 20)
    sent = len(home.commands(HALL))
    for speed in (50, 5) * 12:
        await home.set(WIND, state=speed)
        await home.advance(20)
    assert len(home.commands(HALL)) == sent + 20
    assert "tired" in room.repairs()
    await pass_by(home, 1, 20)
    assert brightness(home, HALL) == 0


@pytest.mark.parametrize(("ignore", "ends_at"), [(0, 80), (1, 0)])
async def test_going_back_waits_for_a_persons_command_that_has_yet_to_show(
    home, room, ignore, ends_at
):
    await room.state({"limits": [LIT]})
    await home.set(MOTION, state=True)
    await home.advance(60)
    await home.set(HALL, report_delay=5, ignore=ignore)
    await home.ui("light.turn_on", HALL, brightness_pct=80)
    await home.set(HALL, ignore=0)
    await home.set(MOTION, state=False)
    await home.advance(60)
    assert brightness(home, HALL) == ends_at
