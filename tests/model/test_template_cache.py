"""Compiled templates are kept between runs. The cache may save time, and may never change a result."""

import os
import subprocess
import sys

import jinja2
import pytest

from handrec.model import template_cache
from handrec.model.template_cache import CachingEnvironment
from handrec.model.words import Words


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HANDREC_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compiled(monkeypatch):
    """The name of each template that had to be compiled."""
    names, compile = [], CachingEnvironment.compile

    def noted(self, source, name, filename):
        names.append(name)
        return compile(self, source, name, filename)

    monkeypatch.setattr(CachingEnvironment, "compile", noted)
    return names


def run(source="Lead {{ card }}.", **settings):
    environment = CachingEnvironment(loader=jinja2.DictLoader({"page": source}), **settings)
    return environment.get_template("page").render(card="<A>")


def test_a_template_is_compiled_once(folder, compiled):
    assert [run(), run()] == ["Lead <A>."] * 2
    assert compiled == ["page"]


def test_an_edited_template_takes_the_place_of_the_old(folder):
    assert [run(), run("Duck {{ card }}.")] == ["Lead <A>.", "Duck <A>."]
    assert len(list(folder.iterdir())) == 1


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"autoescape": True}, "Lead &lt;A&gt;."),
        ({"autoescape": lambda name: True}, "Lead &lt;A&gt;."),
        ({"variable_start_string": "[["}, "Lead {{ card }}."),
        ({"finalize": str.lower}, "Lead <a>."),
    ],
)
def test_other_settings_get_other_code(folder, settings, expected):
    run(), run(autoescape=lambda name: False)
    assert run(**settings) == expected


@pytest.mark.parametrize("package", [template_cache, jinja2])
def test_another_version_compiles_again(folder, compiled, monkeypatch, package):
    run()
    monkeypatch.setattr(package, "__version__", "99")
    run()
    assert compiled == ["page"] * 2


def test_words_that_a_filter_takes_from_another_template_are_never_stale(folder, tmp_path):
    (tmp_path / "words").mkdir()
    (tmp_path / "page.txt").write_text('{{ "P"|call }} {{ "P"|call|upper }}')
    for word in ("Passe", "Paso"):
        (tmp_path / "words" / "names.jinja").write_text(f'{{% set CALLS = {{"P": "{word}"}} %}}')
        assert Words(tmp_path).environment.get_template("page.txt").render() == f"{word} {word.upper()}"


@pytest.mark.parametrize(
    "damage",
    [
        lambda kept: b"",
        lambda kept: kept[:-9],
        lambda kept: kept[::-1],
        lambda kept: kept.replace(b"Lead", b"Ruff"),
    ],
)
def test_a_damaged_file_is_mended(folder, compiled, damage):
    run()
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [run(), run()] == ["Lead <A>."] * 2
    assert compiled == ["page"] * 2


def test_a_folder_that_cannot_be_made_does_no_harm(folder):
    folder.write_text("a file is in the way")
    assert run() == "Lead <A>."


def test_a_file_that_can_be_neither_read_nor_written_does_no_harm(folder):
    run()
    (file,) = folder.iterdir()
    file.unlink()
    file.mkdir()
    assert run() == "Lead <A>."


def test_a_user_with_no_home_gets_no_folder_named_tilde(tmp_path, monkeypatch):
    monkeypatch.delenv("HANDREC_CACHE_DIR")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: type(tmp_path)("~/.cache"))
    monkeypatch.chdir(tmp_path)
    assert run() == "Lead <A>."
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other folders")
def test_runs_at_the_same_time_share_the_users_own_folder(tmp_path):
    settings = os.environ | {"HANDREC_CACHE_DIR": "", "XDG_CACHE_HOME": str(tmp_path)}
    code = "from handrec.model.words import Message; print(Message('names.spoken', value=12))"
    runs = [
        subprocess.Popen([sys.executable, "-c", code], env=settings, stdout=subprocess.PIPE) for _ in range(3)
    ]
    assert [each.communicate()[0] for each in runs] == [b"ace of spades\n"] * 3
    assert any((tmp_path / "handrec").iterdir())
    assert (tmp_path / "handrec").stat().st_mode & 0o077 == 0
