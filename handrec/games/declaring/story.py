"""What the stories of games with a declarer share."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from handrec.analysis.guidelines import Partnership, side_holding
from handrec.analysis.ledger import fruitful_sources
from handrec.analysis.played_deal import PlayedDeal, played_deal
from handrec.analysis.shortfall import Denial, denials, losers_left
from handrec.analysis.themes import Theme
from handrec.engine.outcome import Outcome
from handrec.engine.results import total_of
from handrec.engine.steps import Played
from handrec.games.declaring.game import DeclarerGame
from handrec.games.declaring.plan import count_message
from handrec.games.declaring.plot import DeclarerPlot
from handrec.model.cards import Card, Suit, suit_of
from handrec.model.contracts import Contract
from handrec.model.seating import BySide, Side, opposite, other_side, side_of
from handrec.model.words import Message
from handrec.narrate.cast import Cast
from handrec.narrate.game_story import GameStory, Sentences
from handrec.narrate.highlights import lesson, telling
from handrec.narrate.highlights.events import Event, Teller
from handrec.narrate.highlights.key_moment import key_moment, key_moment_message
from handrec.narrate.highlights.reckoning import ledger_message, shortfall_message
from handrec.narrate.sentences import Subject

_FEW_TRICKS = 4  # so few are told one by one


def partnership_of(outcome: Outcome) -> Partnership | None:
    """What declarer and dummy hold between them, if that is known."""
    return None if outcome.declarer is None else side_holding(outcome.holdings, side_of(outcome.declarer))


def _good_at_the_claim(deal: PlayedDeal) -> Suit | None:
    """The suit that third hand can run, now that second hand's honour has appeared on the last lead."""
    on_the_table = deal.outcome.steps.cards[4 * len(deal.tricks) :]
    if len(on_the_table) != 2 or not deal.is_ours(on_the_table[0].seat):
        return None
    lead, second = on_the_table
    suit = suit_of(lead.card)
    held = deal.ours(second.hands, suit) & second.hands[opposite(lead.seat)]
    theirs = deal.theirs(second.hands, suit)
    if theirs.bit_length() - 1 != second.card or held < 1 << second.card:
        return None
    rest = theirs ^ 1 << second.card
    rounds = max(deal.length(seat, suit, second.hands) for seat in deal.defenders)
    before, after = ((held >> cards.bit_length()).bit_count() for cards in (theirs, rest))
    return suit if before < min(rounds, held.bit_count()) <= after else None


class DeclarerCast(Cast):
    def partners(self, side: Side) -> Subject:
        return Subject(Message("declaring/story.defenders"), None, 13)

    def trumps(self, suit: Suit) -> Message:
        return Message("declaring/story.trumps")

    def a_card_of(self, suit: Suit) -> Message:
        return Message("declaring/story.a_trump") if suit == self.outcome.trumps else super().a_card_of(suit)


class DeclarerStory(GameStory, ABC):
    plot_type = DeclarerPlot

    @abstractmethod
    def other_contract(self, contract: Contract, tricks: int) -> Contract | None:
        """The contract that is worth comparing with this one, for the same tricks."""

    @cached_property
    def cast(self) -> Cast:
        return Cast(self.outcome) if self.outcome.declarer is None else DeclarerCast(self.outcome)

    def terms(self) -> Hashable:
        return self.outcome.contract, self.outcome.declarer

    def departure(self) -> Sentences:
        contract, declarer, target = self.outcome.contract, self.outcome.declarer, self.outcome.opening.target
        if contract and contract.played:
            yield Message("declaring/story.this_time", declarer=declarer, contract=contract, target=target)
        elif contract:
            yield Message("declaring/story.not_this_time")

    def count(self) -> Message | None:
        return count_message(self.outcome)

    def plan(self) -> Message | None:
        if not (teller := self.teller):
            return self.count()
        deal = teller.deal
        used = [source for each in self.denials for source in each.sources if source]
        # What a lesson's declarer picks up in defeat was never the plan.
        is_beaten = self._is_lesson and deal.fails
        fruitful = [] if is_beaten else fruitful_sources(self.outcome, deal.count, deal.ledger)
        told = [(each, source) for each in self._deciding(0) if (source := teller.source(each))]
        # A split can only be told as a letdown if the count has hoped for it.
        used += [source for each, source in told if each.as_reason == "split"]
        used += [*fruitful, *(source for _, source in told)]
        return count_message(self.outcome, deal.count, used, teller.way(3))

    @cached_property
    def course(self) -> PlayedDeal | None:
        return played_deal(self.outcome)

    @cached_property
    def teller(self) -> Teller | None:
        return Teller(self.course, self.cast, self.turning_points) if self.course else None

    @cached_property
    def events(self) -> list[Event]:
        if not self.teller:
            return []
        events = self.teller.events()
        is_brief = self._is_lesson or self._is_on_a_call
        return lesson.to_the_point(self.teller.deal, events) if is_brief else events

    @cached_property
    def _key_card(self) -> Played | None:
        return lesson.key_card(self.outcome, self.main)

    @cached_property
    def _is_lesson(self) -> bool:
        return bool(self._key_card) or lesson.is_on_the_contract(self.main or self.outcome)

    @cached_property
    def _is_on_a_call(self) -> bool:
        return lesson.is_on_a_call(self.main or self.outcome)

    @cached_property
    def denials(self) -> list[Denial]:
        """The reasons that are given for a failed contract. A lesson gives its own."""
        if not self.course or self._is_lesson or self._opens_on_a_slip:
            return []
        found = denials(self.course, seek_chances=self.turning_points is None)
        return [] if self._is_on_a_call and not lesson.blames_the_contract(found) else found

    @cached_property
    def _opens_on_a_slip(self) -> bool:
        """The solver has found the card of declarer's that lost the contract."""
        moment = key_moment(self.outcome, self.turning_points or ())
        return bool(moment and not moment.makes)

    def _deciding(self, start: int) -> list[Event]:
        """None where so little was played that it is all told."""
        if not self.course or len(self.course.tricks) - start <= _FEW_TRICKS:
            return []
        events = [each for each in self.events if each.at >= start]
        if self._opens_on_a_slip or any(each.kind in ("had_enough", "slip") for each in self.denials):
            # The contract could be made as the suits split, so only a bad break is news.
            events = [e for e in events if e.as_reason != "split" or self.course.breaks_badly(e.fact.suit)]
        deciding = [each for each in telling.deciding(self.course, events) if not self._is_a_reason(each)]
        listed_later = any(each.kind == "losers" for each in self.denials)
        if deciding or not listed_later or any(each.always for each in events):
            return deciding
        # The reasons have taken all that was worth telling, and the play needs more than its lead.
        rest = [e for e in events if not self._is_a_reason(e) and self.course.is_in_time(e.fact.trick)]
        return sorted(rest, key=lambda each: -each.weight)[:1]

    def _is_a_reason(self, event: Event) -> bool:
        """What explains the result is told there, and not in the play as well."""
        if event.as_reason == "finesse_lost":
            return any(
                e.kind == "finesse_lost" and list(e.tricks) == [event.fact.trick] for e in self.denials
            )
        kinds = ("unstopped", "unguarded", "run") if event.as_reason == "unstopped" else (event.as_reason,)
        return any(each.kind in kinds and each.suit == event.fact.suit for each in self.denials)

    def _told(self, start: int) -> list[Event]:
        deciding = self._deciding(start)
        told = [each for each in self.events if each in deciding or (each.always and each.at >= start)]
        # A marked finesse says how its suit splits.
        marked = {each.fact.suit for each in told if each.words.id.endswith("finesse_marked")}
        return [each for each in told if each.as_reason != "split" or each.fact.suit not in marked]

    def tells(self, theme: Theme) -> bool:
        told = [event.fact for event in (*self._told(0), *filter(self._is_a_reason, self.events))]
        return any(fact in told for fact in theme.facts(self.outcome))

    def highlights(self, start: int) -> list[Message]:
        if not self.teller or len(self.outcome.steps.tricks) - start <= _FEW_TRICKS:
            return []
        listed_later = any(each.kind == "losers" for each in self.denials)
        key, events = self._key_card, self._told(start)
        events = lesson.with_key_card(self.teller, key, events, start) if key else events
        return list(telling.told(self.teller, events, start, listed_later=listed_later))

    def key_moment(self) -> Message | None:
        points = self.turning_points
        return key_moment_message(self.teller, points) if points is not None and self.teller else None

    def tally(self, won: BySide) -> Message:
        declarer = self.outcome.declarer
        if declarer is None:
            return super().tally(won)
        ours = won[side_of(declarer)]
        return Message(
            "declaring/story.tally", tricks=sum(won), declarer=declarer, won=ours, lost=sum(won) - ours
        )

    def claim(self, won: BySide) -> Message | None:
        outcome = self.outcome
        claim, declarer, holdings = outcome.deal.claim, outcome.declarer, outcome.holdings
        if claim is None or declarer is None or not holdings or outcome.refutes("claim"):
            return None
        more, left = claim - won[side_of(declarer)], holdings.size - sum(won)
        deal = self.course
        losers: tuple[Card, ...] = ()
        # Where so little is played, the cards that are given up are most of the story.
        if deal and not deal.fails and sum(won) <= _FEW_TRICKS and outcome.cards_played == 4 * sum(won):
            losers = tuple(cards) if len(cards := losers_left(deal)) == left - more else ()
        good = _good_at_the_claim(deal) if deal else None
        return Message(
            "declaring/story.claim", declarer=declarer, more=more, left=left, losers=losers, good=good
        )

    def is_ready(self) -> bool:
        return self.outcome.contract is not None

    def closing(self) -> Sentences:
        contract = self.outcome.contract
        return (
            iter([Message("declaring/story.no_score")])
            if contract and not contract.played
            else super().closing()
        )

    def reckoning(self) -> Sentences:
        teller, tricks = self.teller, self.outcome.tricks
        if not teller or not tricks:
            return
        deal, won = teller.deal, tricks[side_of(teller.declarer)]
        is_played_out = self.outcome.steps.finished
        if is_played_out and won != len(deal.won):
            return  # the result was agreed, against the play
        if is_played_out and won:
            yield ledger_message(teller, [trick for event in self._told(0) for trick in event.tricks])
        if self.denials:
            yield shortfall_message(teller, self.denials)

    def hindsight(self) -> Sentences:
        """The same tricks, in another contract that would have scored more."""
        outcome, game, options = self.outcome, self.outcome.rules.game, self.outcome.rules.options
        assert isinstance(game, DeclarerGame)
        contract, declarer = outcome.contract, outcome.declarer
        if not contract or declarer is None or not outcome.tricks or not outcome.working or not outcome.score:
            return
        ours, theirs = side_of(declarer), other_side(side_of(declarer))
        tricks = outcome.tricks[ours]
        other = self.other_contract(contract, tricks)
        working = other and game.score(
            options, replace(outcome.opening, vul=outcome.vul), other, ours, tricks
        )
        if not other or not working:
            return
        score, made = total_of(working), tricks >= (game.target(options, outcome.opening, other) or 0)
        if made and (net := score[ours] - score[theirs]) > outcome.score[ours] - outcome.score[theirs]:
            side = ours if outcome.score[theirs] else None
            yield Message("declaring/story.same_tricks", contract=other, tricks=tricks, score=net, side=side)
