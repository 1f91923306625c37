"""`handrec review`."""

from typing import Annotated

import typer

from handrec.cli.console import ProgressBar, show_problems, warn
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    Method,
    Output,
    Paths,
    Winners,
    chosen,
    completing,
    defaults_for,
    refuse_binary_suffix,
)
from handrec.model.problems import RequestError
from handrec.model.words import Message

_FORMATS = ("text", "markdown", "html")
_BY_SUFFIX = {"md": "markdown", "markdown": "markdown", "html": "html", "htm": "html", "json": "json"}


def review(
    paths: Paths,
    pair: Annotated[
        str | None, typer.Option(metavar="N", help="A pair's number, such as 7 or 3NS, or a team.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="A player's name, or part of it.")
    ] = None,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="text|markdown|html",
            help="By default, the suffix of OUT, or else text.",
            autocompletion=completing(_FORMATS),
        ),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as one JSON object.")] = False,
    method: Method = None,
    winners: Winners = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
    output: Output = None,
) -> None:
    """Show one pair or player how they did, and where each board was won or lost.

    In Spades, it gives a player's bids, nils, sets and bags.
    """
    from handrec.batch.heeding import idle_defaults
    from handrec.commands.reviewing import Evening
    from handrec.files.inputs import gather
    from handrec.files.output import refuse_own_input, write_whole

    for one, other, both in (("--pair", "--player", pair and player), ("--json", "--to", as_json and to)):
        if both:
            raise RequestError(Message("errors/request.not_both", one=one, other=other))
    refuse_binary_suffix("json" if as_json else to, output)
    if to:
        form = chosen("markdown" if to.lower() == "md" else to, Message("review.a_format"), _FORMATS)
    else:
        form = "json" if as_json else _BY_SUFFIX.get(output.suffix.lower()[1:] if output else "", "text")
    defaults, inputs = defaults_for(game, rules, output), gather(paths, encoding)
    refuse_own_input(output, inputs)
    evening = Evening(inputs, defaults, method, winners)
    for deal in evening.deals:
        show_problems(deal.file, deal.judged)
    warn(idle_defaults(defaults, evening.scoring.setups))
    found = evening.review(pair or None, player or None)
    with ProgressBar(Message("analysis.progress"), found.steps) as progress:
        found.work(progress.advance)
    write_whole(output, evening.as_json(found) if form == "json" else found.layout().written(form))
    raise typer.Exit(int(evening.scoring.failed))
