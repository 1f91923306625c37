"""Users' text stays text: escaping for HTML and for Markdown, and the little that a note may do."""

import inspect
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

from handrec.model import markers
from handrec.model.cards import RANKS, SYMBOLS, card_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_CARD_OR_SUIT = re.compile(r"([♠♥♦♣])\ufe0f?(?:(10|[2-9JQKA])(?![\w+-]))?")
_SUIT_CODE = re.compile(
    r"[\\!@]([SHDC])(?=[AKQJT2-9x]*+(?:10)?+[2-9x]*+(?![a-rt-zA-Z])(?!s[a-z]))|!([shdc])(?=s?\b)"
)
_PBN_STYLE = re.compile(r"<([bi])>(\s*+)([^<]*[^<\s])(\s*+)</\1>", re.IGNORECASE)
_PBN_UNSHOWN = re.compile(r"</?[biu]>|\[(?:show [NESW]+|NEXT|AUCTION o(?:n|ff)|SHOW_LEAD)\]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_PUNCTUATION = re.compile(r"[\\`*_\[\]#|<>&~${}]")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "~": "&#126;", "$": "&#36;", "|": "&#124;"}
_ADDRESS_OF: ContextVar[Callable[[str], str]] = ContextVar("address_of", default=str)


@contextmanager
def links_through(address_of: Callable[[str], str]) -> Iterator[None]:
    """Let a site generator say where each link in a note leads, as it does for the page's own links."""
    before = _ADDRESS_OF.set(address_of)
    try:
        yield
    finally:
        _ADDRESS_OF.reset(before)


def without_controls(text: str) -> str:
    """With a space for each character that a terminal would act on."""
    return _CONTROL.sub(" ", text)


def safe_link(address: str) -> bool:
    """Only http, https, mailto and relative links are links."""
    scheme = re.match(r"([^/?#]*?):", re.sub(r"[\x00-\x20]", "", address))
    return not scheme or scheme[1].lower() in ("http", "https", "mailto")


@cache
def _markdown(*, lenient: bool) -> "MarkdownIt":
    """Images are off, since a page makes no request. A lenient parser finds what others might run."""
    from markdown_it import MarkdownIt  # a record with no notes does without it

    parser = MarkdownIt("commonmark", {"html": lenient}).enable(["table", "strikethrough"])
    parser.validateLink = (lambda url: True) if lenient else safe_link  # type: ignore[method-assign,assignment]
    return parser if lenient else parser.disable("image")


def prepared(text: str, from_pbn: bool = False) -> str:
    """A note's Markdown, with the suit codes of PBN and LIN turned into symbols."""
    text = _SUIT_CODE.sub(
        lambda found: SYMBOLS["SHDC".index((found[1] or found[2]).upper())],
        without_controls(markers.plain(text)),
    )
    if from_pbn:
        text = _PBN_STYLE.sub(
            lambda m: "{1}{0}{2}{0}{3}".format("**" if m[1] in "bB" else "*", *m.groups()[1:]), text
        )
        text = _PBN_UNSHOWN.sub("", text).replace("\\n", "\n\n")
        if re.search(r"(?m)^ {4,}\S", text) and "~~~" not in text:
            return f"~~~\n{text}\n~~~"  # a diagram laid out with spaces
    return text if text[:1] in (" ", "\t") and from_pbn else inspect.cleandoc(text)


def plain_title(text: str, from_pbn: bool = False) -> str:
    text = markers.plain(str(text))
    return " ".join(without_controls(_PBN_UNSHOWN.sub("", text) if from_pbn else text).split())


def with_cards_found(html: str) -> str:
    """An author's own text, with a marker for each card or suit that stands outside a tag."""

    def marker(found: re.Match[str]) -> str:
        suit, rank = SYMBOLS.index(found[1]), found[2]
        return (
            markers.card(card_of(suit, RANKS.index(rank.replace("10", "T")))) if rank else markers.suit(suit)
        )

    parts = re.split(r"(<[^>]*>)", html)
    return "".join(part if part.startswith("<") else _CARD_OR_SUIT.sub(marker, part) for part in parts)


def note_html(text: str) -> str:
    parser = _markdown(lenient=False)
    blocks = parser.parse(text)
    for link in (token for block in blocks for token in block.children or () if token.type == "link_open"):
        link.attrs["href"] = _ADDRESS_OF.get()(str(link.attrs["href"]))
    html = parser.renderer.render(blocks, parser.options, {})
    # A note's headings would break the page's own outline.
    return re.sub(r"<(/?)h[1-6]>", lambda tag: "</strong></p>" if tag[1] else "<p><strong>", html)


def page_html(text: str) -> str:
    """A site author's own page, which may use HTML."""
    return str(_markdown(lenient=True).render(text))


def markdown_text(text: str) -> str:
    """A name or a title, on one line, with nothing that Markdown would act on."""
    return _PUNCTUATION.sub(lambda found: _ENTITIES.get(found[0]) or "\\" + found[0], plain_title(text))


def note_markdown(text: str) -> str:
    """A note's own Markdown, with raw HTML, images and odd links made plain."""
    references: dict[str, object] = {}
    blocks = _markdown(lenient=True).parse(text, references)
    tokens = [each for token in blocks for each in (token, *(token.children or ()))]
    links = [str(token.attrs["href"]) for token in tokens if token.type == "link_open"]
    in_code = sum(token.content.count("<") for token in tokens if token.type == "code_inline")
    autolinks = sum(token.markup == "autolink" and token.type == "link_open" for token in tokens)
    risky = references or not all(map(safe_link, links)) or any(token.type == "image" for token in tokens)
    if risky or text.count("](") > len(links) - autolinks:
        text, risky = re.sub(r"\\.|\[", lambda found: "\\[" if found[0] == "[" else found[0], text), True
    if risky or text.count("<") > in_code + autolinks:
        text = re.sub(r"\\?<|\\.", lambda found: "&lt;" if found[0].endswith("<") else found[0], text)
    return text
