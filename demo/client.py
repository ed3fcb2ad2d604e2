"""One user's access to a running Home Assistant."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any, Self

import aiohttp

from .websocket import Websocket

POLL_SECONDS = 0.05


class RequestError(Exception):
    """Home Assistant answered an HTTP request with an error."""

    def __init__(self, path: str, status: int, body: str) -> None:
        super().__init__(f"{path}: {status} {body}")
        self.status = status
        self.body = body


async def fetch(session: aiohttp.ClientSession, method: str, url: str, **options: Any) -> Any:
    """Make a request and return its JSON, or its text if it is something else."""
    async with session.request(method, url, **options) as response:
        if not response.ok:
            raise RequestError(response.url.path, response.status, await response.text())
        is_json = response.content_type == "application/json"
        return await (response.json() if is_json else response.text())


class Client:
    """A logged-in user. It stays valid across restarts, and renews its token."""

    def __init__(self, session: aiohttp.ClientSession, url: str) -> None:
        self._session = session
        self._url = url
        # What the frontend keeps, as JSON, in localStorage.hassTokens.
        self.browser_tokens: dict[str, Any] = {"hassUrl": url, "clientId": f"{url}/"}

    @classmethod
    async def log_in(
        cls, session: aiohttp.ClientSession, url: str, username: str, password: str
    ) -> Self:
        client = cls(session, url)
        identity = {"client_id": f"{url}/"}
        opening = identity | {"handler": ["homeassistant", None], "redirect_uri": f"{url}/"}
        flow = await fetch(session, "POST", f"{url}/auth/login_flow", json=opening)
        login = identity | {"username": username, "password": password}
        done = await fetch(session, "POST", f"{url}/auth/login_flow/{flow['flow_id']}", json=login)
        if "result" not in done:
            raise PermissionError(f"{username} cannot log in: {done['errors']}")
        await client._get_tokens(grant_type="authorization_code", code=done["result"])
        return client

    async def request(self, method: str, path: str, json: Any = None) -> Any:
        headers = {"Authorization": f"Bearer {await self._access_token()}"}
        return await fetch(self._session, method, self._url + path, json=json, headers=headers)

    async def get(self, path: str) -> Any:
        return await self.request("GET", path)

    async def post(self, path: str, json: Any = None) -> Any:
        return await self.request("POST", path, json)

    @asynccontextmanager
    async def websocket(self) -> AsyncIterator[Websocket]:
        async with self._session.ws_connect(f"{self._url}/api/websocket", max_msg_size=0) as raw:
            socket = Websocket(raw)
            await socket.authenticate(await self._access_token())
            yield socket

    async def command(self, kind: str, /, **fields: Any) -> Any:
        """Send one websocket command and return its result."""
        async with self.websocket() as socket:
            return await socket.command(kind, **fields)

    async def call(self, action: str, /, *, response: bool = False, **data: Any) -> Any:
        """Call an action such as `light.turn_on`, and return its response if asked to."""
        # Unlike REST, the websocket says why a call was refused.
        domain, service = action.split(".")
        result = await self.command(
            "call_service",
            domain=domain,
            service=service,
            service_data=data,
            return_response=response,
        )
        return result.get("response")

    async def set_by_hand(self, entity_id: str, /, **changes: Any) -> None:
        """Change a virtual device as its wall switch would."""
        await self.call("virtual_home.set", device=entity_id, to=changes)

    async def config_flow(self, domain: str, *steps: dict[str, Any]) -> Any:
        """Start a config flow, submit the given steps, and return where that leaves it."""
        flow = await self.post("/api/config/config_entries/flow", {"handler": domain})
        for step in steps:
            flow = await self.flow_step(flow, step)
        return flow

    async def flow_step(self, flow: dict[str, Any], answers: dict[str, Any]) -> Any:
        return await self.post(f"/api/config/config_entries/flow/{flow['flow_id']}", answers)

    async def add_room(self, name: str, controls: list[str], context: list[str]) -> str:
        """Set up a Druthers room, leaving every later step as it stands, and return its entry id."""
        first = {"name": name, "controls": controls, "context": context}
        flow = await self.config_flow("druthers", first)
        while flow["type"] == "form" and not flow["errors"]:
            flow = await self.flow_step(flow, {})
        if flow["type"] != "create_entry":
            raise RuntimeError(f"The config flow made no room: {flow}")
        return str(flow["result"]["entry_id"])

    async def state(self, entity_id: str) -> Any:
        """Return an entity's state object, or `None` if there is no such entity."""
        try:
            return await self.get(f"/api/states/{entity_id}")
        except RequestError as err:
            if err.status == HTTPStatus.NOT_FOUND:
                return None
            raise

    async def wait_for_state(
        self, entity_id: str, state: str | None = None, *, within: float = 15, **attributes: Any
    ) -> Any:
        """Wait until an entity exists with this state and these attributes, and return it."""
        deadline = time.monotonic() + within
        while True:
            found = await self.state(entity_id)
            if (
                found
                and state in (None, found["state"])
                and attributes.items() <= found["attributes"].items()
            ):
                return found
            if time.monotonic() > deadline:
                raise TimeoutError(f"{entity_id} is {found}, not {state} with {attributes}")
            await asyncio.sleep(POLL_SECONDS)

    async def _access_token(self) -> str:
        tokens = self.browser_tokens
        if tokens["expires"] / 1000 < time.time() + 60:
            await self._get_tokens(
                grant_type="refresh_token", refresh_token=tokens["refresh_token"]
            )
        return str(tokens["access_token"])

    async def _get_tokens(self, **grant: str) -> None:
        form = grant | {"client_id": self.browser_tokens["clientId"]}
        tokens = await fetch(self._session, "POST", f"{self._url}/auth/token", data=form)
        self.browser_tokens |= tokens | {"expires": (time.time() + tokens["expires_in"]) * 1000}
