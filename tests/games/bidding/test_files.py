"""A system's file: building on another, and every kind of fault."""

import pytest

from handrec.games.bridge.bidding import KNOWN, load_system, read_auction
from handrec.games.bridge.bidding.loading import FOLDER
from handrec.model.problems import RequestError
from handrec.model.spelling.hands import parse_hand

FLAT_13 = parse_hand("KQ42.AJ3.K62.987").cards


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "own.yaml").write_bytes(text.encode(encoding))
        return load_system("own.yaml", folder=tmp_path)

    return load


def read(system, calls=""):
    return read_auction(calls.split(), 0, 0, (system, system))


def refusal(load, *arguments, **options):
    with pytest.raises(RequestError) as caught:
        load(*arguments, **options)
    return caught.value.problems[0].message


@pytest.mark.parametrize("name", KNOWN)
def test_a_copy_of_the_shipped_files_has_no_fault(load, tmp_path, name):
    (tmp_path / "base.yaml").write_bytes((FOLDER / "natural.yaml").read_bytes())
    text = (FOLDER / f"{name}.yaml").read_text(encoding="utf-8")
    assert len(load(text.replace("extends: natural", "extends: base.yaml")).rows) == len(
        load_system(name).rows
    )


def test_a_changed_notrump_range_moves_the_responses_too(load):
    system = load('extends: sayc\nrows:\n- {after: "", call: 1NT, shows: 12-14 balanced}')
    assert read(system).advise(FLAT_13).move == "1NT"
    assert str(read(system, "1NT").meanings[0].shows) == "12–14 points and a balanced hand"
    nine_points = parse_hand("KQ42.A53.862.987").cards
    assert read(system, "1NT P").advise(nine_points).move == "P"
    assert read(load_system("sayc"), "1NT P").advise(nine_points).move == "2C"


def test_a_row_overrules_the_same_call_however_its_auction_is_spelt(load):
    row = "{after: 1NT, call: 2D, shows: 5+ hearts, force: round, artificial: true, says: a transfer}"
    meaning = read(load(f"extends: acol\nrows:\n- {row}"), "1NT P 2D").meanings[-1]
    assert str(meaning.said) == "2♦: a transfer. Five or more hearts; forcing."


def test_priority_seat_and_vulnerability(load):
    system = load(
        'rows:\n- after: ""\n- {call: 1C, shows: 12+}\n- {call: 1D, shows: 13+, priority: 1, seat: 2}\n'
        "- {call: 1H, shows: 13+, priority: 2, vulnerable: yes}"
    )
    assert [read(system, calls).advise(FLAT_13).move for calls in ("", "P")] == ["1C", "1D"]
    assert read_auction([], 0, 1, (system, system)).advise(FLAT_13).move == "1H"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(load, encoding):
    system = load('rows:\r\n- {after: "", call: 1♠, shows: "12–14, 4+ ♠"}\r\n', encoding)
    assert read(system).advise(FLAT_13).move == "1S"


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("{after: 1NT, call: 1S}", "its call cannot be made"),
        ("{after: 1NT, call: X}", "its call cannot be made"),
        ("{after: 1NT 1S, call: 2S}", "no legal auction"),
        ("{after: 1NT, call: 2S, shows: '7+ spades, 7+ hearts'}", "no hand has"),
        ("{after: 1NT, call: 2S, shows: '6+ spades, balanced'}", "no hand has"),
        ("{after: 1NT, call: 2S, shows: '0-3, 1 ace'}", "no hand has"),
        ("{after: '', call: 1D, shows: 15-17}", "ranks higher"),
        ("{after: '', call: 2D, passed: true}", "`seat` or `passed`"),
        ("{after: staiman, call: 2D}", "nor the id of a row"),
        ("{after: 1NT, call: 8S}", "is not a call"),
        ("{after: 1NT (2S, call: 3S}", "is not a call"),
        ("{after: P 1NT, call: 3S}", "Leave out the passes"),
        ("{after: 1NT, call: 2S, shows: lots}", "does not describe a hand"),
        ("{after: 1NT, call: 2S, shows: 17-15}", "lower number first"),
        ("{after: 1NT, call: 2S, shows: 5+ M}", "which suit `M` is"),
        ("{after: 1NT, call: 2S, shows: 6+, 4+ hearts}", "needs quotes"),
        ("{after: 1NT, call: 2S, forse: game}", "Did you mean `force`?"),
        ("{after: 1NT, call: 2S, force: hard}", "Allowed: signoff"),
        ("{after: 1NT, call: 2S, call: 3S}", "given twice"),
        ("{call: 2S}", "has no `after`"),
        ("{after: 1NT, shows: 5+}", "has no `call`"),
        ("{after: 1NT, call: 2S", "not valid YAML"),
        ("!!python/object/apply:os.getcwd []", "tags"),
        ("*other", "aliases"),
        ("[" * 20 + "]" * 20, "deep"),
    ],
)
def test_a_fault_names_its_line(load, row, cause):
    said = refusal(load, f'rows:\n- {{after: "", call: 1C, shows: 12+}}\n- {row}\n')
    assert "own.yaml, line 3: " in said and cause in said


def test_files_in_a_circle(load, tmp_path):
    (tmp_path / "other.yaml").write_text("title: Other\nextends: own.yaml", encoding="utf-8")
    said = refusal(load, "extends: other.yaml")
    assert "other.yaml, line 2: " in said and "own.yaml → other.yaml → own.yaml" in said


def test_limits_and_other_faults_of_a_whole_file(load):
    assert "at most 200 kB" in refusal(load, "#" * 300_000)
    assert "line 2: This is not valid YAML: a line or a value begins with a tab" in refusal(
        load, "rows:\n\t- x"
    )
    assert "no rows" in refusal(load, "")
    assert "line 2: " in refusal(load, "extends: acol\ntitle: Café\n", "cp1252")
    assert "Did you mean `stayman`?" in refusal(load, "extends: acol\ndrop: staiman")


def test_an_unknown_system_lists_the_known_ones():
    assert "Allowed: sayc, acol" in refusal(load_system, "precision")


def test_no_file_is_read_unless_files_are_allowed():
    assert "Allowed: sayc, acol" in refusal(load_system, str(FOLDER / "acol.yaml"), files=False)
