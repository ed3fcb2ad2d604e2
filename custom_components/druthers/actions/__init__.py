"""The actions. Each takes a room's `config_entry_id`, and works in every mode."""

from functools import partial

import probatio
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, ServiceCall, ServiceResponse, callback
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.service import async_get_config_entry, async_register_admin_service

from ..const import DOMAIN
from ..errors import translated
from . import choosing, evidence, learning, model, steering
from .base import Action

ACTIONS = [one for part in (choosing, evidence, learning, model, steering) for one in part.ACTIONS]


async def _async_handle(action: Action, call: ServiceCall) -> ServiceResponse:
    entry = async_get_config_entry(call.hass, DOMAIN, call.data[ATTR_CONFIG_ENTRY_ID])
    with translated():
        response = await action.handler(entry.runtime_data, call.data, call.context)
    return response if call.return_response else None


@callback
def async_register_actions(hass: HomeAssistant) -> None:
    """Register every action, once."""
    for action in ACTIONS:
        schema = probatio.Schema(
            {probatio.Required(ATTR_CONFIG_ENTRY_ID): cv.string, **action.fields}
        )
        register = (
            partial(async_register_admin_service, hass)
            if action.admin
            else hass.services.async_register
        )
        register(DOMAIN, action.name, partial(_async_handle, action), schema, action.response)
