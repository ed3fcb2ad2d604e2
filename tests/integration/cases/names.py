"""The devices and the rules that the cases share."""

from homeassistant.core import Context

BLINDS, LAMP, HEAT, WEATHER = "cover.blinds", "light.lamp", "climate.valve", "weather.home"
DIMMABLE = {"supported_color_modes": ["brightness"]}
MINUTE, HOUR, DAY = 60, 3600, 86400


def prefer(control, level, **test):
    """Return a preference for one level, when a test holds or always."""
    return {"control": control, "order": [level], "when": [test] if test else []}


def wanting(*preferences):
    return {"preferences": list(preferences)}


async def assert_nothing(room):
    """No override is logged, and nothing is held."""
    assert await room.overrides() == []
    assert not room.entry.runtime_data.room.state.holds.latest


def limit(name, control, *when, **required):
    return {"name": name, "when": list(when), "require": [{"control": control, **required}]}


def limited(*limits):
    return {"limits": list(limits)}


def is_on(entity_id):
    return {"entity_id": entity_id, "state": "on"}


async def show(home, entity_id, state, **attributes):
    """Write a state directly, as an integration with quirks of its own would."""
    home.hass.states.async_set(entity_id, state, attributes)
    await home.settle()


def by_an_automation():
    return Context(parent_id="its trigger")
