"""`handrec validate`."""

from typing import Annotated

import typer

from handrec.cli.console import warn
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    Output,
    Paths,
    defaults_for,
    refuse_binary_suffix,
)
from handrec.model.problems import RequestError
from handrec.model.words import Message


def validate(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each deal.")] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on a warning too.")] = False,
    require_complete: Annotated[
        bool, typer.Option("--require-complete", help="A deal whose outcome is not known is an error.")
    ] = False,
    jobs: Annotated[
        int,
        typer.Option("--jobs", "-j", metavar="N", min=0, max=256, help="Processes to use; 0 for one a core."),
    ] = 1,
    scheduler: Annotated[
        str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask cluster.")
    ] = None,
    skip_plain_pages: Annotated[
        bool, typer.Option("--skip-plain-pages", help="Pass over Markdown pages with no handrec block.")
    ] = False,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
    output: Output = None,
) -> None:
    """Replay records, and check every move and every score."""
    from handrec.batch.heeding import idle_defaults
    from handrec.cli.checking import check
    from handrec.files.inputs import gather

    if scheduler and jobs != 1:
        raise RequestError(Message("errors/request.not_both", one="--jobs", other="--scheduler"))
    refuse_binary_suffix("json" if as_json else None, output)
    defaults = defaults_for(game, rules, output)
    inputs = [each for each in gather(paths, encoding) if not (skip_plain_pages and each.is_plain_page)]
    tally = check(
        inputs,
        defaults,
        as_json=as_json,
        require_complete=require_complete,
        jobs=jobs,
        scheduler=scheduler,
        output=output,
    )
    warn(idle_defaults(defaults, tally.setups))
    raise typer.Exit(int(tally.fails(strict=strict)))
