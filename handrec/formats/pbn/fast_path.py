"""A short way through the usual board of an archive: plain tags, an auction, and all 52 cards.

It gives what the full reader would, or nothing. It never complains: any doubt is left to the full reader.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from handrec.formats.pbn.board_text import layout_of
from handrec.formats.pbn.result_tags import NOT_DUPLICATE, parse_sides_score
from handrec.formats.pbn.sections import follow_winners, rows_are_in_order_played
from handrec.formats.pbn.tags import DETAILS, NOTHING, own_head
from handrec.model.cards import is_ending
from handrec.model.contracts import trumps_named
from handrec.model.pack import pack_for
from handrec.model.problems import Unreadable
from handrec.model.record import Deal, Head, Source, Tag
from handrec.model.spelling.contracts import parse_contract, parse_result
from handrec.model.spelling.hands import parse_deal
from handrec.model.spelling.words import CALL_OF, CARD_OF, SEAT_OF, VUL_OF, parse_label

_LONGEST = 4096  # characters; it bounds what the caches hold
_FACTS = ("Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Result", "Score")
_BARE_TAGS = re.compile(r'(?:\[\w++ "\]\n)++')
_Getter = Callable[[Sequence[str]], tuple[str, ...]]


class _Shape(NamedTuple):
    """Where the values stand, in every board that has these tags in this order."""

    facts: _Getter
    details: _Getter  # and then the kept tags
    kept: tuple[str, ...]


def read_clean(text: str, head: Head, first: bool, source: Source) -> Deal | None:
    if len(text) > _LONGEST or "\\" in text:
        return None
    try:
        return _read(text, head, first, source)
    except (KeyError, Unreadable):  # a word that is not in its usual spelling
        return None


def _read(text: str, head: Head, first: bool, source: Source) -> Deal | None:
    tags, _, moves = text.partition('[Auction "')
    parts = tags.split('"')
    shape, values = _shape('"'.join(parts[::2])), parts[1::2]
    if not shape or not len(parts) % 2 or tags.count("\n") != len(values):
        return None
    values.append("")  # for a tag that is left out
    own = _details(shape.details(values), shape.kept)
    label, dealer, vul, deal, declarer, contract, result, score = map(str.strip, shape.facts(values))
    calls, _, play = moves.partition('[Play "')
    words, declared, hands = play[3:].split(), parse_contract(contract), parse_deal(deal)
    if words[52:] == ["*"]:
        words.pop()
    if not own or len(words) != 52 or calls[:3] != dealer + '"]' or play[1:3] != '"]' or is_ending(hands):
        return None
    auction = tuple(map(CALL_OF.__getitem__, calls[3:].split()))
    trumps = trumps_named(auction, declared.contract)
    if trumps is None or declared.contract.kind != "bid" or declared.declarer is not None:
        return None
    cells, leader = itemgetter(*words)(CARD_OF), SEAT_OF[play[0]]
    cards, leaders = follow_winners(cells, leader, pack_for(trumps), {})
    if rows_are_in_order_played(cells, leader, leaders, hands):
        return None
    return Deal(
        head,
        own=own,
        opens_record=first,
        label=None if label in NOTHING else parse_label(label),
        dealer=SEAT_OF[dealer],
        vul=VUL_OF[vul.upper()],
        hands=hands,
        auction=auction,
        contract=declared.contract,
        declarer=SEAT_OF[declarer],
        play=tuple(cards),
        leaders=tuple(leaders),
        result=parse_result(result),
        score=() if score in NOTHING else parse_sides_score(score),
        source=source,
    )


@lru_cache(maxsize=64)
def _shape(bare_tags: str) -> _Shape | None:
    """From the tags with their values cut out. None if any of them needs a closer look."""
    if not _BARE_TAGS.fullmatch(bare_tags):
        return None
    layout = layout_of([*re.findall(r"\w+", bare_tags), "Auction", "Play"], len(bare_tags))
    if layout.repeats or layout.misspelt or layout.read_as or layout.notes or "GameCode" in layout.items:
        return None
    kept = tuple(name for name, _ in layout.unknown)
    facts, details = ([layout.items.get(name, -1) for name in names] for names in (_FACTS, DETAILS + kept))
    return _Shape(itemgetter(*facts), itemgetter(*details), kept)


@lru_cache(maxsize=256)
def _details(values: tuple[str, ...], kept: tuple[str, ...]) -> Head | None:
    """The boards of one table share these. None if the scores are not to be checked."""
    tags = dict(zip(kept, values[len(DETAILS) :], strict=True))
    if NOT_DUPLICATE.search(tags.get("Scoring", "")):
        return None
    stated = zip(DETAILS, map(str.strip, values), strict=False)
    said = {name: text for name, text in stated if text not in NOTHING}
    return own_head(said, [Tag(name, value) for name, value in tags.items()])
