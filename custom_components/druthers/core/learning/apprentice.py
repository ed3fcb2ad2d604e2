"""A room that keeps its history in memory and learns from it, for replays and benchmarks."""

from ..room import Command, Mode, Room, Setup
from ..room.conditions import DAY
from .history import History
from .learner import learn
from .lessons import KEPT_DAYS, Brief, Lessons
from .schedule import next_lesson


class Apprentice:
    """Feed events to `room`, and call `step` here in place of the room's own."""

    def __init__(self, setup: Setup, when: float, mode: Mode) -> None:
        self.room = Room(setup, when)
        self.room.set_mode(when, mode)
        self.history = History()
        self.lessons = Lessons()
        self._due = next_lesson(setup, self.lessons, when)

    def step(self, when: float) -> list[Command]:
        """Learn if it is time to, and return the commands to send now."""
        if when >= self._due:
            self.learn_now(when)
        commands = self.room.step(when)
        self.room.news.clear()
        return commands

    def learn_now(self, when: float) -> Lessons:
        """Learn from all that has happened, and put the habits to work."""
        state = self.room.state
        self.history.extend(state.scribe.take(everything=True))
        self.history.trim(when - KEPT_DAYS * DAY)
        brief = Brief(
            when, state.setup, state.model, self.lessons, suspended=dict(state.standing.suspended)
        )
        self.lessons = learn(brief, self.history)
        self.room.set_habits(when, self.lessons.habits)
        self._due = next_lesson(state.setup, self.lessons, when)
        return self.lessons
