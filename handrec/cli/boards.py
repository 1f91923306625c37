"""`handrec boards`."""

from functools import partial
from typing import Annotated

import typer

from handrec.cli.console import complain, show_problems, warn
from handrec.cli.convert import Target, show_losses, target_format
from handrec.cli.options import Encoding, GameName, HouseRules, Output, Paths, defaults_for
from handrec.model.problems import Problem
from handrec.model.words import Message


def _show(file: str, problem: Problem) -> None:
    show_problems(file, [problem])


def boards(
    paths: Paths,
    labels: Annotated[
        str | None, typer.Option("--deal", metavar="LABELS", help="Only these boards, in this order: 7,1-4.")
    ] = None,
    renumber: Annotated[
        int | None,
        typer.Option(
            "--renumber",
            metavar="N",
            min=1,
            max=999_999,
            help="Number them from N, turning each so that the dealer keeps the dealer's cards.",
        ),
    ] = None,
    declarer: Annotated[
        str | None, typer.Option("--declarer", metavar="SEAT", help="Turn each so that this seat declares.")
    ] = None,
    to: Target = None,
    output: Output = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
) -> None:
    """Merge files into one set of boards."""
    from handrec.batch.heeding import idle_defaults
    from handrec.batch.judging import Reading
    from handrec.commands.boards import SetRequest, make_up
    from handrec.commands.converting import convert
    from handrec.commands.systems import with_systems_named_from
    from handrec.files.inputs import gather
    from handrec.files.output import refuse_own_input, write_whole
    from handrec.formats.chunks import Losses
    from handrec.robots.host import ordered_seat

    name, defaults = target_format(to, output, "text"), defaults_for(game, rules, output)
    seat = ordered_seat({} if declarer is None else {"declarer": declarer}, "declarer")
    sources = gather(paths, encoding)
    refuse_own_input(output, sources)
    readings = [
        Reading(each.chunks(defaults.game), defaults.beside(each), partial(_show, each.name))
        for each in sources
    ]
    files = [
        (source.name, list(with_systems_named_from(output, deals)))
        for source, deals in zip(sources, readings, strict=True)
    ]
    if any(each.failed for each in readings):
        complain(Message("commands.nothing_written"))
        raise typer.Exit(1)
    deals, changes = make_up(files, SetRequest(labels, renumber, seat, name))
    losses = Losses()
    write_whole(output, "".join(convert(deals, name, losses)))
    for change in changes:
        complain(change)
    warn(idle_defaults(defaults, {setup for each in readings for setup in each.setups}))
    show_losses(name, losses)
