"""`handrec play`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from handrec.cli.console import ProgressBar, complain, show_problems, warn, warn_if_given
from handrec.cli.convert import Target, show_losses, target_format
from handrec.cli.options import BiddingSystem, Encoding, GameName, HouseRules, OnePath, Output, defaults_for
from handrec.model.words import Message

if TYPE_CHECKING:
    from handrec.robots.guessing import Spread

ExpertFlag = Annotated[
    bool, typer.Option("--expert", help="Play well, and see no hidden card. Needs the solver.")
]
ExpertJobs = Annotated[
    int,
    typer.Option(
        "--jobs", "-j", metavar="N", min=0, max=256, help="Processes for --expert; 0 for one a core."
    ),
]


@contextmanager
def spread_over(jobs: int) -> Iterator["Spread"]:
    """A `map` that shares the expert's guesses among this many processes."""
    if jobs == 1:
        yield map
        return
    from handrec.batch.workers import processes

    with processes(jobs) as (pool, _):
        yield pool.map


def play(
    path: OnePath,
    expert: ExpertFlag = False,
    perfect: Annotated[
        bool, typer.Option("--perfect", help="Play with all cards seen. Needs the solver.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="Another seed gives --expert other guesses.")
    ] = None,
    jobs: ExpertJobs = 1,
    to: Target = None,
    output: Output = None,
    game: GameName = None,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    encoding: Encoding = None,
) -> None:
    """Have robots finish each deal from wherever the record stops, and print the record."""
    from handrec.batch.heeding import idle_defaults, setups_in
    from handrec.batch.judging import judge, outcomes_in
    from handrec.commands.converting import convert
    from handrec.commands.playing import Skill, finish_all, obstacles
    from handrec.commands.systems import unheeded_systems, with_systems_named_from
    from handrec.files.inputs import one_input
    from handrec.files.output import encoded, refuse_own_input, whole_output
    from handrec.formats.chunks import Losses

    skill, name = Skill(expert, perfect, seed or 0), target_format(to, output, "text")
    skill.check()
    if not expert:
        warn_if_given({"--seed": seed is not None, "--jobs": jobs != 1}, belong_to=("--expert",))
    defaults, source = defaults_for(game, rules, output, system), one_input(path, encoding)
    defaults = defaults.beside(source)
    refuse_own_input(output, [source])
    judged = list(judge(source.chunks(defaults.game), defaults))
    outcomes, losses = outcomes_in(judged), Losses()
    warn(unheeded_systems(outcomes, defaults))
    warn(idle_defaults(defaults, setups_in(outcomes)))
    if show_problems(source.name, judged) or show_problems(source.name, obstacles(outcomes)):
        complain(Message("errors/playing.nothing_written"))
        raise typer.Exit(1)
    with (
        spread_over(jobs if expert else 1) as spread,
        whole_output(output) as file,
        ProgressBar(Message("errors/playing.progress"), len(outcomes)) as progress,
    ):
        deals = with_systems_named_from(output, finish_all(outcomes, skill._replace(spread=spread)))
        for text in convert(progress.track(deals), name, losses):
            file.write(encoded(text))
    show_losses(name, losses)
