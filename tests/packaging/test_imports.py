"""Nothing is imported that an installation would lack."""

from importlib.metadata import requires

from .files import INTEGRATION, MANIFEST, PROJECT
from .imports import distributions_used_by, names_of

CORE = INTEGRATION / "core"


def test_the_integration_imports_only_what_home_assistant_ships_or_installs_for_it():
    files = [path for path in INTEGRATION.rglob("*.py") if CORE / "cli" not in path.parents]
    shipped = names_of(["homeassistant", *requires("homeassistant")])
    assert distributions_used_by(files) - shipped == names_of(MANIFEST["requirements"])


def test_the_wheel_declares_just_what_the_core_imports():
    assert distributions_used_by(CORE.rglob("*.py")) == names_of(PROJECT["dependencies"])
