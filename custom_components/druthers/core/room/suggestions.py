"""Moves that we would make, put to a person instead."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .errors import UnknownSuggestionError
from .plan import Choice


class Suggestion(NamedTuple):
    """It stays open for as long as we would still make the move."""

    id: str
    time: float
    choice: Choice


class Suggestions:
    """At most one open suggestion per control."""

    def __init__(self) -> None:
        self.open: dict[str, Suggestion] = {}

    def update(
        self, now: float, moves: Iterable[Choice], new_id: Callable[[float], int]
    ) -> list[Suggestion]:
        """Keep the suggestions for these moves alone, and return the new ones."""
        earlier, self.open = self.open, {}
        news = []
        for move in moves:
            suggestion = earlier.get(move.control)
            if suggestion is None or suggestion.choice.after != move.after:
                suggestion = Suggestion(str(new_id(now)), now, move)
                news.append(suggestion)
            self.open[move.control] = suggestion._replace(choice=move)
        return news

    def take(self, suggestion_id: str) -> Suggestion:
        for control, suggestion in self.open.items():
            if suggestion.id == suggestion_id:
                return self.open.pop(control)
        raise UnknownSuggestionError(suggestion=suggestion_id)
