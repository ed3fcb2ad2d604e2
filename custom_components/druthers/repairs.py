"""The flows that fix a room's repairs."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any

import probatio
from homeassistant.components.repairs import RepairsFlow, RepairsFlowResult
from homeassistant.config_entries import ConfigEntry
from homeassistant.core import HomeAssistant
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers import selector

from .const import DOMAIN, SUBENTRY_PREFERENCE
from .core.room import Mode, Origin
from .core.room.checks import check_model
from .core.room.conditions import entity_of
from .core.room.rewriting import Rewrite
from .editing import check_entities, rewritten
from .flows.background import async_relabel_past
from .flows.controls import check_unused, with_controls
from .flows.forms import Answers, FieldError, blaming, show
from .renames import async_replace_entity
from .runtime.keeper import journal_of
from .settings import Options, async_set_options, model_of, subentries_of
from .surroundings import exists, setup_of, sources_in
from .words import as_markdown


class RoomRepair(RepairsFlow):
    """`about` is what the issue was raised with. Its first screen is `async_step_ask`."""

    def __init__(self, entry: ConfigEntry, about: Mapping[str, Any]) -> None:
        self.entry, self.about = entry, about

    @property
    def words(self) -> dict[str, str]:
        issue = ir.async_get(self.hass).async_get_issue(DOMAIN, self.issue_id)
        return dict((issue and issue.translation_placeholders) or {})

    def menu(self, *options: str) -> RepairsFlowResult:
        words = {name: as_markdown(text) for name, text in self.words.items()}
        return self.async_show_menu(
            step_id="ask", menu_options=list(options), description_placeholders=words
        )

    def fixed(self, **options: Any) -> RepairsFlowResult:
        async_set_options(self.hass, self.entry, **options)
        return self.async_create_entry(data={})

    async def async_step_init(self, user_input: Answers | None = None) -> RepairsFlowResult:
        # The frontend opens a flow with the issue's id as its input, which is not an answer.
        return await self.async_step_ask()

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        raise NotImplementedError


class MissingEntityRepair(RoomRepair):
    """Puts another entity in the place of one that has gone, or does without it."""

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        old, error = self.about["entity"], None
        if user_input is not None:
            try:
                if "replacement" not in user_input:
                    return self._do_without(old)
                return await self._async_replace(old, user_input["replacement"])
            except FieldError as refused:
                error = refused
        alike = selector.EntitySelector({"domain": old.partition(".")[0]})
        fields = {probatio.Optional("replacement"): alike}
        return show(self, "ask", fields, user_input, error, last_step=True, missing=old)

    async def _async_replace(self, old: str, new: str) -> RepairsFlowResult:
        hass, entry, rewrite = self.hass, self.entry, Rewrite({old: new})
        before = Options.of(entry)
        if not exists(hass, new):
            raise FieldError("replacement", "unknown_entity", entity=new)
        if new != old and {old, new} <= set(before.entities):
            raise FieldError("replacement", "already_controlled", entity=new, room=entry.title)
        after = Options(rewrite.data(before.controls), rewrite.data(before.context))
        model = rewritten(model_of(entry), rewrite)
        with blaming("replacement"):
            check_entities(hass, after, entry)
            # Other entities may be missing too, and each has its own repair.
            check = partial(check_model, model, setup_of(hass, after, model), lambda _: True)
            await hass.async_add_executor_job(check)
        async_replace_entity(hass, entry, old, new)
        return self.fixed()

    def _do_without(self, old: str) -> RepairsFlowResult:
        options = Options.of(self.entry)
        controls = [one for one in options.controls if entity_of(one) != old]
        check_unused(self.hass, self.entry, controls, "replacement")
        tested = {entity_of(source) for source in sources_in(model_of(self.entry))}
        if old in tested or not controls:
            raise FieldError("replacement", "still_needed")
        context = [one for one in options.context if one != old]
        pauses = {"pause_when": [one for one in options.pause_when if one != old]}
        return self.fixed(**with_controls(self.entry, controls, context) | pauses)


class ButtonRepair(RoomRepair):
    """Asks whether an automation is a person's button."""

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self.menu("person", "machine")

    def _label(self, origin: Origin) -> RepairsFlowResult:
        automation = self.about["automation"]
        result = self.fixed(labels=Options.of(self.entry).labels | {automation: origin.value})
        async_relabel_past(self.entry, automation, origin)
        return result

    async def async_step_person(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self._label(Origin.PERSON)

    async def async_step_machine(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self._label(Origin.AUTOMATION)


class ReadyRepair(RoomRepair):
    """Offers to let a room act."""

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self.menu("act", "suggest", "watch")

    async def async_step_act(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self.fixed(mode=Mode.ACT.value)

    async def async_step_suggest(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self.fixed(mode=Mode.SUGGEST.value)

    async def async_step_watch(self, user_input: Answers | None = None) -> RepairsFlowResult:
        return self.fixed(mode=Mode.WATCH.value)


class JournalRepair(RoomRepair):
    """Keeps a damaged journal under another name, and starts a new one."""

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        if user_input is None:
            return show(self, "ask", {}, None, None, last_step=True, **self.words)
        journal = journal_of(self.hass, self.entry)
        try:
            await self.hass.async_add_executor_job(journal.set_aside, f"damaged-{int(time.time())}")
        except OSError as error:
            cause = {"cause": as_markdown(str(error))}
            return self.async_abort(reason="not_moved", description_placeholders=cause)
        await self.hass.config_entries.async_reload(self.entry.entry_id)
        return self.fixed()


class OverriddenRepair(RoomRepair):
    """Removes a stated preference that the resident keeps opposing."""

    async def async_step_ask(self, user_input: Answers | None = None) -> RepairsFlowResult:
        if user_input is None:
            return show(self, "ask", {}, None, None, last_step=True, **self.words)
        preference_id = self.about["subjects"].rpartition(",")[2]
        subentries = subentries_of(self.entry, SUBENTRY_PREFERENCE)
        for subentry, preference in zip(subentries, model_of(self.entry).preferences, strict=True):
            if preference.id == preference_id:
                self.hass.config_entries.async_remove_subentry(self.entry, subentry.subentry_id)
        return self.fixed()


REPAIRS: dict[str, type[RoomRepair]] = {
    "entity_missing": MissingEntityRepair,
    "remote_automation": ButtonRepair,
    "ready_to_act": ReadyRepair,
    "journal_damaged": JournalRepair,
    "overridden": OverriddenRepair,
}


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, Any] | None
) -> RepairsFlow:
    """Return the flow for an issue. A room's issues go when it does, so the room is there."""
    assert data
    entry = hass.config_entries.async_get_known_entry(data["entry_id"])
    return REPAIRS[data["key"]](entry, data)
