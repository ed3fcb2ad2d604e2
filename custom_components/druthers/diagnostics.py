"""What helps with a bug report, and nothing that shows who lives here or when they are in."""

import json
import re
from collections import Counter
from dataclasses import asdict
from typing import Any

from homeassistant.components.diagnostics import async_redact_data
from homeassistant.config_entries import ConfigEntryState
from homeassistant.core import HomeAssistant

from .core.learning import summarise
from .core.room.document import write_limit, write_preference
from .runtime import DruthersConfigEntry, Runtime
from .settings import Options, model_of

_PERSONAL = re.compile(r'("(?:person\.|device_tracker\.|zone\.|user:))\w+')
# Free text, and the hours that someone keeps.
_REDACTED = {"name", "after", "before", "weekday"}
_WHEREABOUTS = re.compile(
    r'("(?:person|device_tracker)\.\w+", (?:"attribute": "\w+", )?"state": )(\[.*?"\]|".*?"(?=[,}]))'
)


async def async_get_config_entry_diagnostics(
    hass: HomeAssistant, entry: DruthersConfigEntry
) -> dict[str, Any]:
    """Return the settings, and of the journal and the habits only counts."""
    model = model_of(entry)
    report = {
        "options": asdict(Options.of(entry)),
        "preferences": list(map(write_preference, model.preferences)),
        "limits": list(map(write_limit, model.limits)),
    }
    if entry.state is ConfigEntryState.LOADED:
        report |= _running(entry.runtime_data)
    numbers: dict[str, int] = {}

    def alias(found: re.Match[str]) -> str:
        return f"{found[1]}redacted_{numbers.setdefault(found[0], len(numbers) + 1)}"

    text = _WHEREABOUTS.sub(r'\1"**REDACTED**"', json.dumps(report))
    anonymous: dict[str, Any] = json.loads(_PERSONAL.sub(alias, text))
    return async_redact_data(anonymous, _REDACTED)


def _running(runtime: Runtime) -> dict[str, Any]:
    state, lessons = runtime.room.state, runtime.tutor.lessons
    habits = Counter(habit.control for habit in lessons.habits)
    return {
        "controls": {
            control.id: {
                "levels": control.describe_levels(),
                "available": state.witnesses[control.id].available,
                "mode": state.mode_of(control.id).value,
                "habits": habits[control.id],
            }
            for control in state.controls.values()
        },
        "problems": [problem.kind.value for problem in state.problems.present],
        "journal_usable": runtime.keeper.is_usable,
        "last_week": asdict(summarise(lessons, lessons.time)),
    }
