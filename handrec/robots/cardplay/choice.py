"""The choice of a card."""

from handrec.analysis.ending_search import ENDINGS
from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, TEN, Card, mask_of, rank_of, suit_of
from handrec.robots.cardplay import following
from handrec.robots.cardplay.declarer_leads import DeclarersLeads, draws_trumps
from handrec.robots.cardplay.defence_leads import DefendersLeads
from handrec.robots.cardplay.features import Features, of_the_plan, of_the_position, of_the_suit
from handrec.robots.cardplay.guesses import Guesses
from handrec.robots.cardplay.merit import merit, weights_by_situation
from handrec.robots.cardplay.plan import plan_after, plan_of
from handrec.robots.cardplay.safety import safe_cards
from handrec.robots.guessing import Guesser

_SMALL = 5  # a card with this many above it in other hands does no more than the lowest
_CLOSE = 1.0  # drawing trumps is chosen over a card whose merit is no more than this above it
_SOLVED = 4  # the last tricks, which are searched. One more would add half to a deal's time
_GUESSER = Guesser(ENDINGS, guesses=12)


def best_card(view: SeatView) -> Card:
    """Dummy must be in view."""
    cards = candidates(view)
    safe = safe_cards(view, cards) if len(cards) > 1 else cards
    if len(safe) == 1:
        return _by_custom(view, safe[0])
    weights, features = weights_by_situation()[situation(view)], features_of(view, cards)
    merits = {card: merit(features[card], weights) + _CLOSE * draws_trumps(features[card]) for card in safe}
    card = max(safe, key=merits.__getitem__)
    if view.tricks_left <= _SOLVED:
        card = _GUESSER.best_on_average(view, safe, card)
    return _by_custom(view, card)


def _by_custom(view: SeatView, card: Card) -> Card:
    """Of equal honours, one leads the highest and follows with the lowest."""
    highest = view.known.equals(view.seat, card).bit_length() - 1 if not view.trick else card
    return highest if rank_of(highest) >= TEN or view.is_master(card) else card


def candidates(view: SeatView) -> list[Card]:
    """The cards worth a thought, lowest first. Of equal cards there is only the lowest."""
    others = (view.unseen | sum(view.known.holds) | mask_of(view.trick)) & ~view.known.holds[view.seat]
    pack, winners, found = view.pack, view.winners() if view.trick else [], list[Card]()
    for card in view.legal:
        last = next((each for each in reversed(found) if suit_of(each) == suit_of(card)), None)
        is_discard = view.trick and suit_of(card) not in (view.led, view.trumps)
        is_high = (pack.above[card] & others).bit_count() < _SMALL and not is_discard
        if last is None or ((card in winners or is_high) and not pack.are_equals(card, last, others)):
            found.append(card)
    return found


def situation(view: SeatView) -> str:
    who = "declarer" if view.sees_partner else "defender"
    if view.led is None:
        return f"{who} leads in notrump" if view.trumps == NOTRUMP else f"{who} leads with trumps"
    return f"{who} follows" if view.mine(view.led) else f"{who} cannot follow"


def features_of(view: SeatView, cards: list[Card]) -> dict[Card, Features]:
    guesses, plan = Guesses(view), plan_of(view) if view.sees_partner else None
    if view.led is None:
        leads = DeclarersLeads(guesses, cards) if plan else DefendersLeads(guesses)
        found = {card: leads.features(card) for card in cards}
    elif view.mine(view.led):
        found = {card: following.follows(guesses, card, plan) for card in cards}
    else:
        found = {
            card: following.ruffs(guesses, card)
            if suit_of(card) == view.trumps
            else following.discards(guesses, card, plan)
            for card in cards
        }
    position = of_the_position(guesses, plan)
    suits = {suit: position | of_the_suit(guesses, suit) for suit in {suit_of(card) for card in cards}}
    for card in cards:
        found[card] |= suits[suit_of(card)]
        if plan:
            found[card] |= of_the_plan(plan, plan_after(view, plan, card), guesses.me)
    return found
