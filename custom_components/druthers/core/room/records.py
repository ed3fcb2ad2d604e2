"""What a room hands to its journal."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .conditions import Value
from .levels import Level


class Origin(StrEnum):
    """Who made a change."""

    OURS = "druthers"
    PERSON = "person"
    AUTOMATION = "automation"
    DEVICE = "device"
    UNKNOWN = "unknown"


class Actor(NamedTuple):
    """An origin, and which automation, account, preference or limit it was, if that is known."""

    origin: Origin
    id: str | None = None


class Sample(NamedTuple):
    """A source's reading from this time on. None is no reading."""

    time: float
    source: str
    value: Value


@dataclass(frozen=True, slots=True)
class Change:
    """A control went from one level to another. None is no reading.

    A change is recorded as soon as it begins, and again under the same `id` while it goes on. One
    that ends where it began is void, and is deleted. The changes of one `burst` are one comparison.
    """

    id: int
    time: float
    control: str
    before: Level | None
    after: Level | None
    actor: Actor
    burst: int

    @property
    def void(self) -> bool:
        return self.before == self.after

    @property
    def is_override(self) -> bool:
        return self.actor.origin is Origin.PERSON


@dataclass(frozen=True, slots=True)
class Answer:
    """A person said how outcome `a` stands to `b`, in a context of source readings.

    `relation` is better, worse, indifferent or incomparable. Both outcomes name the same controls.
    """

    id: int
    time: float
    a: dict[str, Level]
    b: dict[str, Level]
    relation: str
    context: dict[str, Value]


class Gap(NamedTuple):
    """A time that teaches nothing: learning was paused, the hub was off, or it was forgotten.

    A gap that is still open ends at infinity, and is recorded again when it closes.
    """

    start: float
    end: float


type Record = Sample | Change | Answer | Gap
