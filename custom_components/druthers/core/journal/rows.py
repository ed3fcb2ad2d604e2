"""Records as rows of the journal's tables."""

import json
import math
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from sys import intern
from typing import Any

from ..nets.relation import Relation
from ..room.conditions import Value
from ..room.records import Actor, Answer, Change, Gap, Origin, Record, Sample

FOREVER = 2**62
_LAST_MOMENT = 2**47  # far enough from the last date that Python has


def milliseconds(time: float) -> int:
    """Return a time as it is stored."""
    return round(time * 1000) if math.isfinite(time) else int(math.copysign(FOREVER, time))


def _storable(value: Value) -> Value:
    """Whole numbers take less room, and SQLite refuses text that is cut off inside a character."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    return int(value) if value is not None and value.is_integer() and abs(value) < 2**53 else value


def insert(connection: sqlite3.Connection, records: Iterable[Record]) -> None:
    """Write records. One that is written again replaces itself."""
    sources = dict(connection.execute("SELECT name, id FROM sources"))
    samples = []
    for record in records:
        match record:
            case Sample(time, source, value):
                if source not in sources:
                    added = connection.execute("INSERT INTO sources (name) VALUES (?)", (source,))
                    sources[source] = added.lastrowid
                samples.append((milliseconds(time), sources[source], _storable(value)))
            case Change(void=True):
                connection.execute("DELETE FROM changes WHERE id = ?", (record.id,))
            case Change(change_id, time, control, before, after, (origin, actor), burst):
                row = (
                    change_id,
                    milliseconds(time),
                    control,
                    _storable(before) if isinstance(before, str) else before,
                    _storable(after) if isinstance(after, str) else after,
                    str(origin),
                    actor,
                    burst,
                )
                connection.execute("REPLACE INTO changes VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
            case Answer(answer_id, time, a, b, relation, context):
                body = json.dumps([a, b, relation, context])
                connection.execute(
                    "REPLACE INTO answers VALUES (?, ?, ?)", (answer_id, milliseconds(time), body)
                )
            case Gap(start, end):
                connection.execute(
                    "REPLACE INTO gaps VALUES (?, ?)", (milliseconds(start), milliseconds(end))
                )
    connection.executemany("REPLACE INTO samples VALUES (?, ?, ?)", samples)


@lru_cache
def _actor(origin: str, actor: str | None) -> Actor:
    return Actor(Origin(origin), actor)


def _seconds(time: int) -> float:
    if not 0 <= time < _LAST_MOMENT:
        raise ValueError(f"not a time: {time}")
    return time / 1000


def value_from(value: object) -> Value:
    """Read a level or a reading."""
    if not (value is None or isinstance(value, str | float | int)):
        raise TypeError(f"not a reading: {value!r}")
    return value


def change_from(row: tuple[Any, ...]) -> Change:
    """Read a row of `changes`."""
    change_id, time, control, before, after, origin, actor, burst = row
    levels = value_from(before), value_from(after)
    return Change(change_id, _seconds(time), intern(control), *levels, _actor(origin, actor), burst)


def answer_from(row: tuple[Any, ...]) -> Answer:
    """Read a row of `answers`."""
    answer_id, time, body = row
    a, b, relation, context = json.loads(body)
    for values in (a, b, context):
        for value in dict.values(values):
            value_from(value)
    return Answer(answer_id, _seconds(time), a, b, Relation(relation).value, context)


def gap_from(row: tuple[Any, ...]) -> Gap:
    """Read a row of `gaps`."""
    start, end = row
    return Gap(start / 1000, math.inf if end == FOREVER else end / 1000)
