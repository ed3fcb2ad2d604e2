"""Boots and controls a real Home Assistant process."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import aiohttp

from .client import POLL_SECONDS, Client, RequestError, fetch
from .config_dir import HOST, free_port, prepare

USERNAME = "demo"
PASSWORD = "druthers"
BOOT_SECONDS, STOP_SECONDS = 180, 60


class BootError(Exception):
    """Home Assistant did not come up. If it ran, the message ends with the last of its log."""


class Instance:
    """A Home Assistant in a new configuration folder, listening on loopback only.

    Creating one prepares the folder, so files can be added before the first boot:

        async with Instance(folder, {"light.lamp": {"brightness": 60}}) as instance:
            await instance.admin.call("light.turn_on", entity_id="light.lamp")

    `devices` describes virtual devices, and `config` holds further sections of
    configuration.yaml. Without `skip_pip`, Home Assistant installs what it lacks as it boots,
    apart from `skip_packages`.
    """

    admin: Client

    def __init__(
        self,
        config_dir: Path,
        devices: Mapping[str, Any] | None = None,
        *,
        config: Mapping[str, Any] | None = None,
        port: int | None = None,
        skip_pip: bool = True,
        skip_packages: Collection[str] = (),
    ) -> None:
        self.config_dir = config_dir.absolute()
        try:
            self.port = free_port(port or 0)
        except (OSError, OverflowError) as error:
            # Going on would send the onboarding to whatever is listening there.
            raise BootError(f"Port {port} cannot be used: {error}") from error
        self.url = f"http://{HOST}:{self.port}"
        # With -P and no PYTHONPATH, the checkout's custom_components cannot hide the copies.
        self._environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        self._command = [sys.executable, "-P", "-m", "homeassistant", "-c", str(self.config_dir)]
        if skip_pip:
            self._command.append("--skip-pip")
        elif skip_packages:
            self._command += ["--skip-pip-packages", ",".join(skip_packages)]
        self._log_path = self.config_dir / "output.log"
        self._process: asyncio.subprocess.Process | None = None
        prepare(self.config_dir, self.port, {"virtual_home": dict(devices or {}), **(config or {})})

    async def __aenter__(self) -> Self:
        # No kept connections, since a restart would leave them dead.
        connector = aiohttp.TCPConnector(force_close=True, resolver=aiohttp.ThreadedResolver())
        self._session = aiohttp.ClientSession(connector=connector)
        try:
            await self.start()
        except BaseException:
            await self.kill()
            await self._session.close()
            raise
        return self

    async def __aexit__(self, *_exc_info: object) -> None:
        try:
            await self.stop()
        finally:
            await self._session.close()

    @property
    def pid(self) -> int | None:
        """The process id, or `None` when it is not running."""
        return self._process.pid if self._process and self._process.returncode is None else None

    def log(self) -> str:
        """Return all that the process has printed, over every boot."""
        return self._log_path.read_text(encoding="utf-8", errors="replace")

    async def start(self) -> None:
        """Boot and wait until running. The first boot also creates the admin."""
        if self.pid:
            raise BootError("Home Assistant is already running")
        with self._log_path.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                *self._command,
                "--log-no-color",
                env=self._environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if not hasattr(self, "admin"):
            await self._wait_until(self._can_onboard)
            await self._onboard()
        await self._wait_until(self._is_running)

    async def stop(self) -> None:
        """Shut down cleanly, and kill the process only if that stalls."""
        try:
            if self._process and self.pid:
                self._process.terminate()
                await asyncio.wait_for(self._process.wait(), STOP_SECONDS)
        finally:
            await self.kill()

    async def kill(self) -> None:
        """End the process at once, as a power cut would."""
        if self._process and self.pid:
            self._process.kill()
            await self._process.wait()

    async def restart(self) -> None:
        await self.stop()
        await self.start()

    async def wait(self) -> int:
        """Wait for the process to end, and return its exit code: 100 asks for a restart."""
        assert self._process
        return await self._process.wait()

    async def create_user(self, username: str, password: str = PASSWORD) -> Client:
        """Create a user who is not an admin, and log them in."""
        created = await self.admin.command(
            "config/auth/create", name=username, group_ids=["system-users"]
        )
        await self.admin.command(
            "config/auth_provider/homeassistant/create",
            user_id=created["user"]["id"],
            username=username,
            password=password,
        )
        return await self._log_in(username, password)

    async def _onboard(self) -> None:
        user = {"name": "Demo", "username": USERNAME, "password": PASSWORD, "language": "en"}
        await fetch(
            self._session,
            "POST",
            f"{self.url}/api/onboarding/users",
            json=user | {"client_id": f"{self.url}/"},
        )
        self.admin = await self._log_in(USERNAME, PASSWORD)

    async def _log_in(self, username: str, password: str) -> Client:
        client = await Client.log_in(self._session, self.url, username, password)
        auth = self.config_dir / ".storage" / "auth"

        async def is_saved() -> bool:
            token = client.browser_tokens["refresh_token"]
            return auth.exists() and token in auth.read_text(encoding="utf-8")

        # Logins are saved after a delay, and must outlive `kill`.
        await self._wait_until(is_saved)
        return client

    async def _can_onboard(self) -> bool:
        return bool(await fetch(self._session, "GET", f"{self.url}/api/onboarding"))

    async def _is_running(self) -> bool:
        config = await self.admin.get("/api/config")
        if config["recovery_mode"]:
            raise self._boot_error("started in recovery mode")
        if config["state"] != "RUNNING":
            return False
        if "virtual_home" not in config["components"]:
            raise self._boot_error("could not set up the virtual devices")
        return True

    async def _wait_until(self, is_ready: Callable[[], Awaitable[bool]]) -> None:
        try:
            async with asyncio.timeout(BOOT_SECONDS):
                while self.pid:
                    # The port opens, and then its routes appear, some way into the boot.
                    with suppress(aiohttp.ClientConnectionError, RequestError):
                        if await is_ready():
                            return
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError:
            raise self._boot_error(f"was not ready after {BOOT_SECONDS} s") from None
        raise self._boot_error(f"exited with code {await self.wait()}")

    def _boot_error(self, what: str) -> BootError:
        return BootError(f"Home Assistant {what}:\n{self.log()[-8000:]}")
