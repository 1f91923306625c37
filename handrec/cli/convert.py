"""`handrec convert`."""

from pathlib import Path
from typing import Annotated

import typer

from handrec.cli.console import complain, show_problems, warn
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    OnePath,
    Output,
    chosen,
    completing,
    defaults_for,
    refuse_binary_suffix,
)
from handrec.formats import MACHINES, WRITABLE
from handrec.formats.chunks import Losses
from handrec.formats.sniff import BINARY_SUFFIXES, SUFFIXES
from handrec.model.problems import RequestError
from handrec.model.words import Message

Target = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="FORMAT",
        help=f"{', '.join(WRITABLE)}. By default, the suffix of OUT.",
        autocompletion=completing(WRITABLE),
    ),
]


def target_format(to: str | None, output: Path | None, default: str | None = None) -> str:
    name = to or (output and (SUFFIXES | BINARY_SUFFIXES).get(output.suffix.lower())) or default
    if name not in MACHINES:
        refuse_binary_suffix(to, output)
    if not name:
        raise RequestError(Message("errors/request.no_target", formats=tuple(WRITABLE)))
    return chosen("text" if name == "hand" else name, Message("errors/request.a_written_format"), WRITABLE)


def show_losses(name: str, losses: Losses) -> None:
    for change in losses.changes:
        complain(change)
    for what, deals in losses.items():
        complain(Message("commands.dropped", format=name, what=what, times=deals))


def convert(
    path: OnePath,
    to: Target = None,
    output: Output = None,
    analyse: Annotated[
        bool,
        typer.Option("--analyse", "--analyze", help="Add the trick table and par to PBN. Needs the solver."),
    ] = False,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
) -> None:
    """Write a record in another format."""
    from handrec.commands.converting import convert_input
    from handrec.files.inputs import one_input
    from handrec.files.output import refuse_own_input, whole_output

    name, defaults = target_format(to, output), defaults_for(game, rules, output)
    source = one_input(path, encoding)
    refuse_own_input(output, [source])
    with whole_output(output) as file:
        done = convert_input(
            source,
            defaults,
            name,
            file,
            lambda each: show_problems(source.name, [each]),
            analyse=analyse,
            output=output,
        )
        if done.failed:
            complain(Message("commands.nothing_written"))
            raise typer.Exit(1)
    warn(done.warnings)
    show_losses(name, done.losses)
