"""Nets, timing and tables that several benchmarks use."""

import gc
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from random import Random
from time import thread_time

from druthers import CPNet, GaveUpError, NoNetError
from druthers.nets.preorder import Row, close, members
from druthers.nets.table import Grid, Net, Table
from druthers.nets.variables import Variables


def ranking(size: int, rng: Random, ties: float = 0) -> Row:
    """Draw a total order, in which each neighbouring pair is tied with this chance."""
    order = rng.sample(range(size), size)
    steps = list(pairwise(order))
    return close(size, steps + [(y, x) for x, y in steps if rng.random() < ties])


def build(
    sizes: Sequence[int], parents: Sequence[Sequence[int]], row: Callable[[int], Row]
) -> CPNet:
    """Make a net with these parents, whose rows for a variable are drawn by `row`."""
    variables = Variables({f"x{v}": list(range(size)) for v, size in enumerate(sizes)})
    grids = [Grid(sorted(own), sizes) for own in parents]
    tables = [Table(grid, [row(v) for _ in range(grid.count)]) for v, grid in enumerate(grids)]
    return CPNet(variables, Net(tables))


def random_outcome(net: Net, rng: Random) -> list[int]:
    """Draw an outcome uniformly."""
    return [rng.randrange(size) for size in net.sizes]


def walk(net: Net, start: Sequence[int], flips: int, rng: Random) -> list[int]:
    """Make up to so many random worsening flips."""
    outcome = list(start)
    for _ in range(flips):
        options = [
            (variable, value)
            for variable, table in enumerate(net.tables)
            for value in members(table.row(outcome)[outcome[variable]])
            if value != outcome[variable]
        ]
        if options:
            variable, outcome[variable] = rng.choice(options)
    return outcome


def timed[T](function: Callable[..., T], *args: object, **options: object) -> tuple[T, float]:
    """Call a function, and return its result with the CPU seconds that it took."""
    gc.disable()
    try:
        began = thread_time()
        result = function(*args, **options)
        return result, thread_time() - began
    finally:
        gc.enable()


def answer[T](search: Callable[..., T], *args: object, **options: object) -> T | None:
    """Call a search, with None if it gives up or finds no net."""
    try:
        return search(*args, **options)
    except GaveUpError, NoNetError:
        return None


def header(*titles: str) -> None:
    """Start a Markdown table."""
    print()
    line(titles)
    line(["---"] * len(titles))


def line(cells: Iterable[object]) -> None:
    """Print one row of a Markdown table, with numbers to three digits."""
    shown = [
        f"{float(f'{cell:.3g}'):g}" if isinstance(cell, float) else str(cell) for cell in cells
    ]
    print(f"| {' | '.join(shown)} |", flush=True)
