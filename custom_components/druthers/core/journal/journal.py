"""One room's journal. Every method blocks, and each that writes is one transaction."""

import json
import math
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from ..learning.history import History, Timeline
from ..learning.lessons import KEPT_DAYS
from ..room.conditions import DAY
from ..room.records import Answer, Change, Gap, Origin, Record
from ..room.rewriting import Rewrite
from .database import reading, transaction
from .errors import DamagedJournalError
from .rows import FOREVER, answer_from, change_from, gap_from, insert, milliseconds, value_from

KEPT_ANSWERS = 2000
_BATCH = 2000

type Documents = Mapping[str, Any]


class Journal:
    """Changes, answers and a thinned context timeline, beside named JSON documents."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def open(self) -> dict[str, Any]:
        """Check the file, and return its documents."""
        with reading(self.path) as connection:
            ((verdict,),) = connection.execute("PRAGMA quick_check(1)").fetchall()
            if verdict != "ok":
                raise DamagedJournalError(path=self.path, cause=verdict)
            rows = connection.execute("SELECT name, body FROM documents").fetchall()
            return {name: json.loads(body) for name, body in rows}

    def write(self, records: Iterable[Record], documents: Documents) -> None:
        with transaction(self.path) as connection:
            insert(connection, records)
            _store(connection, documents)

    def _select[T](self, read: Callable[[Any], T], query: str, *values: object) -> list[T]:
        with reading(self.path) as connection:
            return list(map(read, connection.execute(query, values).fetchall()))

    def history(self, pause: Callable[[], None] = lambda: None) -> History:
        """Return all that the journal holds. `pause` is called often, and may raise."""
        history = History()
        history.extend(self.changes())
        history.extend(self._select(answer_from, "SELECT * FROM answers ORDER BY id"))
        history.extend(self.gaps())
        history.timelines = self._timelines(pause)
        return history

    def _timelines(self, pause: Callable[[], None]) -> dict[str, Timeline]:
        """Read a page at a time, so that a save never waits for more than one."""
        timelines: dict[int, Timeline] = defaultdict(Timeline)
        shared: dict[object, Any] = {}  # most readings recur, and need only one object each
        query = "SELECT * FROM samples WHERE (time, source) > (?, ?) ORDER BY time, source LIMIT ?"
        time, source = -FOREVER, 0
        with reading(self.path) as connection:
            names = dict(connection.execute("SELECT id, name FROM sources"))
            while page := connection.execute(query, (time, source, _BATCH)).fetchall():
                pause()
                for time, source, value in page:
                    if value not in shared:
                        shared[value] = (
                            float(value) if isinstance(value, int) else value_from(value)
                        )
                    timeline = timelines[source]
                    timeline.times.append(time / 1000)
                    timeline.values.append(shared[value])
            names.update(connection.execute("SELECT id, name FROM sources"))  # new ones, meanwhile
            return {names[source]: timelines[source] for source in sorted(timelines)}

    def changes(self, start: float = -math.inf, end: float = math.inf) -> list[Change]:
        """Return the changes in a span of time, oldest first."""
        query = "SELECT * FROM changes WHERE (time BETWEEN ? AND ?) IS NOT 0 ORDER BY time, id"
        return self._select(change_from, query, *_span(start, end))

    def changes_with(self, ids: Iterable[int]) -> list[Change]:
        """Return those of some changes that are still there, oldest first."""
        query = (
            "SELECT * FROM changes WHERE id IN (SELECT value FROM json_each(?)) ORDER BY time, id"
        )
        return self._select(change_from, query, json.dumps(list(ids)))

    def last_changes(self, before: float) -> list[Change]:
        """Return each control's last change before a time."""
        query = "SELECT *, max(time) FROM changes WHERE time < ? GROUP BY control"
        return self._select(lambda row: change_from(row[:-1]), query, milliseconds(before))

    def gaps(self) -> list[Gap]:
        return self._select(gap_from, "SELECT * FROM gaps")

    def first_readings(self) -> dict[str, float]:
        """Return the time of each source's first reading."""
        query = (
            "SELECT name, first / 1000.0 FROM sources JOIN"
            " (SELECT source AS id, min(time) AS first FROM samples GROUP BY source) USING (id)"
        )
        return dict(self._select(tuple, query))

    def first_changes(self) -> dict[str, float]:
        """Return the time of each control's first change."""
        query = "SELECT control, min(time) / 1000.0 FROM changes GROUP BY control"
        return dict(self._select(tuple, query))

    def write_earlier(self, records: Iterable[Record]) -> None:
        """Write records that another room made of the past. An id that is taken here moves on."""
        with transaction(self.path) as connection:
            taken = {one for (one,) in connection.execute("SELECT id FROM changes")}

            def renumbered(change: Change) -> Change:
                taken.add(free := next(one for one in count(change.id) if one not in taken))
                return replace(change, id=free)

            insert(
                connection, (renumbered(one) if isinstance(one, Change) else one for one in records)
            )

    def relabel(
        self, origin: Origin, *, change: int | None = None, actor: str | None = None
    ) -> int:
        """Say who really made one change, or all of one actor's. Return how many that was."""
        with transaction(self.path) as connection:
            query = "UPDATE changes SET origin = ? WHERE (id = ? OR actor = ?) AND origin != ?"
            changed = connection.execute(
                query, (str(origin), change, actor, str(Origin.OURS))
            ).rowcount
            if origin is Origin.PERSON:
                # What one run of an automation changed is one comparison.
                connection.execute(
                    "UPDATE changes AS this SET burst = (SELECT min(id) FROM changes"
                    " WHERE id BETWEEN this.id - 10000 AND this.id AND actor = ?1) WHERE actor = ?1",
                    (actor,),
                )
            return changed

    def forget_override(self, burst: int) -> int:
        """Stop counting a burst as a person's, or delete an answer. Return how many records that was.

        The level that it left stays, because later changes start from there.
        """
        with transaction(self.path) as connection:
            changes = connection.execute(
                "UPDATE changes SET origin = ?, actor = NULL WHERE burst = ? AND origin = ?",
                (str(Origin.UNKNOWN), burst, str(Origin.PERSON)),
            )
            return (
                changes.rowcount
                + connection.execute("DELETE FROM answers WHERE id = ?", (burst,)).rowcount
            )

    def forget_span(self, start: float, end: float, context: Container[str]) -> None:
        """Delete what happened in a span of time, and learn nothing from it."""
        span = _span(start, end)
        with transaction(self.path) as connection:
            _cut(connection, start, end, context)
            connection.execute("DELETE FROM answers WHERE id BETWEEN ? AND ?", span)
            connection.execute("DELETE FROM gaps WHERE start >= ? AND end <= ?", span)
            connection.execute("INSERT OR IGNORE INTO gaps VALUES (?, ?)", span)

    def prune(self, now: float, context: Container[str]) -> None:
        """Drop the oldest days and answers. Only days with data count, so a wrong clock drops none."""
        with transaction(self.path) as connection:
            oldest = connection.execute(
                "SELECT day FROM (SELECT time / ?1 AS day FROM samples UNION SELECT time / ?1 FROM changes)"
                " ORDER BY day DESC LIMIT 1 OFFSET ?2",
                (DAY * 1000, KEPT_DAYS),
            ).fetchone()
            if oldest:
                until = min(now - KEPT_DAYS * DAY, oldest[0] * DAY)
                _cut(connection, -math.inf, until, context)
                connection.execute("DELETE FROM gaps WHERE end < ?", (milliseconds(until),))
            connection.execute(
                "DELETE FROM answers WHERE id IN (SELECT id FROM answers ORDER BY id DESC LIMIT -1 OFFSET ?)",
                (KEPT_ANSWERS,),
            )

    def rewrite(self, rewrite: Rewrite, documents: Documents) -> None:
        """Follow renames and changes of unit, and store the documents that have done so already."""
        with reading(self.path) as connection:
            connection.create_function("renamed", 1, lambda text: text and rewrite.name(text))
            convert: Callable[..., Any] = rewrite.value
            connection.create_function("converted", 2, convert)
            for source, name in connection.execute("SELECT id, name FROM sources").fetchall():
                if name in rewrite.conversions:
                    query = "UPDATE samples SET value = converted(?, value) WHERE source = ?"
                    connection.execute(query, (name, source))
                if (new_name := rewrite.name(name)) != name:
                    _rename_source(connection, source, new_name)
            connection.execute(
                "UPDATE changes SET before = converted(control, before),"
                " after = converted(control, after), control = renamed(control), actor = renamed(actor)"
            )
            answers = map(answer_from, connection.execute("SELECT * FROM answers").fetchall())
            insert(connection, (_rewritten(rewrite, answer) for answer in answers))
            _store(connection, documents)

    def delete(self) -> None:
        """Remove the file, and any that was set aside as damaged."""
        for path in self.path.parent.glob(f"{self.path.name}*"):
            path.unlink()

    def delete_set_aside(self) -> None:
        for path in self.path.parent.glob(f"{self.path.name}*.*"):
            path.unlink()

    def set_aside(self, suffix: str) -> None:
        """Keep a damaged file under another name, so that a new one can start."""
        for path in list(self.path.parent.glob(f"{self.path.name}*")):
            if path.name in (self.path.name, f"{self.path.name}-journal"):
                path.rename(path.with_name(f"{path.name}.{suffix}"))


def _span(start: float, end: float) -> tuple[int, int]:
    return milliseconds(start), milliseconds(end)


def _store(connection: sqlite3.Connection, documents: Documents) -> None:
    rows = [(name, json.dumps(body, separators=(",", ":"))) for name, body in documents.items()]
    connection.executemany(
        "INSERT INTO documents VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body", rows
    )


def _rewritten(rewrite: Rewrite, answer: Answer) -> Answer:
    def follow(values: Mapping[str, Any]) -> dict[str, Any]:
        return {rewrite.name(source): rewrite.value(source, one) for source, one in values.items()}

    return replace(answer, a=follow(answer.a), b=follow(answer.b), context=follow(answer.context))


def _rename_source(connection: sqlite3.Connection, source: int, name: str) -> None:
    """A replacement may be a source already. It then takes over the earlier readings."""
    taken = connection.execute("SELECT id FROM sources WHERE name = ?", (name,)).fetchone()
    if taken:
        connection.execute(
            "UPDATE OR REPLACE samples SET source = ? WHERE source = ?", (source, *taken)
        )
        connection.execute("DELETE FROM sources WHERE id = ?", taken)
    connection.execute("UPDATE sources SET name = ? WHERE id = ?", (name, source))


def _cut(connection: sqlite3.Connection, start: float, end: float, context: Container[str]) -> None:
    """Delete a span's samples and changes, and leave at its end how things stood then.

    A source that is no longer in the room's `context` has no reading then, and goes with its last.
    """
    span = _, last = _span(start, end)
    found = connection.execute(
        "SELECT source, name, value, max(time) FROM samples JOIN sources ON source = id"
        " WHERE time BETWEEN ? AND ? GROUP BY source",
        span,
    )
    readings = {source: value if name in context else None for source, name, value, _ in found}
    query = "SELECT control, after FROM changes WHERE time BETWEEN ? AND ? ORDER BY time, id"
    levels = dict(connection.execute(query, span))
    if start <= 0:  # nothing earlier is left, that "no reading" would have to end
        readings = {source: value for source, value in readings.items() if value is not None}
        levels = {control: level for control, level in levels.items() if level is not None}
    connection.execute("DELETE FROM samples WHERE time BETWEEN ? AND ?", span)
    connection.execute("DELETE FROM changes WHERE time BETWEEN ? AND ?", span)
    connection.executemany(
        "INSERT INTO samples VALUES (?, ?, ?)", [(last, *one) for one in readings.items()]
    )
    connection.execute("DELETE FROM sources WHERE id NOT IN (SELECT source FROM samples)")
    # A change's own id would tell when it was made, and an override that has only grown old would
    # seem to the learner to have been forgotten.
    taken = {one for (one,) in connection.execute("SELECT id FROM changes")}
    free = (one for one in count(last - 1, -1) if one not in taken)
    connection.executemany(
        "INSERT INTO changes VALUES (?1, ?2, ?3, NULL, ?4, ?5, NULL, ?1)",
        [(next(free), last, *one, str(Origin.DEVICE)) for one in levels.items()],
    )
