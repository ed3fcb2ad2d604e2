"""Turns states from the past into a journal, by playing them to a real room."""

import math
from collections import defaultdict
from typing import Any

from ..room import Actor, Control, Level, Origin, Record, Room, Setup
from ..room.conditions import split_source
from ..room.facets import Data
from ..room.facets.cover import CLOSED_TILTS, OPEN_TILT

_EVERY_FEATURE = -1
_STEPS = ("step", "target_temp_step", "target_humidity_step", "percentage_step")


def _abilities(control: Control) -> dict[str, Any]:
    """Return the attributes that say what a device can do, since no history keeps them."""
    if control.scale is None:
        return {}
    abilities = {"supported_features": _EVERY_FEATURE, **dict.fromkeys(_STEPS, control.scale.step)}
    if control.id.endswith(":tilt"):
        return abilities | {OPEN_TILT: control.open_at, CLOSED_TILTS: [control.closed_at]}
    return abilities


class Backfill:
    """Feed it in order of time. Each method returns the records that have come of it so far.

    As in a live room, a change that goes on is recorded again under the same id.
    """

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._room: Room | None = None
        self._abilities: dict[str, dict[str, Any]] = {}
        for control in setup.controls:
            self._abilities.setdefault(control.entity_id, {}).update(_abilities(control))
        self._sources: dict[str, list[tuple[str, str | None]]] = defaultdict(list)
        for source in setup.context:
            entity_id, attribute = split_source(source)
            self._sources[entity_id].append((source, attribute))

    @property
    def entities(self) -> set[str]:
        """The entities whose states it wants."""
        return {*self._abilities, *self._sources}

    def state(
        self,
        entity_id: str,
        when: float,
        state: str | None,
        attributes: Data,
        actor: Actor | None = None,
    ) -> list[Record]:
        """Take in an entity's state. `actor` is who to blame if no call explains it."""
        room = self._room_at(when)
        for source, attribute in self._sources.get(entity_id, ()):
            room.observe_context(when, source, attributes.get(attribute) if attribute else state)
        if entity_id in self._abilities:
            attributes = {**self._abilities[entity_id], **attributes}
            room.observe_entity(when, entity_id, state, attributes, actor)
        return room.state.scribe.take()

    def call(
        self, entity_id: str, when: float, service: str, data: Data, actor: Actor
    ) -> list[Record]:
        """Take in a call on a controlled entity, which explains the states that follow it."""
        room = self._room_at(when)
        room.observe_call(when, entity_id, service, data, actor)
        return room.state.scribe.take()

    def level(self, control: str, when: float, level: Level | None, origin: Origin) -> list[Record]:
        """Take in a control's level as a plain name, already attributed."""
        room = self._room_at(when)
        room.observe_level(when, control, level, origin)
        return room.state.scribe.take()

    def flush(self, when: float) -> list[Record]:
        """Let time pass, and hand over what thinning has held back. Call it at the end."""
        return self._room_at(when).state.scribe.take(everything=True) if self._room else []

    def _room_at(self, when: float) -> Room:
        """Return the room, woken at each moment it asked for before this one."""
        room = self._room = self._room or Room(self._setup, when)
        woken = -math.inf
        while woken < (due := max(room.wake_at, room.state.now)) <= when:
            room.step(woken := due)
            room.news.clear()
        return room
