"""The contract comes before overtricks: declarer takes it when it is there, and the defenders beat it."""

from handrec.model.cards import NOTRUMP, Card, suit_of
from handrec.robots.cardplay.lie import LEFT, top_tricks, turned
from handrec.robots.cardplay.plan import Plan, plan_after, plan_of
from handrec.robots.sight import Sight


def safe_cards(sight: Sight, cards: list[Card]) -> list[Card]:
    """Those that keep a sure result, or all of them if there is none to keep."""
    declarer, target = sight.opening.declarer, sight.opening.target
    if declarer is None or target is None:
        return cards
    needed = target - sight.won_by_side_of(declarer)
    to_spare = sight.tricks_left - needed
    if needed <= 0 or to_spare < 0:
        return cards
    return (
        _making(sight, cards, needed) if sight.sees_partner else _beating(sight, cards, to_spare + 1)
    ) or cards


def _making(sight: Sight, cards: list[Card], needed: int) -> list[Card]:
    plan = plan_of(sight)
    if plan.sure + 1 < needed or not _can_draw_trumps(sight, plan):
        return []
    plans = {card: plan_after(sight, plan, card) for card in cards}
    on_top = [card for card, after in plans.items() if after.on_lead and 1 + _in_reach(after) >= needed]
    can_wait = [
        card
        for card, after in plans.items()
        if not after.on_lead
        and _in_reach(after) >= needed
        and 1 + _losers(sight, after) <= sight.tricks_left - needed
    ]
    return on_top and on_top + can_wait


def _can_draw_trumps(sight: Sight, plan: Plan) -> bool:
    return sight.trumps == NOTRUMP or plan.suits[sight.trumps].sure >= plan.suits[sight.trumps].lie.count(
        LEFT
    )


def _in_reach(plan: Plan) -> int:
    return plan.sure - plan.stranded


def _losers(sight: Sight, plan: Plan) -> int:
    """The most that the defenders can cash."""
    trumps = None if sight.trumps == NOTRUMP else plan.suits[sight.trumps]
    ruffer = trumps.long_hand if trumps and trumps.sure else None
    return sum(
        min(top_tricks(turned(suit.lie)), suit.lie.count(ruffer) if ruffer else 13) for suit in plan.suits
    )


def _beating(sight: Sight, cards: list[Card], needed: int) -> list[Card]:
    if sight.trick:
        lost = needed == 1 and sight.winning != sight.partner
        return [card for card in sight.winners() if card in cards and sight.holds(card)] if lost else []
    may_be_ruffed = bool(sight.against(sight.trumps))
    winners = [
        card
        for card in sight.legal
        if sight.is_master(card) and (suit_of(card) == sight.trumps or not may_be_ruffed)
    ]
    return [card for card in cards if card in winners] if len(winners) >= needed else []
