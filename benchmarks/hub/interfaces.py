"""Times every action, websocket command and command line on one room."""

import asyncio
import csv
import json
import sys
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, time
from typing import Any

from druthers.nets.generate import random_cpnet
from druthers.room import Change, Sample

from .bench import Bench, show
from .rooms import SimulatedRoom

type Requests = dict[str, dict[str, Any]]


async def _actions(hub: Bench, room: SimulatedRoom, requests: Requests, turns: int = 1) -> None:
    calls = {name: hub.action(room, name.split()[0], **data) for name, data in requests.items()}
    for name, seconds in (await hub.probe("time_calls", calls=calls, turns=turns)).items():
        show(f"{room.name}: {name}", seconds)


async def _websocket(hub: Bench, room: SimulatedRoom, requests: Requests) -> None:
    async with hub.admin.websocket() as socket:
        for name, fields in requests.items():
            message = {"config_entry_id": hub.entries[room.name], **fields}
            started = perf_counter()
            if name.startswith("subscribe"):
                await socket.next_event(await socket.subscribe(f"druthers/{name}", **message))
            else:
                await socket.command(f"druthers/{name}", **message)
            show(f"{room.name}: websocket {name}", [perf_counter() - started])


async def _suggestion(hub: Bench, room: SimulatedRoom) -> str:
    await hub.admin.set_by_hand(room.flag_of(room.lamps[1]), state=True)
    async with hub.admin.websocket() as socket:
        suggested = await socket.subscribe("subscribe_events", event_type="druthers_suggestion")
        await hub.admin.call(
            "select.select_option", entity_id=f"select.{room.name}_mode", option="suggest"
        )
        return str((await socket.next_event(suggested))["data"]["suggestion"])


def _write_files(room: SimulatedRoom, folder: Path) -> str:
    """Write the room's history, a net of its size and comparisons of it. Return two outcomes."""
    with (folder / "history.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["entity_id", "state", "last_changed"])
        for record in room.records(time()):
            when = datetime.fromtimestamp(record.time, UTC).isoformat()
            if isinstance(record, Sample):
                rows.writerow([record.source, record.value, when])
            elif isinstance(record, Change):
                rows.writerow([record.control, "off" if record.after == "off" else "on", when])
    rng, names = Random(0), [f"v{number}" for number in range(room.lamp_count)]
    net = random_cpnet({name: ["a", "b", "c"] for name in names}, 2 / len(names), 0.4, rng)
    (folder / "net.json").write_text(json.dumps(net.to_dict()), encoding="utf-8")
    with (folder / "seen.csv").open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow([*(f"{side}.{name}" for side in "ab" for name in names), "relation"])
        for _ in range(50 * len(names)):
            a = {name: rng.choice("abc") for name in names}
            b = a | {rng.choice(names): rng.choice("abc")}
            rows.writerow([*a.values(), *b.values(), net.compare(a, b).relation])
    return " ".join(",".join(f"{name}={value}" for name in names) for value in "ac")


async def _command_line(room: SimulatedRoom) -> None:
    with TemporaryDirectory() as folder:
        # Two weeks, since the recorder keeps ten days unless it is told otherwise.
        shorter = SimulatedRoom(room.name, room.lamp_count, room.sensor_count, days=14)
        outcomes = _write_files(shorter, Path(folder))
        controls = "".join(f" --control {lamp}" for lamp in room.lamps)
        for line in (
            f"compare net.json {outcomes}",
            "best net.json",
            "learn seen.csv",
            f"replay history.csv{controls}",
        ):
            started = perf_counter()
            process = await asyncio.create_subprocess_exec(
                Path(sys.executable).with_name("druthers"),
                *line.split(),
                cwd=folder,
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.DEVNULL,
            )
            code = await process.wait()
            show(
                f"{room.name}: druthers {line.split()[0]} (exit {code})", [perf_counter() - started]
            )


async def time_interfaces(hub: Bench, room: SimulatedRoom) -> None:
    """Print how long each takes, in an order in which each has something to do."""
    lamp, sides = room.lamps[0], {"a": {room.lamps[0]: 30}, "b": {room.lamps[0]: 80}}
    await _actions(
        hub, room, {"learn": {}, "learn sat": {"method": "sat"}, "record_preference": sides}
    )
    habits = [one["id"] for one in (await hub.call(room, "export_model"))["model"]["habits"]]
    change = (await hub.call(room, "get_journal"))["overrides"][-1]["id"]
    views = {
        name: {}
        for name in ("subscribe", "subscribe_last_move", "net", "sources", "timeline", "question")
    }
    edited = {"habit": habits[2], "preference": {"control": room.lamps[2], "order": ["off"]}}
    answer = {**sides, "context": {room.flags[0]: "on"}, "relation": "worse"}
    await _websocket(
        hub,
        room,
        {**views, "evidence": {"habit": habits[1]}, "edit_habit": edited, "answer": answer},
    )
    await asyncio.sleep(1)  # or the lesson that the answer began would queue behind the next
    habits = [one["id"] for one in (await hub.call(room, "learn"))["habits"]]
    once = {
        "pin": {"habit": habits[0]},
        "forget a habit": {"habit": habits[-1]},
        "forget an override": {"override": change},
        "relabel": {"change": change, "as": "person"},
        "import_history": {},
    }
    await _actions(hub, room, once)
    quick = {
        "import_model": {"model": room.model()},
        "export_model": {},
        "choose_preferred_state": {},
        "choose_preferred_state what-if": {"assume": {room.flag_of(lamp): "on"}},
        "choose_preferred_state alternatives": {"alternatives": 5},
        "compare_outcomes": sides,
        "release_hold": {},
        "suspend_limit": {"limit": "Soft", "duration": 0},
        "get_journal": {},
    }
    await _actions(hub, room, quick, turns=5)
    accept = {"suggestion": await _suggestion(hub, room), "accept": True}
    await _actions(hub, room, {"answer_suggestion": accept})
    await hub.admin.set_by_hand(room.flag_of(lamp), state=True)
    await hub.call(room, "choose_preferred_state", controls=[lamp])
    await _actions(hub, room, {"undo": {}})
    print(f"{room.name}: journal {hub.journal(room).path.stat().st_size / 1e6:.1f} MB")
    await _command_line(room)
