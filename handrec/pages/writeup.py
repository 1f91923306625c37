"""All that the templates may ask about one deal. Each part is worked out only if they ask."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TypeVar

from handrec.analysis.ending import Ending, Prospect, StakedCard
from handrec.analysis.solver import DDS, solver_at_hand
from handrec.analysis.turning_points import Costs, turning_point, turning_points
from handrec.analysis.what_if import BetterLine, Explained, explained
from handrec.engine.outcome import Outcome
from handrec.formats.choices import NO_CHOICES, Choices
from handrec.model.cards import Hand
from handrec.model.record import Head
from handrec.model.seating import ALL_SEATS, Seat
from handrec.model.words import Message, sentences
from handrec.narrate.exercises import Sight, Worksheet, worksheet_of
from handrec.narrate.naming import BY_SEAT, Naming, naming_of
from handrec.narrate.notes import Note, notes_of
from handrec.narrate.stops import Stop, stops_of
from handrec.narrate.stops.game import GameStops, game_stops
from handrec.narrate.story import Block, Prose, story_of
from handrec.narrate.wording import ResultWording, results_of
from handrec.pages import makeable, views
from handrec.pages.diagram import Diagram, Posed, diagram_in_sight, diagram_of, posed
from handrec.pages.showing import Presentation

Analyser = Callable[[Outcome], Costs]
Explainer = Callable[[Outcome], Explained]
Answer = TypeVar("Answer")
_HELD = 16


class WriteUp:
    def __init__(
        self,
        outcome: Outcome,
        analyser: Analyser | None = None,
        main: "WriteUp | None" = None,
        showing: Presentation | None = None,
        choices: Choices = NO_CHOICES,
        explainer: Explainer | None = None,
    ) -> None:
        self.showing, self.choices = showing or Presentation(outcome, outcome), choices
        self.hidden, self.names = self.showing.hidden, choices.names
        self.outcome, self.main = outcome, main
        self.analyser = None if self.hidden else analyser  # what the solver says would give hands away
        self.explainer = None if self.hidden else explainer
        self.deal, self.seats = outcome.deal, outcome.seating.seats
        self.details: Head = main.details if main else self.deal.details()
        self.from_pbn = self.deal.source.format == "pbn"

    @cached_property
    def results(self) -> ResultWording:
        return results_of(self.outcome)

    @cached_property
    def _game(self) -> GameStops:
        return game_stops(self.outcome)

    @cached_property
    def variations(self) -> list["WriteUp"]:
        lines = zip(self.outcome.variations, self.showing.variations, strict=True)
        return [
            WriteUp(line, self.analyser, self, showing, self.choices, self.explainer)
            for line, showing in lines
        ]

    @property
    def has_results_to_compare(self) -> bool:
        lines = (self.outcome, *self.outcome.variations)
        return len(lines) > 1 and any(line.tricks or line.score for line in lines)

    @property
    def title(self) -> str | None:
        return self.deal.own.title

    @property
    def room(self) -> Message | None:
        return Message("labels.room", name=self.room_name) if self.room_name else None

    @property
    def room_name(self) -> str | None:
        tag = self.details.tag("Room")
        return tag.value if tag else None

    @property
    def occasion(self) -> list[str]:
        """The match, the event, the site and the date, as far as they are given."""
        details, match = self.details, self.deal.match
        return [each for each in (match and match.title, details.event, details.site, details.date) if each]

    # Notes

    @cached_property
    def notes(self) -> list[Note]:
        return notes_of(self.deal.marks, self._with_figures, self.deal.source.format)

    @property
    def head_notes(self) -> list[Note]:
        """The notes of the record and of the match, on the deal that opens them."""
        return notes_of(self.deal.head_marks(), self._with_figures)

    @property
    def _with_figures(self) -> Outcome:
        """An author who writes `[[points W]]` means it to be read, even if West's hand is hidden."""
        return self.showing.whole if self.hidden else self.outcome

    def note_views(self, notes: Sequence[Note]) -> Iterator[views.NoteView]:
        return views.note_views(self.outcome, notes)

    # The story and the worksheet

    @property
    def story(self) -> list[Block]:
        analysed = self.costs and self.outcome.cards_played and not self.ending
        points = turning_points(self.outcome, self.costs) if analysed else None
        story = story_of(self.outcome, self.notes, self.main.outcome if self.main else None, points)
        return [*story, Prose(self._of_ending(self.ending), "analysis")] if self.ending else story

    def _of_ending(self, ending: Ending) -> Message:
        cards = [
            sentences(Message("analysis.costly_card", point=point), self._remarks.get(played.index))
            for played in self.outcome.steps.cards
            if (point := turning_point(self.outcome, self.costs, played))
        ]
        cards += [Message("ending.at", trick=each.point.trick, said=each.why) for each in self._staked]
        if cards or ending.first_trick is None or not (self.outcome.holdings and self.outcome.holdings.whole):
            return sentences(ending.said, *cards)
        return sentences(
            ending.said, Message("ending.nothing_staked" if ending.review else "ending.nothing_cost")
        )

    @property
    def naming(self) -> Naming:
        """What the story calls the players."""
        by_name = self.results.names_players if self.names is None else self.names
        return naming_of(self.details) if by_name else BY_SEAT

    @cached_property
    def worksheet(self) -> Worksheet:
        points = [] if self.ending else turning_points(self.outcome, self.costs)
        return worksheet_of(self.outcome, self.stops, points, all_open=self.choices.hide == ())

    def diagram_for(self, sight: Sight | None = None) -> Diagram | None:
        """What a worksheet shows with a question, or else at its head."""
        return diagram_in_sight(self.outcome, self.diagram, sight or Sight(self.worksheet.seen))

    # The stops

    @cached_property
    def costs(self) -> Costs:
        return self.analyser(self.outcome) if self.analyser else {}

    @property
    def better_lines(self) -> dict[int, BetterLine]:
        return self._explained.lines

    @property
    def prospects(self) -> Mapping[int, Sequence[Prospect]]:
        return self._explained.prospects

    @property
    def ending(self) -> Ending | None:
        """If only the last tricks could be solved."""
        return self._explained.ending

    @cached_property
    def _explained(self) -> Explained:
        return self.explainer(self.outcome) if self.explainer else Explained({}, None)

    @property
    def _staked(self) -> Sequence[StakedCard]:
        return self.ending.review.cards if self.ending and self.ending.review else ()

    @cached_property
    def _remarks(self) -> dict[int, Message]:
        remarks = {place: line.why for place, line in self.better_lines.items() if line.why}
        return remarks | {each.place: Message("ending.staked", why=each.why) for each in self._staked}

    @cached_property
    def stops(self) -> list[Stop]:
        return stops_of(self.outcome, self.notes, self.costs, self._remarks)

    def section_of(self, stop: Stop) -> int:
        """A stop's trick, from 1. Before the play it is 0, and after it past them all."""
        if stop.position:
            return stop.position.trick_number + 1
        return self.outcome.rules.setup.hand_size + 1 if stop.phase == "after" else 0

    @property
    def sections(self) -> Iterator[tuple[Message, list[Stop]]]:
        """The stops under their headings."""
        return ((heading, list(stops)) for heading, stops in groupby(self.stops, self._heading_over))

    def _heading_over(self, stop: Stop) -> Message:
        if stop.position:
            return Message("labels.trick", number=stop.position.trick_number + self.deal.first_trick)
        return Message("labels.after_play") if stop.phase == "after" else Message("labels.before_play")

    # The diagram and the tables

    @cached_property
    def diagram(self) -> Diagram | None:
        return diagram_of(self.outcome, self.hands, self.hidden, self.choices.trick)

    @property
    def posed(self) -> Posed:
        return posed(self.outcome, self.diagram)

    @property
    def makeable(self) -> makeable.Makeable | None:
        """Not with a hand hidden, since it would tell of that hand."""
        if self.hidden:
            return None
        is_solved = self.analyser and solver_at_hand(self.outcome) is DDS
        solved = makeable.solved(self.outcome) if is_solved else None
        return solved or makeable.stated(self.outcome, self.showing.turn)

    @property
    def columns(self) -> list[Seat]:
        return views.columns_of(self.outcome.seating)

    def held(self, seat: Seat) -> Hand:
        """As dealt, or as far as the play has shown it."""
        found = self.outcome.holdings
        return Hand(found.known[seat], found.small[seat]) if found else self.deal.hands[seat] or Hand(0)

    @cached_property
    def hands(self) -> list[views.HandView]:
        """By seat. Empty if nothing is known."""
        hands = [self._hand_view(seat) for seat in ALL_SEATS]
        return hands if any(hand.known for hand in hands) else []

    def _hand_view(self, seat: Seat) -> views.HandView:
        found = self.outcome.holdings
        if self.deal.excerpt:
            return views.hand_view(self.outcome, self.deal.hands[seat] or Hand(0), 0)
        if found:
            points = found.points(seat) if self._game.counts_points else None
            return views.hand_view(self.outcome, self.held(seat), found.blank[seat], points)
        missing = seat in self.seats and self.deal.hands[seat] is None
        return views.hand_view(
            self.outcome, self.held(seat), self.outcome.rules.setup.hand_size if missing else 0
        )

    @property
    def calls(self) -> int:
        """How many the auction's table holds."""
        return len(self._game.auction)

    def auction(
        self, calls: int | None = None, asking: bool = False, covered: Sequence[int] = ()
    ) -> views.AuctionView:
        """The whole auction, or its first calls. If `asking`, a question mark stands for the next."""
        return views.auction_view(self.outcome, self._game.auction[:calls], self.notes, asking, covered)

    def trick_rows(self, cards: int | None = None) -> list[views.TrickRow]:
        return list(views.trick_rows(self.outcome, cards))


def _with_own_steps(outcome: Outcome) -> Outcome:
    """Steps keep all that is asked of them. Those of a copy go when its write-up does."""
    variations = tuple(map(_with_own_steps, outcome.variations))
    return replace(outcome, steps=copy(outcome.steps), variations=variations)


def _asked_once(ask: Callable[[Outcome], Answer]) -> Callable[[Outcome], Answer]:
    """The solver is slow, and its answers are small."""
    answers: dict[int, Answer] = {}

    def remembered(outcome: Outcome) -> Answer:
        if id(outcome.deal) not in answers:
            answers[id(outcome.deal)] = ask(outcome)
        return answers[id(outcome.deal)]

    return remembered


class WriteUps:
    """Like a list, but only a few are held at once: one is made again when a template comes back to it."""

    def __init__(self, shown: Sequence[Presentation], analyser: Analyser | None, choices: Choices) -> None:
        self.shown, self.outcomes = shown, [each.outcome for each in shown]
        solver = _asked_once(analyser) if analyser else None
        explainer = _asked_once(lambda outcome: explained(outcome, solver(outcome))) if solver else None

        def write_up(each: Presentation) -> WriteUp:
            return WriteUp(_with_own_steps(each.outcome), solver, None, each, choices, explainer)

        self._write_up = lru_cache(_HELD)(write_up)

    def __len__(self) -> int:
        return len(self.outcomes)

    def __getitem__(self, index: int) -> WriteUp:
        return self._write_up(self.shown[index])

    def __iter__(self) -> Iterator[WriteUp]:
        return map(self._write_up, self.shown)
