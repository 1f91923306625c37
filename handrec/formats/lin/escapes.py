"""The percent escapes of a link, which LIN that was copied out of one still has."""

import re
from urllib.parse import unquote

_UNICODE_ESCAPES = re.compile(r"((?:%u[0-9a-f]{4})++)", re.IGNORECASE)
_PLAIN_DEAL = re.compile(r"(?<![^|\s])md\|", re.IGNORECASE)
_ESCAPED_DEAL = re.compile(r"md%7C", re.IGNORECASE)
_ESCAPED_VALUE = re.compile(r"(?<![^|\s])(?:(?:md|pn)\|[^|%\s]*+%2[C0]|ah\|Board%20)", re.IGNORECASE)


def decoded(text: str) -> str:
    """Older links are escaped as JavaScript once did it: `%u0119`, and Latin-1 below that."""
    parts = _UNICODE_ESCAPES.split(text)
    parts[1::2] = [bytes.fromhex(re.sub("%.", "", run)).decode("utf-16-be", "replace") for run in parts[1::2]]
    try:
        parts[::2] = [unquote(part, errors="strict") for part in parts[::2]]
    except UnicodeDecodeError:
        parts[::2] = [unquote(part, "latin-1") for part in parts[::2]]
    return "".join(parts)


def lin_in(parameter: str) -> str:
    """The LIN in a `lin=` parameter, without those after it. Beside bare bars, a `+` is no space."""
    head, bar, tail = parameter.rpartition("|")
    lin = head + bar + tail.partition("&")[0]
    return decoded(lin if bar else lin.replace("+", " "))


def is_escaped(sample: str) -> bool:
    """Only the deal, the names and the heading show it: in a note, `50%` is text."""
    if "%" not in sample:
        return False
    return bool((_ESCAPED_VALUE if _PLAIN_DEAL.search(sample) else _ESCAPED_DEAL).search(sample))
