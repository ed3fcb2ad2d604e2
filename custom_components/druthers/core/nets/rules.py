"""Reading a CP-net's rules into closed rows, and writing rows back as few rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, permutations
from typing import Any

from .document import Layout, Rule, lay_out, named, write_rules
from .preorder import Row, close, covers, members
from .shapes import malformed, one_or_more, sequence
from .table import Net, Table
from .variables import Variables

_KINDS = ("order", "incomparable", "at_least", "not_at_least")

type _Pair = tuple[int, int]


@dataclass(slots=True)
class _Claims:
    """What one rule says: the pairs for which `x ≿ y` holds, and those for which it must not."""

    holds: list[_Pair] = field(default_factory=list)
    fails: list[_Pair] = field(default_factory=list)


def read_net(variables: Variables, preferences: object) -> Net:
    """Build the net that a list of preferences describes."""
    return Net([_table(layout) for layout in lay_out(variables, preferences, _KINDS)])


def _table(layout: Layout) -> Table:
    claims = [_claims(layout.variables, rule) for rule in layout.rules]
    rows = {numbers: _row(layout, claims, numbers) for numbers in dict.fromkeys(layout.applying)}
    return Table(layout.grid, [rows[numbers] for numbers in layout.applying])


def _claims(variables: Variables, rule: Rule) -> _Claims:
    kinds = [kind for kind in _KINDS if kind in rule.body]
    if len(kinds) != 1:
        raise malformed(rule.place, f"just one of {', '.join(_KINDS)}", kinds or None)
    kind = kinds[0]
    place = f"{rule.place}.{kind}"
    items = sequence(rule.body[kind], place)
    groups = [one_or_more(item) if kind == "order" else [item] for item in items]
    tiers = [[variables.value_number(rule.variable, v, place) for v in group] for group in groups]
    values = [value for tier in tiers for value in tier]
    if not values or not all(tiers) or len(set(values)) < len(values):
        raise malformed(place, "one or more values, each named once", items)
    if kind == "order":
        steps = [(better[0], worse[0]) for better, worse in pairwise(tiers)]
        ties = [pair for tier in tiers for pair in pairwise([*tier, tier[0]])]
        return _Claims(holds=steps + ties, fails=[(y, x) for x, y in steps])
    if kind == "incomparable":
        return _Claims(fails=list(permutations(values, 2)))
    if len(values) != 2:
        raise malformed(place, "two values", items)
    pair = [(values[0], values[1])]
    return _Claims(holds=pair) if kind == "at_least" else _Claims(fails=pair)


def _row(layout: Layout, claims: Sequence[_Claims], numbers: tuple[int, ...]) -> Row:
    size = layout.variables.sizes[layout.variable]
    row = close(size, (pair for number in numbers for pair in claims[number].holds))
    for number in numbers:
        for x, y in claims[number].fails:
            if row[x] >> y & 1:
                culprits = {number, *_rules_between(claims, numbers, x, y)}
                raise layout.contradiction(numbers, culprits, (x, y))
    return row


def _rules_between(claims: Sequence[_Claims], numbers: Sequence[int], x: int, y: int) -> list[int]:
    """Find the rules along a shortest chain from `x` down to `y`."""
    steps: dict[int, dict[int, int]] = defaultdict(dict)
    for number in numbers:
        for upper, lower in claims[number].holds:
            steps[upper].setdefault(lower, number)
    chains: dict[int, list[int]] = {x: []}
    queue = [x]
    for upper in queue:
        for lower, number in steps[upper].items():
            if lower not in chains:
                chains[lower] = [*chains[upper], number]
                queue.append(lower)
    return chains[y]


def write_net(variables: Variables, net: Net) -> list[dict[str, Any]]:
    """List preferences that describe the net: each order under the widest conditions it has."""
    preferences = []
    for variable, table in enumerate(net.tables):
        where: dict[tuple[int, ...], list[int]] = defaultdict(list)
        chains = {row: list(_chains(row)) for row in set(table.rows)}
        for index, row in enumerate(table.rows):
            for chain in chains[row]:
                where[chain].append(index)
        for chain, indices in where.items():
            order = [named(variables, variable, tied) for tied in chain]
            preferences += write_rules(variables, variable, table.grid, indices, {"order": order})
    return preferences


def _chains(row: Row) -> Iterator[tuple[int, ...]]:
    """Split a row into chains of tie classes whose closure is the row."""
    below = covers(row)
    linked = {tied for upper, lower in below.items() if lower for tied in (upper, *lower)}
    for top, unused in below.items():
        if top not in linked and len(members(top)) > 1:
            yield (top,)
        while unused:
            chain = [top]
            while below[chain[-1]]:
                chain.append(below[chain[-1]].pop(0))
            yield tuple(chain)
