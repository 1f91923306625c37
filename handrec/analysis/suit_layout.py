"""One suit with its four holdings in view.

A lie names the holder of each card, from the highest down. Seats count from declarer, so "212" is dummy's
ace-queen behind the king. Strings make this quick, and equal positions meet in the caches.
"""

from functools import lru_cache

from handrec.model.cards import ACE

SuitLayout = str
DECLARER, LEFT, DUMMY, RIGHT = HOLDERS = "0123"
DECLARING = DECLARER + DUMMY
PARTNER = dict(zip(HOLDERS, "2301", strict=True))
NEXT = dict(zip(HOLDERS, "1230", strict=True))

_TURNED = str.maketrans(NEXT)
_HIGH = 5  # after a round, the order of the cards below these makes no difference worth its time
_SMALL_ORDER = "1302".index
_ANY_SCORE = 99
_NOBODY = "-"
_CACHE = 1 << 16

# Twice declarer's tricks, plus one if he wins this round; its winner; the cards that are left.
Round = tuple[int, str, SuitLayout]


@lru_cache(_CACHE)
def at_worst(declarers: int, dummys: int, missing: int) -> SuitLayout:
    """The layout of three holdings, with every missing card in one defender's hand."""
    held = ((DECLARER, declarers), (DUMMY, dummys), (LEFT, missing))
    return "".join([holder for rank in range(ACE, -1, -1) for holder, cards in held if cards >> rank & 1])


def turned(lie: SuitLayout) -> SuitLayout:
    """With the sides exchanged, to ask of the defenders what can be asked of declarer."""
    return lie.translate(_TURNED)


def length(lie: SuitLayout) -> int:
    """Of the longer of declarer's two holdings."""
    return max(lie.count(DECLARER), lie.count(DUMMY))


def masters(lie: SuitLayout) -> int:
    """How many of declarer's cards stand above all of the defenders'."""
    return len(lie) - len(lie.lstrip(DECLARING))


@lru_cache(_CACHE)
def top_tricks(lie: SuitLayout) -> int:
    """What declarer can cash at once, given entries."""
    sure, most = masters(lie), length(lie)
    return most if sure >= most or (sure >= lie.count(LEFT) and sure >= lie.count(RIGHT)) else sure


def _after_round(lie: SuitLayout, played: tuple[int, ...]) -> SuitLayout:
    """The defender plays low."""
    gone = (*played, lie.rfind(LEFT))
    return "".join([holder for place, holder in enumerate(lie) if place not in gone])


@lru_cache(_CACHE)
def cashable(lie: SuitLayout, leader: str) -> int:
    """The tricks that can be cashed from this hand with no help from another suit."""
    if leader not in lie or not masters(lie):
        return 0
    partner, sure, best = PARTNER[leader], masters(lie), 0
    for lead in {lie.rfind(leader), lie.rfind(leader, 0, sure), lie.find(leader)} - {-1}:
        thirds = {lie.rfind(partner), lie.rfind(partner, 0, min(lead, sure))} - {-1}
        rounds: list[tuple[int, ...]] = [(lead, third) for third in thirds]
        for played in rounds or [(lead,)]:
            if min(played) < sure:
                best = max(best, 1 + cashable(_after_round(lie, played), lie[min(played)]))
    return best


@lru_cache(_CACHE)
def entries(lie: SuitLayout, hand: str) -> int:
    """How often a hand can be reached in this suit."""
    low = lie.rfind(PARTNER[hand])
    winner = lie.rfind(hand, 0, min(masters(lie), max(low, 0)))
    return 0 if winner < 0 else 1 + entries(_after_round(lie, (winner, low)), hand)


@lru_cache(_CACHE)
def tricks(lie: SuitLayout) -> int:
    """What declarer wins if he starts every round, from whichever hand he likes.

    For speed only the likely cards are tried, so this may guide a robot but is never told to a learner.
    """
    best, most = top_tricks(lie), length(lie)
    if lie[:1] not in DECLARING:
        most = min(most, lie.count(DECLARER) + lie.count(DUMMY) - 1)
    for leader in DECLARING:
        low, high = lie.rfind(leader), lie.find(leader)
        for lead in () if low < 0 else (low, high) if high < min(low, _HIGH) else (low,):
            if best >= most:
                return best
            found = _play(lie, NEXT[leader], 3, (lead,), lead, 2 * best + 1, 2 * most)
            best = max(best, found[0] // 2)
    return best


@lru_cache(_CACHE)
def rough_tricks(lie: SuitLayout) -> int:
    """As `tricks`, but with the small cards in a fixed order, so that far fewer lies need solving."""
    return tricks(lie[:_HIGH] + _in_fixed_order(lie[_HIGH:]))


@lru_cache(_CACHE)
def _in_fixed_order(small: SuitLayout) -> SuitLayout:
    return "".join(sorted(small, key=_SMALL_ORDER))


@lru_cache(_CACHE)
def finish_round(lie: SuitLayout, played: tuple[int, ...], holder: str, to_play: int) -> Round:
    """The round with the best cards from the players still to come, of whom `holder` is the first."""
    return _play(lie, holder, to_play, played, min(played), -1, _ANY_SCORE)


def _play(
    lie: SuitLayout, holder: str, to_play: int, played: tuple[int, ...], top: int, floor: int, ceiling: int
) -> Round:
    """Alpha-beta over one round. The quick robot spends a third of its time here, so it spares calls."""
    if to_play <= 1:
        return _last_card(lie, holder if to_play else _NOBODY, played, top)
    low, after = lie.rfind(holder), NEXT[holder]
    if low < 0:
        return _play(lie, after, to_play - 1, played, top, floor, ceiling)
    declaring, best = holder in DECLARING, None
    for card in _choices(lie, holder, low, top):
        high = card if card < top else top
        if to_play == 2:
            found = _last_card(lie, after, (*played, card), high)
        else:
            found = _play(lie, after, to_play - 1, (*played, card), high, floor, ceiling)
        score = found[0]
        if best is None or (score > best[0] if declaring else score < best[0]):
            best = found
            if declaring and score > floor:
                floor = score
            elif not declaring and score < ceiling:
                ceiling = score
            if floor >= ceiling:
                break
    assert best
    return best


def _last_card(lie: SuitLayout, holder: str, played: tuple[int, ...], top: int) -> Round:
    """Fourth hand wins cheaply if that is needed."""
    cards, card = list(lie), lie.rfind(holder, 0, top)
    if card < 0 or lie[top] == PARTNER[holder]:
        card = lie.rfind(holder)
    if card >= 0:
        cards[card], top = "", card if card < top else top
    for place in played:
        cards[place] = ""
    rest, winner = "".join(cards), lie[top]
    return 2 * rough_tricks(rest) + (3 if winner in DECLARING else 0), winner, rest


def _choices(lie: SuitLayout, holder: str, low: int, top: int) -> list[int]:
    """The lowest card, the foot of each high sequence that tops the trick, and the cheapest winner."""
    fourth = lie.find(NEXT[holder])
    sure = lie.rfind(holder, 0, fourth if 0 <= fourth < top else top)
    cards, card = [low], lie.rfind(holder, 0, top if top < _HIGH else _HIGH)
    while card > sure:
        if card < low and lie[card + 1] != holder:
            cards.append(card)
        card = lie.rfind(holder, 0, card)
    return [*cards, sure] if 0 <= sure < low else cards
