"""What the standard's export form asks of a tag's value and of a line."""

import re
from datetime import date

LONGEST_LINE = 253  # and the line end makes 255

_SEAT = "[NESW]"
_DATE = r"[\d?]{4}\.[01?][\d?]\.[0-3?][\d?]"
_TIME = r"[\d?]{2}:[\d?]{2}:[\d?]{2}"
_HAND = r"(?:-|[2-9TJQKA]*(?:\.[2-9TJQKA]*){3})"


def _by_side(number: str) -> str:
    return f"{number}|NS {number}(?: EW {number})?|EW {number}(?: NS {number})?"


_FORMS = {
    **dict.fromkeys(("Date", "EventDate", "UTCDate"), _DATE),
    **dict.fromkeys(("Time", "UTCTime"), _TIME),
    **dict.fromkeys(("Board", "Table"), r"[1-9]\d*"),
    **dict.fromkeys(("Dealer", "Auction", "Play"), _SEAT),
    **dict.fromkeys(("ScoreIMP", "ScoreMP"), _by_side(r"-?\d+(?:\.\d+)?")),
    **dict.fromkeys(("WestType", "NorthType", "EastType", "SouthType"), "human|program"),
    "Deal": f"{_SEAT}:{_HAND}(?: {_HAND}){{3}}",
    "Declarer": rf"\^?{_SEAT}",
    "Contract": "Pass|[1-7](?:[SHDC]|NT)X{0,2}|[SHDC]|NT",
    "Result": r"\^?(?:\d|1[0-3])",
    "Score": _by_side(r"-?\d+"),
    "ScorePercentage": _by_side(r"\d+(?:\.\d+)?"),
    "Round": r"\w+",
    "Room": "Open|Closed",
    "Hidden": f"{_SEAT}{{1,4}}",
}
# The standard's tags that no rows may follow.
PLAIN_TAGS = frozenset(
    (
        *_FORMS,
        *("Scoring", "HomeTeam", "VisitTeam", "Section", "Stage", "Competition", "Annotator"),
        *("Application", "Generator", "Description", "DealId", "Mode", "Termination", "OptimumScore"),
        *("PairNS", "PairEW", "BidSystemNS", "BidSystemEW", "ScoreRubber", "GameCode", "GameOptionsJson"),
    )
)
_OUT_OF_FORM = re.compile(rf"[^\n -~]|^.{{{LONGEST_LINE + 1}}}", re.MULTILINE)
_SUITS = str.maketrans({symbol: "\\" + suit for symbol, suit in zip("♠♥♦♣♤♡♢♧", "SHDC" * 2, strict=True)})
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATES = (
    r"(?P<year>\d{4})[-./](?P<month>\d\d?)[-./](?P<day>\d\d?)",
    r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th)?[- ](?P<month>[a-z]{3})[a-z]*,?[- ](?P<year>\d{4})",
    r"(?P<month>[a-z]{3})[a-z]* (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
)


def value_fits(name: str, value: str) -> bool:
    return name not in _FORMS or value in ("", "?") or bool(re.fullmatch(_FORMS[name], value))


def text_fits(text: str) -> bool:
    """The standard's text is Latin-1 and ours is UTF-8, so only ASCII is both."""
    return not _OUT_OF_FORM.search(text)


def spelt_suits(text: str) -> str:
    return text if text.isascii() else re.sub("(?<=[♠-♧])[\ufe0e\ufe0f]", "", text).translate(_SUITS)


def dotted_date(text: str) -> str:
    """A date as `YYYY.MM.DD`. One that may be read in two ways, such as 03/04/2026, stays as it is."""
    if re.fullmatch(r"\d{4}", text):
        return f"{text}.??.??"
    for pattern in _DATES:
        if found := re.fullmatch(pattern, text.lower()):
            try:
                month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"]) + 1
                return date(int(found["year"]), month, int(found["day"])).isoformat().replace("-", ".")
            except ValueError:
                break
    return text
