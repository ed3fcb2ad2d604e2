"""Follows renamed entities in every room, whether or not it is running."""

from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .core.room.rewriting import Rewrite
from .editing import async_replace_entity


@callback
def async_follow_renames(hass: HomeAssistant) -> None:
    """Start listening to the entity registry."""

    @callback
    def is_rename(data: er.EventEntityRegistryUpdatedData) -> bool:
        return "old_entity_id" in data

    @callback
    def follow(event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        assert event.data["action"] == "update"
        old, new = event.data["old_entity_id"], event.data["entity_id"]
        for entry in hass.config_entries.async_entries(DOMAIN):
            settings = [dict(entry.options), *(dict(one.data) for one in entry.subentries.values())]
            if Rewrite({old: new}).data(settings) != settings:
                async_replace_entity(hass, entry, old, new)

    hass.bus.async_listen(er.EVENT_ENTITY_REGISTRY_UPDATED, follow, event_filter=is_rename)
