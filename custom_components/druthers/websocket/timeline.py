"""A week of each control's levels, with who made each change."""

import time
from datetime import timedelta

import probatio
from homeassistant.util import dt as dt_util

from ..core.journal import Journal
from ..core.room import Change, Control, Level, Origin
from ..runtime import Runtime
from .base import Message, room_command

_DAYS = 7
_MOST_WEEKS_AGO = 520


def _height(control: Control, level: Level | None) -> float | None:
    """Return where to draw a level: a number, or the place of a name. `off` is at the bottom."""
    if level is None:
        return None
    if control.scale and (amount := control.amount(level)) is not None:
        return max(amount, control.scale.low - 1)
    names = sorted(control.options, key=lambda one: control.amount(one) or 0)
    return names.index(level) if isinstance(level, str) and level in names else None


def _describe(control: Control, change: Change) -> Message:
    return {
        "id": str(change.id),
        "time": change.time,
        "from": change.before,
        "to": change.after,
        "height": _height(control, change.after),
        "origin": change.actor.origin.value,
        "by": change.actor.id if change.actor.origin is Origin.AUTOMATION else None,
    }


@room_command(
    "timeline",
    {
        probatio.Optional("weeks_ago", default=0): probatio.All(
            int, probatio.Range(0, _MOST_WEEKS_AGO)
        )
    },
)
async def get_timeline(runtime: Runtime, msg: Message) -> Message:
    """Return the midnights of seven days, and each control's changes from the last one before them."""
    first = dt_util.now().date() - timedelta(days=_DAYS - 1, weeks=msg["weeks_ago"])
    midnights = [
        dt_util.start_of_local_day(first + timedelta(days=day)).timestamp()
        for day in range(_DAYS + 1)
    ]
    start, end = midnights[0], min(midnights[-1], time.time())
    controls = dict(runtime.room.state.controls)

    def read(journal: Journal) -> Message:
        tracks: dict[str, list[Change]] = {control: [] for control in controls}
        earlier = journal.last_changes(start)
        for change in (*earlier, *journal.changes(start, midnights[-1])):
            if change.control in tracks:
                tracks[change.control].append(change)
        return {
            "midnights": midnights,
            "end": end,
            "has_earlier": bool(earlier),
            "gaps": [
                [max(gap.start, start), min(gap.end, end)]
                for gap in journal.gaps()
                if gap.start < end and gap.end > start
            ],
            "tracks": {
                control: [_describe(controls[control], change) for change in track]
                for control, track in tracks.items()
            },
        }

    return await runtime.keeper.async_read(read)
