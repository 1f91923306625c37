"""`handrec studio`."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handrec.cli.console import ProgressBar, complain, say, warn
from handrec.cli.options import Encoding
from handrec.model.problems import RequestError
from handrec.model.words import Message

if TYPE_CHECKING:
    from handrec.studio.bank import Bank
    from handrec.studio.site import OpenedFile

PORT = 8352  # always the same, since a browser keeps the work by address
LESSONS = 3


def studio(
    path: Annotated[str | None, typer.Argument(metavar="[FILE]", help="A record to open.")] = None,
    port: Annotated[
        int | None,
        typer.Option("--port", metavar="N", min=0, max=65535, help=f"{PORT} by default. 0 picks a free one."),
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open a browser.")] = False,
    export: Annotated[
        Path | None, typer.Option("--export", metavar="DIR", help="Write a site that needs no server.")
    ] = None,
    runtime: Annotated[
        Path | None,
        typer.Option("--runtime", metavar="DIR", help="Put this `pyodide` npm package in the export."),
    ] = None,
    lessons: Annotated[
        int | None,
        typer.Option(
            "--lessons", metavar="N", min=0, max=12, help=f"The export's deals on each theme: {LESSONS}."
        ),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Record a deal, play it and make a lesson, in a browser."""
    if runtime and not export:
        raise RequestError(Message("studio/shell.runtime_needs_export"))
    if lessons is not None and not export:
        warn([Message("unheeded.needs", flag="--lessons", others=("--export",))])
    if export and port is not None:
        raise RequestError(Message("errors/request.not_both", one="--export", other="--port"))
    if encoding and path is None:
        warn([Message("unheeded.no_file_to_open")])
    opening = None if path is None else _opening(path, encoding)
    if export:
        from handrec.studio.export import export as write_site

        write_site(export, runtime, opening, partial(_lessons, LESSONS if lessons is None else lessons))
        say(Message("studio/shell.exported", folder=str(export), carried=bool(runtime)))
    else:
        _serve(opening, PORT if port is None else port, browse=not no_open)


def _lessons(size: int) -> "Bank":
    from handrec.studio import bank, teaching

    if not (orders := teaching.bank_orders(size)):
        return {}
    if not bank.has_solver():
        warn([Message("studio/lesson.exported_without_solver")])
    complain(Message("studio/lesson.dealing_bank", count=len(orders), proved=bank.has_solver()))
    with ProgressBar(Message("studio/lesson.bank_progress"), len(orders)) as progress:
        return bank.dealt(orders, 0, progress.advance)


def _opening(path: str, encoding: str | None) -> "OpenedFile":
    from handrec.files.inputs import one_input
    from handrec.formats.stream import MB
    from handrec.studio.files import opened
    from handrec.studio.limits import FILE_LIMIT
    from handrec.studio.site import OpenedFile

    source = one_input(path, encoding)
    if (source.size or 0) > FILE_LIMIT:
        raise RequestError(Message("studio/files.too_large", name=path, megabytes=FILE_LIMIT // MB), "limit")
    return OpenedFile(Path(source.name).name, *opened(source))


def _serve(opening: "OpenedFile | None", port: int, *, browse: bool) -> None:
    if not (find_spec("starlette") and find_spec("uvicorn")):
        raise RequestError(Message("studio/shell.needs_extra"))
    import threading
    import webbrowser

    from handrec.studio.server import HOST, listen, serve
    from handrec.studio.site import site_files

    files = site_files(opening)
    with listen(port) as listener:
        address = f"http://{HOST}:{listener.getsockname()[1]}/"
        print(address, flush=True)
        complain(Message("studio/shell.serving"))
        if browse:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        serve(files, listener)
