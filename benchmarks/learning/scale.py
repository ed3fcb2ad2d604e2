"""Time one lesson in a large simulated room, and measure the memory that it takes."""

import argparse
import json
import random
import time
import tracemalloc

from druthers.learning import MEMORY_DAYS, Brief, History, Lessons, learn
from druthers.room import Actor, Change, Control, Origin, Sample, Setup
from druthers.room.conditions import DAY

START = 1_780_000_000
SLOW = 0.2  # the share of a sensor's changes that a control follows only slowly


def simulate(controls: int, sensors: int, days: int) -> tuple[Setup, History]:
    """Half the sensors are numbers read every five minutes. Each control follows one of the rest."""
    rng, history, end = random.Random(1), History(), START + days * DAY
    lamps = tuple(Control(f"light.lamp_{one}", ("off", "on")) for one in range(controls))
    for sensor in range(sensors // 2):
        value = 50.0
        for when in range(START, end, 300):
            value += 0.02 * (50 - value) + rng.gauss(0, 1)
            history.extend([Sample(when, f"sensor.number_{sensor}", round(value, 1))])
    doors = [f"binary_sensor.door_{one}" for one in range(sensors - sensors // 2)]
    for door in doors:
        when, is_on = START + rng.random(), False
        while when < end:
            history.extend([Sample(when, door, "on" if is_on else "off")])
            when, is_on = when + 300 + rng.expovariate(1 / 14_000), not is_on
    for number, lamp in enumerate(lamps):
        timeline, level = history.timelines[doors[number % len(doors)]], None
        for when, state in zip(timeline.times, timeline.values, strict=True):
            if state != level:
                late = rng.uniform(0, 290) if rng.random() < SLOW else rng.uniform(5, 60)
                key = len(history.changes) + 1
                history.extend(
                    [Change(key, when + late, lamp.id, level, state, Actor(Origin.PERSON), key)]
                )
                level = state
    return Setup(lamps, tuple(history.timelines), place=(48, 2)), history


def timed(
    setup: Setup, history: History, day: int, earlier: Lessons
) -> tuple[Lessons, float, float]:
    """Return a lesson, its seconds of CPU, and the longest stretch between two pauses."""
    started = last = time.process_time()
    longest = 0.0

    def pause() -> None:
        nonlocal last, longest
        longest, last = max(longest, time.process_time() - last), time.process_time()

    lessons = learn(Brief(START + day * DAY, setup, earlier=earlier, pause=pause), history)
    pause()
    return lessons, last - started, longest


def main() -> None:
    """Print the figures for a first lesson, and for the one on the night after."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--controls", type=int, default=40)
    parser.add_argument("--sensors", type=int, default=100)
    parser.add_argument("--memory", action="store_true", help="also trace memory, which is slow")
    args = parser.parse_args()
    setup, history = simulate(args.controls, args.sensors, MEMORY_DAYS + 1)
    first, first_s, longest = timed(setup, history, MEMORY_DAYS, Lessons())
    _, next_s, _ = timed(setup, history, MEMORY_DAYS + 1, first)
    row = {"controls": args.controls, "sensors": args.sensors, "habits": len(first.habits)}
    row |= {"first_s": round(first_s, 1), "next_s": round(next_s, 1)}
    row |= {
        "longest_stretch_ms": round(1000 * longest),
        "notes_kb": len(json.dumps(first.memory)) // 1000,
    }
    if args.memory:
        tracemalloc.start()
        timed(setup, history, MEMORY_DAYS, Lessons())
        row["peak_mb"] = round(tracemalloc.get_traced_memory()[1] / 1e6)
    print(json.dumps(row))


if __name__ == "__main__":
    main()
