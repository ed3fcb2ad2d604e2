"""Weighs what rules are worth against what they cost, and against luck."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..room.conditions import StateTest
from .bits import minutes_of, without
from .catalogue import Catalogue
from .replay import FEWEST_DAYS, WRONG_COST, Replay, Rule, Rules, swapped

MOST_RULES = 8
# Costs are in changes saved.
_RULE_COST, _TEST_COST, _KNOWN_BONUS = 0.5, 0.8, 1
_FALSITY_COST, _LEANING_COST = 14, 9
_MANY_WISHES = 100
_RENT = 0.7  # the share of its cost that a rule must go on earning, so that none comes and goes
_TRIED = 4  # moves, right or wrong, after which a known rule can be judged afresh
_PRECISION = 0.75
_HOPELESS = 4  # wrong moves for each wish that a rule could come to meet
_CAUTION = 1.3  # thresholds and places in the list are chosen too
_HABIT_ODDS, _HUNCH_ODDS = 2.5, -2  # as logs
_HUNCH_DAYS = 2
# CPython reuses a timeline that came out empty for a small number, so a kept rule can hold 20 kB.
_CACHED_COSTS = 64


def _cases(rule: Rule) -> Iterator[Rule]:
    """Yield a rule, and each thing that it says if it says "this or that"."""
    yield rule
    for at, test in enumerate(rule.when):
        if isinstance(test, StateTest) and len(test.states) > 1 and not test.negated:
            for state in test.states:
                one = replace(test, states=(state,))
                yield Rule((*rule.when[:at], one, *rule.when[at + 1 :]), rule.tier)


class Appraiser:
    """Judges lists of one control's rules. `known` ones have the benefit of the doubt."""

    def __init__(self, replay: Replay, catalogue: Catalogue, known: Rules) -> None:
        self._replay, self._catalogue, self._known = replay, catalogue, frozenset(known)
        self._costs: dict[Rule, float] = {}
        # All that happens to these is that their evidence ages out, and what is left may mislead.
        self._idle = {
            one for one in known if replay.target(one.tier).is_idle(replay.holds(one.when))
        }

    def _cost(self, rule: Rule) -> float:
        if rule not in self._costs:
            if len(self._costs) >= _CACHED_COSTS:
                self._costs.clear()
            replay = self._replay
            tests = _TEST_COST * sum(1 + self._catalogue.oddness(test) for test in rule.when)
            vagueness = max(map(self._vagueness, _cases(rule)))
            # The more there is to explain, the more a test can seem to explain by luck.
            luck = math.sqrt(1 + len(replay.target(rule.tier).wishes) / _MANY_WISHES)
            bonus = _KNOWN_BONUS * (rule in self._known)
            self._costs[rule] = _RULE_COST + (tests + vagueness) * luck - bonus
        return self._costs[rule]

    def _vagueness(self, rule: Rule) -> float:
        """A rule that is only true, or only acts, thanks to those above it makes a poor reason."""
        falsity, leaning = self._replay.falsity(rule), self._replay.leaning(rule)
        return _FALSITY_COST * falsity**2 + _LEANING_COST * leaning**3

    def value(self, rules: Rules) -> float:
        return self._replay.worth(rules) - sum(map(self._cost, rules))

    def is_tried(self, rule: Rule) -> bool:
        """A known rule that has had no occasion lately is neither better nor worse for it."""
        if rule not in self._known:
            return True
        if rule in self._idle:
            return False
        tally = self._replay.alone(rule)
        return tally.met.bit_count() + tally.wrong.bit_count() >= _TRIED

    def is_hopeless(self, rules: Rules, at: int) -> bool:
        """Tell whether a rule is so often wrong that no nudging of its tests will save it."""
        target, ruling = self._replay.target(rules[at].tier), self._replay.shares(rules)[at]
        # One that is only early meets no wish yet, but holds at them.
        within_reach = target.nearly.touched_by(ruling).bit_count()
        return target.tally(ruling).wrong.bit_count() > _HOPELESS * within_reach

    def pruned(self, rules: Rules) -> Rules:
        """Drop the rules that do not earn their place, the worst first."""
        while rules:
            whole = self._replay.worth(rules)
            gain, at = min((self._gain(rules, at, whole), at) for at in range(len(rules)))
            if gain > 0 and len(rules) <= MOST_RULES:
                break
            rules = swapped(rules, at)
        return rules

    def _gain(self, rules: Rules, at: int, whole: float) -> float:
        """Return what a rule adds to a list's worth, less its rent. An idle one cannot fall behind."""
        earned = whole - self._replay.worth(swapped(rules, at))
        if rules[at] in self._idle:
            earned = max(earned, 0)
        return earned - self._rent(rules[at], rules)

    def _rent(self, rule: Rule, rules: Rules) -> float:
        if not self.is_tried(rule):
            # Moves that nobody may have seen are too few to count against it.
            unseen = without(self._replay.alone(rule).wrong, self._replay.diary.presence.witnessed)
            return -WRONG_COST * (1 + unseen.bit_count())
        # One that says what goes in another's "unless" need only do no harm.
        unless = (test for other in rules if other.tier != rule.tier for test in other.when)
        if any(test.negated and rule.when == (replace(test, negated=False),) for test in unless):
            return -0.01
        return _RENT * max(self._cost(rule), 0.1)

    def stands(self, rule: Rule) -> bool:
        """Tell whether a level stood nearly whenever some tests held, with someone there to see."""
        holds = self._replay.holds(rule.when)
        seen = (holds & self._replay.diary.presence.attended).bit_count()
        return self._replay.falsity(rule) < 0.1 and seen > holds.bit_count() / 4

    def is_supported(self, rules: Rules, at: int) -> bool:
        """Tell whether a rule has been right on several days, and too often for luck."""
        return self._odds(rules, at, FEWEST_DAYS) >= _HABIT_ODDS

    def is_promising(self, rules: Rules, rule: Rule) -> bool:
        """Tell whether one more rule may yet become a habit."""
        return rule not in rules and self._odds((rule, *rules), 0, _HUNCH_DAYS) >= _HUNCH_ODDS

    def _odds(self, rules: Rules, at: int, fewest_days: int) -> float:
        """Return the log of the odds that a rule is no fluke, given how many there are like it."""
        rule, replay = rules[at], self._replay
        target = replay.target(rule.tier)
        others = target.tally(replay.rulings(swapped(rules, at)).get(rule.tier, 0))
        ruling = replay.shares(rules)[at]
        tally = target.tally(ruling)
        hits, wrong = tally.met.bit_count(), tally.wrong.bit_count()
        if (
            replay.diary.grid.days(minutes_of(without(tally.timely, others.timely))) < fewest_days
            # A sensor that only echoes the control is always just too late.
            or tally.timely.bit_count() < hits / 4
            or hits < _PRECISION * (hits + wrong)
        ):
            return -math.inf
        surprise = sum(map(self._catalogue.surprise, rule.when))
        return target.improbability(ruling) - _CAUTION * surprise
