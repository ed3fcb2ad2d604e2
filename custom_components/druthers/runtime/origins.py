"""Whose a context is, and which entities a call is aimed at. All rooms share one of these."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from homeassistant.const import (
    ATTR_ENTITY_ID,
    ENTITY_MATCH_ALL,
    EVENT_CALL_SERVICE,
)
from homeassistant.core import CALLBACK_TYPE, Context, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.singleton import singleton
from homeassistant.helpers.target import TargetSelection, async_extract_referenced_entity_ids
from lru import LRU

from ..const import DOMAIN
from ..core.room import Actor, Origin
from ..core.room.facets import FACETS
from ..surroundings import members_of

type CallListener = Callable[[str, str | None, Mapping[str, Any], Context], None]

_REMEMBERED_CONTEXTS = 4096
# How automations describe a trigger that is a press on a remote or a wall button.
_BUTTON = re.compile(
    r"^event '\w*(_event|click|keypress|button\w*|notification)'"
    r"|^state of (event\.|sensor\.\w+_action)|^mqtt topic .*/action$"
)
# Add-ons such as Node-RED all call through this account.
_ADD_ON_USER = "Supervisor"


@dataclass(slots=True)
class _Known:
    actor: Actor | None = None
    pressed: bool = False
    called: set[str] = field(default_factory=set)


class Origins:
    """Follows calls and automation runs for as long as any room listens."""

    def __init__(self, hass: HomeAssistant) -> None:
        self._hass = hass
        self._contexts: LRU[str, _Known] = LRU(_REMEMBERED_CONTEXTS)
        self._listeners: dict[str, CallListener] = {}
        self._unsubscribes: list[CALLBACK_TYPE] = []
        self._machines: set[str] = set()

    async def async_find_machines(self) -> None:
        users = await self._hass.auth.async_get_users()
        self._machines = {
            one.id for one in users if one.system_generated and one.name == _ADD_ON_USER
        }

    @callback
    def async_listen(self, entity_ids: set[str], listener: CallListener) -> CALLBACK_TYPE:
        """Hear of others' calls on these entities. A call with no service could do anything."""
        if not self._unsubscribes:
            listen = self._hass.bus.async_listen
            self._unsubscribes = [
                listen(EVENT_CALL_SERVICE, self._async_called),
                listen("automation_triggered", self._async_triggered),
                listen("homekit_state_change", self._async_homekit),
            ]
        self._listeners |= dict.fromkeys(entity_ids, listener)

        @callback
        def stop() -> None:
            self._listeners = {
                one: other for one, other in self._listeners.items() if other != listener
            }
            while self._unsubscribes and not self._listeners:
                self._unsubscribes.pop()()

        return stop

    def _known(self, context: Context) -> _Known:
        return self._contexts.get(context.id) or self._contexts.setdefault(context.id, _Known())

    def claim(self, context: Context, actor: Actor) -> None:
        """Put all that happens under a context down to an actor."""
        self._known(context).actor = actor

    def actor_of(self, context: Context) -> Actor:
        """Return who is behind a call."""
        known = self._contexts.get(context.id)
        if known and known.actor:
            return known.actor
        if user := context.user_id:
            return Actor(
                Origin.AUTOMATION if user in self._machines else Origin.PERSON, f"user:{user}"
            )
        if context.parent_id:
            parent = self._contexts.get(context.parent_id)
            return parent.actor if parent and parent.actor else Actor(Origin.AUTOMATION)
        for satellite in self._hass.states.async_all("assist_satellite"):
            if satellite.context.id == context.id or satellite.state == "processing":
                return Actor(Origin.PERSON, satellite.entity_id)
        return Actor(Origin.UNKNOWN)

    def hint_for(self, entity_id: str, context: Context) -> Actor | None:
        """Return who a state's context points to, unless it is only left over from a call we saw."""
        known = self._contexts.get(context.id)
        if known is None and not (context.user_id or context.parent_id):
            return None
        actor = self.actor_of(context)
        return (
            None if actor.origin is Origin.OURS or (known and entity_id in known.called) else actor
        )

    def has_called(self, entity_id: str, context: Context) -> bool:
        """Note a call on an entity, and tell whether its context had made one before."""
        called = self._known(context).called
        before = entity_id in called
        called.add(entity_id)
        return before

    def was_pressed(self, context: Context) -> bool:
        """Tell whether a context is an automation's run that a button seems to have started."""
        return self._known(context).pressed

    @callback
    def _async_triggered(self, event: Event) -> None:
        known = self._known(event.context)
        known.actor = Actor(Origin.AUTOMATION, event.data.get(ATTR_ENTITY_ID))
        known.pressed = bool(_BUTTON.search(str(event.data.get("source", ""))))

    @callback
    def _async_homekit(self, event: Event) -> None:
        self.claim(event.context, Actor(Origin.PERSON, "homekit"))

    @callback
    def _async_called(self, event: Event) -> None:
        known = self._known(event.context)
        domain, service, data = (
            event.data["domain"],
            event.data["service"],
            event.data["service_data"],
        )
        if (domain not in FACETS and domain != "scene") or (
            known.actor and known.actor.origin is Origin.OURS
        ):
            return
        if domain == "scene":
            aims = dict.fromkeys(self._in_scenes(data) if service == "turn_on" else ())
        else:
            aims = dict.fromkeys(self._targets(domain, data), service)
        for entity_id, aim in aims.items():
            if listener := self._listeners.get(entity_id):
                listener(entity_id, aim, data, event.context)

    def _targets(self, domain: str, data: Mapping[str, Any]) -> list[str]:
        """Return the entities that a call reaches, groups before their members."""
        named = data.get(ATTR_ENTITY_ID)
        if named == ENTITY_MATCH_ALL:
            return self._hass.states.async_entity_ids(domain)
        if isinstance(named, str):
            data = {**data, ATTR_ENTITY_ID: [one.strip() for one in named.split(",")]}
        selection = TargetSelection(dict(data))
        selected = async_extract_referenced_entity_ids(self._hass, selection)
        reached = (*selection.entity_ids, *selected.referenced, *selected.indirectly_referenced)
        targets = [one for one in reached if one.startswith(f"{domain}.")]
        return [*targets, *(member for one in targets for member in members_of(self._hass, one))]

    def _in_scenes(self, data: Mapping[str, Any]) -> list[str]:
        """Return what a bridge's own scene may move. Home Assistant's scenes make calls that we see."""
        registry = er.async_get(self._hass)
        scenes = filter(None, map(registry.async_get, self._targets("scene", data)))
        bridges = {scene.config_entry_id for scene in scenes if scene.config_entry_id}
        entries = filter(None, map(registry.async_get, self._listeners if bridges else ()))
        return [entry.entity_id for entry in entries if entry.config_entry_id in bridges]


@callback
@singleton(f"{DOMAIN}_origins")
def async_get_origins(hass: HomeAssistant) -> Origins:
    """Return the one instance."""
    return Origins(hass)
