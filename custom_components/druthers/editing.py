"""Changes to a room's settings, each checked whole before any of it is stored."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from homeassistant.components.sensor.const import UNIT_CONVERTERS
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from .const import DOMAIN
from .core.errors import DruthersError
from .core.room import Model, Sentences
from .core.room.bounds import Clash
from .core.room.checks import check_hidden_numbers, check_model, foresee_clashes
from .core.room.conditions import split_source
from .core.room.errors import TooManyError
from .core.room.rewriting import Conversion, Rewrite
from .settings import Options, async_set_options, async_store_model, editing, model_of
from .surroundings import HomeNames, control_of, exists, members_of, setup_of, sources_in, unit_of

MOST_CONTROLS, MOST_CONTEXT = 100, 250
# In the entry's data: the unit of each source in the settings, and renames the journal still owes.
UNITS, RENAMES = "units", "renames"


class OwnedElsewhereError(DruthersError):
    """Two rooms, or two controls of one, would fight over a device."""

    key = "already_controlled"
    template = "{entity} is already controlled by {room}."


def sentences_for(hass: HomeAssistant, options: Options, model: Model) -> Sentences:
    """Return the words for a room, whether or not it is running."""
    controls = {control.id: control for control in setup_of(hass, options, model).controls}
    return Sentences(controls, HomeNames(hass), hass.config.language)


def check_entities(hass: HomeAssistant, options: Options, entry: ConfigEntry | None = None) -> None:
    """Raise for a control or context that a room cannot have. What it has already may be missing."""
    for place, listed, most in (
        ("controls", options.controls, MOST_CONTROLS),
        ("context", options.context, MOST_CONTEXT),
    ):
        if len(listed) > most:
            raise TooManyError(place=place, most=most)
    kept = Options.of(entry).controls if entry else []
    for control in options.controls:
        if control not in kept:
            control_of(hass, control)
        if f"{control}:power" in options.controls:
            raise OwnedElsewhereError(entity=control, room=f"{control}:power")
    owners: dict[str, str] = {}
    for other in hass.config_entries.async_entries(DOMAIN, include_ignore=False):
        for entity_id in Options.of(other).entities if other is not entry else ():
            owners |= dict.fromkeys((entity_id, *members_of(hass, entity_id)), other.title)
    for entity_id in options.entities:
        devices = (entity_id, *members_of(hass, entity_id))
        for device in devices:
            if device in owners:
                raise OwnedElsewhereError(entity=device, room=owners[device])
        owners |= dict.fromkeys(devices, entity_id)


async def async_check_model(hass: HomeAssistant, entry: ConfigEntry, model: Model) -> list[Clash]:
    """Raise for a model that cannot work, and return the clashes that can be foreseen in it.

    An entity that the room reads already may be missing, so that forms still save.
    """
    stored = model_of(entry)
    setup = setup_of(hass, Options.of(entry), model)
    named = {split_source(source)[0] for source in sources_in(model)}
    known = {split_source(source)[0] for source in sources_in(stored)}
    known |= {*Options.of(entry).context, *filter(partial(exists, hass), named)}
    await hass.async_add_executor_job(check_model, model, setup, known.__contains__)
    check_hidden_numbers(model.limits, stored.limits)
    return await hass.async_add_executor_job(foresee_clashes, model.limits, setup)


async def async_change_model(
    hass: HomeAssistant, entry: ConfigEntry, change: Callable[[Model], Model]
) -> list[Clash]:
    """Check a changed model, swap it into the room, and return the clashes that can be foreseen."""
    while True:
        model = change(model_of(entry))
        clashes = await async_check_model(hass, entry, model)
        # Another change may have been stored while this one was being checked.
        if change(model_of(entry)) == model:
            async_store_model(hass, entry, model, sentences_for(hass, Options.of(entry), model))
            return clashes


def rewritten(model: Model, rewrite: Rewrite) -> Model:
    """Return a model that has followed renames and changes of unit."""
    return Model(
        tuple(map(rewrite.preference, model.preferences)), tuple(map(rewrite.limit, model.limits))
    )


@callback
def async_replace_entity(hass: HomeAssistant, entry: ConfigEntry, old: str, new: str) -> None:
    """Put one entity in another's place. The room reloads, and its evidence follows."""
    rewrite = Rewrite({old: new})
    model = rewritten(model_of(entry), rewrite)
    options = rewrite.data(dict(entry.options))
    options |= {
        key: list(dict.fromkeys(one)) for key, one in options.items() if isinstance(one, list)
    }
    data = {
        UNITS: rewrite.data(entry.data.get(UNITS, {})),
        RENAMES: [*entry.data.get(RENAMES, ()), [old, new]],
    }
    with editing(hass, entry):
        hass.config_entries.async_update_entry(entry, options=options, data={**entry.data, **data})
        async_store_model(hass, entry, model, sentences_for(hass, Options.of(entry), model))


def conversion(old: str, new: str) -> Conversion | None:
    """Return how numbers go from one unit to another, if Home Assistant knows."""
    for converter in UNIT_CONVERTERS.values():
        if old != new and {old, new} <= converter.VALID_UNITS:
            one, two = (converter.convert(number, old, new) for number in (1, 2))
            return Conversion(two - one, 2 * one - two)
    return None


def conversions(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, Conversion]:
    """Return the conversion for each source whose unit has changed."""
    found = {source: conversion(old[source], new[source]) for source in old.keys() & new.keys()}
    return {source: one for source, one in found.items() if one}


def units_now(hass: HomeAssistant, sources: Iterable[str]) -> dict[str, str]:
    """Return the unit of each source that has one."""
    return {source: unit for source in sources if (unit := unit_of(hass, source))}


@callback
def async_follow_units(hass: HomeAssistant, entry: ConfigEntry) -> dict[str, str]:
    """Convert the settings, once, for each source whose unit has changed. Return the units."""
    options, model = Options.of(entry), model_of(entry)
    sources = [*options.controls, *setup_of(hass, options, model).context, *sources_in(model)]
    stored: dict[str, str] = entry.data.get(UNITS, {})
    units = {source: stored[source] for source in sources if source in stored}
    units |= units_now(hass, sources)
    if units == stored:
        return units
    with editing(hass, entry):
        if changed := conversions(stored, units):
            rewrite = Rewrite(conversions=changed)
            model = rewritten(model, rewrite)
            levels = {
                one: [rewrite.value(one, level) for level in own]
                for one, own in options.levels.items()
            }
            async_set_options(hass, entry, levels=levels)
            async_store_model(hass, entry, model, sentences_for(hass, options, model))
        hass.config_entries.async_update_entry(entry, data={**entry.data, UNITS: units})
    return units
