"""Reads a room's past from the recorder, and works out who made each change."""

import heapq
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import batched, pairwise
from operator import attrgetter
from typing import Any

from homeassistant.components.recorder.db_schema import (
    EventData,
    Events,
    EventTypes,
    RecorderRuns,
    StateAttributes,
    States,
    StatesMeta,
)
from homeassistant.components.recorder.models import bytes_to_uuid_hex_or_none, process_timestamp
from homeassistant.const import ENTITY_MATCH_ALL, EVENT_CALL_SERVICE
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import area_registry, device_registry, entity_registry
from homeassistant.helpers.recorder import get_instance, session_scope
from homeassistant.util.json import json_loads_object
from sqlalchemy import Label, Row, Select, and_, func, or_, select

from .const import EVENT_COMMAND
from .core.learning.backfill import Backfill
from .core.room import Actor, Gap, Origin, Record, Setup

type ActorOf = Callable[[Origin, str | None], Actor]
type _Row = Row[Any]

BATCH_ROWS = 2000
_WINDOW = 6 * 3600  # no query has to sort more than this much time
_REMEMBERED_CONTEXTS = 5 * BATCH_ROWS
_SHORTEST_GAP = 300
_SATELLITES = "assist_satellite"
_TARGET_KEYS = ("entity_id", "device_id", "area_id", "floor_id", "label_id")

_CAUSES = {
    EVENT_COMMAND: Origin.OURS,
    "automation_triggered": Origin.AUTOMATION,
    "homekit_state_change": Origin.PERSON,
    "script_started": Origin.UNKNOWN,
    EVENT_CALL_SERVICE: Origin.UNKNOWN,
}
# Several events can share a context. The one that says most about it wins.
_TELLING = (Origin.UNKNOWN, Origin.PERSON, Origin.AUTOMATION, Origin.OURS)


def _context_of(table: type[Events | States]) -> tuple[Label[bytes | None], ...]:
    return (
        table.context_id_bin.label("context"),
        table.context_user_id_bin.label("user"),
        table.context_parent_id_bin.label("parent"),
    )


_EVENTS = (
    select(
        Events.time_fired_ts.label("time"),
        Events.event_id.label("id"),
        *_context_of(Events),
        EventTypes.event_type.label("name"),
        EventData.shared_data.label("data"),
    )
    .join(EventTypes, Events.event_type_id == EventTypes.event_type_id)
    .outerjoin(EventData, Events.data_id == EventData.data_id)
    .where(EventTypes.event_type.in_(_CAUSES))
)
_STATES = (
    select(
        States.last_updated_ts.label("time"),
        States.state_id.label("id"),
        *_context_of(States),
        StatesMeta.entity_id.label("name"),
        StateAttributes.shared_attrs.label("data"),
        States.state,
        States.old_state_id,
    )
    .join(StatesMeta, States.metadata_id == StatesMeta.metadata_id)
    .outerjoin(StateAttributes, States.attributes_id == StateAttributes.attributes_id)
)


async def async_read_history(
    hass: HomeAssistant, setup: Setup, start: float, end: float, actor_of: ActorOf
) -> AsyncIterator[list[Record]]:
    """Yield the journal that a room would have kept from `start` until `end`, in Unix seconds.

    `actor_of` applies the user's labels. It is called on the recorder's threads.
    """
    recorder = get_instance(hass)
    await recorder.async_block_till_done()
    # The recorder keeps no colour, so there is nothing to say of a lamp's white tone.
    controls = tuple(one for one in setup.controls if not one.id.endswith(":color_temp"))
    targets = {one.entity_id: _targets_of(hass, one.entity_id) for one in controls}
    satellites = hass.states.async_entity_ids(_SATELLITES)
    reader = _Reader(hass, replace(setup, controls=controls), targets, actor_of)
    batches = reader.batches(start, end, satellites)
    while (records := await recorder.async_add_executor_job(next, batches, None)) is not None:
        if records:
            yield records


@callback
def _targets_of(hass: HomeAssistant, entity_id: str) -> set[tuple[str, str | None]]:
    """Return each key and value by which a call can reach an entity."""
    ids: list[tuple[str, str | None]] = [("entity_id", entity_id), ("entity_id", ENTITY_MATCH_ALL)]
    if entry := entity_registry.async_get(hass).async_get(entity_id):
        device = device_registry.async_get(hass).async_get(entry.device_id or "")
        area_id = entry.area_id or (device.area_id if device else None)
        area = area_registry.async_get(hass).async_get_area(area_id or "")
        ids += [("entity_id", entry.id), ("device_id", entry.device_id), ("area_id", area_id)]
        ids += [("floor_id", area.floor_id if area else None)]
        ids += [("label_id", label) for one in (entry, device, area) if one for label in one.labels]
    return set(ids)


def _targets_in(data: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    for key in _TARGET_KEYS:
        named = data.get(key) or ()
        for value in named if isinstance(named, list | tuple) else str(named).split(","):
            yield key, str(value).strip()


def _data(row: _Row) -> dict[str, Any]:
    return json_loads_object(row.data or "{}")


def _remember[K, V](memory: dict[K, V], key: K, value: V) -> None:
    memory[key] = value
    if len(memory) > _REMEMBERED_CONTEXTS:
        del memory[next(iter(memory))]


class _Reader:
    """Runs on the recorder's executor. No session stays open between two pages of rows."""

    def __init__(
        self,
        hass: HomeAssistant,
        setup: Setup,
        targets: Mapping[str, set[tuple[str, str | None]]],
        actor_of: ActorOf,
    ) -> None:
        self._hass, self._targets, self._actor_of = hass, targets, actor_of
        self._backfill = Backfill(setup)
        self._causes: dict[bytes, Actor] = {}
        self._called: dict[tuple[bytes, str], None] = {}

    def batches(self, start: float, end: float, satellites: list[str]) -> Iterator[list[Record]]:
        oldest = self._fetch(select(func.min(States.last_updated_ts)))[0][0]
        if oldest is None or (start := max(start, oldest)) >= end:
            return
        yield list(self._downtime(start, end))
        entities = sorted(self._backfill.entities)
        for entity_id in entities:
            earlier = _STATES.where(
                StatesMeta.entity_id == entity_id, States.last_updated_ts < start
            )
            for row in self._fetch(earlier.order_by(States.last_updated_ts.desc()).limit(1)):
                yield self._backfill.state(entity_id, start, row.state, _data(row))
        wanted = _STATES.where(StatesMeta.entity_id.in_([*entities, *satellites]))
        states = (row for page in self._pages(wanted, start, end) for row in page)
        rows = heapq.merge(self._calls(start, end), states, key=attrgetter("time"))
        for batch in batched(rows, BATCH_ROWS, strict=False):
            yield [
                record
                for row in batch
                for record in (self._call(row) if row.name in _CAUSES else self._state(row))
            ]
        yield self._backfill.flush(end)

    def _fetch(self, query: Select[Any]) -> Sequence[_Row]:
        with session_scope(hass=self._hass, read_only=True) as session:
            return session.execute(query).all()

    def _pages(self, query: Select[Any], start: float, end: float) -> Iterator[Sequence[_Row]]:
        time, row_id = query.selected_columns.time, query.selected_columns.id
        query = query.order_by(time, row_id).limit(BATCH_ROWS)
        last_id = -1
        while start < end:
            until = min(start + _WINDOW, end)
            later = or_(time > start, row_id > last_id)
            page = self._fetch(query.where(and_(time >= start, time < until, later)))
            yield page
            start, last_id = (
                (page[-1].time, page[-1].id) if len(page) == BATCH_ROWS else (until, -1)
            )

    def _downtime(self, start: float, end: float) -> Iterator[Gap]:
        runs = self._fetch(
            select(RecorderRuns.start, RecorderRuns.end).order_by(RecorderRuns.start)
        )
        for run, following in pairwise(runs):
            stopped = process_timestamp(run.end or following.start).timestamp()
            gap = Gap(max(stopped, start), min(process_timestamp(following.start).timestamp(), end))
            if gap.end - gap.start > _SHORTEST_GAP:
                yield gap

    def _calls(self, start: float, end: float) -> Iterator[_Row]:
        for page in self._pages(_EVENTS, start, end):
            # A whole page first, because an event can follow the call that it explains.
            for row in page:
                origin = _CAUSES[row.name]
                automation = _data(row).get("entity_id") if origin is Origin.AUTOMATION else None
                self._note_cause(row, Actor(origin, automation))
            yield from (row for row in page if row.name == EVENT_CALL_SERVICE)

    def _note_cause(self, row: _Row, actor: Actor) -> None:
        known = self._causes.get(row.context)
        if known is None or _TELLING.index(actor.origin) > _TELLING.index(known.origin):
            _remember(self._causes, row.context, actor)

    def _actor(self, row: _Row) -> Actor | None:
        """Return who is behind a row's context. Nobody is behind a wall switch's."""
        cause = self._causes.get(row.context)
        if cause and cause.origin is Origin.OURS:
            return cause
        if cause and cause.origin is Origin.AUTOMATION:
            return self._actor_of(*cause)
        if user := bytes_to_uuid_hex_or_none(row.user):
            return self._actor_of(Origin.PERSON, f"user:{user}")
        if row.parent and not (cause and cause.origin is Origin.PERSON):
            # Only an automation makes a child context, even if its event was not recorded.
            return self._actor_of(Origin.AUTOMATION, None)
        return cause and self._actor_of(*cause)

    def _call(self, row: _Row) -> Iterator[Record]:
        call = _data(row)
        data = call.get("service_data") or {}
        named = set(_targets_in(data))
        for entity_id, targets in self._targets.items():
            if entity_id.partition(".")[0] == call.get("domain") and named & targets:
                _remember(self._called, (row.context, entity_id), None)
                actor = self._actor(row) or Actor(Origin.UNKNOWN)
                yield from self._backfill.call(entity_id, row.time, call["service"], data, actor)

    def _state(self, row: _Row) -> Iterator[Record]:
        if row.name.startswith(f"{_SATELLITES}."):
            self._note_cause(row, Actor(Origin.PERSON))
        if row.old_state_id is None and row.name in self._targets:
            # Its first state since a restart: nobody saw what moved it in between.
            yield from self._backfill.state(row.name, row.time, None, {})
        # A context lingers on an entity for seconds, so a call is matched by what it asked for.
        actor = None if (row.context, row.name) in self._called else self._actor(row)
        yield from self._backfill.state(row.name, row.time, row.state or None, _data(row), actor)
