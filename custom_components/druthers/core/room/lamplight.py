"""Keeps a room's own lamps from turning its dark into bright."""

from .conditions import Value

# No lamp adds more than this to a sensor, so whatever lies beyond it is daylight.
_BRIGHTEST_LAMP = 2000


class Lamplight:
    """While a lamp is lit, an indoor light sensor may fall but not rise."""

    def __init__(self) -> None:
        self.unlit: dict[str, float] = {}

    def without_lamps(self, source: str, lux: Value, *, lit: bool) -> Value:
        if not isinstance(lux, float):
            return lux
        unlit = self.unlit[source] = min(lux, self.unlit.get(source, lux)) if lit else lux
        return max(unlit, lux - _BRIGHTEST_LAMP)
