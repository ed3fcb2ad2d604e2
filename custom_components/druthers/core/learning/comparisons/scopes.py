"""The context of an answer, as the few tests under which it holds."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from ...room import Answer, Level, Preference
from ...room.conditions import SUN, SUN_HEIGHT, StateTest, Test, as_value
from .facts import fact_test, favoured, time_tests
from .past import CLOCK, Past, given_at, read_by

type Scope = tuple[Test, ...]
type _Favoured = Mapping[str, tuple[Level, ...]]

_MOST_TESTS = 4
_MOST_RIVALS = 50  # the latest answers about a control are enough to tell which facts matter


class Scopes:
    """A context with more facts than a sentence can carry keeps those most likely to matter.

    They are the ones that part it from answers to the contrary, that `rules` read, and that seldom
    change.
    """

    def __init__(self, past: Past, rules: Sequence[Preference]) -> None:
        self._past, self._rules = past, rules
        self._taught: dict[int, Scope] = defaultdict(tuple)
        for habit in past.brief.earlier.habits:
            self._taught |= dict.fromkeys(habit.record.evidence, habit.when)
        self._answers: dict[str, list[tuple[Answer, _Favoured]]] = defaultdict(list)
        for answer in past.answers:
            wanted = {control: levels for control, levels in favoured(answer).items() if levels}
            for control in wanted:
                self._answers[control].append((answer, wanted))

    def of(self, answer: Answer) -> Scope:
        """Return the tests under which an answer holds."""
        about = favoured(answer)
        unmoved = {control: level for control, level in answer.a.items() if control not in about}
        facts = {
            source: test
            for source, value in {**answer.context, **unmoved}.items()
            if source not in (SUN, SUN_HEIGHT, CLOCK, *about)
            and (test := fact_test(self._past, source, value))
        }
        if given_at(answer) < self._past.horizon:
            facts |= self._old_bands(answer, facts)
        times = time_tests(self._past, answer)
        sources = list(facts)
        if len(facts) + len(times) > _MOST_TESTS:
            sources = self._likeliest_first(answer, facts)[: _MOST_TESTS - len(times)]
        return (*(facts[source] for source in sorted(sources)), *times)

    def _old_bands(self, answer: Answer, facts: Mapping[str, Test]) -> dict[str, Test]:
        """Keep what "cold" meant to an answer, now that the readings are of another season."""
        return {
            test.source: test
            for test in self._taught[answer.id]
            if isinstance(test, StateTest)
            and not test.states
            and test.source in facts
            and test.passes(as_value(answer.context.get(test.source)))
        }

    def _likeliest_first(self, answer: Answer, facts: Mapping[str, Test]) -> list[str]:
        about, timelines = favoured(answer), self._past.history.timelines
        needless = self._needlessness(about, facts)
        read = {read_by(one) for rule in self._rules if rule.control in about for one in rule.when}

        def doubt(source: str) -> tuple[float, ...]:
            moves = len(timelines[source].times) - 1 if source in timelines else 0
            return (
                needless[source],
                source not in read,
                not isinstance(answer.context.get(source), str),
                not source.startswith("weather."),
                moves or math.inf,  # what never changes explains nothing
            )

        return sorted(facts, key=doubt)

    def _needlessness(self, about: _Favoured, facts: Mapping[str, Test]) -> Counter[str]:
        """Count for each fact the answers that agreed without it, less those that disagreed."""
        rivals = {
            other.id: (other, theirs)
            for control in about
            for other, theirs in self._answers[control][-_MOST_RIVALS:]
        }
        needless: Counter[str] = Counter()
        for other, theirs in rivals.values():
            agrees = all(levels == about[one] for one, levels in theirs.items() if one in about)
            for source in facts.keys() & other.context.keys():
                if not self._past.passes(
                    facts[source], as_value(other.context[source]), other.time
                ):
                    needless[source] += 1 if agrees else -1
        return needless
