"""Exporting and importing a room's model, and pinning a habit into it."""

from dataclasses import replace
from typing import Any

import probatio
from homeassistant.core import Context, SupportsResponse
from homeassistant.helpers import config_validation as cv

from ..core.room import Habit, Model, Preference
from ..core.room.document import read_sections, write_habit, write_limit, write_preference
from ..core.room.foresight import is_exception_to
from ..core.room.rewriting import Rewrite
from ..editing import async_change_model, async_check_model, rewritten
from ..errors import refusal
from ..runtime import Runtime
from ..units import UNITS, conversions, units_now
from .base import Action, Fields


def describe_habit(runtime: Runtime, habit: Habit) -> dict[str, Any]:
    """Spell a habit as a document that also says it in words."""
    return {"sentence": runtime.sentences.preference(habit), **write_habit(habit)}


def habit_named(runtime: Runtime, habit_id: str) -> Habit:
    """Return one of the room's habits, or one that it is still unsure of."""
    lessons = runtime.tutor.lessons
    for habit in (*lessons.habits, *(hunch.habit for hunch in lessons.hunches)):
        if habit.id == habit_id:
            return habit
    raise refusal("unknown_habit", habit=habit_id)


def drop_habit(runtime: Runtime, habit: Habit) -> None:
    """Take a habit out of the room."""
    lessons = runtime.tutor.lessons
    habits = tuple(one for one in lessons.habits if one.id != habit.id)
    hunches = tuple(one for one in lessons.hunches if one.habit.id != habit.id)
    runtime.tutor.async_adopt(replace(lessons, habits=habits, hunches=hunches))


async def async_export(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Return the model, the habits and the room's set-up."""
    model, options = runtime.room.state.model, runtime.options
    document = {
        "preferences": list(map(write_preference, model.preferences)),
        "limits": list(map(write_limit, model.limits)),
        "habits": [describe_habit(runtime, habit) for habit in runtime.tutor.lessons.habits],
        "room": {
            "name": runtime.entry.title,
            "controls": list(options.controls),
            "context": list(options.context),
            "units": dict(runtime.entry.data.get(UNITS, {})),
        },
    }
    return {"model": document}


def _into_our_units(runtime: Runtime, document: dict[str, Any]) -> Rewrite:
    """An export says which units it is in, and the home's may have changed since."""
    room = document.get("room")
    units = room.get("units") if isinstance(room, dict) else None
    theirs = (
        {str(source): str(unit) for source, unit in units.items()}
        if isinstance(units, dict)
        else {}
    )
    return Rewrite(conversions=conversions(theirs, units_now(runtime.hass, theirs)))


def _transplanted(habit: Habit, overrides: set[int]) -> Habit:
    """Keep only the evidence that this journal has, or the rest would seem to have been forgotten."""
    evidence = tuple(one for one in habit.record.evidence if one in overrides)
    return replace(habit, record=replace(habit.record, evidence=evidence))


async def async_import(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Replace the sections that a document has. If any of it is wrong, nothing changes."""
    preferences, limits, habits = read_sections(fields["model"])
    hass, entry, rewrite = runtime.hass, runtime.entry, _into_our_units(runtime, fields["model"])
    given = rewritten(Model(preferences or (), limits or ()), rewrite)
    if habits:
        named = [one for habit in habits for one in habit.record.evidence]
        changes = await runtime.keeper.async_read(lambda journal: journal.changes_with(named))
        overrides = {one.id for one in changes if one.is_override}
        own = runtime.tutor.lessons.habits
        habits = tuple(
            one if one in own else _transplanted(one, overrides)
            for one in map(rewrite.preference, habits)
        )
        await async_check_model(hass, entry, Model(habits))

    def change(model: Model) -> Model:
        runtime.keeper.check_open()
        return Model(
            model.preferences if preferences is None else given.preferences,
            model.limits if limits is None else given.limits,
        )

    clashes = await async_change_model(hass, entry, change)
    if habits is not None:
        runtime.tutor.async_set_habits(habits)
    return {
        "clashes": [
            {"limit": clash.limit, "gives_way_to": list(clash.winners)} for clash in clashes
        ]
    }


async def async_pin(runtime: Runtime, fields: Fields, context: Context) -> None:
    """Make a habit a stated preference, just as it is."""
    habit = habit_named(runtime, fields["habit"])
    await async_state_habit(runtime, habit, habit)


async def async_state_habit(runtime: Runtime, habit: Habit, said: Preference) -> None:
    """State a preference in a habit's place, and with it the habits that are exceptions to it.

    Stated preferences outrank every habit, so an exception left behind would never apply again.
    """
    habits = runtime.tutor.lessons.habits
    higher = habits[: habits.index(habit)] if habit in habits else ()
    exceptions = [one for one in higher if is_exception_to(one, said)]
    stated = [Preference(one.control, one.when, one.order) for one in (*exceptions, said)]

    def change(model: Model) -> Model:
        runtime.keeper.check_open()
        return replace(model, preferences=tuple(dict.fromkeys((*model.preferences, *stated))))

    await async_change_model(runtime.hass, runtime.entry, change)
    for one in (*exceptions, habit):
        drop_habit(runtime, one)


ACTIONS = [
    Action("export_model", async_export, {}, SupportsResponse.ONLY, admin=True),
    Action(
        "import_model",
        async_import,
        {probatio.Required("model"): object},
        SupportsResponse.OPTIONAL,
        admin=True,
    ),
    Action("pin", async_pin, {probatio.Required("habit"): cv.string}, admin=True),
]
