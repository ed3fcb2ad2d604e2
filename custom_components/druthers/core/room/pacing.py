"""How often we may command a control: retries, the budget of moves, and repeated corrections."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from .levels import Control, Level
from .plan import Choice, Purpose
from .problems import Problem, Trouble
from .returns import HOUR, Returns, count_in_last_hour

TRIES = 3
# Moves in an hour, for comfort and again for going back. Motors and boilers wear, and are heard.
BUDGET, MOTOR_BUDGET = 20, 6
_MOTORS = {"cover", "climate", "humidifier"}
_FIRST_REST, _LONGEST_REST = 300, HOUR  # between tries for a limit, once a device has failed
_COMFORT_REST = 12 * HOUR
_GAPS = (0, 2, 5, 10, 20, 30)  # seconds between corrections, as someone keeps undoing them
_REPEATS = 3


@dataclass(slots=True)
class _Failure:
    level: Level
    limit: str | None
    count: int = 0
    at: float = 0

    @property
    def rests_until(self) -> float:
        if self.count < TRIES:
            return 0
        backoff: float = min(_FIRST_REST * 2 ** min(self.count - TRIES, 8), _LONGEST_REST)
        return self.at + (backoff if self.limit else _COMFORT_REST)


class Pacing:
    """Says when a command must wait. Only a dead device or a fight slows a correction."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self._failures: dict[str, _Failure] = {}
        self._moves: dict[str, deque[float]] = defaultdict(deque)
        self._contests: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=len(_GAPS)))
        self._repeated: dict[Problem, float] = {}
        self._disturbed: set[str] = set()
        self._corrected: set[str] = set()  # the controls that stand where a limit put them
        self._tired: dict[str, float] = {}
        self.returns = Returns()

    def sent(self, now: float, choice: Choice) -> None:
        control = choice.control
        assert choice.after is not None
        limit = next(iter(choice.corrects), None)
        failure = self._failures.get(control)
        retry = self.is_retry(choice)
        if failure and retry:
            failure.limit = limit
        else:
            self._failures[control] = _Failure(choice.after, limit)
            self._count(now, choice)
        if limit:
            self._corrected.add(control)
        else:
            self._corrected.discard(control)
        if limit and control in self._disturbed:
            self._contests[control].append(now)
            if self._recent_contests(now, control, HOUR) >= _REPEATS:
                self._repeated[Problem(Trouble.REPEATED, limit, (control,))] = now + 24 * HOUR
        self._disturbed.discard(control)

    def _count(self, now: float, choice: Choice) -> None:
        if self._is_return(choice):
            self.returns.sent(now, choice.control)
        elif choice.is_for_comfort:
            self._moves[choice.control].append(now)

    def _is_return(self, choice: Choice) -> bool:
        """Tell whether a move leaves a limit's level, for the one before it or a preferred one."""
        if choice.purpose is Purpose.RESTORE:
            return not choice.corrects
        return choice.is_for_comfort and choice.control in self._corrected

    def is_retry(self, choice: Choice) -> bool:
        failure = self._failures.get(choice.control)
        return failure is not None and failure.count > 0 and failure.level == choice.after

    def failed(self, now: float, control: str, level: Level) -> None:
        failure = self._failures.setdefault(control, _Failure(level, None))
        failure.count, failure.at = failure.count + 1, now

    def forgive(self, control: str) -> None:
        """Give a device a fresh start, because it has shown life or someone has asked."""
        self._failures.pop(control, None)

    def end_rests(self, now: float, controls: Collection[str]) -> None:
        """Try dead devices again at once if a limit has just begun, and has only these to use."""
        failures = [self._failures.get(control) for control in controls]
        if all(failure and now < failure.rests_until for failure in failures):
            for failure in filter(None, failures):
                failure.at = -math.inf

    def is_disturbed(self, control: str) -> bool:
        return control in self._disturbed

    def disturbed(self, control: str) -> None:
        """Note that someone else has moved a control, so that a correction now contests it."""
        self._disturbed.add(control)
        self._corrected.discard(control)
        self.returns.stop_waiting(control)

    def calm(self, moving: set[str]) -> None:
        """Forget the moves of others that we are not about to answer."""
        self._disturbed &= moving

    def stuck(self, now: float, breached: set[str]) -> set[str]:
        """Return the controls to plan around. One that failed for comfort is tried for a limit."""
        return {
            control
            for control, failure in self._failures.items()
            if now < failure.rests_until and (failure.limit or control not in breached)
        }

    def _recent_contests(self, now: float, control: str, seconds: float) -> int:
        return sum(now - then < seconds for then in self._contests[control])

    def may_correct_at(self, now: float, control: str) -> float:
        """Return the time from which a correction may be sent."""
        if control not in self._disturbed or not self._contests[control]:
            return now
        recent = self._recent_contests(now, control, 600)
        return self._contests[control][-1] + _GAPS[min(recent, len(_GAPS) - 1)]

    def starts_resting(self, now: float, move: Choice, control: Control) -> bool:
        """Tell whether a move is past its budget, and if so start a rest."""
        if move.corrects or self.is_retry(move):
            return False
        budget = MOTOR_BUDGET if control.domain in _MOTORS else BUDGET
        if self._is_return(move):
            return self.returns.starts_waiting(now, control.id, budget)
        moves = self._moves[control.id]
        if not move.is_for_comfort or count_in_last_hour(moves, now) < budget:
            return False
        self._tired[control.id] = moves[-1] + HOUR
        return True

    def resting(self) -> set[str]:
        """Return the controls that follow no preference for now. A tired one may still go back."""
        return (self._tired.keys() - self._corrected) | self.returns.waiting.keys()

    def expire(self, now: float) -> None:
        if self.returns.waiting:
            self.returns.expire(now)
        if self._tired or self._repeated:
            self._tired = {control: until for control, until in self._tired.items() if until > now}
            self._repeated = {one: until for one, until in self._repeated.items() if until > now}

    def due(self, now: float) -> float:
        rests = (failure.rests_until for failure in self._failures.values())
        waits = self.returns.waiting.values()
        times = (*self._tired.values(), *self._repeated.values(), *rests, *waits)
        return min((time for time in times if time > now), default=math.inf)

    def problems(self) -> Iterator[Problem]:
        yield from self._repeated
        for control in (*self._tired, *filter(self.returns.loops, self.returns.waiting)):
            yield Problem(Trouble.TIRED, None, (control,))
        for control, failure in self._failures.items():
            if failure.count >= TRIES:
                yield Problem(Trouble.FAILED, failure.limit, (control,))
