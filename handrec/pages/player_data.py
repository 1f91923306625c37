"""The player's data as JSON, written a deal at a time. In prose, a card reaches the script as a card."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from handrec.model import markers
from handrec.model.cards import CODES, SYMBOLS

Piece = str | dict[str, object]
_TEXTS_AT_ONCE = 500


def pieces(marked: str) -> list[Piece]:
    """Prose as a list of texts, `{"card": "HQ"}`, `{"suit": "♥"}` and `{"bold": [...]}`."""
    whole: list[Piece] = []
    current = whole
    for at, part in enumerate(markers.ANY.split(marked)):
        if at % 2 == 0:
            current += [part] if part else []
        elif part == markers.BOLD:
            current = []
            whole.append({"bold": current})
        elif part == markers.END_BOLD:
            current = whole
        elif part in markers.CARDS:
            current.append({"card": CODES[markers.CARDS[part]]})
        elif part in markers.SUITS:
            current.append({"suit": SYMBOLS[markers.SUITS[part]]})
        elif text := markers.plain(part):
            current.append(text)
    return whole


def _drawable(value: object) -> object:
    if isinstance(value, str):
        return pieces(value) if markers.ANY.search(value) else value
    if isinstance(value, dict):
        return {key: each if isinstance(each, int) else _drawable(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [each if isinstance(each, int) else _drawable(each) for each in value]
    return value


def _json(value: object) -> Markup:
    return htmlsafe_json_dumps(_drawable(value), ensure_ascii=False, separators=(",", ":"))


def _json_list(values: Iterable[object], at_once: int = 1) -> Iterator[Markup]:
    rest, comma = iter(values), Markup()
    yield Markup("[")
    while some := list(islice(rest, at_once)):
        yield comma + _json(some)[1:-1]
        comma = Markup(",")
    yield Markup("]")


def json_of(deals: Iterable[object], shared: Callable[[], Mapping[str, object]]) -> Iterator[Markup]:
    """`shared` gives what the deals refer to, and so is asked only after the last of them."""
    yield Markup('{"deals":')
    yield from _json_list(deals)
    for key, value in shared().items():
        yield Markup(",{}:").format(_json(key))
        yield from _json_list(value, _TEXTS_AT_ONCE) if isinstance(value, list) else [_json(value)]
    yield Markup("}")
