"""A page that draws its suits from a font pastes them as other characters, such as x, u, v and w."""

import re
from collections import Counter

from handrec.model.cards import SYMBOLS

_HOLDING = r"(?:(?:10|[AKQJT2-9])++x*+(?![^\W\d])|[-–—]|[Vv]oid|[Nn]one)"
_MARK = re.compile(rf"(?<!\S)([^\s\dAKQJTNEWSHDCshdc♠♥♦♣♤♡♢♧|│.,:(+–—-])(?= {{0,2}}{_HOLDING}|  | ?$)")


def _font(lines: list[str]) -> tuple[str, ...] | None:
    """Four different characters that open the rows of two hands or more, in the same order."""
    marks = [found[1] if (found := _MARK.search(line)) else "" for line in lines if line.strip()]
    runs = Counter(zip(marks, marks[1:], marks[2:], marks[3:], strict=False))
    fonts = [run for run in runs if all(run) and len(set(run)) == len(SYMBOLS)]
    # The first such run begins with the spades; a later one may begin in the middle of a hand.
    return fonts[0] if fonts and sum(marks.count(mark) > 1 for mark in fonts[0]) == len(SYMBOLS) else None


def with_suit_symbols(lines: list[str]) -> list[str]:
    """The lines with each such character as its suit, in hands, bids and cards. No column moves."""
    font = None if any(SYMBOLS[0] in line for line in lines) else _font(lines)
    if font is None:
        return list(lines)
    symbol = dict(zip(font, SYMBOLS, strict=True))
    any_mark = f"[{re.escape(''.join(font))}]"
    elsewhere = re.compile(
        rf"(?<=\b[1-7]){any_mark}(?![a-z])|(?<=\b[1-7] ){any_mark}(?!\w)|(?<= of ){any_mark}(?!\w)"
        rf"|(?<![^\s(]){any_mark}(?= ?{_HOLDING})"
    )

    def mended(line: str) -> str:
        opening = _MARK.search(line)
        if opening and opening[1] in symbol and not re.search(r"\b[1-7][^\s\dx]|\b[Pp]ass", line):
            # A row of a hand has one suit, so any other x in it is a small card.
            return _MARK.sub(lambda found: symbol[found[1]] if found[1] == opening[1] else found[1], line)
        return elsewhere.sub(lambda found: symbol[found[0]], line)

    return [mended(line) for line in lines]
