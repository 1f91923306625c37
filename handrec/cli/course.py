"""`handrec course`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from handrec.cli.options import BiddingSystem, RequiredGame, defaults_for
from handrec.model.words import Message


def course(
    game: RequiredGame,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the site.")],
    weeks: Annotated[
        int | None,
        typer.Option("--weeks", metavar="N", min=1, help="How many: eight, or all of your own syllabus."),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same course.")
    ] = None,
    system: BiddingSystem = None,
    syllabus: Annotated[
        Path | None, typer.Option("--syllabus", metavar="FILE", help="Your own list of weeks, in YAML.")
    ] = None,
    jobs: Annotated[
        int, typer.Option("--jobs", "-j", metavar="N", min=0, max=256, help="Processes; 0 for one a core.")
    ] = 0,
) -> None:
    """Write a course as a static site: a lesson, a quiz, a worksheet and boards for each week."""
    from handrec.commands.course.site import write_course
    from handrec.commands.course.syllabus import Week
    from handrec.commands.course.weeks import Course

    def done(plan: Course, week: Week) -> None:
        print(
            Message("course.progress", week=week.number, weeks=len(plan.weeks)), file=sys.stderr, flush=True
        )

    write_course(output, defaults_for(game, None, None, system), syllabus, weeks, seed, jobs, done)
    print(Message("course.written", index=str(output / "index.html")), file=sys.stderr)
