"""`druthers best`: the best outcomes under evidence and constraints."""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import islice

from ..nets.cpnet import CPNet
from ..nets.shapes import malformed
from ..nets.variables import Outcome, spell
from . import options
from .net_files import load_net


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's arguments."""
    options.add_common(parser)
    options.add_net(parser)
    for name, purpose in ("--given", "these are fixed"), ("--forbid", "not all of these together"):
        parser.add_argument(
            name,
            action="append",
            default=[],
            type=options.assignment,
            metavar="NAME=VALUE,...",
            help=purpose,
        )
    parser.add_argument(
        "--top",
        type=options.count,
        default=1,
        metavar="N",
        help="up to N undominated outcomes, or in a possibilistic net the N best",
    )


def run(args: argparse.Namespace) -> int:
    """Print one outcome a line, as each is found."""
    found = False
    for outcome, degree in _outcomes(args):
        found = True
        if args.json:
            answer = {"outcome": outcome} | ({"degree": degree} if degree else {})
            print(json.dumps(answer, ensure_ascii=False))
        else:
            print(spell(outcome) + (f"  (degree {degree})" if degree else ""))
    if args.top and not found:
        print("druthers: no outcome is feasible", file=sys.stderr)
        return options.NO_ANSWER
    return 0


def _outcomes(args: argparse.Namespace) -> Iterator[tuple[Outcome, str | None]]:
    given: Outcome = {}
    for name, value in (pair for own in args.given for pair in own.items()):
        if given.setdefault(name, value) != value:
            raise malformed("--given", f"one value for {name}", [given[name], value])
    net = load_net(args.net)
    if isinstance(net, CPNet):
        undominated = net.undominated(given, args.forbid, timeout=args.timeout)
        options.warn_of_strict_cycle(net.clamp(given))
        return ((outcome, None) for outcome in islice(undominated, args.top))
    ranked = net.top(args.top, given, args.forbid, timeout=args.timeout)
    return ((outcome, str(net.degree(outcome))) for outcome in ranked)
