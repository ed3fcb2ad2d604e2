"""Nobody may move, through us, a device that they may not control."""

from collections.abc import Iterable
from typing import NamedTuple

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import Unauthorized, UnknownUser

from .core.room.conditions import entity_of


def may(user: User, source: str, policy: str) -> bool:
    """Tell whether a user may read, or control, the entity behind a control or a source."""
    return user.permissions.check_entity(entity_of(source), policy)


class Caller(NamedTuple):
    """Who is behind a request. An automation has no user, and may do all."""

    context: Context | None
    user: User | None

    def require(self, controls: Iterable[str], policy: str = POLICY_CONTROL) -> None:
        """Raise unless the caller may use all of these controls."""
        if self.user is None:
            return
        for control in sorted(controls):
            if not may(self.user, control, policy):
                raise Unauthorized(
                    context=self.context, entity_id=entity_of(control), permission=policy
                )


async def async_caller(hass: HomeAssistant, context: Context | None) -> Caller:
    """Look a caller up. Do so first, since the room may change while this waits."""
    if context is None or not context.user_id:
        return Caller(context, None)
    if (user := await hass.auth.async_get_user(context.user_id)) is None:
        raise UnknownUser(context=context)
    return Caller(context, user)


async def async_require(
    hass: HomeAssistant,
    context: Context | None,
    controls: Iterable[str],
    policy: str = POLICY_CONTROL,
) -> None:
    """Raise unless the caller may use all of these controls."""
    (await async_caller(hass, context)).require(controls, policy)
