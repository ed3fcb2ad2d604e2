"""Numbers as a spreadsheet saves them, with any country's marks for decimals and thousands."""

import argparse
import re
from collections import Counter
from collections.abc import Mapping

from .files import InputError

DECIMAL_MARKS = {"point": ".", "comma": ","}
_NUMBER = re.compile(r"[-+−]?[\d.,'’ ]*\d(e[-+]?\d+)?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
_PLAIN = str.maketrans("−", "-", "'’ ")


def add_decimal(parser: argparse.ArgumentParser) -> None:
    """Add the option that says which mark a file uses for decimals."""
    parser.add_argument(
        "--decimal", choices=DECIMAL_MARKS, help="how to read a number such as 1,234"
    )


def respell_numbers(first_lines: Mapping[str, int], decimal: str | None) -> dict[str, str]:
    """Return the plain spelling of each text that is a number written some other way.

    `first_lines` maps the texts of one file, in lower case, to where each first stands. Unless the
    `decimal` mark is given, it is the one that most of the numbers give away.
    """
    numbers = {text: text.translate(_PLAIN) for text in first_lines if _NUMBER.fullmatch(text)}
    marks = Counter(filter(None, map(_decimal_mark, numbers.values())))
    mark = decimal or max(marks, key=marks.__getitem__, default=None)
    plain = {}
    for text, number in numbers.items():
        if mark is None and "," in number and _GROUPED.fullmatch(number):
            raise InputError(
                f"line {first_lines[text]}: the comma in {text} could mark decimals or thousands. "
                "Add --decimal comma or --decimal point."
            )
        own = _decimal_mark(number) or mark or "."
        grouping = r"[.]" if own == "," else ","
        plain[text] = re.sub(rf"{grouping}(?=\d{{3}}\b)", "", number).replace(own, ".")
    return {text: one for text, one in plain.items() if one != text and one.count(".") <= 1}


def _decimal_mark(text: str) -> str | None:
    """Return the mark for decimals that a number gives away, if it does."""
    marks = re.findall("[.,]", text)
    if not marks or _GROUPED.fullmatch(text):
        return None
    return marks[-1] if marks.count(marks[-1]) == 1 else None
