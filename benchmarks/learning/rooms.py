"""Write a simulated room, as a history that a referee can replay.

Each kind of room has other habits. Their times and thresholds depend on the seed, and vary by day.
A control's rows say what the resident wants: one level, either of two (`a|b`), or anything (`*`).
"""

import argparse
import csv
import gzip
import json
import math
import random
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from astral import Observer
from astral.sun import elevation

ZONE, LATITUDE, LONGITUDE = "Europe/London", 53.4, -2.2
START = datetime(2026, 9, 7, tzinfo=UTC)
WHIM_MINUTES = 5000  # on average, between a control's whims


class World:
    """The minute that is being simulated, and the chance that drives it."""

    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.hour, self.workday, self.sun = 0.0, True, 0.0
        self._usual: dict[str, float] = {}
        self._today: dict[str, float] = {}
        self._spells: dict[str, bool] = {}
        self._drifts: dict[str, float] = {}

    def move_to(self, now: datetime) -> None:
        local = now.astimezone(ZoneInfo(ZONE))
        hour = local.hour + local.minute / 60
        if hour < 3 <= self.hour:
            self._today.clear()
        self.hour, self.workday = hour, local.weekday() < 5
        if local.minute % 5 == 0:
            self.sun = elevation(Observer(LATITUDE, LONGITUDE), now)

    def about(self, name: str, low: float, high: float, spread: float) -> float:
        """Return today's value of something that this resident keeps near one usual value."""
        if name not in self._today:
            usual = self._usual.setdefault(name, self.rng.uniform(low, high))
            self._today[name] = self.rng.gauss(usual, spread)
        return self._today[name]

    def spell(self, name: str, possible: bool, every: float, lasts: float) -> bool:
        """Tell whether something is going on that starts and ends at random."""
        going = self._spells.get(name, False)
        changes = self.rng.random() < 1 / (lasts if going else every)
        self._spells[name] = possible and going != changes
        return self._spells[name]

    def drift(self, name: str, towards: float, pace: float, noise: float) -> float:
        value = self._drifts.get(name, towards)
        self._drifts[name] = value + pace * (towards - value) + self.rng.gauss(0, noise)
        return self._drifts[name]

    def awake(self) -> bool:
        wake = self.about("wake", 6, 7.5, 0.15) + 1.5 * (not self.workday)
        return wake <= self.hour < self.about("bed", 22, 23.3, 0.2)

    def motion(self, present: bool) -> str:
        return switch(present and self.rng.random() < 0.6)


def switch(on: bool) -> str:
    """Spell a truth as a state."""
    return "on" if on else "off"


def kitchen(world: World) -> dict[str, str]:
    """A hood that follows the hob, a light for dark visits, and a radio at breakfast."""
    awake = world.awake()
    cooking = world.spell("cook", awake and (12 < world.hour < 14 or world.hour > 17.5), 120, 35)
    present = world.spell("visit", awake, 100, 15) or cooking
    humidity = world.drift("steam", 85 if cooking else 50, 0.04, 0.4)
    hood = "high" if humidity > world.about("steamy", 66, 72, 1) else "low"
    breakfast = world.about("news", 7.6, 8, 0.03) <= world.hour < world.about("go", 8.5, 9, 0.03)
    return {
        "binary_sensor.motion": world.motion(present),
        "sensor.hob_power": str(world.rng.randrange(900, 2000, 100) if cooking else 0),
        "sensor.humidity": f"{humidity:.0f}",
        "fan.hood": hood if cooking else "off",
        "light.worktop": switch(present and world.sun < world.about("dim", 3, 10, 1)),
        "switch.radio": switch(breakfast and world.workday),
    }


def office(world: World) -> dict[str, str]:
    """Heating on workdays, a shade against a low sun, and a lamp for calls and for the shade."""
    hours = world.about("start", 8, 9, 0.12) <= world.hour < world.about("end", 16.5, 18, 0.12)
    working = hours and world.workday
    clear, call = world.spell("clear", True, 400, 250), world.spell("call", working, 110, 35)
    shaded = clear and 5 < world.sun < world.about("glare", 22, 30, 1)
    return {
        "weather.home": "sunny" if clear else "cloudy",
        "binary_sensor.desk": switch(working),
        "binary_sensor.camera": switch(call),
        "climate.office": "21" if working else "16",
        "cover.shade": ("closed" if shaded else "open") if working else "*",
        "light.desk": "bright" if call else "soft" if working and shaded else "off",
    }


def bedroom(world: World) -> dict[str, str]:
    """Shutters by the sun and the bed, a reading lamp, and a purifier for bad air."""
    awake = world.awake()
    reading = awake and world.hour > world.about("bed", 22, 23.3, 0.2) - 0.6
    dust = world.drift("dust", 45 if world.spell("smog", True, 900, 240) else 8, 0.02, 0.5)
    excess = dust - world.about("dusty", 20, 28, 1)
    light_enough = world.sun > world.about("dusk", -5, 0, 0.6)
    return {
        "binary_sensor.bed": switch(reading or not awake),
        "binary_sensor.phone_charging": switch(not awake),
        "sensor.dust": f"{dust:.0f}",
        "cover.shutter": "open" if awake and light_enough else "closed",
        "light.bedside": switch(reading),
        "fan.purifier": ("on" if excess > 2 else "off|on" if excess > -5 else "off")
        if awake
        else "*",
    }


ROOMS: dict[str, Callable[[World], dict[str, str]]] = {
    room.__name__: room for room in (kitchen, office, bedroom)
}


def is_control(entity_id: str) -> bool:
    """Tell a control from a sensor."""
    return entity_id.startswith(("light.", "cover.", "fan.", "climate.", "switch."))


def rows(kind: str, seed: int, days: int) -> Iterator[tuple[str, str, str]]:
    """Yield each change of a reading or of a wish. Three sensors mean nothing."""
    world = World(seed)
    last: dict[str, str] = {}
    levels: dict[str, set[str]] = {}
    whims: dict[str, str] = {}
    for minute in range(days * 1440):
        now = START + timedelta(minutes=minute)
        world.move_to(now)
        states = ROOMS[kind](world)
        for control in filter(is_control, list(states)):
            seen = levels.setdefault(control, set())
            seen |= set(states[control].split("|")) - {"*"}
            if seen and world.spell(control, world.awake(), WHIM_MINUTES, 45):
                states[control] = whims.setdefault(control, world.rng.choice(sorted(seen)))
            else:
                whims.pop(control, None)
        for noise in range(3 if minute % 10 == 0 else 0):
            daily = 10 * noise * math.sin(world.hour * math.pi / 12)
            states[f"sensor.noise_{noise}"] = f"{world.drift(str(noise), 50 + daily, 0.05, 2):.0f}"
        yield from (
            (one, new, now.isoformat()) for one, new in states.items() if last.get(one) != new
        )
        last |= states


def main() -> None:
    """Write `history.csv.gz` and `home.json` into a folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=ROOMS)
    parser.add_argument("seed", type=int)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--days", type=int, default=49)
    args = parser.parse_args()
    history = list(rows(args.kind, args.seed, args.days))
    args.folder.mkdir(parents=True, exist_ok=True)
    with gzip.open(args.folder / "history.csv.gz", "wt", newline="") as file:
        csv.writer(file).writerows([("entity_id", "state", "last_changed"), *history])
    entities = list(dict.fromkeys(entity for entity, _, _ in history))
    home = {
        "time_zone": ZONE,
        "latitude": LATITUDE,
        "longitude": LONGITUDE,
        "source": f"simulated {args.kind}, seed {args.seed}",
        "controls": [entity for entity in entities if is_control(entity)],
        "context": [entity for entity in entities if not is_control(entity)],
    }
    (args.folder / "home.json").write_text(json.dumps(home, indent=2) + "\n")


if __name__ == "__main__":
    main()
