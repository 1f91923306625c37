"""What would make a first request slow, done beforehand: imports, templates, and a deal of each game."""

import json
import pkgutil
from collections.abc import Iterator
from importlib import import_module

from handrec import api, resources
from handrec.games import GAMES
from handrec.pages.document import own_renderer
from handrec.studio.entry import answer
from handrec.studio.sitting_down import systems

IDLE = 0.2  # seconds without a request, after which there is time for a step
_PACKAGES = ("handrec.robots", "handrec.games")
_TEMPLATES = ("words/", "html/")


def warm_up() -> None:
    """Compile the grammar and the templates, so that the first keystroke need not wait for them."""
    api.render(api.read(resources.folder("samples") / "game-in-spades.hand"), to="html", fragment=True)


def _modules(package: str) -> Iterator[str]:
    found = pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    return (module.name for module in found)


def _templates() -> list[str]:
    folder = resources.folder("templates")
    paths = (path for path in folder.rglob("*") if path.suffix in (".jinja", ".html"))
    return sorted(
        name for path in paths if (name := path.relative_to(folder).as_posix()).startswith(_TEMPLATES)
    )


def steps() -> Iterator[str]:
    """Each is short, since a request may come at any time. It yields what it has loaded, or was answered."""
    for package in _PACKAGES:
        for name in _modules(package):
            import_module(name)
            yield name
    for name in _templates():
        own_renderer().words.environment.get_template(name)
        yield name
    for name, game in GAMES.items():
        deals = [{"op": "play-deal", "system": system} for system in systems(game) or [""]]
        for fields in (*deals, {"op": "play-rules"}):
            yield answer(json.dumps({**fields, "game": name, "seat": 0, "seed": 0}))
