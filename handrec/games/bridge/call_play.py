"""The play in a lesson on bidding. It only has to show what a contract is worth, and raise no questions."""

from dataclasses import replace

from handrec.analysis import verbs
from handrec.analysis.declarer import is_declaring
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import best_cards
from handrec.engine.deal import replay
from handrec.engine.outcome import Outcome
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import SeatView, view_at
from handrec.engine.steps import Played, Trick
from handrec.games.bridge.robot import opening_lead
from handrec.lessons.lines import at_best
from handrec.lessons.odd_cards import has_another_moral, odd_cards
from handrec.lessons.textbook import draw_trumps, follow, go_on_with_the_lead
from handrec.model.cards import (
    KING,
    NINE,
    NOTRUMP,
    QUEEN,
    SUIT_MASKS,
    SUITS,
    Card,
    Suit,
    cards_in,
    length_in,
    mask_of,
)
from handrec.robots.host import Host
from handrec.robots.playing import played_out


def _by_the_book(line: Outcome, view: SeatView) -> list[Card]:
    if view.trick:
        return follow(view)
    if not is_declaring(line, view.seat):
        return go_on_with_the_lead(view)
    return [] if view.trumps == NOTRUMP else draw_trumps(view)


def _played(start: Outcome, host: Host) -> Outcome:
    """After the lead no card costs a trick, and each is the textbook's wherever that can be."""
    otherwise = at_best(host.choose)

    def player(line: Outcome, table: TrickPlay) -> Card:
        if not table.cards:
            return opening_lead(view_at(line, table))
        if table.legal().bit_count() > 1 and (offered := _by_the_book(line, view_at(line, table))):
            sound = best_cards(table)
            for card in offered:
                if sound >> card & 1:
                    return card
        return otherwise(line, table)

    return replay(played_out(start, player), host.rules)


def _ducks_against_a_suit(deal: PlayedDeal, trick: Trick) -> bool:
    """A defender in third seat could win a round of a side suit, and lets the last card win."""
    third, last = trick.cards[2:]
    wins = trick.best is last and deal.is_ours(last.seat) and verbs.is_in_suit(last)
    could_win = verbs.is_in_suit(third) and max(third.playable) > last.card
    return wins and could_win and deal.trumps not in (NOTRUMP, trick.suit)


def _is_from_a_short_honour(lead: Played) -> bool:
    """A king or a queen with one small card. The robot leads it for want of anything better."""
    *higher, small = cards_in(lead.hands[lead.seat] & SUIT_MASKS[verbs.suit_of(lead)])
    return higher == [lead.card] and verbs.rank_of(lead) in (QUEEN, KING) and lead.card - small > 1


def _passes_over_an_ace_and_king(lead: Played, trumps: Suit) -> bool:
    """Against a suit contract they are the lead that a class is taught first, unless there is a singleton."""
    hand, led = lead.hands[lead.seat], verbs.suit_of(lead)
    tops = {suit: mask_of(cards_in(SUIT_MASKS[suit])[:2]) for suit in SUITS if suit != trumps}
    headed = [suit for suit, top in tops.items() if hand & top == top]
    return trumps != NOTRUMP and bool(headed) and led not in headed and length_in(hand, led) > 1


def has_odd_cards(deal: PlayedDeal) -> bool:
    """While the result is still open."""
    lead = deal.tricks[0].lead
    if _is_from_a_short_honour(lead) or _passes_over_an_ace_and_king(lead, deal.trumps):
        return True
    tricks = [trick for trick in deal.tricks if deal.is_in_time(trick)]
    return any(each.trick_number < len(tricks) for each in odd_cards(deal, 0)) or any(
        _ducks_against_a_suit(deal, trick) for trick in tricks
    )


def is_tidy(deal: PlayedDeal) -> bool:
    """Whether declarer takes every winner, and needs no deep finesse and no gift after the opening lead."""
    ruffed = [trick for trick in deal.ruffed if trick in deal.lost and deal.is_ours(trick.lead.seat)]
    takes_the_sure = sum(kind == "sure" for kind in deal.ledger.values()) == sum(deal.count.sure)
    if deal.wasted or any(map(verbs.ruffed_master, ruffed)) or not takes_the_sure:
        return False
    is_deep = any(verbs.rank_of(finesse.played) < NINE for finesse in deal.finesses.values())
    return not (is_deep or deal.unguarded or has_another_moral(deal, NOTRUMP, 0))


def both_played(right: Outcome, erring: Outcome, host: Host) -> tuple[Outcome, Outcome] | None:
    """The model line and the mistake, unless a class would stop to ask about the play."""
    model = _played(right, host)
    if not is_tidy(deal := PlayedDeal(model)) or has_odd_cards(deal):
        return None
    if (erring.declarer, erring.trumps) == (right.declarer, right.trumps):
        # Only the level differs, so the same cards show that the call alone is to blame.
        return model, replay(
            replace(erring.deal, play=model.deal.play, leaders=model.deal.leaders), host.rules
        )
    erred = _played(erring, host)
    return None if has_odd_cards(PlayedDeal(erred)) else (model, erred)
