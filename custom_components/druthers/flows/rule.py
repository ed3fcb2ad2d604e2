"""What the flows for a preference and for a limit share: a draft, its tests and its priority."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import probatio
from homeassistant.config_entries import SOURCE_RECONFIGURE, ConfigSubentryFlow, SubentryFlowResult
from homeassistant.helpers import selector

from ..core.room import Control, Limit, Model, Preference, Sentences
from ..core.room.bounds import Clash
from ..core.room.conditions import ClockTest, Test, entity_of
from ..core.room.document import Document, Node
from ..core.room.foresight import barred_presets
from ..editing import async_check_model, sentences_for
from ..settings import Options, model_of, subentries_of, title_of
from ..surroundings import setup_of
from ..words import Words, as_markdown, async_get_words
from . import when
from .forms import FLAG, Answers, FieldError, Fields, blaming, one_of, show

FIRST = "first"


def put[T](items: Sequence[T], index: int, *new: T) -> tuple[T, ...]:
    """Return the items with one replaced or removed. An index past the end adds."""
    return (*items[:index], *new, *items[index + 1 :])


class RuleFlow[Rule: Preference | Limit](ConfigSubentryFlow):
    """Edits a draft around one review screen. Nothing is stored before it is saved."""

    review_options: ClassVar[list[str]]
    draft: Rule
    _after: str | None = None  # FIRST, or the subentry that it follows
    _test_index = 0
    _test_entity: str

    def read(self, node: Node) -> Rule:
        raise NotImplementedError

    def write(self, rule: Rule) -> Document:
        raise NotImplementedError

    def model_with(self, model: Model, rules: tuple[Rule, ...]) -> Model:
        raise NotImplementedError

    def describe(self, clashes: list[Clash], words: Words) -> list[str]:
        """Return the draft as a sentence, and then each thing to know before it is saved."""
        raise NotImplementedError

    def natural_place(self, others: list[Rule]) -> int:
        """Return where a new rule goes unless it is told."""
        return len(others)

    async def async_step_details(self, user_input: Answers | None = None) -> SubentryFlowResult:
        raise NotImplementedError

    @property
    def options(self) -> Options:
        return Options.of(self._get_entry())

    @property
    def sentences(self) -> Sentences:
        return sentences_for(self.hass, self.options, Model())

    def control_names(self) -> dict[str, str]:
        sentences = self.sentences
        return {control: sentences.name(control) for control in self.options.controls}

    def controls(self, ids: Sequence[str]) -> tuple[Control, ...]:
        return setup_of(self.hass, Options(list(ids)), Model()).controls

    def _others(self) -> dict[str, tuple[float, Rule]]:
        """Return the priority and the rule of each other subentry of this kind, highest first."""
        kind = self._subentry_type
        return {
            one.subentry_id: (one.data["priority"], self.read(Node(one.data["rule"], kind)))
            for one in subentries_of(self._get_entry(), kind)
            if one.subentry_id != self.context.get("subentry_id")
        }

    def _place(self) -> int:
        others = self._others()
        places = [FIRST, *others]
        if self._after in places:
            return places.index(self._after)
        return self.natural_place([rule for _, rule in others.values()])

    def rules_around(self) -> tuple[list[Rule], list[Rule]]:
        """Return the rules that outrank the draft, and those that it outranks."""
        others, place = [rule for _, rule in self._others().values()], self._place()
        return others[:place], others[place:]

    def _priority(self) -> float:
        """Return a priority between the neighbours', so that no other subentry has to change."""
        priorities, place = [priority for priority, _ in self._others().values()], self._place()
        padded = [max(priorities, default=0) + 2, *priorities, min(priorities, default=2) - 2]
        return (padded[place] + padded[place + 1]) / 2

    def place_field(self, words: Words) -> Fields:
        """Return the field for the priority, if there is any other rule to stand beside."""
        sentences = self.sentences
        labels = {FIRST: words["place_first"]} | {
            subentry_id: words["place_after"].format(rule=title_of(rule, sentences))
            for subentry_id, (_, rule) in self._others().items()
        }
        field = probatio.Required("place", default=list(labels)[self._place()])
        return {field: one_of(labels, dropdown=True)} if len(labels) > 1 else {}

    def take_place(self, answers: Answers) -> None:
        self._after = answers.get("place", self._after)

    def _model_with_draft(self, draft: Rule) -> Model:
        higher, lower = self.rules_around()
        return self.model_with(model_of(self._get_entry()), (*higher, draft, *lower))

    def _preset_notes(self, words: Words) -> list[str]:
        """Say where the draft has a part in a limit keeping a preset from ever changing."""
        draft, model, sentences = self.draft, self._model_with_draft(self.draft), self.sentences
        return [
            words["preset_barred"].format(
                preset=sentences.name(preset), limit=sentences.quoted([limit])
            )
            for preset, limit in barred_presets(model, setup_of(self.hass, self.options, model))
            if (preset == draft.control if isinstance(draft, Preference) else limit == draft.name)
        ]

    async def async_adopt(self, draft: Rule, field: str) -> list[Clash]:
        """Make this the draft if the room could have it, or blame a field."""
        with blaming(field):
            # Whatever is stored must read back, or the room would not start again.
            draft = self.read(Node(self.write(draft), self._subentry_type))
            model = self._model_with_draft(draft)
            clashes = await async_check_model(self.hass, self._get_entry(), model)
        self.draft = draft
        return clashes

    async def async_step_reconfigure(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Start from the rule as it is stored."""
        subentry, kind = self._get_reconfigure_subentry(), self._subentry_type
        self.draft = self.read(Node(subentry.data["rule"], kind))
        ids = [one.subentry_id for one in subentries_of(self._get_entry(), kind)]
        self._after = [FIRST, *ids][ids.index(subentry.subentry_id)]
        return await self.async_step_review()

    async def async_step_review(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Say the draft in words, with its clashes, and offer to save or change it."""
        words = await async_get_words(self.hass)
        try:
            lines = self.describe(await self.async_adopt(self.draft, "base"), words)
            lines += self._preset_notes(words)
        except FieldError as error:
            lines = [*self.describe([], words), words["not_possible"].format(reason=error.in_words)]
        options = ["save", "add_entity_test", "add_time_test"]
        options += ["pick_test"] if self.draft.when else []
        sentence, *notes = map(as_markdown, lines)
        return self.async_show_menu(
            step_id="review",
            menu_options=[*options, *self.review_options, "details"],
            description_placeholders={"sentence": sentence, "notes": "\n\n".join(notes)},
        )

    async def async_step_save(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Add or update this one subentry."""
        try:
            await self.async_adopt(self.draft, "base")
        except FieldError:
            return await self.async_step_review()
        title = title_of(self.draft, self.sentences)
        data = {"priority": self._priority(), "rule": self.write(self.draft)}
        if self.source != SOURCE_RECONFIGURE:
            return self.async_create_entry(title=title, data=data)
        subentry = self._get_reconfigure_subentry()
        return self.async_update_and_abort(self._get_entry(), subentry, title=title, data=data)

    async def async_step_add_entity_test(
        self, user_input: Answers | None = None
    ) -> SubentryFlowResult:
        """Ask which entity a new test reads."""
        if user_input is None:
            fields = {probatio.Required("entity_id"): selector.EntitySelector()}
            return show(self, "add_entity_test", fields)
        self._test_index, self._test_entity = len(self.draft.when), user_input["entity_id"]
        return await self.async_step_entity_test()

    async def async_step_add_time_test(
        self, user_input: Answers | None = None
    ) -> SubentryFlowResult:
        """Start a new test of the clock."""
        self._test_index = len(self.draft.when)
        return await self.async_step_time_test()

    async def async_step_pick_test(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask which test to change or remove."""
        tests = self.draft.when
        if user_input is None:
            return show(self, "pick_test", pick_fields(list(map(self.sentences.test, tests))))
        self._test_index = index = int(user_input["item"])
        if user_input.get("remove"):
            self.draft = replace(self.draft, when=put(tests, index))
            return await self.async_step_review()
        if isinstance(test := tests[index], ClockTest):
            return await self.async_step_time_test()
        self._test_entity = entity_of(test.source)
        return await self.async_step_entity_test()

    def _test_answers(self) -> Answers:
        tests = self.draft.when[self._test_index :]
        return when.answers_for(tests[0]) if tests else {}

    async def _async_take_test(self, test: Test) -> SubentryFlowResult:
        tests = put(self.draft.when, self._test_index, test)
        await self.async_adopt(replace(self.draft, when=tests), "base")
        return await self.async_step_review()

    async def async_step_entity_test(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask what must be true of an entity."""
        entity_id, error = self._test_entity, None
        if user_input is not None:
            try:
                return await self._async_take_test(when.read_state_test(entity_id, user_input))
            except FieldError as refused:
                error = refused
        values, sentences = user_input or self._test_answers(), self.sentences
        sources = when.readable_sources(self.hass, entity_id, self.options.controls)
        labels = {one: sentences.name(one) for one in (*sources, values.get("source", entity_id))}
        fields = when.state_fields(entity_id, labels, expanded=bool(values.get("fine_points")))
        return show(self, "entity_test", fields, values, error, name=sentences.name(entity_id))

    async def async_step_time_test(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask for a window of time, or days of the week."""
        error = None
        if user_input is not None:
            try:
                return await self._async_take_test(when.read_clock_test(user_input))
            except FieldError as refused:
                error = refused
        return show(self, "time_test", when.CLOCK_FIELDS, user_input or self._test_answers(), error)


def pick_fields(labels: list[str]) -> Fields:
    """Return the form that picks one part of a rule, by its place, to change or to remove."""
    items = {str(index): label for index, label in enumerate(labels)}
    return {
        probatio.Required("item", default="0"): one_of(items),
        probatio.Optional("remove"): FLAG,
    }
