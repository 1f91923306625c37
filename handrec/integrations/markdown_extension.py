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
from handrec.integrations import zensical_site
from handrec.model.problems import HandrecError, Problem, RequestError, errors_in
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
        self.errors: list[Problem] = []  # of the last page
        # Made at the first page, since until then MkDocs does not tell where its config file is.
        self.renderer_for = cache(renderer_for)

    def run(self, lines: list[str]) -> list[str]:
        if "relpath" in self.md.treeprocessors:
            return self._in_mkdocs(lines, self.md.treeprocessors["relpath"])
        if "rendering_context" in self.md.preprocessors:
            return self._in_zensical(lines, self.md.preprocessors["rendering_context"])
        return self._replaced(lines, Path(), "", logging.WARNING)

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
                page, docs = links.file.src_uri, links.config.docs_dir
                return self._replaced([""] * front + lines, folder, page, logging.INFO, docs)[front:]
        except RequestError as fault:
            raise PluginError(f"handrec: {fault.problems[0].message}") from None

    def _in_zensical(self, lines: list[str], context: Any) -> list[str]:
        """Only an exception fails its build."""
        folder, page = Path(context.config["root_dir"]), context.page.path
        front = zensical_site.lines_taken_off(folder / context.config["docs_dir"] / page, lines)
        written = self._replaced(
            [""] * front + lines, folder, page, logging.WARNING, context.config["docs_dir"]
        )[front:]
        if not self.errors:
            return written
        if zensical_site.is_strict(context.config):
            raise HandrecError(*self.errors)
        zensical_site.keep_bad_pages_out_of_the_cache(folder)
        return [*written, "", self.md.htmlStash.store(zensical_site.BAD_PAGE), ""]

    def _writer(self, folder: Path, page_folder: Path | None) -> PageWriter:
        """Paths in the settings start from `folder`, and those in a record from its page's."""
        rules, templates = os.fspath(self.settings["rules"] or ""), self.settings["templates"]
        if Path(rules).suffix or (folder / rules).is_file():  # or else it names a preset
            rules = str(folder / rules)
        return PageWriter(
            PageOptions("html", self.settings["style"]),
            defaults_from(self.settings["game"] or None, rules or None)._replace(folder=page_folder),
            self.renderer_for(folder / templates if templates else None),
        )

    def _replaced(self, lines: list[str], folder: Path, page: str, mild: int, docs: str = "") -> list[str]:
        """`mild` is the level at which a warning is shown, and yet fails no strict build."""
        writer, written, at = (
            self._writer(folder, (folder / docs / page).parent if page else None),
            list[str](),
            0,
        )
        for block in writer.shown(lines):
            stashed = self.md.htmlStash.store(writer.block(block))
            written += lines[at : block.start] + with_margin([stashed], block.margin)
            at = block.end
        problems = [problem for problem, _ in problems_with_rules(writer.judged)]
        self.errors = list(errors_in(problems))
        for problem in problems:
            said = f"{problem.place(page)}: {problem.severity}[{problem.rule}]: {problem.message}"
            level = logging.WARNING if problem.severity == "error" else mild
            log.log(level, "%s", Message("commands.block_at", place=markup.without_controls(said)))
        return written + lines[at:]
