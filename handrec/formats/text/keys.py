"""The keys that begin a line, and what the simple ones say."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from handrec.formats import logs
from handrec.formats.fields import DealFields, HeadFields
from handrec.formats.text.escapes import unescape
from handrec.model.record import Listed
from handrec.model.spelling import figures, people, words
from handrec.model.spelling.contracts import parse_contract, parse_result

RECORD_ONLY = frozenset(("game", "format", "rules", "option"))
OF_ANY_HEAD = frozenset(
    ("title", "event", "site", "date", "player", "players", "team", "pairs", "tag", "id", "meta", "start")
)
DESCRIPTIVE = OF_ANY_HEAD - {"start"}  # no score depends on these
_WITH_A_NAME = ("player", "team", "tag", "option", "passed")
OF_HEAD = RECORD_ONLY | OF_ANY_HEAD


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


def _ending(text: str) -> DealFields:
    seat = re.sub(r"(?i)\b(?:to|on|is|leads?)\b", "", text)
    return {"ending": True, "on_lead": words.parse_seat(seat) if text else None}


def _pairs(text: str) -> HeadFields:
    return {"pairs": tuple(pair and unescape(pair) for pair in people.parse_pairs(text))}


HEAD_VALUES: dict[str, Callable[[str], HeadFields]] = {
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
DEAL_VALUES: dict[str, Callable[[str], DealFields]] = {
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
