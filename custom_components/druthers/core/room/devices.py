"""The translation between entities, as Home Assistant has them, and a room's controls."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from .conditions import as_value
from .facets import (
    UNAVAILABLE,
    UNFORESEEN,
    Aim,
    Call,
    Data,
    Device,
    Reading,
    facet_of,
    setpoints_in,
)
from .levels import OFF, Control, Level
from .model import Setup


def _read(control: Control, device: Device) -> Reading:
    if as_value(device.state) is not None:
        return facet_of(control.id).read(control, device)
    # A cover or a switch on a one-way radio has no state until it has been told something.
    switches = device.attributes.get("assumed_state") is True and not control.scale
    one_way = control.domain == "cover" or (switches and OFF in control.options)
    return UNAVAILABLE._replace(blind=device.state == "unknown" and one_way)


class Devices:
    """The last state of each controlled entity, and what follows from it."""

    def __init__(self, setup: Setup) -> None:
        self.controls = {control.id: control for control in setup.controls}
        self._temperature_unit = setup.temperature_unit
        self._seen: dict[str, Device] = {}
        self._asleep: dict[str, Device] = {}  # from before a restart, until the entity is seen
        self.members: dict[str, dict[str, Device]] = {}
        self.of_entity: dict[str, list[str]] = {}
        for control in setup.controls:
            self.of_entity.setdefault(control.entity_id, []).append(control.id)
        self.siblings = {
            control.id: [
                other for other in self.of_entity[control.entity_id] if other != control.id
            ]
            for control in setup.controls
        }
        self.rivals = {
            control: [one for one in others if one.partition(":")[2] in facet_of(control).rivals]
            for control, others in self.siblings.items()
            if others
        }
        # Where a move of one control was last seen to send a preset, by control and preset.
        self.knocks: dict[tuple[str, str], Level] = {}
        self.partners = {
            control: other
            for control, others in self.siblings.items()
            for other in others
            if other.partition(":")[2] == facet_of(control).partner
        }

    def update(self, entity_id: str, state: str | None, attributes: Data) -> bool:
        """Take in an entity's state, and tell whether the levels that it offers have changed."""
        earlier = self._seen.get(entity_id) or self._asleep.pop(entity_id, None)
        last_on, setpoints = (earlier.last_on, earlier.setpoints) if earlier else (None, {})
        available = as_value(state) is not None
        if available and state != OFF:
            last_on = state
        if entity_id.startswith("climate."):
            setpoints = {**setpoints, **setpoints_in(attributes)}
        unit = self._temperature_unit
        device = Device(state or "unavailable", attributes, unit, last_on, setpoints)
        self._seen[entity_id] = device
        changed = False
        for control_id in self.of_entity[entity_id]:
            known = self.controls[control_id].is_described
            if state is None or (known and not available):
                continue
            control = facet_of(control_id).describe(control_id, device)
            if control and control != self.controls[control_id]:
                self.controls[control_id] = control
                changed = True
        return changed

    def update_member(
        self, entity_id: str, member: str, state: str | None, attributes: Data
    ) -> None:
        """Take in the state of one of the devices that a group stands for."""
        device = Device(state or "unavailable", attributes, self._temperature_unit)
        self.members.setdefault(entity_id, {})[member] = device

    def read(self, control: Control) -> Reading:
        return _read(control, self._seen[control.entity_id])

    def read_member(self, control: Control, member: str) -> Reading:
        device = self.members.get(control.entity_id, {}).get(member)
        # A switch that is shown as something else has no level of its own to hide.
        alike = device and member.startswith(f"{control.domain}.")
        return _read(control, device) if device and alike else UNAVAILABLE

    def member_levels(self, control: Control) -> dict[str, Level]:
        """Return the levels of a group's members, which its own level hides."""
        members = self.members.get(control.entity_id, ())
        readings = ((member, self.read_member(control, member)) for member in members)
        return {
            name: one.level for name, one in readings if one.level is not None and not one.partial
        }

    def waking_level(self, control_id: str, mode: str | None = None) -> Aim | None:
        control = self.controls[control_id]
        device = self._seen.get(control.entity_id)
        if device is None or device.state != OFF:
            return None
        return facet_of(control_id).waking_level(control, device, mode)

    def beside(self, control: Control, level: Level, wanted: Level | None = None) -> Level | None:
        """Return what a call for one end of a range gives the other, as near as can be to `wanted`."""
        device = self._as_if(control, wanted)
        if device is None or isinstance(level, str):
            return None
        return facet_of(control.id).beside(control, level, device)

    def call(self, control: Control, level: Level, beside: Level | None = None) -> Call | None:
        """Return the call that sets a level. A control fed with plain levels has none."""
        device = self._as_if(control, beside)
        return facet_of(control.id).call(control, level, device) if device else None

    def _as_if(self, control: Control, beside: Level | None) -> Device | None:
        """Return a control's device, as if the other end of its range were last seen at a level."""
        device = self._seen.get(control.entity_id)
        if device is None or beside is None or isinstance(beside, str):
            return device
        other_end = f"target_temp_{facet_of(control.id).partner}"
        return replace(device, setpoints={**device.setpoints, other_end: beside})

    def asked(self, entity_id: str, data: Data) -> None:
        """Remember setpoints that are on their way, since a call for one end repeats the other."""
        if (setpoints := setpoints_in(data)) and (device := self._seen.get(entity_id)):
            low, high = device.number("min_temp", -math.inf), device.number("max_temp", math.inf)
            if all(low <= setpoint <= high for setpoint in setpoints.values()):
                mode = data.get("hvac_mode", OFF)
                self._seen[entity_id] = replace(
                    device,
                    last_on=device.last_on if mode == OFF else str(mode),
                    setpoints={**device.setpoints, **setpoints},
                )

    def aims(self, entity_id: str, service: str, data: Data) -> Iterator[tuple[str, Aim]]:
        """Yield each control that a call on an entity would move, and where to."""
        if device := self._seen.get(entity_id):
            for control_id in self.of_entity[entity_id]:
                aim = facet_of(control_id).aim(self.controls[control_id], service, data, device)
                if aim is not None:
                    yield control_id, aim

    def governed(self, control: Control) -> list[str]:
        """Return the room's other controls that a move of this one can change."""
        governs = facet_of(control.id).governs
        return [other for other in self.siblings[control.id] if other.partition(":")[2] in governs]

    def reset_by(self, control: Control) -> list[str]:
        """Return those of them that it sends to levels that cannot be foreseen."""
        return self.governed(control) if facet_of(control.id).resets else []

    def followed(self, moved: str, control: Control, level: Level | None) -> None:
        """Note that a control followed another's move. Some thermostats drop their preset so."""
        if level is not None and moved in self.reset_by(control):
            self.knocks[moved, control.id] = level

    def side_effects(
        self, control: Control, level: Level, beside: Level | None = None
    ) -> dict[str, Aim]:
        """Return what setting a level would do to the entity's other controls."""
        call = self.call(control, level, beside) if self.siblings[control.id] else None
        if call is None:
            return {}
        reset = self.reset_by(control)
        effects: dict[str, Aim] = {}
        for other, aim in self.aims(control.entity_id, call.service, call.data):
            effect: Aim | None = aim
            if aim is UNFORESEEN and other not in reset:
                # A change of mode leaves a setpoint as it is, but wakes the one that was off.
                effect = self.waking_level(other, call.data.get("hvac_mode"))
                if not isinstance(level, str):
                    effect = self.knocks.get((control.id, other), effect)
            if (
                other != control.id
                and effect is not None
                and not self.controls[other].is_loose(effect)
            ):
                effects[other] = effect
        return effects

    def snapshot(self) -> dict[str, Any]:
        """Return how each thermostat last ran, which it may not show while it is off."""
        return {
            entity_id: [device.temperature_unit, device.last_on, dict(device.setpoints)]
            for entity_id, device in (self._asleep | self._seen).items()
            if device.setpoints
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        self._asleep = {
            entity_id: Device(OFF, {}, unit, last_on, setpoints)
            for entity_id, (unit, last_on, setpoints) in saved.items()
            if unit == self._temperature_unit and entity_id in self.of_entity
        }
