"""The count in words: the sure tricks, how many more are needed, and the likeliest places to find them."""

from collections.abc import Iterator, Sequence

from handrec.analysis.count import TrickCount, TrickSource, trick_count_of
from handrec.engine.outcome import Outcome
from handrec.model.cards import SUITS
from handrec.model.contracts import TRICKS
from handrec.model.words import Message, sentences

_MOST_SOURCES = 3
_CERTAINTY = {"promotion": 1.0, "ruff": 0.8, "finesse": 0.5, "discard": 0.3}


def count_message(
    outcome: Outcome, count: TrickCount | None = None, used: Sequence[TrickSource] = (), way: int = 0
) -> Message | None:
    """It tells nothing of the defenders' cards, nor of the play unless it is given the sources `used`."""
    count, target = count or trick_count_of(outcome), outcome.opening.target
    if not count:
        return None
    needs = None if target is None else target - count.total
    by_suit = tuple((suit, count.sure[suit]) for suit in SUITS if count.sure[suit])
    sure = Message(
        "declaring/count.sure",
        declarer=outcome.declarer,
        total=count.total,
        suits=by_suit,
        needs=needs,
        way=way,
    )
    chosen = _chosen(count, target, used)
    return sentences(sure, *source_sentences(count, chosen))


def affordable(count: TrickCount, target: int | None) -> list[TrickSource]:
    """A source is no use if the tricks lost on the way would set the contract."""
    return count.within(TRICKS - (target or 0))


def _chosen(count: TrickCount, target: int | None, used: Sequence[TrickSource]) -> list[TrickSource]:
    """The first of those `used`, and then the surest, until there may be enough."""
    needs, sources = 1 if target is None else target - count.total, affordable(count, target)
    chosen = [source for source in dict.fromkeys(used) if source in sources][:_MOST_SOURCES]
    for source in sorted(sources, key=lambda each: (-_certainty(each), -each.tricks)):
        is_wanted = source not in chosen and len(chosen) < _MOST_SOURCES and _at_most(chosen) < needs
        if is_wanted and _price(count, [*chosen, source]) <= TRICKS - (target or 0):
            chosen.append(source)
    return [source for source in sources if source in chosen and needs > 0]


def _price(count: TrickCount, sources: Sequence[TrickSource]) -> int:
    return sum(max((count.price(e) for e in sources if e.suit == suit), default=0) for suit in SUITS)


def _certainty(source: TrickSource) -> float:
    return source.chance or _CERTAINTY[source.kind]


def _at_most(sources: Sequence[TrickSource]) -> int:
    """In one suit, a ruff, a finesse and length may all be after the same trick."""
    promoted = sum(each.tricks for each in sources if each.kind == "promotion")
    others = [each for each in sources if each.kind not in ("promotion", "discard")]
    return promoted + sum(max((e.tricks for e in others if e.suit == suit), default=0) for suit in SUITS)


def source_sentences(count: TrickCount, sources: Sequence[TrickSource]) -> Iterator[Message]:
    promotions = tuple((each.suit, each.tricks, each.cards) for each in sources if each.kind == "promotion")
    if promotions:
        yield Message("declaring/count.promotions", suits=promotions)
    if finesses := tuple(each.cards for each in sources if each.kind == "finesse"):
        yield Message("declaring/count.finesses", honours=finesses)
    if lengths := tuple(_length(count, each) for each in sources if each.kind == "length"):
        yield Message("declaring/count.lengths", suits=lengths)
    if ruffs := [each for each in sources if each.kind == "ruff"]:
        yield _ruffs(count, ruffs)
    yield from (_discard(count, each) for each in sources if each.kind == "discard")


def _ruffs(count: TrickCount, sources: Sequence[TrickSource]) -> Message:
    in_dummy = bool(sources[0].in_dummy)
    held = tuple((each.suit, len(count.suits[each.suit][in_dummy])) for each in sources)
    cards = count.suits[sources[0].suit]
    third = len(sources) == 1 and sorted(map(len, cards)) == [2, 3]
    return Message("declaring/count.ruffs", suits=held, third=third, in_dummy=in_dummy)


def _discard(count: TrickCount, source: TrickSource) -> Message:
    suit, tricks, in_dummy = source.suit, source.tricks, bool(source.in_dummy)
    ready = count.sure[suit] - len(count.suits[suit][in_dummy]) >= tricks
    return Message("declaring/count.discard", suit=suit, tricks=tricks, in_dummy=in_dummy, ready=ready)


def _length(count: TrickCount, source: TrickSource) -> Message:
    assert source.split and source.chance
    longer, shorter = source.split
    return Message(
        "declaring/count.length",
        suit=source.suit,
        tricks=source.tricks,
        more=bool(count.sure[source.suit] or count.source("promotion", source.suit)),
        split=source.split if shorter else None,
        or_better=longer - shorter > 1,
        percent=round(100 * source.chance),
    )
