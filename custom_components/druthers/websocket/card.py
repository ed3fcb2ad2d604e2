"""The resident's card: a room's last move and its reason, for any user who may read them."""

from functools import partial

import probatio
from homeassistant.auth.models import User
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.components.websocket_api.connection import ActiveConnection
from homeassistant.components.websocket_api.decorators import websocket_command
from homeassistant.const import ATTR_CONFIG_ENTRY_ID
from homeassistant.core import HomeAssistant, callback

from ..const import DOMAIN
from ..core.room.conditions import StateTest
from ..permissions import may
from ..runtime import Runtime
from .base import Message, async_stream


def _describe(user: User, runtime: Runtime | None) -> Message:
    last_move = runtime.room.state.last_move if runtime else None
    if not (runtime and last_move and may(user, last_move.choice.control, POLICY_READ)):
        return {"running": runtime is not None, "move": None}
    time, choice = last_move
    # A reason gives away the readings that it rests on, and so does the name of a limit.
    named = {*choice.limits, *choice.corrects}
    tests = [
        *(choice.preference.when if choice.preference else ()),
        *(
            test
            for one in runtime.room.state.model.limits
            if one.name in named
            for test in one.when
        ),
    ]
    may_know = all(
        may(user, one.source, POLICY_READ) for one in tests if isinstance(one, StateTest)
    )
    control = runtime.room.state.controls[choice.control]
    can_go_back = choice.before is not None and control.settable(choice.before) is not None
    move = {
        "time": time,
        "name": runtime.sentences.name(choice.control),
        "level": runtime.sentences.level(choice.control, choice.after),
        "deed": runtime.sentences.deed(choice) if may_know else None,
        "may_undo": can_go_back and may(user, choice.control, POLICY_CONTROL),
    }
    return {"running": True, "move": move}


@websocket_command(
    {
        probatio.Required("type"): f"{DOMAIN}/subscribe_last_move",
        probatio.Required(ATTR_CONFIG_ENTRY_ID): str,
    }
)
@callback
def subscribe(hass: HomeAssistant, connection: ActiveConnection, msg: Message) -> None:
    """Follow a room's last move."""
    async_stream(hass, connection, msg, partial(_describe, connection.user))
