"""What every facet offers, and the plain kinds that several devices share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from ..levels import NO_PRESET, OFF, ON, Control, Level, as_number, tidy


class Unforeseen(Enum):
    """A call changes a facet, but nobody can say to what."""

    LEVEL = "unforeseen"


UNFORESEEN = Unforeseen.LEVEL
type Aim = Level | Unforeseen
type Data = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Device:
    """An entity as last seen. `last_on` is its latest state other than off.

    `setpoints` holds a thermostat's as last shown or asked for, since many show none while off.
    """

    state: str
    attributes: Data
    temperature_unit: str = "°C"
    last_on: str | None = None
    setpoints: Mapping[str, float] = field(default_factory=dict)

    def number(self, attribute: str, default: float) -> float:
        number = as_number(self.attributes.get(attribute))
        return default if number is None else number

    def supports(self, feature: int) -> bool:
        return bool(int(self.number("supported_features", 0)) & feature)

    def lacks(self, features: int) -> bool:
        """Tell whether a device lists its features, and none of these is among them."""
        return "supported_features" in self.attributes and not self.supports(features)

    def options(self, attribute: str) -> tuple[str, ...]:
        return tuple(str(option) for option in self.attributes.get(attribute) or ())


class Reading(NamedTuple):
    """A facet's level, if it has one now: an unlit lamp is available, but has no colour.

    `heading` is +1 or -1 while a motor runs. `by_itself` marks a level that the device explains,
    and `partial` one whose number has yet to come. A `blind` device takes commands but reports nothing.
    """

    level: Level | None
    available: bool = True
    heading: int = 0
    by_itself: bool = False
    partial: bool = False
    blind: bool = False


UNAVAILABLE = Reading(None, available=False)


class Call(NamedTuple):
    """An action in the entity's own domain, without its target.

    Not every device wakes when it is given a level, so `if_still_off` may follow.
    """

    service: str
    data: dict[str, Any]
    if_still_off: Call | None = None


class Facet:
    """The adapter between one settable side of an entity and a control."""

    travel: float = 10  # seconds of silence after which a command has failed
    governs: tuple[str, ...] = ()  # the facets that a move of this one can change
    resets = False  # whether it sends them to levels that cannot be foreseen
    hides: str | None = None  # the attribute with the number that lies behind a plain `on`
    rivals: tuple[str, ...] = ()  # the facets that can undo this one, as it can them
    partner: str | None = None  # the other end of a range, which each call must set too

    def describe(self, control_id: str, device: Device) -> Control | None:
        """Return the control, or None if the device lacks this facet."""
        raise NotImplementedError

    def is_settable(self, device: Device) -> bool:
        """Tell whether a device that has this facet also takes commands for it."""
        return True

    def read(self, control: Control, device: Device) -> Reading:
        raise NotImplementedError

    def waking_level(self, control: Control, device: Device, mode: str | None) -> Aim | None:
        """Return the level that a device which is off would come back at, if that matters."""
        return None

    def beside(self, control: Control, level: float, device: Device) -> float | None:
        """Return what a call for a level gives the `partner`, if it sets that at all."""
        return None

    def call(self, control: Control, level: Level, device: Device) -> Call:
        """Return the call that sets a level."""
        raise NotImplementedError

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        """Return where a call on the entity sends this facet, or None if it leaves it alone."""
        raise NotImplementedError


def number_aim(control: Control, value: object) -> Aim:
    """Return the level that a number in someone's service data asks for."""
    number = as_number(value)
    return UNFORESEEN if number is None else control.named(tidy(number))


def power_aim(service: str, device: Device) -> Level | None:
    """Return the level that the three power services ask for."""
    if service == "toggle":
        return ON if device.state in (OFF, "standby") else OFF
    return {"turn_on": ON, "turn_off": OFF}.get(service)


class Power(Facet):
    """On or off, whatever else the device can do."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        return Control(control_id, (OFF, ON), ordered=True, travel=self.travel)

    def read(self, control: Control, device: Device) -> Reading:
        if device.state in (OFF, "standby"):
            return Reading(OFF)
        return Reading(ON, partial=control.scale is not None)

    def call(self, control: Control, level: Level, device: Device) -> Call:
        return Call("turn_off" if level == OFF else "turn_on", {})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        return power_aim(service, device) or UNFORESEEN


@dataclass
class Option(Facet):
    """One of a list of names, read from `attribute` or else from the state."""

    listed_in: str
    attribute: str | None
    service: str
    field: str
    travel: float = 10
    only_while_on: bool = False

    def describe(self, control_id: str, device: Device) -> Control | None:
        options = device.options(self.listed_in)
        return Control(control_id, options, travel=self.travel) if options else None

    def read(self, control: Control, device: Device) -> Reading:
        option = device.attributes.get(self.attribute) if self.attribute else device.state
        asleep = self.only_while_on and device.state in (OFF, "standby")
        return Reading(None if option is None or asleep else str(option))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        return Call(self.service, {self.field: level})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        return str(data[self.field]) if self.field in data else UNFORESEEN


class Programme(Option):
    """A preset, or a humidifier's mode, which picks the main facet's level itself."""

    governs: tuple[str, ...] = ("",)
    resets = True

    def read(self, control: Control, device: Device) -> Reading:
        reading = super().read(control, device)
        runs_without = reading.level is None and device.state != OFF
        return Reading(NO_PRESET, partial=True) if runs_without else reading
