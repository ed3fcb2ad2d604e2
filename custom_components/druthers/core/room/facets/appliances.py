"""Fans, humidifiers, media players and numbers."""

import math

from ..levels import NO_PRESET, OFF, ON, Control, Level, Scale, as_number, tidy
from .base import (
    UNFORESEEN,
    Aim,
    Call,
    Data,
    Device,
    Facet,
    Power,
    Programme,
    Reading,
    number_aim,
    power_aim,
)

_FAN_SETS_SPEED, _PLAYER_SETS_VOLUME, _PLAYER_SWITCHES = 1, 4, 128 | 256
_SLOW = 30


class FanSpeed(Power):
    """Off, or one of the fan's speeds as a percentage."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        if not device.supports(_FAN_SETS_SPEED):
            return super().describe(control_id, device)
        step = device.number("percentage_step", 1) or 1
        scale = Scale(max(1, math.floor(step)), 100, step, max(1, step * 0.45), "%")
        return Control(control_id, (OFF, ON), scale, ordered=True)

    def read(self, control: Control, device: Device) -> Reading:
        percentage = round(device.number("percentage", 0))
        if device.state == OFF or not percentage or not control.scale:
            return super().read(control, device)
        return Reading(percentage)

    def call(self, control: Control, level: Level, device: Device) -> Call:
        if isinstance(level, str):
            return super().call(control, level, device)
        return Call("set_percentage", {"percentage": level})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        percentage = as_number(data.get("percentage"))
        if percentage is None:
            return None if service == "oscillate" else super().aim(control, service, data, device)
        if not percentage or not control.scale:
            return ON if percentage else OFF
        # Between two speeds, some fans round up and others show the very number.
        speed = control.settable(percentage)
        return speed if speed and control.distance(speed, percentage) <= 1 else UNFORESEEN


class FanPreset(Programme):
    """A fan's preset, which any speed ends."""

    def __init__(self) -> None:
        super().__init__(
            "preset_modes", "preset_mode", "set_preset_mode", "preset_mode", only_while_on=True
        )

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        if self.field not in data and as_number(data.get("percentage")):
            return NO_PRESET
        return super().aim(control, service, data, device)


class Humidity(Power):
    """Off, or the humidity that a humidifier aims for."""

    travel = _SLOW

    def describe(self, control_id: str, device: Device) -> Control | None:
        step = device.number("target_humidity_step", 1) or 1
        low, high = max(1, device.number("min_humidity", 1)), device.number("max_humidity", 100)
        scale = Scale(low, high, step, step * 0.45, "%")
        return Control(control_id, (OFF, ON), scale, ordered=True, travel=self.travel)

    def read(self, control: Control, device: Device) -> Reading:
        humidity = device.number("humidity", 0)
        if device.state == OFF or not humidity:
            return super().read(control, device)
        return Reading(tidy(humidity))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        if isinstance(level, str):
            return super().call(control, level, device)
        wake = Call("turn_on", {}) if device.state == OFF else None
        return Call("set_humidity", {"humidity": round(level)}, wake)

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        if "humidity" in data and device.state != OFF:
            return number_aim(control, data["humidity"])
        return super().aim(control, service, data, device)


class PlayerPower(Power):
    """A media player as on or off. Televisions are slow to wake."""

    travel = _SLOW
    hides = "volume_level"

    def is_settable(self, device: Device) -> bool:
        return not device.lacks(_PLAYER_SWITCHES)

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        return power_aim(service, device) or ON


class Volume(Facet):
    """A media player's volume as a percentage, while it is on."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        if not device.supports(_PLAYER_SETS_VOLUME):
            return None
        return Control(control_id, (), Scale(0, 100, 1, 1, "%"), ordered=True)

    def read(self, control: Control, device: Device) -> Reading:
        volume = as_number(device.attributes.get("volume_level"))
        return Reading(None if volume is None or device.state == OFF else round(volume * 100))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        return Call("volume_set", {"volume_level": float(level) / 100})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        volume = as_number(data.get("volume_level"))
        return UNFORESEEN if volume is None else round(volume * 100)


class Number(Facet):
    """The value of a number entity."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        step = device.number("step", 1) or 1
        unit = str(device.attributes.get("unit_of_measurement") or "")
        scale = Scale(device.number("min", 0), device.number("max", 100), step, step * 0.45, unit)
        return Control(control_id, (), scale, ordered=True)

    def read(self, control: Control, device: Device) -> Reading:
        number = as_number(device.state)
        return Reading(None if number is None else tidy(number))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        return Call("set_value", {"value": level})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        return number_aim(control, data["value"]) if "value" in data else UNFORESEEN
