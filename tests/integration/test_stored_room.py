"""A room as each released format stored it. Every later version must open these, whole."""

import json
import shutil
from pathlib import Path

import pytest
from pytest_homeassistant_custom_component.common import MockConfigEntry

from custom_components.druthers.runtime.keeper import journal_of

from .rooms import TestRoom

LAMP, BLINDS, HEAT, WEATHER = "light.lamp", "cover.blinds", "climate.home", "weather.home"
DEVICES = {
    LAMP: {"brightness": 50, "state": False},
    BLINDS: {"position": 100},
    HEAT: {"temperature": 20},
    WEATHER: {"state": "sunny"},
    "sensor.wind": {"state": 5},
}
STORED = Path(__file__).parents[1] / "fixtures/room_format_1"


# Five minutes after it was stored: a storm had just passed, and the blinds were shut by hand.
@pytest.mark.freeze_time("2027-01-10 12:10:00-08:00")
async def test_format_1(hass, home):
    await home.add(DEVICES | {BLINDS: {"position": 0}, HEAT: {"temperature": 22}})
    entry = MockConfigEntry(
        domain="druthers", **json.loads((STORED / "entry.json").read_text("utf-8"))
    )
    entry.add_to_hass(hass)
    path = journal_of(hass, entry).path
    path.parent.mkdir()
    shutil.copy(STORED / "journal.db", path)
    assert await hass.config_entries.async_setup(entry.entry_id)
    room = TestRoom(home, entry)

    evening = [[(LAMP, "off", 60)], [(LAMP, 60, "off")]]
    assert await room.overrides() == [*evening * 6, [(BLINDS, "open", "closed")]]
    model = (await room.call("export_model"))["model"]
    assert [limit["name"] for limit in model["limits"]] == ["Storm", "Dim"]
    assert len(model["preferences"]) == 1
    stored = {(habit["control"], *habit["order"]) for habit in model["habits"]}
    learned = {
        (habit["control"], *habit["order"]) for habit in (await room.call("learn"))["habits"]
    }
    # A third habit, off at night, had been forgotten.
    assert stored == learned == {(LAMP, 60), (BLINDS, 40)}
    assert await room.held() == {BLINDS}
    assert not room.repairs()

    await home.set(LAMP, brightness=100)
    await home.advance(600)
    assert (home.state(HEAT, "temperature"), home.state(LAMP, "brightness")) == (22, 255)
    await home.advance(3600)
    assert (home.state(HEAT, "temperature"), home.state(LAMP, "brightness")) == (20, 230)
