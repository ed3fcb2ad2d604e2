"""One control's row: how its levels rank, given the context and its parents' levels."""

from collections.abc import Container, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .conditions import StateTest, Truth
from .levels import Control, Level, Span, Wanted
from .rulebook import Rule, all_hold
from .situation import Judge

# How long an unknown preference keeps a control from following a lesser one.
UNKNOWN_PATIENCE = 2 * 3600

type Tiers = tuple[tuple[Wanted, ...], ...]


class Row(NamedTuple):
    """The rules that apply, highest first. While one is `awaited`, the control stays put."""

    rules: list[Rule]
    awaited: Rule | None = None
    awaited_until: float = 0

    @property
    def tiers(self) -> Tiers:
        """The levels in order. A later rule only ranks what the earlier ones leave out.

        That is what leaving out each pair that contradicts the closure so far comes to, since
        every rule puts the levels it omits last.
        """
        return tuple([tier for rule in self.rules for tier in rule.tiers])


def _parents_hold(rule: Rule, levels: Mapping[str, Level | None]) -> Truth:
    truth: Truth = True
    for parent, test in rule.parents:
        level = levels[parent.id]
        if level is None:
            truth = None
        elif test.passes_level(parent, level) == test.negated:
            return False
    return truth


def build_row(
    rules: Iterable[Rule],
    judge: Judge,
    levels: Mapping[str, Level | None],
    silenced: Container[str],
    now: float,
) -> Row:
    """Gather the rules of one control that apply, with its parents at `levels`."""
    applying: list[Rule] = []
    unknown: list[Rule] = []
    for rule in rules:
        truth = all_hold(rule.context, judge)
        if truth is False or rule.preference.id in silenced:
            continue
        parents = _parents_hold(rule, levels) if rule.parents else True
        if truth and parents:
            applying.append(rule)
        elif parents is not False and not applying:
            unknown.append(rule)
    for rule in unknown if applying else ():
        since = min((one.unknown_since for one in rule.gauges if judge(one) is None), default=now)
        if now < since + UNKNOWN_PATIENCE and rule.tiers[0] != applying[0].tiers[0]:
            return Row(applying, rule, since + UNKNOWN_PATIENCE)
    return Row(applying)


def unknown_sources(rule: Rule, judge: Judge) -> tuple[str, ...]:
    """Return the sources that keep a rule unknown."""
    tests = (gauge.test for gauge in rule.gauges if judge(gauge) is None)
    return tuple(dict.fromkeys(test.source for test in tests if isinstance(test, StateTest)))


@lru_cache(maxsize=2048)
def classes(control: Control, tiers: Tiers, values: tuple[Level, ...]) -> Sequence[Sequence[int]]:
    """Sort a control's values into tie classes, best first, as their places in `values`.

    The first value is the present level. It leads its class and those it cannot be
    ranked against, so that nothing moves for no gain. When the wanted level of a number is out of
    reach, nearer is better, ahead of the rest of the order. Inside a class, the one listed first
    comes first, and then the smaller move.
    """
    present = values[0]
    numeric = bool(tiers) and control.scale is not None
    noise = control.scale.tolerance if control.scale else 0
    ranked: dict[tuple[float, float], list[tuple[tuple[float, ...], int]]] = {}
    within: tuple[float, ...]
    for place, level in enumerate(values):
        tier, listed = tier_of(control, tiers[:1] if numeric else tiers, level)
        move = control.distance(level, present) if place else -1
        if tier < (1 if numeric else len(tiers)):
            wanted = tiers[tier][listed]
            miss = _miss(control, wanted, level)
            rank, within = (float(tier), 0.0), (bool(place), listed, miss, move)
        elif numeric:
            gap = min(control.distance(wanted, level) for wanted in tiers[0])
            rank, within = (1, gap - (0 if place else noise)), (bool(place), 0, 0, move)
        else:
            rank, within = (len(tiers), 1 + move), (0, 0, 0, move)
        ranked.setdefault(rank, []).append((within, place))
    return [[place for _, place in sorted(ranked[rank])] for rank in sorted(ranked)]


def _miss(control: Control, wanted: Wanted, level: Level) -> float:
    """Return how far a level that fits is from what was meant. By `on`, nobody means the dimmest."""
    if control.scale and control.is_loose(wanted):
        return level == control.scale.low
    return 0 if isinstance(wanted, Span) else control.distance(wanted, level)


def tier_of(control: Control, tiers: Tiers, level: Level) -> tuple[int, int]:
    """Return the first tier that a level is in, and where in it. An omitted level is past the last."""
    for number, tier in enumerate(tiers):
        for listed, wanted in enumerate(tier):
            if control.fits(wanted, level):
                return number, listed
    return len(tiers), 0
