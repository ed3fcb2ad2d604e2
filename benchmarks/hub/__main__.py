"""Print the figures of docs/performance.md: `python -m benchmarks.hub [part ...]`."""

import argparse
import asyncio
import time
import tracemalloc
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from druthers.journal import Journal
from druthers.learning import Brief, learn

from .bench import bench, show
from .interfaces import time_interfaces
from .rooms import SimulatedRoom

SMALL, LARGE = SimulatedRoom("small"), SimulatedRoom("large", 40, 100)


async def reactions() -> None:
    """Time a limit and a habit against an automation, and a choice against a script."""
    native, limited, habitual = (SimulatedRoom(name) for name in ("native", "limited", "habitual"))
    lamp = {"entity_id": native.lamps[1]}
    automations = [
        {
            "triggers": {"trigger": "state", "entity_id": native.flags[1], "to": state},
            "actions": action,
        }
        for state, action in (
            ("on", {"action": "light.turn_on", "target": lamp, "data": {"brightness_pct": 80}}),
            ("off", {"action": "light.turn_off", "target": lamp}),
        )
    ]
    rooms = [native, limited, habitual, SMALL]
    async with bench(rooms, automation=automations, script={"levels": SMALL.script()}) as hub:
        for room in rooms[1:]:
            await hub.add(room, full=False)
        limits = [
            {
                "name": lamp,
                "when": {"entity_id": flag, "state": "on"},
                "require": {"control": lamp, "at_least": 80},
            }
            for lamp, flag in zip(limited.lamps, limited.flags, strict=False)
        ]
        await hub.call(limited, "import_model", model=limited.model() | {"limits": limits})
        await hub.call(habitual, "import_model", model={"habits": habitual.model()["preferences"]})
        await hub.admin.call("select.select_option", entity_id="select.habitual_mode", option="act")
        times: dict[str, list[float]] = {room.name: [] for room in rooms[:3]}
        # A lamp has a budget of moves, so each lamp takes its turn.
        for place in range(habitual.lamp_count):
            sensors = [native.flags[1], limited.flags[place], habitual.flags[place]]
            found = await hub.probe("react", sensors=sensors, turns=20)
            for seconds, sensor in zip(times.values(), sensors, strict=True):
                seconds.extend(found[sensor])
        for name, seconds in times.items():
            show(f"sensor to command, {name}", seconds, times["native"])
        await hub.call(SMALL, "import_model", model=SMALL.model())
        calls = {
            "script": ("script.levels", {}),
            "choose": hub.action(SMALL, "choose_preferred_state", apply=False),
        }
        await hub.admin.set_by_hand(SMALL.flags[0], state=True)
        found = await hub.probe("time_calls", calls=calls, turns=300)
        for name, seconds in found.items():
            show(name, seconds, found["script"])


async def actions() -> None:
    """Time the actions, the websocket commands and the command line on a small room and a large one."""
    async with bench([SMALL, LARGE]) as hub:
        for room in (SMALL, LARGE):
            await hub.add(room)
            await time_interfaces(hub, room)


async def ten_rooms() -> None:
    """Measure the loop's lag and the memory while ten small rooms learn."""
    rooms = [SimulatedRoom(f"room{number}") for number in range(10)]
    async with bench(rooms) as hub:
        await hub.probe("lag", rooms=[], seconds=10)
        before = await hub.megabytes()
        for room in rooms:
            await hub.add(room)
        await hub.probe("lag", rooms=[], seconds=5)
        busy = await hub.probe("lag", rooms=list(hub.entries.values()), seconds=0)
        idle = await hub.probe("lag", rooms=[], seconds=busy["seconds"])
        for name, found in (("learning", busy), ("idle", idle)):
            lags, pauses = (
                [round(one * 1000, 1) for one in found[key]] for key in ("worst", "collections")
            )
            print(f"{name}: worst lags {lags} ms; longest garbage collections {pauses} ms")
        print(
            f"ten rooms learned in {busy['seconds']:.1f} s, and added {await hub.megabytes() - before:.0f} MB"
        )


def _cost_of_learning(room: SimulatedRoom) -> tuple[float, float]:
    with TemporaryDirectory() as folder:
        journal, now = Journal(Path(folder, "room.db")), time.time()
        journal.write(room.records(now), {})

        def lesson() -> None:
            learn(Brief(now, room.setup()), journal.history())

        seconds = min(repeat(lesson, "gc.enable()", time.process_time, repeat=3, number=1))
        tracemalloc.start()
        lesson()
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return seconds, peak / 1e6


async def scaling() -> None:
    """Learn from scratch with ten times the controls, the sensors and the history, each in turn."""
    pairs = {
        "controls": (SMALL, replace(SMALL, lamp_count=40)),
        "sensors": (SMALL, replace(SMALL, sensor_count=100)),
        "history": (replace(SMALL, days=6), SMALL),
    }
    costs = {
        room: _cost_of_learning(room) for room in {one for pair in pairs.values() for one in pair}
    }
    for name, (base, larger) in pairs.items():
        (seconds, memory), (more_seconds, more_memory) = costs[base], costs[larger]
        print(
            f"10× {name}: {seconds:.2f} s to {more_seconds:.2f} s ({more_seconds / seconds:.1f}×),"
            f" {memory:.0f} MB to {more_memory:.0f} MB ({more_memory / memory:.1f}×)"
        )


def main() -> None:
    """Run the parts that are named, or all."""
    parts = {part.__name__: part for part in (reactions, actions, ten_rooms, scaling)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=parts)
    for name in parser.parse_args().parts or parts:
        asyncio.run(parts[name]())


if __name__ == "__main__":
    main()
