"""Set up, override, restart, choose: in a real Home Assistant, over HTTP and websocket."""

BLINDS, LAMP, WEATHER = "cover.blinds", "light.lamp", "weather.home"
DEVICES = {
    BLINDS: {"position": 100},
    LAMP: {"brightness": 50, "state": False},
    WEATHER: {"state": "rainy"},
}
RAINING = [{"entity_id": WEATHER, "state": "rainy"}]
MODEL = {
    "preferences": [
        {"control": BLINDS, "when": RAINING, "order": ["closed", "open"]},
        {"control": LAMP, "when": RAINING, "order": [100]},
    ],
    "limits": [{"name": "Soft light", "require": [{"control": LAMP, "at_most": 60}]}],
}


async def test_set_up_override_restart_choose(boot):
    instance = await boot(DEVICES)
    admin = instance.admin
    room = await admin.add_room("Living room", [BLINDS, LAMP], [WEATHER])
    await admin.wait_for_state("select.living_room_mode", "watch")
    await admin.call("druthers.import_model", config_entry_id=room, model=MODEL)
    await admin.post(
        "/api/services/cover/set_cover_position", {"entity_id": BLINDS, "position": 40}
    )
    await admin.wait_for_state(BLINDS, current_position=40)

    await instance.restart()

    journal = await admin.call("druthers.get_journal", config_entry_id=room, response=True)
    assert [one["changes"] for one in journal["overrides"]] == [
        [{"control": BLINDS, "from": "open", "to": 40}]
    ]
    answer = await admin.command(
        "call_service",
        domain="druthers",
        service="choose_preferred_state",
        service_data={"config_entry_id": room},
        return_response=True,
    )
    choices = [(one["to"], one["status"]) for one in answer["response"]["choices"]]
    assert choices == [(40, "held"), (60, "limited")]
    await admin.wait_for_state(LAMP, "on", brightness=153)
    complaints = [
        line
        for line in instance.log().splitlines()
        if "druthers" in line and (" ERROR " in line or "blocking call" in line)
    ]
    assert not complaints
