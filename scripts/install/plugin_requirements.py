"""Prints what the test plugin needs, without the pins that belong to one Home Assistant."""

from importlib.metadata import requires

from packaging.requirements import Requirement

if __name__ == "__main__":
    for needed in map(Requirement, requires("pytest-homeassistant-custom-component") or ()):
        print(needed if needed.name.startswith(("pytest", "syrupy")) else needed.name)
