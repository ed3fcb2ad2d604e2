"""Diagnostics help with a bug, and do not show who lives here or when."""

import json

from custom_components.druthers import diagnostics
from custom_components.druthers.diagnostics import async_get_config_entry_diagnostics

from .rooms import add_room

LAMP = "light.lamp"
MODEL = """
preferences:
  - name: Private words
    control: light.lamp
    when: [{entity_id: person.grandmother, state: home}, {after: "21:45"}]
    order: [30]
habits:
  - {control: light.lamp, when: [{before: "06:10"}], order: [70], record: {evidence: [987654]}}
"""


async def test_diagnostics_are_redacted(home):
    await home.add({LAMP: {"brightness": 50}})
    home.hass.states.async_set("person.grandmother", "home")
    room = await add_room(home, [LAMP], ["person.grandmother"])
    await room.call("relabel", who="Resident", **{"as": "machine"})
    await room.state(MODEL)
    await home.set(LAMP, state="on", brightness=37)
    await home.advance(300)
    report = await async_get_config_entry_diagnostics(home.hass, room.entry)
    assert report["controls"][LAMP]["habits"] == 1
    assert report["options"]["context"] == ["person.redacted_1"]
    assert report["preferences"][0]["when"][0]["entity_id"] == "person.redacted_1"
    for secret in ("grandmother", "Private", "21:45", "06:10", "987654", "37", home.resident.id):
        assert secret not in json.dumps(report)


async def test_a_room_that_is_not_running_still_gives_its_settings(home):
    await home.add({LAMP: {}})
    room = await add_room(home, [LAMP])
    await home.hass.config_entries.async_unload(room.entry.entry_id)
    report = await async_get_config_entry_diagnostics(home.hass, room.entry)
    assert (report["options"]["controls"], "problems" in report) == ([LAMP], False)


async def test_where_someone_goes_and_on_which_day_is_redacted(hass, home):
    await home.add({"light.lamp": {}})
    hass.states.async_set("person.resident", "home")
    when = [{"entity_id": "person.resident", "state": ["Clinic", "Club"]}, {"weekday": "tue"}]
    model = {"preferences": [{"control": "light.lamp", "when": when, "order": ["off"]}]}
    room = await add_room(home, ["light.lamp"], model=model)
    report = await diagnostics.async_get_config_entry_diagnostics(hass, room.entry)
    assert report["preferences"][0]["when"] == [
        {"entity_id": "person.redacted_1", "state": "**REDACTED**"},
        {"weekday": "**REDACTED**"},
    ]
