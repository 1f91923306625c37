"""One PBN game as a row of items: tags, comments and strings, each with the text that follows it."""

import re
from collections.abc import Iterator
from itertools import islice

from handrec.formats.stream import Piece
from handrec.problems import Problem, Severity, Span, span_in
from handrec.record import Spot
from handrec.tables import unquote

_TAG_LINE = r'\[\w{1,40}+ ?"[^\n]{0,300}"\]'
# A comment runs to the first `}`. But if a line of tags and another `{` come first, or no `}` comes
# at all, then this one was never closed: it ends before the tags, so that no game is swallowed.
_COMMENT = rf"\{{(?:[^{{}}]{{0,30000}}+\}}|(?:[^}}\n]++|\n\s*+(?!(?<=\n){_TAG_LINE}))*+\}}?)"
_TAG = r'\[\s*+(\w++)\s*+"([^"\\\n]*+(?:\\.[^"\\\n]*+)*+)"\s*+\]'
ITEM = re.compile(rf'{_TAG}|(\[.*+|{_COMMENT}|;.*+|%(?<![^\n]%).*+|"(?:[^"\\\n]++|\\.)*+"?)')
_BENT_TAG = re.compile(r'\[\s*+([A-Za-z]\w*+)\s*+("?)(.*)')
_NEED_A_VALUE = ("Event", "Board", "Dealer", "Vulnerable", "Deal", "Declarer", "Contract", "Auction", "Play")
_WRAPPER = re.compile(r"</?PBN>", re.IGNORECASE)


class Game:
    """The items of a game. It is also the game's Source, and looks for an offset only when asked."""

    format = "pbn"

    def __init__(self, piece: Piece) -> None:
        self.text, self.line = piece.text, piece.line
        parts = ITEM.split(piece.text)
        self.names: list[str | None] = parts[1::4]
        self.values: list[str] = parts[2::4]
        self.others: list[str | None] = parts[3::4]
        self.bodies: list[str] = parts[4::4]
        self.lead_in: str = parts[0]
        self.problems: list[Problem] = [piece.fault] if piece.fault else []
        self.spots: dict[Spot, int] = {}  # the item that states each spot
        self.order: list[int] = []  # for each card in the order played, its position in the columns
        if "\\" in piece.text:
            self.values = [value and unquote(value) for value in self.values]
        if None in self.names and not piece.fault:
            self._mend_tags()

    def _mend_tags(self) -> None:
        for at, other in enumerate(self.others):
            if not other or other[0] != "[":
                continue
            bent, line = _BENT_TAG.match(other), other.rstrip()
            value = bent[3].rstrip().removesuffix("]").rstrip() if bent else ""
            if bent and (value.endswith('"') if bent[2] else value and line.endswith("]")):
                self.names[at], self.others[at] = bent[1], None
                self.values[at] = unquote(value[:-1] if bent[2] else value)
                self.complain(
                    at, f'This tag should look like [{bent[1][:40]} "value"], with \\" for a quote.'
                )
            elif bent and bent[1] in _NEED_A_VALUE and not bent[2]:
                self.complain(at, f'This tag has no value. Write it like [{bent[1]} "value"].', "error")
            elif not line.endswith("]") or (bent and bent[2]):
                self.complain(at, 'This tag stops short. It should end with "].', "error")

    def complain(self, item: int, message: str, severity: Severity = "warning") -> None:
        if len(self.problems) < 20 and all(problem.message != message for problem in self.problems):
            rule = "quirk" if severity == "warning" else "syntax"
            self.problems.append(Problem(rule, message, self.item_span(item), severity))

    def span(self, offset: int, length: int = 1) -> Span:
        return span_in(self.text, self.line, offset, length)

    def _matches(self, item: int) -> Iterator[re.Match[str]]:
        return islice(ITEM.finditer(self.text), item, None)

    def item_span(self, item: int) -> Span:
        found = next(self._matches(max(item, 0)), None)
        if not found:
            return self.span(0)
        start, end = found.span(2) if found[2] else found.span()
        return self.span(start, end - start)

    def section(self, item: int) -> list[int]:
        """A tag's item, and those of the comments and strings before the next tag."""
        end = item + 1
        while end < len(self.names) and self.names[end] is None:
            end += 1
        return list(range(item, end))

    def words(self, item: int, pattern: re.Pattern[str]) -> Iterator[tuple[str, str, int]]:
        """The kind, text and offset of everything in a tag's section. A comment has the kind `other`."""
        for at, found in zip(self.section(item), self._matches(item), strict=False):
            if at != item:
                yield "other", found[0], found.start()
            body = _WRAPPER.sub(lambda wrapper: " " * len(wrapper[0]), self.bodies[at])
            for word in pattern.finditer(body):
                yield word.lastgroup or "", word[word.lastgroup or 0], found.end() + word.start()

    def loose_text(self, body: str) -> str:
        """Text that stands where the standard has no place for any."""
        return _WRAPPER.sub("", body).strip()

    def locate(self, spot: Spot) -> Span:
        part, index = spot
        if part == "leaders" and index:
            part, index = "play", 4 * index
        if part in ("auction", "bids", "play") and (part, 0) in self.spots:
            position = self.order[index] if part == "play" and index < len(self.order) else index
            words = self.words(self.spots[part, 0], PLAY_WORD if part == "play" else CALL_WORD)
            kinds = ("move", "dash", "awaited") if part == "play" else ("move",)
            moves = (word for word in words if word[0] in kinds)
            if move := next(islice(moves, position, None), None):
                return self.span(move[2], len(move[1]))
        part = {"leaders": "play", "first_caller": "auction", "revokes": "play"}.get(part, part)
        first_tag = next((at for at, name in enumerate(self.names) if name), 0)
        return self.item_span(self.spots.get(spot, self.spots.get((part, 0), first_tag)))


_MARKS = r"""=(?P<note>\d{1,3})=? | \$(?P<nag>\d{1,3})(?!\d) | (?P<suffix>[!?]{1,2})
    | (?P<dash>-++(?!\w)) | (?P<awaited>\+) | (?P<brace>\})"""
CALL_WORD = re.compile(
    rf"""{_MARKS} | (?P<accepted>\^I) | (?P<end>(?<!\S)\*) | (?P<alert>\*)
    | (?P<move> all\s++pass | blind\s++\w++ | \^S | \S[^\s=$!?*^]*+ )""",
    re.IGNORECASE | re.VERBOSE,
)
PLAY_WORD = re.compile(
    rf"{_MARKS} | (?P<accepted>\^L) | (?P<revoke>\^R) | (?P<end>\*) | (?P<move> \S[^\s=$!?*^]*+ )",
    re.IGNORECASE | re.VERBOSE,
)
