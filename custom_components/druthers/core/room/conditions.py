"""The tests that say when a preference or a limit applies."""

import math
from dataclasses import dataclass

from .levels import OPEN, Control, Level, as_number

type Value = str | float | None
type Truth = bool | None

DAY = 86400
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
SUN = "sun.sun"
SUN_HEIGHT = "sun.sun[elevation]"


def source_of(entity_id: str, attribute: str | None = None) -> str:
    """Name one thing that can be read: an entity's state, or one of its attributes."""
    return f"{entity_id}[{attribute}]" if attribute else entity_id


def split_source(source: str) -> tuple[str, str | None]:
    """Return the entity and the attribute that a source names."""
    entity_id, _, attribute = source.partition("[")
    return entity_id, attribute.removesuffix("]") or None


def entity_of(source: str) -> str:
    """Return the entity behind a control or a source."""
    return split_source(source)[0].partition(":")[0]


def as_value(raw: object) -> Value:
    """Return a state or an attribute as a number, a word, or None when there is no reading."""
    if raw is None or raw in ("unavailable", "unknown", ""):
        return None
    if isinstance(raw, bool):
        return "on" if raw else "off"
    number = as_number(raw)
    return str(raw)[:255] if number is None else number


@dataclass(frozen=True, slots=True)
class StateTest:
    """A source is in one of `states`, or strictly between `above` and `below`.

    Once true, a threshold stays true until the reading is `hysteresis` past it. `lasting` asks
    that it has held for so many seconds, and `within` that it did so in the last so many.
    """

    source: str
    states: tuple[str, ...] = ()
    above: float = -math.inf
    below: float = math.inf
    hysteresis: float = 0
    lasting: float = 0
    within: float = 0
    stale_after: float = math.inf
    negated: bool = False

    def passes(self, value: Value, *, passed: bool = False) -> Truth:
        """Judge one reading, apart from time and negation."""
        if value is None:
            return None
        if self.states:
            if isinstance(value, str):
                return any(value.casefold() == state.casefold() for state in self.states)
            return any(value == as_number(state) for state in self.states)
        if isinstance(value, str):
            return None
        slack = self.hysteresis if passed else 0
        return self.above - slack < value < self.below + slack

    def reads_levels_of(self, control: Control) -> bool:
        """Tell whether this is about a control's levels, unlike `state: heat` on a thermostat."""
        if self.states:
            return all(control.settable(state) is not None for state in self.states)
        return control.ordered

    def passes_level(self, control: Control, level: Level) -> bool:
        """Judge a control's level, apart from time and negation."""
        if not self.states:
            amount = control.amount(level)
            return amount is not None and self.above < amount < self.below
        for state in self.states:
            wanted = control.settable(state)
            # As in Home Assistant, a cover that is not shut is open. Slats may be shut at either end.
            if (
                wanted == OPEN
                and control.scale
                and control.open_at == 100
                and as_number(state) is None
            ):
                if not control.same(level, 0):
                    return True
            elif wanted is not None and control.fits(wanted, level):
                return True
        return False


@dataclass(frozen=True, slots=True)
class ClockTest:
    """The local time is in a window, which may cross midnight, on one of `weekdays` (0 is Monday)."""

    after: int = 0
    before: int = DAY
    weekdays: tuple[int, ...] = ()
    negated: bool = False

    def passes(self, second: float, weekday: int) -> bool:
        """Judge a second of the day, apart from negation."""
        if self.weekdays and weekday not in self.weekdays:
            return False
        if self.after < self.before:
            return self.after <= second < self.before
        return not self.before <= second < self.after


type Test = StateTest | ClockTest
