"""The cards that a nil bidder exchanges with partner: as the record gives them, or as the play shows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from handrec.engine.findings import Findings
from handrec.engine.game import Dealt
from handrec.engine.leads import who_played
from handrec.engine.play import NOT_HELD
from handrec.engine.play_errors import whose_card
from handrec.engine.results import Passed, Spoken, Turn
from handrec.games.spades.opening import SpadesOpening
from handrec.games.spades.options import Options
from handrec.model.cards import CODES, SPADES, Card, cards_in, is_real, mask_of
from handrec.model.record import Given
from handrec.model.seating import NORTH, Seat, opposite, side_of
from handrec.model.words import Message


class OwedPass(NamedTuple):
    """What one side owes: the nil bidder gives first, and gets as many back."""

    nil: Seat
    cards: int


def exchanges(dealt: Dealt[Options], opening: SpadesOpening) -> list[OwedPass]:
    """One for each side with a nil, in the order of the bids. Of two nil partners, either may go first."""
    options, by_side = dealt.rules.options, dict[int, OwedPass]()
    givers = [given.seat for given in dealt.deal.passed]
    for seat in (
        *givers,
        *dealt.rules.seating.clockwise(NORTH if opening.leader is None else opening.leader),
    ):
        bid = opening.bids[seat]
        if bid and not bid.value and (cards := options.cards_to_pass(bid.blind)):
            by_side.setdefault(side_of(seat), OwedPass(seat, cards))
    return list(by_side.values())


def replay_passes(dealt: Dealt[Options], opening: SpadesOpening, findings: Findings) -> SpadesOpening:
    deal, owed = dealt.deal, exchanges(dealt, opening)
    for index, given in enumerate(deal.passed):
        if not _is_allowed(dealt, owed, index, findings) or not _is_held(dealt, opening, index, findings):
            return replace(opening, stopped=True)
        opening = replace(
            opening, passed=(*opening.passed, Passed(given.seat, opposite(given.seat), mask_of(given.cards)))
        )
    for exchange in owed:
        opening = _completed(dealt, opening, exchange, findings)
        if opening.stopped:
            break
    return opening


def _is_allowed(dealt: Dealt[Options], owed: list[OwedPass], index: int, findings: Findings) -> bool:
    lines, options = dealt.deal.passed, dealt.rules.options
    seat, cards = lines[index]
    exchange = next((each for each in owed if side_of(each.nil) == side_of(seat)), None)
    earlier = [given.seat for given in lines[:index]]
    may_go_on = index == len(lines) - 1 and not (dealt.deal.play or dealt.deal.tricks)
    if not options.cards_to_pass(blind=True):
        why = Message("spades/errors.no_passing")
    elif exchange is None:
        why = Message("spades/errors.no_nil_to_pass", only_blind=not options.nil_pass)
    elif seat in earlier:
        why = Message("spades/errors.passes_twice")
    elif seat != exchange.nil and exchange.nil not in earlier:
        why = Message("spades/errors.nil_passes_first", seat=exchange.nil)
    elif len(set(cards)) < len(cards) or not all(map(is_real, cards)):
        why = Message("spades/errors.name_each_card")
    elif len(cards) > exchange.cards or (len(cards) < exchange.cards and not may_go_on):
        why = Message("spades/errors.wrong_number_passed", due=exchange.cards)
    else:
        return True
    findings.fatal(
        "pass", ("passed", index), Message("spades/errors.illegal_pass", seat=seat, count=len(cards), why=why)
    )
    return False


def _hand(dealt: Dealt[Options], passed: tuple[Passed, ...], seat: Seat) -> int:
    return dealt.holdings.after_passing(passed).known[seat]


def _is_held(dealt: Dealt[Options], opening: SpadesOpening, index: int, findings: Findings) -> bool:
    """A card that has just been received may go back."""
    seat, cards = dealt.deal.passed[index]
    for card in cards:
        if not _hand(dealt, opening.passed, seat) >> card & 1 and not dealt.holdings.learn(seat, card):
            message = Message(
                "spades/errors.passes_not_held", seat=seat, card=card, why=whose_card(dealt.holdings, card)
            )
            findings.fatal(NOT_HELD, ("passed", index), message, None, CODES[card])
            return False
    return True


def _completed(
    dealt: Dealt[Options], opening: SpadesOpening, exchange: OwedPass, findings: Findings
) -> SpadesOpening:
    """The opening with what is known of an exchange that the record may leave out or break off."""
    deal, partner = dealt.deal, opposite(exchange.nil)
    given = {line.seat: len(line.cards) for line in deal.passed}
    waiting = [seat for seat in (exchange.nil, partner) if given.get(seat, 0) < exchange.cards]
    if not waiting:
        return opening
    if not deal.play and not deal.tricks:
        turn = _turn_to_pass(_hand(dealt, opening.passed, waiting[0]), waiting[0])
        return opening if opening.pass_due else replace(opening, pass_due=turn)
    if exchange.nil in given:
        index = list(given).index(exchange.nil)
        findings.fatal(
            "pass", ("passed", index), Message("spades/errors.nothing_back", seat=partner, due=exchange.cards)
        )
        return replace(opening, stopped=True)
    return _as_the_play_shows(dealt, opening, exchange, findings) if deal.play else opening


def _as_the_play_shows(
    dealt: Dealt[Options], opening: SpadesOpening, exchange: OwedPass, findings: Findings
) -> SpadesOpening:
    holdings, seats = dealt.holdings, (exchange.nil, opposite(exchange.nil))
    if opening.leader is None:
        return opening
    played = list(who_played(dealt.deal, opening.leader, dealt.rules.pack(SPADES), holdings))
    gave: dict[Seat, list[Card]] = {seat: [] for seat in seats}
    for index, (seat, card) in enumerate(played):
        if seat in seats and holdings.holder(card) == opposite(seat):
            gave[opposite(seat)].append(card)
            if len(gave[opposite(seat)]) > exchange.cards:
                message = Message(
                    "spades/errors.too_many_crossed",
                    seat=seat,
                    card=card,
                    partner=opposite(seat),
                    most=exchange.cards,
                )
                findings.fatal("pass", ("play", index), message, None, CODES[card])
                return replace(opening, stopped=True)
    counts = set(map(len, gave.values()))
    all_shown = counts == {exchange.cards} or (len(played) == 4 * holdings.size and len(counts) == 1)
    if not all_shown or not all(map(holdings.is_known, seats)):
        return replace(opening, mixed=(*opening.mixed, *seats))
    passed = tuple(Passed(seat, opposite(seat), mask_of(gave[seat])) for seat in seats if gave[seat])
    return replace(opening, passed=(*opening.passed, *passed))


def _turn_to_pass(hand: int, seat: Seat) -> Turn:
    """At a live table the cards go one at a time."""
    return Turn(seat, "passed", [CODES[card] for card in cards_in(hand)])


def spoken_passes(dealt: Dealt[Options], opening: SpadesOpening) -> Iterator[Spoken]:
    for index, (line, _) in enumerate(zip(dealt.deal.passed, opening.passed, strict=False)):
        turn = _turn_to_pass(_hand(dealt, opening.passed[:index], line.seat), line.seat)
        yield Spoken(turn, " ".join(CODES[card] for card in line.cards), ("passed", index))


def with_cards_passed(passed: tuple[Given, ...], seat: Seat, cards: tuple[Card, ...]) -> tuple[Given, ...]:
    if passed and passed[-1].seat == seat:
        return (*passed[:-1], Given(seat, passed[-1].cards + cards))
    return (*passed, Given(seat, cards))
