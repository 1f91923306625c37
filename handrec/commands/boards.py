"""Make up one set of boards from several files."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress, count
from typing import NamedTuple

from handrec.commands.for_machines import all_hands, has_more_than_cards, is_board
from handrec.commands.moving import board_name, moved, steps_to_number, with_tags
from handrec.engine.match import Referee
from handrec.engine.outcome import Outcome
from handrec.formats import MACHINES
from handrec.games import rules_for
from handrec.model.boards import board_dealer
from handrec.model.problems import HandrecError, Problem, RequestError
from handrec.model.record import TOP, Deal, Head, in_order
from handrec.model.seating import Seat, steps_between
from handrec.model.words import Message
from handrec.narrate.turning import Rotation


class SetRequest(NamedTuple):
    labels: str | None = None  # as typed: `1,3,5-8`
    first: int | None = None  # the number to count from
    declarer: Seat | None = None
    to: str = "text"


class GatheredBoard(NamedTuple):
    """One deal of the cards, with every table that played it."""

    file: str
    tables: list[Outcome]

    @property
    def label(self) -> str | None:
        deal = self.tables[0].deal
        return str(deal.number) if deal.number else deal.label


def make_up(
    files: Sequence[tuple[str, Iterable[Deal]]], request: SetRequest
) -> tuple[list[Deal], list[Message]]:
    """The set, and what was changed to make it."""
    every = _boards_in(files)
    boards = every if request.labels is None else _chosen(every, request.labels)
    said, placed = list[Message](), list[tuple[Outcome, Deal, int]]()
    if request.to in MACHINES and (spare := sum(len(board.tables) - 1 for board in boards)):
        said.append(Message("boards.once", tables=spare))
        boards = [board._replace(tables=board.tables[:1]) for board in boards]
    for board, label in zip(boards, _labels(boards, request.first), strict=True):
        steps = _steps(board, label, request, said)
        for outcome in board.tables:
            vul = None if request.first is None else outcome.rules.game.vulnerability(int(label))
            turn = steps_to_number(outcome, int(label)) if steps is None else steps
            placed.append((outcome, moved(outcome, label, turn, vul, said), turn))
    if any(outcome.deal.total or outcome.before.carried for outcome, _, _ in placed):
        said.append(Message("boards.totals"))
    deals = _as_one_record(placed)
    if said or len(boards) != len(every) or len(files) > 1:
        deals = [_without_ranking(deal, said) for deal in deals]
    return deals, list(dict.fromkeys(said))


def _boards_in(files: Sequence[tuple[str, Iterable[Deal]]]) -> list[GatheredBoard]:
    boards: dict[object, GatheredBoard] = {}
    for file, deals in files:
        referee, cards = Referee(), dict[object, object]()
        for deal in deals:
            outcome = referee.judge(deal, rules_for(deal.head))
            if not is_board(outcome):
                message = Message("boards.not_boards", game=outcome.rules.game.title)
                raise HandrecError(Problem("unsupported", message))
            label = deal.number or deal.label or object()
            # A table that gives no cards played those that its file last gave for that board.
            cards[label] = all_hands(outcome) if any(deal.hands) else cards.get(label, file)
            boards.setdefault((label, cards[label]), GatheredBoard(file, [])).tables.append(outcome)
    return [board._replace(tables=_without_copies(board.tables)) for board in boards.values()]


def _without_copies(tables: list[Outcome]) -> list[Outcome]:
    """The bare cards add nothing to another table that has them."""
    kept = [has_more_than_cards(each.deal) for each in tables]
    shown = {(each.dealer, each.vul) for each in compress(tables, kept) if any(each.deal.hands)}
    for at, each in enumerate(tables):
        if not kept[at] and (each.dealer, each.vul) not in shown:
            kept[at] = True
            shown.add((each.dealer, each.vul))
    return list(compress(tables, kept))


def _chosen(boards: list[GatheredBoard], labels: str) -> list[GatheredBoard]:
    """In the order asked for. A deal with no label goes by its place in the set."""
    by_label: dict[str, list[int]] = {}
    for at, board in enumerate(boards):
        by_label.setdefault((board.label or str(at + 1)).lower(), []).append(at)
    places = []
    for word in (word.strip().lower() for word in labels.split(",")):
        run = None if word in by_label else re.fullmatch(r"(\d{1,9})(?:\s*[-–]\s*(\d{1,9}))?", word)
        numbers = range(int(run[1]), int(run[2] or run[1]) + 1) if run else ()
        for label in map(str, numbers) if numbers else [word]:
            if label not in by_label:
                raise RequestError(Message("boards.no_such", label=label))
            places += by_label[label]
    return [boards[at] for at in dict.fromkeys(places)]


def _labels(boards: list[GatheredBoard], first: int | None) -> list[str]:
    if first is not None:
        return [str(first + at) for at in range(len(boards))]
    taken: dict[str, GatheredBoard] = {}
    for board in boards:
        if board.label and (other := taken.setdefault(board.label, board)) is not board:
            raise RequestError(Message("boards.clash", label=board.label, one=other.file, other=board.file))
    free = (label for label in map(str, count(1)) if label not in taken)
    return [board.label or next(free) for board in boards]


def _steps(board: GatheredBoard, label: str, request: SetRequest, said: list[Message]) -> int | None:
    """How far every table of the board turns, or None if its number decides."""
    declared = next((each for each in board.tables if each.declarer is not None), None)
    if request.declarer is None or declared is None or declared.declarer is None:
        if request.declarer is not None:
            said.append(Message("boards.no_declarer", board=board_name(board.tables[0], label)))
        return 0 if request.first is None else None
    steps = steps_between(declared.declarer, request.declarer)
    dealer, number = Rotation(steps).seat(declared.dealer), Deal(label=label).number
    if number and dealer not in (None, usual := board_dealer(number)):
        if request.to in MACHINES:
            raise RequestError(Message("boards.declarer_or_dealer", format=request.to, label=label))
        name = board_name(declared, label)
        said.append(Message("boards.other_dealer", board=name, dealer=dealer, usual=usual))
    return steps


def _as_one_record(placed: list[tuple[Outcome, Deal, int]]) -> list[Deal]:
    """What a file's head said goes to its boards, unless it is true of the whole set."""
    heads = {outcome.deal.head for outcome, _, _ in placed}
    titles = {head.title for head in heads}
    title = next(iter(titles)) if len(titles) == 1 else None
    stays = len(heads) == 1 and all(deal.head.marks == old.deal.head.marks for old, deal, _ in placed)
    deals, seen = list[Deal](), set[Head]()
    for outcome, deal, steps in placed:
        old, match = outcome.deal.head, outcome.deal.match
        above = [each for each in (None if stays else old, match) if each and each not in seen]
        seen.update(above)
        notes = Rotation(steps).marks(tuple(m._replace(spot=TOP) for each in above for m in each.marks))
        kept = (m if m.spot[0] in ("game", "title") else m._replace(spot=TOP) for m in old.marks if stays)
        head = Head(old.game, title, rules=old.rules, options=old.options, marks=in_order(kept))
        names = (None if title else old.title, match.title if match else None, deal.own.title)
        own = replace(deal.own, title=": ".join(filter(None, names)) or None, id=outcome.deal.id)
        own = replace(own, meta=own.meta or (match.meta if match else None) or old.meta)
        opens = not deals or deals[-1].head != head
        deal = replace(deal, head=head, match=None, own=own, opens_record=opens, opens_match=False)
        deals.append(replace(deal, marks=in_order((*notes, *deal.marks))))
    return deals


def _without_ranking(deal: Deal, said: list[Message]) -> Deal:
    """An event's stated ranking is not that of another set of boards."""
    if not (ranking := deal.own.tag("TotalScoreTable")):
        return deal
    board = Message("boards.board", label=deal.label, was=None)
    said.append(Message("boards.tags_dropped", board=board, names=(ranking.name,)))
    return with_tags(deal, [None if tag is ranking else tag for tag in deal.own.tags])
