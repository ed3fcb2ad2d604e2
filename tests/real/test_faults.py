"""Power cuts and backups, in a real Home Assistant."""

import asyncio
import os
import tarfile
from itertools import count
from random import Random
from time import monotonic

from custom_components.druthers.core.journal import Journal

# Each kill costs a boot. The journal's own tests kill a bare writer fifty times.
KILLS = int(os.environ.get("DRUTHERS_KILLS", "2"))
LAMPS = [f"light.lamp_{number}" for number in range(4)]
DEVICES = {lamp: {"brightness": 100, "state": True} for lamp in LAMPS} | {
    "sensor.power": {"state": 0}
}


async def bustle(admin, lamp, made):
    """Dim a lamp step by step beside a chatty sensor, and note when each level was set."""
    for step in count():
        level = 96 - 4 * (step % 23)
        await admin.set_by_hand(lamp, brightness=level)
        made.append((monotonic(), level))
        for tick in range(5):
            await admin.set_by_hand("sensor.power", state=step * 5 + tick)
            await asyncio.sleep(0.1)


async def end(task):
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)


async def test_a_power_cut_loses_no_override_older_than_five_seconds(boot):
    instance, rng = await boot(DEVICES), Random(0)
    admin = instance.admin
    room = await admin.add_room("Hall", LAMPS, ["sensor.power"])
    await instance.restart()
    for kill in range(KILLS):
        lamp, made = LAMPS[kill % len(LAMPS)], []
        task = asyncio.create_task(bustle(admin, lamp, made))
        await asyncio.sleep(rng.uniform(6, 9))
        due = [level for when, level in made if when < monotonic() - 5]
        await instance.kill()
        await end(task)
        await instance.start()
        overrides = (await admin.call("druthers.get_journal", config_entry_id=room, response=True))[
            "overrides"
        ]
        assert len(overrides) == kill + 1
        (change,) = overrides[-1]["changes"]
        assert change["control"] == lamp
        assert change["to"] <= due[-1]
        await admin.call(
            "virtual_home.set", device=lamp, to={"available": False, "brightness": 100}
        )
        await admin.set_by_hand(lamp, available=True)


async def test_a_backup_under_load_restores_whole(boot, tmp_path):
    instance = await boot(DEVICES)
    admin = instance.admin
    room = await admin.add_room("Hall", LAMPS, ["sensor.power"])
    await instance.restart()
    await admin.set_by_hand(LAMPS[0], state=False)
    task = asyncio.create_task(bustle(admin, LAMPS[1], []))
    await asyncio.sleep(1)
    await admin.call("backup.create")
    await end(task)

    (archive,) = (instance.config_dir / "backups").glob("*.tar")
    with (
        tarfile.open(archive) as outer,
        tarfile.open(fileobj=outer.extractfile("homeassistant.tar.gz")) as inner,
    ):
        inner.extractall(tmp_path, filter="data")
    restored = Journal(tmp_path / "data/.storage/druthers" / f"{room}.db")
    assert "room" in restored.open()
    assert {one.control for one in restored.changes() if one.is_override} == set(LAMPS[:2])
