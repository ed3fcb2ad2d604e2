"""The habits that explicit answers teach."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ...nets.budget import Deadline
from ...room import Answer, Change, Habit, HabitRecord, Level, Origin, Preference
from ...room.standing import UNDONE_WITHIN
from .facts import Scope, favoured, level_test, scope_of
from .net import RoomNet
from .past import Past, given_at
from .seen import ANSWER_WEIGHT, Seen, from_burst

_STRIKES = 2  # overrides running that end an answer, as they suspend a habit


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
    given = given_at(said.answer)
    for control, levels in favoured(said.answer).items():
        fits, strikes = past.controls[control].fits, 0
        later = [change for change in past.changes[control] if change.time > given]
        for change, following in pairwise([*later, None]):
            assert change
            left, reached = (
                end is not None and any(fits(level, end) for level in levels)
                for end in (change.before, change.after)
            )
            if not (left or reached) or past.in_gap(change.time):
                continue
            undone = following and following.time - change.time < UNDONE_WITHIN
            kept = change.actor.origin is Origin.OURS and not undone
            if (change.is_override or (kept and not left)) and past.holds(said.scope, change.time):
                strikes = strikes + 1 if left else 0
            if strikes >= _STRIKES:
                return True
    return False


def _lapsed(past: Past, answer: Answer) -> bool:
    """Tell whether an answer had lost by the last learning, to overrides that may be gone by now."""
    earlier = past.brief.earlier
    taught = any(answer.id in habit.record.evidence for habit in earlier.habits)
    old = given_at(answer) < min(past.horizon, earlier.time)
    return old and any(favoured(answer).values()) and not taught


def standing_answers(past: Past, habits: Iterable[Preference]) -> list[Said]:
    """Return the answers that neither a later answer nor later overrides have taken back."""
    rules = [*past.brief.model.preferences, *habits]
    latest: dict[object, Said] = {}
    for answer in past.answers:
        past.brief.pause()
        scope = scope_of(past, answer, rules)
        pairs = ((one, frozenset((answer.a[one], answer.b[one]))) for one in favoured(answer))
        latest[scope, frozenset(pairs)] = Said(answer, scope)
    return [
        said
        for said in latest.values()
        if not _lapsed(past, said.answer) and not _overruled(past, said)
    ]


def _soft_bursts(past: Past, scope: Scope, controls: Iterable[str]) -> list[list[Change]]:
    named = set(controls)
    return [
        burst
        for burst in past.bursts
        if len(burst) > 1
        and any(change.control in named for change in burst)
        and past.holds(scope, burst[0].time)
    ]


def _teach(past: Past, scope: Scope, answers: Sequence[Answer], timeout: float) -> Iterator[Taught]:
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
    for preference in RoomNet(past, named).learn(seen, 0, timeout):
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


def answered_habits(past: Past, habits: Iterable[Preference], deadline: Deadline) -> list[Taught]:
    """Return a habit for each control and context answered about, exceptions first."""
    decided = [
        said for said in standing_answers(past, habits) if any(favoured(said.answer).values())
    ]
    decided.sort(key=lambda said: given_at(said.answer))
    taught: list[Taught] = []
    for scope in dict.fromkeys(said.scope for said in reversed(decided)):
        if deadline.seconds_left <= 0:
            break
        own = [said.answer for said in decided if said.scope == scope]
        about = {control for answer in own for control in favoured(answer)}
        # What was said of a wider context holds here too, unless this one was asked the same.
        wider = [
            said.answer
            for said in decided
            if set(said.scope) < set(scope)
            and favoured(said.answer).keys() <= about
            and not any(
                (said.answer.a, said.answer.b) in ((one.a, one.b), (one.b, one.a)) for one in own
            )
        ]
        taught += _teach(past, scope, [*wider, *own], deadline.seconds_left)
    ranked: list[Taught] = []
    for one in sorted(taught, key=lambda one: (-len(one.habit.when), -one.time)):
        # Where two contexts overlap, a level that was said to beat the other's comes first.
        beaten = (
            at for at, other in enumerate(ranked) if one.covers(other) and not other.covers(one)
        )
        ranked.insert(next(beaten, len(ranked)), one)
    return ranked
