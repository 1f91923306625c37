"""Records inside a Markdown page, as fenced `handrec` blocks."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from handrec.formats.choices import NO_CHOICES, WITH_A_VALUE, Choices
from handrec.formats.chunks import Chunk, Entry, file_error, ready
from handrec.formats.fences import Fence, TooDeep, find_fences, outline_of
from handrec.formats.prose import prose_from
from handrec.formats.rules_block import Excerpt, is_rules_block, read_excerpt
from handrec.formats.stream import ONE_PAGE, PAGE_LIMIT, whole
from handrec.formats.views import BlockView, Written
from handrec.model.problems import NOWHERE, Problem, Span, Unreadable
from handrec.model.prose import Prose
from handrec.model.spelling.words import parse_game, parse_system
from handrec.model.words import Message, not_one_of

NO_BLOCKS = Message("errors/fences.no_blocks")
LOOKS = ("diagram", "story", "player", "walkthrough", "worksheet", "sheet")
_OTHER_WORDS = (
    "prose",
    "file=PATH",
    "deal=LABEL",
    "south",
    "names",
    "no-names",
    "game=NAME",
    "seat=S",
    "hide=EW",
    "trick=N",
    "studio=URL",
    "system=NAME",
)
TOO_DEEP = Message("errors/fences.too_deep")


class FencedBlock(NamedTuple):
    start: int  # the index of its opening fence among the page's lines
    end: int  # and of the line after its closing fence
    margin: str  # what stands before the fence, in a list or a quotation
    text: str  # with the margin blanked, so that columns are the page's
    commented: bool = False  # it stands in an HTML comment, so it is checked but not shown
    look: str | None = None
    south: bool = False
    game: str | None = None
    fault: Problem | None = None
    choices: Choices = NO_CHOICES
    system: str | None = None
    excerpt: Excerpt | None = None  # it asks for a section of a rules page, and holds no record
    fence: Span = NOWHERE
    file: str | None = None
    label: str | None = None
    has_prose: bool = False
    prose: Prose | None = None

    def chunks(self, game: str | None) -> Iterator[Chunk]:
        if self.fault:
            return iter([file_error(self.fault)])
        if self.excerpt:
            return iter([ready(Entry(None, ()))])
        written, game = Written(self.text, self.start + 2), self.game or game
        if not (self.file or self.label or self.prose):
            return written.chunks(game)
        view = BlockView(self.fence, game, None if self.file else written, self.file, self.label, self.prose)
        return iter([view.chunk()])


def find_blocks(lines: list[str]) -> Iterator[FencedBlock]:
    """The `handrec` blocks of a page, in order."""
    page = "\n".join(lines)
    outline = cache(lambda: outline_of(page))
    for fence in find_fences(page):
        if isinstance(fence, TooDeep):
            fault = Problem("limit", TOO_DEEP, Span(fence.start + 1, 1))
            yield FencedBlock(fence.start, fence.start, "", "", fault=fault)
        elif (block := _block(fence, lines)).has_prose and not block.commented:
            yield block._replace(prose=prose_from(block.end, lines, outline()))
        else:
            yield block


def _block(fence: Fence, lines: list[str]) -> FencedBlock:
    opening, first = lines[fence.start], fence.start + 1
    margin = opening[: opening.index(fence.marks)]
    written = lines[first : first + len(fence.body)]
    record = "".join(f"{_unquoted(line, bare)}\n" for line, bare in zip(written, fence.body, strict=False))
    block = FencedBlock(fence.start, first + len(written) + fence.closed, margin, record, fence.commented)
    span = Span(first, len(margin) + 1, len(opening.rstrip()) - len(margin), opening[:200])
    try:
        if not fence.closed:
            raise Unreadable(Message("errors/fences.unclosed", marks=fence.marks[:9], indented=bool(margin)))
        if is_rules_block(fence.words):
            return block._replace(excerpt=read_excerpt(fence.words, record))
        worded = _with_words(block._replace(fence=span), fence.words)
        if bool(record.strip()) == bool(worded.file):
            raise Unreadable(
                Message("errors/fences.file_and_record" if worded.file else "errors/fences.empty")
            )
        return worded
    except Unreadable as fault:
        return block._replace(fault=Problem(fault.rule, fault.message, span))


def _unquoted(line: str, bare: str) -> str:
    """A line of the page, with spaces for the quotation marks that stand before its bare text."""
    width = len(line) - len(bare.lstrip(" \t"))
    return line[:width].replace(">", " ") + line[width:]


def _with_words(block: FencedBlock, words: list[str]) -> FencedBlock:
    for written in filter(None, words):
        name, _, value = written.replace('"', "").partition("=")
        word, name = written.lower(), name.lower()
        look = value.lower() if name == "style" else word
        if look in LOOKS:
            block = block._replace(look=look)
        elif word == "south":
            block = block._replace(south=True)
        elif word == "prose":
            block = block._replace(has_prose=True)
        elif name in ("file", "deal"):
            if not value.strip():
                raise Unreadable(Message("errors/fences.needs_a_value", word=name))
            block = block._replace(file=value) if name == "file" else block._replace(label=value)
        elif name == "game":
            block = block._replace(game=parse_game(value))
        elif name == "system":
            block = block._replace(system=parse_system(value))
        elif name in WITH_A_VALUE:
            block = block._replace(choices=block.choices.with_word(name, value))
        elif word in ("names", "no-names"):
            block = block._replace(choices=block.choices._replace(names=word == "names"))
        else:
            allowed = (*LOOKS, *_OTHER_WORDS)
            raise Unreadable(not_one_of(word, Message("errors/fences.a_word"), allowed))
    return block


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    page = whole(blocks, ONE_PAGE, PAGE_LIMIT)
    found = False
    for block in find_blocks(page.text.split("\n")):
        found = True
        yield from block.chunks(game)
    if not found:
        yield file_error(page.fault or Problem("syntax", NO_BLOCKS, Span(1, 1)))
