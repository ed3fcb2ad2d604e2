"""Named variables and values, and the numbers that the algorithms use for them."""

import sys
from collections.abc import Iterable, Mapping, Sequence

from .encoding import Clause
from .errors import MissingValueError
from .shapes import Value, at_most, malformed, mapping, one_or_more, sequence, unknown_name

type Outcome = dict[str, Value]
type Assignment = Mapping[str, Value]
type Condition = Mapping[str, Value | Sequence[Value]]
"""For each variable named, the value it has, or a list of those it may have."""

MAX_VARIABLES = 1_000
MAX_VALUES = 128


class Variables:
    """The variables of a net. Both they and their values are numbered as they were listed."""

    def __init__(self, domains: object) -> None:
        listed = mapping(domains, "variables")
        if not listed:
            raise malformed("variables", "at least one variable", None)
        at_most(len(listed), MAX_VARIABLES, "variables", "variables")
        self.names: tuple[str, ...] = tuple(listed)
        self.values = tuple(_domain(name, values) for name, values in listed.items())
        self.sizes = tuple(map(len, self.values))
        self.full_masks = tuple((1 << size) - 1 for size in self.sizes)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._value_numbers = [{value: i for i, value in enumerate(own)} for own in self.values]
        self._other_than: dict[tuple[str, object], tuple[int, int]] = {
            (name, value): (variable, self.full_masks[variable] ^ 1 << number)
            for variable, name in enumerate(self.names)
            for number, value in enumerate(self.values[variable])
        }

    def to_dict(self) -> dict[str, list[Value]]:
        return {name: list(own) for name, own in zip(self.names, self.values, strict=True)}

    def number(self, name: object, place: str) -> int:
        if not isinstance(name, str) or name not in self._numbers:
            raise unknown_name(place, name, self.names)
        return self._numbers[name]

    def value_number(self, variable: int, value: Value, place: str) -> int:
        try:
            return self._value_numbers[variable][value]
        except KeyError, TypeError:
            place = f"{place}.{self.names[variable]}"
            raise unknown_name(place, value, self.values[variable]) from None

    def encode(self, outcome: Assignment, place: str) -> list[int]:
        """Number an outcome, which must give every variable a value."""
        try:
            if len(outcome) == len(self.names):
                return [
                    own[outcome[n]] for n, own in zip(self.names, self._value_numbers, strict=True)
                ]
        except LookupError, TypeError:
            pass
        present = self.evidence(outcome, place)
        missing = next(name for v, name in enumerate(self.names) if v not in present)
        raise MissingValueError(place=place, variable=missing)

    def decode(self, outcome: Sequence[int]) -> Outcome:
        return {n: own[i] for n, own, i in zip(self.names, self.values, outcome, strict=True)}

    def describe(self, assignment: Iterable[tuple[int, int]]) -> Outcome:
        """Name the pairs of a variable and a value."""
        return {self.names[v]: self.values[v][value] for v, value in assignment}

    def masks(self, condition: object, place: str) -> dict[int, int]:
        """Turn a condition into the mask of values that each of its variables may have."""
        masks = {}
        for name, values in mapping(condition, place).items():
            variable = self.number(name, place)
            mask = 0
            for value in one_or_more(values):
                mask |= 1 << self.value_number(variable, value, place)
            if not mask:
                raise malformed(f"{place}.{name}", "at least one value", values)
            masks[variable] = mask
        return masks

    def evidence(self, given: Assignment | None, place: str = "given") -> dict[int, int]:
        """Number the variables that are given, and the one value of each."""
        evidence = {}
        for name, value in mapping({} if given is None else given, place).items():
            variable = self.number(name, place)
            evidence[variable] = self.value_number(variable, value, place)
        return evidence

    def allowed(self, evidence: Mapping[int, int]) -> list[int]:
        """List the mask of values that the evidence leaves to each variable."""
        masks = list(self.full_masks)
        for variable, value in evidence.items():
            masks[variable] = 1 << value
        return masks

    def clauses(self, forbidden: Iterable[Condition] | None) -> list[Clause]:
        """Turn each condition that must not hold into a clause."""
        clauses: list[Clause] = []
        other_than, full = self._other_than, self.full_masks
        for condition in forbidden or ():
            try:
                clauses.append([other_than[item] for item in condition.items()])
            except KeyError, TypeError, AttributeError:
                # A list of values, or a mistake to be named.
                masks = self.masks(condition, f"forbidden[{len(clauses)}]")
                clauses.append([(v, full[v] ^ mask) for v, mask in masks.items()])
        return clauses


def spell(assignment: Assignment) -> str:
    """Write an assignment on one line."""
    return ", ".join(f"{name}={value}" for name, value in assignment.items())


def _domain(name: object, values: object) -> tuple[Value, ...]:
    if not isinstance(name, str) or not name:
        raise malformed("variables", "a name", name)
    place = f"variables.{name}"
    listed = sequence(values, place)
    at_most(len(listed), MAX_VALUES, place, "values")
    for value in listed:
        if not isinstance(value, str | int | float):
            raise malformed(place, "text or a number", value)
        if isinstance(value, int) and abs(value) > sys.float_info.max:
            raise malformed(place, "a number short enough to print", value)
    if not listed or len(set(listed)) < len(listed):
        raise malformed(place, "one or more different values", values)
    return tuple(listed)
