"""Read the auction and the play, move by move."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from operator import itemgetter
from typing import TypeVar

from handrec.formats.fields import FULL_TRICK, GatheredDeal, trick_size
from handrec.formats.text import keys, moves
from handrec.formats.text.lines import SourceLine, tricks_of
from handrec.formats.text.marks import MarkKeeper
from handrec.formats.text.source import TextSource
from handrec.model.cards import CODES, Card, Hand
from handrec.model.problems import Unreadable
from handrec.model.record import HEAD_PARTS, TOP, Mark
from handrec.model.seating import SEATS, Seat
from handrec.model.spelling import words
from handrec.model.spelling.words import CALL_OF, CARD_OF
from handrec.model.words import Message

T = TypeVar("T")

_LEADERS = {f"{name}:": seat for seat, name in enumerate(SEATS)}
_NUMBERS = [f"{number}." for number in range(15)]
_TAKEN_BACK_BY = re.compile(r"(?:([^:]++):|([^\W\d]++)\s++(?=\S\S)(?!10\s*$))(.*)")
_USUAL_RUN = re.compile(rf"(?:\d++\. [NESW]:{' [SHDC][2-9TJQKA]' * FULL_TRICK}\n\s*+)++")


def read_auction(line: SourceLine, keeper: MarkKeeper) -> tuple[Seat | None, tuple[str, ...]]:
    """The first caller, if one is named, and the calls. The offset of a fault is in the line's value."""
    value, offset = line.value()
    written = value.split()
    if written and not (line.remarks or keeper.waiting) and all(map(CALL_OF.__contains__, written)):
        keeper.arrive(("auction", len(written) - 1))
        return None, tuple(map(CALL_OF.__getitem__, written))
    calls: list[str] = []
    caller, start = moves.first_caller(value)
    for word in moves.auction_words(value, start):
        keeper.reach(offset + word.offset)
        if word.kind == "move":
            call = _at(word, 0, lambda text: words.parse_call(text.replace("!", "")))
            keeper.arrive(("auction", len(calls)), move=True)
            calls.append(call)
        else:
            _mark(keeper, word, 0, "auction")
    return caller, tuple(calls)


class PlayReader:
    """The opening lead and the tricks of one deal."""

    def __init__(self, source: TextSource, keeper: MarkKeeper, hands: Sequence[Hand | None]) -> None:
        self.source, self.keeper, self.hands = source, keeper, hands
        self.cards: list[Card] = []
        self.leaders: list[Seat | None] = []
        self.seats: dict[int, Seat] = {}  # by card, where one that is no lead names its player
        self.winners: dict[int, Seat] = {}  # by trick
        self.lead: Card | None = None
        self.first_trick, self.trick_size = 1, FULL_TRICK

    def take_lead(self, line: SourceLine) -> None:
        """The offset of a fault is in the line's value."""
        value, offset = line.value()
        cards = []
        for word in moves.trick_words(value, 0):
            self.keeper.reach(offset + word.offset)
            if word.kind == "move":
                cards.append(_at(word, 0, words.parse_card))
                self.keeper.arrive(("play", 0), move=True)
            else:
                _mark(self.keeper, word, 0, "play")
        if len(cards) != 1:
            raise Unreadable(Message("errors/moves.long_lead"))
        self.lead = cards[0]

    def take_run(self, run: SourceLine) -> None:
        """Tricks in the writer's own style need no scanning."""
        all_full = len(self.cards) == FULL_TRICK * len(self.leaders)
        if all_full and not self.keeper.waiting and _USUAL_RUN.fullmatch(run.text):
            parts, number = run.text.split(), self.first_trick + len(self.leaders)
            if parts[::6] == _NUMBERS[number : number + len(parts) // 6]:
                self.leaders += map(_LEADERS.__getitem__, parts[1::6])
                del parts[::6], parts[::5]
                self.cards += itemgetter(*parts)(CARD_OF)
                self.source.play.append(run)
                self.keeper.arrive(("play", len(self.cards) - 1))
                return
        for line in tricks_of(run):
            self.take_trick(line)

    def take_trick(self, line: SourceLine) -> None:
        try:
            self._scan(line)
        except Unreadable as fault:
            text = line.text.rstrip()
            if re.match(r"[^\W\d]{3}", text) and moves.trick_start(text).end == 0:
                raise Unreadable(keys.not_understood(text), line.offset, len(text)) from None
            offset, length = fault.offset or line.offset, fault.length or len(text)
            raise Unreadable(fault.message, offset, length, fault.rule) from None

    def _scan(self, line: SourceLine) -> None:
        start, cards = moves.trick_start(line.text), list[Card]()
        leader, named = start.leader, None
        for word in moves.trick_words(line.text, start.end):
            self.keeper.reach(line.offset + word.offset)
            if word.kind == "leader" and leader is None and not cards:  # after a lead that was taken back
                leader = words.parse_seat(word.text)
                continue
            if word.kind == "leader" and cards and not named:
                named = word
                self.seats[len(self.cards) + len(cards)] = words.parse_seat(word.text)
                continue
            if word.kind == "winner" and cards:
                self._take_winner(word, line.offset)
                continue
            if word.kind != "move":
                _mark(self.keeper, word, line.offset, "play")
                continue
            named = None
            cards.append(_at(word, line.offset, words.parse_card))
            if len(cards) > FULL_TRICK:
                message = Message("errors/moves.fifth_card")
                raise Unreadable(message, line.offset + word.offset, word.length)
            self.keeper.arrive(("play", len(self.cards) + len(cards) - 1), move=True)
        if named:
            raise Unreadable(
                Message("errors/people.seat_without_card"), line.offset + named.offset, named.length
            )
        if cards:
            self._check_sizes(len(cards))
            self._check_number(start.number)
            self.cards += cards
            self.leaders.append(leader)
            self.source.play.append(line)

    def _take_winner(self, word: moves.Word, offset: int) -> None:
        if len(self.leaders) in self.winners:
            raise Unreadable(Message("errors/people.second_winner"), offset + word.offset, word.length)
        self.winners[len(self.leaders)] = _at(word, offset, words.parse_seat)

    def _check_sizes(self, following: int) -> None:
        """Before a trick of so many cards is added, those above it must be whole."""
        if not self.leaders:
            return
        earlier = len(self.leaders) - 1
        last = len(self.cards) - earlier * self.trick_size
        first = self.trick_size if earlier else last
        size = trick_size(max(first, following), self.hands)
        for index, played in ((0, first), (earlier, last)):
            if played < size:
                number, short = self.first_trick + index, self.source.tricks[index]
                message = Message("errors/moves.short_trick", number=number, played=played, size=size)
                raise Unreadable(message, short.offset, len(short.text.rstrip()))
        self.trick_size = size

    def _check_number(self, stated: int | None) -> None:
        number = self.first_trick + len(self.leaders)
        if stated is not None and stated != number:
            if self.leaders or not stated:
                raise Unreadable(Message("errors/moves.wrong_number", number=number, stated=stated))
            self.first_trick = stated

    def lead_fault(self) -> Unreadable | None:
        """A fault that shows only when every line has been read."""
        if self.lead is not None and self.cards and self.cards[0] != self.lead:
            line = self.source.lines["lead", 0]
            return Unreadable(Message("errors/moves.other_lead"), line.offset, len(line.text))
        return None

    def fields(self) -> GatheredDeal:
        if self.lead is not None and not self.cards:
            self.source.lines["play", 0] = self.source.lines["lead", 0]
            return {"play": (self.lead,), "leaders": (None,)}
        fields: GatheredDeal = {
            "play": tuple(self.cards),
            "leaders": tuple(self.leaders),
            "first_trick": self.first_trick,
            "trick_size": self.trick_size,
        }
        if self.seats:
            seats = dict(zip(count(0, self.trick_size), self.leaders)) | self.seats
            fields["seats"] = tuple(map(seats.get, range(len(self.cards))))
        if self.winners:
            fields["winners"] = tuple(map(self.winners.get, range(len(self.leaders))))
        return fields


def _mark(keeper: MarkKeeper, word: moves.Word, offset: int, part: str) -> None:
    spot = TOP if keeper.spot[0] in HEAD_PARTS else keeper.spot
    if word.kind == "back":
        named = _TAKEN_BACK_BY.fullmatch(word.text)
        seat, card = (named[1] or named[2], named[3]) if named else ("", word.text)
        code = CODES[_at(word._replace(text=card), offset, words.parse_card)]
        who = _at(word._replace(text=seat), offset, words.parse_seat) if seat else None
        keeper.add(Mark("taken-back", spot, code, seat=who), waits=True)
    elif word.kind == "leader":
        message = Message("errors/moves.second_seat")
        raise Unreadable(message, offset + word.offset, word.length)
    elif word.kind == "winner":
        raise Unreadable(Message("errors/people.winner_without_cards"), offset + word.offset, word.length)
    elif word.kind == "accepted":
        keeper.add(Mark("accepted", spot), waits=True)
    elif word.kind == "awaited":
        keeper.add(Mark("awaited", spot, part))
    elif spot[0] != part:
        raise Unreadable(Message("errors/moves.stray_mark"), offset + word.offset, word.length)
    elif word.kind == "nag":
        keeper.add(Mark("nag", spot, str(int(word.text))))
    else:
        keeper.add(Mark("alert", spot))


def _at(word: moves.Word, offset: int, parse: Callable[[str], T]) -> T:
    try:
        return parse(word.text)
    except Unreadable as fault:
        raise Unreadable(fault.message, offset + word.offset, word.length, fault.rule) from None
