"""The stops of the play: each card, each trick, and what a player may do next."""

from handrec.analysis import verbs
from handrec.analysis.turning_points import turning_point
from handrec.analysis.verbs import trump_cards
from handrec.engine.game import AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.play import FOLLOW_SUIT, NOT_HELD
from handrec.engine.rule_words import rule_name
from handrec.engine.steps import Played, Position, TakenBack, Trick
from handrec.model.seating import ALL_SEATS, Seat
from handrec.model.words import Message, sentences
from handrec.narrate.stops.game import GameStops
from handrec.narrate.stops.stop import NextMove
from handrec.narrate.stops.stop_list import StopList


def choice_at(outcome: Outcome, at: Position) -> NextMove:
    known = bool(outcome.holdings and outcome.holdings.is_known(at.seat))
    return _card_choice(outcome.rules, at, outcome.opening.player_of(at.seat), hand_is_known=known)


def add_play(stops: StopList, game: GameStops) -> None:
    steps, last_to_play = game.steps, game.outcome.seating.size - 1
    stops.phase = "play"
    for played in steps.cards:
        _before_card(stops, played)
        _add_card(stops, game, played)
        if len(played.trick) == last_to_play:
            stops.offer_nothing(Message("stops.trick_is_full", players=game.outcome.seating.size))
            _add_trick(stops, game, steps.tricks[played.trick_number])
    if steps.end and not steps.finished:
        _before_card(stops, steps.end)


def _before_card(stops: StopList, at: Position) -> None:
    choice = choice_at(stops.outcome, at)
    stops.offer(choice)
    for step in stops.outcome.steps.taken_back:
        if step.position.index == at.index:
            happened = Message("stops.takes_back", seat=step.seat, card=step.card, fault=_fault_of(step))
            stop = stops.add("taken-back", happened, step.rule or "taking-back")
            stop.choice, stop.position, stop.tried = choice, at, (step.seat, step.card)
    stops.ask(("play", at.index))


def _fault_of(step: TakenBack) -> Message | None:
    if step.rule == "turn":
        return Message("stops.out_of_turn", due=step.position.seat)
    if step.rule == FOLLOW_SUIT:
        return Message("stops.holding_suit_led")
    if step.rule == NOT_HELD:
        return Message("stops.not_held")
    return Message("stops.too_early", trumps=step.position.known.pack.trumps) if step.rule else None


def _add_card(stops: StopList, game: GameStops, played: Played) -> None:
    outcome, event = game.outcome, game.card_event(played)
    stops.played += 1
    if not stops.dummy_down and outcome.opening.shows_dummy(stops.played):
        stops.dummy_down = True
        event = Message("stops.lays_down", seat=outcome.opening.dummy)
    happened, rule = _how_played(outcome, played)
    if rule != "revoke":
        rule = game.card_rule(played) or rule
    stop = stops.add("card", sentences(happened, event), rule, ("play", played.index))
    stop.position = played
    if rule == "revoke":
        stop.blind_rule = FOLLOW_SUIT
        stop.insights.append(Message("stops.revokes", seat=played.seat, suit=played.led))
    if insight := game.card_insight(played):
        stop.insights.append(insight)
    if point := turning_point(outcome, stops.costs, played):
        stop.insights.append(Message("stops.costs", tricks=point.cost, better=point.better))
    if cause := stops.causes.get(played.index):
        stop.insights.append(cause)


def _how_played(outcome: Outcome, played: Played) -> tuple[Message, str]:
    """What every seat sees of a card, and the rule behind it."""
    player, card, suit = outcome.opening.player_of(played.seat), played.card, played.led
    dummy = player != played.seat
    if not played.trick:
        return Message("stops.leads", player=player, dummy=dummy, card=card), "leading"
    if verbs.follows(played):
        more_to_come = len(played.trick) < outcome.seating.size - 1
        ahead = more_to_come and played.known.pack.winner((*played.trick, card)) == len(played.trick)
        return Message("stops.follows", player=player, dummy=dummy, card=card, ahead=ahead), FOLLOW_SUIT
    if verbs.ruffs(outcome, played):
        over = verbs.overruffs(outcome, played)
        return Message("stops.ruffs", player=player, dummy=dummy, card=card, suit=suit, over=over), "ruffing"
    if verbs.discards(outcome, played):
        return Message("stops.discards", player=player, dummy=dummy, card=card, suit=suit), "discarding"
    return Message("stops.plays", player=player, dummy=dummy, card=card), "revoke"


def _add_trick(stops: StopList, game: GameStops, trick: Trick) -> None:
    seating = game.outcome.seating
    wins = Message(
        "stops.wins",
        seat=trick.winner,
        number=trick.number + game.outcome.deal.first_trick,
        card=trick.best.card,
        suit=trick.suit if verbs.suit_of(trick.best) == trick.suit else None,
    )
    won = seating.side_totals(tricks_won(game.outcome, trick.number + 1))
    count = Message("stops.tricks_so_far", sides=seating.sides, won=won)
    stop = stops.add("trick", sentences(wins, count, *game.trick_events(trick)), game.trick_rule(trick))
    stop.position, stop.winner = trick.cards[-1], trick.winner
    if insight := game.trick_insight(trick):
        stop.insights.append(insight)


def tricks_won(outcome: Outcome, tricks: int) -> list[int]:
    """By seat, of the first so many."""
    winners = outcome.play.winners[:tricks] if outcome.play else []
    return [winners.count(seat) for seat in ALL_SEATS]


def _card_choice(rules: AnyRules, at: Position, player: Seat, *, hand_is_known: bool) -> NextMove:
    """`player` chooses the card, and is declarer when the turn is dummy's."""
    hand = Message("stops.hand", seat=at.seat, player=player)
    if at.trick:
        blind = Message("stops.must_follow_if_able", hand=hand, suit=at.led)
    else:
        blind = Message("stops.may_lead", hand=hand, unbroken=at.known.pack.trumps if at.unbroken else None)
    if not hand_is_known:
        return NextMove(blind, None, at, barred=_barred(rules, at) if at.rule else None)
    barred = _barred(rules, at) if at.legal != at.hands[at.seat] else None
    return NextMove(_with_hand_seen(at, hand), blind, at, barred=barred)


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
