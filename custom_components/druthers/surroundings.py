"""What Home Assistant knows about a room's entities: their levels, names, units and members."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from homeassistant.const import (
    ATTR_DEVICE_CLASS,
    ATTR_ENTITY_ID,
    ATTR_GROUP_ENTITIES,
    ATTR_UNIT_OF_MEASUREMENT,
)
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import device_registry as dr
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.translation import async_translate_state

from .core.errors import DruthersError
from .core.room import Control, Model, Names, Setup, plain_control
from .core.room.conditions import StateTest, entity_of, source_of, split_source
from .core.room.errors import UnknownEntityError
from .core.room.facets import Device, describe
from .settings import Options

# What is worth learning from, beside the state.
_TELLING_ATTRIBUTES = {"weather": ("temperature",), "climate": ("current_temperature",)}
_LAMP_DOMAINS = ("light.", "switch.", "input_boolean.")
_LIGHT_ATTRIBUTES = {"illuminance", "illuminance_lux", "lux", "light_level"}
_CLIMATE_TEMPERATURES = {
    "temperature",
    "current_temperature",
    "target_temp_low",
    "target_temp_high",
}


def device_of(hass: HomeAssistant, state: State) -> Device:
    """Return an entity as the core's facets read it."""
    return Device(state.state, state.attributes, hass.config.units.temperature_unit)


def exists(hass: HomeAssistant, entity_id: str) -> bool:
    """Tell whether an entity is there, or is registered and has yet to load."""
    return hass.states.get(entity_id) is not None or er.async_get(hass).async_is_registered(
        entity_id
    )


def control_of(hass: HomeAssistant, control_id: str) -> Control:
    """Return a control as its entity offers it now, or raise the reason why it cannot be one."""
    entity_id = entity_of(control_id)
    undescribed = plain_control(control_id)
    if not exists(hass, entity_id):
        raise UnknownEntityError(entity=entity_id)
    state = hass.states.get(entity_id)
    return describe(control_id, device_of(hass, state)) if state else undescribed


def sources_in(model: Model) -> list[str]:
    """Return the sources that a model's tests read."""
    whens = [*(one.when for one in model.preferences), *(one.when for one in model.limits)]
    return list(
        dict.fromkeys(test.source for when in whens for test in when if isinstance(test, StateTest))
    )


def setup_of(hass: HomeAssistant, options: Options, model: Model) -> Setup:
    """Return a room's set-up. A control whose entity is missing has no levels until it appears."""
    controls = []
    for control_id in options.controls:
        control = plain_control(control_id)
        with suppress(DruthersError):
            control = control_of(hass, control_id)
        controls.append(control)
    context = [
        source_of(entity_id, attribute)
        for entity_id in options.context
        for attribute in (None, *_TELLING_ATTRIBUTES.get(entity_id.partition(".")[0], ()))
        if attribute or entity_id not in options.controls
    ]
    return Setup(
        tuple(controls),
        tuple(context),
        hass.config.time_zone,
        (hass.config.latitude, hass.config.longitude),
        hass.config.units.temperature_unit,
        frozenset(lit_by(hass, options.entities, [*context, *sources_in(model)])),
    )


def area_of(hass: HomeAssistant, entity_id: str) -> str | None:
    """Return an entity's area, which may be its device's."""
    entry = er.async_get(hass).async_get(entity_id)
    if entry is None or entry.area_id or not entry.device_id:
        return entry.area_id if entry else None
    device = dr.async_get(hass).async_get(entry.device_id)
    return device.area_id if device else None


def _registered(hass: HomeAssistant, entity_id: str) -> tuple[str | None, str | None]:
    """Return an entity's device class and unit, even before it has loaded."""
    if state := hass.states.get(entity_id):
        return state.attributes.get(ATTR_DEVICE_CLASS), state.attributes.get(
            ATTR_UNIT_OF_MEASUREMENT
        )
    entry = er.async_get(hass).async_get(entity_id)
    return (
        (entry.device_class or entry.original_device_class, entry.unit_of_measurement)
        if entry
        else (None, None)
    )


def lit_by(hass: HomeAssistant, entities: Iterable[str], sources: Iterable[str]) -> Iterable[str]:
    """Yield the light sensors that a room's lamps may reach: all not known to be elsewhere."""
    areas = {area_of(hass, one) for one in entities if one.startswith(_LAMP_DOMAINS)}
    for source in sources if areas else ():
        entity_id, attribute = split_source(source)
        device_class, unit = _registered(hass, entity_id)
        is_sensor = device_class in ("illuminance", "light") or unit == "lx"
        area = area_of(hass, entity_id)
        measures_light = attribute in _LIGHT_ATTRIBUTES if attribute else is_sensor
        if measures_light and (area is None or area in areas or None in areas):
            yield source


def unit_of(hass: HomeAssistant, source: str) -> str | None:
    """Return the unit that a source or a control is in now, if it has one."""
    control, attribute = split_source(source)
    entity_id, _, facet = control.partition(":")
    if entity_id.startswith("climate."):
        measures = attribute in _CLIMATE_TEMPERATURES if attribute else facet in ("", "low", "high")
        return str(hass.config.units.temperature_unit) if measures else None
    state = hass.states.get(entity_id)
    unit = (
        state.attributes.get(f"{attribute}_unit" if attribute else ATTR_UNIT_OF_MEASUREMENT)
        if state
        else None
    )
    return str(unit) if unit else None


def members_of(hass: HomeAssistant, entity_id: str) -> set[str]:
    """Return the entities of its own kind that a group stands for, through any depth of groups.

    A switch that is shown as a light or a fan counts as that entity's one member.
    """
    entry = er.async_get(hass).async_get(entity_id)
    shown_as: Mapping[str, Any] = entry.options.get("switch_as_x", {}) if entry else {}
    found: set[str] = (
        set() if shown_as.get("invert") else set(filter(None, [shown_as.get(ATTR_ENTITY_ID)]))
    )
    unopened = [entity_id]
    prefix = entity_id.partition(".")[0] + "."
    while unopened:
        state = hass.states.get(unopened.pop())
        listed = state and (
            state.attributes.get(ATTR_GROUP_ENTITIES) or state.attributes.get(ATTR_ENTITY_ID)
        )
        if isinstance(listed, list | tuple | set):
            fresh = {
                one for one in listed if isinstance(one, str) and one.startswith(prefix)
            } - found
            found |= fresh
            unopened += fresh
    return found - {entity_id}


class HomeNames(Names):
    """Names, states and units as Home Assistant shows them."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass

    def entity(self, entity_id: str) -> str:
        if state := self._hass.states.get(entity_id):
            return state.name
        # While Home Assistant starts, a room's sensors are named before its devices have loaded.
        entry = er.async_get(self._hass).async_get(entity_id)
        registered = entry and er.async_get_full_entity_name(self._hass, entry)
        return registered or super().entity(entity_id)

    def state(self, source: str, state: str) -> str:
        entity_id = entity_of(source)
        entry = er.async_get(self._hass).async_get(entity_id)
        word = async_translate_state(
            self._hass,
            state,
            source.partition(".")[0],
            entry.platform if entry else None,
            entry.translation_key if entry else None,
            _registered(self._hass, entity_id)[0],
        )
        if word == state:
            return super().state(source, state)
        # English states are capitalised only because they usually stand alone.
        return word[0].lower() + word[1:] if self._hass.config.language.startswith("en") else word

    def unit(self, source: str) -> str:
        return unit_of(self._hass, source) or ""
