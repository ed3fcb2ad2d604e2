"""Open by day and shut at night, but always open in snow and always shut in rain."""

import random
from itertools import product

import pytest

from druthers.room.conditions import ClockTest
from druthers.room.gauges import sun_height

from .residents import BLINDS, HOUR, MINUTE, PLACE, START, Past, at, choice

WEATHERS = ("sunny", "cloudy", "rainy", "snowy")
DAYLIGHT = {
    "sun.sun": ("below_horizon", "above_horizon"),
    "binary_sensor.daytime": ("off", "on"),
    "height": None,
    "clock": None,
}


def wanted(weather: str, *, day: bool) -> str:
    return {"snowy": "open", "rainy": "closed"}.get(weather, "open" if day else "closed")


def spells(kind: str, rng: random.Random):
    """Yield each weather, and the hours that it lasts."""
    if kind == "dawn":
        yield "sunny", 12  # so that the rest begin at noon, when snow finds the blinds open
    while True:
        for weather in rng.sample(WEATHERS, len(WEATHERS)):
            if kind == "dawn" and weather == "snowy":
                yield "cloudy", 24
            yield weather, rng.uniform(3, 14) if kind == "hours" else 24


def live(daylight: str, kind: str, delay: tuple[int, int], days: int, seed: int) -> Past:
    rng = random.Random(seed)
    past = Past({BLINDS: "closed"}, None if daylight == "clock" else PLACE)
    weathers, until, last, due = spells(kind, rng), START, None, None
    for time in range(int(START), int(at(days)), 2 * MINUTE):
        if time >= until:
            weather, hours = next(weathers)
            until += hours * HOUR
            past.read(time, "weather.home", weather)
        by_clock = daylight in ("clock", "binary_sensor.daytime")
        day = 7 <= (time - START) / HOUR % 24 < 19 if by_clock else sun_height(PLACE, time) > -0.8
        if day != last and DAYLIGHT[daylight]:
            past.read(time, daylight, DAYLIGHT[daylight][day])
        last = day
        if wanted(weather, day=day) == past.levels[BLINDS]:
            due = None
        elif time >= (due := due or time + rng.randint(*delay) * MINUTE):
            past.set(time + 5, BLINDS, wanted(weather, day=day))
            due = None
    return past


def wrong_cases(past: Past, daylight: str, days: int) -> list:
    lessons, wrong = past.learn(days), []
    for weather, hour, level in product(WEATHERS, (1, 9, 13, 16, 22), ("open", "closed")):
        day, readings = 7 < hour < 19, {"weather.home": weather}
        if DAYLIGHT[daylight]:
            readings[daylight] = DAYLIGHT[daylight][day]
        chosen = choice(past.setup, lessons, at(days, hour), {BLINDS: level}, readings)
        if chosen[BLINDS.id] != wanted(weather, day=day):
            wrong.append((weather, hour, level))
    return wrong


@pytest.mark.parametrize("daylight", DAYLIGHT)
@pytest.mark.parametrize(
    ("kind", "days"), [("hours", 14), ("days", 16), ("days", 28), ("dawn", 28)]
)
@pytest.mark.parametrize("delay", [(0, 0), (2, 15)])
def test_every_case_is_learned_from_overrides_alone(daylight, kind, days, delay):
    assert wrong_cases(live(daylight, kind, delay, days, seed=1), daylight, days) == []


@pytest.mark.parametrize("daylight", ["sun.sun", "binary_sensor.daytime"])
@pytest.mark.parametrize("delay", [(0, 0), (2, 15)])
def test_an_entity_is_preferred_to_the_clock(daylight, delay):
    habits = live(daylight, "hours", delay, 21, seed=2).learn(21).habits
    tests = [test for habit in habits for test in habit.when]
    assert not any(isinstance(test, ClockTest) for test in tests)
    assert {test.source for test in tests} == {daylight, "weather.home"}
