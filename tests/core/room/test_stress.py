"""The promises hold when people, automations, faults and random limits all happen at once."""

from collections import Counter

import pytest

from benchmarks.stress.audit import Audit
from benchmarks.stress.scenario import scenario
from benchmarks.stress.world import World
from druthers.room import guard, holds, pacing


def audit(seed):
    room = scenario(seed, days=2)
    return Audit(room, World(room, seed).run())


def test_over_100_000_events():
    events, ours, checked = 0, Counter(), Counter()
    for seed in range(18):
        run = audit(seed)
        assert not any(run.faults().values()), seed
        events += run.trace.events
        ours += run.attribution(run.trace.overrides)
        checked += run.checked
    assert events > 100_000
    assert len(checked) == 4
    assert min(checked.values()) > 300
    assert ours["rightly logged"] / ours["logged"] >= 0.99
    assert ours["noticed"] / ours["by hand"] >= 0.97


@pytest.mark.parametrize(
    ("check", "owner", "name", "sabotage"),
    [
        ("commands_that_break_a_limit", guard.Guard, "clauses", lambda *_: []),
        ("breaches_left_standing", pacing.Pacing, "may_correct_at", lambda _, now, __: now + 900),
        ("holds_broken", holds.Holds, "_silence", lambda *_: None),
    ],
)
def test_the_audit_notices_a_broken_promise(monkeypatch, check, owner, name, sabotage):
    monkeypatch.setattr(owner, name, sabotage)
    assert any(audit(seed).faults()[check] for seed in range(4))
