"""Adds or edits one stated preference."""

from dataclasses import replace
from typing import ClassVar

import probatio
from homeassistant.config_entries import SubentryFlowResult
from homeassistant.const import CONF_NAME
from homeassistant.helpers import selector

from ..core.room import Model, Preference
from ..core.room.bounds import Clash
from ..core.room.document import Document, Node, read_preference, write_preference
from ..core.room.foresight import is_exception_to
from ..core.room.model import DEFAULT_IMPORTANCE
from ..settings import title_of
from ..words import Words, async_get_words
from .forms import FLAG, TEXT, Answers, FieldError, one_of, show
from .levels import LevelFields, field_at_fault
from .rule import RuleFlow

_IMPORTANCE = selector.NumberSelector(
    {"min": 0.1, "max": 100, "step": 0.1, "unit_of_measurement": "%"}
)


class PreferenceFlow(RuleFlow[Preference]):
    """A control, then its levels from the best down, then the review."""

    review_options: ClassVar[list[str]] = ["order"]
    _earlier: Preference
    _tier = 0

    def read(self, node: Node) -> Preference:
        return read_preference(node)

    def write(self, rule: Preference) -> Document:
        return write_preference(rule)

    def model_with(self, model: Model, rules: tuple[Preference, ...]) -> Model:
        return replace(model, preferences=rules)

    def natural_place(self, others: list[Preference]) -> int:
        """Go ahead of a broader preference, which would otherwise always win."""
        tests, control = set(self.draft.when), self.draft.control
        broader = (one.control == control and set(one.when) < tests for one in others)
        return next((place for place, is_broader in enumerate(broader) if is_broader), len(others))

    def describe(self, clashes: list[Clash], words: Words) -> list[str]:
        sentences, (higher, _) = self.sentences, self.rules_around()
        winners = [title_of(one, sentences) for one in higher if is_exception_to(one, self.draft)]
        notes = [words["gives_way"].format(rules=sentences.quoted(winners))] if winners else []
        return [sentences.preference(self.draft), *notes]

    async def async_step_user(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask which control the preference is about."""
        if user_input is None:
            return show(self, "user", {probatio.Required("control"): one_of(self.control_names())})
        self.draft = Preference(user_input["control"], (), ())
        return await self.async_step_order()

    async def async_step_order(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Go through the order again, from the best level down."""
        self._earlier, self._tier = self.draft, 0
        return await self.async_step_best()

    async def async_step_best(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask for the levels of one tier, which are all as good as each other."""
        draft, tier, error = self.draft, self._tier, None
        earlier = self._earlier.order[tier:]
        picker = LevelFields(
            self.controls([draft.control]), self.sentences, earlier[0] if earlier else ()
        )
        if user_input is not None:
            try:
                levels = picker.read(user_input)
                if not (levels or tier):
                    raise FieldError("levels", "no_levels")
                order = (*draft.order[:tier], levels) if levels else draft.order
                await self.async_adopt(replace(draft, order=order), field_at_fault(user_input))
            except FieldError as refused:
                error = refused
            else:
                self._tier += 1
                goes_on = levels and user_input.get("more")
                return await (self.async_step_best() if goes_on else self.async_step_review())
        fields = picker.fields | {probatio.Optional("more"): FLAG}
        values = user_input or picker.values | {"more": len(earlier) > 1}
        step_id, name = "next_best" if tier else "best", self.sentences.name(draft.control)
        return show(self, step_id, fields, values, error, name=name)

    async_step_next_best = async_step_best

    async def async_step_details(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask for the name, the priority and the importance."""
        draft, error = self.draft, None
        percent = round((draft.importance or DEFAULT_IMPORTANCE) * 100, 2)
        if user_input is not None:
            self.take_place(user_input)
            if user_input["importance"] != percent:
                draft = replace(draft, importance=user_input["importance"] / 100)
            name = user_input.get(CONF_NAME, "").strip() or None
            try:
                await self.async_adopt(replace(draft, name=name), CONF_NAME)
            except FieldError as refused:
                error = refused
            else:
                return await self.async_step_review()
        fields = {
            probatio.Optional(CONF_NAME): TEXT,
            **self.place_field(await async_get_words(self.hass)),
            probatio.Required("importance", default=percent): _IMPORTANCE,
        }
        return show(self, "details", fields, user_input or {CONF_NAME: draft.name or ""}, error)
