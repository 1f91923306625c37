"""The table at which a lesson is tried out: robots deal, bid and play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random
from typing import Literal

from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.games.spades.lessons.manners import is_plain_bid, plain_player
from handrec.games.spades.nils import Danger, dangers_in
from handrec.games.spades.valuation import SIDE_SUITS, counted_tricks, nil_chance, ranks_in, spades_above
from handrec.model.cards import (
    ACE,
    JACK,
    KING,
    QUEEN,
    RANKS,
    SPADES,
    SUITS,
    Card,
    cards_in,
    high_card_points,
    mask_of,
)
from handrec.model.pack import Pack
from handrec.model.record import Deal
from handrec.model.seating import SEATS, Seat
from handrec.robots.dealing import Hands, as_hands, dealt_from, whole_pack
from handrec.robots.host import Host, host_for
from handrec.robots.playing import Player, played_out

Cover = Literal["none", "trump", "higher"]  # what partner has for the danger card of a nil

_WORTH_BIDDING = 0.65  # the chance of a nil
_MOST_POINTS, SMALL = 6, RANKS.index("7")
_LOW, _LONGEST = RANKS.index("4"), 6
_SHUFFLES, _DEALS = 120, 16  # of the other three hands, around one nil


def looks_like_a_nil(hand: int, pack: Pack) -> bool:
    """Whether a class would accept the bid: few high cards, no ace, and a few small spades."""
    if high_card_points(hand) > _MOST_POINTS or any(ACE in ranks_in(hand, pack, suit) for suit in SUITS):
        return False
    above, sides = spades_above(hand, pack), (ranks_in(hand, pack, suit) for suit in SIDE_SUITS)
    return len(above) <= 3 and not (above and above[0] < 4) and all(map(_can_duck, sides))


def _can_duck(ranks: list[int]) -> bool:
    """Whether a suit has one picture at most, and a really low card unless it is soon gone."""
    return sum(rank >= JACK for rank in ranks) <= 1 and (len(ranks) < 3 or ranks[-1] <= _LOW)


def _is_sheltered(ranks: list[int]) -> bool:
    """Whether a suit's one high card has only small ones beneath it, and two of them if it is the king."""
    top, *beneath = ranks
    return len(beneath) > (top > QUEEN) and beneath[0] <= SMALL


class LessonTable:
    def __init__(self, host: Host, nil: Seat | None = None) -> None:
        self.rules, self.nil = host.rules, nil
        self.host = host_for(host.rules, {} if nil is None else {"nil": SEATS[nil]})

    def _drawn(self, random: Random, seat: Seat, suits: Callable[[int], bool]) -> list[Card]:
        bids_its_spades = seat == self.nil and self.rules.options.bidding == "mirror"
        barred = self.rules.pack(SPADES).masks[SPADES] if bids_its_spades else 0
        choices, size = cards_in(whole_pack(self.rules) & ~barred), self.rules.setup.hand_size
        return next(each for each in (random.sample(choices, size) for _ in count()) if suits(mask_of(each)))

    def _around(self, held: list[Card], seat: Seat, random: Random) -> Hands:
        rest = list(cards_in(whole_pack(self.rules) ^ mask_of(held)))
        random.shuffle(rest)
        place = len(held) * self.rules.seating.seats.index(seat)
        return dealt_from([*rest[:place], *held, *rest[place:]], self.rules)

    def dealt(self, board: Deal, random: Random, seat: Seat, suits: Callable[[int], bool]) -> Deal:
        """One seat's hand is drawn until it suits, and the rest are left to chance."""
        held = self._drawn(random, seat, lambda hand: suits(hand) and self._is_plain(hand))
        deals = (self._around(held, seat, random) for _ in count())
        return replace(board, hands=as_hands(next(each for each in deals if all(map(self._is_plain, each)))))

    def fights(self, board: Deal, random: Random, cover: Cover) -> Iterator[Deal]:
        """A few deals. Any nil is worth bidding, and has one weak suit to play for."""
        if (nil := self.nil) is None:
            deals = (self.host.deal(random) for _ in range(_DEALS))
            yield from (
                replace(board, hands=as_hands(each)) for each in deals if all(map(self._is_plain, each))
            )
            return
        held, pack = self._drawn(random, nil, self._has_one_weakness), self.rules.pack(SPADES)
        (danger,) = dangers_in(mask_of(held), pack)
        shuffled = (self._around(held, nil, random) for _ in range(_SHUFFLES))
        plain = (hands for hands in shuffled if all(map(self._is_plain, hands)))
        fitting = (hands for hands in plain if self._cover(nil, hands, danger) == cover)
        yield from (replace(board, hands=as_hands(hands)) for hands in islice(fitting, _DEALS))

    def _is_plain(self, hand: int) -> bool:
        return all((hand & suit).bit_count() <= _LONGEST for suit in self.rules.pack(SPADES).masks)

    def _has_one_weakness(self, hand: int) -> bool:
        pack = self.rules.pack(SPADES)
        if not looks_like_a_nil(hand, pack) or len(dangers := dangers_in(hand, pack)) != 1:
            return False
        sides = [ranks_in(hand, pack, suit) for suit in SIDE_SUITS]
        weak = ranks_in(hand, pack, dangers[0].suit)
        # A lower danger is seldom caught, and a short side suit lets it be thrown long before the ending.
        if sum(KING in ranks or QUEEN in ranks for ranks in sides) > (weak[0] >= QUEEN):
            return False  # a king or queen in another suit, however long, would put a class off
        lasts = weak[0] >= JACK and len(weak) <= 3 and min(map(len, sides)) > 1
        return lasts and _is_sheltered(weak) and nil_chance(hand, pack, self.rules.seating) > _WORTH_BIDDING

    def _cover(self, nil: Seat, hands: Hands, danger: Danger) -> Cover | None:
        """None unless an opponent can lead the weak suit until the danger must be played."""
        pack, seating = self.rules.pack(SPADES), self.rules.seating
        held = [hand & pack.masks[danger.suit] for hand in hands]
        rounds, partner = len(danger.beneath) + 1, seating.partner_of(nil)
        if all(held[seat].bit_count() <= rounds for seat in seating.opponents_of(nil)):
            return None
        if partner is None:
            return "none"
        if held[partner].bit_count() < rounds:
            return "trump"
        return "higher" if held[partner] & pack.above[danger.cards[0]] else "none"

    def judged(self, deal: Deal) -> Outcome:
        return Referee().judge(deal, self.rules)

    def opened(self, deal: Deal) -> Outcome:
        return self.judged(self.host.opened(deal, self.judged(deal).before))

    def counts(self, deal: Deal) -> dict[str, int]:
        """What each player would bid by the count that the course teaches."""
        hands, pack = zip(SEATS, deal.hands, strict=True), self.rules.pack(SPADES)
        return {who: max(counted_tricks(hand.cards, pack).total, 1) for who, hand in hands if hand}

    def has_plain_bids(self, deal: Deal) -> bool:
        """Rules that force a bid excuse it."""
        options, pack = self.rules.options, self.rules.pack(SPADES)
        if options.bidding != "free" or options.minimum_bid > 1:
            return True
        hands = dict(zip(SEATS, deal.hands, strict=True))
        bids = ((bid.value, hands[bid.who or ""]) for bid in deal.bids)
        return all(is_plain_bid(bid, hand.cards, pack) for bid, hand in bids if bid and hand)

    def finished(self, start: Outcome, player: Player = plain_player) -> Outcome:
        return self.judged(played_out(start, player))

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
