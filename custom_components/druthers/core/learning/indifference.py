"""Which other levels a resident does not mind, where a rule holds."""

from .bits import Bits, minutes_of, rising, span
from .replay import FEWEST_DAYS, Replay, Rule

_LONG_STAY = 30  # minutes
_SMALLEST_SHARE = 0.15
_STAYS_PER_SWITCH = 5


def widened(replay: Replay, rule: Rule, ruling: Bits) -> Rule:
    """Return a rule with every level that was left alone, for long and with someone at home."""
    diary, signals, level = replay.diary, replay.signals, rule.tier[0]
    if len(diary.at) < 3:
        return Rule(rule.when, (level,))  # either of only two levels would be no preference at all
    seen = ruling & diary.presence.attended & diary.presence.telling
    # A level that was only seen before this one came, or after it went, has changed places with it.
    own = seen & diary.at.get(level, 0)
    alongside = span((own & -own).bit_length(), own.bit_length())
    tier = [level]
    for other, at in diary.at.items():
        stays = seen & at
        if other == level or stays.bit_count() < _SMALLEST_SHARE * seen.bit_count():
            continue
        days = signals.grid.days(minutes_of(rising(stays & stays << _LONG_STAY) & alongside))
        # A change from either level to the other shows that they are not alike.
        switches = (ruling & diary.switches(level, other)).bit_count()
        if (
            days >= max(FEWEST_DAYS, _STAYS_PER_SWITCH * switches)
            and diary.control.settable(other) is not None
        ):
            tier.append(other)
    return Rule(rule.when, (level, *sorted(tier[1:], key=str)))
