"""Account for what no other part has read: it is the diagram's furniture, a problem, or else the note."""

import re
from dataclasses import replace
from difflib import get_close_matches

from handrec.formats.diagram.grid import Grid, Place
from handrec.formats.diagram.phrases import VUL, WHO
from handrec.model.cards import high_card_points
from handrec.model.contracts import auction_is_over
from handrec.model.record import TOP, Deal, Mark, in_order
from handrec.model.spelling.words import SEAT_WORD
from handrec.model.words import Message

_POINTS = r"(?:hcps?|pts|points)\b"
POINT_COUNT = re.compile(
    rf"(?i)[(\[]?\b(?:{_POINTS}(?: ?[:=])? ?\d\d?\b(?! ?{_POINTS}(?![:= ]*\d))"
    rf"|\d\d? ?{_POINTS}(?! ?[:=]))[)\]]?"
    r"|(?<=[\w-]) {1,60}+[(\[]\d\d?[)\]](?=  |$)"
)
_OF_A_HAND = re.compile(r"(?i)north|east|south|west|void|none|hcps?|pts|points|[akqjtxshdc]+")
_HEADING = r"(?:the )?(?:bidding|auction)(?: went| was)?|hcps?|points|pts|```\w*"
_FURNITURE = re.compile(rf"(?i)(?:(?:{_HEADING}|{SEAT_WORD})\b(?![-–/]\w)|[^\w♠♥♦♣]|_)*+")
_HOLDINGS = re.compile(r"(?:\s*+(?:[♠♥♦♣]|[SHDC][:-]?) ?(?:(?:10|[AKQJT2-9x]) ?){2,}+)++")
_A_SIDE = r"\b(?:N(?:orth)?[-–/]?S(?:outh)?|E(?:ast)?[-–/]?W(?:est)?)\b"
_SOMEONE = rf"(?:{WHO}|north|east|south|west|we|they|you|i|opponents|opps|declarer)"
_OF_VULNERABILITY = re.compile(
    rf"(?i)\b{_SOMEONE}(?:['’]re|\s+(?:is|are|was|were|am|being|not|non|both)){{0,3}}[\s-]+{VUL}(?!\s+to\b)"
    rf"|\b{VUL}\s*(?:[:=]|against|vs?\b|(?:is|was)\s+{WHO})|\b(?:favou?rable|unfavou?rable|equal|adverse)\s+{VUL}"
    r"|\b(?:game all|love all)\b(?!\s+(?:the|of|day|along)\b)"
    r"|\b(?:red|white|green|nv|[rwv])\s*(?:/|\bvs?\b\.?|\bagainst\b|\bon\b)\s*(?:red|white|green|nv|[rwv])\b"
    r"|\b(?:all|both) (?:red|white)(?=[.,;]|$)"
    rf"|^(?:\S++ ){{0,3}}[^\w\n]{{0,3}}(?:{VUL}|vul?n[eé]r\w*|gefahr|kwetsbaar|zona)"
    r"[^\w\s]{0,3}(?: \S++){0,2}$"
    rf"|^(?:\S++ ){{0,4}}(?<![\w] )(?-i:Both|All|None|Neither|{_A_SIDE})\.?$",
    re.MULTILINE,
)
_OF_A_RULING = re.compile(r"(?im)^(?:adjust(?:ment|ed score)?|penalty|revoke|ruling|claim(?:ed)?) ?:.*")
_OF_A_BOARD = re.compile(r"(?i)\bboard\s(?:no\.?\s|number\s|#)?\d+")  # its number would set the vulnerability
_OF_A_DOUBLE = re.compile(r"(?i)\b(?:re)?doubled\b")


def lift_point_counts(grid: Grid) -> None:
    """A count beside a hand follows from its cards. One in a sentence stays there."""
    for row, text in enumerate(grid.rows):
        words = re.findall(r"[^\W\d]{2,}", text)
        if all(map(_OF_A_HAND.fullmatch, words)) and not re.search(
            r"(?<![^\s(])[1-7](?:[♠♥♦♣]|[SHDCN]T?\b)", text
        ):
            for found in list(POINT_COUNT.finditer(text))[:8]:
                if not re.fullmatch(r"\s*[XDP]+", text[: found.start()]):
                    grid.lift(Place(row, *found.span()))


def _lift_bare_counts(grid: Grid, deal: Deal) -> None:
    counts = {str(high_card_points(hand.cards)) for hand in deal.hands if hand}
    for row in grid.filled_rows():
        numbers = re.findall(r"\d+", grid.rows[row])
        if numbers and counts.issuperset(numbers) and _FURNITURE.fullmatch(re.sub(r"\d", "", grid.rows[row])):
            grid.lift(grid.whole(row))


def _check_holdings(grid: Grid, deal: Deal) -> None:
    """The replay would fill in a hand that was passed over, whatever the page says of it."""
    if any(deal.hands) and not all(deal.hands):
        for row in grid.filled_rows():
            if _HOLDINGS.fullmatch(grid.rows[row]):
                grid.report(grid.whole(row), Message("errors/diagrams.cards_in_no_hand"))
                return


def _mention(grid: Grid, pattern: re.Pattern[str]) -> tuple[Place, str] | None:
    """The first in what is left of the page. It may run over two lines."""
    cells = [cell for row in grid.filled_rows() for cell in grid.cells(row)]
    text = "\n".join(words for _, words in cells)
    if not (found := pattern.search(text)):
        return None
    start = found.start()
    cell, _ = cells[text.count("\n", 0, start)]
    column = cell.start + start - text.rfind("\n", 0, start) - 1
    return Place(cell.row, column, min(cell.end, column + len(found[0]))), " ".join(found[0].split())


def _misspelt_vulnerability(grid: Grid) -> tuple[Place, str] | None:
    for place, text in (cell for row in grid.filled_rows() for cell in grid.cells(row)):
        words = re.findall(r"\w{7,20}", text.lower()) if len(text) < 40 else []
        if "vulnerab" not in text.lower() and get_close_matches("vulnerable", words, 1, 0.85):
            return place, text
        if re.search(rf"(?i)\w{VUL}", text) and len(text) < 40:
            return place, text
    return None


def _doubt(grid: Grid, mention: tuple[Place, str] | None, macro: str) -> None:
    if mention:
        grid.doubts.append((mention[0], Message(macro, text=mention[1])))


def with_the_rest(grid: Grid, deal: Deal) -> Deal:
    _lift_bare_counts(grid, deal)
    _check_holdings(grid, deal)
    if deal.vul is None and not deal.ending:
        mention = _mention(grid, _OF_VULNERABILITY) or _misspelt_vulnerability(grid)
        if deal.number is None:
            mention = mention or _mention(grid, _OF_A_BOARD)
        _doubt(grid, mention, "errors/diagrams.vulnerability_in_prose")
    if deal.contract and not deal.contract.doubled and not auction_is_over(deal.auction):
        _doubt(grid, _mention(grid, _OF_A_DOUBLE), "errors/diagrams.double_in_prose")
    _doubt(grid, _mention(grid, _OF_A_RULING), "errors/diagrams.caption_unread")
    for place, message in grid.doubts:
        grid.report(place, message, "error" if deal.result or deal.score else "warning")
    lines: list[str] = []
    names = sorted(word for name in deal.own.players if name for word in name.split())
    for row in grid.filled_rows():
        # A seat's name on a line of its own is a label, unless it ends a sentence.
        ends_a_sentence = lines and re.search(r"\w[.?!,]$", grid.rows[row])
        if names == sorted(grid.rows[row].split()):
            continue  # given again, above the auction
        if ends_a_sentence or not _FURNITURE.fullmatch(grid.rows[row]):
            lines.append(re.sub(r"^(?:[>#|] ?|\.{2,})++ ?| ?\|$", "", grid.unread(row)))
    note = [Mark("note", TOP, " ".join(lines))] if lines else []
    return replace(deal, marks=in_order([*deal.marks, *note]))
