"""The three households of docs/examples.md, set up by forms alone and then lived in."""

from homeassistant.util.unit_system import US_CUSTOMARY_SYSTEM

from .forms import add_rule, condition, open_options, open_rule, open_setup
from .rooms import TestRoom

HOUR = 3600


async def set_up(home, controls, facets=None):
    dialog = await (await open_setup(home)).go({"name": "Home", "controls": controls})
    await dialog.go({"facets": facets} if facets else {})
    return TestRoom(home, dialog.screen["result"])


async def prefer(room, control, level, *steps):
    await add_rule(room, "preference", {"control": control}, {"levels": [level]}, *steps)


async def test_living_alone(home):
    blinds, lamp, heat, weather = "cover.blinds", "light.lamp", "climate.home", "weather.home"
    hall, bath, tv = "light.hall", "light.bathroom", "media_player.tv"
    up, smoke = "binary_sensor.out_of_bed", "binary_sensor.smoke"
    await home.add({light: {"brightness": 50} for light in (lamp, hall, bath)})
    await home.add({blinds: {"position": 0}, heat: {"state": "heat", "temperature": 20}})
    await home.add({weather: {}, tv: {}, up: {}, smoke: {}})
    room = await set_up(home, [blinds, lamp, heat, hall, bath])

    await prefer(room, blinds, "closed", "add_time_test", {"after": "21:00", "before": "07:30"})
    await prefer(room, blinds, "open", *condition(weather, "snowy"))
    await prefer(room, blinds, "closed", *condition(weather, "rainy", "pouring"))
    await prefer(room, blinds, "open")
    await prefer(room, lamp, "20", *condition(tv, "on", "playing"))
    await prefer(room, lamp, "100", *condition(blinds, "closed"))
    await add_rule(room, "limit", "temperature", {})
    await add_rule(room, "limit", "dark", {"controls": [hall, bath], "motion": up})
    await add_rule(room, "limit", "quiet", {"controls": [blinds]})
    all_on = ("custom", {"name": "Smoke"}, {"controls": [lamp, hall, bath]}, {"at_least": 100})
    await add_rule(room, "limit", *all_on, *condition(smoke, "on"), "details", {"place": "first"})
    await room.set_mode("act")

    def brightness(*lights):
        readings = (home.device(light).readings for light in lights)
        return [round(one["brightness"]) if one["state"] else 0 for one in readings]

    for sky, position in (("sunny", "open"), ("rainy", "closed"), ("snowy", "open")):
        await home.set(weather, state=sky)
        await home.advance(HOUR)
        assert home.state(blinds) == position
    await home.set(heat, temperature=15)
    await home.advance(6.5 * HOUR)
    assert home.state(heat, "temperature") == 18
    assert (home.state(blinds), brightness(lamp)) == ("closed", [100])
    await home.set(tv, state="playing")
    await home.advance(HOUR)
    assert brightness(lamp) == [20]

    await home.set(blinds, position=100)
    await home.advance(300)
    await room.call("release_hold")
    await home.set(up, state="on")
    assert (home.state(blinds), brightness(hall, bath)) == ("open", [30, 30])
    await home.set(smoke, state="on")
    await home.advance(10)
    assert brightness(lamp, hall, bath) == [100, 100, 100]


async def test_a_family_on_shifts(home):
    shutter, awning, lights = "cover.terrace", "cover.awning", "light.downstairs"
    valves, door, wind = (
        ["climate.lounge", "climate.kitchen"],
        "binary_sensor.terrace",
        "sensor.wind",
    )
    await home.add({valve: {"state": "heat", "temperature": 19} for valve in valves})
    await home.add({shutter: {"position": 100, "tilt": 50}, awning: {"position": 100}, door: {}})
    await home.add(
        {lights: {"brightness": 50, "color_temp": 3000}, wind: {"state": 5, "unit": "km/h"}}
    )
    early, late = "person.early_shift", "person.late_shift"
    for person in (early, late):
        home.hass.states.async_set(person, "not_home")
    facets = [shutter, f"{shutter}:tilt", awning, f"{lights}:power", *valves]
    room = await set_up(home, [shutter, awning, lights, *valves], facets)

    for valve in valves:
        await prefer(room, valve, "20", *condition(early, "home"))
        await prefer(room, valve, "22", *condition(late, "home"))
        await prefer(room, valve, "21", *condition(early, "home"), *condition(late, "home"))
    await add_rule(room, "limit", "door", {"controls": [shutter], "door": door})
    await add_rule(room, "limit", "wind", {"controls": [awning], "wind": wind, "above": 35})
    node_red = await home.hass.auth.async_create_user("Node-RED", group_ids=["system-users"])
    dialog = await open_options(room, "labels")
    await dialog.submit(machines=[dialog.offered("machines")["Node-RED"]])
    await room.set_mode("act")

    for person, state, degrees in (
        (early, "home", 20),
        (late, "home", 21),
        (early, "not_home", 22),
    ):
        home.hass.states.async_set(person, state)
        await home.advance(HOUR)
        assert [home.state(valve, "temperature") for valve in valves] == [degrees, degrees]

    await home.set(door, state="on")
    await home.ui("cover.close_cover", shutter, user=node_red)
    await home.advance(300)
    assert home.state(shutter, "current_position") == 100
    assert await room.overrides() == []

    await home.set(wind, state=50)
    await home.advance(60)
    await home.set(wind, state=10)
    for minutes, state in ((10, "closed"), (10, "open")):
        await home.advance(minutes * 60)
        await home.set(awning, position=100)
        await home.advance(120)
        assert home.state(awning) == state


async def test_a_home_worker_in_fahrenheit(home):
    home.hass.config.units = US_CUSTOMARY_SYSTEM
    shades, desk, fan, air = "cover.shades", "light.desk", "fan.ceiling", "climate.office"
    peak, migraine, call = "binary_sensor.peak_price", "switch.migraine", "binary_sensor.in_a_call"
    await home.add({shades: {"position": 100}, desk: {"state": "on", "brightness": 90}, fan: {}})
    await home.add({air: {"state": "heat_cool", "low": 68, "high": 74, "unit": "°F", "step": 1}})
    await home.add({peak: {}, migraine: {}, call: {}})
    room = await set_up(home, [shades, desk, fan, air])

    await prefer(room, fan, "on", *condition(peak, "on"))
    await prefer(room, f"{air}:high", "78", *condition(peak, "on"), *condition(fan, "on"))
    await prefer(room, f"{air}:high", "74")
    dim = ("custom", {"name": "Migraine"}, {"controls": [desk]}, {"at_most": 15})
    shut = ("add_requirement", {"controls": [shades]}, {"levels": ["closed"]})
    await add_rule(room, "limit", *dim, *shut, *condition(migraine, "on"))
    dialog = await open_rule(room, "limit")
    await dialog.go("custom", {"name": "Calls"}, {"controls": [shades]}, {"still": True})
    await dialog.go(*condition(call, "on"))
    assert "“Calls” would then give way to “Migraine”" in dialog.text
    await dialog.click("save")
    await room.set_mode("act")

    await home.set(peak, state="on")
    await home.advance(300)
    assert home.state(fan) == "on"
    assert (home.state(air, "target_temp_low"), home.state(air, "target_temp_high")) == (68, 78)
    await home.set(call, state="on")
    await home.set(migraine, state="on")
    await home.advance(300)
    assert (home.state(shades), round(home.device(desk).readings["brightness"])) == ("closed", 15)
    assert "clash" in room.alerts()
