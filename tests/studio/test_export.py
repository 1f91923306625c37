"""The export as a web host and a browser's cache meet it."""

import os
import re
import zipfile
from pathlib import Path

import pytest

from handrec.studio import export as exporting
from handrec.studio.export import RUNTIME_FILES, export
from tests.studio.support import compiled_code_is_kept, hosted, started
from tests.studio.test_club import SHEET, given
from tests.support import needs


@pytest.fixture
def runtime(tmp_path):
    (tmp_path / "npm").mkdir()
    for name in RUNTIME_FILES:
        (tmp_path / "npm" / name).write_text(name)
    return tmp_path / "npm"


def files_of(site):
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*.*")}


def folders_named_by(site):
    return set(re.findall(r'"(\w+-[0-9a-f]{12})/', (site / "index.html").read_text("utf-8")))


def test_an_update_changes_no_file_but_the_page(tmp_path, runtime, monkeypatch):
    site = tmp_path / "site"
    export(site, runtime)
    before, named = files_of(site), folders_named_by(site)
    assert {name.split("/")[0] for name in before} == {"index.html", *named}
    export(site, runtime)
    assert files_of(site) == before

    monkeypatch.setattr(exporting, "_archive", lambda lessons: b"a later handrec")
    export(site, runtime)
    assert [name[:8] for name in named & folders_named_by(site)] == ["pyodide-"]
    (runtime / "pyodide.asm.wasm").write_text("a later Pyodide")
    export(site, runtime)
    assert not named & folders_named_by(site)
    after = files_of(site)
    assert [name for name in before if after[name] != before[name]] == ["index.html"]


def test_what_is_carried_comes_with_its_licence(tmp_path, runtime):
    export(tmp_path / "site", runtime)
    [notice] = tmp_path.glob("site/pyodide-*/LICENSE.txt")
    for words in ("Mozilla Public License", "github.com/pyodide/pyodide", "PYTHON SOFTWARE FOUNDATION"):
        assert words in notice.read_text("utf-8")
    with zipfile.ZipFile(next(tmp_path.glob("site/*/handrec.zip"))) as archive:
        paths = [name.split("/") for name in archive.namelist()]
    libraries = {path[0] for path in paths} - {"handrec", "compiled_files.py", "licences"}
    assert len({path[1] for path in paths if path[0] == "licences"}) == len(libraries) > 0


def test_an_export_with_no_runtime_starts_from_the_cdn(blank, tmp_path):
    needs(os.environ.get("PYODIDE"), "PYODIDE, the folder of the `pyodide` npm package")

    def from_the_package(route):
        name = route.request.url.rpartition("/")[2]
        kind = "application/wasm" if name.endswith(".wasm") else "text/javascript"
        headers = {"Access-Control-Allow-Origin": "*", "Content-Type": kind}
        route.fulfill(path=Path(os.environ["PYODIDE"], name), headers=headers)

    blank.context.route("https://cdn.jsdelivr.net/**", from_the_package)
    export(tmp_path / "site")
    with hosted(tmp_path / "site") as address:
        blank.goto(address)
        reply = started(blank).evaluate("Studio.ask('sample', {name: 'spades-nil'})")
    assert "Covering a nil" in str(reply)


def test_a_second_visit_runs_what_the_first_compiled_and_recovers_if_that_is_damaged(pyodide, exported):
    library, compiled = sorted(compiled_code_is_kept(pyodide), key=lambda url: "/compiled?" in url)
    assert "/library?" in library
    damage = (
        """async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response("no zip"))"""
    )
    with pyodide.context.new_page() as page:
        asked = []
        page.on("request", lambda each: asked.append(each.url))
        page.goto(exported)
        assert "Covering a nil" in str(started(page).evaluate("Studio.ask('sample', {name: 'spades-nil'})"))
        assert any(url.endswith("handrec.zip") for url in asked)
        assert not any(url.endswith("python_stdlib.zip") for url in asked)

        page.evaluate(damage, compiled)
        page.reload()
        assert "Covering a nil" in str(started(page).evaluate("Studio.ask('sample', {name: 'spades-nil'})"))


def test_progress_comes_from_the_worker_before_the_reply(pyodide):
    review = """async (files) => {
      const told = [];
      await Studio.ask("club-review", { files, pair: "3" }, { onProgress: (done) => told.push(done) });
      return told;
    }"""
    assert pyodide.evaluate(review, given(SHEET)) == [0, 1, 2]
