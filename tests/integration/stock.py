"""A home of Home Assistant's own devices and helpers, none of which we wrote."""

from homeassistant.components import demo
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockConfigEntry

_DEMO = ["climate", "cover", "fan", "humidifier", "light", "media_player", "number", "select"]
_GROUPS = {
    "light": ["bed_light", "ceiling_lights"],
    "cover": ["hall_window", "living_room_window"],
    "fan": ["living_room_fan", "ceiling_fan"],
    "switch": ["ac", "decorative_lights"],
    "media_player": ["walkman", "kitchen"],
}


def _store(name, value):
    data = {"entity_id": f"input_number.{name}", "value": f"{{{{ {value} }}}}"}
    return [{"action": "input_number.set_value", "data": data}]


def _stored(name, rest=""):
    return f"{{{{ states('input_number.{name}') | int {rest} }}}}"


_TEMPLATES = {
    "light": {
        "state": _stored("light", "> 0"),
        "level": _stored("light"),
        "turn_on": _store("light", 200),
        "turn_off": _store("light", 0),
        "set_level": _store("light", "brightness"),
    },
    "cover": {"position": _stored("cover"), "set_cover_position": _store("cover", "position")},
    "fan": {
        "state": _stored("fan", "> 0"),
        "percentage": _stored("fan"),
        "speed_count": 6,
        "turn_on": _store("fan", 50),
        "turn_off": _store("fan", 0),
        "set_percentage": _store("fan", "percentage"),
    },
    "number": {"state": _stored("number"), "set_value": _store("number", "value"), "step": 5},
    "switch": {"turn_on": _store("switch", 1), "turn_off": _store("switch", 0)},
}


async def add_entry(hass, domain, title, **options):
    entry = MockConfigEntry(domain=domain, title=title, options=options)
    entry.add_to_hass(hass)
    assert await hass.config_entries.async_setup(entry.entry_id)


async def furnish(home, monkeypatch):
    """Add the demo devices, and a group, a template and a switch shown as each kind of thing."""
    hass = home.hass
    celsius = hass.config.units.temperature_unit == "°C"
    shown = ("light", "fan", "cover")
    await home.add({f"switch.as_{domain}": {} for domain in shown})
    hass.states.async_set("sensor.air", 19 if celsius else 66)
    hass.states.async_set("sensor.damp", 45)
    heater = {"heater": "input_boolean.heater", "target_sensor": "sensor.air"}
    heater |= {"target_temp": 20 if celsius else 68, "away_temp": 16 if celsius else 61}
    mister = {"humidifier": "input_boolean.mister", "target_sensor": "sensor.damp"}
    config = {
        "input_boolean": dict.fromkeys(("heater", "mister", "flag")),
        "input_number": {name: {"min": 0, "max": 255} for name in _TEMPLATES},
        "input_select": {"scene": {"options": ["Day", "Film night", "2"]}},
        "climate": {"platform": "generic_thermostat", "name": "Generic", **heater},
        "generic_hygrostat": {"name": "Generic", "target_humidity": 50, "away_humidity": 35}
        | mister,
        "template": [{kind: {"name": "Template", **one} for kind, one in _TEMPLATES.items()}],
    }
    for domain in config:
        assert await async_setup_component(hass, domain, config)
    hass.config.components.add("conversation")  # which `demo` needs only for other platforms
    monkeypatch.setattr(demo, "COMPONENTS_WITH_CONFIG_ENTRY_DEMO_PLATFORM", [*_DEMO, "switch"])
    await add_entry(hass, "demo", "Demo")
    for kind, names in _GROUPS.items():
        entities = [f"{kind}.{name}" for name in names]
        group = {"group_type": kind, "entities": entities, "hide_members": False, "all": False}
        await add_entry(hass, "group", "Both", name="Both", **group)
    for domain in shown:
        switch = {"entity_id": f"switch.as_{domain}", "target_domain": domain}
        await add_entry(hass, "switch_as_x", "Shown", **switch)
    await home.settle()
