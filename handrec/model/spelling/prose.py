"""Find where an author's sentence gives a card to a player. In doubt, it finds nothing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from handrec.model.cards import Card
from handrec.model.spelling.words import parse_card

_PLAYER = r"North|East|South|West|[Dd]ummy|[Dd]eclarer"
_SUIT = r"(?:[♠♥♦♣]\ufe0f?|[\\!@][SHDC])"
_RANK = r"(?:10|[2-9TJQKA])"
PLAYER, CARD = f"(?:{_PLAYER})", _SUIT + _RANK
# The suit comes first, since "West's 2♠" is a bid.
_HOLDING = rf"[*_]{{0,2}}{_SUIT}{_RANK}{{1,13}}+x*+(?![\w+-])[*_]{{0,2}}"
_ANY_CARD = re.compile(r"[♠♥♦♣\\!@][\ufe0fSHDC]?[1-9TJQKA]")
_ANY_PLAYER = re.compile(rf"(?:{_PLAYER})['’\s]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s")
_DENIED = re.compile(r"(?:\b(?:not|never|nor|than|instead of)|n['’]t)(?: \w+){0,2} \Z", re.IGNORECASE)
_POSSESSIVE = re.compile(
    rf"(?<![\w/–-])({_PLAYER})['’]s [*_]{{0,2}}({_SUIT}{_RANK})(?![\w+-]| [2-9TJQKAx]\b| 10\b)"
)
# A clause that is asserted, not hoped or feared: it opens the sentence, or follows a word that keeps it so.
_STATEMENT = re.compile(
    rf"(?:^\W*+|[;:] |, and |\b(?i:but|since|because|as|so|here|now|then),? )(?<!long as )({_PLAYER}) "
    r"(?:also |still |now |then )?"
    r"(?:(?P<holds>holds|held|has|was dealt)"
    r"|leads|led|plays|played|cashes|cashed|discards|(?:wins|ruffs) with) "
    rf"(?:both )?(?:the |a )?"
    rf"(?P<cards>{_HOLDING}(?:(?:,| and) (?:the )?{_HOLDING}(?=[,.;]| and |$)){{0,12}})(?! or\b)"
)
_SUPPOSING = re.compile(
    r"\b(?:if|had|were|suppose|imagine|swap|exchange|give|would|might|perhaps|other"
    r"|unless|when|whether|assum\w+|hop\w+|provided|either)\b",
    re.IGNORECASE,
)


class Ownership(NamedTuple):
    player: str
    card: Card
    plays: bool  # the player is said to play it, as declarer does dummy's cards
    start: int = 0  # of the words that say so, in their sentence
    end: int = 0


def ownership_claims(text: str) -> Iterator[Ownership]:
    """Each card that the text says a player holds: "West's ♥A", "South holds the ♥A and the ♠K"."""
    if not _may_name_an_owner(text):
        return
    for sentence in filter(_may_name_an_owner, _SENTENCE_END.split(text)):
        yield from {each[:3]: each for each in owners_in(" ".join(sentence.split()))}.values()


def card_in(spelt: str) -> Card:
    return parse_card(spelt.lstrip("\\@"))


def _may_name_an_owner(text: str) -> bool:
    """Few sentences name both a player and a card, and these two searches cost next to nothing."""
    return bool(_ANY_CARD.search(text) and _ANY_PLAYER.search(text))


def owners_in(sentence: str) -> Iterator[Ownership]:
    """In one sentence, on one line."""
    if not _may_name_an_owner(sentence) or _SUPPOSING.search(sentence):
        return
    for found in _POSSESSIVE.finditer(sentence):
        if not _DENIED.search(sentence, max(0, found.start() - 40), found.start()):
            yield Ownership(found[1], card_in(found[2]), False, *found.span())
    if sentence.endswith("?"):
        return
    for found in _STATEMENT.finditer(sentence):
        for suit, ranks in re.findall(rf"({_SUIT})({_RANK}+)", found["cards"]):
            for rank in re.findall(_RANK, ranks):
                yield Ownership(
                    found[1], card_in(suit + rank), not found["holds"], found.start(1), found.end()
                )
