"""The context that can be changed in a what-if, with the readings that each part can have."""

from ..core.room.conditions import SUN, SUN_HEIGHT, StateTest, split_source
from ..runtime import Runtime
from ..surroundings import unit_of
from .base import Message, room_command

_ON_OFF, _HOME_OR_NOT = ("on", "off"), ("home", "not_home")
_STATES = {
    "binary_sensor": _ON_OFF,
    "input_boolean": _ON_OFF,
    "switch": _ON_OFF,
    "light": _ON_OFF,
    "fan": _ON_OFF,
    "schedule": _ON_OFF,
    "calendar": _ON_OFF,
    "person": _HOME_OR_NOT,
    "device_tracker": _HOME_OR_NOT,
    "cover": ("open", "closed"),
    "media_player": ("off", "idle", "playing", "paused"),
    "weather": (
        *("sunny", "clear-night", "partlycloudy", "cloudy", "fog", "windy"),
        *("rainy", "pouring", "lightning-rainy", "hail", "snowy"),
    ),
}


def _describe(runtime: Runtime, source: str, tests: list[StateTest]) -> Message:
    hass, sentences = runtime.hass, runtime.sentences
    entity_id, attribute = split_source(source)
    value, unit = runtime.room.state.situation.values.get(source), unit_of(hass, source)
    words = [state for test in tests for state in test.states]
    if not attribute:
        state = hass.states.get(entity_id)
        offered = state.attributes.get("options", ()) if state else ()
        words = [*_STATES.get(entity_id.partition(".")[0], ()), *map(str, offered), *words]
    if isinstance(value, str):
        words.append(value)
    return {
        "source": source,
        "name": sentences.name(source),
        "now": sentences.level(source, value),
        "unit": unit,
        # A source with no options takes a number.
        "options": [
            {"value": one, "text": sentences.level(source, one)} for one in dict.fromkeys(words)
        ],
    }


@room_command("sources")
async def get_sources(runtime: Runtime, msg: Message) -> Message:
    """Return the room's context, and all else that its tests read. The sun follows from the time."""
    state = runtime.room.state
    tests: dict[str, list[StateTest]] = {source: [] for source in state.setup.context}
    for test in state.situation.tests:
        if isinstance(test, StateTest):
            tests.setdefault(test.source, []).append(test)
    return {
        "sources": [
            _describe(runtime, source, own)
            for source, own in tests.items()
            if source not in (SUN, SUN_HEIGHT, *state.controls)
        ]
    }
