"""The one definition of a finesse, and that the ledger, the story and `find` keep to it."""

import pytest

from handrec.analysis.finesse import finessable, finesse_in
from handrec.analysis.themes import themes_of
from handrec.model.cards import NOTRUMP, SPADES, SUIT_MASKS, card_of, mask_of, rank_of
from handrec.model.pack import pack_for
from handrec.narrate.story import thread_of
from tests.narrate.test_highlights import record
from tests.narrate.test_verbs import ending
from tests.support import outcome

RANKS = "23456789TJQKA"


@pytest.mark.parametrize(
    ("leader", "third", "cards"),
    [
        ("32", "AQ", "Q"),
        ("AQ", "32", ""),  # from the wrong hand
        ("", "AQ", ""),
        ("432", "AJT", "JT"),
        ("QJ", "A2", "QJ"),
        ("Q3", "A2", ""),
        ("A3", "Q2", "Q"),
        ("32", "K4", "K"),
        ("32", "K", ""),
        ("32", "KQ4", "KQ"),
        ("32", "KQJ4", ""),
        ("Q32", "K54", ""),
        ("32", "Q54", ""),
        ("32", "AK", ""),
    ],
)
def test_what_can_be_finessed(leader, third, cards):
    ours = [mask_of(card_of(SPADES, RANKS.index(rank)) for rank in hand) for hand in (leader, third)]
    found = finessable(pack_for(NOTRUMP), SPADES, *ours, SUIT_MASKS[SPADES] & ~sum(ours))
    assert "".join(RANKS[rank_of(card)] for card in found) == cards


@pytest.mark.parametrize(
    ("hands", "cards", "fate"),
    [
        ("AQ... 45... 23... K6...", "S2 S6 SQ S4", "wins"),
        ("AQ... K5... 23... 46...", "S2 S4 SQ SK", "loses"),
        ("AQ... K5... 23... 46...", "S2 S4 SQ S5", "ducked"),
        ("KJ... A5... 23... Q6...", "S2 S6 SJ SA", "forces"),
        ("A2... 45... QJ... K6...", "SQ S6 S2 S4", "wins"),
        ("A2... 45... QJ... K6...", "SQ SK SA S4", "covered"),
        ("A7... 45... 98... K6...", "S8 S6 S7 S4", "wins"),  # the eight is as good as the nine
        ("K7... 48... 23... A6...", "S2 S6 SK S4", "wins"),
        ("K7... A8... 23... 46...", "S2 S6 SK SA", "loses"),
        ("K7... A8... 23... Q9...", "S2 SQ SK SA", None),  # the king only covers
        ("KQ7... 458... 23...2 A69...", "S2 S6 SK S4", "wins"),
        ("KQ7... A58... 23...2 469...", "S2 S6 SK SA", None),  # it drives out the ace
        ("A2... J5... Q3... K6...", "SQ S6 S2 S5", None),  # no equal is behind the queen
        ("AQ... 45... 23... K6...", "S2 SK SA S4", None),  # second hand went up
        ("AQ... 45... 23... K6...", "S2 S6 SA S4", None),
        ("AK... 45... 23... Q6...", "S2 S6 SK S4", None),  # a master
        ("A9... QJ... 23... K6...", "S2 S6 S9 SJ", None),  # three cards beat it
        ("K6... AQ... 45... 23...", "S2 S6 SQ S4", None),  # a defender leads
    ],
)
def test_a_finesse_in_a_trick(hands, cards, fate):
    deal = ending(hands, cards)
    finesse = finesse_in(deal, deal.steps.tricks[0])
    assert (finesse and finesse.fate) == fate


@pytest.mark.parametrize(
    ("layout", "play", "is_finesse"),
    [
        ("K32 QJT9 654 A87", "S4 S7 SK S9, H4 H7 HK H9, HQ HT H5 H8, S5 SA S2 ST", True),
        # The ace is played on air, so that the king is merely promoted.
        ("K32 QJT9 654 A87", "S4 SA S2 S9, HT H4 H7 HK, HQ H9 H5 H8, S5 S7 SK ST", False),
    ],
)
def test_the_ledger_the_story_and_find_agree(layout, play, is_finesse):
    hearts = ("543", "876", "AKQ2", "JT9")
    hands = " ".join(f"{suit}.{heart}" for suit, heart in zip(layout.split(), hearts, strict=True))
    deal = outcome(record(hands, f"HJ H3 H6 HA, {play}", "3NT"))
    story = thread_of(deal)
    assert ("finesse" in story.course.ledger.values()) == is_finesse
    assert ("finesse" in " ".join(map(str, story.highlights(0)))) == is_finesse
    assert ("finesse" in themes_of(deal)) == is_finesse
