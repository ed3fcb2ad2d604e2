"""Fills in forms as a user would, and checks on the way that no screen shows a raw key."""

import json
import re
from functools import reduce
from pathlib import Path

import probatio
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.data_entry_flow import section
from homeassistant.helpers import config_validation as cv
from homeassistant.helpers import issue_registry as ir
from homeassistant.setup import async_setup_component

from custom_components import druthers
from custom_components.druthers.const import DOMAIN

SOURCE = Path(druthers.__file__).parent
ENGLISH = json.loads((SOURCE / "translations" / "en.json").read_text(encoding="utf-8"))


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


class Dialog:
    """One flow. `screen` is what it shows now."""

    def __init__(self, home, manager, screen, *path):
        self._home, self._manager = home, manager
        self._texts = reduce(dict.get, path, ENGLISH)
        self._show(screen)

    def _show(self, screen):
        self.screen = screen
        if screen["type"] == "abort":
            assert screen["reason"] in self._texts["abort"]
        if screen["type"] not in ("form", "menu"):
            return
        texts = self._texts["step"][self.step]
        shown = [texts["title"], texts.get("description", "")]
        shown += [self._texts["error"][key] for key in self.errors.values()]
        assert placeholders(" ".join(shown)) <= set(screen["description_placeholders"] or ())
        if screen["type"] == "menu":
            assert set(screen["menu_options"]) <= set(texts["menu_options"])
            return
        assert set(self.errors) <= {"base", *self.fields}
        self._check_fields(screen["data_schema"], texts)
        json.dumps(
            probatio.to_field_list(screen["data_schema"], custom_serializer=cv.custom_serializer)
        )

    def _check_fields(self, schema, texts):
        for field, kind in schema.schema.items():
            if isinstance(kind, section):
                self._check_fields(kind.schema, texts["sections"][field])
            else:
                assert texts["data"][field]
                assert texts["data_description"][field]

    @property
    def step(self):
        return self.screen.get("step_id")

    @property
    def errors(self):
        return self.screen.get("errors") or {}

    @property
    def fields(self):
        return {str(field): kind for field, kind in self.screen["data_schema"].schema.items()}

    @property
    def text(self):
        """The description, as Markdown."""
        description = self._texts["step"][self.step]["description"]
        return description.format_map(self.screen["description_placeholders"])

    def offered(self, field):
        """Return a list's values by their labels."""
        return {one["label"]: one["value"] for one in self.fields[field].config["options"]}

    def filled_in(self, schema=None):
        """Return what the form holds before anyone touches it."""
        values = {}
        for field, kind in (schema or self.screen["data_schema"]).schema.items():
            if isinstance(kind, section):
                values[str(field)] = self.filled_in(kind.schema)
            elif field.description:
                values[str(field)] = field.description["suggested_value"]
            elif field.default is not probatio.UNDEFINED:
                values[str(field)] = field.default()
        return values

    async def send(self, answers):
        self._show(await self._manager.async_configure(self.screen["flow_id"], answers))
        await self._home.settle()
        return self

    async def submit(self, **changes):
        """Change some fields, where None clears one, and submit the form."""
        answers = self.filled_in() | changes
        return await self.send({key: one for key, one in answers.items() if one is not None})

    async def click(self, option):
        return await self.send({"next_step_id": option})

    async def go(self, *steps):
        """Click each word and submit each mapping, and expect no error."""
        for step in steps:
            await (self.click(step) if isinstance(step, str) else self.submit(**step))
            assert not self.errors, self.screen
        return self


async def open_setup(home, entry=None):
    flows = home.hass.config_entries.flow
    context = {"source": "reconfigure", "entry_id": entry.entry_id} if entry else {"source": "user"}
    return Dialog(home, flows, await flows.async_init(DOMAIN, context=context), "config")


async def open_options(room, item):
    flows = room.home.hass.config_entries.options
    dialog = Dialog(room.home, flows, await flows.async_init(room.entry.entry_id), "options")
    return await dialog.click(item)


async def open_rule(room, kind, title=None):
    """Open the dialog that adds a preference or a limit, or that changes the one with a title."""
    flows, context = room.home.hass.config_entries.subentries, {"source": "user"}
    if title:
        (subentry,) = (one for one in room.entry.subentries.values() if one.title == title)
        context = {"source": "reconfigure", "subentry_id": subentry.subentry_id}
    screen = await flows.async_init((room.entry.entry_id, kind), context=context)
    return Dialog(room.home, flows, screen, "config_subentries", kind)


async def add_rule(room, kind, *steps):
    dialog = await (await open_rule(room, kind)).go(*steps, "save")
    assert dialog.screen["type"] == "create_entry"


def condition(entity_id, *states, **answers):
    """Return the steps that add a test of an entity."""
    return "add_entity_test", {"entity_id": entity_id}, {"state": list(states), **answers}


async def open_repair(room, key):
    hass = room.home.hass
    assert await async_setup_component(hass, "repairs", {})
    (issue,) = (one for one in ir.async_get(hass).issues.values() if one.translation_key == key)
    flows = repairs_flow_manager(hass)
    screen = await flows.async_init(DOMAIN, data={"issue_id": issue.issue_id})
    return Dialog(room.home, flows, screen, "issues", key, "fix_flow")


async def exported(room, section):
    return (await room.call("export_model"))["model"][section]
