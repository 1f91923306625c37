"""The score sheet as plain text: each deal's working, and then the tables that compare results."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events import tables
from handrec.events.players import PlayerTotals
from handrec.events.session import Session
from handrec.events.table_results import team_names
from handrec.model.words import Message
from handrec.narrate.wording import results_of
from handrec.pages.columns import aligned
from handrec.pages.document import own_renderer
from handrec.pages.markup import plain_title


class ScoredLine(NamedTuple):
    """A deal as it was played, or one of its variations."""

    name: Sequence[Message]
    result: Sequence[Message]
    working: Sequence[tuple[str, int, Message]]  # the side, the amount and the reason
    standing: Sequence[Message]


class TextTable(NamedTuple):
    title: Message
    rows: Sequence[Sequence[str]]  # each cell is as wide as its column


def deal_text(outcome: Outcome, file: str | None, no_total: Message | None, game: int) -> str:
    """`game` counts the matches of the file, up to this deal's."""
    deal, name = outcome.deal, [results_of(outcome).name]
    if room := deal.details().tag("Room"):
        name.append(Message("labels.room", name=room.value))
    lines = [_scored_line(outcome, name, no_total)]
    for number, each in enumerate(outcome.variations, 1):
        variation = Message("events.variation", title=each.deal.own.title, number=number)
        lines.append(_scored_line(each, [variation], None))
    match = deal.match.title if deal.opens_match and deal.match else None
    if not match and game > 1 and (deal.opens_record or deal.opens_match) and deal.running:
        match = str(Message("events.game", number=game))
    key = _who_sits_where(outcome) if deal.opens_record or deal.opens_match else []
    return own_renderer().template("text", "deal-score", file=file, match=match, key=key, lines=lines)


def _who_sits_where(outcome: Outcome) -> list[Message]:
    named = zip(outcome.seating.sides, _match_names(outcome), strict=True)
    return [Message("events.named_side", seats=seats, name=name) for seats, name in named if name]


def _scored_line(outcome: Outcome, name: Sequence[Message], no_total: Message | None) -> ScoredLine:
    results, game, sides = results_of(outcome), outcome.rules.game, aligned(_side_names(outcome))
    known = results.tricks_heading or results.score_parts
    working = [
        (sides[item.side], item.amount, game.says("score.reason", item=item))
        for item in outcome.working or ()
    ]
    result = [results.contract, results.plain_summary if known else Message("events.no_result")]
    return ScoredLine(name, result, working, [no_total] if no_total else list(_standing(outcome)))


def _match_names(outcome: Outcome) -> list[str | None]:
    """A board outside a match goes by its seats, since its traveller names the pairs."""
    if not outcome.before.total:
        return [None] * len(outcome.seating.sides)
    return [name and plain_title(name) for name in team_names(outcome.deal.details(), outcome.seating)]


def _side_names(outcome: Outcome) -> list[str]:
    named = zip(outcome.seating.sides, _match_names(outcome), strict=True)
    return [name or str(Message("events.side", seats=seats)) for seats, name in named]


def _standing(outcome: Outcome) -> Iterator[Message]:
    after, sides = outcome.after, _side_names(outcome)
    if not after or not after.total:
        return
    totals = tuple(
        Message("events.side_total", name=name, total=total, bags=bags)
        for name, total, bags in zip(sides, after.total, after.bags or [None] * len(sides), strict=True)
    )
    yield Message("events.total", sides=totals)
    if after.over and not outcome.before.over:
        yield results_of(outcome).standing


def comparisons_text(session: Session) -> str:
    events = {note.event for note in session.notes if note.event}
    return own_renderer().template(
        "text",
        "travellers",
        travellers=(
            _table(tables.traveller_title(each), tables.traveller_rows(each)) for each in session.travellers
        ),
        matches=map(tables.match_score, session.matches.found.values()),
        rankings=(_table(tables.ranking_title(each), tables.ranking_rows(each)) for each in session.rankings),
        notes=session.notes,
        several_events=len(events) > 1 or len({each.title for each in session.rankings}) > 1,
    )


def players_text(players: Sequence[PlayerTotals]) -> str:
    rows: list[tables.Row] = [
        {
            "player": each.name or Message("events.who", who=each.seats),
            "deals": each.deals,
            "bid": each.bid,
            "tricks": each.tricks,
            "over": tables.signed(each.tricks - each.bid),
            "nils": Message("events.of", made=each.nils_made, bid=each.nils) if each.nils else None,
            "bags": each.bags,
        }
        for each in players
    ]
    table = _table(Message("events.players"), rows)
    return own_renderer().template(
        "text", "travellers", travellers=[table], matches=(), rankings=(), notes=()
    )


def _table(title: Message, rows: Sequence[tables.Row]) -> TextTable:
    columns = []
    for name in tables.filled(rows):
        cells = [str(Message("events.column", name=name)), *(_text(row[name]) for row in rows)]
        columns.append(aligned(cells, right=name not in tables.WORDS))
    return TextTable(title, list(zip(*columns, strict=True)))


@lru_cache(maxsize=4096, typed=True)
def _text(cell: tables.Cell) -> str:
    """An evening has few contracts and scores, and each is worded once."""
    return "" if cell is None else plain_title(str(cell))
