"""Reads the download from Home Assistant's History panel."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, tzinfo
from functools import cache
from itertools import islice
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import NamedTuple

from .dates import Dates
from .decimals import respell_numbers
from .files import MEGABYTE, InputError, opened

MOST_MEGABYTES = 100
# More lines than real rows would fit in that, and a longer one than any real row.
_MOST_LINES, _LONGEST_LINE = 3_000_000, 10_000
_COLUMNS = ("entity_id", "state", "last_changed")
# The panel adds these for thermostats, humidifiers and water heaters, some of them twice.
_ATTRIBUTES = {
    *("current_temperature", "hvac_action", "target_temp_high", "target_temp_low", "temperature"),
    *("action", "current_humidity", "humidity", "operation_mode"),
}
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_ENTITY_ID = re.compile(r"[a-z_][a-z0-9_]*\.[a-z0-9_]+")
_NO_ATTRIBUTES: Mapping[str, str] = {}  # shared, to save memory
SHOWN = 40  # characters of a bad cell


class Entry(NamedTuple):
    """One row, in lower case, with its time in Unix seconds."""

    time: float
    entity_id: str
    state: str
    attributes: Mapping[str, str]
    line: int


class BadRow(NamedTuple):
    """A row that was left out, and why."""

    line: int
    problem: str

    def __str__(self) -> str:
        return f"Line {self.line}: {self.problem}."


@dataclass(frozen=True, slots=True)
class Spelling:
    """What a file may leave open: the order in a date, the mark for decimals, and a zone."""

    date_order: str | None = None
    decimal: str | None = None
    zone: tzinfo = UTC


@dataclass(slots=True)
class Download:
    """A file's rows in order of time. `unzoned` is a time in it that named no zone."""

    entries: list[Entry]
    bad_rows: list[BadRow]
    unzoned: str | None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > _MOST_LINES:
        raise InputError(f"more than {_MOST_LINES:,} lines")
    return enumerate(text.split("\n"), 1)


def _cells(line: str, separator: str) -> list[str]:
    """Split one line. No state spans lines, so a stray quote spoils only its own."""
    line = line[:_LONGEST_LINE]
    if not line.isascii():
        # Cut again, since one character can become eighteen.
        line = unicodedata.normalize("NFKC", line)[:_LONGEST_LINE]
    if '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return list(map(str.strip, cells))


def _column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.lower())


def _header(lines: Iterator[tuple[int, str]]) -> tuple[str, list[str]]:
    for _, line in islice(lines, _HEADER_WITHIN):
        for separator in _SEPARATORS:
            names = list(map(_column_name, _cells(line, separator)))
            if set(names).issuperset(_COLUMNS):
                return separator, names
    raise InputError("no header with the columns entity_id, state and last_changed")


class _Columns:
    """Where each part of a row lies, by the file's header."""

    def __init__(self, names: list[str]) -> None:
        places = [names.index(column) for column in _COLUMNS]
        self.essentials = itemgetter(*places)
        self.narrowest = max(places) + 1
        self.widest = max(place for place, name in enumerate(names) if name) + 1
        self._extras = [(place, name) for place, name in enumerate(names) if name in _ATTRIBUTES]

    def attributes(self, cells: list[str]) -> Mapping[str, str]:
        given = {
            name: cells[place].lower()
            for place, name in self._extras
            if place < len(cells) and cells[place]
        }
        return given or _NO_ATTRIBUTES


type _Row = tuple[str, str, str, Mapping[str, str], int]
"""Like an `Entry`, with its time and its numbers as they were written."""


def _rows(text: str, bad_rows: list[BadRow]) -> Iterator[_Row]:
    lines = _lines(text)
    separator, names = _header(lines)
    columns = _Columns(names)
    # Few names and states make up most rows, so each is checked and stored once.
    entity_id_of, lower = cache(_entity_id), cache(str.lower)
    for number, line in lines:
        cells = _cells(line, separator)
        if not any(cells):
            continue
        if len(cells) < columns.narrowest or any(cells[columns.widest :]):
            bad_rows.append(BadRow(number, f"its {len(cells)} cells do not fit the header"))
            continue
        entity, state, time = columns.essentials(cells)
        if entity_id := entity_id_of(entity):
            attributes = columns.attributes(cells) if len(cells) > len(_COLUMNS) else _NO_ATTRIBUTES
            yield time, entity_id, lower(state), attributes, number
        elif _column_name(entity) != "entity_id":  # two downloads joined repeat the header
            bad_rows.append(BadRow(number, f"{entity[:SHOWN]!r} is not an entity id"))


def _entity_id(cell: str) -> str | None:
    return cell.lower() if _ENTITY_ID.fullmatch(cell.lower()) else None


def _first_lines(rows: list[_Row]) -> dict[str, int]:
    """Map each state, and each value of an attribute, to the first line that has it."""
    first_lines = {}
    for _, _, state, attributes, line in reversed(rows):
        first_lines[state] = line
        if attributes:
            first_lines.update(dict.fromkeys(attributes.values(), line))
    return first_lines


def read_download(path: Path, spelling: Spelling) -> Download:
    """Read a history file, gzipped or not. A bad row is noted and left out."""
    with opened(path, MOST_MEGABYTES * MEGABYTE) as text:
        return _read(text, spelling)


def _read(text: str, spelling: Spelling) -> Download:
    entries: list[Entry] = []
    bad_rows: list[BadRow] = []
    rows = list(_rows(text, bad_rows))
    numbers = respell_numbers(_first_lines(rows), spelling.decimal)
    dates = Dates(((line, time) for time, *_, line in rows), spelling.date_order, spelling.zone)
    for written, entity_id, state, attributes, line in rows:
        if (time := dates.read(written)) is None:
            bad_rows.append(BadRow(line, f"{written[:SHOWN]!r} is not a date with a time"))
            continue
        plain = attributes and {name: numbers.get(one, one) for name, one in attributes.items()}
        entries.append(Entry(time, entity_id, numbers.get(state, state), plain, line))
    bad_rows.sort()
    if not entries:
        raise InputError(f"no usable rows. {bad_rows[0] if bad_rows else 'It ends at the header.'}")
    # Two stable sorts on plain keys are quicker than one on pairs.
    entries.sort(key=attrgetter("entity_id"))
    entries.sort(key=attrgetter("time"))
    return Download(entries, bad_rows, dates.unzoned)
