"""Whether any of a room's limits is in trouble."""

from typing import Any

from homeassistant.components.binary_sensor import BinarySensorEntity
from homeassistant.components.binary_sensor.const import BinarySensorDeviceClass
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .core.room.problems import Problem
from .entity import RoomEntity
from .runtime import DruthersConfigEntry

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: DruthersConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the problem sensor."""
    async_add_entities([LimitsSensor(entry, Platform.BINARY_SENSOR, "limits")])


class LimitsSensor(RoomEntity, BinarySensorEntity):
    """On while a limit is broken, cannot be kept, or cannot read a sensor."""

    _attr_device_class = BinarySensorDeviceClass.PROBLEM

    def shows(self) -> list[Problem]:
        return [problem for problem in self.runtime.room.state.problems.present if problem.limit]

    @property
    def is_on(self) -> bool:
        return bool(self.shows())

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        problems = self.shows()
        return {
            "limits": list(dict.fromkeys(problem.limit for problem in problems)),
            "problems": list(map(self.runtime.sentences.problem, problems)),
        }
