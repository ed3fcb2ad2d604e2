"""What every virtual device shares: readings, quirks and a record of its commands."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from random import Random
from typing import Any, ClassVar

import probatio
from homeassistant.core import CALLBACK_TYPE, Context, HomeAssistant, callback, split_entity_id
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.entity_platform import AddEntitiesCallback
from homeassistant.helpers.typing import ConfigType, DiscoveryInfoType
from homeassistant.util import dt as dt_util

from .const import NUMBER, SECONDS, Readings
from .glide import Glide, async_after

QUIRKS: dict[str, Any] = {
    "available": cv.boolean,
    "report_delay": SECONDS,  # before Home Assistant hears of any change
    "report_interval": SECONDS,  # between reports during a fade or travel; 0 for none
    "fresh_context": cv.boolean,  # reports never carry the caller's context
    "offset": NUMBER,  # a commanded level is reported, then reported again off by this much
    "offset_delay": SECONDS,
    "ignore": probatio.All(NUMBER, probatio.Range(min=0, max=1)),  # chance of losing a command
}


@dataclass(frozen=True)
class Command:
    """A service call as it reached a device."""

    time: datetime
    action: str
    data: dict[str, Any]
    context: Context
    obeyed: bool

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"time": self.time.isoformat(), "context": self.context.as_dict()}


@dataclass(frozen=True)
class Change:
    """New readings, how long they should take, and whether a command asked for them."""

    readings: Readings
    transition: float | None
    commanded: bool


async def async_setup_platform(
    hass: HomeAssistant,
    config: ConfigType,
    async_add_entities: AddEntitiesCallback,
    discovery_info: DiscoveryInfoType | None = None,
) -> None:
    """Add the devices that the hub built. Every platform shares this."""
    if discovery_info:
        async_add_entities(discovery_info["devices"])


class VirtualDevice(Entity):
    """A device whose true `readings` reach Home Assistant only through its quirks."""

    _attr_should_poll = False

    # Validators for what can change, and for what is fixed when the device is described.
    READINGS: ClassVar[dict[str, Any]]
    OPTIONS: ClassVar[dict[str, Any]] = {}
    DEFAULTS: ClassVar[dict[str, Any]] = {}
    # The number that glides, and that the `offset` quirk shifts.
    LEVEL: ClassVar[str | None] = None

    @classmethod
    def schema(cls) -> probatio.Schema:
        common = {"name": cv.string, "area": cv.string, "seed": int}
        return probatio.Schema(common | QUIRKS | cls.READINGS | cls.OPTIONS)

    def __init__(
        self, entity_id: str, description: ConfigType, on_change: Callable[[], None]
    ) -> None:
        self.entity_id = self._attr_unique_id = entity_id
        self.settings: dict[str, Any] = {
            "name": split_entity_id(entity_id)[1].replace("_", " ").capitalize(),
            "seed": 0,
            "available": True,
            "report_delay": 0,
            "report_interval": 0,
            "fresh_context": False,
            "offset": 0,
            "offset_delay": 2,
            "ignore": 0,
            **self.DEFAULTS,
            **description,
        }
        self.readings = {key: self.settings[key] for key in self.READINGS if key in self.settings}
        self.commands: list[Command] = []
        self._attr_name = self.settings["name"]
        self._attr_device_class = self.settings.get("device_class")
        self._random = Random(f"{entity_id} {self.settings['seed']}")
        self._on_change = on_change
        self._unreported: deque[Readings] = deque()
        self._glide: Glide | None = None
        self._cancel_offset: CALLBACK_TYPE | None = None
        self._level_range: tuple[float, float] = (0, 100)
        self._configure()

    def restore(self, saved: Readings) -> None:
        """Take up the readings of an earlier run."""
        self.readings |= {key: value for key, value in saved.items() if key in self.readings}
        self._show(self.readings)

    @property
    def available(self) -> bool:
        return bool(self.settings["available"])

    @callback
    def async_set(self, **changes: Any) -> None:
        """Change readings or quirks, as a wall switch or the device itself would.

        `transition` is how many seconds a fade or a move takes, and `unavailable_for` drops the
        device off the network for so many seconds. Home Assistant gives the report the context
        of the last call if that is recent, and otherwise a new one.
        """
        own = {key: check for key, check in self.READINGS.items() if key in self.settings}
        timing = {"transition": SECONDS, "unavailable_for": SECONDS}
        changes = probatio.Schema(own | QUIRKS | timing)(changes)
        if "unavailable_for" in changes:
            changes["available"] = False
            async_after(
                self.hass, changes["unavailable_for"], lambda: self.async_set(available=True)
            )
        self.settings |= {key: changes[key] for key in QUIRKS if key in changes}
        if readings := {key: changes[key] for key in own if key in changes}:
            self._begin(Change(readings, changes.get("transition"), commanded=False))
        if "available" in changes:
            self._report(self.readings)

    def _configure(self) -> None:
        """Set the entity's features from `settings`."""

    def _default(self, reading: str, value: Any) -> None:
        """Give the device a reading that its description implies."""
        self.readings[reading] = self.settings.setdefault(reading, value)

    def _show(self, readings: Readings) -> None:
        """Set the entity's state from readings."""
        raise NotImplementedError

    def _carry_out(self, change: Change) -> None:
        """Make a change. Devices that take time over it override this."""
        self._arrive(change)

    def _command(self, action: str, data: dict[str, Any], **readings: Any) -> None:
        """Record a service call and, unless it gets lost, move to the readings that are given."""
        obeyed = self._random.random() >= self.settings["ignore"]
        context = self._context or Context()
        self.commands.append(Command(dt_util.utcnow(), action, data, context, obeyed))
        if obeyed:
            given = {key: value for key, value in readings.items() if value is not None}
            self._begin(Change(given, data.get("transition"), commanded=True))

    def _begin(self, change: Change) -> None:
        if self.LEVEL and change.readings.keys() & {"state", self.LEVEL}:
            if self._cancel_offset:
                self._cancel_offset()
            if self._glide:
                self.readings[self.LEVEL] = self._glide.stop()
                self._glide = None
        self._carry_out(change)

    def _glide_to(self, end: float, seconds: float, then: Change) -> None:
        """Move the level gradually, and make a last change on arrival."""
        level = self.LEVEL
        assert level

        def arrive() -> None:
            self._glide = None
            self._arrive(then)

        self._glide = Glide(
            self.hass,
            start=self.readings[level],
            end=end,
            seconds=seconds,
            interval=self.settings["report_interval"],
            on_step=lambda value: self._update({level: value}),
            on_end=arrive,
        )

    def _arrive(self, change: Change) -> None:
        self._update(change.readings)
        level, offset = self.LEVEL, self.settings["offset"]
        if change.commanded and offset and level and level in change.readings:
            lowest, highest = self._level_range
            settled = {level: min(highest, max(lowest, change.readings[level] + offset))}
            self._cancel_offset = async_after(
                self.hass, self.settings["offset_delay"], lambda: self._update(settled)
            )

    def _update(self, readings: Readings) -> None:
        self.readings |= readings
        self._on_change()
        if delay := self.settings["report_delay"]:
            # Timers that are due together fire in any order, but reports arrive in theirs.
            self._unreported.append(dict(self.readings))
            async_after(self.hass, delay, lambda: self._report(self._unreported.popleft()))
        else:
            self._report(self.readings)

    def _report(self, readings: Readings) -> None:
        self._show(readings)
        if self.settings["fresh_context"]:
            self.async_set_context(Context())
        self.async_write_ha_state()


class VirtualToggle(VirtualDevice):
    """A device that is on or off."""

    READINGS: ClassVar[dict[str, Any]] = {"state": cv.boolean}
    DEFAULTS: ClassVar[dict[str, Any]] = {"state": False}

    async def async_turn_on(self, **kwargs: Any) -> None:
        self._command("turn_on", kwargs, state=True)

    async def async_turn_off(self, **kwargs: Any) -> None:
        self._command("turn_off", kwargs, state=False)
