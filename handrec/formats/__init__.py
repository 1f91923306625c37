"""Reading and writing. No format knows a rule, and each is imported only when it is needed."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from pkgutil import resolve_name
from typing import IO, NamedTuple

from handrec.formats.chunks import Chunk, Losses, file_error
from handrec.formats.encoding import decode
from handrec.formats.sniff import SAMPLE, binary_format, sniff, why_unread
from handrec.model.problems import Problem, errors_in
from handrec.model.record import Deal
from handrec.model.words import Message


class Format(NamedTuple):
    split: str  # as `module:function`, within this package
    write: str | None = None
    binary: bool = False  # its `split` takes the open file, and not blocks of text


FORMATS = {
    "text": Format("text:split", "text:write"),
    "json": Format("data.json_format:split_json", "data.json_format:write_json"),
    "jsonl": Format("data.json_format:split_lines", "data.json_format:write_lines"),
    "yaml": Format("data.yaml_format:split", "data.yaml_format:write"),
    "pbn": Format("pbn:split", "pbn:write"),
    "lin": Format("lin:split", "lin:write"),
    "markdown": Format("markdown:split"),
    "diagram": Format("diagram:split"),
    "usebio": Format("usebio:split"),
    "csv": Format("sheets:split"),
    "xlsx": Format("workbook:split", binary=True),
    "dealer": Format("one_line:split"),
    "url": Format("lin:split", "lin.link:write"),
    "dup": Format("machines.records:split_dup", "machines.records:write_dup", binary=True),
    "bri": Format("machines.records:split_bri", "machines.records:write_bri", binary=True),
    "dge": Format("machines.records:split_dge", "machines.records:write_dge", binary=True),
    "dlm": Format("machines.dlm:split", "machines.dlm:write"),
}
WRITABLE = tuple(name for name, form in FORMATS.items() if form.write)
MACHINES = ("dup", "bri", "dge", "dlm")


def read(
    file: IO[bytes], suffix: str, game: str | None, name: str | None, encoding: str | None
) -> Iterator[Chunk]:
    """The chunks of a file, be it text or not."""
    buffer = io.BufferedReader(file, SAMPLE)  # type: ignore[type-var]
    try:
        name = name or binary_format(buffer.peek(), suffix)
        if name and FORMATS[name].binary:
            yield from _at_least_one(_splitter(name)(buffer, game))
        else:
            with closing(decode(buffer, encoding)) as blocks:
                yield from split(blocks, suffix, game, name)
    finally:
        buffer.detach()  # the file is the caller's to close


def _splitter(name: str) -> Callable[..., Iterator[Chunk]]:
    splitter: Callable[..., Iterator[Chunk]] = resolve_name(f"{__name__}.{FORMATS[name].split}")
    return splitter


def split(
    blocks: Iterable[str], suffix: str = "", game: str | None = None, name: str | None = None
) -> Iterator[Chunk]:
    """The chunks of a text in the named format, or in whichever it turns out to be."""
    blocks = iter(blocks)
    start = next(blocks, "")
    if not start.strip() and len(start) < 1000:
        return iter([file_error(Problem("syntax", Message("errors/reading.empty")))])
    name = name or sniff(start, suffix)
    if name is None:
        return iter([file_error(why_unread(start, suffix))])
    return _at_least_one(_splitter(name)(chain([start], blocks), game))


def _at_least_one(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """A file gives a deal or an error, and never warnings alone."""
    for chunk in chunks:
        yield chunk
        if not _only_warns(chunk):
            yield from chunks
            return
    yield file_error(Problem("syntax", Message("errors/reading.no_record")))


def _only_warns(chunk: Chunk) -> bool:
    entries = chunk.parse() if chunk.parsed else ()
    return bool(entries) and all(
        not deal and problems and not errors_in(problems) for deal, problems in entries
    )


def write(deals: Iterable[Deal], name: str, losses: Losses) -> Iterator[str]:
    writer: Callable[..., Iterator[str]] = resolve_name(f"{__name__}.{FORMATS[name].write}")
    return writer(deals, losses)
