"""Records inside a Markdown page, as fenced `handrec` blocks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrec.formats import text
from handrec.formats.chunks import Chunk, refusal
from handrec.formats.stream import PAGE_LIMIT, whole
from handrec.problems import Problem, Span, Unreadable, not_one_of
from handrec.spelling.words import parse_game

NO_BLOCKS = "This page has no `handrec` blocks. Put a record between a ```handrec line and a ``` line."
LOOKS = ("diagram", "story", "player", "walkthrough", "worksheet", "sheet")
_FENCE = re.compile(r"([ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) ++)?)(`{3,}+(?!.*`)|~{3,}+)(.*)")


class Block(NamedTuple):
    start: int  # the index of its opening fence among the page's lines
    end: int  # and of the line after its closing fence
    margin: str  # what stands before the fence, in a list or a quotation
    text: str  # with the margin blanked, so that columns are the page's
    look: str | None = None
    south: bool = False
    game: str | None = None
    fault: Problem | None = None

    def chunks(self, game: str | None) -> Iterator[Chunk]:
        if self.fault:
            return iter([refusal(self.fault)])
        return text.split([self.text], self.game or game, self.start + 2)


def find_blocks(lines: list[str]) -> Iterator[Block]:
    """The `handrec` blocks of a page. One that is shown inside a longer fence is not one."""
    at = 0
    while at < len(lines):
        start, fence = at, _FENCE.fullmatch(lines[at])
        at += 1
        if not fence:
            continue
        margin, marks, info = fence.groups()
        quoted = ">" in margin
        at, closed = _end_of_fence(lines, at, marks, quoted)
        words = re.split(r"[\s,]+", info.strip(" \t{}.").lower())
        if words[0] == "handrec":
            body = [_unquoted(line, len(margin)) if quoted else line for line in lines[start + 1 : at]]
            block = Block(start, at + closed, margin, "".join(f"{line}\n" for line in body))
            try:
                if not closed:
                    raise Unreadable(f"This block is never closed. End it with a {marks[:9]} line.")
                if not block.text.strip():
                    raise Unreadable("This block is empty. Put a record in it.")
                yield _with_words(block, words[1:])
            except Unreadable as fault:
                span = Span(start + 1, len(margin) + 1, len(marks + info.rstrip()), lines[start][:200])
                yield block._replace(fault=Problem(fault.rule, fault.message, span))
        at += closed


def _end_of_fence(lines: list[str], start: int, marks: str, quoted: bool) -> tuple[int, bool]:
    """The index of the line that ends a block, and whether it is a fence. A quotation's end ends it too."""
    for at in range(start, len(lines)):
        if quoted and not lines[at].lstrip().startswith(">"):
            return at, False
        bare = lines[at].lstrip(" \t>" if quoted else " \t").rstrip()
        if bare.startswith(marks) and not bare.strip(marks[0]):
            return at, True
    return len(lines), False


def _unquoted(line: str, width: int) -> str:
    return line[:width].replace(">", " ") + line[width:]


def _with_words(block: Block, words: list[str]) -> Block:
    for word in filter(None, words):
        name, _, value = word.replace('"', "").partition("=")
        look = value if name == "style" else word
        if look in LOOKS:
            block = block._replace(look=look)
        elif word == "south":
            block = block._replace(south=True)
        elif name == "game":
            block = block._replace(game=parse_game(value))
        else:
            raise Unreadable(not_one_of(word, "a word for the fence line", (*LOOKS, "south", "game=NAME")))
    return block


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    page = whole(blocks, "One Markdown page", PAGE_LIMIT)
    found = False
    for block in find_blocks(page.text.split("\n")):
        found = True
        yield from block.chunks(game)
    if not found:
        yield refusal(page.fault or Problem("syntax", NO_BLOCKS, Span(1, 1)))
