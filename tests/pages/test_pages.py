"""Pages as text: what users wrote stays text, and the options of `render` do what they say."""

import json
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import handrec
from handrec.pages import writeup
from handrec.pages.markup import safe_link
from handrec.pages.writeup import WriteUp
from tests.support import GAMES, HANDS, SAMPLES, random_table

SAMPLE = SAMPLES / "game-in-spades.hand"
PLAIN = SAMPLE.read_text(encoding="utf-8")
STYLES = ("story", "walkthrough", "worksheet", "sheet")
MARKUP = '</script><!--<blink title="x">&amp;</blink>'
WEST_DECLARES = f"game: bridge\ndealer: W\n{HANDS}auction: 1H P 2H P P P\nplay:\n1. N: SA S6 S4 S3\n"


class Page(HTMLParser):
    """What a browser would make of some HTML."""

    def __init__(self, html):
        super().__init__()
        self.elements, self.text, self.data = [], "", None
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        if not self.cdata_elem:
            self.text += data
        elif self.elements[-1][1].get("type") == "application/json":
            self.data = json.loads(data)

    @property
    def tags(self):
        return [tag for tag, _ in self.elements]

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]


def render(text, to="html", **options):
    return handrec.render(handrec.parse(text), to=to, **options)


def page(text, to="html", **options):
    written = render(text, to, **options)
    if to == "markdown":
        parser = MarkdownIt("commonmark").enable("table")
        parser.validateLink = lambda address: True
        written = parser.render(written)
    return Page(written)


def annotated(note, title="A title", name="A name"):
    text = PLAIN.replace("title: Game in spades", f"title: {title}\nplayer S: {name}")
    text = text.replace("HQ HK", f"HQ {{ {note} }} HK").replace("S2 S6", f"{{? {note} }} S2 S6")
    return text + f"\nvariation: {title}\ncontract: part-score in spades\n"


@pytest.mark.parametrize("to", ["html", "markdown"])
@pytest.mark.parametrize("style", STYLES)
def test_markup_stays_text(style, to):
    found = page(annotated(f"note {MARKUP}", f"title {MARKUP}", f"name {MARKUP}"), to, style=style)
    assert found.tags == page(annotated("A note"), to, style=style).tags
    assert f"title {MARKUP}" in found.text


def test_markup_stays_text_in_the_players_data():
    found = page(annotated(f"note {MARKUP}", MARKUP, MARKUP))
    played, variation = found.data["deals"][0]
    assert played["players"][2] == variation["name"] == MARKUP
    [note] = [frame["notes"] for frame in played["frames"] if "notes" in frame]
    [question] = [frame["quiz"]["html"] for frame in played["frames"] if "quiz" in frame]
    assert Page(note).tags == Page(question).tags == ["p"]


@pytest.mark.parametrize("to", ["html", "markdown"])
def test_markdown_in_a_title_or_a_name_is_not_acted_on(to):
    odd = "*a* _b_ `c` [d](e) | f ~~g~~ \\"
    found = page(annotated("A note", odd, odd), to, style="story")
    assert found.tags == page(annotated("A note"), to, style="story").tags
    assert "*a* _b_ `c` [d](e) | f ~~g~~" in found.text


@pytest.mark.parametrize("to", ["html", "markdown"])
@pytest.mark.parametrize(
    ("note", "links"),
    [
        (
            "[a](https://example.org/) [b](mailto:b@example.org)",
            ["https://example.org/", "mailto:b@example.org"],
        ),
        ("[a](../next.html)", ["../next.html"]),
        ("[a](javascript:void(0))", []),
        ("[a](JaVa&#115;cript:void(0))", []),
        ("[a](data:text/html,x)", []),
        ("<javascript:void(0)>", []),
        ("[a]\n\n[a]: javascript:void(0)", []),
        ('<a href="https://example.org/">a</a>', []),
    ],
)
def test_only_plain_links_are_links(note, links, to):
    assert sorted(set(page(annotated(note), to, style="story").values("href")) - {"data:,"}) == links


@pytest.mark.parametrize("address", ["java\tscript:x", " javascript:x", "file:///x", "vbscript:x"])
def test_other_schemes_are_not_safe(address):
    assert not safe_link(address)


@pytest.mark.parametrize("to", ["html", "markdown"])
def test_a_note_may_be_bold_but_fetches_no_image(to):
    found = page(annotated("*Look* ![a](https://example.org/a.png)"), to, style="story")
    assert "em" in found.tags
    assert not found.values("src")


@pytest.mark.parametrize("style", STYLES)
def test_a_page_needs_no_other_file_and_its_own_links_lead_somewhere(style):
    written = render(PLAIN, style=style)
    found = Page(written)
    assert not re.search(r"url\(|@import|\ufe0f", written)
    assert not found.values("src")
    assert set(found.values("href")) <= {"data:,", *("#" + each for each in found.values("id"))}


def test_fragments_are_pieces_with_ids_of_their_own():
    first, second = page(PLAIN, fragment=True), page(WEST_DECLARES, fragment=True)
    assert not {"html", "head", "body", "main", "h1"} & set(first.tags)
    assert first.values("id")
    assert not set(first.values("id")) & set(second.values("id"))


def test_a_fragments_styles_reach_only_itself():
    styles = "".join(re.findall(r"<style>(.*?)</style>", render(PLAIN, fragment=True), re.DOTALL))
    selectors = re.findall(
        r"([^{}]+)\{", re.sub(r"/\*.*?\*/|\((?:[^()]|\([^()]*\))*\)", "", styles, flags=re.DOTALL)
    )
    parts = [part.strip() for selector in selectors for part in selector.split(",")]
    assert [part for part in parts if part and not part.startswith((".handrec", "@", "from"))] == []


def test_templates_override_a_block_and_the_wording(cli, tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "words").mkdir()
    (tmp_path / "html" / "page.html").write_text(
        '{% extends "handrec/html/page.html" %}'
        "{% block style %}.ours { color: teal }{% endblock %}{% block footer %}<p>Our club</p>{% endblock %}"
    )
    labels = (SAMPLES.parent / "templates" / "words" / "labels.jinja").read_text(encoding="utf-8")
    (tmp_path / "words" / "labels.jinja").write_text(labels.replace('"Pause"', '"Halt"'), encoding="utf-8")
    ran = cli("render", SAMPLE, "--to", "html", "--templates", tmp_path)
    assert "Our club" in Page(ran.out).text
    assert Page(ran.out).data["words"]["pause"] == "Halt"
    assert ran.out.index(".ours") > ran.out.index(".hr-felt"), "a site's styles come last, and so win"


def test_a_broken_template_is_named(cli, tmp_path):
    (tmp_path / "html").mkdir()
    (tmp_path / "html" / "story.html").write_text("{% if %}")
    ran = cli("render", SAMPLE, "--to", "html", "--style", "story", "--templates", tmp_path)
    assert (ran.status, ran.out) == (2, "")
    assert "story.html, line 1" in ran.err


def test_south_turns_the_table():
    [[straight]], [[turned]] = (page(WEST_DECLARES, south=south).data["deals"] for south in (False, True))
    assert (straight["declarer"], turned["declarer"], turned["dummy"]) == (3, 2, 0)
    assert turned["frames"][0]["hands"][2] == straight["frames"][0]["hands"][3]
    assert turned["plays"][0] == [3, "SA"]
    assert "turned" in page(WEST_DECLARES, south=True).text
    assert render(PLAIN, south=True) == render(PLAIN)


def test_a_diagram_has_tens_and_a_dash_for_a_void():
    hands = HANDS.replace("♠A752 ♥K843", "♠A7652 ♥K84").replace("♠6 ♥972", "♠- ♥9732")
    text = " ".join(page(f"game: bridge\n{hands}", style="sheet").text.split())
    assert "♠—♥9 7 3 2♦J 10 8 7 3" in text


def test_by_seat_lists_a_board_once_however_many_tables_played_it(cli):
    board = f"\nboard 1\n{HANDS}contract: 4S by S\nresult: 10\n"
    ran = cli("render", "-", "--to", "html", "--by-seat", stdin="game: bridge\n" + board * 2)
    assert ran.out.split('<div class="hr-by-seat">')[1].count("K Q J 8 4") == 1


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    "body", [HANDS, "contract: 4S by S\nresult: 10\n", "N: ♠Axxx ♥Kxxx ♦xx ♣Q10x\ncontract: 4S by S\n"]
)
def test_a_deal_with_little_in_it_still_gets_a_page(body, style):
    text = page(f"game: bridge\n{body}", style=style).text
    assert not re.search(r"\bNone\b|\{\{|\*\*", text.replace("Vul. None", ""))
    assert "South" in text


@pytest.mark.parametrize("game", GAMES)
def test_one_deal_is_under_150_kb(game):
    assert len(handrec.render(random_table(game, 3).record(), to="html").encode()) < 150_000


def test_a_match_of_32_deals_is_under_a_megabyte_and_its_stops_are_not_elements():
    boards = []
    for number in range(32):
        table = random_table("spades", number)
        body = handrec.dumps(table.record())
        boards.append(f"board {number + 1}\n" + body[body.index("dealer:") :])
    written = render("game: spades\n\n" + "\n".join(boards))
    assert len(Page(written).data["deals"]) == 32
    assert len(written.encode()) < 1_000_000
    assert len(Page(re.sub(r"<noscript>.*?</noscript>", "", written, flags=re.DOTALL)).elements) < 1000


@pytest.mark.parametrize("to", ["markdown", "html"])
@pytest.mark.parametrize("style", [*STYLES, "diagram"])
@pytest.mark.parametrize("around", ["{}", "Prose \x1b[2J\n\n```handrec\n{}```\n"])
def test_terminal_codes_reach_no_page(cli, around, style, to):
    code = r"\u001b[31m\u0007\u009b"
    text = (
        f"game: bridge\ntitle: {code}\nboard 1{code}\nevent: {code}\nplayer N: {code}\n{HANDS}"
        f"auction: 1S {{ {code} }} {{? {code} }} AP\nboard 2\ncontract: 4S \x1b[31m\n"
    )
    ran = cli("render", "-", "--to", to, "--style", style, stdin=around.format(text))
    assert "[31m" in ran.out
    assert not re.search("[\x1b\x07\x9b]", ran.out + ran.err)


@pytest.mark.parametrize("around", ["{}", "```handrec\n{}```\n"])
def test_a_fault_in_one_write_up_loses_no_other(cli, monkeypatch, around):
    def fragile(outcome, *others):
        assert outcome.label != "2"
        return WriteUp(outcome, *others)

    monkeypatch.delenv("HANDREC_DEBUG", raising=False)
    monkeypatch.setattr(writeup, "WriteUp", fragile)
    boards = "".join(f"board {level}\ncontract: {level}S by S\n" for level in (1, 2, 3))
    ran = cli("render", "-", stdin=around.format(f"game: bridge\n{boards}"))
    assert (ran.status, re.findall(r"contract is (\d)", ran.out)) == (1, ["1", "3"])
    assert re.search(r"error\[internal\].*deal `2`", ran.err)
