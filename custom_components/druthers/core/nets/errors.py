"""What can go wrong with a net, a question or a search."""

from ..errors import DruthersError


class CycleError(DruthersError):
    """Variables depend on each other in a circle."""

    key = "cycle"
    template = "These depend on each other in a circle: {path}"


class GaveUpError(DruthersError):
    """A search used up its time or its conflicts. It says nothing about the answer."""

    key = "gave_up"
    template = "The search ran out of time before it had an answer"
