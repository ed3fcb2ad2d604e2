"""The learners, by name."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ..budget import DEFAULT_TIMEOUT, Deadline
from ..cpnet import CPNet
from ..errors import NoNetError
from ..shapes import Value
from ..table import Net
from . import printed, tolerant
from .data import Comparison, Data
from .mistakes import mistakes

DEFAULT_MAX_PARENTS = 2
_CAUTION = 0.9
_LESS_CAUTION = 0.55
_MISTAKES_PER_PARENT = 1.5
_EXACT_ROUNDS = 12
_PATIENCE = 4
_EMPHASIS = 3


def learn_tolerant(
    variables: Mapping[str, Sequence[Value]],
    comparisons: Iterable[Comparison],
    *,
    context: Iterable[str] = (),
    max_parents: int = DEFAULT_MAX_PARENTS,
    timeout: float = DEFAULT_TIMEOUT,
) -> CPNet:
    """Learn a net from comparisons of which some may be wrong. At the timeout, the best so far.

    `context` names variables that may be parents but get no table.

    >>> seen = [Comparison({"lamp": "on"}, {"lamp": "off"}, "better", weight=5),
    ...         Comparison({"lamp": "on"}, {"lamp": "off"}, "worse")]
    >>> learn_tolerant({"lamp": ["off", "on"]}, seen).to_dict()["preferences"]
    [{'variable': 'lamp', 'order': ['on', 'off']}]
    """
    deadline = Deadline(timeout)
    data = Data.read(variables, comparisons, context, max_parents)
    found = [tolerant.search(data, _CAUTION, deadline)]
    # Over several variables the clauses are only a guide, and caution can hide a real parent. A
    # bolder net is taken if, by dominance, its extra parents pay for themselves.
    several = any(len(example.differing) > 1 for example in data.examples)
    if several and found[0].wrong and deadline.seconds_left > 0:
        found.append(tolerant.search(data, _LESS_CAUTION, deadline))
    best = min(found, key=lambda fit: fit.wrong + _MISTAKES_PER_PARENT * _edges(fit.net))
    return CPNet(data.variables, best.net)


def learn_exact(
    variables: Mapping[str, Sequence[Value]],
    comparisons: Iterable[Comparison],
    *,
    context: Iterable[str] = (),
    max_parents: int = DEFAULT_MAX_PARENTS,
    timeout: float = DEFAULT_TIMEOUT,
    as_printed: bool = False,
) -> CPNet:
    """Learn a net that gives every comparison, or raise `NoNetError`.

    It starts with the learner of "CP-nets with Indifference", whose clauses refuse much that a net
    can say. Unless `as_printed`, the repaired learner then tries, each time with more weight on the
    comparisons that it got wrong. Either way the result is checked by dominance.
    """
    deadline = Deadline(timeout)
    data = Data.read(variables, comparisons, context, max_parents)
    net = printed.search(data, deadline)
    if net is None or any(mistakes(net, data, deadline)):
        net = None if as_printed else _insist(data, deadline)
    if net is None:
        raise NoNetError(max_parents=max_parents)
    return CPNet(data.variables, net)


def _edges(net: Net) -> int:
    return sum(map(len, net.children))


def _insist(data: Data, deadline: Deadline) -> Net | None:
    data = replace(data, examples=[replace(example, weight=1) for example in data.examples])
    counts: list[int] = []
    while len(counts) < _EXACT_ROUNDS:
        net = tolerant.search(data, 0, deadline).net
        wrong = {mistake.example for mistake in mistakes(net, data, deadline)}
        if not wrong:
            return net
        counts.append(len(wrong))
        if len(counts) - counts.index(min(counts)) > _PATIENCE:
            break
        examples = [
            replace(example, weight=example.weight * _EMPHASIS) if example in wrong else example
            for example in data.examples
        ]
        data = replace(data, examples=examples)
    return None
