"""What goes into a choice, and what comes out."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from .bounds import Clash
from .guard import Clause
from .holds import Hold
from .levels import Level
from .model import Preference
from .records import Actor
from .situation import Judge, as_it_is


class Status(StrEnum):
    """What became of a control in a choice."""

    MOVED = "moved"
    ALREADY = "already"
    HELD = "held"
    LIMITED = "limited"
    NO_EVIDENCE = "no_evidence"


class Purpose(StrEnum):
    """Why we want a level that no preference is asking for at this moment."""

    ASKED = "asked"
    RESTORE = "restore"
    UNDO = "undo"


class Choice(NamedTuple):
    """One control's part in a plan, with all that its reason is made from.

    `limits` kept it from the level it would have had, `corrects` are those whose breach it mends,
    and `overruled` gave way to them. `awaited` lists sources that must be known first.
    `unforeseen` lists the limited controls that a move would send nobody knows where.
    `beside` is what the call gives the other end of a range, if the room has that too.
    """

    control: str
    before: Level | None
    after: Level | None
    status: Status
    preference: Preference | None = None
    limits: tuple[str, ...] = ()
    corrects: tuple[str, ...] = ()
    overruled: tuple[str, ...] = ()
    awaited: tuple[str, ...] = ()
    purpose: Purpose | None = None
    hold: Hold | None = None
    stuck: bool = False
    outweighed: bool = False  # by a more important preference, in the possibilistic ranking
    yields: bool = False  # to another facet of its device, which is held or has chosen
    unforeseen: tuple[str, ...] = ()
    beside: Level | None = None

    @property
    def moves(self) -> bool:
        return self.before != self.after

    @property
    def is_for_comfort(self) -> bool:
        """Whether it is a preference's own doing, unasked."""
        return self.preference is not None and not (self.corrects or self.purpose)


class Errand(NamedTuple):
    """A level to reach in any mode, inside the limits. It lasts through waits and retries."""

    level: Level
    purpose: Purpose
    expires: float
    origin: Choice | None = None  # the choice that asked for it
    on_behalf: Actor | None = None  # the person whose override it counts as


@dataclass(slots=True)
class Scene:
    """The room at one moment, real or supposed.

    Only `free` controls follow their preferences, and only those without a hold can be dragged
    along by another's move. The rest move for an errand, or to mend a breach.
    """

    now: float
    levels: Mapping[str, Level | None]
    clauses: list[Clause]
    free: Collection[str]
    judge: Judge = as_it_is
    holds: Mapping[str, Hold] = field(default_factory=dict)
    errands: Mapping[str, Errand] = field(default_factory=dict)
    dormant: Collection[str] = ()
    stuck: Collection[str] = ()

    def breached(self) -> set[str]:
        """Return the controls that could mend a present breach."""
        return {
            atom.control
            for clause in self.clauses
            if clause.forces and not clause.holds_at(self.levels, self.levels)
            for atom in clause.atoms
        }


@dataclass(slots=True)
class Plan:
    """A choice for each control, and how the limits fared. It stands until `due` at the latest."""

    choices: dict[str, Choice] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    broken: list[Clause] = field(default_factory=list)
    unreachable: list[Clause] = field(default_factory=list)
    clashes: list[Clash] = field(default_factory=list)
    due: float = math.inf

    @property
    def moves(self) -> list[Choice]:
        return [choice for choice in self.choices.values() if choice.moves]
