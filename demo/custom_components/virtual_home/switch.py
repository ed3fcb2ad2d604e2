"""Virtual switches."""

from homeassistant.components.switch import SwitchEntity

from .const import Readings
from .device import VirtualToggle, async_setup_platform

__all__ = ["VirtualSwitch", "async_setup_platform"]


class VirtualSwitch(VirtualToggle, SwitchEntity):
    """On or off."""

    def _show(self, readings: Readings) -> None:
        self._attr_is_on = readings["state"]
