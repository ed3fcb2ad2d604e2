"""Nobody may move, through us, a device that they may not control."""

from collections.abc import Iterable

from homeassistant.auth.permissions.const import POLICY_CONTROL
from homeassistant.core import Context, HomeAssistant
from homeassistant.exceptions import Unauthorized, UnknownUser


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
    allowed = user.permissions.check_entity
    return {one for one in controls if not allowed(one.partition("[")[0].partition(":")[0], policy)}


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
