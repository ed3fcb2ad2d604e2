"""Our reading of hassfest's rules. hassfest itself is not on PyPI, and runs only on GitHub.

It checks every manifest.json in the checkout, so the demo's integration is held to them too.
"""

import re
from string import Formatter
from typing import get_args, get_type_hints

import pytest
from homeassistant.const import Platform
from homeassistant.helpers.selector import validate_selector
from homeassistant.loader import Manifest
from homeassistant.util.yaml import load_yaml_dict
from packaging.version import Version

from .files import INTEGRATION, ROOT, read_json
from .imports import imported_by

FOLDERS = [path.parent for path in ROOT.glob("*/custom_components/*/manifest.json")]
FOLDERS.append(INTEGRATION)
TRANSLATIONS = [path for folder in FOLDERS for path in sorted(folder.glob("translations/*.json"))]

REQUIRED_KEYS = {"domain", "name", "codeowners", "documentation", "iot_class", "version"}
MANIFEST_TYPES = get_type_hints(Manifest)
IOT_CLASSES = {"assumed_state", "calculated", "local_polling", "local_push"}
# Of the integrations that may be imported without being declared, those that we might use.
ALWAYS_THERE = {*Platform, "diagnostics", "homeassistant", "repairs", "websocket_api"}

FIELD_KEYS = {"name", "description", "required", "advanced", "default", "example", "selector"}
SECTIONS = {
    *("title", "common", "config", "config_subentries", "options", "selector", "device"),
    *("entity", "exceptions", "issues", "services", "triggers", "conditions"),
}
FLOW_KEYS = {"step", "error", "abort", "progress", "create_entry", "flow_title", "initiate_flow"}
STEP_KEYS = {
    *("title", "description", "data", "data_description", "submit", "sections"),
    *("menu_options", "menu_option_descriptions"),
}
KEY = re.compile(r"(?![-_])[a-z0-9_-]+(?<![-_])")
URL_OR_HTML = re.compile(r"://|www\.|<[a-z/]", re.IGNORECASE)

each_integration = pytest.mark.parametrize("folder", FOLDERS, ids=lambda one: one.name)
each_language = pytest.mark.parametrize("path", TRANSLATIONS, ids=lambda one: one.stem)


def optional_json(path):
    return read_json(path) if path.exists() else {}


def leaves(tree, path=()):
    if not isinstance(tree, dict):
        return [(path, tree)]
    return [leaf for key, child in tree.items() for leaf in leaves(child, (*path, key))]


@each_integration
def test_the_manifest_has_known_keys_in_order(folder):
    manifest = read_json(folder / "manifest.json")
    assert REQUIRED_KEYS <= manifest.keys() <= MANIFEST_TYPES.keys()
    assert list(manifest) == ["domain", "name", *sorted(manifest.keys() - {"domain", "name"})]


@each_integration
def test_the_manifest_has_valid_values(folder):
    manifest = read_json(folder / "manifest.json")
    assert manifest["domain"] == folder.name
    assert str(Version(manifest["version"])) == manifest["version"]
    assert manifest["iot_class"] in IOT_CLASSES
    assert manifest["integration_type"] in get_args(MANIFEST_TYPES["integration_type"])
    assert re.match(r"https://(?!www\.home-assistant\.io)", manifest["documentation"])
    assert all(owner.startswith("@") for owner in manifest["codeowners"])
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", one) for one in manifest["requirements"])
    assert manifest.get("config_flow", False) == (folder / "config_flow.py").exists()


@each_integration
def test_every_integration_that_is_imported_is_declared(folder):
    manifest = read_json(folder / "manifest.json")
    before, after = (set(manifest.get(key, ())) for key in ("dependencies", "after_dependencies"))
    names = (name.split(".") for name in imported_by(folder.rglob("*.py")))
    used = {parts[2] for parts in names if parts[:2] == ["homeassistant", "components"]}
    # Offering a platform, such as logbook.py, allows importing the integration that loads it.
    platforms = {path.stem for path in folder.iterdir()}
    assert used - ALWAYS_THERE - platforms - before - after == set()
    assert not before & after


@each_integration
def test_an_integration_with_async_setup_has_a_config_schema(folder):
    source = (folder / "__init__.py").read_text(encoding="utf-8")
    assert "def async_setup(" not in source or re.search(r"^CONFIG_SCHEMA\b", source, re.MULTILINE)


@each_integration
def test_actions_and_their_sections_and_fields_are_named(folder):
    texts = optional_json(folder / "translations" / "en.json").get("services", {})
    icons = optional_json(folder / "icons.json").get("services", {})
    for name, action in load_yaml_dict(folder / "services.yaml").items():
        own = texts.get(name, {})
        assert action.keys() <= {"name", "description", "target", "fields"}, name
        assert {"name", "description"} <= (action | own).keys(), name
        fields = dict(action["fields"])
        sections = {key: fields.pop(key) for key in list(fields) if "fields" in fields[key]}
        assert sections.keys() == own.get("sections", {}).keys(), name
        assert sections.keys() >= icons.get(name, {}).get("sections", {}).keys(), name
        for key, section in sections.items():
            assert "name" in own["sections"][key], (name, key)
            assert not fields.keys() & section["fields"].keys(), (name, key)
            fields |= section["fields"]
        for key, field in fields.items():
            assert field.keys() <= FIELD_KEYS, (name, key)
            assert "name" in field | own.get("fields", {}).get(key, {}), (name, key)
            validate_selector(field["selector"])


def test_icons_are_material_icons_and_no_state_repeats_the_default():
    icons = dict(leaves(read_json(INTEGRATION / "icons.json")))
    for path, icon in icons.items():
        assert re.fullmatch(r"mdi:[a-z0-9-]+", icon), path
        assert all(map(KEY.fullmatch, path)), path
        assert path[-2] != "state" or icon != icons.get((*path[:-2], "default")), path


@each_language
def test_texts_are_plain(path):
    for place, text in leaves(read_json(path)):
        assert text == text.strip() != "", place
        assert not URL_OR_HTML.search(text), place
        assert "[%key:" not in text, place
        assert not re.search(r"'\{\w+\}'", text), place
        names = [name for _, name, _, _ in Formatter().parse(text) if name is not None]
        assert all(name.isidentifier() for name in names), place


@each_language
def test_translations_have_known_sections_and_keys(path):
    texts = read_json(path)
    assert texts.keys() <= SECTIONS
    for section in texts.keys() - {"title", "config", "config_subentries", "options", "issues"}:
        for place, _ in leaves(texts[section], (section,)):
            assert all(map(KEY.fullmatch, place)), place


@each_language
def test_flows_have_known_parts(path):
    texts = read_json(path)
    repairs = [issue["fix_flow"] for issue in texts["issues"].values() if "fix_flow" in issue]
    subentries = texts["config_subentries"].values()
    for flow in subentries:
        assert flow.pop("entry_type")
        assert "user" in flow["initiate_flow"]
    for flow in texts["config"], texts["options"], *subentries, *repairs:
        assert {"step"} <= flow.keys() <= FLOW_KEYS
        for name, step in flow["step"].items():
            assert step.keys() <= STEP_KEYS, name
            for part in step, *step.get("sections", {}).values():
                assert part.get("data_description", {}).keys() <= part.get("data", {}).keys(), name
