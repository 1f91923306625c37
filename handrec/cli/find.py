"""`handrec find`."""

from itertools import chain
from typing import Annotated

import typer

from handrec.cli.console import complain, show_problems, warn
from handrec.cli.convert import Target, show_losses, target_format
from handrec.cli.options import Encoding, GameName, HouseRules, Output, Paths, defaults_for
from handrec.model.fits import FITS
from handrec.model.words import Message


def find(
    paths: Paths,
    theme: Annotated[
        list[str] | None,
        typer.Option("--theme", metavar="THEME", help="An event, such as finesse or hold-up."),
    ] = None,
    player: Annotated[
        str | None, typer.Option("--player", metavar="NAME", help="Who sat at the table.")
    ] = None,
    contract: Annotated[
        str | None, typer.Option("--contract", metavar="CONTRACT", help="Such as 3NT, hearts or slam.")
    ] = None,
    points: Annotated[
        str | None, typer.Option("--points", metavar="25-27", help="The declaring side's points.")
    ] = None,
    fit: Annotated[
        str | None, typer.Option("--fit", metavar="FIT", help=f"Its best fit: {', '.join(FITS)}.")
    ] = None,
    made: Annotated[bool, typer.Option("--made", help="The contract was made.")] = False,
    down: Annotated[bool, typer.Option("--down", help="The contract failed.")] = False,
    to: Target = None,
    output: Output = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
) -> None:
    """Print the deals that match, as a record."""
    from handrec.batch.heeding import idle_defaults
    from handrec.commands import finding
    from handrec.commands.converting import convert
    from handrec.commands.systems import with_systems_named_from
    from handrec.files.inputs import gather
    from handrec.files.output import encoded, refuse_own_input, whole_output
    from handrec.formats.chunks import Losses

    name, defaults = target_format(to, output, "text"), defaults_for(game, rules, output)
    tests = finding.tests_for(finding.Search(tuple(theme or ()), player, contract, points, fit, made, down))
    sources, tally, losses = gather(paths, encoding), finding.SearchTally(), Losses()
    refuse_own_input(output, sources)
    deals = finding.find(sources, tests, defaults, tally, lambda file, each: show_problems(file, [each]))
    if first := next(deals, None):
        with whole_output(output) as file:
            for text in convert(with_systems_named_from(output, chain([first], deals)), name, losses):
                file.write(encoded(text))
    show_losses(name, losses)
    warn(idle_defaults(defaults, tally.setups))
    complain(Message("finding.tally", found=tally.found, read=tally.read, left_out=tally.left_out))
    if tally.left_out:
        raise typer.Exit(1)
