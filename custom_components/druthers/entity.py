"""What a room's own entities share."""

from homeassistant.core import callback
from homeassistant.helpers.device_registry import DeviceEntryType, DeviceInfo
from homeassistant.helpers.dispatcher import async_dispatcher_connect
from homeassistant.helpers.entity import Entity
from homeassistant.util import slugify

from .const import DOMAIN
from .runtime import SIGNAL_UPDATED, DruthersConfigEntry


class RoomEntity(Entity):
    """An entity on the room's device. It writes its state only when that has changed."""

    _attr_has_entity_name = True
    _attr_should_poll = False
    _signal = SIGNAL_UPDATED

    def __init__(self, entry: DruthersConfigEntry, domain: str, key: str) -> None:
        self.entry, self.runtime = entry, entry.runtime_data
        # The same id in every language, and with no area in it.
        self.entity_id = f"{domain}.{slugify(f'{entry.title} {key}')}"
        self._attr_unique_id = f"{entry.entry_id}_{key}"
        self._attr_translation_key = key
        self._attr_device_info = DeviceInfo(
            identifiers={(DOMAIN, entry.entry_id)},
            name=entry.title,
            entry_type=DeviceEntryType.SERVICE,
        )
        self._shown: object = None

    def shows(self) -> object:
        """Return something cheap that changes whenever the state or its attributes do."""
        return self.state

    async def async_added_to_hass(self) -> None:
        self._shown = self.shows()
        signal = self._signal.format(self.entry.entry_id)
        self.async_on_remove(async_dispatcher_connect(self.hass, signal, self._async_room_updated))

    @callback
    def _async_room_updated(self) -> None:
        if (shown := self.shows()) != self._shown:
            self._shown = shown
            self.async_write_ha_state()
