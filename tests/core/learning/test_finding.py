"""What is learned, how soon, and what is not."""

import gc
import math
import random
from dataclasses import replace

import pytest

from druthers.learning import MEMORY_DAYS, Brief, History, learn
from druthers.room import Gap, Limit, Model, Origin, Setup
from druthers.room.conditions import SUN_HEIGHT, ClockTest, StateTest
from druthers.room.gauges import sun_height
from druthers.room.levels import Span
from druthers.room.model import Requirement

from .residents import (
    BLINDS,
    FAN,
    HEATING,
    HOUR,
    LAMP,
    MINUTE,
    PLACE,
    START,
    Past,
    at,
    choice,
    levels_of,
    said,
)

BLIND_DAY = ((7.5, "open"), (21, "closed"))


def blinds_for(days: int, **options) -> Past:
    past = Past({BLINDS: "closed"})
    past.daily(range(days), BLINDS, *BLIND_DAY, **options)
    return past


def evenings(days: int, seed: int = 0):
    """Yield a start and an end on each day, at times that no clock could foretell."""
    rng = random.Random(seed)
    for day in range(days):
        start = at(day, rng.uniform(9, 19))
        yield start, start + rng.uniform(1.5, 4) * HOUR


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("control", "rest", "level", "jitter"),
    [
        (BLINDS, "open", "closed", 10),
        (LAMP, "off", 60, 2),
        (LAMP, "off", 60, 10),
        (HEATING, 18, 21.5, 10),
    ],
)
def test_a_clean_daily_habit_is_found_within_five_days(control, rest, level, jitter, seed):
    past = Past({control: rest})
    past.add_noise(random.Random(seed), 5, 6)
    past.daily(range(5), control, (18, level), (23, rest), jitter=jitter, seed=seed)
    lessons = past.learn(5)
    assert choice(past.setup, lessons, at(5, 18.5), {control: rest}) == {control.id: level}
    assert choice(past.setup, lessons, at(5, 23.5), {control: level}) == {control.id: rest}


@pytest.mark.parametrize("minute", range(0, 60, 4))
def test_a_daily_habit_is_found_at_any_minute_of_the_hour(minute):
    past = Past({LAMP: "off"})
    past.daily(range(6), LAMP, (18 + minute / 60, 60), (23 + minute / 60, "off"), jitter=1)
    assert levels_of(past.learn(6), LAMP) == {60, "off"}


def test_two_days_give_a_hunch_and_no_habit():
    lessons = blinds_for(2).learn(2)
    assert not lessons.habits
    assert {(one.habit.order[0][0], one.days, one.out_of) for one in lessons.hunches} == {
        ("open", 2, 2),
        ("closed", 2, 2),
    }


def test_a_hunch_ends_when_it_becomes_a_habit():
    lessons = blinds_for(6).nightly(range(1, 7))[-1]
    assert len(lessons.habits) == 2
    assert not lessons.hunches


def test_noise_gives_no_habit():
    fooled = 0
    for seed in range(40):
        rng, days = random.Random(seed), (7, 14, 28)[seed % 3]
        past = Past({FAN: "off"})
        past.add_noise(rng, days, 30)
        past.controls = (FAN,)
        for time in sorted(at(rng.randrange(days), rng.uniform(7, 23)) for _ in range(4 * days)):
            past.set(time, FAN, rng.choice([one for one in FAN.options if one != past.levels[FAN]]))
        fooled += bool(past.learn(days).habits)
    assert fooled <= 2


def test_a_habit_has_only_the_tests_it_needs_and_its_evidence():
    past = Past({LAMP: "off"})
    past.add_noise(random.Random(1), 14, 12)
    past.read(START, "media_player.tv", "off")
    for start, end in evenings(14):
        for time, state, level in ((start, "playing", 20), (end, "off", "off")):
            past.read(time, "media_player.tv", state)
            past.set(time + 40, LAMP, level)
    habits = {habit.order: habit for habit in past.learn(14).habits}
    assert habits.keys() == {((20,),), (("off",),)}
    dim = habits[(20,),]
    assert dim.when == (StateTest("media_player.tv", ("playing",)),)
    assert (dim.record.overrides, dim.record.days, dim.record.kept) == (14, 14, 0)
    assert {past.history.changes[one].after for one in dim.record.evidence} == {20}


def test_a_control_has_at_most_eight_habits():
    past = Past({FAN: "off"})
    routine = [(5 + 1.5 * step, FAN.options[(step + 1) % 3]) for step in range(12)]
    past.daily(range(14), FAN, *routine)
    habits = past.learn(14).habits
    assert 6 <= len(habits) <= 8
    assert all(len(habit.when) <= 4 for habit in habits)


def test_habits_do_not_churn():
    past = blinds_for(40, jitter=8)
    past.add_noise(random.Random(2), 40, 9)
    nights = past.nightly(range(1, 41))
    assert all(len(lessons.habits) == 2 for lessons in nights[6:])
    assert len({habit.id for lessons in nights[6:] for habit in lessons.habits}) <= 3


def test_learning_twice_in_a_row_changes_nothing():
    past = blinds_for(12, jitter=8)
    first = past.nightly(range(1, 12))[-1]
    assert learn(Brief(first.time, past.setup, earlier=first), past.history) == first


def test_a_threshold_is_round_and_has_hysteresis():
    rng, past = random.Random(3), Past({BLINDS: "open"})
    for day in range(21):
        peak, noon = rng.uniform(20_000, 70_000), rng.uniform(11, 15)
        for step in range(288):
            lux = round(peak * math.exp(-(((step / 12 - noon) / 3) ** 2)), 1)
            past.read(at(day, step / 12), "sensor.lux", lux)
            past.set(at(day, step / 12) + 3 * MINUTE, BLINDS, 40 if lux > 31_234 else "open")
    (test,) = next(one.when for one in past.learn(21).habits if one.order == ((40,),))
    assert 28_000 <= test.above <= 33_000
    assert test.above % 500 == 0
    assert 0 < test.hysteresis < 5000


def test_the_sun_is_followed_as_the_seasons_move():
    past = Past({BLINDS: "closed"}, PLACE)
    for time in range(int(START), int(at(42)), 5 * MINUTE):
        past.set(time, BLINDS, "open" if sun_height(PLACE, time) > -4 else "closed")
    habits = past.learn(42).habits
    assert [test.source for habit in habits for test in habit.when] == [SUN_HEIGHT] * 2


def test_the_clock_is_local_across_a_change_of_time():
    past = Past({BLINDS: "closed"}, time_zone="Europe/Paris")
    past.daily(range(27), BLINDS, (6, "open"), (20, "closed"))
    past.daily(range(27, 40), BLINDS, (5, "open"), (19, "closed"))
    shut = next(habit for habit in past.learn(40).habits if habit.order == (("closed",),))
    assert 20.6 * HOUR <= shut.when[0].after <= 21 * HOUR
    assert shut.record.days == 40


def test_time_since_motion_puts_a_lamp_out():
    rng, past = random.Random(4), Past({LAMP: "off"})
    past.read(START, "binary_sensor.motion", "off")
    for start, end in evenings(14):
        time = start
        past.set(time + 10, LAMP, "on")
        while time < end:
            past.read(time, "binary_sensor.motion", "on")
            past.read(last := time + 30, "binary_sensor.motion", "off")
            time += rng.uniform(1, 8) * MINUTE
        past.set(last + 12 * MINUTE, LAMP, "off")
    habits = {habit.order[0][0]: habit for habit in past.learn(14).habits}
    assert habits["off"].record.overrides == 14
    assert {test.source for habit in habits.values() for test in habit.when} == {
        "binary_sensor.motion"
    }


def test_rough_numbers_become_one_level_that_is_left_alone():
    rng, past = random.Random(5), Past({LAMP: "off"})
    for day in range(14):
        past.daily([day], LAMP, (18, rng.randint(76, 84)), (21, rng.randint(27, 33)), (23, "off"))
    lessons = past.learn(14)
    dim, bright = sorted(levels_of(lessons, LAMP) - {"off"})
    assert (27 <= dim <= 33, 76 <= bright <= 84) == (True, True)
    assert choice(past.setup, lessons, at(14, 19), {LAMP: 76}) == {LAMP.id: 76}
    assert choice(past.setup, lessons, at(14, 19), {LAMP: 30}) == {LAMP.id: bright}


@pytest.mark.parametrize("days", [6, 21])
def test_a_lamp_used_at_any_brightness_is_just_on(days):
    rng, past = random.Random(6), Past({LAMP: "off"})
    for day in range(days):
        past.daily([day], LAMP, (18, rng.randint(5, 100)), (23, "off"))
    assert levels_of(past.learn(days), LAMP) == {"on", "off"}


def test_a_level_that_cannot_be_set_is_not_proposed():
    past = Past({FAN: "off"})
    past.daily(range(10), FAN, (12, "turbo"), (15, "off"))
    assert levels_of(past.learn(10), FAN) == {"off"}


def test_either_of_two_levels_is_left_alone():
    rng, past = random.Random(7), Past({FAN: "off"})
    for day in range(21):
        past.daily([day], FAN, (12, rng.choice(["low", "low", "high"])), (18, "off"))
    lessons = past.learn(21)
    for level in ("low", "high"):
        assert choice(past.setup, lessons, at(21, 14), {FAN: level}) == {FAN.id: level}
    assert choice(past.setup, lessons, at(21, 14), {FAN: "off"}) == {FAN.id: "low"}


def test_levels_that_the_resident_switches_between_are_not_alike():
    past = Past({FAN: "off"})
    past.daily(range(21), FAN, (12, "low"), (15, "high"), (18, "off"))
    assert [len(habit.order[0]) for habit in past.learn(21).habits] == [1, 1, 1]


@pytest.mark.parametrize("seconds", [0, 20, 120])
@pytest.mark.parametrize("lamp_first", [True, False])
def test_a_lamp_that_follows_the_blinds_moves_with_them(seconds, lamp_first):
    levels = [(BLINDS, "open"), (LAMP, "off")]
    past = Past(dict(levels[::-1] if lamp_first else levels))
    past.read(START, "weather.home", "sunny")
    for day, (start, end) in enumerate(evenings(21)):
        for time, weather, blinds, lamp in (
            (start, "rainy", "closed", 80),
            (end, "sunny", "open", "off"),
        ):
            if day % 3:  # on the other days, only a whim shuts the blinds
                past.read(time, "weather.home", weather)
            past.set(time + 60, BLINDS, blinds)
            past.set(time + 60 + seconds, LAMP, lamp)
    lessons = past.learn(21)
    reads = {(habit.control, test.source) for habit in lessons.habits for test in habit.when}
    assert reads == {(BLINDS.id, "weather.home"), (LAMP.id, BLINDS.id)}
    chosen = choice(past.setup, lessons, at(21, 12), dict(levels), {"weather.home": "rainy"})
    assert chosen == {BLINDS.id: "closed", LAMP.id: 80}


def test_a_sensor_that_echoes_the_control_teaches_nothing():
    past = Past({LAMP: "off"})
    for start, end in evenings(28):
        for time, level, watts in ((start, "on", 40.0), (end, "off", 0.0)):
            past.set(time, LAMP, level)
            past.read(time - 0.1, "light.lamp[brightness]", watts)
            past.read(time + 2, "sensor.power", watts)
            past.read(time + 2, "binary_sensor.glow", level)
    assert not past.learn(28).habits


@pytest.mark.parametrize("origin", [one for one in Origin if one is not Origin.PERSON])
def test_only_a_person_teaches(origin):
    assert not blinds_for(14, origin=origin, by="something").learn(14).habits


@pytest.mark.parametrize("gap", [Gap(at(1), at(13)), Gap(at(1), math.inf)])
def test_a_gap_teaches_nothing(gap):
    past = blinds_for(14)
    past.history.extend([gap])
    assert not past.learn(14).habits


def test_only_the_remembered_past_teaches():
    past = blinds_for(14)
    assert not past.learn(14 + MEMORY_DAYS).habits
    assert not past.learn(1).habits
    assert not past.learn(-1).habits


def test_days_without_any_reading_do_not_count_against_a_habit():
    past = Past({BLINDS: "closed"})
    past.daily([*range(6), 19], BLINDS, *BLIND_DAY)
    for source in ("sensor.a", "sensor.b", "sensor.c"):
        for day, value in ((0, 1.0), (6, None), (19, 1.0)):
            past.read(at(day), source, value)
    assert levels_of(past.learn(20), BLINDS) == {"open", "closed"}


def test_a_limit_does_not_count_against_a_habit():
    past = Past({BLINDS: "open"})
    for day in range(21):
        past.read(at(day, 12), "binary_sensor.door", "on" if day % 2 else "off")
        past.daily([] if day % 2 else [day], BLINDS, (21, "closed"), (23, "open"))
    door = (StateTest("binary_sensor.door", ("on",)),)
    limit = Limit("Door", door, ((Requirement((BLINDS.id,), (Span(at_least=90),)),),))
    habits = past.learn(21, model=Model(limits=(limit,))).habits
    (test,) = next(habit.when for habit in habits if habit.order == (("closed",),))
    assert isinstance(test, ClockTest)


def test_the_order_of_records_does_not_matter():
    past = blinds_for(10, jitter=5)
    past.add_noise(random.Random(8), 10, 3)
    expected = said(past.learn(10))
    past.history.changes = dict(reversed(past.history.changes.items()))
    for timeline in past.history.timelines.values():
        timeline.times.reverse()
        timeline.values.reverse()
    assert said(past.learn(10)) == expected != set()


@pytest.mark.parametrize("minutes", [0, 0.5, 7])
def test_next_to_no_history_gives_nothing(minutes):
    setup = Setup((LAMP, BLINDS), ("sensor.lux", "sensor.silent"), place=PLACE)
    assert not learn(Brief(START, setup), History()).habits
    past = Past({LAMP: "off", BLINDS: "open"})
    past.read(START, "sensor.lux", None)
    for second, level in enumerate((50, "off", 50, None, "off", 50, "off")):
        past.set(START + second, LAMP, level)
    brief = Brief(START + minutes * MINUTE, setup)
    assert not learn(brief, past.history).habits
    assert not learn(replace(brief, setup=Setup(())), past.history).habits


def test_the_sun_is_no_cue_in_the_dark():
    past = Past({LAMP: "off"}, PLACE)
    for day in range(14):
        past.set(at(day, 12), LAMP, "on")
        evening = range(int(at(day, 18)), int(at(day, 24)), MINUTE)
        past.set(next(time for time in evening if sun_height(PLACE, time) < -30), LAMP, "off")
    tests = [test for habit in past.learn(14).habits for test in habit.when]
    assert tests
    assert all(isinstance(test, ClockTest) or test.below >= -12 for test in tests)


def test_a_lesson_is_freed_without_the_collector():
    past = blinds_for(10, jitter=5)
    past.add_noise(random.Random(8), 10, 3)
    gc.collect()
    gc.disable()
    try:
        assert past.nightly([8, 9])[-1].habits
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_a_lesson_can_be_stopped():
    def stop():
        raise InterruptedError

    with pytest.raises(InterruptedError):
        blinds_for(10).learn(10, pause=stop)
