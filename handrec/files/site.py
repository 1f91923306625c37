"""The files that the blocks of one page may name: those inside its site."""

import os
from pathlib import Path
from typing import NamedTuple

from handrec.formats.stream import MB, PAGE_LIMIT
from handrec.model.problems import Unreadable
from handrec.model.words import Message


class SiteFile(NamedTuple):
    name: str  # for messages
    path: Path
    data: bytes


def site_of(page: Path) -> Path:
    """For a page that is named by itself: the working folder or, if it lies elsewhere, its own."""
    folder, working = Path(os.path.realpath(page.parent)), Path.cwd()
    return working if folder.is_relative_to(working) else folder


class SiteFiles:
    """Each is read once. Make another for each reading of the page, and none is ever stale."""

    def __init__(self, site: Path, page: Path | None, name: str, encoding: str | None = None) -> None:
        self.site, self.encoding = Path(os.path.realpath(site)), encoding
        self.folder = page.parent if page else site
        self.shown_from = os.path.dirname(name)
        self.found: dict[Path, SiteFile] = {}

    def read(self, written: str) -> SiteFile:
        """Raises Unreadable."""
        relative = written.replace("\\", "/")
        path = Path(os.path.realpath(self.folder / relative))
        # This comes first, so that a page cannot even learn what there is outside.
        if not path.is_relative_to(self.site):
            raise Unreadable(Message("errors/fences.outside_site", name=written))
        if path not in self.found:
            name = os.path.normpath(os.path.join(self.shown_from, relative))
            self.found[path] = SiteFile(name, path, _bytes_of(path, written))
        return self.found[path]


def _bytes_of(path: Path, written: str) -> bytes:
    if not os.path.isfile(path):
        raise Unreadable(Message("errors/fences.no_file", name=written))
    try:
        with path.open("rb") as file:
            data = file.read(PAGE_LIMIT + 1)
    except OSError as fault:
        raise Unreadable(Message("errors/files.unreadable_file", reason=fault.strerror)) from None
    if len(data) > PAGE_LIMIT:
        what = Message("errors/fences.a_named_file")
        raise Unreadable(
            Message("errors/sizes.too_long", what=what, megabytes=PAGE_LIMIT // MB), rule="limit"
        )
    return data
