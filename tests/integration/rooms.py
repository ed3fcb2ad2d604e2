"""A Druthers room in the test home, driven as a user would drive it."""

import yaml
from homeassistant.helpers import issue_registry as ir
from pytest_homeassistant_custom_component.common import async_capture_events

from custom_components.druthers.const import DOMAIN


class TestRoom:
    __test__ = False

    def __init__(self, home, entry):
        self.home, self.entry = home, entry
        self.limit_events = async_capture_events(home.hass, "druthers_limit")

    async def call(self, action, context=None, **data):
        """Call one of the room's actions, and return its response."""
        data["config_entry_id"] = self.entry.entry_id
        return await self.home.call(f"{DOMAIN}.{action}", context=context, **data)

    async def state(self, model):
        """Import a model, given as YAML text or as an object."""
        model = yaml.safe_load(model) if isinstance(model, str) else model
        return await self.call("import_model", model=model)

    async def set_mode(self, mode):
        await self.home.call("select.select_option", self.entity("select", "mode"), option=mode)

    def entity(self, domain, key):
        return f"{domain}.{self.entry.title.lower().replace(' ', '_')}_{key}"

    async def choose(self, **data):
        """Return the choices by control."""
        response = await self.call("choose_preferred_state", **data)
        return {choice["control"]: choice for choice in response["choices"]}

    async def overrides(self):
        """Return each override as its list of (control, from, to)."""
        return [
            [(change["control"], change["from"], change["to"]) for change in override["changes"]]
            for override in (await self.call("get_journal"))["overrides"]
        ]

    async def held(self):
        """Return the controls that an explicit choice would leave alone for someone's sake."""
        choices = await self.choose(apply=False)
        return {control for control, choice in choices.items() if "held_until" in choice}

    def repairs(self):
        """Return the placeholders of each open repair, by its kind."""
        issues = ir.async_get(self.home.hass).issues.values()
        return {
            issue.translation_key: issue.translation_placeholders
            for issue in issues
            if issue.domain == DOMAIN and issue.active
        }

    def alerts(self):
        """Return the type of each limit event so far."""
        return [event.data["type"] for event in self.limit_events]

    async def reload(self):
        assert await self.home.hass.config_entries.async_reload(self.entry.entry_id)
        await self.home.settle()


async def add_room(home, controls, context=(), *, model=None, mode=None, name="Living room"):
    """Set up a room through the config flow. A control may name a facet, such as `cover.a:tilt`."""
    hass = home.hass
    entities = list(dict.fromkeys(control.partition(":")[0] for control in controls))
    flow = await hass.config_entries.flow.async_init(DOMAIN, context={"source": "user"})
    answer = {"name": name, "controls": entities, "context": list(context)}
    while flow["type"] == "form":
        assert not flow["errors"], flow
        flow = await hass.config_entries.flow.async_configure(flow["flow_id"], answer)
        answer = {}
    entry = flow["result"]
    await home.settle()
    hass.config_entries.async_update_entry(entry, options={**entry.options, "controls": controls})
    await home.settle()
    room = TestRoom(home, entry)
    if model:
        await room.state(model)
    if mode:
        await room.set_mode(mode)
    return room
