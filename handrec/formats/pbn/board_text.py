"""One PBN board as a row of items: tags, comments and strings, each with the text that follows it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from handrec.formats.stream import Piece
from handrec.model.problems import Problem, Severity, Span, span_in
from handrec.model.record import TOP, Mark, Spot, Tag
from handrec.model.seating import NORTH, SEAT_NAMES, Seat, left_of, steps_between
from handrec.model.tables import unquote
from handrec.model.words import Message, nearest

# The tags that a record has a place of its own for.
SPOTS: dict[str, Spot] = {
    "Title": TOP,
    "Board": TOP,
    "Vulnerable": ("vul", 0),
    "Deal": ("hands", 3),
    **{name: ("players", seat) for seat, name in enumerate(SEAT_NAMES)},
    **{
        name: (name.lower(), 0)
        for name in ("Event", "Site", "Date", "Dealer", "Declarer", "Contract", "Result", "Score")
    },
    "Auction": ("auction", 0),
    "Play": ("play", 0),
}
_PROPER = {name.lower(): name for name in (*SPOTS, "Note", "Scoring") if name != "Title"}
_CHECKED = ("dealer", "vulnerable", "deal", "declarer", "contract", "result", "score", "auction", "play")
_MOST_COMPARED = 60  # tags of one board
_USUAL_SIZE = 1 << 14  # the layout of a longer board is not worth its memory

MOST_PROBLEMS = 20  # in one board

_TAG_LINE = r'\[\w{1,40}+ ?"[^\n]{0,300}"\]'
# A comment runs to the first `}`. But if a line of tags and another `{` come first, or no `}` comes
# at all, then this one was never closed: it ends before the tags, so that no board is swallowed.
_COMMENT = rf"\{{(?:[^{{}}]{{0,30000}}+\}}|(?:[^}}\n]++|\n\s*+(?!(?<=\n){_TAG_LINE}))*+\}}?)"
_TAG = r'\[\s*+(\w++)\s*+"([^"\\\n]*+(?:\\.[^"\\\n]*+)*+)"\s*+\]'
_OTHER = rf'\[.*+|{_COMMENT}|;.*+|%(?<![^\n]%).*+|"(?:[^"\\\n]++|\\.)*+"?'
ITEM = re.compile(f"{_TAG}|({_OTHER})")
_ITEM_AND_BODY = re.compile(rf'(?:{ITEM.pattern})([^\[{{;"%]*+(?:(?<!\n)%[^\[{{;"%]*+)*+)')
_BENT_TAG = re.compile(r'\[\s*+([A-Za-z]\w*+)\s*+("?)(.*)')
_NEED_A_VALUE = ("Event", "Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Auction", "Play")
_OTHER_QUOTES = "\"'“”„‘’"  # as word processors and spreadsheets leave them
_WRAPPER = re.compile(r"</?PBN>", re.IGNORECASE)

_MARKS = r"""=(?P<note>\d{1,3})(?!\d)=? | \$(?P<nag>\d{1,3})(?!\d) | (?P<suffix>[!?]{1,2})
    | (?P<dash>-++(?!\w)) | (?P<awaited>\+) | (?P<brace>\})"""
_CALL_WORD = re.compile(
    rf"""{_MARKS} | (?P<accepted>\^I) | (?P<end>(?<!\S)\*) | (?P<alert>\*)
    | (?P<move> all\s++pass | blind\s++\w++ | \^S | \S[^\s=$!?*^]*+ )""",
    re.IGNORECASE | re.VERBOSE,
)
_PLAY_WORD = re.compile(
    rf"{_MARKS} | (?P<accepted>\^L) | (?P<revoke>\^R) | (?P<end>\*) | (?P<move> \S[^\s=$!?*^]*+ )",
    re.IGNORECASE | re.VERBOSE,
)
_TAG_OF = {spot[0]: name for name, spot in SPOTS.items()} | {
    **dict.fromkeys(("leaders", "revokes"), "Play"),
    **dict.fromkeys(("bids", "first_caller"), "Auction"),
    "trumps": "Contract",
    "claim": "Result",
}

Word = tuple[str, str, int, int]  # its kind, its text, its item, and its offset from the end of that item


class TagLayout(NamedTuple):
    """Items are counted from the start of the board."""

    names: tuple[str | None, ...]  # in their proper case; None for an item that is no tag
    items: dict[str, int]  # the first of each name, which is the one that counts
    known: tuple[tuple[str, int], ...]  # those of them that are in SPOTS
    unknown: tuple[tuple[str, int], ...]
    repeats: tuple[int, ...]
    notes: tuple[tuple[str, int], ...]  # each Note, and the section that it follows
    remarks: tuple[int, ...]  # comments and strings
    misspelt: tuple[tuple[int, str], ...]  # unknown tags, each with the missing one that it is like
    read_as: tuple[tuple[int, str], ...] = ()  # a misspelt Vulnerable, as it was written


@lru_cache(maxsize=512)
def _meant(name: str) -> str | None:
    """`ScoreMP` and `DealId` hold the name of a checked tag, but are no slips for it."""
    word = name.lower()
    if word in ("vul", "vuln"):
        return "Vulnerable"
    close = nearest(word, _CHECKED, 0.75)
    return close.title() if close and (close not in word or len(word) == len(close) + 1) else None


def _layout(written: tuple[str | None, ...]) -> TagLayout:
    names = tuple(name and _PROPER.get(name.lower(), name) for name in written)
    items: dict[str, int] = {}
    repeats, notes, remarks, section = [], [], [], "Auction"
    for at, name in enumerate(names):
        if name is None:
            remarks.append(at)
        elif name == "Note":
            notes.append((section, at))
        elif items.setdefault(name, at) != at:
            repeats.append(at)
        elif name in ("Auction", "Play"):
            section = name
    known = tuple(item for item in items.items() if item[0] in SPOTS)
    unknown = tuple(item for item in items.items() if item[0] not in SPOTS)
    guesses = [(at, _meant(name[:40])) for name, at in unknown[:_MOST_COMPARED]]
    misspelt = tuple((at, meant) for at, meant in guesses if meant and meant not in items)
    slip = next((at for at, meant in misspelt if meant == "Vulnerable"), None)
    if slip is not None:  # nothing else would show that the score is wrong without it
        mended = _layout((*written[:slip], "Vulnerable", *written[slip + 1 :]))
        return mended._replace(read_as=((slip, written[slip] or ""),))
    return TagLayout(names, items, known, unknown, tuple(repeats), tuple(notes), tuple(remarks), misspelt)


_remembered = lru_cache(maxsize=128)(_layout)


def layout_of(names: list[str | None], size: int) -> TagLayout:
    return (_remembered if size < _USUAL_SIZE else _layout)(tuple(names))


class Columns(NamedTuple):
    """Where the cards stood in the rows of the play."""

    first: Seat  # whose cards are the first column
    leaders: Sequence[Seat]
    odd: Mapping[int, int]  # by index, the positions that do not follow from the leaders

    def position(self, index: int) -> int:
        trick, turn = divmod(index, 4)
        if index in self.odd or trick >= len(self.leaders):
            return self.odd.get(index, index)
        return 4 * trick + steps_between(self.first, left_of(self.leaders[trick], turn))


def loose_text(body: str) -> str:
    """Text that stands outside any tag or comment."""
    return (_WRAPPER.sub("", body) if "<" in body else body).strip()


class BoardText:
    """The items of a board. It is also the board's Source, and looks for an offset only when asked."""

    format = "pbn"
    columns = Columns(NORTH, (), {})
    kept: Sequence[Tag] = ()  # the tags that the record holds as they are

    def __init__(self, piece: Piece) -> None:
        self.text, self.line = piece.text, piece.line
        parts = _ITEM_AND_BODY.split(piece.text)
        names: list[str | None] = parts[1::5]
        self.values: list[str] = parts[2::5]
        self.others: list[str | None] = parts[3::5]
        self.bodies: list[str] = parts[4::5]
        self.lead_in: str = parts[0]
        self.problems: list[Problem] = [piece.fault] if piece.fault else []
        if "\\" in piece.text:
            self.values = [unquote(value) if value and "\\" in value else value for value in self.values]
        self.layout = layout_of(names, len(piece.text))
        bent = [at for at in self.layout.remarks if parts[5 * at + 3][0] == "["]
        if bent and not piece.fault:
            for at in bent:
                names[at] = self._mended(at, parts[5 * at + 3].rstrip())
            self.layout = layout_of(names, len(piece.text))

    def _mended(self, at: int, line: str) -> str | None:
        """The name of a tag that is not written quite as it should be, if its meaning is plain."""
        bent = _BENT_TAG.match(line)
        value = bent[3].removesuffix("]").rstrip() if bent else ""
        if bent and (value.endswith('"') if bent[2] else value and line.endswith("]")):
            value = value[:-1] if bent[2] else value
            if len(value) > 1 and value[0] in _OTHER_QUOTES and value[-1] in _OTHER_QUOTES:
                value = value[1:-1]
            self.values[at], self.others[at] = unquote(value), None
            self.complain(at, Message("errors/pbn.bent_tag", name=bent[1][:40]))
            return bent[1]
        if bent and bent[1] in _NEED_A_VALUE and not bent[2]:
            self.complain(at, Message("errors/pbn.no_value", name=bent[1]), "error")
        elif "]" not in line or (bent and bent[2]):
            self.complain(at, Message("errors/pbn.short_tag"), "error")
        return None

    def tags(self) -> dict[str, str]:
        return {name: self.values[at] for name, at in self.layout.items.items()}

    def complain(self, item: int, message: Message, severity: Severity = "warning", rule: str = "") -> None:
        room = MOST_PROBLEMS + (severity == "error")
        if len(self.problems) < room and all(problem.said != message for problem in self.problems):
            rule = rule or ("quirk" if severity == "warning" else "syntax")
            self.problems.append(Problem(rule, message, self.item_span(item), severity))

    def complain_of(self, text: str, message: Message) -> None:
        """Warn of text that is no item of its own."""
        if len(self.problems) < MOST_PROBLEMS:
            span = self.span(max(0, self.text.find(text[:60])), len(text))
            self.problems.append(Problem("quirk", message, span, "warning"))

    def section(self, item: int) -> range:
        """A tag's item, and those of the comments and strings before the next tag."""
        names, end = self.layout.names, item + 1
        while end < len(names) and names[end] is None:
            end += 1
        return range(item, end)

    def words(self, name: str) -> Iterator[Word]:
        """Everything in the Auction or the Play section. A comment has the kind `other`."""
        pattern = _PLAY_WORD if name == "Play" else _CALL_WORD
        for at in self.section(self.layout.items[name]):
            body = self.bodies[at]
            if other := self.others[at]:
                yield "other", other, at, -len(other)
            if "<" in body:
                body = _WRAPPER.sub(lambda wrapper: " " * len(wrapper[0]), body)
            for word in pattern.finditer(body):
                kind = word.lastgroup or ""
                yield kind, word[kind], at, word.start()

    def span(self, offset: int, length: int = 1) -> Span:
        return span_in(self.text, self.line, offset, length)

    def _match(self, item: int) -> re.Match[str] | None:
        return next(islice(ITEM.finditer(self.text), item, None), None)

    def end_of(self, item: int) -> int:
        """The offset at which an item ends and its body begins."""
        found = self._match(item)
        return found.end() if found else 0

    def item_span(self, item: int) -> Span:
        found = self._match(item)
        start, end = (found.span(2) if found[2] else found.span()) if found else (0, 1)
        return self.span(start, end - start)

    def tag_span(self, name: str) -> Span:
        """The value of a tag, or else that of the board's first."""
        items = self.layout.items
        return self.item_span(items.get(name, next(iter(items.values()), 0)))

    def locate_note(self, mark: Mark) -> Span:
        """The comment or the Note tag that a mark was read from."""
        offset = self.text.find("{" + mark.text) + 1 or self.text.find(mark.text)
        return self.span(offset, len(mark.text)) if mark.text and offset >= 0 else self.locate(mark.spot)

    def locate_row(self, spot: Spot, line: int) -> Span:
        """A line of a kept table. One that a comment cuts in two is not found, and its tag stands for it."""
        tag = self.kept[spot[1]]
        at = self.end_of(self.layout.items.get(tag.name, 0))
        # Comments are blanked, since one may quote a row.
        rest = ITEM.sub(lambda item: item[0] if item[0][0] == '"' else " " * len(item[0]), self.text[at:])
        end = 0
        for row in tag.rows[:line]:
            end = found + len(row) if (found := rest.find(row, end)) >= 0 else end
        found = rest.find(tag.rows[line], end)
        return self.span(at + found, len(tag.rows[line])) if found >= 0 else self.locate(spot)

    def locate(self, spot: Spot) -> Span:
        part, index = ("play", 4 * spot[1]) if spot[0] == "leaders" and spot[1] else spot
        name = _TAG_OF.get(part, "")
        if part == "tags" and index < len(self.kept):
            name = self.kept[index].name
        elif part == "players":
            name = next(name for name, place in SPOTS.items() if place == spot)
        elif part in ("auction", "bids", "play") and name in self.layout.items:
            position = self.columns.position(index) if part == "play" else index
            kinds = ("move", "dash", "awaited") if part == "play" else ("move",)
            moves = (word for word in self.words(name) if word[0] in kinds)
            if move := next(islice(moves, position, None), None):
                return self.span(self.end_of(move[2]) + move[3], len(move[1]))
        return self.tag_span(name)


class Cut(NamedTuple):
    """The text of one board."""

    piece: Piece
    trailer: Piece | None = None  # what follows the last board
    doubts: tuple[Problem, ...] = ()
