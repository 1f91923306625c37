"""`handrec score`."""

import sys
from typing import Annotated, Any

import typer

from handrec.cli.console import show_errors, show_problem
from handrec.cli.options import GameName, HouseRules, Output, Paths, house_for
from handrec.problems import Problem, RequestError

_ABOUT_SCORES = ("fouled-board", "score", "result", "listed")  # the warnings that a scorer needs


def score(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print the sheet as one JSON object.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each result.")] = False,
    game: GameName = None,
    rules: HouseRules = None,
    output: Output = None,
) -> None:
    """Print the score sheet, with its working.

    Tables that played the same boards are compared: by IMPs in a match, by matchpoints in pairs.
    """
    from handrec.tasks.inputs import gather
    from handrec.tasks.judging import judge
    from handrec.tasks.output import text_output
    from handrec.tasks.score_sheet import ScoreSheet
    from handrec.writeups.document import own_renderer

    if as_json and as_csv:
        raise RequestError("Give --json or --csv, not both.")
    settings, inputs, sheet, renderer = (
        house_for(game, rules, output),
        gather(paths),
        ScoreSheet(),
        own_renderer(),
    )
    problems: list[dict[str, Any]] = []
    failed = False
    with text_output(output, [each.path for each in inputs]) as out:
        for source in inputs:
            for each in judge(source.chunks(settings.game), settings):
                failed |= show_errors(source.name, [each])
                found = [each] if isinstance(each, Problem) else list(each.problems)
                if not isinstance(each, Problem):
                    found += filter(None, [sheet.add(source.name, each)])
                    if not (as_json or as_csv or each.rows):
                        file = source.name if len(inputs) > 1 and each.index == 1 else None
                        print(renderer.template("text", "deal-score", o=each, file=file), file=out)
                for problem in found:
                    problems.append({"file": source.name} | problem.to_dict())
                    if problem.severity == "warning" and problem.rule in _ABOUT_SCORES:
                        show_problem(source.name, problem, None, sys.stderr)
        sheet.session.compare()
        if as_json or as_csv:
            out.write(sheet.json(problems) if as_json else sheet.csv())
        elif sheet.session.travellers:
            out.write(renderer.template("text", "travellers", session=sheet.session))
    raise typer.Exit(int(failed))
