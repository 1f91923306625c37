"""From plain data to records. A JSON or YAML document is one record, or a list of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import groupby
from typing import Any, cast, get_args

from handrec.formats import logs
from handrec.formats.chunks import MAX_VARIATIONS, TOO_MANY_VARIATIONS, Chunk, Entry, ready
from handrec.formats.data import parts, values
from handrec.formats.data.encode import BY_SEAT, BY_SIDE, LISTS
from handrec.formats.data.parts import card, seat
from handrec.formats.data.source import DataSource
from handrec.formats.data.values import (
    Readers,
    each,
    flag,
    number,
    read_fields,
    text,
    under,
    word,
    word_or_number,
)
from handrec.formats.fields import Context, GatheredDeal, GatheredHead
from handrec.formats.stream import DEAL_LIMIT, ONE_DEAL, over_limit
from handrec.model.cards import CODES, Hand
from handrec.model.problems import Unreadable
from handrec.model.record import (
    DEAL_PARTS,
    HEAD_PARTS,
    NO_HEAD,
    Deal,
    Head,
    Mark,
    MarkKind,
    Spot,
    in_order,
)
from handrec.model.spelling import words
from handrec.model.spelling.contracts import parse_contract
from handrec.model.spelling.figures import WHOSE
from handrec.model.spelling.words import SEAT_OF, SIDE_OF, parse_label
from handrec.model.words import Message, not_one_of

MAX_STRAYS = 100  # with more values than this that are no deals, one error speaks for them all


@lru_cache(maxsize=256)
def _spot(value: str) -> Spot:
    part, _, side = value.partition(".")
    if part in BY_SIDE and side in SIDE_OF:
        return part, SIDE_OF[side]
    found = re.fullmatch(r"([a-z]+)(?:\[([0-9]{1,6})\]|\.([NESW]))?", value)
    if found and found[1] in HEAD_PARTS + DEAL_PARTS and found[1] not in BY_SIDE:
        part = found[1]
        if (part in LISTS, part in BY_SEAT) == (bool(found[2]), bool(found[3])):
            return part, SEAT_OF[found[3]] if found[3] else int(found[2] or 0)
    raise Unreadable(Message("errors/data.not_a_place", text=value))


def _kind(value: str) -> str:
    if value not in _KINDS:
        raise Unreadable(not_one_of(value, Message("errors/data.a_kind_of_note"), _KINDS))
    return value


_KINDS = get_args(MarkKind)
_MARK: values.Readers = {
    "kind": word(_kind),
    "after": word(_spot),
    "before": word(_spot),
    "text": text,
    "answer": text,
    "seat": seat,
}


def _mark(value: Any) -> Mark:
    if isinstance(value, str):
        value = {"text": value}
    given = read_fields(value, _MARK)
    if "after" in given and "before" in given:
        raise Unreadable(Message("errors/data.after_and_before"))
    before = "before" in given
    spot = given.pop("before" if before else "after", ("top", 0))
    made = Mark(given.pop("kind", "note"), spot, before=before, **given)
    if made.kind == "taken-back":
        made = made._replace(text=CODES[under("text", card, made.text)])
    _check_mark(made)
    return made


def _check_mark(mark: Mark) -> None:
    """Refuse a mark that the text format could not keep as it is."""
    part = mark.spot[0]
    fits = {
        "alert": part == "auction" and not mark.text,
        "accepted": (part in ("auction", "play") or not mark.before) and not mark.text,
        "nag": part in ("auction", "play") and re.fullmatch("0|[1-9][0-9]{0,2}", mark.text),
        "awaited": mark.text in ("auction", "play"),
        "taken-back": part == "play" or not mark.before,
    }.get(mark.kind, True)
    if mark.before and part not in ("bids", "points", "auction", "contract", "play"):
        raise Unreadable(Message("errors/data.before_no_move"))
    if not fits or (mark.answer is not None and mark.kind != "question"):
        raise Unreadable(Message("errors/data.wrong_for_kind", kind=mark.kind))
    if mark.seat is not None and mark.kind != "taken-back":
        raise Unreadable(Message("errors/data.stray_seat"))


def _has(holder: Head | Deal, spot: Spot) -> bool:
    part, index = spot
    value = getattr(holder, part, None)
    if part == "points" and value:
        return index < sum(map(len, value))
    if part in ("pairs", "system"):
        return any(value or ())
    if part in ("players", "teams") and value:
        return value[index] is not None
    if part in LISTS:
        return index < len(value or ())
    return part == "top" or (value is not None and value is not False and value != ())


def _check_places(marks: Sequence[Mark], head: Head, deal: Deal | None) -> None:
    for index, mark in enumerate(marks):
        holder = head if mark.spot[0] in HEAD_PARTS else deal
        if holder is None or not _has(holder, mark.spot):
            raise values.wrong_at(Unreadable(Message("errors/data.homeless_note")), "notes", index)


def _titled_top(marks: Sequence[Mark]) -> list[Mark]:
    """Below the record's head, a title stands on the line that opens its section."""
    return [mark._replace(spot=("top", 0)) if mark.spot[0] == "title" else mark for mark in marks]


def _ending(value: Any) -> Any:
    with suppress(Unreadable):
        return flag(value)
    return parts.seat(value)


def _label(value: Any) -> str:
    return parse_label(word_or_number(value))


def _kept(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise values.wrong_type(value, "array")
    return value


_DETAILS: Readers = {
    **dict.fromkeys(("title", "event", "site", "date"), text),
    "players": parts.players,
    "teams": partial(parts.by_side, text),
    "pairs": parts.pairs,
    "system": parts.system,
    "id": logs.read_id,
    "meta": logs.read_meta,
    "tags": parts.tags,
    "start": partial(parts.named, WHOSE, bags=True),
    "notes": partial(each, _mark),
}
_RECORD: Readers = {
    "format": lambda value: words.check_format(number(value)),
    "game": word(words.parse_game),
    **_DETAILS,
    "rules": word(str.lower),
    "options": parts.options,
    "continues": flag,
    "deals": _kept,
    "$schema": text,
}
_MATCH: Readers = _DETAILS | {"continues": flag}
_VARIATION: Readers = _DETAILS | {
    "dealer": parts.seat,
    "vul": word(words.parse_vul),
    "excerpt": flag,
    "ending": _ending,
    "trumps": word(words.parse_strain),
    "hands": partial(parts.by_seat, parts.hand),
    "bids": partial(parts.spoken, "bid"),
    "passed": parts.passed,
    "miscounts": partial(each, partial(parts.spoken, "points")),
    "points": partial(parts.spoken, "points"),
    "first_caller": parts.seat,
    "auction": parts.auction,
    "contract": word(parse_contract),
    "declarer": parts.seat,
    "swapped": flag,
    "first_trick": number,
    "play": _kept,
    "revokes": parts.revokes,
    "claim": number,
    "result": parts.result,
    "tricks": partial(parts.named, WHOSE),
    "listed": parts.listed,
    "adjust": partial(parts.named, WHOSE),
    "score": parts.score,
    "total": partial(parts.named, WHOSE, bags=True),
    "expect": word(words.parse_rule_id),
}
_PLAIN_FIELDS = (_VARIATION.keys() & GatheredDeal.__annotations__) - {"play", "contract", "points"}
_DEAL: Readers = _VARIATION | {
    "match": lambda value: read_fields(value, _MATCH),
    "deal": _label,
    "board": _label,
    "variations": _kept,
}


def _head_fields(given: dict[str, Any]) -> GatheredHead:
    """Take the head's values out of those given. Only a record keeps an empty title."""
    if "game" not in given and not given.get("title"):
        given.pop("title", None)
    return cast(GatheredHead, {key: given.pop(key) for key in given.keys() & HEAD_PARTS})


def _head(given: dict[str, Any], source: DataSource) -> Head:
    marks = given.get("notes", ())
    placed = in_order(marks if "game" in given else _titled_top(marks))
    head = Head(marks=placed, source=source, **_head_fields(dict(given)))
    _check_places(marks, head, None)
    return head


def _deal_fields(given: dict[str, Any], hands: Sequence[Hand | None]) -> GatheredDeal:
    """Most keys are a field of the deal already. The rest say more than one thing, or half of one."""
    fields = cast(GatheredDeal, {key: value for key, value in given.items() if key in _PLAIN_FIELDS})
    if "play" in given:
        fields.update(under("play", partial(parts.play, hands), given["play"]))
    if "contract" in given:
        fields["contract"], declarer, swapped = given["contract"]
        if declarer is not None:
            if fields.setdefault("declarer", declarer) != declarer:
                raise values.wrong_at(Unreadable(Message("errors/data.other_declarer")), "declarer")
            fields.setdefault("swapped", swapped)
    if "points" in given or "miscounts" in given:
        fields["points"] = tuple(filter(None, (*given.get("miscounts", ()), given.get("points"))))
    if not isinstance(given.get("ending", False), bool):
        fields["ending"], fields["on_lead"] = True, given["ending"]
    if fields.get("first_trick", 1) < 1:
        raise values.wrong_at(Unreadable(Message("errors/data.first_trick")), "first_trick")
    return fields


def _deal(given: dict[str, Any], source: DataSource, context: Context, hands: Sequence[Hand | None]) -> Deal:
    """`hands` are those of the deal that this one is, or varies."""
    own, marks, fields = _head_fields(given), given.get("notes", ()), _deal_fields(given, hands)
    variations: tuple[Deal, ...] = ()
    if "variations" in given:
        variations = under("variations", partial(_variations, hands), source.within("variations"))
    deal = Deal(
        own=Head(source=source, **own) if own else NO_HEAD,
        label=given.get("deal") or given.get("board") or None,
        marks=in_order(_titled_top(marks)) if marks else (),
        variations=variations,
        source=source._replace(trick_size=fields["trick_size"]) if "trick_size" in fields else source,
        **context,
        **fields,
    )
    _check_places(marks, deal.own, deal)
    return deal


def _variations(hands: Sequence[Hand | None], source: DataSource) -> tuple[Deal, ...]:
    if len(source.data) > MAX_VARIATIONS:
        raise Unreadable(TOO_MANY_VARIATIONS, rule="limit")

    def variation(index: int) -> Deal:
        return _deal(read_fields(source.data[index], _VARIATION), source.within(index), {}, hands)

    return tuple(under(index, variation, index) for index in range(len(source.data)))


def decode_record(
    source: DataSource, game: str | None, *, first: bool = True, small: bool = False
) -> Iterator[Entry]:
    """The deals of one record. A wrong value costs only the deal that it is in.

    `small` promises that the whole record is within the limit for one deal.
    """
    try:
        if isinstance(source.data, dict) and source.data.get("format") is not None:
            under("format", _RECORD["format"], source.data["format"])  # a later format has other keys
        given = read_fields(source.data, _RECORD, ("deals",))
        if given.setdefault("game", game) is None:
            raise Unreadable(Message("errors/data.no_game"))
        if not given["deals"]:
            raise values.wrong_at(Unreadable(Message("errors/reading.no_deal")), "deals")
        if sum(not isinstance(deal, dict) for deal in given["deals"]) > MAX_STRAYS:
            raise values.wrong_at(Unreadable(Message("errors/data.not_deals")), "deals")
        head = _head(given, source)
    except Unreadable as fault:
        yield Entry(None, (source.problem(fault),))
        return
    context: Context = {"head": head, "opens_record": first or not given.get("continues")}
    for index in range(len(given["deals"])):
        yield _entry(source.within("deals", index), context, small)
        context["opens_record"] = context["opens_match"] = False


def _entry(source: DataSource, context: Context, small: bool) -> Entry:
    """Read one deal, and bring `context` up to date if it opens a match."""
    data = source.data
    try:
        if not small and values.outweighs(data, DEAL_LIMIT):
            raise Unreadable(over_limit(ONE_DEAL, DEAL_LIMIT).said, rule="limit")
        given = read_fields(data, _DEAL)
        if "deal" in given and "board" in given:
            raise Unreadable(Message("errors/data.deal_and_board"))
        if "match" in given:
            match = given.pop("match")
            context["opens_match"] = context["opens_record"] or not match.get("continues")
            context["match"] = under("match", partial(_head, match), source.within("match"))
        context["running"] = "deal" in given
        return Entry(_deal(given, source, context, given.get("hands", ())))
    except Unreadable as fault:
        context["running"], label = isinstance(data, dict) and "deal" in data, None
        with suppress(Unreadable):
            label = _label(values.fields(data).get("deal" if context["running"] else "board")) or None
        return Entry(Deal(label=label, **context), (source.problem(fault),))


def document_chunks(source: DataSource, game: str | None) -> Iterator[Chunk]:
    several = isinstance(source.data, list) and source.data and isinstance(source.data[0], dict)
    several = several and sum(not isinstance(record, dict) for record in source.data) <= MAX_STRAYS
    for record in map(source.within, range(len(source.data))) if several else [source]:
        for entry in decode_record(record, game):
            yield ready(entry, "opens" if entry.deal and entry.deal.opens_record else "follows")


def by_record(deals: Iterable[Deal]) -> Iterator[tuple[Head, Iterator[Deal]]]:
    """The deals, grouped under the head of each record, without holding any of them."""
    count, head = 0, None

    def key(deal: Deal) -> tuple[int, Head]:
        nonlocal count, head
        count += deal.opens_record or (deal.head is not head and deal.head != head)
        head = deal.head
        return count, head

    return ((found, group) for (_, found), group in groupby(deals, key))
