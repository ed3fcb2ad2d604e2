"""What a new room is offered: an area's devices and sensors, the weather and the people."""

from collections.abc import Iterator

from homeassistant.const import ATTR_DEVICE_CLASS
from homeassistant.core import HomeAssistant, State
from homeassistant.helpers import entity_registry as er

from ..const import DOMAIN
from ..core.errors import DruthersError
from ..editing import check_entities
from ..settings import Options
from ..surroundings import area_of, members_of
from .controls import main_controls

# A switch may feed a fridge, so only these are proposed. Anything else can be added by hand.
_COMFORTS = ("light", "cover", "climate", "fan", "humidifier")
_TELLING = {
    "binary_sensor": {"motion", "occupancy", "presence", "door", "window", "opening", "light"},
    "sensor": {"illuminance", "temperature", "humidity"},
}


def _in_area(hass: HomeAssistant, area: str) -> Iterator[State]:
    for entry in er.async_get(hass).entities.values():
        is_plain = not (entry.hidden or entry.entity_category or entry.platform == DOMAIN)
        state = hass.states.get(entry.entity_id)
        if is_plain and state and area_of(hass, entry.entity_id) == area:
            yield state


def propose_controls(hass: HomeAssistant, area: str) -> list[str]:
    """Return the area's devices that a room may have. A group stands in for its members."""
    found = [state.entity_id for state in _in_area(hass, area) if state.domain in _COMFORTS]
    proposed: dict[str, list[str]] = {}
    for entity_id in sorted(found, key=lambda one: -len(members_of(hass, one))):
        tried = proposed | {entity_id: main_controls(hass, entity_id)}
        try:
            check_entities(hass, Options([one for own in tried.values() for one in own]))
        except DruthersError:
            continue
        proposed = tried
    return sorted(proposed)


def propose_context(hass: HomeAssistant, area: str | None = None) -> list[str]:
    """Return the weather and the people, after the area's telling sensors and media players."""
    local = [
        state.entity_id
        for state in (_in_area(hass, area) if area else ())
        if state.domain == "media_player"
        or state.attributes.get(ATTR_DEVICE_CLASS) in _TELLING.get(state.domain, ())
    ]
    weather = hass.states.async_entity_ids("weather")[:1]
    return [*sorted(local), *weather, *hass.states.async_entity_ids("person")]
