"""The keys that begin a line, what the simple ones say, and what to say of a line that has none."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from handrec.formats import logs
from handrec.formats.fields import GatheredDeal, GatheredHead
from handrec.formats.text.escapes import unescape
from handrec.model.record import GAME_NAMES, Listed
from handrec.model.spelling import figures, people, words
from handrec.model.spelling.contracts import parse_contract, parse_result
from handrec.model.words import Message, nearest

RECORD_ONLY = frozenset(("game", "format", "rules", "option"))
OF_ANY_HEAD = frozenset(
    ("title", "event", "site", "date", "player", "players", "team", "pairs", "tag", "id", "meta", "start")
) | {"system"}
DESCRIPTIVE = OF_ANY_HEAD - {"start"}  # no score depends on these
_WITH_A_NAME = ("player", "team", "tag", "option", "passed", "system")
OF_HEAD = RECORD_ONLY | OF_ANY_HEAD

FIRST_KEYS = (
    *("game", "format", "title", "event", "site", "date", "player", "tag", "rules", "option", "start"),
    *("match", "deal", "board", "variation", "dealer", "vul", "ending", "trumps", "bids", "points"),
    *("auction", "contract", "declarer", "play", "lead", "revoke", "claim", "result", "tricks", "listed"),
    *("score", "total", "expect", "north", "east", "south", "west"),
)
KEYS = (*FIRST_KEYS, "players", "team", "pairs", "excerpt", "passed", "books", "adjust", "meta", "system")
_MEANT = {"bidding": "auction", "calls": "auction", "hcp": "points", "trump": "trumps", "leader": "lead"}
_EXAMPLES = {
    "player": "player N: Ann",
    "tag": "tag Annotator: Bo",
    "option": "option target: 300",
    "team": "team NS: Us",
    "passed": "passed S: SK HA",
}
_SHAPE = re.compile(r"([^\W\d]{1,20}+)([^:]{0,40}+)(:)?")
_FACT = re.compile(
    r"""(?<![a-z]) (?: (?:dealer|declarer) : \s*+ (?:[nesw]|north|east|south|west)
    | vul[a-z]{0,10}+ : \s*+ (?:none|love|both|all|n-?s|e-?w)
    | (?:[nesw]|north|east|south|west) : \s*+ (?:[♠S]|[2-9TJQKA]*+\.) [-2-9TJQKAx. SHDC♠♥♦♣]{12,60}+
    | (?:bids|points|auction|contract) : \s*+ (?:[nesw]:?\s)? (?:\d|nil\b|p\b|pass\b) .*+ ) \s*+ $""",
    re.IGNORECASE | re.VERBOSE,
)


class Key(NamedTuple):
    word: str
    name: str  # what follows a word such as `player` or `option`, or else the word again


@lru_cache(maxsize=512)
def parse_key(text: str) -> Key:
    word, *name = text.split(None, 1)
    word = word.casefold().replace("ı", "i").replace("i̇", "i")
    word = "vul" if word.startswith("vul") else "tricks" if word == "books" else word
    return Key(word, "".join(name).strip() if word in _WITH_A_NAME else word)


def _listed(text: str) -> Listed:
    contract, _, result = text.partition(",")
    return Listed(*parse_contract(contract)[:2], parse_result(result) if result else None)


def _ending(text: str) -> GatheredDeal:
    seat = re.sub(r"(?i)\b(?:to|on|is|leads?)\b", "", text)
    return {"ending": True, "on_lead": words.parse_seat(seat) if text else None}


def _pairs(text: str) -> GatheredHead:
    return {"pairs": tuple(pair and unescape(pair) for pair in people.parse_pairs(text))}


HEAD_VALUES: dict[str, Callable[[str], GatheredHead]] = {
    "game": lambda text: {"game": words.parse_game(text)},
    "event": lambda text: {"event": unescape(text)},
    "site": lambda text: {"site": unescape(text)},
    "date": lambda text: {"date": unescape(text)},
    "rules": lambda text: {"rules": unescape(text).lower()},
    "start": lambda text: {"start": figures.parse_total(text)},
    "pairs": _pairs,
    "id": lambda text: {"id": int(text) if logs.is_whole_number(text) else logs.read_id(unescape(text))},
    "meta": lambda text: {"meta": logs.parse_meta(text)},
}
DEAL_VALUES: dict[str, Callable[[str], GatheredDeal]] = {
    "dealer": lambda text: {"dealer": words.parse_seat(text)},
    "vul": lambda text: {"vul": words.parse_vul(text)},
    "excerpt": lambda text: {"excerpt": words.parse_yes_or_no(text)},
    "ending": _ending,
    "trumps": lambda text: {"trumps": words.parse_strain(text)},
    "declarer": lambda text: {"declarer": words.parse_seat(text)},
    "claim": lambda text: {"claim": words.parse_number(re.sub(r"(?i)tricks?$", "", text))},
    "result": lambda text: {"result": parse_result(text)},
    "tricks": lambda text: {"tricks": figures.parse_tricks(text)},
    "listed": lambda text: {"listed": _listed(text)},
    "adjust": lambda text: {"adjust": figures.parse_adjustments(text)},
    "score": lambda text: {"score": figures.parse_score(text)},
    "total": lambda text: {"total": figures.parse_total(text)},
    "expect": lambda text: {"expect": words.parse_rule_id(text)},
}


def fact_in_opener(text: str) -> re.Match[str] | None:
    """A line of the deal that stands on the line that opens it, where its colon begins a title."""
    colon = text.find(":")
    found = _FACT.search(text, max(0, colon - 13), colon + 200)
    return found if found and found.start() < colon else None


def near_miss(text: str, *, prose: bool = False) -> Message | None:
    """The suggestion for a line that looks like a key gone wrong. Prose gets more benefit of the doubt."""
    shape = _SHAPE.match(text)
    if not shape:
        return None
    word, rest, colon = shape[1].lower(), shape[2].strip(" \t=").lower(), shape[3]
    key = _MEANT.get(word) or (nearest(word, FIRST_KEYS, 0.74) if prose else nearest(word, KEYS, 0.6))
    if prose and key == "game" and colon and not nearest(text[shape.end() :].strip(), GAME_NAMES):
        return None  # `Name: Ann`
    if key in _EXAMPLES and colon and len(rest.split()) <= 1:
        return Message("errors/lines.needs_a_name", text=shape[0], example=_EXAMPLES[key])
    if key in ("deal", "board") and rest.isdecimal():
        return Message("errors/lines.not_a_key", text=word, meant=f"{key} {rest}")
    if key and colon and not rest:
        return Message("errors/lines.not_a_key", text=shape[0], meant=f"{key}:")
    if key and not colon and (rest in GAME_NAMES or (word == key and not prose)):
        if key in ("deal", "board"):
            return Message("errors/lines.bad_opener", text=text, key=key)
        return Message("errors/lines.no_colon", text=text, key=key)
    return None


def not_understood(text: str) -> Message:
    if suggestion := near_miss(text):
        return suggestion
    if re.match(r"\d{1,2}[.)]", text):
        return Message("errors/lines.stray_trick")
    return Message("errors/lines.not_understood", text=text)
