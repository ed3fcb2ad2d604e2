"""A room's mode."""

from homeassistant.components.select import SelectEntity
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .core.room import Mode
from .entity import RoomEntity
from .permissions import async_require
from .runtime import DruthersConfigEntry
from .settings import async_set_options

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: DruthersConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the mode."""
    async_add_entities([ModeSelect(entry, Platform.SELECT, "mode")])


class ModeSelect(RoomEntity, SelectEntity):
    """What the room does unasked."""

    _attr_options = [mode.value for mode in Mode]  # noqa: RUF012

    @property
    def current_option(self) -> str:
        return self.runtime.options.mode

    async def async_select_option(self, option: str) -> None:
        if option == Mode.ACT:
            await async_require(self.hass, self._context, self.runtime.options.controls)
        async_set_options(self.hass, self.entry, mode=option)
