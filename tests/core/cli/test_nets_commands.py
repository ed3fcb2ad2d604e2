import json
import os
import subprocess
import sys

import pytest
import yaml

from druthers import CPNet, GaveUpError
from druthers.cli import main
from tests.core.nets.examples import BLINDS, DRESSING

NIGHT = "weather=fair,time=night,blinds="
XML = """<?xml version="1.0" encoding="UTF-8"?>
<PREFERENCE-SPECIFICATION>
<PREFERENCE-VARIABLE><VARIABLE-NAME>x1</VARIABLE-NAME>
 <DOMAIN-VALUE>1</DOMAIN-VALUE><DOMAIN-VALUE>2</DOMAIN-VALUE><DOMAIN-VALUE>3</DOMAIN-VALUE>
</PREFERENCE-VARIABLE>
<PREFERENCE-VARIABLE><VARIABLE-NAME>x2</VARIABLE-NAME>
 <DOMAIN-VALUE>1</DOMAIN-VALUE><DOMAIN-VALUE>2</DOMAIN-VALUE>
</PREFERENCE-VARIABLE>
<PREFERENCE-STATEMENT><STATEMENT-ID>p1_1</STATEMENT-ID><PREFERENCE-VARIABLE>x1</PREFERENCE-VARIABLE>
 <CONDITION>x2=2</CONDITION><PREFERENCE>3:1</PREFERENCE><PREFERENCE>1:2</PREFERENCE>
</PREFERENCE-STATEMENT>
<PREFERENCE-STATEMENT><STATEMENT-ID>p2</STATEMENT-ID><PREFERENCE-VARIABLE>x2</PREFERENCE-VARIABLE>
 <PREFERENCE>2:1</PREFERENCE>
</PREFERENCE-STATEMENT>
</PREFERENCE-SPECIFICATION>
"""
CSV = """weather,a.lamp,b.lamp,relation,weight
rain,on,off,better,4
fair,on,off,worse,4
rain,on,off,worse,0.5
"""
LEARNED = [
    {"variable": "lamp", "when": {"weather": "fair"}, "order": ["off", "on"]},
    {"variable": "lamp", "when": {"weather": "rain"}, "order": ["on", "off"]},
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a command on a file, and return the exit code, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(command, name, content, *arguments):
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return main([command, name, *arguments]), *capsys.readouterr()

    return run


def test_compare_prints_flips_and_warns_unless_the_weather_is_clamped(run):
    question = (
        "compare",
        "net.yaml",
        yaml.safe_dump(BLINDS, sort_keys=False),
        NIGHT + "closed",
        NIGHT + "open",
    )
    code, out, err = run(*question, "--shortest", "--json")
    answer = json.loads(out)
    assert (code, answer["relation"], len(answer["flips_back"])) == (0, "indifferent", 4)
    assert err.startswith("druthers: warning: blinds:")
    assert run(*question, "--clamp", "weather") == (
        0,
        "better\nfrom weather=fair, time=night, blinds=closed\n  blinds: closed -> open\n",
        "",
    )


def test_a_proof_is_kept_when_the_shortest_is_not_found_in_time(run, monkeypatch):
    def give_up(*_, **__):
        raise GaveUpError

    monkeypatch.setattr(CPNet, "shortest_flips", give_up)
    words = NIGHT + "closed", "--shortest", NIGHT + "open", "--clamp", "weather"
    code, out, err = run("compare", "net.json", json.dumps(BLINDS), *words)
    assert (code, out.splitlines()[::2]) == (1, ["better", "  blinds: closed -> open"])
    assert "fewer flips" in err


def test_a_bound_on_flips_is_not_silently_ignored(run):
    words = NIGHT + "closed", NIGHT + "open", "--max-flips", "1"
    code, _, err = run("compare", "net.json", json.dumps(BLINDS), *words)
    assert (code, err) == (2, "druthers: --max-flips needs --method sat_flip\n")


def test_an_unknown_relation_has_its_own_exit_code(run):
    outcomes = NIGHT + "open", "weather=fair,time=day,blinds=open"
    found = run("compare", "net.json", json.dumps(BLINDS), *outcomes, "--method", "sat_flip")
    assert found[:2] == (1, "unknown\n")


def test_a_gencpnet_net_and_query(run, tmp_path):
    def outcome(label, *values):
        items = "".join(
            f"<ASSIGNMENT><PREFERENCE-VARIABLE>x{number}</PREFERENCE-VARIABLE>"
            f"<VALUATION>{value}</VALUATION></ASSIGNMENT>"
            for number, value in enumerate(values, 1)
        )
        return f"<OUTCOME><LABEL>{label}</LABEL>{items}</OUTCOME>"

    query = (
        f"<PREFERENCE-QUERY>{outcome('WORSE', 3, 2)}{outcome('BETTER', 2, 1)}</PREFERENCE-QUERY>"
    )
    (tmp_path / "dt.xml").write_text(query)
    assert run("best", "net.xml", XML) == (0, "x1=3, x2=2\n", "")
    _, out, _ = run("compare", "net.xml", XML, "--query", "dt.xml")
    assert out == "worse\nfrom x1=3, x2=2\n  x1: 3 -> 2\n  x2: 2 -> 1\n"


def test_best_under_constraints(run):
    question = "best", "net.json", json.dumps(BLINDS), "--given", "weather=rain", "--top", "9"
    _, out, _ = run(*question, "--forbid", "time=day,blinds=closed")
    assert out.splitlines() == [
        "weather=rain, time=day, blinds=open",
        "weather=rain, time=night, blinds=closed",
    ]
    assert run(*question, "--forbid", "weather=rain") == (
        1,
        "",
        "druthers: no outcome is feasible\n",
    )


def test_yaml_values_stay_as_written_and_weights_make_a_possibilistic_net(run):
    net = "variables: {lamp: [on, off, 22:00]}\npreferences: [{variable: lamp, weights: {on: .5}}]"
    _, out, _ = run("best", "net.yml", net, "--forbid", "lamp=off", "--top", "3", "--json")
    assert list(map(json.loads, out.splitlines())) == [
        {"outcome": {"lamp": "22:00"}, "degree": "1"},
        {"outcome": {"lamp": "on"}, "degree": "0.5"},
    ]


def test_compare_by_degree_and_by_inclusion(run):
    outcomes = [f"trousers=black,shirt=red,shoes=white,jacket={own}" for own in ("red", "white")]
    question = "compare", "net.json", json.dumps(DRESSING), *outcomes
    assert run(*question)[1] == "incomparable\na has degree β*δ2\nb has degree β*ε2\n"
    assert "a violates: jacket, shirt\n" in run(*question, "--inclusion")[1]
    assert run(*question, "--shortest")[0] == 2


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace(",", ";").replace("\n", "\r\n"),
        CSV.replace(",", ";").replace("0.5", "0,5").replace("r;4", "r;1.200"),
        CSV.replace(",", "\t").replace("better", ">").replace("worse", "<"),
        "My lamp, last week\n\n" + CSV.replace("\n", "\n,,,,\n").replace(",", " , "),
        CSV.replace("b.lamp,relation", "B.Lamp,RELATION").replace("rain,on,off,w", "Rain,ON,off,W"),
    ],
)
def test_learn_reads_a_csv_however_it_was_saved(run, text):
    code, out, _ = run("learn", "seen.csv", text)
    assert (code, yaml.safe_load(out)["preferences"]) == (0, LEARNED)
    assert run("best", "net.yaml", out, "--given", "weather=rain")[1] == "weather=rain, lamp=on\n"


def test_one_number_is_one_value_however_it_is_spelled(run):
    text = "a.heat,b.heat,relation\n21.5,18,>\n18.0,2.15E+01,<\n"
    assert yaml.safe_load(run("learn", "seen.csv", text)[1])["variables"] == {
        "heat": ["18", "21.5"]
    }


def test_an_ambiguous_weight_takes_an_option(run):
    text = 'a.lamp,b.lamp,relation,weight\non,off,>,"1,200"\non,off,<,9\n'
    assert "line 2: the comma in 1,200" in run("learn", "seen.csv", text)[2]
    assert "order: ['on', 'off']" in run("learn", "seen.csv", text, "--decimal", "point")[1]
    assert "order: ['off', 'on']" in run("learn", "seen.csv", text, "--decimal", "comma")[1]


def test_ignore_takes_a_column_or_a_pair_that_the_file_has(run):
    text = "note,a.lamp,b.lamp,a.fan,b.fan,relation\nhi,on,off,1,1,>\n"
    out = run("learn", "seen.csv", text, "--ignore", "Note", "--ignore", "fan")[1]
    assert list(yaml.safe_load(out)["variables"]) == ["lamp"]
    assert "--ignore: 'notes' is not one of" in run("learn", "seen.csv", text, "--ignore=notes")[2]


def test_the_exact_learner_refuses_noise(run):
    code, _, err = run("learn", "seen.csv", CSV, "--method", "exact")
    assert code == 2
    assert err.startswith("druthers: No net found")


def start(*words, then="", **variables):
    """Start the command in a process of its own, and run `then` when it is done."""
    program = f"import sys; from druthers.cli import main; code = main()\n{then}\nsys.exit(code)"
    return subprocess.Popen(
        [sys.executable, "-c", program, *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
    )


def test_a_pipe_gets_utf_8_whatever_the_locale(tmp_path):
    (path := tmp_path / "seen.csv").write_text(CSV.replace("fair", "très beau"), encoding="utf-8")
    with start("learn", path, PYTHONIOENCODING="cp1252") as process:
        assert "très beau" in process.communicate()[0].decode()


def test_a_reader_may_stop_early(tmp_path):
    variables = {name: list(range(99)) for name in "xyz"}
    (path := tmp_path / "net.json").write_text(json.dumps({"variables": variables}))
    with start("best", path, "--top", "19000") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_question_about_a_net_loads_no_room(tmp_path):
    (path := tmp_path / "net.json").write_text(json.dumps(BLINDS))
    with start("best", path, then="print(*sys.modules)") as process:
        loaded = process.communicate()[0].decode().split()
    assert "druthers.cli.best" in loaded
    assert "druthers.room" not in loaded


_LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(9))
BAD_FILES = {
    "missing.yaml": (None, "No such file"),
    "empty.yaml": ("", "net: expected a mapping, found nothing"),
    "syntax.yaml": ("variables:\n  a: [1\nb: }", "line 3"),
    "twice.yaml": ("variables:\n  a: [1]\n  a: [2]", "line 2: the key 'a' appears twice"),
    "deep.yaml": ("[" * 100_000, "more than 12 levels"),
    "deep-block.yaml": ("- " * 5_000, "more than 12 levels"),
    "aliases.yaml": (_LAUGHS, "more than 2,000,000 items"),
    "large.yaml": ("#" * 1_000_001, "larger than 1 MB"),
    "latin.yaml": (b"a: 1\nb: caf\xe9", "line 2: not UTF-8"),
    "syntax.json": ('{"variables":\n}', "line 2"),
    "deep.json": ("[" * 1_000_000, "more than 12 levels"),
    "value.json": (json.dumps(BLINDS).replace('"snow"}', '"hail"}'), "preferences[3].when.weather"),
    "cut.xml": (XML[:200], "line 4"),
    "pair.xml": (XML.replace("3:1", "3"), "PREFERENCE-STATEMENT 1: expected two parts"),
    "other.xml": (XML.replace("CONDITION", "REGARDLESS-OF"), "'REGARDLESS-OF' is not one of"),
    "header.csv": ("a.lamp,b.lamp\non,off", "no header"),
    "lonely.csv": (CSV.replace("b.lamp", "b.light"), "line 1: expected both a.lamp and b.lamp"),
    "relation.csv": (CSV.replace("worse", "wurse"), "line 3, relation: 'wurse'"),
    "short.csv": (CSV + "rain,on\n", "line 5, b.lamp: expected a value"),
    "comma.csv": (CSV.replace("0.5", "0,5"), "line 4: expected nothing in a column with no title"),
    "weight.csv": (CSV.replace("0.5", "-1"), "line 4.weight: expected a number from 0"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_line_that_names_the_place(run, name):
    content, message = BAD_FILES[name]
    code, out, err = run("learn" if name.endswith("csv") else "best", name, content)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert err.startswith(f"druthers: {name}: ")
    assert message in err
