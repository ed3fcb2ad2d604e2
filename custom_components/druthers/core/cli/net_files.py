"""Nets in YAML, JSON and GenCPnet's XML.

Every value is read as text, so that `on`, `22:00` and `1` are the same on the command line.
"""

import json
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from ..nets.cpnet import CPNet
from ..nets.errors import StrictCycleWarning
from ..nets.possibilistic.net import PossibilisticNet
from ..nets.shapes import at_most, mapping, one_or_more
from . import gencpnet
from .files import MAX_BYTES, MEGABYTE, InputError, opened

MAX_YAML_BYTES = MEGABYTE
MAX_DEPTH = 12
MAX_ITEMS = 2_000_000


def load_net(path: Path) -> CPNet | PossibilisticNet:
    """Read a net by its file's suffix. One with weights is possibilistic."""
    parse = {".json": _json, ".xml": gencpnet.read_net}.get(path.suffix.lower(), _yaml)
    with opened(path, MAX_YAML_BYTES if parse is _yaml else MAX_BYTES) as text:
        try:
            document = mapping(_as_text(parse(text)), "net")
        except RecursionError:
            raise InputError(f"more than {MAX_DEPTH} levels of nesting") from None
        rules = one_or_more(document.get("preferences"))
        if "combine" in document or any(isinstance(r, dict) and "weights" in r for r in rules):
            return PossibilisticNet.from_dict(document)
        with warnings.catch_warnings(action="ignore", category=StrictCycleWarning):
            return CPNet.from_dict(document)


class _TextLoader(yaml.BaseLoader):
    """Refuses what YAML's scanner would be slow on, and keys that would hide one another."""

    def fetch_flow_collection_start(self, token_class: Any) -> None:
        at_most(self.flow_level + 1, MAX_DEPTH, f"line {self.line + 1}", "levels of nesting")
        super().fetch_flow_collection_start(token_class)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        built = super().construct_mapping(node, deep)
        _unique(((key.value, None) for key, _ in node.value), f"line {node.start_mark.line + 1}: ")
        return built


def _yaml(text: str) -> object:
    try:
        return yaml.load(text, _TextLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"line {line}: {error.problem}") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(str(error).splitlines()[0]) from None


def _json(text: str) -> object:
    try:
        return json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_unique
        )
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}: {error.msg}") from None


def _unique(pairs: Iterable[tuple[str, object]], place: str = "") -> dict[str, object]:
    built = {}
    for key, value in pairs:
        if key in built:
            raise InputError(f"{place}the key {key[:40]!r} appears twice")
        built[key] = value
    return built


def _as_text(document: object) -> object:
    """Spell out JSON's booleans, and bound the depth and the size with YAML's aliases expanded."""
    items = 0

    def convert(data: object, depth: int) -> object:
        nonlocal items
        if not isinstance(data, list | dict):
            return str(data).lower() if isinstance(data, bool) else data
        items += len(data)
        at_most(depth, MAX_DEPTH, "net", "levels of nesting")
        at_most(items, MAX_ITEMS, "net", "items")
        if isinstance(data, list):
            return [convert(item, depth + 1) for item in data]
        return {key: convert(item, depth + 1) for key, item in data.items()}

    return convert(document, 1)
