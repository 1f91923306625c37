"""The score sheet as plain text: each deal's working, and then the tables that compare results."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from handrec.engine.outcome import Outcome
from handrec.events.matches import Match
from handrec.events.players import PlayerTotals
from handrec.events.rankings import Ranking
from handrec.events.score_sheet import rounded
from handrec.events.session import Session
from handrec.events.table_results import TableResult, team_names
from handrec.events.travellers import Traveller
from handrec.model.seating import side_of
from handrec.model.words import Message
from handrec.narrate.wording import results_of
from handrec.pages.columns import aligned
from handrec.pages.document import own_renderer
from handrec.pages.markup import plain_title

Cell = Message | str | int | float | None
_SET_LEFT = {"section", "room", "ns", "ew", "contract", "by", "adjusted", "player", "pair", "name", "names"}


class ScoredLine(NamedTuple):
    """A deal as it was played, or one of its variations."""

    name: Sequence[Message]
    result: Sequence[Message]
    working: Sequence[tuple[str, int, Message]]  # the side, the amount and the reason
    standing: Sequence[Message]


class TextTable(NamedTuple):
    title: Message
    rows: Sequence[Sequence[str]]  # each cell is as wide as its column


def deal_text(outcome: Outcome, file: str | None, no_total: Message | None) -> str:
    deal, name = outcome.deal, [results_of(outcome).name]
    if room := deal.details().tag("Room"):
        name.append(Message("labels.room", name=room.value))
    lines = [_scored_line(outcome, name, no_total)]
    for number, each in enumerate(outcome.variations, 1):
        variation = Message("events.variation", title=each.deal.own.title, number=number)
        lines.append(_scored_line(each, [variation], None))
    match = deal.match.title if deal.opens_match and deal.match else None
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
    names = team_names(outcome.deal.details(), outcome.seating)
    return [plain_title(name) if name and outcome.before.total else None for name in names]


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
        travellers=map(_traveller, session.travellers),
        matches=map(_match, session.matches.found.values()),
        rankings=map(_ranking, session.rankings),
        notes=session.notes,
        several_events=len(events) > 1 or len(session.rankings) > 1,
    )


def players_text(players: Sequence[PlayerTotals]) -> str:
    rows: list[dict[str, Cell]] = [
        {
            "player": each.name or Message("events.who", who=each.seats),
            "deals": each.deals,
            "bid": each.bid,
            "tricks": each.tricks,
            "over": _signed(each.tricks - each.bid),
            "nils": Message("events.of", made=each.nils_made, bid=each.nils) if each.nils else None,
            "bags": each.bags,
        }
        for each in players
    ]
    table = _table(Message("events.players"), rows)
    return own_renderer().template(
        "text", "travellers", travellers=[table], matches=(), rankings=(), notes=()
    )


def _table(title: Message, rows: Sequence[dict[str, Cell]]) -> TextTable:
    """A column with nothing in it is left out."""
    columns = []
    for name in rows[0] if rows else ():
        cells = ["" if row[name] is None else plain_title(str(row[name])) for row in rows]
        if any(cells):
            cells.insert(0, str(Message("events.column", name=name)))
            columns.append(aligned(cells, right=name not in _SET_LEFT))
    return TextTable(title, list(zip(*columns, strict=True)))


def _traveller(board: Traveller) -> TextTable:
    title = Message("events.traveller", board=board.label, top=board.top)
    return _table(title, [_result_cells(each) for each in board.results])


def _result_cells(result: TableResult) -> dict[str, Cell]:
    row, (north_south, east_west) = result.row, result.matchpoints or (None, None)
    return {
        "section": result.occasion.section,
        "room": result.room,
        "ns": result.pairs[0],
        "ew": result.pairs[1],
        "contract": Message("names.contract", value=row.contract) if row.contract else None,
        "by": None if row.declarer is None else Message("events.seat", seat=row.declarer),
        "tricks": row.tricks[side_of(row.declarer)] if row.tricks and row.declarer is not None else None,
        "score": _signed(result.net),
        "tables": row.weight if row.weight > 1 else None,
        "imps": _signed(result.imps),
        "won": _rounded(result.boards_won),
        "mp-ns": _rounded(north_south),
        "mp-ew": _rounded(east_west),
        "adjusted": result.adjusted,
    }


def _signed(value: int | None) -> Cell:
    return None if value is None else Message("events.figure", value=value)


def _rounded(value: Fraction | None) -> Cell:
    return None if value is None else rounded(value)


def _match(match: Match) -> Message:
    points = tuple(str(rounded(each)) for each in match.points)
    return Message("events.match", by_boards=match.by_boards, teams=match.teams, points=points)


def _ranking(ranking: Ranking) -> TextTable:
    who, names = ("player", "name") if ranking.individual else ("pair", "names")
    rows: list[dict[str, Cell]] = [
        {
            "place": rank.place,
            who: rank.contestant.label,
            names: rank.names,
            "mp": rounded(rank.matchpoints),
            "top": rank.top,
            "percent": f"{rounded(rank.percent):.2f}",
        }
        for rank in ranking.ranks
    ]
    return _table(Message("events.ranking", title=ranking.title), rows)
