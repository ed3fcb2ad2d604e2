"""What can go wrong with a net, a question or a search."""

from ..errors import DruthersError


class CycleError(DruthersError):
    """Variables depend on each other in a circle."""

    key = "cycle"
    template = "These depend on each other in a circle: {path}"


class WeightCycleError(DruthersError):
    """Symbolic weights are ordered in a circle."""

    key = "weight_cycle"
    template = "weight_orders: no numbers can have {path}"


class GaveUpError(DruthersError):
    """A search used up its time or its conflicts. It says nothing about the answer."""

    key = "gave_up"
    template = "The search ran out of time before it had an answer"


class MalformedError(DruthersError):
    """A document, an outcome or a comparison has the wrong shape."""

    key = "malformed"
    template = "{place}: expected {expected}, found {found}"


class UnknownNameError(DruthersError):
    """A variable, value or key that is not among those allowed."""

    key = "unknown_name"
    template = "{place}: {name} is not one of {known}"


class MissingValueError(DruthersError):
    """An outcome leaves a variable out."""

    key = "missing_value"
    template = "{place}: no value for {variable}"


class TooLargeError(DruthersError):
    """The input is past one of the stated limits."""

    key = "too_large"
    template = "{place}: more than {limit} {things}"


class ContradictionError(DruthersError):
    """Rules that apply together cannot all hold."""

    key = "contradiction"
    template = "Contradiction in {rules}, about {variable} {values} (when: {when})"


class NoNetError(DruthersError):
    """An exact learner found nothing. A net that fits may still exist."""

    key = "no_net"
    template = "No net found that gives every comparison, with at most {max_parents} parents each"


class StrictCycleWarning(UserWarning):
    """A stated strict preference lies on a cycle of flips, and so counts as indifference."""
