"""How often we may command a control: retries, the budget of moves, and repeated corrections."""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from .levels import Control, Level
from .plan import Choice
from .problems import Problem, Trouble

TRIES = 3
HOUR = 3600
# Moves for comfort in an hour. Motors and boilers wear, and are heard.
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
        self.tired: dict[str, float] = {}

    def sent(self, now: float, choice: Choice, *, budgeted: bool) -> None:
        control = choice.control
        assert choice.after is not None
        limit = next(iter(choice.corrects), None)
        failure = self._failures.get(control)
        retry = self.is_retry(choice)
        if failure and retry:
            failure.limit = limit
        else:
            self._failures[control] = _Failure(choice.after, limit)
        if budgeted and not retry:
            self._moves[control].append(now)
        if limit and control in self._disturbed:
            self._contests[control].append(now)
            if self._recent_contests(now, control, HOUR) >= _REPEATS:
                self._repeated[Problem(Trouble.REPEATED, limit, (control,))] = now + 24 * HOUR
        self._disturbed.discard(control)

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

    def calm(self, breached: set[str]) -> None:
        """Forget the moves of others that broke no limit."""
        self._disturbed &= breached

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

    def tires(self, now: float, control: Control) -> bool:
        """Tell whether one more move for comfort is past the budget, and if so start a rest."""
        moves = self._moves[control.id]
        while moves and now - moves[0] >= HOUR:
            moves.popleft()
        if len(moves) < (MOTOR_BUDGET if control.domain in _MOTORS else BUDGET):
            return False
        self.tired[control.id] = moves[-1] + HOUR
        return True

    def expire(self, now: float) -> None:
        if self.tired or self._repeated:
            self.tired = {control: until for control, until in self.tired.items() if until > now}
            self._repeated = {one: until for one, until in self._repeated.items() if until > now}

    def due(self, now: float) -> float:
        rests = (failure.rests_until for failure in self._failures.values())
        times = (*self.tired.values(), *self._repeated.values(), *rests)
        return min((time for time in times if time > now), default=math.inf)

    def problems(self) -> Iterator[Problem]:
        yield from self._repeated
        for control in self.tired:
            yield Problem(Trouble.TIRED, None, (control,))
        for control, failure in self._failures.items():
            if failure.count >= TRIES:
                yield Problem(Trouble.FAILED, failure.limit, (control,))
