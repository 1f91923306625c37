"""The events and ledgers of thousands of deals, held to a replay that shares no code with the narrator."""

import re
from collections import Counter

import pytest

from handrec.analysis.ledger import short_trump_hand
from handrec.analysis.themes import THEMES, themes_of
from handrec.narrate.story import thread_of
from tests.narrate.test_highlights import CASHED, ON_TOP, record
from tests.narrate.test_stories import Replay, deals
from tests.robots.test_cardplay import at_the_end
from tests.support import outcome as outcome_of


def cards_of(words):
    """Every card in a list of cards with their owners."""
    if "card" in words.arguments:
        return [words.arguments["card"]]
    groups = [group.arguments for group in words.arguments["groups"]]
    return [card for group in groups for card in (group["first"].arguments["card"], *group["more"])]


class Check:
    """One method for each sentence, which takes the sentence's own arguments."""

    def __init__(self, replay, declarer, event):
        self.replay, self.declarer, self.at, self.trick = replay, declarer, event.at, replay.tricks[event.at]
        self.suit = self.trick["cards"][0] // 13

    def held(self, seat, suit, at=0):
        hand = self.replay.tricks[at]["hands"][seat % 4] if at < 13 else ()
        return [card for card in hand if card // 13 == suit]

    def theirs(self, suit, at):
        return self.held(self.declarer + 1, suit, at) + self.held(self.declarer + 3, suit, at)

    def is_ours(self, seat):
        return seat % 2 == self.declarer % 2

    def is_master(self, card, at):
        return card > max(self.theirs(card // 13, at), default=-1)

    def wins(self, card):
        return any(trick["best"] == card and self.is_ours(trick["winner"]) for trick in self.replay.tricks)

    def are_made_good(self, good):
        for card in cards_of(good) if good else ():
            assert not self.is_master(card, self.at)
            assert self.is_master(card, self.at + 1)
        # Equals of those named may be the ones that win.
        later = [t["best"] for t in self.replay.tricks[self.at + 1 :] if self.is_ours(t["winner"])]
        assert not good or any(card // 13 == cards_of(good)[0] // 13 for card in later)

    def has_split(self, split, suit):
        assert sorted(split) == sorted(len(self.held(self.declarer + each, suit)) for each in (1, 3))

    def ruffs_by(self, seat):
        ruffs = [
            trick for trick in self.replay.tricks if trick["winner"] == seat % 4 and self.replay.ruffed(trick)
        ]
        return Counter(trick["cards"][0] // 13 for trick in ruffs)

    def wins_under(self, card, seat, honours):
        assert cards_of(card) == [self.trick["best"]]
        assert set(honours) <= set(self.held(seat, self.suit, self.at))
        assert min(honours) > self.trick["best"]

    def finesse_holds(self, declarer, card, seat, honours, ducked, again):
        self.wins_under(card, seat, honours)
        assert self.is_ours(self.trick["leader"])
        assert seat == (self.trick["leader"] + (3 if ducked else 1)) % 4
        missing = [each for each in self.theirs(self.suit, self.at) if each > self.trick["best"]]
        kept = self.held(self.trick["leader"] + 2, self.suit, self.at + 1)
        is_towards = ducked and len(missing) == 1 and min(kept) < self.trick["best"] == self.trick["cards"][2]
        assert is_towards or max(kept) > min(missing)

    def finesse_covered(self, declarer, card, cover, won, good):
        assert [*cards_of(card), *cards_of(cover), *cards_of(won)] == sorted(self.trick["cards"][:3])
        self.are_made_good(good)

    def finesse_loses(self, declarer, card, won, good):
        assert cards_of(won) == [self.trick["best"]] == [self.trick["cards"][3]]
        assert cards_of(card) == [max(self.trick["cards"][:3])]
        self.are_made_good(good)

    def finesse_forces(self, declarer, card, won, seat, honours):
        self.finesse_loses(declarer, card, won, None)
        assert cards_of(card)[0] < honours[0] < self.trick["best"]
        assert honours[0] in self.held(self.trick["leader"] + 1, self.suit, self.at)

    def towards(self, declarer, card, seat, honours, again):
        self.wins_under(card, seat, honours)
        assert (seat, self.trick["best"]) == ((self.trick["leader"] + 1) % 4, self.trick["cards"][2])

    def leads_away(self, card, seat, honours, lead):
        assert lead == (None if self.at else self.trick["cards"][0])
        self.wins_under(card, seat, honours)
        assert seat == self.trick["leader"]

    def slips_past(self, card, seat, honours, trick):
        self.wins_under(card, seat, honours)
        assert trick == self.at + 1

    def finesse_marked(self, declarer, card, seat, honours, void, suit, split):
        self.wins_under(card, seat, honours)
        self.has_split(split, suit)
        earlier = [at for at in range(self.at) if self.replay.tricks[at]["cards"][0] // 13 == suit]
        assert not self.held(void, suit, earlier[-1])

    def ducks(self, declarer, card, won, suit, split):
        self.has_split(split, suit)
        assert cards_of(won) == [self.trick["best"]] < cards_of(card)
        assert cards_of(card)[0] in self.held(self.trick["leader"] + 3, suit, self.at)

    def leads_trumps(self, declarer, rounds, lost, split):
        led = [t for t in self.replay.tricks[: self.at + 1] if t["cards"][0] // 13 == self.replay.trumps]
        led = [t for t in led if self.is_ours(t["leader"])]
        assert len(led) == rounds
        assert set(cards_of(lost) if lost else ()) == {
            t["best"] for t in led if not self.is_ours(t["winner"])
        }
        assert lost or self.theirs(self.replay.trumps, self.at + 1)

    def lead_promotes(self, good):
        assert (self.at, self.trick["best"]) == (0, self.trick["cards"][0])
        self.are_made_good(good)

    def promotes(self, gone, several, good, more=None, way=None):
        assert set(cards_of(gone)) <= {trick["best"] for trick in self.replay.tricks[: self.at + 1]}
        assert min(cards_of(gone)) > max(cards_of(good))
        self.are_made_good(good)

    def drives_out(self, spent, gone, good):
        assert self.trick["cards"].index(*cards_of(spent)) < self.trick["cards"].index(*cards_of(gone))
        self.promotes(gone, False, good)

    def falls(self, fallen, won, drops, good, trick):
        assert trick == self.at + 1
        [card] = cards_of(fallen)
        assert card in self.trick["cards"]
        assert card > max(cards_of(good))
        assert not drops or [card] in [self.held(seat, self.suit, self.at) for seat in range(4)]
        self.are_made_good(good)

    def captured(self, card, won):
        at = self.trick["cards"].index(self.trick["best"])
        assert cards_of(card) + cards_of(won) == list(self.trick["cards"][at - 1 : at + 1])
        assert not self.is_ours(self.trick["winner"])

    def no_drop(self, declarer, cards, honour):
        [missing] = cards_of(honour)
        assert missing in self.theirs(self.suit, self.at + 1)
        assert sorted(cards_of(cards)) == list(range(missing + 1, 13 * self.suit + 13))

    def long_suit(self, suit, split, thrown, lost, ruffed, cards):
        self.has_split(split, suit)
        self.are_made_good(cards)
        rounds = [trick for trick in self.replay.tricks[: self.at + 1] if trick["cards"][0] // 13 == suit]
        assert not self.theirs(suit, self.at + 1)
        assert lost == sum(not self.is_ours(trick["winner"]) for trick in rounds)

    def no_split(self, suit, split, hoped):
        self.has_split(split, self.replay.trumps if suit is None else suit)
        assert split[0] > hoped[0] and sum(split) == sum(hoped)

    def holds_up(self, seat, card, round, suit, cut_off):
        rounds = [trick for trick in self.replay.tricks if trick["cards"][0] // 13 == suit]
        assert rounds[round - 1]["best"] == card.arguments["card"] > self.trick["best"]
        assert (self.trick["leader"] - seat) % 2 == (self.trick["winner"] - seat) % 2 == 1
        assert cut_off is None or self.held(cut_off, suit, self.at + 1)
        assert cut_off is None or not self.held(
            cut_off, suit, self.replay.tricks.index(rounds[round - 1]) + 1
        )

    def unstopped(self, suit, tricks, later, more, stopper, declarer, never):
        rounds = [trick for trick in self.replay.tricks[self.at :] if trick["cards"][0] // 13 == suit]
        assert [self.is_ours(trick["winner"]) for trick in rounds] == [False] * (tricks + later)
        assert rounds[:tricks] == self.replay.tricks[self.at : self.at + tricks]

    def stranded(self, cards, several, in_dummy):
        seat = (self.declarer + 2 * in_dummy) % 4
        assert all(seat not in (trick["leader"], trick["winner"]) for trick in self.replay.tricks[self.at :])
        assert all(
            self.is_master(card, self.at) and card in self.trick["hands"][seat] for card in cards_of(cards)
        )

    def top_tricks(self, declarer, tricks):
        run = list(enumerate(self.replay.tricks))[self.at + 1 - tricks : self.at + 1]
        assert len(run) == tricks
        assert all(self.is_ours(trick["winner"]) and self.is_master(trick["best"], at) for at, trick in run)
        assert not any(self.is_ours(trick["winner"]) for trick in self.replay.tricks[: run[0][0]])

    def draws(self, declarer, rounds, left, trick):
        assert self.theirs(self.replay.trumps, trick - 1)
        assert not self.theirs(self.replay.trumps, trick)
        assert left or rounds == sum(
            each["cards"][0] // 13 == self.suit for each in self.replay.tricks[:trick]
        )

    def bad_break(self, split, seat):
        self.has_split(split, self.replay.trumps)
        assert split[0] - split[1] >= 3
        assert not self.held(seat, self.suit, self.at)

    def ruffs(self, declarer, suits, in_dummy):
        assert Counter(dict(suits)) == self.ruffs_by(declarer + 2 * in_dummy)

    def stops_by_ruffing(self, declarer, card, suit, good):
        if good:
            self.are_made_good(good)
        before = self.replay.tricks[self.at - 1]
        assert before["cards"][0] // 13 == suit == self.suit
        assert (self.is_ours(self.trick["leader"]), self.is_ours(self.trick["winner"])) == (False, True)
        assert self.replay.ruffed(self.trick)
        assert all(
            each < self.trick["cards"][0]
            for seat in (declarer, declarer + 2)
            for each in self.held(seat, suit, self.at)
        )

    def crossruffs(self, declarer, in_dummy, in_hand):
        self.ruffs(declarer, in_dummy, True)
        self.ruffs(declarer, in_hand, False)

    def defender_ruffs(self, seat, suits, over, master):
        assert Counter(dict(suits)) == self.ruffs_by(seat)

    def throws(self, declarer, honours, suits, from_dummy, on):
        thrown = self.trick["cards"][(declarer + 2 * from_dummy - self.trick["leader"]) % 4]
        assert thrown // 13 not in (self.suit, self.replay.trumps)
        assert not self.is_master(thrown, self.at)
        if "suit" in on.arguments:
            assert on.arguments["suit"] == self.suit
        else:
            assert all(map(self.wins, cards_of(on)))

    def loser_on_loser(self, declarer, thrown, won):
        assert cards_of(won) == [self.trick["best"]]
        assert self.trick["cards"][2] // 13 == thrown != self.suit
        assert self.held(self.trick["leader"] + 2, self.replay.trumps, self.at)

    def unguards(self, seat, card, good, several, trick):
        assert card in self.trick["cards"]
        assert card // 13 != self.suit
        assert all(self.wins(each) and not self.is_master(each, self.at) for each in cards_of(good))


def check_reckoning(replay, thread, won):
    """The ledger names every trick, and only a failed contract is given reasons, each of which holds."""
    outcome, said = thread.outcome, list(thread.reckoning())
    parts = [part.arguments for part in said[0].arguments["parts"]] if won else []
    assert sum(part.get("won") or part.get("tricks", 1) for part in parts) == len(won)
    for part in (part for part in parts if "counted" in part):
        assert part["won"] + sum(tricks for _, tricks, _ in part["missing"]) == part["counted"]
    assert bool(thread.denials) == (len(won) < outcome.opening.target)
    lost = [trick for at, trick in enumerate(replay.tricks) if at not in won]
    hands = replay.tricks[0]["hands"]
    ours = hands[outcome.declarer] | hands[(outcome.declarer + 2) % 4]
    for denial in thread.denials:
        tricks = [replay.tricks[trick.number] for trick in denial.tricks]
        assert denial.kind in ("had_enough", "no_drop") or all(trick in lost for trick in tricks)
        if denial.kind == "put_off":
            leads = [t for t in replay.tricks if t["cards"][0] in ours]
            assert set(denial.cards) <= {trick["best"] for trick in leads} & ours
        elif denial.kind == "no_drop":
            assert all(trick["best"] in ours and trick["best"] > denial.cards[0] for trick in tricks)
            assert denial.cards[0] in {trick["best"] for trick in lost}
        elif denial.kind == "on_top":
            assert not any(
                card // 13 == t["best"] // 13 and card > t["best"] for t in tricks for card in ours
            )
        elif denial.kind in ("misplaced", "unfinessed"):
            [trick], [source] = tricks, denial.sources
            in_front = (outcome.declarer + (1 if source.in_dummy else 3)) % 4
            assert trick["best"] == denial.cards[0]
            assert (trick["winner"] == in_front) == (denial.kind == "unfinessed")
        elif denial.kind == "finesse_lost":
            assert all(trick["cards"][0] in ours and trick["best"] == trick["cards"][3] for trick in tricks)
        elif denial.kind == "ruffs":
            assert tricks == [t for t in filter(replay.ruffed, lost) if denial.seat in (None, t["winner"])]
        elif denial.kind == "must_follow":
            assert all(card // 13 == denial.suit for t in tricks for card in t["cards"] if card in ours)
        elif denial.kind == "set_up":
            after = replay.tricks[denial.played.trick_number :]
            assert after[0]["best"] == denial.played.card in ours
            assert all(t in after and t["best"] // 13 == denial.suit for t in tricks)
            assert all(t in lost for t in after[1:] if t["cards"][0] // 13 == denial.suit)
        elif denial.kind == "no_entry":
            assert set(denial.cards) <= ours - {trick["best"] for trick in replay.tricks}
        elif denial.kind == "no_ruff":
            assert not {card // 13 for card in tricks[0]["hands"][denial.seat]} & {denial.suit, replay.trumps}


def made_from_the_top():
    """Too rare to be left to chance."""
    return at_the_end(outcome_of(record(ON_TOP, f"{CASHED}, CQ SJ C4 C8", "1NT")))


@pytest.mark.parametrize("game", ["minibridge", "bridge"])
def test_every_event_is_true_and_the_ledger_sums_to_the_tricks(game):
    themes = set()
    for outcome in (*deals(game, 1000), made_from_the_top()):
        replay, thread = Replay(outcome), thread_of(outcome)
        won = [at for at, trick in enumerate(replay.tricks) if trick["winner"] % 2 == outcome.declarer % 2]
        assert list(thread.course.ledger) == won
        assert Counter(thread.course.ledger.values())["sure"] <= thread.course.count.total
        for event in thread.events:
            getattr(Check(replay, outcome.declarer, event), event.words.id.rpartition(".")[2])(
                **event.words.arguments
            )
        check_reckoning(replay, thread, won)
        themes |= (found := themes_of(outcome))
        if "crossruff" in found and short_trump_hand(outcome) == thread.course.dummy:
            assert "ruff-in-dummy" in found
        if "finesse" in thread.course.ledger.values():
            assert "finesse" in found
            assert any(re.search("finesse|towards", said.id) for said in thread.highlights(0))
        assert ("finesse" in found) == any(re.search("finesse|towards", e.words.id) for e in thread.events)
    assert themes >= {theme.name for theme in THEMES}
