"""`druthers compare`: how two outcomes stand, with the proof."""

import argparse
import json
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..nets.cpnet import CPNet, Method
from ..nets.errors import GaveUpError
from ..nets.possibilistic.net import PossibilisticNet
from ..nets.relation import Relation
from ..nets.shapes import malformed
from ..nets.variables import Outcome, spell
from . import gencpnet, options
from .files import InputError, opened
from .net_files import load_net


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's arguments."""
    options.add_common(parser)
    options.add_net(parser)
    add = parser.add_argument
    add("outcomes", nargs="*", type=options.assignment, metavar="A B", help="NAME=VALUE,...")
    add("--query", type=Path, help="a GenCPnet query, in place of A and B")
    add("--clamp", action="append", default=[], metavar="NAME", help="never flip this variable")
    add("--shortest", action="store_true", help="find the fewest flips")
    add("--method", choices=list(map(str, Method)), help="default: hybrid")
    add("--max-flips", type=options.count, metavar="N", help="for sat_flip")
    add("--inclusion", action="store_true", help="compare the sets of violated preferences")


def run(args: argparse.Namespace) -> int:
    """Print the relation, then the flips or the degrees."""
    a, b = _outcomes(args)
    if args.max_flips is not None and args.method != Method.SAT_FLIP:
        raise InputError("--max-flips needs --method sat_flip")
    net = load_net(args.net)
    complete = True
    if isinstance(net, CPNet) and not args.inclusion:
        net = net.clamp(args.clamp)
        how = {
            "method": args.method or Method.HYBRID,
            "max_flips": args.max_flips,
            "timeout": args.timeout,
        }
        answer = asdict(net.compare(a, b, **how))
        options.warn_of_strict_cycle(net)
        complete = not args.shortest or _shorten_proofs(net, answer, how)
    elif args.clamp or args.shortest or args.method:
        raise InputError("--clamp, --shortest and --method are for a CP-net, without --inclusion")
    else:
        weighted = PossibilisticNet.from_cpnet(net) if isinstance(net, CPNet) else net
        answer = _by_weights(weighted, a, b, args.inclusion)
    print(json.dumps(answer, ensure_ascii=False) if args.json else _describe(answer))
    return 0 if complete and answer["relation"] is not Relation.UNKNOWN else options.NO_ANSWER


def _outcomes(args: argparse.Namespace) -> list[Outcome]:
    outcomes = list(args.outcomes)
    if args.query:
        with opened(args.query) as text:
            outcomes += gencpnet.read_query(text)
    if len(outcomes) != 2:
        raise malformed("compare", "two outcomes, or --query", len(outcomes))
    return outcomes


def _shorten_proofs(net: CPNet, answer: dict[str, Any], how: dict[str, Any]) -> bool:
    """Swap an answer's flips for the fewest there are, and say whether the time was enough."""
    try:
        for way in "flips", "flips_back":
            if answer[way]:
                answer[way] = net.shortest_flips(answer[way][0], answer[way][-1], **how)
    except GaveUpError:
        options.warn("time ran out, so there may be a way with fewer flips")
        return False
    return True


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
