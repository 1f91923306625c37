"""From bytes to text, in the encoding that is declared and otherwise in UTF-8."""

import codecs
import io
import re
from collections.abc import Generator
from typing import Any

from handrec.formats import stream
from handrec.model.problems import HandrecError, Problem, RequestError, Span
from handrec.model.words import Message

_BOMS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's, with which it begins
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_PBN_HEADER = re.compile(
    rb"(?:\s*+%[^\r\n]*+)*?\s*+%[ \t]*+content-type[^\r\n]*?charset *+= *+[\"']?([\w.:-]+)", re.IGNORECASE
)
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")


def _as_windows_1252(fault: Any) -> tuple[str, int]:
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error("handrec-stray", _as_windows_1252)


def codec_for(name: str) -> str:
    """Python's name for an encoding. Raises RequestError if text cannot be saved in it."""
    try:
        codec = codecs.lookup(name).name
        "a".encode(codec)  # `hex` and `zip` are codecs too
    except (LookupError, ValueError):
        codec = "undefined"
    if codec in _NOT_FOR_FILES:
        raise RequestError(Message("errors/reading.not_an_encoding", name=name))
    return "cp1252" if codec == "iso8859-1" else codec  # Windows programs say the one and write the other


def _declared(start: bytes) -> str:
    for bom, codec in _BOMS.items():
        if start.startswith(bom):
            return codec
    header = _PBN_HEADER.match(start)
    if not header:
        return "utf-8"
    name = header[1].decode()
    try:
        if header[1] == name.encode(codec := codec_for(name)):
            return codec
        known = True
    except RequestError:
        known = False
    message = Message("errors/reading.wrong_charset", name=name, known=known)
    raise HandrecError(Problem("unsupported", message, Span(len(header[0].splitlines()))))


def decode(file: Any, encoding: str | None = None) -> Generator[str, None, None]:
    """The text of a binary file in blocks, with LF for every kind of line end."""
    buffer = io.BufferedReader(file)  # so that a peek waits for a slow pipe
    try:
        text = io.TextIOWrapper(buffer, encoding or _declared(buffer.peek()), "handrec-stray", newline="")
        yield from stream.blocks_of(text)
    except UnicodeError:
        message = Message("errors/reading.no_byte_order")
        raise HandrecError(Problem("syntax", message)) from None
    finally:
        buffer.detach()  # the file is the caller's to close
