"""One control's part of a lesson."""

from collections.abc import Sequence

from ..room import Control, Habit, Level
from ..room.conditions import DAY
from .appraisal import Appraiser
from .bits import Bits, minutes_of
from .catalogue import Catalogue
from .diary import Diary
from .evidence import Evidence
from .fitting import Fitting
from .history import History
from .lapses import is_losing, lapsed_since
from .lessons import Brief, Hunch
from .memory import Memory
from .presence import Presence
from .replay import FEWEST_DAYS, Replay, Rule, Rules, rule_of
from .vetoes import Vetoes

_MOST_HUNCHES = 2
_GROWTH = 0.08  # new overrides, as a share of all wishes
_LAST_WEEK = 7 * DAY
_STUDY_AT_LEAST_EVERY = 7 * DAY
_NEW_WAYS_TAKE = 10 * DAY


class Study:
    """`known` has the habits that the lesson starts from, highest first."""

    def __init__(
        self, brief: Brief, history: History, presence: Presence, control: Control
    ) -> None:
        signals, self._presence = presence.signals, presence
        self._brief, self._signals, self._control = brief, signals, control
        earlier = brief.earlier
        self.memory = memory = Memory.read(earlier.memory.get(control.id, {}), signals.grid.horizon)
        self._hunches = [one for one in earlier.hunches if one.habit.control == control.id]
        self.acting = [habit for habit in earlier.habits if habit.control == control.id]
        habits = [habit for habit in self.acting if habit.id not in memory.answered]
        for hunch in self._hunches:
            if hunch.habit.id in memory.benched:
                habits.insert(memory.benched[hunch.habit.id], hunch.habit)
        self._evidence = Evidence(signals.grid, history, memory, habits)
        if unfounded := self._evidence.unfounded():
            # Otherwise a habit would be learned again from the moves of its own forebears.
            memory.retired, memory.studied, self._hunches = {}, 0, []
        self.known = [habit for habit in habits if habit.id not in unfounded and self._fits(habit)]
        self._trusted = {*memory.retired, *(habit.id for habit in self.known)}
        self.replay = self._replay(self._diary())

    def _fits(self, habit: Habit) -> bool:
        """Tell whether the room still has all that a habit sets and reads."""
        rule = rule_of(habit)
        return (
            bool(rule.tier)
            and self._control.settable(rule.tier[0]) is not None
            and all(map(self._signals.can_read, rule.when))
        )

    def _diary(self) -> Diary:
        levels = [level for habit in self.known for level in rule_of(habit).tier]
        return Diary(self._presence, self._brief, self._control, levels, self._trusted)

    def _replay(self, diary: Diary, since: float = 0) -> Replay:
        judged = self._signals.grid.since(since)
        return Replay(self._signals, diary, self._brief, judged, self.memory.old_ways())

    def conclude(
        self, catalogue: Catalogue, others: Sequence[Habit]
    ) -> tuple[list[Habit], list[Hunch]]:
        """Return the habits and the hunches. `others` are the habits of the other controls."""
        brief, memory = self._brief, self.memory
        vetoes = Vetoes(self.replay, brief, others)
        known = {rule_of(habit): habit for habit in self.known}
        # Dusk meets a stated bedtime for some weeks of the year, and is no repeat of it for that.
        allowed = tuple(
            rule
            for rule, habit in known.items()
            if vetoes.allows(rule, memory.distinct if habit.id in memory.distinct else ())
        )
        fitting = Fitting(self.replay, catalogue, vetoes, allowed)
        searched = brief.thorough or self._is_due()
        if searched:
            fitting.improve()
            memory.studied, memory.settled = brief.now, set(fitting.rules) == set(known)
        rules = self._follow_changes(fitting.rules, catalogue, vetoes)
        rules = Appraiser(self.replay, catalogue, rules).pruned(rules)
        habits, benched = self._write_up(rules, known)
        gone = {habit.id for habit in self.known} - {habit.id for habit in habits}
        memory.retired |= dict.fromkeys(sorted(gone), brief.now)
        standing = [*habits, *(one.habit for one in benched)]
        memory.evidence = self._evidence.times(standing)
        stated = [one for one in brief.model.preferences if one.control == self._control.id]
        memory.distinct = [one.id for one in (*stated, *standing)] if stated else []
        doubtful = (
            fitting.near_misses if searched else [rule_of(one.habit) for one in self._hunches]
        )
        appraiser = Appraiser(self.replay, catalogue, rules)
        doubtful = [
            one for one in doubtful if vetoes.allows(one) and appraiser.is_promising(rules, one)
        ]
        return habits, [*benched, *self._best_hunches(doubtful)]

    def _is_due(self) -> bool:
        """A search is costly, and finds nothing new until the evidence has grown."""
        diary, now, studied = self.replay.diary, self._brief.now, self.memory.studied
        fresh = sum(change.time > studied for change in diary.overrides)
        if not 0 <= now - studied < _STUDY_AT_LEAST_EVERY:
            return bool(fresh) or studied > now
        return fresh >= max(
            1, _GROWTH * (1 + self.memory.settled) * sum(map(len, diary.wishes.values()))
        )

    def _follow_changes(self, rules: Rules, catalogue: Catalogue, vetoes: Vetoes) -> Rules:
        """Let go of the rules that have lapsed, and look for new ways in the days since."""
        memory, replay, now = self.memory, self.replay, self._brief.now
        kept = []
        for at, rule in enumerate(rules):
            if since := lapsed_since(replay, rules, at):
                memory.let_go(since, rule)
                memory.lapsed = since
            else:
                kept.append(rule)
        levels, since = set(replay.diary.wishes), memory.lapsed
        if now - since > _NEW_WAYS_TAKE and len(kept) == len(rules):
            # Nothing has lapsed, but a level with no habit may have had one since last week.
            levels -= {rule.tier[0] for rule in rules}
            since = now - _LAST_WEEK
            if memory.studied != now or since - FEWEST_DAYS * DAY < self._signals.grid.start:
                return rules
        lately = Fitting(self._replay(replay.diary, since), catalogue, vetoes, tuple(kept))
        for rule in lately.extend(levels):
            memory.let_go(since, rule)
        self.replay = self._replay(replay.diary)
        return lately.rules

    def _write_up(self, rules: Rules, known: dict[Rule, Habit]) -> tuple[list[Habit], list[Hunch]]:
        """A rule that was just wrong twice running is only a hunch, until it is right again."""
        habits: list[Habit] = []
        benched: list[Hunch] = []
        memory, suspensions = self.memory, self._suspensions()
        were_benched, memory.benched, memory.suspended = memory.benched, {}, {}
        for rule, ruling in zip(rules, self.replay.shares(rules), strict=True):
            habit = self._evidence.habit(self.replay, rule, ruling, known.get(rule))
            suspended = suspensions.get(habit.id)
            if suspended and max(self._evidence.times([habit]).values(), default=0) <= suspended:
                memory.suspended[habit.id] = suspended
            if (
                habit.id in memory.suspended
                or is_losing(self.replay, rule, ruling)
                # Its wrong moves may have aged out, but it has not been right since.
                or (habit.id in were_benched and not self.replay.alone(rule).met)
            ):
                memory.benched[habit.id] = len(habits) + len(benched)
                benched.append(self._hunch(habit, rule, ruling))
            else:
                habits.append(habit)
        return habits, benched

    def _suspensions(self) -> dict[str, float]:
        """Return when habits were suspended. An earlier one ends if its time now teaches nothing."""
        grid, telling = self._signals.grid, self._presence.telling
        earlier = {
            habit: time
            for habit, time in self.memory.suspended.items()
            if not grid.in_gap(time) and (time < grid.horizon or telling >> grid.minute(time) & 1)
        }
        return earlier | dict(self._brief.suspended)

    def _hunch(self, habit: Habit, rule: Rule, ruling: Bits) -> Hunch:
        tally, grid = self.replay.target(rule.tier).tally(ruling), self._signals.grid
        return Hunch(
            habit, *(grid.days(minutes_of(bits)) for bits in (tally.met, tally.met | tally.wrong))
        )

    def _best_hunches(self, rules: Sequence[Rule]) -> list[Hunch]:
        """Return the likeliest rule for each of a few levels."""
        best: dict[Level, Hunch] = {}
        for rule in sorted(rules, key=lambda one: len(one.when) - self.replay.worth([one])):
            if rule.tier[0] not in best and len(best) < _MOST_HUNCHES:
                ruling = self.replay.holds(rule.when)
                habit = self._evidence.habit(self.replay, rule, ruling, None)
                best[rule.tier[0]] = self._hunch(habit, rule, ruling)
        return [hunch for hunch in best.values() if hunch.habit.id not in self.memory.benched]
