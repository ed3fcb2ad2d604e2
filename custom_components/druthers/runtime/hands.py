"""Sends a room's commands."""

import asyncio

from homeassistant.const import ATTR_ENTITY_ID, STATE_OFF
from homeassistant.core import Context, HomeAssistant

from ..const import LOGGER
from ..core.room import Actor, Command, Origin
from ..core.room.conditions import entity_of
from ..core.room.facets import Call
from .herald import Herald
from .origins import async_get_origins

_OURS = Actor(Origin.OURS)


def describe_call(control: str, call: Call) -> dict[str, object]:
    """Spell a call so that an automation can make it itself."""
    entity_id = entity_of(control)
    action = f"{entity_id.partition('.')[0]}.{call.service}"
    return {"action": action, "data": {ATTR_ENTITY_ID: entity_id, **call.data}}


def send(
    hass: HomeAssistant, herald: Herald, command: Command, cause: Context | None
) -> asyncio.Task[None]:
    """Start a command's call this instant, under a context that is known to be ours."""
    assert command.call
    context = Context(parent_id=cause.id if cause else None)
    async_get_origins(hass).claim(context, _OURS)
    herald.async_commanding(command, context)
    entity_id = entity_of(command.control)
    task = hass.async_create_task(
        _async_call(hass, entity_id, command.call, context), eager_start=True
    )
    herald.async_commanded(command, context)
    return task


async def _async_call(hass: HomeAssistant, entity_id: str, call: Call, context: Context) -> None:
    data = {ATTR_ENTITY_ID: entity_id, **call.data}
    try:
        await hass.services.async_call(
            entity_id.partition(".")[0], call.service, data, True, context
        )
    except Exception as error:  # noqa: BLE001
        # Any integration's fault is a command that did not arrive, and the room retries those.
        LOGGER.warning("%s did not take %s: %s", entity_id, call.service, error)
    else:
        if call.if_still_off and hass.states.is_state(entity_id, STATE_OFF):
            await _async_call(hass, entity_id, call.if_still_off, context)
