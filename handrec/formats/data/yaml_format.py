"""YAML. Values are built from the parser's events, so that `N`, `NO`, `+1` and `=` stay as typed."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from handrec.formats.chunks import Chunk, Losses, file_error
from handrec.formats.data.decode import by_record, document_chunks
from handrec.formats.data.encode import encode_deal, encode_record_head
from handrec.formats.data.source import DataSource, ValueStarts
from handrec.formats.data.values import MAX_DEPTH, TOO_DEEP, TOO_MANY_VALUES, Path, Unquoted, make_object
from handrec.formats.stream import RECORD_LIMITS, whole
from handrec.model.problems import HandrecError, Problem, Span, span_in
from handrec.model.record import Deal
from handrec.model.words import Message

LIMIT = RECORD_LIMITS["yaml"]
MAX_VALUES = 2_000_000
MAX_ITEMS = 250_000  # in one list: more deals than fit in a record of that size
MAX_ALIASED = 1_000_000  # what aliases may add: values and characters together

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
# To YAML, `!HQ` is a tag. A stand-in of the same length hides the `!` and keeps every column.
_FORUM_CARD = re.compile(r"(?<![^\s\[,])!(?=[SHDC](?:10|[2-9TJQKAx-])+(?![^\s,\]}]))", re.IGNORECASE)
_STAND_INS = range(0x10FFF0, 0x10FFFE)
_PLACE_DEPTH = 4  # down to `deals[2].play[4]`


class _NodeBuilder:
    """Builds one document, minding its depth and what its aliases add."""

    def __init__(self, text: str) -> None:
        lower = text.lower()  # an escape may spell a character that is not there
        unused = (chr(code) for code in _STAND_INS if chr(code) not in text and f"{code:x}" not in lower)
        self.stand_in = next(unused, "!")
        self.events: Iterator[Any] = iter(yaml.parse(_FORUM_CARD.sub(self.stand_in, text), _Loader))
        self.places = ValueStarts(text.split("\n"), {})
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.weight = self.aliased = self.count = 0

    def document(self) -> DataSource:
        self.places = self.places._replace(starts={})
        return DataSource(self.build(next(self.events), ()), (), None, self.places)

    def span(self, mark: Any) -> Span:
        return self.places.span(mark.line, mark.column)

    def note_place(self, path: Path, event: Any) -> None:
        self.places.starts.setdefault(path, (event.start_mark.line, event.start_mark.column))

    def refuse(self, event: Any, message: Message, rule: str = "syntax") -> HandrecError:
        return HandrecError(Problem(rule, message, self.span(event.start_mark)))

    def build(self, event: Any, path: Path) -> Any:
        if len(path) <= _PLACE_DEPTH:
            self.note_place(path, event)
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        self.count += 1
        if self.count > MAX_VALUES:
            raise self.refuse(event, TOO_MANY_VALUES, "limit")
        if event.tag not in (None, "!", "tag:yaml.org,2002:str"):
            raise self.refuse(event, Message("errors/yaml.tag", name=event.tag))
        before = self.weight
        self.weight += 1
        value = self._scalar(event) if isinstance(event, yaml.ScalarEvent) else self._collection(event, path)
        if event.anchor:
            self.anchors[event.anchor] = value, self.weight - before
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self.refuse(event, Message("errors/yaml.unknown_alias", name="*" + event.anchor))
        value, weight = self.anchors[event.anchor]
        self.weight += weight
        self.aliased += weight
        if self.aliased > MAX_ALIASED:
            raise self.refuse(event, Message("errors/sizes.aliases"), "limit")
        return value

    def _scalar(self, event: Any) -> str | None:
        value: str = event.value.replace(self.stand_in, "!")
        self.weight += len(value)
        if event.style or event.tag:
            return value
        return None if value in ("", "~", "null", "Null", "NULL") else Unquoted(value)

    def _collection(self, start: Any, path: Path) -> Any:
        if len(path) >= MAX_DEPTH:
            raise self.refuse(start, TOO_DEEP, "limit")
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            if isinstance(start, yaml.SequenceStartEvent):
                if len(items) == MAX_ITEMS:
                    raise self.refuse(event, TOO_MANY_VALUES, "limit")
                items.append(self.build(event, (*path, len(items))))
            elif isinstance(event, yaml.ScalarEvent):
                key = event.value.replace(self.stand_in, "!")
                if len(path) < _PLACE_DEPTH:
                    self.places.starts.pop((*path, key), None)  # of a key given twice, the second is wrong
                    self.note_place((*path, key), event)
                items.append((key, self.build(next(self.events), (*path, key))))
            else:
                self.build(event, (*path, "?"))
                raise self.refuse(event, Message("errors/yaml.odd_key"))
        return items if isinstance(start, yaml.SequenceStartEvent) else make_object(items)


def _cause(fault: yaml.MarkedYAMLError, span: Span) -> Message | str:
    if "\t" in span.text[: len(span.text) - len(span.text.lstrip())]:
        return Message("errors/yaml.tab")
    if str(fault.problem).startswith("mapping values are not allowed"):
        return Message("errors/yaml.colon")
    return str(fault.problem)


def load(text: str) -> list[DataSource]:
    """Each document of the text."""
    builder, documents = _NodeBuilder(text), []
    try:
        for event in builder.events:
            if isinstance(event, yaml.DocumentStartEvent):
                documents.append(builder.document())
    except yaml.MarkedYAMLError as fault:
        span = builder.span(fault.problem_mark) if fault.problem_mark else Span()
        if "nesting depth" in str(fault.problem):  # libyaml looks ahead, and may reach its own limit first
            raise HandrecError(Problem("limit", TOO_DEEP, span)) from None
        message = Message("errors/yaml.invalid", cause=_cause(fault, span))
        raise HandrecError(Problem("syntax", message, span)) from None
    except (yaml.YAMLError, UnicodeError):
        odd = re.search(r"[^\t\n -~\x85\xa0-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]", text)
        span = span_in(text, 1, odd.start() if odd else 0)
        raise HandrecError(Problem("syntax", Message("errors/yaml.character"), span)) from None
    return [document for document in documents if document.data is not None]


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, Message("errors/sizes.one_yaml_record"), LIMIT)
    if piece.fault:
        yield file_error(piece.fault)
        return
    try:
        documents = load(piece.text)
    except HandrecError as fault:
        yield file_error(fault.problems[0])
        return
    for document in documents:
        yield from document_chunks(document, game)


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes keep the line breaks that Unicode has besides LF.
        odd = re.search("[\x85\u2028\u2029\ufeff]", data)
        # To YAML `1e3` is text and needs no quotes, but in a `meta` it would come back as a number.
        quoted = odd or re.fullmatch(r"-?[\d.]+[eE][-+]?\d+", data)
        return self.represent_scalar("tag:yaml.org,2002:str", data, '"' if quoted else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def _dump(data: Any, flow: bool | None) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=flow, width=110
    )


def write(deals: Iterable[Deal], losses: Losses | None = None) -> Iterator[str]:
    for count, (head, group) in enumerate(by_record(deals)):
        if count:
            yield "---\n"
        yield _dump(encode_record_head(head), False) + "deals:\n"
        for index, deal in enumerate(group):
            yield _dump([encode_deal(deal, repeat_match=not index)], None)
