"""What the logbook says of our commands."""

from homeassistant.setup import async_setup_component
from homeassistant.util import dt as dt_util
from pytest_homeassistant_custom_component.components.recorder.common import (
    async_wait_recording_done,
)

from .rooms import add_room

BLINDS, WEATHER = "cover.blinds", "weather.home"
RAIN = "preferences: [{control: cover.blinds, when: {entity_id: weather.home, state: rainy}, order: 0}]"


async def test_a_command_is_told_with_its_reason(recorder_mock, home, hass_ws_client):
    assert await async_setup_component(home.hass, "logbook", {})
    await home.add({BLINDS: {"position": 100, "report_delay": 1}, WEATHER: {"name": "Weather"}})
    await add_room(home, [BLINDS], model=RAIN, mode="act")
    start = dt_util.utcnow().isoformat()
    await home.advance(1)
    await home.set(WEATHER, state="rainy")
    await home.advance(2)
    await async_wait_recording_done(home.hass)
    client = await hass_ws_client(home.hass)

    async def entries(**narrowed):
        await client.send_json_auto_id(
            {"type": "logbook/get_events", "start_time": start, **narrowed}
        )
        return (await client.receive_json())["result"]

    line = "closed Blinds because Weather is rainy"
    told = [(one["name"], one["message"]) for one in await entries() if "message" in one]
    assert told == [("Druthers", line)]
    closed = [one for one in await entries(entity_ids=[BLINDS]) if one.get("state") == "closed"]
    assert [one["context_message"] for one in closed] == [line]
