"""The cards of one player that cost, in a deal that is over. Without DDS, only the ending is judged."""

from typing import NamedTuple

from handrec.analysis.ending import ending_of
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.solver import DDS, can_solve, card_costs, choices_in, costs_of, solver_at_hand
from handrec.analysis.turning_points import turning_point
from handrec.analysis.verdict import judgement_on
from handrec.engine.outcome import Outcome
from handrec.model.problems import RequestError
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences


class Account(NamedTuple):
    said: Message
    cards: list[tuple[int, Message]]  # each with the number of cards played before it
    to_judge: bool = False  # whether `verdict_for` has more to say of each


def account_of(outcome: Outcome, player: Seat) -> Account:
    game = outcome.rules.game
    if not (game.solvable or game.reviewed):
        return Account(Message("studio/play.not_solvable", game=game.title), [])
    if not outcome.cards_played:
        return Account(Message("studio/play.no_cards"), [])
    own = [played for played in outcome.steps.cards if outcome.opening.player_of(played.seat) == player]
    solver = solver_at_hand(outcome)
    ending = None if solver is DDS and can_solve(outcome) else ending_of(outcome, ENDINGS.reach)
    if ending and ending.first_trick is None:
        return Account(ending.said, [])
    if ending and ending.review:
        cards = [
            (card.place, Message("ending.at", trick=card.point.trick, said=card.summary))
            for card in ending.review.cards
            if card.point.seat == player
        ]
        count = Message("ending.yours_staked", count=len(cards))
        return Account(sentences(ending.said, *ending.review.outlook, count), cards, to_judge=True)
    costs = card_costs(outcome, solver)
    cards = [
        (played.index, Message("analysis.costly_card", point=point, is_dummys=played.seat != player))
        for played in own
        if (point := turning_point(outcome, costs, played))
    ]
    if ending:
        said = sentences(ending.said, Message("ending.yours_cost", count=len(cards)))
    else:
        said = Message("studio/play.costly", count=len(cards))
    return Account(said, cards, to_judge=True)


def verdict_for(outcome: Outcome, place: int) -> Message:
    """On the card that had this many before it."""
    solver = solver_at_hand(outcome)
    if part := outcome.rules.game.parts.review():
        review = ending_of(outcome, solver.reach).review
        if review and any(card.place == place for card in review.cards):
            return Message("studio/play.verdict", judged=part(outcome).judgement(outcome.steps.cards[place]))
    choices = choices_in(outcome, solver)
    costs = costs_of([choice for choice in choices if choice.place == place], solver)
    for played in outcome.steps.cards:
        if point := turning_point(outcome, costs, played):
            return Message("studio/play.verdict", judged=judgement_on(outcome, played, point.better, solver))
    raise RequestError(Message("studio/play.not_costly"))
