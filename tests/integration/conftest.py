"""Fixtures for tests that run Home Assistant inside the test process."""

import logging

import pytest
from homeassistant.setup import async_setup_component
from pytest_homeassistant_custom_component.common import MockUser

from .clock import Clock
from .home import Home

START = "2027-01-04 12:00:00-08:00"  # a Monday, noon in the test home's time zone

# The plugin turns this up, and the recorder thread then prints past pytest's capture.
logging.getLogger("sqlalchemy.engine").setLevel(logging.WARNING)


@pytest.fixture
def hass_config_dir(tmp_path):
    """Give each test a folder of its own, since journals are real files."""
    (tmp_path / "config" / ".storage").mkdir(parents=True)
    return str(tmp_path / "config")


@pytest.fixture(autouse=True)
def prepare_hass(request):
    """Enable custom integrations, after whatever must come before `hass`."""
    if "home" in request.fixturenames and not request.node.get_closest_marker("freeze_time"):
        request.getfixturevalue("freezer").move_to(START)
    if "recorder_mock" in request.fixturenames:
        request.getfixturevalue("recorder_mock")
    request.getfixturevalue("enable_custom_integrations")


@pytest.fixture
async def home(hass, freezer, monkeypatch):
    """An empty home of virtual devices, in which time stands still until it is moved."""
    assert await async_setup_component(hass, "homeassistant", {})
    assert await async_setup_component(hass, "virtual_home", {})
    users = await hass.auth.async_get_group("system-users")
    resident = MockUser(name="Resident", groups=[users]).add_to_hass(hass)
    home = Home(hass, Clock(hass.loop, freezer, monkeypatch), resident)
    yield home
    # Their time triggers would be reported as lingering timers.
    if "automation" in hass.config.components:
        await home.call("automation.turn_off", "all")
