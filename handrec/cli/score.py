"""`handrec score`."""

import sys
from typing import IO, TYPE_CHECKING, Annotated

import typer

from handrec.cli.console import complain, show_problems, warn
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    Method,
    Output,
    Paths,
    Winners,
    defaults_for,
    page_format,
    refuse_binary_suffix,
)
from handrec.model.problems import RequestError
from handrec.model.words import Message

if TYPE_CHECKING:
    from handrec.commands.scoring import ScoredDeal


def score(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print the sheet as one JSON object.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each result.")] = False,
    method: Method = None,
    winners: Winners = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
    output: Output = None,
) -> None:
    """Print the score sheet, with its working.

    Tables that played the same boards are compared: as team matches, or as pairs with a ranking.
    With -o results.html, it writes them as a page.
    """
    from handrec.batch.heeding import idle_defaults
    from handrec.commands.scoring import Scoring
    from handrec.files.inputs import gather
    from handrec.files.output import refuse_own_input, text_output, write_whole

    if as_json and as_csv:
        raise RequestError(Message("errors/request.not_both", one="--json", other="--csv"))
    refuse_binary_suffix("json" if as_json else "csv" if as_csv else None, output)
    defaults, inputs = defaults_for(game, rules, output), gather(paths, encoding)
    as_html = not (as_json or as_csv) and page_format(None, output) == "html"
    in_text = not (as_json or as_csv or as_html)
    scoring = Scoring(inputs, defaults, in_text=in_text, method=method, winners=winners)
    if scoring.in_text:
        with text_output(output, inputs) as out:
            for deal in scoring.deals():
                _show(deal, out)
            out.write(scoring.closing_text())
    elif as_html:
        refuse_own_input(output, inputs)
        deals = list(scoring.deals())
        for deal in deals:
            _show(deal, sys.stdout)
        write_whole(output, scoring.as_html([each for deal in deals for each in deal.judged]))
    else:
        refuse_own_input(output, inputs)
        for deal in scoring.deals():
            _show(deal, sys.stdout)
        # Written as bytes, so that Windows adds no second CR to the line ends of CSV.
        write_whole(output, scoring.as_json() if as_json else scoring.as_csv())
        for note in scoring.notes if as_csv else ():
            complain(note)
    warn(idle_defaults(defaults, scoring.setups))
    raise typer.Exit(int(scoring.failed))


def _show(deal: "ScoredDeal", out: IO[str]) -> None:
    show_problems(deal.file, deal.judged)
    out.write(deal.text)
