"""Changes to a room's settings, each checked whole before any of it is stored."""

from collections.abc import Callable
from functools import partial

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant

from .const import DOMAIN
from .core.errors import DruthersError
from .core.room import Model, Sentences
from .core.room.bounds import Clash
from .core.room.checks import check_hidden_numbers, check_model
from .core.room.conditions import split_source
from .core.room.errors import TooManyError
from .core.room.foresight import foresee_clashes
from .core.room.rewriting import Rewrite
from .settings import Options, async_store_model, model_of
from .surroundings import HomeNames, control_of, exists, members_of, setup_of, sources_in

MOST_CONTROLS, MOST_CONTEXT = 100, 250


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
