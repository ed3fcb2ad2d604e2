"""What the documents of both kinds of net share: conditional rules, laid out row by row."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from math import prod
from typing import Any

from .errors import ContradictionError
from .graph import parents_first
from .preorder import members
from .shapes import Value, at_most, mapping, sequence
from .table import Grid
from .variables import Variables, spell

MAX_PREFERENCES = 50_000
MAX_ROWS = 65_536
MAX_CELLS = 1_000_000
MAX_PAIRS = 20_000_000


@dataclass(frozen=True, slots=True)
class Rule:
    """One item of `preferences`, with its condition read."""

    place: str
    variable: int
    when: dict[int, int]
    body: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Layout:
    """The rules about one variable, and which of them apply in each row."""

    variables: Variables
    variable: int
    grid: Grid
    rules: Sequence[Rule]
    applying: Sequence[tuple[int, ...]]

    def contradiction(
        self, row: tuple[int, ...], culprits: Collection[int], values: Collection[int]
    ) -> ContradictionError:
        """Build the error for rules that clash where the rules `row` apply."""
        when = self.variables.describe(self.grid.assignment(self.applying.index(row)))
        names = self.variables.values[self.variable]
        return ContradictionError(
            rules=" and ".join(self.rules[number].place for number in sorted(culprits)),
            variable=self.variables.names[self.variable],
            values=" and ".join(str(names[value]) for value in values),
            when=spell(when) or "always",
        )


def lay_out(variables: Variables, preferences: object, keys: Collection[str]) -> list[Layout]:
    """Read `preferences`, whose items may have `keys` beside `variable` and `when`."""
    listed = sequence(preferences, "preferences")
    at_most(len(listed), MAX_PREFERENCES, "preferences", "preferences")
    rules: list[list[Rule]] = [[] for _ in variables.names]
    allowed = ("variable", "when", *keys)
    for number, item in enumerate(listed):
        place = f"preferences[{number}]"
        body = mapping(item, place, allowed)
        variable = variables.number(body.get("variable"), f"{place}.variable")
        condition = body.get("when")
        when = variables.masks({} if condition is None else condition, f"{place}.when")
        rules[variable].append(Rule(place, variable, when, body))

    parents = [sorted({parent for rule in own for parent in rule.when}) for own in rules]
    names = variables.names
    parents_first({names[v]: [names[p] for p in own] for v, own in enumerate(parents)})
    grids = [Grid(own, variables.sizes) for own in parents]
    _check_size(variables, grids, rules)
    layouts = [
        Layout(variables, v, grid, rules[v], _applying(variables, grid, rules[v]))
        for v, grid in enumerate(grids)
    ]
    pairs = sum(
        sum(map(len, set(layout.applying))) * size**2
        for layout, size in zip(layouts, variables.sizes, strict=True)
    )
    at_most(pairs, MAX_PAIRS, "preferences", "pairs of values to check against their rules")
    return layouts


def _masks(variables: Variables, grid: Grid, rule: Rule) -> list[int]:
    return [rule.when.get(parent, variables.full_masks[parent]) for parent in grid.parents]


def _check_size(variables: Variables, grids: list[Grid], rules: list[list[Rule]]) -> None:
    cells = 0
    for name, grid, own in zip(variables.names, grids, rules, strict=True):
        at_most(grid.count, MAX_ROWS, f"preferences about {name}", "combinations of conditions")
        covered = sum(prod(map(int.bit_count, _masks(variables, grid, rule))) for rule in own)
        cells += max(grid.count, covered)
        at_most(cells, MAX_CELLS, "preferences", "rows once every condition is spelled out")


def _applying(variables: Variables, grid: Grid, rules: list[Rule]) -> list[tuple[int, ...]]:
    applying: list[list[int]] = [[] for _ in range(grid.count)]
    for number, rule in enumerate(rules):
        for index in grid.indices(_masks(variables, grid, rule)):
            applying[index].append(number)
    return list(map(tuple, applying))


def write_rules(
    variables: Variables, variable: int, grid: Grid, rows: Collection[int], body: dict[str, Any]
) -> list[dict[str, Any]]:
    """Write `body` under conditions that hold in just these rows, none of them redundant."""
    rules = []
    for cube in _cover(grid, set(rows)):
        when: dict[str, Value | list[Value]] = {}
        for parent, mask in zip(grid.parents, cube, strict=True):
            if mask != variables.full_masks[parent]:
                when[variables.names[parent]] = named(variables, parent, mask)
        condition = {"when": when} if when else {}
        rules.append({"variable": variables.names[variable], **condition, **deepcopy(body)})
    return rules


def named(variables: Variables, variable: int, mask: int) -> Value | list[Value]:
    """Name the values in a mask: one as itself, several as a list."""
    values = [variables.values[variable][value] for value in members(mask)]
    return values if len(values) > 1 else values[0]


def _cover(grid: Grid, rows: set[int]) -> list[list[int]]:
    """Cover a set of rows with cubes, each as wide as it can be."""
    times_covered = dict.fromkeys(sorted(rows), 0)
    cubes = []
    for index, times in times_covered.items():
        if not times:
            cubes.append(cube := _widest_cube(grid, index, rows))
            for covered in grid.indices(cube):
                times_covered[covered] += 1
    needed = []
    for cube in cubes:
        indices = grid.indices(cube)
        if any(times_covered[index] == 1 for index in indices):
            needed.append(cube)
        else:
            for index in indices:
                times_covered[index] -= 1
    return needed


def _widest_cube(grid: Grid, index: int, rows: set[int]) -> list[int]:
    cube = [1 << value for _, value in grid.assignment(index)]
    # Dropping a condition reads better than lengthening its list of values, so it is tried first.
    widenings = [(axis, (1 << size) - 1) for axis, size in enumerate(grid.sizes)]
    widenings += [(axis, 1 << x) for axis, size in enumerate(grid.sizes) for x in range(size)]
    for axis, mask in widenings:
        gained = [*cube[:axis], mask & ~cube[axis], *cube[axis + 1 :]]
        if rows.issuperset(grid.indices(gained)):
            cube[axis] |= mask
    return cube
