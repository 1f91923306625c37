"""Put a diagram's parts together as a deal."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from handrec.formats.chunks import Chunk, Entry, bare_head, file_error, ready
from handrec.formats.diagram.auction import has_a_header, with_auction
from handrec.formats.diagram.captions import check_results, lift_captions, with_captions
from handrec.formats.diagram.grid import MOST_LINES, WIDEST, Grid, Place
from handrec.formats.diagram.hands import MOST_HANDS, Reading, fits_the_pack, readings, seated
from handrec.formats.diagram.leftovers import POINT_COUNT, lift_point_counts, with_the_rest
from handrec.formats.diagram.phrases import SEAT, STRAIN
from handrec.formats.stream import DEAL_LIMIT, whole
from handrec.model.cards import RANKS
from handrec.model.problems import Problem, Span
from handrec.model.record import Deal, Head
from handrec.model.seating import ALL_SEATS
from handrec.model.spelling.words import SEAT_WORD, parse_seat, parse_strain
from handrec.model.words import Message

_ON_LEAD = re.compile(rf"(?i)\b({SEAT}) (?:is )?(?:to lead|on lead|to play|leads)\b")
_TRUMPS = re.compile(
    rf"(?i)({STRAIN}) (?:are |is |as )?trumps?\b|\btrumps?(?: are)? ?:? {{1,3}}({STRAIN})"
    r"|\b(no[ -]?trumps?|nt)\b"
)

_OPENS_A_BOARD = re.compile(r"\W*+(?i:board)\b\W*+\d++(?! (?!of |dealer|dlr|vul)[a-z])|\s*+\d++\.\s*+$")
_OF_A_TEXT_RECORD = re.compile(rf"(?i)\s*+(?:(?:play|bids)\s*:|{SEAT_WORD}\s*:[^♠]*+♠[^♥]*+♥)")
_ONLY_IN_A_RECORD = re.compile(r"(?i)^\s*+(?:play|bids|auction)\s*:|[{#]")
_OF_THE_SETTING = re.compile(r"(?i)\b(?:deal(?:er|s)|dlr|vul)")
_START = Place(0, 0, 1)


def _stated(grid: Grid, part: str, pattern: re.Pattern[str], read: Callable[[str], int]) -> int | None:
    """A caption outranks the prose, which is left whole. Two of a kind must agree."""
    captions, prose = list[tuple[Place, re.Match[str]]](), list[tuple[Place, re.Match[str]]]()
    for row, text in enumerate(grid.rows):
        for found in pattern.finditer(text):
            start, end = found.span()
            runs_on = re.search(r"\w ?$", text[max(0, start - 2) : start]) or re.match(
                r" ?\w", text[end : end + 2]
            )
            (prose if runs_on else captions).append((Place(row, start, end), found))
    said = [(place, found[0], read(found[found.lastindex or 0])) for place, found in captions or prose]
    if not said:
        return None
    grid.places[part, 0], first, value = said[0]
    for place, text, _ in [each for each in said if each[2] != value][:1]:
        line = grid.first_line + said[0][0].row
        grid.report(place, Message("errors/diagrams.captions_differ", text=text, other=first, line=line))
    for place, _ in captions:
        grid.lift(place._replace(end=place.end + grid.rows[place.row].startswith((".", ","), place.end)))
    return value


def with_ending(grid: Grid, deal: Deal) -> Deal:
    on_lead = _stated(grid, "ending", _ON_LEAD, parse_seat)
    return replace(deal, ending=True, on_lead=on_lead, trumps=_stated(grid, "trumps", _TRUMPS, parse_strain))


def _boards(lines: list[str]) -> list[tuple[int, int]]:
    """A hand record has a diagram under each board's number, and may put the dealer above that."""
    opens = [at for at, line in enumerate(lines) if _OPENS_A_BOARD.match(line)]

    def captions_above(at: int) -> int:
        return len(list(takewhile(_OF_THE_SETTING.search, reversed(lines[max(0, at - 2) : at]))))

    most = captions_above(opens[0]) if opens else 0
    starts = [max(last + 1, at - min(most, captions_above(at))) for last, at in pairwise(opens)]
    return list(pairwise([0, *starts, len(lines)]))


def _is_a_text_record(lines: list[str]) -> bool:
    """It may list its hands as a diagram does, but has no point counts beside them, and no bare auction."""
    signs = [line for line in lines if _OF_A_TEXT_RECORD.match(line)]
    if not signs or any(POINT_COUNT.search(re.split("[{#]", line)[0]) for line in signs):
        return False
    return any(map(_ONLY_IN_A_RECORD.search, lines)) or not any(map(has_a_header, lines))


def looks_like_one(start: str) -> bool:
    lines = [line[:WIDEST] for line in start.split("\n")]
    if _is_a_text_record(lines):
        return False
    lines = lines[:MOST_LINES]
    grid = Grid(lines[: _boards(lines)[0][1]], 1)
    _around_the_hands(grid, Deal())
    return any(
        sum(len(stack.places) > 2 for stack in each) > 1 or each[0].hand.size > 11 for each in readings(grid)
    )


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, Message("errors/diagrams.a_file_of_diagrams"), DEAL_LIMIT)
    if piece.fault:
        yield file_error(piece.fault)
        return
    lines = piece.text.split("\n")
    for start, end in _boards(lines):
        if end - start > MOST_LINES or max(map(len, lines[start:end])) > WIDEST:
            message = Message("errors/diagrams.too_large", lines=MOST_LINES, characters=WIDEST)
            yield file_error(Problem("limit", message, Span(start + 1, 1)))
        else:
            yield ready(_read(Grid(lines[start:end], start + 1), bare_head(game), first=not start))


def _around_the_hands(grid: Grid, deal: Deal) -> Deal:
    """Much of this could be taken for cards, so it is lifted first."""
    lift_point_counts(grid)
    captions = lift_captions(grid)
    deal = with_auction(grid, with_captions(deal, captions))
    check_results(grid, deal, captions)
    return deal


def _read(grid: Grid, head: Head, *, first: bool) -> Entry:
    deal = _around_the_hands(grid, Deal(head, opens_record=first, source=grid))
    if reading := _the_reading(grid):
        deal = _with_hands(grid, deal, reading)
    deal = with_the_rest(grid, deal)
    return Entry(deal, tuple(sorted(grid.problems, key=lambda problem: problem.span[:2])))


def _the_reading(grid: Grid) -> Reading | None:
    """The one that fits the pack. If none does, the nearest, so that the replay can say what is wrong."""
    found = readings(grid)
    fitting = {tuple(stack.hand for stack in each): each for each in reversed(found) if fits_the_pack(each)}
    whole_deals = [each for hands, each in fitting.items() if hands[0].size == len(RANKS)]
    best = whole_deals or list(fitting.values()) or sorted(found, key=_distance_from_a_deal)[:1]
    if not best:
        grid.report(_START, Message("errors/diagrams.no_hands"))
    elif len(best[0]) > MOST_HANDS:
        grid.report(
            best[0][MOST_HANDS].places[0], Message("errors/diagrams.too_many_hands", hands=len(best[0]))
        )
    elif len(best) > 1:
        one, other = next((a, b) for a, b in zip(*best[:2], strict=False) if a.hand != b.hand)
        run_together = one.places[0].end - one.places[0].start == 1 and one.row == other.row
        grid.report(one.places[0], Message("errors/diagrams.two_readings", run_together=run_together))
    else:
        return best[0]
    return None


def _distance_from_a_deal(reading: Reading) -> tuple[int, int]:
    held = 0
    for stack in reading:
        held |= stack.hand.cards
    return sum(abs(stack.hand.size - len(RANKS)) for stack in reading), -held.bit_count()


def _with_hands(grid: Grid, deal: Deal, reading: Reading) -> Deal:
    for stack in reading:
        for place in [*stack.places, *(cell.below for cell in stack.cells if cell and cell.below)]:
            grid.lift(place)
    found = seated(grid, reading)
    if found is None:
        grid.report(reading[0].places[0], Message("errors/diagrams.whose_hands"))
        return deal
    stacks, names = found
    grid.places |= {("hands", seat): stack.places[0] for seat, stack in stacks.items()}
    for seat, stack in stacks.items():
        grid.holdings |= {(seat, suit): cell.place for suit, cell in enumerate(stack.cells) if cell}
    hands = tuple(stacks[seat].hand if seat in stacks else None for seat in ALL_SEATS)
    deal = replace(deal, hands=hands, own=Head(players=tuple(names)))
    return with_ending(grid, deal) if _is_an_ending([stack.hand.size for stack in reading]) else deal


def _is_an_ending(sizes: Sequence[int]) -> bool:
    """One or two hands of twelve cards are more likely to have lost a card."""
    return max(sizes) < (len(RANKS) if len(sizes) > 2 and len(set(sizes)) == 1 else len(RANKS) - 1)
