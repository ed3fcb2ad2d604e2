"""Prepares a configuration folder whose Home Assistant talks to loopback only."""

import json
import shutil
import socket
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

HOST = "127.0.0.1"
DEMO = Path(__file__).parent
INTEGRATIONS = (
    DEMO.parent / "custom_components" / "druthers",
    DEMO / "custom_components" / "virtual_home",
)

CORE_CONFIG = {
    "name": "Home",
    "latitude": 52.37,
    "longitude": 4.89,
    "elevation": 0,
    "unit_system": "metric",
    "time_zone": "Europe/Amsterdam",
    "country": "NL",
    "currency": "EUR",
}
# Home Assistant adds the input_* helpers by itself.
COMPONENTS = ("frontend", "config", "recorder", "history", "logbook", "sun")
# Where the frontend's editors save, and what each file holds when empty.
EDITED_FILES = {
    "automation": ("automations.yaml", "[]"),
    "scene": ("scenes.yaml", "[]"),
    "script": ("scripts.yaml", "{}"),
}


def free_port(wanted: int = 0) -> int:
    """Return a loopback port that nothing listens on. Raise `OSError` if the wanted one is taken."""
    with socket.create_server((HOST, wanted)) as probe:
        return int(probe.getsockname()[1])


def prepare(folder: Path, port: int, config: Mapping[str, Any]) -> None:
    """Fill a new or empty folder. `config` holds further sections of configuration.yaml."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        raise FileExistsError(f"{folder} is not empty")
    _write_storage(folder / ".storage", port)
    _write_configuration(folder, config)
    for source in INTEGRATIONS:
        shutil.copytree(
            source,
            folder / "custom_components" / source.name,
            ignore=shutil.ignore_patterns("__pycache__"),
        )


def _write_storage(storage: Path, port: int) -> None:
    # Both load by default. Marketplace fetches a catalogue, and Analytics opens mDNS sockets.
    disabled_entries: list[dict[str, Any]] = [
        {
            "entry_id": domain,
            "domain": domain,
            "title": domain,
            "data": {},
            "version": 1,
            "source": "system",
            "disabled_by": "user",
        }
        for domain in ("marketplace", "analytics")
    ]
    files = {
        # In YAML this would be a five-minute trial, after which all interfaces are bound.
        "http": (1, {"server_host": [HOST], "server_port": port}),
        # The core_config step would start integrations that use the internet.
        "onboarding": (4, {"done": ["core_config", "analytics", "integration"]}),
        "core.config_entries": (1, {"entries": disabled_entries}),
        "core.network": (1, {"configured_adapters": ["lo"]}),
    }
    storage.mkdir()
    for key, (version, data) in files.items():
        document = {"version": version, "minor_version": 1, "key": key, "data": data}
        (storage / key).write_text(json.dumps(document), encoding="utf-8")


def _write_configuration(folder: Path, config: Mapping[str, Any]) -> None:
    sections = {
        **{component: {} for component in COMPONENTS},
        **config,
        "homeassistant": CORE_CONFIG | config.get("homeassistant", {}),
    }
    text = yaml.safe_dump(sections, allow_unicode=True, sort_keys=False)
    for domain, (name, empty) in EDITED_FILES.items():
        (folder / name).write_text(f"{empty}\n", encoding="utf-8")
        text += f"{domain} ui: !include {name}\n"
    (folder / "configuration.yaml").write_text(text, encoding="utf-8")
