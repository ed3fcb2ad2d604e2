import warnings

import pytest

from druthers import StrictCycleWarning


@pytest.fixture(autouse=True)
def _quiet_strict_cycles():
    """Many random nets have one. The tests of the warning ask for it again."""
    warnings.simplefilter("ignore", StrictCycleWarning)
