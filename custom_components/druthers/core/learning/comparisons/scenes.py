"""The habits that bursts over several controls teach, where replaying them shows no harm."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from operator import attrgetter

from ...room import Change, Habit, HabitRecord, Level, Origin, Preference
from .net import RoomNet
from .past import Past, read_by
from .seen import from_burst
from .variables import word_variable

_FEWEST_DAYS = 5
_TOGETHER = 0.6
_HITS_PER_MISS = 8
# A move this many seconds from the moment that a habit's tests turn true is the one it would make.
_PROMPTLY = 180
_MAX_PARENTS = 2
_SECONDS = 10  # past it, the best net so far is used


def _recurring(past: Past, habits: Sequence[Habit]) -> set[str]:
    """Return the controls that move together on several days, in ways that no habit explains."""
    explained = {change for habit in habits for change in habit.record.evidence}
    together: dict[tuple[tuple[str, Level | None], ...], list[Change]] = defaultdict(list)
    for burst in past.scenes:
        for pair in combinations(sorted(burst, key=attrgetter("control")), 2):
            key = tuple((change.control, change.after) for change in pair)
            together[key] += pair if explained.isdisjoint(change.id for change in pair) else ()
    moves = Counter((change.control, change.after) for burst in past.bursts for change in burst)
    return {
        change.control
        for pair, changes in together.items()
        # Two busy controls often coincide. In a scene, one seldom makes its move without the other.
        if len(changes) / 2 >= max(_FEWEST_DAYS, _TOGETHER * min(moves[move] for move in pair))
        and len(past.days(changes)) >= _FEWEST_DAYS
        for change in changes
    }


def _onsets(past: Past, preference: Preference) -> Iterator[float]:
    """Yield each time at which a preference began to apply."""
    times = {time for test in preference.when for time in past.timelines[read_by(test)].times}
    held = True
    for when in sorted(times):
        held, before = past.holds(preference.when, when), held
        if held and not before and past.counts(when):
            yield when


def _proven(past: Past, preference: Preference) -> Habit | None:
    """Replay a preference, and return it as a habit if it would seldom have been wrong."""
    control, changes = past.controls[preference.control], past.changes[preference.control]

    def wanted(level: Level | None) -> bool:
        return level is not None and any(control.fits(one, level) for one in preference.order[0])

    hits: list[Change] = []
    misses = sum(
        change.is_override and wanted(change.before) and past.holds(preference.when, change.time)
        for change in changes
        if past.counts(change.time)
    )
    for when in _onsets(past, preference):
        first, last = (
            bisect_left(changes, when + side, key=attrgetter("time"))
            for side in (-_PROMPTLY, _PROMPTLY)
        )
        chosen = (
            one for one in changes[first:last] if one.actor.origin in (Origin.PERSON, Origin.OURS)
        )
        if hit := next((change for change in chosen if wanted(change.after)), None):
            hits.append(hit)
        else:
            misses += not wanted(past.reading(control.id, when))
    by_hand = [change for change in dict.fromkeys(hits) if change.is_override]
    days = len(past.days(by_hand))
    if days < _FEWEST_DAYS or len(set(hits)) < _HITS_PER_MISS * misses:
        return None
    evidence = tuple(change.id for change in by_hand)
    record = HabitRecord(len(by_hand), days, len(set(hits)) - len(by_hand), evidence=evidence)
    return Habit(preference.control, preference.when, preference.order[:1], record=record)


def scene_habits(past: Past, habits: Sequence[Habit]) -> list[Habit]:
    """Return what scenes teach beyond `habits`. With no recurring scene, nothing is solved."""
    controls = _recurring(past, habits)
    if not controls:
        return []
    seen = [
        from_burst(burst) for burst in past.scenes if any(one.control in controls for one in burst)
    ]
    words = (
        word_variable(source, (one.reading(past, source) for one in seen))
        for source in past.brief.setup.context
        if source not in past.controls
    )
    context = [variable for variable in words if len(variable.tests) > 1]
    net = RoomNet(past, {one: past.levels[one] for one in sorted(controls)}, context)
    found = net.learn(seen, _MAX_PARENTS, _SECONDS)
    return [habit for preference in found if (habit := _proven(past, preference))]
