"""What a control's habits may not say."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Sequence
from functools import cached_property
from operator import attrgetter

from ..room import Change, Habit, Preference
from ..room.conditions import ClockTest, Test, split_source
from .bits import prolong, rising
from .lessons import Brief
from .replay import Replay, Rule

_NEARLY_AT_ONCE = 45  # minutes
_CLOSE, _ONE_GESTURE = 60, 15  # seconds
_TIME = attrgetter("time")


class Vetoes:
    """Keeps out circles, and anything that a person has forgotten or stated, in any wording."""

    def __init__(self, replay: Replay, brief: Brief, others: Sequence[Preference]) -> None:
        """`others` are the habits of the room's other controls."""
        self._signals, self._diary = replay.signals, replay.diary
        control, stated = self._diary.control.id, brief.model.preferences
        self._said = [(one, True) for one in brief.forgotten if one.control == control]
        self._said += [(one, False) for one in stated if one.control == control]
        self._others = [*stated, *others]
        self._circular = self._descendants(control)
        self._barred = dict.fromkeys(self._circular, True)

    def _descendants(self, control: str) -> set[str]:
        """Return a control, and all that depend on it."""
        children: dict[str, set[str]] = defaultdict(set)
        for preference in self._others:
            for parent in filter(None, map(self._signals.parent_in, preference.when)):
                children[parent].add(preference.control)
        found, open_ = {control}, [control]
        while open_:
            fresh = children[open_.pop()] - found
            found |= fresh
            open_ += fresh
        return found

    def allows_test(self, test: Test) -> bool:
        """Refuse a test that the control itself would make true."""
        if isinstance(test, ClockTest):
            return True
        if test.source not in self._barred:
            self._barred[test.source] = self._is_barred(test.source)
        return not self._barred[test.source]

    def _is_barred(self, source: str) -> bool:
        if source in self._signals.controls:
            return self._gives_no_notice(source)
        return split_source(source)[0] == self._diary.control.entity_id

    @cached_property
    def _neighbours(self) -> dict[str, list[tuple[Change, Change]]]:
        """By control, the first of its overrides that is close to each of ours, and that of ours."""
        everyone, neighbours = self._signals.overrides, defaultdict(list)
        for ours in self._diary.overrides:
            first = bisect_left(everyone, ours.time - _CLOSE, key=_TIME)
            end = bisect_right(everyone, ours.time + _CLOSE, first, key=_TIME)
            for control, near in {one.control: one for one in everyone[first:end][::-1]}.items():
                neighbours[control].append((near, ours))
        return neighbours

    def _gives_no_notice(self, other: str) -> bool:
        """Tell whether another control is set after this one, or by hand in the same gesture."""
        before = after = together = 0
        for near, ours in self._neighbours[other]:
            if (near.time, near.id) < (ours.time, ours.id):
                before += 1
                together += ours.time - near.time <= _ONE_GESTURE
            else:
                after += 1
        return after > before + 2 or (2 * together > before and not self._moves_itself(other))

    def _moves_itself(self, control: str) -> bool:
        """Tell whether preferences account for most of a control's changes."""
        own = [one for one in self._others if one.control == control]
        records = [one.record for one in own if isinstance(one, Habit)]
        explained = sum(record.overrides + record.kept for record in records)
        return len(records) < len(own) or 2 * explained >= self._signals.change_counts[control]

    def allows(self, rule: Rule, distinct: Container[str] = ()) -> bool:
        """`distinct` has the ids of stated preferences that the rule is known not to repeat."""
        if not self._circular.isdisjoint(map(self._signals.parent_in, rule.when)):
            return False
        return not any(
            self._repeats(rule, said, wholly=wholly)
            for said, wholly in self._said
            if wholly or said.id not in distinct
        )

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
