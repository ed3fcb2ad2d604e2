"""What a room is told and what it has learned: its set-up, preferences, habits and limits."""

import hashlib
import re
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from .conditions import Test
from .levels import Control, Wanted

DEFAULT_IMPORTANCE = 0.5


class Mode(StrEnum):
    """What a room does unasked, from least to most."""

    WATCH = "watch"
    SUGGEST = "suggest"
    ACT = "act"


@dataclass(frozen=True, slots=True)
class Setup:
    """A room's controls and surroundings.

    `context` lists the sources to learn from, and `indoor_light` those that the room's own lamps
    brighten. `place` is latitude and longitude.
    """

    controls: tuple[Control, ...]
    context: tuple[str, ...] = ()
    time_zone: str = "UTC"
    place: tuple[float, float] | None = None
    temperature_unit: str = "°C"
    indoor_light: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Preference:
    """When all tests hold, levels in an earlier tier of `order` are better, and omitted ones last."""

    control: str
    when: tuple[Test, ...]
    order: tuple[tuple[Wanted, ...], ...]
    importance: float | None = None
    name: str | None = None

    @cached_property
    def id(self) -> str:
        """A digest of what it says, so that a hold on it outlasts a restart or a new name."""
        # 20 and 20.0 say the same, and a document does not keep them apart.
        said = re.sub(r"\.0\b", "", repr((self.control, self.when, self.order)))
        return hashlib.blake2s(said.encode(), digest_size=6).hexdigest()


@dataclass(frozen=True, slots=True)
class HabitRecord:
    """The evidence for a habit. `evidence` holds the ids of the changes behind it."""

    overrides: int = 0
    days: int = 0
    kept: int = 0
    undone: int = 0
    evidence: tuple[int, ...] = ()


@dataclass(frozen=True)
class Habit(Preference):
    """A learned preference. It has one tier: its level, then any that are as good."""

    record: HabitRecord = field(default_factory=HabitRecord)


@dataclass(frozen=True, slots=True)
class Requirement:
    """Each of `controls` is at one of the `allowed` levels, or is left `still` by us."""

    controls: tuple[str, ...]
    allowed: tuple[Wanted, ...] = ()
    still: bool = False


@dataclass(frozen=True, slots=True)
class Limit:
    """A hard rule: when all tests hold, each group in `require` has one requirement that is met."""

    name: str
    when: tuple[Test, ...]
    require: tuple[tuple[Requirement, ...], ...]
    correct: bool = True
    restore: bool = True
    enforce_if_unknown: bool = False

    @property
    def requirements(self) -> list[Requirement]:
        """The requirements of all its groups."""
        return [requirement for group in self.require for requirement in group]


@dataclass(frozen=True, slots=True)
class Model:
    """What people have stated, highest priority first."""

    preferences: tuple[Preference, ...] = ()
    limits: tuple[Limit, ...] = ()
