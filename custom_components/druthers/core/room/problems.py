"""What is wrong in a room and needs someone to know."""

import math
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from .conditions import StateTest
from .guard import Guard
from .plan import Plan
from .rulebook import Rulebook
from .witness import Witness

# A device that a limit may need is reported after this long, and at once if it needs it now.
_MISSING_FOR = 300
_NEWS_AGAIN = 600  # a problem that comes and goes is announced no more often than this


class Trouble(StrEnum):
    """The kinds of problem, with what each one's subjects are."""

    BREACH = "breach"  # the controls that break an alert-only limit
    CLASH = "clash"  # the limits that it gives way to
    UNKNOWN_INPUT = "unknown_input"  # the sources that a limit cannot read
    UNAVAILABLE = "unavailable"  # the controls that a limit needs
    FAILED = "failed"  # a control that ignores our commands
    REPEATED = "repeated"  # a control that is put outside a limit again and again
    TIRED = "tired"  # a control that has used up its budget of moves
    OVERRIDDEN = "overridden"  # a control, and its stated preference that is overridden daily


class Problem(NamedTuple):
    """One thing that is wrong, and the limit that it concerns, if any."""

    kind: Trouble
    limit: str | None
    subjects: tuple[str, ...]


class Problems:
    """The present problems, and which of them are news."""

    def __init__(self) -> None:
        self.present: list[Problem] = []
        self.patient_until = 0.0  # devices take a while to appear after the hub starts
        self.due = math.inf
        self._announced: dict[Problem, float] = {}
        self._missing_since: dict[tuple[str, ...], float] = {}

    def update(self, now: float, found: Iterable[Problem]) -> list[Problem]:
        """Replace the problems, and return those to announce."""
        earlier, self.present = self.present, list(dict.fromkeys(found))
        if not earlier and not self.present:
            return []
        self._announced = {
            one: at for one, at in self._announced.items() if 0 <= now - at < _NEWS_AGAIN
        }
        news = [one for one in self.present if one not in earlier and one not in self._announced]
        self._announced |= dict.fromkeys(news, now)
        return news

    def of_limits(
        self, now: float, book: Rulebook, guard: Guard, plan: Plan, witnesses: Mapping[str, Witness]
    ) -> Iterator[Problem]:
        """Yield the problems that the limits have in a plan."""
        self.due = math.inf
        for clash in plan.clashes:
            yield Problem(Trouble.CLASH, clash.limit, clash.winners)
        for clause in plan.broken:
            controls = tuple(atom.control for atom in clause.atoms)
            readable = any(witnesses[control].available for control in controls)
            if clause.in_force and not clause.forces and readable:
                yield Problem(Trouble.BREACH, clause.limit.name, controls)
        if now < self.patient_until:
            self.due = self.patient_until
            return
        missing_since, self._missing_since = self._missing_since, {}
        for boundary in book.boundaries:
            name = boundary.limit.name
            if name in guard.suspended:
                continue
            tests = (gauge.test for gauge in boundary.gauges if gauge.truth is None)
            unknown = [test.source for test in tests if isinstance(test, StateTest)]
            unknown += boundary.unread
            if unknown:
                yield Problem(Trouble.UNKNOWN_INPUT, name, tuple(dict.fromkeys(unknown)))
            for atoms in boundary.clauses:
                if any(atom.allows is None or witnesses[atom.control].available for atom in atoms):
                    continue
                controls = tuple(atom.control for atom in atoms)
                since = self._missing_since[controls] = missing_since.get(controls, now)
                if name in guard.in_force or now >= since + _MISSING_FOR:
                    yield Problem(Trouble.UNAVAILABLE, name, controls)
                else:
                    self.due = min(self.due, since + _MISSING_FOR)
