"""Write PBN, in export form where it fits. The deals come filled in with what the replay found."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from handrec.formats.boards import board_label, note_text, without_unheld
from handrec.formats.chunks import Losses
from handrec.formats.pbn import export_form
from handrec.formats.pbn.board_text import ITEM, SPOTS
from handrec.formats.pbn.ptn import is_other_game
from handrec.formats.pbn.remarks import HEADER
from handrec.formats.pbn.sections import ALERT_NOTE
from handrec.formats.pbn.tags import SYSTEM_TAGS
from handrec.formats.stream import MB
from handrec.model.cards import CODES, NO_SMALL, STRAINS, UNKNOWN, dotted, is_real
from handrec.model.contracts import PASS, auction_is_over, trumps_named
from handrec.model.pack import pack_for
from handrec.model.record import TOP, Deal, Mark, Spot, Tag
from handrec.model.seating import (
    ALL_SEATS,
    NORTH,
    PARTNERSHIPS,
    SEAT_NAMES,
    SEATS,
    SIDES,
    WEST,
    Seat,
    left_of,
    seat_code,
    steps_between,
)
from handrec.model.spelling.contracts import result_words
from handrec.model.spelling.figures import figure_words
from handrec.model.tables import cells_of, is_table
from handrec.model.words import Message

LONGEST_LINE = 250

MAX_NOTES = 32
_CALLS = {PASS: "Pass"}

_RESERVED = {name.lower() for name in (*SPOTS, "Note") if name not in ("Result", "Score")}


class Pen:
    """Holds the marks that are still to be written, and watches the export form."""

    def __init__(self, deal: Deal, losses: Losses) -> None:
        self.losses = losses
        self.marks: dict[Spot, list[Mark]] = defaultdict(list)
        for mark in deal.marks:
            self.marks[mark.spot].append(mark)
        self.in_form = True  # so far, all fits the export form

    def tag(self, name: str, value: str, *spots: Spot) -> list[str]:
        plain = re.sub(r"[\x00-\x1f]", " ", value)
        if plain == "#" or plain.startswith("##"):
            plain = " " + plain  # or it would stand for an earlier board's value
        self.losses.note(Message("errors/losses.tag_characters"), plain != value)
        self.in_form = self.in_form and export_form.value_fits(name, plain)
        return [
            f"[{name} {_quoted(export_form.spelt_suits(plain))}]",
            *(line for spot in spots for line in self.comments(spot)),
        ]

    def comments(self, spot: Spot) -> list[str]:
        return list(filter(None, map(self.comment, self.marks.pop(spot, ()))))

    def comment(self, mark: Mark) -> str | None:
        if mark.kind not in ("note", "question", "explanation", "comment"):
            return None
        text = re.sub(r"[\x00-\x08\x0b-\x1f]", " ", export_form.spelt_suits(note_text(mark))).expandtabs()
        if mark.kind == "comment" and "\n" not in text and len(text) < LONGEST_LINE:
            return text if text.startswith("%") and not HEADER.match(text) else f"; {text}".rstrip()
        self.losses.note(Message("errors/losses.question_as_comment"), mark.kind == "question")
        self.losses.note(Message("errors/losses.brace_in_note"), "}" in text)
        text = "\n".join(map(_wrapped, text.replace("}", ")").split("\n")))
        text = re.sub(r'\n(?=\[\w++ ?")', "\n ", text)  # so that no reader takes the line for a tag
        return ("{\n" if text[:1].isspace() else "{") + text + "}"

    def row(self, text: str) -> str:
        """A line of a table. What would open a tag or a comment there is put in quotes."""
        line = re.sub(r"[\x00-\x1f]", " ", export_form.spelt_suits(text).expandtabs()).strip()
        if all(item[0][0] == '"' for item in ITEM.finditer(line)):
            return line
        return " ".join(
            cell if re.fullmatch(r'[^\s\[{;%"]+', cell) else _quoted(cell) for cell in cells_of(line)
        )


def _wrapped(line: str) -> str:
    """A line that is too long is broken between words."""
    if len(line) < LONGEST_LINE:
        return line
    return "\n".join(part.strip() for part in re.findall(r"\S.{0,77}(?!\S)|\S{1,240}", line))


def _quoted(text: str) -> str:
    return '"' + re.sub(r'\\(?=[\\"]|$)|"', r"\\\g<0>", text) + '"'


class _MoveWriter:
    """Spells the moves of one section, and numbers the notes that they point to."""

    def __init__(self, name: str, pen: Pen) -> None:
        self.name, self.pen = name, pen
        self.notes: list[str] = []

    def move(self, spot: Spot, move: str) -> str:
        """A move with its marks, and the space or line end after them."""
        marks = self.pen.marks.pop(spot, [])
        if not marks:
            return move + " "
        if any(mark.kind == "accepted" for mark in marks):
            move = ("^I " if spot[0] == "auction" else "^L ") + move
        alerted = any(mark.kind == "alert" for mark in marks)
        explained = [mark for mark in marks if mark.kind == "explanation"][:1]
        self.pen.losses.note(Message("errors/losses.explained_alert"), alerted and explained)
        text = " ".join(explained[0].text.split()) if explained else ALERT_NOTE
        if (explained or alerted) and (number := self._note_number(text)):
            move += f" ={number}="
            marks = [mark for mark in marks if mark not in explained]
        move += "".join(f" ${nag}" for nag in sorted(int(mark.text) for mark in marks if mark.kind == "nag"))
        comments = list(filter(None, map(self.pen.comment, marks)))
        return "\n".join([move, *comments, ""]) if comments else move + " "

    def _note_number(self, text: str) -> int | None:
        """None if there is no room for such a note."""
        if text not in self.notes:
            if len(text) >= LONGEST_LINE - 20 or len(self.notes) >= MAX_NOTES:
                return None
            self.notes.append(text)
        return self.notes.index(text) + 1

    def lines(self, first: Seat | None, moves: list[str], *, stops_short: bool) -> list[str]:
        lines = self.pen.tag(self.name, seat_code(first) or "?")
        lines += ["".join(moves[at : at + 4]).rstrip() for at in range(0, len(moves), 4)]
        if stops_short:
            lines.append("*")
        return lines + [self.pen.tag("Note", f"{at}:{text}")[0] for at, text in enumerate(self.notes, 1)]


def auction_lines(deal: Deal, pen: Pen) -> list[str]:
    awaited, section = _awaits(deal, "auction"), _MoveWriter("Auction", pen)
    if not deal.auction and not awaited:
        return []
    first = deal.dealer if deal.first_caller is None else deal.first_caller
    pen.in_form = pen.in_form and first is not None and first == deal.dealer
    calls = [section.move(("auction", at), _CALLS.get(call, call)) for at, call in enumerate(deal.auction)]
    if awaited:
        calls.append("+")
    return section.lines(first, calls, stops_short=not awaited and not auction_is_over(deal.auction))


def play_lines(deal: Deal, pen: Pen) -> list[str]:
    awaited, section = _awaits(deal, "play"), _MoveWriter("Play", pen)
    leaders = [leader for leader in deal.leaders if leader is not None]
    first = _first_column(deal, leaders[0] if leaders else deal.on_lead)
    if first is None or len(leaders) < len(deal.leaders):
        pen.losses.note(Message("errors/losses.play_without_leaders"), deal.play)
        return []
    if not (deal.play or deal.ending or awaited):
        return []
    cells = _cells(deal, section, first, leaders)
    if awaited:
        cells += [] if len(deal.play) % 4 else ["- "] * 4
        cells[len(cells) - 4 + steps_between(first, _next_to_play(deal, (leaders or [first])[-1]))] = "+ "
    # After a `*`, a count of the tricks won so far would be a claim.
    goes_on = awaited or (deal.details().tag("Result") and not deal.result and deal.claim is None)
    return section.lines(first, cells, stops_short=not goes_on and len(deal.play) != 52)


def _awaits(deal: Deal, part: str) -> bool:
    return any(mark.kind == "awaited" and mark.text == part for mark in deal.marks)


def _first_column(deal: Deal, leader: Seat | None) -> Seat | None:
    """It belongs to the seat that should have led."""
    out_of_turn = any(mark.kind == "accepted" and mark.spot == ("play", 0) for mark in deal.marks)
    return left_of(deal.declarer) if deal.declarer is not None and (leader is None or out_of_turn) else leader


def _cells(deal: Deal, section: _MoveWriter, first: Seat, leaders: list[Seat]) -> list[str]:
    cells, revokes = ["- "] * (4 * len(leaders)), set(deal.revokes)
    for index, card in enumerate(deal.play):
        trick, turn = divmod(index, 4)
        seat, move = left_of(leaders[trick], turn), CODES[card] if is_real(card) else "-"
        if not is_real(card) and card != UNKNOWN:
            section.pen.losses.note(Message("errors/losses.suit_of_small_card"))
        if (trick + deal.first_trick, seat) in revokes:
            move = f"^R {move}"
        cells[4 * trick + steps_between(first, seat)] = section.move(("play", index), move)
    return cells


def _next_to_play(deal: Deal, last_leader: Seat) -> Seat:
    trumps = trumps_named(deal.auction, deal.contract) if deal.trumps is None else deal.trumps
    if not deal.play or len(deal.play) % 4 or trumps is None or not is_real(max(deal.play[-4:])):
        return left_of(last_leader, len(deal.play))
    return left_of(last_leader, pack_for(trumps).winner(deal.play[-4:]))


def write(deals: Iterable[Deal], losses: Losses) -> Iterator[str]:
    """The header speaks for every board, so the boards wait in a file until the last has been seen."""
    from tempfile import SpooledTemporaryFile  # late, since reading PBN loads this module too

    in_form = is_ascii = True
    with SpooledTemporaryFile(MB, "w+", encoding="utf-8", errors="surrogatepass", newline="") as boards:
        for position, deal in enumerate(deals, 1):
            board = _PbnWriter(deal, losses)
            text = "".join(f"{line}\n" for line in board.lines(position))
            in_form = in_form and board.pen.in_form and export_form.text_fits(text)
            is_ascii = is_ascii and text.isascii()
            boards.write((text if position == 1 else "\n" + text).replace("\n", "\r\n"))
        if not boards.tell():
            return
        yield "% PBN 2.1\r\n"
        if in_form:
            yield "% EXPORT\r\n"
        if not is_ascii:
            yield "%Content-type: text/x-pbn; charset=UTF-8\r\n"
        boards.seek(0)
        while block := boards.read(MB):
            yield block


class _PbnWriter:
    def __init__(self, deal: Deal, losses: Losses) -> None:
        self.deal, self.losses, self.details = without_unheld(deal, losses), losses, deal.details()
        self.pen = Pen(deal, losses)

    def lines(self, position: int) -> list[str]:
        deal, details = self.deal, self.details
        plain, tables = self.other_tags()
        lines = [text for mark in deal.head_marks() if (text := self.pen.comment(mark))]
        lines += self.pen.comments(TOP)
        lines += self.pen.tag("Event", details.event or "?", ("event", 0))
        lines += self.pen.tag("Site", details.site or "?", ("site", 0))
        lines += self.pen.tag("Date", export_form.dotted_date(details.date or "?"), ("date", 0))
        lines += self.pen.tag("Board", board_label(deal, position))
        for seat in PARTNERSHIPS.clockwise(WEST):
            lines += self.pen.tag(SEAT_NAMES[seat], details.players[seat] or "?", ("players", seat))
        lines += self.pen.tag("Dealer", "?" if deal.dealer is None else SEATS[deal.dealer], ("dealer", 0))
        lines += self.pen.tag(
            "Vulnerable", "?" if deal.vul is None else ("None", "NS", "EW", "All")[deal.vul], ("vul", 0)
        )
        lines += self.pen.tag("Deal", self.hands(), ("ending", 0), *(("hands", seat) for seat in ALL_SEATS))
        lines += plain.pop("Scoring", self.pen.tag("Scoring", "?"))
        lines += self.contract(plain.pop("Result", None))
        if deal.score:
            self.losses.note(Message("errors/losses.name_taken", name="Score"), "Score" in plain)
            plain["Score"] = self.pen.tag("Score", " ".join(map(figure_words, deal.score)), ("score", 0))
        sections = auction_lines(deal, self.pen) + play_lines(deal, self.pen)
        lines += [text for spot in list(self.pen.marks) for text in self.pen.comments(spot)]
        lines += [line for name in sorted(plain, key=str.lower) for line in plain[name]]
        return lines + sections + [line for name in sorted(tables, key=str.lower) for line in tables[name]]

    def other_tags(self) -> tuple[dict[str, list[str]], dict[str, list[str]]]:
        deal = self.deal
        plain: dict[str, list[str]] = {}
        tables: dict[str, list[str]] = {}
        titles = [head.title for head in (deal.own, deal.match, deal.head) if head and head.title]
        if titles:
            plain["Title"] = self.pen.tag("Title", titles[0])
        self.losses.note(Message("errors/losses.outer_title"), len(set(titles)) > 1)
        for side, pair in zip(SIDES, self.details.pairs, strict=True):
            if pair:
                plain[f"Pair{side}"] = self.pen.tag(f"Pair{side}", pair)
        for name, system in zip(SYSTEM_TAGS, self.details.system, strict=True):
            if system:
                plain[name] = self.pen.tag(name, system)
        for index, tag in enumerate(self.details.tags):
            name = _tag_name(tag)
            if (
                name in plain
                or name in tables
                or name.lower() in _RESERVED
                or is_other_game({name: tag.value})
            ):
                self.losses.note(Message("errors/losses.name_taken", name=tag.name), tag.name != "Vulnerable")
                continue
            self.losses.note(
                Message("errors/losses.tag_renamed", name=tag.name, written=name), name != tag.name
            )
            lines = self.pen.tag(name, tag.value, ("tags", index)) + list(
                filter(None, map(self.pen.row, tag.rows))
            )
            self.pen.in_form = self.pen.in_form and not (tag.rows and name in export_form.PLAIN_TAGS)
            has_section = is_table(name) or (tag.rows and name not in export_form.PLAIN_TAGS)
            (tables if has_section else plain)[name] = lines
        return plain, tables

    def hands(self) -> str:
        hands, first = self.deal.hands, NORTH if self.deal.dealer is None else self.deal.dealer
        self.losses.note(
            Message("errors/losses.small_cards"), any(hand and hand.small != NO_SMALL for hand in hands)
        )
        written = [
            dotted(hand) if hand and hand.small == NO_SMALL else "-" for hand in hands[first:] + hands[:first]
        ]
        return "?" if written == ["-"] * 4 else f"{SEATS[first]}:{' '.join(written)}"

    def contract(self, kept_result: list[str] | None) -> list[str]:
        deal = self.deal
        passed = deal.contract is not None and not deal.contract.played
        blank = "" if passed else "?"
        declarer = blank if deal.declarer is None else _flagged(SEATS[deal.declarer], deal.swapped)
        if deal.contract:
            contract = "Pass" if passed else deal.contract.code
        else:
            contract = "?" if deal.trumps is None else STRAINS[deal.trumps]
        result = blank if deal.claim is None else str(deal.claim)
        if deal.result:
            result = _flagged(result_words(deal.result._replace(agreed=False)), deal.result.agreed)
        # Commentary on a board with no result still belongs below the Result tag, where viewers look for it.
        early = [] if result == blank else [("contract", 0)]
        lines = self.pen.tag("Declarer", declarer, ("declarer", 0)) + self.pen.tag(
            "Contract", contract, ("trumps", 0), *early
        )
        if kept_result and result == blank:
            return lines + kept_result
        self.losses.note(Message("errors/losses.name_taken", name="Result"), kept_result)
        return lines + self.pen.tag("Result", result, ("contract", 0), ("claim", 0), ("result", 0))


def _flagged(value: str, irregular: bool) -> str:
    return f"^{value}" if irregular else value


def _tag_name(tag: Tag) -> str:
    name = re.sub(r"\W", "_", tag.name, flags=re.ASCII)
    return name[0].upper() + name[1:] if name[:1].isalpha() else "X" + name
