"""Thermostats: the setpoint, the ends of a range, the mode and the preset."""

from dataclasses import dataclass

from ..levels import OFF, Control, Level, Scale, as_number, tidy
from .base import UNAVAILABLE, UNFORESEEN, Aim, Call, Data, Device, Facet, Option, Reading

_TRAVEL = 60
_SETPOINTS = ("", "low", "high")
_ONE, _LOW, _HIGH = "temperature", "target_temp_low", "target_temp_high"
_SETS_ONE, _SETS_RANGE = 1, 2
_REGULATING = ("heat", "heat_cool", "auto", "cool")
# A valve that senses an open window drops to about this, to keep the frost out.
_FROST = {"°C": 8, "°F": 46.5}
_WINDOW_FLAGS = ("window_open", "open_window", "window_state", "window")
_LEAVE_SETPOINTS = {"set_fan_mode", "set_swing_mode", "set_swing_horizontal_mode", "set_humidity"}


def _mode_to_resume(device: Device) -> str:
    """Return a mode that keeps to a setpoint: the last one used, or else the likeliest."""
    offered = device.options("hvac_modes") or _REGULATING
    modes = [mode for mode in _REGULATING if mode in offered]
    likely = (device.last_on, "heat_cool" if device.supports(_SETS_RANGE) else "heat")
    return next((mode for mode in (*likely, *modes) if mode and mode in modes), "heat")


def _senses_open_window(device: Device) -> bool:
    return any(device.attributes.get(flag) in (True, "on", "open") for flag in _WINDOW_FLAGS)


@dataclass
class Setpoint(Facet):
    """Off, or a temperature. In `single_in` mode an end of the range is the one setpoint."""

    field: str = _ONE
    single_in: str | None = None
    travel: float = _TRAVEL

    def describe(self, control_id: str, device: Device) -> Control | None:
        feature = _SETS_ONE if self.field == _ONE else _SETS_RANGE
        if not device.supports(feature) and device.attributes.get(self.field) is None:
            return None
        unit = device.temperature_unit
        low, high, step = (45, 95, 1) if unit == "°F" else (7, 35, 0.5)
        step = device.number("target_temp_step", 0) or step
        if unit == "°F":
            # Home Assistant shows whole degrees Fahrenheit, and leaves a Celsius step unconverted.
            step = max(step, 1)
        scale = Scale(
            device.number("min_temp", low), device.number("max_temp", high), step, step * 0.45, unit
        )
        options = (OFF,) if OFF in (*device.options("hvac_modes"), device.state) else ()
        return Control(control_id, options, scale, ordered=True, travel=self.travel)

    def _field_in(self, mode: str, device: Device) -> str:
        single = mode == self.single_in and device.attributes.get(self.field) is None
        return _ONE if single else self.field

    def read(self, control: Control, device: Device) -> Reading:
        if device.state == OFF:
            return Reading(OFF, by_itself=_senses_open_window(device))
        setpoint = as_number(device.attributes.get(self._field_in(device.state, device)))
        if setpoint is None:
            # With no setpoint, a limit on it cannot be kept, and someone must hear of that.
            return UNAVAILABLE if self.field == _ONE else Reading(None)
        frost = setpoint <= _FROST[device.temperature_unit]
        return Reading(tidy(setpoint), by_itself=frost or _senses_open_window(device))

    def waking_level(self, control: Control, device: Device) -> Level | None:
        setpoint = as_number(device.attributes.get(self.field))
        return None if setpoint is None else control.settable(setpoint)

    def call(self, control: Control, level: Level, device: Device) -> Call:
        if isinstance(level, str):
            return Call("set_hvac_mode", {"hvac_mode": OFF})
        mode = _mode_to_resume(device) if device.state == OFF else device.state
        field = self._field_in(mode, device) if device.supports(_SETS_ONE) else self.field
        data: dict[str, Level] = {field: level}
        if field == _LOW:
            data[_HIGH] = tidy(max(level, device.number(_HIGH, device.number("max_temp", level))))
        elif field == _HIGH:
            data[_LOW] = tidy(min(level, device.number(_LOW, device.number("min_temp", level))))
        if device.state != OFF:
            return Call("set_temperature", data)
        wake = {"hvac_mode": mode}
        return Call("set_temperature", {**data, **wake}, Call("set_hvac_mode", wake))

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        mode = _mode_asked(service, data, device)
        if mode == OFF:
            return OFF
        setpoint = as_number(data.get(self._field_in(mode or device.state, device)))
        if setpoint is not None and (mode or device.state) != OFF:
            return tidy(setpoint)
        preset = data.get("preset_mode")
        idle = mode == device.state or (preset and preset == device.attributes.get("preset_mode"))
        idle = idle or (service == "turn_on" and device.state != OFF)
        return None if idle or service in _LEAVE_SETPOINTS else UNFORESEEN


def _mode_asked(service: str, data: Data, device: Device) -> str | None:
    if service == "turn_off" or (service == "toggle" and device.state != OFF):
        return OFF
    return str(data["hvac_mode"]) if data.get("hvac_mode") else None


class HvacMode(Option):
    """Heat, cool, off and so on."""

    governs = _SETPOINTS

    def __init__(self) -> None:
        super().__init__("hvac_modes", None, "set_hvac_mode", "hvac_mode", _TRAVEL)

    def read(self, control: Control, device: Device) -> Reading:
        return Reading(device.state, by_itself=device.state == OFF and _senses_open_window(device))

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        leaves_mode = service in _LEAVE_SETPOINTS or service == "set_temperature"
        return _mode_asked(service, data, device) or (None if leaves_mode else UNFORESEEN)


class Preset(Option):
    """Eco, comfort, away and so on."""

    governs = _SETPOINTS
    resets = True

    def __init__(self) -> None:
        super().__init__("preset_modes", "preset_mode", "set_preset_mode", "preset_mode", _TRAVEL)


SETPOINT, LOW, HIGH = Setpoint(), Setpoint(_LOW, "heat"), Setpoint(_HIGH, "cool")
