"""The learner must judge a test in the past just as the room judges it live."""

import random
import tracemalloc
from zoneinfo import ZoneInfo

import pytest

from druthers.learning import Brief
from druthers.learning.bits import from_spans, minutes_of
from druthers.learning.signals import Signals
from druthers.room.conditions import SUN_HEIGHT, ClockTest, StateTest
from druthers.room.gauges import ClockGauge, StateGauge, sun_height

from .residents import HOUR, LAMP, PLACE, START, Past, at


def signals_of(past: Past, days: float) -> Signals:
    return Signals(Brief(at(days), past.setup), past.history)


@pytest.mark.parametrize(
    "test",
    [
        StateTest("sensor.word", ("on",)),
        StateTest("sensor.word", ("on", "idle"), negated=True),
        StateTest("sensor.word", ("on",), within=60),
        StateTest("sensor.word", ("on",), within=420),
        StateTest("sensor.word", ("off",), lasting=60),
        StateTest("sensor.word", ("off",), lasting=300),
        StateTest("sensor.number", above=5),
        StateTest("sensor.number", below=4, hysteresis=2),
        StateTest("sensor.number", above=2.5, below=7, negated=True),
    ],
)
def test_state_tests_agree_with_the_gauges(test):
    rng, past, time = random.Random(1), Past({LAMP: "off"}), START
    while time < at(1):
        past.read(time, "sensor.word", rng.choice(["on", "off", "off", "idle"]))
        past.read(time := time + rng.expovariate(1 / 150), "sensor.word", "off")
    for minute in range(0, 1440, 3):
        past.read(
            START + 60 * minute,
            "sensor.number",
            rng.choice([None, *map(float, range(10))])
            if not test.hysteresis
            else float(rng.randrange(10)),
        )
    bits, gauge = signals_of(past, 1).holds(test), StateGauge(START, test)
    timeline = past.history.timelines[test.source]
    readings = list(zip(timeline.times, timeline.values, strict=True))[::-1]
    for minute in range(1440):
        now = START + 60 * minute
        while readings and readings[-1][0] <= now:
            gauge.read(*readings.pop())
        gauge.refresh(now)
        assert minute < 10 or bool(bits >> minute & 1) == bool(gauge.truth), minute


@pytest.mark.parametrize(
    "test", [ClockTest(22 * HOUR, 7 * HOUR), ClockTest(9000, 12000), ClockTest(weekdays=(5, 6))]
)
@pytest.mark.parametrize("zone", ["America/New_York", "Australia/Lord_Howe", "Asia/Kathmandu"])
def test_clock_tests_agree_with_the_gauges_when_the_clocks_change(test, zone):
    bits = signals_of(Past({LAMP: "off"}, time_zone=zone), 40).holds(test)
    gauge = ClockGauge(START, test, ZoneInfo(zone))
    for minute in range(0, 40 * 1440, 5):
        assert bool(bits >> minute & 1) == gauge.judge(START + 60 * minute)[0], minute


def test_the_sun_is_right_to_a_few_minutes():
    bits = signals_of(Past({LAMP: "off"}, PLACE), 2).holds(StateTest(SUN_HEIGHT, below=-3))
    truth = (sun_height(PLACE, START + 60 * minute) < -3 for minute in range(2880))
    assert sum(bool(bits >> minute & 1) != one for minute, one in enumerate(truth)) <= 4


def test_a_source_that_never_repeats_itself_needs_little_memory():
    past = Past({LAMP: "off"})
    for song in range(5000):
        past.read(START + 900 * song, "sensor.title", f"song {song}")
    signals = signals_of(past, 55)
    tracemalloc.start()
    bits = signals.holds(StateTest("sensor.title", ("song 7",), negated=True))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert minutes_of(signals.grid.everything ^ bits) == list(range(105, 120))
    assert peak < 5e6


def test_spans_may_overlap_touch_and_overhang():
    rng = random.Random(0)
    for _ in range(500):
        spans = [(rng.randint(-3, 23), rng.randint(-3, 23)) for _ in range(rng.randrange(5))]
        inside = [one for one in range(20) if any(first <= one < end for first, end in spans)]
        assert minutes_of(from_spans(spans, 20)) == inside
