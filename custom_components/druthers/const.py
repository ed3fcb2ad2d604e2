"""Names that several modules share."""

import logging
from typing import Final

DOMAIN: Final = "druthers"
LOGGER: Final = logging.getLogger(__package__)

CONF_CONTROLS: Final = "controls"
CONF_CONTEXT: Final = "context"

SUBENTRY_PREFERENCE: Final = "preference"
SUBENTRY_LIMIT: Final = "limit"

EVENT_COMMAND: Final = "druthers_command"
EVENT_OVERRIDE: Final = "druthers_override"
EVENT_SUGGESTION: Final = "druthers_suggestion"
EVENT_LIMIT: Final = "druthers_limit"
