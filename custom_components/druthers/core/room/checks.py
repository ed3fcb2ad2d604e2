"""Checks a model against a room before it is saved, and foresees clashes between its limits."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product

from ..nets.graph import parents_first
from .bounds import Bounds, Clash
from .conditions import DAY, SUN, ClockTest, StateTest, Test, as_value, split_source
from .devices import Devices
from .document import write_preference
from .errors import (
    ContradictoryOrderError,
    DuplicateLimitError,
    ImpossibleLimitError,
    InvalidValueError,
    OnOrOffOnlyError,
    UnknownControlError,
    UnknownEntityError,
    UnknownLevelError,
)
from .guard import Clause
from .levels import Control, Level, Span, Wanted
from .model import Limit, Model, Preference, Setup
from .rulebook import Boundary, Rulebook, hidden_numbers
from .situation import Situation

type Controls = Mapping[str, Control]

_STATES_BESIDE_LEVELS = {
    "cover": ("opening", "closing"),
    "climate": ("off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"),
    "media_player": ("playing", "paused", "idle", "buffering", "standby"),
}
_ANY_LEVEL = "?"  # meets no requirement, so that leaving a control still is seen to clash with one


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
    forecast = _Forecast(setup, model.limits)
    for boundary in forecast.book.boundaries:
        bounds = forecast.bounds([replace(boundary, limit=replace(boundary.limit, correct=True))])
        if bounds.clashes or bounds.unreachable:
            clauses = bounds.unreachable or bounds.broken
            named = dict.fromkeys(atom.control for clause in clauses for atom in clause.atoms)
            raise ImpossibleLimitError(limit=boundary.limit.name, control=", ".join(named))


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


class _Forecast:
    """The limits on a room in which each control could be anywhere."""

    def __init__(self, setup: Setup, limits: Sequence[Limit]) -> None:
        self._devices = Devices(setup)
        controls = self._devices.controls
        self.book = Rulebook(
            0, controls, Situation(replace(setup, place=None), controls), (), limits
        )
        self._unseen = {one for one, control in controls.items() if not control.is_described}
        self._levels = {one: None if one in self._unseen else _ANY_LEVEL for one in controls}

    def bounds(self, boundaries: Iterable[Boundary]) -> Bounds:
        clauses = [
            Clause(one.limit, atoms, in_force=True) for one in boundaries for atoms in one.clauses
        ]
        return Bounds(clauses, self._levels, self.book.levels, self._devices, dormant=self._unseen)


def foresee_clashes(limits: Sequence[Limit], setup: Setup) -> list[Clash]:
    """Name the limits that can apply together and then cannot all hold."""
    forecast = _Forecast(setup, limits)
    boundaries = forecast.book.boundaries
    named = {one: {atom.control for atoms in one.clauses for atom in atoms} for one in boundaries}
    clashes: list[Clash] = []
    for higher, lower in combinations(boundaries, 2):
        if named[higher] & named[lower] and _can_coincide(higher.limit, lower.limit):
            clashes += forecast.bounds([higher, lower]).clashes
    # A limit that offers a choice of devices can have each of them barred by a different limit.
    for offering in (one for one in boundaries if any(len(atoms) > 1 for atoms in one.clauses)):
        together = [offering]
        for other in boundaries:
            related = other is not offering and named[other] & named[offering]
            if related and all(_can_coincide(other.limit, one.limit) for one in together):
                together.append(other)
        clashes += forecast.bounds(one for one in boundaries if one in together).clashes
    return list(dict.fromkeys(clashes))


def barred_presets(model: Model, setup: Setup) -> list[tuple[str, str]]:
    """Return each preset that a preference is about, with each limit on what it would reset."""
    devices, wished = Devices(setup), {preference.control for preference in model.preferences}
    return [
        (preset.id, limit.name)
        for preset in setup.controls
        if preset.id in wished and (reset := set(devices.reset_by(preset)))
        for limit in model.limits
        if any(reset.intersection(one.controls) for one in limit.requirements)
    ]


def is_exception_to(higher: Preference, lower: Preference) -> bool:
    """Tell whether one preference can overrule another."""
    differ = higher.control == lower.control and higher.order != lower.order
    return differ and _can_coincide(higher, lower)


def _can_coincide(one: Limit | Preference, other: Limit | Preference) -> bool:
    return not any(_exclusive(a, b) for a in one.when for b in other.when)


def _exclusive(a: Test, b: Test) -> bool:
    """Tell whether two tests can never both hold."""
    if replace(a, negated=not a.negated) == b:
        return True
    if isinstance(a, ClockTest) and isinstance(b, ClockTest):
        edges = (second % DAY for second in (0, a.after, a.before, b.after, b.before))
        return not any(
            a.passes(second, day) != a.negated and b.passes(second, day) != b.negated
            for second, day in product(edges, range(7))
        )
    if isinstance(a, ClockTest) or isinstance(b, ClockTest) or a.source != b.source:
        return False
    if any(test.negated or test.within or test.hysteresis for test in (a, b)):
        return False
    if a.states and b.states:
        return not any(b.passes(state) for state in a.states) and set(a.states).isdisjoint(b.states)
    return not (a.states or b.states) and max(a.above, b.above) >= min(a.below, b.below)
