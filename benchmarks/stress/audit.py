"""Judges a run by the promises, from its trace alone and with its own reading of the limits."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from .scenario import LEVELS, SENSORS, SETTLING, Level, Scenario, amount
from .trace import Move, Trace, noise, same

type Rule = dict[str, Any]

SHORTEST_HOLD, LONGEST_HOLD = 120, 12 * 3600
TO_CORRECT = 240  # a slow blind's full run, there and back, and a wait between corrections
SLOWEST = 100  # seconds for any move to show


def meets(bound: Rule, level: Level | None, slack: float = 0) -> bool:
    """Tell whether a level is inside a requirement."""
    if level is None or bound.get("still"):
        return level is not None
    if "one_of" in bound:
        return level in bound["one_of"]
    if level == "off":
        return "at_least" not in bound
    return bound.get("at_least", -99) - slack <= amount(level) <= bound.get("at_most", 999) + slack


def bounds_of(limit: Rule) -> list[Rule]:
    """Return the requirements of which one must be met."""
    (group,) = limit["require"]
    return list(group.get("any", [group]))


class Audit:
    """Each of the four checks yields what went wrong. `checked` counts what they looked at."""

    def __init__(self, scenario: Scenario, trace: Trace) -> None:
        self.scenario, self.trace, self.checked = scenario, trace, Counter[str]()
        self.limits: list[Rule] = scenario.model["limits"]
        self.moves: dict[str, list[Move]] = defaultdict(list)
        for move in trace.moves:
            self.moves[move.entity].append(move)

    def _truth(self, rule: Rule, start: float, end: float) -> bool | None:
        """Return true if a rule surely applies throughout a span, false if it surely does not at its end."""
        truth: bool | None = True
        for test in rule["when"]:
            line = self.trace.shown[test["entity_id"]]
            if set(line.over(start, end)) == {test["state"]}:
                continue
            spans = self.trace.uptimes(end - test["within"], end)
            lately = any(test["state"] in line.over(*span) for span in spans)
            if lately and start == end:
                continue
            if line.at(end) is not None and not lately:
                return False
            truth = None
        return truth

    def _is_met(self, bound: Rule, time: float) -> bool:
        control = bound["control"]
        return meets(bound, self.trace.shown[control].at(time), noise(control))

    def _mends(self, move: Move) -> bool:
        """Tell whether a move of ours may be for a limit that was, or was about to be, broken."""
        if any(self.trace.shown[sensor].at(move.time) is None for sensor in SENSORS):
            limits = self.limits
        else:
            limits = [
                one for one in self.limits if self._truth(one, move.time, move.time) is not False
            ]
        return any(
            bound["control"] == move.entity and not bound.get("still") and meets(bound, move.level)
            for limit in limits
            for bound in bounds_of(limit)
            if limit.get("correct", True) or self._is_entangled(limit)
        )

    def _is_entangled(self, limit: Rule) -> bool:
        """Tell whether keeping a limit can take a move because another one is being mended."""
        controls = {bound["control"] for bound in bounds_of(limit)}
        others = (one for one in self.limits if one is not limit and one.get("correct"))
        shares = any(bound["control"] in controls for one in others for bound in bounds_of(one))
        return len(controls) > 1 and shares

    def _outranks(self, move: Move, limit: Rule) -> bool:
        """Tell whether a higher limit needs a move, and the device that would suit both is away."""
        return any(
            any(one["control"] == move.entity and meets(one, move.level) for one in bounds)
            and any(
                self.trace.shown[one["control"]].at(move.time) is None
                for one in (*bounds, *bounds_of(limit))
            )
            for higher in self.limits[: self.limits.index(limit)]
            if self._truth(higher, move.time, move.time) is not False
            for bounds in [bounds_of(higher)]
        )

    def commands_that_break_a_limit(self) -> Iterator[object]:
        for move in (one for one in self.trace.moves if one.by == "druthers"):
            for limit in self.limits:
                own = [bound for bound in bounds_of(limit) if bound["control"] == move.entity]
                if not own or self._truth(limit, move.time, move.time) is False:
                    continue
                self.checked["commands under a limit"] += 1
                others = (bound for bound in bounds_of(limit) if bound not in own)
                if own[0].get("still"):
                    kept = self._mends(move)
                else:
                    kept = meets(own[0], move.level) or any(
                        self._is_met(one, move.time) for one in others
                    )
                if not kept and not self._outranks(move, limit):
                    yield move, limit

    def breaches_left_standing(self) -> Iterator[object]:
        for limit in (one for one in self.limits[:-1] if one["correct"]):
            bounds = bounds_of(limit)
            for end in range(TO_CORRECT + 60, int(self.scenario.length), 60):
                start = end - TO_CORRECT
                if not any(self._is_met(bound, start) for bound in bounds) and self._truth(
                    limit, start, end
                ):
                    self.checked["minutes that began in breach"] += 1
                    if not self._is_excused(bounds, start, end):
                        yield end, limit

    def _is_excused(self, bounds: list[Rule], start: float, end: float) -> bool:
        """Tell whether a breach ended in time, was made anew, or could not be mended."""
        controls = [bound["control"] for bound in bounds]
        shown = {control: self.trace.shown[control].over(start, end) for control in LEVELS}
        mended = any(
            meets(one, level, noise(one["control"]))
            for one in bounds
            for level in shown[one["control"]]
        )
        meddled = any(
            start <= one.time <= end and one.by != "druthers"
            for name in controls
            for one in self.moves[name]
        )
        lost = any(
            one.by == "druthers" and start - 120 <= one.time <= end for one in self.trace.lost
        )
        away = any(None in shown[control] for control in controls[-1:])
        # Another limit may leave no room while one of its own devices is away.
        barred = any(
            None in shown[bound["control"]]
            for one in self.limits
            for bound in bounds_of(one)
            if len(bounds_of(one)) > 1
        )
        return mended or meddled or lost or away or barred or self.trace.was_down(start, end)

    def _is_seen(self, move: Move) -> bool:
        """Tell whether Home Assistant was there to see a move to its end."""
        span = move.time - 1, move.time + SLOWEST
        return (
            move.changes
            and None not in self.trace.shown[move.entity].over(*span)
            and not self.trace.was_down(*span)
        )

    def holds_broken(self) -> Iterator[object]:
        for entity, moves in self.moves.items():
            for before, move, ours in zip(moves, moves[1:], moves[2:], strict=False):
                if move.by != "person" or ours.by != "druthers" or not self._is_seen(move):
                    continue
                shown = self.trace.shown[entity]
                # Until a change shows, nobody can know of it.
                if (
                    all(
                        same(entity, one, shown.at(move.time - 0.001))
                        for one in shown.over(move.time, ours.time - 0.001)
                    )
                    or move.time - before.time < 30
                ):
                    continue
                self.checked["commands after a person's change"] += 1
                if not (
                    same(entity, ours.level, move.level)
                    or self._mends(ours)
                    or self._may_follow(move, ours)
                ):
                    yield move, ours

    def _may_follow(self, move: Move, ours: Move) -> bool:
        """Tell whether a hold had ended, or the preference behind our move had not opposed it."""
        if not SHORTEST_HOLD <= ours.time - move.time < LONGEST_HOLD:
            return ours.time - move.time >= LONGEST_HOLD
        wishes = [
            one for one in self.scenario.model["preferences"] if one["control"] == move.entity
        ]
        applying = [one for one in wishes if self._truth(one, ours.time, ours.time) is not False]
        lasting = [one for one in applying if self._truth(one, move.time, ours.time) is True]
        unopposed = [one for one in lasting if same(move.entity, one["order"][0], move.level)]
        return (
            not lasting
            or len(lasting) < len(applying)
            or (bool(unopposed) and self._is_limited(ours))
        )

    def _is_limited(self, move: Move) -> bool:
        return any(
            bound["control"] == move.entity for one in self.limits for bound in bounds_of(one)
        )

    def oscillations(self) -> Iterator[object]:
        """Yield each device that we moved back and forth while nothing else happened."""
        times = [
            0,
            *(event.time + event.seconds for event in self.scenario.events),
            self.scenario.length,
        ]
        calm = [
            span
            for span in pairwise(sorted([*times, *(one.time for one in self.scenario.events)]))
            if span[1] - span[0] > 20
        ]
        for entity, moves in self.moves.items():
            ours = iter([one for one in moves if one.by == "druthers"])
            move = next(ours, None)
            for start, end in calm:
                levels: list[Level] = []
                while move and move.time < end:
                    if move.time >= start and levels[-1:] != [move.level]:
                        levels.append(move.level)
                    move = next(ours, None)
                self.checked["calm spells"] += 1
                if max(Counter(levels).values(), default=0) > 2:
                    yield entity, start, levels

    def faults(self) -> dict[str, list[object]]:
        checks = (
            self.commands_that_break_a_limit,
            self.breaches_left_standing,
            self.holds_broken,
            self.oscillations,
        )
        return {check.__name__: list(check()) for check in checks}

    def attribution(self, logged: list[Move]) -> Counter[str]:
        """Count the logged overrides that are a person's, and people's changes that are logged."""
        counts = Counter[str]()
        for entity, moves in self.moves.items():
            by_hand = [one for one in moves if one.by == "person"]
            found = [one for one in logged if one.entity == entity]
            counts["logged"] += len(found)
            counts["rightly logged"] += sum(
                any(-1 <= one.time - move.time < SETTLING for move in by_hand) for one in found
            )
            for move in filter(self._is_seen, by_hand):
                counts["by hand"] += 1
                counts["noticed"] += any(-1 <= one.time - move.time < SETTLING for one in found)
        return counts
