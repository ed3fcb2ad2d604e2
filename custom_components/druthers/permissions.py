"""Nobody may move, through us, a device that they may not control."""

from collections.abc import Iterable

from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import Unauthorized, UnknownUser


def may(user: User, source: str, policy: str) -> bool:
    """Tell whether a user may read, or control, the entity behind a control or a source."""
    return user.permissions.check_entity(source.partition("[")[0].partition(":")[0], policy)


async def async_forbidden(
    hass: HomeAssistant,
    context: Context | None,
    controls: Iterable[str],
    policy: str = POLICY_CONTROL,
) -> set[str]:
    """Return those of some controls or sources that the caller may not use. An automation may use all."""
    if context is None or not context.user_id:
        return set()
    user = await hass.auth.async_get_user(context.user_id)
    if user is None:
        raise UnknownUser(context=context)
    return {one for one in controls if not may(user, one, policy)}


def refuse(context: Context | None, controls: Iterable[str], policy: str = POLICY_CONTROL) -> None:
    """Raise if there are any of these forbidden controls."""
    for control in sorted(controls):
        raise Unauthorized(context=context, entity_id=control.partition(":")[0], permission=policy)


async def async_require(
    hass: HomeAssistant,
    context: Context | None,
    controls: Iterable[str],
    policy: str = POLICY_CONTROL,
) -> None:
    """Raise unless the caller may use all of these controls."""
    refuse(context, await async_forbidden(hass, context, controls, policy), policy)
