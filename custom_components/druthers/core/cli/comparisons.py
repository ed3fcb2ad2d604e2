"""A CSV of comparisons, as people and spreadsheets save it."""

import csv
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice, zip_longest
from unicodedata import normalize

from ..nets.learning.data import KINDS, MAX_COMPARISONS, Comparison, read_example
from ..nets.relation import Relation
from ..nets.shapes import at_most, malformed, unknown_name
from ..nets.variables import Variables
from .files import UnreadableError

_SEPARATORS = ",;\t|"
_MAX_TITLE_ROWS = 20
_MAX_COLUMNS = 16_384  # as in a spreadsheet
_RELATIONS = {str(kind): kind for kind in KINDS} | dict(zip("><~?", KINDS, strict=True))

type _Rows = Iterator[tuple[str, list[str]]]


@dataclass(frozen=True, slots=True)
class Sheet:
    """What a learner needs."""

    variables: dict[str, list[str]]
    context: list[str]
    comparisons: list[Comparison]


def read_sheet(text: str, context: Collection[str], ignored: Collection[str]) -> Sheet:
    """Read columns `a.NAME` and `b.NAME`, `relation`, perhaps `weight`, and context as `NAME`.

    Letter case does not matter: a name or a value keeps the spelling that it first has.
    """
    place, titles, rows = _find_header(text)
    at_most(len(titles), _MAX_COLUMNS, place, "columns")
    columns = _Columns(titles, ignored, place)
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    comparisons = {}
    for place, cells in rows:
        if any(cells):
            comparisons[place] = columns.comparison(cells, spellings, place)
            at_most(len(comparisons), MAX_COMPARISONS, place, "comparisons")
    if not comparisons:
        raise UnreadableError(problem="no comparisons below the header")
    domains = {name: sorted(own.values(), key=_fold) for name, own in spellings.items()}
    clamped = [*columns.shared, *(columns.names.get(_fold(name), name) for name in context)]
    variables = Variables(domains)
    numbers = {variables.number(name, "--context") for name in clamped}
    for place, comparison in comparisons.items():
        read_example(variables, numbers, comparison, place)
    return Sheet(domains, clamped, list(comparisons.values()))


def _fold(text: str) -> str:
    """Drop the differences that typing makes: case, composed accents and a closing full stop."""
    return normalize("NFKC", text).casefold().removesuffix(".")


def _rows(text: str, separator: str) -> _Rows:
    reader = csv.reader(StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield f"line {reader.line_num}", [cell.strip() for cell in cells]
    except csv.Error as error:
        raise UnreadableError(problem=f"line {reader.line_num}: {error}") from None


def _find_header(text: str) -> tuple[str, list[str], _Rows]:
    """Take the separator, and the first row, that give a column named `relation`."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for place, cells in islice(rows, _MAX_TITLE_ROWS + 1):
            if len(cells) > 1 and "relation" in map(_fold, cells):
                return place, cells, rows
    raise UnreadableError(problem="no header with columns a.NAME, b.NAME and relation")


class _Columns:
    """Where each part of a comparison lies in a row."""

    def __init__(self, titles: list[str], ignored: Collection[str], place: str) -> None:
        self.names: dict[str, str] = {}
        self._titles = titles
        self._special: dict[str, int] = {}
        self._sides: dict[str, dict[str, int]] = {"a": {}, "b": {}}
        skipped = {"", *map(_fold, ignored)}
        for column, title in enumerate(titles):
            if _fold(title) not in skipped:
                self._add(title, column, place)
        a, b = self._sides.values()
        for name in sorted(a.keys() ^ b.keys()):
            raise malformed(place, f"both a.{name} and b.{name}", "only one")
        self.shared = [name for name in a if a[name] == b[name]]
        if len(self.shared) == len(a) or "relation" not in self._special:
            raise malformed(place, "columns a.NAME, b.NAME and relation", titles)

    def _add(self, title: str, column: int, place: str) -> None:
        folded = _fold(title)
        if folded in ("relation", "weight"):
            name, homes = folded, [self._special]
        else:
            sided = folded.startswith(("a.", "b."))
            written = title[2:].strip() if sided else title
            name = self.names.setdefault(_fold(written), written)
            homes = [self._sides[side] for side in (folded[0] if sided else "ab")]
        for home in homes:
            if home.setdefault(name, column) != column:
                raise malformed(place, "each column once", title)

    def comparison(
        self, cells: list[str], spellings: dict[str, dict[str, str]], place: str
    ) -> Comparison:
        """Read one row, and note its values in `spellings`."""
        for title, cell in zip_longest(self._titles[: len(cells)], cells, fillvalue=""):
            if cell and not title:
                raise malformed(place, "nothing in a column with no title", cell)
        cells = cells + [""] * (len(self._titles) - len(cells))
        outcomes: list[dict[str, str]] = [{}, {}]
        for outcome, side in zip(outcomes, self._sides.values(), strict=True):
            for name, column in side.items():
                if not (cell := cells[column]):
                    raise malformed(f"{place}, {self._titles[column]}", "a value", None)
                outcome[name] = spellings[name].setdefault(_fold(cell), cell)
        special = {name: cells[column] for name, column in self._special.items()}
        relation = _relation(special["relation"], place)
        return Comparison(outcomes[0], outcomes[1], relation, _weight(special.get("weight"), place))


def _relation(cell: str, place: str) -> Relation:
    if _fold(cell) not in _RELATIONS:
        raise unknown_name(f"{place}, relation", cell, _RELATIONS)
    return _RELATIONS[_fold(cell)]


def _weight(cell: str | None, place: str) -> float:
    try:
        return float(cell or 1)
    except ValueError:
        raise malformed(f"{place}, weight", "a number such as 0.5", cell) from None
