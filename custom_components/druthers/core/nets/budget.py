"""The time that a search may take."""

from time import monotonic

from .errors import GaveUpError

DEFAULT_TIMEOUT = 10.0


class Deadline:
    """A moment, so many seconds from now, after which a search gives up."""

    __slots__ = ("_end",)

    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    @property
    def seconds_left(self) -> float:
        return self._end - monotonic()

    def check(self) -> None:
        """Raise `GaveUpError` if the moment has passed."""
        if monotonic() >= self._end:
            raise GaveUpError
