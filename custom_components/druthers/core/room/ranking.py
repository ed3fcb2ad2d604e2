"""Importances at work: the possibilistic net picks among the best outcomes, and ranks the rest."""

from collections.abc import Iterator
from enum import StrEnum

from ..errors import DruthersError
from .devices import Devices
from .explicit import ExplicitNets, Outcome
from .plan import Plan, Scene, Status
from .rulebook import Rulebook
from .search import Search

_INLINE_TIMEOUT = 0.05
_SPARE = 8  # outcomes to fetch per one wanted, since some move a device for nothing


class Ranking(StrEnum):
    """In a CP-net a parent always has its way first. In a possibilistic net importance decides."""

    CP_NET = "cp_net"
    POSSIBILISTIC = "possibilistic"


def choose(book: Rulebook, devices: Devices, scene: Scene) -> Plan:
    """Return the plan for a scene.

    Every control keeps its level or takes a strictly better one, given its parents' chosen levels,
    unless a limit drags it along. No outcome inside those bounds is strictly better. Where a limit
    sets preferences against each other, their importances pick the outcome.
    """
    search = Search(book, devices, scene)
    search.run()
    plan = search.plan()
    if not _is_contested(book, plan):
        return plan
    try:
        best = next(Ranked(search).outcomes(1, _INLINE_TIMEOUT))[0]
    except DruthersError:
        return plan
    # Searching again, with the winners first, keeps the outcome undominated.
    search = Search(book, devices, scene)
    search.run({control for control in best if search.has_its_way(control, best)})
    return search.plan()


def _is_contested(book: Rulebook, plan: Plan) -> bool:
    return (
        any(len(clause.atoms) > 1 for clause in plan.clauses)
        and any(one.status is Status.LIMITED and one.preference for one in plan.choices.values())
        and any(rule.preference.importance for rule in book.by_id.values())
    )


class Ranked:
    """The outcomes that a finished search could have had. Ranking them may run in any thread."""

    def __init__(self, search: Search) -> None:
        self._search, self._nets = search, ExplicitNets(search)
        self._net, self._forbidden = self._nets.possibilistic_net(), self._nets.forbidden()
        scene = search.scene
        pinned = (one for one in scene.levels if one not in scene.free and one not in scene.errands)
        found = self._nets.encode(search.levels)
        self._given = {control: found[control] for control in (*pinned, *scene.stuck)}
        self._aimless = [
            control
            for control in search.bounds.index
            if not any(search.tiers(control, row) for _, row in self._nets.rows(control))
        ]

    def outcomes(self, count: int, timeout: float) -> Iterator[tuple[Outcome, float]]:
        """Yield outcomes with their degrees, best first."""
        spare = _SPARE if self._aimless and count > 1 else 1
        for found in self._net.top(count * spare, self._given, self._forbidden, timeout=timeout):
            outcome = self._nets.decode(found)
            if not any(self._could_stay(control, outcome) for control in self._aimless):
                yield outcome, float(self._net.degree(found))

    def _could_stay(self, control: str, outcome: Outcome) -> bool:
        present = self._search.scene.levels
        stays = outcome | {control: present[control]}
        return (
            stays != outcome
            and not any(control in parents for parents in self._search.book.parents.values())
            and all(
                clause.holds_at(stays, present)
                for clause, _ in self._search.bounds.kept
                if clause.holds_at(outcome, present)
            )
        )
