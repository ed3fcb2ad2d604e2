"""Adds or edits one limit."""

from dataclasses import replace
from functools import partialmethod
from typing import ClassVar

import probatio
from homeassistant.config_entries import SubentryFlowResult
from homeassistant.const import CONF_NAME

from ..core.room import Limit, Model
from ..core.room.bounds import Clash
from ..core.room.document import Document, Node, read_limit, write_limit
from ..core.room.model import Requirement
from ..words import Words, async_get_words
from .forms import FLAG, TEXT, Answers, FieldError, Fields, blaming, one_of, show, some_of
from .levels import LevelFields, field_at_fault
from .ready_made import READY_MADE
from .rule import RuleFlow, pick_fields, put

_SWITCHES = ("correct", "restore", "enforce_if_unknown")


class LimitFlow(RuleFlow[Limit]):
    """A ready-made limit, or a name and a first requirement; then the review."""

    review_options: ClassVar[list[str]] = ["add_requirement", "pick_requirement"]
    _spot: tuple[int, int]  # the group, and the place in it, of the requirement being edited
    _requirement: Requirement

    def read(self, node: Node) -> Limit:
        return read_limit(node)

    def write(self, rule: Limit) -> Document:
        return write_limit(rule)

    def model_with(self, model: Model, rules: tuple[Limit, ...]) -> Model:
        return replace(model, limits=rules)

    def describe(self, clashes: list[Clash], words: Words) -> list[str]:
        sentences, draft = self.sentences, self.draft
        notes = [
            words["clash"].format(
                limit=sentences.quoted([clash.limit]), winners=sentences.quoted(clash.winners)
            )
            for clash in clashes
            if draft.name in (clash.limit, *clash.winners)
        ]
        manner = words["corrects" if draft.correct else "alerts"]
        return [f"{draft.name}: {sentences.limit(draft)}", manner, *notes]

    def _named(self, answers: Answers) -> str:
        name: str = answers[CONF_NAME].strip()
        if not name:
            raise FieldError(CONF_NAME, "no_name")
        with blaming(CONF_NAME):
            Node(name, CONF_NAME).text()
        higher, lower = self.rules_around()
        if any(other.name.casefold() == name.casefold() for other in (*higher, *lower)):
            raise FieldError(CONF_NAME, "duplicate_limit", limit=name)
        return name

    async def async_step_user(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Offer the ready-made limits that suit the room's controls."""
        controls = self.options.controls
        kinds = [kind for kind, made in READY_MADE.items() if any(map(made.fits, controls))]
        return self.async_show_menu(step_id="user", menu_options=[*kinds, "custom"])

    async def _async_ready_made(
        self, kind: str, answers: Answers | None = None
    ) -> SubentryFlowResult:
        made, error = READY_MADE[kind], None
        if answers is not None:
            try:
                await self._async_build(kind, answers)
            except FieldError as refused:
                error = refused
            else:
                return await self.async_step_review()
        names = {one: name for one, name in self.control_names().items() if made.fits(one)}
        # Which of several lamps or covers a limit moves is too weighty to guess.
        obvious = list(names) if len(names) == 1 or kind == "temperature" else []
        name = (await async_get_words(self.hass))[f"limit_{kind}"]
        fields = {
            probatio.Required(CONF_NAME, default=name): TEXT,
            probatio.Required("controls", default=obvious): some_of(names),
            **made.fields(self.hass),
        }
        return show(self, kind, fields, answers, error)

    async def _async_build(self, kind: str, answers: Answers) -> None:
        name = self._named(answers)
        if not answers["controls"]:
            raise FieldError("controls", "no_controls")
        scaled = {control.id for control in self.controls(answers["controls"]) if control.scale}
        document = {CONF_NAME: name, **READY_MADE[kind].build(self.hass, answers, scaled)}
        with blaming("base"):
            limit = read_limit(Node(document, "limit"))
        try:
            await self.async_adopt(limit, "at_least" if "at_least" in answers else "controls")
        except FieldError as error:
            missing = error.facts.get("entity")
            error.field = next((key for key, one in answers.items() if one == missing), error.field)
            raise

    async_step_temperature = partialmethod(_async_ready_made, "temperature")
    async_step_dark = partialmethod(_async_ready_made, "dark")
    async_step_door = partialmethod(_async_ready_made, "door")
    async_step_quiet = partialmethod(_async_ready_made, "quiet")
    async_step_wind = partialmethod(_async_ready_made, "wind")

    async def async_step_custom(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask for the name of a limit that is made from scratch."""
        error = None
        if user_input is not None:
            try:
                self.draft = Limit(self._named(user_input), (), ())
            except FieldError as refused:
                error = refused
            else:
                return await self.async_step_add_requirement()
        return show(self, "custom", {probatio.Required(CONF_NAME): TEXT}, user_input, error)

    def _said(self, group: tuple[Requirement, ...]) -> str:
        sentences = self.sentences
        return sentences.join(map(sentences.requirement, group), "or")

    async def async_step_add_requirement(
        self, user_input: Answers | None = None
    ) -> SubentryFlowResult:
        """Start a new requirement."""
        self._spot, self._requirement = (len(self.draft.require), 0), Requirement(())
        return await self.async_step_requirement()

    async def async_step_pick_requirement(
        self, user_input: Answers | None = None
    ) -> SubentryFlowResult:
        """Ask which requirement to change or remove. A limit cannot do without one."""
        groups = self.draft.require
        spots = [(at, place) for at, group in enumerate(groups) for place in range(len(group))]
        if user_input is None:
            labels = [self.sentences.requirement(groups[at][place]) for at, place in spots]
            return show(self, "pick_requirement", pick_fields(labels))
        at, place = self._spot = spots[int(user_input["item"])]
        if not user_input.get("remove"):
            self._requirement = groups[at][place]
            return await self.async_step_requirement()
        left = tuple(filter(None, put(groups, at, put(groups[at], place))))
        self.draft = replace(self.draft, require=left)
        return await (self.async_step_review() if left else self.async_step_add_requirement())

    async def async_step_requirement(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask which controls a requirement is about, and whether it can stand in for another."""
        groups, error = self.draft.require, None
        if user_input is not None and user_input["controls"]:
            self._requirement = replace(self._requirement, controls=tuple(user_input["controls"]))
            if "instead_of" in user_input:
                at = int(user_input["instead_of"])
                self._spot = at, len(groups[at])
            return await self.async_step_allowed()
        if user_input is not None:
            error = FieldError("controls", "no_controls")
        chosen = probatio.Required("controls", default=list(self._requirement.controls))
        fields: Fields = {chosen: some_of(self.control_names())}
        if groups and self._spot[0] == len(groups):
            labels = {str(at): self._said(group) for at, group in enumerate(groups)}
            fields[probatio.Optional("instead_of")] = one_of(labels, dropdown=True)
        return show(self, "requirement", fields, user_input, error)

    async def async_step_allowed(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask which levels are allowed, or whether the controls are to be left still."""
        requirement, sentences, error = self._requirement, self.sentences, None
        picker = LevelFields(self.controls(requirement.controls), sentences, requirement.allowed)
        if user_input is not None:
            try:
                allowed, still = picker.read(user_input), user_input.get("still", False)
                if bool(allowed) == still:
                    raise FieldError("levels", "levels_or_still")
                (at, place), groups = self._spot, self.draft.require
                group = groups[at] if at < len(groups) else ()
                group = put(group, place, Requirement(requirement.controls, allowed, still))
                draft = replace(self.draft, require=put(groups, at, group))
                await self.async_adopt(draft, field_at_fault(user_input))
            except FieldError as refused:
                error = refused
            else:
                return await self.async_step_review()
        fields = picker.fields | {probatio.Optional("still"): FLAG}
        values = user_input or picker.values | {"still": requirement.still}
        name = sentences.join(map(sentences.name, requirement.controls))
        return show(self, "allowed", fields, values, error, name=name)

    async def async_step_details(self, user_input: Answers | None = None) -> SubentryFlowResult:
        """Ask for the name, the priority, and how the limit is enforced."""
        draft, error = self.draft, None
        if user_input is not None:
            try:
                switches = {switch: user_input[switch] for switch in _SWITCHES}
                self.draft = replace(draft, name=self._named(user_input), **switches)
            except FieldError as refused:
                error = refused
            else:
                self.take_place(user_input)
                return await self.async_step_review()
        fields = {
            probatio.Required(CONF_NAME, default=draft.name): TEXT,
            **self.place_field(await async_get_words(self.hass)),
            **{probatio.Required(one, default=getattr(draft, one)): FLAG for one in _SWITCHES},
        }
        return show(self, "details", fields, user_input, error)
