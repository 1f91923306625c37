"""The speed and memory of `handrec validate` and `convert`, beside endplay in the same run.

With --baseline, the CPU time of `render` and `validate` beside another checkout of handrec.
Every figure is of a whole process, and is the best of its runs.
It needs Linux and, for endplay, the `solver` extra.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ONE_DEAL = HERE.parent / "samples" / "game-in-spades.hand"
SUFFIXES = ("pbn", "hand", "lin", "jsonl")


class Run(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    output: str


def run(*arguments, checkout=HERE.parent):
    # An installed package has its bytecode, so the timed one should too.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, env=environment, cwd=checkout
    ) as process:
        output = process.stdout.read().decode()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed: {output}")
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def measure(folder, repeat, quick):
    validate, big = ("-m", "handrec", "validate"), folder / "boards.pbn"
    commands = {suffix: (*validate, folder / f"boards.{suffix}") for suffix in SUFFIXES} | {
        "peer": (HERE / "peer.py", big),
        "large, 2": (*validate, "--jobs", 2, big),
        "small, 1": (*validate, folder / "small"),
        "small, 2": (*validate, "--jobs", 2, folder / "small"),
        "cold": (*validate, ONE_DEAL),
        "import": ("-c", "import endplay"),
    }
    run(*commands["cold"])
    rounds = [{name: run(*command) for name, command in commands.items()} for _ in range(repeat)]
    cpu = {name: min(each[name].cpu for each in rounds) for name in commands}
    clock = {name: min(each[name].clock for each in rounds) for name in commands}
    peer = min(float(each["peer"].output.split()[0]) for each in rounds)

    yield "endplay on PBN, without its import", f"{peer:.2f} s"
    for suffix in SUFFIXES:
        yield (
            f"`validate` on .{suffix}",
            f"{cpu[suffix]:.2f} s, {peer / cpu[suffix]:.1f} times endplay's speed",
        )
    for name, one, two in (
        ("one large file", "pbn", "large, 2"),
        ("files of five boards", "small, 1", "small, 2"),
    ):
        yield f"`--jobs 2` on {name}, by the clock", f"{clock[one] / clock[two]:.2f} times one job"
    yield (
        "one deal from a cold start",
        f"{cpu['cold']:.2f} s, {cpu['cold'] / cpu['import']:.2f} of `import endplay`",
    )
    if quick:
        return
    tenfold = folder / "tenfold.pbn"
    alone = run(*validate, tenfold)
    yield (
        "`--jobs 2` on ten times the boards",
        f"{alone.clock / run(*validate, '--jobs', 2, tenfold).clock:.2f} times one job",
    )
    for suffix in SUFFIXES:
        more = alone if suffix == "pbn" else run(*validate, folder / f"tenfold.{suffix}")
        memory = f"{rounds[0][suffix].megabytes:.0f} MB, then {more.megabytes:.0f} MB"
        yield (
            f"`validate` on ten times the .{suffix} boards",
            f"{more.cpu / cpu[suffix]:.1f} times the time; {memory}",
        )
    few, many = (run("-m", "handrec", "convert", file, "-o", folder / "out.jsonl") for file in (big, tenfold))
    yield (
        "`convert` from .pbn to .jsonl, then ten times the boards",
        f"{few.megabytes:.0f} MB, then {many.megabytes:.0f} MB",
    )


def compare(folder, repeat, baseline, played):
    """The two take turns, so that a busy machine slows both. `-m` runs the checkout that it starts in."""
    commands = {
        "one deal to HTML": ("render", ONE_DEAL, "-o", folder / "out.html"),
        "stories": ("render", played, "-o", folder / "out.md"),
        "players": ("render", played, "-o", folder / "out.html"),
        "`validate` on one deal": ("validate", ONE_DEAL),
    } | {f"`validate` on .{suffix}": ("validate", folder / f"boards.{suffix}") for suffix in SUFFIXES[:2]}
    for name, command in commands.items():
        if None not in command:
            rounds = [
                [run("-m", "handrec", *command, checkout=each).cpu for each in (HERE.parent, baseline)]
                for _ in range(repeat * (5 if ONE_DEAL in command else 1))
            ]
            ours, theirs = map(min, zip(*rounds, strict=True))
            yield name, f"{ours:.2f} s, {ours / theirs:.2f} of the baseline's {theirs:.2f} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", type=int, default=10_000)
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--quick", action="store_true", help="leave out the runs on ten times the boards")
    parser.add_argument("--baseline", type=Path, metavar="CHECKOUT", help="another version to compare with")
    parser.add_argument("--played", type=Path, metavar="FILE", help="real boards, for stories and players")
    options = parser.parse_args()
    if options.baseline and not (options.baseline / "handrec" / "__main__.py").is_file():
        parser.error(f"{options.baseline} is not a checkout of handrec")
    if options.played and not options.baseline:
        parser.error("--played needs --baseline")
    with tempfile.TemporaryDirectory() as scratch:
        folder, played = Path(scratch), options.played and options.played.resolve()
        os.environ["HANDREC_CACHE_DIR"] = str(folder / "cache")  # the first run fills it
        run(HERE / "boards.py", folder, options.boards)
        print("| measure | result |\n| --- | --- |")
        for name, result in (
            compare(folder, options.repeat, options.baseline, played)
            if options.baseline
            else measure(folder, options.repeat, options.quick)
        ):
            print(f"| {name} | {result} |", flush=True)


if __name__ == "__main__":
    main()
