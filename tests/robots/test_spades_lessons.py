"""The Spades themes, checked by replaying what they write."""

import re
from functools import cache
from random import Random

import pytest

from handrec.analysis.ending_search import ENDINGS, Aim
from handrec.analysis.open_table import OpenTable
from handrec.engine.match import Referee
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import view_at
from handrec.games import rules_for
from handrec.games.spades.lessons.bids import BidNil, CountYourTricks, HandToBid, RefuseNil
from handrec.games.spades.lessons.endings import (
    CardDecision,
    CoverANil,
    CoverInAdvance,
    OvertakeANil,
    StayUnder,
)
from handrec.games.spades.lessons.goals import Goal, is_fair
from handrec.games.spades.lessons.manners import is_plain_bid, odd_cards, plain_card
from handrec.games.spades.lessons.table import LessonTable, bids_made
from handrec.games.spades.lessons.teacher import SpadesTeacher
from handrec.games.spades.nils import dangers_in, nils_broken, nils_made
from handrec.games.spades.valuation import counted_tricks
from handrec.games.spades.verbs import nil_bidders
from handrec.lessons.teacher import pupil_of
from handrec.model.cards import CODES, SPADES, high_card_points, mask_of
from handrec.model.problems import RequestError
from handrec.model.record import Head
from handrec.robots.fresh import empty_board
from handrec.robots.host import host_for
from tests.support import outcome

NIL_PLAY = ("shed-a-danger", "cover-a-nil", "attack-a-nil")
BAG = "avoid-the-tenth-bag"


def teacher(rules=None, options=(), **orders):
    head = Head(game="spades", rules=rules, options=options)
    return head, SpadesTeacher(host_for(rules_for(head), orders))


def lesson(theme, exception=False, rules=None, options=()):
    """The model line, the mistake, the pupil and the question."""
    return dealt_once(theme, exception, rules, options)


@cache
def dealt_once(theme, exception, rules, options):
    head, spades = teacher(rules, options)
    spades.check(theme)
    teach = spades.exception if exception else spades.lesson
    deal = teach(theme, empty_board(head, spades.host, 1), Random(f"1{theme}")).record(
        play=True, both_ways=True
    )
    model = Referee().judge(deal, spades.host.rules)
    assert not model.problems and not model.variations[0].problems
    return model, model.variations[0], pupil_of(deal), deal.marks[0]


@pytest.mark.parametrize("theme", [*NIL_PLAY, BAG])
def test_the_lines_part_at_the_pupils_question(theme):
    model, erred, pupil, question = lesson(theme)
    place = question.spot[1]
    assert model.steps.cards[place].seat == pupil
    assert model.deal.play[:place] == erred.deal.play[:place]
    assert CODES[model.deal.play[place]] in question.answer.split()
    assert CODES[erred.deal.play[place]] not in question.answer.split()
    assert bids_made(model) == bids_made(erred)
    assert [mark.spot for mark in erred.deal.marks] == [question.spot]


@pytest.mark.parametrize(
    ("theme", "rules"), [*((theme, None) for theme in NIL_PLAY), ("shed-a-danger", "jokers")]
)
def test_the_answers_are_all_the_cards_that_decide_the_nil(theme, rules):
    model, erred, pupil, question = lesson(theme, rules=rules)
    attacks = theme == "attack-a-nil"
    [nil] = nils_broken(model) if attacks else nils_made(model)
    assert (nils_made(erred) if attacks else nils_broken(erred)) == [nil]
    assert (pupil - nil) % 4 in {"shed-a-danger": [0], "cover-a-nil": [2], "attack-a-nil": [1, 3]}[theme]
    breaks = ENDINGS.tricks(
        OpenTable.at(model.steps.cards[question.spot[1]]), Aim(model.seating.opponents_of(nil), (nil,)), 1
    )
    assert {CODES[card] for card in breaks if breaks[card] == attacks} == set(question.answer.split())


def test_a_question_with_a_right_card_left_out_or_a_wrong_one_let_in_is_not_fair():
    model, erred, pupil, question = lesson("shed-a-danger")
    place, first = question.spot[1], model.steps.cards[0]
    table = TrickPlay(first.hands, first.known.pack, first.seat)
    table.play_all(model.deal.play[:place])
    view, goal = view_at(model, table), Goal(Aim(model.seating.opponents_of(pupil), (pupil,)), 1)
    right, wrong = (
        sum(1 << CODES.index(code) for code in question.answer.split()),
        1 << erred.deal.play[place],
    )
    verdicts = [
        is_fair(goal, view, OpenTable.of(table), cards, pupil) for cards in (right, wrong, right | wrong)
    ]
    assert verdicts == [True, False, False]


def test_the_bag_is_the_last_that_the_rules_allow():
    model, erred, pupil, question = lesson(BAG, options=(("bag-limit", "5"), ("bag-penalty", "50")))
    side = pupil % 2
    assert model.before.bags[side] == 4 and "four bags" in question.text
    assert model.settlement.bags[side] == 0 and all(bids_made(model))
    assert [item.amount for item in erred.working if (item.side, item.reason) == (side, "bag-penalty")] == [
        -50
    ]
    assert "the fifth bag, which costs 50 points" in erred.deal.marks[0].text


def test_a_bid_that_is_not_yet_safe_comes_before_the_bag():
    model, erred, pupil, _ = lesson(BAG, exception=True)
    assert bids_made(model)[pupil % 2] and not bids_made(erred)[pupil % 2]
    assert model.deal.own.tag("Exception")
    needs, left = re.search(r"needs (\w+) of the last (\w+)", model.deal.marks[1].text).groups()
    assert needs != left


def test_the_count_is_bid_and_made_and_counting_every_picture_is_set():
    model, erred, pupil, question = lesson("count-your-tricks")
    count = counted_tricks(model.deal.hands[pupil].cards, model.rules.pack(SPADES)).total
    assert question.answer == str(count) == str(model.settlement.tricks_by_seat[pupil])
    assert [one == other for one, other in zip(model.deal.bids, erred.deal.bids, strict=True)].count(
        False
    ) == 1
    assert not bids_made(erred)[pupil % 2] and erred.deal.play == model.deal.play


def test_nil_is_right_on_one_hand_and_wrong_on_another_with_the_same_question():
    model, _, pupil, question = lesson("bid-nil")
    assert question.answer == "nil" and nils_made(model) == [pupil]
    _, erred, pupil, question = lesson("bid-nil", exception=True)
    assert question.answer == "1" and nils_broken(erred) == [pupil] and "nil" not in question.text


@pytest.mark.parametrize(
    ("theme", "table", "cause"),
    [
        ("cover-a-nil", {"rules": "solo"}, "needs partners"),
        ("shed-a-danger", {"rules": "three"}, "four players"),
        ("attack-a-nil", {"options": (("nil", "0"),)}, "scores nothing"),
        ("count-your-tricks", {"rules": "mirror"}, "free choice"),
        (BAG, {"options": (("bag-limit", "0"),)}, "bags"),
        (BAG, {"nil": "S"}, "--nil"),
    ],
)
def test_rules_that_leave_no_room_for_a_theme_are_refused(theme, table, cause):
    with pytest.raises(RequestError, match=cause):
        teacher(**table)[1].check(theme)


@pytest.mark.parametrize("theme", NIL_PLAY)
def test_the_nil_is_one_that_a_class_would_bid(theme):
    model = lesson(theme)[0]
    [nil] = nil_bidders(model)
    hand = model.deal.hands[nil].cards
    [danger] = dangers_in(hand, model.rules.pack(SPADES))
    assert high_card_points(hand) <= 6 and danger.suit != SPADES


def test_the_commentary_does_not_say_how_the_nil_stands_while_the_pupil_decides(cli):
    deal = cli("deal", "--game", "spades", "--theme", "cover-a-nil", "--seed", "1", "--play").out
    pages = [
        cli("render", "-", "--to", "html", "--style", "walkthrough", stdin=text).out
        for text in (deal, re.sub(r"{\?.*?}", "", deal))
    ]
    asked, plain = (len(re.findall("still has the best card|The nil is lost unless", page)) for page in pages)
    assert asked < plain


def test_a_lessons_worksheet_sets_no_second_way_to_count(cli):
    record = cli("deal", "--game", "spades", "--seed", "1", "--theme", "count-your-tricks", "--play").out
    sheet = cli("render", "-", "--style", "worksheet", stdin=record).out
    assert "bid?" in sheet and "count the aces" not in sheet


WITH_THE_QUEEN = """game: spades
dealer: W
N: ♠AQ963 ♥QJ974 ♦T ♣64
E: ♠J5 ♥632 ♦Q7643 ♣KJT
S: ♠8 ♥T5 ♦AK5 ♣AQ98753
W: ♠KT742 ♥AK8 ♦J982 ♣2
bids: N 4, E 1, S 3, W 5
play:
1. N: DT DQ DK D2
2. S: DA D8 C4 D3
3. S: CA C2 C6 CT
4. S: D5 D9 S3 D4
5. N: SA S5 S8 S2
6. N: H4 H2 HT HK
7. W: HA H7 H3 H5
"""
WON_WITH_SPADES = """8. W: DJ S6 D6 C3
9. N: S9 SJ C5 S4
10. E: D7 C7 H8 SQ
11. N: HJ H6 C8 S7
12. W: SK H9 CJ C9
13. W: ST HQ CK CQ
"""
WON_WITH_THE_NINE_OF_HEARTS = """8. W: SK S6 SJ C3
9. W: H8 H9 H6 C5
10. N: SQ D6 C7 S4
11. N: HJ D7 C8 S7
12. W: ST S9 CJ C9
13. W: DJ HQ CK CQ
"""


def reasons_for_four(ending):
    model, erred = (outcome(WITH_THE_QUEEN.replace("N 4", bid) + ending) for bid in ("N 4", "N 6"))
    assert model.settlement.tricks_by_seat[0] == 4
    hand = HandToBid(0, model.deal.hands[0].cards, model.rules.pack(SPADES), model.seating)
    return CountYourTricks().reasons(hand, model, erred)


def test_a_count_is_not_borne_out_by_a_trick_from_a_card_that_was_left_out():
    assert reasons_for_four(WON_WITH_THE_NINE_OF_HEARTS) is None


def test_a_queen_that_is_counted_is_told_apart_from_those_that_are_not():
    reason = str(reasons_for_four(WON_WITH_SPADES)[0])
    assert "Leave out the ♥Q and ♥J" in reason and "so the ♠Q counts" in reason
    other = lesson("count-your-tricks")[0].deal.marks[1].text
    assert ("♠Q" in other.partition("Leave out")[0]) == ("so the ♠Q counts" in other)


def held(hand):
    suits = zip("SHDC", hand.split("."), strict=True)
    return mask_of(CODES.index(suit + rank) for suit, ranks in suits for rank in ranks)


@pytest.mark.parametrize(
    ("hand", "bids"),
    [
        ("Q96.QJ42.K9432.T", None),
        ("8653.KJ.Q94.T732", None),
        ("K2.J73.AJ97.Q987", None),
        ("QT652.Q4.T864.JT", None),
        ("K8654.97.QJ9.Q32", None),
        ("A96.QJ42.K9432.T", (3, 5)),
    ],
)
def test_a_count_that_players_would_argue_over_is_not_asked(hand, bids):
    rules = teacher()[1].host.rules
    assert CountYourTricks().bids(HandToBid(0, held(hand), rules.pack(SPADES), rules.seating)) == bids


@pytest.mark.parametrize(
    ("hand", "is_sound"),
    [
        ("75.K42.T973.9543", True),
        ("74.K4.QT9763.943", False),
        ("74.QJ4.T9732.943", False),
        ("832.K74.53.K8732", False),
        ("874.K42.65.QT932", False),
        ("7.K53.9432.QJT84", False),
    ],
)
def test_a_nil_to_play_for_has_one_high_card_with_small_ones_beneath(hand, is_sound):
    assert LessonTable(teacher()[1].host, 0)._has_one_weakness(held(hand)) == is_sound


def test_a_nil_is_covered_before_it_has_played_too():
    head, spades = teacher()
    board = empty_board(head, spades.host, 1)
    deal = spades._found(CoverInAdvance(), "cover-a-nil", board, Random(2)).record(play=True, both_ways=True)
    model = Referee().judge(deal, spades.host.rules)
    [erred], place = model.variations, deal.marks[0].spot[1]
    nil = (pupil_of(deal) + 2) % 4
    assert place % 4 == 1 and nils_made(model) == [nil] == [erred.steps.tricks[place // 4].winner]
    assert "has yet to play" in deal.marks[1].text


@pytest.mark.parametrize(
    ("hand", "is_asked"),
    [("84.K7532.82.J843", True), (".T965.K9874.J873", False), (".98654.83.KQT765", False)],
)
def test_a_nil_to_bid_has_small_cards_beneath_each_picture(hand, is_asked):
    rules = teacher()[1].host.rules
    assert bool(BidNil().bids(HandToBid(0, held(hand), rules.pack(SPADES), rules.seating))) == is_asked


@pytest.mark.parametrize(
    ("hand", "plain"),
    [
        ("2.AJ82.AT54.AKQ6", [4, 5]),
        ("9.KQT82.AQJ75.QT", [2, 3]),
        ("K42.K853.A7.9432", [2, 3, 4]),
        ("T86.852.62.A9853", [1]),
    ],
)
def test_a_plain_bid_is_near_the_count(hand, plain):
    pack = teacher()[1].host.rules.pack(SPADES)
    assert [bid for bid in range(1, 14) if is_plain_bid(bid, held(hand), pack)] == plain


def test_nobody_bids_low_to_make_room_for_a_bag():
    model = lesson(BAG)[0]
    counts = {
        who: counted_tricks(hand.cards, model.rules.pack(SPADES))
        for who, hand in zip("NESW", model.deal.hands, strict=True)
    }
    assert all(bid.value == max(counts[bid.who].total, 1) for bid in model.deal.bids)


UNDERRUFF = """dealer: W
N: QJT63.J53.AQT2.4
E: K54.T984.J94.AK5
S: 982.K72.873.9732
W: A7.AQ6.K65.QJT86
bids: N 5, E 2, S nil, W 3
play:
1. N: DA D4 D8 D5
2. N: DQ D9 D7 DK
3. W: H6 HJ H4 H7
4. N: DT DJ D3 D6
5. E: C5 C3 CT C4
6. W: C6 S3 CK C9
7. N: D2 S4"""
ACE_TO_THROW = """dealer: W
N: AQ3.AKQJ2.642.A7
E: J965.85.A98.KQ93
S: 84.764.Q3.JT8654
W: KT72.T93.KJT75.2
bids: N 5, E 3, S nil, W 3
play:
1. N: HA H5 H7 H3
2. N: HK H8 H6 H9
3. N: HQ"""


@pytest.mark.parametrize(("record", "odd", "plain"), [(UNDERRUFF, "S2", "HK"), (ACE_TO_THROW, "DA", "S5")])
def test_no_card_is_played_that_a_class_would_ask_about(record, odd, plain):
    line = outcome(f"game: spades\n{record}\n")
    view = view_at(line, line.play)
    assert odd_cards(view) >> CODES.index(odd) & 1
    assert CODES[plain_card(view)] == plain


def test_the_story_does_not_name_the_danger_ahead_of_the_question(cli):
    deal = cli("deal", "--game", "spades", "--theme", "shed-a-danger", "--seed", "1", "--play").out
    asked, plain = (cli("render", "-", stdin=text).out for text in (deal, re.sub(r"{\?.*?}", "", deal)))
    assert "has one danger" in plain and "has one danger" not in asked


def test_a_wrong_bid_is_told_which_way_it_errs(cli):
    deal = cli("deal", "--game", "spades", "--theme", "count-your-tricks", "--seed", "1", "--play").out
    page = cli("render", "-", "--to", "html", "--style", "walkthrough", "--seat", "S", stdin=deal).out
    assert "more tricks than this hand can count on" in page and "can count on more tricks than that" in page


def test_a_partner_who_discards_is_not_said_to_have_had_no_cover(cli):
    record = """game: spades
dealer: E
N: KQ3.JT8.K64.QJ75
E: AJT762.4.JT8.AK8
S: 94.AQ9763.AQ5.T3
W: 85.K52.9732.9642
bids: S 3, W nil, N 3, E 6
play:
1. S: C3 C2 CJ CK
2. E: CA CT C9 C5
3. E: C8 S4 C6 C7
4. S: H3 H2 HT H4
5. N: S3 SA S9 S8
6. E: DT DA D9 D4
7. S: H6 H5 HJ S2
8. E: D8 D5 D7 DK
9. N: H8 DJ H7 HK
10. W: D2 D6 S6 DQ
11. E: S7 H9 S5 SK
12. N: SQ ST HQ C4
13. N: CQ SJ HA D3
"""
    story = cli("render", "-", stdin=record).out
    assert "East has already discarded" in story and "cannot cover" not in story


def test_a_nil_is_covered_in_the_suit_led_too():
    head, spades = teacher()
    found = spades._found(OvertakeANil(), "cover-a-nil", empty_board(head, spades.host, 1), Random(1))
    deal = found.record(play=True, both_ways=True)
    place = deal.marks[0].spot[1]
    assert CODES[deal.play[place]][0] == CODES[deal.play[place - 3]][0] and "Beat it" in deal.marks[1].text


ONLY_AN_ACE_TO_THROW = """dealer: S
N: ♠85 ♥T532 ♦T873 ♣K32
E: ♠KQ63 ♥984 ♦642 ♣JT7
S: ♠T972 ♥AQJ ♦KQ95 ♣64
W: ♠AJ4 ♥K76 ♦AJ ♣AQ985
bids: W 4, N nil, E 2, S 3
play:
1. W: C5 C3 CT C4
2. E: D2 DK DA DT
3. W: H6 H5 H4 HJ
4. S: DQ DJ D8 D4
5. S: D9 S4 D7 D6
6. W: H7 H3 H8 HQ
7. S: D5 SJ D3 H9
8. W: C8 C2 C7 C6
9. W: C9 CK CJ"""
A_GOOD_QUEEN_TO_THROW = """dealer: N
N: ♠65 ♥JT8653 ♦43 ♣Q62
E: ♠JT83 ♥Q4 ♦AQJ976 ♣A
S: ♠KQ9742 ♥K ♦K5 ♣T974
W: ♠A ♥A972 ♦T82 ♣KJ853
bids: E 4, S 5, W 2, N nil
play:
1. E: H4 HK HA HJ
2. W: H2 H3 HQ S2
3. S: DK D2 D4 DA
4. E: S3 SK SA S6
5. W: C3 C2 CA C4
6. E: D6 D5 D8 D3
7. W: C5 C6 DJ C7
8. S: SQ H7 S5 S8
9. S: C9 C8 CQ"""


def decision(text, right):
    """North has bid nil."""
    line = outcome("game: spades\n" + text)
    return CardDecision(view_at(line, line.play), 0, tuple(CODES.index(code) for code in right.split()))


def test_nobody_is_tempted_to_throw_an_ace_instead_of_covering():
    at = decision(ONLY_AN_ACE_TO_THROW, "S2 S7 S9 ST")
    assert list(at.right) == at.winners and CoverANil().wrong(at) is None


def test_a_nil_is_not_left_to_win_by_throwing_a_queen_that_is_good():
    at = decision(A_GOOD_QUEEN_TO_THROW, "D7 D9 DQ")
    assert list(at.right) == at.losers and StayUnder().wrong(at) is None


def test_a_duck_that_loses_the_bid_is_not_blamed_on_the_bidding(cli):
    record = """game: spades
dealer: N
N: ♠J85 ♥KJ75 ♦KJ5 ♣KT8
E: ♠A43 ♥T3 ♦943 ♣J5432
S: ♠T972 ♥A2 ♦AT8 ♣AQ76
W: ♠KQ6 ♥Q9864 ♦Q762 ♣9
bids: E 1, S 5, W 2, N 3
play:
1. E: H3 HA H4 H5
2. S: DA D2 D5 D3
3. S: CA C9 C8 C2
4. S: H2 H6 HK HT
5. N: DK D4 D8 D6
6. N: CK C3 C6 S6
7. W: DQ DJ D9 DT
8. W: HQ H7 C4 S2
9. S: C7 SQ CT C5
10. W: H8 HJ S3 CQ
11. E: S4 S7 SK S5
12. W: H9 S8 SA S9
13. E: CJ ST D7 SJ
"""
    asked = record.replace("dealer", "tag Theme: avoid-the-tenth-bag\ndealer").replace(
        "S3 CQ", "S3 {? Which? } CQ"
    )
    told = ["South bid five and took four" in cli("render", "-", stdin=each).out for each in (record, asked)]
    assert told == [True, False]


def test_a_nil_does_not_lead_the_guard_of_its_king():
    line = outcome("""game: spades
dealer: N
N: ♠AK6 ♥AKQ42 ♦AQ ♣QT9
E: ♠85 ♥JT963 ♦954 ♣K43
S: ♠QJ9 ♥5 ♦KT872 ♣A765
W: ♠T7432 ♥87 ♦J63 ♣J82
bids: E nil, S 4, W 2, N 6
""")
    assert CODES[plain_card(view_at(line, line.play))][0] != "C"


def test_spades_are_not_said_to_be_kept_where_the_nil_throws_them_under_ruffs():
    cards = """game: spades
dealer: E
N: ♠Q7632 ♥4 ♦Q64 ♣JT75
E: ♠AT ♥AK7 ♦KJ85 ♣A643
S: ♠K9 ♥QT9832 ♦A2 ♣K92
W: ♠J854 ♥J65 ♦T973 ♣Q8
"""
    model = outcome(
        cards
        + """bids: S 3, W 1, N 3, E 4
play:
1. S: DA D3 D4 D5
2. S: D2 D7 DQ DK
3. E: HA H2 H5 H4
4. E: CA C2 C8 C5
5. E: HK H3 H6 S2
6. N: D6 DJ S9 D9
7. S: CK CQ C7 C3
8. S: HQ HJ CT H7
9. S: C9 S4 CJ C4
10. W: DT S3 D8 H8
11. N: S6 ST SK S5
12. S: H9 S8 SQ C6
13. N: S7 SA HT SJ
"""
    )
    erred = outcome(
        cards
        + """bids: S 3, W nil, N 3, E 4
play:
1. S: H2 H5 H4 H7
2. E: CA C2 CQ C5
3. E: HK H3 HJ S2
4. N: S3 SA S9 SJ
5. E: HA H8 H6 S6
6. N: D4 DK DA DT
7. S: D2 D3 D6 D8
8. E: DJ SK D9 DQ
9. S: C9 C8 C7 C3
10. S: CK D7 CJ C4
11. S: H9 S4 CT ST
12. E: D5 HQ S5 SQ
13. N: S7 C6 HT S8
"""
    )
    hand = HandToBid(3, model.deal.hands[3].cards, model.rules.pack(SPADES), model.seating)
    assert nils_broken(erred) == [3] and RefuseNil().reasons(hand, model, erred) is None
