"""Notices when a rule stops being right."""

from .bits import Bits, from_minutes, latch, minutes_of, prolong, rising, span
from .replay import FEWEST_DAYS, Replay, Rule, Rules

_UNDONE = 4
_UNLIKELY = 0.01


def is_losing(replay: Replay, rule: Rule, ruling: Bits) -> bool:
    """Tell whether a rule's last two moves were wrong, or it fails in practice whatever the replay says."""
    diary, target = replay.diary, replay.target(rule.tier)
    tally = target.tally(ruling)
    seen = tally.wrong & diary.presence.witnessed
    if (seen >> tally.met.bit_length()).bit_count() >= 2:
        return True
    mistakes = from_minutes(
        (diary.grid.minute(one.time) for one in diary.mistakes), diary.grid.size
    )
    undone = (mistakes & prolong(tally.wrong, 2) >> 1).bit_count()
    return undone >= _UNDONE and undone > sum(
        not one.change.is_override for one in target.met(tally)
    )


def lapsed_since(replay: Replay, rules: Rules, at: int) -> float | None:
    """Return when a dependable rule was last of use, if it has failed on too many days since.

    It fails when someone is there to find its level unwelcome, or got there first for no known
    reason. A level that another rule accounts for, as with blinds shut for rain, says nothing.
    """
    diary, tier, ruling = replay.diary, rules[at].tier, replay.shares(rules)[at]
    grid, target = diary.grid, replay.target(tier)
    _, met, wrong = target.tally(ruling)
    if not met:
        return None
    last = min(met.bit_length(), grid.size - 1)
    explained = target.tally(replay.rulings(rules)[tier]).met
    unexplained = (wish.minute for wish in target.wishes if not explained >> wish.last + 1 & 1)
    forestalled = latch(from_minutes(unexplained, grid.size), diary.at[tier[0]])
    occasions = rising(ruling) & diary.presence.attended & target.judged
    failed = occasions & (wrong & diary.presence.witnessed | forestalled)
    idle = grid.days(minutes_of(failed >> last << last))
    if idle < FEWEST_DAYS:
        return None
    useful = grid.days(minutes_of(met))
    rate = useful / (max(grid.days(minutes_of(occasions & span(0, last))), useful) + 1)
    return grid.time(last) if (1 - rate) ** idle < _UNLIKELY else None
