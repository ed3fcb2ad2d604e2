"""The levels that one resident really uses of a control."""

from collections import Counter
from collections.abc import Iterable
from statistics import median_low

from ..room import Control, Level
from ..room.levels import ON, Span, Wanted

_ALIKE_SHARE = 0.08  # of a scale: nobody sets a slider more exactly
_ALIKE_DEGREES = 0.5
_FAVOURITES, _FAVOURED_SHARE = 3, 0.8


class Palette:
    """Gathers nearby numbers round the most used. `known` levels stay as they are."""

    def __init__(self, control: Control, used: Iterable[Level], known: Iterable[Level]) -> None:
        self.control = control
        self._members: dict[Level, list[float]] = {}
        self._of: dict[Level, Level] = {}
        known = list(known)
        centres = [level for level in known if not isinstance(level, str)]
        numbers = [level for level in used if not isinstance(level, str)]
        if control.scale:
            self._cluster(numbers, centres)
            # A habit's level outlives the overrides that gathered round it.
            self._members |= {level: [] for level in centres if level not in self._members}
        self._any_brightness = bool(
            control.scale
            and ON in control.options
            and not centres
            and (ON in known or self._favoured() < _FAVOURED_SHARE * len(numbers))
        )

    @property
    def _reach(self) -> float:
        scale = self.control.scale
        assert scale
        if scale.unit.startswith("°"):
            return max(scale.tolerance, _ALIKE_DEGREES)
        return max(scale.tolerance, (scale.high - scale.low) * _ALIKE_SHARE)

    def _cluster(self, numbers: list[float], known: list[float]) -> None:
        left, reach = Counter(numbers), self._reach
        while left:
            crowds = {
                centre: [number for number in left if abs(number - centre) <= reach]
                for centre in [*known, *sorted(left)]
            }
            fullest = max(crowds, key=lambda one: sum(left[number] for number in crowds[one]))
            members = [number for number in crowds[fullest] for _ in range(left.pop(number))]
            middle = median_low(members)
            centre = next((one for one in known if abs(one - middle) <= reach), middle)
            # After a change of unit, a known level may lie between two of the device's steps.
            if (level := centre if centre in known else self.control.settable(centre)) is not None:
                self._members.setdefault(level, []).extend(members)
                self._of |= dict.fromkeys(members, level)

    def _favoured(self) -> int:
        """Return how many uses the favourite levels account for."""
        sizes = sorted(map(len, self._members.values()), reverse=True)
        # A number that was used just once is no favourite, however few there are.
        return sum(size for size in sizes[:_FAVOURITES] if size > 1)

    def level_of(self, reading: Level) -> Level:
        """Return the level that a reading counts as."""
        if isinstance(reading, str):
            return reading
        if self._any_brightness:
            return ON
        if reading not in self._of:
            near = (
                level
                for level in self._members
                if self.control.distance(level, reading) <= self._reach
            )
            self._of[reading] = next(near, reading)
        return self._of[reading]

    def spelled(self, levels: Iterable[Level]) -> tuple[Wanted, ...]:
        """Return a tier for these levels, with a span round each that is only set roughly."""
        levels = tuple(levels)
        spans = []
        for level in levels:
            middle = self.control.amount(level)
            members = self._members.get(level, ())
            if middle is not None and not all(self.control.same(level, one) for one in members):
                assert self.control.scale
                reach = round(self._reach) if self._reach > 1 else self._reach
                low, high = self.control.scale.low, self.control.scale.high
                spans.append(Span(max(middle - reach, low), min(middle + reach, high)))
        return (*levels, *spans)
