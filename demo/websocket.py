"""Commands and subscriptions over Home Assistant's websocket."""

import asyncio
from collections import defaultdict, deque
from itertools import count
from typing import Any

import aiohttp

TIMEOUT = 600  # a large room learns for minutes on a busy machine


class CommandError(Exception):
    """Home Assistant refused a command. `error` is its whole answer, with any translation key."""

    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(f"{error['code']}: {error['message']}")
        self.error = error


class Websocket:
    """One connection, for one task at a time."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self._socket = socket
        self._ids = count(1)
        self._inbox: defaultdict[tuple[int, str], deque[dict[str, Any]]] = defaultdict(deque)

    async def authenticate(self, access_token: str) -> None:
        await self._socket.receive_json(timeout=TIMEOUT)
        await self._socket.send_json({"type": "auth", "access_token": access_token})
        reply = await self._socket.receive_json(timeout=TIMEOUT)
        if reply["type"] != "auth_ok":
            raise CommandError({"code": reply["type"], "message": reply.get("message")})

    async def command(self, kind: str, /, **fields: Any) -> Any:
        """Send a command and return its result."""
        return await self._send(next(self._ids), kind, fields)

    async def subscribe(self, kind: str, /, **fields: Any) -> int:
        """Send a subscribing command and return the id to pass to `next_event`."""
        subscription = next(self._ids)
        await self._send(subscription, kind, fields)
        return subscription

    async def next_event(self, subscription: int) -> Any:
        return (await self._receive(subscription, "event"))["event"]

    async def _send(self, message_id: int, kind: str, fields: dict[str, Any]) -> Any:
        await self._socket.send_json({**fields, "id": message_id, "type": kind})
        reply = await self._receive(message_id, "result")
        if not reply["success"]:
            raise CommandError(reply["error"])
        return reply["result"]

    async def _receive(self, message_id: int, kind: str) -> dict[str, Any]:
        wanted = self._inbox[message_id, kind]
        async with asyncio.timeout(TIMEOUT):
            while not wanted:
                message = await self._socket.receive_json()
                self._inbox[message["id"], message["type"]].append(message)
        return wanted.popleft()
