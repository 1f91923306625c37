"""The choice of a card."""

from handrec.model.cards import NOTRUMP, TEN, Card, mask_of, rank_of, suit_of
from handrec.robots.cardplay import following
from handrec.robots.cardplay.declarer_leads import DeclarersLeads, draws_trumps
from handrec.robots.cardplay.defence_leads import DefendersLeads
from handrec.robots.cardplay.guesses import Guesses
from handrec.robots.cardplay.merit import merit, weights_by_situation
from handrec.robots.cardplay.plan import plan_after, plan_of
from handrec.robots.cardplay.reasons import Features, of_the_plan, of_the_position, of_the_suit
from handrec.robots.cardplay.safety import safe_cards
from handrec.robots.sight import Sight

_SMALL = 5  # a card with this many above it in other hands does no more than the lowest
_CLOSE = 1.0  # drawing trumps is chosen over a card whose merit is no more than this above it


def best_card(sight: Sight) -> Card:
    """Dummy must be in view."""
    cards = candidates(sight)
    safe = safe_cards(sight, cards) if len(cards) > 1 else cards
    if len(safe) == 1:
        return _by_custom(sight, safe[0])
    weights, reasons = weights_by_situation()[situation(sight)], reasons_for(sight, cards)
    merits = {card: merit(reasons[card], weights) + _CLOSE * draws_trumps(reasons[card]) for card in safe}
    return _by_custom(sight, max(safe, key=merits.__getitem__))


def _by_custom(sight: Sight, card: Card) -> Card:
    """Of equal honours, one leads the highest and follows with the lowest."""
    highest = sight.known.equals(sight.seat, card).bit_length() - 1 if not sight.trick else card
    return highest if rank_of(highest) >= TEN or sight.is_master(card) else card


def candidates(sight: Sight) -> list[Card]:
    """The cards worth a thought, lowest first. Of equal cards there is only the lowest."""
    others = (sight.unseen | sum(sight.known.holds) | mask_of(sight.trick)) & ~sight.known.holds[sight.seat]
    winners, found = sight.winners() if sight.trick else [], dict[tuple[int, int], Card]()
    for card in sight.legal:
        suit, above = suit_of(card), (sight.pack.above[card] & others).bit_count()
        is_lowest = all(suit != each for each, _ in found)
        is_discard = sight.trick and suit not in (sight.led, sight.trumps)
        if is_lowest or card in winners or (above < _SMALL and not is_discard):
            found.setdefault((suit, above), card)
    return list(found.values())


def situation(sight: Sight) -> str:
    who = "declarer" if sight.sees_partner else "defender"
    if sight.led is None:
        return f"{who} leads in notrump" if sight.trumps == NOTRUMP else f"{who} leads with trumps"
    return f"{who} follows" if sight.mine(sight.led) else f"{who} cannot follow"


def reasons_for(sight: Sight, cards: list[Card]) -> dict[Card, Features]:
    guesses, plan = Guesses(sight), plan_of(sight) if sight.sees_partner else None
    if sight.led is None:
        leads = DeclarersLeads(guesses, cards) if plan else DefendersLeads(guesses)
        found = {card: leads.reasons(card) for card in cards}
    elif sight.mine(sight.led):
        found = {card: following.follows(guesses, card, plan) for card in cards}
    else:
        found = {
            card: following.ruffs(guesses, card)
            if suit_of(card) == sight.trumps
            else following.discards(guesses, card, plan)
            for card in cards
        }
    position = of_the_position(guesses, plan)
    suits = {suit: position | of_the_suit(guesses, suit) for suit in {suit_of(card) for card in cards}}
    for card in cards:
        found[card] |= suits[suit_of(card)]
        if plan:
            found[card] |= of_the_plan(plan, plan_after(sight, plan, card), guesses.me)
    return found
