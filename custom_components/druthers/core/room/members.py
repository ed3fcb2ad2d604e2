"""Holds each member of a group to the limits, since the group's own level hides them."""

from .levels import Level
from .plan import Scene
from .rulebook import Atom
from .state import RoomState


def _stray(state: RoomState, atom: Atom) -> Level | None:
    """Return the level of a member that does not meet what is asked of its group."""
    witness = state.witnesses[atom.control]
    if atom.allows is None or witness.travelling:
        return None
    for level in state.devices.member_levels(witness.control):
        # A member that is as near to the group as noise allows is judged with it.
        if not atom.allows(level) and not witness.control.same(level, witness.level or level):
            return level
    return None


def count_members(state: RoomState, scene: Scene) -> set[str]:
    """Let no group meet a limit in a scene unless each member does. Return those with a stray.

    While another control meets the clause, such a group is left out of it, so that nothing relies
    on the group. Otherwise it stands at its stray's level, until we have sent it a command.
    """
    astray: set[str] = set()
    levels, clauses = dict(scene.levels), []
    for clause in scene.clauses:
        found = ((atom.control, _stray(state, atom)) for atom in clause.atoms)
        strays = {control: level for control, level in found if level is not None}
        clauses.append(clause)
        if not strays:
            continue
        astray.update(strays)
        others = tuple(atom for atom in clause.atoms if atom.control not in strays)
        rest = clause._replace(atoms=others)
        must_move = scene.breached().issuperset(atom.control for atom in others)
        if rest.holds_at(scene.levels, scene.levels) and not must_move:
            clauses[-1] = rest
        elif clause.in_force:
            levels |= {one: level for one, level in strays.items() if one in state.unchecked}
    scene.levels, scene.clauses = levels, clauses
    return astray
