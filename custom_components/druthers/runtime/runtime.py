"""One room, running in Home Assistant."""

import asyncio
import time
from dataclasses import replace
from datetime import timedelta
from typing import Any

from homeassistant.config_entries import ConfigEntry
from homeassistant.const import (
    EVENT_CORE_CONFIG_UPDATE,
    EVENT_HOMEASSISTANT_STOP,
    STATE_HOME,
    STATE_ON,
    STATE_UNAVAILABLE,
    STATE_UNKNOWN,
)
from homeassistant.core import Context, CoreState, HomeAssistant, callback
from homeassistant.helpers.dispatcher import async_dispatcher_connect, async_dispatcher_send
from homeassistant.helpers.entity_component import async_update_entity
from homeassistant.helpers.event import async_track_time_interval
from homeassistant.helpers.start import async_at_started
from homeassistant.util.signal_type import SignalTypeFormat

from ..core.room import Mode, Room, Sentences
from ..renames import RENAMES
from ..settings import SIGNAL_SETTINGS, Options, is_being_edited, model_of
from ..surroundings import HomeNames, setup_of
from ..units import UNITS, async_follow_units, conversions, units_now
from . import hands
from .alarm import Alarm
from .herald import Herald
from .issues import Issue, Issues
from .keeper import Keeper
from .lookout import Lookout
from .origins import async_get_origins
from .senses import Senses
from .tutor import Tutor

type DruthersConfigEntry = ConfigEntry[Runtime]

# Sent with an entry's id whenever its plan, its settings or its lessons may have changed.
SIGNAL_UPDATED: SignalTypeFormat[()] = SignalTypeFormat("druthers_updated_{}")

_CHORES = timedelta(minutes=15)
_AFTER_A_FAULT = 10  # seconds until a step that raised is tried again
_BOOT_PATIENCE = 180  # seconds for devices to appear after a start, before their absence is news


class Runtime:
    """Ties a room to Home Assistant's events, timers, calls and storage."""

    def __init__(
        self,
        hass: HomeAssistant,
        entry: ConfigEntry,
        issues: Issues,
        keeper: Keeper,
        saved: dict[str, Any] | None,
    ) -> None:
        self.hass, self.entry, self.issues, self.keeper = hass, entry, issues, keeper
        self.options, model, now = Options.of(entry), model_of(entry), time.time()
        keeper.memory = keeper.memory.for_controls(self.options.controls)
        self.room = keeper.room = Room(setup_of(hass, self.options, model), now, saved)
        self.room.set_model(now, model, keeper.memory.lessons.habits)
        self.sentences = Sentences(self.room.state.controls, HomeNames(hass), hass.config.language)
        self.tutor = Tutor(hass, entry, self.room, keeper, issues, self._async_rules_changed)
        self.senses = Senses(
            hass, self.room, heard=self._heard, changed=self.async_step, pressed=self._async_pressed
        )
        self.herald = Herald(hass, entry, self.room, self.sentences, issues)
        self._lookout = Lookout(hass, issues, self.sentences)
        self._running = self._stopped = self._stepping = False
        self._pausing: dict[str, bool] = {}
        self._alarm = Alarm(hass, self.async_step)
        self._sending: list[asyncio.Task[None]] = []

    @classmethod
    async def async_open(cls, hass: HomeAssistant, entry: ConfigEntry) -> Runtime:
        """Load a room. It listens at once, and acts once Home Assistant has started."""
        issues = Issues(hass, entry)
        keeper = Keeper(hass, entry, issues)
        await async_get_origins(hass).async_find_machines()
        saved = await keeper.async_open(async_follow_units(hass, entry))
        runtime = cls(hass, entry, issues, keeper, saved)
        runtime._async_listen()
        return runtime

    @callback
    def _async_listen(self) -> None:
        hass, entry = self.hass, self.entry
        booting = hass.state is not CoreState.running

        @callback
        def start(_: HomeAssistant) -> None:
            self._running = True
            if booting:
                self.room.state.problems.patient_until = time.time() + _BOOT_PATIENCE
            else:
                self._lookout.async_count_heads()
            self._async_foresee()
            self.async_step()

        async def entry_updated(_hass: HomeAssistant, _entry: ConfigEntry) -> None:
            self._async_settings_changed()

        self._async_apply_options()
        self._async_rules_changed()
        for stop in (
            entry.add_update_listener(entry_updated),
            async_dispatcher_connect(
                hass, SIGNAL_SETTINGS.format(entry.entry_id), self._async_settings_changed
            ),
            hass.bus.async_listen(EVENT_CORE_CONFIG_UPDATE, self._async_home_changed),
            hass.bus.async_listen(EVENT_HOMEASSISTANT_STOP, self.async_close),
            async_track_time_interval(hass, self._async_chores, _CHORES, cancel_on_shutdown=True),
            async_at_started(hass, start),
        ):
            entry.async_on_unload(stop)

    @callback
    def _async_halt(self) -> None:
        self._running, self._stopped = False, True
        self.senses.async_stop()
        self.tutor.stop()
        self._alarm.async_cancel()

    async def async_close(self, _: object = None) -> None:
        """Stop, and save. Learning is not waited for."""
        self._async_halt()
        self._lookout.async_stop()
        if self.entry.disabled_by:
            self.tutor.async_take_back_offer()
            self.issues.async_remove_all()
        await self.keeper.async_close()
        self.issues.async_unload()

    @callback
    def _async_reload(self) -> None:
        if not self._stopped:
            self._async_halt()
            self.hass.config_entries.async_schedule_reload(self.entry.entry_id)

    @callback
    def async_step(self, cause: Context | None = None) -> None:
        """Let the room act on all that it has been told."""
        now = time.time()
        if not self._running:
            return
        if self._stepping:
            # An automation that our own event set off has called back in.
            self.hass.loop.call_soon(self.async_step, cause)
            return
        wake_at = now + _AFTER_A_FAULT
        self._stepping = True
        try:
            if now >= self.room.wake_at or now < self.room.state.now:
                self._async_act(now, cause)
            wake_at = self.room.wake_at
        finally:
            self._stepping = False
            if self._running:
                self._alarm.async_ring_by(wake_at)

    def _async_act(self, now: float, cause: Context | None) -> None:
        room = self.room
        in_force = room.state.guard.in_force
        commands = room.step(now)
        self._sending = [hands.send(self.hass, self.herald, command, cause) for command in commands]
        news, room.news = room.news, []
        self.herald.async_announce(news)
        if room.state.scribe.has_changes or in_force != room.state.guard.in_force or news:
            self.keeper.async_save_soon()
        async_dispatcher_send(self.hass, SIGNAL_UPDATED.format(self.entry.entry_id))

    async def async_carry_out(self, cause: Context) -> None:
        """Act on a request, and return once the calls that it led to have been made."""
        self._sending = []
        self.keeper.async_save_soon()
        self.async_step(cause)
        if unfinished := [task for task in self._sending if not task.done()]:
            await asyncio.wait(unfinished, timeout=10)

    async def _async_chores(self, _: object) -> None:
        if self._running:
            # Timers do not follow the wall clock when it is set, so the next one is made afresh.
            self._alarm.async_cancel()
            self.async_step()
            self._lookout.async_count_heads()
            self.tutor.async_learn_if_due()
            await self.keeper.async_save_if_worthwhile()

    def _heard(self, entity_id: str, sources: list[str]) -> bool:
        """Tell whether the room may read an entity's new state. It may not in a new unit."""
        known, units = self.entry.data.get(UNITS, {}), units_now(self.hass, sources)
        if not units.items() <= known.items():
            if conversions(known, units):
                self._async_reload()
                return False
            self._async_note_units(units)
        if entity_id in self.options.pause_when:
            self._async_apply_options()
        if entity_id in self._lookout.missing:
            self._lookout.async_count_heads()
        return True

    def _async_note_units(self, units: dict[str, str]) -> None:
        data = {**self.entry.data, UNITS: self.entry.data.get(UNITS, {}) | units}
        self.hass.config_entries.async_update_entry(self.entry, data=data)
        self.keeper.async_remember(units={**self.keeper.memory.units, **units})

    async def _async_home_changed(self, _: object) -> None:
        state = self.room.state
        setup = setup_of(self.hass, self.options, state.model)
        same_words = self.sentences.language == self.hass.config.language
        if self._stopped or (
            same_words and replace(setup, controls=state.setup.controls) == state.setup
        ):
            return
        self._async_halt()
        if setup.temperature_unit != state.setup.temperature_unit:
            # A thermostat shows its old numbers until it is next written.
            for entity_id in (one for one in self.options.entities if one.startswith("climate.")):
                await async_update_entity(self.hass, entity_id)
        self.hass.config_entries.async_schedule_reload(self.entry.entry_id)

    @callback
    def _async_settings_changed(self) -> None:
        if self._stopped or is_being_edited(self.hass, self.entry):
            return
        options, model, state = Options.of(self.entry), model_of(self.entry), self.room.state
        renamed = self.entry.data.get(RENAMES) and self.keeper.is_usable
        if renamed or (options.controls, options.context) != (
            self.options.controls,
            self.options.context,
        ):
            self._async_reload()
            return
        self.options = options
        self._async_apply_options()
        if model != state.model:
            state.setup = setup_of(self.hass, options, model)
            self.room.set_model(time.time(), model)
            self._async_foresee()
        self._async_rules_changed()

    @callback
    def _async_apply_options(self) -> None:
        options, now = self.options, time.time()
        for state in filter(None, map(self.hass.states.get, options.pause_when)):
            if state.state not in (STATE_UNAVAILABLE, STATE_UNKNOWN):
                self._pausing[state.entity_id] = state.state in (STATE_ON, STATE_HOME)
        # An entity with no state yet leaves learning as it was.
        was_paused = self.room.state.scribe.paused_since is not None
        paused = any(self._pausing.get(one, was_paused) for one in options.pause_when)
        self.senses.labels = options.labels
        self.room.set_mode(
            now, Mode(options.mode), {one: Mode(mode) for one, mode in options.ceilings.items()}
        )
        self.room.set_learning(now, on=options.learning and not paused)
        if options.mode != Mode.WATCH:
            self.issues.async_withdraw("ready_to_act", {})
        for actor in options.labels:
            self.issues.async_withdraw("remote_automation", {"automation": actor})
        self.keeper.async_save_soon()

    @callback
    def _async_rules_changed(self) -> None:
        self.senses.async_listen(self.options.pause_when)
        self._lookout.async_watch(self.senses.entities)
        units = units_now(self.hass, self.senses.sources)
        if fresh := {
            one: unit for one, unit in units.items() if one not in self.entry.data.get(UNITS, {})
        }:
            self._async_note_units(fresh)
        self.async_step()

    @callback
    def _async_foresee(self) -> None:
        state = self.room.state
        model = state.model
        foresee = self._lookout.async_foresee(
            model, state.setup, lambda: state.model is model and not self._stopped
        )
        self.entry.async_create_task(self.hass, foresee, "druthers clashes")

    @callback
    def _async_pressed(self, automation: str) -> None:
        words = {"automation": self.sentences.name(automation)}
        issue = Issue("remote_automation", {"automation": automation}, words, fixable=True)
        self.issues.async_raise(issue, persistent=True)
