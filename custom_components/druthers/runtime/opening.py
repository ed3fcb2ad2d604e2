"""Opens a journal, and brings it into line with settings that have changed since it was closed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..core.errors import DruthersError
from ..core.journal import DamagedJournalError, Journal, Memory
from ..core.room import Control, Gap, Model, Room, Setup
from ..core.room.rewriting import Conversion, Rewrite
from ..editing import rewritten
from ..units import conversions


def open_journal(
    journal: Journal, model: Model, renames: Sequence[Sequence[str]], units: dict[str, str]
) -> tuple[Memory, dict[str, Any] | None]:
    """Return the memory and the room's last snapshot, after any renames and in these units."""
    documents = journal.open()
    snapshot = documents.get("room")
    try:
        if snapshot:
            Room(Setup(tuple(map(Control, snapshot["levels"]))), 0, snapshot)
        memory = Memory.from_document(documents["memory"]) if "memory" in documents else Memory()
    except (DruthersError, AttributeError, LookupError, TypeError, ValueError) as error:
        raise DamagedJournalError(path=journal.path, cause=error) from error
    if snapshot:
        _end_lost_pauses(journal, snapshot)
    for done, (old, new) in enumerate(renames, 1):
        then = model
        for earlier, later in reversed(renames[done:]):
            then = rewritten(then, Rewrite({later: earlier}))
        memory, snapshot = _rewrite(
            journal, Rewrite({old: new}), Rewrite({new: old}), then, memory, snapshot
        )
    if changed := conversions(memory.units, units):
        back = {
            one: Conversion(1 / to.factor, -to.offset / to.factor) for one, to in changed.items()
        }
        # Levels on their way, or owed, were in the old unit.
        snapshot = snapshot and snapshot | {"flights": {}, "displaced": {}, "unsettled": {}}
        memory = replace(memory, units={**memory.units, **units})
        memory, snapshot = _rewrite(
            journal, Rewrite({}, changed), Rewrite({}, back), model, memory, snapshot
        )
    return replace(memory, units={**memory.units, **units}), snapshot


def _end_lost_pauses(journal: Journal, snapshot: dict[str, Any]) -> None:
    """A room that ran without its journal knew nothing of an earlier pause, and never ended it."""
    paused_since = snapshot["paused_since"] or 0
    if lost := [
        Gap(start, max(start, snapshot["time"]))
        for start, end in journal.gaps()
        if end == math.inf and abs(start - paused_since) > 0.01
    ]:
        journal.write(lost, {})


def _rewrite(
    journal: Journal,
    forward: Rewrite,
    back: Rewrite,
    model: Model,
    memory: Memory,
    snapshot: dict[str, Any] | None,
) -> tuple[Memory, dict[str, Any] | None]:
    """Bring the journal into line with a model that has been rewritten already."""
    # A preference's id follows from what it says, and holds and our moves refer to it.
    ids = {back.preference(one).id: one.id for one in model.preferences}
    hunches = (hunch.habit for hunch in memory.lessons.hunches)  # suspended habits are among them
    habits = (*memory.lessons.habits, *hunches, *memory.dormant)
    ids |= {habit.id: forward.preference(habit).id for habit in habits}
    rewrite = replace(forward, names={**forward.names, **ids})
    memory, snapshot = memory.rewritten(rewrite), rewrite.data(snapshot)
    journal.rewrite(rewrite, {"memory": memory.to_document(), "room": snapshot})
    return memory, snapshot
