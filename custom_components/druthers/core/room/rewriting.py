"""Follows an entity to its new id, and numbers into their new unit."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .conditions import StateTest, Test
from .levels import Span, Wanted, as_number, tidy
from .model import Limit, Preference, Requirement

_NAME = re.compile(r"[\w.]+")


@dataclass(frozen=True, slots=True)
class Conversion:
    """A change of unit: times `factor`, plus `offset`."""

    factor: float
    offset: float

    def __call__(self, number: float) -> float:
        return (
            tidy(round(number * self.factor + self.offset, 2)) if math.isfinite(number) else number
        )


@dataclass(frozen=True, slots=True)
class Rewrite:
    """New `names` for entities or preferences, and `conversions` by source or control."""

    names: Mapping[str, str] = field(default_factory=dict)
    conversions: Mapping[str, Conversion] = field(default_factory=dict)

    def name(self, text: str) -> str:
        """Rename whatever a source, a control or any other text names."""
        return _NAME.sub(lambda match: self.names.get(match[0], match[0]), text)

    def data(self, data: Any) -> Any:
        """Rename throughout JSON data."""
        return json.loads(self.name(json.dumps(data, ensure_ascii=False)))

    def value[T: Wanted | None](self, source: str, value: T) -> T | Wanted:
        """Convert a reading or a level."""
        convert = self.conversions.get(source)
        if convert and isinstance(value, Span):
            return Span(convert(value.at_least), convert(value.at_most))
        number = as_number(value)
        return convert(number) if convert and number is not None else value

    def _test(self, test: Test) -> Test:
        if not isinstance(test, StateTest):
            return test
        if convert := self.conversions.get(test.source):
            test = replace(
                test,
                states=tuple(str(self.value(test.source, state)) for state in test.states),
                above=convert(test.above),
                below=convert(test.below),
                hysteresis=tidy(test.hysteresis * convert.factor),
            )
        return replace(test, source=self.name(test.source))

    def preference[P: Preference](self, preference: P) -> P:
        control = preference.control
        return replace(
            preference,
            control=self.name(control),
            when=tuple(map(self._test, preference.when)),
            order=tuple(
                tuple(self.value(control, one) for one in tier) for tier in preference.order
            ),
        )

    def _requirement(self, requirement: Requirement) -> Requirement:
        allowed = tuple(self.value(requirement.controls[0], one) for one in requirement.allowed)
        return replace(
            requirement, controls=tuple(map(self.name, requirement.controls)), allowed=allowed
        )

    def limit(self, limit: Limit) -> Limit:
        require = tuple(tuple(map(self._requirement, group)) for group in limit.require)
        return replace(limit, when=tuple(map(self._test, limit.when)), require=require)
