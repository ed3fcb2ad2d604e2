"""A real Home Assistant with the probe and some simulated rooms in it."""

import json
import shutil
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from demo.instance import Instance
from druthers.journal import Journal

from .rooms import SimulatedRoom


def show(name: str, seconds: list[float], against: list[float] | None = None) -> None:
    """Print a median, and its ratio to another."""
    ratio = f"  {median(seconds) / median(against):.2f}×" if against else ""
    print(f"{name:44} {median(seconds) * 1000:9.2f} ms{ratio}")


class Bench:
    """`entries` holds each room's config entry id, by name."""

    def __init__(self, instance: Instance) -> None:
        self.instance, self.admin = instance, instance.admin
        self.entries: dict[str, str] = {}

    async def add(self, room: SimulatedRoom, *, full: bool = True) -> None:
        """Set up a room through its flow, and fill its journal."""
        context = [*room.flags, *room.numbers]
        self.entries[room.name] = await self.admin.add_room(room.name, room.lamps, context)
        if full:
            self.journal(room).write(room.records(time.time() - 60), {})

    def journal(self, room: SimulatedRoom) -> Journal:
        return Journal(
            self.instance.config_dir / ".storage/druthers" / f"{self.entries[room.name]}.db"
        )

    def action(self, room: SimulatedRoom, name: str, **data: Any) -> tuple[str, dict[str, Any]]:
        return f"druthers.{name}", {"config_entry_id": self.entries[room.name], **data}

    async def call(self, room: SimulatedRoom, name: str, **data: Any) -> Any:
        action, data = self.action(room, name, **data)
        return await self.admin.call(action, response=True, **data)

    async def probe(self, name: str, **data: Any) -> Any:
        return await self.admin.call(f"probe.{name}", response=True, **data)

    async def megabytes(self) -> float:
        await self.probe("collect")
        return psutil.Process(self.instance.pid).memory_info().rss / 1e6


@asynccontextmanager
async def bench(rooms: Iterable[SimulatedRoom], **config: Any) -> AsyncIterator[Bench]:
    """Boot with these rooms' devices. The rooms themselves are yet to be added."""
    devices = {entity: device for room in rooms for entity, device in room.devices().items()}
    with TemporaryDirectory() as folder:
        instance = Instance(Path(folder), devices, config={"probe": {}, **config})
        probe = instance.config_dir / "custom_components/probe"
        probe.mkdir()
        shutil.copy(Path(__file__).with_name("probe.py"), probe / "__init__.py")
        (probe / "manifest.json").write_text(
            json.dumps({"domain": "probe", "name": "Probe", "version": "1"})
        )
        async with instance:
            yield Bench(instance)
