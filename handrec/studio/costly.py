"""The cards of one player that cost, in a deal that is over. Without DDS, only the ending is judged."""

from typing import NamedTuple

from handrec.analysis import dds
from handrec.analysis.ending import ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.solver import DDS, can_solve, card_costs
from handrec.analysis.turning_points import turning_point
from handrec.analysis.why import explain
from handrec.engine.outcome import Outcome
from handrec.engine.steps import Played
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences


class Account(NamedTuple):
    said: Message
    cards: list[tuple[int, Message]]  # each with the number of cards played before it


def account_of(outcome: Outcome, player: Seat) -> Account:
    game = outcome.rules.game
    if not (game.solvable or game.reviewed):
        return Account(Message("studio/play.not_solvable", game=game.title), [])
    if not outcome.cards_played:
        return Account(Message("studio/play.no_cards"), [])
    own = [played for played in outcome.steps.cards if outcome.opening.player_of(played.seat) == player]
    ending = None if can_solve(outcome) and dds.folder() else ending_of(outcome, ENDINGS.reach)
    if ending and ending.first_trick is None:
        return Account(ending.said, [])
    if ending and ending.review:
        places = {played.card: played.index for played in own}
        cards = [
            (places[point.card], Message("ending.at", trick=point.trick, said=why))
            for point, _, why in ending.review.cards
            if point.card in places
        ]
        return Account(sentences(ending.said, Message("ending.yours_staked", count=len(cards))), cards)
    cards = _with_reasons(outcome, own, whole=ending is None)
    if ending:
        return Account(sentences(ending.said, Message("ending.yours_cost", count=len(cards))), cards)
    return Account(Message("studio/play.costly", count=len(cards)), cards)


def _with_reasons(outcome: Outcome, own: list[Played], *, whole: bool) -> list[tuple[int, Message]]:
    solver, cards = DDS if whole else ENDINGS, []
    costs = card_costs(outcome, solver)
    for played in own:
        if point := turning_point(outcome, costs, played):
            said = Message(
                "analysis.costly_card", point=point, is_dummys=played.seat == outcome.opening.dummy
            )
            explanation = explain(outcome, played, solver)
            cards.append((played.index, sentences(said, explanation and explanation.cause)))
    return cards
