"""The context of an answer, as the tests under which it holds."""

import math
from collections.abc import Iterable, Sequence

from ...room import Answer, Control, Level, Preference
from ...room.conditions import SUN, SUN_HEIGHT, ClockTest, StateTest, Test, Value, as_value
from ...room.document import Node
from ...room.errors import InvalidValueError
from ...room.levels import OPEN, tidy
from .past import CLOCK, Past, read_by, rounded

type Scope = tuple[Test, ...]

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

_MOST_TESTS = 4
_BLIND_BAND = 0.15  # with too few readings for bands, the share of one that counts as near it


def level_test(control: Control, levels: Sequence[Level]) -> StateTest:
    """Return the test that a control is at one of some levels."""
    # Beside a position, `open` means fully open; alone it means anything but shut.
    exact = control.scale and not all(isinstance(level, str) for level in levels)
    states = ("100" if exact and level == OPEN else str(level) for level in levels)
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


def scope_of(past: Past, answer: Answer, rules: Iterable[Preference] = ()) -> Scope:
    """Return the tests under which an answer holds.

    A context with more facts than a sentence can carry keeps those most likely to matter: the ones
    that part it from answers to the contrary, that other `rules` read, and that seldom change.
    """
    about = favoured(answer)
    unmoved = {control: level for control, level in answer.a.items() if control not in about}
    facts = {
        source: test
        for source, value in {**answer.context, **unmoved}.items()
        if source not in (SUN, SUN_HEIGHT, CLOCK, *about)
        and (test := fact_test(past, source, value))
    }
    times = time_tests(past, answer)
    if len(facts) + len(times) > _MOST_TESTS:
        read = {read_by(test) for rule in rules if rule.control in about for test in rule.when}
        ranked = sorted(facts, key=_doubt(past, answer, facts, read).__getitem__)
        facts = {source: facts[source] for source in ranked[: _MOST_TESTS - len(times)]}
    return (*(facts[source] for source in sorted(facts)), *times)


def _doubt(
    past: Past, answer: Answer, facts: dict[str, Test], read: set[str]
) -> dict[str, tuple[float, ...]]:
    """Rank each fact by how unlikely it is to be the reason for an answer."""
    about = favoured(answer)
    needless = dict.fromkeys(facts, 0)
    for other in past.answers:
        theirs = {one: levels for one, levels in favoured(other).items() if levels and one in about}
        agrees = all(levels == about[one] for one, levels in theirs.items())
        for source in facts.keys() & other.context.keys() if theirs else ():
            if not past.passes(facts[source], as_value(other.context[source]), other.time):
                needless[source] += 1 if agrees else -1
    moves = {source: len(one.times) - 1 for source, one in past.history.timelines.items()}
    return {
        source: (
            needless[source],
            source not in read,
            not isinstance(answer.context.get(source), str),
            not source.startswith("weather."),
            moves.get(source) or math.inf,  # what never changes explains nothing
        )
        for source in facts
    }
