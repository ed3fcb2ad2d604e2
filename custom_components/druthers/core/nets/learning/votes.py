"""How strongly each claim speaks for or against the rules of one variable.

Take `a ≿ b` to hold when every variable that differs passes the paper's positive clause. Then a
claim says much about one variable only when the others pass: if one of them fails, a denial is
already explained, and an affirmation is likely noise. A vote is the log of that likelihood ratio.
"""

from collections.abc import Mapping
from math import log, prod

from ..table import Table
from .data import Claim, Data

_NOISE = 0.07
# The chance that a variable passes: with no tables yet, and when a table says yes or no.
_UNTRIED, _PASSED, _FAILED = 0.6, 0.9, 0.15
# Without this floor, one comparison over many variables could not start a rule.
_LEAST_UNTRIED = 0.1


def votes(data: Data, tables: Mapping[int, Table] | None) -> dict[int, list[float]]:
    """List a vote from -1 to 1 for each of `data.claims`, given the tables learned so far."""
    cast: dict[int, list[float]] = {variable: [] for variable in data.learned}
    for claim in data.all_claims:
        differing = claim.example.differing
        if tables is None:
            others = [max(_UNTRIED ** (len(differing) - 1), _LEAST_UNTRIED)] * len(differing)
        else:
            chances = [_PASSED if _passes(claim, v, tables[v]) else _FAILED for v in differing]
            together = prod(chances)
            others = [together / chance for chance in chances]
        for variable, chance in zip(differing, others, strict=True):
            cast[variable].append(_vote(claim.holds, chance))
    return cast


def _passes(claim: Claim, variable: int, table: Table) -> bool:
    x, y = claim.upper[variable], claim.lower[variable]
    return bool((table.row(claim.upper)[x] | table.row(claim.lower)[x]) >> y & 1)


def _vote(holds: bool, others_pass: float) -> float:
    affirmed = _NOISE + others_pass * (1 - 2 * _NOISE)
    ratio = affirmed / _NOISE if holds else (1 - affirmed) / (1 - _NOISE)
    return log(ratio) / log((1 - _NOISE) / _NOISE)
