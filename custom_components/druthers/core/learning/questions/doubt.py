"""What is still in doubt about one control."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ...room import Control, Level, Preference
from ...room.conditions import SUN
from ...room.rows import tier_of
from ..comparisons.answers import Said
from ..comparisons.facts import favoured
from ..comparisons.past import CLOCK
from .relevance import Lead, Relevance
from .world import World, topic_of

_MOST_LEVELS, _MOST_TOPICS = 4, 10
_MENTIONED, _SEEN_TO_MATTER = 4, 20
_FEWEST_OVERRIDES = 4
_MIXED = 0.1  # with this share of its moments known to go each way, a context has no one answer


def _levels(control: Control, used: Sequence[Level]) -> list[Level]:
    """Return the levels worth asking about: those in use, or failing that the obvious ones."""
    levels = list(used[:_MOST_LEVELS])
    obvious: list[Level | None] = list(control.options)
    if (scale := control.scale) and len(obvious) < 2:
        # Nobody lives at the ends of a dial, so start near its middle or the level in use.
        middle = next(
            (one for one in used if not isinstance(one, str)), (scale.low + scale.high) / 2
        )
        reach = max(scale.step, (scale.high - scale.low) / 14)
        obvious = [control.settable(middle + side * reach) for side in (0, 1, -1)]
    for level in obvious:
        fresh = level is not None and not any(control.fits(level, one) for one in levels)
        if level is not None and fresh and len(levels) < (2 if control.scale else _MOST_LEVELS):
            levels.append(level)
    return levels


class Doubt:
    """`alive` has, for each level, the moments at which nothing has yet ruled it out as the best."""

    def __init__(self, world: World, control: Control, answers: Iterable[Said]) -> None:
        self.world, self.control = world, control
        brief = world.past.brief
        self._stated = [one for one in brief.model.preferences if one.control == control.id]
        self._habits = [one for one in brief.earlier.habits if one.control == control.id]
        self._answers = [said for said in answers if control.id in favoured(said.answer)]
        self.alive = dict.fromkeys(
            _levels(control, world.past.levels[control.id]), world.everything
        )
        self._won: dict[tuple[Level, Level], int] = defaultdict(int)
        self._unclear: dict[frozenset[Level], list[int]] = defaultdict(list)
        self._closed: dict[frozenset[Level], int] = defaultdict(int)
        self.learned = 0
        """The moments at which a habit from overrides already has a say."""
        for habit in self._habits:
            self.learned |= world.when(habit.when) if habit.record.overrides else 0
        stated = 0
        for preference in self._stated:
            self._take_stated(preference, world.when(preference.when) & ~stated)
            stated |= world.when(preference.when)
        for said in self._answers:
            self._take_answer(said)

    def _take_stated(self, preference: Preference, moments: int) -> None:
        tiers = {one: tier_of(self.control, preference.order, one)[0] for one in self.alive}
        for level, tier in tiers.items():
            self.alive[level] &= ~moments
            for other in (other for other in tiers if tiers[other] > tier):
                self._won[level, other] |= moments

    def _take_answer(self, said: Said) -> None:
        answer, moments = said.answer, self.world.when(said.scope)
        a, b = answer.a[self.control.id], answer.b[self.control.id]
        if answer.relation == "worse":
            a, b = b, a
        pair = frozenset((a, b))
        if answer.relation == "incomparable":
            # "Can't say" may mean "it depends", so a narrower question can still be put.
            self._unclear[pair].append(moments)
            return
        self._closed[pair] |= moments
        if b in self.alive:
            # Of two that are as good, one can stand for both.
            tied = answer.relation == "indifferent"
            self.alive[b] &= ~(moments & self.alive.get(a, 0) if tied else moments)
        if answer.relation != "indifferent":
            self._won[a, b] |= moments

    def settled_by(self, a: Level, b: Level, moments: int) -> int:
        """Return the moments that a clear answer would settle, or none if there can be no such."""
        pair = frozenset((a, b))
        news = moments & self.alive[a] & self.alive[b] & ~self._closed[pair]
        if not news or any(not unclear & ~moments for unclear in self._unclear[pair]):
            return 0
        sides = (self._won[a, b] & moments, self._won[b, a] & moments)
        return 0 if min(map(int.bit_count, sides)) > _MIXED * moments.bit_count() else news

    def _explained(self, source: str) -> float:
        """Return the share of the variety in the control's past levels that a source accounts for."""
        facts = self.world.facts
        levels = list(facts.get(self.control.id, {}).values())

        def mixture(moments: int) -> float:
            counts = [(moments & level).bit_count() for level in levels]
            return sum(counts) - sum(count * count for count in counts) / (sum(counts) or 1)

        cells = facts[source].values()
        whole = mixture(sum(cells))
        return 1 - sum(map(mixture, cells)) / whole if whole else 0

    def _weights(self) -> dict[str, float]:
        """Weigh each source by how likely it is to matter, before any answer."""
        past = self.world.past
        rules = [*self._stated, *(one for one in self._habits if one.record.overrides)]
        read = {topic_of(test) for rule in rules for test in rule.when}
        overrides = past.override_count(self.control.id)
        weights = {}
        for source, facts in self.world.facts.items():
            # Two controls that each follow the other settle nothing, so it takes a rule to bring one in.
            if source in past.controls and (source == self.control.id or source not in read):
                continue
            everyday = source in (SUN, CLOCK) or source.startswith(("weather.", "person."))
            weight = 2 if everyday else 1 if all(isinstance(one, str) for one in facts) else 0.5
            explained = self._explained(source) if overrides >= _FEWEST_OVERRIDES else 0
            weights[source] = weight + _MENTIONED * (source in read) + _SEEN_TO_MATTER * explained
        return dict(sorted(weights.items(), key=lambda item: -item[1])[:_MOST_TOPICS])

    def leads(self) -> list[Lead]:
        """Return the sets of sources that are worth giving in a question."""
        replies = (
            (frozenset(map(topic_of, said.scope)), said.answer.relation != "incomparable")
            for said in self._answers
        )
        return Relevance(self._weights(), replies).leads()
