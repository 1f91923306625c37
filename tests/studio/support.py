"""Ways to run the studio, and to look at it."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec

from handrec.studio.entry import answer
from tests.support import needs

LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}


def ask(op, **fields):
    return json.loads(answer(json.dumps({"op": op, **fields})))


def needs_server():
    needs(find_spec("starlette") and find_spec("uvicorn"), "the `studio` extra")


@contextmanager
def running(*arguments):
    """`handrec studio` on a free port. Gives its address."""
    needs_server()
    command = [sys.executable, "-m", "handrec", "studio", "--port", "0", "--no-open", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.terminate()


class Quiet(SimpleHTTPRequestHandler):
    """Like an old nginx, it knows neither modules nor WebAssembly."""

    extensions_map = dict.fromkeys((".mjs", ".wasm"), "application/octet-stream")

    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """A plain web host, with the folder below its root. Gives the folder's address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=folder.parent)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{host.server_port}/{folder.name}/"
        finally:
            host.shutdown()


def expect(locator):
    """With time for a busy machine, where Playwright allows five seconds."""
    from playwright.sync_api import expect as expecting

    expecting.set_options(timeout=30_000)
    return expecting(locator)


def started(page):
    """Wait until Python answers, as after a reload. Under Pyodide that takes some seconds."""
    page.wait_for_selector("body.st-ready")
    page.evaluate("Studio.ask('', {}, {quiet: true}).catch(() => {})")
    return page


def compiled_code_is_kept(page):
    """Wait until an idle export has put it in the browser's cache. Gives the addresses."""
    addresses = """async () => {
      for (;;) {
        const [name] = await caches.keys();
        const urls = name ? (await (await caches.open(name)).keys()).map(({ url }) => url) : [];
        if (urls.some((url) => url.includes("/compiled?"))) return urls;
        await new Promise((resolve) => setTimeout(resolve, 200));
      }
    }"""
    return page.wait_for_function(addresses, timeout=180_000).json_value()


def violations(page):
    from axe_playwright_python.sync_playwright import Axe

    found = Axe().run(page).response["violations"]
    return [(each["id"], node["html"], node["failureSummary"]) for each in found for node in each["nodes"]]
