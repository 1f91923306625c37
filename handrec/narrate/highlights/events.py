"""Weigh each fact of a played deal, and put it in a sentence."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, pairwise
from typing import Any, NamedTuple

from handrec.analysis import incidents, shortfall, themes, verbs
from handrec.analysis.count import Kind, TrickSource
from handrec.analysis.declarer import trumps_out
from handrec.analysis.finesse import Finesse
from handrec.analysis.ledger import short_trump_hand
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.themes import Fact
from handrec.analysis.turning_points import TurningPoint
from handrec.engine.steps import Trick
from handrec.model.cards import JACK, NOTRUMP, TEN, Card, Suit, cards_in, rank_of, suit_of
from handrec.model.seating import Seat
from handrec.model.words import Message
from handrec.narrate.cast import Cast

_LATE = 8  # counted from 0. From this trick on, the last trump is no news
_FEW = 2  # so many discards are told card by card


class Event(NamedTuple):
    """One thing that a story can tell, in one sentence."""

    fact: Fact | Finesse
    weight: float  # roughly the tricks that it decided
    words: Message
    tricks: Sequence[Trick] = ()  # those whose outcome it tells
    bears_on: Kind | None = None  # a source in the count
    told_at: Trick | None = None  # if not where the fact shows
    always: bool = False  # it is told whatever else is
    repeats: bool = False  # it happens at each of its tricks, which are given if other events come between
    opens: bool = False  # it tells the opening lead itself
    joins: bool = False  # it is short, and declarer is its subject
    as_reason: shortfall.Kind | None = None  # the reason for failing that would say the same

    @property
    def at(self) -> int:
        """The trick, counted from 0, that gives it its place in the story."""
        return (self.told_at or self.fact.trick).number


def says(name: str, **arguments: object) -> Message:
    return Message(f"declaring/highlights.{name}", **arguments)


def _by_suit(suits: Iterable[Suit]) -> tuple[tuple[Suit, int], ...]:
    return tuple(Counter(suits).items())


class Teller:
    def __init__(self, deal: PlayedDeal, cast: Cast, points: Sequence[TurningPoint] | None = None) -> None:
        """`points` are the solver's, if it was asked."""
        self.deal, self.cast, self.points, self.declarer = deal, cast, points, deal.declarer
        self._ways = cycle((self.way(2), 1 - self.way(2)))  # for a sentence that may come twice

    def events(self) -> list[Event]:
        """In the order of the play and, within one trick, of this list."""
        tellings: list[tuple[Callable[[PlayedDeal], Iterable[Any]], Callable[[Any], Event | None]]] = [
            (themes.bad_break, self._bad_break),
            (themes.defenders_ruffs, self._defenders_ruffs),
            (themes.crossruff, self._crossruff),
            (themes.ruffs_in_one_hand, self._ruffs),
            (incidents.stopping_ruff, self._stopping_ruff),
            (themes.stoppers_kept, self._hold_up),
            (incidents.stoppers_ducked, self._duck),
            (themes.finesses, self._finesse),
            (incidents.uncaptured, self._uncaptured),
            (themes.high_cards_freed, self._promotion),
            (themes.falls, self._fall),
            (incidents.failed_drops, self._failed_drop),
            (incidents.honours_captured, self._captured),
            (themes.top_tricks, self._top_tricks),
            (themes.long_suits, self._long_suit),
            (incidents.failed_splits, self._failed_split),
            (themes.unstopped, self._unstopped),
            (themes.stranded, self._stranded),
            (themes.losers_thrown, self._losers_thrown),
            (incidents.losers_on_losers, self._loser_on_loser),
            (themes.trumps_drawn, self._trumps_drawn),
            (incidents.trumps_conceded, self._trumps_conceded),
            (incidents.guards_given_up, self._guard_given_up),
        ]
        if self.points is not None:
            tellings.append((incidents.endplays, self._endplay))
        events = [event for find, tell in tellings for fact in find(self.deal) if (event := tell(fact))]
        return sorted(events, key=lambda event: event.at)

    def way(self, ways: int) -> int:
        """Which of several wordings this deal gets. It is the same on every run."""
        return sum(cards_in(self.deal.dealt[self.declarer])[: ways + 3]) % ways

    def source(self, event: Event) -> TrickSource | None:
        return self.deal.count.source(event.bears_on, event.fact.suit) if event.bears_on else None

    def cards(self, *cards: Card, own: bool = False) -> Message:
        """Each owner is named once. Declarer is named only among others, and never as their `own` player."""
        by_seat: dict[Seat, list[Card]] = {}
        for card in cards:
            by_seat.setdefault(self.deal.holder(card), []).append(card)
        alone = self.declarer if own or len(by_seat) == 1 else None
        groups = tuple(
            Message("story.cards", first=self.cast.card(seat, first, alone), more=tuple(more))
            for seat, (first, *more) in by_seat.items()
        )
        nested = len(groups) > 1 and any(len(each) > 1 for each in by_seat.values())
        return Message("story.groups", groups=groups, nested=nested)

    def _winners(self, *tricks: Trick) -> Message:
        return self.cards(*(trick.best.card for trick in tricks))

    def _made_good(self, trick: Trick, cards: Sequence[Card], *lost: Trick) -> Message:
        """Of equal cards the highest are named, whichever go on to win, but none above the `lost` tricks."""
        before, after = (self.deal.masters(at.hands, trick.suit) for at in (trick.lead, trick.after))
        new = [card for card in after if card not in before and all(card < t.best.card for t in lost)]
        return self.cards(*new[: len(cards)])

    def _is_after_the_set(self, trick: Trick) -> bool:
        settled = self.deal.settling_trick
        return settled is not None and settled in self.deal.lost and settled.number < trick.number

    # High cards

    def _finesse(self, finesse: Finesse) -> Event | None:
        if finesse.holds:
            held = [each for each in self.deal.finesses.values() if each.holds and each.suit == finesse.suit]
            return self._finesse_holds(held) if finesse is held[0] else None
        trick, good = finesse.trick, self.deal.high_cards_made_good(finesse.trick)
        told = {
            "declarer": self.declarer,
            "card": self.cards(finesse.played.card),
            "won": self._winners(trick),
        }
        second, made_good = trick.cards[1], self._made_good(trick, good) if good else None
        weight = (0.8 if self.deal.fails else 0) + (1.2 if finesse.has_tenace else 0.8) + 0.3 * len(good)
        if finesse.fate == "covered":
            words = says("finesse_covered", **told, cover=self.cards(second.card), good=made_good)
            weight = 1.6 if good else 0.8
        elif finesse.fate == "forces":
            words = says("finesse_forces", **told, seat=second.seat, honours=(cards_in(finesse.honours)[-1],))
        else:
            words = says("finesse_loses", **told, good=made_good)
        reason: shortfall.Kind | None = "finesse_lost" if finesse.fate == "loses" and not good else None
        always = self._is_credited(finesse)
        return Event(finesse, weight, words, (trick,), "finesse", always=always, as_reason=reason)

    def _is_credited(self, finesse: Finesse) -> bool:
        """A story accounts for each trick that its ledger puts down to a finesse."""
        later = (trick for trick in self.deal.rounds[finesse.suit] if trick.number >= finesse.trick.number)
        return finesse.fate != "loses" and any(self.deal.ledger.get(t.number) == "finesse" for t in later)

    def _finesse_holds(self, held: Sequence[Finesse]) -> Event:
        first, ducked = held[0], held[0].fate == "ducked"
        seat = first.trick.cards[3 if ducked else 1].seat
        card, honours = self.cards(first.played.card), cards_in(first.honours & self.deal.dealt[seat])
        told = {"declarer": self.declarer, "card": card, "seat": seat, "honours": tuple(honours)}
        behind = first.trick.cards[3].seat
        rounds = self.deal.rounds[first.suit]
        if any(not verbs.is_in_suit(verbs.card_from(t, behind)) for t in rounds[: rounds.index(first.trick)]):
            split = self.deal.split(first.suit)
            words = says("finesse_marked", **told, void=behind, suit=first.suit, split=split)
        elif first.has_tenace or ducked:
            words = says("finesse_holds", **told, ducked=ducked, again=len(held) - 1)
        else:
            words = says("towards", **told, again=len(held) - 1)
        weight = 1 if ducked else 1.2 + 0.5 * len(held) if first.has_tenace else 1.3
        if all(self.deal.ledger[each.trick.number] == "sure" for each in held):
            weight = 0.5  # the suit had as many tricks without it
        return Event(
            first,
            weight,
            words,
            [each.trick for each in held],
            "finesse",
            always=any(map(self._is_credited, held)),
        )

    def _uncaptured(self, fact: Fact) -> Event | None:
        if rank_of(fact.cards[0]) < TEN:
            return None  # nobody leads away from a nine
        told = {
            "card": self._winners(fact.trick),
            "seat": fact.played[0].seat,
            "honours": tuple(fact.cards[:2]),
        }
        if incidents.is_lead_away(self.deal, fact):
            opens = fact.trick.number == 0
            told["card"] = self.cast.played(fact.trick.best) if opens else told["card"]
            words = says("leads_away", **told, lead=fact.trick.lead.card if opens else None)
            return Event(fact, 1.3, words, fact.tricks, opens=opens)
        return Event(fact, 1.1, says("slips_past", **told, trick=self.cast.number(fact.trick)), fact.tricks)

    def _promotion(self, fact: Fact) -> Event:
        last, gone = fact.trick, self._winners(*fact.tricks)
        good = self._made_good(last, fact.cards, *fact.tricks)
        we_led = self.deal.is_ours(last.lead.seat)
        if we_led and len(fact.tricks) == 1 and (spent := verbs.drives_out(last)):
            words = says("drives_out", spent=self.cards(spent.card), gone=gone, good=good)
        elif last.best.index == 0:
            words = says("lead_promotes", good=good)
        else:
            several, more = len(fact.tricks) > 1, len(fact.cards) > 1
            words = says("promotes", gone=gone, several=several, good=good, more=more, way=next(self._ways))
        weight = 0.4 * len(fact.cards) if fact.suit == self.deal.trumps else 0.7 + 0.5 * len(fact.cards)
        if self.deal.fails and not we_led:
            weight /= 3  # the defenders were only cashing their tricks
        return Event(fact, weight, words, fact.tricks, "promotion")

    def _fall(self, fact: Fact) -> Event | None:
        if any(each.trick is fact.trick for each in incidents.stopping_ruff(self.deal)):
            return None  # it is told with the ruff
        won = None if fact.trick in self.deal.ruffed else self._winners(fact.trick)
        fallen, good = self.cards(fact.played[0].card), self._made_good(fact.trick, fact.cards)
        words = says(
            "falls",
            fallen=fallen,
            won=won,
            drops=themes.is_drop(fact),
            good=good,
            trick=self.cast.number(fact.trick),
        )
        # An opening lead that is ruffed has been told already.
        weight = 0.9 + 0.4 * len(fact.cards) if won or fact.played[0].index else 0
        return Event(fact, weight, words, fact.tricks)

    def _failed_drop(self, fact: Fact) -> Event:
        cards, honour = self.cards(*(t.best.card for t in fact.tricks), own=True), self.cards(*fact.cards)
        words = says("no_drop", declarer=self.declarer, cards=cards, honour=honour)
        return Event(fact, 1.8 if self.deal.fails else 0.6, words, (), "finesse", as_reason="no_drop")

    def _captured(self, fact: Fact) -> Event | None:
        if self.deal.high_cards_made_good(fact.trick):
            return None  # it is told as a promotion
        words = says("captured", card=self.cards(fact.played[0].card), won=self._winners(fact.trick))
        return Event(
            fact, 1.4 if self.deal.fails else 0.5, words, fact.tricks, "finesse", as_reason="offside"
        )

    def _top_tricks(self, fact: Fact) -> Event:
        return Event(fact, 2, says("top_tricks", declarer=self.declarer, tricks=len(fact.tricks)))

    # Long suits

    def _long_suit(self, fact: Fact) -> Event:
        deal, rounds, split = self.deal, fact.tricks, self.deal.split(fact.suit)
        words = says(
            "long_suit",
            suit=fact.suit,
            split=split,
            thrown=themes.owes_to_a_discard(deal, fact),
            lost=sum(trick in deal.lost for trick in rounds),
            ruffed=sum(trick in deal.ruffed and trick in deal.won for trick in rounds),
            cards=self.cards(*fact.cards),
        )
        # Those before declarer's first trick are told with the opening lead.
        conceded = [trick for trick in rounds if deal.won and trick.number > deal.won[0].number]
        return Event(fact, 0.9 + 0.6 * len(fact.cards), words, conceded, "length")

    def _failed_split(self, fact: Fact) -> Event:
        source = self.deal.count.source("length", fact.suit)
        suit = None if fact.suit == self.deal.trumps else fact.suit
        words = says("no_split", suit=suit, split=self.deal.split(fact.suit), hoped=source and source.split)
        weight = 1.5 if self.deal.fails else 1 if suit is None else 0.5
        return Event(fact, weight, words, (), "length", as_reason="split")

    def _hold_up(self, fact: Fact) -> Event:
        deal, taken, ours = self.deal, fact.tricks[-1], self.deal.is_ours(fact.played[0].seat)
        void = [seat for seat in deal.defenders if not deal.length(seat, fact.suit, taken.after.hands)]
        # A defender who had run out in any case is not cut off by the hold-up.
        is_cut_off = ours and len(void) == 1 and deal.length(void[0], fact.suit, fact.trick.after.hands)
        words = says(
            "holds_up",
            seat=self.declarer if ours else taken.winner,
            card=self.cast.own(taken.best),
            round=deal.rounds[fact.suit].index(taken) + 1,
            suit=fact.suit,
            cut_off=void[0] if is_cut_off else None,
        )
        if ours and deal.fails and taken.number >= _LATE:
            return Event(fact, 0.5, words, (taken,))  # it comes too late to bear on the result
        if ours:
            return Event(fact, (1.8 if is_cut_off else 1) if deal.trumps == NOTRUMP else 0.8, words, (taken,))
        return Event(fact, 1.3 if deal.fails else 0.5, words, fact.tricks)

    def _duck(self, fact: Fact) -> Event:
        words = says(
            "ducks",
            declarer=self.declarer,
            card=self.cards(*fact.cards),
            won=self._winners(fact.trick),
            suit=fact.suit,
            split=self.deal.split(fact.suit),
        )
        return Event(fact, 1.7, words, fact.tricks)

    def _unstopped(self, fact: Fact) -> Event:
        deal, stopper = self.deal, themes.last_stopper(self.deal, fact)
        gaps = (at for at, (one, then) in enumerate(pairwise(fact.tricks), 1) if then.number > one.number + 1)
        at_once = next(gaps, len(fact.tricks))
        words = says(
            "unstopped",
            suit=fact.suit,
            tricks=at_once,
            later=len(fact.tricks) - at_once,
            more=any(t.suit == fact.suit and t.number < fact.trick.number for t in deal.lost),
            stopper=None if stopper is None else self.cards(stopper),
            declarer=self.declarer,
            never=themes.has_no_stopper(deal, fact.suit),
        )
        weight = 0.45 * len(fact.tricks)
        if deal.fails:  # the set lists these tricks, so they are news only if there is more to say
            is_news = stopper is not None or themes.has_no_stopper(deal, fact.suit)
            weight = len(fact.tricks) - 1.5 if is_news else 0
        return Event(fact, weight, words, fact.tricks, as_reason="unstopped")

    def _stranded(self, fact: Fact) -> Event | None:
        if themes.had_its_chance(self.deal, fact):
            return None
        in_dummy = fact.trick.lead.seat == self.declarer
        words = says(
            "stranded", cards=self.cards(*fact.cards), several=len(fact.cards) > 1, in_dummy=in_dummy
        )
        return Event(
            fact,
            min(len(fact.cards), len(fact.tricks)) * (1.3 if self.deal.fails else 0.4),
            words,
            as_reason="no_entry",
        )

    # Trumps

    def _trumps_drawn(self, fact: Fact) -> Event:
        last, again = fact.tricks[-1], self.deal.rounds[fact.suit][0] is not fact.trick
        left, trick = trumps_out(fact.trick) if again else None, self.cast.number(last)
        words = says("draws", declarer=self.declarer, rounds=len(fact.tricks), left=left, trick=trick)
        is_too_late = self._is_after_the_set(fact.trick) or (again and last.number >= _LATE)
        return Event(fact, 0, words, fact.tricks, told_at=last, always=not is_too_late, joins=True)

    def _trumps_conceded(self, fact: Fact) -> Event:
        lost = [trick for trick in fact.tricks if trick in self.deal.lost]
        breaks = (*themes.bad_break(self.deal), *incidents.failed_splits(self.deal))
        words = says(
            "leads_trumps",
            declarer=self.declarer,
            rounds=len(fact.tricks),
            lost=self._winners(*lost) if lost else None,
            split=None if any(each.suit == fact.suit for each in breaks) else self.deal.split(fact.suit),
        )
        return Event(fact, 0.9, words, fact.tricks, told_at=fact.tricks[-1])

    def _bad_break(self, fact: Fact) -> Event:
        words = says("bad_break", split=self.deal.split(fact.suit), seat=fact.played[0].seat)
        return Event(fact, 0.7 + len(fact.tricks) * (1 if self.deal.fails else 0.4), words, as_reason="split")

    def _ruffs_by(self, seat: Seat) -> list[Trick]:
        return [trick for trick in self.deal.ruffed if trick.winner == seat]

    def _crossruff(self, fact: Fact) -> Event:
        both = self._ruffs_by(self.deal.dummy), self._ruffs_by(self.declarer)
        in_dummy, in_hand = (_by_suit(trick.suit for trick in tricks) for tricks in both)
        words = says("crossruffs", declarer=self.declarer, in_dummy=in_dummy, in_hand=in_hand)
        return Event(fact, 1 + 0.6 * len(fact.tricks), words, both[0] + both[1])

    def _ruffs(self, fact: Fact) -> Event | None:
        if any(themes.crossruff(self.deal)):
            return None  # which tells them all
        seat, gains = fact.trick.winner, len(fact.tricks)
        suits = _by_suit(trick.suit for trick in self._ruffs_by(seat))
        words = says("ruffs", declarer=self.declarer, suits=suits, in_dummy=seat == self.deal.dummy)
        is_short = seat == short_trump_hand(self.deal.outcome)
        is_routine = self.deal.fails or any(themes.trumps_drawn(self.deal))
        weight = 0.6 + 0.8 * gains if is_short else gains * (0.2 if is_routine else 0.6)
        always = is_short and not self._is_after_the_set(fact.trick)
        return Event(
            fact, weight, words, self._ruffs_by(seat), "ruff", always=always, repeats=True, joins=True
        )

    def _stopping_ruff(self, fact: Fact) -> Event:
        card = self.cast.played(fact.trick.lead)
        falls = [each for each in themes.falls(self.deal) if each.trick is fact.trick]
        good = self._made_good(fact.trick, falls[0].cards) if falls else None
        words = says("stops_by_ruffing", declarer=self.declarer, card=card, suit=fact.suit, good=good)
        weight = 1.3 if falls else 1 if verbs.rank_of(fact.trick.lead) >= JACK else 0.5
        return Event(fact, weight, words, fact.tricks)

    def _losers_thrown(self, fact: Fact) -> Event:
        is_many, on = len(fact.played) > _FEW, self._winners(*fact.tricks)
        small = {verbs.suit_of(each) for each in fact.played if verbs.rank_of(each) < JACK}
        named = [each for each in fact.played if verbs.suit_of(each) not in small and not is_many]
        if is_many and all(trick.suit == fact.suit for trick in fact.tricks):
            on = says("suit_in", suit=fact.suit, in_dummy=fact.trick.winner == self.deal.dummy)
        words = says(
            "throws",
            declarer=self.declarer,
            honours=tuple(each.card for each in named),
            suits=_by_suit(verbs.suit_of(each) for each in fact.played if each not in named),
            from_dummy=fact.played[0].seat == self.deal.dummy,
            on=on,
        )
        return Event(
            fact, 0.8 + 0.6 * len(fact.played), words, fact.tricks, "discard", repeats=True, joins=True
        )

    def _loser_on_loser(self, fact: Fact) -> Event:
        thrown, won = verbs.suit_of(fact.played[0]), self._winners(fact.trick)
        return Event(
            fact, 0.9, says("loser_on_loser", declarer=self.declarer, thrown=thrown, won=won), fact.tricks
        )

    def _defenders_ruffs(self, fact: Fact) -> Event:
        master = verbs.ruffed_master(fact.trick) if len(fact.tricks) == 1 else None
        words = says(
            "defender_ruffs",
            seat=fact.trick.winner,
            suits=_by_suit(trick.suit for trick in fact.tricks),
            over=all(verbs.overruffs(self.deal.outcome, trick.best) for trick in fact.tricks),
            master=self.cast.played(master)
            if master and verbs.is_in_suit(master) and verbs.rank_of(master) >= TEN
            else None,
        )
        return Event(
            fact, len(fact.played) * (1.9 if self.deal.fails else 1), words, fact.tricks, repeats=True
        )

    # The ending

    def _guard_given_up(self, fact: Fact) -> Event:
        played, good = fact.played[0], fact.cards
        told = {"seat": played.seat, "card": played.card, "good": self.cards(*good), "several": len(good) > 1}
        if self.points is not None and incidents.is_squeezed(self.deal, played, self.points):
            suits = tuple(sorted({suit_of(card) for card in cards_in(played.legal)}))
            return Event(fact, 3, says("squeezed", on=self._winners(fact.trick), suits=suits, **told))
        return Event(
            fact, 1.1 + 0.4 * len(good), says("unguards", trick=self.cast.number(fact.trick), **told)
        )

    def _endplay(self, fact: Fact) -> Event:
        won, trick = fact.trick.best, self.cast.number(fact.trick)
        words = says("endplayed", seat=won.seat, won=won.card, trick=trick, suit=fact.suit)
        return Event(fact, 3, words, fact.tricks)
