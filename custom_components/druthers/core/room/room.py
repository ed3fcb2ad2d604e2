"""One room as a state machine: timestamped events in; commands, records and news out."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from .conditions import Value, as_value
from .dispatch import Command
from .facets import Data
from .levels import Level
from .model import Habit, Mode, Model, Setup
from .plan import Plan
from .planner import News, Planner
from .records import Actor, Origin
from .state import JUMP, RoomState

_LONGEST_STEP = 1000  # a running room is told the time at least this often


class Room:
    """Call `step` after any event, and again at `wake_at`. It reads no clock and does no I/O.

    Times are Unix seconds. Records for the journal gather in `state.scribe`, and `news` is the
    caller's to empty.
    """

    def __init__(self, setup: Setup, when: float, saved: Mapping[str, Any] | None = None) -> None:
        self.state = state = RoomState(setup, when)
        if saved:
            state.restore(saved)
        self.news: list[News] = []
        self._planner = Planner(state)
        self._due = -math.inf

    @property
    def plan(self) -> Plan:
        """The latest choice."""
        return self._planner.plan

    @property
    def wake_at(self) -> float:
        """When `step` next has something to do, if no event comes first."""
        situation = self.state.situation
        return -math.inf if situation.changed else min(self._due, situation.due)

    def tick(self, when: float, *, replan: bool = True) -> None:
        """Move to the time of an event."""
        state = self.state
        if when >= state.fell_from and when - state.now <= _LONGEST_STEP:
            state.fell_from = math.inf  # time has caught up by itself, so the clock was right
        jumped = when < state.now - JUMP or when >= state.fell_from
        if jumped:
            state.jump(when)
        if jumped or when > state.now:
            state.now = when
        if when >= state.scribe.muted_until > -math.inf or jumped:
            state.scribe.mute(-math.inf)
            self.record_baselines()
        if replan or jumped:
            self._due = -math.inf
        if replan and state.now >= state.situation.due:
            state.situation.refresh(state.now)

    def set_model(self, when: float, model: Model, habits: Iterable[Habit] | None = None) -> None:
        """Swap in what people have stated, and optionally what has been learned."""
        self.tick(when)
        state = self.state
        known = {habit.id for habit in state.habits}
        state.model = model
        if habits is not None:
            state.habits = tuple(habits)
            state.standing.keep_only(state.habits)
        state.rebind()
        if self.plan.choices:
            state.holds.extend_to({habit.id for habit in state.habits} - known, state.book)

    def set_habits(self, when: float, habits: Iterable[Habit]) -> None:
        """Swap in what has been learned, highest priority first."""
        self.set_model(when, self.state.model, habits)

    def set_mode(self, when: float, mode: Mode, ceilings: Mapping[str, Mode] | None = None) -> None:
        """Set what the room does unasked. `ceilings` keeps some controls behind that."""
        self.tick(when)
        self.state.mode = mode
        if ceilings is not None:
            self.state.ceilings = dict(ceilings)

    def set_learning(self, when: float, *, on: bool) -> None:
        """Pause or resume the journal. Holds and limits carry on."""
        self.tick(when)
        scribe = self.state.scribe
        if not on and scribe.paused_since is None:
            scribe.pause(when)
        elif on and scribe.paused_since is not None:
            scribe.resume(when)
            self.record_baselines()

    def record_baselines(self) -> None:
        """Tell the journal where things stand, after a time that it has missed."""
        state = self.state
        for source, value in state.situation.values.items():
            state.scribe.sample(state.now, source, value)
        for control, witness in state.witnesses.items():
            state.scribe.change(state.baseline(control, None, witness.level))

    def observe_context(
        self, when: float, source: str, raw: object, standing: tuple[float, float] | None = None
    ) -> None:
        """Take in a state or an attribute.

        One that was `standing` before we looked comes with when it began and was last reported.
        """
        self.tick(when, replan=False)
        state, now = self.state, self.state.now
        value: Value = as_value(raw)
        if source in state.setup.indoor_light:
            value = state.lamplight.without_lamps(source, value, state.book, state.witnesses)
        state.situation.read(now, source, value, standing or (now, now))
        state.scribe.sample(now, source, value)

    def observe_entity(
        self,
        when: float,
        entity_id: str,
        raw: str | None,
        attributes: Data,
        hint: Actor | None = None,
    ) -> None:
        """Take in a controlled entity's state. `hint` is who to blame if no known call explains it."""
        self.tick(when)
        state = self.state
        state.expire_flights()
        if state.devices.update(entity_id, raw, attributes):
            state.rebind()
        for seen in state.attribution.reported(state.now, entity_id, hint):
            state.note(seen)

    def observe_member(
        self, when: float, entity_id: str, member: str, raw: str | None, attributes: Data
    ) -> None:
        """Take in the state of a member of a controlled group. Limits hold for each member."""
        self.tick(when)
        state, devices = self.state, self.state.devices
        controls = [state.controls[control] for control in devices.of_entity[entity_id]]
        earlier = [devices.read_member(control, member) for control in controls]
        devices.update_member(entity_id, member, raw, attributes)
        for control, before in zip(controls, earlier, strict=True):
            after = devices.read_member(control, member)
            state.witnesses[control.id].member_moved(state.now, before, after)
            state.unanswered.get(control.id, set()).discard(member)

    def observe_call(
        self, when: float, entity_id: str, service: str | None, data: Data, actor: Actor
    ) -> None:
        """Take in someone else's call on a controlled entity. With no `service`, it could do anything."""
        self.tick(when)
        if service is None:
            self.state.attribution.stirred(self.state.now, entity_id, actor)
        else:
            self.state.attribution.called(self.state.now, entity_id, service, data, actor)

    def observe_level(self, when: float, control: str, level: Level | None, origin: Origin) -> None:
        """Take in a change that is already attributed, ours included."""
        self.tick(when)
        if seen := self.state.witnesses[control].settle(self.state.now, level, Actor(origin)):
            self.state.note(seen)

    def step(self, when: float) -> list[Command]:
        """Return the commands to send now."""
        self.tick(when, replan=False)
        state, situation = self.state, self.state.situation
        now = state.now
        if now >= situation.due:
            situation.refresh(now)
        if now < self._due and not situation.changed:
            return []
        commands = self._planner.step(self.news)
        self._due = self._planner.due
        return commands
