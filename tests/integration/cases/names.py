"""The devices and the rules that the cases share."""

BLINDS, LAMP, HEAT, WEATHER = "cover.blinds", "light.lamp", "climate.valve", "weather.home"
MINUTE, HOUR, DAY = 60, 3600, 86400


def prefer(control, level, **test):
    """Return a preference for one level, when a test holds or always."""
    return {"control": control, "order": [level], "when": [test] if test else []}


def wanting(*preferences):
    return {"preferences": list(preferences)}


async def assert_nothing(room):
    """No override is logged, and nothing is held."""
    assert await room.overrides() == []
    assert not room.entry.runtime_data.room.state.holds.latest
