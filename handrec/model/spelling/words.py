"""Seats, sides, strains, cards, calls and numbers."""

import re
from collections.abc import Mapping
from typing import TypeVar

from handrec.model.cards import CODES, NOTRUMP, SOME_SMALL, STRAIN_NAMES, UNKNOWN, Card, Suit
from handrec.model.contracts import ALL_PASS, BIDS, DOUBLE, PASS, REDOUBLE, SKIPPED
from handrec.model.problems import ERROR_IDS, Unreadable
from handrec.model.record import FORMAT, GAME_NAMES
from handrec.model.seating import ALL_SEATS, PARTNERSHIPS, SEAT_NAMES, SEATS, Seat, Seating, Side
from handrec.model.words import Message, nearest, not_one_of

T = TypeVar("T")

MAX_DIGITS = 9
MAX_LABEL = 200

# Suit symbols become letters, any dash a hyphen, and the emoji selectors go.
_PLAIN = str.maketrans("♠♤♥♡♦♢♣♧−–—‐‑", "SSHHDDCC-----", "\ufe0f\ufe0e")

# For the patterns of any reader, which must ignore case.
SEAT_WORD = r"(?:north|east|south|west|[nesw])"
VUL_WORD = r"vul(?:n|nerable|nerability)?"

SEAT_OF = {name: seat for seat in ALL_SEATS for name in (SEATS[seat], SEAT_NAMES[seat].upper())}
SIDE_OF = {
    names[seat] + joint + names[partner]: side
    for names in (SEATS, [name.upper() for name in SEAT_NAMES])
    for side, (seat, partner) in enumerate(PARTNERSHIPS.sides)
    for joint in ("", "-", "/", "&")
}
STRAIN_OF = {
    **{
        spelling: suit
        for suit, (letter, name) in enumerate(zip("SHDC", STRAIN_NAMES, strict=False))
        for spelling in (letter, name.upper(), name[:-1].upper())
    },
    **dict.fromkeys(("N", "NT", "NOTRUMP", "NOTRUMPS", "NO-TRUMP", "NO-TRUMPS", "NONE"), NOTRUMP),
}
VUL_OF = {
    **dict.fromkeys(("NONE", "LOVE", "LOVEALL", "NEITHER", "NOBODY", "NIL", "-", "O", "0"), 0),
    **{name: 1 << side for name, side in SIDE_OF.items()},
    **dict.fromkeys(("BOTH", "ALL", "GAMEALL"), 3),
}
CARD_OF = {
    spelling: card
    for card, code in enumerate(CODES[:52])
    for rank in {code[1], code[1].replace("T", "10")}
    for spelling in (code[0] + rank, rank + code[0], code[0].lower() + rank)
} | {"LJ": 52, "BJ": 53}
_VAGUE = {"?": UNKNOWN} | {
    spelling: SOME_SMALL + suit
    for suit, letter in enumerate("SHDC")
    for spelling in (letter + "X", "X" + letter)
}
CALL_OF = {
    **{bid: bid for bid in BIDS},
    **{f"{level}N": f"{level}NT" for level in range(1, 8)},
    **dict.fromkeys(("P", "PASS", "Pass", "p", "NB"), PASS),
    **dict.fromkeys(("X", "D", "d", "DBL", "DOUBLE"), DOUBLE),
    **dict.fromkeys(("XX", "R", "r", "RDBL", "REDBL", "REDOUBLE"), REDOUBLE),
    **dict.fromkeys(("AP", "ALLPASS"), ALL_PASS),
    SKIPPED: SKIPPED,
}


_A_SEAT = Message("errors/spelling.seat")
_A_SIDE = Message("errors/people.side")
_YES_OR_NO = Message("errors/people.yes_or_no")
_A_STRAIN = Message("errors/spelling.strain")
_A_VULNERABILITY = Message("errors/spelling.vulnerability")
_A_CALL = Message("errors/spelling.call")

# The letters of the honours in German, French, Dutch, Italian, Polish and the Nordic languages.
FOREIGN_RANKS = frozenset("BDEFHRVW")


def plain(text: str) -> str:
    """Upper case, with letters for suit symbols and one kind of dash."""
    return (text if text.isascii() else text.translate(_PLAIN)).upper()


def _look_up(table: Mapping[str, T], text: str, what: Message) -> T:
    found = table.get(text)
    if found is None:
        found = table.get("".join(plain(text).split()))
        if found is None:
            raise Unreadable(Message("errors/spelling.not_a", text=text, what=what))
    return found


def parse_seat(text: str) -> Seat:
    return _look_up(SEAT_OF, text, _A_SEAT)


def parse_taken_seat(text: str, seating: Seating) -> Seat:
    if (seat := parse_seat(text)) not in seating.seats:
        raise Unreadable(Message("errors/deal.empty_seat", seat=SEATS[seat], seats=seating.side_codes))
    return seat


def parse_side(text: str) -> Side:
    return _look_up(SIDE_OF, text, _A_SIDE)


def parse_yes_or_no(text: str) -> bool:
    return _look_up({"YES": True, "TRUE": True, "NO": False, "FALSE": False}, text, _YES_OR_NO)


def parse_strain(text: str) -> Suit:
    return _look_up(STRAIN_OF, text, _A_STRAIN)


def parse_vul(text: str) -> int:
    return _look_up(VUL_OF, text, _A_VULNERABILITY)


def parse_call(text: str) -> str:
    return _look_up(CALL_OF, text, _A_CALL)


def parse_card(text: str) -> Card:
    """A card, or one of the marks for a card that is not known."""
    word = "".join(plain(text).split()).removeprefix("!")
    card = CARD_OF.get(word, _VAGUE.get(word))
    if card is None:
        advice = damage(text) or Message("errors/spelling.card_advice")
        if len(word) == 2 and word[0] in "SHDC" and word[1] in FOREIGN_RANKS:
            advice = Message("errors/spelling.foreign_rank", rank=word[1])
        raise Unreadable(Message("errors/spelling.not_a_card", text=text, advice=advice))
    return card


def damage(text: str) -> Message | None:
    """What went wrong, if the suit symbols in a text did not survive being saved."""
    if "â™" in text or "\ufffd" in text or re.search(r"(?<!\S)\?[AKQJT1-9]|[AKQJT0-9]\?$", text, re.I):
        return Message("errors/spelling.lost_symbols")
    return None


def parse_number(text: str) -> int:
    word = plain(text).strip()
    digits = word[1:].lstrip() if word[:1] in ("+", "-") else word
    if not word:
        raise Unreadable(Message("errors/spelling.needs_a_number"))
    if not (digits.isascii() and digits.isdigit()):
        raise Unreadable(Message("errors/spelling.not_a_number", text=text))
    if len(digits) > MAX_DIGITS:
        raise Unreadable(Message("errors/sizes.digits", most=MAX_DIGITS), rule="limit")
    return -int(digits) if word[0] == "-" else int(digits)


def parse_label(text: str) -> str:
    if len(text) > MAX_LABEL:
        raise Unreadable(Message("errors/sizes.label", most=MAX_LABEL), rule="limit")
    return text


def parse_game(text: str) -> str:
    name = re.sub(r"[\s-]", "", text).lower()
    if name in GAME_NAMES:
        return name
    message = not_one_of(text, Message("errors/spelling.a_game"), GAME_NAMES)
    misspelt = not name or nearest(text, GAME_NAMES)
    raise Unreadable(message, rule="syntax" if misspelt else "unsupported")


def parse_rule_id(text: str) -> str:
    if text.lower() not in ERROR_IDS:
        raise Unreadable(not_one_of(text, Message("errors/spelling.a_rule"), ERROR_IDS))
    return text.lower()


def option_name(text: str) -> str:
    return "-".join(text.lower().replace("_", " ").split())


def check_format(number: int) -> None:
    if number > FORMAT:
        message = Message("errors/spelling.later_format", number=number, ours=FORMAT)
        raise Unreadable(message, rule="unsupported")
    if number != FORMAT:
        raise Unreadable(Message("errors/spelling.no_such_format", number=number, ours=FORMAT))


def parse_system(text: str) -> str:
    """Any name is kept. It is looked up only when calls are to be made or explained."""
    if not text.strip():
        raise Unreadable(Message("errors/values.needs_a_value", example="sayc"))
    return text.strip()
