"""The values of a document, read as people write them in YAML."""

import re
import reprlib
from collections.abc import Mapping
from datetime import time, timedelta
from typing import Any

from ..conditions import DAY, WEEKDAYS
from ..errors import (
    ConflictingKeysError,
    InvalidValueError,
    MissingKeyError,
    TooManyError,
    UnknownKeyError,
)
from ..levels import OFF, ON, Level, as_number, tidy

MOST_ITEMS, LONGEST_TEXT = 100, 255
_LONGEST_DURATION = 31 * DAY
# Home Assistant cannot store an integer past 64 bits, or half of a surrogate pair.
_LARGEST = 1e15
_SURROGATE = re.compile("[\ud800-\udfff]")
_brief = reprlib.Repr(maxlevel=2, maxstring=60, maxother=60).repr

_ENTITY = re.compile(r"[a-z0-9_]+\.[a-z0-9_]+(:[a-z_]+)?")
_CLOCK = re.compile(r"(\d{1,3})[:.](\d\d)(?::(\d\d))?")
_UNITS = {"days": DAY, "hours": 3600, "minutes": 60, "seconds": 1}


class Node:
    """A value in a document, which knows its place so that an error can name it."""

    def __init__(self, value: Any, place: str) -> None:
        self.value, self.place = value, place

    def invalid(self, example: str) -> InvalidValueError:
        shown = None
        if self.value and isinstance(self.value, Mapping | list):
            shown = "[…]" if isinstance(self.value, list) else "{…}"
        return InvalidValueError(
            place=self.place, value=shown or _brief(self.value), example=example
        )

    def keys(self, *allowed: str) -> dict[str, Node]:
        """Return a mapping's children. One with no value counts as absent."""
        if not isinstance(self.value, Mapping):
            raise self.invalid(f"{{{allowed[0]}: …}}")
        for key in self.value:
            if key not in allowed:
                shown = key[:60] if isinstance(key, str) else _brief(key)
                raise UnknownKeyError(place=f"{self.place}.{shown}")
        present = ((key, value) for key, value in self.value.items() if value is not None)
        return {key: Node(value, f"{self.place}.{key}") for key, value in present}

    def need(self, children: Mapping[str, Node], *keys: str) -> Node:
        """Return the first of some children, of which there must be one."""
        for key in keys:
            if key in children:
                return children[key]
        raise MissingKeyError(place=self.place, keys=" / ".join(keys))

    def exclude(self, children: Mapping[str, Node], *groups: tuple[str, ...]) -> None:
        """Refuse keys from more than one of the groups."""
        found = [key for group in groups for key in [one for one in group if one in children][:1]]
        if len(found) > 1:
            raise ConflictingKeysError(place=self.place, keys=", ".join(found))

    def items(self, most: int = MOST_ITEMS, *, example: str | None = None) -> list[Node]:
        """Return a list's items, where one alone needs no list. With an `example`, it needs some."""
        if not isinstance(self.value, list | tuple):
            return [self]
        if len(self.value) > most:
            raise TooManyError(place=self.place, most=most)
        if example and not self.value:
            raise self.invalid(example)
        return [Node(item, f"{self.place}[{number}]") for number, item in enumerate(self.value)]

    def check_size(self, most: int) -> None:
        """Refuse too many values in all. YAML's aliases can repeat a list for next to nothing."""
        waiting, count = [self.value], 0
        while waiting:
            value = waiting.pop()
            if isinstance(value, Mapping | list | tuple):
                if (count := count + len(value)) > most:
                    raise TooManyError(place=self.place, most=most)
                waiting += value.values() if isinstance(value, Mapping) else value

    def text(self) -> str:
        level = str(self.level())
        if len(level) > LONGEST_TEXT:
            raise TooManyError(place=self.place, most=LONGEST_TEXT)
        return level

    def level(self) -> Level:
        if isinstance(self.value, bool):
            return ON if self.value else OFF
        if isinstance(self.value, str) and self.value.strip() and not _SURROGATE.search(self.value):
            return str(self.value).strip()
        return self.number()

    def number(self, low: float = -_LARGEST, high: float = _LARGEST) -> float:
        number = as_number(self.value)
        if number is None or not low <= number <= high:
            raise self.invalid("0.5" if high == 1 else "20")
        return tidy(number)

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.invalid("true")
        return self.value

    def entity(self) -> str:
        entity_id = self.text().lower()
        if not _ENTITY.fullmatch(entity_id):
            raise self.invalid("light.hall")
        return entity_id

    def _clock_seconds(self) -> int | None:
        match = (
            _CLOCK.fullmatch(str(self.value).strip())
            if isinstance(self.value, str | time)
            else None
        )
        if match is None:
            return None
        hours, minutes, seconds = (int(part or 0) for part in match.groups())
        return hours * 3600 + minutes * 60 + seconds if max(minutes, seconds) < 60 else None

    def time_of_day(self) -> int:
        seconds = self._clock_seconds()
        if type(self.value) is int:
            # YAML reads an unquoted 22:00 as 1320, and 22:00:00 as 79200.
            number = self.value
            seconds = number * 3600 if number <= 24 else number * 60 if number <= 1440 else number
        if seconds is None or not 0 <= seconds <= DAY:
            raise self.invalid('"22:00"')
        return seconds

    def duration(self) -> float:
        seconds: float | None = self._clock_seconds()
        if isinstance(self.value, timedelta):
            seconds = self.value.total_seconds()
        elif isinstance(self.value, Mapping):
            seconds = sum(
                _UNITS[unit] * part.number(0) for unit, part in self.keys(*_UNITS).items()
            )
        elif seconds is None:
            seconds = as_number(self.value)
        if seconds is None or not 0 <= seconds <= _LONGEST_DURATION:
            raise self.invalid('"00:05:00"')
        return round(seconds)

    def weekday(self) -> int:
        day = self.text().lower()[:3]
        if day not in WEEKDAYS:
            raise self.invalid("mon")
        return WEEKDAYS.index(day)
