"""That a failed contract is blamed on what would have changed it, and that its plan leads up to that."""

import pytest

import handrec
from handrec.analysis.count import trick_count_of
from handrec.games.declaring.plan import count_message
from handrec.model.cards import CLUBS
from tests.narrate.test_highlights import record
from tests.support import outcome

ACE_LOST_ANYWAY = """\
game: bridge
dealer: E
N: ♠Q93 ♥A9642 ♦4 ♣AJT3
E: ♠AJT854 ♥T5 ♦AK2 ♣94
S: ♠K72 ♥7 ♦QT9876 ♣762
W: ♠6 ♥KQJ83 ♦J53 ♣KQ85
auction: 1S P 2H P 2S P 2NT P 4S P P P
play:
H7 H8 H9 HT
SA S2 S6 S3
DA D6 D3 D4
C4 C6 CQ CA
CJ C9 C2 CK
C8 CT S4 C7
S5 S7 H3 S9
C3 H5 SK C5
DT DJ SQ D2
HA S8 D7 HJ
SJ D8 HQ H2
ST D9 D5 H4
DK DQ HK H6
"""
UNCOUNTED_FINESSE = """\
game: bridge
dealer: N
N: ♠AQT8 ♥QT32 ♦A63 ♣Q3
E: ♠43 ♥976 ♦Q95 ♣A8652
S: ♠KJ975 ♥AJ54 ♦J2 ♣74
W: ♠62 ♥K8 ♦KT874 ♣KJT9
auction: 1D P 1S P 2S P 4S P P P
play:
D7 DA D5 D2
S8 S3 S5 S2
ST S4 SJ S6
S9 D4 SA C2
H2 H6 HJ HK
DK D3 D9 DJ
CJ CQ CA C4
DQ S7 D8 D6
H4 H8 HT H7
H3 H9 HA C9
H5 CT HQ C5
SQ C6 SK DT
C7 CK C3 C8
"""
OVERRUFF = """\
game: minibridge
dealer: S
N: ♠QJ754 ♥AKJ83 ♦2 ♣T6
E: ♠- ♥752 ♦AQJT643 ♣AJ5
S: ♠T93 ♥T ♦9875 ♣K8732
W: ♠AK862 ♥Q964 ♦K ♣Q94
contract: game in diamonds by West
play:
SQ H2 S3 SK
SA S4 H5 S9
S2 S5 D3 ST
D4 D5 DK D2
S8 SJ D6 D7
HT H4 H3 H7
D8 C4 H8 DT
DA D9 H6 HJ
CA C2 C9 C6
C5 CK CQ CT
C3 H9 HK CJ
DQ C7 S6 S7
DJ C8 HQ HA
"""
TRUMP_LEFT_OUT = """\
game: minibridge
dealer: N
N: ♠84 ♥AT82 ♦Q4 ♣AJ976
E: ♠QT9762 ♥J ♦AJT9 ♣KT
S: ♠AK53 ♥KQ976 ♦87 ♣Q2
W: ♠J ♥543 ♦K6532 ♣8543
contract: game in hearts by South
play:
SJ S4 SQ SK
SA H3 S8 S2
D2 D4 DA D7
DJ D8 DK DQ
H4 H2 HJ HQ
C2 C3 CA CT
H8 S6 H6 H5
C6 CK CQ C4
ST S3 D3 HA
CJ S7 S5 C5
C9 S9 H7 C8
H9 D5 HT D9
C7 DT HK D6
"""
SLOW_CLUB = """\
game: bridge
dealer: E
N: ♠QJT63 ♥KT ♦J7 ♣A843
E: ♠95 ♥J962 ♦KQ62 ♣QT2
S: ♠A84 ♥AQ74 ♦T54 ♣K95
W: ♠K72 ♥853 ♦A983 ♣J76
auction: P 1C P 1S P 1NT P 2NT P 3S P 4S P P P
play:
DK D4 D3 D7
CQ C5 C6 CA
HK H2 H4 H3
S3 S5 S8 SK
DA DJ D2 D5
D8 ST D6 DT
S6 S9 SA S2
HA H5 HT H6
HQ H8 C3 H9
S4 S7 SJ C2
SQ CT H7 D9
C4 HJ CK C7
C9 CJ C8 DQ
"""
KING_AND_QUEEN_OUT = """\
game: bridge
dealer: W
N: ♠AJT83 ♥A7 ♦Q53 ♣KJ2
E: ♠2 ♥JT9863 ♦9 ♣A9865
S: ♠9765 ♥Q2 ♦AKT82 ♣43
W: ♠KQ4 ♥K54 ♦J764 ♣QT7
auction: P 1NT P 2C P 2S P 4S P P P
play:
HJ HQ HK HA
SA S2 S5 S4
DQ D9 D2 D4
D3 C5 DK D6
S6 SQ S3 H3
CQ CK CA C3
HT H2 H4 H7
C6 C4 C7 CJ
D5 H6 DA D7
DT DJ S8 H8
C2 C8 S7 CT
D8 SK ST H9
H5 SJ C9 S9
"""
FIVE_TRUMPS = """\
game: bridge
dealer: S
N: ♠AKJ ♥T87 ♦QT72 ♣K84
E: ♠Q95 ♥K6 ♦A9865 ♣A65
S: ♠T742 ♥A543 ♦4 ♣J972
W: ♠863 ♥QJ92 ♦KJ3 ♣QT3
auction: P P 1D P P P
play:
S5 S7 S8 SJ
SA S9 S2 S3
H7 H6 HA H2
S4 S6 SK SQ
H8 HK H3 HJ
CA C2 C3 C4
C5 C9 CT CK
C8 C6 CJ CQ
HQ HT D5 H4
D8 D4 DK D2
H9 D7 D9 H5
DA C7 D3 DT
D6 ST DJ DQ
"""
USUAL_SPLIT = """\
game: minibridge
dealer: W
N: ♠A95 ♥QJT9 ♦5 ♣QT754
E: ♠762 ♥K765 ♦AQT4 ♣J6
S: ♠KQ ♥A432 ♦K9873 ♣A9
W: ♠JT843 ♥8 ♦J62 ♣K832
contract: game in hearts by South
play:
SJ S5 S2 SQ
SK S3 S9 S6
D3 D6 D5 D4
ST SA S7 C9
C4 C6 CA C2
D7 D2 H9 DT
CT CJ H2 C3
D8 DJ HT DQ
CQ H5 D9 C8
DA DK S4 HJ
HQ HK HA H8
H3 S8 C5 H6
H7 H4 CK C7
"""
VOID_DEFENDER = """\
game: bridge
dealer: N
N: ♠AQ872 ♥532 ♦- ♣KQ764
E: ♠96 ♥AKT98 ♦- ♣AJT952
S: ♠JT53 ♥74 ♦AK9872 ♣3
W: ♠K4 ♥QJ6 ♦QJT6543 ♣8
auction: 1S 2S 4S P P P
play:
HA H4 H6 H2
HK H7 HJ H3
CA C3 C8 C4
HT S3 HQ H5
DA D3 C6 S6
CJ D2 S4 C7
D4 SQ C2 D7
SA S9 ST SK
CK C5 D8 D5
CQ C9 D9 D6
S2 H8 S5 DT
DK DJ S7 H9
S8 CT SJ DQ
"""
FINESSE_THEN_RUN = """\
game: minibridge
dealer: W
N: ♠QJ984 ♥6 ♦K43 ♣AT82
E: ♠K32 ♥A74 ♦QJT9 ♣Q64
S: ♠T5 ♥KJT53 ♦86 ♣9753
W: ♠A76 ♥Q982 ♦A752 ♣KJ
contract: game in notrump by West
play:
SQ S2 S5 SA
H8 H6 H4 HT
ST S6 S4 SK
DQ D6 D2 DK
SJ S3 H3 S7
S9 H7 C3 D5
S8 C4 H5 H2
CA C6 C5 CJ
C2 CQ C7 CK
DA D3 D9 D8
D7 D4 DT C9
DJ HJ H9 C8
HA HK HQ CT
"""


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (ACE_LOST_ANYWAY, "loses the ♣A, a trump and two ruffs", "behind it"),
        (UNCOUNTED_FINESSE, "A finesse against the ♥K may gain one more.", "can spare"),
        (OVERRUFF, "never comes: South gets an overruff.", "spade split"),
        (OVERRUFF, "(a diamond is overruffed)", "never cashed"),
        (TRUMP_LEFT_OUT, "declarer leads spades with trumps still out, and West ruffs.", "spade split"),
        (VOID_DEFENDER, "a 7–0 diamond split gives East a ruff.", "trumps still out"),
        (VOID_DEFENDER, "The others are two hearts, the ♣A and one of the ruffs.", "plus"),
        (KING_AND_QUEEN_OUT, "one short", "does not drop under"),
        (FIVE_TRUMPS, "the defenders hold eight of the trumps", "can spare"),
        (USUAL_SPLIT, "East gets a club ruff", "club split"),
        (SLOW_CLUB, "but loses two diamonds, the ♠K and the third club (to the ♣J).", "loses four"),
        (FINESSE_THEN_RUN, "the diamond finesse loses, and nothing stops the defenders' spades", "can spare"),
    ],
    ids=[
        "ace",
        "finesse",
        "overruff",
        "ledger",
        "undrawn",
        "void",
        "other-ruff",
        "drop",
        "few-trumps",
        "usual-split",
        "slow",
        "order",
    ],
)
def test_what_is_said_of_a_failure(text, said, unsaid):
    told = handrec.render(handrec.parse(text))
    assert said in told
    assert unsaid not in told


def test_the_richest_suit_is_counted_though_the_story_has_no_room_for_it():
    hands = "AQ54.5.AQ32.A532 T98.QJT9.T987.QJ K632.K2.54.98764 J7.A87643.KJ6.KT"
    played = outcome(record(hands, "HA H5 H9 H2", "4S"))
    count = trick_count_of(played)
    used = [each for each in count.sources if each.suit != CLUBS]
    assert len(used) >= 3
    assert "three more in clubs if they split 2–2" in str(count_message(played, count, used))


def test_a_plan_drives_out_no_more_honours_than_the_contract_can_spare():
    hands = "AQJ.432.AQJ.5432 K98.T98.K98.T987 432.AKQJ.432.AKQ T765.765.T765.J6"
    played = outcome(record(hands, "H5 H2 H8 HA", "6NT"))
    count = trick_count_of(played)
    used = [each for each in count.sources if each.kind == "promotion"]
    assert len(used) == 2
    assert "Driving out the ♠K promotes" in str(count_message(played, count, used))
