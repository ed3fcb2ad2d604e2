"""Gives a room a simulated past, by running the product's own room beside a simulated resident."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from druthers.journal import Journal, Memory
from druthers.learning import Apprentice, History
from druthers.learning.schedule import day_start
from druthers.room import Level, Mode, Model, Origin, Sample, Setup
from druthers.room.conditions import DAY
from druthers.room.document import read_sections
from druthers.room.facets import Device, describe

from .config_dir import CORE_CONFIG
from .living_room import BLINDS, CONTEXT, HEATING, LAMP, LIMITS
from .resident import Resident

WATCHING_DAYS, ACTING_DAYS = 14, 14
_PLACE = (float(str(CORE_CONFIG["latitude"])), float(str(CORE_CONFIG["longitude"])))
_ZONE = str(CORE_CONFIG["time_zone"])


def simulate(states: Mapping[str, Mapping[str, Any]], until: float, seed: int = 1) -> Apprentice:
    """Live through the weeks up to a time. `states` has each control's state object.

    The room learns every night. It only watches at first, and then acts.
    """
    controls = tuple(
        describe(control, Device(state["state"], state["attributes"], "°C"))
        for control, state in states.items()
    )
    # From the start of a day, so that the same past comes out whatever the time is now.
    start = int(day_start(ZoneInfo(_ZONE), until - (WATCHING_DAYS + ACTING_DAYS) * DAY))
    apprentice = Apprentice(Setup(controls, tuple(CONTEXT), _ZONE, _PLACE), start, Mode.WATCH)
    room, resident = apprentice.room, Resident(_PLACE, seed)
    room.set_model(start, Model(limits=read_sections({"limits": LIMITS})[1] or ()))
    levels: dict[str, Level] = {}

    def move(when: float, changes: Mapping[str, Level], origin: Origin) -> None:
        levels.update(changes)
        for control, level in changes.items():
            room.observe_level(when, control, level, origin)

    move(start, {BLINDS: "closed", LAMP: "off", HEATING: 18}, Origin.DEVICE)
    for when in range(start, int(until) - 60, 60):
        if when == start + WATCHING_DAYS * DAY:
            room.set_mode(when, Mode.ACT)
        now = datetime.fromtimestamp(when, ZoneInfo(_ZONE))
        readings = resident.readings(now)
        for source, reading in readings.items():
            if room.state.situation.values.get(source) != reading:
                room.observe_context(when, source, reading)
        move(when + 1, {one.control: one.level for one in apprentice.step(when)}, Origin.OURS)
        move(when + 30, resident.changes(now, readings, levels), Origin.PERSON)
    apprentice.history.extend(room.state.scribe.take(everything=True))
    return apprentice


def write_journal(path: Path, history: History, memory: Memory) -> None:
    """Replace the journal of a room that is not running."""
    journal = Journal(path)
    journal.delete()
    journal.open()
    samples = [
        Sample(time, source, value)
        for source, timeline in history.timelines.items()
        for time, value in zip(timeline.times, timeline.values, strict=True)
    ]
    journal.write([*samples, *history.changes.values()], {"memory": memory.to_document()})
