"""What can be told of rules before any applies: which can coincide, and which then clash."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, product

from .bounds import Bounds, Clash
from .conditions import DAY, ClockTest, Test
from .devices import Devices
from .errors import ImpossibleLimitError
from .guard import Clause
from .model import Limit, Model, Preference, Setup
from .rulebook import Boundary, Rulebook
from .situation import Situation

_ANY_LEVEL = "?"  # meets no requirement, so that leaving a control still is seen to clash with one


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


def check_possible(limits: Sequence[Limit], setup: Setup) -> None:
    """Raise for a limit that can never be met, even alone."""
    forecast = _Forecast(setup, limits)
    for boundary in forecast.book.boundaries:
        bounds = forecast.bounds([replace(boundary, limit=replace(boundary.limit, correct=True))])
        if bounds.clashes or bounds.unreachable:
            clauses = bounds.unreachable or bounds.broken
            named = dict.fromkeys(atom.control for clause in clauses for atom in clause.atoms)
            raise ImpossibleLimitError(limit=boundary.limit.name, control=", ".join(named))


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
