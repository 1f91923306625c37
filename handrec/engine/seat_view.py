"""What one seat has seen. A bot is given nothing else, and no hidden card can be reached from it."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from handrec.engine.game import AnyRules
from handrec.engine.knowledge import Knowledge
from handrec.engine.moves import due_in
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.results import Opening, Passed, Standing, Turn
from handrec.engine.steps import Steps
from handrec.model.cards import CODES, NOTRUMP, SUITS, Card, Suit, cards_in, high_card_points, mask_of
from handrec.model.pack import Pack
from handrec.model.record import StatedSystems
from handrec.model.seating import ALL_SEATS, Seat, Seating

LOOK = "look"  # the choice to see one's cards, and so give up any blind bid. No record holds it


class Lead(NamedTuple):
    seat: Seat
    suit: Suit


_LEADS = [[Lead(seat, suit) for suit in SUITS] for seat in ALL_SEATS]


class Heard(NamedTuple):
    """A move before the play."""

    seat: Seat | None
    part: str  # the line of the record that it goes on
    move: str | None  # None for cards that passed between two other players


@lru_cache(4096)
def _by_rank(cards: int, pack: Pack) -> tuple[Card, ...]:
    return tuple(sorted(cards_in(cards), key=pack.rank.__getitem__))


@lru_cache(4096)
def codes_of(cards: int) -> tuple[str, ...]:
    return tuple(CODES[card] for card in cards_in(cards))


class SeatView(NamedTuple):
    """The deal as it looks from one seat, in any phase. `view_of` makes one."""

    rules: AnyRules
    seating: Seating
    standing: Standing
    dealer: Seat | None
    seat: Seat
    turn: Seat | None
    phase: str  # the line of the record that the next move goes on, or "over"
    moves: tuple[str, ...]  # those that this seat may make now
    heard: tuple[Heard, ...]
    opening: Opening  # the bids, points and contract, as far as the table knows them
    pack: Pack
    in_view: frozenset[Seat]  # the hands that it can see
    known: Knowledge
    unseen: int  # the cards in other hands, or never dealt
    played: tuple[Card, ...]
    leads: tuple[Lead, ...]
    won: tuple[int, ...]  # tricks, by seat
    tricks_left: int  # with the one under way
    trick: tuple[Card, ...]
    led: Suit | None
    top: Card | None  # the card that is winning the trick so far
    winning: Seat | None
    legal: tuple[Card, ...]  # its moves in the play, lowest first
    systems: StatedSystems  # what each side has said that it bids

    @property
    def hand(self) -> int:
        return self.known.holds[self.seat]

    @property
    def due(self) -> Turn:
        return Turn(self.turn, self.phase, self.moves)

    @property
    def partner(self) -> Seat | None:
        return self.seating.partner_of(self.seat)

    @property
    def left(self) -> Seat:
        return self.seating.next_seat[self.seat]

    @property
    def right(self) -> Seat:
        return self.seating.right_of(self.seat)

    @property
    def opponents(self) -> tuple[Seat, ...]:
        return self.seating.opponents_of(self.seat)

    @property
    def sees_partner(self) -> bool:
        return self.partner in self.in_view

    @property
    def trumps(self) -> Suit:
        return self.pack.trumps

    @property
    def side_suits(self) -> list[Suit]:
        return [suit for suit in SUITS if suit != self.pack.trumps]

    @property
    def plays_last(self) -> bool:
        return len(self.trick) == self.seating.size - 1

    def won_by_side_of(self, seat: Seat) -> int:
        return self.seating.side_totals(self.won)[self.seating.side_of(seat)]

    def played_by(self, seat: Seat) -> list[Card]:
        size, between = self.seating.size, self.seating.clockwise
        places = (at * size + between(lead.seat).index(seat) for at, lead in enumerate(self.leads))
        return [self.played[place] for place in places if place < len(self.played)]

    def cards_left(self, seat: Seat) -> int:
        has_played = self.trick and seat in self.seating.clockwise(self.leads[-1].seat)[: len(self.trick)]
        return self.tricks_left - 1 if has_played else self.tricks_left

    def points_left(self, seat: Seat) -> int | None:
        """The high-card points that a player announced and has not yet played."""
        announced = self.opening.points_of([seat])
        return None if announced is None else announced - high_card_points(mask_of(self.played_by(seat)))

    def by_rank(self, cards: Iterable[Card]) -> list[Card]:
        return sorted(cards, key=self.pack.rank.__getitem__)

    def _in_suit(self, cards: int, suit: Suit) -> list[Card]:
        return list(_by_rank(cards & self.pack.masks[suit], self.pack))

    def may_hold(self, seat: Seat | None, suit: Suit) -> list[Card]:
        """A seat's cards in a suit, lowest first. For a hidden hand, all that it might hold.

        None is the partner of one who plays alone.
        """
        return [] if seat is None else self._in_suit(self.known.may_hold[seat], suit)

    def mine(self, suit: Suit) -> list[Card]:
        return self.may_hold(self.seat, suit)

    def against(self, suit: Suit) -> list[Card]:
        return self._in_suit(self.known.against(self.seat), suit)

    def beaten_by(self, card: Card, cards: Iterable[Card]) -> int:
        """How many of these cards outrank it."""
        return sum(self.pack.rank[other] > self.pack.rank[card] for other in cards)

    def is_master(self, card: Card) -> bool:
        return self.known.is_master(self.seat, card)

    def can_ruff(self, seat: Seat | None, suit: Suit) -> bool:
        return (
            suit != self.trumps and not self.may_hold(seat, suit) and bool(self.may_hold(seat, self.trumps))
        )

    def they_ruff(self, suit: Suit) -> bool:
        return any(self.can_ruff(seat, suit) for seat in self.opponents)

    def winners(self) -> list[Card]:
        """The legal cards that beat the best so far, cheapest first."""
        if self.led is None or self.top is None:
            return list(self.legal)
        power = self.pack.power[self.led]
        return [card for card in self.legal if power[card] > power[self.top]]


def view_of(outcome: Outcome, seat: Seat, *, looked: bool = True) -> SeatView:
    """The view where the record stops, of a deal whose hands are sound.

    Where a blind bid is open, a player who has not `looked` has no cards yet, and may choose `LOOK`.
    """
    due, moves, face_down = due_in(outcome), tuple[str, ...](), False
    if due and due.seat == seat:
        sighted = tuple(move for move in due.moves if move not in due.blind)
        face_down = bool(due.blind) and not (looked and sighted)
        moves = (*due.blind, *([LOOK] if sighted else [])) if face_down else sighted
    return _view(outcome, outcome.play, seat, due, moves, face_down)


def view_at(outcome: Outcome, table: TrickPlay) -> SeatView:
    """The view of the seat whose card is due, at a table that may have gone on from the record."""
    moves = codes_of(table.legal())
    return _view(outcome, table, table.turn, Turn(table.turn, "play", moves), moves, face_down=False)


def _view(
    outcome: Outcome,
    table: TrickPlay | None,
    seat: Seat,
    due: Turn | None,
    moves: tuple[str, ...],
    face_down: bool,
) -> SeatView:
    rules, holdings, phase = outcome.rules, outcome.holdings, due.part if due else "over"
    assert holdings
    opening = outcome.opening.seen_from({seat}, phase)
    if table is None:
        hands = holdings.after_passing(outcome.opening.passed).known
        pack = rules.pack(NOTRUMP if opening.trumps is None else opening.trumps)
        table = TrickPlay(hands, pack, seat, rules.seating)
    pack, seating, played = table.pack, table.seating, tuple(table.cards)

    plays = phase == "play" and bool(moves)
    in_view = set() if face_down else {seat, opening.player_of(seat) if plays else seat}
    if opening.dummy is not None and opening.shows_dummy(len(played)):
        in_view.add(opening.dummy)
    seen = mask_of(played) | sum([table.hands[each] for each in in_view])
    # The cards that an ending leaves out were played, for all to see.
    in_use = sum(table.hands) if outcome.deal.ending else rules.game.cards_in_use(rules, seen)
    assert isinstance(in_use, int)
    unseen = in_use & ~seen

    trick, leads = tuple(table.trick), zip(table.leaders, played[:: seating.size], strict=True)
    return SeatView(
        rules=rules,
        seating=seating,
        standing=outcome.before,
        dealer=outcome.dealer,
        seat=seat,
        turn=due.seat if due else None,
        phase=phase,
        moves=moves,
        heard=_heard(outcome.steps, opening.passed),
        opening=opening,
        pack=pack,
        in_view=frozenset(in_view),
        known=_known(table, in_view, unseen),
        unseen=unseen,
        played=played,
        leads=tuple([_LEADS[leader][pack.suit[card]] for leader, card in leads]),
        won=table.won_by_seat(),
        tricks_left=holdings.size - len(table.winners),
        trick=trick,
        led=pack.suit[trick[0]] if trick else None,
        top=trick[pack.winner(trick)] if trick else None,
        winning=table.winning if trick else None,
        legal=_by_rank(table.legal(), pack) if plays else (),
        systems=outcome.deal.systems,
    )


@lru_cache(16)  # it is the same for every card of a deal
def _heard(steps: Steps, passes_seen: tuple[Passed, ...]) -> tuple[Heard, ...]:
    givers = {each.giver for each in passes_seen}
    return tuple(
        Heard(turn.seat, turn.part, None if turn.part == "passed" and turn.seat not in givers else move)
        for turn, move, _ in steps.spoken
    )


def _known(table: TrickPlay, in_view: Collection[Seat], unseen: int) -> Knowledge:
    """What a player knows who sees only these hands, and has watched who showed out of what."""
    pack, size, lacks, led = table.pack, table.seating.size, [0] * 4, 0
    for index, card in enumerate(table.cards):
        if not index % size:
            led = pack.masks[pack.suit[card]]
        elif not led >> card & 1:
            lacks[table.seat_of(index)] |= led
    holds = tuple([table.hands[seat] if seat in in_view else 0 for seat in ALL_SEATS])
    hidden = [seat for seat in table.seating.seats if seat not in in_view]
    may_hold = tuple([unseen & ~lacks[seat] if seat in hidden else holds[seat] for seat in ALL_SEATS])
    return Knowledge(pack, table.seating, holds, may_hold)
