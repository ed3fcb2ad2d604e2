"""A room's repair issues."""

import hashlib
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import issue_registry as ir

from ..const import DOMAIN


class Issue(NamedTuple):
    """`key` is its translation key. `about` tells it from others of its kind, and is its flow's data."""

    key: str
    about: Mapping[str, str]
    words: Mapping[str, str]
    severity: ir.IssueSeverity = ir.IssueSeverity.WARNING
    fixable: bool = False


class Issues:
    """Raises issues in topics. Each update of a topic withdraws the ones that it no longer has."""

    def __init__(self, hass: HomeAssistant, entry: ConfigEntry) -> None:
        self._hass, self._entry = hass, entry
        self._raised: dict[str, set[str]] = {}

    def id_of(self, key: str, about: Mapping[str, str]) -> str:
        digest = hashlib.blake2s(repr(sorted(about.items())).encode(), digest_size=5).hexdigest()
        return f"{key}_{self._entry.entry_id}_{digest}"

    @callback
    def async_raise(self, issue: Issue, *, persistent: bool = False) -> str:
        """Raise one issue. A persistent one is a question, which stands until it is answered."""
        issue_id = self.id_of(issue.key, issue.about)
        ir.async_create_issue(
            self._hass,
            DOMAIN,
            issue_id,
            data={"entry_id": self._entry.entry_id, "key": issue.key, **issue.about},
            is_fixable=issue.fixable,
            is_persistent=persistent,
            severity=issue.severity,
            translation_key=issue.key,
            translation_placeholders={"room": self._entry.title, **issue.words},
        )
        return issue_id

    def is_raised(self, key: str, about: Mapping[str, str]) -> bool:
        return ir.async_get(self._hass).async_get_issue(DOMAIN, self.id_of(key, about)) is not None

    @callback
    def async_withdraw(self, key: str, about: Mapping[str, str]) -> None:
        ir.async_delete_issue(self._hass, DOMAIN, self.id_of(key, about))

    @callback
    def async_update(self, topic: str, issues: Iterable[Issue]) -> None:
        raised = {self.async_raise(issue) for issue in issues}
        for issue_id in self._raised.get(topic, set()) - raised:
            ir.async_delete_issue(self._hass, DOMAIN, issue_id)
        self._raised[topic] = raised

    @callback
    def async_unload(self) -> None:
        """Withdraw what describes the running room. One that the user has ignored stays ignored."""
        registry = ir.async_get(self._hass)
        for issue_id in set[str]().union(*self._raised.values()):
            issue = registry.async_get_issue(DOMAIN, issue_id)
            if issue and not issue.dismissed_version:
                ir.async_delete_issue(self._hass, DOMAIN, issue_id)
        self._raised.clear()

    @callback
    def async_remove_all(self) -> None:
        for domain, issue_id in list(ir.async_get(self._hass).issues):
            if domain == DOMAIN and self._entry.entry_id in issue_id:
                ir.async_delete_issue(self._hass, DOMAIN, issue_id)
