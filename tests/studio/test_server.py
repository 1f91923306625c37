"""`handrec studio`: whom it answers, what it refuses, and what it exports."""

import asyncio
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from handrec.cli import run
from handrec.studio.export import PYODIDE
from handrec.studio.limits import REQUEST_LIMIT
from handrec.studio.workers import Workers
from tests.studio.support import needs_server
from tests.studio.test_club import SHEET, given

SAVE = json.dumps({"op": "save", "to": "text", "text": "game: spades\n# Zoë"}, indent=1, ensure_ascii=False)


def fetch(address, path="/answer", body=None, **headers):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=90)
    connection.request("POST" if path == "/answer" else "GET", path, body, headers)
    response = connection.getresponse()
    try:
        return response.status, response.read().decode()
    finally:
        connection.close()


def test_it_answers_its_own_page(server):
    assert server.startswith("http://127.0.0.1:")
    status, reply = fetch(server, body=SAVE.encode(), Origin=server.rstrip("/"))
    assert (status, json.loads(reply)["text"]) == (200, "game: spades\n# Zoë")
    assert fetch(server, "/", Host=f"localhost:{urlsplit(server).port}")[0] == 200


@pytest.mark.parametrize("path", ["/", "/answer"])
@pytest.mark.parametrize(
    "headers",
    [{"Host": "example.org"}, {"Origin": "https://example.org"}, {"Origin": "null"}, {"Host": "127.0.0.1:1"}],
    ids=str,
)
def test_another_host_or_origin_is_refused(server, path, headers):
    status, reply = fetch(server, path, **headers)
    assert (status, "only its own page" in reply) == (403, True)


@pytest.mark.parametrize("path", ["/../pyproject.toml", "/studio/../table.js", "/guide.css"])
def test_no_path_reaches_the_disk(server, path):
    assert fetch(server, path)[0] == 404


def test_an_oversized_request_is_refused_before_it_is_sent(server):
    status, reply = fetch(server, **{"Content-Length": str(REQUEST_LIMIT + 1)})
    assert (status, "2 MB" in reply) == (413, True)


def test_an_oversized_request_of_no_stated_length_is_refused(server):
    assert fetch(server, body=iter([bytes(REQUEST_LIMIT + 1)]))[0] == 413


def run_apart(coroutine):
    """Playwright keeps a loop running in this thread once a browser test has begun."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_late_request_is_ended():
    needs_server()
    from handrec.studio.server import application

    sent = []

    async def receive():
        return {"type": "http.request", "body": SAVE.encode()}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "POST", "path": "/answer", "headers": [(b"host", b"localhost:1")]}
    # No process starts as fast as this.
    run_apart(application({}, 1, seconds=0.01)(scope, receive, send))
    assert (sent[0]["status"], b"was stopped" in sent[1]["body"]) == (504, True)


def test_ended_work_takes_its_process_with_it():
    async def interrupted():
        workers = Workers()
        await workers.open()
        [first] = workers._idle
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(workers.answer(SAVE), 0.01)
        reply = await workers.answer("{}")
        await workers.close()
        return first.returncode, reply

    status, reply = run_apart(interrupted())
    assert status not in (None, 0)
    assert b"no `op`" in reply


def test_a_port_in_use_is_named(server, capsys):
    assert run(["studio", "--no-open", "--port", str(urlsplit(server).port)]) == 2
    assert "Give another with --port" in capsys.readouterr().err


def test_an_export_pins_pyodide_and_carries_nothing_compiled(tmp_path):
    assert [run(["studio", "--export", str(tmp_path), "--lessons", "0"]) for _ in range(2)] == [0, 0]
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/" in page
    assert "does not run in a browser" in page
    with zipfile.ZipFile(next(tmp_path.glob("*/handrec.zip"))) as archive:
        names = archive.namelist()
    assert {"handrec/studio/entry.py", "handrec/_data/grammars/hand.lark", "lark/__init__.py"} <= set(names)
    assert [name for name in names if name.endswith((".so", ".pyc"))] == []


def test_an_export_leaves_another_site_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("ours")
    assert run(["studio", "--export", str(tmp_path)]) == 2
    assert "not the studio's" in capsys.readouterr().err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "ours")]


def test_a_wrong_runtime_is_refused_before_anything_is_written(tmp_path, capsys):
    assert run(["studio", "--export", str(tmp_path / "site"), "--runtime", str(tmp_path)]) == 2
    assert f"npm install pyodide@{PYODIDE}" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_worker_tells_its_progress_before_its_reply():
    async def reviewed():
        workers, told = Workers(), []
        request = json.dumps({"op": "club-review", "files": given(SHEET), "pair": "3"})
        reply = await workers.answer(request, told.append)
        await workers.close()
        return list(map(json.loads, told)), json.loads(reply)["name"]

    assert run_apart(reviewed()) == ([[0, 4], [1, 4], [2, 4]], "review-3.html")
