"""Write-ups of a file: of its deals, or of a Markdown page with deals in it."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from handrec.analysis.turning_points import Costs
from handrec.batch.judging import OutcomeOrProblem, judge, outcomes_in
from handrec.commands import ignored_options
from handrec.commands.rules_page import excerpt_text
from handrec.commands.systems import unheeded_systems
from handrec.engine.outcome import Outcome
from handrec.engine.prose import filled_prose
from handrec.events.matches import Match, Matches, meetings
from handrec.events.score_sheet import rounded
from handrec.events.session import Session
from handrec.files.defaults import Defaults
from handrec.files.inputs import Input, with_files_read
from handrec.files.site import SiteFiles
from handrec.formats.choices import Choices
from handrec.formats.markdown import FencedBlock, find_blocks
from handrec.formats.rules_block import Excerpt
from handrec.formats.views import LABELS_LISTED
from handrec.model.problems import Problem, RequestError, Span, internal_error
from handrec.model.words import Message
from handrec.pages import IMAGES, markup
from handrec.pages.document import PageOptions, Renderer, own_renderer
from handrec.pages.scoreboard import TeamScore, TeamScores
from handrec.pages.writeup import Analyser

_PLACEHOLDER = "<!-- a handrec block \ue000 -->"
_RANGE = re.compile(r"(\d{1,9}) ?[-–] ?(\d{1,9})")
_FRONT_MATTER = re.compile(r"---\n[\w-]+:[^\ue000]*?\n(?:---|\.\.\.)\n")  # a site generator's settings


Writer = Callable[[Iterable[str]], None]  # it keeps all of the pieces or, if one fails, none


def team_scores(outcomes: Sequence[Outcome]) -> TeamScores:
    session = Session()
    places = {id(each): place for place, deal in enumerate(outcomes) for each in session.add("", deal)[0]}
    session.compare()
    boards = {}
    for meeting in (each for traveller in session.travellers for each in meetings(traveller.results)):
        by_boards, alone = meeting[0].boards_won is not None, Matches()
        if (by_boards or meeting[0].imps is not None) and alone.add(meeting, by_boards, None):
            [boards[max(places[id(each)] for each in meeting)]] = map(_score, alone.found.values())
    return TeamScores(list(map(_score, session.matches.found.values())), boards)


def _score(match: Match) -> TeamScore:
    return TeamScore(match.teams, match.by_boards, list(map(rounded, match.points)))


class Rendered(NamedTuple):
    judged: Sequence[OutcomeOrProblem]
    styles: Collection[str]  # those that were written
    is_page: bool = False  # its blocks have each had their own warnings

    @property
    def outcomes(self) -> list[Outcome]:
        return outcomes_in(self.judged)


def renderer_for(templates: str | os.PathLike[str] | None) -> Renderer:
    """handrec's own templates are compiled once for each process."""
    return Renderer(Path(templates)) if templates else own_renderer()


def select(
    judged: Iterable[OutcomeOrProblem], label: str | None, index: int | None
) -> list[OutcomeOrProblem]:
    """The deals with this label or at this position, and any problem with the file.

    A label such as `1-24` is a range of boards, unless a deal has that very label.
    """
    chosen, labels, count = list[OutcomeOrProblem](), dict[str, None](), 0
    numbers = _board_numbers(label)
    for each in judged:
        if isinstance(each, Outcome):
            count += 1
            if len(labels) <= LABELS_LISTED:
                labels[each.label] = None
        if isinstance(each, Problem) or label in (None, each.label) or _is_among(each.label, numbers):
            chosen.append(each)
    if any(isinstance(each, Outcome) and each.label == label for each in chosen):
        chosen = [each for each in chosen if isinstance(each, Problem) or each.label == label]
    chosen = [each for each in chosen if isinstance(each, Problem) or index in (None, each.index)]
    if count and not any(isinstance(each, Outcome) for each in chosen):
        listed, more = tuple(labels)[:LABELS_LISTED], len(labels) > LABELS_LISTED
        raise RequestError(
            Message(
                "errors/request.no_such_deal", label=label, index=index, count=count, labels=listed, more=more
            )
        )
    return chosen


def _board_numbers(label: str | None) -> range:
    found = _RANGE.fullmatch(label or "")
    return range(int(found[1]), int(found[2]) + 1) if found else range(0)


def _is_among(label: str, numbers: range) -> bool:
    return label.isdecimal() and len(label) < 10 and int(label) in numbers


def _pieces(
    judged: Sequence[OutcomeOrProblem], look: PageOptions, renderer: Renderer, analyser: Analyser | None
) -> Iterator[str]:
    problems = [each for each in judged if isinstance(each, Problem)]
    return renderer.stream(outcomes_in(judged), problems, look, analyser, team_scores)


def write_what_can_be(
    write: Writer,
    judged: Sequence[OutcomeOrProblem],
    look: PageOptions,
    renderer: Renderer,
    analyser: Analyser | None,
) -> Rendered:
    """If handrec fails on a deal, an `internal` problem takes its place and the others are written."""

    def crash(one: OutcomeOrProblem) -> Problem | None:
        try:
            "".join(_pieces([one], look, renderer, analyser))
        except Exception as fault:
            label = one.label if isinstance(one, Outcome) else None
            return internal_error(fault, Message("errors/internal.write_up", label=label))
        return None

    try:
        write(_pieces(judged, look, renderer, analyser))
        return Rendered(judged, [look.chosen_style])
    except (RequestError, MemoryError, OSError):
        raise
    except Exception:
        crashes = [crash(each) for each in judged]
    write(
        _pieces(
            [found or each for found, each in zip(crashes, judged, strict=True)], look, renderer, analyser
        )
    )
    return Rendered([*judged, *filter(None, crashes)], [look.chosen_style])


def write_up_text(
    judged: Sequence[OutcomeOrProblem],
    look: PageOptions,
    renderer: Renderer,
    analyser: Analyser | None = None,
) -> tuple[str, Rendered]:
    texts: list[str] = []
    written = write_what_can_be(
        lambda pieces: texts.append("".join(pieces)), judged, look, renderer, analyser
    )
    return texts[0], written


class PageWriter:
    """Writes the blocks of one page. The styles and the script go in with the first block that needs them."""

    def __init__(
        self,
        look: PageOptions,
        defaults: Defaults,
        renderer: Renderer,
        files: SiteFiles | None,
        analyser: Analyser | None = None,
    ) -> None:
        self.files = files
        self.prose_lines: set[int] = set()  # the numbers of those that were checked
        self.look, self.defaults, self.renderer, self.analyser = look, defaults, renderer, analyser
        self.judged: list[OutcomeOrProblem] = []
        self.styles: set[str] = set()
        self.assets_given: set[bool] = (
            set()
        )  # whether an article, and whether a player, has brought its assets

    def check(self, block: FencedBlock) -> list[OutcomeOrProblem]:
        chunks = with_files_read(block.chunks(self.defaults.game), self.files)
        judged = list(judge(chunks, self._defaults_of(block)))
        for outcome in outcomes_in(judged)[:1]:
            systems = outcome.rules.game.parts.systems() if block.system else None
            if systems and block.system and (fault := systems.fault(block.system, outcome.deal.systems)):
                return [Problem("syntax", fault, _fence_of(block))]
        return judged

    def _defaults_of(self, block: FencedBlock) -> Defaults:
        if block.system is None:
            return self.defaults
        return self.defaults._replace(
            system=block.system, system_folder=self.defaults.folder, system_bounds=self.defaults.bounds
        )

    def shown(self, lines: list[str]) -> Iterator[FencedBlock]:
        """The blocks to replace. One in an HTML comment is checked, and left as it stands."""
        for block in find_blocks(lines):
            if block.commented:
                self.judged += self.check(block)
            else:
                yield block

    def is_in_prose(self, problem: Problem) -> bool:
        return problem.span.file is None and problem.line in self.prose_lines

    def written(self, lines: list[str]) -> Iterator[tuple[list[str], FencedBlock | None, str]]:
        """Each run of the page's own lines, with its figures filled in; the next block; and its text."""
        at, prose = 0, list[str]()
        for block in self.shown(lines):
            before, at, prose = prose + lines[at : block.start], block.end, []
            so_far = len(self.judged)
            yield before, block, self.block(block)
            if block.prose:
                own = block.prose.text.split("\n")
                self.prose_lines.update(range(at + 1, at + 1 + len(own)))
                outcomes = outcomes_in(self.judged[so_far:])
                if block.prose.text and len(outcomes) == 1:
                    prose = filled_prose(outcomes[0], block.prose, self.renderer.words.say).split("\n")
                    at += len(own)
        yield prose + lines[at:], None, ""

    def excerpt(self, block: FencedBlock, excerpt: Excerpt) -> str:
        look = self.look._replace(
            fragment=True, embedded=True, assets=not self.assets_given, line=block.start
        )
        text = excerpt_text(excerpt, self.defaults, look, self.renderer)
        if isinstance(text, Message):
            fault = Problem("syntax", text, _fence_of(block))
            return self.block(block._replace(excerpt=None, fault=fault))
        self.styles.add("rules")
        if look.to == "html":
            self.assets_given.add(False)
        return text

    def block(self, block: FencedBlock) -> str:
        if block.excerpt:
            return self.excerpt(block, block.excerpt)
        judged = self.check(block)
        asked = block.look or _implied_style(block.choices) or self.look.style or "story"
        style, to = ("walkthrough", "html") if asked == "player" else (asked, self.look.to)
        self.styles.add(style)
        live = style == "walkthrough"
        assets = not self.assets_given & {True, live}
        if to == "html":
            self.assets_given.add(live and any(isinstance(each, Outcome) for each in judged))
        south = block.south or self.look.south
        look = self.look.choosing(block.choices)._replace(
            to=to, style=style, fragment=True, south=south, embedded=True, assets=assets, line=block.start
        )
        text, written = write_up_text(judged, look, self.renderer, self.analyser)
        self.judged += written.judged
        if outcomes := written.outcomes:
            own = PageOptions(to, style, south=block.south).choosing(block.choices)
            idle = unheeded_systems(outcomes, Defaults(system=block.system))
            for said in (*ignored_options.of_look(outcomes, [style], own), *idle):
                message = Message("unheeded.in_block", said=said)
                self.judged.append(Problem("quirk", message, _fence_of(block), "warning"))
        return text

    def page(self, text: str) -> str:
        """The page with each block replaced, as Markdown or as HTML."""
        lines = text.split("\n")
        written: list[str] = []
        pieces = []
        for own, block, piece in self.written(lines):
            written += own
            if not block:
                break
            piece = piece.rstrip("\n")
            if self.look.to == "html":
                pieces.append(piece)
                piece = _PLACEHOLDER
            new, at = with_margin(piece.split("\n"), block.margin), block.end
            # Where the page has its own empty line, one is enough.
            before, after = written[-1:] in ([], new[:1]), lines[at : at + 1] == new[-1:]
            written += new[before and _is_empty(new[0]) : len(new) - after]
        page = markup.without_controls("\n".join(written))
        if self.look.to != "html":
            return page
        front = _FRONT_MATTER.match(page)
        first, *others = markup.page_html(page[front.end() :] if front else page).split(_PLACEHOLDER)
        html = first + "".join(piece + other for piece, other in zip(pieces, others, strict=False))
        if self.look.fragment:
            return html
        heading = re.search(r"<h1>(.*)</h1>", "".join([first, *others]))
        title = Markup(heading[1]).striptags() if heading else "handrec"
        return self.renderer.template("html", "own-page", title=title, html=html)


def _fence_of(block: FencedBlock) -> Span:
    return Span(block.start + 1, len(block.margin) + 1)


def _implied_style(choices: Choices) -> str | None:
    if choices.seat is not None:
        return "player"
    return None if choices.trick is None else "diagram"


def _is_empty(line: str) -> bool:
    return not line.strip(" \t>")


def with_margin(lines: list[str], margin: str) -> list[str]:
    """Lines set in a list item or a quotation, with an empty line before and after."""
    rest = "".join(each if each in ">\t" else " " for each in margin)
    first, *others = lines
    opening = [margin + first] if rest != margin else [rest.rstrip(), rest + first]
    return [*opening, *((rest + line).rstrip() for line in others), rest.rstrip()]


def solver_analyser(advance: Callable[[], object] = lambda: None) -> Analyser:
    """Without DDS, it solves only the last tricks."""
    from handrec.analysis.solver import card_costs, solver_at_hand

    def analyser(outcome: Outcome) -> Costs:
        advance()
        return card_costs(outcome, solver_at_hand(outcome))

    return analyser


def render_input(
    write: Writer,
    source: Input,
    look: PageOptions,
    defaults: Defaults,
    renderer: Renderer,
    analyser: Analyser | None = None,
    label: str | None = None,
    index: int | None = None,
) -> Rendered:
    """Nothing is written if no deal at all could be read."""
    source = source if source.size is not None else source.loaded()
    if label is None and index is None and look.to not in IMAGES and (page := source.page()) is not None:
        writer = PageWriter(look, defaults, renderer, source.site_files(), analyser)
        text = writer.page(page)
        if writer.judged or writer.styles:
            write([text])
            return Rendered(writer.judged, writer.styles, is_page=True)
    judged = select(judge(source.chunks(defaults.game), defaults), label, index)
    if not any(isinstance(each, Outcome) for each in judged):
        return Rendered(judged, ())
    return write_what_can_be(write, judged, look, renderer, analyser)


def rasteriser() -> Callable[[str], bytes]:
    """What turns SVG into PNG. Raises RequestError at once if resvg is not installed."""
    try:
        from resvg_py import svg_to_bytes
    except ImportError:
        raise RequestError(Message("paper.needs_resvg")) from None
    return lambda svg: svg_to_bytes(svg_string=svg, zoom=2)  # sharp on a phone, and in print
