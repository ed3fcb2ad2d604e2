"""A page on the panel, with the checks that every view must pass."""

import os
from pathlib import Path

from playwright.async_api import expect

AXE = Path(__file__).parents[2] / "frontend" / "node_modules" / "axe-core" / "axe.min.js"
WIDE, PHONE = {"width": 1280, "height": 900}, {"width": 360, "height": 740}
LOOKS = [("dark", PHONE), ("light", PHONE), ("dark", WIDE), ("light", WIDE)]

_SERIOUS_FINDINGS = """async (element) => (await axe.run(element)).violations
    .filter(({impact}) => impact === "serious" || impact === "critical")
    .map(({id, nodes}) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)"""
_SPILLS = "(element) => element.scrollWidth > element.clientWidth + 1"


class Tour:
    def __init__(self, page, room):
        self.page, self.room, self.admin = page, room, room.instance.admin
        self.panel = page.locator("druthers-panel")

    async def open(self, tab):
        """Follow a tab by keyboard."""
        link = self.panel.get_by_role("navigation").get_by_role("link", name=tab, exact=True)
        await link.press("Enter")
        await expect(link).to_have_attribute("aria-current", "page")

    def button(self, name, within=None):
        return (within or self.panel).get_by_role("button", name=name)

    def item(self, text):
        return self.panel.get_by_role("listitem").filter(has_text=text).first

    async def sees(self, text):
        await expect(self.panel.get_by_text(text).first).to_be_visible()

    async def confirm(self, verb):
        await self.button(verb, self.panel.get_by_role("dialog")).click()

    async def inspect(self, name, part=None):
        """In both themes and at both sizes, nothing spills sideways and axe finds nothing serious.

        Set DRUTHERS_SCREENSHOTS to a folder to get a picture of each.
        """
        page, part = self.page, part or self.panel
        await expect(part.get_by_text("Loading…")).to_have_count(0)
        if not await page.evaluate("'axe' in window"):
            await page.add_script_tag(path=AXE)
        for theme, size in LOOKS:
            await page.emulate_media(color_scheme=theme)
            await page.set_viewport_size(size)
            await page.wait_for_function(
                "([dark, narrow]) => { const app = document.querySelector('home-assistant');"
                " const main = app.shadowRoot.querySelector('home-assistant-main');"
                " return app.hass.themes.darkMode === dark && main.narrow === narrow }",
                arg=[theme == "dark", size is PHONE],
            )
            if folder := os.environ.get("DRUTHERS_SCREENSHOTS"):
                await page.evaluate("scrollTo(0, 0)")
                path = Path(folder) / f"{name}-{theme}-{size['width']}.png"
                await page.screenshot(path=path, full_page=True, animations="disabled")
            assert not await part.evaluate(_SPILLS), (name, size)
            # One theme at each size covers both the colours and the layouts.
            if (theme == "dark") == (size is PHONE):
                assert await part.evaluate(_SERIOUS_FINDINGS) == [], (name, theme)
