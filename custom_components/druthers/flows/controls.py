"""The steps that pick a room's controls and context, in set-up and ever after."""

from typing import Any

import probatio
from homeassistant.config_entries import ConfigEntry, ConfigEntryBaseFlow, ConfigFlowResult
from homeassistant.core import HomeAssistant
from homeassistant.helpers import selector

from ..const import CONF_CONTEXT, CONF_CONTROLS
from ..core.room import Limit, Model, Preference
from ..core.room.conditions import SUN, StateTest, entity_of
from ..core.room.errors import UnsupportedControlError
from ..core.room.facets import FACETS, facet_of, facets_offered
from ..core.room.levels import as_number
from ..editing import check_entities, sentences_for
from ..settings import Options, model_of, title_of
from ..surroundings import HomeNames, device_of, exists
from ..words import async_get_words
from .forms import ENTITIES, Answers, FieldError, Fields, blaming, show, some_of

# Unlike `domain`, `filter` only narrows the picker, so a lock gets our reason and not a schema's.
CONTROLS = selector.EntitySelector({"multiple": True, "filter": {"domain": list(FACETS)}})


def _offered(hass: HomeAssistant, entity_id: str) -> list[str]:
    state = hass.states.get(entity_id)
    return facets_offered(entity_id, device_of(hass, state)) if state else []


def main_controls(hass: HomeAssistant, entity_id: str) -> list[str]:
    """Return what an entity stands for until its facets are picked."""
    offered = _offered(hass, entity_id)
    if not offered or entity_id in offered:
        return [entity_id]
    return [one for one in offered if one.endswith((":low", ":high"))] or offered[:1]


def _needs_a_control(test: StateTest) -> bool:
    """A word such as `closed` is also the entity's state, but a number is only a control's level."""
    has_numbers = not test.states or any(as_number(one) is not None for one in test.states)
    return has_numbers or ":" in test.source


def _controls_named_by(rule: Preference | Limit, controls: list[str]) -> set[str]:
    read = {
        test.source
        for test in rule.when
        if isinstance(test, StateTest) and test.source in controls and _needs_a_control(test)
    }
    if isinstance(rule, Preference):
        return {rule.control, *read}
    return read.union(*(one.controls for one in rule.requirements))


def check_unused(hass: HomeAssistant, entry: ConfigEntry, kept: list[str], field: str) -> None:
    """Refuse to drop a control that a preference or a limit names. No limit ever goes unnoticed."""
    model, options = model_of(entry), Options.of(entry)
    rules: list[Preference | Limit] = [*model.limits, *model.preferences]
    for rule in rules:
        if dropped := _controls_named_by(rule, options.controls).difference(kept):
            sentences = sentences_for(hass, options, Model())
            facts = {"control": sentences.name(min(dropped)), "rule": title_of(rule, sentences)}
            raise FieldError(field, "control_in_use", **facts)


def with_controls(entry: ConfigEntry, controls: list[str], context: list[str]) -> dict[str, Any]:
    """Return an entry's options with these controls, and no settings of those that have gone."""
    options = {**entry.options, CONF_CONTROLS: controls, CONF_CONTEXT: context}
    for key in options.keys() & {"ceilings", "levels"}:
        options[key] = {one: value for one, value in options[key].items() if one in controls}
    return options


class ControlSteps(ConfigEntryBaseFlow):
    """Picks entities, then their facets, and then calls `async_controls_picked`."""

    room: ConfigEntry | None = None
    controls: list[str]
    sources: list[str]

    async def async_controls_picked(self) -> ConfigFlowResult:
        raise NotImplementedError

    def check_controls(self, controls: list[str], field: str) -> None:
        if not controls:
            raise FieldError(field, "no_controls")
        with blaming(field):
            check_entities(self.hass, Options(controls), self.room)
            kept = Options.of(self.room).controls if self.room else []
            for control in (one for one in controls if one not in kept):
                state = self.hass.states.get(entity_of(control))
                if state and not facet_of(control).is_settable(device_of(self.hass, state)):
                    raise UnsupportedControlError(control=control)
        if self.room:
            check_unused(self.hass, self.room, controls, field)

    def check_context(self, context: list[str]) -> None:
        """Refuse an entity that does not exist, unless the room has it already."""
        known = Options.of(self.room).context if self.room else []
        with blaming(CONF_CONTEXT):
            check_entities(self.hass, Options([], context), self.room)
        for entity_id in context:
            if entity_id not in (*known, SUN) and not exists(self.hass, entity_id):
                raise FieldError(CONF_CONTEXT, "unknown_entity", entity=entity_id)

    def take_entities(self, answers: Answers) -> None:
        """Check the controls and the context. An entity that the room has keeps its facets."""
        known = Options.of(self.room).controls if self.room else []
        controls: list[str] = []
        for entity_id in dict.fromkeys(answers.get(CONF_CONTROLS, ())):
            own = [control for control in known if entity_of(control) == entity_id]
            controls += own or main_controls(self.hass, entity_id)
        self.check_controls(controls, CONF_CONTROLS)
        context = list(dict.fromkeys(answers.get(CONF_CONTEXT, ())))
        self.check_context(context)
        self.controls, self.sources = controls, context

    async def async_ask_entities(
        self, step_id: str, answers: Answers | None, controls: list[str], context: list[str]
    ) -> ConfigFlowResult:
        """Run a step that starts from these entities."""
        error = None
        if answers is not None:
            try:
                self.take_entities(answers)
            except FieldError as refused:
                error = refused
            else:
                return await self.async_step_facets()
        fields: Fields = {
            probatio.Optional(CONF_CONTROLS, default=controls): CONTROLS,
            probatio.Optional(CONF_CONTEXT, default=context): ENTITIES,
        }
        return show(self, step_id, fields, answers, error)

    async def _async_facet_labels(self) -> dict[str, str]:
        words, names = await async_get_words(self.hass), HomeNames(self.hass)
        labels = {}
        for entity_id in Options(self.controls).entities:
            own = [one for one in self.controls if entity_of(one) == entity_id]
            for control in dict.fromkeys([*_offered(self.hass, entity_id), *own]):
                facet = control.partition(":")[2] or entity_id.partition(".")[0]
                name, word = names.entity(entity_id), words.get(f"facet_{facet}")
                labels[control] = f"{name}: {word}" if word else name
        return labels

    async def async_step_facets(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Ask what to look after on each device, if any device leaves a choice."""
        labels, error = await self._async_facet_labels(), None
        if user_input is not None:
            picked = list(dict.fromkeys(user_input["facets"]))
            try:
                self._check_power(picked)
                self.check_controls(picked, "facets")
            except FieldError as refused:
                error = refused
            else:
                self.controls = picked
                return await self.async_controls_picked()
        elif len(labels) == len(Options(self.controls).entities):
            return await self.async_controls_picked()
        fields = {probatio.Optional("facets", default=self.controls): some_of(labels)}
        return show(self, "facets", fields, user_input, error)

    @staticmethod
    def _check_power(picked: list[str]) -> None:
        for control in picked:
            if f"{control}:power" in picked:
                raise FieldError("facets", "power_and_brightness", entity=control)
