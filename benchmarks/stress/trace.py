"""What a run leaves behind, with the truth that Druthers never sees."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import batched
from typing import NamedTuple

from .scenario import Level, amount

NOISE = 3.01  # how far off a device may report a percentage


class Move(NamedTuple):
    """Someone sent a device somewhere. `by` is person, automation or druthers."""

    time: float
    entity: str
    level: Level
    by: str
    changes: bool = True  # whether the device took it, and was not going there anyway


def noise(entity: str) -> float:
    """Return how far a device's reports may stray."""
    return 0 if entity.startswith("climate") else NOISE


def same(entity: str, one: Level | None, other: Level | None) -> bool:
    """Tell whether two levels differ by no more than noise."""
    if one is None or other is None or "off" in (one, other):
        return one == other
    return abs(amount(one) - amount(other)) <= noise(entity)


class Line:
    """What Home Assistant showed for one entity. None is unavailable."""

    def __init__(self) -> None:
        self.times: list[float] = [-math.inf]
        self.values: list[Level | None] = [None]

    def add(self, time: float, value: Level | None) -> None:
        if value != self.values[-1]:
            self.times.append(time)
            self.values.append(value)

    def at(self, time: float) -> Level | None:
        return self.values[bisect_right(self.times, time) - 1]

    def over(self, start: float, end: float) -> list[Level | None]:
        return self.values[bisect_right(self.times, start) - 1 : bisect_right(self.times, end)]


@dataclass
class Trace:
    """`overrides` are the journal's, and `guesses` those of the usual rule."""

    shown: dict[str, Line] = field(default_factory=lambda: defaultdict(Line))
    moves: list[Move] = field(default_factory=list)
    lost: list[Move] = field(default_factory=list)
    downtimes: list[tuple[float, float]] = field(default_factory=list)
    overrides: list[Move] = field(default_factory=list)
    guesses: list[Move] = field(default_factory=list)
    events: int = 0

    def uptimes(self, start: float, end: float) -> list[tuple[float, float]]:
        """Return the parts of a span in which the hub was running, and so could see anything."""
        edges = [-math.inf, *(edge for downtime in self.downtimes for edge in downtime), math.inf]
        spans = ((max(start, up), min(end, down)) for up, down in batched(edges, 2, strict=True))
        return [(up, down) for up, down in spans if up <= down]

    def was_down(self, start: float, end: float) -> bool:
        return any(stop <= end and start <= restart for stop, restart in self.downtimes)
