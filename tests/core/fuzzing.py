"""Strategies that damage a valid input a little, so that most of a reader is still reached."""

import math
import os
from copy import deepcopy
from datetime import date, time, timedelta

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st

AWKWARD_TEXTS = [
    *("", " ", "\0", "\ud800", "İ", "²", "٣", "ß", "{x}", "%s", "[", "a[b]", "]", "x" * 300),
    *("nan", "inf", "1e999", "1e-999", "-0", "1_0", "9" * 5000, "0.00001", "1,234", "1e308"),
    *("24:00", "00:00", "999:59:59", "٢٢:٠٠", "unknown", "on", "*", "|"),
]
AWKWARD_VALUES = [
    *(None, True, False, 0, -1, 1, 24, 100, 1440, 86400, 2**63, 10**400, 10**5000),
    *(0.5, -0.0, 1e-9, 0.99999, 1e308, -1e308, math.nan, math.inf, -math.inf),
    *(b"x", date(2027, 1, 4), time(22), timedelta(-1), timedelta(microseconds=1), [], {}, [[]]),
    *AWKWARD_TEXTS,
]
SYNTAX = [
    *(b'"', b"'", b",", b";", b"\t", b"\n", b"\r", b":", b"- ", b"? ", b"=", b"[", b"{", b"}"),
    *(b"&a ", b"*a", b"<<: ", b"!!set ", b"!x ", b"---\n", b"%YAML 9.9\n", b"null", b"NaN"),
    *(b'"\\ud800"', b'"\\UFFFFFFFF"', b"<", b"&x;", b"&#0;", b"<![CDATA[", b"<!DOCTYPE a>"),
    *(b"\xff", b"\xef\xbb\xbf", b"\xc2\x85", b"\xe2\x80\xa8", b"+99:99", b"9999", b"0000", b"1e9"),
    *(text.encode(errors="surrogatepass") for text in AWKWARD_TEXTS),
]


def fuzz(examples):
    """Try the same inputs in every run. FUZZ=20 tries twenty times as many, and other ones."""
    times = int(os.environ.get("FUZZ", "1"))
    options = settings(
        max_examples=examples * times,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )
    return lambda test: seed(times)(options(test))


def _slots(data):
    """Yield each container in a document, with each of its keys."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _slots(data[key])


def _pick(draw, items):
    # By number, since Hypothesis would print the items, and some cannot be printed.
    return items[draw(st.integers(0, len(items) - 1))]


@st.composite
def damaged(draw, document, donor=None):
    """Drop, repeat, wrap, rename or replace a few parts. Some new parts come from `donor`."""
    spares = list(_slots(donor or document))
    root = [deepcopy(document)]
    for _ in range(draw(st.integers(1, 3))):
        slots = list(_slots(root))
        leaves = [(one, key) for one, key in slots if not isinstance(one[key], dict | list)]
        how = _pick(draw, ["awkward", "awkward", "spare", "random", "wrap", "drop", "add", "key"])
        home, key = _pick(draw, leaves if how == "awkward" and leaves else slots[::-1])
        spare_home, spare_key = _pick(draw, spares)
        spare = deepcopy(spare_home[spare_key])
        if how == "awkward":
            home[key] = deepcopy(_pick(draw, AWKWARD_VALUES))
        elif how == "random":
            home[key] = draw(st.integers(-5, 105) | st.floats() | st.text(max_size=4))
        elif how == "wrap":
            home[key] = [home[key]]
        elif how == "spare" or home is root:
            home[key] = spare
        elif how == "drop":
            del home[key]
        elif isinstance(home, list):
            home.insert(key, deepcopy(home[key]) if how == "key" else spare)
        elif how == "add":
            home[spare_key] = spare
        else:
            keys = [one for one in AWKWARD_VALUES if not isinstance(one, dict | list)]
            home[_pick(draw, keys)] = home.pop(key)
    return root[0]


@st.composite
def garbled(draw, content):
    """Overwrite a few stretches of a file with syntax, noise, or other parts of itself."""
    for _ in range(draw(st.integers(1, 3))):
        start, other = (draw(st.integers(0, len(content))) for _ in range(2))
        pieces = [_pick(draw, SYNTAX), content[other : other + 30], draw(st.binary(max_size=2))]
        gone = _pick(draw, [0, 1, 2, 5, 20, len(content)])
        content = content[:start] + _pick(draw, [pieces[0], *pieces]) + content[start + gone :]
    return content


def each_awkward(document):
    """Yield the document with each awkward value in each place in turn, which chance would miss."""
    document = deepcopy(document)
    for home, key in list(_slots(document)):
        kept = home[key]
        for value in AWKWARD_VALUES:
            home[key] = value
            yield document
        home[key] = kept
