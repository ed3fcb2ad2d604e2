"""Triggers for an override, a suggestion and a limit event."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

import probatio
from homeassistant.const import ATTR_CONFIG_ENTRY_ID, CONF_OPTIONS
from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.trigger import (
    Trigger,
    TriggerActionRunner,
    TriggerConfig,
    TriggerNotTriggeredReporter,
)
from homeassistant.helpers.typing import ConfigType

from .const import EVENT_LIMIT, EVENT_OVERRIDE, EVENT_SUGGESTION
from .core.room.problems import Trouble

_OF_COMFORT = (Trouble.TIRED, Trouble.OVERRIDDEN)
LIMIT_EVENTS = ["corrected", *(kind.value for kind in Trouble if kind not in _OF_COMFORT)]


class RoomTrigger(Trigger):
    """Fires on one kind of event, from one room or from all. The event's data are its variables."""

    event_type: ClassVar[str]
    fields: ClassVar[dict[Any, Any]] = {}

    @classmethod
    async def async_validate_config(cls, hass: HomeAssistant, config: ConfigType) -> ConfigType:
        options = {probatio.Optional(ATTR_CONFIG_ENTRY_ID): cv.string, **cls.fields}
        schema = probatio.Schema({probatio.Required(CONF_OPTIONS, default=dict): options})
        return cast(ConfigType, schema(config))

    def __init__(self, hass: HomeAssistant, config: TriggerConfig) -> None:
        super().__init__(hass, config)
        self._options = config.options or {}

    def _allows(self, data: Mapping[str, Any]) -> bool:
        return self._options.get(ATTR_CONFIG_ENTRY_ID) in (None, data.get(ATTR_CONFIG_ENTRY_ID))

    async def async_attach_runner(
        self,
        run_action: TriggerActionRunner,
        did_not_trigger: TriggerNotTriggeredReporter | None = None,
    ) -> CALLBACK_TYPE:
        @callback
        def run(event: Event) -> None:
            if self._allows(event.data):
                # `trigger.id` is the automation's own name for the trigger.
                data = {"override" if key == "id" else key: one for key, one in event.data.items()}
                run_action(data, self.event_type.replace("_", " "), event.context)

        return self._hass.bus.async_listen(self.event_type, run)


class OverrideTrigger(RoomTrigger):
    """A person changed some controls."""

    event_type = EVENT_OVERRIDE


class SuggestionTrigger(RoomTrigger):
    """The room would make a move, and asks first."""

    event_type = EVENT_SUGGESTION


class LimitTrigger(RoomTrigger):
    """A limit was enforced, or is in trouble."""

    event_type = EVENT_LIMIT
    fields: ClassVar[dict[Any, Any]] = {
        probatio.Optional("type"): probatio.All(cv.ensure_list, [probatio.In(LIMIT_EVENTS)]),
        probatio.Optional("limit"): cv.string,
    }

    def _allows(self, data: Mapping[str, Any]) -> bool:
        name = self._options.get("limit", "").strip().casefold()
        return (
            super()._allows(data)
            and data.get("type") in (self._options.get("type") or LIMIT_EVENTS)
            and name in ("", data.get("limit", "").casefold())
        )


TRIGGERS: dict[str, type[Trigger]] = {
    "override": OverrideTrigger,
    "suggestion": SuggestionTrigger,
    "limit": LimitTrigger,
}


async def async_get_triggers(hass: HomeAssistant) -> dict[str, type[Trigger]]:
    """Return the triggers."""
    return TRIGGERS
