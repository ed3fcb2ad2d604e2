"""Watches for what in a room's settings will not work."""

from collections.abc import Callable, Iterable

from homeassistant.core import CALLBACK_TYPE, Event, HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers.event import async_track_entity_registry_updated_event
from homeassistant.helpers.issue_registry import IssueSeverity

from ..core.room import Sentences, Setup
from ..core.room.conditions import SUN
from ..core.room.foresight import foresee_clashes
from ..core.room.model import Model
from ..surroundings import exists
from .issues import Issue, Issues


class Lookout:
    """Raises repairs for missing entities, and for limits that can clash."""

    def __init__(self, hass: HomeAssistant, issues: Issues, sentences: Sentences) -> None:
        self._hass, self._issues, self._sentences = hass, issues, sentences
        self._entities: set[str] = set()
        self.missing: set[str] = set()
        self._stop: CALLBACK_TYPE | None = None

    @callback
    def async_watch(self, entities: Iterable[str]) -> None:
        self.async_stop()
        self._entities = set(entities) - {SUN}
        self._stop = async_track_entity_registry_updated_event(
            self._hass, self._entities, self._async_updated
        )
        if self.missing:
            self.async_count_heads()

    @callback
    def async_stop(self) -> None:
        if self._stop:
            self._stop()
        self._stop = None

    @callback
    def _async_updated(self, event: Event[er.EventEntityRegistryUpdatedData]) -> None:
        if event.data["action"] == "remove":
            self.async_count_heads(gone=event.data["entity_id"])

    @callback
    def async_count_heads(self, gone: str | None = None) -> None:
        """Raise a repair for each entity that is no longer there."""
        self.missing = {one for one in self._entities if one == gone or not exists(self._hass, one)}
        named = ({"entity": entity_id} for entity_id in sorted(self.missing))
        issues = (
            Issue("entity_missing", one, one, IssueSeverity.ERROR, fixable=True) for one in named
        )
        self._issues.async_update("missing", issues)

    async def async_foresee(
        self, model: Model, setup: Setup, is_current: Callable[[], bool]
    ) -> None:
        """Name the limits that can clash, before they do."""
        clashes = await self._hass.async_add_executor_job(foresee_clashes, model.limits, setup)
        issues = [
            Issue(
                "clash_foreseen",
                {"limit": clash.limit, "subjects": ",".join(clash.winners)},
                {"limit": clash.limit, "subjects": self._sentences.quoted(clash.winners)},
            )
            for clash in clashes
        ]
        if is_current():
            self._issues.async_update("foreseen", issues)
