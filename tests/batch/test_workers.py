"""Many processes give what one does, and a run that is cut short ends cleanly."""

import io
import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

import handrec
from handrec.batch import jobs, judging, workers
from handrec.cli import console
from handrec.model.words import Message
from tests.support import HANDS, SAMPLES, json_lines, needs

COMMAND = [sys.executable, "-m", "handrec", "validate"]
DEALS = 5 * judging.BATCH + 7  # more than a batch can stretch to
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to list a run's processes")


def boards(count):
    """Every seventh has a wrong score."""
    return "".join(
        f"board {n}\nvul: none\n{HANDS}contract: 4S by South\nresult: 10\nscore: NS {420 if n % 7 else 450}\n"
        for n in range(1, count + 1)
    )


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    deal = f"{HANDS}bids: NS 6, EW 7\ntricks: NS 6, EW 7\n"
    match = "game: spades\noption target: 100000\n" + "".join(f"deal {n + 1}\n{deal}" for n in range(DEALS))
    text = "game: bridge\n" + boards(DEALS)
    contents = {"boards.hand": text, "match.hand": match, "small/empty.hand": ""}
    contents["boards.pbn"] = handrec.dumps(handrec.parse(text), to="pbn")
    contents["boards.jsonl"] = handrec.dumps(handrec.parse(text), to="jsonl")
    contents["match.jsonl"] = handrec.dumps(handrec.parse(match), to="jsonl")
    contents |= {f"small/{n:03}.hand": "game: bridge\n" + boards(1 + n % 8) for n in range(130)}
    (folder / "small").mkdir()
    for name, content in contents.items():
        (folder / name).write_text(content, "utf-8")
        assert name.startswith("small") or (folder / name).stat().st_size > jobs.SMALL_FILE
    return folder


@pytest.mark.parametrize(("name", "flags"), [("small", []), (".", ["--json"])])
def test_two_jobs_print_what_one_does(files, name, flags):
    command = [*COMMAND, files / name, *flags, "--jobs"]
    one, two = (subprocess.run([*command, jobs], capture_output=True) for jobs in "12")
    assert (two.returncode, two.stderr) == (one.returncode, one.stderr) == (1, b"")
    assert two.stdout.split(b"\n") == one.stdout.split(b"\n")


@pytest.mark.parametrize("name", ["match.hand", "match.jsonl"])
def test_a_match_keeps_its_total_across_batches(files, name):
    with ThreadPoolExecutor(2) as pool:
        results = handrec.validate(files / name, executor=pool)
    assert [(each.index, each.total["NS"]) for each in results] == [(n, 60 * n) for n in range(1, DEALS + 1)]


def test_jobs_share_standard_input(cli, files):
    text = (files / "boards.hand").read_bytes()
    assert cli("validate", "-", "--jobs", "2", stdin=text) == cli("validate", "-", stdin=text)


class Forgetful(Executor):
    """It loses every second task."""

    tasks = 0

    def submit(self, function, *arguments):
        future, self.tasks = Future(), self.tasks + 1
        if self.tasks % 2:
            future.set_exception(ConnectionError())
        else:
            future.set_result(function(*arguments))
        return future


def test_a_lost_task_is_done_again(files):
    with pytest.warns(UserWarning, match="A worker was lost"):
        results = handrec.validate(files / "match.hand", executor=Forgetful())
    assert results == handrec.validate(files / "match.hand")


def local_cluster(size):
    needs(find_spec("distributed"), "the `cluster` extra")
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": None, "processes": False}
    # Even with no dashboard the scheduler serves HTTP, by default on every interface.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    return LocalCluster(n_workers=size, threads_per_worker=1, scheduler_kwargs=http, **settings)


def test_a_dask_cluster(cli, files):
    arguments = "validate", "--json", files / "match.hand", files / "boards.pbn", files / "small"
    with local_cluster(2) as cluster:
        ran = cli(*arguments, "--scheduler", cluster.scheduler_address)
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) > 2
    assert ran[:2] == cli(*arguments)[:2]
    assert "was lost" not in ran.err


def test_a_cluster_that_loses_every_worker(files, monkeypatch):
    monkeypatch.setattr(workers, "PATIENCE", 0.5)
    with local_cluster(1) as cluster, workers.cluster(cluster.scheduler_address) as (executor, _):
        results = handrec.iter_validate([files / "boards.pbn"] * 3, executor=executor)
        first = next(results)
        cluster.scale(0)
        cluster.sync(cluster._correct_state)
        with pytest.warns(UserWarning, match="A worker was lost"):
            assert [first, *results] == handrec.validate(files / "boards.pbn") * 3


def test_windows_gets_no_more_jobs_than_it_allows(monkeypatch):
    monkeypatch.setattr(workers, "sys", SimpleNamespace(platform="win32"))
    with workers.processes(64) as (_, jobs):
        assert jobs == 61


def test_without_dask_the_message_names_the_extra(cli, files, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = cli("validate", files, "--scheduler", "unused")
    assert (ran.status, "`cluster` extra" in ran.err, ran.err.count("\n")) == (2, True, 1)


def living(group):
    """The processes of a run, which has a process group of its own."""
    found = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            state, _, its_group = path.read_text().rpartition(")")[2].split()[:3]
            found += [int(path.parent.name)] * (int(its_group) == group and state != "Z")
    return found


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("It never happened.")


@contextmanager
def running(*arguments, **streams):
    """A run on two workers, which must all be gone once it has ended."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(
        [*COMMAND, "--json", "--jobs", "2", *arguments],
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
        **pipes,
    ) as run:
        try:
            yield run
            wait_until(lambda: not living(run.pid))
        finally:
            for process in living(run.pid):
                os.kill(process, signal.SIGKILL)


@linux
def test_a_worker_that_dies_loses_no_deal(cli, files):
    paths = [files / "boards.hand"] * 4
    with running(*paths, bufsize=0) as run:
        first = run.stdout.read(1)  # the run now waits on a full pipe, with work still to hand out
        os.kill(next(each for each in living(run.pid) if each != run.pid), signal.SIGKILL)
        wait_until(lambda: living(run.pid) == [run.pid])
        out, err = run.communicate(timeout=60)
    assert json_lines((first + out).decode()) == json_lines(cli("validate", "--json", paths[0]).out) * 4
    assert re.fullmatch(rb"handrec: A worker was lost.*\n", err)


@linux
def test_a_closed_pipe_ends_the_run_quietly(files):
    with running(files) as run:
        run.stdout.readline()
        run.stdout.close()
        assert (run.wait(60), run.stderr.read()) == (1, b"")


@linux
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_signal_ends_the_run_quietly_and_leaves_no_file(files, tmp_path, name, status):
    with running("-", "-o", tmp_path / "out", stdin=subprocess.PIPE) as run:
        run.stdin.write(b"game: bridge\n" + boards(DEALS * 5).encode())
        run.stdin.flush()
        wait_until(lambda: len(living(run.pid)) == 3)
        os.killpg(run.pid, getattr(signal, name))
        _, err = run.communicate(timeout=20)
    assert (run.returncode, err.strip(), os.listdir(tmp_path)) == (status, b"", [])


@linux
def test_workers_do_not_outlive_a_killed_run(files):
    with running(files) as run:
        run.stdout.readline()
        run.kill()


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("stream", [Terminal, io.StringIO])
@pytest.mark.parametrize("total", [4, None])
def test_progress_shows_only_on_a_terminal_and_is_wiped(monkeypatch, stream, total):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "monotonic", iter(range(0, 999, 2)).__next__)
    with console.ProgressBar(Message("commands.checking"), total) as progress:
        assert list(progress.track("ab")) == ["a", "b"]
    shown = sys.stderr.getvalue()
    if stream is Terminal:
        assert ("Checking" in shown, "50%" in shown) == (True, bool(total))
        assert shown.endswith("\x1b[?25h\r\x1b[1A\x1b[2K")
    else:
        assert shown == ""


@linux
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_on_a_terminal_unless_it_is_turned_off(no_colour):
    text = (SAMPLES / "game-in-spades.hand").read_bytes().replace(b"420", b"450")
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_colour}
    subprocess.run([*COMMAND, "-"], input=text, stdout=theirs, env=environment)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"error[score]" in shown, b"\x1b[31m" in shown) == (True, not no_colour)


HALF_A_REPLY = """
import os
from multiprocessing.connection import Connection
from handrec.batch.workers import processes

def die():
    Connection.send_bytes = lambda pipe, _: os._exit(os.write(pipe.fileno(), (100).to_bytes(4) + b"half"))

with processes(2) as (pool, _):
    print(type(pool.submit(die).exception()).__name__)
"""


@linux
def test_a_worker_that_dies_halfway_through_a_reply_does_not_hang_the_pool():
    ran = subprocess.run([sys.executable, "-c", HALF_A_REPLY], capture_output=True, text=True, timeout=30)
    assert ran.stdout == "BrokenProcessPool\n"
