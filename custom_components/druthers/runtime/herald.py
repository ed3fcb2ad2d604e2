"""Tells Home Assistant what a room has done and what is wrong in it, as events and repairs."""

from collections.abc import Iterable
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import ATTR_CONFIG_ENTRY_ID, ATTR_ENTITY_ID
from homeassistant.core import Context, HomeAssistant, callback
from homeassistant.helpers.issue_registry import IssueSeverity
from homeassistant.util import dt as dt_util

from ..const import EVENT_COMMAND, EVENT_LIMIT, EVENT_OVERRIDE, EVENT_SUGGESTION
from ..core.room import Change, Command, Room, Sentences
from ..core.room.conditions import entity_of
from ..core.room.last_move import LastMove
from ..core.room.plan import Choice
from ..core.room.planner import News, Override
from ..core.room.problems import Problem, Trouble
from ..core.room.suggestions import Suggestion
from .issues import Issue, Issues


def timestamp(time: float) -> str:
    """Spell a time for an event or a response."""
    return dt_util.as_local(dt_util.utc_from_timestamp(time)).isoformat(timespec="seconds")


def describe_move(move: Choice | Change) -> dict[str, Any]:
    """Spell a step of one control."""
    return {"control": move.control, "from": move.before, "to": move.after}


def describe_override(changes: list[Change]) -> dict[str, Any]:
    """Spell one burst of changes by hand."""
    first = changes[0]
    moves = list(map(describe_move, changes))
    return {
        "id": str(first.burst),
        "time": timestamp(first.time),
        "by": first.actor.id,
        "changes": moves,
    }


def describe_suggestion(suggestion: Suggestion, sentences: Sentences) -> dict[str, Any]:
    """Spell an open suggestion."""
    choice = suggestion.choice
    return {
        "suggestion": suggestion.id,
        **describe_move(choice),
        "message": sentences.suggestion(choice),
    }


class Herald:
    """Every event carries the room's `config_entry_id` and its name as `room`."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        room: Room,
        sentences: Sentences,
        issues: Issues,
    ) -> None:
        self._hass, self._entry, self._room = hass, entry, room
        self._sentences, self._issues = sentences, issues
        self._problems: list[Problem] = []
        restored = room.state.last_move
        self.last_moves = {restored.choice.control: restored} if restored else {}

    def _fire(self, event_type: str, data: dict[str, Any], context: Context | None = None) -> None:
        about = {ATTR_CONFIG_ENTRY_ID: self._entry.entry_id, "room": self._entry.title}
        self._hass.bus.async_fire(event_type, about | data, context=context)

    @callback
    def async_commanding(self, command: Command, context: Context) -> None:
        """Announce a command. It comes before the call, so that the logbook gives it as the cause."""
        choice = command.choice
        entity_id = entity_of(command.control)
        self.last_moves[command.control] = LastMove(self._room.state.now, choice)
        deed = self._sentences.deed(choice)
        self._fire(
            EVENT_COMMAND,
            {ATTR_ENTITY_ID: entity_id, **describe_move(choice), "message": deed},
            context,
        )

    @callback
    def async_commanded(self, command: Command, context: Context) -> None:
        choice = command.choice
        for limit in () if command.is_retry else choice.corrects:
            told = choice._replace(limits=choice.limits or choice.corrects)
            about = {"type": "corrected", "limit": limit, "subjects": [choice.control]}
            self._fire(
                EVENT_LIMIT,
                {**about, **describe_move(choice), "message": self._sentences.reason(told)},
                context,
            )

    @callback
    def async_announce(self, news: Iterable[News]) -> None:
        for one in news:
            if isinstance(one, Override):
                self._fire(EVENT_OVERRIDE, describe_override(one.changes))
            elif isinstance(one, Suggestion):
                self._fire(EVENT_SUGGESTION, describe_suggestion(one, self._sentences))
            elif one.limit:
                about = {"type": str(one.kind), "limit": one.limit, "subjects": list(one.subjects)}
                self._fire(EVENT_LIMIT, about | {"message": self._sentences.problem(one)})
        problems = self._room.state.problems.present
        if problems != self._problems:
            self._problems = problems
            self._issues.async_update("problems", map(self._issue, problems))

    def _issue(self, problem: Problem) -> Issue:
        about = {"limit": problem.limit or "", "subjects": ",".join(problem.subjects)}
        words = {"limit": problem.limit or "", "subjects": self._sentences.subjects(problem)}
        if problem.kind is Trouble.OVERRIDDEN:
            stated = self._room.state.model.preferences
            preference = next(one for one in stated if one.id == problem.subjects[1])
            words["preference"] = self._sentences.preference(preference)
            return Issue(problem.kind, about, words, fixable=True)
        severity = IssueSeverity.ERROR if problem.limit else IssueSeverity.WARNING
        key = (
            "failed_limit"
            if problem.kind is Trouble.FAILED and problem.limit
            else str(problem.kind)
        )
        return Issue(key, about, words, severity)
