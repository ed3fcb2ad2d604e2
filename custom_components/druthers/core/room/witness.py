"""Who changed one control: each report is matched against the commands in flight."""

import math
from typing import NamedTuple

from .facets import UNAVAILABLE, Reading
from .flights import ROUNDS_WITHIN, Flight, direction_of, explaining, has_reached
from .levels import CLOSED, OFF, OPEN, UNREAD, Control, Level
from .records import Actor, Origin

BY_HAND, BY_DEVICE = Actor(Origin.PERSON), Actor(Origin.DEVICE)

_MOST_FLIGHTS = 16
_LATE_TRAVELS, _LATEST = 6, 600  # how long a lost command may still turn up
_ECHO = 2  # seconds in which a device may refine what it just reported
_LAST_POSITION = 3  # a cover may report its position just after it reports that it stopped
_COVER_SLACK = 6  # a cover that stops this near a position was not stopped by anyone
_COMPLETES_WITHIN = 10  # a device that returns may give its state first, and then its number
_LONGEST_AIRING = 6 * 3600


class Seen(NamedTuple):
    """An attributed step. While a command with a known target is under way, `after` is that target."""

    time: float
    control: str
    before: Level | None
    after: Level | None
    actor: Actor


def quiet_time(control: Control, level: Level | None) -> float:
    """Return the silence after which a change by hand is over."""
    if level is None or isinstance(level, str):
        return 15
    return 60 if control.domain == "cover" else 30


class Witness:
    """Follows one control. `level` is its last attributed level, and `raw` its last reading."""

    def __init__(self, control: Control) -> None:
        self.control = control
        self.level: Level | None = None
        self.raw: Level | None = None
        self.available = False
        self.heading = 0
        self.flights: list[Flight] = []
        self._before_dropout: Level | None = None
        self.airing: tuple[Level, float] | None = None  # the level a valve left by itself, and when
        self._reading = UNAVAILABLE
        self._returned_at = self._woke_at = self._member_obeyed_at = -math.inf

    @property
    def expected(self) -> Level | None:
        """The level once our command has had its effect."""
        if self.flights and (self.level is not None or self._reading.blind):
            flight = self.flights[-1]
            if flight.ours and flight.live:
                return flight.target
        return UNREAD if self._reading.blind else self.level

    @property
    def is_moving(self) -> bool:
        """Whether a motor is running. One that has said so for too long is not believed."""
        return bool(self.heading) and any(flight.live for flight in self.flights)

    def claimant(self, now: float) -> Origin | None:
        """Return the person, or the unknown, whose command is still under way."""
        for flight in self.flights[-1:]:
            origin = flight.actor.origin
            under_way = not flight.ours and (flight.live or now < flight.fades_until)
            if under_way and origin in (Origin.PERSON, Origin.UNKNOWN):
                return origin
        return None

    @property
    def travelling(self) -> bool:
        """Whether the reading may still lag behind the expected level."""
        return any(flight.live and flight.target is not None for flight in self.flights)

    @property
    def is_coasting(self) -> bool:
        """Whether a motor still runs for a command whose target has been reported."""
        return bool(self.heading) and any(flight.landed for flight in self.flights[-1:])

    @property
    def is_airing(self) -> bool:
        """Whether a valve has turned itself down, as for an open window."""
        return self._reading.by_itself and self.airing is not None

    @property
    def was_unbidden(self) -> bool:
        """Whether its latest change had no command of its own."""
        return bool(self.flights) and self.flights[-1].inferred

    def is_waking(self, now: float) -> bool:
        """Tell whether its level has only just appeared, as a colour does when a lamp is lit."""
        return now - self._woke_at < _ECHO

    def let_go(self) -> None:
        """Stop waiting for a change by hand to go on."""
        self.flights = [flight for flight in self.flights if not flight.inferred]

    def is_busy(self, now: float) -> bool:
        """Tell whether a change is under way, or the device has taken over."""
        if self.is_airing or self._reading.blind:
            return True
        return any(flight.live or now < flight.fades_until for flight in self.flights)

    def launch(
        self,
        when: float,
        actor: Actor,
        target: Level | None,
        fade: float = 0,
        *,
        ours: bool = False,
    ) -> Flight | None:
        """Note a command. One that asks for what is already so starts no flight."""
        there = target is not None and self.raw is not None and self.control.fits(target, self.raw)
        if there and not ours and not self.travelling:
            return None
        for flight in self.flights:
            flight.live = False
        travel = self.control.travel
        late = fade + (travel if target is None else min(travel * _LATE_TRAVELS, _LATEST))
        flight = Flight(actor, self.raw, target, when + fade + travel, when + late, ours=ours)
        flight.fades_until = when + fade if fade else 0
        self.flights = [*self.flights[-_MOST_FLIGHTS:], flight]
        return flight

    def member_moved(self, when: float, before: Reading, after: Reading) -> None:
        """Take in a step of a group's member, just before the group reports it.

        Members that obey one command can take their average anywhere, even past its target.
        """
        flight, self._member_obeyed_at = self.flights[-1] if self.flights else None, -math.inf
        if flight is None or flight.target is None or before.level is None or after.level is None:
            return
        control, target = self.control, flight.target
        way = after.heading or direction_of(control, before.level, after.level)
        on_its_way = way and way == direction_of(control, after.level, target)
        stops_there = before.heading and control.distance(target, after.level) <= _COVER_SLACK
        arrives = control.fits(target, after.level) and not control.fits(target, before.level)
        if on_its_way or stops_there or arrives:
            self._member_obeyed_at = when
            flight.forget_at = max(flight.forget_at, when + control.travel)

    def report(self, when: float, reading: Reading, hint: Actor | None) -> Seen | None:
        """Take in a reading. `hint` is who to blame if no command explains it."""
        previous, was_heading = self.raw, self.heading
        level = previous if reading.level is None and reading.heading else reading.level
        self.raw, self.heading, self.available = level, reading.heading, reading.available
        earlier, self._reading = self._reading, reading
        if previous is None:
            self._returned_at = when
            self._woke_at = when if earlier.available else -math.inf
        elif earlier.partial and not reading.partial and level != OFF:
            previous = None if when - self._returned_at < _COMPLETES_WITHIN else previous
        if level is None or previous is None:
            return self._baseline(when, level)
        if level == previous and self.heading == was_heading:
            return None
        flight = explaining(self.flights, self.control, when, (previous, level), self.heading)
        if when - self._member_obeyed_at < _ECHO and self.flights:
            flight = self.flights[-1]
        if flight is None:
            assert self.level is not None
            if self.control.same(self.level, level) and self.heading in (0, was_heading):
                return None
            flight = self._infer(when, hint or self._who(when, previous, level))
        flight.direction = self.heading or direction_of(self.control, previous, level)
        return self._advance(when, flight, level, stopped=bool(was_heading and not self.heading))

    def settle(self, when: float, level: Level | None, actor: Actor) -> Seen | None:
        """Take in a change that is already attributed and over."""
        sent = self.flights[-1].actor if self.flights else None
        self.raw, self.available, self.flights = level, level is not None, []
        return self._see(when, level, sent if sent and sent.origin is actor.origin else actor)

    def _who(self, when: float, previous: Level, level: Level) -> Actor:
        airing, self.airing = self.airing, None
        if self._reading.by_itself:
            self.airing = airing or (previous, when)
            return BY_DEVICE
        returns = (
            airing and when - airing[1] < _LONGEST_AIRING and self.control.same(airing[0], level)
        )
        return BY_DEVICE if returns else BY_HAND

    def _infer(self, when: float, actor: Actor) -> Flight:
        # A command that had not begun may still arrive late. One that had is over.
        self.flights = [one for one in self.flights if one.moved_at is None and not one.inferred]
        for one in self.flights:
            one.deadline = when
        flight = self.launch(when, actor, None)
        assert flight
        flight.inferred = True
        return flight

    def _baseline(self, when: float, level: Level | None) -> Seen | None:
        if level is None:
            if self.level is not None:
                self._before_dropout = self.level
            self.let_go()
            return self._see(when, None, BY_DEVICE)
        going_on = next((one for one in self.flights if one.inferred and one.live), None)
        if going_on and when < going_on.deadline and self.level is None:
            return self._see(when, level, going_on.actor)  # we were reloaded in the middle of it
        for flight in reversed(self.flights):
            if flight.target is not None and has_reached(self.control, flight.target, level):
                self._land(when, flight)
        if self.heading and not self.flights:
            self._infer(when, BY_DEVICE).direction = self.heading
        earlier = self._before_dropout
        unmoved = earlier is not None and self.control.same(earlier, level)
        return self._see(when, earlier if unmoved else level, BY_DEVICE)

    def _advance(self, when: float, flight: Flight, level: Level, *, stopped: bool) -> Seen | None:
        if not flight.inferred:
            del self.flights[: self.flights.index(flight)]
        flight.moved_at = when
        target = flight.target
        if target is None:
            flight.deadline = flight.forget_at = when + self._pause_within(flight, level)
            return self._see(when, level, flight.actor, even_if_same=bool(self.heading))
        if flight.landed:
            pass
        elif has_reached(self.control, target, level):
            self._land(when, flight)
        elif stopped:
            flight.deadline = when + _LAST_POSITION
        else:
            flight.deadline = max(flight.fades_until, when) + self.control.travel
            flight.forget_at = max(flight.forget_at, flight.deadline)
        return self._see(when, level if self.control.is_loose(target) else target, flight.actor)

    def _pause_within(self, flight: Flight, level: Level) -> float:
        """Return how long a change with no known target may pause, and still be the same change."""
        if self.heading:
            return self.control.travel
        midway = self.control.domain == "cover" and level not in (OPEN, CLOSED)
        if midway or (flight.inferred and flight.actor.origin is Origin.PERSON):
            return quiet_time(self.control, level)
        return _ECHO

    def _land(self, when: float, flight: Flight) -> None:
        flight.live, flight.landed = False, True
        if self.control.is_loose(flight.target):
            flight.fades_until = max(flight.fades_until, when + _ECHO)
        flight.moved_at = when
        lingers = self.control.travel if flight.carries else 0
        flight.forget_at = max(flight.fades_until, when + max(lingers, ROUNDS_WITHIN))

    def assume_done(self, when: float, flight: Flight) -> Seen | None:
        """Land a command whose effect is too fine for the device to report."""
        self._land(when, flight)
        return self._see(when, flight.target, flight.actor)

    def _see(
        self, when: float, level: Level | None, actor: Actor, *, even_if_same: bool = False
    ) -> Seen | None:
        before, self.level = self.level, level
        if before == level and not even_if_same:
            return None
        return Seen(when, self.control.id, before, level, actor)

    def expire(self, now: float) -> Seen | Flight | None:
        """Let time pass. Return a command of ours that failed, or a stop that was only now clear."""
        overdue = next((one for one in self.flights if one.live and now >= one.deadline), None)
        verdict = self._overdue(now, overdue) if overdue else None
        self.flights = [one for one in self.flights if one.live or now < one.forget_at]
        return verdict

    def _overdue(self, now: float, flight: Flight) -> Seen | Flight | None:
        flight.live = False
        control, target, raw = self.control, flight.target, self.raw
        if target is None or raw is None:
            return flight if flight.ours and self._reading.blind else None
        if has_reached(control, target, raw):
            return None if control.is_loose(target) else self.assume_done(now, flight)
        if flight.moved_at is None:
            # An earlier command that this one replaced may have been under way.
            if self.level is not None and not control.same(self.level, raw):
                return self._see(now, raw, BY_DEVICE)
            return flight if flight.ours else None
        actor = Actor(Origin.UNKNOWN) if flight.ours else flight.actor
        if flight.ours and flight.start == OFF and control.domain != "light":
            actor = BY_DEVICE  # it woke at its old setting, and has yet to be given ours
        elif control.domain == "cover":
            if not isinstance(target, str) and control.distance(target, raw) <= _COVER_SLACK:
                return self.assume_done(now, flight)
            if direction_of(control, raw, target) == direction_of(
                control, flight.start or 0, target
            ):
                actor = BY_HAND
        flight.forget_at = now
        return self._see(flight.moved_at, raw, actor)

    @property
    def due(self) -> float:
        return min((flight.due for flight in self.flights), default=math.inf)
