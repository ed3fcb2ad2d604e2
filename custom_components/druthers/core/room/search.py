"""The best state that the limits allow: the class-by-class search of a CP-net, parents first."""

import math
from collections import Counter
from collections.abc import Callable, Container, Sequence
from itertools import takewhile

from .bounds import STAY, Bounds
from .devices import Devices
from .facets import UNFORESEEN
from .levels import OFF, Level
from .plan import Choice, Plan, Scene, Status
from .rows import Row, Tiers, build_row, classes, unknown_sources
from .rulebook import Rulebook, all_hold

_NO_ROW = Row([])
_ONE_BREACH = 1000  # outweighs any place in a list


class Search:
    """One choice being made. `levels` ends up as the chosen outcome."""

    def __init__(self, book: Rulebook, devices: Devices, scene: Scene) -> None:
        self.book, self.scene, self._devices = book, scene, devices
        self.levels = dict(scene.levels)
        limited = {atom.control for clause in scene.clauses for atom in clause.atoms}
        waking = ((control, devices.waking_level(control)) for control in limited)
        self._waking = {one: level for one, level in waking if isinstance(level, int | float)}
        extra = self._waking | {control: errand.level for control, errand in scene.errands.items()}
        self.candidates = book.levels | {
            control: list(dict.fromkeys([level, *book.levels[control]]))
            for control, level in extra.items()
        }
        self.bounds = Bounds(
            scene.clauses,
            scene.levels,
            self.candidates,
            devices,
            dormant=scene.dormant,
            stuck=scene.stuck,
        )
        self._rows: dict[str, Row] = {}
        self._favourites: dict[str, Level | None] = {}
        self._ties: dict[str, Sequence[int]] = {}
        self._adopted = False
        self._narrow: Callable[[int, int], bool] = self.bounds.admits

    def run(self, first: Container[str] = ()) -> None:
        """Search. Where a limit lets only some controls have their way, those in `first` do."""
        if not self.bounds.couples:
            for control in self.book.order:
                for rival in self._devices.rivals.get(control, ()):
                    if self._leads(rival, control):
                        self._decide_alone(rival)
                self._decide_alone(control)
            return
        with self.bounds.constraints() as constraints:
            self._narrow = constraints.narrow
            free, errands = self.scene.free, self.scene.errands
            self._keep([one for one in self.bounds.index if one not in free and one not in errands])
            self._keep([one for one in self.scene.holds if not self._may_improve(one)])
            for control in sorted(self.book.order, key=lambda one: self._urgency(one, first)):
                self._visit(control)
            self._keep(list(self.bounds.index))
            for control in self._ties:
                self._break_tie(control)

    def adopt(self, outcome: dict[str, Level | None]) -> None:
        """Take another outcome that the limits allow, in place of the one found."""
        self.levels |= outcome
        self._adopted = True
        for control in self.book.order:
            tiers = self._fix_row(control)
            if self.scene.levels[control] is not None:
                self._favour(control, tiers)

    def _may_improve(self, control: str) -> bool:
        """Let a held control stay or do better, if it has a wish. It is never dragged along."""
        if control not in self.bounds.index or control in self.scene.errands:
            return True
        tiers = self.tiers(control, self.row(control, self.levels))
        places = [place for tie in self._classes(control, tiers) for place in tie]
        no_worse = sum(1 << place for place in places[: places.index(0) + 1])
        return no_worse != STAY and self._narrow(self.bounds.index[control], no_worse)

    def _urgency(self, control: str, first: Container[str]) -> tuple[float, float]:
        """Rank controls by importance. No present level counts, or two could take turns for ever."""
        if control in self.scene.errands:
            return -math.inf, 0
        for rule in self.book.rules[control]:
            if all_hold(rule.context, self.scene.judge):
                return -rule.importance - (control in first), rule.priority
        return 0, 0

    def _leads(self, control: str, other: str) -> bool:
        """Tell whether a control can be decided now, and has a better claim than another."""
        ready = self.book.parents[control] <= self._rows.keys()
        return ready and self._urgency(control, ()) < self._urgency(other, ())

    def _visit(self, control: str) -> None:
        if control in self._rows:
            return
        for parent in sorted(self.book.parents[control]):
            self._visit(parent)
            self._pin_for_children(parent)
        self._decide(control)

    def _keep(self, controls: Sequence[str]) -> None:
        """Leave controls as they are, or as near as a breach allows, and so move the fewest.

        The latest hold gets the first claim, and a control that mends the most breaches the last.
        """
        claims = [control for control in controls if control not in self._ties]
        if not claims:
            return
        mends: Counter[str] = Counter()
        for clause in self.bounds.broken:
            for place, atom in enumerate(clause.atoms):
                mends[atom.control] += _ONE_BREACH - place  # among equals, the first listed mends
        holds = self.scene.holds
        claims.sort(key=lambda one: (-holds[one].since if one in holds else 0, mends[one]))
        for control in claims:
            self._favourites.setdefault(control, self.scene.levels[control])
            if self._narrow(self.bounds.index[control], STAY):
                self._ties[control] = [0]
            else:
                # The smallest change to a thermostat that is off is to let it carry on.
                tiers = ((self._waking[control],),) if control in self._waking else ()
                self._commit(control, self._classes(control, tiers))

    def _pin_for_children(self, parent: str) -> None:
        """Narrow a parent's tie class to values that none of its children tells apart."""
        if parent not in self.bounds.index:
            return
        self._keep([parent])
        values = self.bounds.values[self.bounds.index[parent]]
        self._commit(parent, self.book.alike(parent, values, self._ties[parent]))

    def row(self, control: str, levels: dict[str, Level | None]) -> Row:
        """Return a control's row, with its parents at these levels."""
        scene = self.scene
        if control not in scene.free or not self.book.rules[control]:
            return _NO_ROW
        silenced = scene.holds[control].silenced if control in scene.holds else ()
        return build_row(self.book.rules[control], scene.judge, levels, silenced, scene.now)

    def has_its_way(self, control: str, outcome: dict[str, Level | None]) -> bool:
        """Tell whether a control is at one of its best levels in an outcome."""
        rules, level = self.row(control, outcome).rules, outcome[control]
        return (
            bool(rules)
            and level is not None
            and rules[0].favours(self.book.controls[control], level)
        )

    def tiers(self, control: str, row: Row) -> Tiers:
        """Return the levels that a control wants, best first."""
        if errand := self.scene.errands.get(control):
            return ((errand.level,),)
        return () if row.awaited else row.tiers

    def _fix_row(self, control: str) -> Tiers:
        """Settle a control's row, now that its parents are chosen, and return its tiers."""
        row = self._rows[control] = self.row(control, self.levels)
        return self.tiers(control, row)

    def _decide_alone(self, control: str) -> None:
        """Decide a control that no limit ties to another, for which no solver is needed."""
        if control in self._rows:
            return
        self._decide(control)
        if control in self.bounds.index:
            self._keep([control])
            self._break_tie(control)

    def _break_tie(self, control: str) -> None:
        self._commit(control, [[place] for place in self._ties[control]])

    def _decide(self, control: str) -> None:
        tiers, level = self._fix_row(control), self.scene.levels[control]
        if not tiers or level is None or control in self._ties:
            return
        favourite = self._favour(control, tiers)
        if control in self.bounds.index:
            ranked = self._classes(control, tiers)
            if self._devices.siblings[control]:
                values = self.bounds.values[self.bounds.index[control]]
                polite = [
                    [one for one in tie if self.may_take(control, values[one])] for tie in ranked
                ]
                ranked = [*polite, *ranked]
            self._commit(control, ranked)
        elif control not in self.scene.stuck:
            self.levels[control] = favourite

    def _favour(self, control_id: str, tiers: Tiers) -> Level:
        """Return the level that a control would take if there were no limits."""
        control, level = self.book.controls[control_id], self.scene.levels[control_id]
        assert level is not None
        if tiers and not any(control.fits(wanted, level) for wanted in tiers[0]):
            values = (level, *[one for one in self.candidates[control_id] if one != level])
            ranked = (values[place] for tie in classes(control, tiers, values) for place in tie)
            level = next(one for one in ranked if self.may_take(control_id, one))
        self._favourites[control_id] = level
        return level

    def may_take(self, control_id: str, level: Level | None) -> bool:
        """Tell whether a move for comfort leaves the entity's other controls to whoever has them."""
        devices, scene = self._devices, self.scene
        if not devices.siblings[control_id] or level is None or level == scene.levels[control_id]:
            return True
        controls = self.book.controls
        if self._crosses(control_id, level):
            return control_id in scene.errands
        governed = dict.fromkeys(devices.governed(controls[control_id]), UNFORESEEN)
        for other, effect in (governed | devices.side_effects(controls[control_id], level)).items():
            leads = control_id in devices.governed(controls[other]) and self._has_a_wish(other)
            if effect != scene.levels[other] and (leads or other in scene.holds):
                return control_id in scene.errands
        return True

    def _has_a_wish(self, control: str) -> bool:
        """Tell whether a mode has any preference, or a preset has one that applies."""
        rules = self.book.rules[control]
        if self._devices.reset_by(self.book.controls[control]):
            return any(all_hold(rule.gauges, self.scene.judge) for rule in rules)
        return bool(rules)

    def _crosses(self, control_id: str, level: Level) -> bool:
        """Tell whether a setpoint would take another from the level that it has chosen.

        The one that chooses first has its way, or the two would undo each other for ever.
        """
        devices, control = self._devices, self.book.controls[control_id]
        for rival in devices.rivals[control_id]:
            chosen, chose_first = (
                self.levels[rival],
                rival in takewhile(control_id.__ne__, self._rows),
            )
            if chose_first and chosen is not None and self.tiers(rival, self._rows[rival]):
                beside = chosen if rival == devices.partners.get(control_id) else None
                if devices.side_effects(control, level, beside).get(rival, chosen) != chosen:
                    return True
        return False

    def _beside(self, choice: Choice) -> Level | None:
        """Return what a move's call gives the other end of a range: its planned level, if it can."""
        assert choice.after is not None
        control, partner = (
            self.book.controls[choice.control],
            self._devices.partners[choice.control],
        )
        planned = self.levels[partner]
        moves = planned != self.scene.levels[partner] and not isinstance(planned, str)
        if moves and self._devices.beside(control, choice.after, planned) == planned:
            return planned
        return self.bounds.beside(control.id, choice.after)

    def _classes(self, control: str, tiers: Tiers) -> Sequence[Sequence[int]]:
        values = [one for one in self.bounds.values[self.bounds.index[control]] if one is not None]
        return classes(self.book.controls[control], tiers, tuple(values)) if values else [[0]]

    def _commit(self, control: str, ties: Sequence[Sequence[int]]) -> None:
        """Confine a control to the best class that the limits leave open, never to one tied value."""
        variable = self.bounds.index[control]
        for places in ties:
            if self._narrow(variable, sum(1 << place for place in places)):
                self._ties[control] = places
                level, present = self.bounds.values[variable][places[0]], self.scene.levels[control]
                lit_anyhow = self.book.controls[control].is_loose(level) and present != OFF
                self.levels[control] = present if lit_anyhow else level
                return

    def plan(self) -> Plan:
        """Return the outcome with its reasons."""
        bounds = self.bounds
        waits = (row.awaited_until for row in self._rows.values() if row.awaited)
        return Plan(
            {control: self._explain(control) for control in self.book.controls},
            [clause for clause, _ in bounds.kept],
            bounds.broken,
            bounds.unreachable,
            bounds.clashes,
            min(waits, default=math.inf),
        )

    def _explain(self, control: str) -> Choice:
        before, after = self.scene.levels[control], self.levels[control]
        row, hold = self._rows[control], self.scene.holds.get(control)
        hold = None if hold and hold.overtaken else hold
        errand = self.scene.errands.get(control)
        choice = Choice(control, before, after, Status.NO_EVIDENCE, hold=hold)
        if control in self.scene.stuck:
            choice = choice._replace(stuck=True)
        elif errand:
            asked = errand.origin or choice._replace(status=Status.MOVED)
            choice = asked._replace(before=before, after=after, purpose=errand.purpose, corrects=())
        elif row.awaited:
            choice = choice._replace(awaited=unknown_sources(row.awaited, self.scene.judge))
        elif row.rules and before is not None:
            status = Status.ALREADY if before == after else Status.MOVED
            choice = Choice(control, before, after, status, row.rules[0].preference, hold=hold)
            if self._adopted and not self.has_its_way(control, self.levels):
                choice = choice._replace(status=Status.LIMITED, outweighed=True)
            elif self._devices.siblings[control] and not self.has_its_way(control, self.levels):
                favourite = self.levels | {control: self._favourites.get(control, before)}
                if not self.has_its_way(control, favourite):
                    choice = choice._replace(status=Status.LIMITED, yields=True)
        if hold and before == after and not errand:
            choice = choice._replace(status=Status.HELD)
        if control in self._devices.partners and choice.moves:
            choice = choice._replace(beside=self._beside(choice))
        return self._name_limits(choice) if control in self.bounds.index else choice

    def _name_limits(self, choice: Choice) -> Choice:
        control, bounds = choice.control, self.bounds
        favourite = self._favourites.get(control, choice.before)
        if favourite is None or choice.after is None:
            return choice
        corrects = {
            clause.limit.name: None
            for clause in bounds.broken
            for atom in clause.atoms
            if clause.forces
            and atom.control == control
            and atom.allows
            and atom.allows(choice.after)
        }
        choice = choice._replace(corrects=tuple(corrects))
        if favourite == choice.after or (
            not choice.purpose and self.has_its_way(control, self.levels)
        ):
            return choice
        levels = self.levels | {control: favourite}
        barring = [
            clause
            for clause, _ in bounds.kept
            if any(atom.control == control for atom in clause.atoms)
            and not clause.holds_at(levels, self.scene.levels)
        ]
        if not barring:
            return choice
        limits = dict.fromkeys(clause.limit.name for clause in barring)
        if all(clause.unforeseen and clause.atoms[0].control == control for clause in barring):
            unforeseen = dict.fromkeys(clause.unforeseen for clause in barring if clause.unforeseen)
            choice = choice._replace(unforeseen=tuple(unforeseen))
        overruled = (clash.limit for clash in bounds.clashes if limits.keys() & set(clash.winners))
        return choice._replace(
            status=Status.LIMITED, limits=tuple(limits), overruled=tuple(overruled)
        )
