"""The author's notes and questions, ready to show."""

from collections.abc import Iterable
from typing import NamedTuple

from handrec.engine.figures import FIGURE, figure_text
from handrec.engine.outcome import Outcome
from handrec.model.record import Mark, Spot


class Note(NamedTuple):
    kind: str  # note, question or explanation
    text: str
    spot: Spot
    answer: str | None = None
    before: bool = False
    from_pbn: bool = False  # it may use the markup of PBN programs


def notes_of(marks: Iterable[Mark], outcome: Outcome | None, format: str = "") -> list[Note]:
    """The marks that are meant for a reader, with each figure filled in."""

    def filled(words: str, whole: str) -> str:
        return (outcome and figure_text(outcome, words)) or whole

    return [
        Note(
            mark.kind,
            FIGURE.sub(lambda found: filled(found[1], found[0]), mark.text),
            mark.spot,
            mark.answer,
            mark.before,
            format == "pbn",
        )
        for mark in marks
        if mark.kind == "question" or (mark.kind in ("note", "explanation") and mark.text)
    ]
