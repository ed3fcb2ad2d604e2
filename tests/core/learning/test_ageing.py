"""What a room has learned, long after the journal has dropped what taught it."""

import random
from dataclasses import replace

import pytest

from druthers.journal import Memory
from druthers.learning import MEMORY_DAYS, Lessons
from druthers.learning.memory import Memory as Notes
from druthers.learning.replay import Rule
from druthers.room import Answer, Habit, Model, Origin, Preference
from druthers.room.conditions import SUN_HEIGHT, ClockTest, StateTest
from druthers.room.gauges import sun_height
from druthers.room.levels import Scale, Span
from druthers.room.rewriting import Conversion, Rewrite

from .residents import BLINDS, FAN, HEATING, HOUR, LAMP, PLACE, Household, Past, at, levels_of, said

OUTSIDE = "sensor.outside"


def carry_on(past, lessons, days, control, *routine):
    """Have the habits make a routine's moves: an hour, a habit's level, and where the device ends."""
    ids = {habit.order[0][0]: habit.id for habit in lessons.habits}
    for day in days:
        for hour, level, reading in routine:
            past.set(at(day, hour), control, reading, Origin.OURS, ids[level])


def test_a_lamp_that_is_used_at_any_brightness_stays_just_on():
    past = Past({LAMP: "off"})
    for day, brightness in enumerate([10, 90, 30, 70, 50, 100, 20, 80, 41, 40, 60, 61]):
        past.daily([day], LAMP, (18, brightness), (22, "off"))
    learned = past.learn(12)
    assert levels_of(learned, LAMP) == {"on", "off"}
    carry_on(past, learned, range(12, 75), LAMP, (18, "on", 61), (22, "off", "off"))
    assert all(said(one) == said(learned) for one in past.nightly(range(13, 75), learned))


def test_a_lamp_that_is_just_on_can_come_to_have_a_favourite_level():
    past = Past({LAMP: "off"})
    for day, brightness in enumerate([10, 90, 50, 70, *[30] * 20]):
        past.daily([day], LAMP, (18, brightness), (22, "off"))
    nights = past.nightly(range(4, 25))
    assert levels_of(nights[0], LAMP) == {"on", "off"}
    assert levels_of(nights[-1], LAMP) == {30, "off"}


def test_a_blind_that_stops_just_short_keeps_its_habit():
    past = Past({BLINDS: "closed"})
    past.daily(range(7), BLINDS, (8, 60), (20, "closed"))
    learned = past.learn(7)
    carry_on(past, learned, range(7, 70), BLINDS, (8, 60, 58), (20, "closed", "closed"))
    assert all(said(one) == said(learned) for one in past.nightly(range(8, 70), learned))


def test_a_habit_that_is_reworded_late_keeps_its_leeway_and_its_record():
    past = Past({LAMP: "off"})
    for day, brightness in enumerate([30, 25, 30, 35, 30, 26, 34]):
        past.daily([day], LAMP, (18, brightness), (22, "off"))
    learned = past.learn(7)
    habit = next(one for one in learned.habits if one.order[0][0] == 30)
    assert isinstance(habit.order[0][-1], Span)
    for day in range(7, 80):
        past.read(at(day, 18) - 30, "media_player.tv", "playing")
        past.read(at(day, 22) - 30, "media_player.tv", "off")
    carry_on(past, learned, range(7, 80), LAMP, (18, 30, 30), (22, "off", "off"))
    clumsy = replace(habit, when=(*habit.when, StateTest("media_player.tv", ("playing",))))
    others = [one for one in learned.habits if one is not habit]
    past.history.changes = {
        key: replace(one, actor=one.actor._replace(id=clumsy.id))
        if one.actor.id == habit.id
        else one
        for key, one in past.history.changes.items()
    }
    lessons = past.learn(80, earlier=replace(learned, habits=(clumsy, *others)), thorough=True)
    (reworded,) = (one for one in lessons.habits if one.order[0][0] == 30)
    assert reworded.when != clumsy.when
    assert (reworded.order, reworded.record.overrides) == (habit.order, 7)


def test_a_habit_sleeps_through_a_season_that_gives_it_no_occasion():
    """Its last occasions, which are the last to leave the journal, were not its best."""
    past = Past({FAN: "off"})
    past.read(at(0), "person.ann", "home")
    rng = random.Random(1)
    for day in range(24):
        hour = rng.uniform(9, 15)
        past.read(at(day, hour), "binary_sensor.hot", "on")
        past.read(at(day, hour + 5), "binary_sensor.hot", "off")
        if day not in (20, 22):
            past.daily([day], FAN, (hour + 0.1, "high"), (hour + 5.1, "off"))
    nights = past.nightly(range(24, 30 + MEMORY_DAYS))
    assert levels_of(nights[0], FAN) == {"high", "off"}
    assert all(said(lessons) == said(nights[0]) for lessons in nights)


def test_a_long_absence_that_no_sensor_shows_leaves_the_habits_alone():
    past = Past({BLINDS: "closed"})
    past.daily(range(19), BLINDS, (7.5, "open"), (21, "closed"), jitter=8)  # until a Friday
    nights = past.nightly(range(19, 25 + MEMORY_DAYS))
    assert levels_of(nights[0], BLINDS) == {"open", "closed"}
    assert all(said(lessons) == said(nights[0]) for lessons in nights)


def test_a_habit_that_is_undone_at_leisure_stays_suspended():
    home = Household(LAMP, "off", patience=12)
    home.live(20, lambda hour: 60 if 18 <= hour < 22 else "off")
    home.live(40, lambda hour: "off")
    assert home.changes_by_hand(since=20) == 2


@pytest.mark.parametrize("live", [False, True])
def test_a_suspension_outlasts_the_journal(live):
    past = Past({BLINDS: "closed"})
    past.read(at(0), "person.ann", "home")
    past.daily(range(20), BLINDS, (7.5, "open"), (21, "closed"))
    learned = past.learn(20)
    (habit,) = (one for one in learned.habits if one.order[0][0] == "open")
    for day in (20, 21):
        past.set(at(day, 7.5), BLINDS, "open", Origin.OURS, habit.id)
        past.set(at(day, 7.9 if live else 7.6), BLINDS, "closed")
    past.read(at(21, 12), "person.ann", "not_home")
    benched = past.learn(22, earlier=learned, suspended={habit.id: at(21, 7.9)} if live else {})
    nights = past.nightly(range(23, 90), benched)
    assert all("open" not in levels_of(lessons, BLINDS) for lessons in nights)
    past.read(at(90), "person.ann", "home")
    past.daily([90], BLINDS, (7.5, "open"), (21, "closed"))
    assert habit.id in {one.id for one in past.learn(91, earlier=nights[-1]).habits}


def test_an_answer_about_the_cold_does_not_come_to_mean_a_summer_morning():
    past = Past({HEATING: 17})
    for hour in range(0, 180 * 24, 6):
        past.read(at(0, hour), OUTSIDE, round(hour / 24 / 8 + hour % 24 / 3, 1))
    readings, when = past.history.timelines[OUTSIDE], at(10)
    times, values = readings.times, readings.values
    context = {OUTSIDE: 0.0, "time": "any"}
    past.history.extend(
        [Answer(int(when * 1000), when, {HEATING.id: 22}, {HEATING.id: 17}, "better", context)]
    )
    lessons = Lessons()
    for day in range(11, 180, 4):
        kept = slice(max(day - 60, 0) * 4, day * 4)
        readings.times, readings.values = times[kept], values[kept]
        lessons = past.learn(day, earlier=lessons)
    ((test,),) = (habit.when for habit in lessons.habits)
    assert test.passes(0.0)
    assert not test.passes(12.0)


def test_old_ways_follow_a_change_of_unit():
    notes = Notes()
    notes.let_go(at(1), Rule((StateTest(OUTSIDE, below=10),), (20,)))
    memory = Memory(Lessons(memory={HEATING.id: notes.write()}))
    conversions = dict.fromkeys((OUTSIDE, HEATING.id), Conversion(1.8, 32))
    rewritten = memory.rewritten(Rewrite({HEATING.id: "climate.new"}, conversions))
    assert Notes.read(rewritten.lessons.memory["climate.new"], 0).old_ways() == [
        (at(1), Rule((StateTest(OUTSIDE, below=50),), (68,)))
    ]


def test_a_habit_outlives_a_change_of_unit_that_leaves_its_level_between_two_steps():
    heating = replace(HEATING, scale=Scale(45, 86, 1, 0.4, "°F"))
    celsius, fahrenheit = Past({HEATING: 17}), Past({heating: 62.6})
    celsius.daily(range(14), HEATING, (7, 21), (22, 17))
    fahrenheit.daily(range(14), heating, (7, 69.8), (22, 62.6))
    rewrite = Rewrite(conversions={HEATING.id: Conversion(1.8, 32)})
    learned = Memory(celsius.learn(14)).rewritten(rewrite).lessons
    assert levels_of(learned, heating) == {62.6, 69.8}
    carry_on(fahrenheit, learned, range(14, 75), heating, (7, 69.8, 70), (22, 62.6, 63))
    assert all(said(one) == said(learned) for one in fahrenheit.nightly(range(15, 75), learned))


def test_a_dusk_habit_outlives_the_weeks_in_which_dusk_meets_a_stated_bedtime():
    past = Past({BLINDS: "closed"}, PLACE)
    model = Model((Preference(BLINDS.id, (ClockTest(20 * HOUR, 7 * HOUR),), (("closed",),)),))
    dusk = Habit(BLINDS.id, (StateTest(SUN_HEIGHT, below=-3),), (("closed",),))
    lessons = Lessons(habits=(dusk,))
    for day in range(110):
        past.set(at(day, 7), BLINDS, "open", Origin.AUTOMATION)
        evening = range(int(at(day, 17)), int(at(day, 20)), 60)
        time = next((one for one in evening if sun_height(PLACE, one) < -3), at(day, 20))
        past.set(time, BLINDS, "closed", Origin.OURS, dusk.id)
    nights = past.nightly(range(5, 110, 4), lessons, model=model)
    assert all(said(one) == said(lessons) for one in nights)
