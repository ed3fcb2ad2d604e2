"""Makes a room from its controls and its context."""

import probatio
from homeassistant.config_entries import (
    ConfigEntry,
    ConfigFlow,
    ConfigFlowResult,
    ConfigSubentryFlow,
)
from homeassistant.const import CONF_NAME
from homeassistant.core import callback
from homeassistant.helpers import selector
from homeassistant.util import slugify

from .actions.evidence import async_import_history
from .const import CONF_CONTEXT, CONF_CONTROLS, DOMAIN, SUBENTRY_LIMIT, SUBENTRY_PREFERENCE
from .core.learning.lessons import MEMORY_DAYS
from .flows.background import async_start_action
from .flows.controls import CONTROLS, ControlSteps, with_controls
from .flows.forms import ENTITIES, FLAG, TEXT, Answers, FieldError, show
from .flows.limit import LimitFlow
from .flows.options import RoomOptionsFlow
from .flows.preference import PreferenceFlow
from .flows.proposals import propose_context, propose_controls
from .settings import Options

_FIRST_STEP = {
    probatio.Required(CONF_NAME): TEXT,
    probatio.Optional("area"): selector.AreaSelector(),
    probatio.Optional(CONF_CONTROLS): CONTROLS,
    probatio.Optional(CONF_CONTEXT): ENTITIES,
}


class DruthersConfigFlow(ControlSteps, ConfigFlow, domain=DOMAIN):
    """One entry is one room. Every step after the first can be submitted as it stands."""

    _name: str
    _proposal: tuple[list[str], list[str]]
    _imports_history = False

    @staticmethod
    @callback
    def async_get_options_flow(config_entry: ConfigEntry) -> RoomOptionsFlow:
        return RoomOptionsFlow()

    @classmethod
    @callback
    def async_get_supported_subentry_types(
        cls, config_entry: ConfigEntry
    ) -> dict[str, type[ConfigSubentryFlow]]:
        return {SUBENTRY_LIMIT: LimitFlow, SUBENTRY_PREFERENCE: PreferenceFlow}

    def _check_name(self) -> None:
        if not self._name:
            raise FieldError(CONF_NAME, "no_name")
        # Names that differ only in case or punctuation would ask for the same entity ids.
        slug = slugify(self._name)
        has_letters = slug != "unknown"  # which is what a name of symbols alone comes to
        for other in self._async_current_entries(include_ignore=False):
            if other.title == self._name or (has_letters and slugify(other.title) == slug):
                raise FieldError(CONF_NAME, "duplicate_room", room=other.title)

    def _propose(self, answers: Answers) -> None:
        area, context = answers["area"], answers.get(CONF_CONTEXT, [])
        self.check_context(context)
        controls = answers.get(CONF_CONTROLS) or propose_controls(self.hass, area)
        if not controls:
            raise FieldError("area", "empty_area")
        self.take_entities({CONF_CONTROLS: controls})
        sources = dict.fromkeys([*context, *propose_context(self.hass, area)])
        self._proposal = controls, [one for one in sources if one not in controls]

    async def async_step_user(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Ask for a name, and for an area or the devices themselves."""
        if user_input is None:
            return show(self, "user", _FIRST_STEP, {CONF_CONTEXT: propose_context(self.hass)})
        self._name = user_input[CONF_NAME].strip()
        try:
            self._check_name()
            if "area" in user_input:
                self._propose(user_input)
                return await self.async_step_proposal()
            self.take_entities(user_input)
        except FieldError as error:
            return show(self, "user", _FIRST_STEP, user_input, error)
        return await self.async_step_facets()

    async def async_step_proposal(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Show what was found in the area."""
        return await self.async_ask_entities("proposal", user_input, *self._proposal)

    async def async_step_reconfigure(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Change a room's controls and context. Its journal stays."""
        self.room = self._get_reconfigure_entry()
        options = Options.of(self.room)
        return await self.async_ask_entities(
            "reconfigure", user_input, options.entities, options.context
        )

    async def async_controls_picked(self) -> ConfigFlowResult:
        if self.room:
            options = with_controls(self.room, self.controls, self.sources)
            return self.async_update_and_abort(self.room, options=options)
        has_history = "recorder" in self.hass.config.components
        return await self.async_step_history(None if has_history else {})

    async def async_step_history(self, user_input: Answers | None = None) -> ConfigFlowResult:
        """Offer to start from recorded history, and make the room."""
        if user_input is None:
            fields = {probatio.Optional("import_history"): FLAG}
            return show(self, "history", fields, {"import_history": True}, last_step=True)
        try:
            # Another window may have made a room since the first step.
            self._check_name()
            self.check_controls(self.controls, CONF_CONTROLS)
        except FieldError as error:
            entities = Options(self.controls).entities
            answers = {CONF_NAME: self._name, CONF_CONTROLS: entities, CONF_CONTEXT: self.sources}
            return show(self, "user", _FIRST_STEP, answers, error)
        self._imports_history = user_input.get("import_history", False)
        options = {CONF_CONTROLS: self.controls, CONF_CONTEXT: self.sources}
        return self.async_create_entry(title=self._name, data={}, options=options)

    async def async_on_create_entry(self, result: ConfigFlowResult) -> ConfigFlowResult:
        if self._imports_history:
            async_start_action(result["result"], async_import_history, {"days": MEMORY_DAYS})
        return result
