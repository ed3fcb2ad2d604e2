"""Overrides and answers, through the tolerant learner and back into a real room."""

import random
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from druthers.learning.comparisons import sat_preferences, taught_habits
from druthers.learning.comparisons.answers import MOST_TAUGHT
from druthers.learning.history import History
from druthers.learning.lessons import MEMORY_DAYS, Brief, Lessons
from druthers.room import (
    Actor,
    Answer,
    Change,
    Control,
    Gap,
    Habit,
    HabitRecord,
    Mode,
    Model,
    Origin,
    Preference,
    Room,
    Sample,
    Setup,
    plain_control,
)
from druthers.room.conditions import DAY, StateTest
from druthers.room.document import Node, read_preference, write_preference
from druthers.room.gauges import sun_height
from druthers.room.levels import Scale

START = datetime(2027, 3, 1, tzinfo=UTC).timestamp()
HOUR, PLACE = 3600, (51.5, 0.0)
NOON, MIDNIGHT = START + 12 * HOUR, START + 24 * HOUR
BLINDS, LAMP, WEATHER, TV = "cover.blinds", "light.lamp", "weather.home", "media_player.tv"
CONTROLS = (
    plain_control(BLINDS, ("closed", "open")),
    Control(LAMP, ("off", "on"), Scale(1, 100, 1, 2, "%"), ordered=True),
)
SETUP = Setup(CONTROLS, (WEATHER, TV))
SKIES = ("sunny", "rainy", "snowy")
DAY_SOURCES = {
    "sun.sun": ("below_horizon", "above_horizon"),
    "input_select.phase": ("night", "day"),
    "height": None,
    "clock": None,
}
IRRELEVANT = [f"{kind}.other_{n}" for kind in ("sensor", "binary_sensor") for n in range(4)]


def chosen(setup, when, readings, levels, preferences):
    """Return where a real room puts its controls."""
    room = Room(setup, when)
    room.set_model(when, Model(tuple(preferences)))
    room.set_mode(when, Mode.ACT)
    for source, value in readings.items():
        room.observe_context(when, source, value)
    for control, level in levels.items():
        room.observe_level(when, control, level, Origin.DEVICE)
    room.step(when)
    return {control: room.plan.choices[control].after for control in levels}


def wanted(sky, day):
    return "open" if sky == "snowy" or (sky == "sunny" and day) else "closed"


def blinds_weeks(day_source, seed, days=28):
    """Log the paper's resident, who is a little slow and now and then perverse."""
    rng, words = random.Random(seed), DAY_SOURCES[day_source]
    context = (WEATHER, *IRRELEVANT, *([day_source] if words else []))
    setup = Setup(CONTROLS[:1], context, place=None if day_source == "clock" else PLACE)
    room, sky, level, stubborn_until = Room(setup, START), "sunny", "closed", 0
    room.observe_level(START, BLINDS, level, Origin.DEVICE)
    for when in range(int(START), int(START) + days * DAY, 600):
        day = sun_height(PLACE, when) > -0.8
        if day_source in ("clock", "input_select.phase"):
            day = 7 * HOUR <= when % DAY < 19 * HOUR
        if rng.random() < 1 / 50:
            sky = rng.choice(("sunny", *SKIES))
        readings = {WEATHER: sky} | ({day_source: words[day]} if words else {})
        for source in IRRELEVANT:
            if when == START or rng.random() < 0.05:
                number = source.startswith("sensor")
                readings[source] = rng.uniform(0, 50) if number else rng.choice(("on", "off"))
        for source, value in readings.items():
            room.observe_context(when, source, value)
        whim = rng.random() < 0.002
        if whim or (level != wanted(sky, day) and when > stubborn_until and rng.random() < 0.7):
            level = "open" if level == "closed" else "closed"
            stubborn_until = when + whim * rng.uniform(0, 2 * HOUR)
            room.observe_level(when + 60, BLINDS, level, Origin.PERSON)
            room.step(when + 300)
    history = History()
    history.extend(room.state.scribe.take(everything=True))
    return Brief(START + days * DAY, setup), history


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("day_source", DAY_SOURCES)
def test_the_papers_blinds_come_back_from_overrides(day_source, seed):
    brief, history = blinds_weeks(day_source, seed)
    found = sat_preferences(brief, history)
    imported = [read_preference(Node(write_preference(one), "model")) for one in found]
    words = DAY_SOURCES[day_source]
    for sky in SKIES:
        for day, when in enumerate((MIDNIGHT, NOON)):
            readings = {WEATHER: sky} | ({day_source: words[day]} if words else {})
            for level in ("open", "closed"):
                choice = chosen(brief.setup, when, readings, {BLINDS: level}, imported)
                assert choice == {BLINDS: wanted(sky, day)}, (sky, day)
    read = {getattr(test, "source", None) for one in found for test in one.when}
    assert read.isdisjoint(IRRELEVANT)


def test_gaps_and_old_overrides_teach_nothing():
    brief, history = blinds_weeks("sun.sun", 0, days=7)
    assert sat_preferences(brief, history)
    assert not sat_preferences(replace(brief, now=brief.now + MEMORY_DAYS * DAY), history)
    history.extend([Gap(START, brief.now)])
    assert not sat_preferences(brief, history)


def test_a_pause_stops_the_work():
    def stop():
        raise InterruptedError

    brief, history = blinds_weeks("sun.sun", 0, days=3)
    with pytest.raises(InterruptedError):
        sat_preferences(replace(brief, pause=stop), history)


def journal(*records):
    history = History()
    history.extend(records)
    return history


def by_hand(when, control, before, after, burst=None):
    own = int(when * 1000)
    return Change(own, when, control, before, after, Actor(Origin.PERSON), burst or own)


def answer(when, a, b, context, relation="better", control=BLINDS):
    return Answer(int(when * 1000), when, {control: a}, {control: b}, relation, context)


def taught(history, habits=(), **brief):
    return taught_habits(
        Brief(**{"now": START + 20 * DAY, "setup": SETUP} | brief), history, habits
    )


def blinds_go(habits, sky, level, when=NOON, **readings):
    return chosen(SETUP, when, {WEATHER: sky, **readings}, {BLINDS: level}, habits)[BLINDS]


RAIN = (StateTest(WEATHER, ("rainy",)),)
SHUT_IN_RAIN = answer(NOON, "closed", "open", {WEATHER: "rainy"})
ALWAYS_OPEN = Habit(BLINDS, (), (("open",),))


def test_a_lamp_gets_the_blinds_as_its_parent_and_its_levels_are_clustered():
    rng, records, lamp = random.Random(0), [], "off"
    records.append(Change(1, START, LAMP, None, lamp, Actor(Origin.DEVICE), 1))
    for day in range(20):
        shut = START + day * DAY + rng.uniform(0, 12) * HOUR
        opened = shut + rng.uniform(4, 11) * HOUR
        lamp = rng.choice((80, 80, 78, 83))
        records += [by_hand(shut, BLINDS, "open", "closed"), by_hand(shut + 60, LAMP, "off", lamp)]
        records += [
            by_hand(opened, BLINDS, "closed", "open"),
            by_hand(opened + 60, LAMP, lamp, "off"),
        ]
    found = sat_preferences(Brief(START + 20 * DAY, SETUP), journal(*records))
    lamps = {one.when: one.order[0] for one in found if one.control == LAMP}
    assert lamps == {
        (StateTest(BLINDS, ("closed",)),): (80,),
        (StateTest(BLINDS, ("open",)),): ("off",),
    }


def test_with_nothing_to_teach_the_habits_stay_as_they_are():
    assert taught(journal(by_hand(NOON, BLINDS, "open", "closed")), [ALWAYS_OPEN]) == (ALWAYS_OPEN,)


def test_one_answer_acts_in_its_own_context_and_no_further():
    habits = taught(journal(SHUT_IN_RAIN))
    assert blinds_go(habits, "rainy", "open") == "closed"
    assert blinds_go(habits, "sunny", "open") == "open"
    assert blinds_go(habits, "rainy", "open", MIDNIGHT) == "open"


def test_an_answer_that_agrees_with_a_habit_leaves_its_record():
    learned = Habit(BLINDS, RAIN, (("closed",),), record=HabitRecord(overrides=9, days=7))
    agreeing = answer(NOON, "closed", "open", {WEATHER: "rainy", "time": "any"})
    assert taught(journal(agreeing), [ALWAYS_OPEN, learned]) == (learned, ALWAYS_OPEN)


def test_a_slow_hub_drops_no_answer(monkeypatch):
    clock = [0]
    monkeypatch.setattr("druthers.nets.budget.monotonic", lambda: clock[0])

    def crawl():
        clock[0] += 1

    answers = [answer(NOON + n, "closed", "open", {TV: f"film {n}"}) for n in range(40)]
    assert len(taught(journal(*answers), pause=crawl)) == len(answers)


def test_past_the_limit_the_latest_answers_are_the_habits():
    answers = [
        answer(NOON + n, "closed", "open", {TV: f"film {n}"}) for n in range(MOST_TAUGHT + 5)
    ]
    evidence = sorted(habit.record.evidence for habit in taught(journal(*answers)))
    assert evidence == [(one.id,) for one in answers[5:]]


@pytest.mark.parametrize(("time", "at_noon"), [("any", "closed"), ("01:00", "open")])
def test_an_answer_can_name_its_time(time, at_noon):
    habits = taught(
        journal(answer(NOON, "open", "closed", {WEATHER: "rainy", "time": time}, "worse"))
    )
    assert blinds_go(habits, "rainy", "open", MIDNIGHT) == "closed"
    assert blinds_go(habits, "rainy", "open") == at_noon


def test_an_answer_outranks_an_older_habit_and_indifference_is_a_tie():
    assert blinds_go(taught(journal(SHUT_IN_RAIN), [ALWAYS_OPEN]), "rainy", "open") == "closed"
    habits = taught(journal(replace(SHUT_IN_RAIN, relation="indifferent")), [ALWAYS_OPEN])
    assert [blinds_go(habits, "rainy", level) for level in ("open", "closed")] == ["open", "closed"]
    assert blinds_go(habits, "sunny", "closed") == "open"


def test_a_tie_does_not_pull_a_control_off_a_third_level():
    tie = answer(NOON, "off", 30, {"time": "any"}, "indifferent", LAMP)
    habits = taught(journal(by_hand(START, LAMP, "off", 100), tie))
    assert chosen(SETUP, NOON, {}, {LAMP: 100}, habits) == {LAMP: 100}


def test_answers_chain_and_the_later_one_wins():
    context = {TV: "on", "time": "any"}
    chain = [
        answer(NOON, 100, "off", context, control=LAMP),
        answer(NOON + 9, 30, 100, context, control=LAMP),
    ]
    assert [habit.order for habit in taught(journal(*chain))] == [((30,),)]
    for relation, orders in (("worse", [(("open",),)]), ("incomparable", [])):
        again = replace(SHUT_IN_RAIN, id=1, time=NOON + DAY, relation=relation)
        assert [habit.order for habit in taught(journal(SHUT_IN_RAIN, again))] == orders


def test_of_many_facts_those_that_part_the_answers_are_kept():
    same = {f"binary_sensor.a{n}": "on" for n in range(8)}
    first = answer(NOON, "closed", "open", {**same, "switch.z": "on"})
    second = answer(NOON + DAY, "open", "closed", {**same, "switch.z": "off"})
    habits = taught(journal(first, second))
    assert all(len(habit.when) <= 4 for habit in habits)
    assert blinds_go(habits, "sunny", "open", **first.context) == "closed"
    assert blinds_go(habits, "sunny", "closed", **second.context) == "open"


def test_later_overrides_win_even_once_the_journal_has_dropped_them():
    rain = Sample(START, WEATHER, "rainy")
    undone = [by_hand(NOON + day * DAY, BLINDS, "closed", "open") for day in (1, 2)]
    assert taught(journal(rain, SHUT_IN_RAIN, undone[0]))
    assert not taught(journal(rain, SHUT_IN_RAIN, *undone))
    assert taught(journal(rain, SHUT_IN_RAIN, *undone, Gap(NOON + 1, NOON + 3 * DAY)))
    later = START + 100 * DAY
    assert not taught(journal(SHUT_IN_RAIN), now=later, earlier=Lessons(later - DAY))


def test_a_habit_from_later_overrides_outranks_the_answer():
    opened = [by_hand(NOON + day * DAY, BLINDS, 50, "open") for day in (1, 2)]
    newer = replace(ALWAYS_OPEN, record=HabitRecord(evidence=tuple(one.id for one in opened)))
    habits = taught(journal(Sample(START, WEATHER, "rainy"), SHUT_IN_RAIN, *opened), [newer])
    assert habits[0] == newer


def test_answers_do_not_expire_but_can_be_forgotten():
    history, later = journal(Sample(START, WEATHER, "rainy"), SHUT_IN_RAIN), START + 400 * DAY
    habits = taught(history)
    assert taught(history, habits, now=later, earlier=Lessons(later - DAY, habits)) == habits
    assert not taught(history, forgotten=habits)
    assert not taught(journal(), habits, earlier=Lessons(NOON, habits))
    reworded = Preference(
        BLINDS, (StateTest(WEATHER, ("sunny",), negated=True), habits[0].when[1]), (("closed",),)
    )
    assert not taught(history, forgotten=(reworded,))
    assert taught(history, forgotten=(Preference(BLINDS, RAIN, (("open",),)),)) == habits


def film_nights(days, skipped=()):
    records = [Sample(START, TV, "off")]
    for day in range(days):
        for state, hour, blinds, lamp in (
            ("on", 19, ("open", "closed"), ("off", 30)),
            ("off", 22, ("closed", "open"), (30, "off")),
        ):
            when = START + day * DAY + hour * HOUR
            records.append(Sample(when, TV, state))
            if day not in skipped:
                first = by_hand(when + 20, BLINDS, *blinds)
                records += [first, by_hand(when + 25, LAMP, *lamp, first.burst)]
    return journal(*records)


def test_a_scene_on_several_days_becomes_habits():
    habits = taught(film_nights(8))
    levels = chosen(SETUP, NOON, {TV: "on"}, {BLINDS: "open", LAMP: "off"}, habits)
    assert levels == {BLINDS: "closed", LAMP: 30}
    assert all(habit.record.days == 8 for habit in habits)


def test_a_rare_or_unreliable_scene_moves_nothing():
    assert not taught(film_nights(3))
    habits = taught(film_nights(16, skipped=range(1, 16, 2)))
    levels = {BLINDS: "open", LAMP: "off"}
    assert chosen(SETUP, NOON, {TV: "on"}, levels, habits) == levels
