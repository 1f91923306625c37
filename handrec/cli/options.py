"""The arguments and options that several commands share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handrec.games import GAMES
from handrec.model.problems import RequestError
from handrec.model.record import GAME_NAMES
from handrec.model.words import Message, not_one_of
from handrec.pages import STYLES

if TYPE_CHECKING:
    from handrec.files.defaults import Defaults

_BINARY_SUFFIXES = {
    *(".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".epub", ".ps", ".ppt", ".pptx", ".odp"),
    *(".xls", ".xlsx", ".xlsm", ".ods", ".numbers", ".bws", ".mdb", ".sqlite", ".parquet"),
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".svg"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar", ".tar", ".bri", ".dge", ".dup", ".dlm"),
}


def completing(choices: Sequence[str]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        return [choice for choice in choices if choice.startswith(incomplete)]

    return complete


def chosen(word: str, what: Message, choices: Sequence[str]) -> str:
    if word.lower() not in choices:
        raise RequestError(not_one_of(word, what, choices))
    return word.lower()


def defaults_for(
    game: str | None, rules: str | None, output: Path | None, system: str | None = None
) -> "Defaults":
    """A file of house rules is an input too, and is never replaced."""
    from handrec.files.defaults import defaults_from
    from handrec.files.output import refuse_own_input

    defaults = defaults_from(game, rules)
    refuse_own_input(output, [Path(rules)] if rules else [])
    if system is None:
        return defaults
    from handrec.commands.systems import with_system

    return with_system(defaults, system, output)


def refuse_binary_suffix(to: str | None, output: Path | None) -> None:
    """Text under such a name would not open. Whoever names the format knows what they will get."""
    if not to and output and output.suffix.lower() in _BINARY_SUFFIXES:
        raise RequestError(Message("errors/files.binary_suffix", suffix=output.suffix.lower()))


def page_format(to: str | None, output: Path | None, *, html: bool = False) -> str:
    """`html` or `markdown`: as asked, or by the suffix of the output."""
    refuse_binary_suffix(to, output)
    if to:
        return chosen(
            "markdown" if to.lower() == "md" else to,
            Message("errors/request.a_kind_of_write_up"),
            ("html", "markdown"),
        )
    return "html" if html or (output and output.suffix.lower() in (".html", ".htm")) else "markdown"


OnePath = Annotated[
    str, typer.Argument(metavar="PATH", help="A file, a Handviewer URL, or - for standard input.")
]
Paths = Annotated[
    list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="OUT", help="Write to this file.")]
RequiredGame = Annotated[
    str,
    typer.Option(
        "--game",
        metavar="GAME",
        help="spades, minibridge or bridge.",
        autocompletion=completing(GAME_NAMES),
    ),
]
GameName = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="spades, minibridge or bridge, for a record that names none.",
        autocompletion=completing(list(GAMES)),
    ),
]
HouseRules = Annotated[
    str | None,
    typer.Option("--rules", metavar="PRESET_OR_FILE", help="House rules, for a record that names none."),
]
BiddingSystem = Annotated[
    str | None,
    typer.Option(
        "--system",
        metavar="sayc|acol|FILE",
        help="Bridge: the bidding system, in place of any that the record names.",
        autocompletion=completing(("sayc", "acol")),
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="The input's encoding. By default the one it declares, or UTF-8."
    ),
]
PageFormat = Annotated[
    str | None,
    typer.Option(
        "--to",
        metavar="html|markdown",
        help="By default, the suffix of OUT, or else markdown.",
        autocompletion=completing(("html", "markdown")),
    ),
]
Templates = Annotated[
    Path | None,
    typer.Option("--templates", metavar="DIR", help="Templates that take the place of handrec's own."),
]
Label = Annotated[str | None, typer.Option("--deal", metavar="LABEL", help="Only the deals with this label.")]
Index = Annotated[
    int | None, typer.Option("--index", metavar="N", min=1, help="Only the deal at this position.")
]
Method = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="matchpoints, butler or cross-imps. By default, the file's own."),
]
Winners = Annotated[
    int | None, typer.Option(min=1, max=2, metavar="1|2", help="One list, or one for each direction.")
]
Style = Annotated[
    str | None,
    typer.Option("--style", metavar="STYLE", help=f"{', '.join(STYLES)}.", autocompletion=completing(STYLES)),
]


def style_name(style: str | None) -> str | None:
    return style and chosen(
        "walkthrough" if style == "player" else style, Message("errors/request.a_style"), STYLES
    )
