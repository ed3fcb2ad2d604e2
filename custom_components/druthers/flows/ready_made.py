"""The limits that most homes want, each made from one short form."""

from collections.abc import Callable
from dataclasses import dataclass

import probatio
from homeassistant.const import UnitOfTemperature
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from ..core.room.document import Document, write_test
from .forms import DURATION, NUMBER, TIME, Answers, Fields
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
    build: Callable[[Answers, set[str]], Document]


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


def _temperature(answers: Answers, scaled: set[str]) -> Document:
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


def _dark(answers: Answers, scaled: set[str]) -> Document:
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


def _door(answers: Answers, scaled: set[str]) -> Document:
    return {
        "when": [{"entity_id": answers["door"], "state": "on"}],
        "require": [{"control": answers["controls"], "one_of": ["open"]}],
    }


def _quiet_fields(hass: HomeAssistant) -> Fields:
    return {
        probatio.Required("after", default="22:00:00"): TIME,
        probatio.Required("before", default="07:00:00"): TIME,
    }


def _quiet(answers: Answers, scaled: set[str]) -> Document:
    return {
        "when": [write_test(read_clock_test(answers))],
        "require": [{"control": answers["controls"], "still": True}],
    }


def _wind_fields(hass: HomeAssistant) -> Fields:
    position = selector.SelectSelector(
        {"options": ["closed", "open"], "translation_key": "shelter"}
    )
    return {
        probatio.Required("wind"): _entity("sensor", "weather"),
        probatio.Required("above"): NUMBER,
        probatio.Required("within", default={"hours": 0, "minutes": 20, "seconds": 0}): DURATION,
        probatio.Required("position", default="closed"): position,
    }


def _wind(answers: Answers, scaled: set[str]) -> Document:
    source = answers["wind"]
    attribute = "wind_speed" if source.startswith("weather.") else None
    windy = {"entity_id": source, "attribute": attribute, "above": answers["above"]}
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
