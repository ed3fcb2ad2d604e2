"""Installs Druthers in a new configuration folder, and has Home Assistant fetch python-sat.

Takes the release zip, or the integration's folder in a clone.
"""

import asyncio
import importlib
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from traceback import TracebackException
from typing import Any

from demo.instance import Instance
from tests.real.test_main_job import DEVICES, test_set_up_override_restart_choose

from .boot_requirements import FRONTEND

SHOW_INSTALLS = {"logger": {"default": "warning", "logs": {"homeassistant.util.package": "info"}}}


def _install(source: Path, target: Path) -> None:
    shutil.rmtree(target)  # the harness's own copy
    if source.is_dir():
        shutil.copytree(source, target)
    else:
        shutil.unpack_archive(source, target)


async def _do_the_main_job(instance: Instance) -> None:
    async def booted(_devices: Any) -> Instance:
        return instance

    try:
        async with instance:
            await test_set_up_override_restart_choose(booted)
    except Exception as error:
        print(instance.log(), file=sys.stderr)
        # Outside pytest, a failed assertion does not show what it compared.
        TracebackException.from_exception(error, limit=-1, capture_locals=True).print()
        raise


def main(source: Path) -> None:
    """Exit with an error unless it works, and Home Assistant had nothing to say about it."""
    if find_spec("pysat"):
        sys.exit("python-sat is installed already, so this would show nothing.")
    with TemporaryDirectory() as folder:
        instance = Instance(
            Path(folder), DEVICES, config=SHOW_INSTALLS, skip_pip=False, skip_packages=[FRONTEND]
        )
        _install(source, instance.config_dir / "custom_components" / "druthers")
        asyncio.run(_do_the_main_job(instance))
        log = instance.log()
    importlib.invalidate_caches()
    if "Attempting install of python-sat" not in log or not find_spec("pysat"):
        sys.exit(f"Home Assistant did not install python-sat:\n{log}")
    lines = log.lower().splitlines()
    if deprecations := [line for line in lines if "druthers" in line and "deprecat" in line]:
        sys.exit("\n".join(deprecations))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
