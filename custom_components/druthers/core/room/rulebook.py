"""Preferences and limits, tied to a room's controls and gauges so that they are quick to apply."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ..nets.graph import parents_first
from .conditions import StateTest, Test, Truth, entity_of, source_of
from .facets import hidden_attribute
from .gauges import Gauge
from .levels import Control, Level, Span, Wanted
from .model import DEFAULT_IMPORTANCE, Limit, Preference, Requirement
from .situation import Judge, Situation, as_it_is

# A measurement that a limit reads is taken for dead after this long without a report.
STALE_AFTER = 24 * 3600


def all_hold(gauges: Iterable[Gauge], judge: Judge) -> Truth:
    """Return false if any test is, else unknown if any test is, else true."""
    truth: Truth = True
    for gauge in gauges:
        verdict = judge(gauge)
        if verdict is False:
            return False
        if verdict is None:
            truth = None
    return truth


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    """A preference, ready to apply. Tests on `parents` are judged by the levels being chosen."""

    preference: Preference
    priority: int
    gauges: tuple[Gauge, ...]
    context: tuple[Gauge, ...]
    parents: tuple[tuple[Control, StateTest], ...]
    tiers: tuple[tuple[Wanted, ...], ...]

    @property
    def importance(self) -> float:
        return self.preference.importance or DEFAULT_IMPORTANCE

    def favours(self, control: Control, level: Level) -> bool:
        """Tell whether a level is among this rule's best."""
        return any(control.fits(wanted, level) for wanted in self.tiers[0])


@dataclass(frozen=True, slots=True)
class Atom:
    """What a limit asks of one control. Without `allows`, it is that we leave it still."""

    control: str
    allows: Callable[[Level], bool] | None


@dataclass(frozen=True, slots=True, eq=False)
class Boundary:
    """A limit, ready to apply. Each clause needs one atom to hold.

    A move of ours could bring the limit into force. The atoms in `unless` are the ways not to.
    `unread` are the sources of the numbers that it asks for, and the room does not have.
    """

    limit: Limit
    gauges: tuple[Gauge, ...]
    context: tuple[Gauge, ...]
    unless: tuple[Atom, ...]
    clauses: tuple[tuple[Atom, ...], ...]
    unread: tuple[str, ...]


def hidden_numbers(requirement: Requirement) -> dict[str, str]:
    """Return the source of each number that is required of a control which is only on or off."""
    if not any(isinstance(one, Span) and one.at_least > 1 for one in requirement.allowed):
        return {}
    return {
        control: source_of(entity_of(control), attribute)
        for control in requirement.controls
        if (attribute := hidden_attribute(control))
    }


def _settable(control: Control, wanted: Iterable[Wanted]) -> tuple[Wanted, ...]:
    """Spell levels as the device does, and leave out any that it no longer has."""
    spelled = (one if isinstance(one, Span) else control.settable(one) for one in wanted)
    return tuple(one for one in spelled if one is not None)


def _with_default_staleness(test: Test) -> Test:
    if not isinstance(test, StateTest) or test.stale_after < math.inf:
        return test
    measures = not test.states and test.source.startswith("sensor.")
    return replace(test, stale_after=STALE_AFTER) if measures else test


class Rulebook:
    """All that a choice consults. It is rebuilt whole whenever any of its inputs changes."""

    def __init__(
        self,
        now: float,
        controls: Mapping[str, Control],
        situation: Situation,
        preferences: Sequence[Preference],
        limits: Sequence[Limit],
    ) -> None:
        self.controls, self._situation = controls, situation
        limits = [
            replace(limit, when=tuple(map(_with_default_staleness, limit.when))) for limit in limits
        ]
        rulings: list[Preference | Limit] = [*preferences, *limits]
        self._gauges = situation.follow(now, (test for one in rulings for test in one.when))
        self._tests = {one.id: [self._gauges[test] for test in one.when] for one in preferences}
        self._named: dict[str, list[Level]] = {control: [] for control in controls}
        self.boundaries = [self._bind_limit(limit) for limit in limits]
        self.rules: dict[str, list[Rule]] = {control: [] for control in controls}
        self.parents: dict[str, set[str]] = {control: set() for control in controls}
        self.by_id: dict[str, Rule] = {}
        for priority, preference in enumerate(preferences):
            self._add(priority, preference)
        self.order = parents_first(self.parents)
        self.levels = {
            control.id: list(dict.fromkeys([*self._named[control.id], *control.options]))
            for control in controls.values()
        }

    def may_apply(self, preference: str) -> bool:
        """Tell whether a preference is not known to be false. Its control may have yet to appear."""
        return (
            preference in self._tests and all_hold(self._tests[preference], as_it_is) is not False
        )

    def alike(
        self, parent: str, values: Sequence[Level | None], places: Iterable[int]
    ) -> list[list[int]]:
        """Group some of a control's values, by their places, so that no child tells a group's apart."""
        control = self.controls[parent]
        rules = self.by_id.values()
        tests = {test for rule in rules for other, test in rule.parents if other.id == parent}
        groups: dict[tuple[bool, ...], list[int]] = {}
        for place in places:
            level = values[place]
            verdicts = (
                () if level is None else (test.passes_level(control, level) for test in tests)
            )
            groups.setdefault(tuple(verdicts), []).append(place)
        return list(groups.values())

    def _parents_in(self, when: Iterable[Test]) -> dict[StateTest, Control]:
        return {
            test: control
            for test in when
            if isinstance(test, StateTest)
            and not test.lasting
            and (control := self._situation.control_read_by(test))
        }

    def _name(self, control: Control, wanted: Iterable[Wanted]) -> None:
        for one in wanted:
            self._named[control.id] += control.ends(one) if isinstance(one, Span) else [one]

    def _add(self, priority: int, preference: Preference) -> None:
        control = self.controls.get(preference.control)
        if control is None or not _settable(control, preference.order[0]):
            return
        parents = {
            test: parent
            for test, parent in self._parents_in(preference.when).items()
            # A test that would close a circle is judged by the present level instead.
            if not test.within and not self._descends(parent.id, control.id)
        }
        tiers = tuple(_settable(control, tier) for tier in preference.order)
        rule = Rule(
            preference,
            priority,
            tuple(self._gauges[test] for test in preference.when),
            tuple(self._gauges[test] for test in preference.when if test not in parents),
            tuple((parent, test) for test, parent in parents.items()),
            tiers,
        )
        self.rules[control.id].append(rule)
        self.by_id[preference.id] = rule
        self.parents[control.id].update(parent.id for parent in parents.values())
        self._name(control, (wanted for tier in tiers for wanted in tier))

    def _descends(self, control: str, ancestor: str) -> bool:
        seen, open_ = {control}, [control]
        while open_:
            fresh = self.parents[open_.pop()] - seen
            seen |= fresh
            open_ += fresh
        return ancestor in seen

    def _bind_limit(self, limit: Limit) -> Boundary:
        parents = self._parents_in(limit.when)
        clauses = [
            clause
            for group in limit.require
            for clause in product(*filter(None, map(self._atoms, group)))
            if clause
        ]
        return Boundary(
            limit,
            tuple(self._gauges[test] for test in limit.when),
            tuple(self._gauges[test] for test in limit.when if test not in parents),
            tuple(Atom(control.id, _fails(control, test)) for test, control in parents.items()),
            tuple(clauses),
            tuple(
                source
                for requirement in limit.requirements
                for source in hidden_numbers(requirement).values()
            ),
        )

    def _atoms(self, requirement: Requirement) -> list[Atom]:
        atoms = []
        for control in filter(None, map(self.controls.get, requirement.controls)):
            allowed = _settable(control, requirement.allowed)
            self._name(control, allowed)
            atoms.append(Atom(control.id, None if requirement.still else _fits(control, allowed)))
        return atoms


def _fits(control: Control, allowed: tuple[Wanted, ...]) -> Callable[[Level], bool]:
    verdicts: dict[Level, bool] = {}

    def allows(level: Level) -> bool:
        if level not in verdicts:
            if len(verdicts) > 512:
                verdicts.clear()
            verdicts[level] = any(control.fits(wanted, level) for wanted in allowed)
        return verdicts[level]

    return allows


def _fails(control: Control, test: StateTest) -> Callable[[Level], bool]:
    return lambda level: test.passes_level(control, level) == test.negated
