"""The XML that GenCPnet writes and CRISNER reads."""

import re
from collections.abc import Collection
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from ..nets.shapes import malformed, unknown_name
from ..nets.variables import Outcome
from .files import InputError

_STATEMENT_PARTS = ("STATEMENT-ID", "PREFERENCE-VARIABLE", "CONDITION", "PREFERENCE")
# Like an entity, each of these is copied into every element that it applies to.
_INFLATING = re.compile(r"""<!ATTLIST|\sxmlns[^\s=]*+\s*+=\s*+("[^"]{200}|'[^']{200})""")


def read_net(text: str) -> dict[str, Any]:
    """Turn a PREFERENCE-SPECIFICATION into a document, with one preference for each pair."""
    root = _root(text, "PREFERENCE-SPECIFICATION")
    _only(root, ("PREFERENCE-VARIABLE", "PREFERENCE-STATEMENT"), root.tag)
    variables: dict[str, list[str]] = {}
    for number, element in enumerate(root.findall("PREFERENCE-VARIABLE"), 1):
        name = _text(element, "VARIABLE-NAME", place := f"{element.tag} {number}")
        if name in variables:
            raise malformed(place, "a new name", name)
        variables[name] = _texts(element, "DOMAIN-VALUE")
    preferences = []
    for number, element in enumerate(root.findall("PREFERENCE-STATEMENT"), 1):
        # Skipping a part such as CRISNER's REGARDLESS-OF would change the meaning.
        _only(element, _STATEMENT_PARTS, place := f"{element.tag} {number}")
        variable = _text(element, "PREFERENCE-VARIABLE", place)
        when = dict(_split(condition, "=", place) for condition in _texts(element, "CONDITION"))
        preferences += [
            {"variable": variable, "when": when, "order": _split(pair, ":", place)}
            for pair in _texts(element, "PREFERENCE")
        ]
    return {"variables": variables, "preferences": preferences}


def read_query(text: str) -> tuple[Outcome, Outcome]:
    """Read a PREFERENCE-QUERY: the outcome labelled BETTER, and the one labelled WORSE."""
    labels, outcomes = [], {}
    for element in _root(text, "PREFERENCE-QUERY").findall("OUTCOME"):
        labels.append(label := _text(element, "LABEL", element.tag))
        outcome: Outcome = {
            _text(item, "PREFERENCE-VARIABLE", label): _text(item, "VALUATION", label)
            for item in element.findall("ASSIGNMENT")
        }
        outcomes[label] = outcome
    if sorted(labels) != ["BETTER", "WORSE"]:
        raise malformed("OUTCOME", "the labels BETTER and WORSE", labels)
    return outcomes["BETTER"], outcomes["WORSE"]


def _root(text: str, tag: str) -> Element:
    if "<!ENTITY" in text:
        raise InputError("XML entities are not supported")
    if _INFLATING.search(text):
        raise InputError("default attributes and long namespaces are not supported")
    try:
        root = fromstring(text.lstrip())
    except ParseError as error:
        raise InputError(error) from None
    if root.tag != tag:
        raise malformed("root element", tag, root.tag)
    return root


def _only(element: Element, tags: Collection[str], place: str) -> None:
    for child in element:
        if child.tag not in tags:
            raise unknown_name(place, child.tag, tags)


def _texts(element: Element, tag: str) -> list[str]:
    return [(child.text or "").strip() for child in element.findall(tag)]


def _text(element: Element, tag: str, place: str) -> str:
    found = _texts(element, tag)
    if len(found) != 1:
        raise malformed(place, f"one {tag}", found or None)
    return found[0]


def _split(text: str, separator: str, place: str) -> tuple[str, str]:
    left, found, right = text.partition(separator)
    if not found:
        raise malformed(place, f"two parts joined by {separator!r}", text)
    return left.strip(), right.strip()
