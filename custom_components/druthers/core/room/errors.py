"""What can be wrong with a room's set-up, its document or a request to it."""

from ..errors import DruthersError


class UnknownKeyError(DruthersError):
    """A document has a key that means nothing there."""

    key = "unknown_key"
    template = "{place} is not a key that can stand there. Check its spelling and indentation."


class MissingKeyError(DruthersError):
    """A document lacks a key."""

    key = "missing_key"
    template = "{place} needs {keys}."


class ConflictingKeysError(DruthersError):
    """A document has keys that exclude each other."""

    key = "conflicting_keys"
    template = "{place} cannot have these together: {keys}."


class InvalidValueError(DruthersError):
    """A value in a document is of the wrong kind."""

    key = "invalid_value"
    template = "{place} cannot be {value}. A valid example is {example}."


class TooManyError(DruthersError):
    """A document is past a stated limit on size."""

    key = "too_many"
    template = "Too many entries at {place}: the most allowed is {most}."


class UnknownControlError(DruthersError):
    """A name is not one of the room's controls."""

    key = "unknown_control"
    template = "{control} is not a control of this room. Its controls are: {controls}."


class UnsupportedControlError(DruthersError):
    """An entity or a facet cannot be a control."""

    key = "unsupported_control"
    template = "{control} cannot be a control."


class UnsafeControlError(DruthersError):
    """An entity guards a way in, so it is never moved by a guess."""

    key = "unsafe_control"
    template = "{control} is a lock, alarm, siren, valve, door or gate, so it cannot be a control."


class UnknownEntityError(DruthersError):
    """A test or an assumption names an entity that does not exist."""

    key = "unknown_entity"
    template = "The entity {entity} does not exist."


class UnknownLevelError(DruthersError):
    """A control cannot take a level."""

    key = "unknown_level"
    template = "{control} has no level {level}. Its levels are: {levels}."


class ContradictoryOrderError(DruthersError):
    """An order ranks a level above itself."""

    key = "contradictory_order"
    template = "The order for {control} contradicts itself: it has {level} in two places."


class ImpossibleLimitError(DruthersError):
    """No state of the room meets a limit."""

    key = "impossible_limit"
    template = "The limit “{limit}” can never be met: no level of {control} fits it."


class OnOrOffOnlyError(DruthersError):
    """A limit asks for a number that the room neither reads nor sets."""

    key = "on_or_off_only"
    template = (
        "The limit “{limit}” asks for a number, but this room has {control} as on and off only."
    )


class DuplicateLimitError(DruthersError):
    """Two limits share a name, so an alert could not tell them apart."""

    key = "duplicate_limit"
    template = "There is already a limit named “{limit}”."


class UnknownLimitError(DruthersError):
    """No limit has a name."""

    key = "unknown_limit"
    template = "This room has no limit named “{limit}”."


class UnknownSuggestionError(DruthersError):
    """A suggestion was answered already, or withdrawn."""

    key = "unknown_suggestion"
    template = "The suggestion {suggestion} is no longer open."


class NothingToUndoError(DruthersError):
    """The room's last move is no longer in place."""

    key = "nothing_to_undo"
    template = "There is nothing to undo."


class UndoForbiddenError(DruthersError):
    """Going back would break a limit."""

    key = "undo_forbidden"
    template = "That cannot be undone, because of the limit “{limit}”."
