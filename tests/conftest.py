"""Fixtures for every test. The core's tests load this too, so it imports no Home Assistant."""

import threading

import pytest


@pytest.fixture(autouse=True)
def reap_child_watchers():
    """Wait for asyncio's threads that watch a test's processes, which end just after those do.

    Home Assistant's plugin would otherwise, now and then, report one as left behind.
    """
    earlier = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - earlier:
        if thread.name.startswith("asyncio-waitpid"):
            thread.join(30)
