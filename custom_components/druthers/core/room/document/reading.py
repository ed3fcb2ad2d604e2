"""Reads tests, preferences, habits and limits from a document."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace

from ..conditions import DAY, ClockTest, StateTest, Test, source_of
from ..errors import TooManyError
from ..levels import Span, Wanted, tidy
from ..model import Habit, HabitRecord, Limit, Preference, Requirement
from .node import Node

MOST_PREFERENCES, MOST_LIMITS, MOST_TESTS, MOST_CLAUSES = 1000, 200, 20, 256
MOST_VALUES = 500_000

_CLOCK_KEYS = ("after", "before", "weekday")
_STATE_KEYS = ("attribute", "state", "above", "below", "hysteresis", "for", "within", "stale_after")


def _optional[T](
    children: Mapping[str, Node], key: str, read: Callable[[Node], T], default: T
) -> T:
    return read(children[key]) if key in children else default


def read_tests(node: Node) -> tuple[Test, ...]:
    """Read a list of tests, all of which must hold."""
    tests = [test for item in node.items(MOST_TESTS) for test in _read_test(item)]
    if len(tests) > MOST_TESTS:
        raise TooManyError(place=node.place, most=MOST_TESTS)
    return tuple(dict.fromkeys(tests))


def _read_test(node: Node, *, may_negate: bool = True) -> list[Test]:
    negation = ("not",) if may_negate else ()
    # `condition` is allowed so that one pasted from an automation works.
    children = node.keys("entity_id", "condition", *negation, *_STATE_KEYS, *_CLOCK_KEYS)
    node.exclude(children, ("not",), ("entity_id", *_STATE_KEYS), _CLOCK_KEYS)
    if "not" in children:
        inner = children["not"]
        tests = [test for item in inner.items(1) for test in _read_test(item, may_negate=False)]
        if len(tests) != 1:
            raise inner.invalid("{entity_id: light.hall, state: 'on'}")
        return [replace(tests[0], negated=True)]
    if children.keys() & _CLOCK_KEYS:
        days = children["weekday"].items(example="[sat, sun]") if "weekday" in children else []
        after = _optional(children, "after", Node.time_of_day, 0) % DAY
        before = _optional(children, "before", Node.time_of_day, DAY) or DAY
        if after == before:
            raise children["before"].invalid('"07:00"')
        return [ClockTest(after, before, tuple(sorted({day.weekday() for day in days})))]
    return _read_state_tests(node, children)


def _read_state_tests(node: Node, children: Mapping[str, Node]) -> list[Test]:
    entities = node.need(children, "entity_id", *_CLOCK_KEYS).items(example="light.hall")
    node.need(children, "state", "above", "below")
    node.exclude(children, ("state",), ("above", "below", "hysteresis"))
    states = children["state"].items(example='"on"') if "state" in children else []
    attribute = _optional(children, "attribute", Node.text, "")
    test = StateTest(
        "",
        tuple(state.text() for state in states),
        _optional(children, "above", Node.number, -math.inf),
        _optional(children, "below", Node.number, math.inf),
        _optional(children, "hysteresis", lambda one: one.number(0), 0.0),
        _optional(children, "for", Node.duration, 0.0),
        _optional(children, "within", Node.duration, 0.0),
        _optional(children, "stale_after", Node.duration, 0.0) or math.inf,
    )
    if test.above >= test.below:
        raise children["below"].invalid(str(tidy(test.above + 1)))
    return [replace(test, source=source_of(entity.entity(), attribute)) for entity in entities]


def _read_span(node: Node, children: Mapping[str, Node]) -> Span:
    node.need(children, "at_least", "at_most")
    low = _optional(children, "at_least", Node.number, -math.inf)
    return Span(low, _optional(children, "at_most", Node.number, math.inf))


def _read_wanted(node: Node) -> Wanted:
    if isinstance(node.value, Mapping):
        return _read_span(node, node.keys("at_least", "at_most"))
    level = node.level()
    return node.text() if isinstance(level, str) else level


def read_preference(node: Node, *more_keys: str) -> Preference:
    """Read one preference."""
    children = node.keys("control", "when", "order", "importance", "name", *more_keys)
    tiers = node.need(children, "order").items(example="[closed, open]")
    return Preference(
        node.need(children, "control").entity(),
        _optional(children, "when", read_tests, ()),
        tuple(tuple(map(_read_wanted, tier.items(example="[50, closed]"))) for tier in tiers),
        _optional(children, "importance", lambda one: one.number(0.001, 1), 0.0) or None,
        _optional(children, "name", Node.text, "") or None,
    )


def read_habit(node: Node) -> Habit:
    """Read one habit: a preference with its record."""
    said = read_preference(node, "record", "id", "sentence")
    counts = ("overrides", "days", "kept", "undone")
    record = Node(node.value.get("record") or {}, f"{node.place}.record").keys(*counts, "evidence")
    evidence = record["evidence"].items(100_000) if "evidence" in record else []
    overrides, days, kept, undone = (
        int(_optional(record, key, Node.number, 0.0)) for key in counts
    )
    ids = tuple(int(one.number()) for one in evidence)
    return Habit(**vars(said), record=HabitRecord(overrides, days, kept, undone, ids))


def _read_requirement(node: Node) -> Requirement:
    children = node.keys("control", "one_of", "at_least", "at_most", "still")
    named = node.need(children, "control").items(example="light.hall")
    controls = tuple(dict.fromkeys(control.entity() for control in named))
    node.exclude(children, ("one_of",), ("at_least", "at_most"), ("still",))
    node.need(children, "one_of", "at_least", "at_most", "still")
    if "still" in children:
        if not children["still"].flag():
            raise children["still"].invalid("true")
        return Requirement(controls, still=True)
    if "one_of" in children:
        return Requirement(
            controls, tuple(map(_read_wanted, children["one_of"].items(example="[open]")))
        )
    return Requirement(controls, (_read_span(node, children),))


def _read_group(node: Node) -> tuple[Requirement, ...]:
    if not isinstance(node.value, Mapping) or "any" not in node.value:
        return (_read_requirement(node),)
    options = node.need(node.keys("any"), "any").items(
        example="[{control: light.hall, at_least: 30}]"
    )
    group = tuple(map(_read_requirement, options))
    if math.prod(len(requirement.controls) for requirement in group) > MOST_CLAUSES:
        raise TooManyError(place=node.place, most=MOST_CLAUSES)
    return group


def read_limit(node: Node) -> Limit:
    """Read one limit."""
    children = node.keys("name", "when", "require", "correct", "restore", "if_unknown")
    groups = node.need(children, "require").items(example="[{control: light.hall, at_least: 30}]")
    if_unknown = _optional(children, "if_unknown", Node.text, "block").lower()
    if if_unknown not in ("block", "enforce"):
        raise children["if_unknown"].invalid("enforce")
    return Limit(
        node.need(children, "name").text(),
        _optional(children, "when", read_tests, ()),
        tuple(map(_read_group, groups)),
        _optional(children, "correct", Node.flag, True),
        _optional(children, "restore", Node.flag, True),
        if_unknown == "enforce",
    )


def read_sections(
    document: object,
) -> tuple[tuple[Preference, ...] | None, tuple[Limit, ...] | None, tuple[Habit, ...] | None]:
    """Read a document's preferences, limits and habits. A section that it lacks is None."""
    root = Node(document, "model")
    children = root.keys("preferences", "limits", "habits", "room")
    root.check_size(MOST_VALUES)

    def section[T](key: str, read: Callable[[Node], T], most: int) -> tuple[T, ...] | None:
        if key not in root.value:
            return None
        return tuple(map(read, children[key].items(most))) if key in children else ()

    return (
        section("preferences", read_preference, MOST_PREFERENCES),
        section("limits", read_limit, MOST_LIMITS),
        section("habits", read_habit, MOST_PREFERENCES),
    )
