"""Rounds the levels in a history to the ones that a user has chosen for a control."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..room import Control, Level, Setup
from .history import History


def _nearest(control: Control, chosen: Sequence[Level], level: Level | None) -> Level | None:
    if level is None or isinstance(level, str):
        return level
    return min(chosen, key=lambda one: control.distance(one, level))


def snap_levels(history: History, setup: Setup, levels: Mapping[str, Sequence[Level]]) -> None:
    """Move each number to the nearest chosen level, in memory. The journal keeps the readings."""
    controls = {control.id: control for control in setup.controls if levels.get(control.id)}
    for change in list(history.changes.values()) if controls else ():
        if control := controls.get(change.control):
            before, after = (
                _nearest(control, levels[control.id], one) for one in (change.before, change.after)
            )
            history.extend([replace(change, before=before, after=after)])
