"""A room's last move, kept with its reason so that it can be shown and undone after a restart."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from .document import Node, read_preference, write_preference
from .levels import Control
from .plan import Choice, Purpose, Status


def _unit(control: Control) -> str:
    return control.scale.unit if control.scale else ""


class LastMove(NamedTuple):
    """When we last moved a control, and the choice behind it."""

    time: float
    choice: Choice

    def snapshot(self, controls: Mapping[str, Control]) -> dict[str, Any]:
        choice = self.choice
        return {
            "time": self.time,
            "control": choice.control,
            "unit": _unit(controls[choice.control]),
            "before": choice.before,
            "after": choice.after,
            "status": choice.status,
            "preference": choice.preference and write_preference(choice.preference),
            "limits": list(choice.limits),
            "corrects": list(choice.corrects),
            "purpose": choice.purpose,
        }

    @classmethod
    def restored(cls, saved: Mapping[str, Any], controls: Mapping[str, Control]) -> Self | None:
        """Read a snapshot, unless its control has gone or now counts in another unit."""
        control = controls.get(saved["control"])
        preference = saved["preference"] and read_preference(Node(saved["preference"], "last_move"))
        choice = Choice(
            saved["control"],
            saved["before"],
            saved["after"],
            Status(saved["status"]),
            preference,
            tuple(saved["limits"]),
            tuple(saved["corrects"]),
            purpose=saved["purpose"] and Purpose(saved["purpose"]),
        )
        if control is None or (control.is_described and _unit(control) != saved["unit"]):
            return None
        return cls(saved["time"], choice)
