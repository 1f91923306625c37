"""The `handrec` command."""

import gc
import io
import os
import signal
import sys
from pathlib import Path

from handrec.model.problems import HandrecError, RequestError
from handrec.model.words import Message


def _is_file_and_output(words: list[str]) -> bool:
    """`FILE`, or `FILE -o OUT`."""
    shape = ["-o" if word == "-o" else word[:1] not in "-~" for word in words]
    return shape in ([True], [True, "-o", True]) and os.path.isfile(words[0])


def _dispatch(arguments: list[str] | None) -> None:
    """Typer takes longer to load than a few hundred boards take to check, so the plainest calls skip it."""
    command, *words = (sys.argv[1:] if arguments is None else arguments) or [""]
    paths = [word for word in words if word != "--json"]
    if command == "validate" and paths and all(path[:1] != "-" and os.path.exists(path) for path in paths):
        from handrec.cli.checking import check
        from handrec.files.inputs import gather

        sys.exit(int(check(gather(paths), as_json="--json" in words).fails(strict=False)))
    if command == "render" and _is_file_and_output(words):
        from typer import Exit  # only its parser is slow

        from handrec.cli.render import render

        try:
            render(words[0], output=Path(words[2]) if words[1:] else None)
        except Exit as stop:
            sys.exit(stop.exit_code)
        return
    from handrec.cli.app import app

    app(arguments, prog_name="handrec")


def run(arguments: list[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    from handrec.cli.console import complain

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Left to translate line ends, Windows would make CR CR LF of the CRLF in CSV and PBN.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        try:
            _dispatch(arguments)
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    except HandrecError as fault:
        wrong_call = isinstance(fault, RequestError)
        for problem in fault.problems:
            rule = "" if wrong_call and problem.rule == "syntax" else f"[{problem.rule}]"
            complain(f"error{rule}: {problem.message}")
        return 2 if wrong_call else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails again
        return 1
    except OSError as fault:
        name = fault.filename and str(fault.filename)
        complain(f"error: {Message('errors/files.system', reason=fault.strerror or str(fault), name=name)}")
        return 1
    except MemoryError:
        complain(f"error[limit]: {Message('errors/files.out_of_memory')}")
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that temporary files go
    gc.set_threshold(100_000)  # a batch is many small objects, and few of them are in cycles
    from handrec.cli.console import complain  # only now, so that the collector leaves the imports alone too

    try:
        status = run()
        gc.freeze()  # there is no need to collect on the way out
        sys.exit(status)
    except Exception as fault:
        if os.environ.get("HANDREC_DEBUG"):
            raise
        complain(Message("errors/internal.crashed", fault=f"{fault!r:.200}"))
        sys.exit(1)
