"""What shares a board number with a result, and yet is not another table of its event."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from handrec.events.table_results import TableResult
from handrec.events.travellers import Traveller


def drop_repeats(board: Traveller) -> bool:
    """A table's own record repeats its row of a score table. True if one has another result than its row."""
    rows = {_seating(each): each for each in board.results if each.in_score_table and all(each.pairs)}
    differs = False
    for result in board.results if rows else ():
        if not result.in_score_table and (row := rows.get(_seating(result))):
            result.repeats = True
            if row.net == result.net and row.row.contract in (None, result.row.contract):
                row.record, row.lead = result.record, result.lead if row.lead is None else row.lead
            else:
                differs = True
    board.results = [each for each in board.results if not each.repeats]
    return differs


def _seating(result: TableResult) -> tuple[object, ...]:
    return result.occasion.section, result.occasion.date, result.pairs


def drop_model_lines(boards: Sequence[Traveller]) -> list[Traveller]:
    """Beside a list of results, a file that seats none of its pairs only shows how the boards can go.

    Returns the boards that had such a line.
    """
    listed = [each for board in boards for each in board.results if each.listed]
    lists = {each.occasion.file for each in listed}
    by_names = any(entrant.names for each in listed for entrant in each.entrants)

    def is_model(result: TableResult) -> bool:
        numbered = any(each.number for each in result.entrants)
        seated = numbered or result.room or all(result.teams) or (by_names and all(result.pairs))
        return not seated and result.occasion.file not in lists

    shared = [board for board in boards if any(each.listed for each in board.results)]
    lessons = {each.occasion.file for board in shared for each in board.results if is_model(each)}
    for board in shared:
        board.missing &= lists
    found = []
    for board in boards if lessons else ():
        kept = [each for each in board.results if not (each.occasion.file in lessons and is_model(each))]
        if len(kept) < len(board.results):
            found.append(board)
        board.results = kept
    return found


def evenings_apart(boards: Sequence[Traveller]) -> list[Traveller]:
    """Files that seat the same pairs at the same board numbers, with no cards in common, are two events."""
    unseen = [board for board in boards if not any(board.layout.hands)]
    by_file = {board: _by_file(board) for board in unseen}
    whole = {file for files in by_file.values() for file, results in files.items() if len(results) > 1}
    if len(whole) < 2 or not any(_seats_twice(board, whole) for board in unseen):
        return list(boards)
    parted = []
    for board in boards:
        files = by_file.get(board, {})
        for file in [each for each in files if each in whole]:
            results = files.pop(file)
            for result in results:
                event = ", ".join(filter(None, (result.occasion.event, file)))
                result.occasion = result.occasion._replace(evening=event)
            missing = board.missing & {file}
            parted.append(replace(board, occasion=results[0].occasion, results=results, missing=missing))
        if board in by_file:
            board.results = [each for results in files.values() for each in results]
            board.missing -= whole
        parted.append(board)
    return parted


def _by_file(board: Traveller) -> dict[str, list[TableResult]]:
    found = defaultdict(list)
    for result in board.results:
        found[result.occasion.file].append(result)
    return found


def _seats_twice(board: Traveller, files: set[str]) -> bool:
    first: dict[tuple[object, ...], str] = {}
    return any(
        first.setdefault((result.occasion.section, side, pair), result.occasion.file) != result.occasion.file
        for result in board.results
        for side, pair in enumerate(result.pairs)
        if pair and result.occasion.file in files
    )
