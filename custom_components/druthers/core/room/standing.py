"""How preferences fare in use: a habit that is undone twice running is suspended at once."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from .conditions import DAY
from .holds import Hold
from .model import Habit, Preference
from .problems import Problem, Trouble
from .records import Change

UNDONE_WITHIN = 1800  # an override later than this is a new wish, not a verdict on our move
_UNDOS = 2
_OVERRIDDEN_DAYS, _OUT_OF_DAYS = 3, 7


class _Move(NamedTuple):
    habit: str
    time: float


class Standing:
    """The live record of habits, and of stated preferences that the resident keeps opposing."""

    def __init__(self) -> None:
        self.suspended: dict[str, float] = {}
        self._undone: dict[str, int] = {}
        self._last: dict[str, _Move] = {}
        self._opposed: dict[str, list[float]] = {}

    def acted(self, now: float, control: str, preference: Preference | None) -> None:
        """Note our move. The one before it on this control was kept, if nobody undid it."""
        last = self._last.pop(control, None)
        if last and not (
            preference and last.habit == preference.id and now - last.time < UNDONE_WITHIN
        ):
            self._undone.pop(last.habit, None)
        if isinstance(preference, Habit):
            self._last[control] = _Move(preference.id, now)

    def overridden(self, change: Change, hold: Hold | None, stated: Iterable[Preference]) -> bool:
        """Weigh a settled override, and tell whether it has suspended a habit."""
        opposed = hold.silenced if hold else set()
        for preference in stated:
            if preference.id in opposed:
                times = self._opposed.setdefault(preference.id, [])
                if not times or change.time - times[-1] > DAY * 0.75:
                    times[:] = [*times[-_OVERRIDDEN_DAYS:], change.time]
        last = self._last.pop(change.control, None)
        if last is None:
            return False
        if change.time - last.time > UNDONE_WITHIN or last.habit not in opposed:
            self._undone.pop(last.habit, None)
            return False
        self._undone[last.habit] = self._undone.get(last.habit, 0) + 1
        if self._undone[last.habit] < _UNDOS:
            return False
        del self._undone[last.habit]
        self.suspended[last.habit] = change.time
        return True

    def keep_only(self, habits: Iterable[Habit]) -> None:
        """Forget the habits that are gone. A suspension ends if a later override bears its habit out."""
        # The id of a change is its time in milliseconds.
        ids = {habit.id: max(habit.record.evidence, default=0) // 1000 for habit in habits}
        self.suspended = {
            habit: at for habit, at in self.suspended.items() if habit in ids and ids[habit] <= at
        }
        self._undone = {habit: count for habit, count in self._undone.items() if habit in ids}

    def forget(self, inside: Callable[[float], bool]) -> None:
        """Drop what tells of some times."""
        self.suspended = {habit: at for habit, at in self.suspended.items() if not inside(at)}
        self._last = {one: move for one, move in self._last.items() if not inside(move.time)}
        for times in self._opposed.values():
            times[:] = [at for at in times if not inside(at)]

    def problems(self, now: float, stated: Iterable[Preference]) -> Iterator[Problem]:
        for preference in stated if self._opposed else ():
            times = self._opposed.get(preference.id, ())
            if sum(now - time < _OUT_OF_DAYS * DAY for time in times) >= _OVERRIDDEN_DAYS:
                yield Problem(Trouble.OVERRIDDEN, None, (preference.control, preference.id))

    def snapshot(self) -> list[Any]:
        opposed = {preference: list(times) for preference, times in self._opposed.items()}
        return [dict(self.suspended), dict(self._undone), dict(self._last), opposed]

    def restore(self, saved: list[Mapping[str, Any]]) -> None:
        self.suspended, self._undone, last, self._opposed = map(dict, saved)
        self._last = {control: _Move(*move) for control, move in last.items()}
