"""The harness boots a real Home Assistant that keeps to loopback."""

import socket

import psutil
import pytest

from demo.instance import BootError
from demo.websocket import CommandError

BLINDS = "cover.blinds"


def bound_addresses(instance):
    connections = psutil.Process(instance.pid).net_connections("inet")
    return {tuple(connection.laddr) for connection in connections}


async def test_drive_and_restart(boot):
    instance = await boot({BLINDS: {"position": 100, "travel_time": 1, "area": "Bedroom"}})
    admin = instance.admin
    components = (await admin.get("/api/config"))["components"]
    assert {"frontend", "recorder", "history", "logbook", "automation", "script"} <= {*components}
    assert {"scene", "input_boolean", "input_number", "input_select"} <= {*components}

    await admin.post("/api/services/cover/close_cover", {"entity_id": BLINDS})
    await admin.wait_for_state(BLINDS, "closed")
    async with admin.websocket() as websocket:
        trigger = {"trigger": "state", "entity_id": BLINDS, "to": "open"}
        opened = await websocket.subscribe("subscribe_trigger", trigger=trigger)
        await admin.set_by_hand(BLINDS, position=40)
        event = await websocket.next_event(opened)
    assert event["variables"]["trigger"]["to_state"]["attributes"]["current_position"] == 40
    got = await admin.call("virtual_home.get_commands", device=BLINDS, response=True)
    assert [command["action"] for command in got["commands"]] == ["close_cover"]

    group = {"name": "All blinds", "entities": [BLINDS], "hide_members": False}
    flow = await admin.config_flow("group", {"next_step_id": "cover"}, group)
    assert flow["type"] == "create_entry"
    guest = await instance.create_user("guest")
    with pytest.raises(CommandError, match="unauthorized"):
        await guest.command("config/auth/list")
    assert bound_addresses(instance) == {("127.0.0.1", instance.port)}

    first_pid = instance.pid
    await instance.restart()
    assert instance.pid != first_pid
    assert (await guest.state(BLINDS))["attributes"]["current_position"] == 40
    assert bound_addresses(instance) == {("127.0.0.1", instance.port)}

    await instance.kill()
    assert instance.pid is None
    await instance.start()
    await admin.wait_for_state("cover.all_blinds", "open", current_position=40)


async def test_a_port_in_use_is_refused_before_anything_is_sent_to_it(boot):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BootError, match="in use"):
        await boot(port=taken.getsockname()[1])


async def test_a_mistaken_device_fails_the_boot(boot):
    with pytest.raises(BootError, match="travel_tiem"):
        await boot({BLINDS: {"travel_tiem": 5}})
