"""Serves the bundle that holds the sidebar panel and the dashboard card."""

import hashlib
from pathlib import Path

from homeassistant.components import frontend, panel_custom
from homeassistant.components.http.server import StaticPathConfig
from homeassistant.core import HomeAssistant

from .const import DOMAIN

BUNDLE = Path(__file__).parent / "frontend" / "druthers.js"
_URL = f"/{DOMAIN}_static/{BUNDLE.name}"


async def async_register_panel(hass: HomeAssistant) -> None:
    """Add the panel and the card, if this Home Assistant has a frontend."""
    if frontend.DOMAIN not in hass.config.components:
        return
    # Browsers cache the bundle for long, so its address changes whenever it does.
    digest = hashlib.blake2s(await hass.async_add_executor_job(BUNDLE.read_bytes), digest_size=6)
    url = f"{_URL}?v={digest.hexdigest()}"
    await hass.http.async_register_static_paths([StaticPathConfig(_URL, str(BUNDLE))])
    frontend.add_extra_js_url(hass, url)
    await panel_custom.async_register_panel(
        hass,
        frontend_url_path=DOMAIN,
        webcomponent_name="druthers-panel",
        sidebar_title="Druthers",
        sidebar_icon="mdi:home-heart",
        module_url=url,
        require_admin=True,
    )
