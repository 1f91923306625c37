"""The table at which a lesson is tried out: robots deal, bid and play."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from random import Random

from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.games.spades.valuation import SIDE_SUITS, nil_chance, ranks_in, spades_above, too_strong_for_nil
from handrec.model.cards import ACE, KING, SPADES, cards_in, high_card_points, mask_of
from handrec.model.pack import Pack
from handrec.model.record import Deal
from handrec.model.seating import SEATS, Seat
from handrec.robots.dealing import as_hands, dealt_from, whole_pack
from handrec.robots.host import Host, host_for
from handrec.robots.playing import Player, played_out

_RISKY, _SAFE = 0.6, 0.8  # the chances of a nil
_POINTS = range(6, 9)  # with fewer there is seldom a fight


def _looks_like_a_nil(hand: int, pack: Pack) -> bool:
    """Whether a class would accept the bid: few high cards, none of them bare, and no top spade."""
    if high_card_points(hand) not in _POINTS or too_strong_for_nil(hand, pack, 0):
        return False
    above = spades_above(hand, pack)
    if len(above) > 3 or (above and above[0] < 2):
        return False
    sides = (ranks_in(hand, pack, suit) for suit in SIDE_SUITS)
    return all(len(ranks) > 2 + (ACE in ranks) for ranks in sides if ranks and ranks[0] >= KING)


class LessonTable:
    def __init__(self, host: Host, nil: Seat | None = None) -> None:
        self.rules, self.nil = host.rules, nil
        self.host = host_for(host.rules, {} if nil is None else {"nil": SEATS[nil]})

    def dealt(self, board: Deal, random: Random, seat: Seat, suits: Callable[[int], bool]) -> Deal:
        """One seat's hand is drawn until it suits, and the rest are left to chance."""
        cards, size = cards_in(whole_pack(self.rules)), self.rules.setup.hand_size
        bids_its_spades = seat == self.nil and self.rules.options.bidding == "mirror"
        barred = self.rules.pack(SPADES).masks[SPADES] if bids_its_spades else 0
        choices = [card for card in cards if not barred >> card & 1]
        held = next(each for each in (random.sample(choices, size) for _ in count()) if suits(mask_of(each)))
        rest = [card for card in cards if card not in held]
        random.shuffle(rest)
        place = size * self.rules.seating.seats.index(seat)
        return replace(board, hands=as_hands(dealt_from([*rest[:place], *held, *rest[place:]], self.rules)))

    def dealt_for_a_fight(self, board: Deal, random: Random) -> Deal:
        """Any nil is worth bidding, but not so safe that there is nothing to play for."""
        if self.nil is None:
            return replace(board, hands=as_hands(self.host.deal(random)))
        pack, seating = self.rules.pack(SPADES), self.rules.seating

        def suits(hand: int) -> bool:
            return _looks_like_a_nil(hand, pack) and _RISKY < nil_chance(hand, pack, seating) < _SAFE

        return self.dealt(board, random, self.nil, suits)

    def judged(self, deal: Deal) -> Outcome:
        return Referee().judge(deal, self.rules)

    def opened(self, deal: Deal) -> Outcome:
        return self.judged(self.host.opened(deal, self.judged(deal).before))

    def finished(self, start: Outcome, player: Player | None = None) -> Outcome:
        return self.judged(played_out(start, player or self.host.choose))

    def with_result(self, deal: Deal, line: Outcome) -> Deal:
        """A lesson stands alone, and so has no running total."""
        return replace(self.host.with_result(deal, line), total=())


def bids_made(line: Outcome) -> list[bool]:
    """By side."""
    made, sides = line.rules.game.contracts_made, range(len(line.seating.sides))
    return [all(made(line.opening, line.settlement, [side])) for side in sides]


def score_of(line: Outcome, seat: Seat) -> int:
    assert line.score
    return line.score[line.seating.side_of(seat)]
