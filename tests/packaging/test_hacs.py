"""The rules of the HACS check that depend on files. The check itself runs only on GitHub."""

import pytest
from PIL import Image

from .files import HACS, INTEGRATION, MANIFEST, ROOT

KNOWN_KEYS = {
    *("name", "content_in_root", "country", "filename", "hacs", "hide_default_branch"),
    *("homeassistant", "persistent_directory", "render_readme", "zip_release"),
}


def test_hacs_json_has_a_name_and_no_unknown_keys():
    assert HACS["name"] == MANIFEST["name"]
    assert HACS.keys() <= KNOWN_KEYS


def test_a_branch_installs_without_a_release():
    """With `zip_release`, even a branch is looked for among the assets of a release."""
    assert not HACS.keys() & {"zip_release", "hide_default_branch", "content_in_root"}


def test_the_repository_holds_one_integration_a_readme_and_a_licence():
    folders = [path for path in INTEGRATION.parent.iterdir() if path.name != "__pycache__"]
    assert folders == [INTEGRATION]
    assert MANIFEST["name"] in (ROOT / "README.md").read_text(encoding="utf-8")
    assert (ROOT / "LICENSE").read_text(encoding="utf-8").startswith("MIT License")


def test_the_manifest_says_where_to_report_a_fault_and_to_whom():
    assert MANIFEST["issue_tracker"].startswith("https://")
    assert MANIFEST["codeowners"]


@pytest.mark.parametrize(("name", "side"), [("icon.png", 256), ("icon@2x.png", 512)])
def test_the_brand_icon_is_a_square_png(name, side):
    with Image.open(INTEGRATION / "brand" / name) as icon:
        assert (icon.format, icon.size) == ("PNG", (side, side))
