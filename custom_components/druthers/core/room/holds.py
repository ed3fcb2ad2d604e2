"""Our restraint after someone else has changed a control."""

import math
from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any

from .levels import Level
from .records import Change, Origin
from .rulebook import Rulebook, all_hold
from .situation import as_it_is

SHORTEST_HOLD = 180
LONGEST_HOLD = 12 * 3600


@dataclass(slots=True)
class Hold:
    """It clamps a control for a while, and keeps quiet the preferences that opposed the change."""

    level: Level
    origin: Origin
    since: float
    silenced: set[str] = field(default_factory=set)
    overtaken: bool = False  # another preference has moved the control since

    def clamps(self, now: float) -> bool:
        return now < self.since + SHORTEST_HOLD

    def lasts(self, now: float) -> bool:
        return bool(self.silenced) or self.clamps(now)

    @property
    def ends_by(self) -> float:
        """When it ends at the latest. It ends sooner if the situation does."""
        return self.since + (LONGEST_HOLD if self.silenced else SHORTEST_HOLD)


class Holds:
    """The latest hold on each control. A spent one is kept, for habits that are learned later."""

    def __init__(self) -> None:
        self.latest: dict[str, Hold] = {}
        self._replaced: dict[str, Hold | None] = {}

    def lasting(self, now: float) -> dict[str, Hold]:
        return {control: hold for control, hold in self.latest.items() if hold.lasts(now)}

    def follow(self, now: float, change: Change, book: Rulebook, *, began: bool) -> None:
        """Hold a change. If it has come back to where it began, so does the hold."""
        control = change.control
        if began:
            self._replaced[control] = self.latest.get(control)
        self.release(control)
        if change.after is not None and not change.void:
            self.start(now, control, change.after, change.actor.origin, book)
        elif earlier := self._replaced.get(control):
            self.latest[control] = earlier

    def start(self, now: float, control: str, level: Level, origin: Origin, book: Rulebook) -> None:
        self.latest[control] = Hold(level, origin, now)
        self._silence(control, book, book.by_id)

    def extend_to(self, preferences: Container[str], book: Rulebook) -> None:
        """Silence new habits too, where they oppose a change that is still in place."""
        for control in (one for one, hold in self.latest.items() if not hold.overtaken):
            self._silence(control, book, preferences)

    def _silence(self, control: str, book: Rulebook, preferences: Container[str]) -> None:
        hold = self.latest[control]
        hold.silenced.update(
            rule.preference.id
            for rule in book.rules[control]
            if rule.preference.id in preferences
            and all_hold(rule.gauges, as_it_is) is not False
            and not rule.favours(book.controls[control], hold.level)
        )

    def overtake(self, control: str) -> None:
        """Note our own move. What the hold silenced stays silent, or it would undo that move too."""
        if hold := self.latest.get(control):
            hold.overtaken = True

    def release(self, control: str) -> None:
        self.latest.pop(control, None)

    def expire(self, now: float, book: Rulebook) -> float:
        """End what has run its course, and return when to look again."""
        due = math.inf
        for control, hold in list(self.latest.items()):
            if now >= hold.since + LONGEST_HOLD:
                del self.latest[control]
                continue
            if hold.silenced:
                hold.silenced = {one for one in hold.silenced if book.may_apply(one)}
            due = min(due, hold.since + (SHORTEST_HOLD if hold.clamps(now) else LONGEST_HOLD))
        return due

    def shift(self, seconds: float) -> None:
        for hold in self.latest.values():
            hold.since += seconds

    def snapshot(self) -> dict[str, list[Any]]:
        return {
            control: [hold.level, hold.origin, hold.since, sorted(hold.silenced), hold.overtaken]
            for control, hold in self.latest.items()
        }

    def restore(self, saved: Mapping[str, list[Any]]) -> None:
        self.latest = {
            control: Hold(level, Origin(origin), since, set(silenced), overtaken)
            for control, (level, origin, since, silenced, overtaken) in saved.items()
        }
