"""Print the figures of the stress run: `python -m benchmarks.stress`."""

import argparse
from collections import Counter

from .audit import Audit
from .scenario import scenario
from .world import World


def main() -> None:
    """Run some seeded rooms, and print what was checked, what went wrong and who was blamed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rooms", type=int, default=40)
    parser.add_argument("--days", type=float, default=2)
    args = parser.parse_args()
    totals, ours, usual = Counter[str](), Counter[str](), Counter[str]()
    for seed in range(args.seed, args.seed + args.rooms):
        room = scenario(seed, args.days)
        trace = World(room, seed).run()
        audit = Audit(room, trace)
        for check, faults in audit.faults().items():
            totals[check] += len(faults)
            for fault in faults[:1]:
                print(f"seed {seed}: {check}: {fault}")
        totals.update(audit.checked, events=trace.events)
        ours += audit.attribution(trace.overrides)
        usual += audit.attribution(trace.guesses)
    for name, total in totals.items():
        print(f"{name}: {total}")
    for name, counts in (("Druthers", ours), ("a user id, or no parent id", usual)):
        print(
            f"{name}: {counts['rightly logged'] / counts['logged']:.2%} of {counts['logged']} logged"
            f" overrides are a person's; {counts['noticed'] / counts['by hand']:.2%}"
            f" of {counts['by hand']} changes by hand are logged"
        )


if __name__ == "__main__":
    main()
