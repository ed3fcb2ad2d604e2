"""What can be wrong with a history file, or with the options for reading it."""

from ...errors import DruthersError


class HistoryTooLargeError(DruthersError):
    """A file is past the limit on size."""

    key = "history_too_large"
    template = "{path} holds more than {most} MB of text. Download fewer days or entities."


class NoHeaderError(DruthersError):
    """A file is not a history."""

    key = "no_history_header"
    template = "{path} has no header with the columns entity_id, state and last_changed."


class NoRowsError(DruthersError):
    """A file has a header and nothing usable."""

    key = "no_history_rows"
    template = "{path} has no usable rows. {first}"


class AmbiguousDateError(DruthersError):
    """Nothing in a file says whether days or months come first."""

    key = "ambiguous_date"
    template = (
        "Line {line}: {value} could have the day or the month first. "
        "Add --date-order dmy or --date-order mdy."
    )


class AmbiguousNumberError(DruthersError):
    """Nothing in a file says whether a comma marks decimals or thousands."""

    key = "ambiguous_number"
    template = (
        "Line {line}: the comma in {value} could mark decimals or thousands. "
        "Add --decimal comma or --decimal point."
    )


class AbsentControlError(DruthersError):
    """A control has no rows."""

    key = "absent_control"
    template = "The file has no rows for {control}. Its possible controls are: {controls}."


class AbsentLevelError(DruthersError):
    """A control's rows never say where it stands."""

    key = "absent_level"
    template = "The file does not give the levels of {control}."


class UnknownZoneError(DruthersError):
    """A name is not a time zone."""

    key = "unknown_zone"
    template = "{zone} is not a time zone. A valid example is Europe/Berlin."


class InvalidPlaceError(DruthersError):
    """A place is incomplete or off the globe."""

    key = "invalid_place"
    template = "Give both --latitude (-90 to 90) and --longitude (-180 to 180), or neither."
