"""Notices when a rule stops being right."""

from .bits import Bits, from_minutes, minutes_of, prolong, rising
from .replay import FEWEST_DAYS, Replay, Rule

_UNDONE = 4
_UNLIKELY = 0.01


def is_losing(replay: Replay, rule: Rule, ruling: Bits) -> bool:
    """Tell whether a rule's last two moves were wrong, or it fails in practice whatever the replay says."""
    diary, target = replay.diary, replay.target(rule.tier)
    tally = target.tally(ruling)
    if (tally.wrong >> tally.met.bit_length()).bit_count() >= 2:
        return True
    mistakes = from_minutes(
        (diary.grid.minute(one.time) for one in diary.mistakes), diary.grid.size
    )
    undone = (mistakes & prolong(tally.wrong, 2) >> 1).bit_count()
    return undone >= _UNDONE and undone > sum(
        not one.change.is_override for one in target.met(tally)
    )


def lapsed_since(replay: Replay, rule: Rule, ruling: Bits) -> float | None:
    """Return when a dependable rule was last of use, if it has not been for too many days since.

    That finds a resident who now acts before the rule does, as well as one who undoes it.
    """
    grid, target = replay.signals.grid, replay.target(rule.tier)
    _, met, wrong = target.tally(ruling)
    if not met:
        return None
    last = min(met.bit_length(), grid.size - 1)
    missed = [wish.minute for wish in target.wishes if wish.minute > last]
    if grid.days([*missed, *minutes_of(wrong >> last << last)]) < FEWEST_DAYS:
        return None
    occasions = rising(ruling) & replay.diary.presence.attended & target.judged
    idle = grid.days([last, *minutes_of(occasions >> last << last)]) - 1
    useful = grid.days(minutes_of(met))
    rate = useful / (max(grid.days(minutes_of(occasions)) - idle, useful) + 1)
    return grid.time(last) if (1 - rate) ** idle < _UNLIKELY else None
