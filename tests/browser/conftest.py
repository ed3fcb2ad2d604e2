"""Fixtures for tests that drive a real Home Assistant in Chromium."""

import shutil

import pytest
from playwright.async_api import async_playwright

from tests.real.conftest import boot

__all__ = ["boot"]

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture
async def browser(socket_enabled):
    """A headless Chromium. `tests.browser.pages.open_page` logs a page in."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        await browser.close()
