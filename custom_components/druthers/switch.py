"""Whether a room is learning."""

from typing import Any

from homeassistant.components.switch import SwitchEntity
from homeassistant.const import EntityCategory, Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .entity import RoomEntity
from .runtime import DruthersConfigEntry
from .settings import async_set_options

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: DruthersConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the learning switch."""
    async_add_entities([LearningSwitch(entry, Platform.SWITCH, "learning")])


class LearningSwitch(RoomEntity, SwitchEntity):
    """Off, nothing that people do is logged. Holds and limits carry on."""

    # This also keeps it out of "turn off all switches in this area".
    _attr_entity_category = EntityCategory.CONFIG

    @property
    def is_on(self) -> bool:
        return self.runtime.options.learning

    async def async_turn_on(self, **kwargs: Any) -> None:
        async_set_options(self.hass, self.entry, learning=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        async_set_options(self.hass, self.entry, learning=False)
