"""A control and the levels it can take."""

import math
from dataclasses import dataclass

type Level = str | float

OFF, ON, CLOSED, OPEN = "off", "on", "closed", "open"
# A lit lamp that reports a hue instead of a white tone. It can be read, never set.
COLOURED = "coloured"
# A running device that follows none of its presets. It can be set only if the device lists it.
NO_PRESET = "none"
# A device that takes commands and reports nothing. It meets no requirement.
UNREAD = "unread"

_AMOUNTS = {OFF: -math.inf, ON: 100.0}
_EPSILON = 1e-6


@dataclass(frozen=True, slots=True)
class Span:
    """Every level between two numbers, inclusive. `off` lies below every number."""

    at_least: float = -math.inf
    at_most: float = math.inf


type Wanted = Level | Span


@dataclass(frozen=True, slots=True)
class Scale:
    """The numbers that a control takes. Readings within `tolerance` are one level."""

    low: float
    high: float
    step: float = 1
    tolerance: float = 0
    unit: str = ""


def tidy(number: float) -> float:
    """Drop float noise, and the fraction of a whole number."""
    number = round(number, 4)
    return int(number) if number == int(number) else number


def as_number(value: object) -> float | None:
    """Return the finite number that a state or an attribute spells, if any."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return None
    try:
        number = float(value)
    except ValueError, OverflowError:
        return None
    return number if math.isfinite(number) else None


@dataclass(frozen=True, slots=True)
class Control:
    """One settable facet of an entity: named levels, numbers on a scale, or both.

    In an `ordered` control the names stand among the numbers. On a scale, `on` means lit at
    whatever number the device picks. Slats that tilt past the level are open short of 100.
    """

    id: str
    options: tuple[str, ...] = ()
    scale: Scale | None = None
    ordered: bool = False
    travel: float = 10
    closed_at: float = 0
    open_at: float = 100

    @property
    def entity_id(self) -> str:
        return self.id.partition(":")[0]

    @property
    def domain(self) -> str:
        return self.id.partition(".")[0]

    @property
    def is_described(self) -> bool:
        """Whether its levels are known. They are not until its entity has appeared."""
        return bool(self.options or self.scale)

    def amount(self, level: Level) -> float | None:
        """Return where a level stands among the numbers."""
        if not isinstance(level, str):
            return level
        if not self.ordered:
            return None
        if level == OPEN:
            return self.open_at
        return self.closed_at if level == CLOSED else _AMOUNTS.get(level)

    def is_loose(self, level: object) -> bool:
        """Tell whether a level leaves the number to the device."""
        return level == ON and self.scale is not None

    def same(self, one: Level, other: Level) -> bool:
        """Tell whether two levels differ by no more than the device's own noise."""
        if one == other:
            return True
        if self.scale is None or ON in (one, other):
            return False
        a, b = self.amount(one), self.amount(other)
        return a is not None and b is not None and abs(a - b) <= self.scale.tolerance + _EPSILON

    def fits(self, wanted: Wanted, level: Level) -> bool:
        """Tell whether a level is certain to be the wanted one, or inside the wanted span."""
        if not isinstance(wanted, Span):
            if self.is_loose(wanted):
                return level == ON or not isinstance(level, str)
            return self.same(wanted, level)
        if self.scale and level == ON:
            return wanted.at_least <= self.scale.low and wanted.at_most >= self.scale.high
        amount = self.amount(level)
        return amount is not None and (
            wanted.at_least - _EPSILON <= amount <= wanted.at_most + _EPSILON
        )

    def distance(self, wanted: Wanted, level: Level) -> float:
        """Return how far a level lies from the wanted one; unordered names are all 1 apart."""
        if wanted == level or (self.is_loose(wanted) and level != OFF):
            return 0
        here = self._place(level)
        if here is None:
            return 1
        if isinstance(wanted, Span):
            return max(wanted.at_least - here, here - wanted.at_most, 0)
        there = self._place(wanted)
        return 1 if there is None else abs(there - here)

    def _place(self, level: Level) -> float | None:
        low = self.scale.low if self.scale else 1
        if self.is_loose(level):
            # Nearer to off than any number: turning on is a smaller change than dimming too.
            return low - 0.5
        return low - 1 if self.ordered and level == OFF else self.amount(level)

    def named(self, number: float) -> Level:
        """Return a number as the user sees it: a cover at 0 is closed, a lamp at 0 is off."""
        if self.ordered and number in (self.closed_at, self.open_at):
            for name in (OPEN,) if number == self.open_at else (CLOSED, OFF):
                if name in self.options and (name != OFF or ON in self.options):
                    return name
        return tidy(number)

    def settable(self, level: Level) -> Level | None:
        """Return the level that the device takes for this spelling, or None if it has none."""
        if level in self.options:
            return level
        for option in self.options:
            if option.casefold() == str(level).strip().casefold():
                return option
        number = as_number(level)
        if number is None:
            return None
        if isinstance(name := self.named(number), str):
            return name
        if self.scale is None:
            return next((option for option in self.options if as_number(option) == number), None)
        if not self.scale.low - _EPSILON <= number <= self.scale.high + _EPSILON:
            return None
        return min(self._steps_around(number), key=lambda near: self.distance(number, near))

    def ends(self, span: Span) -> list[Level]:
        """Return the outermost numbers that the device takes inside a span."""
        if self.scale is None:
            return []
        low, high = self.scale.low, self.scale.high
        edges = (min(max(edge, low), high) for edge in (span.at_least, span.at_most))
        return [
            near for edge in edges for near in self._steps_around(edge) if self.fits(span, near)
        ]

    def _steps_around(self, number: float) -> list[Level]:
        assert self.scale
        low, high, step = self.scale.low, self.scale.high, self.scale.step
        # Thermostats count their steps from zero, whatever their minimum.
        origin = 0 if OFF in self.options or self.scale.unit.startswith("°") else low
        count = round((number - origin) / step, 6)
        nearby = (origin + whole * step for whole in (math.floor(count), math.ceil(count)))
        # Percentages are whole: the speeds of a three-speed fan are 33, 66 and 100.
        whole_numbers = self.scale.unit == "%" and ON in self.options
        steps = [math.floor(near + 0.01) if whole_numbers else near for near in nearby]
        inside = [near for near in steps if low - _EPSILON <= near <= high + _EPSILON]
        return [self.named(near) for near in dict.fromkeys(inside or [min(max(number, low), high)])]

    def describe_levels(self) -> str:
        """List the levels, for an error message."""
        scale = self.scale
        numbers = [f"{tidy(scale.low)}–{tidy(scale.high)}{scale.unit}"] if scale else []
        return ", ".join([*self.options, *numbers])
