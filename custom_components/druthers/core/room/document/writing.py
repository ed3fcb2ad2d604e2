"""Writes tests, preferences, habits and limits as a document that reads back the same."""

import math
from dataclasses import asdict
from typing import Any

from ..conditions import DAY, WEEKDAYS, ClockTest, Test, split_source
from ..levels import Span, Wanted, tidy
from ..model import Habit, Limit, Preference, Requirement

type Document = dict[str, Any]


def clock_text(seconds: float, *, short: bool = False) -> str:
    """Spell seconds as HH:MM:SS, or if `short` and on the minute as HH:MM."""
    minutes, second = divmod(round(seconds), 60)
    text = f"{minutes // 60:02}:{minutes % 60:02}"
    return text if short and not second else f"{text}:{second:02}"


def _one_or_list(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items


def _finite(**numbers: float) -> Document:
    return {key: tidy(number) for key, number in numbers.items() if math.isfinite(number)}


def _present(**fields: Any) -> Document:
    return {key: value for key, value in fields.items() if value}


def write_test(test: Test) -> Document:
    """Spell a test like one of Home Assistant's conditions."""
    if isinstance(test, ClockTest):
        document = _present(
            after=(test.after or not test.weekdays) and clock_text(test.after, short=True),
            before=test.before != DAY and clock_text(test.before, short=True),
            weekday=[WEEKDAYS[day] for day in test.weekdays],
        )
    else:
        entity_id, attribute = split_source(test.source)
        document = _present(
            entity_id=entity_id, attribute=attribute, state=_one_or_list(list(test.states))
        )
        document |= _finite(above=test.above, below=test.below) | _present(
            hysteresis=test.hysteresis
        )
        durations = {"for": test.lasting, "within": test.within, "stale_after": test.stale_after}
        document |= {key: clock_text(one) for key, one in durations.items() if 0 < one < math.inf}
    return {"not": document} if test.negated else document


def _write_wanted(wanted: Wanted) -> Any:
    return _finite(**asdict(wanted)) if isinstance(wanted, Span) else wanted


def write_preference(preference: Preference) -> Document:
    """Write a preference. Of a habit, this is what it says, without its record."""
    return _present(
        name=preference.name,
        control=preference.control,
        when=list(map(write_test, preference.when)),
        order=[_one_or_list(list(map(_write_wanted, tier))) for tier in preference.order],
        importance=preference.importance,
    )


def write_habit(habit: Habit) -> Document:
    """Write a habit with its id and its record."""
    record = asdict(habit.record) | {"evidence": list(habit.record.evidence)}
    return {"id": habit.id, **write_preference(habit), "record": record}


def _write_requirement(requirement: Requirement) -> Document:
    document = {"control": _one_or_list(list(requirement.controls))}
    allowed = list(map(_write_wanted, requirement.allowed))
    if requirement.still:
        return document | {"still": True}
    is_range = len(allowed) == 1 and isinstance(allowed[0], dict)
    return document | (allowed[0] if is_range else {"one_of": allowed})


def write_limit(limit: Limit) -> Document:
    """Write a limit, leaving out the options that are at their defaults."""
    groups = [list(map(_write_requirement, group)) for group in limit.require]
    options = {"correct": limit.correct, "restore": limit.restore}
    return _present(
        name=limit.name,
        when=list(map(write_test, limit.when)),
        require=[group[0] if len(group) == 1 else {"any": group} for group in groups],
        if_unknown=limit.enforce_if_unknown and "enforce",
    ) | {option: False for option, on in options.items() if not on}
