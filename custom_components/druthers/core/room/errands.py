"""Levels that we owe: asked for, undone, or displaced by a limit and due back when it ends."""

import math
from collections.abc import Callable, Container, Mapping
from typing import Any, NamedTuple

from .conditions import StateTest, split_source
from .levels import Control, Level
from .model import Limit
from .plan import Choice, Errand, Plan, Purpose
from .records import Actor
from .witness import Witness

_LASTS = 900  # long enough for three tries on a slow blind, and for a wait on another


class Displaced(NamedTuple):
    """The level that limits took a control from, and until when it is still owed."""

    level: Level
    limits: tuple[str, ...]
    until: float | None = None


def _restores(limit: Limit, control: Control) -> bool:
    """A cover never goes back by itself. Nor does a device to the state that set the limit off."""
    read = (split_source(test.source)[0] for test in limit.when if isinstance(test, StateTest))
    reads_it = any(source.partition(":")[0] == control.entity_id for source in read)
    return limit.restore and control.domain != "cover" and not reads_it


class Errands:
    """The open errands, by control."""

    def __init__(self) -> None:
        self.open: dict[str, Errand] = {}
        self.displaced: dict[str, Displaced] = {}

    def add(
        self,
        now: float,
        control: str,
        level: Level,
        purpose: Purpose,
        origin: Choice | None = None,
        on_behalf: Actor | None = None,
    ) -> None:
        self.open[control] = Errand(level, purpose, now + _LASTS, origin, on_behalf)

    def cancel(self, control: str) -> None:
        """Owe nothing more, because someone else has decided."""
        self.open.pop(control, None)
        self.displaced.pop(control, None)

    def postpone(self, control: str) -> None:
        """Drop an errand for now. A displaced level stays owed."""
        self.open.pop(control, None)

    def sent(
        self, choice: Choice, witness: Witness, in_force: Mapping[str, Limit], until: float | None
    ) -> None:
        """Remember what a limit displaces. A wish made against one in force is owed only `until`."""
        control = witness.control
        unwished = () if choice.preference or choice.purpose else choice.limits
        causes = tuple(name for name in choice.corrects or unwished if name in in_force)
        if not causes:
            if choice.purpose is not Purpose.RESTORE:
                self.displaced.pop(control.id, None)
            return
        earlier = self.displaced.pop(control.id, None)
        if not all(_restores(in_force[name], control) for name in causes):
            return
        if earlier:
            self.displaced[control.id] = earlier._replace(limits=causes)
        elif choice.before == witness.level and not witness.is_airing:
            level = None if choice.before is None else control.settable(choice.before)
            if level is not None:
                self.displaced[control.id] = Displaced(level, causes, until)

    def restore_lapsed(
        self,
        now: float,
        in_force: Container[str],
        waiting: Container[str],
        is_spoken_for: Callable[[str], bool],
    ) -> None:
        """Send back what ended limits displaced, unless a preference now says where it belongs."""
        for control, (level, limits, until) in list(self.displaced.items()):
            if (
                control in self.open
                or control in waiting
                or any(limit in in_force for limit in limits)
            ):
                continue
            if is_spoken_for(control) or (until is not None and now > until):
                del self.displaced[control]
            else:
                self.add(now, control, level, Purpose.RESTORE)

    def review(self, now: float, plan: Plan, is_under_way: Callable[[str], bool]) -> None:
        """Close the errands that are done, forbidden or too old."""
        for control, errand in list(self.open.items()):
            choice = plan.choices[control]
            waits = choice.moves or choice.before is None or is_under_way(control)
            if waits and now < errand.expires:
                continue
            del self.open[control]
            if errand.purpose is Purpose.RESTORE and control in self.displaced:
                owed = self.displaced.pop(control)
                in_force = {clause.limit.name for clause in plan.clauses if clause.in_force}
                if limits := tuple(limit for limit in choice.limits if limit in in_force):
                    self.displaced[control] = owed._replace(limits=limits)

    @property
    def due(self) -> float:
        return min((errand.expires for errand in self.open.values()), default=math.inf)

    def restore(self, saved: Mapping[str, list[Any]]) -> None:
        self.displaced = {
            control: Displaced(level, tuple(limits), until)
            for control, (level, limits, until) in saved.items()
        }
