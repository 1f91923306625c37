"""The worksheet of a deal of Spades."""

from collections.abc import Iterator

from handrec.engine.steps import Played, Position
from handrec.games.spades import nils
from handrec.games.spades.story import bids_made, passes_made
from handrec.games.spades.valuation import sure_tricks
from handrec.games.spades.verbs import bidders, bidding_of, nil_bidders, side_bids, would_win
from handrec.model.cards import SPADES, Card, cards_in
from handrec.model.seating import Seat
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Exercise, Worksheet
from handrec.narrate.game_story import by_side
from handrec.narrate.questions import Quiz, theme_of
from handrec.narrate.stops import Stop


class SpadesWorksheet(Worksheet):
    def before_the_play(self) -> Iterator[Exercise]:
        outcome, seating, holdings = self.outcome, self.outcome.seating, self.outcome.holdings
        # A lesson has its own way to count a hand, which a second one would muddle.
        if holdings and holdings.whole and not (self.states_a_number or theme_of(outcome.deal)):
            pack = outcome.rules.pack(SPADES)
            sure = tuple((seat, sure_tricks(holdings.known[seat], pack)) for seat in sorted(self.seen))
            question = Message("spades/worksheet.sure_tricks", one=len(sure) == 1)
            yield Exercise(question, Message("worksheet.by_seat", values=sure))
        if not self.hides_calls and not self.states_a_number:
            yield from self._on_the_bids()
        # A table of the play would show who led, and so would the order of the bids.
        if outcome.dealer is not None and self.cards_shown is None and not self.hides_calls:
            barred = outcome.rules.setup.lead_rule is not None
            answer = Message("spades/worksheet.leads", seat=seating.left_of(outcome.dealer), barred=barred)
            yield Exercise(Message("spades/worksheet.who_leads"), answer)

    def _on_the_bids(self) -> Iterator[Exercise]:
        outcome, contracts = self.outcome, bidding_of(self.outcome).contracts
        if not contracts:
            return
        sides = side_bids(outcome)
        bids = sentences(
            bids_made(outcome, bidders(outcome)),
            Message("spades/story.side_bids", bids=sides) if sides else None,
        )
        spare = outcome.rules.setup.hand_size - sum(contracts)
        adds_up = outcome.seating.partners and not sides
        needs = Message("spades/worksheet.needs", contracts=by_side(outcome.seating, contracts))
        yield Exercise(
            sentences(bids, Message("spades/worksheet.how_many", adds_up=adds_up)),
            sentences(needs if adds_up else None, Message("spades/worksheet.spare", tricks=spare)),
        )
        passes = tuple(passes_made(outcome))
        if passes and self.hides_hands:
            return  # the cards that passed may not all have been seen
        for seat in nil_bidders(outcome):
            if seat in self.seen and (dangers := nils.dangers_of(outcome, seat)) is not None:
                question = sentences(*passes, Message("spades/worksheet.dangers", seat=seat))
                yield Exercise(question, Message("spades/story.dangers", seat=seat, dangers=tuple(dangers)))
                passes = ()

    def key_card(self) -> Exercise | None:
        """The first chance to choose a cover for a nil, or to lose one of its danger cards."""
        outcome = self.outcome
        for seat in nil_bidders(outcome):
            if nils.dangers_of(outcome, seat) is None or not (outcome.holdings and outcome.holdings.whole):
                continue
            for exit in nils.exits(outcome, seat):
                if exercise := self._cover(exit) or self._play_under(exit.played):
                    return exercise
        return None

    def _cover(self, exit: nils.Exit) -> Exercise | None:
        last, seat = exit.trick.cards[-1], exit.played.seat
        covers = [card for card in last.playable if would_win(last, card)]
        is_partner = last.seat == self.outcome.seating.partner_of(seat) and last.winning == seat
        if (
            not is_partner
            or bidding_of(self.outcome).is_nil(last.seat)
            or not 0 < len(covers) < len(last.playable)
        ):
            return None
        question = Message("spades/worksheet.cover", seat=last.seat, nil=seat)
        return self._choosing(last, question, min(covers, key=lambda card: last.known.pack.rank[card]))

    def _play_under(self, played: Played) -> Exercise | None:
        under = nils.losing_cards(played)
        if len(under) < 2 or played.rule is None or not played.trick:
            return None
        highest = max(under, key=lambda card: played.known.pack.rank[card])
        if highest not in nils.danger_cards(self.outcome, played.seat):
            return None
        return self._choosing(played, Message("spades/worksheet.play_under", seat=played.seat), highest)

    def _choosing(self, at: Played, question: Message, card: Card) -> Exercise:
        cards = tuple(cards_in(at.known.equals(at.seat, card, at.trick)))
        answer = Message(
            "spades/worksheet.cards", card=card, equals=tuple(each for each in cards if each != card)
        )
        return Exercise(question, answer, played=at.index)

    def score_question(self) -> Message:
        outcome, seating, said = self.outcome, self.outcome.seating, list[Message]()
        won = outcome.settlement.tricks_by_seat
        if bidding_of(outcome).bids_itself:
            said.append(Message("spades/worksheet.no_bids"))
        if won:
            tricks = tuple((seat, won[seat]) for seat in seating.seats)
            said.append(Message("spades/worksheet.tricks_go", won=tricks))
        elif outcome.tricks:
            said.append(Message("worksheet.tricks_go", won=by_side(seating, outcome.tricks)))
        return sentences(*said, self._bags(), Message("worksheet.each_score", alone=not seating.partners))

    def _bags(self) -> Message | None:
        bags = [each or 0 for each in self.outcome.before.bags]
        if not any(bags):
            return None
        return Message("spades/worksheet.began_with", bags=by_side(self.outcome.seating, bags))

    def _bids_heard(self, spoken: int | None = None) -> Message | None:
        """Without those that the pupil was asked for."""
        asked = {stop.choice.seat for stop in self.stops if stop.quizzes[0].part == "bids"}
        return bids_made(self.outcome, [seat for seat in bidders(self.outcome)[:spoken] if seat not in asked])

    def before_a_card(self, at: Position) -> Message | None:
        return sentences(self._bids_heard(), self._bags())

    def lead_in(self, stop: Stop, quiz: Quiz, seat: Seat) -> Message | None:
        heard = None if stop.choice.position else self._bids_heard(stop.spoken)
        return sentences(heard, super().lead_in(stop, quiz, seat))
