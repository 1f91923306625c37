"""The options of a write-up that could not apply, so that none is passed over in silence."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from handrec import resources
from handrec.analysis import dds
from handrec.analysis.board import whole_hands
from handrec.analysis.ending_search import ENDINGS
from handrec.analysis.solver import can_solve, is_analysed
from handrec.engine.outcome import Outcome
from handrec.model.problems import Unreadable
from handrec.model.words import Message
from handrec.pages import IMAGES
from handrec.pages.document import PageOptions
from handrec.pages.showing import SET_AS_PROBLEMS, hidden_by_tag
from handrec.pages.views import position_after

_WITHOUT_PLAY = {"sheet", "diagram"}


def warnings(
    outcomes: Sequence[Outcome],
    styles: Collection[str],
    look: PageOptions,
    templates: Path | None,
    *,
    analysed: bool,
) -> Iterator[Message]:
    """`styles` are those that were written."""
    if outcomes:
        if analysed:
            yield from _of_analysis(outcomes, styles, look)
        yield from of_look(outcomes, styles, look)
        if look.hide is None and not set(SET_AS_PROBLEMS).isdisjoint(styles):
            yield from _of_hidden_tags(outcomes)
        yield from _of_templates(templates)


def _of_analysis(
    outcomes: Sequence[Outcome], styles: Collection[str], look: PageOptions
) -> Iterator[Message]:
    # In the player, a question on a card that the record does not play shows the costs too.
    played = [each for each in outcomes if each.deal.play or (each.play and _asks(each))]
    unsolved = [each for each in played if not (each.play and _is_solved(each))]
    if {"diagram"}.issuperset(styles):
        yield Message("unheeded.play_not_shown")
    elif look.hide:
        yield Message("unheeded.hands_hidden")
    elif not any(is_analysed(each.rules.game) for each in outcomes):
        yield Message("unheeded.game_not_solved", game=outcomes[0].rules.game.title)
    elif _WITHOUT_PLAY.issuperset(styles):
        if without_table := [each for each in outcomes if not whole_hands(each)]:
            yield Message("unheeded.boards_not_solved", deals=len(without_table))
    elif unsolved:
        yield Message("unheeded.deals_not_solved", deals=len(unsolved))
    elif not played:
        yield Message("unheeded.nothing_played")
    if not look.hide and not dds.folder() and any(map(can_solve, outcomes)):
        yield Message("unheeded.only_endings", reach=ENDINGS.reach)


def _is_solved(outcome: Outcome) -> bool:
    return is_analysed(outcome.rules.game) and bool(outcome.holdings and outcome.holdings.whole)


def _asks(outcome: Outcome) -> bool:
    return any(mark.kind == "question" for mark in outcome.deal.marks)


def of_look(outcomes: Sequence[Outcome], styles: Collection[str], look: PageOptions) -> Iterator[Message]:
    if look.south and all(each.declarer is None for each in outcomes):
        yield Message("unheeded.no_declarer")
    if look.by_seat and "sheet" not in styles:
        yield Message("unheeded.not_a_sheet")
    if look.to in IMAGES and look.style not in (None, "diagram"):
        yield Message("unheeded.image_is_a_diagram")
    yield from _of_seats(outcomes, styles, look)
    yield from _of_trick(outcomes, styles, look.trick)
    yield from _of_names(outcomes, styles, look.names)


def _of_seats(outcomes: Sequence[Outcome], styles: Collection[str], look: PageOptions) -> Iterator[Message]:
    taken = {seat for each in outcomes for seat in each.seating.seats}
    if look.to != "html" or "walkthrough" not in styles:
        for flag, value in (("--seat", look.seat), ("--studio", look.studio)):
            if value is not None:
                yield Message("unheeded.not_a_player", flag=flag)
    elif look.seat is not None and look.seat not in taken:
        yield Message("unheeded.empty_seat", flag="--seat", seat=look.seat)
    if look.hide and taken.isdisjoint(look.hide):
        yield Message("unheeded.empty_seat", flag="--hide", seat=look.hide[0])


def _of_hidden_tags(outcomes: Sequence[Outcome]) -> Iterator[Message]:
    for outcome in outcomes:
        try:
            hidden_by_tag(outcome)
        except Unreadable as fault:
            yield Message("unheeded.bad_hidden_tag", label=outcome.label, fault=fault.message)


def _of_trick(outcomes: Sequence[Outcome], styles: Collection[str], trick: int | None) -> Iterator[Message]:
    if trick is None:
        return
    if "diagram" not in styles:
        yield Message("unheeded.not_a_diagram")
    elif short := [each for each in outcomes if trick and not position_after(each, trick)]:
        yield Message("unheeded.trick_not_played", trick=trick, deals=len(short))


def _of_names(outcomes: Sequence[Outcome], styles: Collection[str], names: bool | None) -> Iterator[Message]:
    if names is not None and _WITHOUT_PLAY.issuperset(styles):
        yield Message("unheeded.no_story", flag="--names" if names else "--no-names")
    elif names and not any(any(each.deal.details().players) for each in outcomes):
        yield Message("unheeded.no_names")


def _of_templates(folder: Path | None) -> Iterator[Message]:
    own = resources.folder("templates")
    if folder and not any((folder / each.relative_to(own)).is_file() for each in own.rglob("*.*")):
        yield Message("unheeded.no_templates")
