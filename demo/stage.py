"""Sets the demo up in a running Home Assistant, by the same routes that a user takes."""

import asyncio
import time
from pathlib import Path
from typing import Any, Self

from druthers.journal import Memory
from druthers.learning import History

from . import living_room
from .instance import Instance
from .past import simulate, write_journal


class DemoRoom:
    """A Druthers room in an instance."""

    def __init__(self, instance: Instance, entry_id: str) -> None:
        self.instance, self.entry_id = instance, entry_id

    @classmethod
    async def create(
        cls, instance: Instance, name: str, controls: list[str], context: list[str]
    ) -> Self:
        return cls(instance, await instance.admin.add_room(name, controls, context))

    async def call(self, action: str, *, response: bool = True, **data: Any) -> Any:
        return await self.instance.admin.call(
            f"druthers.{action}", response=response, config_entry_id=self.entry_id, **data
        )

    async def replace_past(self, history: History, memory: Memory) -> None:
        """Swap the journal, with the room disabled meanwhile."""
        admin = self.instance.admin
        path = self.instance.config_dir / ".storage" / "druthers" / f"{self.entry_id}.db"
        await admin.command("config_entries/disable", entry_id=self.entry_id, disabled_by="user")
        await asyncio.to_thread(write_journal, path, history, memory)
        await admin.command("config_entries/disable", entry_id=self.entry_id, disabled_by=None)


def demo_instance(
    folder: Path, port: int | None = None, more_devices: dict[str, Any] | None = None
) -> Instance:
    """Return an instance that has the demo's devices."""
    devices = living_room.DEVICES | (more_devices or {})
    return Instance(folder, devices, config=living_room.CONFIG, port=port)


async def furnish(instance: Instance) -> DemoRoom:
    """Make the living room, with its limits, its simulated past and its dashboard."""
    admin = instance.admin
    states = {one: await admin.wait_for_state(one) for one in living_room.CONTROLS}
    room = await DemoRoom.create(
        instance, living_room.NAME, living_room.CONTROLS, living_room.CONTEXT
    )
    await room.call("import_model", model={"limits": living_room.LIMITS})
    past = await asyncio.to_thread(simulate, states, time.time())
    await room.replace_past(past.history, Memory(past.lessons))
    path = living_room.DASHBOARD_PATH
    await admin.command("lovelace/dashboards/create", url_path=path, title="Demo", icon="mdi:sofa")
    await admin.command(
        "lovelace/config/save", url_path=path, config=living_room.dashboard(room.entry_id)
    )
    return room
