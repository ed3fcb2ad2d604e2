"""One room as a state machine: timestamped events in; commands, records and news out."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .conditions import Value, as_value
from .dispatch import Command, Dispatcher
from .facets import Data
from .flights import Flight
from .guard import Clause
from .levels import OFF, Level
from .model import Habit, Mode, Model, Setup
from .plan import Plan, Purpose, Scene
from .problems import Problem
from .ranking import choose
from .records import Actor, Change, Origin
from .state import JUMP, RoomState
from .suggestions import Suggestion
from .witness import BY_DEVICE, Seen

_HOLDING = (Origin.PERSON, Origin.UNKNOWN, Origin.AUTOMATION)


class Override(NamedTuple):
    """A burst of changes by hand has settled."""

    changes: list[Change]


type News = Override | Suggestion | Problem


class Room:
    """Call `step` after any event, and again at `wake_at`. It reads no clock and does no I/O.

    Times are Unix seconds. Records for the journal gather in `state.scribe`, and `news` is the
    caller's to empty. `plan` is the latest choice.
    """

    def __init__(self, setup: Setup, when: float, saved: Mapping[str, Any] | None = None) -> None:
        self.state = state = RoomState(setup, when)
        if saved:
            state.restore(saved)
        self.news: list[News] = []
        self.plan = Plan()
        self._dispatcher = Dispatcher(state.devices, state.attribution, state.pacing, state.errands)
        self._lamps = [
            witness
            for control, witness in state.witnesses.items()
            if control.startswith("light.") and not control.endswith(":color_temp")
        ]
        self._due = -math.inf

    @property
    def wake_at(self) -> float:
        """When `step` next has something to do, if no event comes first."""
        situation = self.state.situation
        return -math.inf if situation.changed else min(self._due, situation.due)

    def tick(self, when: float, *, replan: bool = True) -> None:
        """Move to the time of an event."""
        state = self.state
        jumped = when < state.now - JUMP or when >= state.behind[0]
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
            new_id = state.ledger.new_id(state.now)
            state.scribe.change(
                Change(new_id, state.now, control, None, witness.level, BY_DEVICE, new_id)
            )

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
            lit = any({lamp.expected, lamp.raw} - {OFF, None} for lamp in self._lamps)
            value = state.lamplight.without_lamps(source, value, lit=lit)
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
        self._expire_flights()
        if state.devices.update(entity_id, raw, attributes):
            state.rebind()
        for seen in state.attribution.reported(state.now, entity_id, hint):
            self._note(seen)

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
            self._note(seen)

    def _note(self, seen: Seen) -> None:
        state, control = self.state, self.state.controls[seen.control]
        state.situation.read_level(state.now, control, seen.after)
        change, began = state.ledger.note(seen, control)
        if not (began and change.void):
            state.scribe.change(change)
        if seen.actor.origin is not Origin.OURS:
            state.pacing.disturbed(control.id)
        if seen.actor.origin is not Origin.DEVICE or seen.before is None:
            state.pacing.forgive(control.id)
        if seen.actor.origin in _HOLDING:
            state.errands.cancel(control.id)
            state.holds.follow(state.now, change, state.book, began=began)
            if state.last_move and state.last_move[1].control == control.id:
                state.last_move = None

    def step(self, when: float) -> list[Command]:
        """Return the commands to send now."""
        self.tick(when, replan=False)
        state, situation = self.state, self.state.situation
        now = state.now
        if now >= situation.due:
            situation.refresh(now)
        if now < self._due and not situation.changed:
            return []
        self._expire_flights()
        self._settle_overrides()
        state.pacing.expire(now)
        holds_due = state.holds.expire(now, state.book)
        clauses = state.guard.update(now, state.book)
        state.errands.restore_lapsed(now, state.guard.in_force, state.follows_a_preference)
        situation.changed = False
        self.plan = plan = self._plan(clauses)
        state.errands.review(now, plan, lambda control: state.witnesses[control].travelling)
        commands = self._send(plan)
        self._announce(clauses, plan)
        parts = (state.attribution, state.ledger, state.guard, state.errands, state.problems, plan)
        dues = (self._dispatcher.due, holds_due, state.pacing.due(now))
        self._due = min(*dues, *(part.due for part in parts))
        return commands

    def _expire_flights(self) -> None:
        state = self.state
        for control, witness in state.witnesses.items():
            verdict = witness.expire(state.now) if witness.flights else None
            if isinstance(verdict, Flight):
                assert verdict.target is not None
                state.pacing.failed(state.now, control, verdict.target)
            elif verdict:
                self._note(verdict)

    def _settle_overrides(self) -> None:
        state = self.state
        for burst in state.ledger.settle(state.now, lambda one: bool(state.witnesses[one].heading)):
            if state.scribe.paused_since is not None:
                continue
            self.news.append(Override(burst))
            for change in burst:
                hold = state.holds.latest.get(change.control)
                if state.standing.overridden(change, hold, state.model.preferences):
                    state.rebind()

    def scene(self, clauses: list[Clause], controls: Iterable[str]) -> Scene:
        """Return the present, with those of these controls free that nobody else is using."""
        state = self.state
        now, levels = state.now, state.expected_levels()
        holds = state.holds.lasting(now)
        free = {
            control
            for control in controls
            if not (control in holds and holds[control].clamps(now))
            and not (state.witnesses[control].is_busy(now) or state.ledger.is_open(control))
            and control not in state.pacing.tired
        }
        scene = Scene(now, levels, clauses, free, holds=holds, errands=state.errands.open)
        if clauses:
            scene.dormant = state.dormant()
        scene.stuck = state.pacing.stuck(now, scene.breached())
        return scene

    def _plan(self, clauses: list[Clause]) -> Plan:
        state = self.state
        acting = [control for control in state.controls if state.mode_of(control) is Mode.ACT]
        while True:
            scene = self.scene(clauses, acting)
            plan = choose(state.book, state.devices, scene)
            comforts = filter(Dispatcher.is_comfort, plan.moves)
            if not any(
                state.pacing.tires(state.now, state.controls[one.control]) for one in comforts
            ):
                state.pacing.calm({move.control for move in plan.moves})
                return plan

    def _send(self, plan: Plan) -> list[Command]:
        state = self.state
        sent = self._dispatcher.dispatch(state.now, plan)
        for command, seen in sent:
            choice = command.choice
            limits = {clause.limit.name: clause.limit for clause in (*plan.clauses, *plan.broken)}
            state.errands.sent(choice, state.controls[choice.control], limits)
            if not choice.corrects and choice.purpose in (None, Purpose.ASKED):
                state.holds.release(choice.control)
                state.standing.acted(state.now, choice.control, choice.preference)
            if choice.purpose is not Purpose.UNDO and not command.is_retry:
                state.last_move = (state.now, choice)
            if seen:
                self._note(seen)
        return [command for command, _ in sent]

    def _announce(self, clauses: list[Clause], plan: Plan) -> None:
        state, now = self.state, self.state.now
        asking = [control for control in state.controls if state.mode_of(control) is Mode.SUGGEST]
        if asking or state.suggestions.open:
            moves = choose(state.book, state.devices, self.scene(clauses, asking)).moves
            comforts = filter(Dispatcher.is_comfort, moves)
            self.news += state.suggestions.update(now, comforts, state.ledger.new_id)
        found = [
            *state.problems.of_limits(now, state.book, state.guard, plan, state.witnesses),
            *state.pacing.problems(),
            *state.standing.problems(now, state.model.preferences),
        ]
        self.news += state.problems.update(now, found)
