"""The rows of a traveller, a ranking and a scorecard, which the text and the page both show."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from handrec.events.contestants import Appearance
from handrec.events.matches import Match
from handrec.events.rankings import Rank, Ranking
from handrec.events.score_sheet import rounded
from handrec.events.table_results import TableResult
from handrec.events.travellers import Traveller
from handrec.model.seating import SIDES
from handrec.model.words import Message

Cell = Message | str | int | float | None
Row = dict[str, Cell]
WORDS = frozenset(
    {"section", "room", "ns", "ew", "contract", "by", "lead", "adjusted", "sat", "against"}
    | {"player", "pair", "team", "opponents", "name", "names"}
)  # the columns that are set to the left


def filled(rows: Sequence[Row]) -> list[str]:
    """A column with nothing in it is left out."""
    return [name for name in (rows[0] if rows else ()) if any(row[name] not in (None, "") for row in rows)]


def signed(value: Fraction | int | None, *, decimals: bool = False) -> Cell:
    if value is None:
        return None
    size = rounded(abs(Fraction(value))) if decimals else abs(int(value))
    sign = 0 if not size else 1 if value > 0 else -1
    return Message("events.signed", size=f"{size:.2f}" if decimals else str(size), sign=sign)


def _rounded(value: Fraction | None) -> Cell:
    return None if value is None else rounded(value)


def _percent(value: Fraction | None) -> Cell:
    return None if value is None else f"{rounded(value):.2f}"


def _in_decimals(results: Sequence[TableResult]) -> bool:
    return any(imps.denominator > 1 for each in results for imps in each.imps or ())


def _played(result: TableResult, short: bool) -> Row:
    row, words = result.row, "events.short_contract" if short else "names.contract"
    return {
        "contract": Message(words, value=row.contract) if row.contract else None,
        "by": None if row.declarer is None else Message("events.seat", seat=row.declarer),
        "lead": None if result.lead is None else Message("names.card", value=result.lead),
        "tricks": result.tricks,
    }


def traveller_title(board: Traveller) -> Message:
    return Message("events.traveller", board=board.label, top=board.top, datum=board.datum)


def traveller_rows(board: Traveller, *, short: bool = False) -> list[Row]:
    decimals = _in_decimals(board.results)
    return [
        {
            "section": each.occasion.section,
            "round": each.round,
            "room": each.room,
            "ns": each.pairs[0],
            "ew": each.pairs[1],
            **_played(each, short),
            "score": signed(each.net),
            "tables": each.row.weight if each.row.weight > 1 else None,
            "imps": signed(each.imps[0] if each.imps else None, decimals=decimals),
            "imps-ew": signed(each.imps[1], decimals=decimals) if each.imps and sum(each.imps) else None,
            "won": _rounded(each.boards_won),
            "mp-ns": _rounded(each.matchpoints[0] if each.matchpoints else None),
            "mp-ew": _rounded(each.matchpoints[1] if each.matchpoints else None),
            "adjusted": each.adjusted,
        }
        for each in board.results
    ]


def match_score(match: Match) -> Message:
    points = tuple(str(rounded(each)) for each in match.points)
    vps = tuple(str(rounded(match.vps[team])) for team in match.teams if team and team in match.vps)
    return Message("events.match", by_boards=match.by_boards, teams=match.teams, points=points, vps=vps)


def match_rows(matches: Iterable[Match]) -> list[Row]:
    def both(figures: Iterable[Fraction]) -> str:
        return "–".join(str(rounded(each)) for each in figures)

    return [
        {
            "team": each.teams[0],
            "opponents": each.teams[1],
            "imps": None if each.by_boards else both(each.points),
            "won": both(each.points) if each.by_boards else None,
            "vps": both(each.vps[team] for team in each.teams if team and team in each.vps),
        }
        for each in matches
    ]


def ranking_title(ranking: Ranking, *, with_event: bool = True) -> Message:
    total = ranking.ranks[0].total
    by = "vps" if total.vps is not None else "boards-won" if total.boards_won is not None else ranking.method
    return Message("events.ranking", title=ranking.title if with_event else None, by=by, field=ranking.field)


def ranking_rows(ranking: Ranking) -> list[Row]:
    who = "team" if ranking.method == "teams" else "player" if ranking.individual else "pair"
    decimals = any(each.total.imps and each.total.imps.denominator > 1 for each in ranking.ranks)
    return [
        {
            "place": rank.place,
            who: rank.contestant.label,
            "name" if ranking.individual else "names": rank.names,
            "mp": _rounded(rank.total.matchpoints),
            "top": rank.total.top,
            "percent": _percent(rank.total.percent),
            "imps": signed(rank.total.imps, decimals=decimals),
            "won": _rounded(rank.total.boards_won),
            "vps": _rounded(rank.total.vps),
        }
        for rank in ranking.ranks
    ]


def scorecard_rows(rank: Rank) -> list[Row]:
    """Every figure is from this pair's side."""
    decimals = _in_decimals([each.result for each in rank.sittings])
    return [_scorecard_row(each, decimals) for each in rank.sittings]


def _scorecard_row(sitting: Appearance, decimals: bool) -> Row:
    board, result, side = sitting.board, sitting.result, sitting.entrant.side
    share = 100 * result.matchpoints[side] / board.top if result.matchpoints and board.top else None
    return {
        "board": board.label,
        "sat": Message("events.direction", side=SIDES[side]),
        "against": result.pairs[1 - side],
        **_played(result, short=True),
        "ours": signed(result.award.scores[side]) if result.award.scores else result.adjusted,
        "percent": None if share is None else int(share + Fraction(1, 2)),
        "imps": signed(result.imps[side] if result.imps else None, decimals=decimals),
        "won": None if result.boards_won is None else _rounded(sitting.points),
    }
