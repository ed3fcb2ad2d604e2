"""`scripts/demo --check`, as a newcomer runs it."""

import re
import subprocess
from pathlib import Path

DEMO = Path(__file__).parents[2] / "scripts" / "demo"


def test_the_demo_learns_and_chooses():
    done = subprocess.run(
        [DEMO, "--check"], capture_output=True, text=True, timeout=600, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"From \d+ simulated overrides", done.stdout)
    assert re.search(r"Blinds: .* when .*Weather", done.stdout)
    assert re.search(r"moved +Blinds goes to closed because", done.stdout)
    assert re.search(r"http://127\.0\.0\.1:\d+/druthers\n", done.stdout)
    assert "demo / druthers" in done.stdout
