"""A hand, in any of the ways that people and programs write one."""

import re
from collections.abc import Sequence

from handrec.cards import BIG_JOKER, HOLDINGS, LITTLE_JOKER, RANKS, Card, Hand, mask_of
from handrec.problems import Unreadable, quote
from handrec.spelling.words import CARD_OF, damage, parse_seat, plain

_MASK_OF = {ranks: mask for mask, ranks in enumerate(HOLDINGS)}
_MASK_OF |= {ranks[::-1]: mask for ranks, mask in _MASK_OF.items()} | {"-": 0}
_JOKER_OF = {"B": BIG_JOKER, "L": LITTLE_JOKER}
_USUAL = re.compile(r"[♠S]([-2-9TJQKA]*+) ?[♥H]([-2-9TJQKA]*+) ?[♦D]([-2-9TJQKA]*+) ?[♣C]([-2-9TJQKA]*+)")
_JOKER = re.compile(r"\b([BL])J\b")
_SUIT_WORD = re.compile(r"\b(?:(S)PADE|(H)EART|(D)IAMOND|(C)LUB)S?\b")
_ADVICE = "Write it like ♠A752 ♥K843 ♦62 ♣QT4, or A752.K843.62.QT4."


def parse_hand(text: str) -> Hand:
    """The size of the hand is not checked here: that is a rule."""
    usual = _USUAL.fullmatch(text)
    groups = usual.groups() if usual else text.split(".")
    try:
        spades, hearts, diamonds, clubs = groups
        mask = _MASK_OF
        return Hand(mask[spades] | mask[hearts] << 13 | mask[diamonds] << 26 | mask[clubs] << 39)
    except (KeyError, ValueError):
        return _parse_freely(text)


def parse_deal(text: str) -> tuple[Hand | None, ...]:
    """Four hands as PBN writes them."""
    seat, colon, rest = text.partition(":")
    written = rest.split()
    if not colon or len(written) > 4:
        raise Unreadable("A deal is a seat, a colon and four hands clockwise, like `N:A752.K843.62.QT4 …`.")
    first = parse_seat(seat)
    hands = [parse_hand(hand) if hand.strip("-.?") else None for hand in written] + [None] * (
        4 - len(written)
    )
    return tuple(hands[-first:] + hands[:-first])


def _parse_freely(text: str) -> Hand:
    if harm := damage(text):
        raise Unreadable(f"{quote(text)} is not a hand. {harm}")
    words = re.sub(r"[,;:!]", " ", plain(text)).replace("VOID", "-").replace("10", "T")
    words = _SUIT_WORD.sub(lambda word: word[0][0], words)
    jokers = "".join(_JOKER.findall(words))
    words = _JOKER.sub(" ", words).strip()
    groups = _dotted(words) if "." in words else _by_suit(words)
    if groups is None:
        raise Unreadable(
            f"{quote(text)} is not a hand. {_ADVICE}" if text.strip() else f"This needs a hand. {_ADVICE}"
        )
    return _collect([*groups[:4], "".join(groups[4:]) + jokers])


def _dotted(words: str) -> list[str] | None:
    groups = ["".join(group.split()) for group in words.split(".")]
    while len(groups) > 4 and not groups[-1]:
        groups.pop()
    if len(groups) == 5 and not groups[0] and groups[4].strip("BL"):
        del groups[0]
    if len(groups) not in (4, 5):
        return None
    return [group.removeprefix(suit) for group, suit in zip(groups, "SHDC ", strict=False)]


def _by_suit(words: str) -> list[str] | None:
    tokens, groups = words.split(), [""] * 4
    if not re.search("[SHDC]", words):
        return tokens if len(tokens) == 4 else None
    if all(token in CARD_OF or token in ("XS", "XH", "XD", "XC") for token in tokens):
        words = "".join(token if token[0] in "SHDC" else token[::-1] for token in tokens)
    elif words[0] not in "SHDC":
        return None
    for suit, ranks in re.findall("([SHDC])([^SHDC]*)", "".join(words.split())):
        groups["SHDC".index(suit)] += ranks
    return groups


def _collect(groups: Sequence[str]) -> Hand:
    cards: set[Card] = set()
    twice, small = [], [0] * 4
    for suit, ranks in enumerate(groups):
        for rank in ranks.replace("-", ""):
            if rank == "X" and suit < 4:
                small[suit] += 1
                continue
            if rank not in (RANKS if suit < 4 else _JOKER_OF):
                raise Unreadable(f"{quote(rank)} is not a rank in {quote(ranks)}. {_ADVICE}")
            card = suit * 13 + RANKS.index(rank) if suit < 4 else _JOKER_OF[rank]
            if card in cards:
                twice.append(card)
            cards.add(card)
    return Hand(mask_of(cards), tuple(small), tuple(sorted(twice)))
