"""Finding a strict flip that lies on a cycle."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from .budget import Deadline
from .preorder import close, members, tie_classes
from .table import Net, Table


@dataclass(frozen=True, slots=True)
class LostPreference:
    """In row `index` of a variable, `better` beats `worse`; and yet flips lead back."""

    variable: int
    index: int
    better: int
    worse: int


def find_strict_cycle(net: Net, deadline: Deadline) -> LostPreference | None:
    """Find a strict preference that ties among the ancestors turn into indifference.

    A local test clears most variables. For the others, the boxes of their ancestors are searched.
    """
    may_tie: dict[int, list[int]] = {}
    for variable in net.order:
        table = net.tables[variable]
        parents = table.grid.parents
        if any(len(may_tie[parent]) < net.sizes[parent] for parent in parents):
            classes = product(*(may_tie[parent] for parent in parents))
            widest = (dict(zip(parents, masks, strict=True)) for masks in classes)
            if any(_lost_in(net, variable, box, deadline) for box in widest):
                for box in _parent_boxes(net, variable, deadline):
                    if lost := _lost_in(net, variable, box, deadline):
                        return lost
        may_tie[variable] = _ties_in_any_row(table)
    return None


def _ties_in_any_row(table: Table) -> list[int]:
    groups = {members(tied) for row in set(table.rows) for tied in tie_classes(row)}
    pairs = (pair for group in groups for x in group for pair in ((group[0], x), (x, group[0])))
    return tie_classes(close(len(table.rows[0]), pairs))


def _lost_in(
    net: Net, variable: int, box: dict[int, int], deadline: Deadline
) -> LostPreference | None:
    deadline.check()
    table = net.tables[variable]
    merged = table.merged(box)
    indices = table.grid.indices([box[parent] for parent in table.grid.parents])
    for row, index in {table.rows[index]: index for index in indices}.items():
        for x, below in enumerate(row):
            for y in members(below):
                if merged[y] >> x & 1 and not row[y] >> x & 1:
                    return LostPreference(variable, index, x, y)
    return None


def _parent_boxes(net: Net, variable: int, deadline: Deadline) -> Iterator[dict[int, int]]:
    """Yield the masks that the parents of a variable have in some indifference class."""
    # Going up from the variable: each ancestor, with what must be remembered once it is chosen.
    wanted = set(net.tables[variable].grid.parents)
    steps = []
    for ancestor in reversed(net.order):
        if ancestor in wanted:
            steps.append((ancestor, sorted(wanted)))
            wanted = wanted - {ancestor} | set(net.tables[ancestor].grid.parents)
    stack: list[tuple[int, dict[int, int]]] = [(len(steps), {})]
    seen = set()
    while stack:
        deadline.check()
        left, box = stack.pop()
        if not left:
            yield box
            continue
        ancestor, remembered = steps[left - 1]
        for tied in sorted(tie_classes(net.tables[ancestor].merged(box)), key=int.bit_count):
            following = {v: tied if v == ancestor else box[v] for v in remembered if v in box}
            if (key := (left, tied, *following.values())) not in seen:
                seen.add(key)
                stack.append((left - 1, {**following, ancestor: tied}))
