"""Records inside a Markdown page, as fenced `handrec` blocks."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from handrec.formats.choices import NO_CHOICES, WITH_A_VALUE, Choices
from handrec.formats.chunks import Chunk, Entry, file_error, ready
from handrec.formats.fences import Fence, TooDeep, find_fences
from handrec.formats.rules_block import Excerpt, is_rules_block, read_excerpt
from handrec.formats.stream import ONE_PAGE, PAGE_LIMIT, whole
from handrec.model.problems import Problem, Span, Unreadable
from handrec.model.spelling.words import parse_game, parse_system
from handrec.model.words import Message, not_one_of

NO_BLOCKS = Message("errors/fences.no_blocks")
LOOKS = ("diagram", "story", "player", "walkthrough", "worksheet", "sheet")
_OTHER_WORDS = (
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

    def chunks(self, game: str | None) -> Iterator[Chunk]:
        if self.fault:
            return iter([file_error(self.fault)])
        if self.excerpt:
            return iter([ready(Entry(None, ()))])
        from handrec.formats import text  # it brings Lark, which a page of PBN boards does without

        return text.split([self.text], self.game or game, self.start + 2)


def find_blocks(lines: list[str]) -> Iterator[FencedBlock]:
    """The `handrec` blocks of a page, in order."""
    for fence in find_fences("\n".join(lines)):
        if isinstance(fence, TooDeep):
            fault = Problem("limit", TOO_DEEP, Span(fence.start + 1, 1))
            yield FencedBlock(fence.start, fence.start, "", "", fault=fault)
        else:
            yield _block(fence, lines)


def _block(fence: Fence, lines: list[str]) -> FencedBlock:
    opening, first = lines[fence.start], fence.start + 1
    margin = opening[: opening.index(fence.marks)]
    written = lines[first : first + len(fence.body)]
    record = "".join(f"{_unquoted(line, bare)}\n" for line, bare in zip(written, fence.body, strict=False))
    block = FencedBlock(fence.start, first + len(written) + fence.closed, margin, record, fence.commented)
    try:
        if not fence.closed:
            raise Unreadable(Message("errors/fences.unclosed", marks=fence.marks[:9], indented=bool(margin)))
        if is_rules_block(fence.words):
            return block._replace(excerpt=read_excerpt(fence.words, record))
        if not record.strip():
            raise Unreadable(Message("errors/fences.empty"))
        return _with_words(block, fence.words)
    except Unreadable as fault:
        span = Span(first, len(margin) + 1, len(opening.rstrip()) - len(margin), opening[:200])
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
