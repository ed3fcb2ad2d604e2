"""The journal on its own: what goes in comes out, and it stays within its bounds."""

import math
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from druthers.journal import Journal
from druthers.journal.journal import KEPT_ANSWERS
from druthers.learning.lessons import KEPT_DAYS
from druthers.room import Actor, Answer, Change, Gap, Origin, Room, Sample, Setup
from druthers.room.rewriting import Conversion, Rewrite

DAY, START = 86400, 1_799_000_000
PERSON = Actor(Origin.PERSON, "user:1")


@pytest.fixture
def journal(tmp_path):
    return Journal(tmp_path / "room.db")


def change(time, before, after, control="climate.a"):
    return Change(int(time * 1000), time, control, before, after, PERSON, int(time * 1000))


def test_records_come_back_as_they_went_in(journal):
    answer = Answer(5, START, {"light.a": 30}, {"light.a": "off"}, "better", {"sensor.a": None})
    changes = [change(START, "17", 20.5), change(START + 1, None, "off")]
    readings = [
        Sample(START + place, "sensor.a", one)
        for place, one in enumerate([1.0, "1st", None, 0.0, 1e300])
    ]
    journal.write([*changes, *readings, answer, Gap(START, math.inf)], {"note": [1]})
    history = journal.history()
    assert list(history.changes.values()) == changes
    assert history.timelines["sensor.a"].values == [one.value for one in readings]
    assert (history.answers, history.gaps) == ({5: answer}, {START: math.inf})
    assert journal.open() == {"note": [1]}


def test_a_change_that_ends_where_it_began_is_deleted(journal):
    journal.write([change(START, 20, 21)], {})
    journal.write([change(START, 20, 20)], {})
    assert journal.changes() == []


def test_pruning_keeps_the_last_days_and_how_things_stood_before_them(journal):
    days = [START + day * DAY for day in range(100)]
    journal.write([Sample(START, "person.a", "home"), *(change(day, 1, 2) for day in days)], {})
    journal.prune(days[-1] + 10 * 365 * DAY, ["person.a"])
    history = journal.history()
    assert sum(one.is_override for one in history.changes.values()) in (KEPT_DAYS, KEPT_DAYS + 1)
    assert history.timelines["person.a"].values == ["home"]


def test_pruning_keeps_the_latest_answers_however_old(journal):
    ids = range(KEPT_ANSWERS + 3)
    journal.write([Answer(one, one, {}, {}, "better", {}) for one in ids], {})
    journal.prune(START, [])
    assert list(journal.history().answers) == list(ids[3:])


def test_a_forgotten_span_leaves_no_trace_in_the_file(journal):
    readings = [
        Sample(START + place, "person.a", one)
        for place, one in enumerate(["home", "hospital", "home"])
    ]
    journal.write(readings, {})
    journal.forget_span(START + 0.5, START + 5, ["person.a"])
    assert b"hospital" not in journal.path.read_bytes()
    assert journal.gaps() == [Gap(START + 0.5, START + 5)]


def test_a_replacement_that_is_a_source_already_takes_over_the_readings(journal):
    answer = Answer(5, START, {"climate.a": 20}, {"climate.a": 10}, "better", {"sensor.a": 0.0})
    journal.write(
        [Sample(START, "sensor.a", 0.0), Sample(START + 1, "sensor.ab", 50.0), answer], {}
    )
    to_fahrenheit = dict.fromkeys(["sensor.a", "climate.a"], Conversion(1.8, 32))
    journal.rewrite(Rewrite({"sensor.a": "sensor.ab"}, to_fahrenheit), {})
    history = journal.history()
    assert {name: one.values for name, one in history.timelines.items()} == {"sensor.ab": [32, 50]}
    assert (history.answers[5].a, history.answers[5].context) == (
        {"climate.a": 68},
        {"sensor.ab": 32},
    )


@pytest.mark.parametrize(("readings", "most"), [((1.5, 2.5, 3.5), 17), (("on", "off"), 121)])
def test_ten_reports_a_second_stay_within_the_bound(readings, most):
    room = Room(Setup((), ("sensor.a",)), START)
    for tenth in range(36_000):
        room.observe_context(START + tenth / 10, "sensor.a", readings[tenth % len(readings)])
    samples = room.state.scribe.take(everything=True)
    assert len(samples) <= most
    assert samples[-1].value == readings[-1]


WRITER = """
import itertools, pathlib, sys
from druthers.journal import Journal
from druthers.room import Actor, Change, Origin, Sample
journal, first = Journal(pathlib.Path(sys.argv[1])), int(sys.argv[2])
for number in itertools.count(first):
    samples = [Sample(number + step / 100, "sensor.a", float(step)) for step in range(100)]
    change = Change(number, number, "light.a", "off", "on", Actor(Origin.PERSON), number)
    journal.write([change, *samples], {"last": number})
    print(number, flush=True)
"""


def test_fifty_kills_at_random_moments_lose_nothing_that_was_written(journal):
    rng, written = Random(0), set()
    for run in range(50):
        command = [sys.executable, "-c", WRITER, str(journal.path), str(run * 100_000)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.send_signal(signal.SIGKILL)
            written |= {int(line) for line in (first, *writer.stdout) if line.endswith("\n")}
        last = journal.open()["last"]
        stored = {one.id for one in journal.changes()}
        assert written <= stored
        assert last == max(stored)


def test_a_lesson_that_is_reading_does_not_keep_a_change_from_the_disk(journal):
    journal.write([Sample(START + n // 3, f"sensor.s{n % 3}", float(n)) for n in range(9000)], {})
    times = iter(range(START, START + 100))

    def pause():
        with closing(sqlite3.connect(journal.path, timeout=0)) as connection:
            connection.execute("BEGIN EXCLUSIVE")
        journal.write([change(next(times), 1, 2), Sample(START + DAY, "sensor.new", "on")], {})

    timelines = journal.history(pause).timelines
    assert timelines["sensor.s1"].values == list(range(1, 9000, 3))
    assert timelines["sensor.new"].values == ["on"]
