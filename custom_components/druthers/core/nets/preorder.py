"""Rows: preorders on the values of one variable, with sets of values as bit masks."""

from collections.abc import Iterable
from functools import lru_cache

type Row = tuple[int, ...]
"""`row[x]` is the mask of the values that `x` is at least as good as, itself included."""


@lru_cache(maxsize=4096)
def members(mask: int) -> tuple[int, ...]:
    """List the values in a mask, lowest first."""
    return tuple(value for value in range(mask.bit_length()) if mask >> value & 1)


def close(size: int, pairs: Iterable[tuple[int, int]]) -> Row:
    """Build the least preorder in which `x ≿ y` holds for each pair `(x, y)`.

    >>> [members(below) for below in close(3, [(0, 1), (1, 2)])]
    [(0, 1, 2), (1, 2), (2,)]
    """
    row = tuple(1 << value for value in range(size))
    for x, y in pairs:
        row = with_pair(row, x, y)
    return row


def with_pair(row: Row, x: int, y: int) -> Row:
    """Add `x ≿ y` to a row and close it again."""
    if row[x] >> y & 1:
        return row
    gained = row[y]
    return tuple(below | gained if below >> x & 1 else below for below in row)


@lru_cache(maxsize=4096)
def mirror(row: Row) -> Row:
    """Turn a row upside down: item `y` is the mask of the values at least as good as `y`."""
    values = range(len(row))
    return tuple(sum(1 << x for x in values if row[x] >> y & 1) for y in values)


def tie_classes(row: Row) -> list[int]:
    """Group tied values into masks, and put every class before those it beats.

    >>> [members(tied) for tied in tie_classes(close(3, [(2, 0), (0, 1), (1, 0)]))]
    [(2,), (0, 1)]
    """
    # Two values are tied exactly when they are at least as good as the same values.
    classes: dict[int, int] = {}
    for value, below in enumerate(row):
        classes[below] = classes.get(below, 0) | 1 << value
    return [classes[below] for below in sorted(classes, key=int.bit_count, reverse=True)]


def covers(row: Row) -> dict[int, list[int]]:
    """Map each tie class, best first, to the classes directly below it."""
    classes = tie_classes(row)
    beaten = {tied: row[members(tied)[0]] & ~tied for tied in classes}
    direct: dict[int, list[int]] = {}
    for upper in classes:
        direct[upper], left = [], beaten[upper]
        for lower in classes:
            if left & lower:
                direct[upper].append(lower)
                left &= ~beaten[lower]
    return direct
