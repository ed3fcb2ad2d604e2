"""What every form shares: fields, and errors that appear on the field that caused them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import probatio
from homeassistant.core import HomeAssistant
from homeassistant.data_entry_flow import FlowHandler, FlowResult
from homeassistant.helpers import selector

from ..core.errors import DruthersError
from ..errors import refusal
from ..words import as_markdown

type Answers = dict[str, Any]
type Fields = dict[Any, Any]

NUMBER = selector.NumberSelector({"mode": selector.NumberSelectorMode.BOX, "step": "any"})
DURATION = selector.DurationSelector()
FLAG = selector.BooleanSelector()
TEXT = selector.TextSelector()
TIME = selector.TimeSelector()
ENTITIES = selector.EntitySelector({"multiple": True})


class FieldError(Exception):
    """An answer is refused. `key` names the translated message, which `facts` fill."""

    def __init__(self, field: str, key: str, **facts: str) -> None:
        super().__init__(field, key)
        self.field, self.key, self.facts = field, key, facts

    @property
    def in_words(self) -> str:
        """The message of one that came from the core, for a screen that has no fields."""
        return str(refusal(self.key, **self.facts))


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Put any error of the core that is raised inside on one field."""
    try:
        yield
    except DruthersError as error:
        raise FieldError(field, error.key, **error.facts) from error


def one_of(labels: Mapping[str, str], *, dropdown: bool = False) -> selector.SelectSelector:
    """Return a choice among values, each shown by its label."""
    config = selector.SelectSelectorConfig(options=_options(labels))
    if dropdown:
        config["mode"] = selector.SelectSelectorMode.DROPDOWN
    return selector.SelectSelector(config)


def some_of(labels: Mapping[str, str], *, or_typed: bool = False) -> selector.SelectSelector:
    """Return a choice of several values: tick boxes, or a picker that also takes typed ones."""
    mode = selector.SelectSelectorMode.DROPDOWN if or_typed else selector.SelectSelectorMode.LIST
    return selector.SelectSelector(
        {"options": _options(labels), "multiple": True, "custom_value": or_typed, "mode": mode}
    )


def _options(labels: Mapping[str, str]) -> list[selector.SelectOptionDict]:
    return [{"value": value, "label": label} for value, label in labels.items()]


def _named(hass: HomeAssistant, fact: str) -> str:
    state = hass.states.get(fact)
    return state.name if state else fact


def show[Result: FlowResult[Any, Any]](
    flow: FlowHandler[Any, Result, Any],
    step_id: str,
    fields: Fields,
    values: Mapping[str, Any] | None = None,
    error: FieldError | None = None,
    *,
    last_step: bool = False,
    **words: str,
) -> Result:
    """Show a form. `words` go into its description, which is Markdown; errors are plain text."""
    placeholders = {name: as_markdown(text) for name, text in words.items()}
    if error:
        placeholders |= {name: _named(flow.hass, fact) for name, fact in error.facts.items()}
    return flow.async_show_form(
        step_id=step_id,
        data_schema=flow.add_suggested_values_to_schema(probatio.Schema(fields), values),
        errors={error.field: error.key} if error else None,
        description_placeholders=placeholders,
        last_step=last_step,
    )
