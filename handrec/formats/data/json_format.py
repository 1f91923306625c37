"""JSON, and JSON Lines with a record on each line."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from handrec.formats.chunks import Chunk, Entry, Losses, Role, file_error
from handrec.formats.data.decode import by_record, decode_record, document_chunks
from handrec.formats.data.encode import encode_deal, encode_record_head
from handrec.formats.data.source import DataSource
from handrec.formats.data.values import TOO_DEEP, TOO_MANY_VALUES, make_object
from handrec.formats.stream import MB, RECORD_LIMITS, Piece, cut_lines, whole
from handrec.model.problems import HandrecError, Problem, Span, span_in
from handrec.model.record import Deal
from handrec.model.words import Message

LIMIT = RECORD_LIMITS["json"]
MAX_CONTAINERS = 4_000_000  # twice what a real record of that size holds
LONGEST_LINE = 200  # deals; a longer match goes on over further lines

_ONE_RECORD = Message("errors/sizes.one_json_record")
_decode = json.JSONDecoder(object_pairs_hook=make_object).decode
_encode = json.JSONEncoder(ensure_ascii=False).encode
_CONTINUES = re.compile(r'"continues"\s*+:\s*+true')
# What people write in JSON that only JavaScript, Python or a word processor allows.
_HABITS = {
    r"//|/\*|#": Message("errors/json.comment"),
    r",\s*+[\]}]": Message("errors/json.last_comma"),
    r"'": Message("errors/json.single_quotes"),
    r"[“”„‘’]": Message("errors/json.curly_quotes"),
    r"(?:True|False|None)\b": Message("errors/json.python_words"),
    r"[A-Za-z_]\w*+\s*+:": Message("errors/json.bare_key"),
    r"[^\W\d]": Message("errors/json.bare_word"),
    r"\xa0": Message("errors/json.no_break_space"),
}


def _cause(text: str, fault: json.JSONDecodeError) -> tuple[int, Message | str]:
    """Where the fault is, and what its writer did, or else what the decoder says."""
    at, end = fault.pos, len(text.rstrip())
    if at >= end:
        return end, Message("errors/json.cut_short")
    if text[at] in "]}" and (before := text[:at].rstrip()).endswith(","):
        at = len(before) - 1
    if fault.msg.startswith("Invalid control") and text[at] == "\n":
        return at, Message("errors/json.unclosed_text")
    if fault.msg.startswith("Invalid \\"):
        return at, Message("errors/json.backslash")
    if fault.msg == "Extra data" and text[at] in "{[":
        return at, Message("errors/json.second_record")
    for habit, cause in _HABITS.items():
        if not fault.msg.startswith("Invalid") and re.compile(habit).match(text, at):
            if text[at].isalpha() and "delimiter" in fault.msg:
                return at, Message("errors/json.comma_or_quote")
            return at, cause
    if fault.msg.startswith("Expecting ','"):
        return at, Message("errors/json.comma_or_bracket")
    return at, fault.msg.removesuffix(" at")


def _load(piece: Piece, line: int | None) -> Any:
    text = piece.text
    if piece.fault:
        raise HandrecError(piece.fault)
    if len(text) > MAX_CONTAINERS and text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise HandrecError(Problem("limit", TOO_MANY_VALUES, Span(line)))
    try:
        return _decode(text)
    except json.JSONDecodeError as fault:
        at, cause = _cause(text, fault)
        problem = Problem(
            "syntax", Message("errors/json.invalid", cause=cause), span_in(text, piece.line, at)
        )
    except RecursionError:
        problem = Problem("limit", TOO_DEEP, Span(line))
    except MemoryError:
        problem = Problem("limit", TOO_MANY_VALUES, Span(line))
    except ValueError:
        problem = Problem("limit", Message("errors/sizes.long_number"), Span(line))
    raise HandrecError(problem)


def _as_plain(value: object) -> dict[Any, Any]:
    if isinstance(value, Mapping):
        return dict(value)
    raise HandrecError(Problem("syntax", Message("errors/people.not_plain_data", kind=type(value).__name__)))


def as_json(record: Mapping[str, Any]) -> str:
    """A program's own mapping goes the way of a file, and so meets the same checks and limits."""
    try:
        return json.dumps(record, default=_as_plain, check_circular=False)
    except RecursionError:
        raise HandrecError(Problem("limit", TOO_DEEP)) from None
    except ValueError:
        raise HandrecError(Problem("limit", Message("errors/sizes.long_number"))) from None
    except TypeError:
        raise HandrecError(Problem("syntax", Message("errors/people.odd_key"))) from None


def split_json(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    try:
        data = _load(whole(blocks, _ONE_RECORD, LIMIT), None)
    except HandrecError as fault:
        yield file_error(fault.problems[0])
    else:
        yield from document_chunks(DataSource(data, (), None), game)


def _read_line(piece: Piece, game: str | None, first: bool) -> list[Entry]:
    try:
        data = _load(piece, piece.line)
    except HandrecError as fault:
        return [Entry(None, fault.problems)]
    return list(
        decode_record(DataSource(data, (), piece.line), game, first=first, small=len(piece.text) < MB)
    )


def split_lines(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    first = True
    for piece in cut_lines(blocks, _ONE_RECORD, LIMIT):
        if piece.fault or not piece.text.isspace():
            yield Chunk(
                _read_line, (piece, game, first), len(piece.text), "opens" if first else _role(piece.text)
            )
            first = False


def _role(line: str) -> Role:
    """Judged without parsing the line, and so on the safe side."""
    if '"deal"' in line or '"match"' in line or "\\u" in line:
        return "follows" if "\\u" in line or _CONTINUES.search(line) else "opens"
    return "alone" if _CONTINUES.search(line) else "opens"


def write_lines(deals: Iterable[Deal], losses: Losses | None = None) -> Iterator[str]:
    for head, group in by_record(deals):
        top, line, running = encode_record_head(head), list[Any](), False
        for deal in group:
            if line and (not (running and deal.running) or deal.opens_match or len(line) == LONGEST_LINE):
                yield _encode(top | {"deals": line}) + "\n"
                top["continues"], line = True, []
            line.append(encode_deal(deal, repeat_match=not line))
            running = deal.running
        yield _encode(top | {"deals": line}) + "\n"


def write_json(deals: Iterable[Deal], losses: Losses | None = None) -> Iterator[str]:
    """One record as an object, or several as a list. Which it is shows only when the first has ended."""
    records = (_record_lines(encode_record_head(head), group) for head, group in by_record(deals))
    first, several = "".join(next(records, ())), False
    for record in records:
        yield ",\n" if several else f"[\n{first},\n"
        yield from record
        several = True
    yield "\n]\n" if several else first + "\n"


def _record_lines(top: dict[str, Any], deals: Iterator[Deal]) -> Iterator[str]:
    yield "{\n" + "".join(_member(key, value, "  ") + ",\n" for key, value in top.items()) + '  "deals": ['
    for index, deal in enumerate(deals):
        yield ",\n    " if index else "\n    "
        yield _object(encode_deal(deal, repeat_match=not index), "    ")
    yield "\n  ]\n}"


def _object(data: dict[str, Any], indent: str) -> str:
    return (
        "{\n"
        + ",\n".join(_member(key, value, indent + "  ") for key, value in data.items())
        + f"\n{indent}}}"
    )


def _member(key: str, value: Any, indent: str) -> str:
    """A key on a line, and a line for each trick, note or tag."""
    inner = indent + "  "
    if key not in ("play", "notes", "tags", "variations"):
        return f'{indent}"{key}": {_encode(value)}'
    items = (_object(item, inner) if key == "variations" else _encode(item) for item in value)
    return f'{indent}"{key}": [\n' + ",\n".join(inner + item for item in items) + f"\n{indent}]"
