"""Which question comes next, and what its answer does."""

import random
import time
from dataclasses import replace

import pytest

from benchmarks.learning import questions as simulation
from druthers.learning.comparisons import taught_habits
from druthers.learning.history import History
from druthers.learning.lessons import Brief
from druthers.learning.questions import next_question
from druthers.room import Answer, Control, Model, Preference, Sample, Setup, plain_control
from druthers.room.conditions import DAY, StateTest
from druthers.room.levels import Scale

from .test_comparisons import (
    BLINDS,
    LAMP,
    MIDNIGHT,
    NOON,
    PLACE,
    SKIES,
    START,
    WEATHER,
    blinds_weeks,
    by_hand,
    chosen,
    journal,
    wanted,
)

SETUP = Setup((plain_control(BLINDS, ("closed", "open")),), (WEATHER,), place=PLACE)
BRIEF = Brief(START + 6 * DAY, SETUP)


def skies():
    return journal(*(Sample(START + n * 30_000, WEATHER, SKIES[n % 3]) for n in range(18)))


def interview(brief, history, reply):
    """Answer every question, and return them all."""
    asked = []
    while question := next_question(brief, history):
        assert question not in asked
        asked.append(question)
        when = brief.now - 1000 + len(asked)
        answer = Answer(
            int(when * 1000), when, question.a, question.b, reply(question), question.context
        )
        history.extend([answer])
    return asked


def the_papers_resident(question):
    context = question.context
    sun, clock = context.get("sun.sun"), context["time"]
    days = (
        [sun == "above_horizon"] if sun else [True, False] if clock == "any" else [clock == "13:00"]
    )
    levels = {wanted(sky, day) for sky in SKIES for day in days if context.get(WEATHER, sky) == sky}
    return (
        "incomparable" if len(levels) > 1 else "better" if question.a[BLINDS] in levels else "worse"
    )


def test_a_few_answers_teach_the_papers_blinds_and_then_the_questions_end():
    history = skies()
    asked = interview(BRIEF, history, the_papers_resident)
    assert len(asked) <= 12
    assert all(1 <= sum(value != "any" for value in one.context.values()) <= 3 for one in asked)
    habits = taught_habits(BRIEF, history, ())
    for sky in SKIES:
        for day, when in enumerate((MIDNIGHT, NOON)):
            for level in ("open", "closed"):
                choice = chosen(SETUP, when, {WEATHER: sky}, {BLINDS: level}, habits)
                assert choice == {BLINDS: wanted(sky, day)}


@pytest.mark.parametrize("reply", ["incomparable", "indifferent"])
def test_someone_with_no_preference_is_not_asked_for_ever(reply):
    assert 1 <= len(interview(BRIEF, skies(), lambda _: reply)) <= 30


def test_what_is_stated_is_not_asked():
    rain = Preference(BLINDS, (StateTest(WEATHER, ("rainy",)),), (("closed",),))
    asked = interview(replace(BRIEF, model=Model((rain,))), skies(), the_papers_resident)
    assert asked
    assert all(one.context.get(WEATHER) != "rainy" for one in asked)
    always = Model((replace(rain, when=()),))
    assert next_question(replace(BRIEF, model=always), skies()) is None


def test_a_skipped_question_gives_way_to_another():
    first = next_question(BRIEF, skies())
    assert first == next_question(BRIEF, skies())
    second = next_question(BRIEF, skies(), [first])
    assert second not in (first, None)
    assert second == next_question(BRIEF, skies(), [first.id])


def test_overrides_point_to_the_facts_that_matter():
    brief, history = blinds_weeks("input_select.phase", 0, days=14)
    assert WEATHER in next_question(brief, history).context


@pytest.mark.parametrize(
    ("control", "levels"),
    [
        (Control(LAMP, ("off", "on"), Scale(1, 100, 1, 2, "%"), ordered=True), {"off", "on"}),
        (Control("climate.room", ("off",), Scale(7, 35, 0.5, 0.2, "°C"), ordered=True), {21, 23}),
    ],
)
def test_there_is_something_sensible_to_ask_on_the_first_day(control, levels):
    question = next_question(Brief(START, Setup((control,), (WEATHER,))), History())
    assert {question.a[control.id], question.b[control.id]} == levels


def test_a_control_with_no_known_levels_is_not_asked_about():
    assert next_question(Brief(START, Setup((plain_control(LAMP),))), History()) is None


def test_a_large_room_gets_its_question_within_a_second():
    rng = random.Random(0)
    controls = tuple(plain_control(f"light.l{n}", ("off", "dim", "on")) for n in range(20))
    sources = tuple(f"binary_sensor.s{n}" for n in range(40))
    times = range(int(START), int(START) + 56 * DAY, 3600)
    history = journal(
        *(Sample(when, one, rng.choice(("on", "off"))) for when in times for one in sources),
        *(
            by_hand(when, rng.choice(controls).id, *rng.sample(("off", "dim", "on"), 2))
            for when in times
        ),
    )
    began = time.process_time()
    assert next_question(Brief(START + 56 * DAY, Setup(controls, sources)), history)
    assert time.process_time() - began < 1


def test_it_needs_at_most_half_as_many_questions_as_chance():
    counts = simulation.measure(range(3), agreement=0.5)
    assert 2 * sum(counts["chosen"]) <= sum(counts["random"])
