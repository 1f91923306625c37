"""A stop at every move: what happened, what can be done next, and the rule behind it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from handrec.calls import BIDS, DOUBLE, REDOUBLE
from handrec.cards import CODES, Card, Seat, cards_in
from handrec.engine.game import Turn
from handrec.engine.outcome import Outcome
from handrec.engine.play import FOLLOW_SUIT, NOT_BROKEN, NOT_HELD
from handrec.games.bridge.auction import Auction
from handrec.games.minibridge import kinds, legal_contracts
from handrec.games.spades import legal_bids
from handrec.narrate import verbs
from handrec.narrate.advice import Advice, on_bid, on_contract
from handrec.narrate.notes import Note
from handrec.narrate.positions import Moment, Play, Trick
from handrec.narrate.questions import Quiz, card_quiz, spoken_quiz
from handrec.narrate.turning_points import Costs, turning_point
from handrec.problems import Problem
from handrec.record import Mark, Spot


class Phrase(NamedTuple):
    """A macro of `words/stops.jinja`, and its arguments."""

    name: str
    arguments: tuple[Any, ...] = ()


def phrase(name: str, *arguments: Any) -> Phrase:
    return Phrase(name, arguments)


class Choice(NamedTuple):
    """What can be done next."""

    open: Phrase
    blind: Phrase  # for a reader who cannot see that player's hand
    seat: Seat | None = None
    moment: Moment | None = None  # if a card is due
    turn: Turn | None = None  # if a bid or a contract is
    barred: Phrase | None = None  # why the player's other cards may not be played


@dataclass(slots=True)
class Stop:
    kind: str
    happened: Phrase  # only what every seat can see
    rule: str
    choice: Choice
    played: int = 0
    spoken: int = 0
    dummy_down: bool = False
    tried: tuple[Seat, Card] | None = None  # a card that was taken back, or that broke a rule
    problem: Problem | None = None
    insights: list[Phrase] = field(default_factory=list)  # these need all four hands in view
    advice: list[Advice] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    quizzes: list[Quiz] = field(default_factory=list)

    @property
    def trick(self) -> int:
        """The trick that this stop belongs to, from 1. It is 0 before the play and 14 after it."""
        if self.kind in ("card", "trick", "taken-back"):
            return (self.played - (self.kind != "taken-back")) // 4 + 1
        return 14 if self.kind in ("claim", "penalty", "score", "error", "end") else 0


def _waiting(name: str, *arguments: Any) -> Choice:
    return Choice(phrase(name, *arguments), phrase(name, *arguments))


class _Walk:
    def __init__(self, outcome: Outcome, play: Play | None, notes: Sequence[Note], costs: Costs) -> None:
        self.outcome, self.deal, self.play, self.costs = outcome, outcome.deal, play, costs
        self.game = outcome.rules.game
        self.stops: list[Stop] = []
        self.played = self.spoken = 0
        self.dummy_down = False
        self.notes: dict[Spot, list[Note]] = defaultdict(list)
        self.marks: dict[Spot, list[Mark]] = defaultdict(list)
        for note in notes:
            self.notes[note.spot].append(note)
        for mark in self.deal.marks:
            self.marks[mark.spot].append(mark)

    def add(self, kind: str, happened: Phrase, rule: str, *spots: Spot) -> Stop:
        stop = Stop(kind, happened, rule, _waiting("nothing_more"), self.played, self.spoken, self.dummy_down)
        for spot in spots:
            notes = self.notes.pop(spot, [])
            stop.notes += [note for note in notes if note.kind != "question"]
            self.notes["late", 0] += [note for note in notes if note.kind == "question"]
        self.stops.append(stop)
        return stop

    def parts(self, *names: str) -> list[Spot]:
        return [spot for spot in self.notes if spot[0] in names]

    def offer(self, choice: Choice) -> None:
        self.stops[-1].choice = choice

    def ask(self, spot: Spot, move: str | None) -> None:
        """Put the questions about a move, and the notes that go with them, on the stop before it."""
        stop, notes = self.stops[-1], self.notes.pop(spot, [])
        late = spot[0] == "late"
        for note in notes:
            if note.kind != "question":
                (stop.notes if note.before else self.notes[spot]).append(note)
            elif not note.before and not late:
                self.notes[spot].append(note)
            elif stop.choice.moment and self.play:
                stop.quizzes.append(
                    card_quiz(self.play, stop.choice.moment, note, self.costs.get(self.played))
                )
            else:
                stop.quizzes.append(spoken_quiz(self.outcome, stop.choice.turn, note, move))

    def walk(self) -> list[Stop]:
        outcome, deal = self.outcome, self.deal
        size = outcome.holdings.size if outcome.holdings else 13
        opening = (
            phrase("ending", size, outcome.trumps)
            if deal.ending
            else phrase("dealt", outcome.dealer, outcome.vul)
        )
        moves = (
            "bids",
            "points",
            "auction",
            "contract",
            "declarer",
            "play",
            "revokes",
            "claim",
            "result",
            "tricks",
            "listed",
            "score",
            "total",
            "expect",
        )
        self.add(
            "deal",
            opening,
            "ending" if deal.ending else "dealing",
            *(s for s in self.notes if s[0] not in moves),
        )
        if not deal.ending and outcome.holdings:
            openings = {"bids": self.bids, "points": self.points, "auction": self.auction}
            next(walk for part, walk in openings.items() if part in self.game.parts)()
        if self.play and (outcome.contract or outcome.side_bids or deal.play or deal.ending):
            self.cards(self.play)
        self.ask(("late", 0), None)
        self.close()
        return self.stops

    def bids(self) -> None:
        outcome = self.outcome
        seats = list(outcome.speakers)
        first = outcome.leader or 0
        order = seats if outcome.dealer is None else [turn & 3 for turn in range(first, first + 4)]
        made: dict[Seat, Any] = {}
        for seat in order if seats or not outcome.side_bids else ():
            if seat is None:
                continue
            legal = legal_bids(outcome.rules, made.get(seat ^ 2))
            words = phrase("may_bid", seat, tuple(legal))
            if outcome.bids[seat] or not (self.deal.play or self.deal.tricks):
                self.offer(Choice(words, words, seat, turn=Turn(seat, "bids", legal)))
            if not (bid := outcome.bids[seat]):
                return
            spot = ("bids", seats.index(seat))
            self.ask(spot, "blind nil" if bid.blind else str(bid.value))
            partner, made[seat] = made.get(seat ^ 2), bid
            self.spoken += 1
            stop = self.add("bid", phrase("bids", seat, bid, partner), "bid" if bid.value else "nil", spot)
            stop.advice += on_bid(outcome, seat)
        if outcome.side_bids and not seats:
            self.add("bid", phrase("sides_bid", outcome.side_bids), "bid", *self.parts("bids"))

    def points(self) -> None:
        outcome, index = self.outcome, 0
        for number, count in enumerate(self.deal.points):
            said = list(zip(range(index, outcome.spoken), outcome.speakers[index:], count, strict=False))
            said.sort(key=lambda each: ((each[1] or 0) - (outcome.dealer or 0)) & 3)
            total = 0
            for at, (place, seat, figure) in enumerate(said):
                words = phrase("may_announce", seat, bool(number) and not at)
                self.offer(
                    Choice(words, words, seat, turn=Turn(seat or 0, "points", [str(n) for n in range(38)]))
                )
                self.ask(("points", place), str(figure.value))
                self.spoken, total = self.spoken + 1, total + figure.value
                self.add(
                    "points", phrase("announces", seat, figure.value, total, at), "points", ("points", place)
                )
            index += len(count)
        self.declaration()

    def declaration(self) -> None:
        outcome, contract, declarer = self.outcome, self.outcome.contract, self.outcome.declarer
        if declarer is None and not contract:
            return
        self.offer(_waiting("compare_points"))
        if contract and not contract.played:
            self.add("contract", phrase("redeal", outcome.dealer), "redeal", *self.parts("contract"))
            return
        if declarer is not None:
            self.dummy_down = True
            known = (
                (outcome.points[declarer], outcome.points[declarer ^ 2]) if self.deal.points else (None, None)
            )
            self.add(
                "declarer",
                phrase("declares", declarer, outcome.side_points, *known),
                "declarer",
                ("declarer", 0),
            )
            turn = Turn(declarer, "contract", legal_contracts(outcome.rules))
            words = phrase("may_name", declarer, kinds(outcome.rules))
            self.offer(Choice(words, words, declarer, turn=turn))
        if contract:
            self.ask(("contract", 0), contract.words)
            stop = self.add(
                "contract", phrase("names", declarer, contract, outcome.target), "contract", ("contract", 0)
            )
            stop.advice += on_contract(outcome)

    def auction(self) -> None:
        outcome, calls = self.outcome, self.deal.auction
        auction, known = Auction(outcome.dealer or 0), outcome.dealer is not None
        for index in range(outcome.spoken + 1):
            seat, legal = auction.turn if known else None, auction.legal()
            if auction.over or (index == len(calls) and outcome.contract):
                break
            words = phrase("may_call", seat, tuple(legal[:4]), bool(auction.bid))
            self.offer(Choice(words, words, seat, turn=Turn(auction.turn, "auction", legal)))
            if index == outcome.spoken:
                return
            call, spot = calls[index], ("auction", index)
            self.ask(spot, call)
            marked = {mark.kind for mark in self.marks.get(spot, ())}
            happened = phrase("calls", seat, call, auction.bid, "alert" in marked, "accepted" in marked)
            auction.add(call)
            self.spoken += 1
            rule = (
                "double"
                if call in (DOUBLE, REDOUBLE)
                else "insufficient-bid"
                if call in BIDS
                else "auction-over"
            )
            self.add("call", happened, rule, spot)
        if outcome.contract:
            self.offer(_waiting("auction_ends", auction.over))
            self.ask(("contract", 0), None)
            happened = phrase("contract_is", outcome.declarer, outcome.contract, outcome.target)
            rule = "declarer" if outcome.contract.played else "auction-over"
            self.add("contract", happened, rule, *self.parts("auction", "contract", "declarer"))

    def card_choice(self, play: Play, moment: Moment) -> Choice:
        seat, declarer = moment.seat, self.outcome.declarer
        suit = play.pack.suit[moment.trick[0]] if moment.trick else None
        who = seat, declarer if declarer == seat ^ 2 else None
        blind = (
            phrase("must_follow_if_able", *who, suit)
            if moment.trick
            else phrase("may_lead", *who, moment.unbroken)
        )
        if not play.holdings.is_known(seat):
            return Choice(blind, blind, seat, moment)
        hand, legal = moment.hands[seat], tuple(cards_in(moment.legal))
        if len(legal) == 1 and hand == moment.legal:
            words = phrase("last_card", *who, legal[0])
        elif moment.rule == FOLLOW_SUIT:
            words = phrase("must_follow", *who, suit, legal)
        elif moment.trick:
            words = phrase("cannot_follow", *who, suit, bool(hand & play.trumps), bool(hand & ~play.trumps))
        else:
            words = phrase(
                "leads_from", *who, hand != moment.legal, moment.unbroken and not hand & ~play.trumps
            )
        barred = phrase("barred", moment.rule, seat, suit) if hand != moment.legal else None
        return Choice(words, blind, seat, moment, barred=barred)

    def cards(self, play: Play) -> None:
        for moment in play.moments:
            spot = ("play", moment.number)
            self.offer(self.card_choice(play, moment))
            self.taken_back(play, moment, [mark for mark in self.marks.get(spot, ()) if mark.before])
            if spot in self.notes:
                self.ask(spot, None)
            self.card(play, moment)
            if len(moment.trick) == 3:
                self.offer(_waiting("trick_is_full"))
                self.trick(play, play.tricks[moment.number >> 2])
        if not play.finished:
            self.offer(self.card_choice(play, play.end))
            self.taken_back(play, play.end, [mark for mark in self.deal.marks if not mark.before])
            self.ask(("play", self.played), None)

    def taken_back(self, play: Play, moment: Moment, marks: Sequence[Mark]) -> None:
        for mark in marks:
            if mark.kind == "taken-back":
                seat, card, rule = broken_rule(play, moment, mark)
                choice = self.stops[-1].choice
                stop = self.add(
                    "taken-back", phrase("takes_back", seat, card, rule, moment.seat), rule or "taking-back"
                )
                stop.choice, stop.tried = choice, (seat, card)

    def card(self, play: Play, moment: Moment) -> None:
        declarer, card = self.outcome.declarer, moment.card
        suit = play.pack.suit[moment.trick[0] if moment.trick else card]
        how = "leads" if not moment.trick else "follows" if verbs.follows(play, moment) else "plays"
        if how == "plays":
            named = (("overruffs", verbs.overruffs), ("ruffs", verbs.ruffs), ("discards", verbs.discards))
            how = next((name for name, holds in named if holds(play, moment)), how)
        ahead = 0 < len(moment.trick) < 3 and play.pack.winner((*moment.trick, card)) == len(moment.trick)
        breaks = verbs.breaks_spades(play, moment)
        self.played += 1
        lays_down = (
            not self.dummy_down and declarer is not None and self.played >= (self.game.dummy_after or 0)
        )
        self.dummy_down = self.dummy_down or lays_down
        event = (
            "breaks"
            if breaks
            else "dummy"
            if lays_down
            else "covers"
            if verbs.covers_nil(play, moment)
            else None
        )
        happened = phrase("plays", moment.seat, declarer, card, how, suit, ahead, event, not moment.number)
        rules = {
            "leads": NOT_BROKEN if moment.unbroken else "leading",
            "follows": FOLLOW_SUIT,
            "discards": "discarding",
        }
        stop = self.add(
            "card",
            happened,
            "revoke" if how == "plays" else rules.get(how, "ruffing"),
            ("play", moment.number),
        )
        if how == "plays":
            stop.insights.append(phrase("revokes", moment.seat, suit))
        if self.costs and (point := turning_point(self.outcome, self.costs, moment.number)):
            stop.insights.append(phrase("costs", card, point.cost, point.better))

    def trick(self, play: Play, trick: Trick) -> None:
        north_south = sum(not each.winner & 1 for each in play.tricks[: trick.number + 1])
        won = north_south, trick.number + 1 - north_south
        trumped = play.pack.suit[trick.best.card] != trick.suit
        number = trick.number + self.deal.first_trick
        happened = phrase(
            "wins",
            trick.winner,
            trick.best.card,
            trick.suit,
            trumped,
            number,
            won,
            tuple(_events(play, trick)),
        )
        stop = self.add("trick", happened, "winning")
        if trick.number < 11 and (finessed := verbs.finesses(play, trick)) and not trumped:
            stop.insights.append(phrase("finesse", finessed.card, finessed is trick.best))
        elif spent := verbs.drives_out(play, trick):
            stop.insights.append(
                phrase("driven_out", spent.card, trick.best.card, spent.seat & 1, trick.suit)
            )

    def close(self) -> None:
        outcome, deal = self.outcome, self.deal
        if deal.claim is not None and outcome.tricks and not outcome.has("claim") and not outcome.halted:
            self.add(
                "claim", phrase("claims", outcome.declarer, deal.claim), "claim", ("claim", 0)
            ).choice = _waiting("scoring_next")
        elif self.play and self.play.finished and not outcome.halted:
            self.offer(_waiting("all_played", outcome.score is not None))
        if outcome.revokes and outcome.score:
            stop = self.add("penalty", phrase("penalty", outcome), "revoke", *self.parts("revokes"))
            stop.choice = _waiting("scoring_next")
        for problem in outcome.faults:
            stop = self.add("error", phrase("fault", problem.rule), problem.rule)
            stop.problem = problem
            if (
                self.play
                and outcome.fault
                and outcome.fault[1] is problem
                and outcome.fault[0] == ("play", self.played)
            ):
                card = deal.play[self.played]
                stop.tried = (self.play.end.seat, card) if card < 54 else None
                stop.choice = self.card_choice(self.play, self.play.end)
        if not outcome.halted:
            kind = "end" if outcome.score is None else "score"
            self.add(
                kind,
                phrase("result", outcome),
                "score" if outcome.score else "incomplete" if not outcome.complete else "ending",
            )
            self.offer(_waiting("next_deal", outcome))
        self.stops[-1].notes += [note for notes in self.notes.values() for note in notes]


def _events(play: Play, trick: Trick) -> Iterator[tuple[str, int]]:
    if verbs.breaks_nil(play, trick):
        yield "nil-lost", trick.winner
    for side in (0, 1):
        if verbs.makes(play, trick, side):
            yield "makes", side
        if verbs.sets(play, trick, side):
            yield "sets", side
    if verbs.takes_bag(play, trick):
        yield "bag", trick.winner & 1


def broken_rule(play: Play, moment: Moment, mark: Mark) -> tuple[Seat, Card, str | None]:
    """Who played a card that was taken back, the card, and the rule that it broke, if any."""
    card = CODES.index(mark.text)
    holder = next((seat for seat in range(4) if moment.hands[seat] >> card & 1), None)
    seat = mark.seat if mark.seat is not None else moment.seat if holder is None else holder
    if seat != moment.seat:
        return seat, card, "turn"
    if holder == seat:
        return seat, card, None if moment.legal >> card & 1 else moment.rule
    return seat, card, NOT_HELD if card < 54 and not play.may_hold(moment, seat) >> card & 1 else None


def stops_of(
    outcome: Outcome, play: Play | None, notes: Sequence[Note], costs: Costs | None = None
) -> list[Stop]:
    return _Walk(outcome, play, notes, costs or {}).walk()
