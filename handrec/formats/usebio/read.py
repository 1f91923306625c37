"""Build a deal for each board, with its traveller, and one more for each table whose play was recorded."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import unquote

from handrec.formats import lin
from handrec.formats.chunks import Chunk, Entry, bare_head, file_error, ready
from handrec.formats.stream import MB, whole
from handrec.formats.usebio.rows import ElementRow, Participants, line_cells, table
from handrec.formats.usebio.tree import Element, read_tree
from handrec.model.cards import Hand, holder
from handrec.model.problems import HandrecError, Problem, Span, Unreadable, errors_in
from handrec.model.record import Deal, Head, Spot, Tag
from handrec.model.seating import left_of
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import parse_card, parse_label, parse_seat
from handrec.model.words import Message

LARGEST = 32 * MB

_SCORINGS = {
    **dict.fromkeys(("MP_PAIRS", "MATCH_POINTS", "INDIVIDUAL", "PAIRS", ""), "MP"),
    **dict.fromkeys(("BUTLER_PAIRS", "BUTLER"), "IMP;Butler-2"),
    **dict.fromkeys(("CROSS_IMP", "CROSS_IMPS"), "IMP;Cross2"),
    **dict.fromkeys(("IMPS", "TEAMS", "TEAMS_OF_FOUR", "SWISS_TEAMS"), "IMP"),
    "PAB": "BAM",
    "SWISS_PAIRS": "Swiss pairs",
}
_SUITS = ("SPADES", "HEARTS", "DIAMONDS", "CLUBS")
_NO_HANDS: tuple[Hand | None, ...] = (None,) * 4


@dataclass
class BoardSource:
    line: int
    hands_line: int | None = None
    rows: dict[int, Sequence[ElementRow]] = field(
        default_factory=dict
    )  # of each table, by its place in the tags
    left_out: Message | None = None  # what the file holds, and a record does not
    format = "usebio"

    def locate(self, spot: Spot) -> Span:
        return Span(self.hands_line if spot[0] == "hands" and self.hands_line else self.line, 1)

    def locate_row(self, spot: Spot, line: int) -> Span:
        return Span(self.rows[spot[1]][line].element.line, 1)


class _Under(NamedTuple):
    session: str = ""
    section: str = ""
    match: Element | None = None


def _walk(element: Element, place: _Under) -> Iterator[tuple[Element, _Under]]:
    """Each list of participants, set of hands and played board, with what it stands under."""
    for child in element.children:
        if child.name in ("PARTICIPANTS", "HANDSET", "BOARD"):
            yield child, place
        if child.name == "SESSION":
            yield from _walk(child, place._replace(session=child.get("SESSION_ID")))
        elif child.name == "SECTION":
            yield from _walk(child, place._replace(section=child.get("SECTION_ID")))
        elif child.name == "MATCH":
            yield from _walk(child, place._replace(match=child))
        elif child.name == "BOARD":  # whose closing tag may be lost
            yield from _walk(child, place)


def _scoring(event: Element) -> str:
    kind, method = event.get("EVENT_TYPE").upper(), event.get("BOARD_SCORING_METHOD").upper()
    if method == "IMPS" and kind in ("BUTLER_PAIRS", "CROSS_IMP"):
        method = ""
    if method == "IMPS" and kind == "PAIRS":
        named = {each.name for line in event.within("TRAVELLER_LINE") for each in line.children}
        method = "BUTLER" if "NS_BUTLER_POINTS" in named else method
        method = "CROSS_IMPS" if "NS_CROSS_IMP_POINTS" in named else method
    name = kind if kind == "SWISS_PAIRS" else method or kind
    return _SCORINGS.get(name, name.replace("_", " ").capitalize())


def _date(text: str) -> str | None:
    found = re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", text)
    return f"{found[3]}.{found[2]:0>2}.{found[1]:0>2}" if found else text or None


def _label(board: Element) -> str:
    return re.sub(r"^0+(?=\d)", "", parse_label(board.get("BOARD_NUMBER")))


def _hands(board: Element) -> tuple[Hand | None, ...]:
    hands = list(_NO_HANDS)
    for hand in board.each("HAND"):
        seat, suits = parse_seat(hand.get("DIRECTION")), [hand.get(suit).strip("-") for suit in _SUITS]
        if hands[seat]:
            raise Unreadable(Message("errors/usebio.hand_twice", seat=seat))
        hands[seat] = parse_hand(".".join(suits).replace(" ", "")) if any(suits) else None
    return tuple(hands)


class _Event:
    def __init__(self, root: Element, event: Element, head: Head) -> None:
        self.event, self.head, self.scoring = event, head, _scoring(event)
        self.problems: list[Problem] = []
        found = [*_walk(event, _Under()), *((each, _Under()) for each in root.each("HANDSET"))]
        sessions = {place.session for each, place in found if each.name == "BOARD"}
        sections = {place.section for each, place in found if each.name == "BOARD"}
        self.participants: dict[str, Participants] = defaultdict(lambda: Participants(self.scoring))
        self.dealt: dict[_Under, dict[str, Element]] = defaultdict(dict)
        self.played: list[tuple[str, Element, _Under]] = []
        for each, place in found:
            place = place._replace(
                session=place.session if len(sessions) > 1 else "",
                section=place.section if len(sections) > 1 else "",
            )
            if each.name == "PARTICIPANTS":
                self.participants[place.session].add(each, place.section)
            elif each.name == "HANDSET":
                self.dealt[place].update(self._labelled(each.within("BOARD")))
            else:
                self.played += [(label, board, place) for label, board in self._labelled([each])]
        club = next((each.get("CLUB_NAME") for each in root.each("CLUB")), "")
        title = event.get("EVENT_DESCRIPTION") or event.get("TITLE")
        self.own = Head(event=title or None, site=club or None, date=_date(event.get("DATE")))

    def _labelled(self, boards: Iterable[Element]) -> Iterator[tuple[str, Element]]:
        for board in (each for each in boards if not each.damaged):
            try:
                if not board.get("BOARD_NUMBER"):
                    raise Unreadable(Message("errors/usebio.no_number"))
                yield _label(board), board
            except Unreadable as fault:
                self.problems.append(Problem(fault.rule, fault.message, Span(board.line, 1)))

    def _cards(self, label: str, place: _Under) -> Element | None:
        nearest = _Under(place.session, place.section), _Under(place.session), _Under()
        return next((self.dealt[each][label] for each in nearest if label in self.dealt.get(each, ())), None)

    def entries(self) -> Iterator[Entry]:
        boards: dict[tuple[str, str, Element | None], dict[object, ElementRow]] = defaultdict(dict)
        for label, board, place in self.played:
            rows = boards[place.session, label, self._cards(label, place)]
            for key, row in self._rows(board, place):
                rows.setdefault(key, row)
        used = {cards for _, _, cards in boards}
        for place, dealt in self.dealt.items():
            boards |= {(place.session, label, each): {} for label, each in dealt.items() if each not in used}
        unranked = dict(self.participants)
        for session, label, cards in sorted(boards, key=lambda key: (key[0], len(key[1]), key[1])):
            lines = list(boards[session, label, cards].values())
            ranked = unranked.pop(session, None) or unranked.pop("", None) if lines else None
            yield from self._board(label, session, cards, lines, ranked)
        for session, ranked in unranked.items():
            if ranked.rows:
                yield from self._board(None, session, None, [], ranked)

    def _rows(self, board: Element, place: _Under) -> Iterator[tuple[object, ElementRow]]:
        """Each with what tells it from the others. A match may be listed once for each of its teams."""
        datum = {"ButlerDatum": board.get("BOARD_AVERAGE")}
        if place.match is None:
            for line in _lines(board):
                yield line, ElementRow(line_cells(line, place.section) | datum, line)
            return
        teams = self.participants.get(place.session) or self.participants[""]
        for row in teams.match_rows(place.match, _lines(board), place.section):
            home, away = row.cells["TeamId_Home"], row.cells["TeamId_Away"]
            seated = (home, away) if row.cells["Room"] == "Open" else (away, home)
            yield (row.cells["Round"], seated), row

    def _tags(self, session: str) -> list[Tag]:
        kind = self.event.get("EVENT_TYPE").upper()
        stated = {
            "Scoring": self.scoring,
            "Competition": "Teams" if "TEAMS" in kind else "Individuals" if kind == "INDIVIDUAL" else "Pairs",
            "Winners": self.event.get("WINNER_TYPE"),
            # A session with a ranking of its own is an event of its own.
            "Stage" if session in self.participants and "" not in self.participants else "Session": session,
        }
        return [Tag(name, value) for name, value in stated.items() if value]

    def _board(
        self,
        label: str | None,
        session: str,
        cards: Element | None,
        rows: list[ElementRow],
        ranked: Participants | None,
    ) -> Iterator[Entry]:
        source = BoardSource(
            (rows[0].element if rows else cards or self.event).line, cards.line if cards else None
        )
        tags, problems = self._tags(session), list[Problem]()
        own = replace(self.own, tags=tuple(tags))
        records = [entry for row in rows for entry in _recorded(row, label, self.head, own)]
        hands = next((each.deal.hands for each in records if each.deal), _NO_HANDS)
        try:
            hands = _hands(cards) if cards else hands
        except Unreadable as fault:  # the scores count without the cards
            yield Entry(None, (Problem(fault.rule, fault.message, source.locate(("hands", 0))),))
        problems += filter(None, (_wrong_lead(row, hands) for row in rows))
        by_vps = any(each.get("TEAM_SCORE") for each in self.event.within("MATCH")) if ranked else False
        ranking = ranked.ranking(by_victory_points=by_vps) if ranked else []
        for name, lines in (("ScoreTable", rows), ("TotalScoreTable", ranking)):
            if lines:
                source.rows[len(tags)] = lines
                tags.append(table(name, lines))
        deal = Deal(self.head, own=replace(own, tags=tuple(tags)), label=label, hands=hands, source=source)
        yield Entry(deal, tuple(problems))
        yield from records


def _lines(board: Element) -> list[Element]:
    """Those that say anything."""
    return [each for each in board.each("TRAVELLER_LINE") if any(child.text for child in each.children)]


def _wrong_lead(row: ElementRow, hands: Sequence[Hand | None]) -> Problem | None:
    with suppress(Unreadable):
        if row.cells["Lead"]:
            lead, leader = parse_card(row.cells["Lead"]), left_of(parse_seat(row.cells["Declarer"]))
            if (seat := holder(hands, lead)) not in (None, leader):
                message = Message("errors/usebio.wrong_lead", card=lead, leader=leader, holder=seat)
                return Problem("listed", message, Span(row.element.line, 1), "warning")
    return None


def _recorded(row: ElementRow, label: str | None, head: Head, own: Head) -> Iterator[Entry]:
    """A line's own deal. One that cannot be read takes nothing from the line."""
    text, cells, span = unquote(row.element.get("LIN_DATA")), row.cells, Span(row.element.line, 1)
    source = BoardSource(row.element.line)
    for chunk in lin.split([text], head.game) if text else ():
        for deal, problems in chunk.parse():
            if not deal or errors_in(problems):
                yield Entry(None, tuple(replace(each, span=span, severity="warning") for each in problems))
                continue
            players = tuple((name and re.sub(r"#\d*$", "", name)) or None for name in deal.own.players)
            section = [Tag("Section", cells["Section"])] if cells["Section"] else []
            pairs = cells["PairId_NS"] or None, cells["PairId_EW"] or None
            seated = replace(own, players=players, pairs=pairs, tags=(*own.tags, *section))
            deal = replace(deal, head=head, own=seated, label=label, opens_record=False, source=source)
            if _is_other_contract(deal.auction, cells["Contract"]):
                warning = Problem("listed", Message("errors/usebio.other_contract"), span, "warning")
                # Its count of tricks is the line's, and does not fit the cards that were played.
                yield Entry(replace(deal, claim=None), (warning,))
            else:
                yield Entry(deal)


def _is_other_contract(auction: Sequence[str], contract: str) -> bool:
    bids = [call for call in auction if call[0].isdecimal()]
    return bool(bids and contract) and bids[-1][:2] != contract.replace(" ", "")[:2]


def split(blocks: Iterable[str], game: str | None = None) -> Iterator[Chunk]:
    piece = whole(blocks, Message("errors/usebio.one_file"), LARGEST)
    try:
        if piece.fault:
            raise HandrecError(piece.fault)
        document, problems = read_tree(piece.text)
    except HandrecError as fault:
        yield file_error(fault.problems[0])
        return
    entries: list[Entry] = []
    for root in document.children:
        for element in root.each("EVENT") or [Element("EVENT", {}, root.line)]:
            event = _Event(root, element, bare_head(game))
            entries += event.entries()
            problems += event.problems
    if not (entries or problems):
        problems.append(Problem("unsupported", Message("errors/usebio.nothing"), Span(1, 1)))
    yield from map(file_error, problems)
    first = next((each.deal for each in entries if each.deal), None)
    for deal, found in entries:
        if deal and deal is first and isinstance(deal.source, BoardSource):
            if unread := tuple(dict.fromkeys(document.unread())):
                deal.source.left_out = Message("errors/usebio.left_out", names=unread[:40])
            deal = replace(deal, opens_record=True)
        yield ready(Entry(deal, found))
