"""Cross-validate the learners, person by person, on the car study of Abbasnejad et al. (2013)."""

import argparse
import csv
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from random import Random

from sklearn.linear_model import LogisticRegression

from druthers import Comparison, CPNet, Relation, learn_exact, learn_tolerant

from .common import answer, header, line, timed

FOLDS = 5

type Domains = dict[str, list[str]]
type Judge = Callable[[dict[str, str], dict[str, str]], Relation]


def read(folder: Path) -> tuple[Domains, list[list[Comparison]]]:
    """Read the features, and each person's answers. Repeated questions would leak, and are left."""
    with (folder / "items.csv").open(newline="") as file:
        [_, *names], *rows = csv.reader(file, skipinitialspace=True)
    cars = {car: dict(zip(names, values, strict=True)) for car, *values in rows}
    people = defaultdict(list)
    with (folder / "answers.csv").open(newline="") as file:
        for person, better, worse, control in list(csv.reader(file))[1:]:
            if control == "0":
                people[person].append(Comparison(cars[better], cars[worse]))
    domains = {name: sorted({car[name] for car in cars.values()}) for name in names}
    return domains, list(people.values())


def by_net(learn: Callable[..., CPNet], **options: object) -> Callable[..., Judge | None]:
    """Turn a learner of nets into one of judges."""

    def fit(domains: Domains, seen: list[Comparison]) -> Judge | None:
        net = answer(learn, domains, seen, **options)
        return net and (lambda a, b: net.compare(a, b).relation)

    return fit


def logistic(domains: Domains, seen: list[Comparison]) -> Judge:
    """Fit one utility to each value of each feature."""

    def gap(a: dict[str, str], b: dict[str, str]) -> list[int]:
        return [(a[name] == x) - (b[name] == x) for name, own in domains.items() for x in own]

    gaps = [gap(c.a, c.b) for c in seen] + [gap(c.b, c.a) for c in seen]
    model = LogisticRegression(fit_intercept=False).fit(gaps, [1] * len(seen) + [0] * len(seen))
    return lambda a, b: Relation.BETTER if model.predict([gap(a, b)])[0] else Relation.WORSE


LEARNERS = {
    "as printed": by_net(learn_exact, as_printed=True),
    "exact": by_net(learn_exact),
    "tolerant": by_net(learn_tolerant),
    "logistic": logistic,
}


def main() -> None:
    """Run the benchmark. Where a learner finds no net, its fold counts as undecided."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds items.csv and answers.csv")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    domains, people = read(args.folder)
    rng = Random(args.seed)
    for answers in people:
        rng.shuffle(answers)
    header("Learner", "People with a model", "ms each", "Right %", "Wrong %", "Undecided %")
    for name, fit in LEARNERS.items():
        fits = [timed(fit, domains, answers) for answers in people]
        verdicts = Counter[Relation]()
        for answers in people:
            for fold in range(FOLDS):
                judge = fit(domains, [c for i, c in enumerate(answers) if i % FOLDS != fold])
                unseen = answers[fold::FOLDS]
                verdicts.update(judge(c.a, c.b) if judge else Relation.UNKNOWN for c in unseen)
        counts = [verdicts["better"], verdicts["worse"]]
        shares = [100 * n / verdicts.total() for n in (*counts, verdicts.total() - sum(counts))]
        found = f"{sum(judge is not None for judge, _ in fits)} of {len(people)}"
        each = 1000 * sum(seconds for _, seconds in fits) / len(fits)
        line([name, found, each, *shares])


if __name__ == "__main__":
    main()
