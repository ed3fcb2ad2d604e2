"""Prints what the installed Home Assistant would fetch while booting the test home."""

import json
from pathlib import Path

from homeassistant import bootstrap, components
from homeassistant.auth.mfa_modules import totp
from homeassistant.requirements import DISCOVERY_INTEGRATIONS

from demo.config_dir import COMPONENTS, INTEGRATIONS

BUILT_IN = Path(components.__file__).parent
# Its release can lag behind the version that Home Assistant pins.
FRONTEND = "home-assistant-frontend"


def _needs(manifest: dict[str, list[str]]) -> list[str]:
    """List the integrations whose requirements are installed along with this one's."""
    discovery = [name for name, keys in DISCOVERY_INTEGRATIONS.items() if manifest.keys() & keys]
    return [*manifest.get("dependencies", ()), *manifest.get("after_dependencies", ()), *discovery]


def main() -> None:
    """Print one requirement a line, leaving out those of Druthers itself."""
    domains = {*bootstrap.CORE_INTEGRATIONS, *bootstrap.DEFAULT_INTEGRATIONS, *COMPONENTS, "isal"}
    for folder in INTEGRATIONS:
        domains.update(_needs(json.loads((folder / "manifest.json").read_bytes())))
    waiting, requirements = list(domains), set(totp.REQUIREMENTS)
    while waiting:
        manifest = json.loads((BUILT_IN / waiting.pop() / "manifest.json").read_bytes())
        requirements.update(manifest.get("requirements", ()))
        waiting += set(_needs(manifest)) - domains
        domains.update(waiting)
    for requirement in sorted(requirements):
        print(requirement.replace(f"{FRONTEND}==", f"{FRONTEND}<="))


if __name__ == "__main__":
    main()
