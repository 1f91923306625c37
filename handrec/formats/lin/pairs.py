"""LIN as a row of `key|value|` pairs, which has percent escapes if it was copied out of a link."""

import re
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from urllib.parse import unquote

from handrec.model.words import Message

_UNICODE_ESCAPES = re.compile(r"((?:%u[0-9a-f]{4})++)", re.IGNORECASE)
_PLAIN_DEAL = re.compile(r"(?<![^|\s])md\|", re.IGNORECASE)
_ESCAPED_DEAL = re.compile(r"md%7C", re.IGNORECASE)
_ESCAPED_VALUE = re.compile(r"(?<![^|\s])(?:(?:md|pn)\|[^|%\s]*+%2[C0]|ah\|Board%20)", re.IGNORECASE)

SEAT_ORDER = (2, 3, 0, 1)  # hands and names run South, West, North, East
VULNERABILITY = "oneb"
# The nine fields of `vg` that a record keeps as tags, by position.
MATCH_TAGS = {1: "Stage", 5: "HomeTeam", 6: "HomeCarryOver", 7: "VisitTeam", 8: "VisitCarryOver"}
SCORINGS = {"I": "IMP", "P": "Pairs", "B": "BAM"}
_LONGEST_PROSE = 10_000

# The keys that a verdict rests on, each with the look of its value.
_FACTS = {
    key: re.compile(value, re.IGNORECASE)
    for key, value in {
        "pc": "[shdc](?:10|[2-9tjqka])",
        "mb": "(?:[1-7](?:nt|[shdcn])|[pdrx]|xx|pass)++(?:!.*)?",
        "mc": "[0-9]|1[0-3]",
        "md": "[0-4]?,*+[shdc][-0-9shdctjqkax]*+,[-0-9shdctjqkax,]*+",
        "sv": "[0oneb]",
    }.items()
}
_WORDED = {"nt", "at", "an", "ah", "qx", "pn", "vg", "rs", "pw", "mp", "bn", "zz", "dt", "up", "ub"}
_LAYOUT = {
    *("pg", "st", "rh", "mn", "sa", "sk", "bt", "cr", "cg"),
    *("cb", "cs", "ht", "va", "hc", "lc", "hs", "ls"),
}
_READ = {*_FACTS, *_WORDED}
_KEYS = _READ | _LAYOUT
_KEYS_ON_ANY_LINE = _KEYS | {"\n" + key for key in _KEYS}
_KEY = re.compile("[a-z][a-z0-9]|3d")
_PERCENT_LINE = re.compile("^%.*", re.MULTILINE)
_CODE = re.compile(r"\^(?:\*[A-Za-z]|[-^])")
_CODE_OR_INDENT = re.compile(r"\^(?:\*?[A-Za-z]|[-^])")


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


class Slip(NamedTuple):
    """Something amiss in a field. It is `grave` if the board cannot be trusted after it."""

    at: int
    message: Message
    grave: bool = False
    hides: str = ""  # the key of a fact that may have been lost there


def without_layout(text: str) -> str:
    """A lesson's words without BBO's codes for bold, centring, indents and new lines."""
    if "^" not in text or not (_CODE.search(text) or _CODE_OR_INDENT.match(text)):
        return text
    return " ".join(_CODE_OR_INDENT.sub(lambda code: "" if "*" in code[0] else " ", text).split())


def pairs(fields: list[str], slips: list[Slip]) -> Iterable[tuple[str, int]]:
    """Each key, and the position of its value among the fields between the bars."""
    keys = fields[:-1:2]
    if len(fields) & 1 and not fields[-1].strip():
        if _KEYS.issuperset(keys):
            return zip(keys, count(1, 2))
        if _KEYS_ON_ANY_LINE.issuperset(keys):
            return zip(map(str.lstrip, keys), count(1, 2))
    return _untidy_pairs(fields, slips)


def _bare(field: str) -> str:
    return field.replace("\n", "").strip().lower()


def _untidy_pairs(fields: list[str], slips: list[Slip]) -> list[tuple[str, int]]:
    found: list[tuple[str, int]] = []
    at, last = 0, len(fields) - 1
    while at <= last and not (slips and slips[-1].grave):
        key = _bare(fields[at])
        before = found[-1] if found and found[-1][1] == at - 1 else None
        if before and (slip := _misplaced_bar(before[0], fields, at)):
            slips.append(slip)
            if not slip.grave and _bare(fields[at - 1]) in _KEYS:
                at -= 1  # what was taken for a value is the next key
                found.pop()
                continue
            if not key:
                at += 1
                continue
        if at == last or not _KEY.fullmatch(key):
            key = _key_after_prose(fields[at], at, at == last, slips)
        if key and key not in _KEYS and (meant := _misspelt(key, _bare(fields[at + 1]))):
            slips.append(Slip(at, Message("errors/lin.misspelt_key", key=key, meant=meant), hides=meant))
        if key:
            found.append((key, at + 1))
        at += 2 if key else 1
    return found


def _misplaced_bar(key: str, fields: list[str], at: int) -> Slip | None:
    """What is wrong between the value of `key` and the field after it, which should be a key."""
    value, following = _bare(fields[at - 1]), _bare(fields[at])
    hidden = value[-2:]
    is_fact = hidden in _FACTS and bool(_FACTS[hidden].fullmatch(following))
    if is_fact and following in _KEYS:  # `sk` and `sa` are both cards and keys
        is_fact = at + 1 < len(fields) and _bare(fields[at + 1]) in _KEYS
    if not is_fact and (following in _KEYS or (not following and at == len(fields) - 1)):
        return None
    if value in _KEYS and key not in _READ:
        if key in _KEYS:
            return Slip(at - 1, Message("errors/lin.bar_supplied", key=key, value=value))
        return Slip(at - 2, Message("errors/lin.stray_key", key=key))
    if is_fact or (hidden == "pg" and not following):
        return Slip(at - 1, Message("errors/lin.no_bar_before", key=hidden), is_fact or key in _FACTS)
    if not value and key in _FACTS and _FACTS[key].fullmatch(following):
        return Slip(at, Message("errors/lin.extra_bar", key=key, value=fields[at]), True)
    return None


def _key_after_prose(field: str, at: int, is_last: bool, slips: list[Slip]) -> str:
    """Report a field that stands where a key should. A key may still stand at its end."""
    prose, key = _PERCENT_LINE.sub("", field).strip(), ""
    final = prose.rsplit(None, 1)[-1].lower() if prose else ""
    if final in _KEYS and not is_last:
        prose, key = prose[:-2].strip(), final
    bare = _bare(prose)
    if len(prose) > _LONGEST_PROSE:
        message = Message("errors/lin.long_prose", text=prose[:200])
        slips.append(Slip(at, message, True))
    elif is_last and len(prose) < 3 and prose.isalpha():
        slips.append(Slip(at, Message("errors/lin.cut_key"), True))
    elif bare[:2] in _FACTS and _FACTS[bare[:2]].fullmatch(bare[2:]):
        slips.append(Slip(at, Message("errors/lin.no_bar_after", key=bare[:2], text=prose), True))
    elif _FACTS["md"].fullmatch(bare):
        slips.append(Slip(at, Message("errors/lin.hands_without_key"), True))
    elif bare not in _LAYOUT and any(letter.isprintable() for letter in bare):
        hides = next((fact for fact in ("mb", "sv") if _FACTS[fact].fullmatch(bare)), "")
        slips.append(Slip(at, Message("errors/lin.stray_text", text=prose), hides=hides))
    return key


def _misspelt(key: str, value: str) -> str | None:
    """The key that an unknown one is a slip of the finger for, to judge by its value."""
    near = (fact for fact in _FACTS if key[0] == fact[0] or key[1] == fact[1] or key[::-1] == fact)
    return next((fact for fact in near if _FACTS[fact].fullmatch(value)), None)
