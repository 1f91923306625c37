"""What a player may do when a card is due. It needs only a position, and so serves a live deal too."""

from handrec.analysis.verbs import trump_cards
from handrec.engine.game import AnyRules
from handrec.engine.play import FOLLOW_SUIT
from handrec.engine.rule_words import rule_name
from handrec.engine.steps import Position
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.narrate.stops.stop import Choice


def card_choice(rules: AnyRules, at: Position, player: Seat, *, hand_is_known: bool) -> Choice:
    """`player` chooses the card, and is declarer when the turn is dummy's."""
    hand = Message("stops.hand", seat=at.seat, player=player)
    if at.trick:
        blind = Message("stops.must_follow_if_able", hand=hand, suit=at.led)
    else:
        blind = Message("stops.may_lead", hand=hand, unbroken=at.known.pack.trumps if at.unbroken else None)
    if not hand_is_known:
        return Choice(blind, None, at, barred=_barred(rules, at) if at.rule else None)
    barred = _barred(rules, at) if at.legal != at.hands[at.seat] else None
    return Choice(_with_hand_seen(at, hand), blind, at, barred=barred)


def _with_hand_seen(at: Position, hand: Message) -> Message:
    held, trumps = at.hands[at.seat], trump_cards(at.known)
    if held.bit_count() == 1:
        return Message("stops.last_card", hand=hand, card=at.playable[0])
    if at.rule == FOLLOW_SUIT:
        return Message("stops.must_follow", hand=hand, legal=tuple(at.playable))
    if at.trick:
        return Message(
            "stops.cannot_follow",
            hand=hand,
            suit=at.led,
            trumps=bool(held & trumps),
            others=bool(held & ~trumps),
        )
    if at.unbroken and not held & ~trumps:
        return Message("stops.only_trumps", hand=hand, trumps=at.known.pack.trumps)
    return Message("stops.leads_from", hand=hand, unbroken=at.known.pack.trumps if held != at.legal else None)


def _barred(rules: AnyRules, at: Position) -> Message:
    assert at.rule
    rule = rule_name(rules, at.rule)
    if at.rule == FOLLOW_SUIT:
        return Message("stops.barred_discard", rule=rule, seat=at.seat, suit=at.led)
    return Message("stops.barred_lead", rule=rule, seat=at.seat, trumps=at.known.pack.trumps)
