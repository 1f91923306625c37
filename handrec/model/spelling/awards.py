"""A director's award as scoring programs write it: `A+`, `60/40`, or a board not played."""

import re
from collections.abc import Sequence
from fractions import Fraction

Shares = tuple[Fraction, Fraction]  # of the top, for North–South and for East–West
NUMBER = r"\d{1,9}(?:[.,]\d{0,9})?"
_FIGURE = re.compile(rf"\^?({NUMBER})%?")
_AVERAGE = r"A(?:V|VE|VG|VERAGE)?"
_ONE_SIDE = re.compile(rf"{_AVERAGE}([+=-]?)|{_AVERAGE}(\d\d)|({NUMBER})%")
_BOTH_SIDES = re.compile(rf"{_AVERAGE}([+=-])/?(?:{_AVERAGE})?([+=-])")
_TWO_PERCENTAGES = re.compile(r"A(\d\d)(\d\d)|A?(\d{1,3})%?[/-](\d{1,3})%?")
_SIGNS = {"+": 60, "-": 40, "=": 50, "": 50}
_NOT_PLAYED = ("NP", "N/P", "NOTPLAYED", "NOPLAY", "BYE")


def _squeezed(text: str | None) -> str:
    return "".join((text or "")[:40].upper().split()).lstrip("^").replace("−", "-")


def parse_share(text: str | None) -> Fraction | None:
    found = _FIGURE.fullmatch(text or "")
    return Fraction(found[1].replace(",", ".")) if found else None


def shares_of(figures: Sequence[Fraction | None], top: Fraction | int) -> Shares | None:
    """A side with no figure gets the rest of the top. Nothing for both sides marks a board not played."""
    ours, theirs = (None if each is None else each / top for each in figures)
    if ours is None:
        ours = None if theirs is None else 1 - theirs
    elif theirs is None:
        theirs = 1 - ours
    if ours is None or theirs is None or not 0 < max(ours, theirs) <= 1 or min(ours, theirs) < 0:
        return None
    return ours, theirs


def parse_averages(texts: Sequence[str | None]) -> Shares | None:
    """`A+`, `AVE-` or `60%` for each side, or one cell for both, such as `A+/A-` or `60/40`."""
    words = [_squeezed(each) for each in texts]
    whole = words[0] or words[1]
    if found := _TWO_PERCENTAGES.fullmatch(whole):
        return shares_of([Fraction(each) for each in found.groups() if each], 100)
    if found := _BOTH_SIDES.fullmatch(whole):
        return shares_of([Fraction(_SIGNS[each]) for each in found.groups()], 100)
    if whole.count("/") == 1:
        words = whole.split("/")
    elif list(texts) == ["^50", "^50"] or any(text in ("^40", "^60") for text in texts):
        words = [f"{word}%" for word in words]  # no contract scores 40 or 60, nor 50 for both sides
    return shares_of([_percentage(word) for word in words], 100)


def _percentage(word: str) -> Fraction | None:
    found = _ONE_SIDE.fullmatch(word)
    if not found:
        return None
    return parse_share(found[2] or found[3]) if found[1] is None else Fraction(_SIGNS[found[1]])


def is_not_played(text: str | None) -> bool:
    return _squeezed(text) in _NOT_PLAYED
