"""Hang each note, question and comment on the spot that it belongs to."""

from handrec.formats.text.escapes import trim_note, unescape
from handrec.formats.text.lines import Remark
from handrec.model.record import TOP, Mark, MarkKind, Spot

WORDED = ("note", "question", "explanation", "comment")  # the other marks can only stand among moves
_OPENINGS: dict[str, MarkKind] = {"?": "question", "=": "explanation", "#": "comment"}


class MarkKeeper:
    """A note belongs to what it follows. A question, or a card taken back, waits for the next move."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self.waiting: list[Mark] = []
        self.spot: Spot = TOP
        self.ahead: list[Remark] = []  # the remarks of this line that are still to come, last first
        self._joining = False

    def reach(self, offset: int) -> None:
        """Take in the remarks that stand before this offset."""
        while self.ahead and self.ahead[-1].offset < offset:
            mark = mark_of(self.ahead.pop().text, self.spot)
            self.add(mark, waits=mark.kind == "question")

    def add(self, mark: Mark, *, waits: bool = False) -> None:
        self._joining = self._joining or waits
        (self.waiting if self._joining else self.marks).append(mark)

    def arrive(self, spot: Spot, move: bool = False) -> None:
        self.spot, self._joining = spot, False
        if move and self.waiting:
            self.marks += [mark._replace(spot=spot, before=True) for mark in self.waiting]
            self.waiting = []

    def finish(self) -> list[Mark]:
        """All the marks. One that waited for a move that never came stays where it stood."""
        return self.marks + self.waiting


def mark_of(text: str, spot: Spot) -> Mark:
    if text[0] == "#":
        return Mark("comment", spot, text[1:].strip())
    kind = _OPENINGS.get(text[1], "note")
    body, answer = text[1 + (kind != "note") : -1], None
    if kind == "question" and "=>" in body:
        body, _, right = body.rpartition("=>")
        answer = unescape(trim_note(right), line=False)
    return Mark(kind, spot, unescape(trim_note(body), line=False), answer=answer)
