"""The time that a search may take."""

from collections.abc import Iterator
from time import monotonic

from .errors import GaveUpError

DEFAULT_TIMEOUT = 10.0


class Deadline:
    """A moment, so many seconds from now, after which a search gives up."""

    __slots__ = ("_end", "_seconds")

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._end = monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        """Raise `GaveUpError` if the moment has passed."""
        if not monotonic() < self._end:
            raise GaveUpError

    def for_each[T](self, search: Iterator[T]) -> Iterator[T]:
        """Give a lazy search the full time for each item, however long its caller pauses."""
        self._end = monotonic() + self._seconds
        for item in search:
            yield item
            self._end = monotonic() + self._seconds
