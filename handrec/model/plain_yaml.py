"""The YAML of a system or a syllabus: text, lists and mappings, each with its line. No tags or aliases."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from handrec.model.problems import RequestError, Unreadable
from handrec.model.words import Message, not_one_of

T = TypeVar("T")

MOST_BYTES = 200_000
MOST_DEPTH = 6
_CAUSES = {
    "mapping values are not allowed": Message("errors/yaml.colon"),
    "cannot start any token": Message("errors/yaml.odd_start"),
}


class YamlNode(NamedTuple):
    file: str
    line: int
    value: "str | list[YamlNode] | dict[str, YamlNode]"

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise fault(self, Message("errors/yaml.not_text"))
        return self.value.strip()

    def read(self, reader: Callable[[str], T]) -> T:
        try:
            return reader(self.text())
        except Unreadable as error:
            raise fault(self, error.message) from None

    def items(self) -> "list[YamlNode]":
        """One value stands for a list of one."""
        return self.value if isinstance(self.value, list) else [self]

    def mapping(self, keys: Sequence[str]) -> "dict[str, YamlNode]":
        if not isinstance(self.value, dict):
            raise fault(self, Message("errors/yaml.not_a_mapping", keys=tuple(keys)))
        for key, node in self.value.items():
            if key not in keys and node.value == "" and " " in key:
                raise fault(node, Message("errors/yaml.comma", text=key))
            if key not in keys:
                raise fault(node, not_one_of(key, Message("errors/yaml.a_key"), keys))
        return self.value


def fault_at(file: str, line: int, cause: Message, rule: str = "syntax") -> RequestError:
    return RequestError(Message("errors/yaml.at", file=file, line=line, cause=cause), rule)


def fault(node: YamlNode, cause: Message, rule: str = "syntax") -> RequestError:
    return fault_at(node.file, node.line, cause, rule)


def _built(event: Any, events: Iterator[Any], file: str, depth: int = 0) -> YamlNode:
    import yaml

    node = YamlNode(file, event.start_mark.line + 1, "")
    if isinstance(event, yaml.AliasEvent) or event.tag:
        raise fault(node, Message("errors/yaml.alias_or_tag"))
    if isinstance(event, yaml.ScalarEvent):
        return node._replace(value=event.value)
    if depth == MOST_DEPTH:
        raise fault(node, Message("errors/sizes.nesting", most=MOST_DEPTH), "limit")
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append(_built(inner, events, file, depth + 1))
    if isinstance(event, yaml.SequenceStartEvent):
        return node._replace(value=items)
    mapping = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if key.text() in mapping:
            raise fault(key, Message("errors/yaml.key_twice", key=key.text()))
        mapping[key.text()] = value._replace(line=key.line)
    return node._replace(value=mapping)


def read_yaml(data: bytes, file: str) -> YamlNode:
    import yaml

    if len(data) > MOST_BYTES:
        raise fault_at(file, 1, Message("errors/yaml.too_big", most=MOST_BYTES // 1000), "limit")
    events = iter(yaml.parse(data, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    try:
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        documents = [node for _ in starts if (node := _built(next(events), events, file)).value != ""]
    except yaml.MarkedYAMLError as error:
        # An unclosed bracket or quote is found further down than it stands.
        unclosed = "flow" in str(error.context) or "quoted" in str(error.context)
        mark = error.context_mark if unclosed else error.problem_mark
        why = next((said for start, said in _CAUSES.items() if start in str(error.problem)), error.problem)
        cause = Message("errors/yaml.invalid", cause=why)
        raise fault_at(file, mark.line + 1 if mark else 1, cause) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        raise fault_at(file, line, Message("errors/yaml.not_utf8")) from None
    if len(documents) > 1:
        raise fault(documents[1], Message("errors/yaml.two_documents"))
    return documents[0] if documents else YamlNode(file, 1, {})
