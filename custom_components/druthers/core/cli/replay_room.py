"""Makes a room of a history file, and plays the file to it one night's lesson at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import Any

from ..learning import Brief, History, Lessons, learn, next_lesson
from ..learning.backfill import Backfill
from ..room import Control, Gap, Level, Origin, Record, Setup, plain_control
from ..room.conditions import DAY, as_value, source_of
from ..room.errors import UnsupportedControlError
from ..room.facets import FACETS, Device, describe, facet_of, facets_offered
from ..room.levels import as_number, tidy
from .files import InputError
from .history import SHOWN, BadRow, Entry

_ANYTHING, _EITHER = "*", "|"
_ON_OFF = {"on", "off"}
_STATES = {
    "cover": {"open", "closed", "opening", "closing"},
    "climate": {"off", "heat", "cool", "heat_cool", "auto", "dry", "fan_only"},
    "media_player": {*_ON_OFF, "idle", "playing", "paused", "standby", "buffering"},
    **dict.fromkeys(("light", "fan", "humidifier", "switch", "input_boolean"), _ON_OFF),
}
"""What Home Assistant can report. Other states are the plain names of levels."""

_SETPOINTS = ("temperature", "target_temp_low", "target_temp_high")
_CONTROLS_SHOWN = 12
_FEWEST_USES = 3
_WARMEST_CELSIUS = 40
_LONGEST_SILENCE = 3 * DAY  # with no row for longer, the file has a hole


def _numbers(texts: Iterable[str | None]) -> list[float]:
    return sorted({number for text in texts if (number := as_number(text)) is not None})


def _temperature_unit(rows: Mapping[str, list[Entry]]) -> str:
    thermostats = (row for name in rows if name.startswith("climate.") for row in rows[name])
    setpoints = _numbers(one.attributes.get(name) for one in thermostats for name in _SETPOINTS)
    return "°F" if setpoints and setpoints[len(setpoints) // 2] > _WARMEST_CELSIUS else "°C"


def _abilities(entries: Sequence[Entry]) -> dict[str, Any]:
    """Return the attributes of a device that can do all that its rows show."""
    states = sorted({entry.state for entry in entries if as_value(entry.state) is not None})
    abilities: dict[str, Any] = {"options": states, "hvac_modes": states}
    if numbers := _numbers(states):
        step = min((tidy(high - low) for low, high in pairwise(numbers)), default=1)
        abilities |= {"min": numbers[0], "max": numbers[-1], "step": step}
    return abilities


def _foreign(entity_id: str, states: set[str]) -> set[str]:
    """Pick the states that Home Assistant cannot have reported for this entity."""
    return states - _STATES.get(entity_id.partition(".")[0], states)


def _no_rows(control: str, entity_ids: Iterable[str]) -> InputError:
    possible = sorted(one for one in entity_ids if one.partition(".")[0] in FACETS)
    if len(possible) > _CONTROLS_SHOWN:
        possible[_CONTROLS_SHOWN:] = ["…"]
    listed = ", ".join(possible) or "none"
    return InputError(f"The file has no rows for {control}. Its possible controls are: {listed}.")


def _no_levels(control: str) -> InputError:
    return InputError(f"The file does not give the levels of {control}.")


class Replayer:
    """Every change to a control counts as made by hand, since the file does not say who made it."""

    def __init__(self, entries: Sequence[Entry], wanted: Iterable[str], home: Setup) -> None:
        self._rows: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._rows[entry.entity_id].append(entry)
        self._unit = _temperature_unit(self._rows)
        self.bad_rows: list[BadRow] = []
        self._plain: dict[str, Level | None] = {}
        """The present level of each control whose states are plain names."""
        self._abilities: dict[str, dict[str, Any]] = {}
        controls = {one.id: one for name in wanted for one in self._controls(name.strip().lower())}
        controlled = {control.entity_id for control in controls.values()}
        # Of rows with one time, a control's comes last: it may be the response to the others.
        in_turn = sorted(self._rows, key=controlled.__contains__)
        self._entries = [entry for entity_id in in_turn for entry in self._rows[entity_id]]
        self._entries.sort(key=attrgetter("time"))
        self.setup = replace(
            home,
            controls=tuple(controls.values()),
            context=tuple(self._context(controlled)),
            temperature_unit=self._unit,
        )
        self.lessons = Lessons()
        self._backfill, self._history = Backfill(self.setup), History()

    def _controls(self, name: str) -> list[Control]:
        """Take in the rows of a control that the user named, and describe it by them."""
        entity_id = name.partition(":")[0]
        if entity_id not in self._rows:
            raise _no_rows(name, self._rows)
        facet_of(name)  # refuses what cannot be a control
        rows = self._rows[entity_id] = self._without_strays(entity_id)
        abilities = self._abilities[entity_id] = _abilities(rows)
        states = set(abilities["options"])
        if not states - {_ANYTHING}:
            raise _no_levels(name)
        columns = {column: value for row in rows for column, value in row.attributes.items()}
        if name == entity_id and not columns and _foreign(entity_id, states):
            self._plain[name] = None
            levels = {level for state in states for level in state.split(_EITHER)} - {_ANYTHING}
            return [plain_control(name, sorted(levels))]
        device = Device(min(states), columns | abilities, self._unit)
        offered = facets_offered(entity_id, device)
        if name == entity_id and name not in offered:
            # A thermostat that only ever shows a range stands for both its ends.
            return [describe(one, device) for one in offered]
        try:
            return [describe(name, device)]
        except UnsupportedControlError:
            raise _no_levels(name) from None

    def _without_strays(self, entity_id: str) -> list[Entry]:
        """Leave out the odd misspelt state, which must not pass for the plain name of a level."""
        rows = self._rows[entity_id]
        counts = Counter(row.state for row in rows if as_value(row.state) is not None)
        foreign = _foreign(entity_id, set(counts))
        if any(counts[state] >= min(_FEWEST_USES, counts.total() / 4) for state in foreign):
            return rows
        self.bad_rows += [
            BadRow(row.line, f"{row.entity_id} has no state {row.state[:SHOWN]!r}")
            for row in rows
            if row.state in foreign
        ]
        return [row for row in rows if row.state not in foreign]

    def _context(self, controlled: set[str]) -> Iterator[str]:
        for entity_id, rows in sorted(self._rows.items()):
            if entity_id not in controlled:
                yield entity_id
            for column in sorted({column for row in rows for column in row.attributes}):
                if entity_id not in controlled or column.startswith("current_"):
                    yield source_of(entity_id, column)

    def play(self) -> Iterator[int]:
        """Play the file, and after each lesson yield the number of rows played so far."""
        last = due = self._entries[0].time
        for count, entry in enumerate(self._entries):
            if entry.time - last > _LONGEST_SILENCE:
                self._history.extend([Gap(last, entry.time)])
                self._learn(last)
                due = entry.time
            while due < entry.time:
                due = self._learn(due)
                yield count
            if records := self._take(entry):
                self._history.extend(records)
            last = entry.time
        self._learn(last)
        yield len(self._entries)

    def _learn(self, when: float) -> float:
        self._history.extend(self._backfill.flush(when))
        self.lessons = learn(Brief(when, self.setup, earlier=self.lessons), self._history)
        return next_lesson(self.setup, self.lessons, when)

    def _take(self, entry: Entry) -> list[Record]:
        when, entity_id, state, attributes, _ = entry
        if entity_id not in self._plain:
            abilities = self._abilities.get(entity_id)
            return self._backfill.state(
                entity_id, when, state, {**abilities, **attributes} if abilities else attributes
            )
        # The row lists what would do, and the resident moves the control only if it is none of them.
        present, acceptable = self._plain[entity_id], state.split(_EITHER)
        if state == _ANYTHING or present in acceptable:
            return []
        level = self._plain[entity_id] = None if as_value(state) is None else acceptable[0]
        origin = Origin.DEVICE if None in (present, level) else Origin.PERSON
        return self._backfill.level(entity_id, when, level, origin)
