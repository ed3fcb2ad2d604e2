"""Writes a room's journal in batches, off the event loop, and carries on when it cannot."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import CALLBACK_TYPE, HassJob, HomeAssistant, callback
from homeassistant.helpers.event import async_call_later
from homeassistant.helpers.issue_registry import IssueSeverity
from homeassistant.helpers.storage import STORAGE_DIR

from ..const import DOMAIN, LOGGER
from ..core.errors import DruthersError
from ..core.journal import DamagedJournalError, Journal, JournalError, Memory, NewerJournalError
from ..core.room import Record, Room
from ..renames import RENAMES
from ..settings import model_of
from .issues import Issue, Issues
from .opening import open_journal
from .standstill import async_get_standstill

SOON = 2  # seconds from a change, a command or a new hold to its being on disk
_MOST_UNWRITTEN = 50_000
_QUIET_SAVES = 3 * 3600


class RoomClosedError(DruthersError):
    """The room stopped while a request to it was under way."""

    key = "room_closed"
    template = "The room was reloaded or removed meanwhile. Try again."


def journal_of(hass: HomeAssistant, entry: ConfigEntry) -> Journal:
    """Return a room's journal. Under .storage it is in backups, and out of the file editors' way."""
    return Journal(Path(hass.config.path(STORAGE_DIR, DOMAIN, f"{entry.entry_id}.db")))


class Keeper:
    """Holds the journal and the memory. A file that is damaged or too new is never written to."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry, issues: Issues) -> None:
        self._hass, self._entry, self._issues = hass, entry, issues
        self.journal = journal_of(hass, entry)
        self.memory = self._saved_memory = Memory()
        self.room: Room | None = None
        self._lock, self.importing = asyncio.Lock(), asyncio.Lock()
        self._unusable: JournalError | None = None
        self._failure: JournalError | None = None
        self._saved_at = 0.0
        self._no_backup = async_get_standstill(hass).over
        self._unwritten: list[Record] = []
        self._cancel_save: CALLBACK_TYPE | None = None

    @property
    def is_usable(self) -> bool:
        return self._unusable is None

    async def async_open(self, units: dict[str, str]) -> dict[str, Any] | None:
        """Load the memory, in these units, and return the room's last snapshot."""
        while True:
            renames = self._entry.data.get(RENAMES, [])
            try:
                self.memory, snapshot = await self._hass.async_add_executor_job(
                    open_journal, self.journal, model_of(self._entry), renames, units
                )
            except JournalError as error:
                self._report(error)
                self._unusable = error
                return None
            # Renaming a device renames its entities one by one, so more may have come meanwhile.
            owed = self._entry.data.get(RENAMES, [])[len(renames) :]
            if renames:
                data = {**self._entry.data, RENAMES: owed}
                self._hass.config_entries.async_update_entry(self._entry, data=data)
            if not owed:
                return snapshot

    @callback
    def async_remember(self, **changes: Any) -> None:
        """Change the memory, and have it saved."""
        self.memory = replace(self.memory, **changes)
        self.async_save_soon()

    @callback
    def async_save_soon(self) -> None:
        if self._cancel_save is None and self.room:
            job = HassJob(self._async_save_due, cancel_on_shutdown=True)
            self._cancel_save = async_call_later(self._hass, SOON, job)

    async def _async_save_due(self, _: object) -> None:
        self._cancel_save = None
        await self.async_save()

    async def async_save_if_worthwhile(self) -> None:
        """Save, unless a quiet room has nothing to write but the time."""
        if type(self._unusable) is JournalError:
            await self._async_try_again()
        has_news = self._failure or (self.room and self.room.state.scribe.has_records)
        if has_news or abs(time.time() - self._saved_at) > _QUIET_SAVES:
            await self.async_save()

    async def _async_try_again(self) -> None:
        """Reload the room if a disk that failed at the start has come back."""
        async with self._lock:
            await self._async_flush()
            if self.room is None or not self._no_backup.is_set():
                return
            try:
                await self._hass.async_add_executor_job(self.journal.open)
                await self._hass.async_add_executor_job(
                    self.journal.write, self._unwritten, {"room": self.room.state.snapshot()}
                )
            except DamagedJournalError, NewerJournalError:
                pass  # the reload raises the right repair
            except JournalError:
                return
        self._hass.config_entries.async_schedule_reload(self._entry.entry_id)

    async def async_save(self, *, despite_backup: bool = False) -> None:
        """Write what has gathered. If that fails it waits, up to a bound, for the next try."""
        async with self._lock:
            await self._async_flush(despite_backup=despite_backup)

    async def _async_flush(self, *, despite_backup: bool = False) -> None:
        if self._cancel_save:
            self._cancel_save()
            self._cancel_save = None
        if self.room is None:
            return
        self._saved_at = time.time()
        self.room.tick(self._saved_at, replan=False)
        self._unwritten = [
            *self._unwritten[-_MOST_UNWRITTEN:],
            *self.room.state.scribe.take(everything=True),
        ]
        if self._unusable or not (despite_backup or self._no_backup.is_set()):
            return
        memory = self.memory
        try:
            await self._hass.async_add_executor_job(self._write, self.room.state.snapshot(), memory)
        except JournalError as error:
            self._report(error)
        else:
            self._unwritten, self._saved_memory = [], memory
            self._report(None)

    def _write(self, snapshot: dict[str, Any], memory: Memory) -> None:
        changed = {} if memory is self._saved_memory else {"memory": memory.to_document()}
        self.journal.write(self._unwritten, {"room": snapshot, **changed})

    async def async_close(self) -> None:
        """Save even during a backup, since there will be no later chance."""
        await self.async_save(despite_backup=True)
        self.room = None
        if self._cancel_save:
            self._cancel_save()

    def check_open(self) -> None:
        """Raise if the room has been reloaded or removed, so that this is no longer its keeper."""
        if self.room is None:
            raise RoomClosedError

    async def async_edit[T](self, job: Callable[[Journal], T]) -> T:
        """Run a short job that writes, once all that has happened is in the journal.

        It takes its turn with the saves, so a backup, a reload and a removal wait for it.
        """
        while True:
            await self._no_backup.wait()
            async with self._lock:
                await self._async_flush()
                if self._no_backup.is_set():
                    self.check_open()
                    if self._failure:
                        # What is still unwritten would escape the job.
                        raise self._failure.with_traceback(None)
                    return await self._async_run(job)

    async def async_use[T](self, job: Callable[[Journal], T]) -> T:
        """Run a job that only reads, once all that has happened is in the journal."""
        await self._no_backup.wait()
        return await self.async_read(job)

    async def async_read[T](self, job: Callable[[Journal], T]) -> T:
        """Run a job that only reads. During a backup it sees the journal as that began."""
        await self.async_save()
        self.check_open()
        if self._unusable:
            raise self._unusable.with_traceback(None)
        return await self._async_run(job)

    async def _async_run[T](self, job: Callable[[Journal], T]) -> T:
        try:
            return await self._hass.async_add_executor_job(job, self.journal)
        except JournalError as error:
            self.check_open()
            self._report(error)
            raise

    def _report(self, error: JournalError | None) -> None:
        if self._unusable:
            return  # a job that began before the damage was found has ended
        if isinstance(error, DamagedJournalError | NewerJournalError):
            self._unusable = error
        if error and not self._failure:
            LOGGER.error("%s: %s", self._entry.title, error)
        self._failure = error
        fixable = isinstance(error, DamagedJournalError)
        issues = [Issue(error.key, {}, error.facts, IssueSeverity.ERROR, fixable)] if error else []
        self._issues.async_update("journal", issues)
