"""Words that stand outside the columns that handrec reads, and whether a score may hang on them."""

import re
from typing import NamedTuple

from handrec.formats.sheets.rows import Row, number_in
from handrec.model.spelling.figures import WHO
from handrec.model.spelling.words import SEAT_WORD, VUL_OF, VUL_WORD, plain

_LONGEST = 400
_PARTNERS = r"n[-/& ]?s|e[-/& ]?w|north[-/& ]?south|east[-/& ]?west"
_SIDES = rf"(none|neither|nobody|nil|love(?: all)?|game all|both|all|{_PARTNERS})"
_VUL = rf"{VUL_WORD}\b\.?"
_FACTS = {
    "deal": [r"(?:board|bd|deal|hand)\b[ .:#]*(?:(?:no|number)[ .:]*)?(\d+)(?! ?(?:-|to) ?\d)"],
    "dealer": [rf"(?:dealer|dlr)[ .:=]+({SEAT_WORD})", rf"({SEAT_WORD}) (?:deals|dealer)"],
    "vul": [rf"{_VUL}[ :=]*{_SIDES}", rf"{_SIDES}(?: sides?)? {_VUL}", r"(love all|game all)"],
    "section": [r"section[ :]+(\w{1,2})"],
    "stage": [r"(?:session|week)[ :]+(\d+)"],
}
_RULING = re.compile(
    r"\b(?:penal|bonus|adjust|deduct|reneg|revok|vul|(?:re)?doubl|r?dbl|contr[eé]\b|kontra|honou?rs"
    r"|(?:fined?|nil|blind|boston|(?:sand)?bags?|minus|xx?)\b)|(?<![\w/-])[-−+]\d",
    re.IGNORECASE,
)
_OF_THE_GAME = re.compile(
    r"\b(?:yes|true|false|made|making|down|set|over|under|(?:over|under)?tricks?|books?|bids?|slam|game|half"
    r"|plus|average|ave|claim|pass(?:ed)?|void|cancell?ed|misdeal|redeal|red|white|green"
    r"|oui|non|nein|nee|nej|yep|nope|tick|one|two|three|four|five|six|seven|ten|fifty|hundred)\b",
    re.IGNORECASE,
)
_DATE_OR_TIME = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d(?::\d\d)?")
_NEW_GAME = re.compile(
    r"(?:game|match) ?(?:#|no\.?)? ?(?:\d+|one|two|three|four|five)\b"
    r"|(?:new|next|\w+(?:st|nd|rd|th)) (?:game|match)\b|rematch\b",
    re.IGNORECASE,
)
_SUM = re.compile(r"\b(?:(?:sub)?totals?|sums?|final|so far|averages?|mean)\b|^[Σ∑]|^tot\b", re.IGNORECASE)


class BoardCaption(NamedTuple):
    facts: dict[str, str]  # by what a column that held each would hold
    rest: str


def said_of_board(words: str) -> BoardCaption:
    """What a caption such as `Board 7, dealer South, both vulnerable` says."""
    facts, rest = {}, re.sub("[–—]", "-", words[:_LONGEST])
    for holds, forms in _FACTS.items():
        for form in forms:
            if holds not in facts and (found := re.search(rf"\b{form}\b", rest, re.IGNORECASE)):
                facts[holds], rest = found[1], f"{rest[: found.start()]};{rest[found.end() :]}"
    return BoardCaption(facts, rest if re.search(r"\w", rest) else "")


def opens_a_game(row: Row) -> bool:
    return bool(_NEW_GAME.match(row.words)) and sum(number_in(cell) is not None for cell in row.cells) < 2


def names_a_sum(cell: str) -> bool:
    return len(cell) < 40 and bool(_SUM.search(cell))


def is_ruling(words: str) -> bool:
    """Whether a remark speaks of something that changes a score."""
    return bool(_RULING.search(words))


def is_caption(row: Row) -> bool:
    """Whether a row above a header belongs to it, and not to the rows before."""
    said = said_of_board(row.words)
    if (said.facts and not said.rest) or opens_a_game(row):
        return True
    cells = [cell for cell in row.cells if cell]
    return len(cells) < 3 and not is_ruling(said.rest) and not any(cell[0].isdecimal() for cell in cells)


def may_bear_on_score(title: str, cell: str) -> bool:
    """For a cell of an unknown column. Only words that are none of the game's are known to be harmless."""
    if is_ruling(title) or _OF_THE_GAME.search(title):
        return True
    words, word = _DATE_OR_TIME.sub("when", cell), "".join(plain(cell).split())
    if word in WHO or word in VUL_OF or re.search(r"\d", words) or not re.search(r"[^\W\d]{3}", words):
        return True
    return is_ruling(words) or bool(_OF_THE_GAME.search(words))
