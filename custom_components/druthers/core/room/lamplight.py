"""Keeps a room's own lamps from turning its dark into bright."""

from collections.abc import Mapping

from .conditions import StateTest, Value
from .levels import OFF
from .rulebook import Rulebook
from .witness import Witness

# No lamp adds more than this to a sensor, so whatever lies beyond it is daylight.
_BRIGHTEST_LAMP = 2000


def _lamps(book: Rulebook, source: str) -> set[str]:
    """Return the lights, and any switch that follows this light sensor: it is a lamp's plug."""
    rulings = [(rule.preference.when, [one]) for one, rules in book.rules.items() for rule in rules]
    rulings += [
        (boundary.limit.when, [atom.control for atoms in boundary.clauses for atom in atoms])
        for boundary in book.boundaries
    ]
    plugs = {
        control
        for when, controls in rulings
        if any(isinstance(test, StateTest) and test.source == source for test in when)
        for control in controls
        if control.startswith(("switch.", "input_boolean."))
    }
    return plugs | {
        one for one in book.controls if one.startswith("light.") and ":color" not in one
    }


class Lamplight:
    """While a lamp is lit, an indoor light sensor may fall but not rise."""

    def __init__(self) -> None:
        self.unlit: dict[str, Value] = {}
        self._lamps: dict[str, tuple[Rulebook, set[str]]] = {}

    def without_lamps(
        self, source: str, light: Value, book: Rulebook, witnesses: Mapping[str, Witness]
    ) -> Value:
        """Return what a sensor would read with the lamps out. A binary one is off in the dark."""
        if light is None:
            return None
        if source not in self._lamps or self._lamps[source][0] is not book:
            self._lamps[source] = (book, _lamps(book, source))
        lamps = (witnesses[lamp] for lamp in self._lamps[source][1])
        unlit = (
            self.unlit.get(source)
            if any({one.expected, one.raw} - {OFF, None} for one in lamps)
            else None
        )
        if isinstance(light, float) and isinstance(unlit, float):
            self.unlit[source] = min(light, unlit)
            return max(min(light, unlit), light - _BRIGHTEST_LAMP)
        self.unlit[source] = OFF if unlit == OFF else light
        return self.unlit[source]
