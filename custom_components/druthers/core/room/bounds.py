"""What the limits allow at one moment, as constraints over each control's levels."""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..nets.constraints import Constraints
from .devices import Devices
from .facets import UNFORESEEN, Aim
from .guard import Clause
from .levels import Level
from .rulebook import Atom

STAY = 1  # the mask of a control's present level, which comes first among its values

type Masks = list[tuple[int, int]]


class Clash(NamedTuple):
    """A limit that gives way, and the higher ones that it cannot hold beside."""

    limit: str
    winners: tuple[str, ...]


def _or_stay(clause: Clause, masks: Masks) -> list[tuple[Clause, Masks]]:
    """Leave a breach that we cannot or must not mend, but make no move inside it."""
    return [(clause, [*masks, (variable, STAY)]) for variable, _ in masks]


class Bounds:
    """Numbers the levels of the controls that limits name, and settles clashes by priority.

    `levels` holds each control's present level. A control with none cannot move, and meets a
    requirement only if it is `dormant`. A `stuck` one cannot move either.
    """

    def __init__(
        self,
        clauses: Sequence[Clause],
        levels: Mapping[str, Level | None],
        candidates: Mapping[str, Sequence[Level]],
        devices: Devices,
        *,
        dormant: Container[str] = (),
        stuck: Container[str] = (),
    ) -> None:
        self._levels, self._candidates, self._devices = levels, candidates, devices
        self._clauses, self._dormant, self._stuck = clauses, dormant, stuck
        self.index: dict[str, int] = {}
        self.values: list[list[Level | None]] = []
        self.kept: list[tuple[Clause, Masks]] = []
        self.broken: list[Clause] = []
        self.unreachable: list[Clause] = []
        self.clashes: list[Clash] = []
        for clause in clauses:
            self._take(clause)
        if any(clause.forces for clause in self.broken) and not self._satisfiable(self.kept):
            self._settle_clashes()

    def constraints(self) -> Constraints:
        """Return a solver over the kept clauses, already holding one outcome that meets them."""
        constraints = Constraints(self._sizes(), (masks for _, masks in self.kept))
        constraints.satisfy([-1] * len(self.values))
        return constraints

    @property
    def couples(self) -> bool:
        """Whether any limit ties two controls together."""
        return any(variable != masks[0][0] for _, masks in self.kept for variable, _ in masks)

    def admits(self, variable: int, mask: int) -> bool:
        """Tell whether a control can take one of some values. Only for limits that couple nothing."""
        for _, masks in self.kept:
            if masks[0][0] == variable:
                mask &= reduce(or_, (allowed for _, allowed in masks))
        return bool(mask)

    def beside(self, control_id: str, level: Level) -> Level | None:
        """Return what a call for one end of a range gives the other, when that has no move planned.

        It is the level last seen, pushed along if the ends would cross. If that is a change which
        the limits forbid, it is the nearest that they allow.
        """
        devices, partner = self._devices, self._devices.partners.get(control_id)
        control = devices.controls[control_id]
        if partner is None or (usual := devices.beside(control, level)) is None:
            return None
        if usual == self._levels[partner]:
            return usual
        numbers = (one for one in self._candidates[partner] if not isinstance(one, str))
        options = [usual, *(one for one in numbers if devices.beside(control, level, one) == one)]
        for atom in (atom for clause in self._clauses for atom in clause.atoms):
            if atom.control == partner and atom.allows:
                options = list(filter(atom.allows, options)) or options
        return min(options, key=lambda one: control.distance(usual, one))

    def _sizes(self) -> list[int]:
        return [len(values) for values in self.values]

    def _variable(self, control: str) -> int:
        if control not in self.index:
            level = self._levels[control]
            fixed = level is None or control in self._stuck
            others = [] if fixed else [one for one in self._candidates[control] if one != level]
            self.index[control] = len(self.values)
            self.values.append([level, *others])
        return self.index[control]

    def _mask(self, atom: Atom) -> tuple[int, int]:
        variable = self._variable(atom.control)
        if atom.allows is None:
            return variable, STAY
        mask = 0
        for place, level in enumerate(self.values[variable]):
            if atom.control in self._dormant if level is None else atom.allows(level):
                mask |= 1 << place
        return variable, mask

    def _take(self, clause: Clause) -> None:
        masks = [self._mask(atom) for atom in clause.atoms]
        holds = any(mask & STAY for _, mask in masks)
        if not holds:
            self.broken.append(clause)
        stays_broken = not (holds or (clause.forces and any(mask for _, mask in masks)))
        if stays_broken:
            if clause.forces:
                self.unreachable.append(clause)
            self.kept += _or_stay(clause, masks)
        else:
            self.kept.append((clause, masks))
        for atom, (_, mask) in zip(clause.atoms, masks, strict=True):
            # Other facets can follow a correction. The ends of a range must agree with it.
            for sibling in self._devices.siblings[atom.control]:
                if (
                    mask & STAY
                    or stays_broken
                    or self._devices.partners.get(sibling) == atom.control
                ):
                    self.kept += self._through(sibling, clause, atom)

    def _through(self, sibling: str, clause: Clause, atom: Atom) -> Iterator[tuple[Clause, Masks]]:
        """Bar the moves of another facet of the entity that would break an atom as a side effect."""
        control, side_effects = self._devices.controls[sibling], self._devices.side_effects
        effects = {
            level: side_effects(control, level, self.beside(sibling, level)).get(atom.control)
            for level in self._candidates[sibling]
        }
        safe = {level for level, effect in effects.items() if not self._breaks(atom, effect)}
        if len(safe) < len(effects):
            harmless = Atom(sibling, (safe | {self._levels[sibling]}).__contains__)
            others = tuple(other for other in clause.atoms if other.control != atom.control)
            variable, mask = self._mask(harmless)
            masks = [(variable, mask | STAY), *map(self._mask, others)]
            unforeseen = atom.control if UNFORESEEN in effects.values() else None
            atoms = (harmless, *others)
            yield clause._replace(atoms=atoms, indirect=True, unforeseen=unforeseen), masks

    def _breaks(self, atom: Atom, effect: Aim | None) -> bool:
        if effect is None or effect == self._levels[atom.control]:
            return False
        return effect is UNFORESEEN or atom.allows is None or not atom.allows(effect)

    def _satisfiable(self, kept: Sequence[tuple[Clause, Masks]]) -> bool:
        with Constraints(self._sizes(), (masks for _, masks in kept)) as constraints:
            return constraints.satisfy([-1] * len(self.values)) is not None

    def _settle_clashes(self) -> None:
        wanted, self.kept = self.kept, []
        overruled: list[tuple[Clause, Masks]] = []
        for entry in wanted:
            if self._satisfiable([*self.kept, entry]):
                self.kept.append(entry)
                continue
            overruled += _or_stay(*entry)
            needed = self.kept
            for name in reversed(dict.fromkeys(clause.limit.name for clause, _ in needed)):
                without = [other for other in needed if other[0].limit.name != name]
                if not self._satisfiable([*without, entry]):
                    needed = without
            winners = tuple(dict.fromkeys(clause.limit.name for clause, _ in needed))
            if (clash := Clash(entry[0].limit.name, winners)) not in self.clashes:
                self.clashes.append(clash)
        for entry in overruled:
            if self._satisfiable([*self.kept, entry]):
                self.kept.append(entry)
