"""Turns attributed steps into changes: a slider's many steps are one, and a scene is one burst."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from typing import Any

from .levels import Control
from .records import Actor, Change, Origin
from .witness import Seen, quiet_time

_SAME_BURST = 10  # seconds between changes of different controls that a person makes as one


@dataclass(slots=True)
class _Unsettled:
    change: Change
    settles_at: float


class Ledger:
    """Keeps each control's latest change open for as long as it may go on."""

    def __init__(self) -> None:
        self._open: dict[str, _Unsettled] = {}
        self._bursts: dict[int, list[Change]] = {}
        self._last_by_hand = (-math.inf, 0)
        self.last_id = 0

    def new_id(self, when: float) -> int:
        """Return an id that no other record of this room has."""
        self.last_id = max(self.last_id + 1, int(when * 1000))
        return self.last_id

    def is_open(self, control: str) -> bool:
        """Tell whether a person, or someone unknown, is still at a control."""
        return control in self._open

    def note(self, seen: Seen, control: Control) -> tuple[Change, bool]:
        """Return the change that a step belongs to, and whether the step began it."""
        unsettled = self._open.pop(seen.control, None)
        goes_on = unsettled is not None and unsettled.change.actor.origin is seen.actor.origin
        if unsettled and goes_on:
            before, after = unsettled.change.before, seen.after
            back = before is not None and after is not None and control.same(before, after)
            change = replace(unsettled.change, after=before if back else after)
        else:
            if unsettled:
                self._close(unsettled.change)
            change = self._begin(seen)
        if seen.actor.origin in (Origin.PERSON, Origin.UNKNOWN):
            settles_at = seen.time + quiet_time(control, seen.after)
            self._open[seen.control] = _Unsettled(change, settles_at)
        return change, not goes_on

    def _begin(self, seen: Seen) -> Change:
        change_id = burst = self.new_id(seen.time)
        if seen.actor.origin is Origin.PERSON:
            began, last_burst = self._last_by_hand
            repeats = any(one.control == seen.control for one in self._bursts.get(last_burst, ()))
            if 0 <= seen.time - began <= _SAME_BURST and not repeats:
                burst = last_burst
            self._last_by_hand = (seen.time, burst)
        return Change(
            change_id, seen.time, seen.control, seen.before, seen.after, seen.actor, burst
        )

    def _close(self, change: Change) -> None:
        if change.is_override and not change.void:
            self._bursts.setdefault(change.burst, []).append(change)

    def settle(self, now: float, is_moving: Callable[[str], bool]) -> Iterator[list[Change]]:
        """Close what has gone quiet, and yield the overrides of each burst that is over."""
        for control, unsettled in list(self._open.items()):
            if now < unsettled.settles_at:
                continue
            if is_moving(control):
                unsettled.settles_at = now + _SAME_BURST
            else:
                self._close(self._open.pop(control).change)
        going_on = {unsettled.change.burst for unsettled in self._open.values()}
        for burst in self._bursts.keys() - going_on:
            yield self._bursts.pop(burst)

    def hurry(self, control: str) -> None:
        """Have a control's change settle at the next chance."""
        if unsettled := self._open.get(control):
            unsettled.settles_at = -math.inf

    def snapshot(self) -> dict[str, Any]:
        return {control: astuple(unsettled) for control, unsettled in self._open.items()}

    def restore(self, now: float, saved: Mapping[str, Any]) -> None:
        for control, ((*step, (origin, who), burst), settles_at) in saved.items():
            if now < settles_at:
                change_id, time, _, before, after = step
                change = Change(
                    change_id, time, control, before, after, Actor(Origin(origin), who), burst
                )
                self._open[control] = _Unsettled(change, settles_at)

    @property
    def due(self) -> float:
        return min((one.settles_at for one in self._open.values()), default=math.inf)
