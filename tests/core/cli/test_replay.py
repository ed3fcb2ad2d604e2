"""`druthers replay`, on files as Home Assistant writes them and as spreadsheets save them."""

import gzip
import json
import random
from datetime import UTC, datetime, timedelta

import pytest

from druthers.cli import history, main
from druthers.cli.history import Spelling, read_download

START = datetime(2027, 3, 1, tzinfo=UTC)
HEADER = "entity_id,state,last_changed"
CLIMATE = "current_temperature,hvac_action,target_temp_high,target_temp_low,temperature"
LAMP, SOFA = "light.lamp", "binary_sensor.sofa"


def iso(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def evenings(control, sitting, away, days=16):
    """Return rows for someone who sits down at no fixed time, and then sets a control."""
    rng, rows = random.Random(0), [(SOFA, "off", START), (control, away, START)]
    for day in range(days):
        sat = START + timedelta(days=day, minutes=rng.randrange(8 * 60, 20 * 60))
        left = sat + timedelta(minutes=rng.randrange(60, 180))
        for moment, sofa, level in ((sat, "on", sitting), (left, "off", away)):
            rows += [(SOFA, sofa, moment), (control, level, moment + timedelta(seconds=30))]
    lines = []
    for entity, cells, moment in sorted(rows, key=lambda row: row[0]):
        state, *attributes = cells.split(",")
        lines.append(",".join([entity, state, iso(moment), *attributes]))
    return lines


@pytest.fixture
def write(tmp_path):
    def write(*lines):
        path = tmp_path / "history.csv"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        return path

    return write


@pytest.fixture
def replay(capsys):
    def replay(path, *options, control=LAMP):
        code = main(["replay", str(path), "--control", control, "--time-zone", "UTC", *options])
        return code, *capsys.readouterr()

    return replay


def levels(out):
    orders = (habit["order"][0] for habit in json.loads(out)["habits"])
    return {order[0] if isinstance(order, list) else order for order in orders}


def test_it_prints_habits_and_a_score_and_no_bar_off_a_terminal(write, replay):
    code, out, err = replay(write(HEADER, *evenings(LAMP, "on", "off")))
    assert (code, err) == (0, "")
    assert "Lamp: on when Sofa is on." in out
    assert "changes by hand on" in out
    assert "I would have saved" in out


def test_the_score_is_out_of_sample_and_gzip_changes_nothing(write, replay):
    path = write(HEADER, *evenings(LAMP, "on", "off"))
    report = json.loads(replay(path, "--json")[1])
    assert 16 <= report["score"]["saved"] <= report["score"]["changes"] - 4
    assert report["score"]["wrong"] == 0
    path.write_bytes(gzip.compress(path.read_bytes()))
    assert json.loads(replay(path, "--json")[1]) == report


@pytest.mark.parametrize(
    ("columns", "control", "sitting", "away", "expected"),
    [
        (CLIMATE, "climate.room", "heat,19,heating,,,21.5", "heat,19,idle,,,17", {21.5, 17}),
        (CLIMATE, "climate.room", "heat_cool,70,,76,71,", "heat_cool,70,,76,62,", {71, 62}),
        (CLIMATE, "climate.room:mode", "heat,19,,,,21", "off,19,,,,21", {"heat", "off"}),
        (
            "action,current_humidity,humidity",
            "humidifier.air",
            "on,,40,55",
            "off,,40,55",
            {55, "off"},
        ),
        ("", "select.scene", "reading", "none", {"reading", "none"}),
        ("", "number.flow", "0.3", "0.1", {0.3, 0.1}),
        ("", "fan.room", "low|high", "off", {"low", "off"}),
        ("", "climate.room", "21", "17", {"21", "17"}),
    ],
)
def test_each_kind_of_control(write, replay, columns, control, sitting, away, expected):
    path = write(f"{HEADER},{columns}", *evenings(control.partition(":")[0], sitting, away))
    assert levels(replay(path, "--json", control=control)[1]) == expected


def test_a_state_that_anything_meets_is_no_change(write, replay):
    out = replay(write(HEADER, *evenings("fan.room", "low", "*")), "--json", control="fan.room")[1]
    assert json.loads(out)["score"]["changes"] == 0


def test_a_stray_year_is_a_hole_and_not_decades_of_lessons(write, replay):
    path = write(HEADER, *evenings(LAMP, "on", "off"), f"{SOFA},on,1997-03-01T10:00:00Z")
    report = json.loads(replay(path, "--json")[1])
    assert report["score"]["days"] < 20
    assert len(report["habits"]) == 2


def test_a_column_that_two_domains_share_is_read_for_both(write):
    path = write(
        f"{HEADER},{CLIMATE},current_temperature,operation_mode,temperature",
        "climate.room,heat,2027-03-01T10:00:00.000Z,19,idle,,,21",
        "water_heater.tank,eco,2027-03-01T10:00:00.000Z,,,,,,48,eco,55",
    )
    entries = read_download(path, Spelling()).entries
    assert [entry.attributes["temperature"] for entry in entries] == ["21", "55"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffentity_id;state;last_changed\r\nsensor.t;1234,5;13.03.2027 18:05",
        'My home\n\nEntity ID,State,Last Changed\n,,\nSENSOR.T,"1,234.5",3/13/27 6:05 PM',
        "sep=\t\nlast_changed\tentity_id\tstate\n13/03/2027 18:05:00\tsensor.t\t1.234,5",
        f'{HEADER}\nsensor.t, 1 234.5 ,"March 13, 2027 7:05 pm +01:00"',
        f"{HEADER}\nsensor.t,1234.5,2027/03/13 18:05",
        f"{HEADER}\nsensor.t,1234.5,13-Mar-27 18:05:00 UTC",
        f"{HEADER}\nsensor.t,1234.5,46459.7534722222",
        f"{HEADER}\nsensor.t,1234.5,1804961100",
    ],
)
def test_a_spreadsheets_spellings(write, text):
    download = read_download(write(text), Spelling())
    moment = datetime(2027, 3, 13, 18, 5, tzinfo=UTC).timestamp()
    assert [entry[:4] for entry in download.entries] == [(moment, "sensor.t", "1234.5", {})]
    assert not download.bad_rows


def test_two_downloads_may_be_joined(write):
    header, row = "Entity ID,State,Last Changed", f"{LAMP},on,{iso(START)}"
    download = read_download(write(header, row, header, row), Spelling())
    assert (len(download.entries), download.bad_rows) == (2, [])


def test_rows_in_any_order_give_the_same_result(write, replay):
    rows = evenings(LAMP, "on", "off")
    expected = replay(write(HEADER, *rows))
    random.Random(1).shuffle(rows)
    assert replay(write(HEADER, *rows)) == expected


@pytest.mark.parametrize(
    ("row", "option", "spelling", "state", "month"),
    [
        ("sensor.t,1,02/03/2027 10:00", "--date-order", Spelling("dmy"), "1", 3),
        ("sensor.t,1,02/03/2027 10:00", "--date-order", Spelling("mdy"), "1", 2),
        ('sensor.t,"1,234",2027-03-02 10:00', "--decimal", Spelling(decimal=","), "1.234", 3),
        ('sensor.t,"1,234",2027-03-02 10:00', "--decimal", Spelling(decimal="."), "1234", 3),
    ],
)
def test_what_is_ambiguous_takes_an_option(write, replay, row, option, spelling, state, month):
    path = write(HEADER, row)
    code, _, err = replay(path)
    assert code == 2
    assert "line 2" in err
    assert option in err
    [entry] = read_download(path, spelling).entries
    assert (entry.state, datetime.fromtimestamp(entry.time, UTC).month) == (state, month)


def test_times_with_no_zone_are_said_to_be_utc(write, replay):
    path = write(HEADER, f"{LAMP},on,2027-03-02 10:00")
    assert "--local-times" in replay(path)[2]
    assert replay(path, "--local-times")[2] == ""


def test_bad_rows_are_reported_by_line_and_the_rest_is_used(write, replay):
    bad = [f"{LAMP},on", f"{LAMP},on,yesterday", "Total,3,4", f'{LAMP},"on,2027-03-02T10:00Z']
    bad += [f"{LAMP},on,2027-03-02", f"{LAMP},on,March 10:00", f"sensor.t,1,5,{iso(START)}"]
    bad += [f"{LAMP},onn,{iso(START)}"]
    code, out, err = replay(write(HEADER, *bad, *evenings(LAMP, "on", "off")), "--json")
    assert [row["line"] for row in json.loads(out)["bad_rows"]] == list(range(2, 10))
    assert "Line 3: 'yesterday' is not a date" in err
    assert (code, levels(out)) == (0, {"on", "off"})


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        (None, (), "No such file"),
        (b"", (), "no header"),
        (HEADER.encode(), (), "no usable rows"),
        (HEADER.encode("utf-16"), (), "not UTF-8"),
        (gzip.compress(HEADER.encode())[:-9], (), "damaged"),
        (gzip.compress(bytes(1_000_001)), (), "larger than 1 MB"),
        (
            ...,
            ("--control", "light.lump"),
            "no rows for light.lump. Its possible controls are: light.lamp",
        ),
        (..., ("--control", SOFA), "cannot be a control"),
        (..., ("--control", f"{LAMP}:color_temp"), "does not give the levels"),
        (..., ("--time-zone", "Europe/Atlantis"), "not a time zone"),
        (..., ("--latitude", "50"), "--longitude"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_one_short_error(write, replay, monkeypatch, content, options, words):
    monkeypatch.setattr(history, "MOST_MEGABYTES", 1)
    path = write(HEADER, *evenings(LAMP, "on", "off", days=1))
    if content is None:
        path.unlink()
    elif content is not ...:
        path.write_bytes(content)
    code, out, err = replay(path, *options)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
