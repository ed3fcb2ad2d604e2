"""Runs pytest with Home Assistant's test plugin on a version that the plugin was not made for."""

import sys

# From 2026.12 this must come before anything imports httpx, so a pytest plugin would be too late.
from homeassistant.components import logger
from homeassistant.components.logger import helpers

if __name__ == "__main__":
    import pytest

    # The plugin calls this where it stood until 2026.10.
    moved = "_clear_logger_overwrites"
    if not hasattr(logger, moved):
        setattr(logger, moved, getattr(helpers, moved))
    sys.exit(pytest.main(sys.argv[1:]))
