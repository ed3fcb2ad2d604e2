"""Lights: brightness with off as its lowest level, and the white tone."""

from ..levels import COLOURED, OFF, ON, Control, Level, Scale, as_number
from .base import UNFORESEEN, Aim, Call, Data, Device, Facet, Power, Reading, number_aim, power_aim

_DIMS_UNFORESEEABLY = ("brightness_step", "brightness_step_pct", "profile", "effect", "white")
_ONLY_DIMS = {"entity_id", "brightness", "brightness_pct", "transition"}
_COLOUR_MODES = {"color_temp", "hs", "xy", "rgb", "rgbw", "rgbww"}


def _percent(brightness: float) -> int:
    return max(1, round(brightness / 2.55)) if brightness else 0


class Brightness(Power):
    """Off, or a percentage. A lamp that cannot dim is on or off."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        dims = set(device.options("supported_color_modes")) - {"onoff", "unknown"}
        if not dims and device.attributes.get("brightness") is None:
            return super().describe(control_id, device)
        return Control(control_id, (OFF, ON), Scale(1, 100, 1, 2, "%"), ordered=True)

    def read(self, control: Control, device: Device) -> Reading:
        brightness = as_number(device.attributes.get("brightness"))
        if device.state == OFF or not brightness or not control.scale:
            return super().read(control, device)
        return Reading(_percent(brightness))

    def call(self, control: Control, level: Level, device: Device) -> Call:
        if isinstance(level, str):
            return super().call(control, level, device)
        return Call("turn_on", {"brightness_pct": level})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        power = power_aim(service, device)
        if power != ON:
            return power or UNFORESEEN
        if any(field in data for field in _DIMS_UNFORESEEABLY):
            return UNFORESEEN
        percent = as_number(data.get("brightness_pct"))
        if (brightness := as_number(data.get("brightness"))) is not None:
            percent = _percent(brightness)
        if percent is None or (percent and not control.scale):
            return ON
        return control.named(percent)


class LightPower(Brightness):
    """A lamp as on or off alone, so that something else can keep its brightness."""

    hides = "brightness"

    def describe(self, control_id: str, device: Device) -> Control | None:
        return Power.describe(self, control_id, device)


class WhiteTone(Facet):
    """The colour temperature, while the lamp is lit."""

    def describe(self, control_id: str, device: Device) -> Control | None:
        if not _COLOUR_MODES.intersection(device.options("supported_color_modes")):
            return None
        low = device.number("min_color_temp_kelvin", 2000)
        high = device.number("max_color_temp_kelvin", 6535)
        return Control(control_id, (), Scale(low, high, 1, 100, "K"), ordered=True)

    def read(self, control: Control, device: Device) -> Reading:
        if device.state == OFF:
            return Reading(None)
        return Reading(round(device.number("color_temp_kelvin", 0)) or COLOURED)

    def call(self, control: Control, level: Level, device: Device) -> Call:
        return Call("turn_on", {"color_temp_kelvin": level})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        if "color_temp_kelvin" in data:
            return number_aim(control, data["color_temp_kelvin"])
        return None if device.state == ON and data.keys() <= _ONLY_DIMS else UNFORESEEN
