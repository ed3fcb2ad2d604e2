"""Undominated outcomes of a CP-net under evidence and hard constraints.

A *box* gives each variable a mask of values, and its outcomes are indifferent to each other.
Choosing tie classes parents first and best first meets every box before those that it beats.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from .budget import Deadline
from .constraints import Constraints
from .dominance.hybrid import first_proof
from .dominance.packing import PackedNet
from .dominance.query import Query
from .encoding import Clause
from .preorder import members, tie_classes
from .table import Net

type _Options = Callable[[int, list[int]], Sequence[int]]
"""Given the masks of the earlier variables, the masks to try for one variable, in order."""

_classes = lru_cache(maxsize=4096)(tie_classes)


def best(
    net: Net, allowed: Sequence[int], clauses: Sequence[Clause], deadline: Deadline
) -> list[int] | None:
    """Find one undominated feasible outcome, with no dominance test.

    `allowed` holds a mask for each variable: all its values, or one if it is given.
    """
    with Constraints(net.sizes, clauses, deadline) as constraints:
        if constraints.satisfy(allowed) is None:
            return None
        _descend(constraints, net.order, list(allowed), _tie_options(net, allowed))
        return constraints.model


def undominated(
    net: Net, allowed: Sequence[int], clauses: Sequence[Clause], deadline: Deadline
) -> Iterator[list[int]]:
    """Yield every undominated feasible outcome. The given variables of `net` must be clamped."""
    packed = PackedNet(net)
    kept: list[list[int]] = []
    with Constraints(net.sizes, clauses, deadline) as constraints:
        options = _promising_options(net, allowed, clauses)
        for box in _boxes(constraints, net.order, allowed, options, deadline):
            outcome = constraints.model
            if first_proof([Query(packed, rival, outcome) for rival in kept], deadline) is None:
                kept.append(outcome)
                for _ in _boxes(constraints, net.order, box, _single_values(box), deadline):
                    yield constraints.model


def _tie_options(net: Net, allowed: Sequence[int]) -> _Options:
    def options(variable: int, box: list[int]) -> Sequence[int]:
        mask = allowed[variable]
        return _classes(net.tables[variable].merged(box)) if mask & mask - 1 else (mask,)

    return options


def _single_values(box: Sequence[int]) -> _Options:
    return lambda variable, _: [1 << value for value in members(box[variable])]


def _promising_options(net: Net, allowed: Sequence[int], clauses: Sequence[Clause]) -> _Options:
    """Leave out a class when a better value would meet every clause that it meets.

    Each outcome with that class is then beaten by a feasible one. So the search branches only
    where a constraint or an incomparable pair gives it a reason to.
    """
    tie_options = _tie_options(net, allowed)
    clauses_on: list[list[tuple[int, Clause]]] = [[] for _ in allowed]
    for clause in clauses:
        for variable, mask in clause:
            clauses_on[variable].append((mask, clause))

    def options(variable: int, box: list[int]) -> Sequence[int]:
        row = net.tables[variable].merged(box)
        still_open = [
            mask
            for mask, clause in clauses_on[variable]
            if all(box[other] & ~own for other, own in clause if other != variable)
        ]

        def replaceable(value: int, tied: int) -> bool:
            rivals = sum(1 << x for x, below in enumerate(row) if below & tied) & ~tied
            for mask in still_open:
                if mask >> value & 1:
                    rivals &= mask
            return bool(rivals)

        return [
            tied
            for tied in tie_options(variable, box)
            if not all(replaceable(value, tied) for value in members(tied))
        ]

    return options


def _descend(
    constraints: Constraints, variables: Sequence[int], box: list[int], options: _Options
) -> None:
    """Give each variable in turn its first option that leaves the constraints satisfiable."""
    for variable in variables:
        for mask in options(variable, box):
            if constraints.narrow(variable, mask):
                box[variable] = mask
                break


def _boxes(
    constraints: Constraints,
    order: Sequence[int],
    allowed: Sequence[int],
    options: _Options,
    deadline: Deadline,
) -> Iterator[list[int]]:
    """Yield each feasible choice of options in order, with one of its outcomes as the model."""
    box, chosen = list(allowed), 0
    while True:
        deadline.check()
        if constraints.satisfy(box) is not None:
            _descend(constraints, order[chosen:], box, options)
            yield box.copy()
            chosen = len(order)
        while chosen:
            variable = order[chosen - 1]
            choices = options(variable, box)
            if later := choices[choices.index(box[variable]) + 1 :]:
                box[variable] = later[0]
                break
            box[variable] = allowed[variable]
            chosen -= 1
        else:
            return
