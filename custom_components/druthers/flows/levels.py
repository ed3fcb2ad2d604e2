"""The fields that pick a control's levels: some by name or number, and a range."""

import math
from collections.abc import Iterable, Sequence

import probatio

from ..core.room import Control, Level, Sentences
from ..core.room.levels import Span, Wanted, as_number, tidy
from .forms import NUMBER, Answers, FieldError, Fields, some_of

_MOST_OFFERED = 60


def _round_numbers(control: Control) -> list[Level]:
    if (scale := control.scale) is None:
        return []
    if scale.unit == "%":
        gap: float = max(10, scale.step)
    else:
        gaps = (scale.step * times for times in (1, 2, 5, 10, 100, 1000))
        width = scale.high - scale.low
        gap = next((one for one in gaps if width / one <= _MOST_OFFERED), width)
    counts = range(math.ceil(scale.low / gap), math.floor(scale.high / gap) + 1)
    numbers = (control.settable(count * gap) for count in counts)
    return [number for number in numbers if number is not None]


def level_labels(
    control: Control, sentences: Sentences, chosen: Iterable[Wanted] = ()
) -> dict[str, str]:
    """Return the levels to offer, with any that are chosen already."""
    levels = (*control.options, *_round_numbers(control), *chosen)
    return {str(level): sentences.level(control.id, level) for level in levels}


def read_level(control: Control, text: str) -> Level:
    """Read a level that was picked or typed, perhaps with its unit or a decimal comma."""
    if text in control.options:
        return text
    digits = text.strip().removesuffix(control.scale.unit if control.scale else "")
    number = as_number(digits.replace(",", "."))
    return text.strip() if number is None else tidy(number)


class LevelFields:
    """One set of levels. A document may hold several ranges; all but the first are listed."""

    def __init__(
        self, controls: Sequence[Control], sentences: Sentences, chosen: Sequence[Wanted]
    ) -> None:
        self._controls, self._sentences = controls, sentences
        self._span = next((one for one in chosen if isinstance(one, Span)), None)
        self._listed = {str(one): one for one in chosen if one != self._span}

    @property
    def fields(self) -> Fields:
        labels: dict[str, str] = {}
        for control in self._controls:
            labels |= level_labels(control, self._sentences, self._listed.values())
        has_numbers = any(one.scale or not one.is_described for one in self._controls)
        fields: Fields = {probatio.Optional("levels"): some_of(labels, or_typed=has_numbers)}
        if has_numbers or self._span:
            fields |= {probatio.Optional("at_least"): NUMBER, probatio.Optional("at_most"): NUMBER}
        return fields

    @property
    def values(self) -> Answers:
        ends = (
            {"at_least": self._span.at_least, "at_most": self._span.at_most} if self._span else {}
        )
        finite = {field: end for field, end in ends.items() if math.isfinite(end)}
        return {"levels": list(self._listed), **finite}

    def read(self, answers: Answers) -> tuple[Wanted, ...]:
        """Return the levels and the range that were picked, which may be none."""
        picked = [
            self._listed[text] if text in self._listed else read_level(self._controls[0], text)
            for text in answers.get("levels", ())
        ]
        if span := read_span(answers):
            picked.append(span)
        return tuple(dict.fromkeys(picked))


def read_span(answers: Answers) -> Span | None:
    """Return the range in the fields `at_least` and `at_most`, if either is filled in."""
    ends = {end: tidy(answers[end]) for end in ("at_least", "at_most") if end in answers}
    span = Span(**ends)
    if span.at_least > span.at_most:
        raise FieldError("at_most", "empty_range")
    return span if ends else None


def field_at_fault(answers: Answers) -> str:
    """Return the field to blame for levels that a control cannot take."""
    filled = (field for field in ("at_least", "at_most") if field in answers)
    return "levels" if answers.get("levels") else next(filled, "levels")
