"""The count in words: the sure tricks, how many more are needed, and the likeliest places to find them."""

from collections.abc import Iterator, Sequence

from handrec.analysis.count import TrickCount, TrickSource, at_most, trick_count_of
from handrec.engine.outcome import Outcome
from handrec.model.cards import NOTRUMP, SUITS
from handrec.model.contracts import TRICKS
from handrec.model.words import Message, sentences

_MOST_SOURCES = 3
_CERTAINTY = {"promotion": 1.0, "ruff": 0.8, "finesse": 0.5, "discard": 0.3}
_SLOW_PROMOTION = 0.8  # it loses more rounds than it wins, and the defenders may get there first


def count_message(
    outcome: Outcome,
    count: TrickCount | None = None,
    used: Sequence[TrickSource] = (),
    way: int = 0,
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
    return sentences(sure, *_blocked(count), *source_sentences(count, _chosen(count, target, used)))


def _blocked(count: TrickCount) -> Iterator[Message]:
    for suit, cards in enumerate(count.suits):
        if tricks := count.stranded(suit):
            yield Message(
                "declaring/count.blocked",
                suit=suit,
                tricks=tricks if all(cards) else None,
                in_dummy=cards.is_longer_in_dummy,
            )


def affordable(count: TrickCount, target: int | None) -> list[TrickSource]:
    """A source is no use if the tricks lost on the way would set the contract."""
    return count.within(TRICKS - (target or 0))


def _chosen(count: TrickCount, target: int | None, used: Sequence[TrickSource]) -> list[TrickSource]:
    """The first of those `used`, then the most promising, until there may be enough or there is no room."""
    cashable = count.total - sum(map(count.stranded, SUITS))
    needs, sources = 1 if target is None else target - cashable, affordable(count, target)
    # A finesse that is blamed is named, even if it gains only on some splits and so was not counted.
    sources += [each for each in used if each not in count.sources]
    chosen: list[TrickSource] = []
    for source in (each for each in dict.fromkeys(used) if each in sources):
        # Honours that won by finesse were not driven out, if that would have set the contract.
        if source.kind != "promotion" or _can_afford(count, [*chosen, source], target):
            chosen += [source] if _has_room([*chosen, source]) else []
    while left := [each for each in sources if _may_follow(count, each, chosen, target)]:
        if (short := needs - at_most(chosen)) > 0:
            chosen.append(max(left, key=lambda each: _promise(count, each, short)))
            continue
        if len(chosen) > 1 and all(each.kind == "finesse" for each in chosen):
            # A plan that needs several finesses is no reason to pass over a long suit.
            chosen += [each for each in left if each.kind == "length" and each.tricks >= needs][:1]
        break
    # Long cards come after the high ones, so their number means little without them.
    for suit in [each.suit for each in chosen if each.kind == "length"]:
        high = count.source("promotion", suit)
        if high and high not in chosen and _can_afford(count, [*chosen, high], target):
            chosen.append(high)
    chosen.sort(key=lambda each: each.kind == "length")  # so it is they that give way
    chosen = [source for at, source in enumerate(chosen) if not _overlaps(count, source, chosen[:at])]
    return [source for source in sources if source in chosen and needs > 0]


def _may_follow(
    count: TrickCount, source: TrickSource, chosen: Sequence[TrickSource], target: int | None
) -> bool:
    if source in chosen or (chosen and _is_far_fetched(count, source)):
        return False
    is_long_suit = source.kind == "length" and source.tricks > 1
    if is_long_suit and all(source.tricks > each.tricks for each in chosen):
        return True  # the richest source is never left out, though it may be a plan of its own
    return _has_room([*chosen, source]) and _can_afford(count, [*chosen, source], target)


def _has_room(sources: Sequence[TrickSource]) -> bool:
    """Promotions share one short sentence."""
    return len({each.kind if each.kind == "promotion" else each for each in sources}) <= _MOST_SOURCES


def _promise(count: TrickCount, source: TrickSource, short: int) -> tuple[bool, float, int]:
    certainty = source.chance or _CERTAINTY[source.kind]
    if source.kind == "promotion" and count.price(source) > source.tricks:
        certainty = _SLOW_PROMOTION
    return not count.is_out_of_reach(source), certainty * min(source.tricks, short), source.tricks


def _overlaps(count: TrickCount, source: TrickSource, others: Sequence[TrickSource]) -> bool:
    """With the others it would add up to more tricks than its suit has rounds."""
    same = [e for e in (source, *others) if e.suit == source.suit and e.kind not in ("ruff", "discard")]
    return count.sure[source.suit] + sum(e.tricks for e in same) > len(count.suits[source.suit].best)


def _is_far_fetched(count: TrickCount, source: TrickSource) -> bool:
    """It has no entry, or is a side suit that loses two rounds for its small cards."""
    is_side_suit = source.kind == "length" and count.trumps not in (NOTRUMP, source.suit)
    return count.is_out_of_reach(source) or (is_side_suit and count.price(source) > 1)


def _can_afford(count: TrickCount, sources: Sequence[TrickSource], target: int | None) -> bool:
    lost = sum(max((count.price(e) for e in sources if e.suit == suit), default=0) for suit in SUITS)
    return lost <= TRICKS - (target or 0)


def source_sentences(count: TrickCount, sources: Sequence[TrickSource]) -> Iterator[Message]:
    promotions = {each.suit: each for each in sources if each.kind == "promotion"}
    if promotions:
        yield Message(
            "declaring/count.promotions",
            cards=tuple(card for each in promotions.values() for card in each.cards),
            suits=tuple((suit, each.tricks) for suit, each in promotions.items()),
        )
    if finesses := [each for each in sources if each.kind == "finesse"]:
        more = all(each.suit in promotions for each in finesses)
        yield Message("declaring/count.finesses", honours=tuple(each.cards for each in finesses), more=more)
    by_split: dict[tuple[int, int] | None, list[TrickSource]] = {}
    for each in (each for each in sources if each.kind == "length"):
        by_split.setdefault(each.split if each.split and each.split[1] else None, []).append(each)
    if by_split:
        yield Message("declaring/count.lengths", suits=tuple(_length(count, e) for e in by_split.values()))
    far = dict.fromkeys(e.suit for e in sources if count.is_out_of_reach(e) and not count.stranded(e.suit))
    for suit in far:
        yield Message("declaring/count.no_entry", suit=suit, in_dummy=count.suits[suit].is_longer_in_dummy)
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


def _length(count: TrickCount, sources: Sequence[TrickSource]) -> Message:
    """For suits that need the same split."""
    split, chance = sources[0].split, sources[0].chance
    assert split and chance
    return Message(
        "declaring/count.length",
        suits=tuple(
            (each.suit, each.tricks, bool(count.sure[each.suit] or count.source("promotion", each.suit)))
            for each in sources
        ),
        split=split if split[1] else None,
        or_better=split[0] - split[1] > 1,
        percent=round(100 * chance),
    )
