"""The bidding themes, checked against the system that they were dealt for."""

import re
from pathlib import Path
from random import Random

import pytest

import handrec
from handrec.engine.match import Referee
from handrec.games import rules_for
from handrec.games.bridge.bidding import read_auction
from handrec.games.bridge.call_lessons import (
    CallLessons,
    _is_underbid,
    _leaves_the_fit,
    _looks_odd,
    against,
    say,
)
from handrec.games.bridge.call_themes import CALL_THEMES, Seen
from handrec.games.bridge.stated_systems import reading_of, systems_to_bid
from handrec.games.bridge.teacher import BridgeTeacher
from handrec.lessons.teacher import pupil_of
from handrec.model.cards import CODES, high_card_points, mask_of
from handrec.model.contracts import BIDS
from handrec.model.problems import RequestError
from handrec.model.record import Head
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from tests.support import needs_solver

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
    monkeypatch.setattr(lessons, "_suits", lambda place, seen: place < 3 and suits(place, seen))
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


def test_a_transfer_is_explained_and_game_is_not_invited_on_shape_alone(cli):
    needs_solver()
    text = cli(
        "deal", "--game", "bridge", "--theme", "transfer", "--seed", "38660", "--count", "3", "--play"
    ).out
    assert text.count("asks partner to bid that suit") == 3
    assert "♠Q8 ♥J98542 ♦T963 ♣Q" not in text


def test_nobody_answers_a_double_in_notrump_with_a_singleton(cli):
    needs_solver()
    asked = ("--theme", "overcall", "--seed", "38670", "--count", "3", "--both-ways")
    assert "♠9 ♥754 ♦QT4 ♣AJ6543" not in cli("deal", "--game", "bridge", *asked).out


def test_an_overcall_is_played_in_its_own_suit():
    needs_solver()
    teacher, board = table("sayc")
    for seed in range(3):
        deal = teacher.lesson("overcall", board, Random(seed)).played
        last = next(BIDS[call] for call in reversed(deal.auction) if call in BIDS)
        assert last.strain == BIDS[deal.marks[0].answer].strain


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
        ("overcall", ("1C",), "1D", "QJ.952.AK976.J96", "QJ95.J96.AK976.2"),
        ("overcall", ("1D",), "2C", "T96.2.A32.AQT732", "T96.32.A32.AQT73"),
        ("overcall", ("1C",), "1S", "AKQ98.T8.A76.T83", "AKQ986.T8.A7.T83"),
    ],
    ids=[
        "a bare king",
        "the shape for a double",
        "five cards at the two level",
        "a suit that a doubler would go on to bid",
    ],
)
def test_a_hand_that_teachers_would_argue_over_is_not_asked(theme, before, right, clear, doubtful):
    slips = CALL_THEMES[theme].slips
    assert slips(seen(clear, *before), right) and not slips(seen(doubtful, *before), right)


@pytest.mark.parametrize(("hand", "is_odd"), [("K6.Q75.KT74.KT63", True), ("86.Q75.JT74.T963", False)])
def test_partner_does_not_pass_an_overcall_with_support_and_values(hand, is_odd):
    advancer = seen(hand, "P", "1C", "1D", "P")
    passing = next(offer for offer in advancer.reading.offers if offer.call == "P")
    assert _looks_odd(passing, (), advancer) == is_odd


@pytest.mark.parametrize(
    ("calls", "odd", "plain"),
    [
        (("1D", "X", "P", "1S", "2D"), "AJT82.974.AK9.Q6", "AJT.9742.AK9.Q62"),
        (("1D", "P", "1H"), "AT8.9.K865.AQJ84", "T98.9.K865.AQ984"),
        (("1C", "1NT", "2C"), "AKJ93.J82.8754.8", "AJ943.982.8754.8"),
        (("1S",), "A3.AQ65.KQJ9.832", "A3.Q652.KQJ9.832"),
    ],
    ids=["selling out with a fit", "a good suit", "a suit to show to partner", "a strong hand"],
)
def test_a_pass_that_a_class_would_query_is_odd(calls, odd, plain):
    passing = next(offer for offer in seen(odd, *calls).reading.offers if offer.call == "P")
    assert [_looks_odd(passing, (), seen(hand, *calls)) for hand in (odd, plain)] == [True, False]


@pytest.mark.parametrize(
    ("theme", "before"),
    [("takeout-double", ("1C", "X", "P", "2S", "P")), ("transfer", ("1NT", "P", "2H", "P", "2S", "P"))],
)
def test_the_pupil_brings_in_no_second_suit(theme, before):
    teacher, board = table("sayc")
    lessons = CallLessons(teacher.host, theme, board, Random(1), is_exception=False)
    lessons.place = lessons.pupil = pupil = len(before) - 4
    offer = seen("KJ7.A543.AK82.T3", *before).reading.offers[0]._replace(artificial=False)
    distract = [
        lessons._distracts(offer._replace(call=call), pupil, (*before, call), before[pupil])
        for call in ("3H", "3S")
    ]
    assert distract == [True, False]


@pytest.mark.parametrize(("bid", "enough", "too_many"), [("1D", 10, 11), ("1NT", 9, 10), ("3NT", 11, 12)])
def test_a_contract_with_tricks_for_a_higher_bonus_is_no_model(bid, enough, too_many):
    hands = "N: K A86 AT765 AQJT\nE: 832 KQ53 J3 K842\nS: T9754 T2 KQ984 6\nW: AQJ6 J974 2 9753"
    text = f"game: bridge\ndealer: N\n{hands}\nauction: {bid} P P P\nresult: "
    deals = [handrec.parse(f"{text}{tricks}\n").deals[0] for tricks in (enough, too_many)]
    lines = [Referee().judge(deal, rules_for(deal.head)) for deal in deals]
    assert [_is_underbid(line, line.holdings.known) for line in lines] == [False, True]


def test_a_game_try_in_a_new_suit_is_a_second_idea():
    assert [_leaves_the_fit(("1H", "P", "2H", "P", call)) for call in ("3C", "3H")] == [True, False]
    assert not _leaves_the_fit(("1H", "P", "1NT", "P", "2C"))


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
    assert str(said) == "1♣ hides the longer suit from partner."
