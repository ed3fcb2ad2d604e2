"""Every view of the panel, and the card, in Chromium against the demo.

Booting is slow, so one test takes all the steps in turn.
"""

import re
import time

import pytest
from playwright.async_api import expect

from demo.living_room import BLINDS, DASHBOARD_PATH, HEATING, LAMP, WEATHER
from demo.stage import DemoRoom, demo_instance, furnish
from druthers.journal import Memory
from druthers.learning import History, Hunch, Lessons
from druthers.room import Habit
from druthers.room.conditions import ClockTest

from .pages import open_page
from .tour import AXE, WIDE, Tour

MARKUP = "<img src=x onerror=alert(1)><b>Fan</b>"
FAN = "switch.fan"
RAIN = {"control": BLINDS, "when": [{"entity_id": WEATHER, "state": "rainy"}], "order": ["closed"]}
SUN = {"control": BLINDS, "when": [{"entity_id": WEATHER, "state": "sunny"}], "order": ["open"]}
EVENING = {"control": HEATING, "when": [{"after": "21:00"}], "order": [[19, 20], 18]}
SNUG = {"control": HEATING, "when": [{"entity_id": LAMP, "above": 90}], "order": [22]}


async def set_mode(tour, mode):
    await tour.admin.call("select.select_option", entity_id="select.living_room_mode", option=mode)


async def now(tour):
    # Stated, so that what follows does not hang on the learner's tuning or the time of day.
    await tour.room.call("import_model", model={"preferences": [RAIN, SUN, EVENING, SNUG]})
    await tour.page.goto("/druthers")
    await expect(tour.item("Blinds: open → closed")).to_contain_text("because Weather is rainy")
    await set_mode(tour, "suggest")
    await tour.admin.set_by_hand(LAMP, state="on", brightness=55)
    await expect(tour.item("Lamp: 55%")).to_contain_text(re.compile(r"Held until [A-Z][a-z]{2}\b"))
    await tour.sees("Set Blinds to closed")
    await tour.inspect("now")

    await tour.button("Yes, do it", tour.item("Set Blinds to closed")).click()
    await tour.admin.wait_for_state(BLINDS, "closed", within=60)
    await tour.button("Release Lamp").click()
    await expect(tour.button("Release Lamp")).to_have_count(0)
    await tour.button("Suspend for an hour Comfortable").click()
    await tour.confirm("Suspend")
    await expect(tour.item("Comfortable")).to_contain_text("Suspended until")
    await tour.button("Resume").click()
    await expect(tour.item("Comfortable")).to_contain_text("In force")
    await set_mode(tour, "watch")


async def worth(tour):
    await tour.open("Worth it?")
    await tour.sees(re.compile(r"Would have saved [1-9]\d* of \d+ changes"))
    await tour.inspect("worth")
    await tour.panel.get_by_text("Show as a table").click()
    assert await tour.panel.get_by_role("rowheader").count() >= 4
    await tour.button("Let it act").click()
    await tour.admin.wait_for_state("select.living_room_mode", "act", within=60)
    await tour.button("Only watch").click()
    await tour.sees("Druthers is only watching")


async def net(tour):
    await tour.open("The net")
    await tour.button("Heating").press("Enter")
    row = tour.panel.get_by_role("row").filter(has_text="it is after 21:00").first
    await expect(row.get_by_role("img", name="is as good as")).to_have_count(1)
    await expect(row.get_by_role("img", name="is better than").first).to_be_visible()
    otherwise = tour.panel.get_by_role("row").filter(has_text="Otherwise")
    await expect(otherwise.get_by_role("img", name="not known").first).to_be_visible()
    await tour.inspect("net")
    await tour.panel.get_by_role("button", name="Weather", exact=True).click()
    await tour.sees("Weather → Blinds")


async def what_if(tour):
    await tour.open("What if")
    await tour.panel.get_by_label("Time of day").fill("12:00")
    await tour.panel.get_by_role("combobox", name="Weather").select_option("sunny")
    await tour.sees("Blinds: closed → open")
    await tour.panel.get_by_role("combobox", name="Second").select_option(label="The room as it is")
    await tour.sees("The first is better.")
    steps = tour.panel.locator("druthers-flips .steps")
    await expect(steps).to_contain_text("Blinds: closed → open")
    await tour.inspect("what-if")
    assert (await tour.admin.state(BLINDS))["state"] == "closed"
    await tour.button("Back to now").click()
    await tour.sees("as preferred when Weather is rainy")


async def timeline(tour):
    async def overrides():
        return len((await tour.room.call("get_journal"))["overrides"])

    await tour.open("Timeline")
    await expect(tour.item("→ 55%")).to_contain_text("by hand")
    await tour.inspect("timeline")
    await tour.button("This was not a person", tour.item("→ 55%")).click()
    await expect(tour.item("→ 55%")).to_contain_text("by an automation")

    await tour.panel.get_by_label("From").fill("2020-01-01T00:00")
    await tour.sees("also deletes changes that are not listed")
    await tour.panel.get_by_label("To", exact=True).fill("2020-01-02T00:00")
    await tour.sees("0 changes in the week shown")
    await expect(tour.panel.get_by_text("Nothing changed")).to_have_count(0)
    await tour.button("Clear the selection").click()

    title = tour.panel.get_by_role("heading", level=2).first
    for _ in range(3):
        shown = await title.inner_text()
        await tour.button("Earlier week").click()
        await expect(title).not_to_have_text(shown)
    await tour.panel.locator(".days button").nth(2).click()
    before, box = await overrides(), await tour.panel.locator(".track").first.bounding_box()
    await tour.page.mouse.move(box["x"] + box["width"] * 0.25, box["y"] + 10)
    await tour.page.mouse.down()
    await tour.page.mouse.move(box["x"] + box["width"] * 0.75, box["y"] + 10)
    await tour.page.mouse.up()
    await expect(tour.panel.get_by_label("From")).to_have_value(re.compile("T0[56]:"))
    end = tour.panel.get_by_label("To", exact=True)
    await end.fill((await end.input_value())[:11] + "21:30")
    await tour.inspect("timeline-day")
    await tour.button("Forget this span").click()
    await expect(tour.panel.get_by_role("dialog")).to_contain_text(re.compile("9:30|21:30"))
    await tour.confirm("Forget")
    await expect(tour.panel.locator(".track .gap").first).to_be_attached()
    assert await overrides() < before


async def habits(tour):
    async def model():
        return (await tour.room.call("export_model"))["model"]

    await tour.open("Habits")
    learned = (await model())["habits"]
    best = max(learned, key=lambda habit: habit["record"]["overrides"])
    await tour.button("Why?", tour.item(best["sentence"])).click()
    await expect(tour.panel.locator("druthers-evidence li").first).to_contain_text("→")
    await tour.inspect("habits")
    await tour.button("Why?", tour.item(best["sentence"])).click()

    heating = next(habit for habit in learned if habit["control"] == HEATING)
    lamp, *_, other = (habit for habit in learned if habit["control"] == LAMP)
    await tour.button("Edit", tour.item(heating["sentence"])).click()
    await tour.panel.get_by_role("spinbutton", name="Level").fill("22.5")
    await tour.inspect("editor")
    await tour.confirm("Save")
    await tour.sees("Heating: 22.5 °C")
    assert (await model())["preferences"][-1]["order"] == [22.5]
    await tour.button("Pin", tour.item(lamp["sentence"])).click()
    await expect(tour.button("Pin", tour.item(lamp["sentence"]))).to_have_count(0)
    assert (await model())["preferences"][-1]["control"] == LAMP
    await tour.button("Forget", tour.item(other["sentence"])).click()
    await tour.confirm("Forget")
    await expect(tour.item(other["sentence"])).to_have_count(0)


async def a_new_room_named_in_markup(tour):
    room = await DemoRoom.create(tour.room.instance, MARKUP, [FAN], [WEATHER])
    await tour.panel.get_by_label("Room").select_option(label=MARKUP)
    await tour.sees("No habits yet")
    await tour.inspect("empty")
    for tab, text in {
        "Now": f"{MARKUP} stays off",
        "Timeline": "Nothing changed in this span",
        "Worth it?": "No score yet",
        "The net": "Nothing depends on anything yet",
        "What if": f"{MARKUP}: off",
        "Teach": MARKUP,
    }.items():
        await tour.open(tab)
        await expect(tour.panel.locator("main").get_by_text(text).first).to_be_visible()
        await expect(tour.panel.locator("img, b")).to_have_count(0)
    return room


async def teach(tour):
    await tour.sees("Which would you rather?")
    await tour.inspect("teach")
    await tour.panel.locator(".side", has=tour.page.get_by_text("on", exact=True)).click()
    await tour.sees("1 answer given")
    await tour.open("Habits")
    await expect(tour.item(f"{MARKUP}: ")).to_contain_text("From answers to questions")


async def a_hunch(tour, room):
    hunch = Hunch(Habit(FAN, (ClockTest(after=20 * 3600),), (("on",),)), days=2, out_of=3)
    await room.replace_past(History(), Memory(Lessons(time.time(), hunches=(hunch,))))
    await expect(tour.item("on when it is after 20:00")).to_contain_text("Seen on 2 of 3 days")


async def a_stopped_room(tour, room):
    await tour.admin.command("config_entries/disable", entry_id=room.entry_id, disabled_by="user")
    await tour.sees("This room is not running")
    await tour.admin.request("DELETE", f"/api/config/config_entries/entry/{room.entry_id}")
    await tour.sees("Stated preferences")


async def german(tour):
    language = {"language": "de", "number_format": "language", "time_format": "language"}
    await tour.admin.command("frontend/set_user_data", key="language", value=language)
    await tour.page.reload()
    await tour.sees("Festgelegte Vorlieben")
    await tour.inspect("german")


async def card(tour):
    card = tour.page.locator("druthers-card")
    await tour.page.goto(f"/{DASHBOARD_PATH}")
    await expect(card).to_be_visible()
    await tour.admin.set_by_hand(BLINDS, position=100, transition=0)
    await tour.room.call("release_hold", response=False)
    await tour.room.call("choose_preferred_state", controls=[BLINDS])
    await expect(card).to_contain_text("Druthers closed Blinds because Weather is rainy.")
    await tour.admin.wait_for_state(BLINDS, "closed", within=60)
    await tour.inspect("card", card)
    await tour.button("Not like that", card).click()
    await expect(card).to_contain_text("Put back")
    await tour.admin.wait_for_state(BLINDS, "open", within=60)


@pytest.mark.skipif(not AXE.exists(), reason="axe-core is missing: run scripts/frontend")
async def test_the_panel_and_the_card(browser, tmp_path):
    async with demo_instance(tmp_path, more_devices={FAN: {"name": MARKUP}}) as instance:
        room = await furnish(instance)
        await room.call("learn")
        page, errors = await open_page(browser, instance.admin, viewport=WIDE)
        tour = Tour(page, room)
        for step in (now, worth, net, what_if, timeline, habits):
            await step(tour)
        new_room = await a_new_room_named_in_markup(tour)
        await teach(tour)
        await a_hunch(tour, new_room)
        await a_stopped_room(tour, new_room)
        await german(tour)
        await page.close()

        resident = await instance.create_user("resident")
        page, residents_errors = await open_page(browser, resident, viewport=WIDE)
        await card(Tour(page, room))
        assert errors + residents_errors == []
        assert not re.search(r"ERROR .*(druthers|websocket_api)", instance.log())
