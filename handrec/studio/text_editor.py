"""Change a few words of a text record, and leave every other character as its author typed it."""

import re
from collections.abc import Sequence

from handrec.formats.text.lines import Remark, SourceLine
from handrec.formats.text.source import TextSource
from handrec.model.problems import RequestError
from handrec.model.record import DEAL_PARTS, HEAD_PARTS, TOP, Deal, Source, Spot
from handrec.model.words import Message

_ORDER = {part: place for place, part in enumerate(HEAD_PARTS + DEAL_PARTS)}
_ORDER |= {"format": _ORDER["game"], "lead": _ORDER["play"]}
# What stands before a move and means nothing without it: a comma, a seat, or a mark that it was accepted.
_LEADS_IN = re.compile(r"(?:[,;]|\^[IL]|\b(?:north|east|south|west|[nesw]) ?:)\Z", re.IGNORECASE)
_ALERTS = re.compile(r"(?:[^\S\n]*(?:!(?![SHDC])|\$\d+))*", re.IGNORECASE)


class TextEditor:
    """Edits one section. Each edit returns the whole text, and offsets here are in the section."""

    def __init__(self, text: str, source: Source, variations: Sequence[Deal] = ()) -> None:
        """`variations` are those that follow the source's own lines."""
        if not isinstance(source, TextSource):
            raise RequestError(Message("studio/record.not_text"))
        self.text, self.source = text, source
        openers = [each.source.lines[TOP] for each in variations if isinstance(each.source, TextSource)]
        self.end = openers[0].offset if openers else len(source.text)

    def line(self, spot: Spot) -> SourceLine | None:
        return self.source.lines.get(spot)

    def last_line(self, part: str) -> SourceLine | None:
        lines = [line for (name, _), line in self.source.lines.items() if name == part]
        if part == "play" and self.source.play:
            last, trick = self.source.play[-1], self.source.tricks[-1]
            trick.remarks = last.remarks  # a run of tricks keeps those of its last
            return trick
        return lines[-1] if lines else None

    def add_line(self, spot: Spot, words: str) -> str:
        """A new line, below those that come before it in a record, and below their notes."""
        lines = [(_ORDER[part], index, line.offset) for (part, index), line in self.source.lines.items()]
        lines += [(_ORDER["play"], 0, line.offset) for line in self.source.play]
        above = max((at for *place, at in lines if place <= [_ORDER[spot[0]], spot[1]]), default=-1)
        below = min((at for *_, at in lines if at > above), default=self.end)
        end = len(self.source.text[:below].rstrip())
        if not end:
            return self._splice(0, 0, f"{words}\n")
        return self._splice(end, end, f"\n{words}")

    def set_line(self, spot: Spot, key: str, value: str | None) -> str:
        """Give a line this value, adding the line if need be. None takes the line out."""
        line = self.line(spot)
        if line is None:
            return self.text if value is None else self.add_line(spot, f"{key}: {value}")
        if value is None:
            return self.cut(line, line.offset)
        return self._replace(line, line.offset + line.text.index(":") + 1, f" {value}")

    def extend(self, line: SourceLine, words: str, comma: bool = False) -> str:
        """One more move on a line. It goes after the notes, which belong to the move before it."""
        typed = line.text.rstrip()
        said = typed.removesuffix("+").rstrip()  # the move that was awaited has come
        end = line.offset + len(said)
        after = [remark for remark in line.remarks if remark.offset >= end]
        notes = [remark for remark in after if remark.text[0] == "{"]
        passed = [remark for remark in after if notes and remark.offset <= notes[-1].offset]
        stop = max([line.offset + len(typed), *map(_end_of, passed)])
        mark = "," if comma and said[-1] not in ",;:" else ""
        comments = [remark for remark in passed if remark not in notes]
        return self._splice(end, stop, f"{mark}{_kept(notes)} {words}{_kept(comments)}")

    def cut(self, line: SourceLine, start: int) -> str:
        """Take out a line's words from here on. Its notes and comments stay."""
        if start > line.offset:
            kept = line.text[: start - line.offset].rstrip()
            while found := _LEADS_IN.search(kept):
                kept = kept[: found.start()].rstrip()
            return self._replace(line, line.offset + len(kept), "")
        if line.remarks and "\n" not in self.source.text[_words_end(line) : line.remarks[0].offset]:
            *within, last = [each for each in line.remarks if each.offset < _words_end(line)] or line.remarks[
                :1
            ]
            return self._splice(start, max(_words_end(line), _end_of(last)), _kept([*within, last]).lstrip())
        above = self.source.text.rfind("\n", 0, start)
        is_alone = above >= 0 and not self.source.text[above:start].strip()
        return self._replace(line, above if is_alone else start, "")

    def remarks(self) -> list[Remark]:
        lines = [*self.source.lines.values(), *self.source.play]
        return list(dict.fromkeys(remark for line in lines for remark in line.remarks))

    def without(self, remark: Remark) -> str:
        text, start, end = self.source.text, remark.offset, _end_of(remark)
        before = text[:start].rstrip(" \t")
        if not before.endswith("\n"):
            return self._splice(len(before), end, "")
        if text[end : end + 1] in ("\n", ""):
            return self._splice(len(before) - 1, end, "")
        return self._splice(start, len(text) - len(text[end:].lstrip(" \t")), "")

    def before(self, spot: Spot, words: str) -> str:
        """A remark just before a move."""
        if line := self._line_of_its_own(spot):
            return self._splice(line.offset, line.offset, f"{words}\n")
        at = self.offset_of(spot)
        return self._splice(at, at, f"{words} ")

    def after(self, spot: Spot, words: str) -> str:
        """A remark just after a move, and after its alert."""
        if line := self._line_of_its_own(spot):
            at = _words_end(line)
        else:
            at = self.offset_of(spot) + self.source.locate(spot).length
            at = alerts.end() if (alerts := _ALERTS.match(self.source.text, at)) else at
        return self._splice(at, at, f" {words}")

    def _line_of_its_own(self, spot: Spot) -> SourceLine | None:
        return self.line(spot) if spot[0] == "contract" else None

    def append(self, lines: str) -> str:
        """Below all else, variations too."""
        end = len(self.source.text.rstrip())
        return self._splice(end, end, f"\n\n{lines}")

    def without_variation(self) -> str:
        start, end = (len(self.source.text[:at].rstrip()) for at in (self.source.lines[TOP].offset, self.end))
        return self._splice(start, end, "")

    def offset_of(self, spot: Spot) -> int:
        span = self.source.locate(spot)
        return _offset(self.source.text, (span.line or 1) - self.source.first_line, (span.column or 1) - 1)

    def _replace(self, line: SourceLine, start: int, words: str) -> str:
        end = _words_end(line)
        within = [remark for remark in line.remarks if start <= remark.offset < end]
        return self._splice(start, end, words + _kept(within))

    def _splice(self, start: int, end: int, words: str) -> str:
        return self.text[: self._in_text(start)] + words + self.text[self._in_text(end) :]

    def _in_text(self, offset: int) -> int:
        """By line and column, since the reader may have respelled a heading above."""
        before = self.source.text[:offset]
        row = self.source.first_line - 1 + before.count("\n")
        return _offset(self.text, row, offset - before.rfind("\n") - 1)


def _offset(text: str, row: int, column: int) -> int:
    return sum(len(line) + 1 for line in text.split("\n", row)[:row]) + column


def _words_end(line: SourceLine) -> int:
    return line.offset + len(line.text.rstrip())


def _end_of(remark: Remark) -> int:
    return remark.offset + len(remark.text)


def _kept(remarks: Sequence[Remark]) -> str:
    """Remarks to go on a line. A comment runs to the end of its line, so what follows it starts another."""
    gaps = [" ", *("\n" if remark.text[0] == "#" else " " for remark in remarks)]
    return "".join(gap + remark.text for gap, remark in zip(gaps, remarks, strict=False))
