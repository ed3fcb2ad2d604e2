"""Random CP-nets: Figs. 5 and 6 of "CP-nets with Indifference"."""

from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from math import floor
from random import Random

from .cpnet import CPNet
from .document import MAX_CELLS, MAX_ROWS
from .preorder import Row, close, with_pair
from .shapes import Value, at_most, malformed
from .table import Grid, Net, Table
from .variables import Variables


def random_cpnet(
    domains: Mapping[str, Sequence[Value]], edge_density: float, rule_density: float, rng: Random
) -> CPNet:
    """Draw a net with at most a share δ of all possible edges, and at least ε of each row's pairs.

    Each row is consistent, but the net may well have a strict cycle.
    """
    for place, density in ("edge_density", edge_density), ("rule_density", rule_density):
        if not 0 <= density <= 1:
            raise malformed(place, "a number from 0 to 1", density)
    variables = Variables(domains)
    sizes = variables.sizes
    edges = list(combinations(rng.sample(range(len(sizes)), len(sizes)), 2))
    parents: list[list[int]] = [[] for _ in sizes]
    # Rounding first keeps a product such as 0.7 × 10 from falling just short of a whole number.
    for parent, child in rng.sample(edges, floor(round(edge_density * len(edges), 9))):
        parents[child].append(parent)
    grids = [Grid(sorted(own), sizes) for own in parents]
    at_most(max(grid.count for grid in grids), MAX_ROWS, "edge_density", "rows in one table")
    at_most(sum(grid.count for grid in grids), MAX_CELLS, "edge_density", "rows")
    tables = [
        Table(grid, [random_row(size, rule_density, rng) for _ in range(grid.count)])
        for grid, size in zip(grids, sizes, strict=True)
    ]
    return CPNet(variables, Net(tables))


def random_row(size: int, density: float, rng: Random) -> Row:
    """Add random pairs, closing after each, until the row has this share of all pairs."""
    row = close(size, ())
    pairs = list(permutations(range(size), 2))
    absent = pairs
    while absent and (len(pairs) - len(absent)) / len(pairs) < density:
        row = with_pair(row, *rng.choice(absent))
        absent = [(x, y) for x, y in absent if not row[x] >> y & 1]
    return row
