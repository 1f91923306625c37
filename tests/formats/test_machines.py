"""The files of dealing machines, the dealer program's lines, and Handviewer links."""

import pytest

import handrec
from handrec.formats import MACHINES
from tests.support import HANDS, SAMPLES

ONE_SUIT_EACH = "N: AKQJT98765432...\nE: .AKQJT98765432..\nS: ..AKQJT98765432.\nW: ...AKQJT98765432\n"
NUMBERS = "".join(f"{card:02}" for card in range(1, 40))
LETTERS = "".join(
    "\6{}\3{}\4{}\5{}".format(*["AKQJT98765432" * (a == b) for b in range(4)]) for a in range(4)
)
LINE = "n A752.K843.62.QT4 e 6.972.JT873.A962 s KQJ84.A6.KQ5.J73 w T93.QJT5.A94.K85 \n"


def boards(*labels, hands=HANDS, game="bridge"):
    return f"game: {game}\n" + "".join(f"board {label}\n{hands}" for label in labels)


def written(text, to):
    return handrec.dumps(handrec.parse(text), to=to).encode()


@pytest.mark.parametrize(
    ("to", "layout"),
    [
        ("bri", NUMBERS + " " * 32 + "\0" * 18),
        ("dge", LETTERS + "\0" * 60),
        ("dup", NUMBERS + LETTERS + "YN1  0 2  "),
    ],
    ids=["bri", "dge", "dup"],
)
def test_each_record_has_its_layout(to, layout):
    assert written(boards(1, 2, hands=ONE_SUIT_EACH), to) == layout.encode() * 2


def test_dlm_has_99_boards_and_reads_only_its_own():
    data = written(boards(5, 6, hands=ONE_SUIT_EACH), "dlm")
    assert b"From board=5\r\nTo board=6\r\n" in data
    assert b"Checksum=3\r\n" in data
    assert b"Board 05=aaaaaabffffffkkkkkklpppppp011\r\n" in data
    assert data.count(b"\nBoard ") == 99
    assert [(d.label, d.dealer, d.vul) for d in handrec.parse(data).deals] == [("5", 0, 1), ("6", 1, 2)]


@pytest.mark.parametrize("to", MACHINES)
def test_the_suffix_chooses_the_format_and_the_cards_come_back(cli, tmp_path, to):
    path, deal = tmp_path / f"SET.{to.upper()}", ("deal", "--game", "bridge", "--seed", "1", "--count", "17")
    assert cli(*deal, "-o", path).status == 0
    twins = handrec.parse(path.read_bytes()), handrec.parse(cli(*deal).out)
    ours, theirs = ([(d.label, d.dealer, d.vul, d.hands) for d in each.deals] for each in twins)
    assert ours == theirs


@pytest.mark.parametrize(
    ("to", "damage", "path", "words"),
    [
        ("bri", lambda data: data[:-60], "board 3, byte 257", "68 of its 128"),
        ("bri", lambda data: b"\xc3\xa9" + data[2:], "board 1, byte 1", "North's hand"),
        ("bri", lambda data: data[:154] + b"01" + data[156:], "board 2, byte 155", "twice"),
        ("dge", lambda data: data[:129] + data[130:256] + b"\0" + data[256:], "board 2, byte 129", "12"),
        ("dge", lambda data: data[:130] + b"\r" + data[131:], "board 2, byte 129", "North's hand"),
        ("dup", lambda data: data[:235] + b"K" + data[236:], "board 2, byte 235", "differ"),
        ("dlm", lambda data: data.replace(b"Board 02=", b"Board 02=a"), "board 2", "26 letters"),
        ("dlm", lambda data: data.replace(b"p012", b"p013", 1), "board 2", "checksum is 013"),
        ("dlm", lambda data: data[: data.index(b"Board 03")], "board 3", "cut short"),
    ],
)
def test_damage_is_placed_and_spares_the_other_boards(tmp_path, to, damage, path, words):
    data = damage(written(boards(1, 2, 3, hands=ONE_SUIT_EACH), to))
    (tmp_path / "set").write_bytes(data)
    results = handrec.validate(tmp_path / "set")
    assert [each.valid for each in results].count(True) == 2
    [problem] = [problem for each in results for problem in each.problems]
    assert (problem.path, words in problem.message) == (path, True), problem


def test_a_wrong_header_checksum_is_an_error(cli):
    data = written(boards(1, 2), "dlm").replace(b"To board=2", b"To board=3")
    ran = cli("validate", "-", stdin=data)
    assert (ran.status, ":10:1" in ran.out, "checksum" in ran.out) == (1, True, True)


def test_dup_counts_from_its_first_record_and_may_lack_the_letters():
    data = (NUMBERS + " " * 68 + "YN13 0 2  " + NUMBERS + "\0" * 78).encode()
    assert [deal.label for deal in handrec.parse(data).deals] == ["13", "14"]


def test_the_dealer_keeps_the_dealers_cards():
    with pytest.warns(UserWarning, match="Board 1") as said:
        data = written(boards(1, hands="dealer: S\nvul: NS\n" + HANDS), "dup")
    assert handrec.parse(data).deals[0].hands[0] == handrec.parse(boards(1)).deals[0].hands[2]
    assert ["turned" in str(said[0].message), "vulnerability" in str(said[1].message)] == [True, True]


@pytest.mark.parametrize(
    ("to", "text", "words"),
    [
        ("dup", boards(1, 3), "cannot skip"),
        ("dup", boards(1, 1), "comes again"),
        ("bri", boards(2), "counts its boards from 1"),
        ("dlm", boards(100), "past 99"),
        ("dge", boards(1, hands=HANDS.replace("A752", "A75")), "52 cards"),
        ("dge", boards(1, hands=HANDS.replace("A752", "A75x").replace("T93", "T9x")), "52 cards"),
        ("dge", boards(1, hands=HANDS.replace("A752", "AK75")), "52 cards"),
        ("dlm", boards(1, game="spades"), "Spades"),
    ],
    ids=range(8),
)
def test_what_a_machine_cannot_deal_is_refused(cli, tmp_path, to, text, words):
    ran = cli("convert", "-", "-o", tmp_path / f"a.{to}", stdin=text)
    assert (ran.status, words in ran.err, list(tmp_path.iterdir())) == (1, True, [])


def test_the_dealer_programs_lines(cli):
    deals = handrec.parse(LINE * 2 + "Generated 9 hands\nProduced 2 hands\nTime needed 0.1 sec\n").deals
    assert [deal.hands for deal in deals] == [handrec.parse(boards(1)).deals[0].hands] * 2
    ran = cli("validate", "-", stdin=LINE + LINE[:30] + "\n" + LINE)
    assert (ran.status, ":2:1" in ran.out, "3 deals" in ran.out) == (1, True, True)


def test_a_link_is_read_back(cli):
    path = SAMPLES / "bridge-finesse.hand"
    [link] = cli("convert", path, "--to", "url").out.split()
    assert link.startswith("https://www.bridgebase.com/tools/handviewer.html?lin=")
    back, own = (handrec.validate(handrec.read(each))[0] for each in (link, path))
    assert (back.hands, back.score, back.cards_played) == (own.hands, own.score, 52)
