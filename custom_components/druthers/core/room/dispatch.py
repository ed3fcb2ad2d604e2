"""Turns a plan into commands: each waits for its turn, and passes the guard as it goes."""

import math
from typing import NamedTuple

from .attribution import Attribution
from .devices import Devices
from .errands import Errands
from .facets import Call
from .guard import Clause, obstacles
from .levels import Level
from .pacing import Pacing
from .plan import Choice, Plan
from .records import Actor, Origin
from .witness import Seen


class Command(NamedTuple):
    """Set a control to a level. A control that is fed plain levels has no `call`."""

    control: str
    level: Level
    call: Call | None
    choice: Choice
    is_retry: bool


class Dispatcher:
    """Sends what may go now. What must wait is planned again when the wait is over."""

    def __init__(
        self, devices: Devices, attribution: Attribution, pacing: Pacing, errands: Errands
    ) -> None:
        self._devices, self._attribution = devices, attribution
        self._pacing, self._errands = pacing, errands
        self.due = math.inf

    def dispatch(self, now: float, plan: Plan) -> list[tuple[Command, Seen | None]]:
        """Return the commands to send, each with its effect if that is too fine to be reported."""
        self.due = math.inf
        sent: list[tuple[Command, Seen | None]] = []
        blocked: list[tuple[Choice, list[Clause]]] = []
        # A lamp is lit before its colour is set, and a blind travels before its slats tilt.
        for choice in sorted(plan.moves, key=lambda move: ":" in move.control):
            if not self._has_turn(now, choice):
                continue
            if in_the_way := self._obstacles(plan, choice):
                blocked.append((choice, in_the_way))
            else:
                sent.append(self._send(now, choice))
        if blocked and not sent and self.due == math.inf:
            sent += self._break_deadlock(now, plan, blocked)
        return sent

    def _obstacles(self, plan: Plan, choice: Choice) -> list[Clause]:
        """Return the clauses that a move's call would break, on any facet that it changes."""
        assert choice.after is not None
        witnesses, control = self._attribution.witnesses, self._devices.controls[choice.control]
        broken = obstacles(plan.clauses, witnesses, control.id, choice.after)
        if plan.clauses and self._devices.siblings[control.id]:
            yielding = {clash.limit for clash in plan.clashes if choice.corrects}
            clauses = [
                one for one in plan.clauses if not (one.indirect or one.limit.name in yielding)
            ]
            effects = self._devices.side_effects(control, choice.after, choice.beside)
            for other, effect in effects.items():
                if effect != witnesses[other].expected:
                    broken += obstacles(clauses, witnesses, other, effect)
        return broken

    def _has_turn(self, now: float, choice: Choice) -> bool:
        if choice.corrects:
            at = self._pacing.may_correct_at(now, choice.control)
            if at > now:
                self.due = min(self.due, at)
            return at <= now
        witnesses = self._attribution.witnesses
        if witnesses[choice.control].claimant(now):
            return False  # once a person's command shows, it ends the errand and starts a hold
        # The other end of a range need not arrive first if this call repeats its target.
        partner = self._devices.partners.get(choice.control)
        return not any(
            witnesses[other].travelling
            and not (other == partner and witnesses[other].expected == choice.beside)
            for other in self._devices.siblings[choice.control]
        )

    def _break_deadlock(
        self, now: float, plan: Plan, blocked: list[tuple[Choice, list[Clause]]]
    ) -> list[tuple[Command, Seen | None]]:
        """When no order of commands keeps every limit on the way, the higher priority wins."""
        if any(witness.travelling for witness in self._attribution.witnesses.values()):
            return []
        ranks = list(dict.fromkeys(clause.limit.name for clause in plan.clauses))
        for choice, clauses in blocked:
            rank = min(
                (ranks.index(name) for name in choice.corrects if name in ranks), default=len(ranks)
            )
            if all(ranks.index(clause.limit.name) > rank for clause in clauses):
                overruled = tuple(dict.fromkeys(clause.limit.name for clause in clauses))
                return [self._send(now, choice._replace(overruled=overruled))]
        return []

    def _send(self, now: float, choice: Choice) -> tuple[Command, Seen | None]:
        control, level = self._devices.controls[choice.control], choice.after
        assert level is not None
        is_retry = self._pacing.is_retry(choice)
        call = self._devices.call(control, level, choice.beside)
        aims = dict(self._devices.aims(control.entity_id, call.service, call.data)) if call else {}
        errand = self._errands.open.get(control.id) if choice.purpose else None
        cause = choice.preference.id if choice.preference else next(iter(choice.limits), None)
        if choice.corrects and choice.limits:
            # The preference wanted something else, so this move is no evidence for it.
            cause = choice.limits[0]
        actor = errand.on_behalf if errand and errand.on_behalf else Actor(Origin.OURS, cause)
        if call:
            self._devices.asked(control.entity_id, call.data)
        self._pacing.sent(now, choice)
        seen = self._attribution.sent(now, control.id, level, actor, aims)
        return Command(control.id, level, call, choice, is_retry), seen
