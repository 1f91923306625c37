"""Each verb, on positions where it must and must not hold."""

import pytest

from handrec.analysis import declarer as declarer_verbs
from handrec.analysis import verbs
from handrec.games.spades import verbs as spades_verbs
from handrec.model.seating import EAST, WEST
from tests.support import SAMPLES, outcome


def ending(hands, cards, trumps="none"):
    """South declares. The hands run North, East, South, West, and whoever holds the first card leads."""
    seats = "".join(f"{seat}: {hand}\n" for seat, hand in zip("NESW", hands.split(), strict=True))
    found = outcome(
        f"game: bridge\nending:\ntrumps: {trumps}\n{seats}declarer: S\nplay:\n" + cards.replace(", ", "\n")
    )
    assert not found.problems
    return found


def sample(name):
    return outcome((SAMPLES / name).read_text(encoding="utf-8"))


def cards_where(deal, verb):
    return [played.index for played in deal.steps.cards if verb(deal, played)]


def tricks_where(deal, verb, *more):
    return [trick.number + 1 for trick in deal.steps.tricks if verb(deal, trick, *more)]


def tricks_that(deal, verb):
    return [trick.number + 1 for trick in deal.steps.tricks if verb(trick)]


def test_ruffs_overruffs_discards_and_shows_out():
    deal = ending("5.2.. 9.3.. ..2.A 2...2", "D2 S2 S5 S9, H3 CA C2 H2", "spades")
    assert cards_where(deal, verbs.ruffs) == [1, 2, 3]
    assert cards_where(deal, verbs.overruffs) == [2, 3]
    assert cards_where(deal, verbs.discards) == [5, 6]
    assert cards_where(deal, verbs.shows_out) == [1, 5]


def test_a_lower_trump_is_a_ruff_but_no_overruff():
    deal = ending("2... 5... ..2. 9...", "D2 S9 S2 S5", "spades")
    assert (cards_where(deal, verbs.ruffs), cards_where(deal, verbs.overruffs)) == ([1, 2, 3], [])


def test_nobody_overruffs_partner():
    deal = ending("..2. 9... ..3. 5...", "D3 S5 D2 S9", "spades")
    assert (cards_where(deal, verbs.ruffs), cards_where(deal, verbs.overruffs)) == ([1, 3], [])


def test_a_king_that_finds_partners_ace_is_cashed_only_by_a_player_who_sees_it():
    [trick] = ending("23... A4... 56... K7...", "SK S2 S4 S5").steps.tricks
    assert (verbs.cashes(trick), verbs.cashes(trick, sees_partner=True)) == (False, True)


def test_a_lead_of_the_last_tricks_suit_is_no_switch():
    deal = ending("23.2.. A4.3.. 56.A.. 78.K..", "HK H2 H3 HA, S5 S7 S2 SA, S4 S6 S8 S3")
    assert not tricks_where(deal, lambda found, trick: verbs.switches(found, trick.lead))


def test_a_revoke_is_neither_a_ruff_nor_a_discard():
    deal = ending("..34. ..56. ..27. 2..8.", "D2 S2 D3 D5, revoke: trick 1 by W", "spades")
    assert cards_where(deal, verbs.ruffs) + cards_where(deal, verbs.discards) == []


def test_draws_trumps_only_when_none_is_left_and_each_round_was_needed():
    deal = ending("432... 5.32.. AKQ... 76.4..", "SA S6 S2 S5, SK S7 S3 H2, SQ H4 S4 H3", "spades")
    assert [declarer_verbs.draws_trumps(deal, deal.steps.tricks[:rounds]) for rounds in (1, 2, 3)] == [
        False,
        True,
        False,
    ]


def test_cashes_and_runs():
    deal = ending("2345... 678.2.. AKQ.3.. 9T.45..", "SA S9 S2 S6, SK ST S3 S7, SQ H4 S4 S8, H3 H5 S5 H2")
    assert tricks_that(deal, verbs.cashes) == [1, 2, 3]
    assert [verbs.runs(deal.steps.tricks[:count]) for count in (2, 3, 4)] == [False, True, False]


def test_a_master_that_is_ruffed_or_a_king_that_is_ducked_is_not_cashed():
    assert not tricks_that(ending(".2.. .3.. .A.. 2...", "HA S2 H2 H3", "spades"), verbs.cashes)
    assert not tricks_that(ending("23... 45... KQ... A6...", "SK S6 S2 S4"), verbs.cashes)


def test_no_card_is_a_master_while_a_hidden_hand_may_beat_it():
    deal = outcome("game: bridge\ncontract: 1NT by S\nplay:\nHK H2 H3 H4\nSA S2 S3 S4")
    assert tricks_that(deal, verbs.cashes) == [2]


@pytest.mark.parametrize(
    ("hands", "cards", "holds"),
    [
        ("23... 45... KQ... A6...", "SK SA S2 S4", True),
        ("23... Q5... K7... A6...", "SK SA S2 S5", False),  # no equal card is left
        ("23... K5... QJ... A6...", "SQ SA S2 S5", False),  # the king is still out
        ("23... 45... KQ... A6...", "SK S6 S2 S4", False),
        ("KQ... 45... 23... A6...", "S2 SA SQ S4", False),  # the queen fell under the ace
    ],
)
def test_drives_out(hands, cards, holds):
    assert bool(tricks_that(ending(hands, cards), verbs.drives_out)) == holds


@pytest.mark.parametrize(
    ("hands", "cards", "trumps", "position", "ducks", "holds_up"),
    [
        ("23... 45... A6... KQ...", "SK S2 S4 S6", "none", 3, True, True),
        ("A3... 45... 26... KQ...", "S2 SQ S3 S4", "none", 2, True, False),
        ("A3... K5... Q6... 74...", "S4 S3 SK S6", "none", 1, True, False),  # it runs to the queen
        ("23... 45... Q6... JT...", "SJ S2 S4 S6", "none", 3, True, False),  # only a queen is kept
        ("23... 45... K6... AQ...", "SQ S2 S4 S6", "none", 3, False, False),  # the king is no master
        ("A3... 45... K6... QJ...", "SQ S3 S4 SK", "none", 1, False, False),  # partner wins it
        ("A3... .23.. 26... KQ...", "SK S3 H2 S2", "hearts", 1, False, False),  # the ace would be ruffed
    ],
)
def test_ducks_and_holds_up(hands, cards, trumps, position, ducks, holds_up):
    deal = ending(hands, cards, trumps)
    found = [
        verb(deal.steps.tricks[0], deal.steps.cards[position]) is not None
        for verb in (verbs.ducks, verbs.holds_up)
    ]
    assert found == [ducks, holds_up]


def test_crossruffs():
    deal = ending("AK..2. .45.4. Q.23.. .67.5.", "H2 H6 SA H4, D2 D4 SQ D5, H3 H7 SK H5", "spades")
    assert [verbs.crossruffs(deal, deal.steps.tricks[:count]) for count in (2, 3)] == [False, True]


def test_continues_returns_and_switches():
    deal = sample("game-in-spades.hand")
    leads = {trick.number + 1: trick.lead for trick in deal.steps.tricks if trick.lead.seat in (EAST, WEST)}
    assert [n for n, lead in leads.items() if verbs.continues(deal, lead)] == [6, 12]
    assert [n for n, lead in leads.items() if verbs.returns(deal, lead)] == [10, 12]
    assert [trick.number + 1 for trick in deal.steps.tricks if verbs.switches(deal, trick.lead)] == [5, 9]


def test_makes_and_sets():
    deal = sample("game-in-spades.hand")
    assert (tricks_where(deal, verbs.makes, 0), tricks_where(deal, verbs.sets, 0)) == ([13], [])
    down = outcome((SAMPLES / "minibridge-lesson.hand").read_text(encoding="utf-8")).variations[0]
    assert (tricks_where(down, verbs.makes, 0), tricks_where(down, verbs.sets, 0)) == ([], [6])


def test_the_verbs_of_spades():
    deal = sample("spades-nil.hand")
    assert [each.index for each in deal.steps.cards if spades_verbs.breaks_spades(each)] == [13]
    assert [number // 4 + 1 for number in cards_where(deal, spades_verbs.covers_nil)] == [1, 11]
    assert tricks_where(deal, spades_verbs.takes_bag) == [8, 11]
    assert tricks_where(deal, spades_verbs.breaks_nil) == []


def test_spades_are_not_broken_where_that_rule_is_off():
    text = (
        (SAMPLES / "spades-nil.hand")
        .read_text(encoding="utf-8")
        .replace("title:", "option break-spades: no\ntitle:")
    )
    assert list(filter(spades_verbs.breaks_spades, outcome(text).steps.cards)) == []
