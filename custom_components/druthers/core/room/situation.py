"""The context now: the latest readings, and a gauge for every test in use."""

import json
import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from .conditions import SUN, SUN_HEIGHT, ClockTest, StateTest, Test, Truth, Value
from .document import write_test
from .gauges import ClockGauge, Gauge, StateGauge, SunGauge, sun_height
from .levels import Control, Level
from .model import Setup

type Judge = Callable[[Gauge], Truth]

# Enough of each source's past for a new test with `for` or `within` to start out right.
_REMEMBERED_READINGS = 64


def as_it_is(gauge: Gauge) -> Truth:
    """Judge by the present."""
    return gauge.truth


def _key(test: Test) -> str:
    return json.dumps(write_test(test))


class Situation:
    """Readings go in; `changed` says that some test's truth has moved since it was cleared."""

    def __init__(self, setup: Setup, controls: Mapping[str, Control]) -> None:
        self._zone, self._place, self._controls = ZoneInfo(setup.time_zone), setup.place, controls
        self.values: dict[str, Value] = {}
        self.changed = False
        self.due = math.inf
        self._gauges: dict[Test, Gauge] = {}
        self._of_source: dict[str, list[StateGauge]] = {}
        self._of_control: dict[str, list[StateGauge]] = {}
        self._heard: dict[str, float] = {}
        self._saved: dict[str, list[Any]] = {}
        self._readings: dict[str, deque[tuple[float, Value]]] = defaultdict(self._short_memory)
        self._levels: dict[str, deque[tuple[float, Value]]] = defaultdict(self._short_memory)

    @staticmethod
    def _short_memory() -> deque[tuple[float, Value]]:
        return deque(maxlen=_REMEMBERED_READINGS)

    @property
    def tests(self) -> Iterable[Test]:
        return self._gauges.keys()

    def control_read_by(self, test: Test) -> Control | None:
        """Return the control whose levels a test is about, if it is about any."""
        if isinstance(test, ClockTest):
            return None
        control = self._controls.get(test.source)
        return control if control and test.reads_levels_of(control) else None

    def follow(self, now: float, tests: Iterable[Test]) -> dict[Test, Gauge]:
        """Keep gauges for these tests and no others. A test that stays keeps its memory."""
        self._gauges = {
            test: self._gauges.get(test) or self._new(now, test) for test in dict.fromkeys(tests)
        }
        self._of_source, self._of_control = {}, {}
        for gauge in self._gauges.values():
            if type(gauge) is StateGauge:
                index = self._of_control if self.control_read_by(gauge.test) else self._of_source
                index.setdefault(gauge.test.source, []).append(gauge)
        self.refresh(now, everything=True)
        return self._gauges

    def _new(self, now: float, test: Test) -> Gauge:
        if isinstance(test, ClockTest):
            return ClockGauge(now, test, self._zone)
        if test.source == SUN_HEIGHT and self._place:
            sun = SunGauge(now, test, self._place)
            for ago in range(math.ceil(test.lasting + test.within), 0, -300):
                sun.judge(now - ago)
            return sun
        gauge = StateGauge(now, test)
        if saved := self._saved.pop(_key(test), None):
            gauge.passed, gauge.since, gauge.lost, gauge.passed_until = saved
        elif control := self.control_read_by(test):
            for when, level in self._levels.get(test.source, ()):
                gauge.feed(when, None if level is None else test.passes_level(control, level))
        else:
            for when, value in self._readings.get(test.source, ()):
                gauge.read(when, value)
            gauge.heard = self._heard.get(test.source, now)
        return gauge

    def read(self, now: float, source: str, value: Value, times: tuple[float, float]) -> None:
        """Take in a source's reading, with when it began and when it was last reported."""
        since, self._heard[source] = times if times[1] <= now else (now, now)
        if self.values.get(source, ()) != value:
            self.values[source] = value
            self._readings[source].append((since, value))
        for gauge in self._of_source.get(source, ()):
            gauge.read(since, value)
            gauge.heard = self._heard[source]
            self._refresh(gauge, now)

    def read_level(self, now: float, control: Control, level: Level | None) -> None:
        """Take in a control's level, for the tests that ask how long it has stood."""
        self._levels[control.id].append((now, level))
        for gauge in self._of_control.get(control.id, ()):
            gauge.feed(now, None if level is None else gauge.test.passes_level(control, level))
            self._refresh(gauge, now)

    def _refresh(self, gauge: Gauge, now: float) -> None:
        self.changed |= gauge.refresh(now)
        self.due = min(self.due, gauge.due)

    def refresh(self, now: float, *, everything: bool = False) -> None:
        """Let time pass."""
        due = math.inf
        for gauge in self._gauges.values():
            if everything or now >= gauge.due:
                self.changed |= gauge.refresh(now)
            due = min(due, gauge.due)
        self.due = due

    def suppose(self, now: float, assumed: Mapping[str, Value], at: float | None) -> Judge:
        """Return a judge for a world in which these readings have long stood, at another time."""
        if at is None and assumed.get(SUN, self.values.get(SUN)) != self.values.get(SUN):
            # "What if it were night?" means the clock and the sun's height too.
            hour = 13 if assumed[SUN] == "above_horizon" else 0
            at = datetime.fromtimestamp(now, self._zone).replace(hour=hour, minute=30).timestamp()
        values = dict(assumed)
        if at is not None and self._place:
            height = sun_height(self._place, at)
            horizon = "above_horizon" if height > -0.833 else "below_horizon"
            values = {SUN_HEIGHT: height, SUN: horizon, **values}

        def judge(gauge: Gauge) -> Truth:
            test = gauge.test
            if isinstance(test, ClockTest):
                passes = gauge.judge(now if at is None else at)[0]
            elif test.source in values:
                passes = self._passes(test, values[test.source])
            else:
                return gauge.truth
            return None if passes is None else passes != test.negated

        return judge

    def _passes(self, test: StateTest, value: Value) -> Truth:
        control = self.control_read_by(test)
        if control is None or value is None:
            return test.passes(value)
        return test.passes_level(control, value)

    def snapshot(self, now: float) -> dict[str, list[Any]]:
        """Return what the gauges must remember through a restart, during which they are blind."""
        saved = {}
        for test, gauge in self._gauges.items():
            if type(gauge) is StateGauge and gauge.passed is not None:
                holds = (
                    gauge.lost is None and gauge.passed and now - gauge.since >= gauge.test.lasting
                )
                until = now if holds else max(gauge.passed_until, 0)
                saved[_key(test)] = [gauge.passed, gauge.since, gauge.lost or now, until]
        return saved

    def restore(self, saved: Mapping[str, list[Any]]) -> None:
        """Take back a snapshot, before the tests are followed."""
        self._saved = dict(saved)

    def shift(self, seconds: float) -> None:
        """Move every remembered time, because the clock has jumped."""
        for gauge in self._gauges.values():
            gauge.unknown_since += seconds
            if isinstance(gauge, StateGauge):
                gauge.since += seconds
                gauge.heard += seconds
                gauge.passed_until += seconds
            gauge.due = -math.inf
        self.due = -math.inf
