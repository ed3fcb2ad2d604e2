"""Check the library against a JSON Lines file of nets with brute-force answers."""

import argparse
import json
import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from druthers import CPNet, StrictCycleWarning


def named(pairs: Any) -> dict[str, int]:
    """Name the variables of (variable, value) pairs."""
    return {f"x{variable}": value for variable, value in pairs}


def read(net: dict[str, Any]) -> CPNet:
    """Build the net of one line."""
    preferences = [
        {
            "variable": f"x{variable}",
            "when": named(zip(net["parents"][variable], row["when"], strict=True)),
            "at_least": pair,
        }
        for variable, table in enumerate(net["tables"])
        for row in table
        for pair in row["geq"]
        if pair[0] != pair[1]
    ]
    variables = {f"x{v}": list(range(size)) for v, size in enumerate(net["domains"])}
    return CPNet.from_dict({"variables": variables, "preferences": preferences})


def checks(case: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    """Yield the name and the result of each check on one line."""
    net = read(case["net"])
    yield "strict cycle", (net.strict_cycle() is not None) == case["strict_cycle"]
    for pair in case["pairs"]:
        a, b = named(enumerate(pair["a"])), named(enumerate(pair["b"]))
        verdict = net.compare(a, b)
        yield "relation", verdict.relation == pair["relation"]
        for flips in filter(None, (verdict.flips, verdict.flips_back)):
            yield "proof", net.is_flipping_sequence(flips)
        for start, goal, length in (a, b, pair["ab"]), (b, a, pair["ba"]):
            flips = net.shortest_flips(start, goal)
            yield "shortest", (flips and len(flips) - 1) == length
            bound = 2 * len(a) if length is None else length + 1
            flips = net.shortest_flips(start, goal, method="sat_flip", max_flips=bound)
            yield "shortest by SAT-FLIP", (flips and len(flips) - 1) == length
    for query in case["queries"]:
        given, forbidden = named(query["evidence"]), list(map(named, query["forbidden"]))
        found = sorted(list(outcome.values()) for outcome in net.undominated(given, forbidden))
        yield "undominated", found == query["undominated"]
        best = net.best(given, forbidden)
        yield "best", (best and list(best.values())) in (query["undominated"] or [None])
        # Evidence that may flip on the way is a constraint against its other values.
        domains = net.variables.to_dict()
        forbidden += [{name: x} for name in given for x in domains[name] if x != given[name]]
        found = sorted(list(outcome.values()) for outcome in net.undominated(None, forbidden))
        yield "undominated, evidence free", found == query["undominated_free"]


def main() -> None:
    """Print how many checks of each kind agree, and fail unless all do."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    warnings.simplefilter("ignore", StrictCycleWarning)
    made, agreed = Counter[str](), Counter[str]()
    for line in parser.parse_args().path.read_text().splitlines():
        for name, agrees in checks(json.loads(line)):
            made[name] += 1
            agreed[name] += agrees
    for name, count in made.items():
        print(f"{name}: {agreed[name]} of {count}")
    sys.exit(not made or agreed != made)


if __name__ == "__main__":
    main()
