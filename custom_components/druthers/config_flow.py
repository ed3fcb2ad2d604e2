"""Makes a room from its controls and its context."""

from typing import Any

import probatio
from homeassistant.config_entries import ConfigFlow, ConfigFlowResult
from homeassistant.const import CONF_NAME
from homeassistant.helpers import selector

from .const import CONF_CONTEXT, CONF_CONTROLS, DOMAIN
from .core.errors import DruthersError
from .core.room.facets import FACETS
from .editing import check_entities
from .settings import Options

SCHEMA = probatio.Schema(
    {
        probatio.Required(CONF_NAME): selector.TextSelector(),
        probatio.Required(CONF_CONTROLS): selector.EntitySelector(
            {"multiple": True, "domain": list(FACETS)}
        ),
        probatio.Optional(CONF_CONTEXT, default=list): selector.EntitySelector({"multiple": True}),
    }
)


class DruthersConfigFlow(ConfigFlow, domain=DOMAIN):
    """One entry is one room."""

    async def async_step_user(self, user_input: dict[str, Any] | None = None) -> ConfigFlowResult:
        errors, facts = {}, {}
        if user_input is not None:
            options = {key: user_input[key] for key in (CONF_CONTROLS, CONF_CONTEXT)}
            try:
                check_entities(self.hass, Options(**options))
            except DruthersError as error:
                errors[CONF_CONTROLS], facts = error.key, error.facts
            else:
                return self.async_create_entry(
                    title=user_input[CONF_NAME], data={}, options=options
                )
        schema = self.add_suggested_values_to_schema(SCHEMA, user_input)
        return self.async_show_form(
            step_id="user", data_schema=schema, errors=errors, description_placeholders=facts
        )
