"""`scripts/release`, run in a repository of its own."""

import os
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from .files import INTEGRATION, MANIFEST, ROOT


def git(folder, *arguments):
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True)


def release(repository, *arguments, **environment):
    command = [repository / "scripts" / "release", *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, text=True, check=False
    )


def built(repository, **environment):
    done = release(repository, **environment)
    assert done.returncode == 0, done.stderr
    return repository / "dist" / "druthers.zip"


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "repository"
    caches = shutil.ignore_patterns("__pycache__")
    for source in INTEGRATION, ROOT / "scripts":
        shutil.copytree(source, folder / source.relative_to(ROOT), ignore=caches)
    shutil.copy(ROOT / "LICENSE", folder)
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "commit", "--no-gpg-sign", "--message", "Release")
    return folder


def test_the_zip_is_the_integration_and_its_licence(repository):
    folder = repository / INTEGRATION.relative_to(ROOT)
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }
    with ZipFile(built(repository)) as archive:
        found = {one.filename: archive.read(one) for one in archive.infolist() if not one.is_dir()}
    assert found == files | {"LICENSE": (ROOT / "LICENSE").read_bytes()}
    assert {"manifest.json", "frontend/druthers.js", "translations/en.json"} <= found.keys()


def test_a_commit_gives_the_same_bytes_in_any_clone_at_any_time(repository, tmp_path):
    clone = tmp_path / "clone"
    git(tmp_path, "clone", "--config", "core.autocrlf=input", repository, clone)
    git(clone, "config", "core.autocrlf", "true")
    for name in "const.py", "stray.py":
        (clone / INTEGRATION.relative_to(ROOT) / name).write_text("uncommitted = True\n")
    assert built(clone, TZ="Asia/Tokyo").read_bytes() == built(repository, TZ="UTC").read_bytes()


def test_a_tag_must_name_the_version(repository):
    refused = release(repository, "v0.0.0")
    assert refused.returncode == 1
    assert f"v{MANIFEST['version']}" in refused.stderr
    assert not (repository / "dist").exists()
    assert release(repository, f"v{MANIFEST['version']}").returncode == 0
