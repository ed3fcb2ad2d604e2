"""Checks a model against a room before it is saved."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from ..nets.graph import parents_first
from .conditions import SUN, StateTest, Test, as_value, split_source
from .document import write_preference
from .errors import (
    ContradictoryOrderError,
    DuplicateLimitError,
    InvalidValueError,
    OnOrOffOnlyError,
    UnknownControlError,
    UnknownEntityError,
    UnknownLevelError,
)
from .foresight import check_possible
from .levels import Control, Level, Span, Wanted
from .model import Limit, Model, Preference, Setup
from .rulebook import hidden_numbers

type Controls = Mapping[str, Control]

_STATES_BESIDE_LEVELS = {
    "cover": ("opening", "closing"),
    "climate": ("off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"),
    "media_player": ("playing", "paused", "idle", "buffering", "standby"),
}


def control_named(controls: Controls, control_id: str) -> Control:
    """Return one of the room's controls."""
    if control_id not in controls:
        raise UnknownControlError(control=control_id, controls=", ".join(controls))
    return controls[control_id]


def level_named(control: Control, level: Level) -> Level:
    """Return the level that a user means, as the device takes it."""
    settable = control.settable(level) if control.is_described else level
    if settable is None:
        raise UnknownLevelError(control=control.id, level=level, levels=control.describe_levels())
    return settable


def check_source(source: str, controls: Controls, exists: Callable[[str], bool]) -> None:
    """Refuse a source whose entity does not exist. The sun always does."""
    entity_id, _ = split_source(source)
    if ":" in entity_id:
        control_named(controls, entity_id)
    elif entity_id != SUN and entity_id not in controls and not exists(entity_id):
        raise UnknownEntityError(entity=entity_id)


def check_model(model: Model, setup: Setup, exists: Callable[[str], bool]) -> None:
    """Raise for the first thing in a model that cannot work in this room."""
    controls = {control.id: control for control in setup.controls}
    rulings: list[Preference | Limit] = [*model.preferences, *model.limits]
    for test in (test for ruling in rulings for test in ruling.when):
        if isinstance(test, StateTest):
            check_source(test.source, controls, exists)
            _check_states(test, controls.get(test.source))
    parents: dict[str, list[str]] = {control: [] for control in controls}
    for preference in model.preferences:
        _check_order(preference, controls)
        parents[preference.control] += _parents(preference.when, controls)
    parents_first(parents)
    names: set[str] = set()
    for limit in model.limits:
        if limit.name.casefold() in names:
            raise DuplicateLimitError(limit=limit.name)
        names.add(limit.name.casefold())
        _check_requirements(limit, controls)
    check_possible(model.limits, setup)


def check_hidden_numbers(limits: Iterable[Limit], stored: Iterable[Limit]) -> None:
    """Refuse to require a number of a control that is only on or off.

    A requirement that is stored already passes, or no other rule of its room could be changed.
    """
    kept = {requirement for limit in stored for requirement in limit.requirements}
    for limit in limits:
        for requirement in limit.requirements:
            if requirement not in kept and (hidden := hidden_numbers(requirement)):
                raise OnOrOffOnlyError(limit=limit.name, control=next(iter(hidden)))


def _check_states(test: StateTest, control: Control | None) -> None:
    """Refuse a state that would never be seen, so that the test would never hold."""
    for state in test.states:
        if as_value(state.lower()) is None:
            raise InvalidValueError(place=test.source, value=state, example='"on"')
        if control and state.lower() not in _STATES_BESIDE_LEVELS.get(control.domain, ()):
            level_named(control, state)


def _parents(when: Iterable[Test], controls: Controls) -> Iterator[str]:
    for test in when:
        if isinstance(test, StateTest) and not (test.lasting or test.within):
            control = controls.get(test.source)
            if control and test.reads_levels_of(control):
                yield control.id


def _check_order(preference: Preference, controls: Controls) -> None:
    """Refuse an order with a level that the control lacks, or with one level in two tiers."""
    control = control_named(controls, preference.control)
    better: list[Wanted] = []
    for tier in preference.order:
        spelled = [one if isinstance(one, Span) else level_named(control, one) for one in tier]
        for wanted, given in zip(spelled, tier, strict=True):
            levels = _levels_in(control, wanted)
            shown = write_preference(replace(preference, order=((given,),)))["order"][0]
            if not levels and control.is_described:
                raise UnknownLevelError(
                    control=control.id, level=shown, levels=control.describe_levels()
                )
            ranges = [one for one in better if isinstance(one, Span) or control.is_loose(one)]
            covered = any(all(control.fits(one, level) for level in levels) for one in ranges)
            if wanted in better or (levels and covered):
                raise ContradictoryOrderError(control=control.id, level=shown)
        better += spelled


def _levels_in(control: Control, wanted: Wanted) -> list[Level]:
    if not isinstance(wanted, Span):
        return [wanted]
    return [*control.ends(wanted), *(one for one in control.options if control.fits(wanted, one))]


def _check_requirements(limit: Limit, controls: Controls) -> None:
    for requirement in limit.requirements:
        for control in (control_named(controls, one) for one in requirement.controls):
            for wanted in requirement.allowed:
                if not isinstance(wanted, Span):
                    level_named(control, wanted)
