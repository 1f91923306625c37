"""`handrec analyse`."""

import json
from typing import Annotated

import typer

from handrec.cli.console import ProgressBar, show_problems, warn
from handrec.cli.options import (
    Encoding,
    GameName,
    HouseRules,
    Index,
    Label,
    Output,
    Paths,
    defaults_for,
    refuse_binary_suffix,
)
from handrec.model.words import Message


def analyse(
    paths: Paths,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each deal.")] = False,
    ending: Annotated[
        bool, typer.Option("--ending", help="Judge only the last seven tricks, which needs no solver.")
    ] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Skip the reasons and verdicts, for speed.")] = False,
    jobs: Annotated[
        int,
        typer.Option("--jobs", "-j", metavar="N", min=0, max=256, help="Processes to use; 0 for one a core."),
    ] = 1,
    label: Label = None,
    index: Index = None,
    game: GameName = None,
    rules: HouseRules = None,
    encoding: Encoding = None,
    output: Output = None,
) -> None:
    """Find what each contract makes, par, and why a card cost.

    It plays with all cards seen, and needs the solver, but for Spades and with --ending.
    """
    from handrec.batch.heeding import idle_defaults, setups_in
    from handrec.batch.judging import outcomes_in
    from handrec.commands.analysing import analyses_of, read_for_analysis, size_of, solver_for
    from handrec.commands.post_mortem import PostMortem
    from handrec.commands.reports import harmless
    from handrec.files.inputs import gather
    from handrec.files.output import text_output

    refuse_binary_suffix("json" if as_json else None, output)
    defaults, sources = defaults_for(game, rules, output), gather(paths, encoding)
    files, totals = read_for_analysis(sources, defaults, label, index), PostMortem()
    deals = [(file.name, outcome) for file in files for outcome in outcomes_in(file.judged)]
    outcomes = [outcome for _, outcome in deals]
    by = solver_for(outcomes, ending)
    with (
        text_output(output, sources) as out,
        ProgressBar(Message("analysis.progress"), sum(map(size_of, outcomes))) as progress,
    ):
        analyses = analyses_of(outcomes, jobs, by, brief=brief, advance=progress.advance)
        for found, (name, _) in zip(analyses, deals, strict=True):
            progress.wipe()
            shown = harmless(name) if len(sources) > 1 else None
            totals.add(found, shown)
            text = (
                json.dumps({"file": name} | found.fields(), ensure_ascii=False)
                if as_json
                else found.text(shown)
            )
            print(text, file=out, flush=True)
        if (totals.deals or totals.judged) and not as_json:
            print(totals.text(), file=out)
    warn(idle_defaults(defaults, setups_in(outcomes)))
    failed = [show_problems(file.name, file.judged) for file in files]
    raise typer.Exit(int(any(failed)))
