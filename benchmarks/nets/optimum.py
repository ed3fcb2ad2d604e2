"""Time the best outcome beside RC2 and clingo, and the weighted optimum beside toulbar2."""

import argparse
import sys
from itertools import product
from math import log
from random import Random
from statistics import geometric_mean, median

from druthers.nets.possibilistic.optimum import CostTable

from . import asp, peers
from .common import answer, header, line, timed
from .homes import WEIGHTS, Problem, home, weighted

SIZES = (10, 50, 200)
CONSTRAINTS_PER_VARIABLE = {"loose": 1, "tight": 5}
WEIGHTED_LIMIT = 2
COST_SCALE = 10**6


def time_best(problem: Problem) -> list[float]:
    """Time ours, the quicker of RC2's two modes, and clingo. All must find the same outcome."""
    numbered = problem.net.net, problem.given, problem.forbidden
    ours, seconds = timed(problem.net.best, *problem.named())
    rc2 = min(
        (timed(peers.rc2_best, *numbered, mode) for mode in (False, True)), key=lambda r: r[1]
    )
    clingo = timed(asp.best, *numbered)
    if not list(ours.values()) == rc2[0] == clingo[0]:
        sys.exit(f"The best outcomes differ: {ours}, {rc2[0]}, {clingo[0]}")
    return [seconds, rc2[1], clingo[1]]


def time_weighted(problem: Problem, weights: str, rng: Random) -> list[tuple[bool, float]]:
    """Say for ours and for toulbar2 whether it finished, and in what time."""
    net = weighted(problem, weights, rng)
    tables = net.tables
    costs = [
        CostTable(table.grid, [[round(-log(w) * COST_SCALE) for w in row] for row in table.rows])
        for table in tables
    ]
    ours, seconds = timed(answer, net.best, *problem.named(), timeout=WEIGHTED_LIMIT)
    theirs, their_seconds = timed(
        peers.toulbar2_best, costs, problem.given, problem.forbidden, WEIGHTED_LIMIT
    )
    if ours and theirs:
        ratio = net.degree(ours).number / net.degree(net.variables.decode(theirs)).number
        # toulbar2's rounded costs may cost it a hair, but never us.
        if not 1 <= ratio < 1 + len(tables) / COST_SCALE:
            sys.exit(f"The optima differ by a factor of {float(ratio)}")
    return [(ours is not None, seconds), (theirs is not None, their_seconds)]


def report_best(instances: int, rng: Random) -> None:
    """Print medians, and geometric means of the ratios."""
    header("n", "Constraints", "Ours ms", "RC2 ms", "clingo ms", "RC2 ÷ ours", "clingo ÷ ours")
    for count, (name, density) in product(SIZES, CONSTRAINTS_PER_VARIABLE.items()):
        runs = [time_best(home(count, density * count, rng)) for _ in range(instances)]
        ratios = (geometric_mean(run[peer] / run[0] for run in runs) for peer in (1, 2))
        line([count, name, *(1000 * median(own) for own in zip(*runs, strict=True)), *ratios])


def report_weighted(instances: int, rng: Random) -> None:
    """Print the same for the weighted optimum. A time-out counts as the time that it took."""
    header("n", "Constraints", "Weights", "Ours ms", "toulbar2 ms", "toulbar2 ÷ ours", "Time-outs")
    for count, (name, density), weights in product(
        SIZES, CONSTRAINTS_PER_VARIABLE.items(), WEIGHTS
    ):
        runs = []
        while len(runs) < instances and sum(not (a[0] or b[0]) for a, b in runs) < 2:
            runs.append(time_weighted(home(count, density * count, rng), weights, rng))
        sides = list(zip(*runs, strict=True))
        medians = (1000 * median(seconds for _, seconds in side) for side in sides)
        ratio = geometric_mean(theirs[1] / ours[1] for ours, theirs in runs)
        missed = " and ".join(str(sum(not done for done, _ in side)) for side in sides)
        line([count, name, weights, *medians, ratio, f"{missed} of {len(runs)}"])


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["best", "weighted"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--instances", type=int, default=15)
    args = parser.parse_args()
    report = report_best if args.measure == "best" else report_weighted
    report(args.instances, Random(args.seed))


if __name__ == "__main__":
    main()
