"""Every error, repair, action and trigger in the source has its text, in each language."""

import ast
import importlib
import json

import pytest
from homeassistant.helpers.service import async_get_all_descriptions
from homeassistant.helpers.trigger import async_get_all_descriptions as async_get_triggers
from homeassistant.setup import async_setup_component
from homeassistant.util.yaml import load_yaml

from custom_components.druthers.actions import ACTIONS
from custom_components.druthers.const import DOMAIN
from custom_components.druthers.core.errors import DruthersError
from custom_components.druthers.core.journal import JournalError
from custom_components.druthers.core.room.problems import Trouble
from custom_components.druthers.repairs import REPAIRS
from custom_components.druthers.trigger import LIMIT_EVENTS, TRIGGERS

from .forms import ENGLISH, SOURCE, placeholders

ICONS = json.loads((SOURCE / "icons.json").read_text())
# The command line's errors never reach Home Assistant.
FILES = [path for path in SOURCE.rglob("*.py") if "cli" not in path.relative_to(SOURCE).parts]


def flat(texts, path=""):
    if isinstance(texts, str):
        return {path: texts}
    return {
        at: text for key, one in texts.items() for at, text in flat(one, f"{path}.{key}").items()
    }


def calls_of(name, key_at=0):
    """Yield the key and the node of each call in the source that spells its key out."""
    for path in FILES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_call = isinstance(node, ast.Call) and getattr(node.func, "id", None) == name
            if is_call and isinstance(key := node.args[key_at], ast.Constant):
                yield key.value, node


def family_of(root):
    for path in FILES:
        parts = path.relative_to(SOURCE.parents[1]).with_suffix("").parts
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
    family = [root]
    for error in family:
        family += error.__subclasses__()
    return [one for one in family if hasattr(one, "key") and ".cli." not in one.__module__]


def test_every_error_has_text_with_its_own_facts():
    facts = [(error.key, placeholders(error.template)) for error in family_of(DruthersError)]
    refusals = [(key, {one.arg for one in call.keywords}) for key, call in calls_of("refusal")]
    assert len(facts) > 20
    assert len(refusals) > 5
    texts = {key: placeholders(one["message"]) for key, one in ENGLISH["exceptions"].items()}
    assert [(key, names) for key, names in facts + refusals if texts.get(key) != names] == []


def test_every_mistake_in_a_form_has_text():
    texts = {path.rpartition(".")[2] for path in flat(ENGLISH) if ".error." in path}
    assert {key for key, _ in calls_of("FieldError", 1)} <= texts


def test_every_repair_has_text_and_each_fixable_one_a_flow():
    keys = {key for key, _ in calls_of("Issue")}
    keys |= {*Trouble, "failed_limit", "learning_failed"}
    keys |= {error.key for error in family_of(JournalError)}
    assert set(ENGLISH["issues"]) == keys
    for key, texts in ENGLISH["issues"].items():
        assert set(texts) == {"title", "fix_flow" if key in REPAIRS else "description"}
    fixable = {
        key for key, call in calls_of("Issue") if any(one.arg == "fixable" for one in call.keywords)
    }
    assert fixable <= set(REPAIRS)


def test_names_that_users_chose_stay_out_of_markdown():
    """A repair's title is plain text. Its description is Markdown, and nothing escapes it."""
    for texts in ENGLISH["issues"].values():
        assert not placeholders(texts.get("description", "")) & {"room", "limit", "subjects"}


@pytest.mark.parametrize(
    "path", sorted(SOURCE.glob("translations/*.json")), ids=lambda one: one.stem
)
def test_each_language_has_every_text_with_the_same_placeholders(path):
    texts = flat(json.loads(path.read_text(encoding="utf-8")))
    assert {at: placeholders(text) for at, text in texts.items()} == {
        at: placeholders(text) for at, text in flat(ENGLISH).items()
    }
    # The frontend's message format takes these for an escape and a tag.
    assert [text for text in texts.values() if "'{" in text or "<" in text] == []


def fields_in(description):
    fields = {}
    for name, field in description["fields"].items():
        fields |= field.get("fields", {name: field})
    return fields


def check_described(fields, texts):
    assert set(fields) == set(texts["fields"])
    for field in fields.values():
        if select := field["selector"].get("select"):
            assert set(select["options"]) == set(
                ENGLISH["selector"][select["translation_key"]]["options"]
            )


async def test_every_action_has_selectors_text_an_icon_and_docs(hass):
    assert await async_setup_component(hass, DOMAIN, {})
    described = (await async_get_all_descriptions(hass))[DOMAIN]
    docs = (SOURCE.parents[1] / "docs" / "actions.md").read_text(encoding="utf-8")
    assert set(ICONS["services"]) == set(ENGLISH["services"]) == {one.name for one in ACTIONS}
    for action in ACTIONS:
        fields = fields_in(described[action.name])
        assert set(fields) == {"config_entry_id", *map(str, action.fields)}
        check_described(fields, ENGLISH["services"][action.name])
        assert [name for name in (action.name, *fields) if f"`{name}`" not in docs] == []


async def test_every_trigger_has_selectors_text_and_an_icon(hass):
    assert await async_setup_component(hass, DOMAIN, {})
    await hass.async_block_till_done()
    described = await async_get_triggers(hass)
    assert set(ICONS["triggers"]) == set(TRIGGERS)
    for name in TRIGGERS:
        check_described(described[f"{DOMAIN}.{name}"]["fields"], ENGLISH["triggers"][name])
    assert list(ENGLISH["selector"]["limit_event"]["options"]) == LIMIT_EVENTS


def test_the_quality_scale_gives_a_reason_for_each_exemption():
    rules = load_yaml(SOURCE / "quality_scale.yaml")["rules"]
    assert len(rules) == 54
    assert all(rule == "done" or rule["comment"] for rule in rules.values())
