"""What depends on what, and each control's table."""

from ..core.learning.comparisons.past import CLOCK, read_by
from ..core.room import Control, Habit
from ..core.room.levels import Wanted
from ..core.room.rows import build_row, tier_of
from ..core.room.rulebook import Rule
from ..core.room.situation import as_it_is
from ..runtime import Runtime
from .base import Message, room_command


def _describe_table(runtime: Runtime, control: Control) -> Message:
    """List a row per preference. One per combination of tests would be exponentially many."""
    state, sentences = runtime.room.state, runtime.sentences
    rules = state.book.rules[control.id]
    levels = [one for one in state.book.levels[control.id] if not control.is_loose(one)]
    levels.sort(key=lambda one: control.amount(one) or 0)
    applying = build_row(rules, as_it_is, state.expected_levels(), (), state.now).rules

    def spell(wanted: Wanted) -> str:
        return sentences.level(control.id, wanted)

    def describe(rule: Rule) -> Message:
        when, last = rule.preference.when, len(rule.tiers)
        return {
            "when": sentences.join(map(sentences.test, when)),
            "reads": list(dict.fromkeys(map(read_by, when))),
            "tiers": [list(map(spell, tier)) for tier in rule.tiers if tier],
            "unranked": [
                spell(one) for one in levels if tier_of(control, rule.tiers, one)[0] == last
            ],
            "stated": not isinstance(rule.preference, Habit),
            "decides": rule in applying[:1],
        }

    return {
        "control": control.id,
        "levels": list(map(spell, levels)),
        "rows": list(map(describe, rules)),
    }


@room_command("net")
async def get_net(runtime: Runtime, msg: Message) -> Message:
    """Return each control's table, and the name of each source in them. The clock has none."""
    tables = [_describe_table(runtime, one) for one in runtime.room.state.controls.values()]
    sources = {source for table in tables for row in table["rows"] for source in row["reads"]}
    names = {one: runtime.sentences.name(one) for one in sorted(sources - {CLOCK})}
    return {"tables": tables, "names": names}
