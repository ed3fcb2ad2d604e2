"""Notices when a rule stops being right."""

from .bits import Bits, minutes_of, rising
from .replay import FEWEST_DAYS, Replay, Rule
from .tune import T


def is_losing(replay: Replay, rule: Rule, ruling: Bits) -> bool:
    """Tell whether a rule's last two moves were wrong, or would have been."""
    tally = replay.target(rule.tier).tally(ruling)
    return (tally.wrong >> tally.met.bit_length()).bit_count() >= T.streak


def lapsed_since(replay: Replay, rule: Rule, ruling: Bits) -> float | None:
    """Return when a dependable rule was last of use, if it has not been for too many days since.

    That finds a resident who now acts before the rule does, as well as one who undoes it.
    """
    grid, target = replay.signals.grid, replay.target(rule.tier)
    met = target.tally(ruling).met
    if not met:
        return None
    occasions = rising(ruling) & replay.signals.attended & (target.content | target.unwelcome)
    last = min(met.bit_length(), grid.size - 1)
    idle = grid.days([last, *minutes_of(occasions >> last << last)]) - 1
    if idle < FEWEST_DAYS:
        return None
    useful = grid.days(minutes_of(met))
    rate = useful / (max(grid.days(minutes_of(occasions)) - idle, useful) + 1)
    return grid.time(last) if (1 - rate) ** idle < T.lapse else None
