"""Times each view of the panel in Chromium, for a room with 20 controls and a full journal.

Run it with `python -m benchmarks.panel`. The journal and the habits are made up.
"""

import asyncio
import shutil
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.async_api import Page, async_playwright

from demo.instance import Instance
from demo.stage import DemoRoom
from druthers.journal import Memory
from druthers.learning import MEMORY_DAYS, DayScore, History, Lessons
from druthers.room import Actor, Change, Habit, Level, Origin, Sample
from druthers.room.conditions import DAY, StateTest
from tests.browser.conftest import QUIET
from tests.browser.pages import open_page

LAMPS = [f"light.lamp_{number}" for number in range(20)]
SENSORS = [f"binary_sensor.motion_{number}" for number in range(20)]
LEVELS: list[Level] = ["off", 20, 50, 80]
CHANGES_A_DAY, READINGS_A_DAY, HABITS = 30, 100, 5  # of each lamp or sensor

# Each tab, and something that is there only once its view is complete.
VIEWS = {
    "Habits": ".sentence",
    "Timeline": "druthers-changes li",
    "Worth it?": ".bar span",
    "The net": ".order",
    "What if": "druthers-flips strong",
    "Teach": ".side, .notice h2",
    "Now": ".choice",
}
_WATCH_TASKS = """window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries().map((one) => one.duration)))
    .observe({type: "longtask"})"""


def crowded_past(now: float) -> tuple[History, Memory]:
    """Return as many days as a journal keeps, and habits for every lamp."""
    random, history, start = Random(0), History(), now - MEMORY_DAYS * DAY

    def moments(a_day: int) -> list[float]:
        return sorted(random.uniform(start, now) for _ in range(a_day * MEMORY_DAYS))

    for sensor in SENSORS:
        times = enumerate(moments(READINGS_A_DAY))
        history.extend(Sample(when, sensor, ("off", "on")[count % 2]) for count, when in times)
    for lamp in LAMPS:
        before = LEVELS[0]
        for when in moments(CHANGES_A_DAY):
            after = random.choice([level for level in LEVELS if level != before])
            actor = Actor(random.choice([Origin.PERSON, Origin.OURS, Origin.AUTOMATION]))
            key = int(when * 1000)
            history.extend([Change(key, when, lamp, before, after, actor, key)])
            before = after
    habits = tuple(
        Habit(
            lamp, (StateTest(sensor, (random.choice(["on", "off"]),)),), ((random.choice(LEVELS),),)
        )
        for lamp in LAMPS
        for sensor in random.sample(SENSORS, HABITS)
    )
    scores = tuple(DayScore(start + day * DAY, 400, 200, 210, 10) for day in range(MEMORY_DAYS))
    return history, Memory(Lessons(now, habits, (), scores))


async def time_views(page: Page) -> None:
    """Print how long each view takes to be complete, and the longest that the page is blocked."""
    await page.goto("/druthers")
    await page.locator(VIEWS["Now"]).first.wait_for()
    await page.evaluate(_WATCH_TASKS)
    print(f"{'view':<12}{'complete':>12}{'longest task':>16}")
    for tab, proof in VIEWS.items():
        link = page.locator("druthers-panel").get_by_role("link", name=tab, exact=True)
        await link.hover()
        began = time.perf_counter()
        await link.dispatch_event("click")
        await page.locator(f"druthers-panel main >> {proof}").first.wait_for()
        taken = (time.perf_counter() - began) * 1000
        await asyncio.sleep(1)
        longest = await page.evaluate("Math.max(0, ...tasks.splice(0))")
        print(f"{tab:<12}{taken:>9.0f} ms{f'{longest:.0f}' if longest else '< 50':>13} ms")


async def main(folder: Path) -> None:
    """Boot, fill the room, and look at it."""
    devices = {lamp: {"brightness": 50} for lamp in LAMPS} | {sensor: {} for sensor in SENSORS}
    async with Instance(folder, devices) as instance, async_playwright() as playwright:
        room = await DemoRoom.create(instance, "Hall", LAMPS, SENSORS)
        history, memory = crowded_past(time.time())
        await room.replace_past(history, memory)
        readings = sum(len(timeline.times) for timeline in history.timelines.values())
        print(f"{len(history.changes)} changes, {readings} readings, {len(LAMPS) * HABITS} habits")
        browser = await playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=QUIET
        )
        page, errors = await open_page(browser, instance.admin)
        await time_views(page)
        print(*errors, sep="\n", end="")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary)))
