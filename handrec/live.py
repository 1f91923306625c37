"""A table that is played move by move."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from handrec.api import Result, result_of
from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.engine.results import Turn
from handrec.files.defaults import RulesArgument, defaults_from
from handrec.formats.data import parts
from handrec.model.cards import CODES, Hand, cards_in, is_real
from handrec.model.problems import HandrecError, Problem, RequestError, Unreadable, errors_in
from handrec.model.record import Deal, Figures, Head, Record
from handrec.model.seating import SEATS, SIDES, seat_code
from handrec.model.spelling.figures import parse_total
from handrec.model.spelling.words import parse_card, parse_seat, parse_taken_seat, parse_vul
from handrec.model.words import Message
from handrec.pages.fields import fields
from handrec.robots.dealing import as_hands, shuffled


def _given_hands(hands: Mapping[str, str | Sequence[str]]) -> tuple[Hand | None, ...]:
    return parts.by_seat(
        parts.hand, {seat: hand if isinstance(hand, str) else list(hand) for seat, hand in hands.items()}
    )


def _starting_score(start: Mapping[str, int | Mapping[str, int]] | str | None) -> Figures:
    """As a `start:` line gives it, or as JSON does."""
    if isinstance(start, str):
        return parse_total(start)
    return parts.named((*SIDES, *SEATS), dict(start), bags=True) if start else ()


class Table:
    """One deal, live. A move is judged by replaying the record with it, so it meets the very same rules.

    >>> table = Table("bridge", seed=1)
    >>> table.play("1H")
    >>> table.turn, table.why_not("1C").rule
    ('E', 'insufficient-bid')
    """

    def __init__(
        self,
        game: str,
        *,
        hands: Mapping[str, str | Sequence[str]] | None = None,
        seed: int | None = None,
        dealer: str = "N",
        vul: str | None = None,
        rules: RulesArgument = None,
        start: Mapping[str, int | Mapping[str, int]] | str | None = None,
    ) -> None:
        if hands is not None and seed is not None:
            warnings.warn(str(Message("unheeded.hands_given")), stacklevel=2)
        settings = defaults_from(game, rules)
        self._rules = settings.rules()
        try:
            head = settings.applied_to(Head(game=settings.game, start=_starting_score(start)))
            deal = Deal(
                head,
                opens_record=True,
                dealer=parse_seat(dealer),
                vul=parse_vul(vul) if vul else self._rules.game.vulnerability(None),
                hands=as_hands(shuffled(self._rules, Random(seed))) if hands is None else _given_hands(hands),
                trick_size=self._rules.seating.size,
            )
        except Unreadable as fault:
            raise RequestError(fault.message, fault.rule) from None
        self._now = self._replay(deal)
        if not self._now.valid:
            raise HandrecError(*self._now.problems)
        if not self._now.holdings or not self._now.holdings.whole:
            raise RequestError(Message("errors/table.needs_every_card"), "hand-size")

    def _replay(self, deal: Deal) -> Outcome:
        return Referee().judge(deal, self._rules)

    def _due(self) -> Turn | None:
        steps = self._now.steps
        if steps.turn or self._now.complete or not steps.end:
            return steps.turn
        return Turn(steps.end.seat, "play", [CODES[card] for card in steps.end.playable])

    @property
    def turn(self) -> str | None:
        """The seat to move, which is dummy when dummy's card is due. None once the deal is over."""
        due = self._due()
        return seat_code(due.seat) if due else None

    @property
    def phase(self) -> str:
        """`bids`, `passed`, `points`, `contract`, `auction`, `play` or `over`."""
        due = self._due()
        return due.part if due else "over"

    def hand(self, seat: str) -> list[str]:
        """The cards that a seat still holds."""
        try:
            at = parse_taken_seat(seat, self._rules.seating)
        except Unreadable as fault:
            raise RequestError(fault.message) from None
        assert self._now.holdings
        return [
            CODES[card]
            for card in cards_in((self._now.play.hands if self._now.play else self._now.holdings.known)[at])
        ]

    def legal_moves(self) -> list[str]:
        """Every move that `play` would take now. There are none once the deal is over."""
        due = self._due()
        return list(due.moves) if due else []

    def _after(self, move: str | int, seat: str | None) -> Outcome | Problem:
        due = self._due()
        if due is None or due.seat is None:
            return Problem("turn", Message("errors/table.deal_is_over"))
        try:
            by = due.seat if seat is None else parse_seat(seat)
            if by not in (due.seat, self._now.opening.player_of(due.seat) if due.part == "play" else None):
                message = Message("errors/table.not_your_turn", due=due.seat, seat=by)
                return Problem("turn", message, expected=SEATS[due.seat], actual=SEATS[by])
            outcome = self._replay(self._with_move(due, str(move)))
        except Unreadable as fault:
            return Problem(fault.rule, fault.message)
        return next(iter(errors_in(outcome.problems)), outcome)

    def _with_move(self, due: Turn, move: str) -> Deal:
        deal = self._now.deal
        if due.part != "play":
            return self._rules.game.with_move(deal, due, move)
        card = parse_card(move)
        if not is_real(card):
            raise Unreadable(Message("errors/table.not_a_move", move=move))
        leads = len(deal.play) % self._rules.seating.size == 0
        return replace(
            deal, play=(*deal.play, card), leaders=(*deal.leaders, due.seat) if leads else deal.leaders
        )

    def why_not(self, move: str | int, *, seat: str | None = None) -> Problem | None:
        """The rule that a move would break, or None if it is legal. Nothing changes."""
        after = self._after(move, seat)
        return after if isinstance(after, Problem) else None

    def play(self, move: str | int, *, seat: str | None = None) -> None:
        """Make a move. An illegal one changes nothing, and raises HandrecError with its id in `rule`."""
        after = self._after(move, seat)
        if isinstance(after, Problem):
            raise HandrecError(after)
        self._now = after

    def record(self) -> Record:
        """The moves so far."""
        return Record((self._now.deal,))

    def result(self) -> Result:
        """What the moves so far come to."""
        return result_of(fields(self._replay(self._now.deal)), None, 1, "1")
