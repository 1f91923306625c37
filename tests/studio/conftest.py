"""The studio in a browser, from the server and as an export. PYODIDE names the npm package's folder."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from handrec.studio.export import export
from tests.player.conftest import browser as player_browser
from tests.studio.support import LAPTOP, hosted, running, started
from tests.support import needs

# Stands in for the worker, and passes each request to one that is running already.
BORROWED_WORKER = """window.Worker = class {
  async postMessage(data) {
    this.onmessage({ data: typeof data === "string" ? { reply: await window.askPyodide(data) } : {} });
  }
}"""
ANSWER = """body => {
  const { op, ...fields } = JSON.parse(body);
  const reply = Studio.ask(op, fields, { quiet: true }).catch(({ message }) => ({ error: message }));
  return reply.then(JSON.stringify);
}"""

browser = pytest.fixture(scope="package")(player_browser.__wrapped__)


@pytest.fixture(scope="package")
def server():
    with running() as address:
        yield address


@pytest.fixture(scope="package")
def exported(tmp_path_factory):
    needs(os.environ.get("PYODIDE"), "PYODIDE, the folder of the `pyodide` npm package")
    folder = tmp_path_factory.mktemp("host") / "studio"
    export(folder, Path(os.environ["PYODIDE"]))
    with hosted(folder) as address:
        yield address


@contextmanager
def keeping_to(context, address):
    """The studio asks for nothing from anywhere else."""
    asked = []
    context.on("request", lambda each: asked.append(each.url))
    yield
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []


@pytest.fixture(scope="package")
def pyodide(browser, exported):
    """An export's own page and worker. It takes seconds to start and keeps nothing, so the tests share it."""
    with browser.new_context() as context, keeping_to(context, exported):
        page = context.new_page()
        page.goto(exported)
        yield started(page)


@pytest.fixture
def blank(browser):
    """A tab in a browser that has kept nothing. The test fails if a script does."""
    context = browser.new_context(viewport=LAPTOP, has_touch=True, reduced_motion="reduce")
    context.set_default_timeout(30_000)
    faults = []
    context.on("weberror", lambda fault: faults.append(fault.error))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture(params=["server", "export"])
def studio(request, blank):
    """The studio, open and answering."""
    address = request.getfixturevalue({"server": "server", "export": "exported"}[request.param])
    if request.param == "export":
        running_page = request.getfixturevalue("pyodide")
        blank.context.expose_function("askPyodide", lambda body: running_page.evaluate(ANSWER, body))
        blank.context.add_init_script(BORROWED_WORKER)
    with keeping_to(blank.context, address):
        blank.goto(address)
        yield started(blank)
