"""Proof that a contract which failed was there to be made. It needs no DDS, so it looks only so far."""

from typing import NamedTuple

from handrec.analysis import verbs
from handrec.analysis.cashing import can_cash
from handrec.analysis.ending_search import Aim, EndingSolver
from handrec.analysis.open_table import OpenTable
from handrec.analysis.played_deal import PlayedDeal
from handrec.engine.steps import Played, Trick
from handrec.model.cards import Card, cards_in, rank_of, suit_of
from handrec.model.contracts import TRICKS
from handrec.model.seating import opposite


class LosingCard(NamedTuple):
    played: Played
    better: Card


def _needed(deal: PlayedDeal, trick: Trick) -> int:
    return (deal.outcome.opening.target or 0) - sum(each.number < trick.number for each in deal.won)


def last_chance_to_cash(deal: PlayedDeal) -> Trick | None:
    """The last trick to which declarer leads with enough winners for the contract."""
    for trick in reversed(deal.leads_in_time):
        hands, seat = trick.lead.hands, trick.lead.seat
        rivals = [hands[each] for each in deal.defenders]
        if can_cash(hands[seat], hands[opposite(seat)], rivals, deal.trumps, _needed(deal, trick)):
            return trick
    return None


def slip_in_the_ending(deal: PlayedDeal, reach: int) -> LosingCard | None:
    """Declarer's last card, within so many tricks of the end, in place of which another makes for sure."""
    solver, side = EndingSolver(reach), tuple(sorted((deal.declarer, deal.dummy)))
    for trick in filter(deal.is_in_time, reversed(deal.tricks[TRICKS - reach :])):
        choices = (each for each in trick.cards if deal.is_ours(each.seat) and each.legal.bit_count() > 1)
        for played in reversed(list(choices)):
            asked = OpenTable.at(played), Aim(side, side), _needed(deal, trick)
            if (better := solver.first_to_reach(*asked, _alternatives(played))) is not None:
                # At a claim, declarer may have given up a contract that could still be made.
                return (
                    LosingCard(played, better)
                    if solver.first_to_reach(*asked, [played.card]) is None
                    else None
                )
    return None


def _alternatives(played: Played) -> list[Card]:
    """The most natural first: a master to lead, a card of the same suit, a low card. Equals count once."""
    known, suit = played.known, verbs.suit_of(played)

    def rank(card: Card) -> tuple[bool, bool, int]:
        cashes = not played.trick and known.is_master(played.seat, card)
        return not cashes, suit_of(card) != suit, -rank_of(card) if cashes else rank_of(card)

    cards, tried = [], known.equals(played.seat, played.card, played.trick)
    for card in sorted(cards_in(played.legal), key=rank):
        if not tried >> card & 1:
            cards.append(card)
            tried |= known.equals(played.seat, card, played.trick)
    return cards
