"""What the commands share: finding a room, checking for an admin, and live updates."""

from collections.abc import Awaitable, Callable
from typing import Any

import probatio
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.const import WebSocketCommandHandler
from homeassistant.components.websocket_api.decorators import (
    async_response,
    require_admin,
    websocket_command,
)
from homeassistant.config_entries import (
    SIGNAL_CONFIG_ENTRY_CHANGED,
    ConfigEntry,
    ConfigEntryChange,
    ConfigEntryState,
)
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.debounce import Debouncer
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.service import async_get_config_entry

from ..const import DOMAIN, LOGGER
from ..errors import translated
from ..runtime import SIGNAL_UPDATED, Runtime

type Message = dict[str, Any]
type RoomHandler = Callable[[Runtime, Message], Awaitable[Message]]

SETTLING = 0.3  # seconds: a room's commands have gone out, and a burst makes one update


def room_command(
    name: str, fields: dict[Any, Any] | None = None
) -> Callable[[RoomHandler], WebSocketCommandHandler]:
    """Make an admin's command on one room out of a function that returns its result."""
    schema = {
        probatio.Required("type"): f"{DOMAIN}/{name}",
        probatio.Required(ATTR_CONFIG_ENTRY_ID): str,
        **(fields or {}),
    }

    def decorate(handler: RoomHandler) -> WebSocketCommandHandler:
        async def handle(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
            entry = async_get_config_entry(hass, DOMAIN, msg[ATTR_CONFIG_ENTRY_ID])
            with translated():
                connection.send_result(msg["id"], await handler(entry.runtime_data, msg))

        return require_admin(websocket_command(schema)(async_response(handle)))

    return decorate


def running_room(hass: HomeAssistant, entry_id: str) -> Runtime | None:
    """Return a room, unless it is unknown, disabled or being reloaded."""
    entry = hass.config_entries.async_get_entry(entry_id)
    if entry is None or entry.domain != DOMAIN or entry.state is not ConfigEntryState.LOADED:
        return None
    runtime: Runtime = entry.runtime_data
    return runtime


@callback
def async_stream(
    hass: HomeAssistant,
    connection: ActiveConnection,
    msg: Message,
    describe: Callable[[Runtime | None], Message],
) -> None:
    """Send a description of a room now, and again whenever it differs. It outlasts a reload."""
    entry_id, sent = msg.get(ATTR_CONFIG_ENTRY_ID, ""), None

    @callback
    def send() -> None:
        nonlocal sent
        description = describe(running_room(hass, entry_id))
        if description != sent:
            sent = description
            connection.send_event(msg["id"], description)

    debouncer = Debouncer(hass, LOGGER, cooldown=SETTLING, immediate=False, function=send)

    @callback
    def entry_changed(_: ConfigEntryChange, entry: ConfigEntry) -> None:
        if entry.domain == DOMAIN:
            debouncer.async_schedule_call()

    stops = (
        async_dispatcher_connect(
            hass, SIGNAL_UPDATED.format(entry_id), debouncer.async_schedule_call
        ),
        async_dispatcher_connect(hass, SIGNAL_CONFIG_ENTRY_CHANGED, entry_changed),
        debouncer.async_shutdown,
    )

    @callback
    def unsubscribe() -> None:
        for stop in stops:
            stop()

    connection.subscriptions[msg["id"]] = unsubscribe
    connection.send_result(msg["id"])
    send()
