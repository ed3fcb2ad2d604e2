"""Work that a form starts and does not wait for, since it ends in learning."""

from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import Context, callback
from homeassistant.exceptions import HomeAssistantError

from ..actions.base import Fields, Handler
from ..actions.evidence import async_relabel
from ..const import LOGGER
from ..core.room import Origin
from ..errors import translated
from ..runtime import DruthersConfigEntry


@callback
def async_start_action(entry: DruthersConfigEntry, handler: Handler, fields: Fields) -> None:
    """Start an action on a room, if it is running. A failure is logged."""
    if entry.state is not ConfigEntryState.LOADED:
        return
    runtime = entry.runtime_data

    async def run() -> None:
        try:
            with translated():
                await handler(runtime, fields, Context())
        except HomeAssistantError as error:
            LOGGER.warning("%s: %s", entry.title, error)

    entry.async_create_background_task(runtime.hass, run(), f"druthers {handler.__name__}")


@callback
def async_relabel_past(entry: DruthersConfigEntry, actor: str, label: str) -> None:
    """Apply a label to the changes that the journal already has from an automation or account."""
    fields = {"who": actor, "as": "person" if label == Origin.PERSON else "machine"}
    async_start_action(entry, async_relabel, fields)
