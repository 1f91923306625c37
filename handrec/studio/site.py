"""The studio's page and its scripts, which are the same from the server and in an export."""

import secrets
from typing import NamedTuple

from handrec import resources
from handrec.files.inputs import Input
from handrec.games import GAMES
from handrec.model.record import Deal
from handrec.pages.document import own_renderer
from handrec.studio import bank, lessons, recording
from handrec.studio.files import record_in, sample_files
from handrec.studio.limits import FILE_LIMIT, REQUEST_LIMIT, SECONDS

TABS = ("record", "play", "lesson")
_FIRST = ("store", "shell")
_PLAYER_STYLES = ("page", "article", "table", "player", "commentary", "replies", "homework")
_PLAYER_SCRIPTS = ("prose", "table", "moves", "commentary", "replies", "homework", "controls", "player")


class OpenedFile(NamedTuple):
    """A record with which the page opens."""

    name: str
    text: str
    notes: list[str]


class Runtime(NamedTuple):
    """Where an export's page finds the rest."""

    folder: str  # of the scripts, the styles and handrec itself
    pyodide: str
    suffix: str  # of Pyodide's modules


def _assets(suffix: str, of_player: tuple[str, ...]) -> list[str]:
    """The player's come first and the store's and the shell's next, since the tabs build on them."""
    found = (resources.folder("templates") / "assets" / "studio").glob(f"*{suffix}")
    own = sorted(found, key=lambda path: [*(not path.stem.startswith(each) for each in _FIRST), path.stem])
    return [*(name + suffix for name in of_player), *(f"studio/{path.name}" for path in own)]


def _samples() -> dict[str, Deal]:
    """The first deal of each, for its title."""
    return {name: record_in(Input(name, path)).deals[0] for name, path in sample_files().items()}


def asset_files() -> dict[str, bytes]:
    """The styles and the scripts by their paths."""
    names = _assets(".css", _PLAYER_STYLES) + _assets(".js", _PLAYER_SCRIPTS)
    return {name: (resources.folder("templates") / "assets" / name).read_bytes() for name in names}


def home_page(
    opening: OpenedFile | None = None, runtime: Runtime | None = None, carried: bank.Bank | None = None
) -> bytes:
    folder = runtime.folder if runtime else ""
    settings = {
        "runtime": runtime and runtime._asdict(),
        "seconds": SECONDS,
        "limit": REQUEST_LIMIT,
        "fileLimit": FILE_LIMIT,
        # By the stamp a browser opens the record once, and not again over the work at each reload.
        "opening": opening and {**opening._asdict(), "stamp": secrets.token_hex(8)},
    }
    template = own_renderer().words.environment.get_template("studio/index.html")
    page = template.render(
        tabs=TABS,
        styles=[folder + name for name in _assets(".css", _PLAYER_STYLES)],
        scripts=[folder + name for name in _assets(".js", _PLAYER_SCRIPTS)],
        settings=settings,
        games=GAMES,
        to_record=recording.games_to_record(),
        samples=_samples(),
        lesson=lessons,
        offers=lessons.offers(carried or {}, solver=not runtime and bank.has_solver()),
    )
    return page.encode()


def site_files(opening: OpenedFile | None = None) -> dict[str, bytes]:
    """What the server serves, by path."""
    return {"index.html": home_page(opening), **asset_files()}
