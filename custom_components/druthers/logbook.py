"""Logbook lines such as "Druthers closed Blinds because Weather is rainy"."""

from collections.abc import Callable
from typing import Any

from homeassistant.components.logbook.const import (
    LOGBOOK_ENTRY_MESSAGE,
    LOGBOOK_ENTRY_NAME,
)
from homeassistant.components.logbook.models import LazyEventPartialState
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN, EVENT_COMMAND

type Describer = Callable[[LazyEventPartialState], dict[str, Any]]


@callback
def async_describe_events(
    hass: HomeAssistant, async_describe_event: Callable[[str, str, Describer], None]
) -> None:
    """Describe our commands. Overrides stay out, since anyone may read the logbook."""

    @callback
    def describe(event: LazyEventPartialState) -> dict[str, Any]:
        # With an entity id, the frontend would put that entity's name in place of ours.
        return {
            LOGBOOK_ENTRY_NAME: "Druthers",
            LOGBOOK_ENTRY_MESSAGE: event.data.get("message"),
        }

    async_describe_event(DOMAIN, EVENT_COMMAND, describe)
