"""Deals in Markdown: pages, the Python-Markdown extension, and the pre-commit hook."""

import re
import shlex
import subprocess
import sys
from importlib.util import find_spec

import pytest
import yaml

from handrec.pages.folding import packed
from tests.support import HANDS, ROOT, SAMPLES, json_lines, needs

RECORD = (SAMPLES / "game-in-spades.hand").read_text("utf-8")
PLAYER_SCRIPT = packed("player.js", (ROOT / "templates/assets/player.js").read_text("utf-8")).split("\n")[0]
WRONG = "game: bridge\nvul: none\ncontract: 4S by South\nresult: =\nscore: NS 450\n"
SITE = "site_name: Lessons\nmarkdown_extensions:\n  - handrec"


def block(record=RECORD, words="", margin=""):
    return "".join(f"{margin}{line}\n" for line in f"```handrec {words}\n{record}```".split("\n"))


@pytest.fixture
def page(tmp_path):
    def write(text, name="page.md"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    return write


def places(cli, path):
    found = json_lines(cli("validate", "--json", path).out)
    return [(each["rule"], each["line"], each["column"]) for deal in found for each in deal["problems"]]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("opening", "margin"), [("Text", ""), ("- item", "  "), ("> Text", "> ")])
def test_a_problem_has_the_line_and_column_of_the_page(cli, page, opening, margin, line_end):
    text = f"# Title\n\n{opening}\n{block(WRONG, margin=margin)}"
    assert places(cli, page(text.replace("\n", line_end))) == [("score", 9, 8 + len(margin))]


@pytest.mark.parametrize(
    ("before", "opening", "margin"),
    [
        ("```markdown\n!!! note\n\n    ```python\n    x = 1\n    ```\n```\n\n", "", ""),
        ("    ```\n\nText\n", "", ""),
        ("<!-- ```text\nold\n```\n-->\n", "", ""),
        ("<details>\n", "", ""),
        ("<!--\n", "", ""),
        ("", "1. - ", "     "),
        ("", "- > 1. ", "  >    "),
        ("", "> > ", "> > "),
        ("- item\n\n", "\t", "\t"),
        ("!!! note\n\n", "    ", "    "),
        ("!!! note\n", "    ", "    "),
        ('=== "Tab"\n    ??? tip\n        Text\n', "        > ", "        > "),
        ("> !!! note\n>\n", ">     ", ">     "),
    ],
)
def test_a_block_is_found_wherever_it_stands(cli, page, before, opening, margin):
    text = before + opening + block(WRONG, margin=margin).removeprefix(margin)
    assert places(cli, page(text)) == [("score", before.count("\n") + 6, 8 + len(margin))]


@pytest.mark.parametrize("nest", [">" * 500, "- " * 500, "    " * 500 + "```handrec "])
def test_nesting_too_deep_to_follow_is_refused(cli, page, nest):
    assert places(cli, page(f"Text\n\n{nest}x\n\n{block()}"))[0] == ("limit", 3, 1)


def test_a_broken_block_hides_no_other(cli, page):
    text = block(words="digram") + block("") + block(WRONG) + "```handrec\ngame: spades\n"
    assert places(cli, page(text)) == [
        ("syntax", 1, 1),
        ("syntax", 29, 1),
        ("score", 36, 8),
        ("syntax", 38, 1),
    ]


@pytest.mark.parametrize(
    "other",
    [f"````markdown\n{block(WRONG)}````\n", "> ```text\n> left open\n\n", "```text\n> ```\n```\n"],
)
def test_other_fences_are_passed_over(cli, page, other):
    assert cli("validate", page(other + block())).out == "1 deal in 1 file: no errors.\n"


def test_the_fence_line_may_name_the_game(cli, page):
    assert json_lines(cli("validate", "--json", page(block(HANDS, "game=spades"))).out)[0]["game"] == "spades"


@pytest.mark.parametrize("command", ["validate", "score", "render", "snapshot", "convert --to json"])
def test_every_command_reads_a_page_and_says_when_it_has_no_blocks(cli, page, command):
    ran = cli(*command.split(), page("# Only prose\n"))
    assert (ran.status, "no `handrec` blocks" in ran.out + ran.err) == (1, True)
    assert cli(*command.split(), page(block()), *["--update"] * (command == "snapshot")).status == 0


def test_render_replaces_each_block_and_keeps_the_prose(cli, page):
    text = f"# Title\n\nOne  \nline.\n\n{block(words='diagram')}\nTwo.\n{block(words='story')}Three.\n"
    ran = cli("render", page(text))
    diagram, story = ran.out.split("\nTwo.\n\n")
    assert (ran.status, "```handrec" in ran.out, "\n\n\n" in ran.out) == (0, False, False)
    assert diagram.startswith("# Title\n\nOne  \nline.\n\n")
    assert ("♠ A 7 5 2" in diagram, "420" in diagram, "420" in story) == (True, False, True)
    assert story.endswith("\n\nThree.\n")
    assert cli("render", "-", stdin=text).out == ran.out


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_two_players_share_one_script(cli, page, to):
    out = cli("render", page(block(words="diagram") + block(words="player") * 2), "--to", to).out
    ids = re.findall(r' id="([^"]+)"', out)
    assert (out.count('hr-style-walkthrough">'), out.count(PLAYER_SCRIPT)) == (2, 1)
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("to", ["markdown", "html", "extension"])
@pytest.mark.parametrize(
    "comment", ["<!--\n{}\n-->\n", "<!-- Later:\n\n{}\n\nand more -->\n", "<!--\n{} -->\n"]
)
def test_a_block_in_a_comment_leaves_the_script_and_styles_to_the_next(cli, page, comment, to):
    text = comment.format(block(words="player").rstrip()) + f"\n{block(words='player')}\nAfter.\n"
    if to == "extension":
        needs(find_spec("markdown"), "Python-Markdown")
        import markdown

        out = markdown.markdown(text, extensions=["fenced_code", "handrec"])
    else:
        ran = cli("render", page(text), "--to", to)
        assert ran.status == 0
        out = ran.out
    seen = re.sub(r"(?s)<!--.*?(-->|\Z)", "", out)
    assert (seen.count(PLAYER_SCRIPT), seen.count('hr-style-walkthrough">')) == (1, 1)
    assert (".hr-player" in seen, "After." in seen) == (True, True)


def test_a_page_as_html(cli, page):
    text = f"---\nlayout: lesson\n---\n# Ruffs *&* more\n\n{block()}"
    out = cli("render", page(text), "--to", "html").out
    assert "<title>Ruffs &amp; more</title>" in out
    assert ("layout: lesson" in out, "420" in out) == (False, True)
    assert cli("render", page(text), "--fragment").out.startswith("<h1>")


@pytest.mark.parametrize(
    ("opening", "margin", "tag"), [("- One\n", "  ", "li"), ("> One", "> ", "blockquote")]
)
def test_a_block_stays_in_its_list_or_quotation(cli, page, opening, margin, tag):
    path = page(f"{opening}\n{block(margin=margin)}\nAfter.\n")
    *lines, last = filter(None, cli("render", path).out.split("\n")[1:])
    assert last == "After."
    assert all(line.startswith(margin[0]) for line in lines)
    html = cli("render", path, "--fragment").out
    assert html.index(f"<{tag}>") < html.rindex("420") < html.rindex(f"</{tag}>") < html.index("After.")


def test_a_page_with_an_error_is_written_and_fails(cli, page):
    ran = cli("render", page(block(WRONG)))
    assert (ran.status, "450" in ran.out, "page.md:6:8: error[score]" in ran.err) == (1, True, True)


def test_the_extension_leaves_other_code_alone():
    needs(find_spec("markdown"), "Python-Markdown")
    import markdown

    text = f"```python\nx = 1\n```\n\n!!! note\n\n{block(HANDS, margin='    ')}\nAfter.\n"
    settings = {"handrec": {"style": "diagram", "game": "bridge"}}
    html = markdown.markdown(
        text, extensions=["fenced_code", "admonition", "handrec"], extension_configs=settings
    )
    assert html.index("x = 1") < html.index("admonition") < html.index('hr-style-diagram">')
    assert "<p><div" not in html
    assert html.endswith("</div>\n<p>After.</p>")


@pytest.fixture
def build(tmp_path):
    """Build the site from another folder than its own."""
    needs(find_spec("mkdocs"), "MkDocs")
    (tmp_path / "elsewhere").mkdir()
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "-f", "../mkdocs.yml"]
    return lambda: subprocess.run(command, cwd=tmp_path / "elsewhere", capture_output=True, text=True)


def test_mkdocs_builds_a_site_with_its_rules_templates_and_links(page, build, tmp_path):
    page(f"{SITE}:\n      rules: club.yaml\n      templates: look\n", "mkdocs.yml")
    page("game: spades\ntarget: 300\n", "club.yaml")
    page('{% extends "handrec/html/page.html" %}{% block footer %}Club{% endblock %}', "look/html/page.html")
    page(f"# Home\n\n{block(words='story')}\n{block(words='player')}", "docs/index.md")
    linked = "game: spades\nbids: 3 3 3 3 { See [home](index.md#home). }\n"
    page(f"# More\n\n{block(linked, 'player')}", "docs/more.md")
    built = build()
    assert built.returncode == 0, built.stderr
    home, more = ((tmp_path / "site" / name).read_text("utf-8") for name in ("index.html", "more/index.html"))
    assert 'hr-style-story">' in home
    for html in (home, more):  # each page brings its own styles
        assert 'hr-style-walkthrough">' in html
        assert ".handrec{" in html
    assert ("target 300" in more, "Club" in more) == (True, True)
    assert ('href="../#home">home' in more, "index.md" in more) == (True, False)


def test_mkdocs_shows_a_warning_and_still_builds(page, build):
    page(SITE, "mkdocs.yml")
    page(block("game: bridge\nscore: NS 420\n"), "docs/index.md")
    built = build()
    assert (built.returncode, "index.md:3:8: warning[unchecked]" in built.stderr) == (0, True)


def test_mkdocs_names_the_page_and_line_of_a_wrong_deal(page, build):
    page(SITE, "mkdocs.yml")
    page(f"---\ntitle: More\n---\n\n!!! note\n{block(WRONG, margin='    ')}", "docs/part/more.md")
    built = build()
    assert (built.returncode, "part/more.md:11:12: error[score]" in built.stderr) == (1, True)


def test_mkdocs_says_that_a_rules_file_is_missing(page, build):
    page(f"{SITE}:\n      rules: club.yaml\n", "mkdocs.yml")
    page(block(), "docs/index.md")
    built = build()
    assert (built.returncode, "There is no file" in built.stderr, "Traceback" in built.stderr) == (
        1,
        True,
        False,
    )


def test_the_hook_checks_records_and_passes_over_plain_pages(cli, page):
    [hook] = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
    program, *arguments = shlex.split(hook["entry"])
    assert (program, hook["language"]) == ("handrec", "python")
    assert all(
        re.search(hook["files"], name) for name in ("a.hand", "a.pbn", "BOARDS.PBN", "a.Lin", "docs/a.md")
    )
    assert not re.search(hook["files"], "a.py")
    assert re.search(hook["exclude"], "docs/__snapshots__/a.hand.story.md")
    plain = page(f"Open it with ```handrec, so:\n\n````\n{block(WRONG)}````\n", "README.md")
    assert cli(*arguments, plain).status == 0
    assert cli(*arguments, plain, page(block()), page(RECORD, "a.hand")).status == 0
    assert cli(*arguments, plain, page("\ufeff" + block(WRONG))).status == 1
