"""Declarer's play as a textbook gives it. A step offers the cards that carry it out, likeliest first."""

from collections.abc import Callable, Sequence

from handrec.engine.play import TrickPlay
from handrec.model.cards import SUITS, TEN, Card, Suit, cards_in, rank_of, suit_of
from handrec.model.seating import Seat, opposite, same_side


class View:
    """The table when a card is due from declarer or dummy. The defenders' cards are seen only together."""

    def __init__(self, table: TrickPlay) -> None:
        self.table, self.seat, self.pack, self.trick = table, table.turn, table.pack, table.trick
        self.trumps, self.led = table.pack.trumps, table.led
        self._mine, self._partners = table.hands[table.turn], table.hands[opposite(table.turn)]
        self.against = sum(table.hands) - self._mine - self._partners
        self.we_led = len(self.trick) % 2 == 0
        self.side_suits = [suit for suit in SUITS if suit != self.trumps]

    def mine(self, suit: Suit) -> list[Card]:
        """From high to low, as every holding here is."""
        return cards_in(self._mine & self.pack.masks[suit])

    def partners(self, suit: Suit) -> list[Card]:
        return cards_in(self._partners & self.pack.masks[suit])

    def theirs(self, suit: Suit) -> list[Card]:
        return cards_in(self.against & self.pack.masks[suit])

    def beaters(self, card: Card) -> int:
        return self.pack.above[card] & self.against

    def masters(self, cards: Sequence[Card]) -> list[Card]:
        return [card for card in cards if not self.beaters(card)]

    def tops(self, suit: Suit) -> list[Card]:
        """The side's best card in a suit, and its equals."""
        ours = sorted(self.mine(suit) + self.partners(suit), reverse=True)
        return [card for card in ours if self.beaters(card) == self.beaters(ours[0])]

    def winners(self, suit: Suit) -> list[Card]:
        """This hand's cards that beat the trick so far, cheapest first."""
        return [
            card for card in self.mine(suit)[::-1] if self.pack.winner((*self.trick, card)) == len(self.trick)
        ]

    @property
    def partner_is_winning(self) -> bool:
        return same_side(self.table.winning, self.seat)

    def tricks_in(self, suit: Suit) -> int:
        """Roughly, the rounds that the side can cash."""
        mine, partners = self.mine(suit), self.partners(suit)
        return min(len(self.masters(mine + partners)), max(len(mine), len(partners)))


Step = Callable[[View], list[Card]]


def is_honour(card: Card) -> bool:
    return rank_of(card) > TEN


def _leads_in(view: View, suit: Suit) -> list[Card]:
    """High cards from the short hand first."""
    mine, partners, tops = view.mine(suit), view.partners(suit), view.tops(suit)
    high = mine[:1] if mine and mine[0] in tops else []
    low = mine[-1:] if partners and partners[0] in tops else []
    return high + low if len(mine) <= len(partners) else low + high


def _crossings(view: View, avoid: Suit) -> list[Card]:
    """Low cards towards partner's winners, in trumps for choice."""
    suits = sorted(SUITS, key=lambda suit: suit != view.trumps)
    return [
        view.mine(suit)[-1]
        for suit in suits
        if suit != avoid
        and view.mine(suit)
        and max(view.masters(view.partners(suit)), default=0) > view.mine(suit)[-1]
    ]


def play_suit(suit: Suit, until_gone: int) -> Step:
    """Lead a suit for as long as the defenders hold any of these cards."""

    def step(view: View) -> list[Card]:
        if view.trick or not view.against & until_gone or not view.tops(suit):
            return []
        if not view.mine(suit):
            return _crossings(view, suit)
        are_small = not view.masters(view.tops(suit)) and len(view.tops(suit)) == 1
        return view.mine(suit)[-1:] if are_small else _leads_in(view, suit)

    return step


def draw_trumps(view: View) -> list[Card]:
    """A last trump that is a winner anyway is left out."""
    out = view.theirs(view.trumps)
    if not out or (len(out) == 1 and not view.tricks_in(view.trumps)):
        return []
    return play_suit(view.trumps, view.against)(view)


def cash(suits: Sequence[Suit]) -> Step:
    """Take the winners in these suits, finishing one suit before starting the next."""

    def step(view: View) -> list[Card]:
        if view.trick:
            return []
        last = view.pack.suit[view.table.cards[-view.table.seating.size]]
        ready = sorted(filter(view.tricks_in, suits), key=lambda suit: suit != last or suit == view.trumps)
        return [card for suit in ready for card in _leads_in(view, suit)]

    return step


def until_ruffed(step: Step) -> Step:
    """Nobody goes on cashing winners once a defender has ruffed one."""

    def stopped(view: View) -> list[Card]:
        defenders = view.table.seating.opponents_of(view.seat)
        return [] if any(has_ruffed(view.table, seat) for seat in defenders) else step(view)

    return stopped


def finesse(honour: Card) -> Step:
    """Lead towards the card just below a missing honour, and play it."""
    suit, card = suit_of(honour), honour - 1

    def step(view: View) -> list[Card]:
        mine = view.mine(suit)
        if not view.against >> honour & 1:
            return []
        if view.trick:
            is_due = view.led == suit and view.we_led and card in mine and not view.masters(view.trick[:1])
            return [card] if is_due else []
        if card in view.partners(suit):
            return view.masters(mine)[:1] or mine[-1:]
        if card not in mine:
            return []
        return mine[-1:] if view.masters(view.partners(suit)) else _crossings(view, suit)

    return step


def rise(honour: Card) -> Step:
    """Refuse the finesse, and play the suit from the top."""

    def step(view: View) -> list[Card]:
        return view.masters(view.mine(suit_of(honour)))[-1:] if view.trick and finesse(honour)(view) else []

    return step


def ruff_in(dummy: Seat, suit: Suit) -> Step:
    """Play a suit until the seat `dummy` has none, and then ruff a loser there."""

    def step(view: View) -> list[Card]:
        table, mine = view.table, view.mine(suit)
        if has_ruffed(table, dummy):
            return []
        if view.trick:
            return view.winners(view.trumps) if view.seat == dummy and view.led == suit and not mine else []
        if not mine:
            return _crossings(view, suit)
        return _leads_in(view, suit) if view.tricks_in(suit) else mine[-1:]

    return step


def has_ruffed(table: TrickPlay, seat: Seat) -> bool:
    suit, size = table.pack.suit, table.seating.size
    return any(
        suit[card] == table.pack.trumps != suit[table.cards[at - at % size]] and table.seat_of(at) == seat
        for at, card in enumerate(table.cards)
    )


def hold_up(suit: Suit, rounds: int) -> Step:
    def step(view: View) -> list[Card]:
        is_due = view.led == suit and len(view.table.winners) < rounds
        return view.mine(suit)[-1:] if is_due else []

    return step


def follow(view: View) -> list[Card]:
    """Win as cheaply as is safe, and else play low."""
    if view.led is None or not (mine := view.mine(view.led)):
        return []
    low, winners, place = mine[-1:], view.winners(view.led), len(view.trick)
    sure = view.masters(winners)[:1]
    if place == 3:
        return low + winners[:1] if view.partner_is_winning else winners[:1] or low
    if place == 1:
        partners = view.partners(view.led)
        partner_wins = any(card > view.trick[0] for card in view.masters(partners))
        if partner_wins:
            return sure + low if len(mine) < len(partners) else low + sure
        return sure or low + winners[:1]
    tops = view.tops(view.led)
    if (
        view.partner_is_winning
        and view.beaters(view.trick[0]).bit_count() <= view.beaters(tops[0]).bit_count()
    ):
        return low + sure
    return [card for card in winners if card in tops][:1] or low


def ruff_or_discard(view: View) -> list[Card]:
    if view.led is None or view.mine(view.led):
        return []
    partner_wins = view.partner_is_winning and (len(view.trick) == 3 or view.masters(view.trick[:1]))
    if not partner_wins and (ruffs := view.winners(view.trumps)):
        return ruffs

    def worth(suit: Suit) -> tuple[bool, bool, int]:
        mine = view.mine(suit)
        is_long = len(mine) > len(view.partners(suit))
        return (
            is_honour(mine[-1]),
            is_long and mine[-1] in view.tops(suit),
            view.tricks_in(suit) if is_long else 0,
        )

    held = sorted(filter(view.mine, view.side_suits), key=worth)
    return [view.mine(suit)[-1] for suit in held] or view.mine(view.trumps)[-1:]


def cash_all(view: View) -> list[Card]:
    """The longest run first, and trumps last."""
    suits = sorted(SUITS, key=lambda suit: (suit == view.trumps, -view.tricks_in(suit)))
    return cash(suits)(view)


ROUTINE: tuple[Step, ...] = (follow, ruff_or_discard, draw_trumps, cash_all)
