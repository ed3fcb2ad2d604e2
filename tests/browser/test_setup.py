"""A room, a limit and a preference are set up, and the action is run, all by clicking.

Set DRUTHERS_SCREENSHOTS to a folder to keep a picture of each screen.
"""

import os
import re
from itertools import count

from playwright.async_api import expect

from .pages import open_page

BLINDS, HEAT = "cover.blinds", "climate.radiator"
HERE = {"area": "Lounge"}
DEVICES = {
    BLINDS: {"position": 100, "tilt": 50, **HERE},
    HEAT: {"state": "heat", "temperature": 16, **HERE},
    "light.lamp": {"brightness": 50, **HERE},
    "binary_sensor.motion": {"device_class": "motion", **HERE},
    "weather.forecast": {"state": "rainy"},
}
RAW = re.compile(r"\b[a-z]+_[a-z_]+\b|\{\w+\}|Translation error|\*\*")


class Screens:
    """Clicks through the dialog of a flow."""

    def __init__(self, page):
        self.page, self.dialog = page, page.locator("dialog-data-entry-flow")
        self._numbers = count(1)

    async def see(self, text):
        """Wait for a screen, and check that it shows no raw key."""
        await expect(self.dialog.get_by_text(text).first).to_be_visible()
        await self.picture(text)
        await expect(self.dialog.get_by_text(RAW).filter(visible=True)).to_have_count(0)

    async def picture(self, name):
        if folder := os.environ.get("DRUTHERS_SCREENSHOTS"):
            await self.page.wait_for_timeout(700)
            name = re.sub(r"\W+", "_", name)[:30]
            await self.page.screenshot(path=f"{folder}/{next(self._numbers):02}_{name}.png")

    async def press(self, name):
        await self.dialog.get_by_role("button", name=re.compile(f"^({name})$")).last.click()

    async def click(self, text):
        await self.dialog.get_by_text(text, exact=True).click()

    async def pick(self, picker, text):
        await picker.locator("ha-picker-field, ha-button").last.click()
        choices = self.page.locator("ha-picker-combo-box")
        await choices.locator("input").fill(text)
        await choices.get_by_text(text, exact=True).first.click()

    async def go_on(self):
        await self.press("Next|Submit")


async def add_room(screens):
    page, dialog = screens.page, screens.dialog
    await page.goto("/config/integrations/dashboard/add?domain=druthers")
    await page.get_by_role("button", name="OK").click()
    await screens.see("Add a room")
    await dialog.get_by_role("textbox", name="Name").fill("Lounge")
    await screens.pick(dialog.locator("ha-selector-area"), "Lounge")
    await screens.go_on()
    for title in ("Is this the room?", "What should Druthers look after?", "Get a head start"):
        await screens.see(title)
        await screens.go_on()
    await screens.press("Finish|Skip and finish")


async def add_limit(screens):
    await screens.page.get_by_role("button", name="Add limit").click()
    await screens.see("Add a limit")
    await screens.click("Keep a temperature range")
    await screens.see("The lowest setting")
    await screens.go_on()
    await screens.see("Radiator between 18 °C and 25 °C, at all times")
    await screens.click("Save")
    await screens.press("Finish")


async def add_preference(screens):
    dialog = screens.dialog
    await screens.page.get_by_role("button", name="Add preference").click()
    await screens.see("Add a preference")
    await screens.click("Blinds")
    await screens.go_on()
    await screens.see("What is best?")
    await screens.pick(dialog.locator("ha-selector-select"), "closed")
    await screens.go_on()
    await screens.see("Blinds: always closed.")
    await screens.click("Add a condition: a device, sensor or person")
    await screens.see("What does it depend on?")
    await screens.pick(dialog.locator("ha-selector-entity"), "Forecast")
    await screens.go_on()
    await screens.see("When does it apply?")
    await screens.pick(dialog.locator("ha-selector-state"), "Rainy")
    await screens.go_on()
    await screens.see("Blinds: closed when Forecast is rainy.")
    await screens.click("Save")
    await screens.press("Finish")


async def run_action(screens):
    page = screens.page
    await page.goto("/config/tools/action")
    await screens.pick(page.locator("ha-service-picker"), "Choose preferred state")
    await screens.pick(page.locator("ha-selector-config_entry"), "Lounge")
    await page.get_by_role("button", name="Perform action").click()
    await expect(page.get_by_text("because Forecast is rainy").first).to_be_visible()
    await screens.picture("action")


async def test_set_up_by_clicking(boot, browser):
    instance = await boot(DEVICES)
    admin = instance.admin
    page, _ = await open_page(browser, admin, viewport={"width": 1000, "height": 1100})
    screens = Screens(page)
    try:
        await add_room(screens)
        await admin.wait_for_state("select.lounge_mode", "watch")
        await page.goto("/config/integrations/integration/druthers")
        await add_limit(screens)
        await admin.wait_for_state(HEAT, temperature=18)
        await add_preference(screens)
        await admin.wait_for_state("sensor.lounge_preferred_blinds", "closed")
        await screens.picture("integration")
        assert (await admin.state(BLINDS))["state"] == "open"
        await run_action(screens)
        await admin.wait_for_state(BLINDS, "closed")
    finally:
        await screens.picture("last")
    assert not re.search(r"(ERROR|WARNING).*custom_components\.druthers", instance.log())
