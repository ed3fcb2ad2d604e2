"""The rooms, and all that one of them holds in memory, kept up to date."""

import time
from dataclasses import asdict
from functools import partial

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import require_admin, websocket_command
from homeassistant.const import ATTR_CONFIG_ENTRY_ID, Platform
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from ..actions.choosing import describe_choice
from ..const import DOMAIN
from ..core.learning import summarise
from ..core.room import Control, Limit
from ..outlook import choices_now
from ..runtime import Runtime
from ..runtime.herald import describe_suggestion
from .base import Message, async_stream
from .habits import describe_lessons


def _describe_control(runtime: Runtime, control: Control) -> Message:
    sentences = runtime.sentences
    return {
        "id": control.id,
        "name": sentences.name(control.id),
        "options": [
            {"value": one, "text": sentences.level(control.id, one)} for one in control.options
        ],
        "scale": control.scale and asdict(control.scale),
    }


def _describe_limit(runtime: Runtime, limit: Limit) -> Message:
    guard = runtime.room.state.guard
    return {
        "name": limit.name,
        "sentence": runtime.sentences.limit(limit),
        "in_force": limit.name in guard.in_force,
        "suspended_until": guard.suspended.get(limit.name),
    }


def _mode_entity(runtime: Runtime) -> str | None:
    entities = er.async_entries_for_config_entry(er.async_get(runtime.hass), runtime.entry.entry_id)
    selects = (one for one in entities if one.domain == Platform.SELECT and not one.disabled)
    return next((one.entity_id for one in selects if one.translation_key == "mode"), None)


def _describe_room(runtime: Runtime) -> Message:
    state, sentences, lessons = runtime.room.state, runtime.sentences, runtime.tutor.lessons
    return {
        "id": runtime.entry.entry_id,
        "mode": state.mode.value,
        "mode_entity": _mode_entity(runtime),
        "learning": state.scribe.paused_since is None,
        # Whatever has been read from the journal is stale once this differs.
        "revision": f"{state.ledger.last_id} {lessons.time}",
        "controls": [_describe_control(runtime, one) for one in state.controls.values()],
        "choices": [describe_choice(runtime, one) for one in choices_now(runtime).values()],
        "limits": [_describe_limit(runtime, one) for one in state.model.limits],
        "problems": list(map(sentences.problem, state.problems.present)),
        "suggestions": [
            describe_suggestion(one, sentences) for one in state.suggestions.open.values()
        ],
        "preferences": list(map(sentences.preference, state.model.preferences)),
        **describe_lessons(runtime),
        "scores": list(map(asdict, lessons.scores)),
        "last_week": asdict(summarise(lessons, time.time())),
    }


def _describe(hass: HomeAssistant, asked: str | None, runtime: Runtime | None) -> Message:
    entries = hass.config_entries.async_entries(DOMAIN, include_ignore=False)
    return {
        "rooms": [{"id": entry.entry_id, "name": entry.title} for entry in entries],
        "asked": asked,
        "room": _describe_room(runtime) if runtime else None,
    }


@require_admin
@websocket_command(
    {probatio.Required("type"): f"{DOMAIN}/subscribe", probatio.Optional(ATTR_CONFIG_ENTRY_ID): str}
)
@callback
def subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Follow the list of rooms, and one room if it is named."""
    async_stream(hass, connection, msg, partial(_describe, hass, msg.get(ATTR_CONFIG_ENTRY_ID)))
