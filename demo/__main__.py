"""Boots a real Home Assistant in which Druthers has learned from a simulated resident."""

import argparse
import asyncio
import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from .instance import PASSWORD, USERNAME, BootError, Instance
from .living_room import DASHBOARD_PATH, PRESENCE, WEATHER
from .past import ACTING_DAYS, WATCHING_DAYS
from .stage import demo_instance, furnish

_RESTART = 100  # the exit code by which Home Assistant asks to be started again


async def _show(instance: Instance) -> bool:
    """Set the room up and print what it does. Tell whether it has learned anything."""
    print(
        f"Simulating {WATCHING_DAYS} days of watching a resident, then {ACTING_DAYS} of acting..."
    )
    room = await furnish(instance)
    overrides = (await room.call("get_journal"))["overrides"]
    habits = (await room.call("learn"))["habits"]
    print(f"\nFrom {len(overrides)} simulated overrides, Druthers learned {len(habits)} habits:")
    for habit in habits:
        print(f"  {habit['sentence']}")
    rain = {WEATHER: "rainy", PRESENCE: "on"}
    answer = await room.call("choose_preferred_state", assume=rain, at="12:00")
    print("\nWith the blinds open at noon on a rainy day, druthers.choose_preferred_state answers:")
    for choice in answer["choices"]:
        print(f"  {choice['status']:<12}{choice['reason']}")
    await instance.admin.call(
        "select.select_option", entity_id="select.living_room_mode", option="act"
    )
    print(f"\nPlay:   {instance.url}/{DASHBOARD_PATH}")
    print(f"Panel:  {instance.url}/druthers")
    print(f"Log in: {USERNAME} / {PASSWORD}")
    return bool(habits)


async def _run(folder: Path, port: int | None, *, check: bool) -> str | None:
    """Return what went wrong, if anything did."""
    task = asyncio.current_task()
    assert task
    for ending in (signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(ending, task.cancel)
    print("Starting Home Assistant, on this machine only...")
    async with demo_instance(folder, port) as instance:
        if not await _show(instance):
            return "Nothing was learned."
        if check:
            return None
        print("\nPress Ctrl-C to stop. Nothing is kept.")
        while (code := await instance.wait()) == _RESTART:
            await instance.start()
        return (
            f"Home Assistant exited with code {code}:\n{instance.log()[-4000:]}" if code else None
        )


def main() -> None:
    """Run the demo in a folder that is deleted afterwards."""
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--check", action="store_true", help="exit once the room has learned")
    parser.add_argument("--port", type=int, help="the port to listen on (default: any free one)")
    options = parser.parse_args()
    with (
        TemporaryDirectory(prefix="druthers-demo-") as folder,
        suppress(KeyboardInterrupt, asyncio.CancelledError),
    ):
        try:
            sys.exit(asyncio.run(_run(Path(folder), options.port, check=options.check)))
        except BootError as error:
            sys.exit(str(error))
    # A check that was interrupted has not passed.
    sys.exit(options.check)


if __name__ == "__main__":
    main()
