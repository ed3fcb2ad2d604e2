"""Fixtures for tests that boot a real Home Assistant process."""

from contextlib import AsyncExitStack

import pytest

from demo.instance import Instance


@pytest.fixture
async def boot(socket_enabled, tmp_path_factory):
    """Return a coroutine function that boots an `Instance`, which stops when the test ends."""
    async with AsyncExitStack() as stack:

        async def boot_instance(devices=None, **options):
            instance = Instance(tmp_path_factory.mktemp("config"), devices, **options)
            # pytest shows this when the test fails.
            stack.callback(lambda: print(instance.log()))  # noqa: T201
            return await stack.enter_async_context(instance)

        yield boot_instance
