"""Thermostats: the setpoint, the ends of a range, the mode and the preset."""

from dataclasses import dataclass

from ..levels import OFF, Control, Level, Scale, as_number, tidy
from .base import (
    UNAVAILABLE,
    UNFORESEEN,
    Aim,
    Call,
    Data,
    Device,
    Facet,
    Option,
    Programme,
    Reading,
)

_TRAVEL = 60
_SETPOINTS = ("", "low", "high")
_ONE, _LOW, _HIGH = "temperature", "target_temp_low", "target_temp_high"
_SETS_ONE, _SETS_RANGE = 1, 2
# The modes that keep to each setpoint, the likeliest first.
_KEPT_IN = {
    _ONE: ("heat", "heat_cool", "auto", "cool"),
    _LOW: ("heat_cool", "heat", "auto"),
    _HIGH: ("heat_cool", "cool", "auto"),
}
# For an end of a range that has never been seen: the usual low, high and least gap.
_USUAL_RANGE = {"°C": (20, 24, 2), "°F": (68, 75, 4)}
# A valve that senses an open window drops to about this, to keep the frost out.
_FROST = {"°C": 8, "°F": 46.5}
_WINDOW_FLAGS = ("window_open", "open_window", "window_state", "window")
_LEAVE_SETPOINTS = {"set_fan_mode", "set_swing_mode", "set_swing_horizontal_mode", "set_humidity"}


def setpoints_in(data: Data) -> dict[str, float]:
    """Return the setpoints among a thermostat's attributes, or in a call on it."""
    numbers = ((field, as_number(data.get(field))) for field in (_ONE, _LOW, _HIGH))
    return {field: number for field, number in numbers if number is not None}


def _senses_open_window(device: Device) -> bool:
    return any(device.attributes.get(flag) in (True, "on", "open") for flag in _WINDOW_FLAGS)


@dataclass
class Setpoint(Facet):
    """Off, or a temperature. In `single_in` mode an end of the range is the one setpoint."""

    field: str = _ONE
    single_in: str | None = None
    partner: str | None = None
    travel: float = _TRAVEL
    rivals = _SETPOINTS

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

    def _modes(self, device: Device) -> list[str]:
        offered = device.options("hvac_modes") or _KEPT_IN[_ONE]
        modes = [mode for mode in _KEPT_IN[self.field] if mode in offered]
        if self.field == _ONE and device.supports(_SETS_RANGE):
            modes = [mode for mode in modes if mode != "heat_cool"] or modes
        return modes or [mode for mode in _KEPT_IN[_ONE] if mode in offered] or ["heat"]

    def _mode_for_a_call(self, device: Device) -> str:
        """Return the present mode, or one to wake in: the last one used, or else the likeliest."""
        if device.state != OFF:
            return device.state
        modes = self._modes(device)
        return device.last_on if device.last_on in modes else modes[0]

    def _field_set_in(self, mode: str, device: Device) -> str:
        return self._field_in(mode, device) if device.supports(_SETS_ONE) else self.field

    def waking_level(self, control: Control, device: Device, mode: str | None) -> Aim | None:
        mode = mode or self._mode_for_a_call(device)
        if mode not in self._modes(device) and device.attributes.get(self.field) is None:
            return None
        known = {**device.setpoints, **setpoints_in(device.attributes)}
        setpoint = known.get(self._field_set_in(mode, device))
        return UNFORESEEN if setpoint is None else control.settable(setpoint)

    def beside(self, control: Control, level: float, device: Device) -> float | None:
        field = self._field_set_in(self._mode_for_a_call(device), device)
        if field == _ONE:
            return None
        assert control.scale
        low, high, gap = _USUAL_RANGE[device.temperature_unit]
        if field == _LOW:
            usual = min(max(high, level + gap), control.scale.high)
            return tidy(max(level, device.setpoints.get(_HIGH, usual)))
        usual = max(min(low, level - gap), control.scale.low)
        return tidy(min(level, device.setpoints.get(_LOW, usual)))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        if isinstance(level, str):
            return Call("set_hvac_mode", {"hvac_mode": OFF})
        mode = self._mode_for_a_call(device)
        data: dict[str, Level] = {self._field_set_in(mode, device): level}
        if (beside := self.beside(control, level, device)) is not None:
            data[_HIGH if self.field == _LOW else _LOW] = beside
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


class Preset(Programme):
    """Eco, comfort, away and so on."""

    governs = _SETPOINTS

    def __init__(self) -> None:
        super().__init__("preset_modes", "preset_mode", "set_preset_mode", "preset_mode", _TRAVEL)


SETPOINT, LOW, HIGH = Setpoint(), Setpoint(_LOW, "heat", "high"), Setpoint(_HIGH, "cool", "low")
