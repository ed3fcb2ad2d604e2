"""Names and validators that the devices share."""

from typing import Any

import probatio

DOMAIN = "virtual_home"

type Readings = dict[str, Any]

NUMBER = probatio.Coerce(float)
PERCENT = probatio.All(NUMBER, probatio.Range(min=0, max=100))
SECONDS = probatio.All(NUMBER, probatio.Range(min=0))
