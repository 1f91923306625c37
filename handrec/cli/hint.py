"""`handrec hint`."""

import json
from typing import Annotated

import typer

from handrec.cli.console import complain, say, show_problems, warn
from handrec.cli.options import BiddingSystem, Encoding, GameName, HouseRules, OnePath, defaults_for
from handrec.cli.play import ExpertFlag
from handrec.model.problems import Problem
from handrec.model.words import Message


def hint(
    path: OnePath,
    expert: ExpertFlag = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print a line of JSON for each hint.")] = False,
    game: GameName = None,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    encoding: Encoding = None,
) -> None:
    """Print a robot's next move in each unfinished deal. Only the cards that its seat can see are needed."""
    from handrec.batch.heeding import idle_defaults, setups_in
    from handrec.batch.judging import judge, outcomes_in
    from handrec.commands.hinting import hints
    from handrec.commands.systems import unheeded_systems
    from handrec.files.inputs import one_input
    from handrec.robots.named import check_name

    bot = "expert" if expert else "quick"
    check_name(bot)
    defaults, source = defaults_for(game, rules, None, system), one_input(path, encoding)
    defaults = defaults.beside(source)
    judged = list(judge(source.chunks(defaults.game), defaults))
    outcomes = outcomes_in(judged)
    warn(unheeded_systems(outcomes, defaults))
    warn(idle_defaults(defaults, setups_in(outcomes)))
    failed, hinted = show_problems(source.name, judged), False
    for each in hints(outcomes, bot):
        if isinstance(each, Problem):
            failed |= show_problems(source.name, [each])
        else:
            hinted = True
            say(json.dumps(each.fields) if as_json else each.line)
    if failed:
        raise typer.Exit(1)
    if not hinted:
        complain(Message("hints.none_due"))
