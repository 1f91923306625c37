"""Each maxim is found in a deal that shows it, and not once a card or two is changed."""

import pytest

from handrec.analysis.themes import themes_of
from tests.support import outcome

# South declares 3NT, and West leads. Each hand's suits run from spades to clubs.
LOW_LEAD = "N: 63 A74 KQ52 Q863\nE: K84 QJT 973 JT92\nS: AJ5 K63 AJ84 AK4\nW: QT972 9852 T6 75"
SEQUENCE = "N: 63 A74 KQ52 Q863\nE: 854 QJT 973 JT92\nS: A72 K63 AJ84 AK4\nW: KQJT9 9852 T6 75"
ACE_THIRD = "N: 63 A74 KQ52 Q863\nE: A84 QJT 973 JT92\nS: QJ5 K63 AJ84 AK4\nW: KT972 9852 T6 75"
HONOURS = "N: Q63 Q74 KQ52 863\nE: T984 K85 973 JT9\nS: K52 AJ3 AJ84 AK4\nW: AJ7 T962 T6 Q752"
SINGLETON = "N: KJ63 Q74 KJ52 63\nE: 84 85 A9763 JT92\nS: AQT52 AK3 QT8 AK\nW: 97 JT962 4 Q8754"
GUARD = "N: 632 AKQ4 852 863\nE: T984 J853 973 T9\nS: A75 62 AJ64 AKQJ\nW: KQJ T97 KQT 7542"
BLOCKED = "N: 632 74 AQJ52 863\nE: T984 QJT8 T973 9\nS: AK5 A632 K8 AK42\nW: QJ7 K95 64 QJT75"
ENTRY = "N: A3 743 KQJT9 863\nE: 984 QJT8 A73 JT9\nS: K52 AK62 82 AK42\nW: QJT76 95 654 Q75"
TWO_WAY = "N: 63 A742 KJ98 863\nE: 84 QJT8 73 QJT97\nS: A52 K63 AT62 AK4\nW: KQJT97 95 Q54 52"
LOSER = "N: J763 AKQ 852 863\nE: A4 JT85 973 JT92\nS: KQT52 62 A64 AKQ\nW: 98 9743 KQJT 754"

DUCKED = "SK S3 S4 S2/SQ S6 S8 S5/SJ H2 C7 SA/"
RUN = "SK S2 S4 SA/CA C2 C3 C9/CK C4 C6 CT/CQ C5 C8 "
SET_UP = "/D2 D4 D9 DA/S8 S5 S6 SA/DK D3 D8 D5/DQ D7 H2 D6"

# The theme, the hands, play that shows it, and play that comes near.
CASES = [
    ("lead-a-sequence", SEQUENCE, "SK S3 S4 SA", "SQ S3 S4 SA"),
    ("lead-a-sequence", LOW_LEAD, None, "SQ S3 S4 SA"),
    ("third-hand-high", LOW_LEAD, "S7 S3 SK SA", "S7 S3 S4 SJ"),
    ("third-hand-high", ACE_THIRD, "S7 S3 SA S5", "ST S3 SA S5"),
    ("return-partners-suit", ACE_THIRD, "S7 S3 SA S5/S8 SJ SK S6", "S7 S3 SA S5/HQ HK H2 H4"),
    ("second-hand-low", HONOURS, "C2 C3 C9 CA/S2 S7 SQ S4", "C2 C3 C9 CA/S2 SA S3 S4"),
    ("second-hand-low", HONOURS, None, "C2 C3 C9 CA/H3 H2 HQ HK"),
    ("cover-an-honour", HONOURS, "D6 DK D3 D4/HQ HK HA H2", "D6 DK D3 D4/HQ H5 H3 H2"),
    ("cover-an-honour", HONOURS, None, "D6 DK D3 D4/H4 HK HA H2"),
    ("give-a-ruff", SINGLETON, "D4 D2 DA D8/D3 DT S7 D5", "D4 D2 DA D8/D3 DT C4 D5"),
    ("keep-the-guard", GUARD, RUN + "D3", RUN + "H3"),
    (
        "unblock",
        BLOCKED,
        "CQ C3 C9 CA/DK D4 D2 D3/D8 D6 DJ D7/DA D9 H2 H5/DQ DT H3 C5",
        "CQ C3 C9 CA/D8 D4 DJ D3/D2 D7 DK D6/SA S7 S2 S4/SK SJ S3 S8",
    ),
    (
        "keep-an-entry",
        ENTRY,
        "SQ S3 S4 SK" + SET_UP,
        "SQ SA S4 S2/D9 DA D2 D4/S8 SK S6 S3/D8 D5 DK D3/DQ D7 H2 D6",
    ),
    ("danger-hand", TWO_WAY, DUCKED + "D2 D4 DJ D3", DUCKED + "H3 H5 HA H8/D8 D3 DT DQ"),
    ("danger-hand", TWO_WAY, None, "SK S3 S4 SA/D2 D4 DJ D3"),
    (
        "discard-a-loser",
        LOSER,
        "DK D2 D3 DA/H2 H3 HQ H5/HA H8 H6 H4/HK HT D4 H7",
        "DK D2 D3 DA/H2 H3 HQ H5/HA H8 H6 H4/HK HT CQ H7",
    ),
]


def shows(theme, hands, play):
    contract = "4S" if hands in (SINGLETON, LOSER) else "3NT"
    tricks = play.replace("/", "\n")
    deal = outcome(f"game: bridge\n{hands}\ncontract: {contract} by S\nplay:\n{tricks}\n")
    assert not deal.faults
    return theme in themes_of(deal)


@pytest.mark.parametrize(("theme", "hands", "right", "near"), CASES, ids=[each[0] for each in CASES])
def test_a_maxim_is_found_only_where_it_was_followed(theme, hands, right, near):
    assert right is None or shows(theme, hands, right)
    assert not shows(theme, hands, near)
