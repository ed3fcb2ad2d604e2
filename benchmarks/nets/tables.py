"""Reproduce Tables II and III of "CP-nets with Indifference": lengths of shortest sequences."""

import argparse
import sys
from itertools import product
from random import Random
from statistics import mean

from druthers import random_cpnet
from druthers.nets.preorder import members
from druthers.nets.table import Net

from .common import header, line

DENSITIES = (0.1, 0.3, 0.5, 0.7, 0.9)
SHAPES = {"II": (4, 4), "III": (6, 3)}
# For each measure, the error allowed in any one cell and on average, at 100 nets a cell.
TOLERANCES = {"mean": (0.45, 0.085), "longest": (2.0, 0.35)}
# The grids as printed. Their rows are δ and their columns ε, though the paper says the reverse.
PRINTED = {
    ("II", "mean"): """1.8 2.2 2.6 2.9 3.0  2.0 2.7 2.9 3.0 3.0  2.6 3.5 3.4 3.0 3.0
        3.0 3.3 3.3 3.1 3.0  3.0 3.5 3.4 3.1 3.0""",
    ("II", "longest"): """4.0 4.0 4.0 4.0 4.0  5.0 6.5 6.1 5.0 4.0  7.2 9.7 7.9 5.3 4.0
        8.3 9.0 8.1 5.3 4.0  8.5 8.7 7.5 5.4 4.0""",
    ("III", "mean"): """1.9 3.0 3.3 4.0 4.0  2.2 3.9 3.8 4.0 4.0  2.7 4.1 4.3 4.0 4.0
        3.1 4.4 4.3 4.0 4.0  3.7 4.5 4.3 4.0 4.0""",
    ("III", "longest"): """6.3 6.9 6.8 6.0 6.0  6.8 10.6 8.9 6.0 6.0  8.5 10.8 10.8 6.0 6.0
        9.2 11.3 9.6 6.0 6.0  11.0 11.6 9.2 6.0 6.0""",
}


def lengths(net: Net) -> dict[str, float]:
    """Measure the shortest sequences between all ordered pairs of outcomes that have one."""
    number = {outcome: i for i, outcome in enumerate(product(*map(range, net.sizes)))}
    steps = [
        [
            number[*outcome[:v], value, *outcome[v + 1 :]]
            for v, table in enumerate(net.tables)
            for value in members(table.row(outcome)[outcome[v]] ^ 1 << outcome[v])
        ]
        for outcome in number
    ]
    # Each outcome's mask of those within k flips, for k = 0, 1, ... until none grows.
    within = [1 << i for i in range(len(steps))]
    reached = [len(steps)]
    while len(reached) < 2 or reached[-1] > reached[-2]:
        nearer = within.copy()
        for i, following in enumerate(steps):
            for j in following:
                within[i] |= nearer[j]
        reached.append(sum(map(int.bit_count, within)))
    total = sum(k * (reached[k] - reached[k - 1]) for k in range(1, len(reached)))
    return {"mean": total / (reached[-1] - reached[0]), "longest": len(reached) - 2}


def report(table: str, measure: str, cells: list[float]) -> bool:
    """Print one grid, and say whether it is within tolerance of the printed one."""
    header(f"Table {table}, {measure}: δ \\ ε", *map(str, DENSITIES))
    for row, density in enumerate(DENSITIES):
        line([density, *(f"{cell:.2f}" for cell in cells[5 * row : 5 * row + 5])])
    printed = map(float, PRINTED[table, measure].split())
    errors = [abs(ours - theirs) for ours, theirs in zip(cells, printed, strict=True)]
    worst, average = TOLERANCES[measure]
    print(f"\nLargest error {max(errors):.2f} of {worst}, mean {mean(errors):.3f} of {average}")
    return max(errors) <= worst and mean(errors) <= average


def main() -> None:
    """Print the four grids, and fail if one is out of tolerance."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--nets", type=int, default=100, help="for each cell")
    args = parser.parse_args()
    rng = Random(args.seed)
    agreed = True
    for table, (count, size) in SHAPES.items():
        domains = {f"x{v}": list(range(size)) for v in range(count)}
        cells = [
            [lengths(random_cpnet(domains, *densities, rng).net) for _ in range(args.nets)]
            for densities in product(DENSITIES, repeat=2)
        ]
        for measure in TOLERANCES:
            agreed &= report(table, measure, [mean(net[measure] for net in own) for own in cells])
    sys.exit(not agreed)


if __name__ == "__main__":
    main()
