"""Arguments and messages that the commands on nets share."""

import argparse
import csv
import sys
from contextlib import suppress
from pathlib import Path

from ..nets.budget import DEFAULT_TIMEOUT
from ..nets.cpnet import CPNet
from ..nets.errors import GaveUpError
from ..nets.variables import Outcome

NO_ANSWER = 1
"""The exit code for an answer left open, or for no feasible outcome."""

_CYCLE_TIMEOUT = 1.0


def add_common(parser: argparse.ArgumentParser) -> None:
    """Add the options that all of these commands have."""
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="for each search (default: %(default)g)",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_net(parser: argparse.ArgumentParser) -> None:
    """Add the argument that names a net's file."""
    parser.add_argument("net", type=Path, help="a net in YAML, JSON or GenCPnet's XML")


def seconds(text: str) -> float:
    """Read a positive duration."""
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    """Read a whole number that is not negative."""
    if not 0 <= int(text) <= sys.maxsize:
        raise ValueError(text)
    return int(text)


def assignment(text: str) -> Outcome:
    """Read `name=value,name=value`. A pair that holds a comma goes in double quotes."""
    values: Outcome = {}
    for pair in next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True)):
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals or name in values:
            raise argparse.ArgumentTypeError(f"expected NAME=VALUE, each name once: {pair!r}")
        values[name] = value
    return values


def warn(message: object) -> None:
    """Say on stderr what the answer does not show."""
    print(f"druthers: warning: {message}", file=sys.stderr)


def warn_of_strict_cycle(net: CPNet) -> None:
    """Say on stderr if the net turns a strict preference into indifference."""
    with suppress(GaveUpError):
        if cycle := net.strict_cycle(timeout=_CYCLE_TIMEOUT):
            warn(cycle)
