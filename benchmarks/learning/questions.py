"""How many questions it takes to learn a hidden resident: chosen ones against random ones.

    python -m benchmarks.learning.questions [--residents 30] [--first-seed 0] [--agreement 0.85]

Each of a resident's three controls follows a random decision tree over one to three of nine facts.
They give a clear answer if it holds at 9 in 10 of the moments that the question describes, and
otherwise "can't say". Agreement is the share of another fortnight's moments at which the taught
habits name a best level. There are no overrides: all that is learned comes from the answers.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable, Iterable
from statistics import mean, median

from druthers.learning.comparisons import taught_habits
from druthers.learning.comparisons.facts import ANY_TIME
from druthers.learning.comparisons.past import CLOCK, Past
from druthers.learning.comparisons.scopes import Scopes
from druthers.learning.history import History
from druthers.learning.lessons import Brief
from druthers.learning.questions import Question, next_question
from druthers.learning.questions.world import MOMENTS, World
from druthers.nets.preorder import members
from druthers.room import Answer, Level, Sample, Setup, plain_control
from druthers.room.conditions import DAY

NOW, DAYS, MOST_QUESTIONS = 1_805_000_000, 14, 600
CLEAR, TIED = 0.9, 0.15
ON_OFF = ("off", "on")
WORDS = {
    "weather.home": ("sunny", "cloudy", "rainy", "snowy"),
    "person.resident": ("home", "not_home"),
    "media_player.tv": ("off", "playing"),
    "binary_sensor.sofa": ON_OFF,
    "binary_sensor.window": ON_OFF,
    "input_boolean.guests": ON_OFF,
}
THERMOMETER = "sensor.outside"
LEVELS = {
    "cover.blinds": ("closed", "open"),
    "light.lamp": ("off", "dim", "bright"),
    "fan.ceiling": ("off", "low", "high"),
}
SETUP = Setup(
    tuple(plain_control(control, levels) for control, levels in LEVELS.items()),
    (*WORDS, THERMOMETER),
    place=(51.5, 0),
)
BRIEF = Brief(NOW, SETUP)

type Asker = Callable[[History], Question | None]


def fortnight(rng: random.Random) -> History:
    """Return context that changes every few hours."""
    history = History()
    for when in range(NOW - DAYS * DAY, NOW, 1800):
        readings = {source: rng.choice(words) for source, words in WORDS.items()}
        for source, value in (*readings.items(), (THERMOMETER, rng.uniform(0, 30))):
            if source not in history.timelines or rng.random() < 0.25:
                history.extend([Sample(when, source, value)])
    return history


class Resident:
    """`ranks` has each control's order of levels at each moment of a world that no asker sees."""

    def __init__(self, seed: int) -> None:
        self.seed, self._rng = seed, random.Random(seed)
        self.world = World(Past(BRIEF, fortnight(self._rng)))
        self.ranks: dict[str, dict[int, dict[Level, int]]] = {control: {} for control in LEVELS}
        for control in LEVELS:
            sources = self._rng.sample(list(self.world.facts), self._rng.choice((1, 2, 2, 3)))
            self._grow(control, sources, self.world.everything)

    def _grow(self, control: str, sources: list[str], moments: int) -> None:
        rng = self._rng
        order = rng.sample(LEVELS[control], len(LEVELS[control]))
        ranks: dict[Level, int] = {level: place for place, level in enumerate(order)}
        ranks[order[1]] -= rng.random() < TIED
        self.ranks[control] |= dict.fromkeys(members(moments), ranks)
        for own in self.world.facts[sources[0]].values() if sources else ():
            self._grow(control, sources[1:] if rng.random() < 0.7 else [], moments & own)

    def answer(self, question: Question, past: Past) -> Answer:
        when = NOW - MOST_QUESTIONS + len(past.history.answers)
        unclear = Answer(
            when * 1000, when, question.a, question.b, "incomparable", question.context
        )
        [(control, a)], [b] = question.a.items(), question.b.values()
        moments = members(self.world.when(Scopes(past, ()).of(unclear)))
        verdicts = Counter(
            "better" if ranks[a] < ranks[b] else "worse" if ranks[a] > ranks[b] else "indifferent"
            for ranks in map(self.ranks[control].__getitem__, moments)
        )
        clear = (verdict for verdict, count in verdicts.items() if count >= CLEAR * len(moments))
        relation = next(clear, unclear.relation)
        return Answer(unclear.id, when, question.a, question.b, relation, question.context)

    def agreement(self, history: History) -> float:
        right, decided = 0, dict.fromkeys(LEVELS, 0)
        for habit in taught_habits(BRIEF, history, ()):
            moments = self.world.when(habit.when) & ~decided[habit.control]
            decided[habit.control] |= moments
            ranks = map(self.ranks[habit.control].__getitem__, members(moments))
            right += sum(own.get(str(habit.order[0][0])) == 0 for own in ranks)
        return right / MOMENTS / len(LEVELS)


def at_random(history: History, rng: random.Random) -> Asker:
    """Ask about one to three facts of a moment that did occur, and never the same thing twice."""
    facts, asked = World(Past(BRIEF, history)).facts, set()

    def ask(_: History) -> Question:
        while True:
            control, moment = rng.choice(list(LEVELS)), rng.randrange(MOMENTS)
            a, b = rng.sample(LEVELS[control], 2)
            context = {
                source: reading
                for source in rng.sample(list(facts), rng.randint(1, 3))
                for reading, moments in facts[source].items()
                if moments >> moment & 1
            }
            question = Question({control: a}, {control: b}, {CLOCK: ANY_TIME, **context})
            if question.id not in asked:
                asked.add(question.id)
                return question

    return ask


def needed(resident: Resident, agreement: float, *, chosen: bool) -> tuple[int, bool]:
    """Return how many questions were asked, and whether they reached an agreement."""
    rng = random.Random(f"asking {resident.seed}")
    history = fortnight(rng)
    ask: Asker = (lambda known: next_question(BRIEF, known)) if chosen else at_random(history, rng)
    checked = 0
    while len(history.answers) < MOST_QUESTIONS and (question := ask(history)):
        history.extend([resident.answer(question, Past(BRIEF, history))])
        # Checks are spaced out to save time, and the doubt between two goes to the random asker.
        if (count := len(history.answers)) > checked * 1.08:
            if resident.agreement(history) >= agreement:
                return count if chosen else checked + 1, True
            checked = count
    return len(history.answers), resident.agreement(history) >= agreement


def measure(seeds: Iterable[int], agreement: float) -> dict[str, list[int]]:
    """Return each resident's count by asker. One who is never learned counts as the most allowed."""
    residents = list(map(Resident, seeds))
    return {
        name: [
            count if reached else MOST_QUESTIONS
            for count, reached in (
                needed(one, agreement, chosen=name == "chosen") for one in residents
            )
        ]
        for name in ("chosen", "random")
    }


def main() -> None:
    """Print the table."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--residents", type=int, default=30)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--agreement", type=float, default=0.85)
    args = parser.parse_args()
    counts = measure(range(args.first_seed, args.first_seed + args.residents), args.agreement)
    print(f"Questions to reach {args.agreement:.0%} agreement, over {args.residents} residents")
    for name, own in counts.items():
        never = own.count(MOST_QUESTIONS)
        print(f"{name:7} mean {mean(own):5.0f}  median {median(own):5.0f}  never reached {never}")
    print(f"ratio of means {mean(counts['chosen']) / mean(counts['random']):.2f}")
    history, began = fortnight(random.Random(0)), time.perf_counter()
    next_question(BRIEF, history)
    print(f"one question takes {(time.perf_counter() - began) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
