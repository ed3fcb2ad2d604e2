"""The product's room and learner, with default settings, as an agent for a referee.

The referee calls `observe` for each event of a home, and `decide` whenever the agent may act.
"""

import sys
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))

from druthers.learning import Apprentice
from druthers.room import Mode, Origin, Setup, plain_control


class Agent:
    """An apprentice that watches from the first event, and acts from the first `decide`."""

    def __init__(self, setup: dict[str, Any]) -> None:
        latitude, longitude = setup.get("latitude"), setup.get("longitude")
        self._controls = setup["controls"]
        self._setup = Setup(
            tuple(plain_control(control, levels) for control, levels in self._controls.items()),
            tuple(setup["context"]),
            setup["time_zone"],
            None if latitude is None or longitude is None else (latitude, longitude),
        )
        self.apprentice: Apprentice | None = None
        self._asked: dict[str, str] = {}

    def _started(self, when: float) -> Apprentice:
        if self.apprentice is None:
            self.apprentice = Apprentice(self._setup, when, Mode.WATCH)
        return self.apprentice

    def observe(self, when: float, entity_id: str, state: str, by_resident: bool) -> None:
        """Take in a sensor's reading or a control's level."""
        apprentice = self._started(when)
        room = apprentice.room
        if room.state.mode is Mode.WATCH:
            apprentice.step(when)
        if entity_id not in self._controls:
            room.observe_context(when, entity_id, state)
            return
        ours = self._asked.pop(entity_id, None) == state
        origin = Origin.PERSON if by_resident else Origin.OURS if ours else Origin.DEVICE
        room.observe_level(when, entity_id, state, origin)

    def decide(self, when: float) -> dict[str, str]:
        """Return the controls to change now."""
        apprentice = self._started(when)
        if apprentice.room.state.mode is not Mode.ACT:
            apprentice.room.set_mode(when, Mode.ACT)
        commands = apprentice.step(when)
        self._asked = {command.control: str(command.level) for command in commands}
        return dict(self._asked)


def make_agent(setup: dict[str, Any]) -> Agent:
    """Return an agent for a home."""
    return Agent(setup)
