"""A room's options: its controls and context, their levels, pauses and who counts as a person."""

from typing import Any

import probatio
from homeassistant.config_entries import ConfigFlowResult, OptionsFlow
from homeassistant.helpers import selector

from ..core.room import Mode, Model, Origin
from ..core.room.checks import level_named
from ..editing import sentences_for
from ..settings import Options, async_set_options
from ..surroundings import setup_of
from .background import async_relabel_past
from .controls import ControlSteps, with_controls
from .forms import Answers, FieldError, Fields, blaming, one_of, show, some_of
from .levels import level_labels, read_level

_CEILING = selector.SelectSelector(
    {"options": [mode.value for mode in reversed(Mode)], "translation_key": "ceiling"}
)
_PAUSES = selector.EntitySelector(
    {
        "multiple": True,
        "filter": {
            "domain": [
                *("input_boolean", "binary_sensor", "switch", "schedule", "calendar"),
                *("person", "device_tracker", "group"),
            ]
        },
    }
)
_AUTOMATIONS = selector.EntitySelector({"multiple": True, "domain": "automation"})


class RoomOptionsFlow(ControlSteps, OptionsFlow):
    """Each item of the menu changes only its own options."""

    _control: str

    @property
    def _options(self) -> Options:
        return Options.of(self.config_entry)

    def _save(self, **changes: Any) -> ConfigFlowResult:
        return self.async_create_entry(data={**self.config_entry.options, **changes})

    async def async_step_init(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Offer the options."""
        self.room = self.config_entry
        return self.async_show_menu(
            step_id="init", menu_options=["entities", "pick_control", "pause", "labels"]
        )

    async def async_step_entities(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Change the controls and the context."""
        options = self._options
        return await self.async_ask_entities(
            "entities", user_input, options.entities, options.context
        )

    async def async_controls_picked(self) -> ConfigFlowResult:
        return self._save(**with_controls(self.config_entry, self.controls, self.sources))

    async def async_step_pick_control(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Ask which control to adjust."""
        if user_input is not None:
            self._control = user_input["control"]
            return await self.async_step_control()
        sentences = sentences_for(self.hass, self._options, Model())
        names = {control: sentences.name(control) for control in self._options.controls}
        return show(self, "pick_control", {probatio.Required("control"): one_of(names)})

    async def async_step_control(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Keep a control behind the room's mode, or give its habits fixed levels."""
        options, error = self._options, None
        own = Options([self._control])
        (control,) = setup_of(self.hass, own, Model()).controls
        if user_input is not None:
            try:
                with blaming("levels"):
                    texts = user_input.get("levels", ())
                    chosen = [level_named(control, read_level(control, text)) for text in texts]
            except FieldError as refused:
                error = refused
            else:
                ceilings = options.ceilings | {control.id: user_input["ceiling"]}
                levels = options.levels | {control.id: list(dict.fromkeys(chosen))}
                return self._save(
                    ceilings={one: mode for one, mode in ceilings.items() if mode != Mode.ACT},
                    levels={one: listed for one, listed in levels.items() if listed},
                )
        sentences = sentences_for(self.hass, own, Model())
        chosen = options.levels.get(control.id, [])
        ceiling = options.ceilings.get(control.id, Mode.ACT.value)
        fields: Fields = {probatio.Required("ceiling", default=ceiling): _CEILING}
        if control.scale or chosen:
            labels = level_labels(control, sentences, chosen)
            fields[probatio.Optional("levels")] = some_of(labels, or_typed=True)
        values = user_input or {"levels": list(map(str, chosen))}
        name = sentences.name(control.id)
        return show(self, "control", fields, values, error, last_step=True, name=name)

    async def async_step_pause(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Pick the entities that pause learning."""
        if user_input is not None:
            return self._save(pause_when=user_input.get("pause_when", []))
        fields = {probatio.Optional("pause_when"): _PAUSES}
        return show(self, "pause", fields, {"pause_when": self._options.pause_when}, last_step=True)

    async def async_step_labels(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Say which automations are a person's button, and which accounts are a machine's."""
        labels = self._options.labels
        marked = {
            "buttons": [
                one
                for one, label in labels.items()
                if one.startswith("automation.") and label == Origin.PERSON
            ],
            "machines": [
                one
                for one, label in labels.items()
                if one.startswith("user:") and label == Origin.AUTOMATION
            ],
        }
        if user_input is not None:
            return self._relabel(marked, user_input)
        users = await self.hass.auth.async_get_users()
        accounts = {one: one for one in marked["machines"]} | {
            f"user:{user.id}": user.name or user.id
            for user in users
            if not user.system_generated or f"user:{user.id}" in marked["machines"]
        }
        fields = {
            probatio.Optional("buttons"): _AUTOMATIONS,
            probatio.Optional("machines"): some_of(accounts),
        }
        return show(self, "labels", fields, marked, last_step=True)

    def _relabel(self, marked: dict[str, list[str]], answers: Answers) -> ConfigFlowResult:
        changed: dict[str, str] = {}
        person, machine = Origin.PERSON.value, Origin.AUTOMATION.value
        for field, label, otherwise in (
            ("buttons", person, machine),
            ("machines", machine, person),
        ):
            before, after = set(marked[field]), set(answers.get(field, ()))
            changed |= dict.fromkeys(after - before, label)
            changed |= dict.fromkeys(before - after, otherwise)
        async_set_options(self.hass, self.config_entry, labels=self._options.labels | changed)
        for actor, label in changed.items():
            async_relabel_past(self.config_entry, actor, label)
        return self._save()
