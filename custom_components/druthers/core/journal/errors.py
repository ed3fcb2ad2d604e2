"""What can be wrong with a journal."""

from ..errors import DruthersError


class JournalError(DruthersError):
    """The file cannot be used now. It has been left as it was."""

    key = "journal_unwritable"
    template = "The journal {path} cannot be used: {cause}"


class DamagedJournalError(JournalError):
    """The file is not a sound journal."""

    key = "journal_damaged"
    template = "The journal {path} is damaged: {cause}"


class NewerJournalError(JournalError):
    """The file was written in a format that this version does not know."""

    key = "journal_newer"
    template = "The journal {path} was written by a newer version of Druthers."
