"""The contract comes before overtricks: declarer takes it when it is there, and the defenders beat it."""

from handrec.analysis.suit_layout import LEFT, top_tricks, turned
from handrec.engine.seat_view import SeatView
from handrec.model.cards import NOTRUMP, Card, suit_of
from handrec.robots.cardplay.plan import Plan, plan_after, plan_of
from handrec.robots.following import sure_winners


def safe_cards(view: SeatView, cards: list[Card]) -> list[Card]:
    """Those that keep a sure result, or all of them if there is none to keep."""
    declarer, target = view.opening.declarer, view.opening.target
    if declarer is None or target is None:
        return cards
    needed = target - view.won_by_side_of(declarer)
    to_spare = view.tricks_left - needed
    if needed <= 0 or to_spare < 0:
        return cards
    return (
        _making(view, cards, needed) if view.sees_partner else _beating(view, cards, to_spare + 1)
    ) or cards


def _making(view: SeatView, cards: list[Card], needed: int) -> list[Card]:
    plan = plan_of(view)
    if plan.sure + 1 < needed or not _can_draw_trumps(view, plan):
        return []
    plans = {card: plan_after(view, plan, card) for card in cards}
    on_top = [card for card, after in plans.items() if after.on_lead and 1 + _in_reach(after) >= needed]
    can_wait = [
        card
        for card, after in plans.items()
        if not after.on_lead
        and _in_reach(after) >= needed
        and 1 + _losers(view, after) <= view.tricks_left - needed
    ]
    return on_top and on_top + can_wait


def _can_draw_trumps(view: SeatView, plan: Plan) -> bool:
    return view.trumps == NOTRUMP or plan.suits[view.trumps].sure >= plan.suits[view.trumps].lie.count(LEFT)


def _in_reach(plan: Plan) -> int:
    return plan.sure - plan.stranded


def _losers(view: SeatView, plan: Plan) -> int:
    """The most that the defenders can cash."""
    trumps = None if view.trumps == NOTRUMP else plan.suits[view.trumps]
    ruffer = trumps.long_hand if trumps and trumps.sure else None
    return sum(
        min(top_tricks(turned(suit.lie)), suit.lie.count(ruffer) if ruffer else 13) for suit in plan.suits
    )


def _beating(view: SeatView, cards: list[Card], needed: int) -> list[Card]:
    if view.trick:
        lost = needed == 1 and view.winning != view.partner
        return [card for card in sure_winners(view) if card in cards] if lost else []
    may_be_ruffed = bool(view.against(view.trumps))
    winners = [
        card
        for card in view.legal
        if view.is_master(card) and (suit_of(card) == view.trumps or not may_be_ruffed)
    ]
    return [card for card in cards if card in winners] if len(winners) >= needed else []
