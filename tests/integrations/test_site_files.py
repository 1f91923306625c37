"""`file=` on a fence, and the sample site that uses it."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

import handrec
from tests.support import SAMPLES, json_lines, needs

GAME = (SAMPLES / "game-in-spades.hand").read_text("utf-8")
AUCTION = "game: bridge\nsystem: {}\ndealer: N\nauction: 1NT P P P\n"


def view(words, prose=""):
    return f"```handrec {words}\n```\n\n{prose}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    """The working folder is `work`, and `docs` lies inside it."""
    (tmp_path / "work" / "docs").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "work")

    def written(name, text):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, "utf-8")
        return name

    return written


@pytest.mark.parametrize("form", ["text", "pbn", "json", "yaml", "jsonl"])
def test_a_file_in_any_format_gives_many_views(cli, write, form):
    write("docs/my deals/one.txt", handrec.dumps(handrec.parse(GAME), to=form))
    words = 'file="../my deals/one.txt" prose'
    page = write(
        "docs/part/a.md", view(f"diagram {words}", "[[score]]!") + view(f"trick=7 {words}", "[[winner 7]]!")
    )
    ran = cli("render", page)
    assert (ran.status, ran.err, "\n420!" in ran.out, "\nSouth!" in ran.out) == (0, "", True, True)


def test_a_deal_of_a_match_keeps_the_score_so_far(cli, write):
    write("m.hand", (SAMPLES / "spades-match.hand").read_text("utf-8"))
    [alone] = json_lines(cli("validate", "--json", write("a.md", view("file=m.hand deal=4"))).out)
    whole = json_lines(cli("validate", "--json", "m.hand").out)[3]
    assert alone | {"file": "m.hand", "index": 4} == whole
    assert [deal.label for deal in handrec.read("a.md").deals] == ["4"]


@pytest.mark.parametrize("command", ["validate", "render", "snapshot", "convert --to json"])
@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("file=two.hand", "a.md:3:1: error[syntax]: There is no file 'two.hand'"),
        ("file=../docs", "a.md:3:1: error[syntax]: There is no file"),
        ("file=", "a.md:3:1: error[syntax]: `file=` needs a value"),
        ("file=one.hand deal=9", "a.md:3:1: error[syntax]: No deal has the label '9'"),
        ("file=bad.hand", f"docs{os.sep}bad.hand:2:9: error[syntax]"),
        ("file=a.md", "No file is read from here"),
    ],
)
def test_a_fault_names_its_own_place(cli, write, command, words, said):
    write("docs/one.hand", GAME)
    write("docs/bad.hand", "game: bridge\ndealer: nobody\n")
    ran = cli(*command.split(), write("docs/a.md", "# A\n\n" + view(words)))
    assert (ran.status, said in ran.out + ran.err) == (1, True)


def test_json_names_the_file_of_a_fault(cli, write):
    write("one.hand", GAME.replace("420", "450"))
    [deal] = json_lines(cli("validate", "--json", write("a.md", view("file=one.hand"))).out)
    assert [(each["file"], each["line"]) for each in deal["problems"]] == [("one.hand", 26)]


def test_a_block_has_a_file_or_a_record(cli, write):
    assert "Keep one" in cli("validate", write("a.md", f"```handrec file=a.hand\n{GAME}```\n")).out


def test_a_path_stays_in_the_site(cli, write, tmp_path):
    write("beside.hand", GAME)
    write("../outside.hand", GAME)
    Path("docs/link.txt").symlink_to(tmp_path / "outside.hand")
    Path("docs/up").symlink_to(tmp_path)
    for path in (
        "../../outside.hand",
        "../../none.hand",
        "link.txt",
        "up/outside.hand",
        tmp_path / "outside.hand",
    ):
        assert "outside the site" in cli("validate", write("docs/a.md", view(f"file={path}"))).out
    assert cli("validate", write("docs/a.md", view("file=../beside.hand"))).status == 0
    assert "outside the site" in cli("validate", "docs").out


@pytest.mark.parametrize(("system", "read"), [("in.yaml", True), ("../out.yaml", False), ("via.yaml", False)])
def test_nor_does_a_system_leave_it(cli, write, system, read):
    for name in ("in.yaml", "../out.yaml"):
        write(name, "extends: acol\n")
    write("via.yaml", "extends: ../out.yaml\n")
    write("one.hand", AUCTION.format(system))
    ran = cli("render", write("a.md", view("walkthrough file=one.hand")))
    assert ("12–14" in ran.out, "outside the site" in ran.err) == (read, not read)


def test_a_record_names_no_rules_file(cli, write):
    write("club.yaml", "target: 300\n")
    write("one.hand", "game: spades\nrules: club.yaml\ndealer: N\n")
    assert "one.hand:2:" in cli("validate", write("a.md", view("file=one.hand"))).out


def test_text_with_no_site_reads_no_file(write):
    """It is all that the studio has."""
    with pytest.raises(handrec.HandrecError, match="No file is read"):
        handrec.parse(view(f"file={write('one.hand', GAME)}"))


def test_a_file_is_read_once_and_is_never_stale(cli, write, monkeypatch):
    page, opened, path_open = (
        write("a.md", view("prose diagram file=one.hand", "[[winner 1]]!") * 5),
        [],
        Path.open,
    )
    write("one.hand", GAME)
    monkeypatch.setattr(
        Path, "open", lambda path, *a, **k: opened.append(path.name) or path_open(path, *a, **k)
    )
    assert (cli("render", page).out.count("North!"), opened.count("one.hand")) == (5, 1)
    before = os.stat("one.hand")
    write("one.hand", GAME.replace("HQ HK H2 H6", "HQ H3 H2 HA").replace("HJ H3 H7 HA", "HJ HK H7 H6"))
    os.utime("one.hand", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert cli("render", page).out.count("South!") == 5


@pytest.fixture
def site(tmp_path):
    return shutil.copytree(SAMPLES / "site", tmp_path / "site")


def built(site, builder, *options):
    needs(find_spec(builder), builder)
    command = [sys.executable, "-m", builder, "build", "--strict", *options]
    return subprocess.run(command, cwd=site, capture_output=True, text=True, timeout=120)


def move_a_card(site):
    """The play stays legal, so only the prose can tell. Gives the place of the sentence that is now false."""
    deal = site / "docs/deals/promotion.hand"
    deal.write_text(deal.read_text("utf-8").replace("♥A64", "♥K64").replace("♥K52", "♥A52"), "utf-8")
    lines = (site / "docs/minibridge.md").read_text("utf-8").split("\n")
    return f"minibridge.md:{1 + [line.startswith('Dummy') for line in lines].index(True)}:1"


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["mkdocs", "material"])
def test_the_sample_site_builds_strictly(site, theme):
    ran = built(site, "mkdocs", "--theme", theme)
    assert (ran.returncode, "handrec block" in ran.stderr) == (0, False), ran.stderr
    spades, minibridge = (
        (site / "site" / name / "index.html").read_text("utf-8") for name in ("spades", "minibridge")
    )
    assert "West trumps it with the ♠6" in spades
    assert "end with 10 tricks and score 430" in minibridge


@pytest.mark.slow
def test_moving_a_card_fails_the_build_at_the_sentence(site):
    place, ran = move_a_card(site), built(site, "mkdocs")
    [warning] = [line for line in ran.stderr.split("\n") if line.startswith("WARNING")]
    assert (ran.returncode, f"{place}: warning[note-card]" in warning) == (1, True)


@pytest.mark.slow
def test_zensical_keeps_no_page_whose_file_may_change(site):
    (site / "mkdocs.yml").write_text("site_name: Lessons\nmarkdown_extensions:\n  - handrec\n")
    assert built(site, "zensical").returncode == 0
    place, ran = move_a_card(site), built(site, "zensical")
    assert (ran.returncode, "Dummy's ♥A" in ran.stderr, place in ran.stderr) == (1, True, True)


@pytest.mark.parametrize("command", ["render --to markdown", "convert --to text", "validate", "score"])
def test_the_output_is_never_written_over_a_named_file(cli, write, command):
    deal, page = write("docs/one.hand", GAME), write("docs/a.md", view("file=one.hand"))
    ran = cli(*command.split(), page, "-o", deal)
    assert (ran.status, Path(deal).read_text("utf-8")) == (2, GAME)
