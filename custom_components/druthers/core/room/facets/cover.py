"""Covers: position and tilt."""

from dataclasses import dataclass, replace

from ..levels import CLOSED, OPEN, Control, Level, Scale, as_number, tidy
from .base import UNFORESEEN, Aim, Call, Data, Device, Facet, Reading, number_aim

# Slats say these from Home Assistant 2026.12 on.
OPEN_TILT, CLOSED_TILTS = "open_tilt_position", "closed_tilt_positions"
_HEADINGS = {"opening": 1, "closing": -1}
_OPENS_OR_CLOSES, _SETS_POSITION, _TILTS, _SETS_TILT = 1 | 2, 4, 16 | 32, 128


@dataclass
class Opening(Facet):
    """Closed, open or a percentage between, for the cover itself or for its slats."""

    tilt: bool = False
    travel: float = 120

    @property
    def _suffix(self) -> str:
        return "_tilt" if self.tilt else ""

    @property
    def _field(self) -> str:
        return "tilt_position" if self.tilt else "position"

    def _has_ends(self, device: Device) -> bool:
        return device.supports(_TILTS if self.tilt else _OPENS_OR_CLOSES)

    def describe(self, control_id: str, device: Device) -> Control | None:
        positions = device.supports(_SETS_TILT if self.tilt else _SETS_POSITION)
        if self.tilt and not positions and not self._has_ends(device):
            return None
        scale = Scale(0, 100, 1, 3, "%") if positions else None
        control = Control(control_id, (CLOSED, OPEN), scale, ordered=True, travel=self.travel)
        if not (self.tilt and scale):
            return control
        open_at = tidy(device.number(OPEN_TILT, 100))
        closed_at = next(
            (end for end in self._closed_ends(device) if end != open_at), 0 if open_at else 100
        )
        return replace(control, closed_at=closed_at, open_at=open_at)

    def _closed_ends(self, device: Device) -> list[int]:
        listed = device.attributes.get(CLOSED_TILTS) if self.tilt else None
        return (
            [end for end in (0, 100) if end in listed] if isinstance(listed, list | tuple) else [0]
        )

    def _end_services(self, device: Device) -> dict[Level, str]:
        """Return the services whose level is known. Closing may tilt slats either way."""
        services: dict[Level, str] = {OPEN: f"open_cover{self._suffix}"}
        if len(self._closed_ends(device)) < 2:
            services[CLOSED] = f"close_cover{self._suffix}"
        return services

    def is_settable(self, device: Device) -> bool:
        return self.tilt or not device.lacks(_OPENS_OR_CLOSES | _SETS_POSITION)

    def read(self, control: Control, device: Device) -> Reading:
        heading = 0 if self.tilt else _HEADINGS.get(device.state, 0)
        position = as_number(device.attributes.get(f"current_{self._field}"))
        if position is not None:
            return Reading(control.named(round(position)), heading=heading)
        level = None if self.tilt or heading else device.state
        return Reading(level, heading=heading, partial=control.scale is not None)

    def call(self, control: Control, level: Level, device: Device) -> Call:
        service = self._end_services(device).get(level)
        if service and (self._has_ends(device) or not control.scale):
            return Call(service, {})
        position = round(control.amount(level) or 0)
        return Call(f"set_cover_{self._field}", {self._field: position})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        if self._field in data:
            return number_aim(control, data[self._field])
        ends = {name: level for level, name in self._end_services(device).items()}
        # One motor does both: slats swing while the cover travels, and tilting them nudges it.
        return ends.get(service, UNFORESEEN)
