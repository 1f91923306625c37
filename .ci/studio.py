"""Try the studio of an installed handrec: its page, an answer, and an export that is whole by itself."""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

STUDIO = [sys.executable, "-m", "handrec", "studio"]
REQUEST = json.dumps({"op": "save", "to": "story", "text": "game: bridge\ncontract: 4S by S\nresult: ="})
fetch = build_opener(ProxyHandler({})).open

with subprocess.Popen([*STUDIO, "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
    try:
        address = server.stdout.readline().strip()
        assert b"studio/shell.js" in fetch(address).read()
        assert "<h1>" in json.load(fetch(f"{address}answer", REQUEST.encode()))["text"]
    finally:
        server.terminate()

with tempfile.TemporaryDirectory() as site:
    subprocess.run([*STUDIO, "--export", site, "--lessons", "0"], check=True)
    with zipfile.ZipFile(next(Path(site).glob("*/handrec.zip"))) as archive:
        archive.extractall(site)
    asking = f"from handrec.studio.entry import answer; assert '<h1>' in answer({REQUEST!r})"
    as_in_a_browser = os.environ | {"HANDREC_CACHE_DIR": str(Path(site, "cache"))}
    subprocess.run([sys.executable, "-S", "-c", asking], cwd=site, env=as_in_a_browser, check=True)
