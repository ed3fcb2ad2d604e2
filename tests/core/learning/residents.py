"""Simulated residents, and the histories that they leave."""

import random
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from druthers.learning import Apprentice, Brief, History, Lessons, learn
from druthers.room import Actor, Change, Control, Level, Mode, Origin, Room, Sample, Setup
from druthers.room.conditions import DAY, Value
from druthers.room.levels import Scale

START = datetime(2026, 3, 2, tzinfo=UTC).timestamp()  # a Monday
HOUR, MINUTE = 3600, 60
PLACE = (48.0, 2.0)
BLINDS = Control("cover.blinds", ("open", "closed"), Scale(0, 100, 1, 3, "%"), ordered=True)
LAMP = Control("light.lamp", ("off", "on"), Scale(1, 100, 1, 2, "%"), ordered=True)
HEATING = Control("climate.room", ("off",), Scale(7, 30, 0.5, 0.2, "°C"), ordered=True)
FAN = Control("fan.room", ("off", "low", "high"))


def at(day: float, hour: float = 0) -> float:
    return START + day * DAY + hour * HOUR


class Past:
    """Writes a history by hand. Each control starts at the level given for it."""

    def __init__(self, levels: Mapping[Control, Level], place=None, time_zone="UTC"):
        self.history, self.controls = History(), tuple(levels)
        self._place, self._time_zone = place, time_zone
        self.levels: dict[Control, Level] = {}
        for control, level in levels.items():
            self.set(START, control, level, Origin.DEVICE)

    @property
    def setup(self) -> Setup:
        return Setup(self.controls, tuple(self.history.timelines), self._time_zone, self._place)

    def read(self, time: float, source: str, value: Value) -> None:
        self.history.extend([Sample(time, source, value)])

    def set(self, time, control, level, origin=Origin.PERSON, by=None) -> None:
        change_id = int(time * 1000)
        while change_id in self.history.changes:
            change_id += 1
        before, self.levels[control] = self.levels.get(control), level
        actor = Actor(origin, by)
        self.history.extend([Change(change_id, time, control.id, before, level, actor, change_id)])

    def daily(self, days, control, *routine, jitter=0, seed=0, **who) -> None:
        """Set a control each day. The routine is pairs of an hour and a level."""
        rng = random.Random(seed)
        for day in days:
            for hour, level in routine:
                self.set(
                    at(day, hour) + rng.uniform(-jitter, jitter) * MINUTE, control, level, **who
                )

    def add_noise(self, rng: random.Random, days: int, sensors: int) -> None:
        """Add sensors that mean nothing: drifting numbers, doors, and things with a few states."""
        for sensor in range(sensors):
            time, number, state = START, 50.0, 0
            while time < at(days):
                if sensor % 3 == 0:
                    number += 0.05 * (50 - number) + rng.gauss(0, 2)
                    self.read(time, f"sensor.noise_{sensor}", round(number, 1))
                    time += 15 * MINUTE
                else:
                    words = ("off", "on") if sensor % 3 == 1 else ("a", "b", "c", "d")
                    state = (state + rng.randrange(1, len(words))) % len(words)
                    self.read(time, f"sensor.noise_{sensor}", words[state])
                    time += rng.expovariate(1 / ((1 + sensor % 5) * HOUR))

    def learn(self, day: float, **brief) -> Lessons:
        return learn(Brief(at(day), self.setup, **brief), self.history)

    def nightly(self, days, lessons: Lessons | None = None, **brief) -> list[Lessons]:
        all_lessons = [lessons or Lessons()]
        for day in days:
            all_lessons.append(self.learn(day + 4 / 24, earlier=all_lessons[-1], **brief))
        return all_lessons[1:]


def choice(setup: Setup, lessons: Lessons, time: float, levels, readings=None) -> dict[str, Level]:
    """Return the levels that a room with these habits ends at, in a context that has long stood."""
    room = Room(setup, time - 5 * HOUR)
    room.set_habits(time - 5 * HOUR, lessons.habits)
    for source, value in (readings or {}).items():
        room.observe_context(time - 5 * HOUR, source, value)
    for control, level in levels.items():
        room.observe_level(time - 5 * HOUR, control.id, level, Origin.DEVICE)
    room.set_mode(time, Mode.ACT)
    moves = {command.control: command.level for command in room.step(time)}
    return {control.id: level for control, level in levels.items()} | moves


class Household:
    """A resident who lives with an acting room, and puts right a level that stays wrong."""

    def __init__(self, control: Control, level: Level, context=(), patience=10, mode=Mode.ACT):
        self.control, self.level, self._patience = control, level, patience
        self.apprentice = Apprentice(Setup((control,), context), START, mode)
        self.apprentice.room.observe_level(START, control.id, level, Origin.DEVICE)
        self.by_hand: list[float] = []
        self._now, self._unhappy = START, 0

    def live(self, until: int, wants: Callable[[float], Level | None], readings=None) -> None:
        """Pass the days. `wants` gives the level for each hour of the day, or None for any."""
        room = self.apprentice.room
        for source, value in (readings or {}).items():
            room.observe_context(self._now, source, value)
        while self._now < at(until):
            self._now += 2 * MINUTE
            for command in self.apprentice.step(self._now):
                self._set(command.level, Origin.OURS)
            wanted = wants((self._now - START) % DAY / HOUR)
            self._unhappy = 0 if wanted in (None, self.level) else self._unhappy + 2
            if self._unhappy > self._patience:
                self._set(wanted, Origin.PERSON)
                self.by_hand.append(self._now)

    def _set(self, level: Level, origin: Origin) -> None:
        self.level = level
        self.apprentice.room.observe_level(self._now, self.control.id, level, origin)

    def changes_by_hand(self, since: int) -> int:
        return sum(time >= at(since) for time in self.by_hand)


def said(lessons: Lessons) -> set:
    """Return what the habits say, without their records."""
    return {replace(habit, record=None) for habit in lessons.habits}


def levels_of(lessons: Lessons, control: Control) -> set[Level]:
    return {habit.order[0][0] for habit in lessons.habits if habit.control == control.id}
