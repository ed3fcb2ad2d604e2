"""Any file gives the command line an answer, or an error of one line."""

import gzip
import io
import json
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from druthers.cli import main

from .cli.test_nets_commands import CSV, XML
from .fuzzing import SYNTAX, fuzz, garbled
from .nets.examples import BLINDS, DRESSING

QUERY = """<PREFERENCE-QUERY>{}{}</PREFERENCE-QUERY>""".format(
    *(
        f"<OUTCOME><LABEL>{label}</LABEL>"
        + "".join(
            f"<ASSIGNMENT><PREFERENCE-VARIABLE>{name}</PREFERENCE-VARIABLE>"
            f"<VALUATION>{value}</VALUATION></ASSIGNMENT>"
            for name in ("x1", "x2")
        )
        + "</OUTCOME>"
        for label, value in (("BETTER", 2), ("WORSE", 1))
    )
)
HISTORY = """entity_id,state,last_changed,current_temperature,temperature
climate.room,heat,2027-03-13T08:00:00.000Z,18.5,19
number.level,1.5,2027-03-13 09:00+01:00
sensor.lux,"1,234.5",13.03.2027 18:05
light.lamp,dim,13/3/27 6:06 PM
climate.room,heat,"March 13, 2027 19:05",19,21.5
number.level,3,46460.5
light.lamp,off|bright,1805040000
sensor.lux,12,2027-03-15T08:00:00Z
"""
REPLAY = [
    "replay",
    "--json",
    *(f"--control={one}" for one in ("climate.room", "number.level", "light.lamp")),
]
FILES = {
    "net.yaml": (["best"], yaml.safe_dump(BLINDS, default_flow_style=None).encode()),
    "net.json": (["best"], json.dumps(DRESSING).encode()),
    "net.xml": (["best"], XML.encode()),
    "query.xml": (["compare", "net.xml", "--query"], QUERY.encode()),
    "seen.csv": (["learn"], CSV.encode()),
    "history.csv": (REPLAY, HISTORY.encode()),
    "history.csv.gz": (REPLAY, gzip.compress(HISTORY.encode(), mtime=0)),
}


def run(name, content):
    """Return the exit code, after checking that it comes with an answer or with one line."""
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(out), redirect_stderr(err):
        Path("net.xml").write_text(XML, encoding="utf-8")
        Path(name).write_bytes(content)
        code = main([*FILES[name][0], name])
    if code == 2:
        assert err.getvalue().startswith("druthers: ")
        assert (out.tell(), err.getvalue().count("\n")) == (0, 1)
    else:
        assert code == 0
        assert out.tell()
    return code


@pytest.mark.parametrize("name", FILES)
def test_the_undamaged_files_are_read(name):
    assert run(name, FILES[name][1]) == 0


@pytest.mark.parametrize("name", FILES)
@fuzz(80)
@given(data=st.data())
def test_a_garbled_file(name, data):
    run(name, data.draw(garbled(FILES[name][1])))


@pytest.mark.parametrize("name", ["seen.csv", "history.csv"])
@fuzz(100)
@given(data=st.data())
def test_a_sheet_with_awkward_cells(name, data):
    rows = [line.split(b",") for line in FILES[name][1].splitlines()]
    for _ in range(data.draw(st.integers(1, 3))):
        row = rows[data.draw(st.integers(1, len(rows) - 1))]
        row[data.draw(st.integers(0, len(row) - 1))] = data.draw(st.sampled_from(SYNTAX))
    run(name, b"\n".join(map(b",".join, rows)))
