"""A CSV of comparisons, as people and spreadsheets save it."""

import csv
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from io import StringIO
from itertools import chain, islice, repeat
from unicodedata import normalize

from ..nets.learning.data import KINDS, MAX_COMPARISONS, Comparison, read_example
from ..nets.shapes import at_most, malformed, unknown_name
from ..nets.variables import Variables
from .decimals import respell_numbers
from .files import InputError

_SEPARATORS = ",;\t|"
_MAX_TITLE_ROWS = 20
_MAX_COLUMNS = 16_384  # as in a spreadsheet
_NUMBER = re.compile(r"[-+]?\d{1,30}(\.\d{1,30})?(e[-+]?\d{1,3})?")
_RELATIONS = {str(kind): kind for kind in KINDS} | dict(zip("><~?", KINDS, strict=True))

type _Rows = Iterator[tuple[int, list[str]]]
"""Each row's line, and its cells."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """What a learner needs."""

    variables: dict[str, list[str]]
    context: list[str]
    comparisons: list[Comparison]


def read_sheet(
    text: str, context: Collection[str], ignored: Collection[str], decimal: str | None
) -> Sheet:
    """Read columns `a.NAME` and `b.NAME`, `relation`, perhaps `weight`, and context as `NAME`.

    Letter case does not matter: a name or a value keeps the spelling that it first has.
    """
    header_line, titles, rows = _find_header(text)
    columns = _Columns(titles, ignored, f"line {header_line}")
    comparisons, weights = {}, {}
    for line, cells in rows:
        if any(cells):
            comparisons[line], weights[line] = columns.read(cells, f"line {line}")
            at_most(len(comparisons), MAX_COMPARISONS, f"line {line}", "comparisons")
    if not comparisons:
        raise InputError("no comparisons below the header")
    domains = {name: domain.spellings() for name, domain in columns.domains.items()}
    clamped = [*columns.shared, *(columns.names.get(_fold(name), name) for name in context)]
    variables = Variables(domains)
    numbers = {variables.number(name, "--context") for name in clamped}
    for line, weight in _read_weights(weights, decimal):
        comparisons[line] = comparisons[line]._replace(weight=weight)
        read_example(variables, numbers, comparisons[line], f"line {line}")
    return Sheet(domains, clamped, list(comparisons.values()))


def _fold(text: str) -> str:
    """Drop the differences that typing makes: case, composed accents and a closing full stop."""
    return normalize("NFKC", text).casefold().removesuffix(".")


def _rows(text: str, separator: str) -> _Rows:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None


def _find_header(text: str) -> tuple[int, list[str], _Rows]:
    """Take the separator, and the first row, that give a column named `relation`."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for line, cells in islice(rows, _MAX_TITLE_ROWS + 1):
            if len(cells) > 1 and "relation" in map(_fold, cells):
                return line, cells, rows
    raise InputError("no header with columns a.NAME, b.NAME and relation")


class _Domain(dict[str, str]):
    """Maps a cell to the first spelling of its value, so that `18.0` is `18` and `ON` is `on`."""

    def __init__(self) -> None:
        self._first: dict[str | Decimal, str] = {}

    def __missing__(self, cell: str) -> str:
        folded = _fold(cell)
        value = Decimal(folded) if _NUMBER.fullmatch(folded) else folded
        self[cell] = self._first.setdefault(value, cell)
        return self[cell]

    def spellings(self) -> list[str]:
        return sorted(self._first.values(), key=_fold)


class _Columns:
    """Where each part of a comparison lies in a row, and the values met so far."""

    def __init__(self, titles: list[str], ignored: Collection[str], place: str) -> None:
        at_most(len(titles), _MAX_COLUMNS, place, "columns")
        self.names: dict[str, str] = {}
        """Maps a folded name to its first spelling."""
        self._titles = titles
        self._special: dict[str, int] = {}
        self._sides: dict[str, dict[str, int]] = {"a": {}, "b": {}}
        skipped = {column for name in ignored for column in self._called(name)}
        for column, title in enumerate(titles):
            if _fold(title) and column not in skipped:
                self._add(title, column, place)
        a, b = self._sides.values()
        if lonely := a.keys() ^ b.keys():
            raise malformed(place, f"both a.{min(lonely)} and b.{min(lonely)}", "only one")
        self.shared = [name for name in a if a[name] == b[name]]
        if len(self.shared) == len(a) or "relation" not in self._special:
            raise malformed(place, "columns a.NAME, b.NAME and relation", titles)
        self.domains = {name: _Domain() for name in a}

    def _called(self, name: str) -> list[int]:
        """Find the column with this title, or the pair of columns of this variable."""
        found = [
            column
            for column, title in enumerate(self._titles)
            if _fold(name) in (_fold(title), _fold(_split_title(title)[1]))
        ]
        if not found:
            raise unknown_name("--ignore", name, self._titles)
        return found

    def _add(self, title: str, column: int, place: str) -> None:
        if _fold(title) in ("relation", "weight"):
            name, homes = _fold(title), [self._special]
        else:
            sides, written = _split_title(title)
            name = self.names.setdefault(_fold(written), written)
            homes = [self._sides[side] for side in sides]
        for home in homes:
            if home.setdefault(name, column) != column:
                raise malformed(place, "each column once", title)

    def read(self, cells: list[str], place: str) -> tuple[Comparison, str]:
        """Read one row. Its weight stays text, since the other rows may say how to read it."""
        for title, cell in zip(chain(self._titles, repeat("")), cells, strict=False):
            if cell and not title:
                raise malformed(place, "nothing in a column with no title", cell)
        cells = cells + [""] * (len(self._titles) - len(cells))
        a, b = (self._outcome(side, cells, place) for side in self._sides.values())
        special = {name: _fold(cells[column]) for name, column in self._special.items()}
        if special["relation"] not in _RELATIONS:
            raise unknown_name(f"{place}, relation", special["relation"], _RELATIONS)
        return Comparison(a, b, _RELATIONS[special["relation"]]), special.get("weight", "")

    def _outcome(self, side: dict[str, int], cells: list[str], place: str) -> dict[str, str]:
        for column in side.values():
            if not cells[column]:
                raise malformed(f"{place}, {self._titles[column]}", "a value", None)
        return {name: self.domains[name][cells[column]] for name, column in side.items()}


def _split_title(title: str) -> tuple[str, str]:
    """Return the sides that a column fills, `a`, `b` or `ab`, and its variable's name."""
    if _fold(title).startswith(("a.", "b.")):
        return _fold(title)[0], title[2:].strip()
    return "ab", title


def _read_weights(cells: dict[int, str], decimal: str | None) -> Iterator[tuple[int, float]]:
    plain = respell_numbers({cell: line for line, cell in reversed(cells.items())}, decimal)
    for line, cell in cells.items():
        try:
            weight = float(plain.get(cell, cell) or 1)
        except ValueError:
            raise malformed(f"line {line}, weight", "a number such as 0.5", cell) from None
        yield line, weight
