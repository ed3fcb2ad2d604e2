"""Follows a change in the unit of a source or a control, so that every number keeps its meaning."""

from collections.abc import Iterable, Mapping

from homeassistant.components.sensor.const import UNIT_CONVERTERS
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback

from .core.room.rewriting import Conversion, Rewrite
from .editing import rewritten, sentences_for
from .settings import Options, async_set_options, async_store_model, editing, model_of
from .surroundings import setup_of, sources_in, unit_of

UNITS = "units"  # in an entry's data: the unit that each source has in the settings


def _conversion(old: str, new: str) -> Conversion | None:
    """Return how numbers go from one unit to another, if Home Assistant knows."""
    for converter in UNIT_CONVERTERS.values():
        if old != new and {old, new} <= converter.VALID_UNITS:
            one, two = (converter.convert(number, old, new) for number in (1, 2))
            return Conversion(two - one, 2 * one - two)
    return None


def conversions(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, Conversion]:
    """Return the conversion for each source whose unit has changed."""
    found = {source: _conversion(old[source], new[source]) for source in old.keys() & new.keys()}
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
