"""How two outcomes stand to each other."""

from dataclasses import dataclass
from enum import StrEnum

from .variables import Outcome


class Relation(StrEnum):
    """How the first outcome stands to the second."""

    BETTER = "better"
    WORSE = "worse"
    INDIFFERENT = "indifferent"
    INCOMPARABLE = "incomparable"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, forward: bool, backward: bool) -> Relation:
        """Name the relation, given whether `a ≿ b` and whether `b ≿ a`."""
        if forward:
            return cls.INDIFFERENT if backward else cls.BETTER
        return cls.WORSE if backward else cls.INCOMPARABLE

    @property
    def directions(self) -> tuple[bool, bool]:
        """Whether it says that `a ≿ b`, and whether that `b ≿ a`."""
        tied = self is Relation.INDIFFERENT
        return tied or self is Relation.BETTER, tied or self is Relation.WORSE


@dataclass(frozen=True, slots=True)
class Verdict:
    """A relation, and in a CP-net the flips that prove it.

    `flips` lists the outcomes from the better one to the worse one, both included. For an
    indifferent pair it leads from the first to the second, and `flips_back` returns.
    """

    relation: Relation
    flips: list[Outcome] | None = None
    flips_back: list[Outcome] | None = None
