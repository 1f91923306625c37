"""`handrec rules`."""

from typing import Annotated

import typer

from handrec.cli.options import (
    BiddingSystem,
    GameName,
    HouseRules,
    Output,
    PageFormat,
    Templates,
    completing,
    defaults_for,
    page_format,
)
from handrec.model.problems import ERROR_IDS, WARNING_IDS, RequestError
from handrec.model.record import GAME_NAMES
from handrec.model.words import Message

Subject = Annotated[
    str | None,
    typer.Argument(
        metavar="[GAME or RULE]",
        help="A game, or the id of a rule. Leave it out for a list.",
        autocompletion=completing((*GAME_NAMES, *ERROR_IDS, *WARNING_IDS)),
    ),
]


def rules(
    subject: Subject = None,
    to: PageFormat = None,
    output: Output = None,
    game: GameName = None,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    section: Annotated[
        str | None, typer.Option("--section", metavar="NAME", help="Only this section, such as scoring.")
    ] = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Write a piece to embed in another page.")
    ] = False,
    templates: Templates = None,
) -> None:
    """Explain a game under the rules in force, or one rule by its id."""
    from handrec.commands.rendering import renderer_for
    from handrec.commands.rules_page import explain
    from handrec.files.output import write_whole
    from handrec.pages.document import PageOptions

    named = subject.lower() if subject else None
    if named in GAME_NAMES and game and defaults_for(game, None, None).game != named:
        raise RequestError(Message("errors/request.not_both", one=named, other=f"--game {game}"))
    defaults = defaults_for(named if named in GAME_NAMES else game, rules, output, system)
    look = PageOptions(page_format(to, output, html=fragment), "rules", fragment)
    rule = None if named in GAME_NAMES else named
    write_whole(output, explain(rule, defaults, look, renderer_for(templates), section))
