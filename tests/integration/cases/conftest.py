"""What the cases share."""

import pytest
from homeassistant.setup import async_setup_component


@pytest.fixture
def automate(hass, home):
    """Return a coroutine function that sets up automations."""

    async def set_up(*automations):
        assert await async_setup_component(hass, "automation", {"automation": list(automations)})
        await home.settle()

    return set_up
