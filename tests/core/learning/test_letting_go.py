"""Habits over time: kept, changed, suspended, forgotten and pinned."""

import json
import random
from dataclasses import replace

import pytest

from druthers.learning import MEMORY_DAYS, Lessons
from druthers.room import Gap, HabitRecord, Mode, Model, Origin, Preference
from druthers.room.conditions import ClockTest

from .residents import (
    BLINDS,
    FAN,
    HEATING,
    HOUR,
    LAMP,
    Household,
    Past,
    at,
    choice,
    levels_of,
    said,
)


def shut_from(evening: float):
    return lambda hour: "open" if 7.5 <= hour < evening else "closed"


def routine(days: int = 14) -> Past:
    past = Past({BLINDS: "closed"})
    past.daily(range(days), BLINDS, (7.5, "open"), (21, "closed"), jitter=8)
    return past


def habit_for(lessons, level):
    return next(habit for habit in lessons.habits if habit.order[0][0] == level)


def test_a_right_habit_outlives_its_overrides():
    home = Household(BLINDS, "closed")
    home.live(10, shut_from(21))
    learned = home.apprentice.lessons
    home.live(MEMORY_DAYS + 20, shut_from(21))
    lessons = home.apprentice.lessons
    assert said(lessons) == said(learned)
    assert home.changes_by_hand(since=6) == 0
    record = habit_for(lessons, "closed").record
    assert (record.overrides >= 3, record.kept >= 50, record.undone) == (True, True, 0)
    assert json.loads(json.dumps(lessons.memory)) == lessons.memory


def test_a_habit_outlives_a_journal_that_has_been_emptied_by_age():
    past = routine()
    learned = past.learn(14)
    past.history.changes.clear()
    assert said(past.learn(14 + MEMORY_DAYS, earlier=learned)) == said(learned)


@pytest.mark.parametrize("mode", ["act", "watch"])
def test_a_holiday_proves_nothing_either_way(mode):
    home = Household(BLINDS, "closed", ("person.ann",), mode=Mode(mode))
    home.live(10, shut_from(21), {"person.ann": "home"})
    before = home.apprentice.learn_now(at(10))
    home.live(35, lambda hour: None, {"person.ann": "not_home"})
    after = home.apprentice.lessons
    assert len(before.habits) == 2
    assert after.habits == before.habits


@pytest.mark.parametrize("away", [2, 3, 5, 14])
@pytest.mark.parametrize("leaving", [8, 18, 21])
def test_a_holiday_that_no_sensor_shows_leaves_the_habits_alone(leaving, away):
    past, back = routine(leaving), leaving + away
    past.daily(range(back, back + 5), BLINDS, (7.5, "open"), (21, "closed"), jitter=8)
    nights = past.nightly(range(leaving, back + 6))
    assert levels_of(nights[0], BLINDS) == {"open", "closed"}
    assert all(said(lessons) == said(nights[0]) for lessons in nights)


@pytest.mark.parametrize("days", [11, 28])
def test_quiet_weekends_are_not_taken_for_holidays(days):
    past = Past({FAN: "off"})
    past.daily((day for day in range(days) if day % 7 < 5), FAN, (12, "low"), (18, "off"))
    lessons = past.nightly(range(1, days + 1))[-1]
    for day, level in ((30, "low"), (33, "off")):
        assert choice(past.setup, lessons, at(day, 13), {FAN: "off"}) == {FAN.id: level}


def test_a_habit_that_changes_while_we_watch_is_relearned_within_a_week():
    past = routine(28)
    past.daily(range(28, 35), BLINDS, (7.5, "open"), (23, "closed"), jitter=8)
    lessons = past.nightly(range(27, 36))[-1]
    assert choice(past.setup, lessons, at(35, 22), {BLINDS: "open"}) == {BLINDS.id: "open"}
    assert choice(past.setup, lessons, at(35, 23.5), {BLINDS: "open"}) == {BLINDS.id: "closed"}


@pytest.mark.parametrize("contradicted", [False, True])
def test_an_imported_habit_stays_until_it_is_contradicted(contradicted):
    habits = routine().learn(14).habits
    imported = Lessons(habits=tuple(replace(one, record=HabitRecord()) for one in habits))
    past = Past({BLINDS: "closed", FAN: "off"})
    if contradicted:
        past.daily(range(10), FAN, (12, "low"), (18, "off"))
    nights = past.nightly(range(10), imported)
    if contradicted:
        assert "open" not in levels_of(nights[-1], BLINDS)
    else:
        assert all(said(lessons) == said(imported) for lessons in nights)


@pytest.mark.parametrize("evening", [18.5, 20, 22, 23])
def test_a_changed_habit_is_relearned_within_a_week(evening):
    home = Household(BLINDS, "closed")
    home.live(35, shut_from(21))
    home.live(49, shut_from(evening))
    assert home.changes_by_hand(since=35) > 0
    assert home.changes_by_hand(since=42) == 0
    assert len(home.apprentice.lessons.habits) == 2


def test_a_habit_does_not_lapse_while_another_does_its_work():
    past = Past({BLINDS: "closed"})
    past.read(at(0), "weather.home", "sunny")
    for day in range(26):
        past.set(at(day, 7.5), BLINDS, "open")
        if day in (2, 5, 8) or day >= 20:
            rain = at(day, 10 + day * 3 % 8)
            past.read(rain, "weather.home", "rainy")
            past.set(rain + 60, BLINDS, "closed")
            past.read(at(day, 23), "weather.home", "sunny")
        else:
            past.set(at(day, 21), BLINDS, "closed")
    lessons = past.nightly(range(14, 27))[-1]
    chosen = choice(past.setup, lessons, at(26, 22), {BLINDS: "open"}, {"weather.home": "sunny"})
    assert chosen == {BLINDS.id: "closed"}


def test_a_thorough_lesson_searches_without_new_overrides():
    past = routine()
    emptied = replace(past.learn(14), habits=())
    assert not past.learn(14.1, earlier=emptied).habits
    assert levels_of(past.learn(14.1, earlier=emptied, thorough=True), BLINDS) == {"open", "closed"}


def test_a_changed_level_is_relearned_in_one_lesson():
    past = Past({FAN: "off"})
    past.daily(range(35), FAN, (12, "low"), (18, "off"))
    past.daily(range(35, 42), FAN, (12, "high"), (18, "off"))
    assert choice(past.setup, past.learn(42), at(42, 13), {FAN: "low"}) == {FAN.id: "high"}


def test_a_habit_that_is_given_up_is_undone_only_twice():
    home = Household(BLINDS, "closed")
    home.live(20, shut_from(21))
    home.live(21, lambda hour: "open" if hour >= 7.5 else "closed")
    home.live(40, lambda hour: "open")
    assert home.changes_by_hand(since=20) == 2
    assert "closed" not in levels_of(home.apprentice.lessons, BLINDS)


def test_a_suspended_habit_returns_once_the_resident_bears_it_out():
    home = Household(BLINDS, "closed")
    home.live(20, shut_from(21))
    habit = habit_for(home.apprentice.lessons, "closed")
    home.live(22, shut_from(23.5))
    assert habit.id in home.apprentice.room.state.standing.suspended
    home.live(30, shut_from(21))
    assert home.changes_by_hand(since=24) == 0
    assert habit_for(home.apprentice.lessons, "closed").id == habit.id


def test_a_suspended_habit_is_not_returned():
    past = routine()
    earlier = past.learn(14)
    habit = habit_for(earlier, "closed")
    lessons = past.learn(14.1, earlier=earlier, suspended={habit.id: at(14)})
    assert levels_of(lessons, BLINDS) == {"open"}


def test_a_party_does_not_shake_a_habit():
    rng, past = random.Random(1), Past({FAN: "off"})
    for day in range(21):
        if day in (17, 18):
            past.daily([day], FAN, *((9 + step / 3, rng.choice(FAN.options)) for step in range(40)))
            past.set(at(day, 23), FAN, "off")
        else:
            past.daily([day], FAN, (12, "low"), (18, "off"))
    nights = past.nightly(range(10, 22))
    assert all(said(lessons) == said(nights[0]) != set() for lessons in nights)


def test_a_forgotten_habit_stays_forgotten_in_any_wording():
    past = Past({BLINDS: "closed"})
    for day in range(28):
        for hour, level, state in ((7.5, "open", "off"), (21, "closed", "on")):
            past.read(at(day, hour) - 120, "binary_sensor.night", state)
            past.set(at(day, hour), BLINDS, level)
    earlier = past.learn(14)
    forgotten = (habit_for(earlier, "closed"),)
    for lessons in (
        *past.nightly(range(15, 28), earlier, forgotten=forgotten),
        past.learn(28, forgotten=forgotten),
    ):
        assert levels_of(lessons, BLINDS) == {"open"}
        assert not lessons.hunches


def test_forgetting_one_habit_leaves_another_for_the_same_level():
    past = Past({FAN: "off"})
    past.daily(range(14), FAN, (8, "low"), (10, "off"), (19, "low"), (21, "off"))
    morning = Preference(FAN.id, (ClockTest(8 * HOUR, 10 * HOUR),), (("low",),))
    lessons = past.learn(14, forgotten=(morning,))
    assert choice(past.setup, lessons, at(14, 9), {FAN: "off"}) == {FAN.id: "off"}
    assert choice(past.setup, lessons, at(14, 20), {FAN: "off"}) == {FAN.id: "low"}


@pytest.mark.parametrize("shift", [0, 900])
def test_a_pinned_habit_is_not_learned_twice(shift):
    past = routine(28)
    earlier = past.learn(14)
    habit = habit_for(earlier, "closed")
    when = (replace(habit.when[0], after=habit.when[0].after + shift),)
    model = Model((Preference(habit.control, when, habit.order),))
    assert levels_of(past.learn(28, earlier=earlier, model=model), BLINDS) == {"open"}


@pytest.mark.parametrize("by_span", [False, True])
def test_a_habit_goes_with_the_overrides_that_it_rested_on(by_span):
    past = routine(6)
    earlier = past.learn(6)
    for day in range(6, 20):
        for hour, level in ((7.4, "open"), (20.9, "closed")):
            past.set(at(day, hour), BLINDS, level, Origin.OURS, habit_for(earlier, level).id)
    earlier = past.learn(20, earlier=earlier)
    if by_span:
        past.history.extend([Gap(at(0), at(6))])
    else:
        for evidence in habit_for(earlier, "closed").record.evidence:
            del past.history.changes[evidence]
    for lessons in past.nightly([20, 21], earlier):
        assert levels_of(lessons, BLINDS) == (set() if by_span else {"open"})


def test_forgetting_one_override_of_many_only_changes_the_record():
    past = routine()
    earlier = past.learn(14)
    habit = habit_for(earlier, "closed")
    del past.history.changes[habit.record.evidence[3]]
    now = habit_for(past.learn(14, earlier=earlier), "closed")
    assert (now.id, now.record.overrides) == (habit.id, habit.record.overrides - 1)


def test_a_habit_goes_with_its_control():
    past = routine()
    earlier = past.learn(14)
    past.controls = (FAN,)
    assert not past.learn(15, earlier=earlier).habits


def test_a_replay_keeps_no_more_history_than_a_journal_does():
    home = Household(LAMP, "off", context=("sensor.steady",))
    home.live(64, lambda hour: 60 if 18 <= hour < 22 else "off", {"sensor.steady": "1"})
    history = home.apprentice.history
    assert sum(change.time < at(3) for change in history.changes.values()) == 1
    assert history.timelines["sensor.steady"].values == [1]
    assert home.changes_by_hand(20) == 0


def test_heating_that_comes_on_too_early_is_not_excused_by_the_wish_that_follows():
    home = Household(HEATING, 17)
    home.live(14, lambda hour: 21 if 6.5 <= hour < 22 else 17)
    home.live(35, lambda hour: 21 if 7.1 <= hour < 22 else 17)
    assert home.changes_by_hand(since=25) == 0


@pytest.mark.parametrize(
    ("control", "rest", "level", "patience"),
    [(LAMP, "off", 60, 14), (BLINDS, "open", "closed", 50)],
)
def test_someone_who_is_slow_to_get_up_still_ends_a_habit(control, rest, level, patience):
    home = Household(control, rest, patience=patience)
    home.live(10, lambda hour: level if 18 <= hour < 23 else rest)
    home.live(24, lambda _: rest)
    assert levels_of(home.apprentice.lessons, control) == {rest}
    assert home.changes_by_hand(10) <= 3


def test_an_evening_that_becomes_much_shorter_is_learned():
    home = Household(LAMP, "off", patience=2)
    home.live(14, lambda hour: 60 if 18 <= hour < 23 else "off")
    home.live(40, lambda hour: 60 if 18 <= hour < 19.2 else "off")
    assert home.changes_by_hand(33) == 0
