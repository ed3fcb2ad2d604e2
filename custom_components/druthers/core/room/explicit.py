"""A room at one moment, spelled out as the papers' nets. A value is a level's place in a list."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from math import prod
from typing import Any

from ..nets.cpnet import CPNet
from ..nets.possibilistic.net import PossibilisticNet
from .errors import TooManyError
from .levels import OFF, Level
from .rows import Row, classes, tier_of
from .search import Search

type Outcome = dict[str, Level | None]
type Condition = dict[str, list[int]]

_MOST_ROWS = 4096
_WEAKEST = 0.001
# Too small to outweigh any preference: each step further down a row, and each device that moves.
_STEP_DOWN, _MOVING = 0.99, 0.999


class ExplicitNets:
    """The rows of a search, for every combination of each control's parents."""

    def __init__(self, search: Search, extra: Iterable[Mapping[str, Level]] = ()) -> None:
        self._search, bounds = search, search.bounds
        self.values: dict[str, list[Level | None]] = {}
        for control, level in search.scene.levels.items():
            if control in bounds.index:
                values = bounds.values[bounds.index[control]]
            else:
                values = [level, *(search.candidates[control] if level is not None else ())]
            named = (outcome[control] for outcome in extra if control in outcome)
            self.values[control] = list(dict.fromkeys([*values, *named]))
        self._variables = {one: list(range(len(values))) for one, values in self.values.items()}

    def encode(self, outcome: Mapping[str, Level | None]) -> dict[str, int]:
        """Number an outcome. A control that it leaves out stays where it is."""
        return {
            control: values.index(outcome.get(control, values[0]))
            for control, values in self.values.items()
        }

    def decode(self, outcome: Mapping[str, Any]) -> Outcome:
        return {control: self.values[control][place] for control, place in outcome.items()}

    def rows(self, control: str) -> Iterator[tuple[Condition, Row]]:
        """Yield a control's row under each combination of parent values that its rules tell apart."""
        book = self._search.book
        parents = sorted(book.parents[control])
        groups = [book.alike(one, self.values[one], self._variables[one]) for one in parents]
        if prod(map(len, groups)) > _MOST_ROWS:
            raise TooManyError(place=control, most=_MOST_ROWS)
        for combination in product(*groups):
            when = dict(zip(parents, combination, strict=True))
            levels = {parent: self.values[parent][places[0]] for parent, places in when.items()}
            yield when, self._search.row(control, levels)

    def cp_net(self) -> CPNet:
        """Return the net of the orders as stated. Levels that all of them omit are incomparable."""
        preferences = []
        for control_id, values in self.values.items():
            control = self._search.book.controls[control_id]
            for when, row in self.rows(control_id):
                tiers = row.tiers
                ranked: dict[int, list[int]] = {}
                for place, level in enumerate(values):
                    if level is not None:
                        ranked.setdefault(tier_of(control, tiers, level)[0], []).append(place)
                omitted = ranked.pop(len(tiers), [])
                order = [ranked[tier] for tier in sorted(ranked)]
                orders = [order, *([order[-1], [last]] for last in omitted)] if order else []
                preferences += [
                    {"variable": control_id, "when": when, "order": one}
                    for one in orders
                    if sum(map(len, one)) > 1
                ]
        return CPNet.from_dict({"variables": self._variables, "preferences": preferences})

    def possibilistic_net(self, *, prefers_staying: bool = True) -> PossibilisticNet:
        """Return the net in which breaking a preference of importance i has weight 1 - i.

        A choice `prefers_staying` among equals. A comparison of outcomes does not.
        """
        weigh = self._weights_to_choose if prefers_staying else self._weights
        preferences = [
            {"variable": control, "when": when, "weights": weigh(control, row)}
            for control, values in self.values.items()
            if values[0] is not None
            for when, row in self.rows(control)
        ]
        return PossibilisticNet.from_dict(
            {"variables": self._variables, "preferences": preferences}
        )

    def _weight(self, control: str, row: Row, depth: int) -> float:
        if not depth:
            return 1
        wishes = self._search.tiers(control, row)
        importance = (
            1 if control in self._search.scene.errands else row.rules[0].importance if wishes else 0
        )
        return max(1 - importance, _WEAKEST) * _STEP_DOWN ** (depth - 1)

    def _weights(self, control_id: str, row: Row) -> dict[int, float]:
        control, tiers = self._search.book.controls[control_id], self._search.tiers(control_id, row)
        ranks = [
            tier_of(control, tiers, level)[0]
            for level in self.values[control_id]
            if level is not None
        ]
        depths = sorted(set(ranks))
        return {
            place: self._weight(control_id, row, depths.index(rank))
            for place, rank in enumerate(ranks)
        }

    def _weights_to_choose(self, control_id: str, row: Row) -> dict[int, float]:
        control, tiers = self._search.book.controls[control_id], self._search.tiers(control_id, row)
        values = [level for level in self.values[control_id] if level is not None]
        weights = {
            place: self._weight(control_id, row, depth) * (_MOVING if place else 1)
            for depth, places in enumerate(classes(control, tiers, tuple(values)))
            for place in places
        }
        top = max(weights.values())
        return {place: weight / top for place, weight in weights.items()}

    def forbidden(self) -> list[Condition]:
        """Return the partial outcomes that the limits rule out, and the moves that nothing asks for."""
        search, names = self._search, list(self._search.bounds.index)
        forbidden = []
        for _, masks in search.bounds.kept:
            outside: Condition = {}
            for variable, mask in masks:
                places = outside.get(names[variable], self._variables[names[variable]])
                outside[names[variable]] = [place for place in places if not mask >> place & 1]
            forbidden.append(outside)
        for control, values in self.values.items():
            is_loose = search.book.controls[control].is_loose
            idle = [
                place
                for place, level in enumerate(values)
                if place
                and ((is_loose(level) and values[0] != OFF) or not search.may_take(control, level))
            ]
            forbidden.append(
                {control: [one for one in idle if values[one] != search.levels[control]]}
            )
            if control not in search.bounds.index:
                moves = {control: self._variables[control][1:]}
                forbidden += [
                    when | moves
                    for when, row in self.rows(control)
                    if not search.tiers(control, row)
                ]
        return [condition for condition in forbidden if all(condition.values())]
