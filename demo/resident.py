"""A simulated resident, and the simulated weather that they live in."""

from datetime import date, datetime
from random import Random
from typing import NamedTuple

from druthers.room import Level
from druthers.room.gauges import sun_height

from .living_room import BLINDS, HEATING, LAMP, MOTION, PRESENCE, SKIES, TELEVISION, WEATHER

_SKY_WEIGHTS = (4, 4, 3, 1.5)
_SKY_MINUTES = 200  # how long the weather lasts, on average
_NOTICING = 0.2  # the chance, each minute, of getting up to put something right


class Day(NamedTuple):
    """One day's routine, in hours after midnight."""

    stirs: float
    rises: float
    leaves: float
    returns: float
    watches: float
    stops_watching: float
    retires: float


class Resident:
    """Opens the blinds by day and in snow, reads by a bright lamp, and heats no empty room."""

    def __init__(self, place: tuple[float, float], seed: int) -> None:
        self._place, self._random = place, Random(seed)
        self._days: dict[date, Day] = {}
        self._sky = SKIES[0]

    def _plan_day(self) -> Day:
        between = self._random.uniform
        leaves, watches = between(9.5, 15), between(18.5, 20.5)
        return Day(
            between(1, 4),
            between(6.8, 7.6),
            leaves,
            leaves + between(0.7, 2.5),
            watches,
            watches + between(0.7, 1.6),
            between(22.3, 23.2),
        )

    def readings(self, now: datetime) -> dict[str, str]:
        """Return what the sensors read. Call it once a minute."""
        if now.date() not in self._days:
            self._days[now.date()] = self._plan_day()
        day, hour = self._days[now.date()], now.hour + now.minute / 60
        if self._random.random() < 1 / _SKY_MINUTES:
            (self._sky,) = self._random.choices(SKIES, _SKY_WEIGHTS)
        sensed = {
            PRESENCE: day.rises <= hour < day.retires and not day.leaves <= hour < day.returns,
            TELEVISION: day.watches <= hour < day.stops_watching,
            MOTION: day.stirs <= hour < day.stirs + 0.05,
        }
        return {WEATHER: self._sky} | {one: "on" if on else "off" for one, on in sensed.items()}

    def changes(
        self, now: datetime, readings: dict[str, str], levels: dict[str, Level]
    ) -> dict[str, Level]:
        """Return what they change by hand in this minute."""
        day, hour = self._days[now.date()], now.hour + now.minute / 60
        is_dark = sun_height(self._place, now.timestamp()) < 0
        wanted: dict[str, Level]
        if any(0 <= hour - going < 0.03 for going in (day.leaves, day.retires)):
            wanted = {LAMP: "off", HEATING: 18}
        elif readings[PRESENCE] == "on" and self._random.random() < _NOTICING:
            shut = self._sky == "rainy" or (is_dark and self._sky != "snowy")
            wanted = {
                BLINDS: "closed" if shut else "open",
                LAMP: 20 if readings[TELEVISION] == "on" else 80 if is_dark else "off",
                HEATING: 21,
            }
        else:
            wanted = {}
        return {control: level for control, level in wanted.items() if levels[control] != level}
