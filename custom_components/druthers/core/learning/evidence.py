"""Each habit's record, which outlives the journal unless its overrides are forgotten."""

from collections.abc import Sequence

from ..room import Habit, HabitRecord
from ..room.levels import Wanted
from .bits import Bits
from .grid import Grid
from .history import History
from .memory import Memory
from .palette import Palette
from .replay import FEWEST_DAYS, Replay, Rule, rule_of

_MOST_EVIDENCE = 40


class Evidence:
    """The overrides behind one control's earlier habits, as far as they still stand."""

    def __init__(
        self, grid: Grid, history: History, memory: Memory, earlier: Sequence[Habit]
    ) -> None:
        self._grid, self._earlier = grid, earlier
        self._times: dict[int, int] = {}
        self._forgotten: set[int] = set()
        for one in {one for habit in earlier for one in habit.record.evidence}:
            change = history.changes.get(one)
            time = change.time if change else memory.evidence.get(str(one))
            if time is None:
                continue  # it came with an imported habit
            stands = change.is_override if change else time < grid.horizon
            if stands and not grid.in_gap(time):
                self._times[one] = int(time)
            else:
                self._forgotten.add(one)

    def _days(self, evidence: Sequence[int]) -> int:
        return len({self._grid.date(self._times[one]) for one in evidence if one in self._times})

    def unfounded(self) -> set[str]:
        """Return the ids of the habits that rested on what has been forgotten."""
        fallen = {
            habit.id
            for habit in self._earlier
            if not self._forgotten.isdisjoint(habit.record.evidence)
            and self._days(habit.record.evidence) < FEWEST_DAYS
        }
        # An exception with few overrides of its own rests on the habits that it is an exception to.
        leaning = {habit.id for habit in self._earlier if habit.record.days < FEWEST_DAYS}
        return fallen and fallen | leaning

    def habit(self, replay: Replay, rule: Rule, ruling: Bits, known: Habit | None) -> Habit:
        """Return a rule with its record. It inherits from the habits whose moves it would make."""
        diary, target = replay.diary, replay.target(rule.tier)
        met = [wish.change for wish in target.met(target.tally(ruling))]
        own = {change.id: int(change.time) for change in met if change.is_override}
        self._times |= own
        order = known.order if known else (self._spelled(diary.palette, rule),)
        said = Habit(diary.control.id, rule.when, order)
        forebears = {said.id, *(change.actor.id for change in met if not change.is_override)}
        nearly_held = diary.around(replay.signals.all_hold(rule.when))
        inherited = (
            one
            for habit in self._earlier
            if habit.id in forebears
            for one in self._times.keys() & habit.record.evidence
            # A wider forebear also had overrides of which this rule says nothing.
            if self._times[one] < self._grid.horizon
            or nearly_held >> self._grid.minute(self._times[one]) & 1
        )
        evidence = sorted({*own, *inherited}, key=self._times.__getitem__)
        kept = {change.id for change in met if not change.is_override}
        kept |= {change.id for change in diary.kept if change.actor.id == said.id}
        undone = sum(
            change.actor.id == said.id
            or (
                diary.level(change.after) == rule.tier[0]
                and ruling >> self._grid.minute(change.time) & 1
            )
            for change in diary.mistakes
        )
        overrides, days = len(evidence), self._days(evidence)
        if known and self._forgotten.isdisjoint(known.record.evidence):
            # The oldest overrides are no longer listed, but they happened.
            overrides, days = max(overrides, known.record.overrides), max(days, known.record.days)
        record = HabitRecord(overrides, days, len(kept), undone, tuple(evidence[-_MOST_EVIDENCE:]))
        return Habit(said.control, said.when, order, record=record)

    def _spelled(self, palette: Palette, rule: Rule) -> tuple[Wanted, ...]:
        """A level stays as rough as it was, once the overrides that showed it have aged out."""
        earlier = (one.order[0] for one in self._earlier if rule_of(one).tier == rule.tier)
        return max((palette.spelled(rule.tier), *earlier), key=len)

    def times(self, habits: Sequence[Habit]) -> dict[str, int]:
        """Return what to remember of these habits' evidence."""
        return {str(one): self._times[one] for habit in habits for one in habit.record.evidence}
