"""What every action shares."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import probatio
from homeassistant.core import Context, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..core.nets.learning.data import KINDS
from ..core.room import Actor, Level, Origin
from ..core.room.document import Node
from ..errors import refusal
from ..runtime import Runtime

type Fields = dict[str, Any]
type Handler = Callable[[Runtime, Fields, Context], Awaitable[dict[str, Any] | None]]

_LAST_MOMENT = 2**36  # far enough from the last date that Python has
CONTROLS = probatio.All(
    cv.ensure_list, [probatio.All(cv.string, probatio.Lower)], probatio.Length(max=100)
)
MAPPING = probatio.All(probatio.Schema({cv.string: object}), probatio.Length(max=350))
RELATION = probatio.In([kind.value for kind in KINDS])


@dataclass(frozen=True, slots=True)
class Action:
    """An action on one room. Its fields come on top of `config_entry_id`."""

    name: str
    handler: Handler
    fields: dict[Any, Any]
    response: SupportsResponse = SupportsResponse.NONE
    admin: bool = False


def person_of(context: Context) -> Actor:
    """Return the person who is behind a request."""
    return Actor(Origin.PERSON, f"user:{context.user_id}" if context.user_id else None)


def seconds_of(moment: datetime) -> float:
    """Return a time as the room counts it. One with no zone is local."""
    zone = moment.tzinfo or dt_util.get_default_time_zone()
    return min(max(moment.replace(tzinfo=zone).timestamp(), 0), _LAST_MOMENT)


def outcome_of(fields: Fields, key: str) -> dict[str, Level]:
    """Read a mapping from controls to levels."""
    return {
        control.lower(): Node(level, f"{key}.{control}").level()
        for control, level in fields[key].items()
    }


def record_id(text: str) -> int:
    """Read the id of an override or a change."""
    if not (text.isascii() and text.isdigit() and len(text) < 18):
        raise refusal("unknown_record", record=text)
    return int(text)
