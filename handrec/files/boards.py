"""Give each result on a sheet the cards of its board, from the files that are named beside the sheet."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache

from handrec.engine.game import AnyGame
from handrec.formats.chunks import Chunk, Entry, ready
from handrec.formats.sheets.result_rows import ResultSource
from handrec.games import GAMES
from handrec.model.problems import Problem, errors_in
from handrec.model.record import TOP, Deal
from handrec.model.words import Message

Boards = dict[str, Deal | None]  # None for a label that two different deals have


def _key(deal: Deal) -> str:
    return str(deal.number or deal.label or "").lower()


def _boards_in(chunks: Iterable[Chunk]) -> Boards:
    boards: Boards = {}
    for chunk in chunks:
        for deal, problems in chunk.parse():
            if not deal or not deal.label or deal.running or errors_in(problems):
                continue
            if any(deal.hands) or deal.dealer is not None or deal.vul is not None:
                known = boards.setdefault(_key(deal), deal)
                differ = known and any(
                    a and b and a != b for a, b in zip(known.hands, deal.hands, strict=True)
                )
                boards[_key(deal)] = None if differ else known if known and any(known.hands) else deal
    return boards


def with_boards(results: Iterable[Chunk], others: Callable[[], Iterable[Chunk]]) -> Iterator[Chunk]:
    boards = cache(lambda: _boards_in(others()))
    for chunk in results:
        entry = chunk.parse()[0] if chunk.parsed else None
        if entry and entry.deal and isinstance(entry.deal.source, ResultSource) and boards():
            yield ready(_on_its_board(entry.deal, entry.problems, boards()))
        else:
            yield chunk


def _on_its_board(result: Deal, problems: tuple[Problem, ...], boards: Boards) -> Entry:
    board = boards.get(_key(result))
    if board is None:
        said = "errors/sheets.board_twice" if _key(result) in boards else "errors/sheets.no_such_board"
        warning = Problem(
            "unchecked", Message(said, label=result.label), result.source.locate(TOP), "warning"
        )
        return Entry(result, (*problems, warning))
    # A class may play Minibridge on a set of bridge boards, and write its contracts either way.
    played, dealt = (GAMES[each.head.game or ""] for each in (result, board))
    own_game = played is dealt or _suits(result, dealt)
    head = (
        replace(result.head, game=dealt.name, rules=board.head.rules, options=board.head.options)
        if own_game
        else result.head
    )
    dealer = result.dealer if board.dealer is None else board.dealer
    vul = board.vul if board.vul is not None and (own_game or result.vul is not None) else result.vul
    for part, stated, right in (("dealer", result.dealer, dealer), ("vul", result.vul, vul)):
        if stated not in (None, right):
            message = Message(f"errors/sheets.other_{part}", label=result.label, stated=stated, right=right)
            problems += (Problem("syntax", message, result.source.locate((part, 0))),)
    return Entry(replace(result, head=head, hands=board.hands, dealer=dealer, vul=vul), problems)


def _suits(result: Deal, game: AnyGame) -> bool:
    """Whether a result can be read as one of the game that its board is for."""
    return result.contract is not None and game.can_name(result.contract)
