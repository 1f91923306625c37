"""A Python-Markdown extension, for MkDocs and the like: each `handrec` block becomes its write-up."""

import logging
import os
from functools import cache
from pathlib import Path
from typing import Any

from markdown import Markdown
from markdown.extensions import Extension
from markdown.preprocessors import Preprocessor

from handrec.commands.rendering import PageWriter, renderer_for, with_margin
from handrec.commands.reports import problems_with_rules
from handrec.files.defaults import defaults_from
from handrec.files.site import SiteFiles
from handrec.integrations import zensical_site
from handrec.model.problems import HandrecError, Problem, RequestError
from handrec.model.words import Message
from handrec.pages import markup
from handrec.pages.document import PageOptions

# Under this name a warning reaches MkDocs' own log, and so fails `mkdocs build --strict`.
log = logging.getLogger("mkdocs.handrec")


class HandrecExtension(Extension):
    def __init__(self, **settings: Any) -> None:
        self.config = {
            "style": ["story", "What a block shows unless its fence line says otherwise."],
            "game": ["", "The game of a block that names none."],
            "rules": ["", "A preset or a YAML file, for a block that names no rules."],
            "templates": ["", "A folder of templates that take the place of handrec's own."],
        }
        super().__init__(**settings)

    def extendMarkdown(self, md: Markdown) -> None:
        # After white space is made plain (30), and before any fenced code is taken (25).
        md.preprocessors.register(_Blocks(md, self.getConfigs()), "handrec", 28)


class _Blocks(Preprocessor):
    def __init__(self, md: Markdown, settings: dict[str, str]) -> None:
        super().__init__(md)
        self.settings = settings
        self.errors: list[Problem] = []  # those of the last page that fail a strict build
        self.read_files = False  # whether that page named any
        # Made at the first page, since until then MkDocs does not tell where its config file is.
        self.renderer_for = cache(renderer_for)

    def run(self, lines: list[str]) -> list[str]:
        if "relpath" in self.md.treeprocessors:
            return self._in_mkdocs(lines, self.md.treeprocessors["relpath"])
        if "rendering_context" in self.md.preprocessors:
            return self._in_zensical(lines, self.md.preprocessors["rendering_context"])
        return self._replaced(lines, Path(), Path(), "", logging.WARNING)

    def _in_mkdocs(self, lines: list[str], links: Any) -> list[str]:
        """`links` is MkDocs' rewriter of links, the one thing in reach that knows the page and the site."""
        from mkdocs.exceptions import PluginError
        from mkdocs.utils.meta import get_data

        # MkDocs has taken the front matter off. Empty lines in its place keep the page's line numbers.
        source = links.file.content_string
        front = source.count("\n") - get_data(source)[0].count("\n")
        folder = Path(links.config.config_file_path or "").parent
        try:
            with markup.links_through(cache(links.path_to_url)):
                site, page = Path(links.config.docs_dir), links.file.src_uri
                return self._replaced([""] * front + lines, folder, site, page, logging.INFO)[front:]
        except RequestError as fault:
            raise PluginError(f"handrec: {fault.problems[0].message}") from None

    def _in_zensical(self, lines: list[str], context: Any) -> list[str]:
        """Only an exception fails its build."""
        folder, page = Path(context.config["root_dir"]), context.page.path
        site = folder / context.config["docs_dir"]
        front = zensical_site.lines_taken_off(site / page, lines)
        written = self._replaced([""] * front + lines, folder, site, page, logging.WARNING)[front:]
        if self.errors and zensical_site.is_strict(context.config):
            raise HandrecError(*self.errors)
        if not self.errors and not self.read_files:
            return written
        zensical_site.keep_marked_pages_out_of_the_cache(folder)
        return [*written, "", self.md.htmlStash.store(zensical_site.NOT_TO_BE_KEPT), ""]

    def _writer(self, folder: Path, files: SiteFiles, page_folder: Path | None) -> PageWriter:
        """Paths in the settings start from `folder`, and those in a record from its page's."""
        rules, templates = os.fspath(self.settings["rules"] or ""), self.settings["templates"]
        if Path(rules).suffix or (folder / rules).is_file():  # or else it names a preset
            rules = str(folder / rules)
        defaults = defaults_from(self.settings["game"] or None, rules or None)
        return PageWriter(
            PageOptions("html", self.settings["style"]),
            defaults._replace(folder=page_folder, bounds=files.site),
            self.renderer_for(folder / templates if templates else None),
            files,
        )

    def _replaced(self, lines: list[str], folder: Path, site: Path, page: str, mild: int) -> list[str]:
        """`mild` is the level at which a warning is shown, and yet fails no strict build."""
        files = SiteFiles(site, site / page if page else None, page)
        writer, written = self._writer(folder, files, files.folder if page else None), list[str]()
        for own, block, text in writer.written(lines):
            written += own
            if block:
                written += with_margin([self.md.htmlStash.store(text)], block.margin)
        self.errors, self.read_files = [], bool(files.found)
        # A fault in a file is found again by each block that names it.
        problems = {
            f"{problem.place(page)}: {problem.severity}[{problem.rule}]: {problem.message}": problem
            for problem, _ in problems_with_rules(writer.judged)
        }
        for said, problem in problems.items():
            fails = problem.severity == "error" or writer.is_in_prose(problem)
            self.errors += [problem] * fails
            level = logging.WARNING if fails else mild
            log.log(level, "%s", Message("commands.block_at", place=markup.without_controls(said)))
        return written
