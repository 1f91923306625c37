"""A block that is more than its own record: it names a file, picks a deal, or has prose to check."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Protocol

from handrec.formats.chunks import Chunk, Entry
from handrec.model.problems import Problem, Span
from handrec.model.prose import Prose
from handrec.model.words import Message

LABELS_LISTED = 20


class Records(Protocol):
    """It must pickle and hash, and equal another only if their deals are the same."""

    def chunks(self, game: str | None) -> Iterator[Chunk]: ...

    def __hash__(self) -> int: ...


class Written(NamedTuple):
    """The record between a block's fences."""

    text: str
    line: int

    def chunks(self, game: str | None) -> Iterator[Chunk]:
        from handrec.formats import text  # it brings Lark, which a page of PBN boards does without

        return text.split([self.text], game, self.line)


class BlockView(NamedTuple):
    fence: Span
    game: str | None
    records: Records | None  # None until the file is read, which only a page with a site can do
    file: str | None = None  # as the page names it, and once it is read, as a message should
    label: str | None = None
    prose: Prose | None = None
    folder: Path | None = None  # the file's own
    site: Path | None = None  # the folder that no path in the file may leave

    def chunk(self) -> Chunk:
        return Chunk(_entries, (self,))

    def unread(self) -> Problem:
        return Problem("unsupported", Message("errors/fences.no_site"), self.fence)

    def no_such_deal(self, labels: Sequence[str], count: int) -> Problem:
        listed, more = tuple(labels[:LABELS_LISTED]), len(labels) > LABELS_LISTED
        said = Message(
            "errors/request.no_such_deal", label=self.label, index=None, count=count, labels=listed, more=more
        )
        return Problem("syntax", said, self.fence)


def view_in(chunk: Chunk) -> BlockView | None:
    return chunk.arguments[0] if chunk.parser is _entries else None


def in_file(problems: Iterable[Problem], file: str | None) -> tuple[Problem, ...]:
    return tuple(replace(each, span=each.span._replace(file=file)) for each in problems)


def _entries(view: BlockView) -> Sequence[Entry]:
    """For a command that reads deals and replays none."""
    if not view.records:
        return [Entry(None, (view.unread(),))]
    chosen, labels, found = list[Entry](), list[str](), False
    for chunk in view.records.chunks(view.game):
        for deal, problems in chunk.parse():
            if deal:
                labels.append(deal.label or str(len(labels) + 1))
                if view.label not in (None, labels[-1]):
                    continue
                deal, found = deal if found else replace(deal, opens_record=True), True
            chosen.append(Entry(deal, in_file(problems, view.file)))
    if labels and not found:
        chosen.append(Entry(None, (view.no_such_deal(list(dict.fromkeys(labels)), len(labels)),)))
    return chosen
