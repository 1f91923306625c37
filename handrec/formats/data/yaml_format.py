"""YAML. Values are built from the parser's events, so that `N`, `NO`, `+1` and `=` stay as typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from handrec.formats.chunks import Chunk, Losses, refusal
from handrec.formats.data.decode import DataSource
from handrec.formats.data.encode import encode_deal, encode_record_head
from handrec.formats.data.records import by_record, document_chunks
from handrec.formats.data.values import MAX_DEPTH, TOO_DEEP, Path, Plain, make_object
from handrec.formats.stream import MB, whole
from handrec.problems import HandrecError, Problem, Span, quote, span_in
from handrec.record import Deal

LIMIT = 8 * MB
MAX_VALUES = 2_000_000
MAX_ALIASED = 1_000_000  # what aliases may add: values and characters together

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# To YAML, `!HQ` is a tag. A stand-in of the same length hides the `!` and keeps every column.
_FORUM_CARD = re.compile(r"(?<![^\s\[,])!(?=[SHDC](?:10|[2-9TJQKAx-])+(?![^\s,\]}]))", re.IGNORECASE)
_STAND_IN = "\U0010fff0"
_PLACE_DEPTH = 4  # down to `deals[2].play[4]`


class _Builder:
    """Builds one document, minding its depth and what its aliases add."""

    def __init__(self, events: Iterator[Any], text: str) -> None:
        self.events, self.lines = events, text.split("\n")
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.places: dict[Path, Span] = {}
        self.weight = self.aliased = self.count = 0

    def span(self, mark: Any) -> Span:
        line = self.lines[mark.line] if mark.line < len(self.lines) else ""
        return Span(mark.line + 1, mark.column + 1, 1, line if len(line) < 200 else "")

    def refuse(self, event: Any, message: str, rule: str = "syntax") -> HandrecError:
        return HandrecError(Problem(rule, message, self.span(event.start_mark)))

    def build(self, event: Any, path: Path) -> Any:
        if len(path) <= _PLACE_DEPTH:
            self.places.setdefault(path, self.span(event.start_mark))
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        self.count += 1
        if self.count > MAX_VALUES:
            raise self.refuse(event, "This record holds too many values. Use JSON Lines.", "limit")
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.refuse(
                event, f"{quote(event.tag)} is a YAML tag, which a record cannot use. Put it in quotes."
            )
        before = self.weight
        self.weight += 1
        value = self._scalar(event) if isinstance(event, yaml.ScalarEvent) else self._collection(event, path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.weight - before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self.refuse(event, f"The alias {quote('*' + event.anchor)} refers to nothing above it.")
        value, weight = self.anchors[event.anchor]
        self.weight += weight
        self.aliased += weight
        if self.aliased > MAX_ALIASED:
            raise self.refuse(event, "The aliases in this record multiply its size.", "limit")
        return value

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value.replace(_STAND_IN, "!")
        self.weight += len(value)
        if event.style or event.tag:
            return value
        return None if value in ("", "~", "null", "Null", "NULL") else Plain(value)

    def _collection(self, start: Any, path: Path) -> Any:
        if len(path) >= MAX_DEPTH:
            raise self.refuse(start, TOO_DEEP, "limit")
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            if isinstance(start, yaml.SequenceStartEvent):
                items.append(self.build(event, (*path, len(items))))
            elif isinstance(event, yaml.ScalarEvent):
                key = event.value.replace(_STAND_IN, "!")
                if len(path) < _PLACE_DEPTH:
                    self.places[*path, key] = self.span(event.start_mark)
                items.append((key, self.build(next(self.events), (*path, key))))
            else:
                self.build(event, (*path, "?"))
                raise self.refuse(event, "A key must be a word.")
        return items if isinstance(start, yaml.SequenceStartEvent) else make_object(items)


def load(text: str) -> list[DataSource]:
    """Each document of the text."""
    hidden = text if _STAND_IN in text else _FORUM_CARD.sub(_STAND_IN, text)
    events = iter(yaml.parse(hidden, _Loader))
    builder, documents = _Builder(events, text), []
    try:
        for event in events:
            if isinstance(event, yaml.DocumentStartEvent):
                builder.places = {}
                documents.append(DataSource(builder.build(next(events), ()), (), None, builder.places))
    except yaml.MarkedYAMLError as fault:
        span = builder.span(fault.problem_mark) if fault.problem_mark else Span()
        raise HandrecError(Problem("syntax", f"This is not valid YAML: {fault.problem}.", span)) from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        span = span_in(text, 1, odd.start() if odd else 0)
        raise HandrecError(Problem("syntax", "YAML does not allow this character.", span)) from None
    return [document for document in documents if document.data is not None]


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, "One YAML record", LIMIT)
    if piece.fault:
        yield refusal(piece.fault)
        return
    try:
        documents = load(piece.text)
    except HandrecError as fault:
        yield refusal(fault.problems[0])
        return
    for document in documents:
        yield from document_chunks(document, game)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes keep the line breaks that Unicode has besides LF.
        odd = re.search("[\x85\u2028\u2029\ufeff]", data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if odd else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _dump(data: Any, flow: bool | None) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=flow, width=110
    )


def write(deals: Iterable[Deal], losses: Losses | None = None) -> Iterator[str]:
    for count, (head, group) in enumerate(by_record(deals)):
        yield "---\n" * bool(count) + _dump(encode_record_head(head), False) + "deals:\n"
        for index, deal in enumerate(group):
            yield _dump([encode_deal(deal, repeat_match=not index)], None)
