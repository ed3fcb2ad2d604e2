"""Simulated rooms of any size, with full journals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import Any

from druthers.learning.lessons import KEPT_DAYS
from druthers.room import Actor, Change, Control, Origin, Record, Sample, Setup
from druthers.room.levels import Scale

DAY = 86400
_BRIGHT, _FLIPS_A_DAY, _WHIMS_A_DAY = 80, 24, 1


@dataclass(frozen=True)
class SimulatedRoom:
    """Dimmable lamps, and sensors of which half are numbers that report as often as is kept.

    Each lamp is wanted lit while one of the on/off sensors is on.
    """

    name: str
    lamp_count: int = 4
    sensor_count: int = 10
    days: int = KEPT_DAYS

    @property
    def lamps(self) -> list[str]:
        return [f"light.{self.name}_{number}" for number in range(self.lamp_count)]

    @property
    def flags(self) -> list[str]:
        return [f"binary_sensor.{self.name}_{number}" for number in range(self.sensor_count // 2)]

    @property
    def numbers(self) -> list[str]:
        return [f"sensor.{self.name}_{number}" for number in range(self.sensor_count // 2)]

    def flag_of(self, lamp: str) -> str:
        return self.flags[self.lamps.index(lamp) % len(self.flags)]

    def devices(self) -> dict[str, Any]:
        return (
            {lamp: {"brightness": _BRIGHT, "state": False} for lamp in self.lamps}
            | {flag: {"state": False} for flag in self.flags}
            | {number: {"state": 50} for number in self.numbers}
        )

    def setup(self) -> Setup:
        scale = Scale(1, 100, 1, 2, "%")
        controls = tuple(Control(lamp, ("off", "on"), scale, ordered=True) for lamp in self.lamps)
        return Setup(controls, (*self.flags, *self.numbers), "Europe/Amsterdam", (52.4, 4.9))

    def model(self) -> dict[str, Any]:
        """Return three preferences per lamp, and a limit."""
        preferences = []
        for place, lamp in enumerate(self.lamps):
            flag = {"entity_id": self.flag_of(lamp), "state": "on"}
            low = {"entity_id": self.numbers[place % len(self.numbers)], "below": 20}
            for when, level in (([flag, low], 30), ([flag], _BRIGHT), ([], "off")):
                preferences.append({"control": lamp, "when": when, "order": [level]})
        limit = {"name": "Soft", "require": [{"control": self.lamps[0], "at_most": 90}]}
        return {"preferences": preferences, "limits": [limit]}

    def script(self) -> dict[str, Any]:
        """Return the script that a user would write, to get the model's levels from templates."""
        levels = {}
        for place, lamp in enumerate(self.lamps):
            flag, number = self.flag_of(lamp), self.numbers[place % len(self.numbers)]
            lit = f"30 if states('{number}') | float(100) < 20 else {_BRIGHT}"
            levels[lamp] = f"{{{{ ({lit}) if is_state('{flag}', 'on') else 'off' }}}}"
        steps = [{"variables": {"levels": levels}}, {"stop": "done", "response_variable": "levels"}]
        return {"sequence": steps}

    def records(self, now: float) -> Iterator[Record]:
        """Yield a journal's worth of readings and overrides, up to now."""
        rng, start, ids = Random(self.name), now - self.days * DAY, count()
        for number in self.numbers:
            phase = rng.uniform(0, DAY)
            for time in range(int(start), int(now), 300):
                wave = 50 + 30 * math.sin((time + phase) * math.tau / DAY)
                yield Sample(time, number, round(wave + rng.gauss(0, 3), 1))
        flips = {
            flag: sorted(rng.uniform(start, now) for _ in range(self.days * _FLIPS_A_DAY))
            for flag in self.flags
        }
        for flag, times in flips.items():
            yield from (
                Sample(time, flag, "on" if place % 2 else "off") for place, time in enumerate(times)
            )
        for lamp in self.lamps:
            times = enumerate(flips[self.flag_of(lamp)])
            wishes = [
                (time + rng.uniform(5, 60), _BRIGHT if place % 2 else "off")
                for place, time in times
            ]
            wishes += [
                (rng.uniform(start, now), rng.randint(5, 100))
                for _ in range(self.days * _WHIMS_A_DAY)
            ]
            before = None
            for time, level in sorted(wishes, key=lambda wish: wish[0]):
                change_id = int(time) * 1000 + next(ids) % 1000
                actor = Actor(Origin.DEVICE if before is None else Origin.PERSON)
                yield Change(change_id, time, lamp, before, level, actor, change_id)
                before = level
