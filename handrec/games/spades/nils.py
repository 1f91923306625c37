"""A nil's danger cards, and what became of each card that its bidder played."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from handrec.analysis import verbs
from handrec.analysis.themes import Theme
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played, Trick
from handrec.games.spades.verbs import bidding_of, covers_nil, nil_bidders, would_win
from handrec.model.cards import FULL_PACK, SPADES, SUITS, Card, Suit, cards_in
from handrec.model.pack import Pack
from handrec.model.seating import Seat

# By the safe cards beneath it: how many of the others' cards a card must beat to be a danger.
_TOO_HIGH = (6, 6, 7, 7)
_TOO_HIGH_A_SPADE, _SAFE_SPADES = 6, 3  # a spade cannot be thrown away, so length is no help
_NO_LOW_CARD, _SEVERAL = 4, 3  # a longer suit must be followed again and again, so it needs a really low card


class Danger(NamedTuple):
    """The danger cards of one suit, and the safe cards beneath them. Both run from the highest."""

    suit: Suit
    cards: tuple[Card, ...]
    beneath: tuple[Card, ...]


class Exit(NamedTuple):
    """How one of the nil bidder's cards left the hand."""

    how: Literal["under", "thrown", "covered", "overtaken", "won"]
    trick: Trick
    played: Played
    by: Played  # the card that it went under, or that first beat it


def dangers_in(hand: int, pack: Pack) -> list[Danger]:
    """Judged from this hand alone, as its holder would."""
    return [danger for suit in SUITS if (danger := _danger_in(hand, pack, suit)).cards]


def _danger_in(hand: int, pack: Pack, suit: Suit) -> Danger:
    held = sorted(cards_in(hand & pack.masks[suit]), key=lambda card: pack.rank[card])
    for safe, card in enumerate(held):
        beats = (pack.masks[suit] & FULL_PACK & ~hand & ~pack.above[card]).bit_count()
        if suit == SPADES:
            is_danger = safe >= _SAFE_SPADES or beats >= _TOO_HIGH_A_SPADE
        else:
            is_danger = safe < len(_TOO_HIGH) and beats >= _TOO_HIGH[safe]
        if is_danger or (not safe and beats >= _NO_LOW_CARD and len(held) >= _SEVERAL):
            return Danger(suit, tuple(held[safe:][::-1]), tuple(held[:safe][::-1]))
    return Danger(suit, (), tuple(held[::-1]))


def dangers_of(outcome: Outcome, seat: Seat) -> list[Danger] | None:
    """In the hand that the nil is played with, after any pass. None if that hand is not known."""
    bidding, holdings = bidding_of(outcome), outcome.holdings
    if not holdings or not holdings.is_known(seat) or seat in bidding.mixed or bidding.pass_due:
        return None
    return dangers_in(holdings.after_passing(bidding.passed).known[seat], outcome.rules.pack(SPADES))


def danger_cards(outcome: Outcome, seat: Seat) -> set[Card]:
    return {card for danger in dangers_of(outcome, seat) or () for card in danger.cards}


def exits(outcome: Outcome, seat: Seat) -> Iterator[Exit]:
    """One for each trick, for as long as the nil lives."""
    for trick in outcome.steps.tricks:
        yield _exit(outcome, trick, card_of(trick, seat))
        if trick.winner == seat:
            return


def card_of(trick: Trick, seat: Seat) -> Played:
    return next(played for played in trick.cards if played.seat == seat)


def _exit(outcome: Outcome, trick: Trick, played: Played) -> Exit:
    if trick.best is played:
        return Exit("won", trick, played, played)
    if not would_win(played, played.card):
        top = trick.cards[played.known.pack.winner(played.trick)]
        return Exit("thrown" if verbs.discards(outcome, played) else "under", trick, played, top)
    by = next(each for each in trick.cards[len(played.trick) + 1 :] if would_win(each, each.card))
    return Exit("covered" if covers_nil(outcome, by) else "overtaken", trick, played, by)


def losing_cards(played: Played) -> list[Card]:
    """The legal cards that go under those on the table."""
    return [card for card in played.playable if not would_win(played, card)]


def way_out(trick: Trick) -> Card | None:
    """A legal card with which the winner would have lost this trick, the others being as they were."""
    best, cards = trick.best, [played.card for played in trick.cards]
    at, pack = len(best.trick), best.known.pack
    losers = [card for card in best.playable if pack.winner((*cards[:at], card, *cards[at + 1 :])) != at]
    return min(losing_cards(best) or losers, key=lambda card: pack.rank[card], default=None)


def nils_made(outcome: Outcome) -> list[Seat]:
    won = outcome.settlement.tricks_by_seat
    return [seat for seat in nil_bidders(outcome) if won and seat not in nils_broken(outcome)]


def nils_broken(outcome: Outcome) -> list[Seat]:
    won, winners = outcome.settlement.tricks_by_seat, {trick.winner for trick in outcome.steps.tricks}
    return [seat for seat in nil_bidders(outcome) if seat in winners or (won and won[seat])]


THEMES = (Theme("nil-made", nils_made), Theme("nil-broken", nils_broken))
