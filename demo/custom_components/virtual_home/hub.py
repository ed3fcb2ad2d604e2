"""Builds the devices from their descriptions and remembers their readings."""

from typing import Any

import probatio
from homeassistant.const import EVENT_HOMEASSISTANT_STOP
from homeassistant.core import HomeAssistant, callback, split_entity_id
from homeassistant.exceptions import ServiceValidationError
from homeassistant.helpers import area_registry as ar
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.discovery import async_load_platform
from homeassistant.helpers.storage import Store
from homeassistant.helpers.typing import ConfigType
from homeassistant.util.hass_dict import HassKey

from .binary_sensor import VirtualBinarySensor
from .climate import VirtualClimate
from .const import DOMAIN, Readings
from .cover import VirtualCover
from .device import VirtualDevice
from .fan import VirtualFan
from .humidifier import VirtualHumidifier
from .light import VirtualLight
from .media_player import VirtualMediaPlayer
from .number import VirtualNumber
from .select import VirtualSelect
from .sensor import VirtualSensor
from .switch import VirtualSwitch
from .weather import VirtualWeather

DATA_HUB: HassKey[Hub] = HassKey(DOMAIN)

KINDS: dict[str, type[VirtualDevice]] = {
    "binary_sensor": VirtualBinarySensor,
    "climate": VirtualClimate,
    "cover": VirtualCover,
    "fan": VirtualFan,
    "humidifier": VirtualHumidifier,
    "light": VirtualLight,
    "media_player": VirtualMediaPlayer,
    "number": VirtualNumber,
    "select": VirtualSelect,
    "sensor": VirtualSensor,
    "switch": VirtualSwitch,
    "weather": VirtualWeather,
}


def validate_descriptions(descriptions: Any) -> dict[str, ConfigType]:
    """Check each description against its kind of device."""
    schema = probatio.Schema(
        {
            cv.entity_domain(domain): probatio.All(probatio.DefaultTo(dict), kind.schema())
            for domain, kind in KINDS.items()
        }
    )
    validated: dict[str, ConfigType] = schema(descriptions or {})
    return validated


class Hub:
    """All the virtual devices of one Home Assistant."""

    def __init__(self, hass: HomeAssistant, config: ConfigType) -> None:
        self._hass = hass
        self._config = config
        self._devices: dict[str, VirtualDevice] = {}
        # Not RestoreEntity, which saves every 15 minutes: a real device outlives a crash.
        self._store = Store[dict[str, Readings]](hass, 1, DOMAIN)
        self._saved: dict[str, Readings] = {}

    async def async_load(self) -> None:
        self._saved = await self._store.async_load() or {}
        # A write that is still queued when Home Assistant stops is dropped. This makes a last one.
        self._hass.bus.async_listen_once(EVENT_HOMEASSISTANT_STOP, self._async_save)

    async def async_add(self, descriptions: dict[str, ConfigType]) -> None:
        """Add devices from validated descriptions."""
        platforms: dict[str, list[VirtualDevice]] = {}
        for entity_id, description in descriptions.items():
            domain = split_entity_id(entity_id)[0]
            device = KINDS[domain](entity_id, description, self._async_save)
            device.restore(self._saved.get(entity_id, {}))
            self._devices[entity_id] = device
            platforms.setdefault(domain, []).append(device)
            if "area" in description:
                self._async_place(entity_id, description["area"])
        for domain, devices in platforms.items():
            await async_load_platform(
                self._hass, domain, DOMAIN, {"devices": devices}, self._config
            )

    def device(self, entity_id: str) -> VirtualDevice:
        """Find a device by its present entity id, which a user may have changed."""
        for device in self._devices.values():
            if device.entity_id == entity_id:
                return device
        raise ServiceValidationError(f"{entity_id} is not a virtual device")

    @callback
    def _async_place(self, entity_id: str, area: str) -> None:
        domain, object_id = split_entity_id(entity_id)
        registry = er.async_get(self._hass)
        entry = registry.async_get_or_create(
            domain, DOMAIN, entity_id, suggested_object_id=object_id
        )
        if entry.area_id is None:
            area_id = ar.async_get(self._hass).async_get_or_create(area).id
            registry.async_update_entity(entry.entity_id, area_id=area_id)

    @callback
    def _async_save(self, _event: object = None) -> None:
        self._store.async_delay_save(
            lambda: {key: dict(device.readings) for key, device in self._devices.items()}
        )
