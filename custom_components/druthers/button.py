"""The button that undoes a room's last action."""

from homeassistant.components.button import ButtonEntity
from homeassistant.const import Platform
from homeassistant.core import Context, HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .actions.steering import async_undo
from .entity import RoomEntity
from .errors import translated
from .runtime import DruthersConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: DruthersConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the undo button."""
    async_add_entities([UndoButton(entry, Platform.BUTTON, "undo")])


class UndoButton(RoomEntity, ButtonEntity):
    """A press counts as an override by whoever pressed it."""

    def shows(self) -> None:
        """Only a press changes it, and that is written already."""

    async def async_press(self) -> None:
        with translated():
            await async_undo(self.runtime, {}, self._context or Context())
