"""`handrec deal`."""

from typing import Annotated

import typer

from handrec.cli.console import ProgressBar, warn_if_given
from handrec.cli.convert import Target, show_losses, target_format
from handrec.cli.options import BiddingSystem, HouseRules, Output, completing, defaults_for
from handrec.cli.play import ExpertFlag, spread_over
from handrec.model.fits import FITS
from handrec.model.record import GAME_NAMES
from handrec.model.words import Message


def deal(
    context: typer.Context,
    game: Annotated[
        str | None,
        typer.Option(
            "--game",
            metavar="GAME",
            help="spades, minibridge or bridge. Required, except with --theme list.",
            autocompletion=completing(GAME_NAMES),
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same deals.")
    ] = None,
    count: Annotated[
        int | None, typer.Option("--count", metavar="N", min=1, help="How many. In Spades they make a match.")
    ] = None,
    theme: Annotated[
        list[str] | None,
        typer.Option(
            "--theme",
            metavar="NAME,...",
            help="Deals that depend on an idea, such as finesse. `list` shows the game's themes, and `mixed` "
            "adds deals on which the idea is wrong.",
        ),
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Have robots bid and play.")] = False,
    expert: ExpertFlag = False,
    jobs: Annotated[
        int,
        typer.Option(
            "--jobs",
            "-j",
            metavar="N",
            min=0,
            max=256,
            help="Processes for --expert or --theme; 0 for one a core.",
        ),
    ] = 1,
    perfect: Annotated[
        bool, typer.Option("--perfect", help="Play with all cards seen. Needs the solver.")
    ] = False,
    both_ways: Annotated[
        bool, typer.Option("--both-ways", help="Add a variation: the next best trumps, or a theme's mistake.")
    ] = False,
    points: Annotated[
        str | None, typer.Option("--points", metavar="25-27", help="The declaring side's points.")
    ] = None,
    fit: Annotated[
        str | None,
        typer.Option(
            "--fit",
            metavar="FIT",
            help=f"Its best fit: {', '.join(FITS)}.",
            autocompletion=completing(FITS),
        ),
    ] = None,
    declarer: Annotated[
        str | None, typer.Option("--declarer", metavar="SEAT", help="Who is to declare.")
    ] = None,
    dealer: Annotated[
        str | None,
        typer.Option("--dealer", metavar="SEAT", help="Who deals every board, or first in a match."),
    ] = None,
    hand: Annotated[
        list[str] | None,
        typer.Option(
            "--hand", metavar="ORDER", help='One hand: "S: 15-17 balanced", "N: 5+ spades". May be repeated.'
        ),
    ] = None,
    makes: Annotated[
        bool, typer.Option("--makes", help="Only deals whose contract can be made. Needs the solver.")
    ] = False,
    nil: Annotated[
        str | None, typer.Option("--nil", metavar="SEAT", help="Spades: a hand that suits a nil.")
    ] = None,
    title: Annotated[str | None, typer.Option("--title", metavar="TEXT", help="The record's title.")] = None,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    to: Target = None,
    output: Output = None,
) -> None:
    """Deal fresh cards, to order if you like, and print the record."""
    from handrec.commands.converting import convert
    from handrec.commands.dealing import LIST, DealRequest, deals_for, every_theme, theme_list
    from handrec.files.output import encoded, whole_output
    from handrec.formats.chunks import Losses

    defaults, name = defaults_for(game, rules, output, system), target_format(to, output, "text")
    typed = {"points": points, "fit": fit, "declarer": declarer, "hand": hand and ";".join(hand), "nil": nil}
    orders = {flag: text for flag, text in typed.items() if isinstance(text, str)}
    request = DealRequest(orders, seed, count, title, play=play, perfect=perfect, both_ways=both_ways)
    request = request._replace(themes=",".join(theme) if theme else None, makes=makes, jobs=jobs)
    request = request._replace(dealer=dealer)
    if request.theme_names == [LIST]:
        with whole_output(output) as file:
            file.write(encoded(theme_list(defaults) if game else every_theme()))
        return
    if game is None:
        context.fail(str(Message("dealing.no_game")))
    if not (expert or theme):
        warn_if_given({"--jobs": jobs != 1}, belong_to=("--expert", "--theme"))
    losses = Losses()
    with (
        spread_over(jobs if expert else 1) as spread,
        whole_output(output) as file,
        ProgressBar(Message("dealing.progress"), request.total) as progress,
    ):
        deals = deals_for(request._replace(expert=expert, spread=spread), defaults)
        for text in convert(progress.track(deals), name, losses):
            file.write(encoded(text))
    show_losses(name, losses)
