"""One step of a room: bring everything up to date, choose, send, and say what is news."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .dispatch import Command, Dispatcher
from .guard import Clause
from .holds import LONGEST_HOLD
from .last_move import LastMove
from .members import count_members
from .model import Mode
from .plan import Choice, Plan, Purpose, Scene
from .problems import Problem
from .ranking import choose
from .records import Change
from .state import RoomState
from .suggestions import Suggestion


class Override(NamedTuple):
    """A burst of changes by hand has settled."""

    changes: list[Change]


type News = Override | Suggestion | Problem


class Planner:
    """`plan` is the latest choice. It stands until `due`, unless something happens."""

    def __init__(self, state: RoomState) -> None:
        self._state = state
        self._dispatcher = Dispatcher(state.devices, state.attribution, state.pacing, state.errands)
        self._in_force = set(state.guard.in_force)
        self.plan, self.due = Plan(), -math.inf

    def step(self, news: list[News]) -> list[Command]:
        """Return the commands to send now, and add to the news."""
        state, now = self._state, self._state.now
        state.expire_flights()
        news += self._settle_overrides()
        state.pacing.expire(now)
        holds_due = state.holds.expire(now, state.book)
        clauses = state.guard.update(now, state.book)
        begun, self._in_force = state.guard.in_force - self._in_force, state.guard.in_force
        if begun:
            self._begin(clause for clause in clauses if clause.limit.name in begun)
        waiting = state.pacing.returns.waiting
        state.errands.restore_lapsed(now, self._in_force, waiting, state.follows_a_preference)
        state.situation.changed = False
        self.plan = plan = self._plan(clauses)
        state.errands.review(now, plan, lambda control: state.witnesses[control].travelling)
        commands = self._send(plan)
        news += self._announce(clauses, plan)
        parts = (state.attribution, state.ledger, state.guard, state.errands, state.problems, plan)
        dues = (self._dispatcher.due, holds_due, state.pacing.due(now))
        self.due = min(*dues, *(part.due for part in parts))
        return commands

    def _begin(self, clauses: Iterable[Clause]) -> None:
        """Take in the clauses of limits that have just come into force."""
        state, named = self._state, set[str]()
        for clause in clauses:
            controls = [atom.control for atom in clause.atoms]
            state.pacing.end_rests(state.now, controls)
            named.update(controls)
        for control in named:
            state.unanswered.pop(control, None)
        state.pacing.returns.limit_began(state.now, named)

    def _settle_overrides(self) -> list[Override]:
        state = self._state
        bursts = list(state.ledger.settle(state.now, lambda one: state.witnesses[one].is_moving))
        if state.scribe.paused_since is not None:
            return []
        for change in (change for burst in bursts for change in burst):
            hold = state.holds.latest.get(change.control)
            if state.standing.overridden(change, hold, state.model.preferences):
                state.rebind()
        return list(map(Override, bursts))

    def _scene(self, clauses: list[Clause], mode: Mode) -> Scene:
        """Return the present, in which the controls in a mode are free unless someone is using them."""
        state, now = self._state, self._state.now
        holds = state.holds.lasting(now)
        free = {
            control
            for control, witness in state.witnesses.items()
            if state.mode_of(control) is mode
            and not (control in holds and holds[control].clamps(now))
            and not (witness.is_busy(now) or state.ledger.is_open(control))
        } - state.pacing.resting()
        levels = state.expected_levels()
        scene = Scene(now, levels, clauses, free, holds=holds, errands=state.errands.open)
        if clauses:
            scene.dormant = state.dormant()
            if state.devices.members:
                # A member that strays again after a command contests it.
                for group in count_members(state, scene) & state.unanswered.keys():
                    state.pacing.disturbed(group)
        scene.stuck = state.pacing.stuck(now, scene.breached())
        return scene

    def _plan(self, clauses: list[Clause]) -> Plan:
        """Choose, and choose again without any control whose move is past its budget."""
        state = self._state
        while True:
            plan = choose(state.book, state.devices, self._scene(clauses, Mode.ACT))
            moves = plan.moves
            resting = [
                move.control
                for move in moves
                if state.pacing.starts_resting(state.now, move, state.controls[move.control])
            ]
            if not resting:
                state.pacing.calm({move.control for move in moves})
                return plan
            for control in resting:
                state.errands.postpone(control)

    def _send(self, plan: Plan) -> list[Command]:
        state, now = self._state, self._state.now
        contested = set(filter(state.pacing.is_disturbed, plan.choices))
        sent = self._dispatcher.dispatch(now, plan)
        for command, seen in sent:
            choice, control = command.choice, command.control
            limits = {one.name: one for one in state.model.limits if one.name in self._in_force}
            until = now + LONGEST_HOLD if control in contested else None
            state.errands.sent(choice, state.witnesses[control], limits, until)
            if pushed := self._pushed(choice, plan):
                state.errands.sent(pushed, state.witnesses[pushed.control], limits, until)
            if members := state.devices.members.get(state.controls[control].entity_id):
                state.unanswered[control] = set(members)
            if not choice.corrects and choice.purpose in (None, Purpose.ASKED):
                state.holds.overtake(control)
                state.standing.acted(now, control, choice.preference)
            if choice.purpose is not Purpose.UNDO and not command.is_retry:
                state.last_move = LastMove(now, choice)
            if seen:
                state.note(seen)
        return [command for command, _ in sent]

    def _pushed(self, choice: Choice, plan: Plan) -> Choice | None:
        """Return the move of the other end of a range, if a call pushes that along."""
        if choice.beside is None:
            return None
        other = plan.choices[self._state.devices.partners[choice.control]]
        if other.moves or isinstance(other.before, str) or other.before == choice.beside:
            return None
        return choice._replace(control=other.control, before=other.before, after=choice.beside)

    def _announce(self, clauses: list[Clause], plan: Plan) -> list[News]:
        state, now = self._state, self._state.now
        news: list[News] = []
        if (
            state.mode is Mode.SUGGEST
            or Mode.SUGGEST in state.ceilings.values()
            or state.suggestions.open
        ):
            moves = choose(state.book, state.devices, self._scene(clauses, Mode.SUGGEST)).moves
            wishes = (move for move in moves if move.is_for_comfort)
            news += state.suggestions.update(now, wishes, state.ledger.new_id)
        found = [
            *state.problems.of_limits(now, state.book, state.guard, plan, state.witnesses),
            *state.pacing.problems(),
            *state.standing.problems(now, state.model.preferences),
        ]
        return [*news, *state.problems.update(now, found)]
