"""Feeds a room with what happens in Home Assistant."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from homeassistant.const import STATE_UNAVAILABLE, STATE_UNKNOWN
from homeassistant.core import (
    CALLBACK_TYPE,
    Context,
    Event,
    EventStateChangedData,
    EventStateReportedData,
    HomeAssistant,
    State,
    callback,
)
from homeassistant.helpers.event import (
    async_track_state_change_event,
    async_track_state_report_event,
)

from ..core.room import Actor, Origin, Room
from ..core.room.conditions import StateTest, split_source
from ..core.room.witness import BY_DEVICE
from ..surroundings import lit_by, members_of
from .origins import async_get_origins


class Senses:
    """Listens to a room's controls, the members of its groups and every source that it reads.

    `heard` is told of each entity with a new state before the room is, and can veto it. `changed`
    is called afterwards, and `pressed` with an automation that looks like a button.
    """

    def __init__(
        self,
        hass: HomeAssistant,
        room: Room,
        *,
        heard: Callable[[str, list[str]], bool],
        changed: Callable[[], None],
        pressed: Callable[[str], None],
    ) -> None:
        self._hass, self._room, self._origins = hass, room, async_get_origins(hass)
        self._heard, self._changed, self._pressed = heard, changed, pressed
        self.labels: Mapping[str, str] = {}
        self._controls = room.state.devices.of_entity
        self._sources: dict[str, list[tuple[str, str | None]]] = {}
        self._group_of: dict[str, str] = {}
        self._also: list[str] = []
        self._has_listened = False
        self._classified: set[str] = set()
        self._unsubscribes: list[CALLBACK_TYPE] = []

    @property
    def entities(self) -> set[str]:
        """Every entity that the room depends on."""
        return {*self._controls, *self._sources, *self._also}

    @property
    def sources(self) -> list[str]:
        return [source for sources in self._sources.values() for source, _ in sources]

    @callback
    def async_listen(self, also: list[str]) -> None:
        """Start, or start again because the room reads other sources now."""
        self.async_stop()
        state = self._room.state
        tests = [test for test in state.situation.tests if isinstance(test, StateTest)]
        known, is_first = set(self.sources), not self._has_listened
        self._has_listened = True
        self._sources, self._also = {}, also
        for source in dict.fromkeys([*state.setup.context, *(test.source for test in tests)]):
            entity_id, attribute = split_source(source)
            if ":" not in entity_id:
                self._sources.setdefault(entity_id, []).append((source, attribute))
        self._group_of = {
            member: one for one in self._controls for member in members_of(self._hass, one)
        }
        perishable = {
            split_source(test.source)[0] for test in tests if test.stale_after < float("inf")
        }
        self._unsubscribes = [
            async_track_state_change_event(
                self._hass, self.entities | set(self._group_of), self._async_changed
            ),
            async_track_state_report_event(self._hass, perishable, self._async_reported),
            self._origins.async_listen({*self._controls, *self._group_of}, self._async_called),
        ]
        now = time.time()
        for entity_id in self._controls if is_first else ():
            self._read_controls(now, entity_id, self._hass.states.get(entity_id), None)
        for member in self._group_of:
            self._read_member(now, member, self._hass.states.get(member))
        for entity_id, sources in self._sources.items():
            if any(source not in known for source, _ in sources):
                self._read_sources(now, entity_id, self._hass.states.get(entity_id), standing=True)

    @callback
    def async_stop(self) -> None:
        while self._unsubscribes:
            self._unsubscribes.pop()()

    def labelled(self, actor: Actor) -> Actor:
        """Apply what the user has said about an automation or an account."""
        label = self.labels.get(actor.id) if actor.id else None
        return Actor(Origin(label), actor.id) if label else actor

    def _read_controls(
        self, now: float, entity_id: str, state: State | None, hint: Actor | None
    ) -> None:
        raw, attributes = (state.state, state.attributes) if state else (None, {})
        self._room.observe_entity(now, entity_id, raw, attributes, hint and self.labelled(hint))

    def _classify(self, source: str) -> None:
        """Find out whether the room's lamps reach a source. It may not have existed at the start."""
        self._classified.add(source)
        state = self._room.state
        lit = state.setup.indoor_light.union(lit_by(self._hass, self._controls, [source]))
        state.setup = replace(state.setup, indoor_light=lit)

    def _read_member(self, now: float, member: str, state: State | None) -> None:
        raw, attributes = (state.state, state.attributes) if state else (None, {})
        self._room.observe_member(now, self._group_of[member], member, raw, attributes)

    def _read_sources(
        self, now: float, entity_id: str, state: State | None, *, standing: bool = False
    ) -> None:
        for source, attribute in self._sources.get(entity_id, ()):
            raw = times = None
            if state and state.state != STATE_UNAVAILABLE:
                raw = state.attributes.get(attribute) if attribute else state.state
                since = state.last_updated_timestamp if attribute else state.last_changed_timestamp
                times = (since, state.last_reported_timestamp) if standing else None
            if source not in self._classified and raw is not None:
                self._classify(source)
            self._room.observe_context(now, source, raw, times)

    @callback
    def _async_changed(self, event: Event[EventStateChangedData]) -> None:
        entity_id, old, new = (
            event.data["entity_id"],
            event.data["old_state"],
            event.data["new_state"],
        )
        sources = [source for source, _ in self._sources.get(entity_id, ())]
        if not self._heard(entity_id, [*sources, *self._controls.get(entity_id, ())]):
            return
        now = time.time()
        if entity_id in self._group_of and _has_reading(old) != _has_reading(new):
            # A member that drops out or returns moves its group's average.
            self._room.observe_call(now, self._group_of[entity_id], None, {}, BY_DEVICE)
        if entity_id in self._group_of:
            self._read_member(now, entity_id, new)
        if entity_id in self._controls:
            self._read_controls(
                now, entity_id, new, self._origins.hint_for(entity_id, event.context)
            )
            if not _has_reading(old) and members_of(self._hass, entity_id) - self._group_of.keys():
                self.async_listen(self._also)
        self._read_sources(now, entity_id, new)
        self._changed()

    @callback
    def _async_reported(self, event: Event[EventStateReportedData]) -> None:
        self._read_sources(time.time(), event.data["entity_id"], event.data["new_state"])
        self._changed()

    @callback
    def _async_called(
        self, entity_id: str, service: str | None, data: Mapping[str, Any], context: Context
    ) -> None:
        actor = self._origins.actor_of(context)
        if entity_id in self._group_of:
            entity_id, service = self._group_of[entity_id], None
        if self._origins.has_called(entity_id, context) and service is None:
            return
        if actor.id and actor.id not in self.labels and self._origins.was_pressed(context):
            self._pressed(actor.id)
        self._room.observe_call(time.time(), entity_id, service, data, self.labelled(actor))
        # The call has yet to run, and nothing of ours may overtake it.
        self._hass.loop.call_soon(self._changed)


def _has_reading(state: State | None) -> bool:
    return state is not None and state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN)
