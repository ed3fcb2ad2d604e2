"""Records as rows of the journal's tables."""

import json
import math
import sqlite3
from collections.abc import Iterable
from functools import lru_cache
from sys import intern
from typing import Any

from ..room.records import Actor, Answer, Change, Gap, Origin, Record, Sample

FOREVER = 2**62


def milliseconds(time: float) -> int:
    """Return a time as it is stored."""
    return round(time * 1000) if math.isfinite(time) else int(math.copysign(FOREVER, time))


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
                whole = isinstance(value, float) and value.is_integer() and abs(value) < 2**53
                samples.append(
                    (milliseconds(time), sources[source], int(value or 0) if whole else value)
                )
            case Change(void=True):
                connection.execute("DELETE FROM changes WHERE id = ?", (record.id,))
            case Change(change_id, time, control, before, after, (origin, actor), burst):
                row = (
                    change_id,
                    milliseconds(time),
                    control,
                    before,
                    after,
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


def change_from(row: tuple[Any, ...]) -> Change:
    """Read a row of `changes`."""
    change_id, time, control, before, after, origin, actor, burst = row
    return Change(
        change_id, time / 1000, intern(control), before, after, _actor(origin, actor), burst
    )


def answer_from(row: tuple[Any, ...]) -> Answer:
    """Read a row of `answers`."""
    answer_id, time, body = row
    return Answer(answer_id, time / 1000, *json.loads(body))


def gap_from(row: tuple[Any, ...]) -> Gap:
    """Read a row of `gaps`."""
    start, end = row
    return Gap(start / 1000, math.inf if end == FOREVER else end / 1000)
