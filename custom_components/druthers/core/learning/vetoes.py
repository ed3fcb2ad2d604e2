"""What a control's habits may not say."""

from collections.abc import Container, Iterable

from ..room import Preference
from ..room.conditions import ClockTest, Test, split_source
from .bits import prolong, rising
from .replay import Replay, Rule

_NEARLY_AT_ONCE = 45  # minutes
_TOGETHER = 60  # seconds


class Vetoes:
    """Keeps out circles, and anything that a person has forgotten or stated, in any wording."""

    def __init__(
        self,
        replay: Replay,
        descendants: Container[str],
        forgotten: Iterable[Preference],
        stated: Iterable[Preference],
    ) -> None:
        self._signals, self._diary, self._descendants = replay.signals, replay.diary, descendants
        control = self._diary.control.id
        self._said = [(one, True) for one in forgotten if one.control == control]
        self._said += [(one, False) for one in stated if one.control == control]
        self._followers: dict[str, bool] = {}

    def allows_test(self, test: Test) -> bool:
        """Refuse a test that the control itself would make true."""
        if isinstance(test, ClockTest):
            return True
        source, control = test.source, self._diary.control
        if source not in self._signals.controls:
            return split_source(source)[0] != control.entity_id
        if source not in self._followers:
            self._followers[source] = source in self._descendants or self._follows(source)
        return not self._followers[source]

    def _follows(self, other: str) -> bool:
        """Tell whether another control is mostly set just after this one, when both are set."""
        grid, lead = self._signals.grid, 0
        theirs = {
            grid.minute(one.time): one for one in self._signals.changes[other] if one.is_override
        }
        for ours in self._diary.overrides:
            minute = grid.minute(ours.time)
            for near in filter(None, map(theirs.get, (minute - 1, minute, minute + 1))):
                if abs(near.time - ours.time) <= _TOGETHER:
                    lead += 1 if (ours.time, ours.id) < (near.time, near.id) else -1
        return lead > 2

    def allows(self, rule: Rule) -> bool:
        return not any(self._repeats(rule, said, wholly=wholly) for said, wholly in self._said)

    def _repeats(self, rule: Rule, said: Preference, *, wholly: bool) -> bool:
        """Tell whether a rule acts when a preference would; or `wholly`, just holds when it does."""
        if not self._diary.favours(said, rule.tier[0]):
            return False
        ours, theirs = map(self._signals.all_hold, (rule.when, said.when))
        if set(rule.when) == set(said.when):
            return True
        moves = rising(ours)
        around = prolong(rising(theirs), 2 * _NEARLY_AT_ONCE) >> _NEARLY_AT_ONCE
        if (moves & around).bit_count() > moves.bit_count() / 2:
            return True
        return wholly and (ours & theirs).bit_count() > ours.bit_count() / 2
