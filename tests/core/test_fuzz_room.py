"""Any document gives a model that a room can use, or a DruthersError."""

import json

from hypothesis import given
from hypothesis import strategies as st

from druthers.errors import DruthersError
from druthers.room import Control, Mode, Model, Origin, Room, Sentences, Setup
from druthers.room.checks import check_model
from druthers.room.document import read_sections, write_habit, write_limit, write_preference
from druthers.room.foresight import foresee_clashes
from druthers.room.levels import Scale
from druthers.room.sentences import Names

from .fuzzing import damaged, each_awkward, fuzz
from .room.rooms import NOON

LAMP, BLINDS, HEAT, SCENE = "light.lamp", "cover.blinds", "climate.room", "select.scene"
LUX, DOOR, UNSEEN = "sensor.lux", "binary_sensor.door", "fan.unseen"
SETUP = Setup(
    (
        Control(LAMP, ("off", "on"), Scale(1, 100, unit="%"), ordered=True),
        Control(BLINDS, ("closed", "open"), Scale(0, 100, unit="%"), ordered=True),
        Control(HEAT, (), Scale(7, 35, 0.5, unit="°C"), ordered=True),
        Control(SCENE, ("Read", "Rest", "20")),
        Control(UNSEEN),
    ),
    context=(LUX, DOOR),
    place=(52.4, 4.9),
)
LEVELS = {LAMP: 40, BLINDS: "open", HEAT: 19, SCENE: "Read"}
PREFERENCES = [
    {
        "name": "Dusk",
        "control": LAMP,
        "when": [{"entity_id": LUX, "above": 1, "below": 50, "hysteresis": 5, "for": "00:05:00"}],
        "order": [[80, {"at_least": 90}], "on", "off"],
        "importance": 0.7,
    },
    {
        "control": BLINDS,
        "when": [{"entity_id": LAMP, "state": ["on"]}, {"after": "22:00", "before": "07:00"}],
        "order": ["closed", {"at_least": 10, "at_most": 60}],
    },
    {"control": SCENE, "when": {"not": {"weekday": ["sat", "sun"]}}, "order": ["Rest", 20]},
    {"control": UNSEEN, "when": {"entity_id": HEAT, "above": 18}, "order": [33]},
]
LIMITS = [
    {
        "name": "Frost",
        "when": [{"entity_id": "sun.sun", "attribute": "elevation", "below": -6}],
        "require": [{"control": HEAT, "at_least": 20, "at_most": 24}],
        "if_unknown": "enforce",
        "restore": False,
    },
    {
        "name": "Way out",
        "when": {"entity_id": [DOOR], "state": "on", "within": {"minutes": 5}, "stale_after": 600},
        "require": [
            {
                "any": [
                    {"control": [LAMP, BLINDS], "at_least": 50},
                    {"control": SCENE, "one_of": 20},
                ]
            },
            {"control": UNSEEN, "still": True},
        ],
        "correct": True,
    },
]
RECORD = {"overrides": 4, "days": 3, "kept": 2, "undone": 1, "evidence": [11, 12]}
HABITS = [{"control": HEAT, "when": {"after": "06:30"}, "order": [[21, 21.5]], "record": RECORD}]
DOCUMENT = {"preferences": PREFERENCES, "limits": LIMITS, "habits": HABITS}
# Damage to one rule at a time reaches further into it, and then into the room.
ONE_RULE = [{section: [rule]} for section, rules in DOCUMENT.items() for rule in rules]


def written(preferences, limits, habits):
    sections = {
        "preferences": (preferences, write_preference),
        "limits": (limits, write_limit),
        "habits": (habits, write_habit),
    }
    return {key: list(map(write, own)) for key, (own, write) in sections.items() if own is not None}


def run_a_room(model):
    """Check a model, and return the commands of a room that has it, or None if it is refused."""
    try:
        check_model(model, SETUP, SETUP.context.__contains__)
    except DruthersError:
        return None
    foresee_clashes(model.limits, SETUP)
    sentences = Sentences({control.id: control for control in SETUP.controls}, Names())
    assert all(map(sentences.preference, model.preferences))
    assert all(map(sentences.limit, model.limits))
    room = Room(SETUP, NOON)
    room.set_model(NOON, model)
    room.set_mode(NOON, Mode.ACT)
    for control, level in LEVELS.items():
        room.observe_level(NOON, control, level, Origin.DEVICE)
    room.observe_context(NOON, LUX, 20)
    room.observe_context(NOON, DOOR, "on")
    return [command for hours in (0, 1, 11) for command in room.step(NOON + hours * 3600)]


def test_the_undamaged_document_moves_a_room():
    preferences, limits, _ = read_sections(DOCUMENT)
    assert run_a_room(Model(preferences, limits))


def check(document):
    try:
        sections = read_sections(document)
    except DruthersError:
        return
    # Home Assistant stores it as JSON in UTF-8, and its writer has no integers past 64 bits.
    stored = json.dumps(written(*sections), allow_nan=False, ensure_ascii=False).encode()
    assert read_sections(json.loads(stored, parse_int=int64)) == sections
    preferences, limits, habits = (section or () for section in sections)
    run_a_room(Model((*preferences, *habits), limits))


def int64(text):
    assert abs(int(text)) < 2**63
    return int(text)


@fuzz(300)
@given(st.one_of(damaged(DOCUMENT), *(damaged(one, DOCUMENT) for one in ONE_RULE)))
def test_a_damaged_document_is_refused_or_reads_back_the_same_and_runs(document):
    check(document)


def test_so_is_one_with_an_awkward_value_anywhere():
    for rule in ONE_RULE:
        for document in each_awkward(rule):
            check(document)
