"""Runs a scenario against the core, with devices and contexts that act as Home Assistant's do."""

import heapq
import json
import math
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import Any

from druthers.room import Actor, Change, Mode, Model, Origin, Room, Setup, plain_control
from druthers.room.document import read_sections

from .scenario import LEVELS, SENSORS, Event, Level, Scenario, amount
from .trace import Move, Trace, same

EPOCH = 1_800_000_000
CONTEXT_LASTS = 5


def state_of(entity: str, level: Level, heading: int) -> tuple[str, dict[str, Any]]:
    """Return a level as the state and attributes that its entity would have."""
    if entity.startswith("cover"):
        state = {1: "opening", -1: "closing"}.get(heading, "open" if amount(level) else "closed")
        return state, {"current_position": round(amount(level)), "supported_features": 15}
    if entity.startswith("climate"):
        attributes = {"hvac_modes": ["off", "heat"], "supported_features": 1}
        return "off" if level == "off" else "heat", attributes | {
            "temperature": 20 if level == "off" else level
        }
    dims = len(LEVELS[entity]) > 2
    brightness = round(amount(level) * 2.55) if dims and level != "off" else None
    attributes = {
        "brightness": brightness,
        "supported_color_modes": ["brightness" if dims else "onoff"],
    }
    return "off" if level == "off" else "on", attributes


def call_for(entity: str, level: Level) -> tuple[str, dict[str, Any]]:
    """Return the call that an app or an automation would make."""
    if entity.startswith("cover"):
        return "set_cover_position", {"position": amount(level)}
    if level == "off":
        return "turn_off", {}
    if entity.startswith("climate"):
        return "set_temperature", {"temperature": level, "hvac_mode": "heat"}
    return "turn_on", {} if level == "on" else {"brightness_pct": level}


class Device:
    """A device that is slow to move, late to report, a little off the mark and sometimes deaf."""

    def __init__(self, world: World, entity: str) -> None:
        self.world, self.entity, self.quirks = world, entity, world.scenario.quirks[entity]
        self.level = self.target = self.reported = LEVELS[entity][0]
        self.heading, self.available, self.run = 0, True, 0
        self.travel: tuple[float, float, float] | None = None
        self.context = (-math.inf, False)  # when it was last called, and whether that looks human

    def go(self, move: Move) -> None:
        self.run += 1
        self.target, now = move.level, self.world.now
        if self.travel:
            began, start, speed = self.travel
            self.level = start + speed * (now - began)
        distance = amount(move.level) - amount(self.level)
        seconds = self.quirks.get("travel_time", 0) * abs(distance) / 100
        self.travel = (now, amount(self.level), distance / seconds) if seconds else None
        if self.travel:
            heading = int(math.copysign(1, distance)) if self.quirks["reports_motion"] else 0
            for after in range(
                0 if heading else self.quirks["report_interval"],
                math.ceil(seconds),
                self.quirks["report_interval"],
            ):
                self._later(after, round(self.travel[1] + self.travel[2] * after), heading, None)
        self._later(seconds, move.level, 0, move)
        if move.by != "person" and not isinstance(move.level, str) and self.quirks.get("offset"):
            self._later(seconds + 2, min(100, move.level + self.quirks["offset"]), 0, None)

    def _later(self, after: float, level: Level, heading: int, ends: Move | None) -> None:
        run = self.run

        def reach() -> None:
            if run == self.run:
                self.level, self.travel = level, None if ends else self.travel
                self.world.after(
                    self.quirks["report_delay"], partial(self._report, level, heading, ends)
                )

        self.world.after(after, reach)

    def _report(self, level: Level, heading: int, ends: Move | None) -> None:
        self.reported, self.heading = level, heading
        called, looks_human = self.context
        # The usual rule, at its best: one guess per change, by the context of its last report.
        blames_person = looks_human or self.world.now - called > CONTEXT_LASTS
        if ends and ends.changes and self.available and self.world.room and blames_person:
            self.world.trace.guesses.append(ends)
        self.show()

    def show(self) -> None:
        world = self.world
        world.trace.shown[self.entity].add(world.now, self.reported if self.available else None)
        state, attributes = state_of(self.entity, self.reported, self.heading)
        if world.room:
            world.room.observe_entity(
                EPOCH + world.now,
                self.entity,
                state if self.available else "unavailable",
                attributes,
            )


class World:
    """A queue of things that happen, and the room that hears of them while it is running."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.trace, self.now = scenario, Trace(), 0.0
        self.room: Room | None = None
        self._rng, self._order = Random(seed), count()
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._devices = {entity: Device(self, entity) for entity in LEVELS}
        self._sensors: dict[str, Level] = dict.fromkeys(SENSORS, "off")
        self._away: set[str] = set()
        self._changes: dict[int, Change] = {}

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        heapq.heappush(self._queue, (self.now + seconds, next(self._order), action))

    def run(self) -> Trace:
        self._start(None)
        for event in self.scenario.events:
            self.after(event.time, partial(getattr(self, f"_{event.kind}"), event))
        self.after(self.scenario.length, self._collect)
        while self._queue:
            wake_at = self.room.wake_at - EPOCH if self.room else math.inf
            if wake_at < self._queue[0][0]:
                self.now = max(self.now, wake_at + 0.001)
            else:
                self.now, _, action = heapq.heappop(self._queue)
                self.trace.events += 1
                action()
            for command in self.room.step(EPOCH + self.now) if self.room else ():
                self._send(command.control, command.level, "druthers", looks_human=False)
        overrides = (one for one in self._changes.values() if one.is_override and not one.void)
        self.trace.overrides = [
            Move(one.time - EPOCH, one.control, one.after or "", "person") for one in overrides
        ]
        return self.trace

    def _start(self, saved: dict[str, Any] | None) -> None:
        preferences, limits, _ = read_sections(self.scenario.model)
        self.room = Room(Setup(tuple(map(plain_control, LEVELS))), EPOCH + self.now, saved)
        self.room.set_model(EPOCH + self.now, Model(preferences or (), limits or ()))
        self.room.set_mode(EPOCH + self.now, Mode.ACT)
        for entity in (*LEVELS, *SENSORS):
            self._show(entity)

    def _collect(self) -> None:
        records = self.room.state.scribe.take() if self.room else ()
        self._changes |= {one.id: one for one in records if isinstance(one, Change)}

    def _restart(self, event: Event) -> None:
        assert self.room
        self.room.tick(EPOCH + self.now)
        self._collect()
        saved, self.room = json.loads(json.dumps(self.room.state.snapshot())), None
        self.trace.downtimes.append((self.now, self.now + event.seconds))
        self.after(event.seconds, partial(self._start, saved))

    def _show(self, entity: str) -> None:
        if entity in self._devices:
            self._devices[entity].available = entity not in self._away
            self._devices[entity].show()
            return
        state = None if entity in self._away else self._sensors[entity]
        self.trace.shown[entity].add(self.now, state)
        if self.room:
            self.room.observe_context(EPOCH + self.now, entity, state)

    def _sense(self, event: Event) -> None:
        self._sensors[event.entity] = event.level
        self._show(event.entity)

    def _dropout(self, event: Event) -> None:
        def toggle() -> None:
            self._away ^= {event.entity}
            self._show(event.entity)

        toggle()
        self.after(event.seconds, toggle)

    def _send(self, entity: str, level: Level, by: str, *, looks_human: bool | None) -> None:
        """Move a device. One moved at the wall, with no call, cannot fail to hear."""
        device = self._devices[entity]
        lost = looks_human is not None and (
            not device.available or self._rng.random() < device.quirks["ignore"]
        )
        move = Move(
            self.now, entity, level, by, not lost and not same(entity, level, device.target)
        )
        self.trace.moves.append(move)
        if looks_human is not None:
            device.context = (self.now, looks_human)
        if lost:
            self.trace.lost.append(move)
        else:
            device.go(move)

    def _call(self, event: Event, actor: Actor) -> None:
        if self.room:
            self.room.observe_call(
                EPOCH + self.now, event.entity, *call_for(event.entity, event.level), actor
            )
            self._send(event.entity, event.level, event.kind, looks_human=event.how != "state")

    def _person(self, event: Event) -> None:
        if event.how == "wall":
            self._send(event.entity, event.level, "person", looks_human=None)
        else:
            self._call(event, Actor(Origin.PERSON, "user:resident"))

    def _automation(self, event: Event) -> None:
        self._call(event, Actor(Origin.AUTOMATION, "automation.any"))
