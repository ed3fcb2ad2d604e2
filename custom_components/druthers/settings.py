"""A room's settings, which live in its config entry: the options, and a subentry per rule."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from types import MappingProxyType
from typing import Any, Self

from homeassistant.config_entries import ConfigEntry, ConfigSubentry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_send
from homeassistant.util.hass_dict import HassKey
from homeassistant.util.signal_type import SignalTypeFormat

from .const import DOMAIN, SUBENTRY_LIMIT, SUBENTRY_PREFERENCE
from .core.room import Level, Limit, Mode, Model, Preference, Sentences
from .core.room.conditions import entity_of
from .core.room.document import (
    Document,
    Node,
    read_limit,
    read_preference,
    write_limit,
    write_preference,
)

SIGNAL_SETTINGS: SignalTypeFormat[()] = SignalTypeFormat("druthers_settings_{}")
_EDITING: HassKey[set[str]] = HassKey(f"{DOMAIN}_editing")


@dataclass(frozen=True, slots=True)
class Options:
    """An entry's options.

    `ceilings` keeps controls behind the room's mode, and `levels` gives the only levels that a
    control's habits may have. `labels` says whether an automation's entity id, or `user:<id>`, is
    a "person" or an "automation". Learning pauses while any entity in `pause_when` is on.
    """

    controls: list[str]
    context: list[str] = field(default_factory=list)
    mode: str = Mode.WATCH.value
    learning: bool = True
    ceilings: dict[str, str] = field(default_factory=dict)
    levels: dict[str, list[Level]] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    pause_when: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, entry: ConfigEntry) -> Self:
        return cls(
            **{
                one.name: entry.options[one.name]
                for one in fields(cls)
                if one.name in entry.options
            }
        )

    @property
    def entities(self) -> list[str]:
        """The entities behind the controls."""
        return list(dict.fromkeys(map(entity_of, self.controls)))


@callback
def async_set_options(hass: HomeAssistant, entry: ConfigEntry, **changes: Any) -> None:
    """Change some options. The running room follows."""
    hass.config_entries.async_update_entry(entry, options={**entry.options, **changes})


def subentries_of(entry: ConfigEntry, kind: str) -> list[ConfigSubentry]:
    """Return the preferences' or the limits' subentries, highest priority first."""
    subentries = (one for one in entry.subentries.values() if one.subentry_type == kind)
    return sorted(subentries, key=lambda one: -one.data["priority"])


def model_of(entry: ConfigEntry) -> Model:
    """Return what has been stated for a room."""

    def read[T](kind: str, reader: Callable[[Node], T]) -> tuple[T, ...]:
        return tuple(reader(Node(one.data["rule"], kind)) for one in subentries_of(entry, kind))

    return Model(read(SUBENTRY_PREFERENCE, read_preference), read(SUBENTRY_LIMIT, read_limit))


def title_of(rule: Preference | Limit, sentences: Sentences) -> str:
    """Return what a rule's subentry is called."""
    return rule.name or sentences.preference(rule) if isinstance(rule, Preference) else rule.name


def is_being_edited(hass: HomeAssistant, entry: ConfigEntry) -> bool:
    """Tell whether an entry is half way through a change of several parts."""
    return entry.entry_id in hass.data.get(_EDITING, ())


@contextmanager
def editing(hass: HomeAssistant, entry: ConfigEntry) -> Iterator[None]:
    """Make several changes to an entry, which the running room then takes in as one."""
    if is_being_edited(hass, entry):
        yield
        return
    edited = hass.data.setdefault(_EDITING, set())
    edited.add(entry.entry_id)
    try:
        yield
    finally:
        edited.remove(entry.entry_id)
        async_dispatcher_send(hass, SIGNAL_SETTINGS.format(entry.entry_id))


@callback
def async_store_model(
    hass: HomeAssistant, entry: ConfigEntry, model: Model, sentences: Sentences
) -> None:
    """Replace a room's preferences and limits with a model that has been checked."""
    preferences = [(title_of(one, sentences), write_preference(one)) for one in model.preferences]
    with editing(hass, entry):
        _store(hass, entry, SUBENTRY_PREFERENCE, preferences)
        _store(hass, entry, SUBENTRY_LIMIT, [(one.name, write_limit(one)) for one in model.limits])


def _store(
    hass: HomeAssistant, entry: ConfigEntry, kind: str, rules: list[tuple[str, Document]]
) -> None:
    existing = subentries_of(entry, kind)
    for subentry in existing[len(rules) :]:
        hass.config_entries.async_remove_subentry(entry, subentry.subentry_id)
    for place, (title, rule) in enumerate(rules):
        data: Mapping[str, Any] = {"priority": len(rules) - place, "rule": rule}
        if place < len(existing):
            hass.config_entries.async_update_subentry(
                entry, existing[place], data=data, title=title
            )
        else:
            added = ConfigSubentry(
                data=MappingProxyType(data), subentry_type=kind, title=title, unique_id=None
            )
            hass.config_entries.async_add_subentry(entry, added)
