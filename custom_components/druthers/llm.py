"""Assist's tools: "why did the blinds close?" and "I prefer it like this"."""

import time
from typing import Any

import probatio
from homeassistant.auth.permissions.const import POLICY_CONTROL, POLICY_READ
from homeassistant.components.homeassistant.exposed_entities import async_should_expose
from homeassistant.components.llm import LLMTools
from homeassistant.core import HomeAssistant, callback
from homeassistant.helpers import entity_registry as er
from homeassistant.helpers import intent
from homeassistant.helpers.llm import (
    LLM_API_ASSIST,
    LLMContext,
    Tool,
    ToolAnnotations,
    ToolInput,
    ToolResult,
)

from .const import DOMAIN
from .core.nets.relation import Relation
from .core.room import Level, Origin, requests
from .core.room.conditions import SUN, StateTest, entity_of
from .core.room.last_move import LastMove
from .core.room.plan import Choice
from .outlook import choices_now
from .permissions import async_require
from .runtime import Runtime
from .runtime.herald import timestamp

type Targets = dict[str, list[tuple[Runtime, str]]]

_WITHHELD = "The reason involves something that is not exposed to this assistant."


def _targets(hass: HomeAssistant, assistant: str) -> Targets:
    """Return the exposed controls, under their names, their aliases and their rooms' names."""
    targets: Targets = {}
    registry = er.async_get(hass)
    for entry in hass.config_entries.async_loaded_entries(DOMAIN):
        runtime: Runtime = entry.runtime_data
        for control in runtime.room.state.controls.values():
            state = hass.states.get(control.entity_id)
            if state is None or not async_should_expose(hass, assistant, state.entity_id):
                continue
            registered = registry.async_get(state.entity_id)
            aliases = intent.async_get_entity_aliases(hass, registered, state=state)
            for name in dict.fromkeys([*aliases, entry.title]):
                targets.setdefault(name, []).append((runtime, control.id))
    return targets


class _ControlTool(Tool):
    """Answers for each exposed control that goes by a name."""

    integration = DOMAIN
    policy: str

    def __init__(self, targets: Targets) -> None:
        name = probatio.Required("name", description="A device, or a room for all its devices")
        self.parameters = probatio.Schema({name: probatio.In(sorted(targets))})

    async def async_call(
        self, hass: HomeAssistant, tool_input: ToolInput, llm_context: LLMContext
    ) -> ToolResult:
        # Looked up afresh, since a conversation can outlast a reload or an exposure.
        found = _targets(hass, llm_context.assistant).get(str(tool_input.tool_args.get("name")))
        if not found:
            return ToolResult(data={"error": "No such device or room is exposed."}, error=True)
        await async_require(hass, llm_context.context, (one for _, one in found), self.policy)
        devices: list[Any] = []
        for runtime, control in found:
            choice = choices_now(runtime).get(control)
            answer = (
                self.answer(runtime, choice, llm_context.assistant)
                if choice and choice.before is not None
                else {"error": "It has no reading now."}
            )
            devices.append({"name": runtime.sentences.name(control), **answer})
        return ToolResult(data={"devices": devices})

    def answer(self, runtime: Runtime, choice: Choice, assistant: str) -> dict[str, Any]:
        raise NotImplementedError


def _may_tell(hass: HomeAssistant, choice: Choice, assistant: str) -> bool:
    """Tell whether everything that a choice's reason mentions is exposed. The sun is no secret."""
    when = choice.preference.when if choice.preference else ()
    sources = [*choice.awaited, *(test.source for test in when if isinstance(test, StateTest))]
    entities = {entity_of(source) for source in sources} - {SUN}
    return all(async_should_expose(hass, assistant, entity_id) for entity_id in entities)


def _standing_move(runtime: Runtime, choice: Choice) -> LastMove | None:
    """Return our last move of a control, unless someone else has moved it since."""
    state, last = runtime.room.state, runtime.herald.last_moves.get(choice.control)
    if last is None or last.choice.after is None or choice.before is None:
        return None
    hold = state.holds.latest.get(choice.control)
    is_ours = hold is None or hold.since <= last.time
    is_there = state.controls[choice.control].fits(last.choice.after, choice.before)
    return last if is_ours and is_there else None


class ExplainTool(_ControlTool):
    """Says why a control is where it is."""

    name = "druthers__explain"
    title = "Explain a device's state"
    description = (
        "Find out why a light, blind, thermostat or other device changed by itself, or why it is "
        "being left as it is. Use this for questions like 'Why did the blinds close?'. With no "
        "last_action in the answer, Druthers does not know of having made the change."
    )
    annotations = ToolAnnotations(
        read_only=True, destructive=False, idempotent=True, open_world=False
    )
    policy = POLICY_READ

    def answer(self, runtime: Runtime, choice: Choice, assistant: str) -> dict[str, Any]:
        hass, sentences = runtime.hass, runtime.sentences
        told = sentences.reason(choice) if _may_tell(hass, choice, assistant) else _WITHHELD
        answer = {"level": sentences.level(choice.control, choice.before), "would_choose": told}
        if last := _standing_move(runtime, choice):
            when, move = last
            may_tell = _may_tell(hass, move, assistant)
            deed = sentences.deed(move) if may_tell else f"changed it. {_WITHHELD}"
            answer |= {"last_action": f"Druthers {deed}", "last_action_time": timestamp(when)}
        return answer


def _rival(runtime: Runtime, choice: Choice, level: Level) -> Level | None:
    """Return what "like this" is better than: our own choice, the level before, or the opposite."""
    if choice.moves:
        return choice.after
    if (last := _standing_move(runtime, choice)) and last.choice.before is not None:
        return last.choice.before
    control = runtime.room.state.controls[choice.control]
    ends = (control.scale.low, control.scale.high) if control.scale else ()
    others = (one for one in (*control.options, *ends) if not control.fits(one, level))
    return max(others, key=lambda one: control.distance(one, level), default=None)


class PreferTool(_ControlTool):
    """Takes the present level as evidence, and holds it."""

    name = "druthers__prefer_present_state"
    title = "Remember the present state as preferred"
    description = (
        "Record that the user likes a device, or a whole room, the way it is now. Use this when "
        "they say something like 'I prefer it like this'. It changes no device."
    )
    annotations = ToolAnnotations(destructive=False, open_world=False)
    policy = POLICY_CONTROL

    def answer(self, runtime: Runtime, choice: Choice, assistant: str) -> dict[str, Any]:
        room, control, level, now = runtime.room, choice.control, choice.before, time.time()
        assert level is not None
        rival = _rival(runtime, choice, level)
        recorded = False
        if rival is not None and room.state.scribe.paused_since is None:
            requests.record_answer(room, now, {control: level}, {control: rival}, Relation.BETTER)
            recorded = True
        room.tick(now)
        room.state.holds.start(now, control, level, Origin.PERSON, room.state.book)
        runtime.keeper.async_save_soon()
        runtime.async_step()
        return {"level": runtime.sentences.level(control, level), "recorded": recorded}


@callback
def async_get_tools(hass: HomeAssistant, llm_context: LLMContext, api_id: str) -> LLMTools | None:
    """Return the tools, if any room has an exposed control."""
    if api_id != LLM_API_ASSIST or not (targets := _targets(hass, llm_context.assistant)):
        return None
    return LLMTools(tools=[ExplainTool(targets), PreferTool(targets)])
