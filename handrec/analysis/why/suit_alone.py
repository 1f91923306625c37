"""One suit played alone with open cards. Unlike `suit_layout.tricks`, it tries every card, so it is proof."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from handrec.analysis.suit_layout import DECLARING, HOLDERS, NEXT, SuitLayout
from handrec.model.cards import Card, cards_in
from handrec.model.seating import Seat

_Rest = Callable[[SuitLayout, str], int]  # from what a round leaves and who won it, its worth and the rest's


def _choices(lie: SuitLayout, holder: str) -> list[int]:
    """One card from each sequence."""
    return [at for at, each in enumerate(lie) if each == holder and lie[at + 1 : at + 2] != holder]


def _round(lie: SuitLayout, played: tuple[int, ...], holder: str, to_play: int, rest: _Rest) -> int:
    if not to_play:
        return rest("".join([each for at, each in enumerate(lie) if at not in played]), lie[min(played)])
    options = [(*played, card) for card in _choices(lie, holder)] or [played]
    pick = max if holder in DECLARING else min
    return pick(_round(lie, cards, NEXT[holder], to_play - 1, rest) for cards in options)


def _best_lead(lie: SuitLayout, leaders: str, rest: _Rest) -> int:
    leads = ((leader, card) for leader in leaders for card in _choices(lie, leader))
    return max((_round(lie, (card,), NEXT[leader], 3, rest) for leader, card in leads), default=0)


@lru_cache(1 << 16)
def _from_either_hand(lie: SuitLayout, winner: str) -> int:
    return (winner in DECLARING) + _best_lead(lie, DECLARING, _from_either_hand)


@lru_cache(1 << 16)
def _without_entries(lie: SuitLayout, winner: str) -> int:
    is_won = winner in DECLARING
    return is_won + _best_lead(lie, winner if is_won else DECLARING, _without_entries)


class SuitAlone:
    """A suit as a trick begins. The tricks counted are those of the side of `seat`."""

    def __init__(self, hands: Sequence[int], suit_mask: int, seat: Seat) -> None:
        self._holders = [HOLDERS[(each - seat) % 4] for each in range(4)]
        held = {card: self._holders[each] for each in range(4) for card in cards_in(hands[each] & suit_mask)}
        self._cards = sorted(held, reverse=True)
        self._lie = "".join([held[card] for card in self._cards])

    def untouched(self) -> int:
        """If the side leads every round, from either hand."""
        return _best_lead(self._lie, DECLARING, _from_either_hand)

    def after(self, leader: Seat, trick: Sequence[Card]) -> int:
        """If the first round begins with these cards, and the side leads the others from either hand."""
        return self._finish(leader, trick, _from_either_hand)

    def run(self, leader: Seat, trick: Sequence[Card]) -> int:
        """As `after`, but a hand that wins a round must lead the next, having no entry to its partner."""
        return self._finish(leader, trick, _without_entries)

    def _finish(self, leader: Seat, trick: Sequence[Card], rest: _Rest) -> int:
        played = tuple(self._cards.index(card) for card in trick if card in self._cards)
        return _round(self._lie, played, self._holders[(leader + len(trick)) % 4], 4 - len(trick), rest)
