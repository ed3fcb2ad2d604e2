"""`druthers learn`: a CP-net from a CSV of comparisons."""

import argparse
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

import yaml

from ..nets.cpnet import CPNet
from ..nets.learning.learners import DEFAULT_MAX_PARENTS, learn_exact, learn_tolerant
from . import options
from .comparisons import read_sheet
from .decimals import DECIMAL_MARKS, add_decimal
from .files import opened

_LEARNERS: dict[str, Callable[..., CPNet]] = {
    "tolerant": learn_tolerant,
    "exact": learn_exact,
    "as_printed": partial(learn_exact, as_printed=True),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's arguments."""
    options.add_common(parser)
    add = parser.add_argument
    add("comparisons", type=Path, help="a CSV with columns a.NAME, b.NAME and relation")
    add("--method", choices=list(_LEARNERS), default="tolerant", help="default: %(default)s")
    add("--context", action="append", default=[], metavar="NAME", help="give this no table")
    add("--ignore", action="append", default=[], metavar="NAME", help="skip this column or pair")
    add(
        "--max-parents",
        type=options.count,
        default=DEFAULT_MAX_PARENTS,
        metavar="N",
        help="for each variable (default: %(default)s)",
    )
    add_decimal(parser)


def run(args: argparse.Namespace) -> int:
    """Print the net as a document that `compare` and `best` read."""
    with opened(args.comparisons) as text:
        sheet = read_sheet(text, args.context, args.ignore, DECIMAL_MARKS.get(args.decimal))
    net = _LEARNERS[args.method](
        sheet.variables,
        sheet.comparisons,
        context=sheet.context,
        max_parents=args.max_parents,
        timeout=args.timeout,
    )
    options.warn_of_strict_cycle(net)
    document = net.to_dict()
    if args.json:
        print(json.dumps(document, indent=2, ensure_ascii=False))
    else:
        text = yaml.safe_dump(
            document, sort_keys=False, allow_unicode=True, default_flow_style=None
        )
        print(text, end="")
    return 0
