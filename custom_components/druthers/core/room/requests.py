"""What people and automations can ask of a room, in any mode. Call `step` after each."""

from collections.abc import Callable, Iterable, Mapping

from ..nets.relation import Relation
from .checks import control_named, level_named
from .conditions import Value, as_value
from .errors import NothingToUndoError, UndoForbiddenError, UnknownLimitError
from .holds import Hold
from .levels import Level
from .members import count_members
from .plan import Errand, Plan, Purpose, Scene
from .ranking import choose
from .records import Actor, Answer, Origin
from .room import Room
from .state import RoomState


def present(room: Room, when: float, controls: Iterable[str] | None = None) -> Scene:
    """Return the scene for an explicit choice. Only people's holds count, not automations'."""
    room.tick(when, replan=False)
    state, now = room.state, room.state.now
    if now >= state.situation.due:
        state.situation.refresh(now)
    state.holds.expire(now, state.book)
    holds = {
        control: hold
        for control, hold in state.holds.lasting(now).items()
        if hold.origin is not Origin.AUTOMATION
    }
    for control, witness in state.witnesses.items():
        # A change by hand is held from the moment it is asked for, however slowly it shows.
        if witness.flights and witness.level is not None and (origin := witness.claimant(now)):
            holds.setdefault(control, Hold(witness.level, origin, now))
    free = {
        control
        for control in named(state, controls)
        if not (control in holds and holds[control].clamps(now))
        and not (state.ledger.is_open(control) or state.witnesses[control].is_airing)
        and not state.witnesses[control].claimant(now)
    }
    clauses = state.guard.update(now, state.book)
    scene = Scene(now, state.expected_levels(), clauses, free, holds=holds, dormant=state.dormant())
    if state.devices.members:
        count_members(state, scene)
    return scene


def named(state: RoomState, controls: Iterable[str] | None) -> list[str]:
    """Return the controls that ids name. A bare entity id also stands for its facets, if need be."""
    if controls is None:
        return list(state.controls)
    found: list[str] = []
    for one in controls:
        facets = () if one in state.controls else state.devices.of_entity.get(one, ())
        found += facets or [control_named(state.controls, one).id]
    return found


def supposed(
    room: Room,
    when: float,
    assume: Mapping[str, object],
    at: float | None = None,
    controls: Iterable[str] | None = None,
) -> Scene:
    """Return the scene if these readings had long stood, perhaps at another time. It has no holds."""
    scene, state = present(room, when, controls), room.state
    values: dict[str, Value] = {source: as_value(raw) for source, raw in assume.items()}
    levels = dict(scene.levels)
    fixed = values.keys() & state.controls.keys()
    for control in fixed:
        value = values[control]
        # A thermostat can be assumed to `heat`, which is a state and not one of its levels.
        is_state = (
            control.startswith("climate.") and value not in (None, "off") and isinstance(value, str)
        )
        if not is_state:
            levels[control] = None if value is None else level_named(state.controls[control], value)
    judge = state.situation.suppose(state.now, values, at)
    free = set(named(state, controls)) - fixed
    return Scene(
        state.now,
        levels,
        state.guard.clauses(state.book, judge),
        free,
        judge,
        dormant=scene.dormant,
    )


def apply(room: Room, when: float, plan: Plan) -> None:
    """Carry out a plan. Each command still passes the guard as it is sent."""
    room.tick(when)
    state = room.state
    for move in plan.moves:
        assert move.after is not None
        state.pacing.forgive(move.control)
        state.errands.add(state.now, move.control, move.after, Purpose.ASKED, origin=move)


def undo(room: Room, when: float, person: Actor) -> None:
    """Put back our last move. It counts as that person's override."""
    state = room.state
    if state.last_move is None:
        raise NothingToUndoError
    control, before = state.last_move.choice.control, state.last_move.choice.before
    # Not every level can be set again: a lamp's hue cannot, nor an option that has gone.
    level = None if before is None else state.controls[control].settable(before)
    if level is None:
        raise NothingToUndoError
    scene = present(room, when, ())
    scene.errands = {control: Errand(level, Purpose.UNDO, when)}
    choice = choose(state.book, state.devices, scene).choices[control]
    if choice.limits and not choice.moves:
        raise UndoForbiddenError(limit=", ".join(choice.limits))
    room.tick(when)
    state.last_move = None
    state.errands.add(state.now, control, level, Purpose.UNDO, on_behalf=person)


def answer_suggestion(
    room: Room, when: float, suggestion_id: str, person: Actor, *, accept: bool
) -> None:
    """Make the suggested move as that person's own, or note that the present level is better."""
    room.tick(when)
    state = room.state
    move = state.suggestions.take(suggestion_id).choice
    assert move.before is not None
    assert move.after is not None
    if accept:
        state.errands.add(state.now, move.control, move.after, Purpose.ASKED, move, person)
        return
    state.holds.start(state.now, move.control, move.before, Origin.PERSON, state.book)
    can_be_named = state.controls[move.control].settable(move.before) is not None
    if can_be_named and state.scribe.paused_since is None:
        record_answer(
            room, when, {move.control: move.before}, {move.control: move.after}, Relation.BETTER
        )


def record_answer(
    room: Room,
    when: float,
    a: Mapping[str, Level],
    b: Mapping[str, Level],
    relation: Relation,
    context: Mapping[str, Value] | None = None,
    at: float | None = None,
) -> Answer:
    """Log a comparison. A control that one side leaves out stands at its present level there."""
    room.tick(when)
    state = room.state
    sides = [outcome_named(state, a), outcome_named(state, b)]
    for control in sides[0].keys() ^ sides[1].keys():
        for side in sides:
            level = side.get(control, state.witnesses[control].level)
            side[control] = level_named(
                state.controls[control], "unknown" if level is None else level
            )
    if context is None:
        context = readings(state)
    answer = Answer(
        state.ledger.new_id(state.now),
        at or state.now,
        sides[0],
        sides[1],
        str(relation),
        dict(context),
    )
    state.scribe.write(answer)
    return answer


def readings(state: RoomState) -> dict[str, Value]:
    """Return the present reading of each source that the room learns from."""
    return {source: state.situation.values.get(source) for source in state.setup.context}


def outcome_named(state: RoomState, outcome: Mapping[str, Level]) -> dict[str, Level]:
    """Check the controls and levels of an outcome, and spell them as the devices do."""
    return {
        control: level_named(control_named(state.controls, control), level)
        for control, level in outcome.items()
    }


def release_holds(room: Room, when: float, controls: Iterable[str] | None = None) -> None:
    """End the holds on some controls, or on all."""
    room.tick(when)
    for control in named(room.state, controls):
        room.state.holds.release(control)
        room.state.ledger.hurry(control)
        room.state.witnesses[control].let_go()


def forget(room: Room, when: float, inside: Callable[[float], bool]) -> None:
    """Drop what the room itself keeps of some times. The holds that began then end."""
    state = room.state
    held = [control for control, hold in state.holds.latest.items() if inside(hold.since)]
    release_holds(room, when, held)
    if state.last_move and inside(state.last_move.time):
        state.last_move = None
    if state.scribe.downtime and all(map(inside, state.scribe.downtime)):
        state.scribe.downtime = None
    state.standing.forget(inside)
    state.ledger.new_id(when)  # the last id is the time of the last change


def suspend_limit(room: Room, when: float, name: str, seconds: float) -> None:
    """Lift a limit for a time. No time at all ends a suspension."""
    room.tick(when)
    state = room.state
    names = (limit.name for limit in state.model.limits)
    known = next((one for one in names if one.casefold() == name.strip().casefold()), None)
    if known is None:
        raise UnknownLimitError(limit=name)
    state.guard.suspended[known] = state.now + seconds
