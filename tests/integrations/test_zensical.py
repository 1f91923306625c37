"""The Markdown extension under Zensical."""

import socket
import subprocess
import sys
import time

import pytest

from tests.support import HANDS

pytest.importorskip("zensical")
CONFIG = "site_name: Lessons\nmarkdown_extensions:\n  - handrec\n"
GOOD = f"---\ntitle: One\n---\n\n# One\n\n```handrec\ngame: bridge\n{HANDS}```\n"
BAD = GOOD.replace("game: bridge\n", "game: bridge\ndealer: nobody\n")


@pytest.fixture
def build(tmp_path):
    def built(page, *flags, config=CONFIG):
        (tmp_path / "docs").mkdir(exist_ok=True)
        (tmp_path / "docs" / "one.md").write_bytes(page.encode())
        (tmp_path / "mkdocs.yml").write_text(config)
        command = [sys.executable, "-m", "zensical", "build", *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)

    return built


@pytest.mark.parametrize(("flags", "setting"), [(["--strict"], ""), (["-cs"], ""), ([], "strict: true\n")])
def test_a_bad_block_fails_a_strict_build_at_its_line(build, flags, setting):
    built = build(BAD, *flags, config=CONFIG + setting)
    assert (built.returncode, "one.md:9:" in built.stderr) == (1, True)


def test_a_lenient_build_passes_and_hides_nothing_from_a_later_strict_one(build, tmp_path):
    assert [build(BAD).returncode, build(BAD, "--strict").returncode] == [0, 1]
    assert build(GOOD, "--strict").returncode == 0
    assert 'class="handrec' in (tmp_path / "site" / "one" / "index.html").read_text("utf-8")


def test_a_page_saved_on_windows_keeps_its_line_numbers(build):
    assert "one.md:9:" in build(BAD.replace("\n", "\r\n")).stderr


def test_a_preview_hides_nothing_from_a_later_strict_build(build, tmp_path):
    build(GOOD)
    (tmp_path / "docs" / "one.md").write_text(BAD, "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "zensical", "serve", "-a", address]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as preview:
        try:
            assert any("one.md:9:" in line for line in preview.stderr)
            time.sleep(3)
        finally:
            preview.kill()
    assert build(BAD, "--strict").returncode == 1
