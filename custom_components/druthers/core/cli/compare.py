"""`druthers compare`: how two outcomes stand, with the proof."""

import argparse
import json
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..nets.cpnet import CPNet, Method
from ..nets.possibilistic.net import PossibilisticNet
from ..nets.relation import Relation
from ..nets.shapes import malformed
from ..nets.variables import Outcome, spell
from . import gencpnet, options
from .files import opened
from .net_files import load_net


def add_parser(subparsers: options.Subparsers) -> None:
    """Add the subcommand."""
    parser = options.add_command(subparsers, "compare", "Say how outcome A stands to outcome B.")
    options.add_net(parser)
    add = parser.add_argument
    add("outcomes", nargs="*", type=options.assignment, metavar="A B", help="NAME=VALUE,...")
    add("--query", type=Path, help="a GenCPnet query, in place of A and B")
    add("--clamp", action="append", default=[], metavar="NAME", help="never flip this variable")
    add("--shortest", action="store_true", help="find the fewest flips")
    add("--method", choices=list(map(str, Method)), help="default: hybrid")
    add("--max-flips", type=options.count, metavar="N", help="for sat_flip")
    add("--inclusion", action="store_true", help="compare the sets of violated preferences")
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    """Print the relation, then the flips or the degrees."""
    outcomes = args.outcomes
    if args.query:
        with opened(args.query) as text:
            outcomes = [*outcomes, *gencpnet.read_query(text)]
    if len(outcomes) != 2:
        raise malformed("compare", "two outcomes, or --query", len(outcomes))
    a, b = outcomes
    net = load_net(args.net)
    if isinstance(net, CPNet) and not args.inclusion:
        answer = _by_flips(net.clamp(args.clamp), a, b, args)
    elif args.clamp or args.shortest or args.method:
        raise malformed("--clamp, --shortest and --method", "a comparison by flips", "weights")
    else:
        weighted = PossibilisticNet.from_cpnet(net) if isinstance(net, CPNet) else net
        answer = _by_weights(weighted, a, b, args.inclusion)
    print(json.dumps(answer, ensure_ascii=False) if args.json else _describe(answer))
    return options.NO_ANSWER if answer["relation"] is Relation.UNKNOWN else 0


def _by_flips(net: CPNet, a: Outcome, b: Outcome, args: argparse.Namespace) -> dict[str, Any]:
    how: dict[str, Any] = {"max_flips": args.max_flips, "timeout": args.timeout}
    how["method"] = args.method or Method.HYBRID
    answer = asdict(net.compare(a, b, **how))
    options.warn_of_strict_cycle(net)
    for way in "flips", "flips_back":
        if args.shortest and answer[way]:
            answer[way] = net.shortest_flips(answer[way][0], answer[way][-1], **how)
    return answer


def _by_weights(net: PossibilisticNet, a: Outcome, b: Outcome, inclusion: bool) -> dict[str, Any]:
    if inclusion:
        relation = net.compare_by_inclusion(a, b).relation
        return {"relation": relation, "a": list(net.violated(a)), "b": list(net.violated(b))}
    return {
        "relation": net.compare(a, b).relation,
        "a": str(net.degree(a)),
        "b": str(net.degree(b)),
    }


def _describe(answer: dict[str, Any]) -> str:
    lines = [answer["relation"]]
    for side in "a", "b":
        if isinstance(own := answer.get(side), list):
            lines.append(f"{side} violates: {', '.join(own) or 'nothing'}")
        elif own:
            lines.append(f"{side} has degree {own}")
    for flips in filter(None, (answer.get("flips"), answer.get("flips_back"))):
        lines.append(f"from {spell(flips[0])}")
        for before, after in pairwise(flips):
            lines += [f"  {v}: {before[v]} -> {x}" for v, x in after.items() if x != before[v]]
    return "\n".join(lines)
