"""Commands on their way to one control, and which of them explains a report."""

import math
from dataclasses import dataclass

from .levels import COLOURED, OFF, Control, Level
from .records import Actor, Origin

ROUNDS_WITHIN = 15
_ROUNDING, _COASTING, _OVERSHOOT = 0.03, 0.06, 0.08  # of a control's range


@dataclass(slots=True, eq=False)
class Flight:
    """A command that has not been seen to finish. With no `target`, it could lead anywhere.

    It is `live` until it lands, is replaced or passes its deadline. Even then a late report of its
    very target is put down to it, until `forget_at`.
    """

    actor: Actor
    start: Level | None
    target: Level | None
    deadline: float
    forget_at: float
    fades_until: float = 0
    carries: tuple[str, ...] = ()  # the entity's other controls that it may move too
    ours: bool = False
    inferred: bool = False  # no command was seen: it stands for a change that may go on
    live: bool = True
    landed: bool = False
    moved_at: float | None = None
    direction: int = 0

    @property
    def due(self) -> float:
        return self.deadline if self.live else self.forget_at


def direction_of(control: Control, start: Level, end: Level) -> int:
    """Return +1 or -1 for a move up or down, and 0 for none or for unordered levels."""
    a, b = control.amount(start), control.amount(end)
    return 0 if a is None or b is None else (b > a) - (b < a)


def has_reached(control: Control, target: Level, level: Level) -> bool:
    """Tell whether a reading is what a command asked for. Some lamps echo a white tone as a hue."""
    return level == COLOURED or control.fits(target, level)


def explaining(
    flights: list[Flight], control: Control, when: float, step: tuple[Level, Level], heading: int
) -> Flight | None:
    """Return the command that best explains a step from one reading to the next."""
    previous, level = step
    direction = heading or direction_of(control, previous, level)
    # The newest command first, and a change that was merely going on last.
    for flight in reversed(sorted(flights, key=lambda flight: not flight.inferred)):  # noqa: C413
        if flight.target is None:
            reverses = direction * flight.direction < 0 and flight.actor.origin is not Origin.PERSON
            # A device wakes at its old level, and only then takes the new one.
            if flight.live and (not reverses or flight.start == OFF != level):
                return flight
        elif flight.landed:
            fades = when < flight.fades_until and _fades(control, flight, level)
            if fades or _is_rounding(control, flight, when, level, direction):
                return flight
        elif _heads_for(flight, control, when, step, direction):
            return flight
    return None


def _heads_for(
    flight: Flight, control: Control, when: float, step: tuple[Level, Level], direction: int
) -> bool:
    assert flight.target is not None
    previous, level = step
    if level != previous and has_reached(control, flight.target, level):
        return True
    if when >= flight.deadline or not control.ordered:
        return False
    if not direction:
        return level == previous and flight.moved_at is not None
    if level == OFF:
        return False
    if OFF in (flight.start, flight.target) and previous != OFF:
        # Lamps wake at their old brightness, and a group's average swings as its members answer.
        return flight.moved_at is not None or flight.target == OFF
    if direction == direction_of(control, level, flight.target):
        return True
    heading_for = direction_of(control, previous, flight.target)
    overshoots = previous != OFF and _is_far(control, flight.target, level, _OVERSHOOT)
    return direction == heading_for and not overshoots


def _is_far(control: Control, target: Level, level: Level, share: float) -> bool:
    """Tell whether a level is further from a target than a share of the control's range."""
    scale = control.scale
    return scale is None or control.distance(target, level) > (scale.high - scale.low) * share


def _is_rounding(
    control: Control, flight: Flight, when: float, level: Level, direction: int
) -> bool:
    """Tell whether a device is only correcting the target that it first echoed to one it can reach."""
    assert flight.target is not None
    # Where one step is a real difference, as on a thermostat, it is someone's.
    coarse = control.scale is None or control.scale.tolerance < control.scale.step
    if coarse or level == OFF or when - (flight.moved_at or 0) >= ROUNDS_WITHIN:
        return False
    # A cover may pass its target on the way to the nearest position that it can stop at.
    coasts = control.domain == "cover" and direction == flight.direction
    return flight.actor.origin is not Origin.PERSON and not _is_far(
        control, flight.target, level, _COASTING if coasts else _ROUNDING
    )


def _fades(control: Control, flight: Flight, level: Level) -> bool:
    """Tell whether a reading is on the way, for a lamp that reported its target before it faded."""
    assert flight.target is not None
    if control.is_loose(flight.target) or level == flight.target:
        return control.fits(flight.target, level)
    start = -math.inf if flight.start is None else control.amount(flight.start)
    here, end = control.amount(level), control.amount(flight.target)
    return (
        start is not None
        and here is not None
        and end is not None
        and (start < here < end or start > here > end)
    )
