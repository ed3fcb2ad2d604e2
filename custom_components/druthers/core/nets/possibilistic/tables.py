"""Tables of weights: read from a document, written to one, or made from a CP-net's rows."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ..document import Layout, Rule, lay_out, write_rules
from ..preorder import Row, covers, members
from ..shapes import malformed, mapping, one_or_more, sequence
from ..table import Grid, Net
from ..variables import Variables, spell
from .degree import ONE, Weight
from .symbols import Chain


@dataclass(frozen=True, slots=True)
class WeightTable:
    """For each assignment to the parents, the weight of each value."""

    grid: Grid
    rows: Sequence[tuple[Weight, ...]]


def read_weight(data: object, place: str) -> Weight:
    """Read a number in (0, 1], which may be written as text, or else a symbol."""
    if isinstance(data, Fraction) and 0 < data <= 1:
        return data
    if isinstance(data, str) and data[:1].isalpha():
        return data
    if isinstance(data, str | int | float) and not isinstance(data, bool):
        with suppress(ValueError, OverflowError):
            if 0 < (number := float(data)) <= 1:
                # The decimal that was written, not its nearest double, so that 0.2 × 0.3 is 0.06.
                return Fraction(repr(number))
    raise malformed(place, "a number above 0 and up to 1, or a name for one", data)


def read_tables(variables: Variables, preferences: object) -> list[WeightTable]:
    """Build the tables that a list of preferences describes. A weight not stated is 1."""
    tables = []
    for layout in lay_out(variables, preferences, ("weights",)):
        stated = [_stated(variables, rule) for rule in layout.rules]
        rows = {own: _row(layout, stated, own) for own in dict.fromkeys(layout.applying)}
        tables.append(WeightTable(layout.grid, [rows[own] for own in layout.applying]))
    return tables


def _stated(variables: Variables, rule: Rule) -> dict[int, Weight]:
    place = f"{rule.place}.weights"
    return {
        variables.value_number(rule.variable, value, place): read_weight(weight, f"{place}.{value}")
        for value, weight in mapping(rule.body.get("weights"), place).items()
    }


def _row(
    layout: Layout, stated: Sequence[dict[int, Weight]], numbers: tuple[int, ...]
) -> tuple[Weight, ...]:
    row: list[Weight] = [ONE] * layout.variables.sizes[layout.variable]
    source: dict[int, int] = {}
    for number in numbers:
        for value, weight in stated[number].items():
            if source.setdefault(value, number) != number and row[value] != weight:
                raise layout.contradiction(numbers, {source[value], number}, [value])
            row[value] = weight
    if ONE not in row:
        places = " and ".join(layout.rules[number].place for number in numbers)
        raise malformed(places, "a preferred value, with weight 1", list(map(_plain, row)))
    return tuple(row)


def read_chains(data: object, tables: Sequence[WeightTable]) -> list[Chain]:
    """Read `weight_orders`: lists of symbols, largest first, in which a nested list is a tie."""
    used = {w for table in tables for row in table.rows for w in row if isinstance(w, str)}
    chains: list[Chain] = []
    for number, listed in enumerate(sequence(data, "weight_orders")):
        place = f"weight_orders[{number}]"
        chains.append([one_or_more(group) for group in sequence(listed, place)])
        for group in chains[-1]:
            for symbol in group or [""]:
                if not isinstance(symbol, str) or symbol not in used:
                    raise malformed(place, "the name of a weight in preferences", symbol)
    return chains


def write_tables(variables: Variables, tables: Sequence[WeightTable]) -> list[dict[str, Any]]:
    """List preferences that describe the tables."""
    preferences = []
    for variable, table in enumerate(tables):
        where = defaultdict(list)
        for index, row in enumerate(table.rows):
            if any(weight != 1 for weight in row):
                where[row].append(index)
        for row, indices in where.items():
            body = {"weights": dict(zip(variables.values[variable], map(_plain, row), strict=True))}
            preferences += write_rules(variables, variable, table.grid, indices, body)
    return preferences


def _plain(weight: Weight) -> float | str:
    return weight if isinstance(weight, str) else float(weight)


def convert(
    variables: Variables, net: Net, per_variable: bool
) -> tuple[list[WeightTable], list[Chain]]:
    """Give each tie class that is beaten in its row a symbol, ordered as the row orders them."""
    tables = []
    steps: dict[tuple[str, str], None] = {}
    for variable, table in enumerate(net.tables):
        rows = []
        for index, row in enumerate(table.rows):
            when = spell(variables.describe(table.grid.assignment(index)))
            symbols = _symbols(variables, variable, row, None if per_variable else when)
            rows.append(tuple(symbols.get(value, ONE) for value in range(len(row))))
            for upper, lowers in covers(row).items():
                if (larger := symbols.get(members(upper)[0])) is not None:
                    steps |= {(larger, symbols[members(lower)[0]]): None for lower in lowers}
        tables.append(WeightTable(table.grid, rows))
    return tables, [[[larger], [smaller]] for larger, smaller in steps]


def _symbols(variables: Variables, variable: int, row: Row, when: str | None) -> dict[int, str]:
    """Name the weight of each beaten value: after its row, or without `when` after its depth."""
    depth: dict[int, int] = {}
    for upper, lowers in covers(row).items():
        for lower in lowers:
            depth[lower] = max(depth.get(lower, 0), depth.get(upper, 0) + 1)
    name = variables.names[variable]
    symbols: dict[int, str] = {}
    for tied, steps in depth.items():
        if when is None:
            label = f"{name} #{steps}"
        else:
            entry = f"{name}={variables.values[variable][members(tied)[0]]}"
            label = f"{entry} | {when}" if when else entry
        symbols |= dict.fromkeys(members(tied), f"w({label})")
    return symbols
