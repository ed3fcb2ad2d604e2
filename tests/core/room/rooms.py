"""A room of plain controls, for tests of the core."""

from druthers.room import Control, Mode, Model, Origin, Room, Setup
from druthers.room.document import read_sections

NOON = 1_799_064_000  # Monday 2027-01-04 12:00 UTC


def model_of(document):
    preferences, limits, _ = read_sections(document)
    return Model(preferences or (), limits or ())


def room_of(options, levels, document, mode=Mode.WATCH):
    """Return a room whose controls have these named options, and stand at these levels."""
    room = Room(Setup(tuple(Control(one, tuple(own)) for one, own in options.items())), NOON)
    room.set_model(NOON, model_of(document))
    room.set_mode(NOON, mode)
    for control, level in levels.items():
        room.observe_level(NOON, control, level, Origin.DEVICE)
    return room
