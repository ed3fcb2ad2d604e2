"""A room's parts, and how they are saved, restored and kept right when the clock jumps."""

import math
from collections.abc import Iterable, Mapping
from typing import Any

from .attribution import Attribution
from .devices import Devices
from .errands import Errands
from .flights import Flight, has_reached
from .guard import Guard
from .holds import Holds
from .lamplight import Lamplight
from .last_move import LastMove
from .ledger import Ledger
from .levels import Level
from .model import Habit, Mode, Model, Setup
from .pacing import Pacing
from .plan import Choice
from .problems import Problems
from .records import Change, Gap, Origin, Sample
from .rows import build_row
from .rulebook import Rulebook
from .scribe import Scribe
from .situation import Situation, as_it_is
from .standing import Standing
from .suggestions import Suggestions
from .witness import BY_DEVICE, Seen

_HOLDING = (Origin.PERSON, Origin.UNKNOWN, Origin.AUTOMATION)
JUMP = 60  # time that runs backwards by more than this is a wrong clock, not a late report
_LONGEST_MUTE = 900  # by then the clock has been set, or it was the earlier time that was wrong
_SHORTEST_GAP = 300  # a restart is too short to miss a habit


class RoomState:
    """Everything that a room knows. `Room` moves it on; others only read it."""

    def __init__(self, setup: Setup, when: float) -> None:
        self.setup, self.now = setup, when
        self.model = Model()
        self.habits: tuple[Habit, ...] = ()
        self.mode = Mode.WATCH
        self.ceilings: dict[str, Mode] = {}  # for the controls that stay behind the room's mode
        self.last_move: LastMove | None = None
        # For each group that we have commanded, the members that have not reported since.
        self.unanswered: dict[str, set[str]] = {}
        self.devices = Devices(setup)
        self.controls = self.devices.controls
        self.attribution = Attribution(self.devices)
        self.witnesses = self.attribution.witnesses
        self.situation = Situation(setup, self.controls)
        self.scribe = Scribe(setup.context)
        self.ledger, self.holds, self.guard = Ledger(), Holds(), Guard()
        self.pacing, self.errands, self.standing = Pacing(), Errands(), Standing()
        self.problems, self.suggestions, self.lamplight = Problems(), Suggestions(), Lamplight()
        self.book = Rulebook(when, self.controls, self.situation, (), ())
        self.fell_from, self._fell_by = math.inf, 0.0  # of a clock that has been set back

    def rebind(self) -> None:
        """Take in a change to the model, the habits or what a control can do."""
        habits = (habit for habit in self.habits if habit.id not in self.standing.suspended)
        preferences = [*self.model.preferences, *habits]
        self.book = Rulebook(
            self.now, self.controls, self.situation, preferences, self.model.limits
        )

    def note(self, seen: Seen) -> None:
        """Take in an attributed step."""
        control, origin = self.controls[seen.control], seen.actor.origin
        self.situation.read_level(self.now, control, seen.after)
        change, began = self.ledger.note(seen, control)
        if not (began and change.void):
            self.scribe.change(change)
        # What our command on another facet has undone is corrected no faster than anything else.
        if origin is not Origin.OURS or self.witnesses[control.id].was_unbidden:
            self.pacing.disturbed(control.id)
        if origin is not Origin.DEVICE or seen.before is None:
            self.pacing.forgive(control.id)
        if origin in _HOLDING:
            self.errands.cancel(control.id)
            self.holds.follow(self.now, change, self.book, began=began)
        if self.last_move and self._replaces(seen, self.last_move.choice):
            self.last_move = None

    def _replaces(self, seen: Seen, move: Choice) -> bool:
        """Tell whether a step ends a move: it is someone else's, or the device is back elsewhere."""
        if seen.control != move.control:
            return False
        if seen.before is not None or seen.after is None:
            return seen.actor.origin in _HOLDING
        assert move.after is not None
        witness = self.witnesses[seen.control]
        return not (witness.travelling or has_reached(witness.control, move.after, seen.after))

    def baseline(self, control: str, before: Level | None, after: Level | None) -> Change:
        """Return a change that nobody made: it only says what is known of a control from now on."""
        new_id = self.ledger.new_id(self.now)
        return Change(new_id, self.now, control, before, after, BY_DEVICE, new_id)

    def expire_flights(self) -> None:
        """Draw the conclusions from commands that should have landed by now."""
        for control, witness in self.witnesses.items():
            verdict = witness.expire(self.now) if witness.flights else None
            if isinstance(verdict, Flight):
                assert verdict.target is not None
                self.pacing.failed(self.now, control, verdict.target)
            elif verdict:
                self.note(verdict)

    def mode_of(self, control: str) -> Mode:
        if control not in self.ceilings:
            return self.mode
        return min(self.mode, self.ceilings[control], key=list(Mode).index)

    def follows_a_preference(self, control: str) -> bool:
        """Tell whether a control acts unasked, and a preference that no hold silences applies."""
        silenced = self.holds.latest[control].silenced if control in self.holds.latest else ()
        row = build_row(
            self.book.rules[control], as_it_is, self.expected_levels(), silenced, self.now
        )
        return self.mode_of(control) is Mode.ACT and bool(row.rules)

    def expected_levels(self) -> dict[str, Level | None]:
        return {control: witness.expected for control, witness in self.witnesses.items()}

    def dormant(self) -> list[str]:
        """Return the controls that are there but have no level, such as an unlit lamp's colour."""
        return [
            one
            for one, witness in self.witnesses.items()
            if witness.available and witness.level is None
        ]

    def jump(self, when: float) -> None:
        """Follow a clock that has fallen back, or has been set right again after it did."""
        if when < self.now:
            seconds = when - self.now
            self.fell_from, self._fell_by = self.now, -seconds
            self.ledger.last_id = 0
            self.scribe.rewind(when)
        else:
            seconds, self.fell_from = self._fell_by, math.inf
        self.holds.shift(seconds)
        self.situation.shift(seconds)
        self.guard.suspended = {name: at + seconds for name, at in self.guard.suspended.items()}
        self.problems.patient_until += seconds
        self.attribution.forget_flights()
        for control in self.controls:
            self.ledger.hurry(control)
        self.errands.open.clear()
        self.pacing.reset()

    def snapshot(self) -> dict[str, Any]:
        """Return what must outlast a restart, as JSON data."""
        return {
            "time": self.now,
            "last_id": self.ledger.last_id,
            "levels": {control: witness.level for control, witness in self.witnesses.items()},
            "context": list(self.setup.context),
            "unsettled": self.ledger.snapshot(),
            "holds": self.holds.snapshot(),
            "flights": self.attribution.snapshot(),
            "displaced": dict(self.errands.displaced),
            "gauges": self.situation.snapshot(self.now),
            "in_force": sorted(self.guard.in_force),
            "suspended": dict(self.guard.suspended),
            "standing": self.standing.snapshot(),
            "unlit": dict(self.lamplight.unlit),
            "paused_since": self.scribe.paused_since,
            "downtime": self.scribe.downtime,
            "thermostats": self.devices.snapshot(),
            "knocks": [[*pair, level] for pair, level in self.devices.knocks.items()],
            "last_move": self.last_move and self.last_move.snapshot(self.controls),
        }

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Take back a snapshot, before the model and any reading."""
        self.ledger.last_id = saved["last_id"]
        self.ledger.restore(self.now, _only(saved["unsettled"], self.controls))
        self.holds.restore(_only(saved["holds"], self.controls))
        self.attribution.restore(_only(saved["flights"], self.controls))
        self.errands.restore(_only(saved["displaced"], self.controls))
        for control, witness in self.witnesses.items():
            if not self.ledger.is_open(control):
                witness.let_go()
        self.situation.restore(saved["gauges"])
        self.guard.in_force, self.guard.suspended = set(saved["in_force"]), dict(saved["suspended"])
        self.standing.restore(saved["standing"])
        self.lamplight.unlit = dict(saved["unlit"])
        self.scribe.paused_since = saved["paused_since"]
        self.scribe.downtime = saved["downtime"] and Gap(*saved["downtime"])
        # Early snapshots of format 1 lack the keys that are read with a default.
        self.devices.restore(saved.get("thermostats", {}))
        self.devices.knocks = {(one, other): level for one, other, level in saved.get("knocks", ())}
        if last_move := saved.get("last_move"):
            self.last_move = LastMove.restored(last_move, self.controls)
        for gone in saved["levels"].keys() - self.controls.keys():
            # Or its last level would seem to have been put up with ever since.
            self.scribe.change(self.baseline(gone, saved["levels"][gone], None))
        for gone in sorted({*saved.get("context", ())} - self.scribe.context):
            self.scribe.write(Sample(self.now, gone, None))
        if self.now - saved["time"] > _SHORTEST_GAP:
            self.scribe.note_downtime(Gap(saved["time"], self.now))
        elif self.now < saved["time"] - JUMP:
            when, self.now = self.now, saved["time"]
            self.jump(when)
            self.scribe.mute(min(self.now, when + _LONGEST_MUTE))
            self.now = when


def _only(saved: Mapping[str, Any], controls: Iterable[str]) -> dict[str, Any]:
    return {control: saved[control] for control in controls if control in saved}
