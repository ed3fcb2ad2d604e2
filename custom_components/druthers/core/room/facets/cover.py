"""Covers: position and tilt."""

from dataclasses import dataclass

from ..levels import CLOSED, OPEN, Control, Level, Scale, as_number
from .base import UNFORESEEN, Aim, Call, Data, Device, Facet, Reading, number_aim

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
        return Control(control_id, (CLOSED, OPEN), scale, ordered=True, travel=self.travel)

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
        if isinstance(level, str) and (self._has_ends(device) or not control.scale):
            return Call(f"{'open' if level == OPEN else 'close'}_cover{self._suffix}", {})
        position = round(control.amount(level) or 0)
        return Call(f"set_cover_{self._field}", {self._field: position})

    def aim(self, control: Control, service: str, data: Data, device: Device) -> Aim | None:
        if self._field in data:
            return number_aim(control, data[self._field])
        ends = {f"open_cover{self._suffix}": OPEN, f"close_cover{self._suffix}": CLOSED}
        # One motor does both: slats swing while the cover travels, and tilting them nudges it.
        return ends.get(service, UNFORESEEN)
