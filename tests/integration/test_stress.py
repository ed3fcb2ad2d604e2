"""The stress run again, shorter, through Home Assistant and its own contexts."""

import time
from collections import Counter
from datetime import datetime

import pytest
from homeassistant.core import callback
from homeassistant.helpers.event import async_track_state_change_event
from homeassistant.setup import async_setup_component

from benchmarks.stress.audit import Audit
from benchmarks.stress.scenario import LEVELS, SENSORS, amount, scenario
from benchmarks.stress.trace import Move, Trace, same
from benchmarks.stress.world import call_for

from .rooms import add_room

OBEY = {"action": "{{ trigger.event.data.action }}", "data": "{{ trigger.event.data.data }}"}


def readings_for(entity, level):
    if entity.startswith("cover"):
        return {"position": amount(level)}
    if entity.startswith("climate"):
        return {"state": "off"} if level == "off" else {"state": "heat", "temperature": level}
    return (
        {"state": level == "on"} if isinstance(level, str) else {"state": True, "brightness": level}
    )


def level_of(state):
    if state.state == "unavailable":
        return None
    if state.domain == "cover":
        position = state.attributes["current_position"]
        return {0: "closed", 100: "open"}.get(position, position)
    if state.state != "off" and (brightness := state.attributes.get("brightness")):
        return round(brightness / 2.55)
    return state.attributes["temperature"] if state.state == "heat" else state.state


class Run:
    """Plays a scenario, and keeps its trace."""

    def __init__(self, hass, home, script):
        self.hass, self.home, self.script = hass, home, script
        self.trace, self.began = Trace(), time.time()
        self.targets = {entity: levels[1] for entity, levels in LEVELS.items()}

    @property
    def now(self):
        return time.time() - self.began

    async def play(self):
        hass, home, script = self.hass, self.home, self.script
        devices = {
            entity: readings_for(entity, LEVELS[entity][1]) | script.quirks[entity]
            for entity in LEVELS
        }
        await home.add(devices | {sensor: {"state": False} for sensor in SENSORS})
        automation = {
            "triggers": {"trigger": "event", "event_type": "obey"},
            "actions": OBEY,
            "mode": "parallel",
        }
        assert await async_setup_component(hass, "automation", {"automation": automation})
        for entity in (*LEVELS, *SENSORS):
            self.trace.shown[entity].add(0, level_of(hass.states.get(entity)))
        async_track_state_change_event(hass, [*LEVELS, *SENSORS], self.on_state)
        hass.bus.async_listen("druthers_command", self.on_command)
        self.room = await add_room(home, list(LEVELS), model=script.model, mode="act")
        returns = [
            one._replace(time=one.time + one.seconds, kind="start")
            for one in script.events
            if one.kind == "restart"
        ]
        for event in sorted([*script.events, *returns]):
            await home.advance(max(0, event.time - self.now))
            await getattr(self, event.kind)(event)
        await home.advance(script.length - self.now)
        self.trace.overrides = [
            Move(
                datetime.fromisoformat(one["time"]).timestamp() - self.began,
                one["control"],
                one["to"],
                "person",
            )
            for one in (await self.room.call("get_journal", everyone=True))["changes"]
            if one["origin"] == "person"
        ]
        for entity in LEVELS:
            missed = (
                one.time.timestamp() - self.began
                for one in home.device(entity).commands
                if not one.obeyed
            )
            self.trace.lost += [Move(when, entity, "", "druthers") for when in missed]
        return self.trace

    @callback
    def on_state(self, event):
        self.trace.shown[event.data["entity_id"]].add(self.now, level_of(event.data["new_state"]))

    @callback
    def on_command(self, event):
        self.note(event.data["control"], event.data["to"], "druthers")

    def note(self, entity, level, by):
        changes = not same(entity, level, self.targets[entity])
        self.trace.moves.append(Move(self.now, entity, level, by, changes))
        self.targets[entity] = level

    async def sense(self, event):
        await self.home.set(event.entity, state=event.level == "on")

    async def dropout(self, event):
        await self.home.set(event.entity, unavailable_for=event.seconds)

    async def restart(self, event):
        self.trace.downtimes.append((self.now, self.now + event.seconds))
        assert await self.hass.config_entries.async_unload(self.room.entry.entry_id)

    async def start(self, event):
        assert await self.hass.config_entries.async_setup(self.room.entry.entry_id)

    async def person(self, event):
        place = len(self.trace.moves)
        self.note(event.entity, event.level, "person")
        if event.how == "wall":
            await self.home.set(event.entity, **readings_for(event.entity, event.level))
        else:
            call, commands = self.call(event), self.home.device(event.entity).commands
            count = len(commands)
            await self.home.ui(call["action"], **call["data"])
            if not any(command.obeyed for command in commands[count : count + 1]):
                self.trace.moves[place] = self.trace.moves[place]._replace(changes=False)

    async def automation(self, event):
        self.note(event.entity, event.level, "automation")
        self.hass.bus.async_fire("obey", self.call(event))
        await self.home.settle()

    @staticmethod
    def call(event):
        service, data = call_for(event.entity, event.level)
        action = f"{event.entity.partition('.')[0]}.{service}"
        return {"action": action, "data": {"entity_id": event.entity, **data}}


@pytest.mark.parametrize("seed", [101, 102, 103])
async def test_a_day_of_everything_at_once(hass, home, seed, record_property):
    script = scenario(seed, days=1)
    audit = Audit(script, await Run(hass, home, script).play())
    assert not any(audit.faults().values())
    assert audit.checked["commands after a person's change"] > 10
    counts = Counter(audit.attribution(audit.trace.overrides))
    record_property("attribution", dict(counts))
    assert counts["rightly logged"] / counts["logged"] >= 0.99
    assert counts["noticed"] / counts["by hand"] >= 0.97
