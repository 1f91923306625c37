"""Cut a text file into its records, matches and deals."""

import re
from collections.abc import Iterable, Iterator

from handrec.formats.chunks import Chunk, Entry, Role, file_error, ready
from handrec.formats.fields import Context
from handrec.formats.stream import Piece, cut
from handrec.formats.text.escapes import OPENER, coded
from handrec.formats.text.keys import DESCRIPTIVE
from handrec.formats.text.openings import FIRST_KEY, PAD_OPENER, has_first_key, opens_as_a_pad
from handrec.formats.text.read import read_deal, read_head
from handrec.model.problems import Problem, Span
from handrec.model.record import TOP, Head
from handrec.model.words import Message

_SPACE = r"[^\S\n]*+"
# `board 3 open room`, `deal Last Chance`. Inside a note these are prose.
_WORDY = r"(?:deal|board)[^\S\n]++(?:(?-i:[A-Z])|[^\n:{}#\d]*+[\d:])"
_OPENER = re.compile(rf"{_SPACE}(?:{OPENER}|{_WORDY})", re.IGNORECASE)
_NEXT = re.compile(rf"\n(?!\n)(?={_SPACE}(?=[dbmrh])(?:{OPENER}|({_WORDY})|({PAD_OPENER})))", re.IGNORECASE)
_BRACE_OR_KEY = re.compile(rf"\\.|[{{}}]|^{_SPACE}({FIRST_KEY})", re.IGNORECASE | re.MULTILINE)
_GAME_LINE = re.compile(rf"^{_SPACE}game{_SPACE}:", re.IGNORECASE | re.MULTILINE)
_NUMBERED = re.compile(rf"\s*+\w+{_SPACE}\#?\d++{_SPACE}[:{{#\n]")

NO_GAME = Message("errors/lines.no_game")
NO_DEAL = Message("errors/reading.no_deal")


def _find_end(text: str, start: int, has_key: bool) -> int:
    """`has_key` is whether the record has had a key above this piece."""
    seen, in_note = start, False
    for opener in _NEXT.finditer(text, start):
        if not opener.lastindex:
            return opener.end()
        for sign in _BRACE_OR_KEY.finditer(text, seen, opener.end()):
            in_note = {"{": True, "}": False}.get(sign[0], in_note)
            has_key = has_key or bool(sign[1] and not in_note)
        seen = opener.end()
        if not in_note and (opener[1] or has_key):
            return opener.end()
    return -1


def _kind(piece: Piece) -> str:
    """The first letter of the word that opens a piece, or `r` for the top of a record."""
    if _OPENER.match(piece.text):
        return piece.text.lstrip()[0].lower()
    return "d" if opens_as_a_pad(piece.text) else "r"


def _sections(blocks: Iterable[str], first_line: int) -> Iterator[tuple[str, Piece]]:
    """Each piece and its kind. The first is always a head, if only an empty one."""
    head: Piece | None = Piece("", first_line)

    def find_end(text: str, start: int) -> int:
        return _find_end(text, start, head is None or has_first_key(head.text))

    for piece in cut(blocks, find_end, _NEXT):
        if first_line != 1:
            fault = piece.fault and Problem("limit", piece.fault.said, Span(piece.line + first_line - 1, 1))
            piece = piece._replace(line=piece.line + first_line - 1, fault=fault)
        kind = _kind(piece)
        if head is not None:
            if not head.text and opens_as_a_pad(piece.text):
                kind = "r"  # a heading, unless another such line shows that it was a deal
            elif (
                opens_as_a_pad(head.text) and opens_as_a_pad(piece.text) and not _GAME_LINE.search(head.text)
            ):
                yield from (("r", Piece("", first_line)), ("d", head), (kind, piece))
                head = None
                continue
            if kind == "r" and not (head.text and _GAME_LINE.search(head.text)):
                head = piece._replace(text=head.text + piece.text, line=head.line)
                continue
            if not _GAME_LINE.search(head.text) and _GAME_LINE.search(piece.text):
                # What looked like an opener, "Board games" or "Deal 3", is a heading above the first key.
                disguised = re.sub(r"\S", lambda letter: coded(letter[0]), piece.text, count=1)
                if not _NUMBERED.match(piece.text):
                    head = piece._replace(text=head.text + disguised, line=head.line)
                    continue
            yield "r", head
            head = None
        yield kind, piece
    if head is not None:
        yield "r", head


def split(blocks: Iterable[str], game: str | None = None, first_line: int = 1) -> Iterator[Chunk]:
    outline = _Outline(game)
    for kind, piece in _sections(blocks, first_line):
        if kind == "r":
            yield from outline.open_record(piece)
        elif outline.head and kind == "m":
            yield from outline.open_match(piece)
        elif outline.head:
            context = outline.next_deal(outline.head, running=kind == "d")
            yield Chunk(
                _read_below,
                (piece, context, outline.unread_match or outline.unread_head),
                len(piece.text),
                _role(context),
            )
    yield from outline.close()


def _line_in_doubt(piece: Piece, fault: Problem) -> int | None:
    """The line of a head's first fault, if it or any line after it may bear on a score."""
    line = fault.line or piece.line
    words = (
        re.match(r"\s*+(#|\w*+)", each)
        for each in piece.text.split("\n")[line - piece.line :]
        if each.strip()
    )
    return line if any(word and word[1].lower() not in (*DESCRIPTIVE, "#") for word in words) else None


def _read_below(piece: Piece, context: Context, unread: int | None) -> list[Entry]:
    """`unread` is a line above that may have set other rules, so that the deal can have no score."""
    entries = read_deal(piece, context)
    if unread is None:
        return entries
    problem = Problem("syntax", Message("errors/lines.rules_unread", line=unread), Span(piece.line, 1))
    return [Entry(deal, (*problems, problem)) for deal, problems in entries]


class _Outline:
    """The record and the match that are open."""

    def __init__(self, game: str | None) -> None:
        self.game = game
        self.head: Head | None = None  # None while the record cannot be checked
        self.match: Head | None = None
        self.opens_record = self.opens_match = False
        self.if_no_deal: Problem | None = None
        self.unread_head: int | None = None
        self.unread_match: int | None = None

    def open_record(self, piece: Piece) -> Iterator[Chunk]:
        yield from self.close()
        head, deal, problems = read_head(piece, "record", self.game)
        self.head, self.match, self.opens_record, self.opens_match = head, None, deal is None, False
        self.unread_head = self.unread_match = None
        if head.game is None or any(problem.rule == "unsupported" for problem in problems if not deal):
            self.head = None
            yield file_error(problems[0] if problems else Problem("syntax", NO_GAME, Span(piece.line, 1)))
        elif deal:
            yield ready(Entry(deal, problems), "opens")
        elif problems:
            self.unread_head = _line_in_doubt(piece, problems[0])
            yield file_error(problems[0])
        else:
            self.if_no_deal = Problem("syntax", NO_DEAL, Span(piece.line, 1))

    def open_match(self, piece: Piece) -> Iterator[Chunk]:
        if self.opens_match:
            yield from self.close()
        self.match, _, problems = read_head(piece, "match", above=self.head)
        self.opens_match, self.if_no_deal = True, None
        self.unread_match = _line_in_doubt(piece, problems[0]) if problems else None
        if problems:
            yield file_error(problems[0])
        else:
            message = Message("errors/lines.empty_match")
            self.if_no_deal = Problem("syntax", message, self.match.source.locate(TOP))

    def next_deal(self, head: Head, *, running: bool) -> Context:
        context = Context(
            head=head,
            match=self.match,
            opens_record=self.opens_record,
            opens_match=self.opens_match,
            running=running,
        )
        self.opens_record, self.opens_match, self.if_no_deal = False, False, None
        return context

    def close(self) -> Iterator[Chunk]:
        if self.if_no_deal:
            yield file_error(self.if_no_deal)
        self.if_no_deal = None


def _role(context: Context) -> Role:
    # Only a record's first match begins at the record's `start`, so a later one must know that it is later.
    if context["opens_record"] or (context["opens_match"] and not context["head"].start):
        return "opens"
    return "follows" if context["running"] or context["opens_match"] else "alone"
