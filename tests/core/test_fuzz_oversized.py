"""Input that is huge, deep, or small until it is expanded, is refused within a cap."""

import gzip
import subprocess
import sys

import pytest

pytest.importorskip("resource")

MOST_CPU_SECONDS, MOST_BYTES = 10, 1_000_000_000
CAPS = f"""
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, ({MOST_CPU_SECONDS}, {MOST_CPU_SECONDS + 1}))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, ({MOST_BYTES}, {MOST_BYTES}))
"""
RUN_COMMAND = "from druthers.cli import main; sys.exit(main())"
READ_DOCUMENT = """
from functools import reduce
from druthers import CPNet, DruthersError, PossibilisticNet
from druthers.room.document import read_sections
def nested(wrap): return reduce(lambda inner, _: wrap(inner), range(100_000), "x")
def laughs(kind): return reduce(lambda inner, _: kind([inner] * 10), range(12), "x")
try:
    {}
except DruthersError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
"""

HISTORY = b"entity_id,state,last_changed\n"
SHEET = b"a.lamp,b.lamp,relation"
NET = "<PREFERENCE-SPECIFICATION{}>{}</PREFERENCE-SPECIFICATION>"


def inflating(start, piece, megabytes):
    """Return a small gzip file that holds so many megabytes of one piece."""
    return gzip.compress(start) + gzip.compress(piece * (1_000_000 // len(piece))) * megabytes


def aliases():
    levels = (f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
    return "a0: &a0 [x]\n" + "".join(levels)


def entities():
    levels = "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 9}">' for n in range(30))
    return f'<!DOCTYPE a [<!ENTITY a0 "x">{levels}]>' + NET.format("", "&a30;")


# For each file, what makes it and what the refusal says.
FILES = {
    "aliases.yaml": (aliases, "items"),
    "circular.yaml": (lambda: "variables: &a [*a]", "recursive"),
    "deep.yaml": (lambda: "[" * 900_000, "nesting"),
    "deep-block.yaml": (lambda: "- " * 400_000, "nesting"),
    "deep-keys.yaml": (lambda: "? " * 400_000, "nesting"),
    "deep.json": (lambda: '{"a":' * 1_000_000, "nesting"),
    "wide.json": (lambda: "[" + "[]," * 3_000_000 + "[]]", "items"),
    "large.json": (lambda: " " * 10_000_001, "larger than"),
    "entities.xml": (entities, "not supported"),
    "defaults.xml": (
        lambda: (
            f'<!DOCTYPE a [<!ATTLIST a b CDATA "{"x" * 1_000_000}">]>'
            + NET.format("", "<a/>" * 100_000)
        ),
        "not supported",
    ),
    "namespace.xml": (
        lambda: NET.format(
            f' xmlns="{"x" * 1_000_000}"', "".join(f"<a{n}/>" for n in range(100_000))
        ),
        "not supported",
    ),
    "deep.xml": (lambda: NET.format("", "<a>" * 1_000_000 + "</a>" * 1_000_000), "'a'"),
    "long-cell.csv": (lambda: SHEET + b'\n"' + b"x" * 9_000_000, "field"),
    "wide.csv": (lambda: SHEET + b"," * 1_000_000 + b"\non,off,>" * 100_000, "columns"),
    "zeros.gz": (lambda: inflating(HISTORY, b"\0", 5_000), "100 MB"),
    "short-rows.gz": (lambda: inflating(HISTORY, b"x\n", 99), "lines"),
    "ligatures.gz": (lambda: inflating(HISTORY, "ﷺ".encode(), 99), "cells"),
    "spaces.gz": (
        lambda: gzip.compress(HISTORY + (b"light.lamp,on,1" + b" " * 9_000 + b"x\n") * 500),
        "not a date",
    ),
}
COMMANDS = {"csv": ["learn"], "gz": ["replay", "--control", "light.lamp"]}

# A list that is repeated by reference, as a YAML alias makes it, takes no room until it is read.
DOCUMENTS = {
    "deep lists": "read_sections({'limits': nested(lambda one: [one])})",
    "deep tuples": "read_sections({'limits': nested(lambda one: (one,))})",
    "deep negation": (
        "read_sections({'preferences': {'control': 'a.b', 'order': 1,"
        " 'when': nested(lambda one: {'not': one})}})"
    ),
    "repeated tuples": "read_sections({'limits': laughs(tuple)})",
    "repeated levels": (
        "read_sections({'preferences': [{'control': 'a.b', 'order': [[1] * 100] * 100}] * 1000})"
    ),
    "repeated evidence": (
        "read_sections({'habits':"
        " [{'control': 'a.b', 'order': 1, 'record': {'evidence': [1] * 100_000}}] * 1000})"
    ),
    "deep net": "CPNet.from_dict({'variables': {'a': nested(lambda one: [one])}})",
    "repeated combine": (
        "PossibilisticNet.from_dict({'variables': {'a': [1]}, 'combine': laughs(list)})"
    ),
    "many parents": (
        "CPNet.from_dict({'variables': {f'v{n}': [0, 1] for n in range(99)}, 'preferences':"
        " [{'variable': 'v0', 'when': {f'v{n}': 0 for n in range(1, 99)}, 'order': [0, 1]}]})"
    ),
}


def refusal(program, *arguments):
    """Run a program under the caps, and return the one short line with which it refuses."""
    command = [sys.executable, "-c", CAPS + program, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert done.returncode == 2, done.stderr[-2000:]
    assert done.stderr.count("\n") == 1
    assert len(done.stderr) < 1000
    return done.stderr


@pytest.mark.parametrize("name", FILES)
def test_a_file(name, tmp_path):
    make, words = FILES[name]
    content, path = make(), tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    command = COMMANDS.get(name.rpartition(".")[2], ["best"])
    assert words in refusal(RUN_COMMAND, *command, path).replace(str(path), "")


@pytest.mark.parametrize("name", DOCUMENTS)
def test_a_document(name):
    assert refusal(READ_DOCUMENT.format(DOCUMENTS[name])).strip()
