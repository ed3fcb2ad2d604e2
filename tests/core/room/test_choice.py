"""The room's choice, against brute force on small random rooms."""

from itertools import product
from random import Random

import pytest

from druthers.room import Mode, Origin, requests
from druthers.room.ranking import choose

from .rooms import NOON, room_of

LEVELS = ["a", "b", "c"]
CONTROLS = [f"select.s{number}" for number in range(4)]
OUTCOMES = [dict(zip(CONTROLS, levels, strict=True)) for levels in product(LEVELS, repeat=4)]


def random_document(rng):
    preferences = []
    for place, control in enumerate(CONTROLS):
        for _ in range(rng.randint(0, 3)):
            parents = rng.sample(CONTROLS[:place], min(place, rng.randint(0, 1)))
            levels = rng.sample(LEVELS, rng.randint(1, 3))
            preferences.append(
                {
                    "control": control,
                    "when": [{"entity_id": one, "state": rng.choice(LEVELS)} for one in parents],
                    "order": [levels[:2], *levels[2:]] if rng.random() < 0.3 else levels,
                    "importance": rng.choice([None, None, 0.2, 0.9]),
                }
            )
    limits = [
        {
            "name": f"L{number}",
            "require": {
                "any": [
                    {"control": control, "one_of": rng.sample(LEVELS, rng.randint(1, 2))}
                    for control in rng.sample(CONTROLS, rng.randint(1, 2))
                ]
            },
        }
        for number in range(rng.randint(0, 4))
    ]
    return {"preferences": preferences, "limits": limits}


def keeps(limit, outcome):
    return any(outcome[one["control"]] in one["one_of"] for one in limit["require"]["any"])


def feasible(document):
    """Return the outcomes that keep the limits, taken by priority, and the limits that give way."""
    outcomes, losers = OUTCOMES, []
    for limit in document["limits"]:
        narrower = [outcome for outcome in outcomes if keeps(limit, outcome)]
        outcomes = narrower or outcomes
        losers += [] if narrower else [limit["name"]]
    return outcomes, losers


def row(document, control, outcome):
    """Build a row as the design has it: pair by pair, leaving out what contradicts the closure."""
    geq, strict = {(level, level) for level in LEVELS}, set()
    for preference in document["preferences"]:
        if preference["control"] != control or any(
            outcome[t["entity_id"]] != t["state"] for t in preference["when"]
        ):
            continue
        tiers = [tier if isinstance(tier, list) else [tier] for tier in preference["order"]]
        rank = {level: place for place, tier in enumerate(tiers) for level in tier}
        for x, y in product(rank, LEVELS):
            tie = rank[x] == rank.get(y)
            if x == y or rank[x] > rank.get(y, 9):
                continue
            trial = geq | {(x, y)} | ({(y, x)} if tie else set())
            trial |= {(p, r) for p, q in trial for q2, r in trial if q == q2}
            wanted = strict | (set() if tie else {(x, y)})
            if not any((q, p) in trial for p, q in wanted):
                geq, strict = trial, wanted
    return geq


def reachable(document, start):
    seen, queue = [start], [start]
    while queue:
        outcome = queue.pop()
        for control in CONTROLS:
            for x, y in row(document, control, outcome):
                if x == outcome[control] and (worse := outcome | {control: y}) not in seen:
                    seen.append(worse)
                    queue.append(worse)
    return seen


def plan_for(document, levels):
    room = room_of(dict.fromkeys(CONTROLS, LEVELS), levels, document)
    plan = choose(room.state.book, room.state.devices, requests.present(room, NOON))
    return plan, {control: choice.after for control, choice in plan.choices.items()}


@pytest.mark.parametrize("seed", range(6))
def test_the_choice_is_feasible_stable_and_names_its_clashes(seed):
    rng = Random(seed)
    for _ in range(150):
        document = random_document(rng)
        plan, chosen = plan_for(document, rng.choice(OUTCOMES))
        outcomes, losers = feasible(document)
        assert chosen in outcomes
        assert [clash.limit for clash in plan.clashes] == losers
        assert plan_for(document, chosen)[1] == chosen


@pytest.mark.parametrize("seed", range(4))
def test_without_limits_each_control_keeps_its_level_or_takes_a_best_one(seed):
    rng = Random(seed)
    for _ in range(100):
        document, present = random_document(rng) | {"limits": []}, rng.choice(OUTCOMES)
        _, chosen = plan_for(document, present)
        for control in CONTROLS:
            geq, level = row(document, control, chosen), chosen[control]
            assert not any((other, level) in geq and (level, other) not in geq for other in LEVELS)
            assert level == present[control] or (present[control], level) not in geq


@pytest.mark.parametrize("seed", range(3))
def test_no_feasible_outcome_beats_the_choice_in_a_room_with_strict_rows(seed):
    rng = Random(seed)
    for _ in range(25):
        document = random_document(rng)
        document["preferences"] = [
            one for one in document["preferences"] if not isinstance(one["order"][0], list)
        ]
        document["preferences"] += [
            {"control": one, "when": [], "order": LEVELS} for one in CONTROLS
        ]
        _, chosen = plan_for(document, rng.choice(OUTCOMES))
        outcomes, losers = feasible(document)
        rivals = () if losers else (one for one in outcomes if one != chosen)
        assert not any(chosen in reachable(document, rival) for rival in rivals)


def test_a_tie_stays_open_for_the_sake_of_a_later_control():
    a, b = CONTROLS[:2]
    either = [{"control": a, "one_of": ["b", "c"]}, {"control": b, "one_of": ["b", "c"]}]
    document = {
        "preferences": [{"control": a, "order": [["a", "b"]]}, {"control": b, "order": ["a"]}],
        "limits": [{"name": "Not both", "require": {"any": either}}],
    }
    _, chosen = plan_for(document, dict.fromkeys(CONTROLS, "c"))
    assert (chosen[a], chosen[b]) == ("b", "a")


def test_a_swap_sends_the_enabling_command_first_and_waits_for_it():
    hall, stairs = "light.hall", "light.stairs"
    lit = [{"control": one, "one_of": ["on"]} for one in (hall, stairs)]
    document = {
        "preferences": [{"control": hall, "order": ["off"]}],
        "limits": [{"name": "Lit", "require": {"any": lit}}],
    }
    options = dict.fromkeys((hall, stairs), ("off", "on"))
    room = room_of(options, {hall: "on", stairs: "off"}, document, Mode.ACT)
    assert [(one.control, one.level) for one in room.step(NOON)] == [(stairs, "on")]
    assert room.step(NOON + 5) == []
    room.observe_level(NOON + 6, stairs, "on", Origin.OURS)
    assert [(one.control, one.level) for one in room.step(NOON + 6)] == [(hall, "off")]
