"""The bidding themes, checked against the system that they were dealt for."""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import handrec
from handrec.engine.match import Referee
from handrec.games import rules_for
from handrec.games.bridge.bidding import read_auction
from handrec.games.bridge.call_lessons import CallLessons, _is_by_the_book, _is_underbid, against, say
from handrec.games.bridge.call_themes import CALL_THEMES, Seen
from handrec.games.bridge.plain_calls import is_plain, is_tame
from handrec.games.bridge.stated_systems import reading_of, systems_to_bid
from handrec.games.bridge.teacher import BridgeTeacher
from handrec.lessons.teacher import pupil_of
from handrec.model.cards import CODES, high_card_points, length_in, mask_of
from handrec.model.contracts import BIDS
from handrec.model.problems import RequestError
from handrec.model.record import Head
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from tests.support import needs_solver, outcome

SYSTEMS = Path(__file__).parents[2] / "samples" / "systems"
ROWS = {"open-a-suit": {"open-major", "open-minor"}, "respond-new-suit": {"new-suit"}}


def table(system, folder=SYSTEMS, **orders):
    head = Head(game="bridge", system=(system, system), folder=folder)
    host = host_for(rules_for(head), orders)
    return BridgeTeacher(host), empty_board(head, host, 2)


def lesson(theme, system="sayc", exception=False, folder=SYSTEMS):
    """The model line, the mistake, the pupil's hand and the place of the question."""
    needs_solver()
    teacher, board = table(system, folder)
    teach = teacher.exception if exception else teacher.lesson
    deal = teach(theme, board, Random(f"2{theme}")).record(play=True, both_ways=True)
    model, pupil, place = Referee().judge(deal, teacher.host.rules), pupil_of(deal), deal.marks[0].spot[1]
    [erred] = model.variations
    assert not model.problems and not erred.problems
    assert deal.marks[0].answer == deal.auction[place] != erred.deal.auction[place]
    assert deal.auction[:place] == erred.deal.auction[:place] and (deal.dealer + place) % 4 == pupil
    ours, theirs = (model.score[side] - erred.score[side] for side in (pupil % 2, 1 - pupil % 2))
    assert ours - theirs >= 100
    assert erred.deal.auction[place] == "P" or not reading_of(erred).shown(pupil).fits(
        deal.hands[pupil].cards
    )
    return model, erred, deal.hands[pupil].cards, place


@pytest.mark.parametrize("theme", CALL_THEMES)
def test_the_answer_is_the_systems_row_and_every_call_fits_its_hand(theme):
    model, _, _, place = lesson(theme)
    reading, hands = reading_of(model), model.deal.hands
    assert reading.meanings[place].ids & ROWS.get(theme, {theme})
    assert not any(reading.remark(at, hands[each.seat].cards) for at, each in enumerate(reading.meanings))


def test_a_teachers_own_range_sets_the_hand_and_the_reason(tmp_path):
    needs_solver()
    rows = '  - {after: "", call: 1NT, shows: 10-11 balanced, id: mini}\n'
    (tmp_path / "mini.yaml").write_text(f"title: Mini\nextends: acol\nrows:\n  Openings:\n{rows}")
    teacher, board = table("mini.yaml", tmp_path)
    deal = teacher.lesson("open-1nt", board, Random(1)).played
    assert 10 <= high_card_points(deal.hands[pupil_of(deal)].cards) <= 11
    assert "10–11 points" in deal.marks[1].text


@pytest.mark.parametrize(("theme", "call"), [("open-1nt", "1NT"), ("takeout-double", "X")])
def test_in_an_exception_the_themes_own_call_is_the_mistake(theme, call):
    _, erred, _, place = lesson(theme, "acol", exception=True)
    assert erred.deal.auction[place] == call and "partner is misled" in erred.deal.marks[0].text


def test_a_theme_that_the_system_lacks_is_refused_with_those_that_it_has():
    teacher, board = table("acol")
    assert "Acol has no row for the theme transfer" in (said := str(teacher.lacks("transfer", board)))
    assert "stayman" in said and not teacher.lacks("stayman", board)
    assert not teacher.lacks("transfer", table("acol-with-transfers.yaml")[1])


def test_an_order_does_not_go_with_a_bidding_theme():
    with pytest.raises(RequestError, match="--fit does not go"):
        table("sayc", fit="major")[0].check("stayman")


@pytest.mark.parametrize("theme", ["open-1nt", "open-a-suit"])
def test_the_pupil_does_not_leap_to_make_up_for_the_slip(theme):
    needs_solver()
    teacher, board = table("sayc")
    for seed in range(4):
        taught = teacher.lesson(theme, board, Random(seed))
        calls, place = taught.mistake.auction, taught.played.marks[0].spot[1]
        for at in range(place + 4, len(calls), 4):
            last = next(BIDS[call] for call in reversed(calls[:at]) if call in BIDS)
            assert calls[at] not in BIDS or BIDS[calls[at]].level <= last.level + 1


def test_partners_opening_is_given_its_usual_meaning():
    model, *_ = lesson("raise-partner")
    assert "opening usually shows 12–21 points" in model.deal.marks[1].text


def test_stayman_finds_a_major_that_the_slip_misses():
    needs_solver()
    teacher, board = table("sayc")
    for seed in range(6):
        deal = teacher.lesson("stayman", board, Random(seed)).record(play=True, both_ways=True)
        model = Referee().judge(deal, teacher.host.rules)
        assert model.variations[0].trumps != model.trumps < 2


@pytest.mark.parametrize(("system", "is_weak"), [("sayc", True), ("acol", False)])
def test_raises_are_simple_invitational_and_to_game(system, is_weak):
    needs_solver()
    teacher, board = table(system)
    reasons = {}
    for seed in range(20):
        question, why = teacher.lesson("raise-partner", board, Random(seed)).played.marks
        reasons[BIDS[question.answer].level] = why.text
        if len(reasons) == 3:
            break
    assert set(reasons) == {2, 3, 4}
    assert ("without high cards" in reasons[4]) == is_weak and "without high cards" not in reasons[2]


def test_a_pupils_hand_is_kept_when_the_last_hand_does_not_suit(monkeypatch):
    teacher, board = table("sayc")
    lessons = CallLessons(teacher.host, "open-a-suit", board, Random(1), is_exception=True)
    lessons.place, lessons.pupil = 1, (lessons.dealer + 1) % 4
    suits, kept = lessons._suits, {}
    monkeypatch.setattr(lessons, "_suits", lambda place, *rest: place < 3 and suits(place, *rest))
    assert lessons._drawn(kept) is None and list(kept) == [1]


def test_a_five_card_overcall_may_be_missed_by_a_pass():
    teacher, board = table("sayc")
    lessons = CallLessons(teacher.host, "overcall", board, Random(1), is_exception=False)
    assert lessons._slips(seen("KQJ94.T8.A76.T83", "1D")) == ["P"]


def test_the_fit_that_stayman_finds_takes_more_tricks_than_notrump(cli):
    needs_solver()
    text = cli("deal", "--game", "bridge", "--theme", "stayman", "--seed", "34423", "--both-ways").out
    in_the_fit, in_notrump = map(int, re.findall(r"result: (\d+)", text))
    assert in_the_fit > in_notrump


def test_a_transfer_names_the_suit_that_partner_is_to_bid():
    model, *_ = lesson("transfer")
    assert f"tells partner to bid {('spades', 'hearts')[model.trumps]}" in model.deal.marks[1].text


def test_the_stronger_suit_is_named_beside_the_longer():
    model, erred, _, place = lesson("open-a-suit")
    stronger = ("spades", "hearts", "diamonds", "clubs")[BIDS[erred.deal.auction[place]].strain]
    assert f"The {stronger} are stronger" in model.deal.marks[1].text


@pytest.mark.parametrize("theme", ["open-a-suit", "respond-new-suit", "overcall", "takeout-double"])
def test_the_model_finds_a_fit_in_the_pupils_suit_in_a_short_auction(theme):
    model, erred, hand, place = lesson(theme)
    partners = model.deal.hands[(pupil_of(model.deal) + 2) % 4].cards
    assert length_in(hand, model.trumps) == max(length_in(hand, suit) for suit in range(4))
    assert length_in(hand | partners, model.trumps) >= 8
    assert all(sum(call != "P" for call in line.deal.auction[place + 1 :]) <= 3 for line in (model, erred))


def seen(hand, *calls):
    """The hand of the player who is next to call, in SAYC."""
    suits = zip("SHDC", hand.split("."), strict=True)
    cards = mask_of(CODES.index(suit + rank) for suit, ranks in suits for rank in ranks)
    board = table("sayc")[1]
    return Seen(cards, read_auction(calls, 0, board.vul, systems_to_bid(board.systems, 0)))


@pytest.mark.parametrize(
    ("theme", "before", "right", "clear", "doubtful"),
    [
        ("open-a-suit", (), "1S", "85432.2.AK5.KQ96", "85432.K.A85.KQ96"),
        ("open-a-suit", (), "1C", "J6.KQ82.AK.J9854", "J6.AK.KQ82.J9854"),
        ("raise-partner", ("1S", "P"), "4S", "QT943.532.4.AJ32", "QT943.532.4.AQ32"),
        ("raise-partner", ("1S", "P"), "4S", "KT74.3.AQJ.Q9852", "KT74.3.Q65.AQJ98"),
        ("raise-partner", ("1H", "P"), "4H", "K42.AKJ3.J7654.T", "542.AKJ3.KJ765.T"),
        ("respond-new-suit", ("1D", "P"), "1H", "Q932.Q5432.7.K85", "J932.75432.Q.K85"),
        ("takeout-double", ("1D",), "X", "A43.Q432.54.AKJ5", "543.Q432.AQ.KQJ5"),
        ("overcall", ("1C",), "1D", "QJ.952.AK976.J96", "QJ95.J96.AK976.2"),
        ("overcall", ("1D",), "2C", "T96.2.A32.AQT732", "T96.32.A32.AQT73"),
        ("overcall", ("1C",), "1S", "AKQ98.T8.A76.T83", "AKQ986.T8.A7.T83"),
    ],
    ids=[
        "a bare king",
        "four diamonds and five clubs",
        "a leap that could be a limit raise",
        "a side suit to show first",
        "a fair side suit in a strong hand",
        "a bare queen",
        "points in their suit",
        "the shape for a double",
        "five cards at the two level",
        "a suit that a doubler would go on to bid",
    ],
)
def test_a_hand_that_teachers_would_argue_over_is_not_asked(theme, before, right, clear, doubtful):
    slips = CALL_THEMES[theme].slips
    assert slips(seen(clear, *before), right) and not slips(seen(doubtful, *before), right)


def takes_for_granted(hand, calls, call):
    player = seen(hand, *calls.split())
    offer = player.reading.offers[0]._replace(call=call, force=None, artificial=False)
    return is_plain(offer, (), player)


QUERIED = {
    "support withheld": ("P 1C 1D P", "P", "K6.Q75.KT74.KT63", "86.Q75.JT74.T963"),
    "selling out with a fit": ("1D X P 1S 2D", "P", "AJT8.K974.A9.Q62", "AJT.K974.A9.Q862"),
    "a fit never shown": ("1D 1H 2C 2H P P", "P", "T4.Q2.AK65.J8632", "T42.Q2.AK6.J8632"),
    "five-card support": ("1C X 1H 2D P P", "P", "AJ8.T974.J.T9864", "AJ8.T974.J4.T986"),
    "selling out with strength": ("1H X P 2C", "P", "K5.AQ654.A953.A5", "K5.AQ654.A953.75"),
    "a good suit": ("1H", "P", "AQJT.43.Q9.A9873", "AQJT.432.Q93.A98"),
    "a good suit at the three level": ("1S P 2S", "P", "86.KQJT4.KJ97.K4", "862.KQJT4.J97.K4"),
    "enough to invite": ("1NT P", "P", "QJ2.KJ3.J53.9864", "QJ2.KJ3.953.9864"),
    "a strong hand": ("1S", "P", "A3.AQ65.KQJ9.832", "A32.Q652.KQJ9.83"),
    "the last word over one of a suit": ("1C P P", "P", "AQ.AQJ5.875.T543", "A2.QJ65.875.T543"),
    "1NT left in with a singleton": ("1S P 1NT P", "P", "AKJ65.8765.5.KQJ", "AKJ65.876.54.KQJ"),
    "a response dropped with extra points": ("P P 1C P 1D P", "P", "A64.T64.K63.AKQ5", "964.T64.K63.AKQ5"),
    "a response dropped with two cards": ("P P 1H P 2D P", "P", "AK7.98732.97.KQT", "AK7.98732.972.KQ"),
    "notrump with a singleton": ("1C P", "1NT", "9.754.QT42.AJ654", "93.754.QT42.AJ65"),
    "a bid on nothing": ("1C 1NT", "2C", "65.J976.KT2.9874", "65.K976.KT2.9874"),
    "a minimum that accepts": ("1S P 3S P", "4S", "JT543.KJ2.A7.A64", "QJ543.KJ2.A7.A64"),
    "a raise on two cards": ("1C P 1D P", "2D", "AKQ.Q93.J5.AJT62", "AK.93.J542.AJT62"),
}


@pytest.mark.parametrize(("calls", "call", "odd", "plain"), QUERIED.values(), ids=QUERIED)
def test_a_call_is_queried_on_one_hand_and_not_on_another(calls, call, odd, plain):
    assert [takes_for_granted(hand, calls, call) for hand in (odd, plain)] == [False, True]


@pytest.mark.parametrize(
    ("calls", "odd", "plain"),
    [
        ("1NT P 2D P", "3H", "2H"),
        ("1D P 1S P", "2H", "2C"),
        ("1H P 2H P", "3C", "3H"),
        ("1S P 2D P 3D P", "3S", "4D"),
        ("1C 1H P", "3H", "2H"),
        ("1C X P 2H P", "2S", "4H"),
    ],
    ids=[
        "a jump over a transfer",
        "a reverse",
        "a game try",
        "leaving a fit",
        "a jump in competition",
        "a second suit",
    ],
)
def test_a_bid_that_takes_judgement_is_queried(calls, odd, plain):
    assert [takes_for_granted("K7.A543.AK8.QT32", calls, call) for call in (odd, plain)] == [False, True]


def test_a_freak_is_not_tame():
    hands = ("AKQ98.T8.A76.T83", "AKQ986.T8.A7.T83", "AKQ98.T8765.A7.T", "AKQ98..A765.T832")
    assert [is_tame(seen(hand).hand, 5) for hand in hands] == [True, False, False, False]


def line(bid, tricks=9, south="T9754 T2 KQ984 6", west="AQJ6 J974 2 9753"):
    hands = f"N: K A86 AT765 AQJT\nE: 832 KQ53 J3 K842\nS: {south}\nW: {west}"
    deal = handrec.parse(f"game: bridge\ndealer: N\n{hands}\nauction: {bid} P P P\nresult: {tricks}\n").deals[
        0
    ]
    return Referee().judge(deal, rules_for(deal.head))


@pytest.mark.parametrize(("bid", "enough", "too_many"), [("1D", 10, 11), ("1NT", 8, 9), ("3NT", 11, 12)])
def test_a_contract_with_tricks_for_a_higher_bonus_is_no_model(bid, enough, too_many):
    assert [_is_underbid(line(bid, tricks)) for tricks in (enough, too_many)] == [False, True]


def test_a_model_contract_has_a_fit_and_is_a_game_just_when_the_points_are_there():
    def allowed(**hands):
        lines = {bid: line(bid, **hands) for bid in ("2C", "2D", "3NT")}
        return [bid for bid, it in lines.items() if _is_by_the_book(it, it.holdings.known, on_shape=False)]

    assert allowed() == ["2D"]
    assert allowed(south="AT975 T2 KQ984 6", west="QJ64 J974 2 9753") == ["3NT"]


def test_a_transfer_is_played_in_the_major_that_it_shows(cli):
    needs_solver()
    asked = ("--theme", "transfer", "--seed", "41620", "--count", "3", "--play")
    auctions = re.findall(
        r"auction: .*=> (2[DH]).* \d(\w+) P P P", cli("deal", "--game", "bridge", *asked).out
    )
    assert len(auctions) == 3 and set(auctions) <= {("2D", "H"), ("2H", "S")}


def test_the_suit_that_is_too_short_for_a_double_is_named():
    doubler = seen("AKQ98.T8.A76.T83", "1C")
    assert str(against(doubler.reading.then("X").meanings[-1], doubler.hand)["has"]) == (
        "three clubs and two hearts"
    )


def test_a_minor_is_not_said_to_promise_the_longest_suit():
    facts = {"shows": None, "usually": False, "has": None}
    said = say("misleads", seat=0, call="1C", right="1D", theme="open-a-suit", **facts)
    assert str(said) == "1♣ gives partner the wrong idea of which suit is longer."


def test_points_are_told_once_where_a_raise_counts_them_in_two_ways():
    teacher, board = table("acol")
    lessons = CallLessons(teacher.host, "raise-partner", board, Random(1), is_exception=False)
    hand = seen("AK5.J853.KJ732.2").hand
    why = str(lessons._why(Seen(hand, lessons._read("1H", "P")), "4H", "2H"))
    assert "has 12 points (14 counting shortness) and four hearts." in why


STAYMAN_FINDS_A_FIT = """dealer: S
N: ♠9762 ♥QT54 ♦J4 ♣J62
E: ♠K4 ♥76 ♦97532 ♣KT87
S: ♠QJ85 ♥AK8 ♦KQ86 ♣Q9
W: ♠AT3 ♥J932 ♦AT ♣A543
"""
STAYMAN_FINDS_NONE = """dealer: N
N: ♠AQ52 ♥AT2 ♦K83 ♣A93
E: ♠T63 ♥Q94 ♦Q642 ♣K84
S: ♠97 ♥K865 ♦975 ♣QT62
W: ♠KJ84 ♥J73 ♦AJT ♣J75
"""


@pytest.mark.parametrize(
    ("cards", "is_taught"), [(STAYMAN_FINDS_A_FIT, False), (STAYMAN_FINDS_NONE, True)], ids=["fit", "none"]
)
def test_a_pass_is_not_set_against_a_bid_that_finds_a_fit(cards, is_taught):
    needs_solver()
    right, wrong = (outcome(f"game: bridge\n{cards}auction: 1NT P {rest} P P") for rest in ("", "2C P 2S P"))
    teacher, board = table("sayc")
    lessons = CallLessons(
        teacher.host, "stayman", replace(board, dealer=right.dealer), Random(1), is_exception=True
    )
    hands = right.holdings.known
    pupils = Seen(hands[lessons.pupil], lessons._read("1NT", "P"))
    assert lessons._is_telling(right, wrong, hands, pupils) == is_taught
