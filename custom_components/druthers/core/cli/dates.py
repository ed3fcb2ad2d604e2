"""Times, as Home Assistant writes them or a spreadsheet saves them again."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cached_property

from dateutil import parser

from .files import InputError

type Cell = tuple[int, str]
"""A line's number, and some text on it."""

_YEARS = range(1990, 2100)
_LONGEST_TIME = 100  # characters; the patterns below take quadratic time
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC).replace(tzinfo=None)
_LAST_SERIAL, _LAST_UNIX = 1e5, 1e11  # larger counts are of seconds, and then of milliseconds
_COUNT = re.compile(r"\d+([.,]\d+)?")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?\d\d(\d\d)?\b")
_DATE_AND_TIME = re.compile(
    r"(?P<date>.+?)(?:,?\s+|t)(?P<hour>\d\d?)[:.](?P<minute>\d\d)(?:[:.](?P<second>\d\d(?:[.,]\d+)?))?"
    r"\s*(?:(?P<half>[ap])\.?m\.?)?\s*(?P<utc>z|utc|gmt)?\s*(?P<offset>[+-]\d\d(?::?\d\d)?)?",
    re.IGNORECASE,
)


class Dates:
    """Reads one file's times. `unzoned` is the first that named no zone, and was read in `zone`."""

    def __init__(self, cells: Iterable[Cell], order: str | None, zone: tzinfo) -> None:
        self._cells, self._order, self._zone = cells, order, zone
        self._days: dict[str, date] = {}
        self.unzoned: str | None = None

    def read(self, text: str) -> float | None:
        """Return Unix seconds, or None if the text is not a date with a time."""
        if len(text) > _LONGEST_TIME:
            return None
        try:
            moment = self._moment(text)
        except ValueError, OverflowError:
            return None
        if moment.year not in _YEARS:
            return None
        if moment.tzinfo is None:
            self.unzoned = self.unzoned or text
            moment = moment.replace(tzinfo=self._zone)
        return moment.timestamp()

    def _moment(self, text: str) -> datetime:
        if text[4:5] == "-" and text[10:11] in ("T", " ") and text[13:14] == ":":
            try:
                return datetime.fromisoformat(text)
            except ValueError:
                pass
        if _COUNT.fullmatch(text):
            count = float(text.replace(",", "."))
            if count < _LAST_SERIAL:
                return _SPREADSHEET_EPOCH + timedelta(seconds=round(count * 86400, 3))
            return datetime.fromtimestamp(count if count < _LAST_UNIX else count / 1000, UTC)
        found = _DATE_AND_TIME.fullmatch(text)
        if found is None:
            raise ValueError(text)
        hour, second = int(found["hour"]), float((found["second"] or "0").replace(",", "."))
        if found["half"] and hour <= 12:
            hour = hour % 12 + 12 * (found["half"].lower() == "p")
        zone = found["offset"] or ("Z" if found["utc"] else "")
        clock = f"{hour:02}:{found['minute']}:{second:09.6f}{zone}"
        return datetime.fromisoformat(f"{self._day(found['date'])}T{clock}")

    def _day(self, text: str) -> date:
        """Read a date. The library is slow, but a file has few different dates."""
        if text not in self._days:
            digits = _YEAR_LAST.search(text)
            day_first = bool(digits and not text[:4].isdigit() and self._day_first)
            # The library makes up whatever is missing, so ask it twice with different guesses.
            one, other = (
                parser.parse(text, default=guess, dayfirst=day_first, ignoretz=True).date()
                for guess in (_SPREADSHEET_EPOCH, _SPREADSHEET_EPOCH.replace(2001, 1, 1))
            )
            # It also swaps a day and a month that do not fit the order it was given.
            if one != other or (
                digits and digits.start() == 0 and int(digits[1 + 2 * day_first]) > 12
            ):
                raise ValueError(text)
            self._days[text] = one
        return self._days[text]

    @cached_property
    def _day_first(self) -> bool:
        if self._order:
            return self._order == "dmy"
        votes, doubtful = 0, ""
        for line, text in self._cells:
            if (digits := _YEAR_LAST.search(text)) and not text[:4].isdigit():
                first, second = int(digits[1]), int(digits[3])
                # No country puts the month first in a date with dots.
                votes += (first > 12 or digits[2] == ".") - (second > 12)
                if first != second and not doubtful:
                    doubtful = f"line {line}: {text}"
        if doubtful and not votes:
            raise InputError(
                f"{doubtful} could have the day or the month first. "
                "Add --date-order dmy or --date-order mdy."
            )
        return votes > 0
