"""The row that says what each column holds. A sheet may have one for each page, game or board."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from handrec.formats.sheets.captions import is_caption, said_of_board
from handrec.formats.sheets.rows import Row, number_in
from handrec.model.spelling.figures import WHO
from handrec.model.spelling.words import SEAT_OF, SIDE_OF, VUL_WORD, plain

Kind = Literal["pad", "results"]

_NUMBERED = r"s?(?: ?(?:#|no|nr|num|number))?"
_COMPARISONS = r"mps?|match ?points?|match pts|imps?|vps?|%|pct|percent(?:age)?|rank|place|hcps?"
# What a column may hold for one seat, side or name.
_FIGURES = {
    "unchecked": rf"{_COMPARISONS}|overtricks?|diff(?:erence)?",
    "bid": r"(?:total |team )?(?:bids?|called|calls?|contract)|(?:tricks|books) bid",
    "tricks": r"(?:total )?(?:tricks?|books?)(?: (?:made|won|taken))?|taken|took|won|made|got|actual",
    "total": r"(?:running|cumulative|total|game)(?: (?:total|score|points|pts))?|subtotal",
    "score": r"(?:(?:hand|round|deal) )?(?:scores?|points|pts)",
    "bags": r"(?:total )?(?:sand)?bags?",
    "penalty": r"penalty|penalties|pen|fines?",
    "adjust": r"adj|adjust(?:ments?)?",
    "names": r"names?|players",
}
# The first of these that a sheet has is the deal's label.
_LABELS = {
    "board": rf"(?:board|bd|brd){_NUMBERED}",
    "deal": rf"(?:deal|hand){_NUMBERED}",
    "round": rf"(?:round|rd|rnd){_NUMBERED}",
    "row": r"#|no|nr|number|row",
}
_PLAIN = _LABELS | {
    "game": rf"(?:game|match){_NUMBERED}",
    "dealer": r"dealer|dlr|dealt by",
    "vul": VUL_WORD,
    "contract": r"(?:final )?(?:contract|bids?)|contr?|ctr",
    "level": "level",
    "strain": "suit|strain|trumps?|denomination|denom",
    "doubled": r"dbl?d?|dble|doubled?|doubles|doubling|x|risk|x ?/ ?xx|dbl ?/ ?re?dbl",
    "redoubled": r"re?dbld?|redoubled?|xx",
    "declarer": r"declarer|decl?|(?:played |declared )?by",
    "tricks": r"(?:total |declarer['’]?s? )?(?:tricks?|trks?|books)(?: (?:made|won|taken))?|taken|won",
    "result": "results?|res|outcome",
    "made": "made|making|makes",
    "down": r"down|set|off|under(?: ?tricks?)?",
    "over": r"over(?: ?tricks?)?|ot|\+ ?/? ?[-−]|±|over ?/ ?under",
    "score": "score|points|pts",
    "penalty": _FIGURES["penalty"],
    "adjust": _FIGURES["adjust"],
    "lead": "(?:opening )?lead|card led",
    "note": "notes?|comments?|remarks?",
    "table": rf"(?:table|tbl){_NUMBERED}",
    "section": "section|sect?",
    "stage": "session|stage|week",
    "site": "site|venue|location|club",
    "scorer": "scorer|score ?keeper",
    "date": "date|day",
    "time": "time|timestamp",
    **{name: name for name in ("event", "room", "director")},
    "unchecked": rf"{_COMPARISONS}|winner|leader|diff(?:erence)?|margin|total|sum|check|top"
    r"|par|datum|auction|bidding|id|class|group|e-?mail",
}
_EVERYONE = re.compile(r"totals?|sum(?: of)?|all|both|table|combined|overall|check", re.IGNORECASE)
_A_FIGURE = re.compile("|".join(_FIGURES.values()), re.IGNORECASE)

_MOST_COLUMNS, _LONGEST_TITLE = 200, 100


class Heading(NamedTuple):
    holds: str | None  # None for a column that handrec does not know
    who: str = ""  # a seat, a side or a name, as typed


def key(who: str) -> str:
    """One spelling for each seat, side and name."""
    word = "".join(plain(who).split())
    return WHO.get(word, word)


@lru_cache(maxsize=1024)
def heading(title: str) -> Heading:
    title = " ".join(re.sub(r"[_.]", " ", title).split()).rstrip(":?")
    if holds := next((name for name, words in _PLAIN.items() if re.fullmatch(words, title, re.I)), None):
        return Heading(holds)
    word = re.sub(r"\b(?:PAIRS?|TEAM|NO|NUMBER)\b|[\s#()]", "", plain(title))
    if word in SIDE_OF or word in SEAT_OF:
        return Heading("pair" if word in SIDE_OF else "player", WHO[word])
    if (found := re.fullmatch(r"(?:NS|N[-/]S)(?:(\+|PLUS)|-|MINUS)", word)) is not None:
        return Heading("score", "NS" if found[1] else "EW")
    return _figure(title)


def _figure(title: str) -> Heading:
    """Of `Us total score`, the shortest name is right: `Us`, and not `Us total`."""
    readings = [
        Heading(holds, found[1])
        for holds, words in _FIGURES.items()
        for form in (rf"(.+?)(?:['’]s)?[ :(-]+(?:{words})\)?", rf"(?:{words})(?: by| for)?[ :(-]+(.+?)\)?")
        if (found := re.fullmatch(form, title, re.I))
    ]
    best = min(readings, key=lambda each: len(each.who), default=Heading(None))
    if any(_EVERYONE.fullmatch(each.who) or re.fullmatch(_COMPARISONS, each.who, re.I) for each in readings):
        return Heading("unchecked")
    # `Bag penalty` and `Nil bid` name nobody.
    names_a_rule = re.search(r"\b(?:(?:sand)?bags?|nil|blind|bonus|penalty)\b", best.who, re.I)
    return Heading(None) if names_a_rule else best


def with_names_above(titles: Sequence[str], above: Sequence[str]) -> list[str]:
    """A header of two rows: a name stands once over its `bid` and `tricks`, or `Score` over `NS` and `EW`."""
    joined, name = [], ""
    for at, title in enumerate(titles):
        over = above[at] if at < len(above) else ""
        name = over or name
        spans = _A_FIGURE.fullmatch(name) or name.lower() in ("pair", "pairs")
        is_shared = _A_FIGURE.fullmatch(title) or (title and spans and _is_who(title))
        joined.append(f"{name} {title}".strip() if is_shared else title or over)
    return joined


def _is_who(title: str) -> bool:
    return heading(title).holds in (None, "pair", "player")


def with_names_beside(titles: Sequence[str]) -> list[str]:
    """In `Us bid, made, score`, all three are one side's."""
    joined, name, times = [], "", Counter(map(str.lower, titles))
    for title in titles:
        each = heading(title)
        name = each.who if each.holds == "bid" else name
        is_theirs = name and times[title.lower()] > 1 and _A_FIGURE.fullmatch(title)
        joined.append(f"{name} {title}" if is_theirs else title)
    return joined


def headings_of(titles: Sequence[str], *, labelled_above: bool = False) -> list[Heading]:
    """One column is the label, `deal`. A round that stands beside it is only a round."""
    headings = list(map(heading, titles))
    held = {each.holds for each in headings}
    label = next((name for name in _LABELS if name in held), "")
    if labelled_above and label in ("round", "row"):
        label = ""
    renamed: dict[str | None, str] = {"deal": "hand", label: "deal"}
    return [each._replace(holds=renamed.get(each.holds, each.holds)) for each in headings]


def for_kind(headings: Sequence[Heading], kind: Kind) -> list[Heading]:
    """What a heading means may hang on the kind of sheet: `game` numbers a pad's games, and not a board's."""
    changed: dict[str | None, str | None] = {"game": None, "total": "unchecked"}
    if kind == "results":
        return [each._replace(holds=changed.get(each.holds, each.holds)) for each in headings]
    sums = [Heading("tricks"), Heading("contract"), Heading("lead")]  # beside each side's own
    return [Heading("unchecked") if each in sums else each for each in headings]


def kind_of(headings: Sequence[Heading]) -> Kind | None:
    held = {each.holds for each in headings}
    if sum(each.holds is not None for each in headings) < 3:
        return None
    if ("contract" in held or {"level", "strain"} <= held) and held & {"deal", "declarer", "pair"}:
        bids_only = "bid" in held and "declarer" not in held
        return "pad" if bids_only else "results"
    if "bid" in held:
        return "pad"
    return "results" if {"deal", "pair", "score"} <= held else None


@dataclass
class Block:
    """A header, with the captions above it and the rows below."""

    kind: Kind
    header: Row
    titles: Sequence[str]
    headings: list[Heading]
    above: list[Row] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    @property
    def title(self) -> str | None:
        return ", ".join(row.words for row in self.above) or None

    def columns(self, *holds: str) -> list[int]:
        return [at for at, each in enumerate(self.headings) if each.holds in holds]

    def column(self, holds: str, who: str = "") -> int | None:
        wanted = Heading(holds, who)
        return self.headings.index(wanted) if wanted in self.headings else None


def _titles(row: Row) -> list[str]:
    return [cell[:_LONGEST_TITLE] for cell in row.cells[:_MOST_COLUMNS]]


def _opened_by(row: Row, before: list[Row]) -> Block | None:
    """If this row is a header. The upper row of a header of two is taken from `before`."""
    if sum(map(bool, row.cells)) < 3 or any(number_in(cell) is not None for cell in row.cells):
        return None
    cells = _titles(row)
    ways = [(cells, False)]
    if kind_of(headings_of(cells)) == "pad" and not _has_twins(headings_of(with_names_beside(cells))):
        ways = [(with_names_beside(cells), False)]
    if before and not said_of_board(before[-1].words).facts:
        ways.append((with_names_above(cells, _titles(before[-1])), True))
    fitting = [
        (Block(kind, row, titles, headings), two_rows)
        for titles, two_rows in ways
        if (kind := kind_of(headings := headings_of(titles)))
        and (not two_rows or _has_twins(headings_of(cells)))
    ]
    if not fitting:
        return None
    block, two_rows = min(fitting, key=lambda way: _has_twins(way[0].headings))
    if two_rows:
        before.pop()
    return block


def _has_twins(headings: Sequence[Heading]) -> bool:
    """Whether these headings need more to tell them apart."""
    known = [each for each in headings if each.holds not in (None, "unchecked", "note")]
    return len(set(known)) < len(known) or not kind_of(headings)


def _joined_below(block: Block, row: Row) -> bool:
    """Take a row of `NS` and `EW` under `Pair` and `Score` into the header."""
    if len(row.filled) < 2 or any(heading(cell).holds != "pair" for cell in filter(None, _titles(row))):
        return False
    block.titles = with_names_above(_titles(row) + [""] * (len(block.titles) - len(row.cells)), block.titles)
    return True


def blocks_of(rows: Iterable[Row]) -> Iterator[Block]:
    block, since = None, list[Row]()
    for row in rows:
        if row.number == 1 and re.match("sep=", row.text, re.IGNORECASE):
            continue
        if block and not since and _joined_below(block, row):
            continue
        opened = _opened_by(row, since)
        if opened is None:
            since.append(row)
            continue
        end = len(since) if block else 0
        while end and is_caption(since[end - 1]):
            end -= 1
        if block:
            yield _with_rows(block, since[:end])
        opened.above = since[end:]
        block, since = opened, []
    if block:
        yield _with_rows(block, since)


def _with_rows(block: Block, rows: list[Row]) -> Block:
    labelled = block.kind == "results" and any(
        "deal" in said_of_board(row.words).facts for row in block.above
    )
    headings = for_kind(headings_of(block.titles, labelled_above=labelled), block.kind)
    return replace(block, headings=headings, rows=rows)
