"""Holds every journal still while Home Assistant copies it into a backup."""

from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .runtime.standstill import async_get_standstill


async def async_pre_backup(hass: HomeAssistant) -> None:
    """Hold back each room's writes, after one last save."""
    async_get_standstill(hass).async_begin()
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        await entry.runtime_data.keeper.async_save(despite_backup=True)


async def async_post_backup(hass: HomeAssistant) -> None:
    """Write what gathered meanwhile."""
    async_get_standstill(hass).async_end()
