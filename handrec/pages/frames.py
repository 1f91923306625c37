"""The player's data: a frame for every stop, worked out here so that the script only draws."""

from collections.abc import Callable, Iterator, Sequence
from typing import cast

from handrec.engine.game import AnyRules
from handrec.engine.holdings import Holdings
from handrec.engine.rule_words import rule_name, rule_sentence
from handrec.model.cards import CODES, NOTRUMP, SUITS, SYMBOLS, UNKNOWN, Hand
from handrec.model.seating import ALL_SEATS, BySide, is_vulnerable
from handrec.model.words import Message, Words, sentences
from handrec.narrate.notes import Note
from handrec.narrate.stops import Stop
from handrec.narrate.stops.cards import tricks_won
from handrec.pages.frame_types import Frame, LineOfPlay, Said, Shared, Status, TextId
from handrec.pages.quiz import PupilsDeal, Replies
from handrec.pages.so_far import records_so_far
from handrec.pages.table import laid_out, table_at
from handrec.pages.what_if import WhatIf
from handrec.pages.writeup import WriteUp

_CARRIED = Status.__optional_keys__


class Frames:
    """Builds the data of one page, a deal at a time. A text that many frames share is stored once."""

    def __init__(
        self,
        words: Words,
        note_html: Callable[[Note], str],
        rule_anchor: Callable[[AnyRules, str], str],
        *,
        with_records: bool = False,
    ) -> None:
        self.words, self.note_html, self.rule_anchor = words, note_html, rule_anchor
        self.with_records = with_records
        self.is_quiz = False
        self.texts: dict[str, TextId] = {}
        self.rules: dict[tuple[AnyRules, str], int] = {}

    def shared(self) -> Shared:
        """Call this after the last deal."""
        names, say, marked = self.words.module("names"), self.words.say, self.words.marked
        quiz = self.words.module("quiz")
        labels = self.words.module("labels").PLAYER | quiz.REPLIES | (quiz.HOMEWORK if self.is_quiz else {})
        return Shared(
            texts=list(self.texts),
            rules=[
                (say(rule_name(rules, id)), marked(rule_sentence(rules, id)), self.rule_anchor(rules, id))
                for rules, id in self.rules
            ],
            cards={
                CODES[card]: (
                    say(Message("names.card", value=card)),
                    say(Message("names.spoken", value=card)),
                )
                for card in range(UNKNOWN)
            },
            suits=dict(zip(SYMBOLS, names.STRAINS, strict=False)),
            seats=names.SEATS,
            initials=names.INITIALS,
            words={key: marked(each) if isinstance(each, str) else each for key, each in labels.items()},
        )

    def _text(self, message: Message) -> TextId:
        return self.texts.setdefault(self.words.marked(message), len(self.texts))

    def _rule(self, rules: AnyRules, id: str) -> int:
        return self.rules.setdefault((rules, id), len(self.rules))

    def line(self, deal: WriteUp) -> LineOfPlay:
        outcome, seating, marked = deal.outcome, deal.outcome.seating, self.words.marked
        seat = deal.choices.seat
        sitting = None if seat is None else PupilsDeal(deal.main or deal, seat)
        line = LineOfPlay(
            name=deal.title if deal.main else None,
            board=marked(board) if (board := _board(deal)) else None,
            contract=marked(deal.results.contract),
            result=marked(deal.results.summary),
            plaque=list(map(marked, deal.results.plaque)),
            seats=seating.seats,
            sides=[self.words.say(Message("score.short_side", seats=seats)) for seats in seating.sides],
            players=deal.details.players,
            dealer=outcome.dealer,
            declarer=outcome.declarer,
            dummy=outcome.opening.dummy,
            firstTrick=deal.deal.first_trick,
            trumps=outcome.trumps if outcome.trumps in SUITS else None,
            vulnerable=[seat for seat in seating.seats if is_vulnerable(outcome.vul, seating.side_of(seat))],
            others=[
                self._text(Message("stops.not_your_turn", rule=rule_name(outcome.rules, "turn"), due=due))
                for due in (*ALL_SEATS, None)
            ],
            plays=[(played.seat, CODES[played.card]) for played in outcome.steps.cards],
            said=list(self._said(deal)),
            auction=bool(deal.deal.auction) and outcome.dealer is not None,
            frames=list(self._frames(deal, sitting)),
        )
        if sitting and sitting.askers and not deal.main:
            self.is_quiz = True
            line["homework"] = sitting.data(self.words)
        return line

    def _said(self, deal: WriteUp) -> Iterator[Said]:
        alerts = {mark.spot for mark in deal.deal.marks if mark.kind == "alert"}
        blind = {("bids", index) for index, bid in enumerate(deal.deal.bids) if bid.blind}
        spoken = [(stop, stop.said) for stop in deal.stops if stop.said]
        for (stop, (seat, shown)), move in zip(spoken, deal.outcome.steps.spoken, strict=False):
            said = Said(seat=seat, text=self.words.marked(shown))
            if move.spot in alerts:
                said["alert"] = True
            if move.spot in blind:
                said["blind"] = True
            if meanings := [note for note in stop.notes if note.kind == "explanation"]:
                said["meaning"] = "".join(map(self.note_html, meanings))
            elif stop.meaning:
                said["shows"] = self._text(stop.meaning)
            yield said

    def _frames(self, deal: WriteUp, sitting: PupilsDeal | None) -> Iterator[Frame]:
        carried: dict[str, object] = {}
        records = records_so_far(deal.outcome, deal.stops, deal.details)
        what_if = WhatIf(deal, self._text) if deal.costs or deal.prospects else None
        for number, stop in enumerate(deal.stops):
            frame = self._at_start(deal) if number == 0 else Frame()
            frame.update(_table_of(deal, stop))
            if not stop.played:
                frame.update(_hands_at(deal, stop))
            frame.update(self._scores(deal, stop))
            frame.update(self._commentary(deal, stop))
            frame.update(self._asides(deal, stop, deal.head_notes if number == 0 else []))
            if sitting and sitting.askers:
                frame["sitter"] = sitting.sitter_at(stop)
            if what_if:
                frame.update(what_if.at(stop))
            if self.with_records:
                frame["record"] = next(records)
            news = {
                key: value for key, value in frame.items() if key not in _CARRIED or carried.get(key) != value
            }
            carried |= news
            yield cast(Frame, news)

    def _at_start(self, deal: WriteUp) -> Frame:
        outcome = deal.outcome
        total = deal.results.running(outcome.before if outcome.after else None, None)
        heading = Message("labels.heading", what=outcome.rules.game.title, vul=outcome.vul)
        return Frame(total=self._text(total), contract=self._text(heading), settled=False)

    def _scores(self, deal: WriteUp, stop: Stop) -> Frame:
        """What a stop changes in the contract, the tricks and the totals."""
        outcome, frame = deal.outcome, Frame()
        if stop.settles:
            what = deal.results.contract if deal.results.contract_parts else outcome.rules.game.title
            frame["contract"] = self._text(Message("labels.heading", what=what, vul=outcome.vul))
            frame["settled"] = True
        if stop.kind == "trick":
            won = tricks_won(outcome, stop.played // outcome.seating.size)
            frame.update(_tricks(deal, outcome.seating.side_totals(won), won))
        if stop.kind == "score":
            frame["total"] = self._text(deal.results.running(outcome.after, outcome.score))
        if stop.kind in ("score", "end") and outcome.tricks:
            frame.update(_tricks(deal, outcome.tricks, outcome.settlement.tricks_by_seat))
        if stop.kind in ("score", "end") and outcome.complete:
            frame["closing"] = "laid-out" if outcome.steps.finished else "as-left"
        return frame

    def _commentary(self, deal: WriteUp, stop: Stop) -> Frame:
        choice, rules = stop.choice, deal.outcome.rules
        frame = Frame(
            kind=stop.kind,
            what=self._text(stop.happened),
            next=self._text(choice.words),
            rule=self._rule(rules, stop.rule),
            given=stop.rule_was_given,
        )
        if choice.blind:
            frame["blind"] = self._text(choice.blind)
        if stop.blind_rule:
            frame["blindRule"] = self._rule(rules, stop.blind_rule)
        if choice.barred:
            frame["barred"] = self._text(choice.barred)
        if choice.position and stop.played == deal.outcome.cards_played:
            frame["unplayed"] = self._text(Message("labels.unplayed", claimed=deal.deal.claim is not None))
        if stop.count:
            frame["count"] = self._text(stop.count)
        if stop.insights:
            frame["insight"] = self._text(sentences(*stop.insights))
        return frame

    def _asides(self, deal: WriteUp, stop: Stop, first: list[Note]) -> Frame:
        frame, marked = Frame(), self.words.marked
        # What a call means goes with the call.
        notes = first + [note for note in stop.notes if not (stop.said and note.kind == "explanation")]
        if stop.problem:
            frame["problem"] = " ".join(
                marked(each) for each in (stop.problem.said, stop.problem.advice) if each
            )
        if stop.advice:
            frame["advice"] = marked(sentences(*stop.advice))
        if notes:
            frame["notes"] = "".join(map(self.note_html, notes))
        if stop.quizzes:
            frame["quiz"] = Replies(self.words, self.note_html, self._text).at(deal, stop)
        return frame


def _board(deal: WriteUp) -> Message | None:
    """A deal with no number needs no name."""
    main = deal.main or deal
    if not (main.deal.label or main.outcome.index > 1):
        return None
    return Message("score.in_a_row", parts=tuple(filter(None, (main.results.name, main.room))))


def _tricks(deal: WriteUp, by_side: BySide, by_seat: Sequence[int] | None) -> Frame:
    """Players alone have their tricks on their plates, and need no tally."""
    seating, frame = deal.outcome.seating, Frame()
    if by_seat and deal.outcome.rules.game.tricks_by_seat:
        frame["won"] = by_seat
    if seating.partners or "won" not in frame:
        frame["tricks"] = by_side
    return frame


def _table_of(deal: WriteUp, stop: Stop) -> Frame:
    due, size = stop.choice.position, deal.outcome.seating.size
    if due:
        frame = table_at(due, deal.outcome.opening)
    else:
        frame = Frame(played=stop.played, gathered=stop.played - stop.played % size)
    if stop.position:
        # A full trick stays in view until the next card is led.
        frame["gathered"] = stop.position.index - len(stop.position.trick)
    frame.update({"spoken": stop.spoken, "dummy": stop.dummy_down, "trick": deal.section_of(stop)})
    if stop.choice.seat is not None:
        frame["turn"] = stop.choice.seat
    if stop.winner is not None:
        frame["winner"] = stop.winner
    if stop.tried:
        frame["tried"] = stop.tried[0], CODES[stop.tried[1]]
    return frame


def _holdings_at(deal: WriteUp, stop: Stop) -> Holdings | None:
    outcome = deal.outcome
    if outcome.cardplay.holdings and (stop.phase != "before" or stop.choice.position):
        return outcome.cardplay.holdings
    return outcome.holdings and outcome.holdings.after_passing(outcome.opening.passed[: stop.passed])


def _hands_at(deal: WriteUp, stop: Stop) -> Frame:
    """The hands as dealt, and then as each pass leaves them."""
    holdings, rules = _holdings_at(deal, stop), deal.outcome.rules
    if holdings:
        hands = [Hand(holdings.known[seat], holdings.small[seat]) for seat in ALL_SEATS]
        sizes = [holdings.size] * len(ALL_SEATS)
    else:
        hands = [Hand(deal.held(seat).cards) for seat in ALL_SEATS]
        sizes = [hand.cards.bit_count() or rules.setup.hand_size for hand in hands]
    return Frame(hands=[laid_out(hand, rules.pack(NOTRUMP)) for hand in hands], sizes=sizes)
