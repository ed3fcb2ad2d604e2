"""Versions that are written in several places agree."""

import tomllib

from homeassistant.const import __version__ as tested_version
from packaging.version import Version

from .files import HACS, MANIFEST, PROJECT, ROOT


def test_the_integration_the_wheel_and_the_lock_have_one_version():
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    own = next(package for package in locked if package["name"] == "druthers")
    assert MANIFEST["version"] == PROJECT["version"] == own["version"]


def test_the_integration_and_the_wheel_pin_the_same_solver():
    assert [one for one in PROJECT["dependencies"] if "==" in one] == MANIFEST["requirements"]


def test_the_tests_run_on_a_supported_home_assistant():
    assert Version(HACS["homeassistant"]) <= Version(tested_version)
