"""A seeded room and all that will happen to it. It knows nothing of how Druthers works."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

type Level = str | float

LEVELS: dict[str, list[Level]] = {
    "light.ceiling": ["off", 10, 30, 60, 100],
    "light.hall": ["off", 10, 30, 60, 100],
    "light.stairs": ["off", "on"],
    "cover.blinds": ["closed", 30, 60, "open"],
    "cover.shutter": ["closed", 30, 60, "open"],
    "climate.valve": ["off", 15, 18, 21, 24],
    "switch.kettle": ["off", "on"],
}
SENSORS = [f"binary_sensor.{name}" for name in ("motion", "dark", "door", "wind", "bed")]
# The mean seconds between events of each kind, per device or sensor.
PACE = {"person": 2700, "automation": 4000, "dropout": 30_000, "sense": 1200, "restart": 40_000}
# A person's next change to a device is a new one only after this long.
SETTLING = 120


class Event(NamedTuple):
    """`how` is wall or app for a person, and time or state for an automation's trigger."""

    time: float
    kind: str
    entity: str = ""
    level: Level = ""
    how: str = ""
    seconds: float = 0


@dataclass
class Scenario:
    """The devices' quirks, the model as a document, and the events in order."""

    quirks: dict[str, dict[str, Any]]
    model: dict[str, Any]
    events: list[Event]
    length: float


def amount(level: Level) -> float:
    """Place a level among the numbers."""
    names = {"off": -1, "closed": 0, "on": 100, "open": 100}
    return names[level] if isinstance(level, str) else level


def _quirks(rng: Random, entity: str) -> dict[str, Any]:
    slowest = 25 if entity.startswith("climate") else 7
    quirks = {
        "report_delay": rng.choice([0, 0.3, rng.uniform(1, slowest)]),
        "ignore": rng.choice([0, 0.05]),
    }
    if entity.startswith("cover"):
        quirks["travel_time"] = rng.uniform(15, 70)
        quirks["reports_motion"] = rng.random() < 0.6
        quirks["report_interval"] = rng.choice([2, 10, 25])
    if 30 in LEVELS[entity]:
        quirks["offset"] = rng.choice([0, -2, 1])
    return quirks


def _tests(rng: Random, fewest: int) -> list[dict[str, Any]]:
    return [
        {"entity_id": sensor, "state": rng.choice(["on", "off"]), "within": rng.choice([0, 0, 300])}
        for sensor in rng.sample(SENSORS, rng.randint(fewest, 2))
    ]


def _bound(rng: Random, control: str, around: Level | None = None) -> dict[str, Any]:
    """Return a requirement, which the level `around` meets."""
    levels = LEVELS[control]
    level = rng.choice(levels) if around is None else around
    if len(levels) == 2 or level == "off":
        return {"control": control, "one_of": [level]}
    return {"control": control, rng.choice(["at_least", "at_most"]): amount(level)}


def _limits(rng: Random) -> Iterator[dict[str, Any]]:
    """Yield limits that one hidden outcome meets together, and last one that they may all outrank."""
    hidden = {control: rng.choice(levels) for control, levels in LEVELS.items()}
    for number in range(rng.randint(2, 5)):
        first, second = rng.sample(list(LEVELS), 2)
        met = _bound(rng, first, hidden[first])
        yield {
            "name": f"Limit {number}",
            "when": _tests(rng, 0 if number == 0 else 1),
            "require": [{"any": [_bound(rng, second), met]} if rng.random() < 0.4 else met],
            "correct": rng.random() < 0.85,
            "restore": rng.random() < 0.7,
            "if_unknown": rng.choice(["block", "enforce"]),
        }
    yield {
        "name": "Still",
        "when": _tests(rng, 2),
        "require": [{"control": "cover.blinds", "still": True}],
    }


def _times(rng: Random, kind: str, length: float, apart: float = 0) -> Iterator[float]:
    time = 60.0
    while (time := time + apart + rng.expovariate(1 / PACE[kind])) < length:
        yield time


def scenario(seed: int, days: float) -> Scenario:
    """Make up a room. Its last hours are quiet, to show whether everything comes to rest."""
    rng, busy = Random(seed), days * 86400
    preferences = [
        {"control": control, "when": _tests(rng, 1 if rank else 2), "order": [rng.choice(levels)]}
        for control, levels in LEVELS.items()
        for rank in range(rng.randint(0, 3))
    ]
    events = [
        Event(time, "restart", seconds=rng.uniform(5, 90))
        for time in _times(rng, "restart", busy, 200)
    ]
    for entity, levels in LEVELS.items():
        for kind, hows in (("person", ["wall", "wall", "app"]), ("automation", ["time", "state"])):
            times = _times(rng, kind, busy, SETTLING)
            events += [
                Event(time, kind, entity, rng.choice(levels), rng.choice(hows)) for time in times
            ]
    for entity in (*LEVELS, *SENSORS):
        times = _times(rng, "dropout", busy, 900)
        events += [Event(time, "dropout", entity, seconds=rng.uniform(5, 900)) for time in times]
    for sensor in SENSORS:
        times = enumerate(_times(rng, "sense", busy))
        events += [
            Event(time, "sense", sensor, "off" if count % 2 else "on") for count, time in times
        ]
    quirks = {entity: _quirks(rng, entity) for entity in LEVELS}
    model = {"preferences": preferences, "limits": list(_limits(rng))}
    return Scenario(quirks, model, sorted(events), busy + 16 * 3600)
