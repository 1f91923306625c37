"""With every word template replaced by nonsense, no English is left in any page or error message.

The records here say nothing of their own but in Greek, so any English came from the code or from a layout.
"""

import json
import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser

import pytest
from jinja2.runtime import Macro

from handrec.games import GAMES, presets
from handrec.model.words import own_words
from handrec.pages import STYLES
from tests.support import HANDS, ROOT, SAMPLES

MARK = "Жж"
# What is quoted from a record, a problem's place and id, and the syntax of Markdown.
NOT_PROSE = re.compile(
    rf"(?m)^ *\d+ \| .*|^> {MARK} \d+: .*|^(?:\S+: )?(?:error|warning)(?:\[[\w-]+\]|:)|^handrec:"
    r"|\[\[.*?\]\]|^```.*|`[^`\n]*`|\]\(#[\w-]*\)|&\w+;"
)
DRIVER = """
import contextlib, io, json, sys
from handrec.cli import run
said = []
for command in json.load(sys.stdin):
    out = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out):
        run(command)
    out.seek(0)
    said.append(out.read())
json.dump(said, sys.stdout)
"""
SHORT_RECORDS = {
    "revoke.hand": f"game: minibridge\n{HANDS}contract: game in spades\nplay:\nHQ HK S6",
    "size.hand": "game: spades\nN: ♠A",
    "call.hand": "game: bridge\ndealer: N\nauction: 1S 1C",
    "bid.hand": "game: spades\nbids: 14 1 1 1",
    "score.hand": "game: spades\nbids: 3 3 3 3\ntricks: NS 6, EW 7\nscore: NS 1, EW 2",
    "option.hand": "game: spades\noption nil: ω",
    "line.hand": "game: bridge\ndealer: ω\nω ω",
    "note.hand": f"game: bridge\n{HANDS}{{ [[score]] }}",
    "card.pbn": '[Deal "N:ω"]\n[Score "ω"]',
    "call.lin": "md|1|mb|ω|",
    "key.json": '{"game": "bridge", "deals": [{"ω": 1}]}',
    "key.yaml": "game: bridge\ndeals:\n- ω: 1",
    "empty.hand": "",
    "clean.hand": "game: bridge\ndealer: N",
}


def garbled(value):
    if isinstance(value, str):
        return MARK + "{}" * value.count("{}")
    if isinstance(value, dict):
        return {key: garbled(each) for key, each in value.items()}
    return [garbled(each) for each in value] if isinstance(value, list | tuple) else value


def nonsense(module):
    """A template with the same names. Each macro repeats any phrase that it is handed, to show it up."""
    for name, value in vars(module).items():
        if isinstance(value, Macro):
            parameters = ", ".join(f"{each}=none" for each in value.arguments)
            values = ", ".join(value.arguments)
            phrases = "{% for x in [" + values + "] if x is string and ' ' in x %} {{ x }}{% endfor %}"
            yield f"{{% macro {name}({parameters}) %}}{MARK}{phrases}{{% endmacro %}}"
        elif not name.startswith("_"):
            yield f"{{% set {name} = {garbled(value)!r} %}}"


def in_greek(record):
    record = re.sub(
        r"(?m)^((?:title|event|site|variation|match|player \w|(?:board|deal) \d+):).*", r"\1 ω", record
    )
    record = re.sub(r"\{\?[^}]*?(=>[^}]*)?\}", lambda found: f"{{? ω {found[1] or ''}}}", record)
    record = re.sub(r"\{(=?)(?!\?)[^}]*\}", r"{\1 ω }", record)
    return re.sub(r"(?m)#.*", "", record[record.index("game:") :])


class Shown(HTMLParser):
    """What a page shows or reads aloud, and the phrases in the player's data."""

    def __init__(self, page):
        super().__init__()
        self.texts, self.within = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.within = attributes.get("type") or tag if tag in ("script", "style", "code") else self.within
        self.texts += [attributes[name] for name in ("aria-label", "title", "alt") if attributes.get(name)]

    def handle_endtag(self, tag):
        self.within = None if tag in ("script", "style", "code") else self.within

    def handle_data(self, data):
        if self.within == "application/json":
            self.texts += phrases_in(json.loads(data))
        elif not self.within:
            self.texts.append(data)


def phrases_in(data):
    if isinstance(data, str):
        return Shown(data).texts if " " in data else []
    if isinstance(data, dict) and "choices" in data:  # a quiz, whose moves are spelt as in a record
        data = data | {"choices": [label for _, label in data["choices"]], "right": [], "named": []}
        data["wrong"] = [each | {"moves": []} for each in data["wrong"]]
    items = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return [phrase for item in items for phrase in phrases_in(item)]


def english(output):
    text = " ".join(Shown(output).texts) if output.startswith("<!DOCTYPE") else output
    return set(re.findall(r"\b[A-Za-z][a-z]{2,}", NOT_PROSE.sub(" ", text)))


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    """Runs commands in a copy of handrec whose words are nonsense."""
    home = tmp_path_factory.mktemp("nonsense")
    for folder in ("handrec", "grammars", "templates"):
        shutil.copytree(ROOT / folder, home / folder)
    for path in (home / "templates" / "words").rglob("*.jinja"):
        name = path.relative_to(home / "templates" / "words").with_suffix("").as_posix()
        path.write_text("\n".join(nonsense(own_words().module(name))), encoding="utf-8")
    for path in (home / "templates" / "words").glob("*.json"):
        patterns = re.sub(r'(?<=: )"[^"]*"', f'"{MARK}"', path.read_text(encoding="utf-8"))
        path.write_text(patterns, encoding="utf-8")
    for path in SAMPLES.glob("*.hand"):
        (home / path.name).write_text(in_greek(path.read_text(encoding="utf-8")), encoding="utf-8")
    for name, text in SHORT_RECORDS.items():
        (home / name).write_text(text, encoding="utf-8")

    def run(commands):
        ran = subprocess.run(
            [sys.executable, "-c", DRIVER],
            cwd=home,
            input=json.dumps(commands),
            capture_output=True,
            text=True,
            check=False,
        )
        assert ran.stderr == ""
        outputs = json.loads(ran.stdout)
        assert all(MARK in output for output in outputs)
        return {
            " ".join(command): left
            for command, output in zip(commands, outputs, strict=True)
            if (left := english(output))
        }

    return run


def without_option_keywords(found):
    options = " ".join(f"{each.name} {each.default}" for game in GAMES.values() for each in game.options)
    options += " " + " ".join(str(presets(game)) for game in GAMES.values())
    keywords = set(re.findall(r"[a-z]+", options))  # as a record writes them
    return {command: left - keywords for command, left in found.items() if left - keywords}


def test_english_is_noticed():
    assert english(f"{MARK} ♠AKQxx wins") == {"wins"}
    assert english(f'<!DOCTYPE html><p title="Next">{MARK}</p><style>body {{}}</style>') == {"Next"}


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_write_ups(translated, to):
    names = [path.name for path in SAMPLES.glob("*.hand")]
    found = translated([["render", name, "--to", to, "--style", style] for name in names for style in STYLES])
    assert without_option_keywords(found) == {}


@pytest.mark.parametrize("to", ["markdown", "html"])
def test_rules_pages(translated, to):
    found = translated([["rules", *game, "--to", to] for game in [[], *([name] for name in GAMES)]])
    assert without_option_keywords(found) == {}


def test_errors(translated):
    requests = [
        ["render", "size.hand", "--style", "ω"],
        ["validate", "ω"],
        ["convert", "bid.hand", "--to", "pbn"],
    ]
    assert translated([*(["validate", name] for name in SHORT_RECORDS), *requests]) == {}


def test_errors_on_a_page(translated):
    assert translated([["render", name, "--to", "html"] for name in SHORT_RECORDS]) == {}


def test_score_sheets(translated):
    assert translated([["score", path.name] for path in SAMPLES.glob("*.hand")]) == {}
