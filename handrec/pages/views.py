"""Hands, auctions, tricks and notes, as the rows and cells that a layout loops over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.engine.steps import Position
from handrec.model.cards import JOKERS, SUITS, Card, Hand, cards_in, holdings, mask_of
from handrec.model.seating import EAST, NORTH, SOUTH, WEST, Seat, Seating
from handrec.narrate.notes import Note


class HandView(NamedTuple):
    """A hand in a diagram."""

    suits: list[list[str]]  # the ranks, as a reader sees them
    top_trumps: list[Card]  # the cards above the ♠A, highest first, which `suits` leaves out
    blank: int  # cards of which nothing is known
    points: int | None

    @property
    def known(self) -> bool:
        return any(self.suits) or bool(self.top_trumps)


class AuctionCell(NamedTuple):
    call: str
    footnote: int | None


class Footnote(NamedTuple):
    call: str
    alerted: bool
    text: str


class AuctionView(NamedTuple):
    rows: list[list[AuctionCell | None]]
    footnotes: list[Footnote]


class TrickCell(NamedTuple):
    card: Card | None
    led: bool
    won: bool


class TrickRow(NamedTuple):
    number: int
    cells: list[TrickCell]


class NoteView(NamedTuple):
    note: Note
    trick: int | None
    repeated: bool  # it goes under the label of the note before it


def columns_of(seating: Seating) -> list[Seat]:
    """The seats as a table of calls or of cards heads its columns."""
    return [seat for seat in (WEST, NORTH, EAST, SOUTH) if seat in seating.seats]


def hand_view(outcome: Outcome, hand: Hand, blank: int, points: int | None = None) -> HandView:
    # A joker is shown even where the rules have none, since the record's fault is then plain to see.
    above = dict.fromkeys([*outcome.rules.setup.top_trumps, *cards_in(JOKERS)])
    rest = holdings(hand._replace(cards=hand.cards & ~mask_of(above)))[: len(SUITS)]
    suits = [["10" if rank == "T" else rank for rank in ranks] for ranks in rest]
    return HandView(suits, [card for card in above if hand.cards >> card & 1], blank, points)


def position_after(outcome: Outcome, trick: int) -> Position | None:
    """The table after the trick of this number, if the play gets there."""
    tricks = trick - outcome.deal.first_trick + 1
    return outcome.steps.position(tricks * outcome.seating.size) if tricks >= 0 else None


def auction_view(
    outcome: Outcome,
    calls: Sequence[str],
    notes: Sequence[Note],
    asking: bool = False,
    covered: Sequence[int] = (),
) -> AuctionView:
    """A question mark stands for each call whose place is `covered`."""
    columns, footnotes = columns_of(outcome.seating), list[Footnote]()
    skipped = columns.index(outcome.dealer) if (calls or asking) and outcome.dealer in columns else 0
    cells: list[AuctionCell | None] = [None] * skipped
    for index, call in enumerate(calls):
        if index in covered:
            cells.append(AuctionCell("?", None))
            continue
        spot = ("auction", index)
        meanings = [note.text for note in notes if note.spot == spot and note.kind == "explanation"]
        alerted = any(mark.kind == "alert" and mark.spot == spot for mark in outcome.deal.marks)
        if meanings or alerted:
            footnotes.append(Footnote(call, alerted, "; ".join(meanings)))
        cells.append(AuctionCell(call, len(footnotes) if meanings or alerted else None))
    if asking:
        cells.append(AuctionCell("?", None))
    width = len(columns)
    cells += [None] * (-len(cells) % width)
    return AuctionView([cells[at : at + width] for at in range(0, len(cells), width)], footnotes)


def trick_rows(outcome: Outcome, cards: int | None = None) -> Iterator[TrickRow]:
    """The tricks, or as much of them as the first so many cards make."""
    steps, columns = outcome.steps, columns_of(outcome.seating)
    shown, size = steps.cards[:cards], len(columns)
    for lead in shown[::size]:
        trick = {played.seat: played.card for played in shown[lead.index : lead.index + size]}
        winner = steps.tricks[lead.trick_number].winner if len(trick) == size else None
        cells = [TrickCell(trick.get(seat), seat == lead.seat, seat == winner) for seat in columns]
        yield TrickRow(lead.trick_number + outcome.deal.first_trick, cells)


def note_views(outcome: Outcome, notes: Sequence[Note]) -> Iterator[NoteView]:
    before = None
    for note in notes:
        line, round_number = note.spot[0], note.spot[1] // outcome.seating.size
        trick = round_number + outcome.deal.first_trick if line == "play" else None
        yield NoteView(note, trick, before == (note.kind, line, round_number))
        before = note.kind, line, round_number
