"""XML as elements that know their line. Reading goes on after damage, at the next board or pair."""

import re
from collections.abc import Iterator
from typing import NoReturn
from xml.parsers import expat

from handrec.model.problems import HandrecError, Problem, Span
from handrec.model.words import Message

DEEPEST = 40
MOST_TAGS = 2_000_000
MOST_FAULTS = 50

_HOLDERS = ("EVENT", "SESSION", "SECTION")
# Where reading may go on, and what each such element may stand in.
_PARENTS = {
    "BOARD": (*_HOLDERS, "MATCH", "HANDSET"),
    "PAIR": ("PARTICIPANTS", "TEAM"),
    "TEAM": ("PARTICIPANTS",),
    "MATCH": _HOLDERS,
    "PARTICIPANTS": _HOLDERS,
    "SECTION": ("EVENT", "SESSION"),
    "SESSION": ("EVENT",),
    "HANDSET": ("USEBIO", *_HOLDERS),
    "EVENT": ("USEBIO",),
    "USEBIO": (),
}
_LANDMARK = re.compile(rf"<(/?)({'|'.join(_PARENTS)})[\s>]".encode(), re.IGNORECASE)


class Element:
    __slots__ = ("attributes", "children", "damaged", "line", "name", "read", "text")

    def __init__(self, name: str, attributes: dict[str, str], line: int) -> None:
        self.name, self.line = name, line
        self.attributes = {key.upper(): value for key, value in attributes.items()} or None
        self.children: list[Element] = []
        self.text = ""
        self.damaged = self.read = False

    def each(self, name: str) -> list["Element"]:
        return [child for child in self.children if child.name == name]

    def within(self, name: str) -> Iterator["Element"]:
        for child in self.children:
            if child.name == name:
                yield child
            if child.children:
                yield from child.within(name)

    def get(self, name: str) -> str:
        """The text of a child, or else of an attribute."""
        for child in self.children:
            if child.name == name:
                child.read = True
                return child.text
        return " ".join(self.attributes.get(name, "").split()) if self.attributes else ""

    def unread(self) -> Iterator[str]:
        """The names of those within it whose text nothing has asked for."""
        for child in self.children:
            if child.children:
                yield from child.unread()
            elif child.text and not child.read:
                yield child.name


class _Builder:
    def __init__(self) -> None:
        self.open = [Element("", {}, 1)]
        self.text: list[str] = []
        self.lines_before = 0

    def parse(self, data: memoryview) -> tuple[int, int] | None:
        """Read on inside the elements that are open. Returns the code and the offset of any fault."""
        parser = self.parser = expat.ParserCreate("utf-8")
        reopened = "".join(f"<{each.name}>" for each in self.open[1:]).encode()
        parser.buffer_text = True
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._declared
        parser.SkippedEntityHandler = lambda name, _: self.text.append(f"&{name};")
        try:
            parser.Parse(reopened)
            parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
            parser.CharacterDataHandler = self.text.append
            parser.Parse(data, True)
        except expat.ExpatError as fault:
            return fault.code, max(0, parser.ErrorByteIndex - len(reopened))
        return None

    def _refuse(self, rule: str, message: Message) -> NoReturn:
        raise HandrecError(Problem(rule, message, Span(self.lines_before + self.parser.CurrentLineNumber, 1)))

    def _declared(self, *_: object) -> None:
        self._refuse("unsupported", Message("errors/usebio.declares"))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if len(self.open) > DEEPEST:
            self._refuse("limit", Message("errors/sizes.nesting", most=DEEPEST))
        element = Element(name.upper(), attributes, self.lines_before + self.parser.CurrentLineNumber)
        self.open[-1].children.append(element)
        self.open.append(element)
        self.text.clear()

    def _end(self, _: str) -> None:
        self.open.pop().text = " ".join("".join(self.text).split())
        self.text.clear()

    def resume(self, data: bytes, at: int) -> int | None:
        """The next place at which it is clear what is open. The others are closed."""
        for found in _LANDMARK.finditer(data, at):
            name = found[2].decode().upper()
            parents = (name,) if found[1] else _PARENTS[name]
            if depths := [depth for depth, each in enumerate(self.open) if each.name in parents]:
                del self.open[depths[-1] + 1 :]
                return found.start()
        return None


def read_tree(text: str) -> tuple[Element, list[Problem]]:
    """No DTD is opened, and no entity expanded. Raises HandrecError for what is refused whole."""
    if text.count("<") + text.count("=") > MOST_TAGS:
        raise HandrecError(Problem("limit", Message("errors/usebio.tags", most=MOST_TAGS), Span(1, 1)))
    data, builder, problems = text.encode("utf-8", "replace"), _Builder(), list[Problem]()
    start: int | None = max(0, data.find(b"<"))
    while start is not None:
        builder.lines_before = data.count(b"\n", 0, start)
        if not (fault := builder.parse(memoryview(data)[start:])):
            break
        at = start + fault[1]
        board = next((each for each in reversed(builder.open) if each.name == "BOARD"), None)
        if board:
            board.damaged = True
        # A closing tag that does not match is reported two bytes in, and may itself be the place to go on.
        start = builder.resume(data, max(at - 2, start + 1)) if len(problems) < MOST_FAULTS else None
        message = Message(
            "errors/usebio.damaged",
            cause=expat.ErrorString(fault[0]),
            cut=b">" not in data[at:] and len(builder.open) > 1,
            board=board and board.get("BOARD_NUMBER")[:20],
            goes_on=start is not None,
        )
        problems.append(Problem("syntax", message, _span(data, at)))
    return builder.open[0], problems


def _span(data: bytes, at: int) -> Span:
    column = len(data[data.rfind(b"\n", 0, at) + 1 : at].decode("utf-8", "replace")) + 1
    return Span(data.count(b"\n", 0, at) + 1, column)
