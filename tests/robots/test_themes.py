"""Deals on a theme, checked with the solver and the story as a teacher would meet them."""

import json
import re
import sys
from functools import cache
from importlib.util import find_spec
from itertools import islice
from random import Random

import pytest

from handrec.analysis import verbs
from handrec.analysis.layouts import layouts
from handrec.analysis.played_deal import PlayedDeal
from handrec.analysis.solver import can_make, card_values, cards_that_reach, trick_table
from handrec.analysis.themes import themes_of
from handrec.commands.dealing import DealRequest, deals_for
from handrec.engine.match import judge_deal
from handrec.engine.play import TrickPlay
from handrec.engine.seat_view import view_at
from handrec.files.defaults import defaults_from
from handrec.games import GAMES
from handrec.lessons.in_notrump import LongSuit, Promotion
from handrec.lessons.search import tries
from handrec.lessons.teacher import pupil_of, topics_of
from handrec.model.cards import CODES, NOTRUMP, SUIT_MASKS, cards_in, suit_of
from handrec.model.seating import opposite
from handrec.model.words import Message
from handrec.narrate.story import story_of, thread_of
from handrec.robots.orders import read_order
from tests.support import needs

TOPICS = topics_of(GAMES["minibridge"])
THEMES = tuple(TOPICS)
IN_THE_PLAY = [theme for theme in THEMES if theme != "choose-trumps"]
MINIBRIDGE = ("deal", "--game", "minibridge", "--seed", "1")


@pytest.fixture
def solver():
    needs(find_spec("endplay"), "the `solver` extra")


@cache
def lesson(theme):
    defaults = defaults_from("minibridge", None)
    (deal,) = deals_for(DealRequest({}, seed=1, both_ways=True, themes=theme), defaults)
    return judge_deal(deal, defaults.rules(), defaults.rules().fresh)


def lessons(theme, seed, how_many=3):
    defaults = defaults_from("minibridge", None)
    request = DealRequest({}, seed=seed, how_many=how_many, both_ways=True, themes=theme)
    return [
        judge_deal(deal, defaults.rules(), defaults.rules().fresh) for deal in deals_for(request, defaults)
    ]


def over(line):
    return line.tricks[line.seating.side_of(line.declarer)] - line.opening.target


def parting(line):
    """The model's card and the mistake's, where the lines first differ."""
    pairs = zip(line.steps.cards, line.variations[0].steps.cards, strict=True)
    return next((right, wrong) for right, wrong in pairs if right.card != wrong.card)


def marks_at(line, kind, place):
    return [mark for mark in line.deal.marks if mark.kind == kind and mark.spot == ("play", place)]


def table_at(line, place):
    first = line.steps.cards[0]
    table = TrickPlay(first.hands, first.known.pack, first.seat, line.seating)
    table.play_all([each.card for each in line.steps.cards[:place]])
    return table


def target(line):
    """That of the pupil's side."""
    return line.opening.target if pupil_of(line.deal) == line.declarer else 14 - line.opening.target


@pytest.mark.usefixtures("solver")
class TestWithTheSolver:
    @pytest.mark.parametrize("theme", THEMES)
    def test_the_line_succeeds_and_the_mistake_fails(self, theme):
        line, defends = lesson(theme), TOPICS[theme].role == "defender"
        (mistake,) = line.variations
        assert (line.valid, mistake.valid, line.contract.kind) == (True, True, "game")
        assert (over(line) < 0, over(mistake) < 0) == (defends, not defends)
        assert line.seating.same_side(pupil_of(line.deal), line.declarer) != defends
        assert [mark.kind for mark in mistake.deal.marks] == ["note"]

    @pytest.mark.parametrize("theme", IN_THE_PLAY)
    def test_find_sees_the_theme(self, theme):
        assert theme in themes_of(lesson(theme))

    @pytest.mark.parametrize("theme", IN_THE_PLAY)
    def test_the_mistake_is_one_card_at_a_question(self, theme):
        line = lesson(theme)
        right, wrong = parting(line)
        (question,), (_reason,) = (marks_at(line, kind, right.index) for kind in ("question", "note"))
        reach = {
            CODES[card] for card in cards_in(cards_that_reach(table_at(line, right.index), target(line)))
        }
        assert CODES[right.card] in set(question.answer.split()) <= reach - {CODES[wrong.card]}
        assert CODES[wrong.card] not in reach
        for at in line.variations[0].steps.cards[wrong.index + 1 :]:
            values = card_values(at)
            assert values[at.card] == max(values.values())

    @pytest.mark.parametrize("theme", [each for each in IN_THE_PLAY if each != "lead-a-sequence"])
    def test_the_answer_does_better_on_other_layouts_than_those_that_proved_it(self, theme):
        line = lesson(theme)
        right, wrong = parting(line)
        table = table_at(line, right.index)
        gains = []
        for hands in islice(layouts(view_at(line, table), Random(1)), 48):
            table.hands = hands
            reach = cards_that_reach(table, target(line))
            gains.append((reach >> right.card & 1) - (reach >> wrong.card & 1))
        assert gains.count(1) > 2 * gains.count(-1)

    @pytest.mark.parametrize("theme", THEMES)
    def test_the_deal_is_clean_and_declarer_s_makes_against_any_lead(self, theme):
        line = lesson(theme)
        lengths = [[(hand & mask).bit_count() for mask in SUIT_MASKS] for hand in line.holdings.known]
        hand, left, dummy, right = (lengths[seat] for seat in line.seating.clockwise(line.declarer))
        assert all(1 <= length <= 6 for length in hand + left + dummy + right)
        if line.trumps == NOTRUMP:
            assert min(hand + dummy) >= 2
        else:
            assert max(left[line.trumps], right[line.trumps]) <= 3 <= dummy[line.trumps] <= hand[line.trumps]
        makes = can_make(line.holdings.known, line.declarer, line.trumps, line.opening.target)
        assert makes == (TOPICS[theme].role == "declarer")

    @pytest.mark.parametrize("theme", IN_THE_PLAY)
    def test_each_story_names_its_key_card_and_draws_no_other_moral(self, theme):
        line = lesson(theme)
        for each, key, main in zip((line, *line.variations), parting(line), (None, line), strict=True):
            told = " ".join(
                str(block.text) for block in story_of(each, (), main) if block.kind == "paragraph"
            )
            assert str(Message("story.own_card", card=key.card)).split()[-1] in told
            assert not re.search(
                "never comes|needs one more, but|enough winners|cashing winners|can spare", told
            )

    def test_after_spending_the_entry_declarer_still_plays_the_long_suit_and_is_cut_off(self):
        for line in lessons("keep-an-entry", 49008, 5):
            suit = line.steps.tricks[1].suit
            assert [trick.suit for trick in line.variations[0].steps.tricks[1:3]] == [suit, suit]

    def test_refusing_the_finesse_costs_that_one_trick(self):
        assert [over(line.variations[0]) for line in lessons("finesse", 49000, 4)] == [-1] * 4

    def test_with_only_small_cards_dummy_plays_its_lowest_to_the_first_trick(self):
        for line in lessons("third-hand-high", 49013, 4):
            dummy = line.steps.cards[1]
            assert dummy.card == min(dummy.playable)

    def test_the_leader_has_no_other_suit_as_long_as_the_sequence(self):
        for line in lessons("lead-a-sequence", 49712, 5):
            lead = line.steps.cards[0]
            assert sorted((lead.hands[lead.seat] & mask).bit_count() for mask in SUIT_MASKS)[-2] < 5

    def test_after_rising_with_the_ace_second_hand_goes_back_to_the_suit_that_was_led(self):
        for line in lessons("second-hand-low", 49715):
            tricks = line.variations[0].steps.tricks
            assert tricks[parting(line)[1].trick_number + 1].suit == tricks[0].suit

    def test_no_game_is_always_the_answer(self):
        assert {line.trumps == NOTRUMP for line in lessons("choose-trumps", 49511, 3)} == {True, False}

    def test_the_finesse_is_asked_as_the_suit_is_led(self):
        line = lesson("finesse")
        lead, finesse = (
            line.steps.cards[mark.spot[1]] for mark in line.deal.marks if mark.kind == "question"
        )
        assert (lead.trick, suit_of(lead.card)) == ((), suit_of(finesse.card))
        earlier = [
            at for at in line.steps.cards[: lead.index] if not at.trick and at.seat % 2 == lead.seat % 2
        ]
        assert suit_of(lead.card) not in {suit_of(at.card) for at in earlier}

    def test_with_mixed_the_idea_is_wrong_on_one_deal_of_two_and_the_question_is_the_same(self):
        request = DealRequest({}, seed=1, play=True, themes="draw-trumps,mixed")
        deals = sorted(
            deals_for(request, defaults_from("minibridge", None)), key=lambda deal: len(deal.own.tags)
        )
        usual, exception = (deal.marks[0] for deal in deals)
        assert [bool(deal.own.tag("Exception")) for deal in deals] == [False, True]
        assert usual.text == exception.text
        leads = [{code[0] for code in each.answer.split()} for each in (usual, exception)]
        assert ["SH"[deal.contract.strain] in led for deal, led in zip(deals, leads, strict=True)] == [
            True,
            False,
        ]

    def test_second_hand_rises_when_the_ace_and_a_ready_suit_beat_the_contract(self):
        defaults = defaults_from("minibridge", None)
        deals = deals_for(DealRequest({}, seed=3, both_ways=True, themes="second-hand-low,mixed"), defaults)
        (deal,) = (each for each in deals if each.own.tag("Exception"))
        line = judge_deal(deal, defaults.rules(), defaults.rules().fresh)
        right, wrong = parting(line)
        assert (CODES[right.card][1], len(right.trick), suit_of(wrong.card)) == ("A", 1, suit_of(right.card))
        assert over(line) < 0 <= over(line.variations[0])

    def test_a_guard_that_is_said_to_have_gone_leaves_no_honour_behind(self):
        defaults = defaults_from("minibridge", None)
        for deal in deals_for(DealRequest({}, seed=77, how_many=3, play=True, themes="top-tricks"), defaults):
            line = judge_deal(deal, defaults.rules(), defaults.rules().fresh)
            ours = line.holdings.known[line.declarer] | line.holdings.known[opposite(line.declarer)]
            led = cards_in(ours & SUIT_MASKS[suit_of(line.steps.cards[0].card)])
            assert [CODES[card][1] for card in led if CODES[card][1] in "AKQJ"] == ["A"]

    def test_only_the_suit_to_be_ruffed_is_praised_though_another_may_get_away_with_it(self):
        for line in lessons("ruff-in-dummy", 38370):
            question, _ = line.deal.marks
            assert {code[0] for code in question.answer.split()} == {CODES[parting(line)[0].card][0]}

    def test_dummy_wins_the_trick_that_blocks_the_suit(self):
        for line in lessons("unblock", 44114, 2):
            assert line.variations[0].steps.tricks[1].winner == opposite(line.declarer)

    def test_second_hand_is_praised_for_no_honour_and_throws_none_away(self):
        for line in lessons("second-hand-low", 44205):
            assert not {code[1] for code in line.deal.marks[0].answer.split()} & set("AKQJT")
            early = [each for each in line.steps.cards[:32] if each.seat % 2 != line.declarer % 2]
            thrown = [CODES[each.card] for each in early if each.trick and suit_of(each.card) != each.led]
            assert not {code[1] for code in thrown} & set("AKQJ")

    def test_the_danger_hand_has_five_cards_on_some_deals_and_six_on_others(self):
        leads = [(line, line.steps.cards[0]) for line in lessons("danger-hand", 44890, 2)]
        held = [line.holdings.known[at.seat] & SUIT_MASKS[suit_of(at.card)] for line, at in leads]
        assert {cards.bit_count() for cards in held} == {5, 6}

    def test_the_ace_is_held_up_as_often_as_the_reason_says(self):
        for line in lessons("hold-up", 41200, 2):
            rounds = 2 if "twice" in line.deal.marks[1].text else 1
            assert len({trick.suit for trick in line.steps.tricks[: rounds + 1]}) == 1

    def test_the_card_that_is_said_to_let_the_defenders_in_wins_the_trick(self):
        for line in lessons("top-tricks", 38310):
            (mistake,) = line.variations
            suit, rank = CODES[mistake.steps.tricks[1].best.card]
            assert f"win the {'♠♥♦♣'['SHDC'.index(suit)]}{rank}" in mistake.deal.marks[0].text

    def test_cashing_a_guard_fails_with_no_honour_thrown_under_it(self):
        for line in lessons("promotion", 38340):
            _, *others = line.variations[0].steps.tricks[1].cards
            assert not [each for each in others if CODES[each.card][1] in "KQ"]

    def test_the_low_card_that_gives_a_ruff_asks_for_the_suit_of_the_ace(self):
        for line in lessons("give-a-ruff", 38160):
            led = suit_of(line.steps.cards[0].card)
            lower = max({0, 1, 2, 3} - {led, line.trumps})
            assert "SHDC"[lower] + "A" in map(
                CODES.__getitem__, cards_in(line.holdings.known[pupil_of(line.deal)])
            )

    def test_a_wrong_card_of_the_right_suit_is_named_in_the_reason(self):
        named = []
        for line in lessons("finesse", 38700, 4):
            question, reason = line.deal.marks[:2]
            at = line.steps.cards[question.spot[1]]
            held = {CODES[card] for card in at.playable if suit_of(card) == suit_of(at.card)}
            named.append("loses the contract" in reason.text)
            assert named[-1] == bool(held - set(question.answer.split()))
        assert set(named) == {True, False}

    def test_the_lead_gives_away_no_trick_before_the_question(self):
        defaults = defaults_from("minibridge", None)
        for deal in deals_for(DealRequest({}, seed=5, how_many=3, play=True, themes="promotion"), defaults):
            line = judge_deal(deal, defaults.rules(), defaults.rules().fresh)
            assert thread_of(line).course.ledger[0] == "sure"

    def test_any_card_of_a_sequence_may_drive_out_the_ace(self):
        for line in lessons("promotion", 61040):
            right, _ = parting(line)
            held = {CODES[card] for card in right.playable if suit_of(card) == suit_of(right.card)}
            assert set(line.deal.marks[0].answer.split()) == held

    def test_with_trumps_drawn_there_is_no_ruff_to_pass_up(self):
        for line in lessons("draw-trumps", 61030):
            assert not {"ruff", "discard"} & {each.kind for each in PlayedDeal(line).count.sources}

    def test_the_discard_is_not_followed_by_a_ruff_in_dummy_or_a_gift(self):
        for line in map(PlayedDeal, lessons("discard-a-loser", 61080, 1) + lessons("discard-a-loser", 61520)):
            assert line.dummy not in {trick.winner for trick in line.ruffed}
            assert "gift" not in line.ledger.values()

    def test_while_holding_up_declarer_keeps_the_suit_to_be_set_up(self):
        line = PlayedDeal(lessons("hold-up", 61100, 1)[0])
        assert not line.discards(line.tricks[3].suit, line.tricks[3])

    def test_the_wrong_game_fails_for_the_reason_given(self):
        for line in lessons("choose-trumps", 61120):
            wrong = PlayedDeal(line.variations[0])
            if wrong.trumps == NOTRUMP:
                assert wrong.lost[:5] == wrong.rounds[wrong.tricks[0].suit][:5] == list(wrong.tricks[:5])
            else:
                assert not wrong.breaks_badly(wrong.trumps)

    def test_the_switch_from_partners_suit_costs_time_and_gives_no_trick(self):
        (line,) = lessons("return-partners-suit", 61150, 1)
        assert PlayedDeal(line.variations[0]).ledger.get(1) != "gift"

    def test_the_one_question_on_the_danger_hand_is_the_finesse(self):
        line = lesson("danger-hand")
        asked = [mark.spot[1] for mark in line.deal.marks if mark.kind == "question"]
        assert asked == [parting(line)[0].index]

    @pytest.mark.parametrize(
        ("theme", "seed", "how_many"),
        [("ruff-in-dummy", 62070, 1), ("return-partners-suit", 62150, 2), ("give-a-ruff", 62180, 1)],
    )
    def test_no_story_turns_on_a_stranded_winner_a_gift_or_a_discard(self, theme, seed, how_many):
        for line in lessons(theme, seed, how_many):
            for each, main in ((line, None), (line.variations[0], line)):
                told = " ".join(str(at.text) for at in story_of(each, (), main) if at.kind == "paragraph")
                assert not re.search("stranded|lead away|defender's discard", told)

    def test_before_the_question_third_hand_has_played_high(self):
        third = lessons("keep-the-guard", 62190, 2)[1].steps.cards[2]
        assert {CODES[card][1] for card in third.playable if card > third.card}.isdisjoint("Q")

    def test_the_last_card_of_partners_suit_is_not_thrown_as_spare(self):
        for line in lessons("keep-the-guard", 81356):
            lead = line.steps.cards[0]
            own = (each for each in line.steps.cards if each.seat == pupil_of(line.deal))
            thrown = next(each for each in own if verbs.discards(line, each))
            held = (thrown.hands[thrown.seat] & SUIT_MASKS[suit_of(thrown.card)]).bit_count()
            assert suit_of(thrown.card) != suit_of(lead.card) or lead.seat == thrown.seat or held > 1

    def test_after_the_wrong_lead_declarer_leaves_the_sequence_alone(self):
        for line in lessons("lead-a-sequence", 63130, 2):
            led = {trick.suit for trick in PlayedDeal(line.variations[0]).leads_in_time}
            assert line.steps.tricks[0].suit not in led

    def test_after_the_switch_declarer_draws_trumps_as_the_reason_says(self):
        for line in lessons("give-a-ruff", 63180):
            assert PlayedDeal(line.variations[0]).leads_in_time[0].suit == line.trumps

    def test_dummy_spends_no_high_trump_only_to_risk_an_overruff(self):
        for line in map(PlayedDeal, lessons("ruff-in-dummy", 65060)):
            (ruff,) = (trick.best for trick in line.ruffed if trick.winner == line.dummy)
            out = max(cards_in(line.theirs(ruff.hands, line.trumps)))
            assert ruff.card > out or max(cards_in(line.dealt[line.dummy] & SUIT_MASKS[line.trumps])) < out

    def test_the_count_does_not_both_drive_out_an_honour_and_drop_it(self):
        for line in lessons("third-hand-high", 65130, 2):
            count = PlayedDeal(line).count
            for length in (each for each in count.sources if each.kind == "length"):
                promotion = count.source("promotion", length.suit)
                assert not promotion or count.price(promotion) <= count.price(length)

    def test_partner_does_not_duck_the_card_that_is_returned(self):
        (line,) = lessons("return-partners-suit", 65140, 1)
        assert PlayedDeal(line).ledger.get(1) != "gift"

    def test_no_defender_is_squeezed(self):
        for line in lessons("danger-hand", 61110, 2):
            model = PlayedDeal(line)
            assert not any(model.is_in_time(model.tricks[at.trick_number]) for at in model.unguarded.values())

    def test_every_other_game_fails_by_two(self):
        line = lesson("choose-trumps")
        table = trick_table(line.holdings.known)
        others = [table[each][line.declarer] - need for each, need in enumerate((10, 10, 11, 11, 9))]
        assert sorted(others)[-2] <= -2

    def test_a_course_takes_its_themes_in_turn_and_the_seed_fixes_the_cards(self, cli):
        course = (*MINIBRIDGE, "--theme", "top-tricks, Hold-up", "--count", "3", "--declarer", "W")
        dealt, played = cli(*course).out, cli(*course, "--play", "--jobs", "2").out
        assert [line for line in dealt.splitlines() if line.startswith("tag Theme")] == [
            f"tag Theme: {theme}" for theme in ("top-tricks", "hold-up", "top-tricks")
        ]
        assert set(dealt.splitlines()) < set(played.splitlines())
        assert ("play:" in dealt, "variation" in played, played.count("by West")) == (False, False, 3)

    def test_with_a_system_the_auction_reaches_the_contract_and_the_cards_do_not_depend_on_the_play(
        self, cli
    ):
        asked = ("deal", "--game", "bridge", "--system", "sayc", "--seed", "2", "--theme", "keep-the-guard")
        dealt, played = cli(*asked).out, cli(*asked, "--play").out
        assert set(dealt.splitlines()) < set(played.splitlines())
        assert ("auction:" in dealt, "auction:" in played) == (False, True)
        assert cli("validate", "-", stdin=played).status == 0

    def test_makes(self, cli):
        record = cli(*MINIBRIDGE, "--count", "4", "--points", "25", "--makes", "--play").out
        results = [json.loads(line) for line in cli("validate", "-", "--json", stdin=record).out.splitlines()]
        scores = [each["score"]["NS" if each["declarer"] in "NS" else "EW"] for each in results]
        assert len(scores) == 4
        assert min(scores) >= 400


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--theme", "finess"), ", ".join(THEMES)),
        (("--theme", "hold-up,mixed"), "It goes with top-tricks"),
        (("--theme", ""), "is not a theme"),
        (("--theme", "hold-up", "--fit", "major"), "played in notrump"),
        (("--theme", "draw-trumps", "--fit", "none"), "played in hearts or spades"),
        (("--theme", "finesse", "--points", "21-24"), "25 to 30 points"),
        (("--theme", "finesse", "--hand", "N: 7+ clubs"), "seven-card suit"),
        (("--theme", "finesse", "--rules", "children"), "no such contract"),
        (("--theme", "finesse,hold-up", "--count", "1"), "a deal each"),
        (("--theme", "finesse", "--perfect"), "its own line"),
    ],
)
def test_what_cannot_be_dealt_says_why(cli, flags, cause):
    ran = cli(*MINIBRIDGE, *flags)
    assert (ran.status, ran.out, cause in ran.err) == (2, "", True)


def test_the_list_has_a_line_for_every_theme(cli):
    shown = [line.split()[0] for line in cli(*MINIBRIDGE, "--theme", "list").out.splitlines()]
    assert [name for name in shown if name != "mixed"] == list(THEMES)


def test_the_list_needs_no_game_but_a_deal_does(cli):
    shown = [line.split()[0] for line in cli("deal", "--theme", "list").out.splitlines() if line]
    assert [shown.count(name) for name in ("finesse", "stayman", "bid-nil")] == [1, 1, 1]
    refused = cli("deal", "--theme", "finesse")
    assert refused.status == 2 and "--game" in refused.err


def test_the_list_leaves_out_what_the_system_cannot_teach(cli):
    sayc, acol = (
        cli("deal", "--game", "bridge", "--system", name, "--theme", "list").out for name in ("sayc", "acol")
    )
    assert "transfer" in sayc and "transfer" not in acol and "stayman" in acol


@pytest.mark.parametrize("flags", [("--theme", "finesse"), ("--makes",)])
def test_without_the_solver_one_line_says_how_to_get_it(cli, monkeypatch, flags):
    monkeypatch.setitem(sys.modules, "endplay", None)
    ran = cli(*MINIBRIDGE, *flags)
    assert (ran.status, ran.out, ran.err.count("\n"), "`solver` extra" in ran.err) == (2, "", 1, True)


@pytest.mark.usefixtures("solver")
@pytest.mark.parametrize("kind", [Promotion, LongSuit])
def test_every_holding_of_the_key_suit_can_be_dealt(kind):
    """One that never passes the sifting leaves a class with the same cards again and again."""
    wanted = {holding.split(",")[0] for holding in kind.holdings}
    for recipe, layout, _, _ in tries(kind, read_order({}), Random(1)):
        if (key := recipe.holding.split(",")[0]) in wanted and can_make(
            layout.hands, layout.declarer, NOTRUMP, 9
        ):
            wanted.remove(key)
        if not wanted:
            break
    assert not wanted


@pytest.mark.usefixtures("solver")
@pytest.mark.parametrize(("theme", "seed"), [("top-tricks", 34101), ("keep-the-guard", 34119)])
def test_neither_an_answer_nor_declarers_model_line_throws_a_high_card(theme, seed):
    defaults = defaults_from("minibridge", None)
    for deal in deals_for(DealRequest({}, seed=seed, how_many=2, both_ways=True, themes=theme), defaults):
        line = judge_deal(deal, defaults.rules(), defaults.rules().fresh)
        if theme == "keep-the-guard":
            assert all(code[1].isdigit() for code in deal.marks[0].answer.split())
        else:
            ours = [each for each in line.steps.cards if each.trick and each.seat % 2 == line.declarer % 2]
            assert not [
                each for each in ours if CODES[each.card][1] == "A" and suit_of(each.card) != each.led
            ]
