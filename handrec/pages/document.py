"""Put write-ups through the templates, as a page or as a piece of one."""

import hashlib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from jinja2 import TemplateError, TemplateSyntaxError
from markupsafe import Markup

from handrec.engine.game import AnyRules
from handrec.engine.outcome import Outcome
from handrec.engine.rule_words import rule_name, rule_sentence
from handrec.formats.choices import Choices
from handrec.model.problems import Problem, RequestError
from handrec.model.seating import Seat
from handrec.model.words import Message, Words, not_one_of, own_words
from handrec.narrate.guide import rule_ids
from handrec.pages import IMAGES, STYLES, markup
from handrec.pages.filters import Filters
from handrec.pages.folding import folded, packed
from handrec.pages.frames import Frames
from handrec.pages.picture import image_of, printable
from handrec.pages.player_data import json_of
from handrec.pages.scoreboard import Scoreboard, TeamScorer, TeamScores, scoreboards
from handrec.pages.showing import Presentation, questions_in, showing
from handrec.pages.writeup import Analyser, WriteUp, WriteUps

FORMATS = ("html", "markdown")
_SUFFIXES = {"html": "html", "markdown": "md", "text": "txt", "svg": "svg"}
_TEMPLATE_FAULTS = (
    *(TemplateError, ArithmeticError, AttributeError, LookupError),
    *(TypeError, ValueError, RecursionError),
)


class PageOptions(NamedTuple):
    to: str = "markdown"
    style: str | None = None
    fragment: bool = False
    south: bool = False
    by_seat: bool = False
    embedded: bool = False  # within an author's page, which has its own headings
    assets: bool = True  # whether a fragment brings its own styles and script
    line: int = 0  # where a block stands in its page, to tell two of a kind apart
    seat: Seat | None = None  # the player opens in this seat's view, as a quiz
    hide: tuple[Seat, ...] | None = None  # the hands to leave out; None leaves it to the record
    trick: int | None = None  # a diagram shows the position after it
    studio: str | None = None  # the address of a studio in which the deal can be opened
    names: bool | None = None  # whether a story calls the players by name; None leaves it to the game

    def choosing(self, choices: Choices) -> "PageOptions":
        return self._replace(**{name: each for name, each in choices._asdict().items() if each is not None})

    @property
    def choices(self) -> Choices:
        """A trick is for a diagram alone, since any other style goes on to tell the whole deal."""
        trick = self.trick if self.chosen_style == "diagram" else None
        return Choices(self.seat, self.hide, trick, self.studio, self.names)

    @property
    def chosen_style(self) -> str:
        if self.to in IMAGES or (self.trick is not None and not self.style):
            return "diagram"
        return self.style or ("walkthrough" if self.to == "html" else "story")


class Document:
    """What a template gets as `doc`."""

    def __init__(
        self,
        outcomes: Sequence[Outcome],
        problems: Sequence[Problem],
        look: PageOptions,
        words: Words,
        analyser: Analyser | None,
        team_scorer: TeamScorer | None = None,
    ) -> None:
        self.outcomes, self.problems, self.look, self.words = outcomes, problems, look, words
        shown = [showing(each, look.chosen_style, look.hide, south=look.south) for each in outcomes]
        self.deals = WriteUps(shown, analyser, look.choices)
        self.analysed = analyser is not None
        self.turned = any(each.turn for each in shown)
        self._team_scorer = team_scorer
        self._rules_met: dict[AnyRules, set[str]] = {}
        self.rule_sets: list[AnyRules] = list(dict.fromkeys(outcome.rules for outcome in outcomes))

    @property
    def single(self) -> bool:
        return len(self.deals) == 1

    @cached_property
    def title(self) -> str | None:
        """The record's own title, if it has one that fits all these deals."""
        if not self.deals:
            return None
        first = self.deals[0]
        shared = all(each.deal.head == self.outcomes[0].deal.head for each in self.outcomes)
        title = (shared and first.deal.head.title) or (self.single and first.title)
        title = title or (None if self.look.embedded else first.details.event)
        return markup.plain_title(title, first.from_pbn) or None if title else None

    @cached_property
    def asks(self) -> bool:
        return any(questions_in(line) for each in self.outcomes for line in (each, *each.variations))

    @property
    def is_quiz(self) -> bool:
        """Its titles may give an answer away."""
        return self.look.seat is not None and self.asks

    @property
    def untitled(self) -> Message:
        """What the page is called if the record gives it no title."""
        if not self.deals:
            return Message("labels.no_deal")
        if self.single:
            return self.deals[0].results.name
        title = self.rule_sets[0].game.title
        if len(self.matches) == 1 and len(self.matches[0]) == len(self.deals):
            return Message("labels.a_match", title=title)
        return Message(
            "labels.many_deals", count=len(self.deals), title=title if len(self.rule_sets) == 1 else None
        )

    @property
    def seats(self) -> list[Seat]:
        """Every seat that is taken in any of the deals."""
        return sorted({seat for rules in self.rule_sets for seat in rules.seating.seats})

    @cached_property
    def prefix(self) -> str:
        """Sets one fragment's ids apart from those of the others on a page."""
        if not self.look.fragment:
            return ""
        digest = hashlib.sha256(repr(self.look).encode())
        for outcome in self.deals.outcomes:
            digest.update(repr(outcome.deal).encode())
        return f"hr{digest.hexdigest()[:6]}-"

    @cached_property
    def boards(self) -> WriteUps:
        """The deals to make up. A board that was played at several tables comes once."""
        distinct: dict[tuple[str, str], Presentation] = {}
        for shown, deal in zip(self.deals.shown, self.deals, strict=True):
            if deal.hands:
                distinct.setdefault((deal.outcome.label, repr(deal.hands)), shown)
        return WriteUps(list(distinct.values()), None, self.look.choices)

    @cached_property
    def matches(self) -> list[list[Outcome]]:
        matches: list[list[Outcome]] = []
        for outcome in self.outcomes:
            if outcome.deal.running:
                if not matches or not outcome.before.played:
                    matches.append([])
                matches[-1].append(outcome)
        return matches

    @cached_property
    def scoreboards(self) -> list[Scoreboard]:
        """A match is scored as it was played, even where the table is turned."""
        return scoreboards(self.outcomes)

    @cached_property
    def teams(self) -> TeamScores:
        return self._team_scorer(self.outcomes) if self._team_scorer else TeamScores()

    @cached_property
    def occasion(self) -> list[str]:
        """What all the deals share of their match, event, site and date."""
        occasions = [each.occasion for each in self.deals]
        stated = [each for each in occasions if each]
        return [fact for fact in stated[0] if all(fact in each for each in stated)] if stated else []

    @cached_property
    def _rule_numbers(self) -> dict[AnyRules, int]:
        return {rules: number for number, rules in enumerate(self.rule_sets)}

    def rule_anchor(self, rules: AnyRules, name: str) -> str:
        number = self._rule_numbers[rules]
        return f"{self.prefix}rule-{name}" + (f"-{number + 1}" if number else "")

    def rules_used(self, rules: AnyRules) -> list[str]:
        """The rules that the stops of this page name."""
        if not self._rules_met:
            for deal in self.deals:
                self._note_rules(deal)
        return [rule for rule in rule_ids([rules.game]) if rule in self._rules_met[rules]]

    def _note_rules(self, deal: WriteUp) -> None:
        for line in (deal, *deal.variations):
            self._rules_met.setdefault(line.outcome.rules, set()).update(stop.rule for stop in line.stops)

    def player_data(self) -> Iterator[Markup]:
        note_html = self.words.environment.filters["note"]
        frames = Frames(self.words, note_html, self.rule_anchor, with_records=bool(self.look.studio))

        def lines_of(deal: WriteUp) -> list[object]:
            self._note_rules(deal)
            return [frames.line(line) for line in (deal, *deal.variations)]

        return json_of(map(lines_of, self.deals), frames.shared)


class Renderer:
    """Templates with the filters that pages need. One renderer can write many pages."""

    def __init__(self, templates: Path | None = None) -> None:
        if templates and not templates.is_dir():
            raise RequestError(Message("errors/pages.no_templates", folder=str(templates)))
        self.words, self.overridden = Words(templates) if templates else own_words(), bool(templates)
        environment = self.words.environment
        environment.filters.update(Filters(self.words).by_name())
        environment.globals.update(asset=self._asset, rule_name=rule_name, rule_sentence=rule_sentence)

    def _asset(self, name: str) -> Markup:
        environment = self.words.environment
        assert environment.loader
        return Markup(packed(name, environment.loader.get_source(environment, f"assets/{name}")[0]))

    def _generate(self, to: str, name: str, context: dict[str, object]) -> Iterator[str]:
        try:
            template = self.words.environment.get_template(f"{to}/{name}.{_SUFFIXES[to]}")
            yield from folded(template.generate(context), html=to == "html")
        except _TEMPLATE_FAULTS as fault:
            if not self.overridden:
                raise
            file, line = (
                (fault.name, fault.lineno) if isinstance(fault, TemplateSyntaxError) else (None, None)
            )
            message = Message("errors/pages.bad_template", name=file, line=line, fault=str(fault))
            raise RequestError(message) from None

    def template(self, to: str, name: str, **context: object) -> str:
        return "".join(self._generate(to, name, context))

    def stream(
        self,
        outcomes: Sequence[Outcome],
        problems: Sequence[Problem],
        look: PageOptions,
        analyser: Analyser | None = None,
        team_scorer: TeamScorer | None = None,
    ) -> Iterator[str]:
        """A write-up in pieces, so that a long one need never be held whole."""
        if look.to not in (*FORMATS, *IMAGES):
            raise RequestError(not_one_of(look.to, Message("errors/pages.a_format"), (*FORMATS, "svg")))
        style = look.chosen_style
        if style not in STYLES:
            raise RequestError(not_one_of(style, Message("errors/pages.a_style"), STYLES))
        document = Document(outcomes, problems, look._replace(style=style), self.words, analyser, team_scorer)
        if look.to in IMAGES:
            return self._image(document)
        return self._generate(
            look.to, style if outcomes else "story", {"doc": document, "look": document.look}
        )

    def _image(self, doc: Document) -> Iterator[str]:
        """Always SVG. What is to become a PNG has its ranks drawn, since the machine may have no font."""
        image = image_of(doc.deals, len(doc.deals), self.words.say)
        title = printable(doc.title or self.words.say(doc.untitled))
        return self._generate(
            "svg", "diagram", {"doc": doc, "image": image, "title": title, "drawn": doc.look.to == "png"}
        )

    def write_up(
        self,
        outcomes: Sequence[Outcome],
        problems: Sequence[Problem],
        look: PageOptions,
        analyser: Analyser | None = None,
    ) -> str:
        return "".join(self.stream(outcomes, problems, look, analyser))


@cache
def own_renderer() -> Renderer:
    return Renderer()
