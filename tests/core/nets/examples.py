"""The worked examples of the two papers."""

BLINDS_VARIABLES = {
    "weather": ["fair", "rain", "snow"],
    "time": ["day", "night"],
    "blinds": ["open", "closed"],
}
OPEN, CLOSED = ["open", "closed"], ["closed", "open"]
BLINDS = {
    "variables": BLINDS_VARIABLES,
    "preferences": [
        {"variable": "weather", "order": [["fair", "snow"], "rain"]},
        {"variable": "blinds", "when": {"weather": "fair", "time": "day"}, "order": OPEN},
        {"variable": "blinds", "when": {"weather": "fair", "time": "night"}, "order": CLOSED},
        {"variable": "blinds", "when": {"weather": "snow"}, "order": OPEN},
        {"variable": "blinds", "when": {"weather": "rain"}, "order": CLOSED},
    ],
}

# In the order of the paper's numbering: outcomes(net)[0] is ω1.
DRESSING_VARIABLES = {
    "trousers": ["black", "red"],
    "jacket": ["red", "white"],
    "shirt": ["black", "red"],
    "shoes": ["white", "black"],
}
# A variable, a condition, the preferred value, the other value and its weight.
_DRESSING = [
    ("trousers", {}, "black", "red", "α"),
    ("shirt", {}, "black", "red", "β"),
    ("jacket", {"trousers": "black", "shirt": "black"}, "red", "white", "δ1"),
    ("jacket", {"trousers": "black", "shirt": "red"}, "white", "red", "δ2"),
    ("jacket", {"trousers": "red", "shirt": "black"}, "red", "white", "δ3"),
    ("jacket", {"trousers": "red", "shirt": "red"}, "white", "red", "δ4"),
    ("shoes", {"jacket": "red"}, "white", "black", "ε1"),
    ("shoes", {"jacket": "white"}, "black", "white", "ε2"),
]
DRESSING_CPNET = {
    "variables": DRESSING_VARIABLES,
    "preferences": [
        {"variable": name, "when": when, "order": [good, bad]}
        for name, when, good, bad, _ in _DRESSING
    ],
}
DRESSING = {
    "variables": DRESSING_VARIABLES,
    "preferences": [
        {"variable": name, "when": when, "weights": {bad: weight}}
        for name, when, _, bad, weight in _DRESSING
    ],
}
