"""A gauge follows one test through time: true, false or unknown, and when that may next change."""

import math
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from astral import Observer
from astral.sun import elevation

from .conditions import DAY, ClockTest, StateTest, Test, Truth, Value

# A reading that returns unchanged after a gap this short, such as a restart, has lasted through it.
_BRIDGED_GAP = 900
_SECONDS_PER_DEGREE = 200  # the sun never climbs or sinks faster


def sun_height(place: tuple[float, float], when: float) -> float:
    """Return the sun's elevation in degrees."""
    return float(elevation(Observer(*place), datetime.fromtimestamp(when, UTC)))


class Gauge:
    """The truth of a test as of the last `refresh`. It stands until `due`, or new input."""

    __slots__ = ("due", "truth", "unknown_since")
    test: Test

    def __init__(self, when: float) -> None:
        self.truth: Truth = None
        self.due = -math.inf
        self.unknown_since = when

    def refresh(self, now: float) -> bool:
        """Bring the truth up to date, and tell whether it changed."""
        truth, self.due = self.judge(now)
        if truth is not None:
            truth = truth != self.test.negated
        if truth is self.truth:
            return False
        self.truth, self.unknown_since = truth, now
        return True

    def judge(self, now: float) -> tuple[Truth, float]:
        """Return the truth before negation, and when it may next change."""
        raise NotImplementedError


class ClockGauge(Gauge):
    """Follows local time."""

    __slots__ = ("test", "zone")
    test: ClockTest

    def __init__(self, when: float, test: ClockTest, zone: ZoneInfo) -> None:
        super().__init__(when)
        self.test, self.zone = test, zone

    def judge(self, now: float) -> tuple[Truth, float]:
        local = datetime.fromtimestamp(now, self.zone)
        second = local.hour * 3600 + local.minute * 60 + local.second
        wait = min((edge - second - 1) % DAY + 1 for edge in (self.test.after, self.test.before, 0))
        due = math.floor(now) + wait
        if datetime.fromtimestamp(due, self.zone).utcoffset() != local.utcoffset():
            # The clocks change on the way there, which they do on a quarter of an hour.
            due = min(due, (math.floor(now) // 900 + 1) * 900)
        return self.test.passes(second, local.weekday()), due


class StateGauge(Gauge):
    """Follows one source, and remembers what `for` and `within` need."""

    __slots__ = ("heard", "lost", "passed", "passed_until", "since", "test")
    test: StateTest

    def __init__(self, when: float, test: StateTest) -> None:
        super().__init__(when)
        self.test = test
        self.passed: Truth = None  # by the last reading that there was
        self.since = self.heard = when
        self.lost: float | None = when  # when the readings stopped
        self.passed_until = -math.inf

    def feed(self, when: float, passes: Truth) -> None:
        """Take in the verdict on a new reading."""
        self.heard = when
        if self.lost is None:
            if passes is self.passed:
                return
            if self.passed and when - self.since >= self.test.lasting:
                self.passed_until = when
        if passes is None:
            self.lost = when if self.lost is None else self.lost
            return
        interrupted = self.lost is not None and when - self.lost > _BRIDGED_GAP
        # A gap does not count towards `for`, but neither does it undo one that had been met.
        unmet = self.lost is not None and self.lost - self.since < self.test.lasting
        if passes is not self.passed or (interrupted and unmet):
            self.since = when
        self.passed, self.lost = passes, None

    def read(self, when: float, value: Value) -> None:
        self.feed(when, self.test.passes(value, passed=self.passed is True))

    def judge(self, now: float) -> tuple[Truth, float]:
        test = self.test
        stale_at = self.heard + test.stale_after
        known = self.lost is None and now < stale_at
        due = stale_at if known else math.inf
        if known and self.passed:
            if now >= self.since + test.lasting or not test.lasting:
                return True, due
            due = min(due, self.since + test.lasting)
        if test.within and now < self.passed_until + test.within:
            return True, min(due, self.passed_until + test.within)
        return False if known else None, due


class SunGauge(StateGauge):
    """Works out the sun's height itself, and only as often as a threshold could be crossed."""

    __slots__ = ("place",)

    def __init__(self, when: float, test: StateTest, place: tuple[float, float]) -> None:
        super().__init__(when, test)
        self.place = place

    def judge(self, now: float) -> tuple[Truth, float]:
        height = sun_height(self.place, now)
        self.read(now, height)
        truth, due = super().judge(now)
        slack = self.test.hysteresis if self.passed else 0
        nearest = min(abs(height - self.test.above + slack), abs(height - self.test.below - slack))
        return truth, min(due, now + max(60, min(nearest, 90) * _SECONDS_PER_DEGREE))
