"""A hint's reasons are true of the deal, and come from the seat's view alone."""

from random import Random

import pytest

import handrec
from handrec import Table
from handrec.engine.seat_view import SeatView
from handrec.robots.bot import Bot
from handrec.robots.host import host_type
from tests.robots.hint_claims import CLAIMS, CODES, Truth
from tests.support import HANDS, json_lines, needs_solver
from tests.test_views import cards_seen, look_alike

TABLES = [
    ("minibridge", {}),
    ("bridge", {}),
    ("spades", {}),
    ("spades", {"players": "3"}),
    ("spades", {"players": "2"}),
    ("spades", {"partners": "no"}),
    ("spades", {"nil-pass": "2", "nil-tricks": "bags"}),
    ("spades", {"top-trumps": "BJ LJ D2 S2"}),
    ("spades", {"bidding": "suicide"}),
    ("spades", {"bidding": "mirror"}),
    ("spades", {"minimum-bid": "4", "ten-for": "200"}),
    ("spades", {"first-hand": "itself"}),
]


def turns(game, rules, seed, strays=0.0):
    """Each turn of a deal that the robot plays, but for a share of cards at random."""
    table, random = Table(game, seed=seed, rules=rules), Random(seed)
    if game == "bridge":
        for call in (random.choice(["3NT", "4S", "2H", "1NT"]), "P", "P", "P"):
            table.play(call)
    while table.turn:
        advice = handrec.robot().advise(table.view(table.turn))
        yield table, advice
        is_stray = table.phase == "play" and random.random() < strays
        table.play(random.choice(table.legal_moves()) if is_stray else advice.move)


def false_claims(table, advice, rules):
    truth = Truth(table, advice.move, rules.get("top-trumps", "").split())
    return [claim for claim in advice.claims if not CLAIMS[claim.id](truth, **claim.arguments)]


def check_every_card(game, rules, seed):
    """The expert may choose any card, so the reasons for each legal one are checked."""
    for table, advice in turns(game, rules, seed, strays=0.1):
        every = [advice]
        if table.phase == "play":
            seen = table.view(table.turn)._seen
            bot = host_type(seen.rules.game).bot
            every = [bot.advice_to_play(seen, CODES.index(move)) for move in table.legal_moves()]
        for each in every:
            assert false_claims(table, each, rules) == [], (seed, each.why)
            assert each.why.endswith(".")
            assert "best" not in each.why


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_every_claim_is_true_of_the_deal(game, rules):
    for seed in range(1 if rules else 5):
        check_every_card(game, rules, seed)


@pytest.mark.parametrize(("game", "rules"), [TABLES[at] for at in (0, 1, 2, 3, 5)])
def test_no_word_changes_when_hidden_cards_move(game, rules):
    random, compared = Random(1), 0
    fresh = Table(game, seed=7, rules=rules)
    hands = {seat: fresh.hand(seat) for seat in fresh.view("N").won}
    for table, advice in turns(game, rules, 7):
        view = table.view(table.turn)
        said = [*view.spoken, *((seat, "play", card) for seat, card in view.played)]
        moves = [move for _, _, move in said]
        twin = look_alike(game, rules, hands, moves, cards_seen(table, table.turn, said), random)
        if twin and twin.turn == table.turn:
            compared += 1
            assert handrec.robot().advise(twin.view(twin.turn)).why == advice.why
    assert compared > 20


@pytest.mark.parametrize("game", ["minibridge", "spades"])
def test_most_real_choices_have_a_reason(game):
    said = [
        {claim.id for claim in advice.claims}
        for seed in range(20, 28)
        for table, advice in turns(game, {}, seed)
        if len(table.legal_moves()) > 1
    ]
    explained = ["hints.no_reason" not in ids for ids in said if "hints.equals" not in ids]
    assert sum(explained) > 0.85 * len(explained)


@pytest.mark.parametrize("game", ["minibridge", "spades"])
def test_a_robot_that_only_plays_works_out_no_reason(game, monkeypatch):
    def explained(self: Bot, view: SeatView, card):
        raise AssertionError(card)

    monkeypatch.setattr(Bot, "_explained", explained)
    *_, (_, last) = turns(game, {}, 1)
    with pytest.raises(AssertionError):
        assert last.why


def test_the_expert_gives_reasons_too(cli):
    needs_solver()
    record = f"game: bridge\n{HANDS}contract: 4S by South\nplay:\nHQ H3 H2 HA"
    [hint] = json_lines(cli("hint", "--json", "--expert", "-", stdin=record).out)
    assert "You need nine more tricks" in hint["why"]


def test_a_blind_bid_says_why_it_is_worth_the_gamble():
    rules = {"blind-nil": "200", "blind-behind": "100", "blind-nil-pass": "2"}
    table = Table("spades", seed=1, rules=rules, start={"NS": 300, "EW": 0})
    for bid in ("4", "3"):
        table.play(bid)
    why = handrec.robot().advise(table.view("W", blind=True)).why
    assert why.startswith("Bid blind nil")
    assert "at least 100 points behind" in why
    assert "Partner has bid 4" in why


@pytest.mark.parametrize("start", ["game: spades\n", "game: bridge\ntrumps: none\n"])
def test_an_ending_says_nothing_of_tricks_that_it_does_not_show(cli, start):
    record = f"{start}ending: S to lead\nN: ♠AQ\nE: ♠54\nS: ♠J2\nW: ♠K6\n"
    ran = cli("hint", "-", stdin=record)
    assert ran.out.startswith("Deal 1, South: Lead the")
    assert not {"need", "needs", "made", "bid"} & set(ran.out.replace(",", "").split())


def test_a_ruff_that_nobody_can_beat_has_a_reason_though_a_lower_trump_would_do():
    hands = "N: ♠K ♣AT\nE: ♥T6 ♣K\nS: ♠7 ♣98\nW: ♠2 ♥87\n"
    text = f"game: minibridge\nending: W to lead\n{hands}contract: game in hearts by East\nplay:\nS2 SK"
    view = Table.from_record(handrec.parse(text)).view("E")
    assert "no opponent can go higher" in handrec.robot().advise(view).why


NIL_TO_PLAY = """\
game: spades
dealer: N
N: ♠J732 ♥QT3 ♦T ♣K8532
E: ♠Q854 ♥A872 ♦Q6 ♣T97
S: ♠K ♥64 ♦AJ985432 ♣J4
W: ♠AT96 ♥KJ95 ♦K7 ♣AQ6
bids: E 3, S nil, W 5, N 3
play:
1. E: H2 H4 H5 HT
2. N: CK C7 CJ CA
3. W: D7 DT DQ DJ
4. E: H7 H6 HK H3
5. W: H9 HQ HA C4
6. E: D6 D5 DK S2
7. N: SJ
"""


def test_the_maxim_of_covering_is_not_given_in_front_of_a_nil():
    view = Table.from_record(handrec.parse(NIL_TO_PLAY)).view("E")
    assert "Cover the" not in handrec.robot().advise(view).why


def why_card(text, seat, card):
    seen = Table.from_record(handrec.parse(text)).view(seat)._seen
    return host_type(seen.rules.game).bot.advice_to_play(seen, CODES.index(card)).why


def test_the_bottom_of_a_run_is_not_called_a_fourth_highest_lead():
    hands = "N: K2.KQJ3.J985.K98\nE: A8754.A5.K3.AJ73\nS: J.T9874.Q72.QT62\nW: QT963.62.AT64.54\n"
    text = f"game: bridge\n{hands}contract: 4S by East\n"
    assert "fourth-highest" not in why_card(text, "S", "H7")
    assert "no run" not in why_card(text, "S", "C2")


def test_no_finesse_is_planned_when_every_trick_is_there():
    hands = "N: 984.K42.J54.AQJ3\nE: J3.A76.T963.7642\nS: AQT75.T95.KQ87.9\nW: K62.QJ83.A2.KT85\n"
    play = "D3 D7 DA D4\nHQ H2 H6 H5\nD2 DJ D6 D8\nS4 S3 ST SK\n"
    play += "H3 H4 HA H9\nDT DQ S2 D5\nHJ HK H7 HT\nS8 SJ SQ S6"
    text = f"game: minibridge\ndealer: W\n{hands}contract: part-score in spades by North\nplay:\n{play}"
    assert "finesse" not in why_card(text, "S", "C9")


def test_a_finesse_that_the_contract_does_not_need_is_said_to_be_for_an_extra_trick():
    hands = "N: 86532.KJ9.8532.2\nE: AK7.5.AKJ4.KJT65\nS: 9.T6432.T9.AQ874\nW: QJT4.AQ87.Q76.93\n"
    play = "H3 HA H9 H5\nS4 S5 SK S9\nSA H2 ST S2\nDJ D9 D6 D2\nD4 DT DQ D3"
    text = f"game: bridge\n{hands}contract: 3NT by East\nplay:\n{play}"
    assert "for an extra trick" in why_card(text, "W", "C3")


def test_a_finesse_is_no_hope_once_the_other_defender_has_shown_out():
    hands = "N: QT3.986.T65.AJ98\nE: 9.KQ32.KJ43.QT53\nS: A2.AJT754.A9.K74\nW: KJ87654..Q872.62\n"
    text = f"game: bridge\n{hands}contract: 2H by South\nplay:\nS7 ST S9 S2\nH6 H2 H4 S4"
    assert "no guess: only East can have the ♥K and ♥Q" in why_card(text, "N", "H8")


def test_a_master_led_in_spades_nearly_always_has_a_reason():
    said = [
        advice.why
        for seed in range(12)
        for table, advice in turns("spades", {}, seed)
        if advice.why.startswith("Lead") and table.view(table.turn)._seen.is_master(CODES.index(advice.move))
    ]
    assert 25 * sum("no simple reason" in why for why in said) < len(said)


def club_finesse(west, east, play):
    """South has the ace and queen of clubs. The other missing honours are both red aces."""
    hands = f"N: KQJT.KQJ.432.432\nE: 432.{east}\nS: A98.432.KQJ.AQJT\nW: 765.{west}\n"
    return f"game: minibridge\ndealer: N\n{hands}contract: game in notrump by South\nplay:\n{play}"


ONSIDE = ("A765.A765.65", "T98.T98.K987")
OFFSIDE = ("A765.A765.K5", "T98.T98.9876")


@pytest.mark.parametrize(
    ("seat", "card", "play", "said"),
    [
        ("S", "S8", "S5 ST S2 S9\nD2 D8 DK D5", "for a finesse"),
        ("N", "C2", "S5 ST S2 S8", "by the points announced, only East can have the ♣K"),
        ("S", "CT", "S5 ST S2 S8\nC2 C7", "by the points announced, West cannot have the ♣K"),
    ],
)
def test_a_finesse_is_no_chance_when_the_points_mark_the_honour(seat, card, play, said):
    assert said in why_card(club_finesse(*ONSIDE, play), seat, card)
    assert "finesse" not in why_card(club_finesse(*OFFSIDE, play), seat, card)


def test_no_honour_is_said_to_be_spared_by_leading_away_from_another():
    hands = "N: 876.AQJ42.{}.AJ65\nE: A942.T75.{}.Q83\nS: K53.983.{}.K2\nW: QJT.K6.7543.T974\n"
    text = f"game: bridge\n{hands}contract: 4H by South\nplay:\nSQ S6 SA S3"
    assert "more chance" not in why_card(text.format("6", "QJ8", "AKT92"), "E", "D8")
    assert "♣Q has more chance" in why_card(text.format("K", "962", "AQJT8"), "E", "D2")


def test_an_honour_led_to_force_out_the_ace_is_the_card_named():
    hands = "N: 6432.KJT94.KQ97.\nE: QJ7.A.853.A98763\nS: KT5.Q8765.JT.QT2\nW: A98.32.A642.KJ54\n"
    play = "SQ SK SA S2\nS8 S3 SJ S5\nS7 ST S9 S4\nC2 CJ H4 C3\nDK D3 DT DA\nD2 DQ D5 DJ\nD9 D8 CT D4"
    text = f"game: bridge\n{hands}contract: 4H by North\nplay:\n{play}"
    why = why_card(text, "N", "HJ")
    assert "Use the ♥J to force out" in why and "four winners in hearts" in why


@pytest.mark.parametrize(("north", "west", "covers"), [("A", "98762", False), ("A2", "9876", True)])
def test_a_cover_does_not_force_a_card_that_must_fall_anyway(north, west, covers):
    spare = ("T", "") if north == "A" else ("", "T")
    hands = f"N: 5432.432.{north}.{spare[0]}5432\nE: JT9.JT98.543.J98\nS: AKQ.AKQ.QJ.AKQ76\n"
    hands += f"W: 876.765.KT{west}.{spare[1] or '-'}\n"
    text = f"game: bridge\n{hands}contract: 3NT by South\nplay:\nS6 S2 S9 SA\nDQ"
    assert ("Cover the" in why_card(text, "W", "DK")) == covers
