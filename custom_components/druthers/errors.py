"""Turns the core's errors, which carry facts, into Home Assistant's, which are translated."""

from collections.abc import Iterator
from contextlib import contextmanager

from homeassistant.exceptions import HomeAssistantError, ServiceValidationError

from .const import DOMAIN
from .core.errors import DruthersError
from .core.journal import JournalError
from .core.nets.errors import GaveUpError


def refusal(key: str, **facts: object) -> ServiceValidationError:
    """Return the error for a request that cannot be met as it stands."""
    placeholders = {name: str(fact) for name, fact in facts.items()}
    return ServiceValidationError(
        translation_domain=DOMAIN, translation_key=key, translation_placeholders=placeholders
    )


@contextmanager
def translated() -> Iterator[None]:
    """Translate any error of the core that is raised inside."""
    try:
        yield
    except (JournalError, GaveUpError) as error:
        raise HomeAssistantError(
            translation_domain=DOMAIN,
            translation_key=error.key,
            translation_placeholders=error.facts,
        ) from error
    except DruthersError as error:
        raise refusal(error.key, **error.facts) from error
