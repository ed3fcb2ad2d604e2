"""The honest score, and the schedule of lessons."""

from datetime import datetime
from zoneinfo import ZoneInfo

from druthers.learning import DayScore, Lessons, Week, next_lesson, summarise
from druthers.room import Mode, Setup
from druthers.room.conditions import DAY

from .residents import BLINDS, HOUR, Household, Past, at


def by_day(hour: float) -> str:
    return "open" if 7.5 <= hour < 21 else "closed"


def week_of(home: Household, day: int) -> Week:
    return summarise(home.apprentice.lessons, at(day))


def test_watching_scores_what_would_have_been_saved():
    home = Household(BLINDS, "closed", mode=Mode.WATCH)
    home.live(15, by_day)
    assert home.changes_by_hand(since=8) == 14
    assert week_of(home, 15) == Week(14, 14, 0, 0, 7, justifies_acting=True)


def test_acting_scores_what_was_saved_and_undone():
    home = Household(BLINDS, "closed")
    home.live(13, by_day)
    home.live(14, lambda hour: "open" if 7.5 <= hour < 23 else "closed")
    home.live(15, by_day)
    assert week_of(home, 15) == Week(14, 13, 1, 2, 7, justifies_acting=True)


def test_no_day_is_scored_by_habits_learned_from_it():
    home = Household(BLINDS, "closed", mode=Mode.WATCH)
    home.live(4, by_day)
    assert [day.saved for day in home.apprentice.lessons.scores] == [0] * 4
    assert not week_of(home, 4).justifies_acting


def test_a_first_lesson_claims_nothing():
    past = Past({BLINDS: "closed"})
    past.daily(range(14), BLINDS, (7.5, "open"), (21, "closed"))
    lessons = past.learn(14)
    assert lessons.habits
    assert summarise(lessons, at(14)) == Week(0, 0, 0, 0, 0, justifies_acting=False)


def test_a_would_be_mistake_is_counted_once_however_often_we_learn():
    past = Past({BLINDS: "closed"})
    past.daily(range(10), BLINDS, (7.5, "open"), (21, "closed"))
    past.daily([10], BLINDS, (11, "open"), (21, "closed"))
    lessons = past.learn(10 + 4 / 24)
    for hour in (9, 9, 15, 22, 28):
        lessons = past.learn(10 + hour / 24, earlier=lessons)
    assert lessons.scores == (DayScore(at(10, 4), changes=2, by_hand=2, saved=1, wrong=1),)


def test_a_year_of_scores_is_kept():
    past = Past({BLINDS: "closed"})
    scores = tuple(DayScore(at(day, 4), 1, 1, 0, 0) for day in range(-400, 0))
    lessons = past.learn(2, earlier=Lessons(at(0, 4), scores=scores))
    assert len(lessons.scores) == 366
    assert lessons.scores[-1].start == at(1, 4)


def test_many_wrong_moves_or_an_old_week_do_not_justify_acting():
    def week(wrong: int, now: float) -> Week:
        scores = tuple(DayScore(at(day), 10, 10 - 4 + wrong, 4, wrong) for day in range(7))
        return summarise(Lessons(scores=scores), now)

    assert week(1, at(7)).justifies_acting
    assert not week(2, at(7)).justifies_acting
    assert week(0, at(30)).days == 0


def test_lessons_come_at_once_and_then_every_local_night():
    setup, zone = Setup((), time_zone="Europe/Paris"), ZoneInfo("Europe/Paris")
    saturday = datetime(2026, 3, 28, 4, tzinfo=zone).timestamp()
    assert next_lesson(setup, Lessons(), saturday) == saturday
    assert next_lesson(setup, Lessons(saturday), saturday) == saturday + 23 * HOUR
    assert next_lesson(setup, Lessons(saturday - 60), saturday - 30) == saturday
    assert next_lesson(setup, Lessons(saturday), saturday + 3 * DAY) == saturday + 3 * DAY
    assert next_lesson(setup, Lessons(saturday + 400 * DAY), saturday) == saturday
