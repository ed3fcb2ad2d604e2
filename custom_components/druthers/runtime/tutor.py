"""Runs the learner for a room, off the event loop, and keeps what it has learned."""

import asyncio
import gc
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from threading import Event, Thread

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.singleton import singleton

from ..const import DOMAIN, LOGGER
from ..core.errors import DruthersError
from ..core.journal import Journal, JournalError
from ..core.learning import learn, next_lesson, summarise
from ..core.learning.history import History
from ..core.learning.lessons import Brief, Lessons
from ..core.learning.snapping import snap_levels
from ..core.nets.errors import GaveUpError
from ..core.room import Habit, Mode, Room
from ..settings import Options
from .issues import Issue, Issues
from .keeper import Keeper, RoomClosedError

LONGEST_LESSON = 1800
_RETRY = 6 * 3600
_BREATH, _WORK = 0.0005, 0.002  # seconds: the event loop never waits long for the interpreter
_PATIENCE = 0.2  # seconds that a room which has stopped waits for its job to give up


class LearnerFailedError(DruthersError):
    """The learner raised. The habits are as they were."""

    key = "learning_failed"
    template = "Learning failed: {cause}"


@singleton(f"{DOMAIN}_worker")
def _worker(hass: HomeAssistant) -> asyncio.Lock:
    """Return the lock that lets only one room learn at a time."""
    return asyncio.Lock()


@contextmanager
def _heap_set_aside() -> Iterator[None]:
    """Keep the garbage collector to new objects for a while.

    A history is enough objects to set off a full collection, and one over all of Home Assistant's
    stops the event loop for a fifth of a second.
    """
    if gc.get_freeze_count():
        yield  # someone else has done so, and will undo it
        return
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


class Tutor:
    """`adopted` is called whenever the room has been given new habits."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        room: Room,
        keeper: Keeper,
        issues: Issues,
        adopted: Callable[[], None],
    ) -> None:
        self._hass, self._entry, self._room = hass, entry, room
        self._keeper, self._issues, self._adopted = keeper, issues, adopted
        self._stopped = Event()
        self._not_before = next_lesson(room.state.setup, self.lessons, time.time())
        self._running = False

    @property
    def lessons(self) -> Lessons:
        return self._keeper.memory.lessons

    def stop(self) -> None:
        """Have any work in progress give up at its next pause."""
        self._stopped.set()

    @callback
    def async_learn_if_due(self) -> None:
        now = time.time()
        # A lesson that is due in the far future was timed by a wrong clock.
        is_due = now >= self._not_before or self._not_before - now > 2 * 86400
        if is_due and not self._running:
            self.async_learn_soon()

    @callback
    def async_learn_soon(self) -> None:
        self._running, self._not_before = True, time.time() + _RETRY
        self._entry.async_create_background_task(
            self._hass, self._async_learn_unasked(), "druthers learning"
        )

    async def _async_learn_unasked(self) -> None:
        now, context = time.time(), self._room.state.setup.context
        try:
            await self._keeper.async_edit(lambda journal: journal.prune(now, context))
            await self.async_learn()
        except DruthersError as error:
            LOGGER.debug("%s did not learn: %s", self._entry.title, error)
        finally:
            self._running = False

    async def async_study[T](self, study: Callable[[Brief, History], T]) -> T:
        """Run any job on the room's history, in a thread, with a deadline."""
        state, memory = self._room.state, self._keeper.memory
        setup = replace(state.setup, controls=tuple(state.controls.values()))
        brief = Brief(
            time.time(),
            setup,
            state.model,
            memory.lessons,
            memory.forgotten,
            dict(state.standing.suspended),
        )
        levels = Options.of(self._entry).levels

        def job(journal: Journal) -> T:
            pause = self._pacemaker()
            history = journal.history(pause)
            snap_levels(history, setup, levels)
            return study(replace(brief, pause=pause), history)

        return await self._keeper.async_use(
            lambda journal: self._in_a_new_thread(lambda: job(journal))
        )

    def _in_a_new_thread[T](self, job: Callable[[], T]) -> T:
        """Wait for a job until the room stops. One that is inside a solver is left to run out.

        Each thread of the shared pool would keep a heap as large as the largest job's. One new
        thread after another reuses the same heap.
        """
        outcome: Future[T] = Future()

        def run() -> None:
            try:
                outcome.set_result(job())
            except Exception as error:  # noqa: BLE001
                outcome.set_exception(error)

        worker = Thread(target=run, name=DOMAIN, daemon=True)
        with _heap_set_aside():
            worker.start()
            while worker.is_alive() and not self._stopped.is_set():
                worker.join(_PATIENCE)
            worker.join(_PATIENCE)
        if self._stopped.is_set():
            raise RoomClosedError
        return outcome.result()

    def _pacemaker(self) -> Callable[[], None]:
        deadline = time.thread_time() + LONGEST_LESSON
        breathe_at = 0.0

        def pause() -> None:
            nonlocal breathe_at
            worked = time.thread_time()
            if worked < breathe_at:
                return
            if self._stopped.is_set() or worked > deadline:
                raise GaveUpError
            self._stopped.wait(_BREATH)
            breathe_at = worked + _WORK

        return pause

    async def async_learn(self, *, thorough: bool = False) -> None:
        """Learn now. If that fails the habits stay as they were, and a repair says so."""
        async with _worker(self._hass):
            while True:
                memory = self._keeper.memory
                lessons = await self._async_lessons(thorough=thorough)
                # Someone may have pinned or forgotten a habit meanwhile.
                if self._keeper.memory.lessons is memory.lessons:
                    break
        self._issues.async_update("learning", [])
        self._not_before = next_lesson(self._room.state.setup, lessons, time.time())
        self.async_adopt(lessons)
        self._tell_if_ready()
        await self._keeper.async_save()

    async def _async_lessons(self, *, thorough: bool) -> Lessons:
        try:
            return await self.async_study(
                lambda brief, history: learn(replace(brief, thorough=thorough), history)
            )
        except JournalError, RoomClosedError:
            raise
        except Exception as error:
            failure = LearnerFailedError(cause=error)
            LOGGER.exception("%s could not learn", self._entry.title)
            self._issues.async_update("learning", [Issue(failure.key, {}, failure.facts)])
            raise failure from error

    @callback
    def async_adopt(self, lessons: Lessons) -> None:
        self._keeper.check_open()
        self._keeper.async_remember(lessons=lessons)
        if not self._stopped.is_set():
            self._room.set_habits(time.time(), lessons.habits)
            self._adopted()

    @callback
    def async_set_habits(self, habits: Iterable[Habit]) -> None:
        self.async_adopt(replace(self.lessons, habits=tuple(habits)))

    def _tell_if_ready(self) -> None:
        week = summarise(self.lessons, time.time())
        if (
            week.justifies_acting
            and self._room.state.mode is Mode.WATCH
            and not self._keeper.memory.has_told
        ):
            self._keeper.async_remember(has_told=True)
            words = {
                "saved": str(week.saved),
                "changes": str(week.changes),
                "wrong": str(week.wrong),
            }
            self._issues.async_raise(
                Issue("ready_to_act", {}, words, fixable=True), persistent=True
            )

    @callback
    def async_take_back_offer(self) -> None:
        """Have an offer to act that is still unanswered made again, if it is earned again."""
        if self._issues.is_raised("ready_to_act", {}):
            self._keeper.async_remember(has_told=False)
