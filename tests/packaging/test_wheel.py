"""The wheel, built from the source distribution as a release is."""

import shutil
import subprocess
import sys
from zipfile import ZipFile

from .files import INTEGRATION, PROJECT, ROOT


def test_the_wheel_holds_only_the_core_and_its_command(tmp_path):
    # The uv that scripts/setup ran has the build backend in its cache.
    uv = shutil.which("uv", path=ROOT / ".conda" / "bin") or "uv"
    options = ["--quiet", "--offline", "--python", sys.executable, "--out-dir", tmp_path]
    subprocess.run([uv, "build", *options], cwd=ROOT, check=True)

    core, metadata = INTEGRATION / "core", f"druthers-{PROJECT['version']}.dist-info/"
    sources = [*core.rglob("*.py"), core / "py.typed"]
    with ZipFile(tmp_path / f"druthers-{PROJECT['version']}-py3-none-any.whl") as wheel:
        assert {name for name in wheel.namelist() if not name.startswith(metadata)} == {
            f"druthers/{path.relative_to(core).as_posix()}" for path in sources
        }
        assert b"druthers = druthers.cli:main" in wheel.read(f"{metadata}entry_points.txt")
        assert b"MIT" in wheel.read(f"{metadata}licenses/LICENSE")
