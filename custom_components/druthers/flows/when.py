"""The forms for the tests that say when a preference or a limit applies."""

import math
from dataclasses import replace

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import section
from homeassistant.helpers import selector

from ..core.room.conditions import (
    DAY,
    SUN,
    SUN_HEIGHT,
    WEEKDAYS,
    ClockTest,
    StateTest,
    Test,
    source_of,
)
from ..core.room.document import Node, clock_text, read_tests, write_test
from ..core.room.errors import InvalidValueError
from .forms import DURATION, FLAG, NUMBER, TIME, Answers, FieldError, Fields, blaming, one_of

_COSMETIC = {
    *("friendly_name", "icon", "entity_picture", "attribution", "device_class", "state_class"),
    *("supported_features", "unit_of_measurement", "editable", "id", "user_id", "assumed_state"),
}
_FINE_POINTS = {
    probatio.Optional("for"): DURATION,
    probatio.Optional("within"): DURATION,
    probatio.Optional("hysteresis"): selector.NumberSelector({**NUMBER.config, "min": 0}),
    probatio.Optional("stale_after"): DURATION,
}
CLOCK_FIELDS: Fields = {
    probatio.Optional("after"): TIME,
    probatio.Optional("before"): TIME,
    probatio.Optional("weekday"): selector.SelectSelector(
        {"options": list(WEEKDAYS), "multiple": True, "translation_key": "weekday"}
    ),
    probatio.Optional("negate"): FLAG,
}


def readable_sources(hass: HomeAssistant, entity_id: str, controls: list[str]) -> list[str]:
    """Return what can be tested of an entity: its state, the room's facets of it, its attributes."""
    state = hass.states.get(entity_id)
    attributes = [
        source_of(entity_id, name)
        for name, value in (state.attributes.items() if state else ())
        if name not in _COSMETIC
        and not name.endswith("_unit")
        and isinstance(value, str | int | float | None)
    ]
    facets = [control for control in controls if control.startswith(f"{entity_id}:")]
    return [entity_id, *facets, *([SUN_HEIGHT] if entity_id == SUN else []), *attributes]


def state_fields(entity_id: str, sources: dict[str, str], *, expanded: bool) -> Fields:
    """Return the form for a test of an entity. `sources` labels what can be read of it."""
    source = probatio.Required("source", default=entity_id)
    return {
        **({source: one_of(sources, dropdown=True)} if len(sources) > 1 else {}),
        probatio.Optional("state"): selector.StateSelector(
            {"entity_id": entity_id, "multiple": True, "hide_states": ["unavailable", "unknown"]}
        ),
        probatio.Optional("above"): NUMBER,
        probatio.Optional("below"): NUMBER,
        probatio.Optional("negate"): FLAG,
        probatio.Optional("fine_points"): section(
            probatio.Schema(_FINE_POINTS), {"collapsed": not expanded}
        ),
    }


def _duration(seconds: float) -> dict[str, int]:
    minutes, second = divmod(round(seconds), 60)
    return {"hours": minutes // 60, "minutes": minutes % 60, "seconds": second}


def answers_for(test: Test) -> Answers:
    """Return the answers that give this test."""
    if isinstance(test, ClockTest):
        times = {"after": test.after, "before": test.before}
        return {
            **{field: clock_text(second) for field, second in times.items() if second % DAY},
            "weekday": [WEEKDAYS[day] for day in test.weekdays],
            "negate": test.negated,
        }
    document = write_test(replace(test, negated=False))
    spans = {"for": test.lasting, "within": test.within, "stale_after": test.stale_after}
    fine_points: Answers = {
        field: _duration(seconds) for field, seconds in spans.items() if 0 < seconds < math.inf
    }
    if test.hysteresis:
        fine_points["hysteresis"] = test.hysteresis
    return {
        **{field: document[field] for field in ("above", "below") if field in document},
        "source": test.source,
        "state": list(test.states),
        "negate": test.negated,
        "fine_points": fine_points,
    }


def read_state_test(entity_id: str, answers: Answers) -> StateTest:
    """Return the test of an entity that a form describes."""
    states = [state for state in answers.get("state", ()) if state.strip()]
    numbers = {field: answers[field] for field in ("above", "below") if field in answers}
    if bool(states) == bool(numbers):
        raise FieldError("state", "state_or_number")
    if numbers.get("above", -math.inf) >= numbers.get("below", math.inf):
        raise FieldError("below", "empty_range")
    document = {"entity_id": entity_id, **answers.get("fine_points", {}), **numbers}
    if states:
        document |= {"state": states, "hysteresis": None}
    with blaming("base"):
        (test,) = read_tests(Node(document, "when"))
    assert isinstance(test, StateTest)
    source = answers.get("source", entity_id)
    return replace(test, source=source, negated=answers.get("negate", False))


def read_clock_test(answers: Answers) -> Test:
    """Return the test of the time or the day that a form describes."""
    document = {
        field: answers[field] for field in ("after", "before", "weekday") if answers.get(field)
    }
    if not document:
        raise FieldError("after", "no_time")
    try:
        (test,) = read_tests(Node(document, "when"))
    except InvalidValueError as error:
        raise FieldError("before", "empty_window") from error
    return replace(test, negated=answers.get("negate", False))
