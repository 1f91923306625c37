"""Where records come from: files, folders, standard input, addresses and text."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from handrec import formats
from handrec.files.site import SiteFiles, site_of
from handrec.formats.chunks import Chunk, file_error
from handrec.formats.encoding import codec_for, decode
from handrec.formats.fences import has_fence
from handrec.formats.sniff import BINARY_SUFFIXES, SAMPLE, SUFFIXES, binary_format, sniff
from handrec.formats.stream import BLOCK, ONE_PAGE, PAGE_LIMIT, whole
from handrec.formats.views import view_in
from handrec.model.problems import HandrecError, Problem, RequestError, Unreadable, internal_error
from handrec.model.words import Message

SNAPSHOTS = "__snapshots__"
_ADDRESS = re.compile(r"https?://|www\.", re.IGNORECASE)
# In a folder, JSON and YAML files are records only if they say so.
_DATA_SIGN = re.compile(r"\bdeals\b['\"]?\s*:\s*(?:\[|-|#|\Z)")
_SCORE_SHEET = re.compile(r'\{\s*"deals": \[\s*\{\s*"file":')  # what `handrec score --json` writes


class Input(NamedTuple):
    """One file, or what stands in for one."""

    name: str
    path: Path | None = None
    data: bytes | None = None  # with neither a path nor data, it is standard input
    format: str | None = None
    fault: Message | None = None
    encoding: str | None = None  # if the caller named one
    beside: tuple["Input", ...] = ()  # for a sheet of results, the files that may hold its boards
    site: Path | None = (
        None  # for a page, the folder whose files its blocks may name. With none, none is read
    )

    @property
    def size(self) -> int | None:
        """None for a pipe."""
        if self.data is not None:
            return len(self.data)
        try:
            return self.path.stat().st_size if self.path and self.path.is_file() else None
        except OSError:
            return None

    @property
    def is_named_as_page(self) -> bool:
        return self.path is not None and SUFFIXES.get(self.path.suffix.lower()) == "markdown"

    @property
    def is_plain_page(self) -> bool:
        """Whether this is a Markdown file with no `handrec` block."""
        return self.path is not None and self.is_named_as_page and not holds_records(self.path, self.encoding)

    def site_files(self) -> SiteFiles | None:
        return SiteFiles(self.site, self.path, self.name, self.encoding) if self.site else None

    def paths(self) -> Iterator[Path | None]:
        """Its own and, for a page, those of the files that its blocks name."""
        yield self.path
        if self.is_named_as_page:
            views = filter(None, map(view_in, self.chunks()))
            yield from (view.records.path for view in views if isinstance(view.records, Input))

    @property
    def is_binary(self) -> bool:
        """Whether it is in a format that is not text. A pipe cannot be asked."""
        with self._open() as file:
            return binary_format(file.read(SAMPLE), Path(self.name).suffix) is not None

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if self.data is not None:
            return io.BytesIO(self.data)
        return self.path.open("rb") if self.path else nullcontext(sys.stdin.buffer)

    def blocks(self) -> Iterator[str]:
        with self._open() as file:
            yield from decode(file, self.encoding)

    def chunks(self, game: str | None = None) -> Iterator[Chunk]:
        if self.fault:
            yield file_error(Problem("syntax", self.fault))
            return
        try:
            with self._open() as file:
                suffix = self.path.suffix if self.path else ""
                chunks = formats.read(file, suffix, game, self.format, self.encoding)
                chunks = with_files_read(chunks, self.site_files())
                yield from self._with_boards(chunks, game) if self.beside else chunks
        except OSError as fault:
            yield file_error(
                Problem("syntax", Message("errors/files.unreadable_file", reason=fault.strerror))
            )
        except HandrecError as fault:
            yield from map(file_error, fault.problems)
        except Exception as fault:
            yield file_error(internal_error(fault, Message("errors/internal.rest_of_file")))

    def _with_boards(self, chunks: Iterator[Chunk], game: str | None) -> Iterator[Chunk]:
        from handrec.files.boards import with_boards

        return with_boards(chunks, lambda: (chunk for other in self.beside for chunk in other.chunks(game)))

    def page(self) -> str | None:
        """The text, if this is a Markdown page that can be read."""
        with suppress(OSError, HandrecError):
            if (
                self.format or sniff(next(self.blocks(), ""), self.path.suffix if self.path else "")
            ) == "markdown":
                return whole(self.blocks(), ONE_PAGE, PAGE_LIMIT).text
        return None

    def loaded(self) -> "Input":
        """With its bytes inside, for a worker that may not see this machine's files."""
        try:
            with self._open() as file:
                return self._replace(data=file.read(), beside=tuple(map(Input.loaded, self.beside)))
        except OSError as fault:
            return self._replace(fault=Message("errors/files.unreadable_file", reason=fault.strerror))


def with_files_read(chunks: Iterator[Chunk], files: SiteFiles | None) -> Iterator[Chunk]:
    """The chunks of a page, where each block that names a file has been given its bytes."""
    for chunk in chunks:
        view = view_in(chunk)
        if not (view and view.file and files):
            yield chunk
            continue
        try:
            name, path, data = files.read(view.file)
        except Unreadable as fault:
            yield file_error(Problem(fault.rule, fault.message, view.fence))
        else:
            records = Input(name, path, data, encoding=files.encoding)
            yield view._replace(records=records, file=name, folder=path.parent, site=files.site).chunk()


def from_text(
    text: str | bytes, name: str = "<text>", format: str | None = None, encoding: str | None = None
) -> Input:
    encoding = None if encoding is None else codec_for(encoding)
    if isinstance(text, str):
        text, encoding = text.encode("utf-8", "replace"), "utf-8"  # whatever a header in it says
    return Input(name, None, text, format, encoding=encoding)


def holds_records(path: Path, encoding: str | None = None) -> bool:
    """Whether a file that was not named outright should be read."""
    form = SUFFIXES.get(path.suffix.lower())
    if path.suffix.lower() == ".xml":
        form = "xml"
    if form in (None, "csv", "dlm") or path.suffix.lower() == ".txt":
        return False
    if form not in ("markdown", "json", "jsonl", "yaml", "xml"):
        return True
    blocks = Input(path.name, path, encoding=encoding).blocks()
    try:
        start = "".join(islice(blocks, PAGE_LIMIT // BLOCK + 1 if form == "markdown" else 1))
    except (OSError, HandrecError):
        return True  # reading it will say what is wrong
    start = start.replace("\0", "")  # a record in undeclared UTF-16 gets its error, and is not passed over
    if form == "xml":
        return sniff(start, "") == "usebio"
    if form == "markdown":
        return len(start) > PAGE_LIMIT or has_fence(start)
    return bool(_DATA_SIGN.search(start)) and not _SCORE_SHEET.match(start)


def is_special(path: str | Path) -> bool:
    """Whether this is a pipe or a device, which may never answer. A broken link is neither."""
    return os.path.exists(path) and not os.path.isfile(path)


def _walk(folder: str, encoding: str | None) -> Iterator[Input]:
    found, faults = False, list[OSError]()
    for root, folders, files in os.walk(folder, onerror=faults.append):
        folders[:] = sorted(
            name for name in folders if name[0] != "." and name not in (SNAPSHOTS, "node_modules")
        )
        for name in sorted(files):
            path = os.path.join(root, name)
            if name[0] != "." and not is_special(path) and holds_records(Path(path), encoding):
                found = True
                yield Input(path, Path(path), encoding=encoding, site=Path(folder))
    for fault in faults:
        yield Input(
            str(fault.filename), fault=Message("errors/files.unreadable_folder", reason=fault.strerror)
        )
    if not found and not faults:
        yield Input(folder, fault=Message("errors/files.empty_folder"))


def gather(names: Iterable[str | os.PathLike[str]], encoding: str | None = None) -> list[Input]:
    """The inputs that some arguments name. Raises RequestError for a path that does not exist."""
    inputs: list[Input] = []
    encoding = None if encoding is None else codec_for(encoding)
    for name in [os.fspath(each) for each in names]:
        if name == "-":
            inputs.append(Input("-", encoding=encoding, site=Path()))
        elif os.path.isdir(name):
            inputs += _walk(name, encoding)
        elif os.path.exists(name):
            if BINARY_SUFFIXES.get(Path(name).suffix.lower()) == "xlsx":
                from handrec.formats.workbook import require_openpyxl

                require_openpyxl()
            inputs.append(Input(name, Path(name), encoding=encoding, site=site_of(Path(name))))
        elif _ADDRESS.match(name):
            inputs.append(from_text(name, name, "lin"))
        else:
            raise RequestError(Message("errors/files.no_file_or_folder", name=name[:200]))
    return _with_neighbours(inputs)


def _with_neighbours(inputs: list[Input]) -> list[Input]:
    def is_sheet(each: Input) -> bool:
        suffix = each.path.suffix.lower() if each.path else ""
        return (SUFFIXES | BINARY_SUFFIXES).get(suffix) in ("csv", "xlsx")

    if not any(map(is_sheet, inputs)):
        return inputs
    others = tuple(
        each for each in inputs if not is_sheet(each) and each.size is not None
    )  # a pipe is read once
    return [each._replace(beside=others) if is_sheet(each) else each for each in inputs]


def one_input(name: str | os.PathLike[str], encoding: str | None = None) -> Input:
    if os.path.isdir(name):
        raise RequestError(Message("errors/files.input_is_folder", name=os.fspath(name)))
    return gather([name], encoding)[0]
