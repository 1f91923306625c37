"""The commands and their flags. Each command imports what it needs only when it runs."""

from typing import Annotated

import typer

from handrec.cli import (
    analyse,
    arena,
    boards,
    convert,
    course,
    deal,
    find,
    hint,
    play,
    render,
    review,
    rules,
    score,
    snapshot,
    studio,
    validate,
)
from handrec.version import __version__

app = typer.Typer(
    name="handrec",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (validate.validate, score.score, render.render, convert.convert, snapshot.snapshot, deal.deal):
    app.command()(command)
app.command()(course.course)
app.command()(boards.boards)
app.command()(review.review)
app.command()(play.play)
app.command()(hint.hint)
app.command()(arena.arena)
app.command()(analyse.analyse)
app.command("analyze", hidden=True)(analyse.analyse)
app.command()(find.find)
app.command()(rules.rules)
app.command()(studio.studio)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"handrec {__version__}")
        raise typer.Exit


@app.callback()
def _top(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Replay, check, score and explain records of Spades, Minibridge and bridge."""
