"""The Markdown extension under Zensical."""

import subprocess
import sys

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
        (tmp_path / "docs" / "one.md").write_text(page, "utf-8")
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
