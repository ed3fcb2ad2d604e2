"""Which limits are in force, and the check that every command passes as it is sent."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .facets import UNFORESEEN, Aim
from .levels import Level
from .model import Limit
from .rulebook import Atom, Boundary, Rulebook, all_hold
from .situation import Judge, as_it_is
from .witness import Witness


class Clause(NamedTuple):
    """One of the atoms must hold. If it does not `force`, it only bars our moves into a breach.

    An `indirect` one bars moves for their effect on another facet. If it bars a preset, it names
    the limited control whose level would be `unforeseen`.
    """

    limit: Limit
    atoms: tuple[Atom, ...]
    in_force: bool
    indirect: bool = False
    unforeseen: str | None = None

    @property
    def forces(self) -> bool:
        return self.in_force and self.limit.correct

    def holds_at(
        self, levels: Mapping[str, Level | None], present: Mapping[str, Level | None]
    ) -> bool:
        """Tell whether moving from the present levels to these meets the clause."""
        for atom in self.atoms:
            level = levels[atom.control]
            if atom.allows is None:
                if level == present[atom.control]:
                    return True
            elif level is not None and atom.allows(level):
                return True
        return False


class Guard:
    """Remembers the limits in force, because not knowing never ends one."""

    def __init__(self) -> None:
        self.in_force: set[str] = set()
        self.suspended: dict[str, float] = {}

    def update(self, now: float, book: Rulebook) -> list[Clause]:
        """Bring the limits up to date, and return their clauses, highest priority first."""
        if self.suspended:
            self.suspended = {name: until for name, until in self.suspended.items() if until > now}
        self.in_force = {
            boundary.limit.name for boundary in book.boundaries if self._binds(boundary, as_it_is)
        }
        return self.clauses(book, as_it_is)

    def _binds(self, boundary: Boundary, judge: Judge) -> bool:
        limit = boundary.limit
        if limit.name in self.suspended:
            return False
        truth = all_hold(boundary.gauges, judge)
        if truth is None:
            return limit.enforce_if_unknown or limit.name in self.in_force
        return truth

    def clauses(self, book: Rulebook, judge: Judge) -> list[Clause]:
        """Return the clauses that apply in a situation, highest priority first."""
        clauses = []
        for boundary in book.boundaries:
            limit = boundary.limit
            if limit.name in self.suspended or all_hold(boundary.context, judge) is False:
                continue
            in_force = self._binds(boundary, judge)
            unless = () if in_force else boundary.unless
            clauses += [Clause(limit, (*atoms, *unless), in_force) for atoms in boundary.clauses]
        return clauses

    @property
    def due(self) -> float:
        return min(self.suspended.values(), default=math.inf)


def _is_certain(atom: Atom, witness: Witness) -> bool:
    """Tell whether an atom holds now, and will when what is under way has finished."""
    expected = witness.expected
    if expected is None or witness.raw is None:
        return witness.available
    if atom.allows is None:
        return True
    return atom.allows(expected) and (not witness.travelling or atom.allows(witness.raw))


def obstacles(
    clauses: Iterable[Clause], witnesses: Mapping[str, Witness], control: str, level: Aim
) -> list[Clause]:
    """Return the clauses that a command would break if it were sent this instant.

    Another device counts only once it has arrived, so enabling commands go first.
    """
    broken = []
    for clause in clauses:
        own = [atom for atom in clause.atoms if atom.control == control]
        if not own or (
            level is not UNFORESEEN and any(atom.allows and atom.allows(level) for atom in own)
        ):
            continue
        others = (atom for atom in clause.atoms if atom.control != control)
        if not any(_is_certain(atom, witnesses[atom.control]) for atom in others):
            broken.append(clause)
    return broken
