"""Build a head and a deal from the lines of one section."""

from collections.abc import Callable
from typing import Literal

from handrec.formats.chunks import MAX_REVOKES, TOO_MANY_REVOKES
from handrec.formats.fields import GatheredDeal, GatheredHead
from handrec.formats.text import keys, moves
from handrec.formats.text.escapes import unescape
from handrec.formats.text.keys import DEAL_VALUES, HEAD_VALUES, OF_ANY_HEAD, OF_HEAD, RECORD_ONLY, parse_key
from handrec.formats.text.lines import SourceLine
from handrec.formats.text.marks import MarkKeeper
from handrec.formats.text.sequences import PlayReader, read_auction
from handrec.formats.text.source import TextSource
from handrec.model.cards import Hand
from handrec.model.problems import Unreadable
from handrec.model.record import HEAD_PARTS, NO_SYSTEM, TOP, Figure, Figures, Given, Revoke, Spot, Tag
from handrec.model.seating import SEATS, SIDES
from handrec.model.spelling import figures, people, words
from handrec.model.spelling.contracts import parse_contract, parse_revoke
from handrec.model.spelling.hands import parse_hand
from handrec.model.spelling.words import SEAT_OF
from handrec.model.words import Message

MAX_COUNTS = 100

SectionKind = Literal["record", "match", "deal", "variation"]


class Section:
    """The head of a record or a match, a deal or a variation, taken in line by line."""

    def __init__(self, source: TextSource, kind: SectionKind, varies: "Section | None" = None) -> None:
        self.source, self.kind = source, kind
        self.head: GatheredHead = {}
        self.facts: GatheredDeal = {}
        self.players: list[str | None] = [None] * len(SEATS)
        self.tags: list[tuple[str, str, list[str]]] = []
        self.options: dict[str, str] = {}
        self.hands: list[Hand | None] = [None] * len(SEATS)
        self.counts: list[Figures] = []
        self.revokes: list[Revoke] = []
        self.has_deal = False
        self.keeper = MarkKeeper()
        self.play = PlayReader(source, self.keeper, (varies or self).hands)
        self.prose: list[SourceLine] = []

    def take(self, line: SourceLine) -> None:
        """Read one line. The offset of an `Unreadable` that comes out of here is in the section."""
        keeper = self.keeper
        if line.remarks:
            keeper.ahead = list(reversed(line.remarks))
        kind = line.kind
        if kind == "KEYED":
            self._keyed(line)
        elif kind == "TRICKS":
            self.play.take_run(line)
        elif kind == "TRICK":
            self.play.take_trick(line)
        elif kind == "ROW" and keeper.spot[0] == "tags":
            self.tags[-1][2].append(unescape(line.text[1:].strip()))
        elif kind == "OPENER":
            self.source.lines[TOP] = line
        elif kind != "TOP":
            self._stray(line)
        if line.remarks:
            keeper.reach(len(self.source.text))

    def take_after_fault(self, line: SourceLine) -> None:
        """Of a deal that cannot be read, the head is still needed, and so is `expect:`."""
        if line.kind != "KEYED":
            return
        key = parse_key(line.text.partition(":")[0]).word
        if key == "format":
            return
        if key in OF_HEAD or key == "expect":
            self.take(line)
        else:
            self.has_deal = True

    @property
    def takes_prose(self) -> bool:
        """Whether no key of the record has been read yet."""
        return self.kind == "record" and not self.source.lines

    def _stray(self, line: SourceLine) -> None:
        text = line.text.rstrip()
        if not self.takes_prose:
            raise Unreadable(keys.not_understood(text), line.offset, len(text))
        if suggestion := keys.near_miss(text, prose=True):
            raise Unreadable(suggestion, line.offset, len(text))
        self.prose.append(line)

    def _keyed(self, line: SourceLine) -> None:
        written, _, value = line.text.partition(":")
        key, name = parse_key(written)
        if self.kind == "match" or (key in RECORD_ONLY and self.kind != "record"):
            self._check_place(line, key)
        if key not in OF_HEAD:
            self.has_deal = True
        try:
            _READERS[key](self, line, value.strip(), name)
        except Unreadable as fault:
            value, offset = line.value()
            length = fault.length or len(value)
            raise Unreadable(fault.message, offset + fault.offset, length, fault.rule) from None

    def _check_place(self, line: SourceLine, key: str) -> None:
        if key in RECORD_ONLY:
            message = Message("errors/lines.record_only", key=key)
        elif self.kind == "match" and key not in OF_ANY_HEAD:
            message = Message("errors/lines.deal_only")
        else:
            return
        raise Unreadable(message, line.offset, len(key))

    def _enter(self, spot: Spot, line: SourceLine, arrive: bool = True) -> None:
        """Note where a line stands. No line may be given twice."""
        if self.source.lines.setdefault(spot, line) is not line:
            key = line.text[: line.text.index(":") + 1]
            first = self.source.span(self.source.lines[spot].offset).line
            message = Message(
                "errors/lines.repeated", key=key, line=first, of_a_deal=spot[0] not in HEAD_PARTS
            )
            raise Unreadable(message, line.offset - line.value()[1], len(key))
        if arrive:
            self.keeper.arrive(spot)

    def _read_head_value(self, line: SourceLine, value: str, name: str) -> None:
        self._enter((name, 0), line)
        self.head.update(HEAD_VALUES[name](value))

    def _read_deal_value(self, line: SourceLine, value: str, name: str) -> None:
        self._enter((name, 0), line)
        self.facts.update(DEAL_VALUES[name](value))

    def _read_title(self, line: SourceLine, value: str, name: str) -> None:
        """Below the record's head, a title belongs to the line that opens its section."""
        self._enter(("title", 0), line, arrive=False)
        if self.kind != "record" and "title" in self.head:
            raise Unreadable(Message("errors/lines.second_title"))
        self.keeper.arrive(("title", 0) if self.kind == "record" else TOP)
        self.head["title"] = unescape(value)

    def _read_hand(self, line: SourceLine, value: str, name: str) -> None:
        seat = SEAT_OF[name.upper()]
        self._enter(("hands", seat), line)
        self.hands[seat] = None if value in ("?", "-") else parse_hand(value)

    def _read_format(self, line: SourceLine, value: str, name: str) -> None:
        self._enter(("format", 0), line, arrive=False)
        words.check_format(words.parse_number(value))

    def _read_player(self, line: SourceLine, value: str, name: str) -> None:
        seat = SEAT_OF[name] if name in SEAT_OF else words.parse_seat(name)
        self._enter(("players", seat), line)
        self.players[seat] = unescape(value)

    def _read_players(self, line: SourceLine, value: str, name: str) -> None:
        for seat, player in enumerate(people.parse_players(value)):
            if player is not None:
                self._enter(("players", seat), line)
                self.players[seat] = unescape(player)

    def _read_team(self, line: SourceLine, value: str, name: str) -> None:
        side, teams = words.parse_side(name), list(self.head.get("teams", [None] * len(SIDES)))
        self._enter(("teams", side), line)
        teams[side] = unescape(value)
        self.head["teams"] = tuple(teams)

    def _read_system(self, line: SourceLine, value: str, name: str) -> None:
        names = list(self.head.get("system", NO_SYSTEM))
        for side in [words.parse_side(name)] if name else range(len(SIDES)):
            self._enter(("system", side), line, arrive=False)
            names[side] = words.parse_system(unescape(value))
        self.keeper.arrive(("system", 0))
        self.head["system"] = tuple(names)

    def _read_passed(self, line: SourceLine, value: str, name: str) -> None:
        seat, earlier = words.parse_seat(name), self.facts.get("passed", ())
        if any(given.seat == seat for given in earlier):
            raise Unreadable(Message("errors/people.passed_twice", who=SEATS[seat]))
        self._enter(("passed", len(earlier)), line)
        self.facts["passed"] = (*earlier, Given(seat, people.passed_cards(moves.cards_of(value))))

    def _read_tag(self, line: SourceLine, value: str, name: str) -> None:
        if not name:
            raise Unreadable(Message("errors/lines.nameless_tag"))
        self._enter(("tags", len(self.tags)), line)
        self.tags.append((unescape(name), unescape(value), []))

    def _read_option(self, line: SourceLine, value: str, name: str) -> None:
        name = words.option_name(unescape(name))
        if name in self.options:
            raise Unreadable(Message("errors/lines.repeated_option", name=name))
        self._enter(("options", len(self.options)), line)
        self.options[name] = unescape(value)

    def _read_contract(self, line: SourceLine, value: str, name: str) -> None:
        if line.remarks:
            self.keeper.reach(line.value()[1])  # a question may stand between the key and the contract
        self._enter(("contract", 0), line, arrive=False)
        self.keeper.arrive(("contract", 0), move="auction" not in self.facts)
        self.facts["contract"], declarer, self.facts["swapped"] = parse_contract(value)
        if declarer is not None:
            self._enter(("declarer", 0), line, arrive=False)
            self.facts["declarer"] = declarer

    def _read_revoke(self, line: SourceLine, value: str, name: str) -> None:
        if len(self.revokes) == MAX_REVOKES:
            raise Unreadable(TOO_MANY_REVOKES, rule="limit")
        self._enter(("revokes", len(self.revokes)), line)
        self.revokes.append(parse_revoke(value))

    def _read_bids(self, line: SourceLine, value: str, name: str) -> None:
        self._enter(("bids", 0), line, arrive=False)
        self.facts["bids"] = self._spoken("bids", 0, line, "E 3, S nil, W 4, N 5")

    def _read_points(self, line: SourceLine, value: str, name: str) -> None:
        if len(self.counts) == MAX_COUNTS:
            raise Unreadable(Message("errors/sizes.counts", most=MAX_COUNTS), rule="limit")
        self._enter(("points", len(self.counts)), line, arrive=False)
        said = sum(map(len, self.counts))
        self.counts.append(self._spoken("points", said, line, "N 9, E 5, S 16, W 10"))

    def _spoken(self, part: str, before: int, line: SourceLine, example: str) -> Figures:
        value, offset = line.value()
        said: list[Figure] = []
        for figure, start, _ in figures.scan_figures(value, example, bids=part == "bids"):
            self.keeper.reach(offset + start)
            self.keeper.arrive((part, before + len(said)), move=True)
            said.append(figure)
        if not said:
            raise Unreadable(Message("errors/values.needs_a_value", example=example))
        return tuple(said)

    def _read_auction(self, line: SourceLine, value: str, name: str) -> None:
        self._enter(("auction", 0), line, arrive=False)
        self.facts["first_caller"], self.facts["auction"] = read_auction(line, self.keeper)

    def _read_lead(self, line: SourceLine, value: str, name: str) -> None:
        self._enter(("lead", 0), line, arrive=False)
        self.play.take_lead(line)

    def _read_play(self, line: SourceLine, value: str, name: str) -> None:
        self._enter(("play", 0), line, arrive=False)

    def head_fields(self) -> GatheredHead:
        fields = self.head.copy()
        if self.players.count(None) < len(SEATS):
            fields["players"] = tuple(self.players)
        if self.tags:
            fields["tags"] = tuple([Tag(name, value, tuple(rows)) for name, value, rows in self.tags])
        if self.options:
            fields["options"] = tuple(self.options.items())
        return fields

    def deal_fields(self) -> GatheredDeal:
        fields = self.facts | self.play.fields()
        fields["hands"] = tuple(self.hands)
        fields["points"], fields["revokes"] = tuple(self.counts), tuple(self.revokes)
        return fields


_READERS: dict[str, Callable[[Section, SourceLine, str, str], None]] = {
    **dict.fromkeys(HEAD_VALUES, Section._read_head_value),
    **dict.fromkeys(DEAL_VALUES, Section._read_deal_value),
    **dict.fromkeys(map(str.lower, SEAT_OF), Section._read_hand),
    "title": Section._read_title,
    "format": Section._read_format,
    "player": Section._read_player,
    "players": Section._read_players,
    "team": Section._read_team,
    "system": Section._read_system,
    "passed": Section._read_passed,
    "tag": Section._read_tag,
    "option": Section._read_option,
    "bids": Section._read_bids,
    "points": Section._read_points,
    "auction": Section._read_auction,
    "contract": Section._read_contract,
    "lead": Section._read_lead,
    "play": Section._read_play,
    "revoke": Section._read_revoke,
}
