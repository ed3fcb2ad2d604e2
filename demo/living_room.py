"""The demo's room: its virtual devices, its limits and a dashboard on which to play."""

from typing import Any

NAME = "Living room"
SPARE_AREA = "Bedroom"  # in no room, so that a visitor can set one up
BLINDS, LAMP, HEATING = "cover.blinds", "light.lamp", "climate.heating"
WEATHER, PRESENCE = "weather.outside", "binary_sensor.presence"
TELEVISION, MOTION = "binary_sensor.television", "binary_sensor.night_motion"
CONTROLS = [BLINDS, LAMP, HEATING]
CONTEXT = [WEATHER, PRESENCE, TELEVISION]  # the motion sensor serves a limit alone
SKIES = ["sunny", "cloudy", "rainy", "snowy"]
DASHBOARD_PATH = "druthers-demo"

DEVICES: dict[str, dict[str, Any]] = {
    BLINDS: {"position": 100, "travel_time": 4, "device_class": "blind", "area": NAME},
    LAMP: {"state": "off", "brightness": 80, "area": NAME},
    HEATING: {"temperature": 21, "current_temperature": 20, "area": NAME},
    WEATHER: {"name": "Weather", "state": "rainy", "temperature": 8},
    PRESENCE: {"state": "on", "device_class": "occupancy", "area": NAME},
    TELEVISION: {"area": NAME},
    MOTION: {"name": "Bedside motion", "device_class": "motion", "area": SPARE_AREA},
    "light.bedside_lamp": {"brightness": 40, "area": SPARE_AREA},
    "cover.shutter": {"position": 100, "travel_time": 4, "area": SPARE_AREA},
    "climate.radiator": {"temperature": 17, "current_temperature": 17, "area": SPARE_AREA},
}

LIMITS = [
    {
        "name": "Never walk in the dark",
        "when": [{"entity_id": MOTION, "state": "on", "within": "00:02:00"}],
        "require": [{"control": LAMP, "at_least": 30}],
    },
    {"name": "Comfortable", "require": [{"control": HEATING, "at_least": 18, "at_most": 24}]},
]

# A sensor cannot be set from a dashboard, so each has a helper that it follows.
_LEVERS = {
    "input_select.weather": WEATHER,
    "input_boolean.presence": PRESENCE,
    "input_boolean.television": TELEVISION,
    "input_boolean.motion": MOTION,
}
CONFIG = {
    "input_select": {
        "weather": {
            "name": "Weather",
            "options": SKIES,
            "initial": "rainy",
            "icon": "mdi:weather-partly-rainy",
        }
    },
    "input_boolean": {
        "presence": {"name": "Someone is in the room", "initial": True, "icon": "mdi:account"},
        "television": {"name": "The television is on", "icon": "mdi:television"},
        "motion": {"name": "Motion by the bed", "icon": "mdi:motion-sensor"},
    },
    "automation": [
        {
            "alias": f"Demo: set {sensor}",
            "triggers": {"trigger": "state", "entity_id": lever},
            "actions": {
                "action": "virtual_home.set",
                "data": {"device": sensor, "to": {"state": "{{ trigger.to_state.state }}"}},
            },
        }
        for lever, sensor in _LEVERS.items()
    ],
}

_INTRODUCTION = (
    "These devices are virtual, and their past is **simulated**. Change the context and watch "
    "Druthers follow, or change a control yourself and watch it hold back. "
    "[See what it has learned](/druthers/habits), or "
    f"[add a room](/config/integrations/integration/druthers) for the {SPARE_AREA} area."
)


def dashboard(entry_id: str) -> dict[str, Any]:
    """Return the dashboard's configuration."""
    features = {BLINDS: "cover-open-close", LAMP: "light-brightness", HEATING: "target-temperature"}
    tiles = [
        {"type": "tile", "entity": control, "features": [{"type": feature}]}
        for control, feature in features.items()
    ]
    columns = [
        [
            {"type": "markdown", "content": _INTRODUCTION},
            {"type": "custom:druthers-card", "config_entry_id": entry_id},
        ],
        [
            {
                "type": "entities",
                "title": "Context",
                "show_header_toggle": False,
                "entities": list(_LEVERS),
            }
        ],
        [*tiles, {"type": "entities", "entities": ["select.living_room_mode"]}],
    ]
    cards = [{"type": "vertical-stack", "cards": column} for column in columns]
    return {"views": [{"title": NAME, "cards": cards}]}
