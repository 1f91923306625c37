"""Follow each page of the manual as a reader would, from the top, in a folder of its own.

A block introduced by "as `NAME`:" is saved under that name. Otherwise its language says what to do:
`sh` and `python` must succeed, `console` and `pycon` must print what they show (`...` is any text),
and `handrec` must be a valid record. Commands that install packages are left out.
"""

import doctest
import importlib.util
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command

import handrec
from handrec.cli.app import app
from handrec.games import GAMES, presets
from handrec.model.problems import ERROR_IDS, WARNING_IDS
from tests.support import ROOT, SAMPLES, needs

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]
BENCHMARKS = DOCS / "performance.md"  # its commands take minutes
GUIDES = ("teachers.md", "sites.md", "servers.md")  # these start from an empty folder
EXTRAS = {"teachers.md": "endplay", "sites.md": "mkdocs"}
PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])


class Example(NamedTuple):
    language: str
    text: str
    line: int
    file: str | None


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(page):
    before = ""
    for token in MarkdownIt().parse(text_of(page)):
        if token.type == "inline":
            before = token.content
        elif token.type == "fence":
            named = re.search(r"\bas\s`([^`]+)`:$", before)
            yield Example(token.info, token.content, token.map[0] + 1, named and named[1])
            before = ""


def run(*command):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8", "timeout": 120}
    return subprocess.run(command, env=os.environ | {"PATH": PATH}, **options)


def shell(script):
    script = script.replace("studio --export", "studio --lessons 0 --export")  # a whole bank takes minutes
    return run("bash", "-e", "-o", "pipefail", "-c", script)


def without_installing(script):
    """The README's second command would also run this very test."""
    return re.sub(r"(?m)^pip install [^&\n]*(?:&& (?:pytest$)?)?", "", script)


def check_console(text, place):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", text):
        ran = shell(command)
        assert doctest.OutputChecker().check_output(shown, ran.stdout, doctest.ELLIPSIS), (
            f"{place}: {command}\n{ran.stdout}"
        )
        assert ran.returncode == ("error[" in shown), f"{place}: {command}"


def check_pycon(text, place, names):
    session, report = doctest.DocTestParser().get_doctest(text, names, place, place, 0), []
    failed, tried = doctest.DocTestRunner(verbose=False).run(session, out=report.append, clear_globs=False)
    assert tried and not failed, "".join(report)
    names.update(session.globs)


@pytest.mark.parametrize("page", [page for page in PAGES if page != BENCHMARKS], ids=lambda page: page.name)
def test_the_examples_work_as_shown(page, tmp_path, monkeypatch):
    needs(shutil.which("bash"), "bash")
    if extra := EXTRAS.get(page.name):
        needs(importlib.util.find_spec(extra), extra)
    if page.name not in GUIDES:
        shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    names = {}
    for language, text, line, file in examples(page):
        place = f"{page.name}:{line}"
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(text, encoding="utf-8")
        elif language in ("sh", "python"):
            Path("example.py").write_text(text, encoding="utf-8")
            ran = shell(without_installing(text)) if language == "sh" else run(sys.executable, "example.py")
            assert ran.returncode == 0, f"{place}\n{ran.stdout}"
        elif language == "console":
            check_console(text, place)
        elif language == "pycon":
            check_pycon(text, place, names)
        elif language == "handrec":
            results = handrec.validate(handrec.parse(text))
            assert all(result.valid for result in results), (place, [result.problems for result in results])
        else:
            assert language == "text" or text.startswith("repos:"), f"{place} is not run"


def test_the_hook_in_the_manual_exists():
    [hook] = re.findall(r"- id: .*", text_of(DOCS / "sites.md"))
    assert hook in text_of(ROOT / ".pre-commit-hooks.yaml").split("\n")


def test_the_readme_quotes_the_real_story(cli):
    quoted = re.findall(r"(?m)(?:^> .*\n)+", text_of(README))
    story = cli("render", SAMPLES / "game-in-spades.hand").out
    assert quoted
    for paragraph in quoted:
        assert " ".join(paragraph.replace("> ", "").split()) in story


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    assert page == README or f"(docs/{page.name})" in text_of(README)
    prose = re.sub(r"`[^`\n]+`", "", text_of(page))  # a link in code is an example
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", text_of(target).lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_flag_and_json_field_is_documented():
    [result] = handrec.validate(SAMPLES / "game-in-spades.hand")
    flags = {each.opts[0] for command in get_command(app).commands.values() for each in command.params}
    names = {*result.to_dict(), *handrec.Problem("syntax", "").to_dict()} | {f for f in flags if f[0] == "-"}
    assert names <= set(re.findall(r"`([\w-]+)", text_of(DOCS / "commands.md")))


def test_every_option_preset_and_rule_id_is_documented():
    page = text_of(DOCS / "rules.md")
    rows = [f"| `{each.name}` | {each.default} |" for game in GAMES.values() for each in game.options]
    names = [*ERROR_IDS, *WARNING_IDS, *(name for game in GAMES.values() for name in presets(game))]
    assert [each for each in (*rows, *(f"`{name}`" for name in names)) if each not in page] == []


def test_every_public_name_is_documented():
    names = {*handrec.__all__, *(name for name in vars(handrec.Table) if name[0] != "_")}
    assert names <= set(re.findall(r"`(?:Table\.)?(\w+)", text_of(DOCS / "api.md")))
