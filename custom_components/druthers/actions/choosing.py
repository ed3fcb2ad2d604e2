"""Choosing the preferred state, and comparing outcomes."""

import time
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_READ
from homeassistant.core import Context, SupportsResponse
from homeassistant.helpers import config_validation as cv
from homeassistant.util import dt as dt_util

from ..core.room import Actor, Origin, requests
from ..core.room.checks import check_source
from ..core.room.conditions import DAY
from ..core.room.document import Node, clock_text
from ..core.room.explicit import ExplicitNets, Outcome
from ..core.room.plan import Choice, Plan, Scene
from ..core.room.ranking import Ranked, Ranking, choose
from ..core.room.search import Search
from ..permissions import async_caller, async_require
from ..runtime import Runtime
from ..runtime.hands import describe_call
from ..runtime.herald import describe_move, timestamp
from ..runtime.origins import async_get_origins
from ..surroundings import exists
from .base import CONTROLS, MAPPING, Action, Fields, outcome_of, seconds_of

MOST_ALTERNATIVES = 20
_TIMEOUT = 5

WHAT_IF = {
    probatio.Optional("assume"): MAPPING,
    probatio.Optional("at"): probatio.Any(cv.time, cv.datetime, int),
}
_RANKING = {probatio.Optional("ranking", default=Ranking.CP_NET.value): probatio.Coerce(Ranking)}


def moment_of(fields: Fields) -> float | None:
    """Read `at`. A time with no date is today's."""
    if (at := fields.get("at")) is None:
        return None
    if isinstance(at, int):
        at = cv.time(clock_text(Node(at, "at").time_of_day() % DAY))
    return seconds_of(
        at if isinstance(at, datetime) else datetime.combine(dt_util.now().date(), at)
    )


def assumptions_of(runtime: Runtime, fields: Fields) -> dict[str, object]:
    """Read `assume`, whose entities must exist."""
    assume: dict[str, object] = {
        source.lower(): value if isinstance(value, bool | int | float | None) else str(value)
        for source, value in fields.get("assume", {}).items()
    }
    for source in assume:
        check_source(source, runtime.room.state.controls, partial(exists, runtime.hass))
    return assume


def _is_what_if(fields: Fields) -> bool:
    return bool(fields.get("assume")) or "at" in fields


def _what_if(runtime: Runtime, fields: Fields) -> Scene:
    assume, controls = assumptions_of(runtime, fields), fields.get("controls")
    return requests.supposed(runtime.room, time.time(), assume, moment_of(fields), controls)


def describe_choice(runtime: Runtime, choice: Choice) -> dict[str, Any]:
    """Spell one control's part in a plan, with the call that makes its move."""
    described = {
        **describe_move(choice),
        "status": choice.status.value,
        "reason": runtime.sentences.reason(choice),
    }
    if choice.limits:
        described["limits"] = list(choice.limits)
    if choice.hold:
        described["held_until"] = timestamp(choice.hold.ends_by)
    if choice.moves and choice.after is not None:
        state = runtime.room.state
        if call := state.devices.call(state.controls[choice.control], choice.after, choice.beside):
            described |= describe_call(choice.control, call)
    return described


async def _async_rank(
    runtime: Runtime, scene: Scene, count: int
) -> tuple[Search, list[tuple[Outcome, float]]]:
    search = Search(runtime.room.state.book, runtime.room.state.devices, scene)
    search.run()
    ranked = Ranked(search)
    outcomes = await runtime.hass.async_add_executor_job(
        lambda: list(ranked.outcomes(count, _TIMEOUT))
    )
    return search, outcomes


def _alternatives(
    plan: Plan, ranked: list[tuple[Outcome, float]], count: int
) -> list[dict[str, Any]]:
    chosen = {control: choice.after for control, choice in plan.choices.items()}
    others = (
        {"outcome": outcome, "degree": round(degree, 4)}
        for outcome, degree in ranked
        if outcome != chosen
    )
    return list(islice(others, count))


def _scene(runtime: Runtime, fields: Fields) -> Scene:
    if _is_what_if(fields):
        return _what_if(runtime, fields)
    return requests.present(runtime.room, time.time(), fields.get("controls"))


async def _async_plan(runtime: Runtime, fields: Fields) -> tuple[Plan, list[tuple[Outcome, float]]]:
    """Return the plan, and the ranked outcomes if any are needed."""
    state, scene = runtime.room.state, _scene(runtime, fields)
    by_importance = fields["ranking"] is Ranking.POSSIBILISTIC
    if not (by_importance or fields["alternatives"]):
        return choose(state.book, state.devices, scene), []
    while True:
        search, ranked = await _async_rank(runtime, scene, fields["alternatives"] + 1)
        # Someone may have changed a control while the ranking ran in another thread.
        earlier, scene = scene, _scene(runtime, fields)
        if (earlier.levels, earlier.free) == (scene.levels, scene.free):
            break
    if not (by_importance and ranked):
        return choose(state.book, state.devices, scene), ranked
    search.adopt(ranked[0][0])
    return search.plan(), ranked


async def async_choose(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Choose, and unless told otherwise apply."""
    hass, room, state = runtime.hass, runtime.room, runtime.room.state
    caller = await async_caller(hass, context)
    caller.require(state.controls, POLICY_READ)
    what_if, count = _is_what_if(fields), fields["alternatives"]
    plan, ranked = await _async_plan(runtime, fields)
    asked = requests.named(state, fields.get("controls"))
    response: dict[str, Any] = {
        "choices": [
            describe_choice(runtime, one)
            for one in plan.choices.values()
            if one.control in asked or one.moves
        ],
        "clashes": [
            {"limit": clash.limit, "gives_way_to": list(clash.winners)} for clash in plan.clashes
        ],
    }
    if count:
        response["alternatives"] = _alternatives(plan, ranked, count)
    if plan.moves and fields["apply"] and not what_if:
        caller.require(move.control for move in plan.moves)
        requests.apply(room, time.time(), plan)
        await runtime.async_carry_out(context)
    elif plan.moves:
        # Whoever asked may go on to make these moves, and our own answer is no evidence.
        async_get_origins(hass).claim(context, Actor(Origin.AUTOMATION))
        for move in plan.moves:
            assert move.after is not None
            state.attribution.answered(state.now, move.control, move.after)
    return response


async def async_compare(runtime: Runtime, fields: Fields, context: Context) -> dict[str, Any]:
    """Say how two outcomes stand, in the present context or an assumed one."""
    state = runtime.room.state
    await async_require(runtime.hass, context, state.controls, POLICY_READ)
    sides = [requests.outcome_named(state, outcome_of(fields, side)) for side in ("a", "b")]
    nets = ExplicitNets(Search(state.book, state.devices, _what_if(runtime, fields)), sides)
    a, b = map(nets.encode, sides)
    if fields["ranking"] is Ranking.POSSIBILISTIC:
        weighted = nets.possibilistic_net(prefers_staying=False)
        degrees = {"a": float(weighted.degree(a)), "b": float(weighted.degree(b))}
        return {"relation": weighted.compare(a, b).relation.value, "flips": [], "degrees": degrees}
    verdict = await runtime.hass.async_add_executor_job(
        partial(nets.cp_net().compare, a, b, timeout=_TIMEOUT)
    )
    response = {
        "relation": verdict.relation.value,
        "flips": list(map(nets.decode, verdict.flips or ())),
    }
    if verdict.flips_back:
        response["flips_back"] = list(map(nets.decode, verdict.flips_back))
    return response


ACTIONS = [
    Action(
        "choose_preferred_state",
        async_choose,
        {
            probatio.Optional("controls"): CONTROLS,
            probatio.Optional("apply", default=True): cv.boolean,
            probatio.Optional("alternatives", default=0): probatio.All(
                probatio.Coerce(int), probatio.Range(0, MOST_ALTERNATIVES)
            ),
            **WHAT_IF,
            **_RANKING,
        },
        SupportsResponse.OPTIONAL,
    ),
    Action(
        "compare_outcomes",
        async_compare,
        {probatio.Required("a"): MAPPING, probatio.Required("b"): MAPPING, **WHAT_IF, **_RANKING},
        SupportsResponse.ONLY,
    ),
]
