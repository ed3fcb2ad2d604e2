"""Single readings and times, as the tests for being in much the same situation."""

import math
from collections.abc import Sequence

from ...room import Answer, Control, Level
from ...room.conditions import SUN, SUN_HEIGHT, ClockTest, StateTest, Test, Value, as_value
from ...room.document import Node
from ...room.errors import InvalidValueError
from ...room.levels import OPEN, tidy
from .past import CLOCK, Past, rounded

ANY_TIME = "any"
"""As the `time` in an answer's context: the clock does not matter. "21:00" names a time instead."""

SUN_UP, SUN_DOWN = "above_horizon", "below_horizon"
HORIZON = -1  # the sun's height at sunset, to the nearest degree
HOUR = 3600
PARTS_OF_DAY = {
    "13:00": ClockTest(6 * HOUR, 18 * HOUR),
    "20:30": ClockTest(18 * HOUR, 23 * HOUR),
    "02:30": ClockTest(23 * HOUR, 6 * HOUR),
}
"""Day, evening and night, each under a time that stands for it."""

_BLIND_BAND = 0.15  # with too few readings for bands, the share of one that counts as near it


def level_test(control: Control, levels: Sequence[Level]) -> StateTest:
    """Return the test that a control is at one of some levels."""
    # Beside a position, `open` means fully open; alone it means anything but shut.
    exact = control.scale and not all(isinstance(level, str) for level in levels)
    states = (str(control.open_at) if exact and level == OPEN else str(level) for level in levels)
    return StateTest(control.id, tuple(states))


def _band(past: Past, source: str, number: float) -> StateTest:
    edges = past.band_edges(source)
    if not edges:
        reach = max(abs(number) * _BLIND_BAND, 1)
        edges = [rounded(number - reach), rounded(number + reach)]
    above = max((edge for edge in edges if edge < number), default=-math.inf)
    below = min((edge for edge in edges if edge > number), default=math.inf)
    if math.isinf(above) and math.isinf(below):
        return StateTest(source, (str(tidy(number)),))
    return StateTest(source, above=above, below=below)


def _daylight(*, up: bool) -> StateTest:
    return StateTest(SUN_HEIGHT, above=HORIZON) if up else StateTest(SUN_HEIGHT, below=HORIZON)


def _part_of_day(second: float) -> ClockTest:
    return next(part for part in PARTS_OF_DAY.values() if part.passes(second, 0))


def fact_test(past: Past, source: str, raw: Value) -> Test | None:
    """Return the test for being in much the same situation as one reading describes."""
    setup, value = past.brief.setup, as_value(raw)
    if value is None:
        return None
    if source == CLOCK:
        try:
            return _part_of_day(Node(raw, CLOCK).time_of_day())
        except InvalidValueError:
            return None  # one misspelt answer must not stop every night's learning
    if source in past.controls:
        control = past.controls[source]
        level = control.settable(value)
        return None if level is None else level_test(control, [level])
    if source == SUN and setup.place and SUN not in setup.context:
        return _daylight(up=value == SUN_UP)
    if isinstance(value, str):
        return StateTest(source, (value,))
    return _daylight(up=value > HORIZON) if source == SUN_HEIGHT else _band(past, source, value)


def time_tests(past: Past, answer: Answer) -> list[Test]:
    """Return the times that an answer speaks of: those it names, or else those like its own."""
    context = answer.context
    sun = SUN if context.get(SUN) else SUN_HEIGHT
    named = [fact_test(past, source, context.get(source)) for source in (sun, CLOCK)]
    if any(named) or context.get(CLOCK) == ANY_TIME:
        return [test for test in named if test]
    part = _part_of_day(float(past.reading(CLOCK, answer.time) or 0))
    if not past.brief.setup.place:
        return [part]
    if past.holds([_daylight(up=True)], answer.time):
        return [_daylight(up=True)]
    # The dark holds both the evening and the small hours, which few people want alike.
    return [_daylight(up=False), part]


def favoured(answer: Answer) -> dict[str, tuple[Level, ...]]:
    """Return the levels that an answer speaks for, of each control in which its outcomes differ."""
    sides = {"better": [answer.a], "worse": [answer.b], "indifferent": [answer.a, answer.b]}
    return {
        control: tuple(side[control] for side in sides.get(answer.relation, ()))
        for control, level in answer.a.items()
        if level != answer.b[control]
    }
