"""Stories of thousands of deals, held to a plain replay that shares no code with the narrator."""

import itertools
import re
from random import Random

import pytest

import handrec
from handrec.engine.match import Referee
from handrec.games import rules_for
from handrec.games.declaring.plot import ContractMade, ContractSet, DrawsTrumps, Finessing, TrumpRounds
from handrec.games.spades.plot import BidLost, BidMade, Cover
from handrec.model.cards import card_symbol, cards_in
from handrec.model.record import Head, Record
from handrec.model.seating import SEAT_NAMES
from handrec.narrate.episodes import DrivesOut, Duck, Overruff, Ruff
from handrec.narrate.story import thread_of
from handrec.narrate.stretches import Cash, Crossruff, Exchange, RuffsBetween, Run
from handrec.robots.fresh import fresh_deals
from handrec.robots.host import Host, host_for
from tests.support import GAMES, HANDS, SAMPLES


def deals(game, count):
    """One in five is played by robots, so that sensible play is told as well as wild play."""
    head, random = Head(game=game), Random(1)
    host = host_for(rules_for(head), {})
    plain = host if game == "spades" else Host(rules_for(head), {})  # the games' own are ten times as slow

    def at_random(outcome, table):
        return random.choice(cards_in(table.legal()))

    for seed, (player, share) in enumerate(((at_random, 4), (plain.choose, 1))):
        referee = Referee()
        for deal in fresh_deals(head, host, seed, count * share // 5, player):
            yield referee.judge(deal, rules_for(head))


class Replay:
    def __init__(self, outcome):
        self.trumps, self.tricks = outcome.trumps, []
        hands, leader = [set(cards_in(hand.cards)) for hand in outcome.deal.hands], outcome.opening.leader
        for at in range(0, 52, 4):
            cards = outcome.deal.play[at : at + 4]
            best = max(
                cards, key=lambda card: (card // 13 == self.trumps, card // 13 == cards[0] // 13, card)
            )
            winner = (leader + cards.index(best)) % 4
            self.tricks.append(
                {"hands": hands, "leader": leader, "cards": cards, "best": best, "winner": winner}
            )
            hands, leader = [hand - set(cards) for hand in hands], winner

    def theirs(self, trick, seat, suit):
        return [card for other in (1, 3) for card in trick["hands"][(seat + other) % 4] if card // 13 == suit]

    def ruffed(self, trick):
        return trick["best"] // 13 == self.trumps != trick["cards"][0] // 13

    def cashed(self, trick):
        lead = trick["cards"][0]
        return trick["best"] == lead > max(self.theirs(trick, trick["leader"], lead // 13), default=-1)


def check_trumps(episode, replay, tricks, declarer):
    for trick in tricks:
        assert trick["cards"][0] // 13 == replay.trumps
        assert replay.theirs(trick, declarer, replay.trumps)
    left = set(replay.theirs(tricks[-1], declarer, replay.trumps)) - set(tricks[-1]["cards"])
    assert bool(left) == isinstance(episode, TrumpRounds)


def check_finesse(card, replay, trick, declarer):
    third = trick["hands"][(trick["leader"] + 2) % 4] - set(trick["cards"])
    higher = [each for each in replay.theirs(trick, declarer, card // 13) if each > card]
    assert 0 < len(higher) < 3
    assert trick["leader"] % 2 == declarer % 2
    if trick["cards"][1] > card:  # covered, and captured
        assert card == trick["cards"][0] < trick["cards"][1] < trick["cards"][2]
        return
    kept = [each for each in third if each // 13 == card // 13]
    is_towards = len(higher) == 1 and card == trick["cards"][2] and min(kept) < card
    assert is_towards or min(higher) < max(kept)


def check_episode(episode, replay, declarer):
    tricks = [replay.tricks[trick.number] for trick in episode.tricks]
    first = tricks[0]
    assert [(t.best.card, t.winner) for t in episode.tricks] == [(t["best"], t["winner"]) for t in tricks]
    if not isinstance(episode, Exchange | RuffsBetween):
        assert len({trick["winner"] % 2 for trick in tricks}) == 1
    match episode:
        case Ruff() | Crossruff():
            assert all(map(replay.ruffed, tricks))
        case RuffsBetween():
            assert [replay.ruffed(trick) for trick in tricks] == [False, True] * (len(tricks) // 2)
            assert len({trick["winner"] for trick in tricks[1::2]}) == 1
            assert {trick["winner"] % 2 for trick in tricks[::2]} == {1 - tricks[1]["winner"] % 2}
        case Overruff(first_ruff=ruff):
            assert replay.ruffed(first)
            assert ruff.card // 13 == replay.trumps
            assert first["cards"].index(ruff.card) < first["cards"].index(first["best"])
        case Cash() | Run():
            assert all(map(replay.cashed, tricks))
        case DrawsTrumps() | TrumpRounds():
            check_trumps(episode, replay, tricks, declarer)
        case Finessing(finesse=finesse):
            check_finesse(finesse.played.card, replay, first, declarer)
        case DrivesOut(spent=spent):
            later, suit = replay.tricks[episode.tricks[0].number + 1], first["best"] // 13
            top = max(card for hand in later["hands"] for card in hand if card // 13 == suit)
            assert top not in replay.theirs(later, first["leader"], suit)
            assert spent.card < first["best"]
        case Duck(low=low, kept=kept):
            assert kept in first["hands"][low.seat] - set(first["cards"])
            assert kept > max(replay.theirs(first, low.seat, kept // 13))
            assert (first["winner"] - low.seat) % 2


def check_aside(aside, replay, outcome):
    if isinstance(aside, BidMade | BidLost | ContractMade | ContractSet):
        side = aside.side if isinstance(aside, BidMade | BidLost) else outcome.declarer % 2
        number = aside.trick.number + 1
        won = sum(trick["winner"] % 2 == side for trick in replay.tricks[:number])
        one_too_few = isinstance(aside, BidLost | ContractSet)
        assert outcome.opening.needed_by(side) == (won + 14 - number if one_too_few else won)


@pytest.mark.parametrize("game", GAMES)
def test_every_episode_is_true(game):
    kinds = set()
    for outcome in deals(game, 1000):
        replay, plot = Replay(outcome), thread_of(outcome).plot_type(outcome)
        episodes = list(plot.episodes())
        assert [trick.number for episode in episodes for trick in episode.tricks] == list(range(13))
        for episode in episodes:
            check_episode(episode, replay, outcome.declarer)
            for aside in plot.asides_in(episode):
                check_aside(aside, replay, outcome)
            kinds |= set(map(type, [episode, *plot.asides_in(episode)]))
    own = (
        {Cover, BidMade, BidLost} if game == "spades" else {Finessing, DrawsTrumps, ContractMade, ContractSet}
    )
    assert kinds >= {Ruff, Overruff, Cash, Run, Crossruff, *own}


@pytest.mark.parametrize("game", GAMES)
def test_every_card_in_the_prose_is_given_to_its_holder(game):
    named = []
    for outcome in deals(game, 100):
        story = handrec.render(Record((outcome.deal,))).partition("```\n\n")[2]
        owners = {
            card_symbol(card): seat
            for seat, hand in enumerate(outcome.deal.hands)
            for card in cards_in(hand.cards)
        }
        for who, card in re.findall(r"(\w+)'s ([♠♥♦♣]\w+)", story):
            assert owners[card] == (
                outcome.opening.dummy if who.lower() == "dummy" else SEAT_NAMES.index(who)
            )
        assert not re.search(r"\||None|  | [,.]|\.\.|,,|in order to|should have", story), story
        sentences = re.split(r"(?<=\.) ", story)
        assert all(one != other for one, other in itertools.pairwise(sentences))
        named.append(len(set(re.findall(r"[♠♥♦♣]\w+", story))))
    assert 4 < sum(named) / len(named) < 16


def story(text, **options):
    return handrec.render(handrec.parse(text), **options)


def test_a_story_stops_at_its_error():
    text = story(
        (SAMPLES / "game-in-spades.hand").read_text(encoding="utf-8").replace("DK DA D2", "DK DA H3")
    )
    before, _, after = text.partition("**Error: Following suit")
    assert "draws trumps" in before
    assert "♦6 2" in after
    assert "420" not in text


def test_advice_is_marked_as_advice():
    text = story(f"game: minibridge\n{HANDS}contract: game in clubs")
    assert re.search(r"> \*\*Advice\.\*\* Trumps are usually .* six clubs\. With nine spades", text)


def test_figures_come_from_the_replay():
    assert "ten is 10, for 420 on 9 spades" in story(
        f"game: minibridge\n{HANDS}contract: game in spades\nresult: "
        f"= {{ ten is [[tricks]], for [[score]] on [[length NS spades]] spades }}"
    )


def test_turning_the_table_turns_the_notes_too():
    text = story(
        f"game: bridge\nboard 2\n{HANDS}contract: 1D by East {{ West's ♦A }}\nlead: SK\nresult: 7", south=True
    )
    assert "North's ♦A" in text
    assert "West leads the ♠K" in text
    assert "East–West vulnerable" in text


@pytest.mark.parametrize("style", ["story", "walkthrough", "worksheet", "sheet"])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"game: bridge\n{HANDS}", "K Q J 8 4"),
        ("game: bridge\ncontract: 4S by S\nresult: 10", "420"),
        ("game: spades\nbids: NS 7, EW 5\ntricks: NS 8, EW 5", "71"),
        (
            "game: minibridge\nN: Axxx.Kxxx.xx.QTx\nS: KQJxx.Ax.KQx.Jxx\ncontract: game in spades\nlead: HQ",
            "A x x x",
        ),
    ],
)
def test_a_thin_record_still_gets_a_page(text, words, style):
    assert words in story(text, style=style)


def test_an_ending_without_a_declarer_names_its_own_trumps():
    hands = "N: .AK.2.\nE: ..3.23\nS: ..4.45\nW: ..A.67\n"
    text = story(
        f"game: bridge\nending:\ntrumps: hearts\n{hands}play:\nDA D2 D3 D4\nC6 HK C2 C4\nHA C3 C5 C7"
    )
    assert "North takes the last two tricks with hearts" in text
