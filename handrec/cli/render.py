"""`handrec render`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from handrec.cli.console import ProgressBar, show_problems, warn
from handrec.cli.options import (
    BiddingSystem,
    Encoding,
    GameName,
    HouseRules,
    Index,
    Label,
    OnePath,
    Output,
    Style,
    Templates,
    chosen,
    completing,
    defaults_for,
    page_format,
    style_name,
)
from handrec.model.problems import RequestError
from handrec.model.words import Message
from handrec.pages import IMAGES

_FORMATS = ("html", "markdown", *IMAGES)


def render(
    path: OnePath,
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="FORMAT",
            help="html, markdown, svg or png. By default, the suffix of OUT, or else markdown.",
            autocompletion=completing(_FORMATS),
        ),
    ] = None,
    output: Output = None,
    label: Label = None,
    index: Index = None,
    style: Style = None,
    fragment: Annotated[
        bool, typer.Option("--fragment", help="Write a piece to embed in another page.")
    ] = False,
    templates: Templates = None,
    south: Annotated[bool, typer.Option("--south", help="Turn the table so that South declares.")] = False,
    by_seat: Annotated[
        bool, typer.Option("--by-seat", help="On a sheet, also list the cards by seat.")
    ] = False,
    seat: Annotated[
        str | None,
        typer.Option("--seat", metavar="SEAT", help="Open the player in this seat's view, as a quiz."),
    ] = None,
    hide: Annotated[
        str | None, typer.Option("--hide", metavar="SEATS", help="Leave these hands out, such as EW.")
    ] = None,
    trick: Annotated[
        int | None, typer.Option("--trick", metavar="N", help="Draw the position after this trick.")
    ] = None,
    studio: Annotated[
        str | None,
        typer.Option("--studio", metavar="URL", help="Link the player to the studio at this address."),
    ] = None,
    names: Annotated[
        bool | None,
        typer.Option("--names/--no-names", help="Tell the story with the players' names, or by seat."),
    ] = None,
    analyse: Annotated[
        bool,
        typer.Option("--analyse", "--analyze", help="Mark the cards that cost, and say why."),
    ] = False,
    game: GameName = None,
    rules: HouseRules = None,
    system: BiddingSystem = None,
    encoding: Encoding = None,
) -> None:
    """Write up a record, or a Markdown page with records in it."""
    from handrec.batch.heeding import idle_defaults, setups_in
    from handrec.commands import ignored_options, rendering
    from handrec.commands.systems import unheeded_systems
    from handrec.files.inputs import one_input
    from handrec.files.output import encoded, refuse_own_input, whole_output
    from handrec.formats.choices import choices_from
    from handrec.pages.document import PageOptions

    defaults, source = defaults_for(game, rules, output, system), one_input(path, encoding)
    defaults = defaults.beside(source)
    refuse_own_input(output, [source])
    form = _format(to, output, html=fragment or style == "player" or (bool(seat) and not output))
    look = PageOptions(
        form,
        style_name(style or ("sheet" if by_seat else None)),
        fragment,
        south,
        by_seat,
        fragment and form != "html",
    ).choosing(choices_from(seat=seat, hide=hide, trick=trick, studio=studio, names=names))
    as_png = rendering.rasteriser() if form == "png" else None
    with ProgressBar(Message("commands.analysing"), None) as progress:

        def write(pieces: Iterable[str]) -> None:
            with whole_output(output) as file:
                for piece in [as_png("".join(pieces))] if as_png else map(encoded, pieces):
                    file.write(piece)
                progress.wipe()

        analyser = rendering.solver_analyser(progress.advance) if analyse else None
        written = rendering.render_input(
            write, source, look, defaults, rendering.renderer_for(templates), analyser, label, index
        )
    if style == "player" and form != "html":
        warn([Message("unheeded.player_needs_html")])
    warn(ignored_options.warnings(written.outcomes, written.styles, look, templates, analysed=analyse))
    if not written.is_page:
        warn(unheeded_systems(written.outcomes, defaults))
    warn(idle_defaults(defaults, setups_in(written.judged)))
    raise typer.Exit(int(show_problems(source.name, written.judged)))


def _format(to: str | None, output: Path | None, *, html: bool) -> str:
    if to and to.lower() != "md":
        chosen(to, Message("errors/request.a_kind_of_write_up"), _FORMATS)
    asked = (to or (output.suffix[1:] if output else "")).lower()
    if asked == "png" and not output:
        raise RequestError(Message("paper.png_needs_a_file"))
    return asked if asked in IMAGES else page_format(to, output, html=html)
