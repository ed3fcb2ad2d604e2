"""Who did it, for a whole room: calls and states go in, attributed steps come out."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import Any

from .devices import Devices
from .facets import UNFORESEEN, Aim, Data
from .flights import Flight, has_reached
from .levels import Level, as_number
from .records import Actor, Origin
from .witness import BY_DEVICE, Seen, Witness

_LONGEST_FADE = 7200
_APPLIED_WITHIN = 10
# How long after one facet lands another may still follow it. A preset takes a while to show.
_FOLLOWS, _FOLLOWS_SLOWLY = 3, 30


class Attribution:
    """A witness for each control, and what ties together the controls of one entity."""

    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._answers: dict[str, tuple[Level, float]] = {}
        self.witnesses = {control.id: Witness(control) for control in devices.controls.values()}

    def called(self, when: float, entity_id: str, service: str, data: Data, actor: Actor) -> None:
        """Note someone else's call on an entity."""
        fade = min(as_number(data.get("transition")) or 0, _LONGEST_FADE)
        aims = dict(self._devices.aims(entity_id, service, data))
        self._devices.asked(entity_id, data)
        if any(self._is_our_answer(when, control, aim) for control, aim in aims.items()):
            actor = Actor(
                Origin.AUTOMATION, actor.id if actor.origin is Origin.AUTOMATION else None
            )
        flights = [
            self.witnesses[control].launch(when, actor, aim, fade)
            for control, aim in aims.items()
            if aim is not UNFORESEEN
        ]
        if carrier := next(filter(None, flights), None):
            carrier.carries = _unforeseen(aims)
        else:
            for control in _unforeseen(aims):
                self.witnesses[control].launch(when, actor, None, fade)

    def answered(self, when: float, control: str, level: Level) -> None:
        """Note a level that we named and did not set. If a program sets it now, that is no evidence."""
        self._answers[control] = (level, when)

    def _is_our_answer(self, when: float, control: str, aim: Aim) -> bool:
        level, answered = self._answers.get(control, (None, -math.inf))
        return level == aim and when - answered < _APPLIED_WITHIN

    def stirred(self, when: float, entity_id: str, actor: Actor) -> None:
        """Note a call that may move an entity in any way, such as one on a member of a group."""
        for control in self._devices.of_entity[entity_id]:
            self.witnesses[control].launch(when, actor, None)

    def sent(
        self, when: float, control_id: str, level: Level, actor: Actor, aims: Mapping[str, Aim]
    ) -> Seen | None:
        """Note our own command, whose call has these aims."""
        witness = self.witnesses[control_id]
        idle = not witness.travelling
        flight = witness.launch(when, actor, level, ours=True)
        assert flight
        flight.carries = tuple(other for other in aims if other != control_id)
        if idle and witness.raw is not None and has_reached(witness.control, level, witness.raw):
            return witness.assume_done(when, flight)
        return None

    def reported(self, when: float, entity_id: str, hint: Actor | None) -> Iterator[Seen]:
        """Read an entity's new state. `hint` is who to blame for what no command explains."""
        controls = self._devices.of_entity[entity_id]
        carriers = [self._carrier(when, control) for control in controls]
        for control, carrier in zip(controls, carriers, strict=True):
            witness, blamed = self.witnesses[control], hint
            witness.control = self._devices.controls[control]
            if carrier:
                # The level that it wakes at is not one that anyone chose.
                blamed = BY_DEVICE if witness.is_waking(when) else carrier[1].actor
            if seen := witness.report(when, self._devices.read(witness.control), blamed):
                if carrier and witness.was_unbidden:
                    self._devices.followed(carrier[0], witness.control, seen.after)
                yield seen

    def _carrier(self, when: float, control: str) -> tuple[str, Flight] | None:
        """Return the sibling whose command may be moving a control too, with that command."""
        for sibling in self._devices.siblings[control]:
            witness = self.witnesses[sibling]
            slowly = control in self._devices.governed(witness.control)
            follows = _FOLLOWS_SLOWLY if slowly else _FOLLOWS
            for flight in reversed(witness.flights):
                recent = flight.moved_at is not None and when - flight.moved_at < follows
                if control in flight.carries and (flight.live or recent):
                    return sibling, flight
        return None

    @property
    def due(self) -> float:
        dues = (witness.due for witness in self.witnesses.values() if witness.flights)
        return min(dues, default=math.inf)

    def snapshot(self) -> dict[str, Any]:
        """Return the changes still under way, which may end after a restart."""
        witnesses = self.witnesses.items()
        return {
            control: [[astuple(flight) for flight in witness.flights], witness.airing]
            for control, witness in witnesses
            if witness.flights or witness.airing
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        for control, (flights, airing) in saved.items():
            witness = self.witnesses[control]
            witness.flights = [
                Flight(Actor(Origin(origin), who), *rest) for (origin, who), *rest in flights
            ]
            witness.airing = airing and tuple(airing)

    def forget_flights(self) -> None:
        for witness in self.witnesses.values():
            witness.flights = []


def _unforeseen(aims: Mapping[str, Aim]) -> tuple[str, ...]:
    return tuple(control for control, aim in aims.items() if aim is UNFORESEEN)
