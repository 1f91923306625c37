"""Where a Markdown page has `handrec` fences. markdown-it is imported only for a text that may have one."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

MAX_DEPTH = 40  # of quotations, indents and lists, where a list and its item count one each
# `hide=E,W` is one word, and so is `file="my deals.pbn"`.
_WORD = re.compile(r'(?:"[^"]*"|,(?=(?:[nesw]|north|east|west)\b)|[^\s,])+', re.IGNORECASE)
# What MkDocs indents prose under: an admonition, a tab, a definition or a footnote.
_HOLDS_PROSE = re.compile(r"[ \t>]*(?:[-+*] +)?(?:!!!|\?\?\?|===[+!]* +\"|: |\[\^[^\]]*\]:)")


class Fence(NamedTuple):
    start: int  # the index of its opening line
    marks: str  # its backticks or tildes
    words: list[str]  # those after `handrec`
    body: list[str]  # without what a list or a quotation sets before each line
    closed: bool
    commented: bool  # it stands in an HTML comment


class TooDeep(NamedTuple):
    """A line past which fences could not be looked for."""

    start: int


class Outline(NamedTuple):
    """The indexes of some lines of a page."""

    ends: set[int]  # each heading and `handrec` fence
    code: set[int]  # those of any other fence, of indented code and of comments


def has_fence(text: str) -> bool:
    return any(find_fences(text))


def find_fences(
    text: str, start: int = 0, depth: int = 0, commented: bool = False
) -> Iterator[Fence | TooDeep]:
    """The `handrec` fences of a page. One that is shown inside another fence is not one."""
    if not ("```" in text or "~~~" in text) or "handrec" not in text.lower():
        return
    for token in _parser().parse(text + "\n"):
        if not token.map:
            continue
        line, level = start + token.map[0], depth + token.level + 1
        if level >= MAX_DEPTH:
            yield TooDeep(line)
            return
        if token.type == "code_block":
            # To MkDocs, indented text may be the inside of an admonition or a tab.
            yield from find_fences(token.content, line, level, commented)
        elif token.type == "html_block":
            inside = token.content.partition("\n")[2].partition("-->")[0]
            yield from find_fences(inside, line + 1, level, commented=True)
        elif token.type == "fence":
            language, *words = _words(token)
            if language == "handrec":
                yield Fence(line, token.markup, words, _body(token), _is_closed(token), commented)


def outline_of(text: str, start: int = 0, depth: int = 0) -> Outline:
    found, lines = Outline(set(), set()), text.split("\n")
    for token in _parser().parse(text + "\n"):
        level = depth + token.level + 1
        if not token.map or level >= MAX_DEPTH:
            continue
        first, after = token.map
        if token.type == "heading_open" or (token.type == "fence" and _words(token)[0] == "handrec"):
            found.ends.add(start + first)
        elif token.type == "code_block" and _is_indented_prose(token, lines, found, start):
            inner = outline_of(token.content, start + first, level)
            found.ends.update(inner.ends)
            found.code.update(inner.code)
        elif token.type in ("code_block", "fence", "html_block"):
            found.code.update(range(start + first, start + after))
            if token.type == "html_block" and has_fence(token.content.partition("\n")[2]):
                found.ends.add(start + first)
    return found


def _is_indented_prose(token: "Token", lines: list[str], so_far: Outline, start: int) -> bool:
    """Whether an indented block goes on with a paragraph, or is the inside of an admonition or the like."""
    first = token.map[0] if token.map else 0
    above = next((at for at in reversed(range(first)) if lines[at].strip(" \t>")), None)
    if above is not None and _HOLDS_PROSE.match(lines[above]):
        return True
    return (above == first - 1 and start + first - 1 not in so_far.code) or has_fence(token.content)


def _words(fence: "Token") -> list[str]:
    """Its language in lower case, and then the rest."""
    language, *words = _WORD.findall(fence.info.strip(" \t{}.")) or [""]
    return [language.lower(), *words]


def _body(fence: "Token") -> list[str]:
    return fence.content.split("\n")[:-1]


def _is_closed(fence: "Token") -> bool:
    """Whether it spans a line more than its opening line and its body."""
    first, after = fence.map or (0, 0)
    return after - first == len(_body(fence)) + 2


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import html_block

    def comment(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
        """Any other HTML, such as `<details>`, may have a fence right below it."""
        opens = state.src.startswith("<!--", state.bMarks[line] + state.tShift[line])
        return opens and html_block(state, line, end, silent)

    def prose(state: "StateBlock", line: int, end: int, silent: bool) -> bool:
        """One line at a time, since a paragraph would swallow a fence indented right below `!!! note`."""
        if not silent:
            state.line = line + 1
        return True

    parser = MarkdownIt("commonmark", {"maxNesting": MAX_DEPTH}).disable(["lheading", "reference", "inline"])
    parser.block.ruler.at("html_block", comment)
    parser.block.ruler.at("paragraph", prose, {"alt": ["blockquote"]})
    return parser
