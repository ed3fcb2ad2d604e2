"""Text that is put together on the server: labels that hold a name, and names inside Markdown."""

import re

from homeassistant.core import HomeAssistant
from homeassistant.helpers.translation import async_get_translations

from .const import DOMAIN

type Words = dict[str, str]

# An underscore inside a word is no emphasis, and the frontend makes a link of a bare address.
_MARKUP = re.compile(r"[\\`*\[\]<>&~|#]|\b_|_\b|:(?=//)|(?<=www)\.|@")


async def async_get_words(hass: HomeAssistant) -> Words:
    """Return the `common` section of the translations, in the home's language."""
    found = await async_get_translations(hass, hass.config.language, "common", [DOMAIN])
    return {key.rpartition(".")[2]: text for key, text in found.items()}


def as_markdown(text: str) -> str:
    """Return Markdown that shows this text as it is, on one line."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
