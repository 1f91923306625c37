"""The card with which declarer lost the ending, what it did, and the card that would have made it."""

from itertools import takewhile

from handrec.analysis import verbs
from handrec.analysis.declarer import gives_up_guard
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Played
from handrec.model.cards import NOTRUMP, Card, suit_of
from handrec.model.words import Message
from handrec.narrate.highlights.events import Teller


def slip_facts(teller: Teller, played: Played, better: Card) -> dict[str, object]:
    deal = teller.deal
    verb, other = _verb(deal, played, played.card), _verb(deal, played, better)
    card, instead = teller.cards(played.card), Message("story.own_card", card=better)
    return {
        "trick": teller.cast.number(deal.tricks[played.trick_number]),
        "played": Message(f"declaring/shortfall.{verb}", card=card),
        "better": instead if other == verb else Message(f"declaring/shortfall.{other}", card=instead),
        "harm": _harm(teller, played, better),
        "way": teller.way(2),
    }


def _harm(teller: Teller, played: Played, better: Card) -> Message | None:
    """What the card does at the table that the better one would not. It takes no search."""
    deal, pack = teller.deal, played.known.pack
    trick = deal.tricks[played.trick_number]
    cards = [better if each is played else each.card for each in trick.cards]
    better_wins = deal.is_ours(trick.cards[pack.winner(cards)].seat)
    if verbs.discards(deal.outcome, played) and gives_up_guard(deal.outcome, played):
        return _clause("drops_a_guard", suit=verbs.suit_of(played))
    if played.card in deal.wasted or (trick.best is played and trick.lead.card in deal.wasted):
        return _clause("wastes_a_winner")
    if trick.best is played and len(played.trick) == 2 and better_wins and suit_of(better) == trick.suit:
        passed = trick.cards[1].hands[trick.cards[1].seat] & ~(1 << trick.cards[1].card)
        is_finesse = passed & pack.above[max(better, trick.lead.card)] and better < played.card
        return _clause("passes_up_a_finesse") if is_finesse else None
    if trick in deal.won:
        return _trump_harm(teller, played, better)
    if trick in deal.ruffed and trick.best.index > played.index:
        return _clause("lets_ruff", seat=trick.winner, over=verbs.ruffs(deal.outcome, played))
    if not played.trick:
        run = list(takewhile(deal.lost.__contains__, deal.tricks[trick.number :]))
        return _clause("lets_in", seat=trick.winner, tricks=len(run)) if run[1:] else None
    return _clause("lets_win", card=teller.cards(trick.best.card)) if better_wins else None


def _trump_harm(teller: Teller, played: Played, better: Card) -> Message | None:
    deal = teller.deal
    if played.trick or verbs.is_trump(played) or suit_of(better) != deal.trumps:
        return None
    ruffs = [trick for trick in deal.lost if trick in deal.ruffed and trick.number > played.trick_number]
    return _clause("leaves_a_trump", seat=ruffs[0].winner) if ruffs else None


def _clause(name: str, **facts: object) -> Message:
    return Message(f"declaring/shortfall.{name}", **facts)


def _verb(deal: PlayedDeal, played: Played, card: Card) -> str:
    """What a card would do in the place of the one played."""
    suit = suit_of(card)
    if not played.trick:
        is_top = not sum(played.hands) & played.known.pack.above[card]
        can_be_ruffed = deal.trumps != NOTRUMP and deal.theirs(played.hands, deal.trumps)
        return "cashing" if is_top and suit != deal.trumps and not can_be_ruffed else "leading"
    if suit == played.led:
        return "playing"
    return "ruffing_with" if suit == deal.trumps else "throwing"
