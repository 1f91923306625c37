"""Why a card cost: a position for each reason, and the claims of the sentences on random endings."""

from collections import Counter
from random import Random

import pytest

from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.open_table import OpenTable
from handrec.analysis.solver import DDS
from handrec.analysis.why import explain
from handrec.analysis.why.comparison import Held
from handrec.analysis.why.reasons import REASONS
from handrec.analysis.why.suit_alone import SuitAlone
from handrec.model.cards import CODES, SUIT_MASKS, Hand, card_symbol, dotted, length_in, mask_of, suit_of
from handrec.model.pack import pack_for
from handrec.model.seating import EAST, NORTH, SOUTH, same_side
from handrec.model.words import Message
from tests.support import needs_solver, outcome

ACE = Held(SOUTH, CODES.index("SA"), False)


def ending(hands, trumps, play):
    """The hands run from North. South declares."""
    held = "".join(f"{seat}: {hand}\n" for seat, hand in zip("NESW", hands.split(), strict=True))
    head = f"game: minibridge\nending: {play[0]} to lead\n"
    found = outcome(f"{head}{held}contract: game in {trumps} by South\nplay:\n{play}\n")
    assert found.valid
    return found


def last_card(*position):
    found = ending(*position)
    return explain(found, found.steps.cards[-1], ENDINGS)


POSITIONS = [
    (
        "wrong-ruff",
        ("5.K..5 4.2..T ..QT.4 AK2...", "spades", "S: DT S2"),
        "West ruffed with the ♠2, low enough for dummy to overruff with the ♠5. Ruff higher, with the ♠K.",
    ),
    (
        "wrong-ruff",
        ("4..A.J K2..2. .KQ.4. .T..A3", "spades", "S: HQ HT S4 S2"),
        "East played the ♠2 under dummy's ♠4, which could have been overruffed. Ruff higher, with the ♠K.",
    ),
    (
        "wrong-ruff",
        (".AQ.J. .54.A. 5.T.4. J2.2..", "spades", "E: DA D4 SJ"),
        "West spent the ♠J on a trick that East's ♦A could have won. Throw the ♥2 instead.",
    ),
    (
        "wrong-ruff",
        ("K.Q3.. .K.J4. 52..2. AQ..3.", "spades", "E: HK S5"),
        "With best play, ruffing with the ♠5 would gain no trump trick: South could have let East's ♥K win, "
        "and kept the trump for later. Throw the ♦2 instead.",
    ),
    (
        "threw-a-guard",
        ("A3.4.. 5.5.4. 2.2.A. K4.3..", "notrump", "S: DA S4"),
        "West threw the ♠4, which was needed to guard spades: now dummy's ♠3 could win a trick. Throw the"
        " ♥3 instead.",
    ),
    (
        "threw-a-winner",
        ("J..K5. .53.T. Q.A.2. A.J.Q.", "notrump", "S: HA HJ D5"),
        "South threw dummy's ♦5, and with it a diamond trick that dummy could have won later. Throw the "
        "♠J instead.",
    ),
    (
        "failed-to-cover",
        ("AJ3... T92... Q54... K76...", "notrump", "S: SQ S6"),
        "West played the ♠6 under South's ♠Q, when covering it could have promoted "
        "East's ♠10. Cover with the ♠K.",
    ),
    (
        "losing-finesse",
        ("AQ.2.. K.43.. 54.A.. 32.5..", "notrump", "S: S4 S2 SQ"),
        "South finessed dummy's ♠Q, but the ♠K lay behind, with East. Put up the ♠A.",
    ),
    (
        "losing-finesse",
        ("K3.J.. Q.32.. 2.AK.. J.Q5..", "spades", "S: S2 SJ S3"),
        "South played dummy's ♠3, so East's ♠Q could take the trick. Put up the ♠K.",
    ),
    (
        "third-hand-low",
        ("54.2.. K2.3.. AJ.4.. Q3.A..", "notrump", "W: S3 S4 S2"),
        "East played only the ♠2 in third seat, so South's ♠J could win the trick. Put up the ♠K.",
    ),
    (
        "second-hand-high",
        ("T2.2.. K.T5.. 4.Q3.. Q53...", "spades", "S: S4 SQ"),
        "West put up the ♠Q in second seat, which could give a trick to dummy's ♠10. Play the ♠3 instead.",
    ),
    (
        "won-too-early",
        ("65.KQJ.. 43.A.32. A2.54.A. KQJT.6..", "notrump", "W: SK S5 S3 SA"),
        "South played the ♠A too soon, and the other side could then make more of the suit. Hold up, and "
        "play the ♠2.",
    ),
    (
        "ruff-and-discard",
        ("54..3. QT.K.. 2..52. .J2.T.", "spades", "E: HK"),
        "East led the ♥K when neither declarer nor dummy had a heart, so South could ruff while dummy "
        "threw the ♦3. Lead the ♠Q instead.",
    ),
    (
        "did-not-draw-trumps",
        ("3...AT T.K.A. K..K.2 2.T2..", "spades", "S: C2"),
        "South led the ♣2 with trumps still out, so West could ruff a club. Draw trumps first, starting "
        "with the ♠K.",
    ),
    (
        "missed-a-ruff",
        ("3.3.32. .42.54. AK.A5.. .KQ.76.", "spades", "S: SA"),
        "This round of trumps, led with the ♠A, took dummy's last, which was needed to ruff a heart. Play"
        " for the ruff first, starting with the ♥A.",
    ),
    (
        "missed-a-ruff",
        ("3..KJ. .KQJ.. Q.3.4. K.5.A.", "spades", "S: D4"),
        "South led the ♦4, when ruffing a heart in dummy could have gained a trump trick. Play for the ruff, "
        "starting with the ♥3.",
    ),
    (
        "missed-partners-ruff",
        ("T..A.2 4.J..A .4.3.T A..J5.", "spades", "W: SA"),
        "West led the ♠A, when East had no diamonds and could have ruffed one. Lead the ♦J instead.",
    ),
    (
        "missed-finesse",
        ("AQ... 32... 54... K6...", "notrump", "S: S4 S6 SA"),
        "South went up with dummy's ♠A, when the ♠Q could have won: the ♠K lay in front, with West. "
        "Finesse, by playing the ♠Q.",
    ),
    (
        "missed-finesse",
        ("Q53.4.. AJ.K5.. .AT32.. KT42...", "notrump", "N: SQ"),
        "South led dummy's ♠Q, when a finesse against East's ♥K could have gained a heart trick. Lead the "
        "♥4 and finesse.",
    ),
    (
        "blocked-the-suit",
        ("AQ2... J43... K5.3.. .AKQ..", "notrump", "S: S5"),
        "South's ♠5 could block the spades, by leaving the ♠K in the way of dummy's long cards. "
        "Unblock the ♠K.",
    ),
    (
        "lead-gave-a-trick",
        ("QT..A. J5.J.. .543.. 4.A.T.", "notrump", "E: S5"),
        "East led the ♠5 away from the ♠J, which could give a trick to dummy's ♠10. Lead the ♥J instead.",
    ),
    (
        "wrong-card-of-suit",
        ("5..J3. 3.4.5. .AJ.Q. QT.Q..", "notrump", "S: HJ"),
        "South's ♥J was too low a heart to lead: it could give a trick to West's ♥Q. Lead the ♥A instead.",
    ),
    (
        "used-the-entry",
        ("J4..K. T..QT. K..J5. 2.K.2.", "notrump", "S: D5"),
        "With best play, South's ♦5 would use up dummy's ♦K, which could have been a later entry to dummy's "
        "spades. Lead the ♠K instead.",
    ),
    (
        "ducked-a-trick",
        ("Q4.3.. 3.KJ.. K..52. .Q5.A.", "spades", "N: H3 HJ D2"),
        "South threw the ♦2, so East's ♥J could take the trick. Ruff with the ♠K.",
    ),
    (
        "did-not-cash",
        (".T.5.A A5...J JT...4 32...5", "notrump", "E: CJ"),
        "East led the ♣J with the ♠A still uncashed, and declarer could then avoid losing to it. Cash the"
        " ♠A first.",
    ),
    (
        "did-not-cash",
        ("J.A32.. A32.J.. 5.KT4.. KQ.Q5..", "notrump", "W: H5"),
        "West led the ♥5 when the defenders had spades to cash, headed by East's ♠A, and one of those "
        "tricks could then get away. Lead the ♠K instead.",
    ),
    (
        "did-not-set-up",
        ("A.Q5.. KJ5... 43.T.. Q.KJ..", "notrump", "S: S3"),
        "South led the ♠3 instead of a heart, a suit in which dummy's ♥Q could have become a trick."
        " Lead the ♥10 now.",
    ),
]


@pytest.mark.parametrize(("reason", "position", "why"), POSITIONS, ids=[each[0] for each in POSITIONS])
def test_the_reason_and_its_sentence(reason, position, why):
    found = last_card(*position)
    assert (found.reason, str(found.worded("mistake"))) == (reason, why)


def test_every_reason_has_a_position():
    assert {each[0] for each in POSITIONS} == set(REASONS)


@pytest.mark.parametrize(
    ("name", "facts", "said"),
    [
        (
            "won_too_early",
            {"round": None, "lets_them_run": False, "link": None},
            "could then be held to fewer",
        ),
        ("failed_to_cover", {"lead": ACE, "promoted": None}, "♠A instead of covering it, which could cost"),
        ("second_hand_high", {"gainer": None}, "which could cost a spade trick"),
        (
            "drew_trumps_too_soon",
            {"ruffer": ACE, "suit": 1, "round": 2, "was_last": False},
            "could cost a heart",
        ),
        ("used_the_entry", {"entry": ACE, "suit": 1}, "spent the ♠A, which could have been a later entry"),
        ("did_not_cash", {"master": ACE, "sets": True}, "would have been the setting trick"),
        ("did_not_cash_suit", {"top": ACE, "sets": True}, "would have been the setting trick"),
    ],
)
def test_the_rarer_sentences_do_not_tell_best_play_as_what_happened(name, facts, said):
    assert said in str(Message(f"why.{name}", played=ACE, **facts))


def test_a_card_that_costs_nothing_has_no_explanation():
    assert last_card("AQ... 32... 54... K6...", "notrump", "S: S4 S6 SQ") is None


def test_a_guess_is_not_told_what_to_do():
    found = last_card("AQ.2.. K.43.. 54.A.. 32.5..", "notrump", "S: S4 S2 SQ")
    assert str(found.worded("guess")).endswith(
        "Putting up the ♠A would have saved a trick, but that was not clear from that seat."
    )
    assert str(found.why).endswith("Putting up the ♠A would have saved a trick.")


@pytest.mark.parametrize(
    "position",
    [
        ("J.AK.. Q..KJ. K.T2.. A.J.4.", "notrump", "S: SK"),  # the jack would drop, so it is no finesse
        ("AT.Q.. Q5..J. 2..43. ..Q52.", "notrump", "S: S2 D2 ST"),  # nor is it once West has shown out
    ],
)
def test_what_only_looks_like_a_finesse_is_not_called_one(position):
    assert "finess" not in str(last_card(*position).why)


def test_a_finesse_that_the_lead_would_have_won_says_whose_card_that_is():
    found = last_card("A32... 654... QJT... K87...", "notrump", "S: SQ S7 SA")
    assert "went up with dummy's ♠A, when South's ♠Q could have won" in str(found.why)


def test_with_no_declarer_nobody_is_dummy_and_no_reason_needs_one():
    text = "game: bridge\nending: S to lead\ntrumps: none\nN: ♠AQ\nE: ♠32\nS: ♠54\nW: ♠K6\nplay:\nS4 S6 SA\n"
    found = outcome(text)
    told = explain(found, found.steps.cards[-1], ENDINGS)
    assert (told.reason, str(told.cause)[:10]) == ("wrong-card-of-suit", "North's ♠A")


def test_a_suit_alone():
    def alone(*holdings):
        return SuitAlone(
            [mask_of(CODES.index("S" + rank) for rank in each) for each in holdings], 0x1FFF, SOUTH
        )

    king, five = CODES.index("SK"), CODES.index("S5")
    assert [alone("AQ", *others).untouched() for others in (("43", "65", "K2"), ("K2", "65", "43"))] == [2, 1]
    blocked = alone("AQJ42", "T3", "K5", "9876")
    assert [blocked.after(SOUTH, [card]) for card in (king, five)] == [5, 5]
    assert blocked.run(SOUTH, [king]) == 5 > blocked.run(SOUTH, [five])


def random_costly_cards(count):
    """Endings whose first trick is played well as far as one card that costs."""
    random, pool = Random(7), [13 * suit + rank for suit in range(3) for rank in (12, 11, 10, 9, 8, 2, 1, 0)]
    while count:
        cards, trumps = random.sample(pool, 4 * random.choice((3, 4))), random.choice((0, 4))
        hands, leader = tuple(mask_of(cards[seat::4]) for seat in range(4)), random.randrange(4)
        table, play = OpenTable(hands, leader, (), pack_for(trumps)), "NESW"[leader] + ":"
        for _ in range(4):
            values = ENDINGS.values(table)
            costly = [card for card in values if values[card] < max(values.values())]
            if costly and random.random() < 0.5:
                card, written = random.choice(costly), " ".join(dotted(Hand(hand)) for hand in hands)
                yield (
                    table,
                    card,
                    last_card(written, "notrump" if trumps else "spades", f"{play} {CODES[card]}"),
                )
                count -= 1
                break
            card = max(values, key=values.get)
            table, play = table.after(card), f"{play} {CODES[card]}"


def tricks_along(table, cards):
    """Each trick as its suit, winner and winning card, from a line whose every card must be legal."""
    tricks = []
    for card in cards:
        assert table.legal >> card & 1
        trick, table = (*table.trick, card), table.after(card)
        if not table.trick:
            tricks.append((suit_of(trick[0]), table.seat, trick[table.pack.winner(trick)]))
    assert not any(table.hands)
    return tricks


def can_win_with(table, held, seen):
    """Whether some line of best play from here has this card win a trick."""
    if table in seen or not (sum(table.hands) | mask_of(table.trick)) >> held.card & 1:
        return False
    seen.add(table)
    values = ENDINGS.values(table)
    return any(wins_after(table, card, held, seen) for card in values if values[card] == max(values.values()))


def wins_after(table, card, held, seen):
    trick = (*table.trick, card)
    if len(trick) == 4 and trick[table.pack.winner(trick)] == held.card:
        return True
    return can_win_with(table.after(card), held, seen)


# The named cards that a sentence says can win after the costly card, and those that can after the better one.
WIN_AFTER_COSTLY = {"gainer", "losing_finesse.honour", "let_honour_win.honour", "overruffed.winner"} | {
    *(
        "third_hand_low.winner",
        "ducked_a_trick.winner",
        "did_not_draw_trumps.ruffer",
        "ruff_and_discard.ruffer",
    )
}
WIN_AFTER_BETTER = {"promoted", "master", "entry", "rose.winner", "did_not_set_up.winner"} | {
    *("ruffed_partners_trick.winner", "ruffed_for_nothing.winner")
}


def test_every_claim_is_true_of_the_deal():
    reasons = Counter()
    for table, card, found in random_costly_cards(250):
        reasons[found.reason] += 1
        seat, values, good = table.seat, ENDINGS.values(table), tricks_along(table, found.line)
        assert found.line[0] == found.better
        assert values[found.better] == values[card] + found.cost == max(values.values())
        assert sum(same_side(winner, seat) for _, winner, _ in good) == values[found.better]
        for verdict in ("mistake", "guess", "unclear"):
            why = str(found.worded(verdict))
            assert card_symbol(card) in why
            assert card_symbol(found.better) in str(found.advice(verdict))
            assert ("not clear from that seat" in why) == (verdict == "guess")
            assert "North's" not in why
        if not found.cause:
            assert " cost " in why
            continue
        name, facts = found.cause.id.removeprefix("why."), found.cause.arguments
        on_table = {played: (seat - len(table.trick) + at) % 4 for at, played in enumerate(table.trick)}
        for key, held in facts.items():
            if isinstance(held, Held):
                assert table.hands[held.seat] >> held.card & 1 or on_table[held.card] == held.seat
                assert held.is_dummy == (held.seat == NORTH)
                for claims, after in ((WIN_AFTER_COSTLY, card), (WIN_AFTER_BETTER, found.better)):
                    assert not claims & {key, f"{name}.{key}"} or wins_after(table, after, held, set()), why
        assert is_as_described(name, facts, table, card, good), why
    assert len(reasons) > 15


def is_as_described(name, facts, table, card, good):
    seat, hands, trumps, suit = table.seat, table.hands, table.pack.trumps, suit_of(card)
    ruffs = {(led, winner) for led, winner, best in good if suit_of(best) != led}
    match name:
        case "losing_finesse" | "let_honour_win":
            return facts["honour"].seat == (seat + 1) % 4 and same_side(good[0][1], SOUTH)
        case "rose":
            return (
                facts["honour"].seat == (seat - 1) % 4 and facts["winner"].card < facts["honour"].card < card
            )
        case "ruff_and_discard":
            return not (hands[NORTH] | hands[SOUTH]) & SUIT_MASKS[suit]
        case "did_not_draw_trumps":
            return suit != trumps and not any(same_side(winner, EAST) for _, winner in ruffs)
        case "drew_trumps_too_soon" | "missed_a_ruff":
            is_last = length_in(hands[facts["ruffer"].seat], trumps) == 1
            return (facts["suit"], facts["ruffer"].seat) in ruffs and facts.get(
                "was_last", is_last
            ) == is_last
        case "missed_partners_ruff":
            is_void = not length_in(hands[(seat + 2) % 4], facts["suit"])
            return (facts["suit"], (seat + 2) % 4) in ruffs and (is_void or not facts["at_once"])
        case "threw_a_guard" | "threw_a_winner":
            return suit not in (trumps, suit_of(table.trick[0]))
        case "third_hand_low":
            return len(table.trick) == 2
        case "second_hand_high" | "failed_to_cover":
            return len(table.trick) == 1 and (card > table.trick[0]) == (name == "second_hand_high")
        case "won_too_early":
            return not same_side(good[0][1], seat)
        case "ducked_a_trick":
            return good[0][1] == seat
    return True


def test_an_entry_is_not_needed_to_the_short_hand_of_a_suit():
    assert last_card("..Q93.AT ..J76.J6 .4.AT85. .T.K4.K9", "notrump", "N: CA").reason != "used-the-entry"


def test_a_round_of_trumps_is_not_too_soon_if_another_trump_would_do():
    found = ending("A7...AQ863 8.T2.T5.J5 KT6..J93.9 95.9..KT42", "spades", "N: SA")
    why = explain(found, found.steps.cards[0], ENDINGS, [CODES.index("CA")])
    assert (why.reason, "round of trumps" in str(why.cause)) == ("missed-a-ruff", False)


def test_a_third_way_of_breaking_ties_decides_between_the_other_two():
    found = last_card("AQ5...JT86 93.8.J7.K9 JT.Q.Q654. 86..KT9.A7", "notrump", "W: S8")
    assert found.reason == "did-not-cash"


def test_a_small_card_of_a_short_suit_is_not_a_trick_to_set_up():
    needs_solver()
    found = ending("J.5.AT87.J943 6.T62.954.AQ2 Q2.QJ7.KJ.K76 A9854.93..T85", "notrump", "E: S6")
    assert explain(found, found.steps.cards[0], DDS).reason is None


def test_a_hold_up_names_the_defender_whom_it_cuts_off():
    needs_solver()
    hands = "N: 842.JT986.A5.J85\nE: A53.AK4.QJT9.AK3\nS: KQJT9.72.76.QT94\nW: 76.Q53.K8432.762\n"
    found = outcome(f"game: bridge\n{hands}contract: 3NT by East\nplay:\nSK S6 S2 SA")
    why = explain(found, found.steps.cards[-1], DDS).why
    assert "so North still had a spade, and could lead it later to put South in" in str(why)


def test_a_card_that_went_on_to_win_is_not_the_trick_that_was_missed():
    def reason(play):
        found = ending("A.Q5.. KJ5... 43.T.. Q.KJ..", "notrump", play)
        return explain(found, found.steps.cards[0], ENDINGS).reason

    assert reason("S: S3") == "did-not-set-up"
    assert reason("S: S3 SQ SA S5\nN: HQ SJ HT HJ") != "did-not-set-up"


DUCK_FOR_A_RUFF = """\
game: minibridge
dealer: N
N: ♠Q ♥K98754 ♦A43 ♣AT6
E: ♠AKJ4 ♥J ♦KQJT6 ♣943
S: ♠9732 ♥T62 ♦85 ♣QJ72
W: ♠T865 ♥AQ3 ♦972 ♣K85
contract: part-score in spades by East
play:
1. S: CQ C5 C6 C3
2. S: D5 D7 DA D6
"""


def test_a_duck_for_partners_ruff_is_not_explained_by_the_suits_own_tricks():
    needs_solver()
    found = outcome(DUCK_FOR_A_RUFF)
    ace = explain(found, found.steps.cards[6], DDS)
    assert CODES[ace.played.card] == "DA"
    assert ace.reason != "won-too-early"


@pytest.mark.parametrize(
    "position",
    [
        ("A6.97.95.J J3.AT5.4.4 97.4.3.T96 .8.A762.K2", "spades", "S: S7"),  # the ruff is five tricks away
        (".J4..92 4...AKQ K3.7.Q. Q.3.K.8", "notrump", "S: DQ"),  # the lead gave up tricks of its own
    ],
)
def test_what_is_beside_the_point_is_no_reason(position):
    assert last_card(*position).reason is None


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        # No diamond loser goes away on the heart.
        (("A..AQ4. 2.5..43 KQ..K5. .8.763.", "spades", "W: H8"), "missed-partners-ruff"),
        # The queen is a trick by the finesse, and no mere guard.
        (("A...432 2..A.K5 ..32.AQ 3.432..", "notrump", "N: SA S2 CQ"), "threw-a-winner"),
        # Every lead but a heart costs, so diamonds are not the point.
        (("KT.5.T.K .KJ.K4.5 J.Q4.AJ. 4..Q.AT4", "notrump", "E: DK"), "did-not-cash"),
        # The diamond king is still an entry for the spade finesse. What goes is a squeeze.
        (("32.K84.K7. K65.32..QT AQ.Q.8.A54 J4.965.J2.", "notrump", "N: H4"), None),
    ],
)
def test_a_reason_that_fits_gives_way_when_the_trick_went_elsewhere(position, reason):
    assert last_card(*position).reason == reason
