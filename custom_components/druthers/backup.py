"""Holds every journal still while Home Assistant copies it into a backup."""

from homeassistant.core import HomeAssistant

from .const import DOMAIN


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Save each room, and then hold back its writes."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        await entry.runtime_data.keeper.async_freeze()


async def async_post_backup(hass: HomeAssistant) -> None:
    """Write what gathered meanwhile."""
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        entry.runtime_data.keeper.async_thaw()
