"""Ordering the variables of a net."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError as GraphCycleError
from graphlib import TopologicalSorter

from .errors import CycleError


def parents_first[K](parents: Mapping[K, Iterable[K]]) -> list[K]:
    """Order the keys so that each follows its parents, or raise `CycleError`.

    A parent that is not itself a key, such as a piece of context, is left out.

    >>> parents_first({"lamp": ["blinds"], "blinds": ["weather"]})
    ['blinds', 'lamp']
    """
    sorter = TopologicalSorter[K](dict.fromkeys(parents, ()))
    for child, own in parents.items():
        sorter.add(child, *(parent for parent in own if parent in parents))
    try:
        return list(sorter.static_order())
    except GraphCycleError as error:
        raise CycleError(path=" > ".join(map(str, error.args[1]))) from None
