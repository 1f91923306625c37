"""What is particular to PTN, the PBN of Spades that Trickster Cards exports."""

import json
import re
from collections.abc import Callable
from typing import Any

from handrec.cards import BIG_JOKER, LITTLE_JOKER, Card, Hand, holder
from handrec.problems import Unreadable, quote
from handrec.record import Figure, Head
from handrec.spelling import hands, words

_TOP_TRUMPS = {0: None, 1: "BJ LJ", 3: "BJ LJ D2 S2"}
_NUMBERS = {"gameOverScore": "target", "minBid": "minimum-bid"}
_SWITCHES: dict[tuple[str, object], tuple[str, str]] = {
    ("failBidScoring", 1): ("set", "bid"),
    ("mercyRule", 1): ("floor", "-200"),
    ("tenForTwoHundred", True): ("ten-for", "200"),
    ("tenBagsPenalty", False): ("bag-limit", "0"),
    ("leadSpades", 2): ("break-spades", "no"),
    ("nilOrZero", 1): ("nil", "0"),
}


def _lacks(what: str) -> Unreadable:
    return Unreadable(f"This deal uses {what}, which handrec lacks.", rule="unsupported")


def is_other_game(tags: dict[str, str]) -> bool:
    return "GameCode" in tags and tags["GameCode"].strip().lower() != "bridge"


def _settings(tags: dict[str, str]) -> dict[str, Any]:
    try:
        settings = json.loads(tags.get("GameOptionsJson") or "{}")
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise Unreadable("The tag GameOptionsJson does not hold a JSON object.")
    return {key: value for key, value in settings.items() if isinstance(value, int | str)}


def read_head(tags: dict[str, str], warn: Callable[[str], None]) -> Head:
    if tags["GameCode"].strip().lower() != "spades":
        raise _lacks(f"the game {quote(tags['GameCode'])}")
    settings = _settings(tags)
    if settings.get("players", 4) != 4:
        raise _lacks(f"a table of {quote(str(settings['players']))} players")
    if settings.get("isPartnership") is False:
        raise _lacks("play without partners")
    if settings.get("variation", 0) not in _TOP_TRUMPS:
        raise _lacks(f"Trickster's variation {quote(str(settings['variation']))} of the pack")
    if settings.get("failBidScoring", 1) != 1:
        warn("This way of scoring a missed bid (failBidScoring) is not known, so the usual one is used.")
    options = {_NUMBERS[key]: str(value) for key, value in settings.items() if key in _NUMBERS}
    options |= dict(_SWITCHES[setting] for setting in settings.items() if setting in _SWITCHES)
    if top := _TOP_TRUMPS[settings.get("variation", 0)]:
        options["top-trumps"] = top
    return Head(game="spades", options=tuple(sorted(options.items())))


def top_trumps(head: Head) -> tuple[Card, ...]:
    return tuple(map(words.parse_card, dict(head.options).get("top-trumps", "").split()))


def parse_deal(text: str) -> tuple[Hand | None, ...]:
    """A fifth group holds the jokers, where `H` is the big one."""
    dealt = hands.parse_deal(re.sub(r"(?<=\.)L?HL?(?!\S)", lambda jokers: jokers[0].replace("H", "B"), text))
    if len(text.split()) < 4 and all(hand.size > 13 for hand in dealt if hand):
        raise _lacks("a table of fewer than four players")
    return dealt


def parse_card(text: str) -> Card:
    return {"JH": BIG_JOKER, "JL": LITTLE_JOKER}.get(text.upper()) or words.parse_card(text)


def parse_bid(text: str) -> Figure:
    if text.lower() == "nil":
        return Figure(None, 0)
    if not text.isdecimal():
        raise _lacks(f"the {'blind ' * (text[0] in 'bB')}bid {quote(text)}")
    return Figure(None, words.parse_number(text))


def check_passing(facts: dict[str, Any], tags: dict[str, str]) -> None:
    """PTN gives the hands as dealt, so cards that were passed would look like cards not held."""
    about = f"{' '.join(tags)} {tags.get('GameOptionsJson')} {tags.get('Event')}".lower()
    if "pass" not in about and all(bid.value for bid in facts.get("bids", ())):
        return
    for index, card in enumerate(facts.get("play", ())):
        seat = (facts["leaders"][index >> 2] + index) & 3
        if holder(facts["hands"], card) == seat ^ 2:
            raise _lacks("cards passed between partners")
