"""`handrec arena`."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from handrec.cli.console import ProgressBar, complain, say
from handrec.cli.convert import show_losses, target_format
from handrec.cli.options import BiddingSystem, HouseRules, RequiredGame, defaults_for
from handrec.model.record import Deal
from handrec.model.words import Message


def arena(
    bots: Annotated[
        tuple[str, str],
        typer.Argument(
            metavar="BOT BOT",
            help="quick, expert, random, or module:name for a function from a view to a move.",
        ),
    ],
    game: RequiredGame,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    deals: Annotated[
        int, typer.Option("--deals", metavar="N", min=1, help="How many. Each is played both ways.")
    ] = 100,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deals.")
    ] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", metavar="N", min=0, max=256, help="Processes; 0 for one a core.")
    ] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="RECORD", help="Write the play to this file.")
    ] = None,
) -> None:
    """Play two bots against each other, and print what the first gains a deal."""
    from handrec.commands.arena import ArenaScore, arena_for
    from handrec.commands.converting import convert
    from handrec.files.output import encoded, whole_output
    from handrec.formats.chunks import Losses

    name, losses = target_format(None, output, "text"), Losses()
    score = ArenaScore(arena_for(defaults_for(game, rules, output, system), bots, seed))

    def tables() -> Iterator[Deal]:
        with ProgressBar(Message("arena.progress"), deals) as progress:
            for meeting in progress.track(score.arena.meetings(deals, jobs)):
                score.add(meeting)
                yield from meeting.tables if output else ()

    with whole_output(output) if output else nullcontext() as file:
        for text in convert(tables(), name, losses):
            if file:
                file.write(encoded(text))
    show_losses(name, losses)
    if score.failure:
        complain(f"error: {score.failure}")
        raise typer.Exit(1)
    with redirect_stdout(sys.stderr) if str(output) == "-" else nullcontext():
        for line in [json.dumps(score.fields())] if as_json else score.lines():
            say(line)
