"""Checks on the shape of plain data, with errors that name the place."""

import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import Any

from .errors import MalformedError, TooLargeError, UnknownNameError

type Value = str | int | float | bool

_NAMES_SHOWN = 8
_brief = reprlib.Repr(maxlevel=2, maxlist=4, maxdict=3, maxstring=40)


def malformed(place: str, expected: str, found: object) -> MalformedError:
    """Build the error for data of the wrong shape."""
    shown = "nothing" if found is None else _brief.repr(found)
    return MalformedError(place=place, expected=expected, found=shown)


def unknown_name(place: str, name: object, known: Iterable[object]) -> UnknownNameError:
    """Build the error for a name that is not among the known ones."""
    shown = [_brief.repr(item) for item in islice(known, _NAMES_SHOWN + 1)]
    if len(shown) > _NAMES_SHOWN:
        shown[-1] = "..."
    return UnknownNameError(place=place, name=_brief.repr(name), known=", ".join(shown))


def at_most(count: int, limit: int, place: str, things: str) -> None:
    """Refuse a count that is past its limit."""
    if count > limit:
        raise TooLargeError(place=place, limit=f"{limit:,}", things=things)


def mapping(data: object, place: str, keys: Collection[str] | None = None) -> Mapping[Any, Any]:
    """Require a mapping, with no keys but `keys` if they are given."""
    if not isinstance(data, Mapping):
        raise malformed(place, "a mapping", data)
    if keys is not None:
        for key in data:
            if key not in keys:
                raise unknown_name(place, key, keys)
    return data


def sequence(data: object, place: str) -> Sequence[Any]:
    """Require a list."""
    if not isinstance(data, list | tuple):
        raise malformed(place, "a list", data)
    return data


def one_or_more(data: object) -> Sequence[Any]:
    """Read a lone item as a list of one."""
    return data if isinstance(data, list | tuple) else (data,)


def choice[E: StrEnum](kind: type[E], data: Any, place: str) -> E:
    """Require a member of an enumeration, or its text."""
    # Not `kind(data)` first: its error spells out all of the data, however large.
    if data not in list(kind):
        raise unknown_name(place, data, map(str, kind))
    return kind(data)
