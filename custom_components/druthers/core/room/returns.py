"""Paces the moves back after a limit, which are delayed and never dropped."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable

HOUR = 3600
_BOUNCES_WITHIN = 60  # a limit that begins this soon after a return may have been set off by it
_BOUNCES_OF_A_LOOP = 3


def count_in_last_hour(times: deque[float], now: float) -> int:
    """Drop the times that are older than an hour, and count the rest."""
    while times and now - times[0] >= HOUR:
        times.popleft()
    return len(times)


class Returns:
    """Tells a limit that begins often, as on a busy hall, from one that our going back sets off.

    Past the hour's budget, each return waits for its share of an hour. A limit that begins during
    the wait is not our doing. One that begins just after it, several times running, is a loop,
    and then each return waits for a whole hour.
    """

    def __init__(self) -> None:
        self.waiting: dict[str, float] = {}  # until when
        self._waited: set[str] = set()
        self._times: dict[str, deque[float]] = defaultdict(deque)
        self._sent_after_waiting: dict[str, float] = {}
        self._bounces: Counter[str] = Counter()

    def starts_waiting(self, now: float, control: str, budget: int) -> bool:
        """Tell whether a return must wait, and if so start the wait."""
        if control in self._waited:
            return False
        if self.loops(control):
            self.waiting[control] = now + HOUR
        elif count_in_last_hour(self._times[control], now) >= budget:
            self.waiting[control] = now + HOUR / budget
        return control in self.waiting

    def loops(self, control: str) -> bool:
        return self._bounces[control] >= _BOUNCES_OF_A_LOOP

    def sent(self, now: float, control: str) -> None:
        self._times[control].append(now)
        if control in self._waited:
            self._sent_after_waiting[control] = now
        self.stop_waiting(control)

    def limit_began(self, now: float, controls: Iterable[str]) -> None:
        for control in controls:
            bounced = now - self._sent_after_waiting.pop(control, -math.inf) < _BOUNCES_WITHIN
            self._bounces[control] = self._bounces[control] + 1 if bounced else 0
            self.stop_waiting(control)

    def stop_waiting(self, control: str) -> None:
        self.waiting.pop(control, None)
        self._waited.discard(control)

    def expire(self, now: float) -> None:
        for control in [one for one, until in self.waiting.items() if until <= now]:
            del self.waiting[control]
            self._waited.add(control)
