"""A call for one end of a thermostat's range sets the other too, and both must be right."""

import pytest
from homeassistant.core import callback

from .cases.names import is_on, limit, limited, prefer, wanting
from .rooms import add_room

AIR, COLD = "climate.air", "binary_sensor.cold"
LOW, HIGH, MODE = f"{AIR}:low", f"{AIR}:high", f"{AIR}:mode"


@pytest.fixture
def thermostat(home, monkeypatch):
    """Return a function that adds a slow range thermostat, which shows no setpoints while off."""

    async def add(**settings):
        await home.add({AIR: {"low": 17, "high": 26, "report_delay": 3, **settings}, COLD: {}})
        device = home.device(AIR)
        write = device._async_write_ha_state  # noqa: SLF001

        @callback
        def hide_and_write():
            if device.hvac_mode == "off":
                ends = ("target_temperature", "target_temperature_low", "target_temperature_high")
                device._set_native(**dict.fromkeys(ends))  # noqa: SLF001
            write()

        monkeypatch.setattr(device, "_async_write_ha_state", hide_and_write)
        hide_and_write()

    return add


def ranges_sent(home):
    calls = (data for action, data in home.commands(AIR) if action == "set_temperature")
    return {(data["target_temp_low"], data["target_temp_high"]) for data in calls}


async def switch_off(home):
    await home.set(AIR, state="off")
    await home.advance(600)
    assert home.state(AIR, "target_temp_high") is None


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(("control", "sent"), [(LOW, (21, 26)), (HIGH, (17, 21))])
async def test_it_wakes_with_its_other_end_as_last_seen(home, thermostat, control, sent, restarts):
    await thermostat()
    room = await add_room(home, [control])
    await switch_off(home)
    if restarts:
        await room.reload()
    await room.state(limited(limit("Mild", control, one_of=[21])))
    await home.advance(60)
    assert ranges_sent(home) == {sent}


@pytest.mark.parametrize(
    ("low", "high", "sent"),
    [
        ({"at_least": 18}, {"at_most": 30}, (18, 24)),
        ({"at_least": 23}, {"at_most": 30}, (23, 25)),
        ({"at_least": 18}, {"at_most": 22}, (18, 22)),
        ({"at_least": 18}, {"at_least": 26, "at_most": 28}, (18, 26)),
        ({"at_most": 15}, {"at_least": 26}, (15, 26)),
    ],
)
async def test_an_end_never_seen_is_a_usual_one_that_the_limits_allow(
    home, thermostat, low, high, sent
):
    await thermostat(state="off")
    model = limited(limit("Low", LOW, **low), limit("High", HIGH, **high))
    room = await add_room(home, [LOW, HIGH], model=model)
    await home.advance(600)
    assert ranges_sent(home) == {sent}
    assert set(room.alerts()) == {"corrected"}
    assert await room.overrides() == []


@pytest.mark.parametrize(
    ("high", "sent"),
    [({"at_most": 30}, (22, 22)), ({"one_of": [20, 25]}, (22, 25)), ({"at_least": 24}, (22, 24))],
)
async def test_an_end_is_pushed_only_to_what_is_allowed_and_goes_back(home, thermostat, high, sent):
    await thermostat(high=20)
    warm = limit("Warm", LOW, is_on(COLD), at_least=22)
    model = limited(warm, limit("High", HIGH, is_on(COLD), **high))
    room = await add_room(home, [LOW, HIGH], model=model)
    await home.set(COLD, state=True)
    await home.advance(600)
    assert ranges_sent(home) == {sent}
    await home.set(COLD, state=False)
    await home.advance(600)
    assert ranges_sent(home) == {sent, (17, 20)}
    assert set(room.alerts()) == {"corrected"}


async def test_a_wish_does_not_push_an_end_that_is_being_corrected(home, thermostat):
    await thermostat(high=20)
    model = limited(limit("High", HIGH, is_on(COLD), at_least=22, at_most=24))
    model |= wanting(prefer(LOW, 26, **is_on(COLD)))
    await add_room(home, [LOW, HIGH], model=model, mode="act")
    await home.set(COLD, state=True)
    await home.advance(3600)
    assert all(22 <= high <= 24 for _, high in ranges_sent(home))
    assert len(home.commands(AIR)) <= 2


@pytest.mark.parametrize(("first", "sent"), [(LOW, (28, 28)), (HIGH, (15, 15))])
async def test_of_two_wishes_that_cross_the_earlier_wins(home, thermostat, first, sent):
    await thermostat()
    wishes = sorted([prefer(LOW, 28), prefer(HIGH, 15)], key=lambda one: one["control"] != first)
    room = await add_room(home, [LOW, HIGH], model=wanting(*wishes), mode="act")
    await home.advance(3600)
    assert (ranges_sent(home), len(home.commands(AIR))) == ({sent}, 1)
    assert (await room.choose())[wishes[1]["control"]]["reason"].endswith(
        f"is to be {sent[0]} °C so as not to upset another setting of that device."
    )


async def test_a_correction_keeps_what_someone_has_just_asked_of_the_other_end(home, thermostat):
    await thermostat()
    await add_room(home, [LOW], model=limited(limit("Warm", LOW, is_on(COLD), at_least=20)))
    await home.ui("climate.set_temperature", AIR, target_temp_low=17, target_temp_high=23)
    await home.set(COLD, state=True)
    await home.advance(60)
    assert ranges_sent(home) == {(17, 23), (20, 23)}


@pytest.mark.parametrize(("high", "seen", "wakes"), [(24, 1, True), (28, 1, False), (24, 0, False)])
async def test_a_mode_wakes_it_only_at_setpoints_known_to_be_allowed(
    home, thermostat, high, seen, wakes
):
    await thermostat(high=high, state="heat_cool" if seen else "off")
    room = await add_room(home, [HIGH, MODE])
    await switch_off(home)
    await room.call("release_hold")
    await room.state(limited(limit("Cool", HIGH, at_most=25)) | wanting(prefer(MODE, "heat_cool")))
    await room.choose()
    assert bool(home.commands(AIR)) is wakes


@pytest.mark.parametrize(
    ("control", "last", "mode"),
    [(AIR, "heat_cool", "heat"), (LOW, "cool", "heat_cool"), (HIGH, "cool", "cool")],
)
async def test_it_wakes_in_a_mode_that_keeps_to_the_setpoint(home, thermostat, control, last, mode):
    await thermostat(temperature=20, state=last, modes=["off", "heat", "cool", "heat_cool"])
    room = await add_room(home, [control])
    await switch_off(home)
    await room.state(limited(limit("Mild", control, one_of=[21])))
    await home.advance(60)
    choice = (await room.choose())[control]
    assert (home.state(AIR), choice["from"]) == (mode, 21)


async def test_an_answer_gives_the_call_that_would_be_sent(home, thermostat):
    await thermostat()
    room = await add_room(home, [LOW, HIGH], model=wanting(prefer(LOW, 19), prefer(HIGH, 23)))
    calls = [choice["data"] for choice in (await room.choose(apply=False)).values()]
    assert {(one["target_temp_low"], one["target_temp_high"]) for one in calls} == {(19, 23)}
