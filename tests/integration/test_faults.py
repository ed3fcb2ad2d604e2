"""Disks fail, files rot, learners crash and rooms are reloaded. Limits keep working."""

import gc
import os
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from homeassistant.exceptions import HomeAssistantError

from custom_components.druthers import backup
from custom_components.druthers.actions import learning
from custom_components.druthers.core.journal import Journal
from custom_components.druthers.core.nets.sat import Solver
from custom_components.druthers.core.room import Room
from custom_components.druthers.runtime import tutor
from custom_components.druthers.runtime.keeper import journal_of

from .rooms import add_room

HEAT, LAMP, LUX = "climate.home", "light.lamp", "sensor.lux"
WARM = {"limits": [{"name": "Warm", "require": [{"control": HEAT, "at_least": 18}]}]}


@pytest.fixture
async def room(home):
    await home.add({HEAT: {"temperature": 20}, LAMP: {}, LUX: {"state": 1}})
    room = await add_room(home, [HEAT, LAMP], [LUX], model=WARM)
    await home.set(LAMP, state=True)
    await home.advance(60)
    return room


async def assert_the_limit_works(home):
    await home.set(HEAT, temperature=12)
    await home.advance(1000)
    assert home.state(HEAT, "temperature") == 18


def scramble(path):
    content = bytearray(path.read_bytes())
    content[1100:5000] = Random(0).randbytes(3900)
    path.write_bytes(content)


def run_sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return run


@pytest.mark.parametrize(
    ("spoil", "repair"),
    [
        (scramble, "journal_damaged"),
        (lambda path: path.write_text("not a database " * 100), "journal_damaged"),
        (lambda path: os.truncate(path, 3000), "journal_damaged"),
        (run_sql("UPDATE documents SET body = '{'"), "journal_damaged"),
        (run_sql("UPDATE documents SET body = '{\"time\": 1}'"), "journal_damaged"),
        (run_sql("PRAGMA user_version = 99"), "journal_newer"),
    ],
)
async def test_a_file_that_cannot_be_read_is_left_as_it_is(hass, home, room, spoil, repair):
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    path = journal_of(hass, room.entry).path
    spoil(path)
    content = path.read_bytes()
    assert await hass.config_entries.async_setup(room.entry.entry_id)
    await assert_the_limit_works(home)
    await room.reload()
    assert repair in room.repairs()
    with pytest.raises(HomeAssistantError) as caught:
        await room.call("get_journal")
    assert caught.value.translation_key == repair
    assert path.read_bytes() == content


@pytest.mark.parametrize("pragma", ["query_only = ON", "max_page_count = 1"])
async def test_what_a_read_only_or_full_disk_refuses_is_written_later(
    home, room, monkeypatch, pragma
):
    connect = sqlite3.connect

    def failing(*args, **kwargs):
        connection = connect(*args, **kwargs)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", failing)
    for press in range(50):
        await home.set(LAMP, state=bool(press % 2))
        await home.advance(60)
    await assert_the_limit_works(home)
    assert "journal_unwritable" in room.repairs()
    monkeypatch.setattr(sqlite3, "connect", connect)
    await home.advance(3600)
    assert not room.repairs()
    assert len(await room.overrides()) == 52


async def test_a_disk_that_is_read_only_at_the_start_is_used_once_it_is_not(
    hass, home, room, monkeypatch
):
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    connect = sqlite3.connect

    def refuse(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    monkeypatch.setattr(sqlite3, "connect", refuse)
    assert await hass.config_entries.async_setup(room.entry.entry_id)
    await assert_the_limit_works(home)
    assert "journal_unwritable" in room.repairs()
    monkeypatch.setattr(sqlite3, "connect", connect)
    await home.advance(3600)
    assert not room.repairs()
    assert (await room.overrides())[0] == [(LAMP, "off", "on")]


@pytest.mark.parametrize("fault", ["crash", "timeout"])
async def test_a_learner_that_fails_leaves_the_habits_and_the_limits(
    home, room, monkeypatch, fault
):
    await room.state({"habits": [{"control": LAMP, "order": ["on"]}]})
    with monkeypatch.context() as patch:
        if fault == "crash":
            patch.setattr(tutor, "learn", lambda *_: 1 / 0)
        else:
            patch.setattr(tutor, "LONGEST_LESSON", -1)
        await home.advance(86400)
        assert "learning_failed" in room.repairs()
        await assert_the_limit_works(home)
        assert len((await room.call("export_model"))["model"]["habits"]) == 1
    await home.advance(86400)
    assert not room.repairs()


async def test_shutdown_does_not_wait_for_learning(hass, room, monkeypatch):
    started, gave_up = threading.Event(), threading.Event()

    def endless(brief, _):
        started.set()
        try:
            while True:
                brief.pause()
        finally:
            gave_up.set()

    monkeypatch.setattr(tutor, "learn", endless)
    room.entry.runtime_data.tutor.async_learn_soon()
    await hass.async_add_executor_job(started.wait)
    await hass.async_stop()
    assert gave_up.wait(30)


async def test_shutdown_does_not_wait_for_a_solver_either(hass, room, monkeypatch):
    started, resume, workers = threading.Event(), threading.Event(), []

    def solving(*_):
        workers.append(threading.current_thread())
        started.set()
        resume.wait(20)
        return ()

    monkeypatch.setattr(learning, "sat_preferences", solving)
    data = {"config_entry_id": room.entry.entry_id, "method": "sat"}
    hass.async_create_task(hass.services.async_call("druthers", "learn", data, True))
    await hass.async_add_executor_job(started.wait)
    await hass.async_stop()
    (worker,) = workers
    left_behind = worker.is_alive() and worker.daemon
    resume.set()
    worker.join()
    assert left_behind


async def test_a_hundred_reloads_leak_nothing(hass, home, room):
    def census():
        gc.collect()
        kinds = [type(one) for one in gc.get_objects() if type(one) in (Room, Solver)]
        timers = sum(not handle.cancelled() for handle in hass.loop._scheduled)  # noqa: SLF001
        threads = {
            one.name
            for one in threading.enumerate()
            if "Worker" not in one.name and "asyncio" not in one.name
        }
        return hass.bus.async_listeners(), kinds.count(Room), kinds.count(Solver), timers, threads

    async def reload(times):
        for _ in range(times):
            await room.reload()
            await room.choose()
        await home.advance(600)
        return census()

    assert await reload(2) == await reload(100)


async def test_a_backup_holds_the_journal_still_and_has_all_of_it(hass, home, room, tmp_path):
    path = journal_of(hass, room.entry).path
    await home.set(LAMP, state=False)
    await backup.async_pre_backup(hass)
    copy = Journal(tmp_path / "copy.db")
    copy.path.write_bytes(path.read_bytes())
    await assert_the_limit_works(home)
    assert path.read_bytes() == copy.path.read_bytes()
    await backup.async_post_backup(hass)
    await home.advance(5)
    assert sum(change.is_override for change in copy.changes()) == 2
    assert sum(change.is_override for change in Journal(path).changes()) == 3


async def test_a_room_that_is_reloaded_during_a_backup_waits_for_it_too(hass, home, room):
    path = journal_of(hass, room.entry).path
    await backup.async_pre_backup(hass)
    await room.reload()
    content = path.read_bytes()
    await assert_the_limit_works(home)
    assert path.read_bytes() == content
    await backup.async_post_backup(hass)
    await home.advance(5)
    assert sum(change.is_override for change in Journal(path).changes()) == 2


async def test_removing_a_room_deletes_its_journal(hass, home, room):
    folder = journal_of(hass, room.entry).path.parent
    await hass.config_entries.async_remove(room.entry.entry_id)
    await home.advance(60)
    assert not list(folder.iterdir())


def bytes_written():
    return int(Path("/proc/self/io").read_text().split()[3])


@pytest.mark.skipif(not Path("/proc/self/io").exists(), reason="needs Linux's I/O counters")
async def test_a_busy_day_writes_under_5_mb(home, monkeypatch, record_property):
    lamps, sensors = [f"light.l{n}" for n in range(4)], [f"sensor.s{n}" for n in range(9)]
    motion = "binary_sensor.motion"
    await home.add({one: {} for one in (*lamps, motion)} | {one: {"state": 0} for one in sensors})
    follows = [
        {"control": lamps[0], "when": {"entity_id": motion, "state": on}, "order": [on]}
        for on in ("on", "off")
    ]
    await add_room(home, lamps, [*sensors, motion], model={"preferences": follows}, mode="act")
    written, write = [], Journal.write

    def counting(*args):
        before = bytes_written()
        write(*args)
        written.append(bytes_written() - before)

    monkeypatch.setattr(Journal, "write", counting)
    for step in range(288):
        for sensor in sensors:
            home.device(sensor).async_set(state=step + 0.5)
        await home.set(motion, state=step % 4 < 2)
        await home.advance(100)
        if step % 5 == 0:
            await home.set(lamps[1 + step % 3], state=bool(step // 15 % 2))
        await home.advance(200)
    record_property("megabytes", sum(written) / 1e6)
    assert 0 < sum(written) < 5e6


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE changes SET origin = 'persoo'",
        "UPDATE changes SET time = NULL",
        "UPDATE changes SET after = x'00'",
        "UPDATE changes SET control = CAST(x'ff' AS TEXT)",
        "UPDATE samples SET source = 99",
        "UPDATE samples SET value = x'00'",
        "UPDATE samples SET value = CAST(x'ff' AS TEXT)",
        "INSERT INTO answers VALUES (1, 1, '[')",
        """INSERT INTO answers VALUES (1, 1, '[{}, {}, "bitter", {}]')""",
        """INSERT INTO answers VALUES (1, 1, '[1, {}, "better", {}]')""",
        "INSERT INTO gaps VALUES (1, NULL)",
        "UPDATE documents SET body = replace(body, 'person', 'persoo') WHERE name = 'room'",
    ],
)
async def test_a_row_that_makes_no_sense_is_damage(hass, home, room, caplog, statement):
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    path = journal_of(hass, room.entry).path
    run_sql(statement)(path)
    assert await hass.config_entries.async_setup(room.entry.entry_id)
    with pytest.raises(HomeAssistantError) as caught:
        await room.call("learn")
    assert caught.value.translation_key == "journal_damaged"
    content = path.read_bytes()
    await assert_the_limit_works(home)
    await home.advance(86400)
    assert list(room.repairs()) == ["journal_damaged"]
    assert path.read_bytes() == content
    assert "Traceback" not in caplog.text


async def test_a_reading_that_is_not_unicode_does_not_stop_the_journal(hass, home, room):
    hass.states.async_set(LUX, "cut off \ud83d")
    await home.set(LAMP, state=False)
    await home.advance(60)
    assert len(await room.overrides()) == 2
    assert not room.repairs()


async def test_a_pause_that_began_before_the_disk_failed_still_ends(hass, home, room, monkeypatch):
    def refuse(*_, **__):
        raise sqlite3.OperationalError("unable to open database file")

    switch = room.entity("switch", "learning")
    await home.call("switch.turn_off", switch)
    assert await hass.config_entries.async_unload(room.entry.entry_id)
    await home.advance(60)
    with monkeypatch.context() as patch:
        patch.setattr(sqlite3, "connect", refuse)
        assert await hass.config_entries.async_setup(room.entry.entry_id)
    await home.advance(3600)
    await home.call("switch.turn_on", switch)
    await home.advance(60)
    assert max(gap.end for gap in journal_of(hass, room.entry).gaps()) < time.time()
