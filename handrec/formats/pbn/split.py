"""Cut a PBN file into games, and settle what each inherits, so that games can be read apart."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

from handrec.formats.chunks import Chunk, refusal
from handrec.formats.pbn.read import read_game
from handrec.formats.pbn.tokens import ITEM, Game
from handrec.formats.stream import DEAL_LIMIT, Piece, cut, over_limit
from handrec.problems import Problem, Span

_GAP = re.compile(r"\n[^\S\n]*+\n\s*+")
_WIDE_GAP = re.compile(r"\n[^\S\n]*+\n[^\S\n]*+\n\s*+")
_MOVES = re.compile(
    r"(?:\s*+(?:[SHDC][2-9TJQKA]|[1-7](?:NT?|[SHDC])|Pass|AP|XX?|-|\*)(?!\S))++\s*+", re.IGNORECASE
)
_BOARD_FACTS = ("Board", "Dealer", "Vulnerable", "Deal")
_TABLE_FACTS = ("West", "North", "East", "South", "Contract")
_NEAR = 4096


class _Cutter:
    def __init__(self, sample: str) -> None:
        # Some editors and mailers put an empty line after every line.
        lines = sample.split("\n")
        tags = {line.partition(" ")[0] for line in lines if line.startswith("[") and line.count("[") == 1}
        doubled = len(tags) > 3 and not any(a.strip() and b.strip() for a, b in pairwise(lines))
        self.gap = _WIDE_GAP if doubled else _GAP
        self.item_or_gap = re.compile(f"{ITEM.pattern}|({self.gap.pattern})")

    def find_end(self, text: str, start: int) -> int:
        gap = self.gap.search(text, start, start + _NEAR)
        if gap and text.find("{", start, gap.end()) < 0 and text.count('[Deal "', start, gap.end()) < 2:
            return self._line_start(text, gap)
        seen: dict[str, str] = {}
        repeat = -1  # where the tags began to repeat; a second deal makes that the start of a game
        for found in self.item_or_gap.finditer(text, start):
            if found[4]:
                return self._line_start(text, found)
            name = found[1]
            if name in seen and name != "Note" and repeat < 0 and "Deal" in seen:
                repeat = found.start()
            if name and seen.setdefault(name, found[2]) != found[2] and name == "Deal":
                return repeat
        return -1

    @staticmethod
    def _line_start(text: str, gap: re.Match[str]) -> int:
        return text.rfind("\n", gap.start(), gap.end()) + 1


class _Heritage:
    """The values that `#` and `##` stand for, and the deal that a second table leaves out."""

    def __init__(self) -> None:
        self.latest: dict[str | None, str] = {}
        self.defaults: dict[str, str] = {}
        self.board: dict[str | None, str] = {}

    def settle(self, game: Game) -> dict[str, str]:
        """Replace the marks in a game's values, and return the tags that it inherits without naming them."""
        names, values = game.names, game.values
        inherited: dict[str, str] = {}
        if self.defaults or '"#' in game.text:
            inherited = {name: value for name, value in self.defaults.items() if name not in names}
            self.defaults = dict(inherited)
            for at, (name, value) in enumerate(zip(names, values, strict=True)):
                if name and name != "Note" and value.startswith("##"):
                    values[at] = self.defaults[name] = value[2:]
                elif name and name != "Note" and value == "#":
                    values[at] = self.latest.get(name, "")
        tags = dict(zip(reversed(names), reversed(values), strict=True))
        if "Deal" in tags or not self._same_board(tags):
            self.board = tags
        else:
            inherited |= {
                name: self.board[name] for name in _BOARD_FACTS if name in self.board and name not in tags
            }
        self.latest.update(tags)
        return inherited

    def _same_board(self, tags: dict[str | None, str]) -> bool:
        if "Deal" not in self.board or not any(tags.get(name, "").strip("? ") for name in _TABLE_FACTS):
            return False
        if "Board" in tags:
            return all(tags.get(name) in (None, self.board.get(name)) for name in _BOARD_FACTS)
        return not any(name in tags for name in _BOARD_FACTS)


def _games(pieces: Iterable[Piece]) -> Iterator[tuple[Game, Game | None]]:
    """Each game, and after the last one the text that follows it. Text with no tag joins a neighbour."""
    held: Game | None = None
    loose: list[Piece] = []
    size = 0
    for piece in pieces:
        game = Game(piece)
        if any(game.names) or game.problems:
            if loose and held and _MOVES.fullmatch("".join(each.text for each in loose)):
                held, loose = Game(_joined([Piece(held.text, held.line), *loose])), []
            if held:
                yield held, None
            held = Game(_joined([*loose, piece])) if loose and not piece.fault else game
            loose, size = [], 0
        elif size <= DEAL_LIMIT:
            loose.append(piece)
            size += len(piece.text)
            if size > DEAL_LIMIT:
                if held:
                    yield held, None
                fault = over_limit("The text between two games", DEAL_LIMIT, loose[0].line)
                held, loose = Game(Piece("", loose[0].line, 1, fault)), []
    if held and loose and _MOVES.fullmatch(_joined(loose).text):
        yield Game(_joined([Piece(held.text, held.line), *loose])), None
    elif held:
        yield held, Game(_joined(loose)) if loose else None


def _joined(pieces: list[Piece]) -> Piece:
    return pieces[0]._replace(text="".join(piece.text for piece in pieces))


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    blocks = iter(blocks)
    sample = next(blocks, "")
    cutter, heritage, first = _Cutter(sample[:_NEAR]), _Heritage(), True
    for found, trailer in _games(cut(chain([sample], blocks), cutter.find_end, _GAP)):
        inherited = heritage.settle(found)
        yield Chunk(read_game, (found, inherited, game, first, trailer), len(found.text))
        first = False
    if first:
        yield refusal(Problem("syntax", "There is no board in this PBN file: it has no tags.", Span(1, 1)))
