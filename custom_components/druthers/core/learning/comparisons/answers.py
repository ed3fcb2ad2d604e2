"""The habits that explicit answers teach."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ...room import Answer, Change, Control, Habit, HabitRecord, Level, Origin, Preference
from ...room.standing import UNDONE_WITHIN
from .facts import favoured, level_test
from .net import RoomNet
from .past import Past, given_at
from .scopes import Scope, Scopes
from .seen import ANSWER_WEIGHT, Seen, from_burst

_STRIKES = 2  # overrides running that end an answer, as they suspend a habit
MOST_TAUGHT = 200  # so that a room's habits stay few enough to choose among at once, and to import
_SECONDS = 10  # for each context, whose net has no parents and takes a millisecond or so


@dataclass(frozen=True, slots=True)
class Said:
    """An answer, and the tests under which it holds."""

    answer: Answer
    scope: Scope


@dataclass(frozen=True, slots=True)
class Taught:
    """A habit, the levels that were compared for it, and the time of its latest answer."""

    habit: Habit
    compared: frozenset[Level]
    time: float

    def covers(self, other: Taught) -> bool:
        """Tell whether the level that another favours was among those compared here."""
        ours, theirs = self.habit, other.habit
        return ours.control == theirs.control and self.compared.issuperset(theirs.order[0])


def _overruled(past: Past, said: Said) -> bool:
    """Tell whether the resident has since left what they asked for, twice running."""
    past.brief.pause()
    return any(
        _is_struck_out(past, said, past.controls[control], levels)
        for control, levels in favoured(said.answer).items()
        if levels
    )


def _is_struck_out(past: Past, said: Said, control: Control, levels: Sequence[Level]) -> bool:
    @cache
    def is_favoured(reading: Level | None) -> bool:
        return reading is not None and any(control.fits(level, reading) for level in levels)

    since = bisect(past.timelines[control.id].times, given_at(said.answer))
    strikes = 0
    for change, following in pairwise([*past.changes[control.id][since:], None]):
        assert change
        left = is_favoured(change.before)
        if not (left or (strikes and is_favoured(change.after))) or past.in_gap(change.time):
            continue
        undone = following and following.time - change.time < UNDONE_WITHIN
        kept = change.actor.origin is Origin.OURS and not undone
        if (change.is_override or (kept and not left)) and past.holds(said.scope, change.time):
            strikes = strikes + 1 if left else 0
        if strikes >= _STRIKES:
            return True
    return False


def _unlapsed(past: Past) -> list[Answer]:
    """Leave out the answers that had lost by the last lesson, to overrides that may be gone by now."""
    earlier = past.brief.earlier
    taught = {one for habit in earlier.habits for one in habit.record.evidence}
    judged = min(past.horizon, earlier.time)
    return [
        answer
        for answer in past.answers
        if given_at(answer) >= judged or answer.id in taught or not any(favoured(answer).values())
    ]


def standing_answers(past: Past, habits: Iterable[Preference]) -> list[Said]:
    """Return the answers that neither a later answer nor later overrides have taken back."""
    scopes = Scopes(past, [*past.brief.model.preferences, *habits])
    latest: dict[object, Said] = {}
    for answer in _unlapsed(past):
        past.brief.pause()
        scope = scopes.of(answer)
        pairs = ((one, frozenset((answer.a[one], answer.b[one]))) for one in favoured(answer))
        latest[scope, frozenset(pairs)] = Said(answer, scope)
    return [said for said in latest.values() if not _overruled(past, said)]


def _soft_bursts(past: Past, scope: Scope, controls: Iterable[str]) -> list[list[Change]]:
    named = set(controls)
    return [
        burst
        for burst in past.scenes
        if any(change.control in named for change in burst) and past.holds(scope, burst[0].time)
    ]


def _teach(past: Past, scope: Scope, answers: Sequence[Answer]) -> Iterator[Taught]:
    """Solve the answers that hold throughout one scope, with the bursts made in it beside them."""
    named: dict[str, list[Level]] = {}
    for answer in answers:
        for control in favoured(answer):
            known = named.setdefault(control, [])
            known += [one for one in (answer.a[control], answer.b[control]) if one not in known]
    # The later of two answers that cannot both hold wins, and all the bursts cannot outvote one.
    seen = [
        Seen(one.time, one.a, one.b, one.relation, ANSWER_WEIGHT * (1 + place / len(answers)))
        for place, one in enumerate(answers)
    ]
    bursts = _soft_bursts(past, scope, named)
    seen += [from_burst(burst, 1 / len(bursts)) for burst in bursts]
    for preference in RoomNet(past, named).learn(seen, 0, _SECONDS):
        control = preference.control
        best = tuple(level for level in named[control] if level in preference.order[0])
        behind = [answer for answer in answers if control in favoured(answer)]
        when = scope
        if len(preference.order) == 1 and set(past.levels[control]) - set(best):
            # A tie says nothing against a third level, so it must not pull the control off one.
            when += (level_test(past.controls[control], best),)
        days = len({past.local(given_at(answer)).date() for answer in behind})
        record = HabitRecord(days=days, evidence=tuple(answer.id for answer in behind))
        habit = Habit(control, when, (best,), record=record)
        yield Taught(habit, frozenset(named[control]), max(map(given_at, behind)))


def answered_habits(past: Past, habits: Iterable[Preference]) -> list[Taught]:
    """Return a habit for each control and context answered about lately, exceptions first."""
    decided = [
        said for said in standing_answers(past, habits) if any(favoured(said.answer).values())
    ]
    decided.sort(key=lambda said: given_at(said.answer))
    by_scope: dict[Scope, list[Answer]] = defaultdict(list)
    for said in decided:
        by_scope[said.scope].append(said.answer)
    scoped = [(frozenset(said.scope), said.answer) for said in decided]
    taught: list[Taught] = []
    for scope in dict.fromkeys(said.scope for said in reversed(decided)):
        if len(taught) >= MOST_TAUGHT:
            break
        own = by_scope[scope]
        about = {control for answer in own for control in favoured(answer)}
        # What was said of a wider context holds here too, unless this one was asked the same.
        tests = frozenset(scope)
        wider = [
            answer
            for its_tests, answer in scoped
            if its_tests < tests
            and favoured(answer).keys() <= about
            and not any((answer.a, answer.b) in ((one.a, one.b), (one.b, one.a)) for one in own)
        ]
        taught += _teach(past, scope, [*wider, *own])
    ranked: list[Taught] = []
    for one in sorted(taught[:MOST_TAUGHT], key=lambda one: (-len(one.habit.when), -one.time)):
        # Where two contexts overlap, a level that was said to beat the other's comes first.
        beaten = (
            at for at, other in enumerate(ranked) if one.covers(other) and not other.covers(one)
        )
        ranked.insert(next(beaten, len(ranked)), one)
    return ranked
