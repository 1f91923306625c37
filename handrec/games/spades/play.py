"""What a Spades robot is playing for under the house rules in force, and its lead when it wants tricks."""

from handrec.engine.seat_view import SeatView
from handrec.games.spades.nil_play import attack, cover, duck
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.games.spades.scoring import counts_for_contract
from handrec.model.cards import QUEEN, SPADES, Card, Suit, mask_of
from handrec.model.seating import Seat
from handrec.robots.following import try_to_win

SPARE_TO_SET = 2  # opponents with no more tricks than this to spare are worth a bag or two to set


def choose_card(view: SeatView, bidding: SpadesOpening) -> Card:
    aims = Aims(view, bidding)
    if aims.is_live_nil(view.seat):
        return duck(view)
    if aims.is_live_nil(view.partner):
        return cover(view, wanted=aims.wants_tricks())
    if view.trick and aims.needs(view.seat) > 0:
        view = _keeping_top_spades(view)
    if (nil := aims.nil_to_attack()) is not None:
        return attack(view, nil, wanted=aims.wants_tricks())
    if not aims.wants_tricks():
        return duck(view)
    return try_to_win(view) if view.trick else _lead_to_win(view)


def _keeping_top_spades(view: SeatView) -> SeatView:
    """The bid counts on them, so none is dropped under a higher one while a lower card would lose as well."""
    winners = view.winners()
    losers = [card for card in view.legal if card not in winners]
    tops = [card for card in losers if view.pack.suit[card] == SPADES and view.is_master(card)]
    if not tops or tops == losers:
        return view
    return view._replace(legal=tuple(card for card in view.legal if card not in tops))


class Aims:
    def __init__(self, view: SeatView, bidding: SpadesOpening) -> None:
        self.view, self.bidding = view, bidding
        self.options: Options = view.rules.options

    def is_live_nil(self, seat: Seat | None) -> bool:
        """A nil that scores nothing is not worth playing for."""
        bid = None if seat is None else self.bidding.bids[seat]
        if seat is None or not bid or bid.value or self.view.won[seat]:
            return False
        return bool(self.options.blind_nil if bid.blind else self.options.nil)

    def nil_to_attack(self) -> Seat | None:
        nils = [seat for seat in self.view.opponents if self.is_live_nil(seat)]
        if self.view.winning in nils:
            return self.view.winning
        return nils[0] if nils and not self.is_short_of_time() else None

    def counts(self, seat: Seat) -> bool:
        return counts_for_contract(self.options, self.bidding.is_nil(seat))

    def needs(self, seat: Seat) -> int:
        """The tricks that a seat's side still lacks for its contract."""
        seating = self.view.seating
        side = seating.side_of(seat)
        won = sum(self.view.won[each] for each in seating.sides[side] if self.counts(each))
        return (self.bidding.needed_by(side) or 0) - won

    def _sure_spades(self) -> int:
        return sum(map(self.view.is_master, self.view.mine(SPADES)))

    def is_short_of_time(self) -> bool:
        """Whether its own contract must now come before an opponent's nil."""
        needs, left = self.needs(self.view.seat) - self._sure_spades(), self.view.tricks_left
        return needs > 0 and left - 2 <= self.needs(self.view.seat) <= left

    def wants_tricks(self) -> bool:
        view, options = self.view, self.options
        bags_hurt = (
            options.bag_score - (options.bag_penalty / options.bag_limit if options.bag_limit else 0) < 0
        )
        on_for_boston = options.boston and view.won_by_side_of(view.seat) == sum(view.won) > 3
        if self.bidding.bids_itself or on_for_boston or not bags_hurt:
            return True
        if self.counts(view.seat) and self.needs(view.seat) > self._sure_spades():
            return True  # a side that is set takes no bags, so it loses nothing by trying
        return any(
            0 <= view.tricks_left - self.needs(seat) <= self._spare_to_set(seat) for seat in view.opponents
        )

    def _spare_to_set(self, seat: Seat) -> int:
        """Negative for an opponent who is already home."""
        return SPARE_TO_SET + max(0, self.needs(self.view.seat)) if self.needs(seat) > 0 else -1


def _lead_to_win(view: SeatView) -> Card:
    suits = {view.pack.suit[card] for card in view.legal}
    suit = max(sorted(suits), key=lambda suit: _spade_merit(view) if suit == SPADES else _merit(view, suit))
    mine = view.mine(suit)
    if view.is_master(mine[-1]) and not view.they_ruff(suit):
        return mine[-1]
    return mine[-1] if _can_drive_out(view, suit) and not view.they_ruff(suit) else mine[0]


def _can_drive_out(view: SeatView, suit: Suit) -> bool:
    """Whether the two best cards are equals, with only one against them."""
    mine, out = view.mine(suit), view.against(suit)
    are_equals = len(mine) > 1 and view.pack.are_equals(mine[-1], mine[-2], mask_of(out))
    return are_equals and view.beaten_by(mine[-1], out) == 1


def _merit(view: SeatView, suit: Suit) -> float:
    mine, out, spades = view.mine(suit), view.against(suit), view.mine(SPADES)
    if view.they_ruff(suit):
        partner_overruffs = view.can_ruff(view.partner, suit) and not view.can_ruff(view.right, suit)
        return 3 if partner_overruffs else -2
    if view.is_master(mine[-1]):
        return 8 + len(out) / 20
    if view.can_ruff(view.partner, suit):
        return 7
    above, touching = view.beaten_by(mine[-1], out), _can_drive_out(view, suit)
    exposes_honour = above == 1 and not touching and view.pack.rank[mine[-1]] >= QUEEN
    makes_a_void = max(0, 3 - len(mine)) if spades and len(out) > 4 else 0
    return 2 + 3 * touching - 2.5 * exposes_honour + 1.5 * makes_a_void


def _spade_merit(view: SeatView) -> float:
    """Spades are worth leading only from a hand with more than its share."""
    mine, out = view.mine(SPADES), view.against(SPADES)
    if not out:
        return -1
    long = len(mine) * (view.seating.size - 1) > len(out) + 2
    return (6 if long else 0) if view.is_master(mine[-1]) else (1 if long else -3)
