"""Time dominance queries beside clingo and the paper's SAT-FLIP."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from random import Random
from statistics import geometric_mean, median

from druthers import CPNet
from druthers.nets.budget import Deadline
from druthers.nets.dominance.sat_flip import sat_flip
from druthers.nets.preorder import members
from druthers.nets.table import Net

from . import asp
from .common import answer, build, header, line, random_outcome, ranking, timed, walk

KINDS = ("random", "dominated", "hard no")
LIMIT = 1.0
SAT_FLIP_LIMIT = 3.0

type Pair = tuple[list[int], list[int]]


@dataclass
class Timing:
    """The CPU seconds that one query took."""

    ours: float
    decided: bool
    clingo: float
    sat_flip: float | None


def strict_net(count: int, size: int, rng: Random) -> CPNet:
    """Draw a net like GenCPnet's: total orders, and mostly three parents."""
    degrees = (min(v, rng.choices([1, 2, 3], [1, 3, 16])[0]) for v in range(count))
    parents = [rng.sample(range(v), degree) for v, degree in enumerate(degrees)]
    return build([size] * count, parents, lambda _: ranking(size, rng))


def passes_forward_pruning(net: Net, a: Sequence[int], b: Sequence[int]) -> bool:
    """Run the textbook test, without the library's further reductions."""
    kept: dict[int, int] = {}
    for v in net.order:
        row = net.tables[v].merged(kept)
        kept[v] = sum(1 << x for x in members(row[a[v]]) if row[x] >> b[v] & 1)
        if not kept[v]:
            return False
    return True


def ranker(net: Net) -> Callable[[Sequence[int]], Fraction]:
    """Return a rank that every flip in a strict net lowers."""
    ancestors: dict[int, set[int]] = {}
    for v in net.order:
        parents = net.tables[v].grid.parents
        ancestors[v] = set(parents).union(*(ancestors[parent] for parent in parents))
    paths: dict[int, int] = {}
    for v in reversed(net.order):
        paths[v] = 1 + sum(paths[child] for child in net.children[v])
    scale = {
        v: Fraction(n, prod(net.sizes[u] for u in {v, *ancestors[v]})) for v, n in paths.items()
    }
    return lambda o: sum(w * net.tables[v].row(o)[o[v]].bit_count() for v, w in scale.items())


def queries(net: Net, peer: asp.Dominance, count: int, rng: Random) -> Iterator[tuple[str, Pair]]:
    """Yield queries of each kind. A hard no passes both quick tests, and clingo finds no flips."""
    size, rank = len(net.sizes), ranker(net)
    for _ in range(count):
        a = random_outcome(net, rng)
        yield "random", (a, random_outcome(net, rng))
        yield "dominated", (a, walk(net, a, rng.randint(size // 2, 2 * size), rng))
        for _ in range(2_000):
            a, b = random_outcome(net, rng), random_outcome(net, rng)
            if passes_forward_pruning(net, a, b) and rank(a) > rank(b) and not peer.reaches(a, b):
                yield "hard no", (a, b)
                break


def measure(net: CPNet, count: int, with_sat_flip: bool, rng: Random) -> dict[str, list[Timing]]:
    """Time each method on one net. Our caches start cold, and clingo is grounded beforehand.

    SAT-FLIP is too slow for every query, so it gets one of each kind, chosen at random.
    """
    asked = list(queries(net.net, asp.Dominance(net.net), count, rng))
    # Another instance, which has learned nothing from sifting the queries.
    peer = asp.Dominance(net.net)
    named = [list(map(net.variables.decode, pair)) for _, pair in asked]
    all_ours = [timed(answer, net.dominates, *pair, timeout=LIMIT) for pair in named]
    all_theirs = [timed(peer.reaches, *pair) for _, pair in asked]
    timings = defaultdict(list)
    sampled = rng.randrange(count) if with_sat_flip else None
    for number, (kind, (a, b)) in enumerate(asked):
        (ours, seconds), (theirs, clingo_seconds) = all_ours[number], all_theirs[number]
        flips = sat_flip_seconds = None
        if len(timings[kind]) == sampled:
            bound, deadline = 2 * len(a), Deadline(SAT_FLIP_LIMIT)
            flips, sat_flip_seconds = timed(answer, sat_flip, net.net, a, b, bound, deadline)
        # The peers are bounded, so only their yes is a proof. Ours must come with its flips.
        if ours is False and (theirs or flips is not None):
            sys.exit(f"Wrong no for {a} and {b}")
        if ours and not net.is_flipping_sequence(net.compare(*named[number]).flips):
            sys.exit(f"Wrong yes for {a} and {b}")
        timings[kind].append(Timing(seconds, ours is not None, clingo_seconds, sat_flip_seconds))
    return timings


def report(results: dict[tuple[int, int], dict[str, list[Timing]]]) -> None:
    """Print medians, and geometric means of the ratios query by query."""
    header("n", "d", "Queries", "Count", "Ours ms", "Worst ms", "clingo ms", "SAT-FLIP ms")
    for size, timings in results.items():
        for kind in KINDS:
            own = timings[kind]
            ours = [1000 * t.ours for t in own]
            slow = [1000 * t.sat_flip for t in own if t.sat_flip]
            peers = median(1000 * t.clingo for t in own), median(slow) if slow else "-"
            line([*size, kind, len(own), median(ours), max(ours), *peers])
    header("n", "d", *(f"{peer}, {k}" for peer in ("clingo", "SAT-FLIP") for k in KINDS), "Decided")
    for size, timings in results.items():
        cells: list[object] = []
        for peer in "clingo", "sat_flip":
            for kind in KINDS:
                ratios = [getattr(t, peer) / t.ours for t in timings[kind] if getattr(t, peer)]
                cells.append(geometric_mean(ratios) if ratios else "-")
        decided = [t.decided for own in timings.values() for t in own]
        line([*size, *cells, f"{sum(decided)} of {len(decided)}"])


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--nets", type=int, default=20, help="for each size")
    parser.add_argument("--queries", type=int, default=5, help="of each kind, for each net")
    parser.add_argument("--sat-flip-seconds", type=float, default=25, help="for each size")
    args = parser.parse_args()
    rng = Random(args.seed)
    results = {(n, d): defaultdict(list) for n in (10, 20, 30) for d in (2, 3)}
    for size, timings in results.items():
        for _ in range(args.nets):
            spent = sum(t.sat_flip or 0 for own in timings.values() for t in own)
            found = measure(
                strict_net(*size, rng), args.queries, spent < args.sat_flip_seconds, rng
            )
            for kind, own in found.items():
                timings[kind] += own
    report(results)


if __name__ == "__main__":
    main()
