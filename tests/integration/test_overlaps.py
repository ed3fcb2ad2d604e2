"""Requests that overlap each other, a person, a reload or a change of the room's controls."""

import asyncio
import threading

import pytest
from homeassistant.exceptions import ServiceValidationError

from custom_components.druthers import backup
from custom_components.druthers.core.journal import Journal
from custom_components.druthers.core.room.ranking import Ranked
from custom_components.druthers.runtime.keeper import journal_of
from custom_components.druthers.settings import async_set_options

from .rooms import add_room

LAMP, BLINDS, WEATHER = "light.lamp", "cover.blinds", "weather.home"
BRIGHT = {"preferences": [{"control": LAMP, "order": [80]}]}


@pytest.fixture
async def room(home):
    weather = {"state": "sunny", "temperature": 15}
    await home.add(
        {LAMP: {"brightness": 50, "state": True}, BLINDS: {"position": 100}, WEATHER: weather}
    )
    return await add_room(home, [LAMP, BLINDS], [WEATHER])


def start(hass, room, action, **data):
    data["config_entry_id"] = room.entry.entry_id
    return hass.async_create_task(hass.services.async_call("druthers", action, data, True))


async def model_of(room):
    return (await room.call("export_model"))["model"]


async def test_two_imports_at_once_both_stay(hass, room):
    limits = [
        {"name": f"L{n}", "require": [{"control": LAMP, "at_least": n}]} for n in range(1, 26)
    ]
    await asyncio.gather(
        start(hass, room, "import_model", model={"limits": limits}),
        start(hass, room, "import_model", model=BRIGHT),
    )
    model = await model_of(room)
    assert (len(model["limits"]), len(model["preferences"])) == (25, 1)


@pytest.mark.parametrize("asking", [{"alternatives": 2}, {"ranking": "possibilistic"}])
async def test_a_person_who_acts_during_a_ranking_is_not_undone(
    hass, home, room, monkeypatch, asking
):
    await room.state(BRIGHT)
    began, resume, outcomes = threading.Event(), threading.Event(), Ranked.outcomes

    def slowly(*args):
        began.set()
        resume.wait(30)
        return outcomes(*args)

    monkeypatch.setattr(Ranked, "outcomes", slowly)
    choosing = start(hass, room, "choose_preferred_state", **asking)
    await hass.async_add_executor_job(began.wait)
    home.device(LAMP).async_set(brightness=20)
    await asyncio.sleep(0)
    resume.set()
    await choosing
    assert not home.commands(LAMP)


async def test_a_request_to_a_room_that_is_removed_fails_and_leaves_no_file(hass, home, room):
    runtime, folder = room.entry.runtime_data, journal_of(hass, room.entry).path.parent
    await hass.config_entries.async_remove(room.entry.entry_id)
    with pytest.raises(Exception, match="reloaded or removed"):
        await runtime.tutor.async_learn()
    assert not list(folder.iterdir())


async def test_habits_sleep_while_their_control_is_out_of_the_room(hass, home, room):
    await room.state(
        {"habits": [{"control": BLINDS, "order": [40], "record": {"overrides": 9, "days": 9}}]}
    )
    async_set_options(hass, room.entry, controls=[LAMP])
    await home.advance(3 * 86400)
    exported = await model_of(room)
    assert exported["habits"] == []
    await room.state(exported)
    async_set_options(hass, room.entry, controls=[LAMP, BLINDS])
    await home.settle()
    assert (await room.choose(apply=False))[BLINDS]["to"] == 40
    changes = (await room.call("get_journal", everyone=True))["changes"]
    assert [one["to"] for one in changes if one["control"] == BLINDS] == ["open", None, "open"]


async def test_a_sensor_has_no_reading_while_it_is_out_of_the_room(hass, home, room):
    for context in ([], [WEATHER]):
        await home.advance(3600)
        async_set_options(hass, room.entry, context=context)
    await home.settle()
    history = await room.entry.runtime_data.keeper.async_use(lambda journal: journal.history())
    assert history.timelines[WEATHER].values[-3:] == [
        home.state(WEATHER),
        None,
        home.state(WEATHER),
    ]


async def test_a_control_whose_level_a_limit_tests_cannot_be_removed(hass, room):
    lit = {
        "name": "Lit",
        "when": [{"entity_id": BLINDS, "below": 20}],
        "require": [{"control": LAMP, "at_least": 30}],
    }
    await room.state({"limits": [lit]})
    flow = await hass.config_entries.flow.async_init(
        "druthers", context={"source": "reconfigure", "entry_id": room.entry.entry_id}
    )
    flow = await hass.config_entries.flow.async_configure(flow["flow_id"], {"controls": [LAMP]})
    assert flow["errors"] == {"controls": "control_in_use"}


async def test_an_answer_holds_for_what_it_assumed_and_outranks_a_pause_and_a_veto(home, room):
    answer = {"a": {BLINDS: 40}, "b": {BLINDS: "open"}, "assume": {"Weather.Home": "rainy"}}
    await home.call("switch.turn_off", room.entity("switch", "learning"))
    await room.call("record_preference", **answer)
    (habit,) = (await model_of(room))["habits"]
    assert habit["when"] == [{"entity_id": WEATHER, "state": "rainy"}]
    await room.call("forget", habit=habit["id"])
    await home.advance(60)
    await room.call("record_preference", **answer)
    assert (await room.choose(assume={WEATHER: "rainy"}, at=1320))[BLINDS]["to"] == 40


@pytest.mark.parametrize(
    "model",
    [
        {
            "habits": [
                {"control": LAMP, "when": [{"entity_id": "sensor.none", "above": 1}], "order": [80]}
            ]
        },
        {
            "preferences": [
                {"control": LAMP, "when": [{"entity_id": BLINDS, "state": "shut"}], "order": [80]}
            ]
        },
        {
            "preferences": [
                {
                    "control": LAMP,
                    "when": [{"entity_id": WEATHER, "state": "unavailable"}],
                    "order": [80],
                }
            ]
        },
    ],
)
async def test_a_test_that_could_never_hold_is_refused(room, model):
    with pytest.raises(ServiceValidationError, match=r"sensor\.none|shut|unavailable"):
        await room.state(model)


async def test_the_last_date_there_is_means_for_ever(room):
    assert await room.call("get_journal", end="9999-12-31 23:59:59") == {"overrides": []}


@pytest.mark.parametrize("meanwhile", ["backup", "removal"])
async def test_a_backup_and_a_removal_wait_for_an_edit_of_the_journal(
    hass, home, room, monkeypatch, meanwhile
):
    folder = journal_of(hass, room.entry).path.parent
    began, resume, forget_span = threading.Event(), threading.Event(), Journal.forget_span

    def slowly(*args):
        began.set()
        resume.wait(30)
        forget_span(*args)

    monkeypatch.setattr(Journal, "forget_span", slowly)
    forgetting = start(hass, room, "forget", everything=True)
    await hass.async_add_executor_job(began.wait)
    waiting = hass.async_create_task(
        backup.async_pre_backup(hass)
        if meanwhile == "backup"
        else hass.config_entries.async_remove(room.entry.entry_id)
    )
    for _ in range(20):
        await hass.async_add_executor_job(threading.Event().wait, 0.01)
    waited = not waiting.done()
    resume.set()
    await waiting
    await backup.async_post_backup(hass)
    await asyncio.gather(forgetting, return_exceptions=True)
    assert waited
    assert bool(list(folder.iterdir())) == (meanwhile == "backup")
