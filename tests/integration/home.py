"""A home of virtual devices, and the people in it."""

from homeassistant.core import Context, SupportsResponse, callback
from homeassistant.helpers.event import async_track_state_change_event

from custom_components.virtual_home.hub import DATA_HUB, validate_descriptions


class Home:
    """Every coroutine returns once all that can happen without time passing has happened."""

    def __init__(self, hass, clock, resident):
        self.hass = hass
        self.resident = resident
        self._clock = clock
        self._hub = hass.data[DATA_HUB]

    async def add(self, descriptions):
        """Add devices, such as `{"light.hall": {}, "cover.blinds": {"position": 100}}`."""
        await self._hub.async_add(validate_descriptions(descriptions))
        await self.settle()
        missing = [entity_id for entity_id in descriptions if self.state(entity_id) is None]
        assert not missing, f"Not set up: {missing}"

    async def set(self, entity_id, /, **changes):
        """Change readings or quirks with no service call: a wall switch, or the device itself."""
        self.device(entity_id).async_set(**changes)
        await self.settle()

    async def ui(self, action, entity_id=None, /, *, user=None, **data):
        """Call an action as a logged-in user, by default the resident, who is not an admin."""
        context = Context(user_id=(user or self.resident).id)
        return await self.call(action, entity_id, context=context, **data)

    async def call(self, action, entity_id=None, /, *, context=None, **data):
        """Call an action, by default with no user, and return its response if it has one."""
        domain, service = action.split(".")
        services = self.hass.services
        responds = services.supports_response(domain, service) is not SupportsResponse.NONE
        response = await services.async_call(
            domain,
            service,
            data | ({"entity_id": entity_id} if entity_id else {}),
            blocking=True,
            context=context,
            return_response=responds,
        )
        await self.settle()
        return response

    async def advance(self, seconds):
        """Let time pass, firing each timer at its own moment."""
        await self._clock.advance(seconds)

    async def settle(self):
        await self.advance(0)

    def device(self, entity_id):
        return self._hub.device(entity_id)

    def commands(self, entity_id):
        """Return `(action, data)` for each command the device got, obeyed or not."""
        return [(command.action, command.data) for command in self.device(entity_id).commands]

    def state(self, entity_id, attribute=None):
        """Return what Home Assistant shows: the state, or one attribute."""
        state = self.hass.states.get(entity_id)
        return state and (state.attributes.get(attribute) if attribute else state.state)

    def watch(self, entity_id):
        """Return a list that gathers the entity's states from now on."""
        states = []
        gather = callback(lambda event: states.append(event.data["new_state"]))
        async_track_state_change_event(self.hass, entity_id, gather)
        return states
