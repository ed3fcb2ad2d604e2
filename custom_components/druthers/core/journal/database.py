"""The SQLite file: its format, and a transaction on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from .errors import DamagedJournalError, JournalError, NewerJournalError

VERSION = 1

# Times are whole milliseconds. Samples are keyed by time first, so that a batch touches few pages,
# and pages are small, because every commit rewrites whole ones on what is often an SD card.
_SCHEMA = f"""
PRAGMA page_size = 1024;
BEGIN;
CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE samples (time INTEGER, source INTEGER, value, PRIMARY KEY (time, source)) WITHOUT ROWID;
CREATE TABLE changes (
    id INTEGER PRIMARY KEY, time INTEGER, control TEXT, before, after, origin TEXT, actor TEXT, burst INTEGER
);
CREATE TABLE answers (id INTEGER PRIMARY KEY, time INTEGER, body TEXT);
CREATE TABLE gaps (start INTEGER PRIMARY KEY, end INTEGER);
CREATE TABLE documents (name TEXT PRIMARY KEY, body TEXT);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file, creating it if need be, and commit all or nothing.

    No connection outlives its transaction, so the file alone is always a whole copy.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30)) as connection:
            # Unlike the default, this raises an error that says what is wrong.
            connection.text_factory = bytes.decode
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise NewerJournalError(path=path)
            if not version:
                if connection.execute("SELECT 1 FROM sqlite_schema").fetchone():
                    raise DamagedJournalError(path=path, cause="not a journal")
                connection.executescript(_SCHEMA)
                path.chmod(0o600)
            connection.execute("PRAGMA secure_delete = ON")
            with connection:
                yield connection
    except UnicodeDecodeError as error:
        raise DamagedJournalError(path=path, cause=error) from error
    except (sqlite3.Error, OSError) as error:
        damaged = getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE
        raise (DamagedJournalError if damaged else JournalError)(path=path, cause=error) from error


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file for work in which a row that makes no sense is damage.

    Fetch a query's rows before reading them: one that is left half way keeps every writer out.
    """
    try:
        with transaction(path) as connection:
            yield connection
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedJournalError(path=path, cause=repr(error)) from error
