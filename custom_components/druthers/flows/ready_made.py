"""The limits that most homes want, each made from one short form."""

from collections.abc import Callable
from dataclasses import dataclass

import probatio
from homeassistant.const import UnitOfSpeed, UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector
from homeassistant.util.unit_conversion import SpeedConverter
from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from ..core.room.conditions import source_of
from ..core.room.document import Document, write_test
from ..surroundings import unit_of
from .forms import DURATION, NUMBER, TIME, Answers, FieldError, Fields
from .levels import read_span
from .when import read_clock_test

_BRIGHTNESS = selector.NumberSelector({"min": 1, "max": 100, "unit_of_measurement": "%"})
_BINARY = ["binary_sensor", "input_boolean"]
_DARK_LUX = 20


@dataclass(frozen=True, slots=True)
class ReadyMade:
    """`fits` says which controls it is for.

    `build` makes all of its document but the name, given the controls that take numbers.
    """

    fits: Callable[[str], bool]
    fields: Callable[[HomeAssistant], Fields]
    build: Callable[[HomeAssistant, Answers, set[str]], Document]


def _entity(*domains: str) -> selector.EntitySelector:
    return selector.EntitySelector({"filter": {"domain": list(domains)}})


def _is(domain: str, *facets: str) -> Callable[[str], bool]:
    return lambda one: one.startswith(f"{domain}.") and one.partition(":")[2] in ("", *facets)


def _temperature_fields(hass: HomeAssistant) -> Fields:
    unit = hass.config.units.temperature_unit
    low, high = (64, 77) if unit == UnitOfTemperature.FAHRENHEIT else (18, 25)
    degrees = selector.NumberSelector({**NUMBER.config, "unit_of_measurement": unit})
    return {
        probatio.Required("at_least", default=low): degrees,
        probatio.Required("at_most", default=high): degrees,
    }


def _temperature(hass: HomeAssistant, answers: Answers, scaled: set[str]) -> Document:
    read_span(answers)
    ends = {end: answers[end] for end in ("at_least", "at_most")}
    return {"require": [{"control": answers["controls"], **ends}]}


def _dark_fields(hass: HomeAssistant) -> Fields:
    darkness = selector.EntitySelector(
        {
            "filter": [
                {"domain": "sensor", "device_class": "illuminance"},
                {"domain": "binary_sensor", "device_class": "light"},
            ]
        }
    )
    return {
        probatio.Required("motion"): _entity(*_BINARY),
        probatio.Optional("darkness"): darkness,
        probatio.Required("brightness", default=30): _BRIGHTNESS,
        probatio.Required("within", default={"hours": 0, "minutes": 5, "seconds": 0}): DURATION,
    }


def _dark(hass: HomeAssistant, answers: Answers, scaled: set[str]) -> Document:
    sensor = answers.get("darkness")
    if sensor is None:
        # The room works the sun's height out itself, so this needs no Sun integration.
        dark: Document = {"entity_id": "sun.sun", "attribute": "elevation", "below": 0}
    elif sensor.startswith("sensor."):
        dark = {"entity_id": sensor, "below": _DARK_LUX}
    else:
        dark = {"entity_id": sensor, "state": "off"}
    moving = {"entity_id": answers["motion"], "state": "on", "within": answers["within"]}
    dimmable = [one for one in answers["controls"] if one in scaled]
    plain = [one for one in answers["controls"] if one not in scaled]
    require = [
        {"control": dimmable, "at_least": answers["brightness"]},
        {"control": plain, "one_of": ["on"]},
    ]
    return {
        "when": [moving, dark],
        "require": [one for one in require if one["control"]],
        "if_unknown": "enforce",
    }


def _door(hass: HomeAssistant, answers: Answers, scaled: set[str]) -> Document:
    return {
        "when": [{"entity_id": answers["door"], "state": "on"}],
        "require": [{"control": answers["controls"], "one_of": ["open"]}],
    }


def _quiet_fields(hass: HomeAssistant) -> Fields:
    return {
        probatio.Required("after", default="22:00:00"): TIME,
        probatio.Required("before", default="07:00:00"): TIME,
    }


def _quiet(hass: HomeAssistant, answers: Answers, scaled: set[str]) -> Document:
    return {
        "when": [write_test(read_clock_test(answers))],
        "require": [{"control": answers["controls"], "still": True}],
    }


def _strong_wind(hass: HomeAssistant) -> tuple[float, str]:
    if hass.config.units is US_CUSTOMARY_SYSTEM:
        return 22, UnitOfSpeed.MILES_PER_HOUR
    return 35, UnitOfSpeed.KILOMETERS_PER_HOUR


def _wind_fields(hass: HomeAssistant) -> Fields:
    strong, unit = _strong_wind(hass)
    speed = selector.NumberSelector({**NUMBER.config, "min": 0, "unit_of_measurement": unit})
    position = selector.SelectSelector(
        {"options": ["closed", "open"], "translation_key": "shelter"}
    )
    return {
        probatio.Required("wind"): _entity("sensor", "weather"),
        probatio.Required("above", default=strong): speed,
        probatio.Required("within", default={"hours": 0, "minutes": 20, "seconds": 0}): DURATION,
        probatio.Required("position", default="closed"): position,
    }


def _wind(hass: HomeAssistant, answers: Answers, scaled: set[str]) -> Document:
    source = answers["wind"]
    attribute = "wind_speed" if source.startswith("weather.") else None
    unit = unit_of(hass, source_of(source, attribute))
    if unit not in SpeedConverter.VALID_UNITS:
        raise FieldError("wind", "no_wind_speed")
    above = SpeedConverter.convert(answers["above"], _strong_wind(hass)[1], unit)
    windy = {"entity_id": source, "attribute": attribute, "above": round(above, 1)}
    return {
        "when": [windy | {"within": answers["within"]}],
        "require": [{"control": answers["controls"], "one_of": [answers["position"]]}],
        "if_unknown": "enforce",
    }


READY_MADE = {
    "temperature": ReadyMade(_is("climate", "low", "high"), _temperature_fields, _temperature),
    "dark": ReadyMade(_is("light", "power"), _dark_fields, _dark),
    "door": ReadyMade(
        _is("cover"), lambda _: {probatio.Required("door"): _entity(*_BINARY)}, _door
    ),
    "quiet": ReadyMade(lambda _: True, _quiet_fields, _quiet),
    "wind": ReadyMade(_is("cover"), _wind_fields, _wind),
}
