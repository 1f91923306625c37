"""How worded text carries its cards, until a page, a terminal or the player draws them in its own way.

A marker is a lone surrogate: a code point that is no character, and that no record can hold.
"""

import re

from handrec.model.cards import SYMBOLS, Card, Suit, card_symbol

CARDS = {chr(0xD800 + card): card for card in range(52)}
SUITS = {chr(0xD840 + suit): suit for suit in range(4)}
BOLD, END_BOLD, _PADDING, _SPACE, _STAR = map(chr, range(0xD850, 0xD855))
ANY = re.compile("([\ud800-\ud8ff])")

_PLAIN = {
    **{marker: card_symbol(card) for marker, card in CARDS.items()},
    **{marker: SYMBOLS[suit] for marker, suit in SUITS.items()},
    BOLD: "**",
    END_BOLD: "**",
    _PADDING: "",
    _SPACE: " ",
    _STAR: "*",
}
_IN_BOLD = re.compile(r"\*\*(.+?)\*\*")
_AT_RISK = re.compile(r" (?=[ ,.;:)])|\*(?=\*)|(?<=\*)\*|[\ud800-\ud8ff]")


def card(card: Card) -> str:
    """As long as the card's name, so that a table can line its columns up."""
    return chr(0xD800 + card).ljust(len(card_symbol(card)), _PADDING)


def suit(suit: Suit) -> str:
    return chr(0xD840 + suit)


def with_bold(text: str) -> str:
    """With markers in place of a template's `**`."""
    return _IN_BOLD.sub(rf"{BOLD}\1{END_BOLD}", text) if "**" in text else text


def verbatim(text: str) -> str:
    """A user's text, which will keep its spaces and its stars, and can pass for no marker."""
    return _AT_RISK.sub(lambda found: {" ": _SPACE, "*": _STAR}.get(found[0], "\ufffd"), text)


def plain(text: str) -> str:
    """For a terminal, JSON or Markdown."""
    return ANY.sub(lambda found: _PLAIN.get(found[0], "\ufffd"), text)
