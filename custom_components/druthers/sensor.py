"""Each control's preferred level, and the changes that a room has saved."""

from typing import Any

from homeassistant.components.sensor import SensorEntity, SensorStateClass
from homeassistant.const import Platform
from homeassistant.core import HomeAssistant
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.entity_platform import AddConfigEntryEntitiesCallback

from .core.learning import summarise
from .core.learning.lessons import Lessons
from .core.room import Level
from .core.room.plan import Choice, Status
from .entity import RoomEntity
from .outlook import SIGNAL_OUTLOOK, Outlook
from .runtime import DruthersConfigEntry
from .words import Words, async_get_words

PARALLEL_UPDATES = 0


async def async_setup_entry(
    hass: HomeAssistant,
    entry: DruthersConfigEntry,
    async_add_entities: AddConfigEntryEntitiesCallback,
) -> None:
    """Add the sensors, and remove those of controls that the room no longer has."""
    words, runtime = await async_get_words(hass), entry.runtime_data
    outlook = Outlook(runtime)
    sensors = [
        SavedSensor(entry, Platform.SENSOR, "changes_saved"),
        *(PreferredSensor(entry, one, outlook, words) for one in runtime.options.controls),
    ]
    registry, kept = er.async_get(hass), {sensor.unique_id for sensor in sensors}
    for registered in er.async_entries_for_config_entry(registry, entry.entry_id):
        if registered.domain == Platform.SENSOR and registered.unique_id not in kept:
            registry.async_remove(registered.entity_id)
    async_add_entities(sensors)


class PreferredSensor(RoomEntity, SensorEntity):
    """The level that the room would choose for a control. With no evidence it is unknown."""

    _signal = SIGNAL_OUTLOOK

    def __init__(
        self, entry: DruthersConfigEntry, control: str, outlook: Outlook, words: Words
    ) -> None:
        super().__init__(entry, Platform.SENSOR, f"preferred_{control.partition('.')[2]}")
        self._control, self._outlook, self._words = control, outlook, words
        entity_id, _, facet = control.partition(":")
        # The registry's own id outlasts a rename, and so this sensor's history does.
        source = er.async_get(self.runtime.hass).async_get(entity_id)
        self._attr_unique_id = f"{entry.entry_id}_{source.id if source else entity_id}_{facet}"
        self._attr_translation_key = "preferred"
        self._attr_translation_placeholders = {"control": self.runtime.sentences.name(control)}

    @property
    def _choice(self) -> Choice | None:
        """The choice, if there is anything behind it. One without would only echo the device."""
        choice = self._outlook.choices.get(self._control)
        is_idle = choice and choice.status is Status.NO_EVIDENCE and not choice.awaited
        return None if is_idle else choice

    def shows(self) -> object:
        return self.available, self._choice

    @property
    def available(self) -> bool:
        return self.runtime.room.state.witnesses[self._control].available

    @property
    def native_value(self) -> Level | None:
        choice = self._choice
        return choice.after if choice and choice.status is not Status.NO_EVIDENCE else None

    @property
    def extra_state_attributes(self) -> dict[str, Any]:
        choice = self._choice
        reason = self.runtime.sentences.reason(choice) if choice else self._words["no_preference"]
        status = choice.status if choice else Status.NO_EVIDENCE
        return {"control": self._control, "status": status.value, "reason": reason}


class SavedSensor(RoomEntity, SensorEntity):
    """The changes by hand that habits saved in the last seven days, or would have saved."""

    _attr_state_class = SensorStateClass.MEASUREMENT
    _attr_suggested_display_precision = 0
    _lessons: Lessons | None = None

    def shows(self) -> object:
        if (lessons := self.runtime.tutor.lessons) is not self._lessons:
            self._lessons = lessons
            self._attr_native_value = summarise(lessons, lessons.time).saved
        return self._attr_native_value
