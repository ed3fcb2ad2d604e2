"""Learn hidden nets from clean and from noisy comparisons, and score them on unseen pairs."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import mean, median

from druthers import Comparison, CPNet, learn_exact, learn_tolerant
from druthers.nets.learning.data import KINDS
from druthers.nets.preorder import Row, members, tie_classes
from druthers.nets.table import Grid, Net, Table

from .common import answer, build, header, line, random_outcome, ranking, timed, walk

VARIABLES, VALUES, TIES, NOISE = 10, 3, 0.2, 0.1
LEARNERS = {
    "as printed": partial(learn_exact, as_printed=True),
    "exact": learn_exact,
    "tolerant": learn_tolerant,
}

type Sampler = Callable[[Net, list[int], Random], list[int]]


def hidden_net(rng: Random) -> CPNet:
    """Draw a net with ties. Children treat tied values alike, so there is no strict cycle."""
    sizes = [VALUES] * VARIABLES
    tables: dict[int, Table] = {}
    alike: dict[int, list[int]] = {}
    for v in rng.sample(range(VARIABLES), VARIABLES):
        grid = Grid(sorted(rng.sample(list(tables), min(len(tables), rng.randint(0, 2)))), sizes)
        rows: dict[tuple[int, ...], Row] = defaultdict(lambda: ranking(VALUES, rng, TIES))
        keys = (tuple(alike[p][x] for p, x in grid.assignment(i)) for i in range(grid.count))
        tables[v] = Table(grid, [rows[key] for key in keys])
        alike[v] = list(range(VALUES))
        for tied in (members(tied) for row in rows.values() for tied in tie_classes(row)):
            merged = {alike[v][x] for x in tied}
            alike[v] = [min(merged) if own in merged else own for own in alike[v]]
    names = build(sizes, [[]] * VARIABLES, lambda _: ranking(VALUES, rng)).variables
    return CPNet(names, Net([tables[v] for v in range(VARIABLES)]))


def nearby(net: Net, a: list[int], rng: Random) -> list[int]:
    """Change one to three variables, as a person does."""
    changed = rng.sample(range(len(a)), rng.randint(1, 3))
    return [(x + rng.randrange(1, VALUES)) % VALUES if v in changed else x for v, x in enumerate(a)]


SAMPLERS: dict[str, Sampler] = {
    "1-3 changes": nearby,
    "1-10 flips": lambda net, a, rng: walk(net, a, rng.randint(1, 10), rng),
    "uniform": lambda net, _, rng: random_outcome(net, rng),
}


def draw(net: CPNet, sampler: Sampler, count: int, rng: Random) -> list[Comparison]:
    """Draw true comparisons, no two of the same pair."""
    comparisons: dict[frozenset[tuple[int, ...]], Comparison] = {}
    while len(comparisons) < count:
        a = random_outcome(net.net, rng)
        pair = rng.sample([a, sampler(net.net, a, rng)], 2)
        if pair[0] != pair[1]:
            named = list(map(net.variables.decode, pair))
            comparisons[frozenset(map(tuple, pair))] = Comparison(
                *named, net.compare(*named).relation
            )
    return list(comparisons.values())


def spoil(comparisons: list[Comparison], rng: Random) -> list[Comparison]:
    """Give a share of the comparisons one of the three wrong relations."""
    wrong = set(rng.sample(range(len(comparisons)), round(NOISE * len(comparisons))))
    return [
        own._replace(relation=rng.choice([kind for kind in KINDS if kind != own.relation]))
        if number in wrong
        else own
        for number, own in enumerate(comparisons)
    ]


def agreement(net: CPNet, unseen: list[Comparison]) -> float:
    """Return the percentage of pairs that get the right one of the four relations."""
    return 100 * mean(net.compare(a, b).relation == relation for a, b, relation, _ in unseen)


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--nets", type=int, default=8)
    parser.add_argument("--learners", nargs="+", choices=LEARNERS, default=list(LEARNERS))
    args = parser.parse_args()
    rng = Random(args.seed)
    header("Pairs", "Data", "Learner", "Nets found", "Median s", "Agreement %", "Worst %")
    for name, sampler in SAMPLERS.items():
        runs = defaultdict(list)
        for _ in range(args.nets):
            hidden = hidden_net(rng)
            pairs = draw(hidden, sampler, 1_500, rng)
            seen, unseen, domains = pairs[:500], pairs[500:], hidden.variables.to_dict()
            runs["-", "empty net"].append((0.0, agreement(learn_tolerant(domains, []), unseen)))
            for data, comparisons in ("clean", seen), ("10% wrong", spoil(seen, rng)):
                for learner in args.learners:
                    net, seconds = timed(answer, LEARNERS[learner], domains, comparisons)
                    runs[data, learner].append((seconds, net and agreement(net, unseen)))
        for (data, learner), own in runs.items():
            scores = [float(score) for _, score in own if score is not None]
            summary = (mean(scores), min(scores)) if scores else ("-", "-")
            seconds = median(seconds for seconds, _ in own)
            line([name, data, learner, f"{len(scores)} of {len(own)}", seconds, *summary])


if __name__ == "__main__":
    main()
