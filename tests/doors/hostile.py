"""Values that have broken other programs."""

TEXTS = [
    "",
    " ",
    "a\0b",
    "\ud800",
    "\U0010ffff\u202e\u0301",
    "'\"\\%_;--\r\n",
    "a.*.>",
    "²٣",
    "9" * 30,
    "-1",
    "1e999",
    "ә" * 1500,
    "0001-01-01T00:00:00+23:59",
    "9999-12-31T23:59:59.999999-23:59",
    "0001-01-01T00:00:00Z",
    "9999-12-31T23:59:59.999999Z",
]
NUMBERS = [-1, 2**31, 2**63, -(2**63) - 1, 10**400, 1e308, 0.5, float("nan")]
OTHERS = [None, True, [], {}, [2**70], [-1, -2, -3], [None], {"\0": 1}]
RAW_JSON = ["", "null", "[]", "{", "1e999", "[" * 2000, '{"a":' * 700 + "1" + "}" * 700, "9" * 4000]


def hostile_in_an_address(schema):
    if "integer" in str(schema):
        return [*NUMBERS, "²", "9" * 5000]
    return ["a\0b", "\ud800"] if "uuid" in str(schema) or "enum" in schema else TEXTS


def hostile_in_a_body(schema):
    if "Wording" in str(schema):
        return [*OTHERS, *([{"text": text, "language": "kk"}] for text in TEXTS)]
    return TEXTS if "'string'" in str(schema) else NUMBERS + OTHERS
