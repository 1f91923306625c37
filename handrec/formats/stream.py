"""From bytes to text, and from text to pieces of bounded size."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from typing import IO, NamedTuple

from handrec.problems import Problem, Span

MB = 1 << 20
BLOCK = 1 << 18
LOOKAHEAD = 1 << 16  # how far past a cut a format may look to decide on it
DEAL_LIMIT = MB
PAGE_LIMIT = 8 * MB
RECORD_LIMITS = {"json": 64 * MB, "yaml": 8 * MB}  # for the formats that hold a record whole
GIVE_UP = 256 * MB  # input that never ends must not be searched for ever

# Windows-1252, with its five undefined bytes passed through as Latin-1.
_WINDOWS = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _wide_encoding(start: bytes) -> str | None:
    for bom, encoding in _BOMS:
        if start.startswith(bom):
            return encoding
    even, odd = start[:400:2], start[1:400:2]
    if odd.count(0) > len(odd) * 0.6 > even.count(0) * 5:
        return "utf-16-le"
    return "utf-16-be" if even.count(0) > len(even) * 0.6 > odd.count(0) * 5 else None


class _Narrow(codecs.BufferedIncrementalDecoder):
    """UTF-8, with Windows-1252 for each line that is not: pasted files mix the two."""

    def _buffer_decode(self, input: bytes, errors: str, final: bool) -> tuple[str, int]:  # type: ignore[override]
        try:
            return codecs.utf_8_decode(input, "strict", final)
        except UnicodeDecodeError:
            texts, used = [], 0
            for line in input.splitlines(keepends=True):
                try:
                    text, length = codecs.utf_8_decode(line, "strict", final or used + len(line) < len(input))
                except UnicodeDecodeError:
                    text, length = codecs.charmap_decode(line, "strict", _WINDOWS)
                texts.append(text)
                used += length
            return "".join(texts), used


def decode(file: IO[bytes]) -> Iterator[str]:
    """The text of a file in blocks, with LF for every kind of line end. No byte is an error."""
    data = file.read(BLOCK)
    wide = _wide_encoding(data)
    decoder = codecs.getincrementaldecoder(wide)("replace") if wide else _Narrow()
    held, first = "", True
    while data:
        following = file.read(BLOCK)
        text = held + decoder.decode(data, not following)
        if first:
            text = text.lstrip("\ufeff")
        if following:
            kept = max(len(text.rstrip("\r")), len(text) - 2)  # the LF may be in the next block
            text, held = text[:kept], text[kept:]
        else:
            text = text.rstrip("\x1a\0")
        yield one_line_end(text)
        data, first = following, False


def one_line_end(text: str) -> str:
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\n\ufeff", "\n")  # where files were joined end to end


class Piece(NamedTuple):
    text: str
    line: int
    column: int = 1
    fault: Problem | None = None  # it is past a limit, and `text` is only its beginning


def over_limit(what: str, limit: int, line: int | None = None) -> Problem:
    return Problem("limit", f"{what} may take at most {limit // MB} MB.", Span(line, line and 1))


def cut(
    blocks: Iterable[str],
    find_end: Callable[[str, int], int],
    resume: re.Pattern[str],
    what: str = "One deal",
    limit: int = DEAL_LIMIT,
) -> Iterator[Piece]:
    """Cut text into pieces, holding little more than `limit` characters at a time.

    `find_end(text, start)` says where the piece that begins at `start` ends, or -1.
    After a piece that is too long, reading goes on at the end of the next match of `resume`.
    """
    line, column, text, skipped = 1, 1, "", 0
    source = iter(blocks)

    def advance(passed: str) -> None:
        nonlocal line, column
        ends = passed.count("\n")
        line += ends
        column = len(passed) - passed.rfind("\n") if ends else column + len(passed)

    more = True
    while more:
        text, more = _top_up(text, source, limit)
        start, safe = 0, len(text) - LOOKAHEAD if more else len(text)
        while start < safe:
            if skipped:
                found = resume.search(text, start)
                resumed = found is not None and found.end() <= safe
                end = found.end() if found and resumed else safe
                skipped = 0 if resumed else skipped + end - start
                advance(text[start:end])
                start = end
                if skipped > GIVE_UP:
                    message = f"No deal begins in the next {GIVE_UP // MB} MB, so the rest was not read."
                    yield Piece("", line, 1, Problem("limit", message, Span(line, 1)))
                    return
                continue
            end = find_end(text, start)
            end = len(text) if end < 0 else end
            if min(end, safe) - start > limit:
                yield Piece(text[start : start + 200], line, column, over_limit(what, limit, line))
                end, skipped = start + limit, 1
            elif end > safe:
                break
            piece = text[start:end]
            if not skipped:
                yield Piece(piece, line, column)
            advance(piece)
            start = end
        text = text[start:]


def cut_lines(blocks: Iterable[str], what: str, limit: int) -> Iterator[Piece]:
    """Cut text into its lines."""
    return cut(blocks, lambda text, start: text.find("\n", start) + 1 or -1, re.compile("\n"), what, limit)


def _top_up(text: str, source: Iterator[str], limit: int) -> tuple[str, bool]:
    """Read on until the text has doubled, so that a long piece is not searched again and again."""
    parts, size, wanted = [text], len(text), min(2 * len(text), limit + LOOKAHEAD)
    for block in source:
        parts.append(block)
        size += len(block)
        if size > wanted:
            return "".join(parts), True
    return "".join(parts), False


def whole(blocks: Iterable[str], what: str, limit: int) -> Piece:
    """All of the text, for a format that cannot be read deal by deal."""
    parts, size = [], 0
    for block in blocks:
        parts.append(block)
        size += len(block)
        if size > limit:
            return Piece("", 1, 1, over_limit(what, limit))
    return Piece("".join(parts), 1)
