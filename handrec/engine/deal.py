"""Replay one deal: its hands, its dealer, its opening, its play and its score."""

from dataclasses import replace
from typing import Any, NamedTuple

from handrec.engine.endings import open_ending, settle_ending
from handrec.engine.findings import Findings
from handrec.engine.game import AnyRules, Dealt
from handrec.engine.hands import check_excerpt, check_hands
from handrec.engine.holdings import Holdings
from handrec.engine.lines import misfit
from handrec.engine.marks import check_marks
from handrec.engine.outcome import Outcome
from handrec.engine.play import NO_PLAY, CardPlay
from handrec.engine.results import ADJUSTMENT, UNSETTLED, Item, Opening, Settlement, Standing, total_of
from handrec.engine.steps import Steps
from handrec.engine.tricks import learn_from_play, replay_cards, skip_cards
from handrec.model.record import Deal, Figure
from handrec.model.seating import ALL_SEATS, SEATS, BySide, Seat
from handrec.model.words import Message, sentences


class _Dealer(NamedTuple):
    seat: Seat | None
    possible: tuple[Seat, ...]  # from whom the rotation goes on; nobody, if the seat is only a guess


_NO_DEALER = _Dealer(None, ())
_AS_STATED = [_Dealer(seat, (seat,)) for seat in ALL_SEATS]


def _find_dealer(
    deal: Deal, rules: AnyRules, before: Standing, holdings: Holdings | None, findings: Findings
) -> _Dealer:
    stated, due = deal.dealer, before.dealers
    if stated is not None and (not due or stated in due):
        return _AS_STATED[stated]
    shown = rules.game.dealer_shown(deal, rules, holdings)
    if not due:
        guess = rules.game.guess_dealer(deal, rules, holdings)
        return _Dealer(guess, (shown,) if shown is not None and shown == guess else ())
    if stated is not None and not before.over:
        message = Message("errors/match.wrong_dealer", stated=stated, due=due[0])
        findings.error("dealer-rotation", ("dealer", 0), message, SEATS[due[0]], SEATS[stated])
    # Either the line or the table may be at fault. Follow the moves, so that one slip gives one error.
    possible = due if stated is None else (*due, stated)
    if shown is not None and shown in possible:
        possible = (shown,)
    return _Dealer(possible[0], possible)


def replay(deal: Deal, rules: AnyRules, before: Standing | None = None, *, readable: bool = True) -> Outcome:
    """`before` is what a match brings to the deal.

    Of a deal that is not wholly `readable`, what was read can be shown, but proves and refutes nothing.
    """
    before, findings = before or rules.fresh, Findings(deal.source)
    holdings, dealer, is_sound_excerpt = None, _NO_DEALER, False
    if wrong := misfit(deal, rules):
        findings.fatal("syntax", *wrong)
    elif deal.excerpt:
        is_sound_excerpt = check_excerpt(deal, findings)
        dealer = _find_dealer(deal, rules, before, None, findings)
    else:
        holdings = check_hands(deal, rules, findings)
        dealer = _find_dealer(deal, rules, before, holdings, findings)
    dealt = Dealt(deal, rules, before, holdings, dealer.seat) if holdings else None
    rows = rules.game.other_tables(dealt, findings) if dealt and readable and not deal.ending else ()
    if dealt:
        opening, play = _open_and_play(dealt, findings)
    else:
        opening, play = _unopened(deal, rules, sound=is_sound_excerpt), NO_PLAY
    steps = Steps(dealt, opening, play)
    halted = opening.stopped or play.stopped or not readable
    settlement, score = UNSETTLED, None
    if dealt and not halted:
        if deal.marks:
            check_marks(deal, opening, play, steps, findings)
        settlement, score = _settle(dealt, opening, play, findings)
    problems, fault = (tuple(findings.problems), findings.fault) if readable else ((), None)
    seat, dealers = dealer
    return Outcome(
        deal,
        rules,
        before,
        seat,
        dealers,
        holdings,
        opening,
        play,
        settlement,
        score,
        steps,
        halted,
        problems,
        fault,
        rows,
    )


def _unopened(deal: Deal, rules: AnyRules, *, sound: bool) -> Opening:
    """For hands that are at fault, and for an excerpt, which keeps what it says for its diagram."""
    opening_type: type[Opening] = rules.game.opening_type
    return opening_type(vul=deal.vul, trumps=deal.trumps) if sound else opening_type(stopped=True)


def _open_and_play(dealt: Dealt[Any], findings: Findings) -> tuple[Opening, CardPlay]:
    game, ending = dealt.rules.game, dealt.deal.ending
    opening: Opening = open_ending(dealt, findings) if ending else game.open(dealt, findings)
    if opening.stopped:
        return opening, NO_PLAY
    if opening.trumps is None or opening.leader is None:
        return opening, skip_cards(dealt, opening, findings)
    holdings = dealt.holdings
    if opening.passed or opening.mixed:
        holdings = holdings.after_passing(opening.passed, opening.mixed)
    if not holdings.whole:
        learn_from_play(dealt, opening, holdings)
        if holdings is not dealt.holdings:
            dealt.holdings.learn_from(holdings, set(holdings.seating.seats) - set(opening.mixed))
        opening = opening if ending else game.review(dealt, opening, findings)
    return opening, NO_PLAY if opening.stopped else replay_cards(dealt, opening, holdings, findings)


def _settle(
    dealt: Dealt[Any], opening: Opening, play: CardPlay, findings: Findings
) -> tuple[Settlement, BySide | None]:
    if dealt.deal.ending:
        settlement = settle_ending(dealt, opening, play.table, findings)
    else:
        settlement = dealt.rules.game.settle(dealt, opening, play, findings)
    if dealt.deal.adjust:
        settlement = _adjusted(dealt, settlement, findings)
    working = settlement.working
    score = None if working is None else total_of(working, len(dealt.rules.seating.sides))
    if not dealt.deal.score or dealt.before.over:
        return settlement, score
    if score is None:
        findings.unchecked(("score", 0), Message("errors/deal.score_unchecked"))
    elif not _score_is_right(dealt, opening, settlement, score):
        _wrong_score(dealt, score, opening.irregular or play.irregular or settlement.irregular, findings)
    return settlement, score


def _adjusted(dealt: Dealt[Any], settlement: Settlement, findings: Findings) -> Settlement:
    """A penalty or an award at the table is part of the score, in any game."""
    if settlement.working is None:
        findings.unchecked(("adjust", 0), Message("errors/deal.nothing_to_adjust"))
        return settlement
    sides, as_stated = dealt.rules.seating.side_codes, settlement.score_as_stated
    items = tuple(
        Item(sides.index(figure.who or ""), ADJUSTMENT, figure.value) for figure in dealt.deal.adjust
    )
    if as_stated:
        as_stated = tuple(map(sum, zip(as_stated, total_of(items, len(sides)), strict=True)))
    return replace(settlement, working=settlement.working + items, score_as_stated=as_stated)


def _score_is_right(dealt: Dealt[Any], opening: Opening, settlement: Settlement, score: BySide) -> bool:
    """A score that follows from a refuted line passes, since that line has had its own error."""
    rules, stated, as_stated = dealt.rules, dealt.deal.score, settlement.score_as_stated
    if rules.game.agrees(rules, opening, stated, score):
        return True
    return as_stated is not None and rules.game.agrees(rules, opening, stated, as_stated)


def _wrong_score(dealt: Dealt[Any], score: BySide, irregular: bool, findings: Findings) -> None:
    rules, stated = dealt.rules, dealt.deal.score
    right = rules.game.written_score(rules, score) or tuple(map(Figure, rules.seating.side_codes, score))
    lenient = irregular and rules.game.director
    message = sentences(
        Message("errors/deal.wrong_score", right=right, stated=stated),
        rules.game.score_advice(stated),
        Message("errors/deal.perhaps_a_ruling") if lenient else None,
    )
    expected = rules.seating.keyed_by_side(score)
    actual = {figure.who: figure.value for figure in stated} if stated[0].who else stated[0].value
    findings.error(
        "score", ("score", 0), message, expected, actual, severity="warning" if lenient else "error"
    )
