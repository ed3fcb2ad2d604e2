"""Holds each member of a group to the limits, since the group's own level hides them."""

from .levels import Level
from .plan import Scene
from .rulebook import Atom
from .state import RoomState


def _strays(state: RoomState, atom: Atom) -> dict[str, Level]:
    """Return the levels of the members that do not meet what is asked of their group."""
    witness = state.witnesses[atom.control]
    if atom.allows is None or witness.travelling or witness.is_coasting:
        return {}
    control = witness.control
    # A member that is as near to the group as noise allows is judged with it.
    shown = [one for one in (witness.level, witness.raw) if one is not None]
    return {
        member: level
        for member, level in state.devices.member_levels(control).items()
        if not atom.allows(level) and not any(control.same(level, one) for one in shown)
    }


def count_members(state: RoomState, scene: Scene) -> set[str]:
    """Let no group meet a limit in a scene unless each member does.

    While another control meets the clause, such a group is left out of it, so that nothing relies
    on the group. Otherwise it stands at the level of a stray, unless that has yet to answer our
    last command. Return the groups that stand so.
    """
    levels: dict[str, Level] = {}
    clauses = []
    for clause in scene.clauses:
        clauses.append(clause)
        strays = {atom.control: own for atom in clause.atoms if (own := _strays(state, atom))}
        if not strays:
            continue
        others = tuple(atom for atom in clause.atoms if atom.control not in strays)
        rest = clause._replace(atoms=others)
        must_move = scene.breached().issuperset(atom.control for atom in others)
        if rest.holds_at(scene.levels, scene.levels) and not must_move:
            clauses[-1] = rest
        elif clause.in_force:
            levels |= {
                group: level
                for group, own in strays.items()
                for member, level in own.items()
                if member not in state.unanswered.get(group, ())
            }
    scene.levels, scene.clauses = {**scene.levels, **levels}, clauses
    return set(levels)
