"""Follows renamed entities in every room, whether or not it is running."""

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er

from .const import DOMAIN
from .core.room.rewriting import Rewrite
from .editing import rewritten, sentences_for
from .settings import Options, async_store_model, editing, model_of
from .units import UNITS

RENAMES = "renames"  # in an entry's data: those that the journal has yet to follow


@callback
def async_replace_entity(hass: HomeAssistant, entry: ConfigEntry, old: str, new: str) -> None:
    """Put one entity in another's place. The room reloads, and its evidence follows."""
    rewrite = Rewrite({old: new})
    model = rewritten(model_of(entry), rewrite)
    options = rewrite.data(dict(entry.options))
    options |= {
        key: list(dict.fromkeys(one)) for key, one in options.items() if isinstance(one, list)
    }
    data = {
        UNITS: rewrite.data(entry.data.get(UNITS, {})),
        RENAMES: [*entry.data.get(RENAMES, ()), [old, new]],
    }
    with editing(hass, entry):
        hass.config_entries.async_update_entry(entry, options=options, data={**entry.data, **data})
        async_store_model(hass, entry, model, sentences_for(hass, Options.of(entry), model))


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
